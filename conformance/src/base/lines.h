/* Cutting bytes into lines as they arrive, from a file or a pipe. */
#ifndef FS_BASE_LINES_H
#define FS_BASE_LINES_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

enum { FS_MAX_LINE = 16 << 20 }; /* bytes */

typedef struct fs_lines {
    GString *bytes;
    bool splits_at_cr; /* as well as at LF and CRLF */
    size_t taken;      /* bytes before this have been given out */
    size_t scanned;    /* from `taken` to this, no line ends */
} fs_lines;

static inline fs_lines fs_lines_new(bool splits_at_cr)
{
    return (fs_lines){g_string_new(NULL), splits_at_cr, 0, 0};
}

void fs_lines_clear(fs_lines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fs_lines, fs_lines_clear)

/* Returns the number of bytes that it stored, or -1. */
typedef gssize fs_byte_source(void *source, char *bytes, size_t size);

/* Adds what one read gives, and returns its result. Lines given out before are then invalid. */
gssize fs_lines_fill(fs_lines *lines, fs_byte_source *read, void *source);

/* The same for a file or standard input: 0 at its end, and -1 with errno on an error. */
gssize fs_lines_read(fs_lines *lines, FILE *stream);

/* Gives the next line, with a NUL for its ending. If there is no whole one, returns false and gives
 * the part that has come. The caller holds either to FS_MAX_LINE. */
bool fs_lines_take(fs_lines *lines, char **line, size_t *length);

#endif
