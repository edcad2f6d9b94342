#include "base/lines.h"

#include <string.h>

#include "os/file.h"

enum { READ_SIZE = 1 << 16 };

void fs_lines_clear(fs_lines *lines)
{
    g_string_free(lines->bytes, TRUE);
}

gssize fs_lines_fill(fs_lines *lines, fs_byte_source *read, void *source)
{
    GString *bytes = g_string_erase(lines->bytes, 0, (gssize)lines->taken);
    lines->scanned -= lines->taken;
    lines->taken = 0;
    const size_t kept = bytes->len;
    const gssize count =
        read(source, g_string_set_size(bytes, kept + READ_SIZE)->str + kept, READ_SIZE);
    g_string_truncate(bytes, kept + (size_t)MAX(count, 0));
    return count;
}

static gssize read_stream(void *stream, char *bytes, size_t size)
{
    return fs_read_some(stream, bytes, size);
}

gssize fs_lines_read(fs_lines *lines, FILE *stream)
{
    return fs_lines_fill(lines, read_stream, stream);
}

bool fs_lines_take(fs_lines *lines, char **line, size_t *length)
{
    char *from = lines->bytes->str + lines->scanned;
    char *last = lines->bytes->str + lines->bytes->len;
    char *end = memchr(from, '\n', (size_t)(last - from));
    /* A CR just before the LF, or at the end of what has come, may be half of a CRLF. */
    char *limit = end != NULL ? end : last;
    limit -= limit > from;
    char *cr = lines->splits_at_cr ? memchr(from, '\r', (size_t)(limit - from)) : NULL;
    end = cr != NULL ? cr : end;
    *line = lines->bytes->str + lines->taken;
    if (end == NULL) {
        lines->scanned = (size_t)(limit - lines->bytes->str);
        *length = (size_t)(last - *line);
        return false;
    }
    lines->taken = lines->scanned = (size_t)(end + 1 - lines->bytes->str);
    *length = (size_t)(end - *line) - (end > *line && end[-1] == '\r');
    (*line)[*length] = '\0';
    return true;
}
