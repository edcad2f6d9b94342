/* What people write, as requests: a bare request, or a Python expression that a CPython reads. */
#ifndef FS_CASES_RECORD_EXPRESSIONS_H
#define FS_CASES_RECORD_EXPRESSIONS_H

#include "base/error.h"

/* A request in its one spelling, and the line that it came from. */
typedef struct fs_written {
    size_t line;
    char *request;
} fs_written;

/* Lines that wait to be read together, so that Python starts once. */
typedef struct fs_expressions fs_expressions;

/* Errors name `path` and the line; with NULL, neither. */
fs_expressions *fs_expressions_new(const char *path);
void fs_expressions_free(fs_expressions *expressions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_expressions, fs_expressions_free)

/* Adds NAME = EXPRESSION, for later lines to use. */
bool fs_expressions_let(fs_expressions *expressions, size_t line, const char *definition,
                        GError **error);

/* Puts each plain request of the later lines on those of these routes that take it, if any do. The
 * names are split by spaces; none at all leaves the requests as they are. */
bool fs_expressions_route(fs_expressions *expressions, size_t line, const char *names,
                          GError **error);

/* Adds a request, which is checked at once, or an expression. */
bool fs_expressions_add(fs_expressions *expressions, size_t line, const char *text, GError **error);

/* The requests, as fs_written in the order of their lines; `expressions` owns them. The command
 * `python` is run only if a line needs it. */
const GArray *fs_expressions_read(fs_expressions *expressions, const char *python, GError **error);

/* Whether any of an array of fs_written is a case of the C API. */
bool fs_any_is_c_api(const GArray *cases);

#endif
