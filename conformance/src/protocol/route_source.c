#include "protocol/route_source.h"

#include "protocol/c_calls.h"
#include "protocol/program.h"
#include "protocol/python_value.h"
#include "protocol/route.h"

/* PyPy compiles a loop after 1,039 turns. */
#define WARM_UP "2000"
#define TURNS "3"

typedef struct writer {
    GString *out;
    const fs_request *request;
    const char *names[FS_MAX_OPERANDS]; /* of the operands that are variables */
    fs_program program;                 /* if it is one */
    fs_arena *arena;
} writer;

static void writer_clear(writer *w)
{
    g_clear_pointer(&w->arena, fs_arena_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(writer, writer_clear)

static const char *const letters[FS_MAX_OPERANDS] = {"a", "b", "c"};

static bool is_program(const writer *w)
{
    return w->arena != NULL;
}

/* Quotes, braces and backslashes would be syntax, and old versions allow no escape in a field. */
static bool fits_in_a_field(fs_text spec)
{
    for (size_t i = 0; i < spec.length; i++) {
        if (!g_ascii_isprint(spec.bytes[i]) || strchr("'\"\\{}", spec.bytes[i]) != NULL) {
            return false;
        }
    }
    return true;
}

static void start(writer *w, GString *out, const fs_request *request)
{
    w->out = out;
    w->request = request;
    if (request->operation->flags & FS_PROGRAM) {
        w->arena = fs_arena_new();
        fs_program_parse(request->operands[0].text, w->arena, &w->program);
        return;
    }
    const char *body = request->route->body;
    const bool is_field = strstr(body, "$f") != NULL || strstr(body, "$s") != NULL;
    for (size_t i = 0; i < request->count; i++) {
        const bool is_literal = (request->route->literals >> i & 1) &&
                                (!is_field || fits_in_a_field(request->operands[i].text));
        w->names[i] = is_literal ? NULL : letters[fs_route_repeats_operand(request->route) ? 0 : i];
    }
}

static void put_operand(const writer *w, size_t index)
{
    fs_python_expression(w->out, letters[index], w->request, FS_AS_TOKENS, w->names);
}

static void put_field(const writer *w, bool is_f_string)
{
    const fs_request *request = w->request;
    const bool is_nested = request->count == 2 && w->names[1] != NULL;
    const char *spec = is_nested             ? (is_f_string ? "{b}" : "{}")
                       : request->count == 2 ? request->operands[1].text.bytes
                                             : "";
    g_string_append_printf(w->out, "%s%s%s%s}'", is_f_string ? "f'{a" : "'{",
                           request->operation->field, *spec != '\0' ? ":" : "", spec);
    g_string_append(w->out, is_f_string ? "" : is_nested ? ".format(a, b)" : ".format(a)");
}

static void put_program(const writer *w)
{
    for (const fs_node *line = w->program.statements; line != NULL; line = line->next) {
        const bool gives_result = line->next == NULL && line->kind != FS_NODE_ASSIGN;
        g_string_append_printf(w->out, "%s%.*s%s", gives_result ? "return " : "",
                               (int)line->span.length, line->span.bytes, gives_result ? "" : "\n");
        if (line->next == NULL && !gives_result) {
            const fs_text name = w->program.names[line->variable];
            g_string_append_printf(w->out, "return %.*s", (int)name.length, name.bytes);
        }
    }
}

/* With `are_ordinary`, values like those of everyday code; else the names of the operands. */
static void put_each(const writer *w, bool are_ordinary)
{
    static const char *const ordinary[][FS_MAX_OPERANDS] = {{"1.5", "0.5", "2.5"}, {"3", "2", "5"}};
    static const char *const below_one[] = {"asin", "acos", "atanh", NULL};
    const bool is_small = g_strv_contains(below_one, w->request->operation->name);
    for (size_t i = 0; i < w->request->count && i < FS_MAX_OPERANDS; i++) {
        const bool is_int = w->request->operands[i].kind != FS_FLOAT;
        g_string_append_printf(w->out, "%s%s", i > 0 ? ", " : "",
                               !are_ordinary ? letters[i]
                               : is_small    ? (is_int ? "0" : "0.5")
                                             : ordinary[is_int][i]);
    }
}

static void put_placeholder(const writer *w, char letter)
{
    const fs_request *request = w->request;
    const fs_operation *operation = request->operation;
    switch (letter) {
    case 't':
    case 'e':
        fs_python_expression(
            w->out,
            letter == 't' && request->count == 1 ? "a" : operation->expressions[request->count],
            request, FS_AS_TOKENS, w->names);
        break;
    case 'x':
        fs_python_expression(w->out, fs_c_call(request), request, FS_AS_TOKENS, w->names);
        break;
    case 'o':
        g_string_append(w->out, operation->symbol);
        break;
    case 'm':
        g_string_append_printf(w->out, "a.__%s__(%s)", operation->name,
                               request->count == 2 ? "b" : "");
        break;
    case 'r':
        g_string_append_printf(w->out, "b.__%s__(a)", operation->reflected);
        break;
    case 'f':
    case 's':
        put_field(w, letter == 'f');
        break;
    case 'v':
        put_each(w, false);
        break;
    case 'w':
        g_string_append_c(w->out, '(');
        put_each(w, true);
        g_string_append_c(w->out, ')');
        break;
    default:
        put_operand(w, (size_t)(letter - 'a'));
    }
}

/* A new string of the function's lines, not indented. */
static GString *body_of(writer *w)
{
    GString *out = w->out;
    GString *body = w->out = g_string_new(NULL);
    if (is_program(w)) {
        put_program(w);
    }
    for (const char *at = is_program(w) ? "" : w->request->route->body; *at != '\0'; at++) {
        if (*at == '$') {
            put_placeholder(w, *++at);
        } else {
            g_string_append_c(body, *at);
        }
    }
    w->out = out;
    return body;
}

/* The variables that the body reads, or with a spelling their values, split by commas. */
static void put_variables(const writer *w, const fs_spelling *spelling)
{
    const fs_request *request = w->request;
    const size_t start = w->out->len;
    for (size_t i = 0; i < (is_program(w) ? w->program.free_count : request->count); i++) {
        if (!is_program(w) && w->names[i] != letters[i]) {
            continue;
        }
        g_string_append(w->out, w->out->len > start ? ", " : "");
        const fs_text name =
            is_program(w) ? w->program.names[w->program.free[i]] : (fs_text){letters[i], 1};
        if (spelling == NULL) {
            g_string_append_len(w->out, name.bytes, (gssize)name.length);
        } else {
            fs_python_value(
                w->out, is_program(w) ? &request->operands[1].list.items[i] : &request->operands[i],
                *spelling);
        }
    }
}

/* Ends the line of `def`, after its parameters. */
static void put_body(const writer *w, GString *body, const char *name)
{
    const bool is_hot = strstr(w->request->route->body, "$w") != NULL;
    g_string_replace(body, "\n", "\n    ", 0);
    g_string_append_printf(w->out, "%s):\n    %s\n", is_hot ? ", turns=" TURNS : "", body->str);
    if (w->request->route->definitions != NULL) {
        g_string_append(w->out, w->request->route->definitions);
    }
    if (!w->request->route->is_c_api &&
        strstr(w->request->operation->expressions[w->request->count], "struct.") != NULL) {
        g_string_append(w->out, "import struct\n");
    }
    if (is_hot) {
        g_string_append_printf(w->out, "%s(", name);
        put_each(w, true);
        g_string_append(w->out, ", " WARM_UP ")\n");
    }
}

void fs_route_function(GString *source, const fs_request *request, const char *name)
{
    g_auto(writer) w = {0};
    start(&w, source, request);
    g_autoptr(GString) body = body_of(&w);
    g_string_append_printf(source, "def %s(", name);
    if (!is_program(&w)) {
        put_each(&w, false);
    } else {
        g_string_append(source, request->count == 1 ? "_text" : "_text, _values");
    }
    for (size_t i = w.program.free_count; i-- > 0;) {
        const fs_text variable = w.program.names[w.program.free[i]];
        g_autofree char *binding =
            g_strdup_printf("%.*s = _values[%zu]\n", (int)variable.length, variable.bytes, i);
        g_string_prepend(body, binding);
    }
    /* A Python may have the module and lack __import__. */
    for (const char *const *module = fs_lazy_modules; *module != NULL; module++) {
        g_autofree char *call = g_strdup_printf("__import__('%s')", *module);
        g_autofree char *statement = g_strdup_printf("import %s\n", *module);
        if (!is_program(&w) && g_string_replace(body, call, *module, 0) > 0) {
            g_string_prepend(body, statement);
        }
    }
    put_body(&w, body, name);
}

/* The expression, if the body only returns one; else NULL. */
static const char *sole_expression(const GString *body)
{
    return g_str_has_prefix(body->str, "return ") ? body->str + strlen("return ") : NULL;
}

static void put_definition(const writer *w, GString *body)
{
    g_string_append(w->out, "def f(");
    put_variables(w, NULL);
    put_body(w, body, "f");
}

static void put_arguments(const writer *w, fs_spelling spelling)
{
    g_string_append_c(w->out, '(');
    put_variables(w, &spelling);
    g_string_append_c(w->out, ')');
}

bool fs_route_script(GString *source, const fs_request *request, fs_spelling spelling)
{
    g_auto(writer) w = {0};
    start(&w, source, request);
    g_autoptr(GString) body = body_of(&w);
    if (sole_expression(body) != NULL) {
        return false;
    }
    put_definition(&w, body);
    g_string_append_c(source, 'f');
    put_arguments(&w, spelling);
    return true;
}

void fs_route_expression(GString *source, const fs_request *request, fs_spelling spelling)
{
    if (request->route->is_c_api) {
        fs_python_expression(source, fs_c_call(request), request, spelling, NULL);
        return;
    }
    g_autoptr(GString) part = g_string_new(NULL);
    g_auto(writer) w = {0};
    start(&w, part, request);
    g_autoptr(GString) body = body_of(&w);
    const char *expression = sole_expression(body);
    if (expression == NULL) {
        put_definition(&w, body);
        fs_python_text(g_string_append(source, "(lambda s: exec("), FS_STR, part->str, part->len);
        w.out = g_string_append(source, ", s) or s['f']");
        put_arguments(&w, spelling);
        g_string_append(source, strstr(part->str, "math.") != NULL ? ")({'math': math})" : ")({})");
        return;
    }
    put_variables(&w, NULL);
    const bool is_tuple = is_program(&w) && w.program.statements->kind == FS_NODE_TUPLE;
    g_autofree char *whole = g_strdup_printf(is_tuple ? "(%s)" : "%s", expression);
    if (part->len == 0) {
        g_string_append(source, whole);
    } else {
        g_string_append_printf(source, "(lambda %s: %s)", part->str, whole);
        w.out = source;
        put_arguments(&w, spelling);
    }
}

void fs_put_wire_request(GString *line, const char *request)
{
    g_string_append(line, request);
    if (request[strcspn(request, " @")] != '@') {
        return;
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) source = g_string_new(NULL);
    fs_request parsed;
    if (fs_request_parse(request, arena, &parsed) == NULL) {
        fs_route_function(source, &parsed, "f");
        fs_put_text(line, FS_STR, source->str, source->len);
    }
}

void fs_strip_source(char *line)
{
    char *last = strrchr(line, ' ');
    if (line[strcspn(line, " @")] == '@' && last != NULL &&
        g_str_has_prefix(last, " s:def\\20;f(")) {
        *last = '\0';
    }
}
