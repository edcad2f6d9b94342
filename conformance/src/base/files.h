/* Reading users' line-based files as they are really saved, and writing files without risk. */
#ifndef FS_BASE_FILES_H
#define FS_BASE_FILES_H

#include "base/error.h"
#include "base/lines.h"
#include "base/shipped.h"

enum { FS_MAX_FILE = 256 << 20 }; /* bytes */

/* Gets a line that it may change. On false, the reader puts "FILE:LINE: " before the error. */
typedef bool fs_line_function(char *line, size_t number, void *context, GError **error);

/* Calls `each` for every line that is neither blank nor a # comment, less any BOM, CR and outer
 * blanks. Refuses a NUL, a line past FS_MAX_LINE and a file past FS_MAX_FILE. */
bool fs_read_lines(const char *path, fs_line_function *each, void *context, GError **error);

/* The same for a file that comes with the command, by its name in base/shipped.h. */
bool fs_read_shipped_lines(const char *name, fs_line_function *each, void *context, GError **error);

/* Cuts a trailing comment from a line in the protocol's notation and makes each gap one space. */
void fs_tidy_tokens(char *line);

/* The text after "@NAME" if that starts the line, else NULL. */
const char *fs_directive(const char *line, const char *name);

/* Checks that a directive's text is fit to show in a report. */
bool fs_check_directive(const char *line, GError **error);

/* Reads the text after "@format", which may be at most `newest`. `format` may be NULL. */
bool fs_read_format(const char *text, int newest, int *format, GError **error);

/* Replaces the file at `path` atomically; with NULL or "-", writes to standard output. */
bool fs_write_file(const char *path, const char *text, size_t length, GError **error);

/* Whether two paths name one file or directory, or would if it existed. Devices never count. */
bool fs_is_same_file(const char *path, const char *other);

/* The path of every file under a directory, in no particular order. It passes over any file or
 * directory whose name starts with a dot. */
GPtrArray *fs_list_files(const char *directory, GError **error);

#endif
