#include "baseline/baseline_file.h"

#include "base/files.h"
#include "base/text_hash.h"
#include "baseline/answer.h"
#include "baseline/notation.h"
#include "baseline/old_formats.h"

#define ARROW " => "

typedef struct reader {
    fs_baseline_file *file;
    const char *source;
    size_t line;
    fs_old_group group;
} reader;

static void add_entry(const reader *r, GHashTable *table, fs_entry entry)
{
    fs_arena *arena = r->file->arena;
    fs_entry *added = fs_arena_take(arena, sizeof *added);
    *added = (fs_entry){fs_arena_text(arena, entry.name),
                        entry.answer != NULL ? fs_arena_text(arena, entry.answer) : NULL,
                        r->source,
                        entry.old_request != NULL ? fs_arena_text(arena, entry.old_request) : NULL,
                        r->line,
                        g_hash_table_lookup(table, entry.name)};
    g_hash_table_insert(table, (char *)added->name, added);
    r->file->fingerprint += fs_hash_text(fs_hash_text(FS_TEXT_HASH_START, added->name),
                                         added->answer != NULL ? added->answer : "");
}

static bool add_case(const reader *r, fs_entry entry, GError **error)
{
    const fs_entry *earlier = g_hash_table_lookup(r->file->cases, entry.name);
    if (earlier != NULL && !fs_is(earlier->answer, entry.answer)) {
        return fs_fail(error, "line %zu gives this case another answer; remove one of the two",
                       earlier->line);
    }
    add_entry(r, r->file->cases, entry);
    return true;
}

static bool read_case(const reader *r, char *line, GError **error)
{
    const bool is_old = fs_is_old_entry(line);
    (is_old ? fs_tidy_tokens : fs_tidy_python)(line);
    char *arrow = is_old ? strstr(line, ARROW) : fs_find_unquoted(line, ARROW);
    if (arrow == NULL) {
        return fs_fail(error, "a known failure is written EXPRESSION => ANSWER");
    }
    *arrow = '\0';
    const char *answer = arrow + strlen(ARROW);
    if (!is_old) {
        const bool is_ascii = g_str_is_ascii(line) && g_str_is_ascii(answer);
        return (is_ascii || fs_fail(error, "write a character outside ASCII as an escape, such "
                                           "as \\u20ac, and use plain quotation marks")) &&
               add_case(r, (fs_entry){line, .answer = answer}, error);
    }
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) converted = g_string_new(NULL);
    if (!fs_convert_old_entry(line, answer, name, converted, error)) {
        return false;
    }
    if (converted->len == 0) {
        g_array_append_val(r->file->settings, r->line);
        return true;
    }
    return add_case(r, (fs_entry){name->str, converted->str, .old_request = line}, error);
}

static bool read_setting(const reader *r, const char *line, GError **error)
{
    fs_baseline_file *file = r->file;
    const char *text = NULL;
    g_array_append_val(file->settings, r->line);
    file->fingerprint += fs_hash_text(FS_TEXT_HASH_START, line);
    if ((text = fs_directive(line, "format")) != NULL) {
        return fs_read_format(text, FS_BASELINE_FORMAT, &file->format, error);
    }
    if ((text = fs_directive(line, "edition")) != NULL) {
        return fs_read_edition(text, &file->edition, error);
    }
    if ((text = fs_directive(line, "trait")) != NULL) {
        g_ptr_array_add(file->traits, fs_arena_text(file->arena, text));
        return strchr(text, '=') != NULL || fs_fail(error, "@trait takes KEY=VALUE");
    }
    return fs_fail(error, "a baseline has only the directives @format, @edition, @trait, "
                          "@vectors, @unsupported, @missing and @flaky");
}

char *fs_scope_line(const char *scope, const char *answer)
{
    return g_strconcat(fs_is(answer, FS_ABSENT) ? "@missing " : "@unsupported ", scope, NULL);
}

static bool read_directive(reader *r, char *line, GError **error)
{
    fs_baseline_file *file = r->file;
    const char *text = NULL;
    fs_tidy_tokens(line);
    if (!fs_check_directive(line, error)) {
        return false;
    }
    const bool is_missing = fs_directive(line, "missing") != NULL;
    if ((text = fs_directive(line, is_missing ? "missing" : "unsupported")) != NULL) {
        add_entry(r, file->scopes,
                  (fs_entry){text, .answer = is_missing ? FS_ABSENT : FS_DECLINES});
        return fs_operation_of(text) != NULL ||
               fs_fail(error, "@%s takes an operation, and perhaps a group",
                       is_missing ? "missing" : "unsupported");
    }
    if ((text = fs_directive(line, "flaky")) != NULL) {
        add_entry(r, file->flaky, (fs_entry){.name = text});
        return *text != '\0' || fs_fail(error, "@flaky takes a rule or a group");
    }
    if ((text = fs_directive(line, "vectors")) != NULL) {
        r->source = fs_arena_text(file->arena, text);
        r->group.name = NULL;
        add_entry(r, file->sources, (fs_entry){.name = text});
    } else if ((text = fs_directive(line, "group")) != NULL) {
        r->group = (fs_old_group){fs_arena_text(file->arena, text), r->source, r->line};
    } else {
        return read_setting(r, line, error);
    }
    return (*text != '\0' && strchr(text, ' ') == NULL) || fs_fail(error, "one name must follow");
}

static bool is_conflict_marker(const char *line)
{
    enum { LENGTH = 7 };
    return strchr("<=>|", *line) != NULL && strspn(line, (char[]){*line, '\0'}) >= LENGTH;
}

static bool read_line(char *line, size_t number, void *context, GError **error)
{
    reader *r = context;
    r->line = number;
    if (is_conflict_marker(line)) {
        return fs_fail(error, "this is a conflict marker from git; keep either side of the "
                              "conflict, then run with --update-baseline");
    }
    if (fs_is_digest_line(g_strdelimit(line, "\t", ' '))) {
        return fs_read_digests(r->file, r->group, line, number, error);
    }
    return line[0] == '@' ? read_directive(r, line, error) : read_case(r, line, error);
}

fs_baseline_file *fs_baseline_file_read(const char *path, GError **error)
{
    g_autoptr(fs_baseline_file) file = g_new(fs_baseline_file, 1);
    *file = (fs_baseline_file){.format = 1,
                               .traits = g_ptr_array_new(),
                               .settings = g_array_new(FALSE, FALSE, sizeof(size_t)),
                               .digest_lines = g_ptr_array_new(),
                               .arena = fs_arena_new()};
    GHashTable **tables[] = {&file->cases, &file->scopes, &file->flaky, &file->sources,
                             &file->digests};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        *tables[i] = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
                   fs_read_lines(path, read_line, &(reader){file, .source = ""}, error)
               ? g_steal_pointer(&file)
               : NULL;
}

void fs_baseline_file_free(fs_baseline_file *file)
{
    GHashTable *tables[] = {file->cases, file->scopes, file->flaky, file->sources, file->digests};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_hash_table_unref(tables[i]);
    }
    g_ptr_array_unref(file->traits);
    g_ptr_array_unref(file->digest_lines);
    g_array_unref(file->settings);
    fs_arena_free(file->arena);
    g_free(file);
}

static int by_line(const void *left, const void *right)
{
    const size_t a = (*(fs_entry *const *)left)->line;
    const size_t b = (*(fs_entry *const *)right)->line;
    return (a > b) - (a < b);
}

GPtrArray *fs_entries_of(GHashTable *table)
{
    GPtrArray *entries = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (void *first; g_hash_table_iter_next(&each, NULL, &first);) {
        for (fs_entry *entry = first; entry != NULL; entry = entry->next) {
            g_ptr_array_add(entries, entry);
        }
    }
    g_ptr_array_sort(entries, by_line);
    return entries;
}
