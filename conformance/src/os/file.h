/* Files and directories. Paths are UTF-8 on Windows, and any bytes elsewhere. A call without a
 * GError that fails sets errno.
 *
 * GLib's g_file_test, g_file_get_contents and g_dir_open work alike on every system, and may be
 * used anywhere. C's fopen, remove and rename may not: on Windows they do not take UTF-8. */
#ifndef FS_OS_FILE_H
#define FS_OS_FILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* As fopen with the mode "r", "w" or "a". The stream is binary, and no child inherits it. */
FILE *fs_open_file(const char *path, const char *mode);

/* One read, past the stream's buffer, so that a pipe gives what it has. 0 at the end, -1 on error.
 */
gssize fs_read_some(FILE *stream, char *bytes, size_t size);

typedef struct fs_file_status {
    bool is_regular;
    bool is_directory;
    guint64 size;
    guint64 device; /* with `number`, tells one file from another */
    guint64 number;
} fs_file_status;

/* Follows symbolic links. */
bool fs_get_file_status(const char *path, fs_file_status *status);

/* Makes or replaces a regular file, so that a reader or a crash sees all of the old text or all of
 * the new. It writes through a symbolic link, and an existing file keeps its permissions. */
bool fs_replace_file(const char *path, const char *text, size_t length);

/* Makes a directory, and any above it that are missing. */
bool fs_make_directories(const char *path);

/* A new directory that only this user can read. The caller removes it, and frees the path. */
char *fs_make_temporary_directory(GError **error);

/* Removes as much as it can of a file or a directory. It follows no link. */
void fs_remove_tree(const char *path);

/* Held by one process or thread at a time, and released by the system if its holder dies. */
typedef struct fs_file_lock fs_file_lock;

/* Waits for the lock on `path`, which need not exist and may be replaced while the lock is held.
 * It keeps out only those who also ask. A hidden file stands beside `path` until it is released. */
fs_file_lock *fs_lock_file(const char *path);
void fs_unlock_file(fs_file_lock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_file_lock, fs_unlock_file)

#endif
