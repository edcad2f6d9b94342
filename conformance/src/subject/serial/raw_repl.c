#include "subject/serial/raw_repl.h"

#include <math.h>

#include "os/serial.h"
#include "os/words.h"
#include "protocol/value.h"
#include "subject/process.h"

#define ENTER_RAW "\x01"
#define LEAVE_RAW "\x02"
#define INTERRUPT "\x03"
#define END "\x04"
#define RAW_PROMPT "raw REPL; CTRL-B to exit\r\n>"
#define ORDINARY_PROMPT "\n>>> "

enum {
    /* A UART has no flow control, and this is the smallest buffer that boards commonly have. */
    PIECE_SIZE = 256,
    MICROSECONDS_BETWEEN_PIECES = 10000,
    MILLISECONDS_OF_SILENCE = 250,
    SECONDS_TO_ENTER = 1,
    SECONDS_TO_BOOT = 10,
    TRIES_BEFORE_A_RESET = 3,
    MOST_UNREAD = 4 << 20,
    SHOWN_SIZE = 600
};

struct fs_repl {
    fs_serial *port;
    GString *unread;
};

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static bool send_text(fs_repl *repl, const char *text, GError **error)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at < length; at += PIECE_SIZE) {
        if (at > 0) {
            g_usleep(MICROSECONDS_BETWEEN_PIECES);
        }
        if (!fs_serial_write(repl->port, text + at, MIN(length - at, PIECE_SIZE))) {
            return fs_fail(error, "the board has stopped reading, or was disconnected");
        }
    }
    return true;
}

/* Returns as fs_serial_read does. A NUL, which a reset can put on the line, is read as a space. */
static gssize receive(fs_repl *repl)
{
    char bytes[4096];
    const gssize count = fs_serial_read(repl->port, bytes, sizeof bytes, MILLISECONDS_OF_SILENCE);
    for (gssize i = 0; i < count; i++) {
        g_string_append_c(repl->unread, bytes[i] != '\0' ? bytes[i] : ' ');
    }
    return count;
}

/* A board that has faulted may print why and then hang, and this process will then be killed. */
static void show_unread(const fs_repl *repl, size_t *shown)
{
    g_autofree char *text =
        fs_printable(repl->unread->str + *shown, repl->unread->len - *shown, SHOWN_SIZE);
    if (*text != '\0') {
        g_printerr("the board printed: %s\n", text);
    }
    *shown = repl->unread->len;
}

/* Reads up to and past `mark`, and leaves what came before it in `before` unless that is NULL.
 * With no limit of time, the board is running our source, and its prompt can only mean a reset. */
static bool await(fs_repl *repl, const char *mark, double seconds, GString *before, GError **error)
{
    const double deadline = now() + seconds;
    size_t shown = 0;
    const char *found = NULL;
    while ((found = strstr(repl->unread->str, mark)) == NULL) {
        if (isinf(seconds) && strstr(repl->unread->str, ORDINARY_PROMPT) != NULL) {
            show_unread(repl, &shown);
            return fs_fail(error, "the board was reset");
        }
        if (now() > deadline || repl->unread->len > MOST_UNREAD) {
            return fs_fail(error, "the board %s",
                           repl->unread->len > 0 ? "does not answer as a REPL does" : "is silent");
        }
        const gssize count = receive(repl);
        if (count <= 0 && isinf(seconds)) {
            show_unread(repl, &shown);
        }
        if (count < 0) {
            return fs_fail(error, "the board was disconnected");
        }
    }
    const gssize length = found - repl->unread->str;
    if (before != NULL) {
        g_string_append_len(g_string_truncate(before, 0), repl->unread->str, length);
    }
    g_string_erase(repl->unread, 0, length + (gssize)strlen(mark));
    return true;
}

/* The second interrupt is for a main.py that catches the first. CircuitPython then waits for a key.
 */
static bool enter(fs_repl *repl, GError **error)
{
    if (!send_text(repl, INTERRUPT INTERRUPT "\r", error)) {
        return false;
    }
    for (const double deadline = now() + SECONDS_TO_ENTER; receive(repl) > 0 && now() < deadline;) {
    }
    g_string_truncate(repl->unread, 0);
    return send_text(repl, "\r" ENTER_RAW, error) &&
           await(repl, RAW_PROMPT, SECONDS_TO_ENTER, NULL, error);
}

static bool run_reset_command(const char *command, GError **error)
{
    g_auto(GStrv) words = fs_split_command(command, error);
    fs_process *process = words != NULL ? fs_process_start(words, error) : NULL;
    if (process == NULL) {
        g_prefix_error(error, "--reset-command: ");
        return false;
    }
    const bool is_done = fs_process_dismiss(process, SECONDS_TO_BOOT);
    g_autofree char *last_words = fs_process_last_words(process);
    fs_process_free(process);
    return is_done || fs_fail(error, "--reset-command failed\n%s", last_words);
}

static bool try_to_enter(fs_repl *repl, const fs_board_options *options, GError **error)
{
    if (repl->port == NULL) {
        repl->port = fs_serial_open(options->device, options->baud, error);
    }
    if (repl->port != NULL && enter(repl, error)) {
        return true;
    }
    /* A device that has gone comes back as a new one, under the same name. */
    if (repl->port == NULL || receive(repl) < 0) {
        g_clear_pointer(&repl->port, fs_serial_close);
        g_usleep(G_USEC_PER_SEC / 2);
    }
    return false;
}

fs_repl *fs_repl_open(const fs_board_options *options, double seconds, GError **error)
{
    g_autoptr(fs_repl) repl = g_new0(fs_repl, 1);
    repl->unread = g_string_new(NULL);
    const double deadline = now() + seconds;
    for (int tries = 1;; tries++) {
        g_autoptr(GError) problem = NULL;
        if (try_to_enter(repl, options, &problem)) {
            return g_steal_pointer(&repl);
        }
        if (now() > deadline) {
            fs_fail(error,
                    "no REPL answers on %s at %d baud: %s. Reset the board, or give a "
                    "--reset-command that does so.",
                    options->device, options->baud, problem->message);
            return NULL;
        }
        if (tries == TRIES_BEFORE_A_RESET && options->reset_command != NULL &&
            !run_reset_command(options->reset_command, error)) {
            return NULL;
        }
    }
}

void fs_repl_close(fs_repl *repl)
{
    if (repl->port != NULL) {
        send_text(repl, LEAVE_RAW, NULL);
        fs_serial_close(repl->port);
    }
    g_string_free(repl->unread, TRUE);
    g_free(repl);
}

bool fs_repl_soft_reset(fs_repl *repl, GError **error)
{
    return send_text(repl, END, error) &&
           await(repl, "soft reboot", SECONDS_TO_BOOT, NULL, error) &&
           await(repl, RAW_PROMPT, SECONDS_TO_BOOT, NULL, error);
}

bool fs_repl_run(fs_repl *repl, const char *source, GString *printed, GString *traceback,
                 GError **error)
{
    g_autofree char *command = g_strconcat(source, END, NULL);
    if (!send_text(repl, command, error) || !await(repl, END, INFINITY, printed, error) ||
        !await(repl, END ">", INFINITY, traceback, error)) {
        return false;
    }
    if (!g_str_has_prefix(printed->str, "OK")) {
        return fs_fail(error, "the board has left the raw REPL");
    }
    g_string_erase(printed, 0, strlen("OK"));
    return true;
}
