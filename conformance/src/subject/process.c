#include "subject/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "subject/reaper.h"

enum {
    PIPE_SIZE = 1 << 20,
    READ_SIZE = 1 << 16,
    KEPT_ERRORS_SIZE = 1 << 16,
    LAST_WORDS_SIZE = 2000,
    PANIC_SIZE = 500,
    POLL_MILLISECONDS = 100 /* how soon a thread that got no signal sees an interrupt */
};

/* Between closing its output and exiting. */
static const double SECONDS_TO_EXIT = 1.0;

enum { INPUT, OUTPUT, ERRORS, LIFELINE, CHANNEL_COUNT };

struct fs_process {
    GPid reaper;
    int channels[CHANNEL_COUNT]; /* our ends; -1 once closed */
    int input_reader;            /* never read: while a pipe has a reader, there is no SIGPIPE */
    GString *input;
    size_t written;
    fs_lines output;
    GString *errors; /* only the end */
    fs_ending ending;
};

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

static void close_channels(int channels[CHANNEL_COUNT])
{
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        close_descriptor(&channels[i]);
    }
}

static bool open_channels(int ours[CHANNEL_COUNT], int theirs[CHANNEL_COUNT], GError **error)
{
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        int ends[2];
        if ((i == LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                           : pipe2(ends, O_CLOEXEC)) != 0) {
            return fs_fail(error, "cannot make a pipe to the subject: %s", g_strerror(errno));
        }
        ours[i] = ends[i == INPUT];
        theirs[i] = ends[i != INPUT];
        fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    /* Only for speed, so a refusal does not matter. */
    fcntl(ours[INPUT], F_SETPIPE_SZ, PIPE_SIZE);
    fcntl(ours[OUTPUT], F_SETPIPE_SZ, PIPE_SIZE);
    return true;
}

/* The system gives one error for all of these. */
static const char *why_not_found(const char *command)
{
    g_autofree char *found = g_find_program_in_path(command);
    if (found != NULL) {
        return "its interpreter is missing; check its #! line, which must not end in CRLF";
    }
    if (g_file_test(command, G_FILE_TEST_IS_REGULAR)) {
        return "command not found; for the file in this directory, put ./ before it";
    }
    return strchr(command, ' ') != NULL
               ? "command not found; give a command and its arguments as separate words"
               : "command not found";
}

static bool spawn(char **argv, int theirs[CHANNEL_COUNT], GPid *reaper, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (g_spawn_async_with_fds(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                               fs_reaper_setup, &theirs[LIFELINE], reaper, theirs[INPUT],
                               theirs[OUTPUT], theirs[ERRORS], &failure)) {
        return true;
    }
    const char *reason = failure->code == G_SPAWN_ERROR_NOENT   ? why_not_found(argv[0])
                         : failure->code == G_SPAWN_ERROR_ACCES ? "not an executable file"
                                                                : failure->message;
    g_autofree char *name = fs_printable(argv[0], strlen(argv[0]), PATH_MAX);
    return fs_fail(error, "cannot start '%s': %s", name, reason);
}

fs_process *fs_process_start(char **argv, GError **error)
{
    fs_process process = {.channels = {-1, -1, -1, -1}};
    int theirs[CHANNEL_COUNT] = {-1, -1, -1, -1};
    if (!open_channels(process.channels, theirs, error) ||
        !spawn(argv, theirs, &process.reaper, error)) {
        close_channels(process.channels);
        close_channels(theirs);
        return NULL;
    }
    process.input_reader = theirs[INPUT];
    theirs[INPUT] = -1;
    close_channels(theirs);
    process.input = g_string_new(NULL);
    process.output = fs_lines_new(false);
    process.errors = g_string_new(NULL);
    process.ending.signal = SIGKILL; /* what it gets if its reaper dies without a word */
    return g_memdup2(&process, sizeof process);
}

void fs_process_free(fs_process *process)
{
    /* Unlike closing, this works even if a fork of ours holds a copy of the descriptor. */
    if (process->channels[LIFELINE] >= 0) {
        shutdown(process->channels[LIFELINE], SHUT_RDWR);
    }
    close_channels(process->channels);
    close(process->input_reader);
    TEMP_FAILURE_RETRY(waitpid(process->reaper, NULL, 0));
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
    const ssize_t count = write(process->channels[INPUT], input->str + process->written,
                                input->len - process->written);
    process->written += count > 0 ? (size_t)count : 0;
    if (process->written == input->len) {
        g_string_truncate(input, 0);
        process->written = 0;
    }
}

/* Returns whether a read gave anything, and closes a channel that is at its end. */
static bool note_read(int *descriptor, ssize_t count)
{
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        close_descriptor(descriptor);
    }
    return count > 0;
}

static bool read_output(fs_process *process)
{
    int *output = &process->channels[OUTPUT];
    return *output >= 0 && note_read(output, fs_lines_read(&process->output, *output));
}

static void read_errors(fs_process *process)
{
    char bytes[READ_SIZE];
    int *channel = &process->channels[ERRORS];
    const ssize_t count = *channel >= 0 ? read(*channel, bytes, sizeof bytes) : 0;
    GString *errors =
        g_string_append_len(process->errors, bytes, note_read(channel, count) ? count : 0);
    if (errors->len > KEPT_ERRORS_SIZE) {
        g_string_erase(errors, 0, (gssize)(errors->len - KEPT_ERRORS_SIZE));
    }
}

static void read_ending(fs_process *process)
{
    fs_ending ending;
    if (read(process->channels[LIFELINE], &ending, sizeof ending) == sizeof ending) {
        process->ending = ending;
    }
    close_descriptor(&process->channels[LIFELINE]);
}

static bool has_ended(const fs_process *process)
{
    return process->channels[LIFELINE] < 0;
}

/* Waits a little and serves each channel that is ready. Returns the seconds that this took, less
 * any long pause of our own, as after Ctrl-Z, which must not count against the subject. */
static double serve_channels(fs_process *process, bool listening)
{
    const gint64 start = g_get_monotonic_time();
    struct pollfd events[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        const bool idle = (i == INPUT && process->input->len == 0) || (i == OUTPUT && !listening);
        events[i] =
            (struct pollfd){idle ? -1 : process->channels[i], i == INPUT ? POLLOUT : POLLIN, 0};
    }
    poll(events, CHANNEL_COUNT, POLL_MILLISECONDS);
    if (events[INPUT].revents != 0) {
        fs_process_flush(process);
    }
    if (events[OUTPUT].revents != 0) {
        read_output(process);
    }
    if (events[ERRORS].revents != 0) {
        read_errors(process);
    }
    if (events[LIFELINE].revents != 0) {
        read_ending(process);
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
    close_descriptor(&process->channels[INPUT]);
    await_exit(process, seconds);
    return !has_ended(process) || (process->ending.signal == 0 && process->ending.status == 0);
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
        if (has_ended(process) || process->channels[OUTPUT] < 0) {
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
    const fs_ending ending = process->ending;
    if (!has_ended(process)) {
        g_string_append(text, "closed its standard output");
    } else if (ending.signal == 0) {
        g_string_append_printf(text, "exited with status %d", ending.status);
    } else {
        const char *name = sigabbrev_np(ending.signal);
        g_string_append_printf(text, "was killed by signal %d", ending.signal);
        if (name != NULL) {
            g_string_append_printf(text, " (SIG%s)", name);
        }
    }
}

/* The start of the first line in which a run-time says why it dies; or the end of the text. */
static size_t find_panic(const GString *errors)
{
    static const char *const signs[] = {"panicked at", "panic: ",     "Fatal Python error",
                                        "FATAL ERROR", "Sanitizer: ", "Exception in thread"};
    size_t first = errors->len;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        const char *sign = memmem(errors->str, errors->len, signs[i], strlen(signs[i]));
        if (sign != NULL) {
            const char *newline = memrchr(errors->str, '\n', (size_t)(sign - errors->str));
            first = MIN(first, newline != NULL ? (size_t)(newline + 1 - errors->str) : 0);
        }
    }
    return first;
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
