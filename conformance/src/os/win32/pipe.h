/* Our end of a pipe to or from a child. No call blocks: each leaves a transfer under way, into or
 * out of the pipe's own buffer, and a later call collects it. */
#ifndef FS_OS_WIN32_PIPE_H
#define FS_OS_WIN32_PIPE_H

#include "os/win32/native.h"

typedef struct fs_pipe fs_pipe;

/* Sets `theirs` to the other end, which a child can inherit. NULL on failure. */
fs_pipe *fs_pipe_open(bool we_write, HANDLE *theirs);
void fs_pipe_free(fs_pipe *pipe);

/* These return the number of bytes that could be moved at once, which may be 0. */
size_t fs_pipe_write(fs_pipe *pipe, const char *bytes, size_t size);
size_t fs_pipe_read(fs_pipe *pipe, char *bytes, size_t size);

/* NULL if a read or a write would get somewhere now, and else an event that is set once it would.
 */
HANDLE fs_pipe_awaited(fs_pipe *pipe);

/* Whether all has been read, and no writer is left. */
bool fs_pipe_is_drained(const fs_pipe *pipe);

#endif
