/* Which system this is, for a feature that only some systems have. */
#ifndef FS_OS_SYSTEM_H
#define FS_OS_SYSTEM_H

#include <glib.h>
#include <stdbool.h>

/* The command that starts the local CPython. On Windows, python3 often only opens the Store. */
#ifdef _WIN32
#define FS_LOCAL_PYTHON "python"
#else
#define FS_LOCAL_PYTHON "python3"
#endif

/* Each returns true on such a system. Elsewhere it sets an error such as "--compiler works only on
 * Linux" and returns false. A call of os/ that Windows cannot make still needs a definition in
 * os/win32, which may be no more than one of these. */
bool fs_require_linux(const char *feature, GError **error);
bool fs_require_unix(const char *feature, GError **error);

#endif
