#include "baseline/editor.h"

#include "base/files.h"
#include "baseline/notation.h"
#include "baseline/old_formats.h"

#define HEADING "## "
#define BOM "\xef\xbb\xbf"

struct fs_editor {
    const char *path;
    GPtrArray *lines; /* of strings; NULL where one was removed */
    GString *start;   /* for fs_editor_prepend */
    size_t start_at;
    GPtrArray *additions; /* of "SOURCE\nHEADING\nTEXT", which sort as they are to stand */
    const char *line_end;
    bool has_bom;
};

static bool is_remark(const char *line)
{
    return line[strspn(line, " \t")] == '#' || line[strspn(line, " \t")] == '\0';
}

fs_editor *fs_editor_open(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        text = g_strdup("# Known failures. To bring this file up to date, run floatspec with "
                        "--update-baseline.\n");
    } else if (!g_file_get_contents(path, &text, NULL, error)) {
        return NULL;
    }
    fs_editor *editor = g_new(fs_editor, 1);
    *editor = (fs_editor){path,
                          g_ptr_array_new_with_free_func(g_free),
                          g_string_new(NULL),
                          .additions = g_ptr_array_new_with_free_func(g_free),
                          .line_end = strstr(text, "\r\n") != NULL ? "\r\n" : "\n",
                          .has_bom = g_str_has_prefix(text, BOM)};
    for (const char *at = text + (editor->has_bom ? strlen(BOM) : 0); *at != '\0';) {
        const size_t length = strcspn(at, "\r\n");
        const bool opens = editor->start_at == editor->lines->len;
        g_ptr_array_add(editor->lines, g_strndup(at, length));
        editor->start_at += opens && is_remark(editor->lines->pdata[editor->start_at]) &&
                            !g_str_has_prefix(at, HEADING);
        at += length + (at[length] != '\0') + (at[length] == '\r' && at[length + 1] == '\n');
    }
    return editor;
}

void fs_editor_free(fs_editor *editor)
{
    g_ptr_array_unref(editor->lines);
    g_ptr_array_unref(editor->additions);
    g_string_free(editor->start, TRUE);
    g_free(editor);
}

/* Where the comment at the end of a line starts; or NULL. */
static const char *comment_of(const char *line)
{
    line += strspn(line, " \t");
    if (*line != '@' && !fs_is_old_entry(line) && !fs_is_digest_line(line)) {
        return fs_find_unquoted(line, "#");
    }
    const char *at = fs_is_digest_line(line) ? g_strrstr(line, "@digest") : line;
    while ((at = strchr(at + 1, '#')) != NULL && !g_ascii_isspace(at[-1])) {
    }
    return at;
}

void fs_editor_replace(fs_editor *editor, size_t line, const char *text)
{
    char *old = line <= editor->lines->len ? editor->lines->pdata[line - 1] : NULL;
    if (old != NULL) {
        const char *comment = is_remark(old) ? old : comment_of(old);
        editor->lines->pdata[line - 1] =
            text == NULL ? g_strdup(comment) : g_strjoin("  ", text, comment, NULL);
        g_free(old);
    }
}

void fs_editor_prepend(fs_editor *editor, const char *text)
{
    g_string_append(editor->start, text);
}

void fs_editor_add(fs_editor *editor, const char *source, const char *heading, const char *text)
{
    g_ptr_array_add(editor->additions,
                    g_strconcat(source, "\n" HEADING, heading, "\n", text, NULL));
}

/* The name after @vectors, if that is the line; or NULL. The caller frees it. */
static char *source_named(const char *line)
{
    g_autofree char *tidy = line[strspn(line, " \t")] == '@' ? g_strdup(line) : NULL;
    if (tidy != NULL) {
        fs_tidy_tokens(tidy);
    }
    return tidy != NULL ? g_strdup(fs_directive(tidy, "vectors")) : NULL;
}

static bool starts_source(const GList *link, const char *source)
{
    g_autofree char *name = source_named(link->data);
    return name != NULL && (source == NULL || strcmp(name, source) == 0);
}

static GList *insert_after(GQueue *lines, GList *link, const char *text)
{
    g_queue_insert_after(lines, link, g_strdup(text));
    return link != NULL ? link->next : lines->head;
}

static GList *find_source(GQueue *lines, const char *source)
{
    for (GList *link = lines->head; link != NULL; link = link->next) {
        if (starts_source(link, source)) {
            return link;
        }
    }
    g_autofree char *line = g_strconcat("@vectors ", source, NULL);
    return insert_after(lines, insert_after(lines, lines->tail, ""), line);
}

/* A new heading goes before the first that sorts later, and before the user's comments on that. */
static GList *find_heading(GQueue *lines, GList *source, const char *heading)
{
    GList *place = source;
    bool is_past = false;
    for (GList *link = source->next; link != NULL && !starts_source(link, NULL);
         link = link->next) {
        const bool is_heading = g_str_has_prefix(link->data, HEADING);
        const int order = is_heading ? strcmp(link->data, heading) : -1;
        if (order == 0) {
            return link;
        }
        is_past |= order > 0;
        place = !is_past && (is_heading || !is_remark(link->data)) ? link : place;
    }
    return insert_after(lines, place, heading);
}

/* The last line from `place` on, under its heading, that sorts before `text`. */
static GList *find_place(GList *place, const char *text)
{
    for (GList *link = place->next;
         link != NULL && !g_str_has_prefix(link->data, HEADING) && !starts_source(link, NULL);
         link = link->next) {
        if (!is_remark(link->data) && strcmp(link->data, text) > 0) {
            break;
        }
        place = is_remark(link->data) ? place : link;
    }
    return place;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void insert_additions(const fs_editor *editor, GQueue *lines)
{
    g_ptr_array_sort(editor->additions, compare_texts);
    const char *last = "";
    GList *place = NULL;
    for (guint i = 0; i < editor->additions->len; last = editor->additions->pdata[i++]) {
        const char *addition = editor->additions->pdata[i];
        g_auto(GStrv) parts = g_strsplit(addition, "\n", 3);
        if (place == NULL || strncmp(addition, last, strlen(addition) - strlen(parts[2])) != 0) {
            place = find_heading(lines, find_source(lines, parts[0]), parts[1]);
        }
        if (strcmp(addition, last) != 0) {
            place = insert_after(lines, find_place(place, parts[2]), parts[2]);
        }
    }
}

bool fs_editor_save(fs_editor *editor, GError **error)
{
    GQueue lines = G_QUEUE_INIT;
    g_auto(GStrv) start = g_strsplit(g_strchomp(editor->start->str), "\n", -1);
    for (guint i = 0; i <= editor->lines->len; i++) {
        for (char **line = start; i == editor->start_at && *line != NULL; line++) {
            g_queue_push_tail(&lines, g_strdup(*line));
        }
        if (i < editor->lines->len && editor->lines->pdata[i] != NULL) {
            g_queue_push_tail(&lines, g_steal_pointer(&editor->lines->pdata[i]));
        }
    }
    insert_additions(editor, &lines);
    g_autoptr(GString) text = g_string_new(editor->has_bom ? BOM : "");
    for (const GList *link = lines.head; link != NULL; link = link->next) {
        g_string_append(g_string_append(text, link->data), editor->line_end);
    }
    g_queue_clear_full(&lines, g_free);
    return fs_write_file(editor->path, text->str, text->len, error);
}
