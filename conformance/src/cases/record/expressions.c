#include "cases/record/expressions.h"

#include "base/files.h"
#include "os/file.h"
#include "protocol/route.h"
#include "subject/launch.h"
#include "subject/process.h"

enum { MAX_QUOTED = 400 };

/* The routes of the lines after this one. */
typedef struct routing {
    size_t line;
    bool keeps_plain;
    uint64_t routes;
} routing;

struct fs_expressions {
    const char *path;
    GString *job; /* the input of adapters/python/expressions.py, less the operation table */
    GArray *written;
    fs_arena *arena;
    GArray *routings;
};

static void clear_written(void *written)
{
    g_free(((fs_written *)written)->request);
}

fs_expressions *fs_expressions_new(const char *path)
{
    fs_expressions *expressions = g_new(fs_expressions, 1);
    *expressions =
        (fs_expressions){path, g_string_new(""), g_array_new(false, false, sizeof(fs_written)),
                         fs_arena_new(), g_array_new(false, false, sizeof(routing))};
    g_array_set_clear_func(expressions->written, clear_written);
    return expressions;
}

void fs_expressions_free(fs_expressions *expressions)
{
    g_string_free(expressions->job, true);
    g_array_unref(expressions->written);
    fs_arena_free(expressions->arena);
    g_array_unref(expressions->routings);
    g_free(expressions);
}

static bool add_source(fs_expressions *expressions, const char *word, size_t line,
                       const char *source, GError **error)
{
    if (strpbrk(source, "\r\n") != NULL) {
        return fs_fail(error, "an expression must be on one line");
    }
    if (!g_utf8_validate(source, -1, NULL)) {
        return fs_fail(error, "an expression must be UTF-8 text");
    }
    g_string_append_printf(expressions->job, "%s %zu %s\n", word, line, source);
    return true;
}

bool fs_expressions_let(fs_expressions *expressions, size_t line, const char *definition,
                        GError **error)
{
    return add_source(expressions, "let", line, definition, error);
}

bool fs_expressions_route(fs_expressions *expressions, size_t line, const char *names,
                          GError **error)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    routing added = {line, *names == '\0', 0};
    for (char **name = split; *name != NULL; name++) {
        if (!fs_check_route_name(*name, error)) {
            return false;
        }
        added.keeps_plain |= fs_route_is_named(NULL, *name);
        for (size_t i = 0; i < fs_route_count; i++) {
            added.routes |= (uint64_t)fs_route_is_named(&fs_routes[i], *name) << i;
        }
    }
    g_array_append_val(expressions->routings, added);
    return true;
}

static void keep_written(fs_expressions *expressions, size_t line, const fs_request *request)
{
    GString *spelled = g_string_new("");
    fs_put_request(spelled, request);
    const fs_written written = {line, g_string_free(spelled, false)};
    g_array_append_val(expressions->written, written);
}

static void keep_on_routes(fs_expressions *expressions, size_t line, fs_request request)
{
    routing chosen = {.keeps_plain = true};
    for (guint i = 0; request.route == NULL && i < expressions->routings->len; i++) {
        const routing next = g_array_index(expressions->routings, routing, i);
        chosen = next.line <= line ? next : chosen;
    }
    if (chosen.keeps_plain) {
        keep_written(expressions, line, &request);
    }
    for (size_t i = 0; i < fs_route_count; i++) {
        request.route = &fs_routes[i];
        if ((chosen.routes >> i & 1) && fs_check_operands(&request) == NULL) {
            keep_written(expressions, line, &request);
        }
    }
}

/* Returns NULL, or what is wrong with the request. */
static const char *keep_request(fs_expressions *expressions, size_t line, const char *text)
{
    fs_request request;
    fs_arena_reset(expressions->arena);
    const char *problem = strlen(text) > FS_MAX_LINE / 2
                              ? "the request is longer than 8 MiB"
                              : fs_request_parse(text, expressions->arena, &request);
    if (problem == NULL) {
        keep_on_routes(expressions, line, request);
    }
    return problem;
}

bool fs_expressions_add(fs_expressions *expressions, size_t line, const char *text, GError **error)
{
    /* No Python expression starts with a word, a blank, a letter and a colon, but for `lambda`. */
    g_autofree char *tokens = g_strdup(text);
    fs_tidy_tokens(tokens);
    const char *operand = strchr(tokens, ' ');
    const bool is_request =
        operand == NULL
            ? fs_operation_of(tokens) != NULL
            : tokens + strspn(tokens, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_@.-") == operand &&
                  operand[2] == ':';
    if (is_request) {
        const char *problem = keep_request(expressions, line, tokens);
        return problem == NULL || fs_fail(error, "%s", problem);
    }
    return add_source(expressions, "case", line, text, error);
}

static GString *whole_job(const fs_expressions *expressions)
{
    GString *job = g_string_new("");
    for (size_t i = 0; i < fs_operation_count; i++) {
        const fs_operation *operation = &fs_operations[i];
        for (size_t count = 0; count <= FS_MAX_OPERANDS; count++) {
            if (operation->expressions[count] != NULL) {
                g_string_append_printf(job, "operation %s %s\n", operation->name,
                                       operation->expressions[count]);
            }
        }
        if (operation->flags & FS_METHOD) {
            g_string_append_printf(
                job, "operation %s@method a.__%s__()\noperation %s@method a.__%s__(b)\n",
                operation->name, operation->name, operation->name, operation->name);
        }
        if (operation->reflected != NULL && !(operation->flags & FS_CONDITION)) {
            g_string_append_printf(job, "operation %s@reflected-method b.__%s__(a)\n",
                                   operation->name, operation->reflected);
        }
    }
    return g_string_append(job, expressions->job->str);
}

/* Adds each line of its output to `answers`. An expression may take any time. */
static bool hear_answers(fs_process *process, const char *python, GPtrArray *answers,
                         GError **error)
{
    fs_text line;
    fs_heard heard;
    fs_process_dismiss(process, 0); /* It gets no input. */
    while ((heard = fs_process_read_line(process, G_MAXDOUBLE, &line)) == FS_HEARD_LINE) {
        g_ptr_array_add(answers, g_strndup(line.bytes, line.length));
    }
    if (heard == FS_HEARD_FLOOD) { /* This is refused later, with the number of its line. */
        g_ptr_array_add(answers, g_strndup(line.bytes, line.length));
        return true;
    }
    if (heard == FS_HEARD_INTERRUPT) {
        return fs_fail(error, "interrupted");
    }
    if (fs_process_dismiss(process, G_MAXDOUBLE)) {
        return true;
    }
    g_autofree char *complaint = fs_process_last_words(process);
    return fs_fail(error, "%s could not read the expressions, which needs CPython 3.6 or later\n%s",
                   python, complaint);
}

static bool run_script(char **command, const char *job_path, GPtrArray *answers, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_add(builder, job_path);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    fs_process *process = fs_process_start(argv, error);
    if (process == NULL) {
        g_prefix_error(error, "reading a Python expression needs CPython: ");
        return false;
    }
    const bool answered = hear_answers(process, argv[0], answers, error);
    fs_process_free(process);
    return answered;
}

static bool ask_python(const fs_expressions *expressions, const char *python, GPtrArray *answers,
                       GError **error)
{
    g_auto(GStrv) command = fs_python_command(python, "adapters/python/expressions.py", error);
    g_autofree char *directory = command != NULL ? fs_make_temporary_directory(error) : NULL;
    if (directory == NULL) {
        return false;
    }
    g_autofree char *job_path = g_build_filename(directory, "expressions.txt", NULL);
    g_autoptr(GString) job = whole_job(expressions);
    const bool answered = fs_write_file(job_path, job->str, job->len, error) &&
                          run_script(command, job_path, answers, error);
    fs_remove_tree(directory);
    return answered;
}

/* `answer` is NAMES OPERAND..., and the first name whose operation takes the operands is meant. */
static const char *keep_answer(fs_expressions *expressions, size_t line, const char *answer)
{
    const char *operands = answer + strcspn(answer, " ");
    if (answer[0] == '!') {
        return operands + (*operands == ' ');
    }
    const char *first_problem = NULL;
    for (const char *name = answer; name < operands;) {
        const size_t length = strcspn(name, ", ");
        g_autofree char *request = g_strdup_printf("%.*s%s", (int)length, name, operands);
        const char *problem = keep_request(expressions, line, request);
        if (problem == NULL) {
            return NULL;
        }
        first_problem = first_problem != NULL ? first_problem : problem;
        name += length + 1;
    }
    return first_problem != NULL ? first_problem : "no operation";
}

static int by_line(const void *left, const void *right)
{
    const size_t a = ((const fs_written *)left)->line;
    const size_t b = ((const fs_written *)right)->line;
    return (a > b) - (a < b);
}

const GArray *fs_expressions_read(fs_expressions *expressions, const char *python, GError **error)
{
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(g_free);
    if (expressions->job->len > 0 && !ask_python(expressions, python, answers, error)) {
        return NULL;
    }
    for (guint i = 0; i < answers->len; i++) {
        char *answer = NULL;
        const size_t line = (size_t)g_ascii_strtoull(answers->pdata[i], &answer, 10);
        const char *problem = keep_answer(expressions, line, answer + (*answer == ' '));
        if (problem != NULL) {
            g_autofree char *shown = fs_printable(problem, strlen(problem), MAX_QUOTED);
            fs_fail(error, "%s", shown);
            if (expressions->path != NULL) {
                g_prefix_error(error, "%s:%zu: ", expressions->path, line);
            }
            return NULL;
        }
    }
    g_array_sort(expressions->written, by_line); /* which is stable */
    return expressions->written;
}

bool fs_any_is_c_api(const GArray *cases)
{
    bool found = false;
    for (guint i = 0; i < cases->len && !found; i++) {
        const char *request = g_array_index(cases, fs_written, i).request;
        found = fs_is_c_api(fs_operation_of(request), fs_route_of(request));
    }
    return found;
}
