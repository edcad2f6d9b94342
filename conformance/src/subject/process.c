#include "subject/process.h"

#include "os/child.h"
#include "os/program.h"

enum {
    READ_SIZE = 1 << 16,
    KEPT_ERRORS_SIZE = 1 << 16,
    LAST_WORDS_SIZE = 2000,
    PANIC_SIZE = 1200,
    LONGEST_NAME = 4096,
    POLL_MILLISECONDS = 100 /* how soon a thread that got no signal sees an interrupt */
};

/* Between closing its output and exiting. */
static const double SECONDS_TO_EXIT = 1.0;

struct fs_process {
    fs_child *child;
    GString *input;
    size_t written;
    fs_lines output;
    GString *errors; /* only the end */
};

fs_process *fs_process_start_with(char **argv, char *const *variables, GError **error)
{
    fs_child *child = fs_child_start(argv, variables, error);
    if (child == NULL) {
        g_autofree char *name = fs_printable(argv[0], strlen(argv[0]), LONGEST_NAME);
        g_prefix_error(error, "cannot start '%s': ", name);
        return NULL;
    }
    fs_process *process = g_new(fs_process, 1);
    *process = (fs_process){child, g_string_new(NULL), 0, fs_lines_new(false), g_string_new(NULL)};
    return process;
}

fs_process *fs_process_start(char **argv, GError **error)
{
    return fs_process_start_with(argv, NULL, error);
}

void fs_process_free(fs_process *process)
{
    fs_child_free(process->child);
    g_string_free(process->input, TRUE);
    fs_lines_clear(&process->output);
    g_string_free(process->errors, TRUE);
    g_free(process);
}

GString *fs_process_input(fs_process *process)
{
    return process->input;
}

void fs_process_flush(fs_process *process)
{
    GString *input = process->input;
    if (input->len == 0) {
        return;
    }
    process->written += fs_child_write(process->child, input->str + process->written,
                                       input->len - process->written);
    if (process->written == input->len) {
        g_string_truncate(input, 0);
        process->written = 0;
    }
}

static gssize read_child(void *child, char *bytes, size_t size)
{
    return (gssize)fs_child_read(child, FS_OUTPUT, bytes, size);
}

/* Returns whether that gave anything. */
static bool read_output(fs_process *process)
{
    return fs_child_is_open(process->child, FS_OUTPUT) &&
           fs_lines_fill(&process->output, read_child, process->child) > 0;
}

static void read_errors(fs_process *process)
{
    char bytes[READ_SIZE];
    const size_t count = fs_child_read(process->child, FS_ERRORS, bytes, sizeof bytes);
    GString *errors = g_string_append_len(process->errors, bytes, (gssize)count);
    if (errors->len > KEPT_ERRORS_SIZE) {
        g_string_erase(errors, 0, (gssize)(errors->len - KEPT_ERRORS_SIZE));
    }
}

static bool has_ended(const fs_process *process)
{
    return fs_child_has_ended(process->child);
}

/* Waits a little and serves each channel that is ready. Returns the seconds that this took, less
 * any long pause of our own, as after Ctrl-Z, which must not count against the subject. */
static double serve_channels(fs_process *process, bool listening)
{
    const gint64 start = g_get_monotonic_time();
    const unsigned wanted = (process->input->len > 0 ? 1U << FS_INPUT : 0) |
                            (listening ? 1U << FS_OUTPUT : 0) | 1U << FS_ERRORS;
    const unsigned ready = fs_child_wait(process->child, wanted, POLL_MILLISECONDS);
    if (ready & 1U << FS_INPUT) {
        fs_process_flush(process);
    }
    if (ready & 1U << FS_OUTPUT) {
        read_output(process);
    }
    if (ready & 1U << FS_ERRORS) {
        read_errors(process);
    }
    const gint64 microseconds = g_get_monotonic_time() - start;
    return (double)MIN(microseconds, 2000 * POLL_MILLISECONDS) / G_USEC_PER_SEC;
}

/* Its output is no longer read, but left open so that a last write does not kill it. */
static void await_exit(fs_process *process, double seconds)
{
    for (double waited = 0; !has_ended(process) && waited < seconds;) {
        waited += serve_channels(process, false);
    }
}

bool fs_process_dismiss(fs_process *process, double seconds)
{
    fs_child_close_input(process->child);
    await_exit(process, seconds);
    return !has_ended(process) || fs_child_succeeded(process->child);
}

static bool take_line(fs_process *process, fs_text *line)
{
    char *bytes = NULL;
    const bool whole = fs_lines_take(&process->output, &bytes, &line->length);
    line->bytes = bytes;
    return whole;
}

fs_heard fs_process_read_line(fs_process *process, double seconds, fs_text *line)
{
    for (double waited = 0;;) {
        const bool whole = take_line(process, line);
        if (line->length > FS_MAX_LINE) {
            return FS_HEARD_FLOOD;
        }
        if (whole) {
            return FS_HEARD_LINE;
        }
        if (fs_interrupted()) {
            return FS_HEARD_INTERRUPT;
        }
        if (has_ended(process) || !fs_child_is_open(process->child, FS_OUTPUT)) {
            if (read_output(process)) {
                continue;
            }
            await_exit(process, SECONDS_TO_EXIT);
            take_line(process, line);
            return FS_HEARD_END;
        }
        if (waited >= seconds) {
            return FS_HEARD_NOTHING;
        }
        if (waited == 0) {
            fs_process_flush(process);
        }
        waited += serve_channels(process, true);
    }
}

void fs_process_put_ending(const fs_process *process, GString *text)
{
    if (has_ended(process)) {
        fs_child_put_ending(process->child, text);
    } else {
        g_string_append(text, "closed its standard output");
    }
}

/* The start of the first line in which a run-time says why it dies; or the end of the text. */
static size_t find_panic(const GString *errors)
{
    static const char *const signs[] = {"panicked at",      "panic: ",     "Fatal Python error",
                                        "FATAL ERROR",      "Sanitizer: ", "Exception in thread",
                                        ": runtime error: "};
    size_t line = 0;
    for (size_t at = 0; at < errors->len; at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
            if (strncmp(errors->str + at, signs[i], strlen(signs[i])) == 0) {
                return line;
            }
        }
        line = errors->str[at] == '\n' ? at + 1 : line;
    }
    return errors->len;
}

/* Keeps the end, and the message of a panic that a long backtrace would push out. */
static void shorten(GString *errors)
{
    if (errors->len <= LAST_WORDS_SIZE) {
        return;
    }
    const size_t panic = find_panic(errors);
    const size_t head = panic < errors->len - LAST_WORDS_SIZE + strlen("...") ? PANIC_SIZE : 0;
    g_string_erase(errors, 0, head > 0 ? (gssize)panic : 0);
    if (errors->len > LAST_WORDS_SIZE) {
        g_string_erase(errors, (gssize)head, (gssize)(errors->len - LAST_WORDS_SIZE));
        g_string_overwrite(errors, head, head > 0 ? "\n...\n" : "...");
    }
}

char *fs_process_last_words(fs_process *process)
{
    read_errors(process); /* One read takes all that a pipe of the usual size holds. */
    shorten(process->errors);
    g_string_replace(process->errors, "\r\n", "\n", 0);
    g_string_replace(process->errors, "\t", "    ", 0);
    return g_strchomp(fs_printable(process->errors->str, process->errors->len, G_MAXSIZE));
}
