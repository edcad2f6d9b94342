/* Starting a process from a list of words. */
#ifndef FS_OS_WIN32_SPAWN_H
#define FS_OS_WIN32_SPAWN_H

#include "os/win32/native.h"

/* Starts the process inside `job`, with `streams` for its standard input, output and errors, and no
 * other handle of ours. The other arguments are those of fs_child_start. NULL on failure. */
HANDLE fs_spawn(char **argv, char *const *variables, HANDLE streams[3], HANDLE job, GError **error);

/* Sets `error` to the last error of Windows. */
void fs_set_spawn_error(GError **error);

#endif
