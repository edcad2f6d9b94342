/* A child and all that it starts are in one Job Object. Only we hold the job's handle, and Windows
 * kills the job when that closes, however we end. */
#include "os/child.h"

#include "os/win32/pipe.h"
#include "os/win32/spawn.h"

enum { STREAM_COUNT = FS_ERRORS + 1, KILLED = 1, MILLISECONDS_TO_SETTLE = 1000 };

struct fs_child {
    HANDLE job;
    HANDLE process;
    fs_pipe *pipes[STREAM_COUNT]; /* NULL once closed */
    HANDLE input_reader;          /* never read: while a pipe has a reader, no write fails */
    bool is_closing_input;        /* as soon as the last write is through */
    bool has_ended;
    DWORD status;
};

static void close_handle(HANDLE handle)
{
    if (handle != NULL) {
        CloseHandle(handle);
    }
}

static bool open_job(fs_child *child)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    child->job = CreateJobObjectW(NULL, NULL);
    return child->job != NULL &&
           SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits);
}

fs_child *fs_child_start(char **argv, char *const *variables, GError **error)
{
    fs_child *child = g_new0(fs_child, 1);
    HANDLE theirs[STREAM_COUNT] = {NULL};
    bool is_ready = open_job(child);
    for (int i = 0; is_ready && i < STREAM_COUNT; i++) {
        child->pipes[i] = fs_pipe_open(i == FS_INPUT, &theirs[i]);
        is_ready = child->pipes[i] != NULL;
    }
    if (is_ready) {
        child->process = fs_spawn(argv, variables, theirs, child->job, error);
    } else {
        fs_set_spawn_error(error);
    }
    child->input_reader = theirs[FS_INPUT];
    close_handle(theirs[FS_OUTPUT]);
    close_handle(theirs[FS_ERRORS]);
    if (child->process == NULL) {
        g_clear_pointer(&child, fs_child_free);
    }
    return child;
}

static void kill_job(const fs_child *child)
{
    TerminateJobObject(child->job, KILLED);
    WaitForSingleObject(child->process, INFINITE);
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count;
    while (QueryInformationJobObject(child->job, JobObjectBasicAccountingInformation, &count,
                                     sizeof count, NULL) &&
           count.ActiveProcesses > 0) {
        TerminateJobObject(child->job, KILLED);
        Sleep(1);
    }
}

void fs_child_free(fs_child *child)
{
    if (child->process != NULL) {
        kill_job(child);
    }
    for (int i = 0; i < STREAM_COUNT; i++) {
        g_clear_pointer(&child->pipes[i], fs_pipe_free);
    }
    close_handle(child->input_reader);
    close_handle(child->process);
    close_handle(child->job);
    g_free(child);
}

/* Once no writer is left, a read that is under way ends too. It holds the child's last output. */
static void note_ending(fs_child *child)
{
    child->has_ended = true;
    GetExitCodeProcess(child->process, &child->status);
    kill_job(child);
    for (int i = FS_OUTPUT; i < STREAM_COUNT; i++) {
        HANDLE event = child->pipes[i] != NULL ? fs_pipe_awaited(child->pipes[i]) : NULL;
        if (event != NULL) {
            WaitForSingleObject(event, MILLISECONDS_TO_SETTLE);
        }
    }
}

unsigned fs_child_wait(fs_child *child, unsigned streams, int milliseconds)
{
    HANDLE events[1 + STREAM_COUNT] = {child->process};
    DWORD count = 1;
    streams |= child->is_closing_input ? 1U << FS_INPUT : 0;
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (child->pipes[i] == NULL) {
            streams &= ~(1U << i);
        } else if (streams >> i & 1) {
            events[count] = fs_pipe_awaited(child->pipes[i]);
            milliseconds = events[count] != NULL ? milliseconds : 0;
            count += events[count] != NULL;
        }
    }
    const DWORD first = WaitForMultipleObjects(count, events, FALSE, (DWORD)milliseconds);
    if (first == WAIT_OBJECT_0 && !child->has_ended) {
        note_ending(child);
    }
    if (child->is_closing_input) {
        fs_child_close_input(child);
    }
    return streams;
}

size_t fs_child_write(fs_child *child, const char *bytes, size_t size)
{
    return fs_child_is_open(child, FS_INPUT) && !child->is_closing_input
               ? fs_pipe_write(child->pipes[FS_INPUT], bytes, size)
               : 0;
}

size_t fs_child_read(fs_child *child, fs_stream stream, char *bytes, size_t size)
{
    fs_pipe **pipe = &child->pipes[stream];
    const size_t count = *pipe != NULL ? fs_pipe_read(*pipe, bytes, size) : 0;
    if (count == 0 && *pipe != NULL && fs_pipe_is_drained(*pipe)) {
        g_clear_pointer(pipe, fs_pipe_free);
    }
    return count;
}

void fs_child_close_input(fs_child *child)
{
    fs_pipe **pipe = &child->pipes[FS_INPUT];
    child->is_closing_input = *pipe != NULL && fs_pipe_awaited(*pipe) != NULL;
    if (!child->is_closing_input) {
        g_clear_pointer(pipe, fs_pipe_free);
    }
}

bool fs_child_is_open(const fs_child *child, fs_stream stream)
{
    return child->pipes[stream] != NULL;
}

bool fs_child_has_ended(const fs_child *child)
{
    return child->has_ended;
}

bool fs_child_succeeded(const fs_child *child)
{
    return child->status == 0;
}

/* The usual ways to crash or to fail to start; NULL for any other status. */
static const char *exception_name(DWORD status)
{
    static const struct {
        DWORD status;
        const char *name;
    } names[] = {{STATUS_ACCESS_VIOLATION, "access violation"},
                 {STATUS_BREAKPOINT, "breakpoint"},
                 {STATUS_DLL_NOT_FOUND, "a DLL is missing"},
                 {STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"},
                 {STATUS_INTEGER_DIVIDE_BY_ZERO, "integer division by zero"},
                 {STATUS_INTEGER_OVERFLOW, "integer overflow"},
                 {STATUS_STACK_BUFFER_OVERRUN, "abort, or a buffer overrun"},
                 {STATUS_STACK_OVERFLOW, "stack overflow"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i].status == status) {
            return names[i].name;
        }
    }
    return NULL;
}

void fs_child_put_ending(const fs_child *child, GString *text)
{
    const char *name = exception_name(child->status);
    if (name != NULL) {
        g_string_append_printf(text, "was killed by exception 0x%08lX (%s)", child->status, name);
    } else if (child->status > G_MAXINT32) {
        g_string_append_printf(text, "exited with status 0x%08lX", child->status);
    } else {
        g_string_append_printf(text, "exited with status %lu", child->status);
    }
}
