#include "base/files.h"

#include <errno.h>

#include "os/file.h"
#include "os/program.h"

typedef struct line_reader {
    const char *path;
    fs_line_function *each;
    void *context;
    size_t number;
} line_reader;

static bool check_line(const char *line, size_t length, GError **error)
{
    if (length > FS_MAX_LINE) {
        return fs_fail(error, "the line is longer than the limit of %d MB", FS_MAX_LINE >> 20);
    }
    if (memchr(line, '\0', length) != NULL) {
        return fs_fail(error, "the line holds a NUL byte; save the file as UTF-8, not UTF-16");
    }
    return true;
}

static bool take_line(line_reader *reader, char *line, size_t length, GError **error)
{
    reader->number++;
    bool fine = check_line(line, length, error);
    if (fine) {
        /* Joining files leaves a BOM at the start of any line. */
        line = g_strstrip(line + (strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
        fine = line[0] == '\0' || line[0] == '#' ||
               reader->each(line, reader->number, reader->context, error);
    }
    if (!fine) {
        g_prefix_error(error, "%s:%zu: ", reader->path, reader->number);
    }
    return fine;
}

bool fs_read_lines(const char *path, fs_line_function *each, void *context, GError **error)
{
    g_autoptr(FILE) file = fs_open_file(path, "r");
    line_reader reader = {path, each, context, 0};
    g_auto(fs_lines) lines = fs_lines_new(true);
    char *line = NULL;
    size_t length = 0;
    size_t total = 0;
    for (gssize count = 1; count > 0 && length <= FS_MAX_LINE;) {
        count = file != NULL ? fs_lines_read(&lines, file) : -1;
        if (count < 0) {
            return fs_fail(error, "%s: %s", path, g_strerror(errno));
        }
        total += (size_t)count;
        if (total > FS_MAX_FILE) {
            return fs_fail(error, "%s: the file is larger than the limit of %d MB", path,
                           FS_MAX_FILE >> 20);
        }
        while (fs_lines_take(&lines, &line, &length)) {
            if (!take_line(&reader, line, length, error)) {
                return false;
            }
        }
    }
    return take_line(&reader, line, length, error);
}

bool fs_read_shipped_lines(const char *name, fs_line_function *each, void *context, GError **error)
{
    size_t size = 0;
    g_autofree char *text = fs_shipped_read(name, &size, error);
    line_reader reader = {name, each, context, 0};
    bool fine = text != NULL;
    for (size_t at = 0; fine && at < size;) {
        const size_t length = strcspn(text + at, "\n");
        text[at + length] = '\0';
        fine = take_line(&reader, text + at, length, error);
        at += length + 1;
    }
    return fine;
}

void fs_tidy_tokens(char *line)
{
    char *out = line;
    for (const char *at = line + strspn(line, " \t"); *at != '\0' && *at != '#';
         at += strspn(at, " \t")) {
        const size_t length = strcspn(at, " \t");
        if (out != line) {
            *out++ = ' ';
        }
        memmove(out, at, length);
        out += length;
        at += length;
    }
    *out = '\0';
}

const char *fs_directive(const char *line, const char *name)
{
    const size_t length = strlen(name);
    if (line[0] != '@' || strncmp(line + 1, name, length) != 0) {
        return NULL;
    }
    const char *rest = line + 1 + length;
    return *rest == '\0' || g_ascii_isspace(*rest) ? rest + strspn(rest, " \t") : NULL;
}

static bool is_plain_text(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        return false;
    }
    while (*text != '\0' && !g_unichar_iscntrl(g_utf8_get_char(text))) {
        text = g_utf8_next_char(text);
    }
    return *text == '\0';
}

bool fs_check_directive(const char *line, GError **error)
{
    return is_plain_text(line) ||
           fs_fail(error, "a directive must be UTF-8 text without control characters");
}

bool fs_read_format(const char *text, int newest, int *format, GError **error)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT64, &value, NULL)) {
        return fs_fail(error, "@format takes a whole number, such as 1");
    }
    if (value > (guint64)newest) {
        return fs_fail(error, "format %s is newer than this floatspec, which reads format %d", text,
                       newest);
    }
    if (format != NULL) {
        *format = (int)value;
    }
    return true;
}

static bool write_stream(FILE *stream, const char *name, const char *text, size_t length,
                         GError **error)
{
    return (stream != NULL && fwrite(text, 1, length, stream) == length && fflush(stream) == 0) ||
           fs_fail(error, "cannot write %s: %s", name, g_strerror(errno));
}

bool fs_write_file(const char *path, const char *text, size_t length, GError **error)
{
    if (path == NULL || strcmp(path, "-") == 0) {
        return write_stream(stdout, "to standard output", text, length, error);
    }
    fs_file_status status;
    if (fs_get_file_status(path, &status) && !status.is_regular) {
        /* A device or a pipe cannot be replaced. */
        g_autoptr(FILE) stream = fs_open_file(path, "w");
        return write_stream(stream, path, text, length, error);
    }
    return fs_replace_file(path, text, length) ||
           fs_fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool fs_is_same_file(const char *path, const char *other)
{
    fs_file_status a;
    fs_file_status b;
    if (fs_get_file_status(path, &a) && fs_get_file_status(other, &b)) {
        return (a.is_regular || a.is_directory) && a.device == b.device && a.number == b.number;
    }
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *other_full = g_canonicalize_filename(other, NULL);
    return strcmp(full, other_full) == 0;
}

static bool add_files(const char *path, GPtrArray *files, GError **error)
{
    g_autoptr(GDir) directory = g_dir_open(path, 0, error);
    bool fine = directory != NULL;
    for (const char *name; fine && (name = g_dir_read_name(directory)) != NULL;) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (name[0] == '.') {
            continue;
        }
        if (g_file_test(entry, G_FILE_TEST_IS_DIR)) {
            fine = add_files(entry, files, error);
        } else {
            g_ptr_array_add(files, g_steal_pointer(&entry));
        }
    }
    return fine;
}

GPtrArray *fs_list_files(const char *directory, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    return add_files(directory, files, error) ? g_steal_pointer(&files) : NULL;
}
