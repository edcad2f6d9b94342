#include "protocol/python.h"

#include <inttypes.h>
#include <math.h>
#include <pyfloat/text.h>

#include "protocol/python_value.h"
#include "protocol/route_source.h"

/* The adapter's function of this name, as an expression. */
static const char warnings_name[] = "warnings_of";
static const char warnings_function[] =
    "(lambda f, x, w=__import__('warnings'): (lambda c: (lambda log: [w.simplefilter('always'), "
    "f(x), c.__exit__(None, None, None), tuple(str(m.message) for m in log)][-1])(c.__enter__()))"
    "(w.catch_warnings(record=True)))";

/* How tightly the operand at `at` must bind, from its neighbours in the operation's expression,
 * where a binary operator has a space on each side. */
static fs_binding binding_needed(const char *expression, const char *at)
{
    const char *before = at - MIN(at - expression, 3);
    const bool follows_sign = at > expression && strchr("-+~", at[-1]) != NULL;
    if (at[1] == '.') {
        return FS_BINDS_AS_CALL;
    }
    if (follows_sign || g_str_has_prefix(before, "** ") || g_str_has_prefix(at + 1, " **")) {
        return FS_BINDS_AS_NUMBER;
    }
    const bool follows_operator = at - before == 3 && strchr("+-*/%", at[-2]) != NULL;
    const bool precedes_operator = at[1] == ' ' && strchr("+-*/%", at[2]) != NULL;
    return follows_operator || precedes_operator ? FS_BINDS_AS_SIGN : FS_BINDS_LOOSELY;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static bool is_lazy_module(const char *word, size_t length)
{
    g_autofree char *name = word[length] == '.' ? g_strndup(word, length) : NULL;
    return name != NULL && g_strv_contains(fs_lazy_modules, name);
}

static void put_expression(GString *source, const char *expression, const fs_request *request,
                           fs_spelling spelling, const char *const *names, bool must_run)
{
    for (const char *at = expression; *at != '\0';) {
        const size_t length = MAX(word_length(at), 1);
        const bool is_operand = length == 1 && *at >= 'a' && *at < 'a' + (int)request->count;
        if (is_operand && names != NULL && names[*at - 'a'] != NULL) {
            g_string_append(source, names[*at - 'a']);
        } else if (is_operand) {
            fs_python_operand(source, &request->operands[*at - 'a'], spelling,
                              binding_needed(expression, at));
        } else if (must_run && g_str_has_prefix(at, warnings_name)) {
            g_string_append(source, warnings_function);
        } else if (must_run && is_lazy_module(at, length)) {
            g_string_append_printf(source, "__import__('%.*s')", (int)length, at);
        } else {
            g_string_append_len(source, at, (gssize)length);
        }
        at += length;
    }
}

void fs_python_expression(GString *source, const char *expression, const fs_request *request,
                          fs_spelling spelling, const char *const *names)
{
    put_expression(source, expression, request, spelling, names, true);
}

void fs_python_outline(GString *source, const fs_request *request)
{
    const fs_operation *operation = request->operation;
    put_expression(source,
                   operation->outline ? operation->outline : operation->expressions[request->count],
                   request, FS_AS_LITERALS, NULL, false);
}

void fs_python_request(GString *source, const fs_request *request, fs_spelling spelling,
                       bool substitute)
{
    if (request->route != NULL) {
        fs_route_expression(source, request, spelling);
    } else if (substitute && request->operation->substitute != NULL) {
        const fs_text spec = request->operands[1].text;
        g_autoptr(GString) template =
            g_string_append_len(g_string_new("{:"), spec.bytes, (gssize)spec.length);
        g_string_append_c(template, '}');
        fs_request pasted = *request;
        pasted.operands[1].text = (fs_text){template->str, template->len};
        fs_python_expression(source, "b.format(a)", &pasted, spelling, NULL);
    } else {
        fs_python_expression(source, request->operation->expressions[request->count], request,
                             spelling, NULL);
    }
}

/* Python shows every NaN alike, so where its bits are judged they are shown too. */
static void show_float(GString *shown, double x, bool nan_bits_matter)
{
    char text[PF_REPR_SIZE];
    pf_repr(x, text);
    g_string_append(shown, text);
    if (isnan(x) && nan_bits_matter && fs_bits_of(x) != UINT64_C(0x7ff8) << 48) {
        g_string_append_printf(shown, " (bits %016" PRIx64 ")", fs_bits_of(x));
    }
}

static void show_value(GString *shown, const fs_value *value, bool nan_bits_matter)
{
    if (value->kind == FS_FLOAT) {
        show_float(shown, value->real, nan_bits_matter);
    } else if (value->kind == FS_INT) {
        fs_python_int(shown, value->integer);
    } else if (value->kind & (FS_STR | FS_BYTES)) {
        fs_python_text(shown, value->kind, value->text.bytes, value->text.length);
    } else if (value->kind == FS_COMPLEX) {
        show_float(g_string_append(shown, "complex("), value->real, false);
        show_float(g_string_append(shown, ", "), value->imag, false);
        g_string_append_c(shown, ')');
    } else if (value->kind == FS_LIST) {
        g_string_append_c(shown, '[');
        for (size_t i = 0; i < value->list.count; i++) {
            show_value(g_string_append(shown, i > 0 ? ", " : ""), &value->list.items[i],
                       nan_bits_matter);
        }
        g_string_append_c(shown, ']');
    } else if (value->kind != FS_OBJECT) {
        fs_python_value(shown, value, FS_AS_LITERALS);
    } else if (value->object->base.kind == FS_NONE) {
        g_string_append(shown, "a broken value, or one of another type");
    } else {
        show_value(shown, &value->object->base, nan_bits_matter);
        g_string_append(shown, " (of a subclass)");
    }
}

static void show_exception(GString *shown, const fs_reply *reply, bool with_message)
{
    g_string_append(shown, reply->exception);
    if (!with_message || reply->count == 0 || reply->values[0].text.length == 0) {
        return;
    }
    const fs_text message = reply->values[0].text;
    g_string_append(shown, ": ");
    for (const char *at = message.bytes; at < message.bytes + message.length;
         at = g_utf8_next_char(at)) {
        fs_python_character(shown, *at == '\n' ? ' ' : g_utf8_get_char(at));
    }
}

void fs_python_reply(GString *shown, const fs_operation *operation, const char *reply,
                     bool with_message)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply parsed;
    if (fs_reply_parse(reply, arena, &parsed) != NULL || parsed.form == FS_REPLY_UNSUPPORTED) {
        g_string_append(shown, reply);
        return;
    }
    if (parsed.form == FS_REPLY_RAISE) {
        show_exception(shown, &parsed, with_message);
        return;
    }
    const bool is_tuple = parsed.count != 1 || (operation->flags & FS_TUPLE_RESULT);
    const bool nan_bits_matter =
        operation->policy == FS_MATCH_EXACT || operation->policy == FS_MATCH_PACKED;
    g_string_append(shown, is_tuple ? "(" : "");
    for (size_t i = 0; i < parsed.count; i++) {
        show_value(g_string_append(shown, i > 0 ? ", " : ""), &parsed.values[i], nan_bits_matter);
    }
    if (is_tuple) {
        g_string_append(shown, parsed.count == 1 ? ",)" : ")");
    }
}
