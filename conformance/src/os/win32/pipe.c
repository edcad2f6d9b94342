#include "os/win32/pipe.h"

#include <string.h>

enum { PIPE_SIZE = 1 << 20, BUFFER_SIZE = 1 << 16 };

struct fs_pipe {
    HANDLE handle;
    bool we_write;
    bool is_busy;
    bool is_broken;
    OVERLAPPED transfer;
    size_t start; /* from here to `end`, the buffer has been read into but not given out */
    size_t end;
    char buffer[BUFFER_SIZE];
};

/* Only a pipe with a name can be used without blocking. */
fs_pipe *fs_pipe_open(bool we_write, HANDLE *theirs)
{
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strconcat("\\\\.\\pipe\\floatspec-", unique, NULL);
    const DWORD direction = we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    HANDLE ours =
        CreateNamedPipeA(name, direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_SIZE, PIPE_SIZE, 0, NULL);
    if (ours == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    const DWORD access =
        we_write ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    HANDLE other = CreateFileA(name, access, 0, &inherited, OPEN_EXISTING, 0, NULL);
    if (other == INVALID_HANDLE_VALUE) {
        CloseHandle(ours);
        return NULL;
    }
    *theirs = other;
    fs_pipe *pipe = g_new0(fs_pipe, 1);
    pipe->handle = ours;
    pipe->we_write = we_write;
    pipe->transfer.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    return pipe;
}

void fs_pipe_free(fs_pipe *pipe)
{
    if (pipe->is_busy) { /* The system must be done with the buffer. */
        DWORD count = 0;
        CancelIoEx(pipe->handle, &pipe->transfer);
        GetOverlappedResult(pipe->handle, &pipe->transfer, &count, TRUE);
    }
    CloseHandle(pipe->handle);
    CloseHandle(pipe->transfer.hEvent);
    g_free(pipe);
}

/* Takes the result of ReadFile or WriteFile. */
static void note_start(fs_pipe *pipe, BOOL is_done)
{
    pipe->is_busy = is_done || GetLastError() == ERROR_IO_PENDING;
    pipe->is_broken = !pipe->is_busy;
}

/* Windows aborts a transfer when the thread that started it ends, which does not harm the pipe. */
static void collect(fs_pipe *pipe)
{
    DWORD count = 0;
    if (!pipe->is_busy) {
        return;
    }
    if (GetOverlappedResult(pipe->handle, &pipe->transfer, &count, FALSE)) {
        pipe->is_busy = false;
        pipe->start = 0;
        pipe->end = pipe->we_write ? 0 : count;
    } else if (GetLastError() != ERROR_IO_INCOMPLETE) {
        pipe->is_busy = false;
        pipe->is_broken = GetLastError() != ERROR_OPERATION_ABORTED;
    }
}

size_t fs_pipe_write(fs_pipe *pipe, const char *bytes, size_t size)
{
    size_t written = 0;
    for (collect(pipe); written < size && !pipe->is_busy && !pipe->is_broken; collect(pipe)) {
        const DWORD count = (DWORD)MIN(size - written, BUFFER_SIZE);
        memcpy(pipe->buffer, bytes + written, count);
        note_start(pipe, WriteFile(pipe->handle, pipe->buffer, count, NULL, &pipe->transfer));
        written += count;
    }
    return written;
}

/* Returns whether the buffer has anything to give out. */
static bool refill(fs_pipe *pipe)
{
    collect(pipe);
    if (pipe->start == pipe->end && !pipe->is_busy && !pipe->is_broken) {
        note_start(pipe, ReadFile(pipe->handle, pipe->buffer, BUFFER_SIZE, NULL, &pipe->transfer));
        collect(pipe);
    }
    return pipe->start < pipe->end;
}

size_t fs_pipe_read(fs_pipe *pipe, char *bytes, size_t size)
{
    size_t given = 0;
    while (given < size && refill(pipe)) {
        const size_t count = MIN(size - given, pipe->end - pipe->start);
        memcpy(bytes + given, pipe->buffer + pipe->start, count);
        pipe->start += count;
        given += count;
    }
    return given;
}

HANDLE fs_pipe_awaited(fs_pipe *pipe)
{
    if (pipe->we_write) {
        collect(pipe);
    } else {
        refill(pipe);
    }
    return pipe->is_busy ? pipe->transfer.hEvent : NULL;
}

bool fs_pipe_is_drained(const fs_pipe *pipe)
{
    return pipe->is_broken;
}
