/* The data that comes with the command: the directories that cmake/Shipped.cmake lists. A name is a
 * path with forward slashes, such as "adapters/python/adapter.py". An installed command has the
 * data beside it (shipped.c), and the single file has it inside (packed/packed.c). */
#ifndef FS_BASE_SHIPPED_H
#define FS_BASE_SHIPPED_H

#include "base/error.h"

/* The name of every file under a directory, in no particular order. */
GPtrArray *fs_shipped_list(const char *directory, GError **error);

/* A file's bytes with a NUL after them. `size` may be NULL. The caller frees them. */
char *fs_shipped_read(const char *name, size_t *size, GError **error);

/* A path at which another program can read a file or a directory, until this program ends. Its
 * neighbours in the same top directory are there too. The single file writes them to a temporary
 * directory, and exits with a message if it cannot. The caller frees the path. */
char *fs_shipped_path(const char *name);

/* Whether `path` is where `name` is installed. It never is for the single file. */
bool fs_is_shipped(const char *path, const char *name);

#endif
