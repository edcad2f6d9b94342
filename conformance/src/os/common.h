/* What the code for each system shares. Not for use outside os/. */
#ifndef FS_OS_COMMON_H
#define FS_OS_COMMON_H

#include <glib.h>

/* Our environment with these "NAME=value" added. The caller frees it with g_strfreev. */
char **fs_environment_with(char *const *variables);

/* The path of ".NAME.SUFFIX", beside the file called NAME. The caller frees it. */
char *fs_hidden_sibling(const char *path, const char *suffix);

/* Why there is no such command, and what to do about it. */
const char *fs_why_not_found(const char *command);

#endif
