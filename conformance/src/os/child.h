/* A child process with a pipe for each standard stream. Nothing that it starts outlives it, and it
 * does not outlive us, even if we are killed outright. No call but fs_child_wait and fs_child_free
 * blocks, and none raises SIGPIPE. One thread at a time may use a child. */
#ifndef FS_OS_CHILD_H
#define FS_OS_CHILD_H

#include <glib.h>
#include <stdbool.h>

typedef struct fs_child fs_child;

typedef enum fs_stream { FS_INPUT, FS_OUTPUT, FS_ERRORS } fs_stream;

/* Looks for argv[0] on PATH. `variables` is NULL, or a NULL-terminated list of "NAME=value" to add
 * to our own environment. The message of an error is only the reason, such as "command not found".
 */
fs_child *fs_child_start(char **argv, char *const *variables, GError **error);

/* Kills the process and all that it started, and waits until they are gone. */
void fs_child_free(fs_child *child);

/* Waits until a stream in the set `streams` (of 1 << stream) is ready, the child ends, or the time
 * is up. Returns the set of those that may be ready. */
unsigned fs_child_wait(fs_child *child, unsigned streams, int milliseconds);

/* These return the number of bytes that could be moved at once, which may be 0. */
size_t fs_child_write(fs_child *child, const char *bytes, size_t size);
size_t fs_child_read(fs_child *child, fs_stream stream, char *bytes, size_t size);

void fs_child_close_input(fs_child *child);

/* False once a read has met the end of the stream. */
bool fs_child_is_open(const fs_child *child, fs_stream stream);

/* True once fs_child_wait has seen it end. */
bool fs_child_has_ended(const fs_child *child);

/* After it has ended: whether its status was 0, and a phrase such as "exited with status 3". */
bool fs_child_succeeded(const fs_child *child);
void fs_child_put_ending(const fs_child *child, GString *text);

#endif
