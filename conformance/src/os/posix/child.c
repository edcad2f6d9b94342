#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/common.h"
#include "os/posix/reaper.h"

enum { PIPE_SIZE = 1 << 20 };
enum { LIFELINE = FS_ERRORS + 1, CHANNEL_COUNT };

struct fs_child {
    GPid reaper;
    int channels[CHANNEL_COUNT]; /* our ends; -1 once closed */
    int input_reader;            /* never read: while a pipe has a reader, there is no SIGPIPE */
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

/* They need no FD_CLOEXEC: GLib and the reaper close what a child was not given. */
static bool open_channels(int ours[CHANNEL_COUNT], int theirs[CHANNEL_COUNT], GError **error)
{
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        int ends[2];
        if ((i == LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) {
            g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "cannot make a pipe: %s",
                        g_strerror(errno));
            return false;
        }
        ours[i] = ends[i == FS_INPUT];
        theirs[i] = ends[i != FS_INPUT];
        fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
#ifdef FS_OS_LINUX
    /* Only for speed, so a refusal does not matter. */
    fcntl(ours[FS_INPUT], F_SETPIPE_SZ, PIPE_SIZE);
    fcntl(ours[FS_OUTPUT], F_SETPIPE_SZ, PIPE_SIZE);
#endif
    return true;
}

/* The system gives one error for all of these. */
static const char *why_not_found(const char *command)
{
    g_autofree char *found = g_find_program_in_path(command);
    if (found != NULL) {
        return "its interpreter is missing; check its #! line, which must not end in CRLF";
    }
    return g_file_test(command, G_FILE_TEST_IS_REGULAR)
               ? "command not found; for the file in this directory, put ./ before it"
               : fs_why_not_found(command);
}

static bool spawn(char **argv, char *const *variables, int theirs[CHANNEL_COUNT], GPid *reaper,
                  GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_auto(GStrv) environment = fs_environment_with(variables);
    if (g_spawn_async_with_fds(NULL, argv, environment,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, fs_reaper_setup,
                               &theirs[LIFELINE], reaper, theirs[FS_INPUT], theirs[FS_OUTPUT],
                               theirs[FS_ERRORS], &failure)) {
        return true;
    }
    g_set_error_literal(error, failure->domain, failure->code,
                        failure->code == G_SPAWN_ERROR_NOENT   ? why_not_found(argv[0])
                        : failure->code == G_SPAWN_ERROR_ACCES ? "not an executable file"
                                                               : failure->message);
    return false;
}

fs_child *fs_child_start(char **argv, char *const *variables, GError **error)
{
    fs_child child = {.channels = {-1, -1, -1, -1}};
    int theirs[CHANNEL_COUNT] = {-1, -1, -1, -1};
    if (!open_channels(child.channels, theirs, error) ||
        !spawn(argv, variables, theirs, &child.reaper, error)) {
        close_channels(child.channels);
        close_channels(theirs);
        return NULL;
    }
    child.input_reader = theirs[FS_INPUT];
    theirs[FS_INPUT] = -1;
    close_channels(theirs);
    child.ending.signal = SIGKILL; /* what it gets if its reaper dies without a word */
    return g_memdup2(&child, sizeof child);
}

void fs_child_free(fs_child *child)
{
    /* Unlike closing, this works even if a fork of ours holds a copy of the descriptor. */
    if (child->channels[LIFELINE] >= 0) {
        shutdown(child->channels[LIFELINE], SHUT_RDWR);
    }
    close_channels(child->channels);
    close(child->input_reader);
    while (waitpid(child->reaper, NULL, 0) < 0 && errno == EINTR) {
    }
    g_free(child);
}

static void read_ending(fs_child *child)
{
    fs_ending ending;
    if (read(child->channels[LIFELINE], &ending, sizeof ending) == sizeof ending) {
        child->ending = ending;
    }
    close_descriptor(&child->channels[LIFELINE]);
}

unsigned fs_child_wait(fs_child *child, unsigned streams, int milliseconds)
{
    struct pollfd events[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        const bool wanted = i == LIFELINE || (streams >> i & 1);
        events[i] =
            (struct pollfd){wanted ? child->channels[i] : -1, i == FS_INPUT ? POLLOUT : POLLIN, 0};
    }
    poll(events, CHANNEL_COUNT, milliseconds);
    if (events[LIFELINE].revents != 0) {
        read_ending(child);
    }
    unsigned ready = 0;
    for (int i = 0; i < LIFELINE; i++) {
        ready |= (unsigned)(events[i].revents != 0) << i;
    }
    return ready;
}

size_t fs_child_write(fs_child *child, const char *bytes, size_t size)
{
    const ssize_t count = write(child->channels[FS_INPUT], bytes, size);
    return count > 0 ? (size_t)count : 0;
}

size_t fs_child_read(fs_child *child, fs_stream stream, char *bytes, size_t size)
{
    int *channel = &child->channels[stream];
    const ssize_t count = *channel >= 0 ? read(*channel, bytes, size) : 0;
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        close_descriptor(channel);
    }
    return count > 0 ? (size_t)count : 0;
}

void fs_child_close_input(fs_child *child)
{
    close_descriptor(&child->channels[FS_INPUT]);
}

bool fs_child_is_open(const fs_child *child, fs_stream stream)
{
    return child->channels[stream] >= 0;
}

bool fs_child_has_ended(const fs_child *child)
{
    return child->channels[LIFELINE] < 0;
}

bool fs_child_succeeded(const fs_child *child)
{
    return child->ending.signal == 0 && child->ending.status == 0;
}

/* Those signals of POSIX that end a process; NULL for any other. */
static const char *signal_name(int number)
{
#define NAMED(signal) [signal] = #signal
    static const char *const names[] = {
        NAMED(SIGABRT), NAMED(SIGALRM), NAMED(SIGBUS),  NAMED(SIGFPE),    NAMED(SIGHUP),
        NAMED(SIGILL),  NAMED(SIGINT),  NAMED(SIGKILL), NAMED(SIGPIPE),   NAMED(SIGPROF),
        NAMED(SIGQUIT), NAMED(SIGSEGV), NAMED(SIGSYS),  NAMED(SIGTERM),   NAMED(SIGTRAP),
        NAMED(SIGUSR1), NAMED(SIGUSR2), NAMED(SIGXCPU), NAMED(SIGVTALRM), NAMED(SIGXFSZ)};
#undef NAMED
    return (size_t)number < G_N_ELEMENTS(names) ? names[number] : NULL;
}

void fs_child_put_ending(const fs_child *child, GString *text)
{
    const fs_ending ending = child->ending;
    if (ending.signal == 0) {
        g_string_append_printf(text, "exited with status %d", ending.status);
        return;
    }
    g_string_append_printf(text, "was killed by signal %d", ending.signal);
    if (signal_name(ending.signal) != NULL) {
        g_string_append_printf(text, " (%s)", signal_name(ending.signal));
    }
}
