#include "subject/serial/board.h"

#include "os/program.h"
#include "os/serial.h"
#include "protocol/features.h"
#include "protocol/route_source.h"
#include "subject/serial/board_adapter.h"

/* As board.py has them. */
#define REPLY_MARK "\n= "
#define NO_ROOM " full"

enum { LONGEST_COMMAND = 2048 };

struct fs_board {
    fs_repl *repl;
    fs_board_adapter adapter;
    GString *printed;
    GString *traceback;
    bool is_fresh; /* it has run nothing since it was given the adapter */
    bool needs_substitute[FS_MAX_OPERATIONS];
};

static bool run(fs_board *board, const char *source, GError **error)
{
    return fs_repl_run(board->repl, source, board->printed, board->traceback, error);
}

static const char *last_line(GString *text)
{
    const char *newline = strrchr(g_strchomp(text->str), '\n');
    return newline != NULL ? newline + 1 : text->str;
}

/* The REPL dies if its own buffer cannot grow, so that is done first, while there is room. */
static bool start_afresh(fs_board *board, GError **error)
{
    g_autofree char *filler = g_strnfill(LONGEST_COMMAND, '#');
    if (!fs_repl_soft_reset(board->repl, error) || !run(board, filler, error)) {
        return false;
    }
    for (guint i = 0; i < board->adapter.pieces->len; i++) {
        if (!run(board, board->adapter.pieces->pdata[i], error)) {
            return false;
        }
        if (board->traceback->len > 0) {
            return fs_fail(error, "the board cannot run the adapter: %s",
                           last_line(board->traceback));
        }
    }
    board->is_fresh = true;
    return true;
}

/* What did not compile, or raised outside the adapter, leaves only a traceback. */
static bool call_once(fs_board *board, const char *command, GString *reply, GError **error)
{
    if (!run(board, command, error)) {
        return false;
    }
    board->is_fresh = false;
    const char *marked = g_strrstr(board->printed->str, REPLY_MARK);
    const char *exception = last_line(board->traceback);
    if (*exception != '\0') {
        g_string_printf(reply, "raise %.*s", (int)strcspn(exception, ": "), exception);
    } else if (marked != NULL) {
        marked += strlen(REPLY_MARK);
        g_string_printf(reply, "%.*s", (int)strcspn(marked, "\r\n"), marked);
    } else {
        return fs_fail(error, "the board gave no reply");
    }
    return true;
}

/* Whether there was no room for the command, its operands or its reply. */
static bool had_no_room(const fs_board *board, const GString *reply)
{
    return strstr(board->printed->str, NO_ROOM) != NULL ||
           (*board->traceback->str != '\0' && strcmp(reply->str, "raise MemoryError") == 0);
}

static bool fits_in_a_command(const GString *command)
{
    bool fits = command->len <= LONGEST_COMMAND;
    for (size_t i = 0; fits && i < command->len; i++) {
        fits = command->str[i] == '\n' || g_ascii_isprint(command->str[i]);
    }
    return fits;
}

static const char *module_in(const char *source)
{
    for (const char *const *module = fs_lazy_modules; *module != NULL; module++) {
        g_autofree char *use = g_strdup_printf("\\b%s\\b", *module);
        if (g_regex_match_simple(use, source, G_REGEX_RAW, 0)) {
            return *module;
        }
    }
    return "";
}

/* Runs `definitions`, and then calls `function` on the tokens. A board never frees a name or a
 * short string that it has seen, so one that runs out of memory gets a second try when empty. */
static bool call(fs_board *board, const char *definitions, const char *function, const char *tokens,
                 GString *reply, GError **error)
{
    g_autofree char *escaped = g_strescape(tokens, NULL);
    g_autoptr(GString) command = g_string_new(definitions);
    g_string_append_printf(command, "ask(%s,\"%s\",\"%s\")", function, escaped,
                           module_in(*definitions != '\0' ? definitions : function));
    if (!fits_in_a_command(command)) {
        g_string_assign(reply, "unsupported");
        return true;
    }
    const bool was_fresh = board->is_fresh;
    if (!call_once(board, command->str, reply, error)) {
        return false;
    }
    const bool ran_out =
        had_no_room(board, reply) || g_str_has_prefix(reply->str, "raise MemoryError");
    if (ran_out && !was_fresh &&
        !(start_afresh(board, error) && call_once(board, command->str, reply, error))) {
        return false;
    }
    if (had_no_room(board, reply)) {
        g_string_assign(reply, "unsupported");
    }
    return true;
}

static bool evaluate(fs_board *board, const char *expression, size_t count, const char *tokens,
                     GString *reply, GError **error)
{
    static const char *const parameters[FS_MAX_OPERANDS + 1] = {"", "a", "a,b", "a,b,c"};
    g_autofree char *function = g_strdup_printf("lambda %s:(%s)", parameters[count], expression);
    return call(board, "", function, tokens, reply, error);
}

static bool answer_plain(fs_board *board, const fs_request *request, const char *tokens,
                         GString *reply, GError **error)
{
    const fs_operation *operation = request->operation;
    const char *expression = operation->expressions[request->count];
    bool *needs_substitute = &board->needs_substitute[operation - fs_operations];
    g_string_assign(reply, "unsupported");
    if (fs_needs_whole_adapter(&board->adapter, expression)) {
        return true;
    }
    if (!*needs_substitute) {
        if (!evaluate(board, expression, request->count, tokens, reply, error)) {
            return false;
        }
        *needs_substitute =
            operation->substitute != NULL && g_str_has_prefix(reply->str, "raise NameError");
    }
    if (!*needs_substitute) {
        return true;
    }
    /* A substitute pastes its text into a template, where a brace would mean something else. */
    g_string_assign(reply, "unsupported");
    return strpbrk(tokens, "{}") != NULL ||
           evaluate(board, operation->substitute, request->count, tokens, reply, error);
}

static bool answer_hello(fs_board *board, GString *reply, GError **error)
{
    fs_features features = fs_every_feature();
    for (const fs_route *route = fs_routes; route < fs_routes + fs_route_count; route++) {
        if (route->trial == NULL) {
            continue;
        }
        g_autofree char *trial = g_strdup_printf("holds(lambda:%s)", route->trial);
        g_autofree char *name = g_strconcat("@", route->name, NULL);
        if (!evaluate(board, trial, 0, "", reply, error)) {
            return false;
        }
        fs_features_remove(&features, strcmp(reply->str, "ok b:1") != 0 ? name : "");
    }
    if (!call(board, "", "hello", "", reply, error)) {
        return false;
    }
    fs_put_features(g_string_append(reply, " s:features="), &features);
    return true;
}

bool fs_board_answer(fs_board *board, const char *request, GString *reply, GError **error)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    const char *tokens = request + strcspn(request, " ");
    tokens += *tokens == ' ';
    fs_request parsed;
    if (fs_request_parse(request, arena, &parsed) == NULL) {
        if (parsed.route == NULL) {
            return answer_plain(board, &parsed, tokens, reply, error);
        }
        g_autoptr(GString) definitions = g_string_new(NULL);
        fs_route_function(definitions, &parsed, "f");
        return call(board, definitions->str, "f", tokens, reply, error);
    }
    if (g_str_has_prefix(request, "hello")) {
        return answer_hello(board, reply, error);
    }
    if (g_str_has_prefix(request, "echo ")) {
        return evaluate(board, "a", 1, tokens, reply, error);
    }
    fs_value source;
    if (g_str_has_prefix(request, "evaluate s:") &&
        fs_value_parse(tokens, strlen(tokens), arena, &source) == NULL) {
        return evaluate(board, source.text.bytes, 0, "", reply, error);
    }
    g_string_assign(reply, "unsupported");
    return true;
}

fs_board *fs_board_open(const fs_board_options *options, double seconds, GError **error)
{
    g_autoptr(fs_board) board = g_new0(fs_board, 1);
    board->printed = g_string_new(NULL);
    board->traceback = g_string_new(NULL);
    if (!fs_board_adapter_read(&board->adapter, error)) {
        return NULL;
    }
    board->repl = fs_repl_open(options, seconds, error);
    return board->repl != NULL && start_afresh(board, error) ? g_steal_pointer(&board) : NULL;
}

void fs_board_close(fs_board *board)
{
    g_clear_pointer(&board->repl, fs_repl_close);
    fs_board_adapter_clear(&board->adapter);
    g_string_free(board->printed, TRUE);
    g_string_free(board->traceback, TRUE);
    g_free(board);
}

char **fs_board_command(const fs_board_options *options, double seconds, GError **error)
{
    g_autoptr(fs_serial) port = fs_serial_open(options->device, options->baud, error);
    if (port == NULL) {
        g_prefix_error(error, "cannot open %s: ", options->device);
        return NULL;
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    char *program = fs_program_path();
    g_ptr_array_add(words, program != NULL ? program : g_strdup(fs_program_name()));
    g_ptr_array_add(words, g_strdup("serve"));
    g_ptr_array_add(words, g_strconcat("--serial=", options->device, NULL));
    g_ptr_array_add(words, g_strdup_printf("--baud=%d", options->baud));
    g_ptr_array_add(words, g_strdup_printf("--wait=%d", (int)(seconds / 4)));
    if (options->reset_command != NULL) {
        g_ptr_array_add(words, g_strconcat("--reset-command=", options->reset_command, NULL));
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&words), FALSE);
}
