/* Which of a baseline's lines are about this run's vectors, and which of those are stale. The same
 * file may serve other vectors too. */
#include "baseline/notation.h"
#include "baseline/state.h"

const char *fs_name_of(fs_baseline *baseline, const char *request)
{
    const char *name = g_hash_table_lookup(baseline->names, request);
    if (name != NULL) {
        return name;
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request parsed;
    fs_request_parse(request, arena, &parsed);
    fs_put_case_name(g_string_truncate(baseline->scratch, 0), &parsed);
    if (baseline->vectors == NULL) {
        return baseline->scratch->str;
    }
    name = g_string_chunk_insert(baseline->texts, baseline->scratch->str);
    g_hash_table_insert(baseline->names, (char *)request, (char *)name);
    return name;
}

char *fs_baseline_word(const char *name)
{
    return g_uri_escape_string(name, "/+*,=()", TRUE);
}

char *fs_old_source_name(const char *path)
{
    g_autofree char *full = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
    g_autofree char *last = path != NULL ? g_path_get_basename(full) : g_strdup(FS_SHIPPED);
    return fs_baseline_word(last);
}

static char **parts_of(const char *path)
{
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    return g_strsplit(full, G_DIR_SEPARATOR_S, -1);
}

/* The path from the baseline's directory, which is the same in every checkout. It always starts
 * with a dot, unlike the bare names of format 2. */
static const char *source_name(fs_baseline *baseline, const char *path)
{
    if (path == NULL) {
        return FS_SHIPPED;
    }
    g_auto(GStrv) from = parts_of(baseline->options.path);
    g_auto(GStrv) to = parts_of(path);
    size_t shared = 0;
    while (from[shared + 1] != NULL && fs_is(from[shared], to[shared])) {
        shared++;
    }
    g_autoptr(GString) relative = g_string_new(from[shared + 1] == NULL ? "./" : "");
    for (size_t i = shared + 1; from[i] != NULL; i++) {
        g_string_append(relative, "../");
    }
    g_autofree char *rest = g_strjoinv("/", to + shared);
    g_autofree char *word = fs_baseline_word(g_string_append(relative, rest)->str);
    return fs_baseline_text(baseline, word);
}

const char *fs_own_source(const fs_baseline *baseline, const char *source)
{
    return g_hash_table_lookup(baseline->owners, source);
}

const fs_entry *fs_find_scope(const fs_baseline *baseline, const char *scope, const char *source)
{
    const fs_entry *entry = g_hash_table_lookup(baseline->file->scopes, scope);
    for (; entry != NULL; entry = entry->next) {
        const char *owner = fs_own_source(baseline, entry->source);
        if (fs_is(entry->source, source) || fs_is(owner, source) ||
            (*entry->source == '\0' && (owner != NULL || baseline->vectors == NULL))) {
            break;
        }
    }
    return entry;
}

static guint hash_cell(const void *data)
{
    const fs_cell *cell = data;
    return (g_direct_hash(cell->group) * 31 + g_direct_hash(cell->operation)) * 31 +
           g_direct_hash(cell->route);
}

static gboolean is_same_cell(const void *left, const void *right)
{
    const fs_cell *a = left;
    const fs_cell *b = right;
    return a->group == b->group && a->operation == b->operation && a->route == b->route;
}

GHashTable *fs_cells_new(void)
{
    return g_hash_table_new_full(hash_cell, is_same_cell, g_free, NULL);
}

static void look_up_cell(void *key, G_GNUC_UNUSED void *value, void *context)
{
    fs_cell *cell = key;
    const fs_baseline *baseline = context;
    const fs_baseline_file *file = baseline->file;
    const char *const scopes[] = {cell->head, cell->scope};
    cell->implied = cell->implied_elsewhere = FS_PASSES;
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++) {
        const fs_entry *own = fs_find_scope(baseline, scopes[i], cell->source);
        const fs_entry *any = g_hash_table_lookup(file->scopes, scopes[i]);
        cell->implied = own != NULL ? own->answer : cell->implied;
        cell->implied_elsewhere = any != NULL ? any->answer : cell->implied_elsewhere;
    }
    cell->digest = baseline->vectors != NULL && fs_baseline_has_digests(baseline)
                       ? fs_find_digest(file, fs_vectors_source(baseline->vectors, cell->group),
                                        cell->group, cell->head)
                       : NULL;
}

fs_cell *fs_cell_of(fs_baseline *baseline, const fs_case *one)
{
    const fs_cell wanted = {one->group, one->operation, .route = one->route};
    fs_cell *cell = g_hash_table_lookup(baseline->cells, &wanted);
    if (cell == NULL) {
        g_autofree char *head = g_strndup(one->request, strcspn(one->request, " "));
        g_autofree char *scope = g_strconcat(head, " ", one->group->name, NULL);
        cell = g_memdup2(&wanted, sizeof wanted);
        cell->head = fs_baseline_text(baseline, head);
        cell->scope = fs_baseline_text(baseline, scope);
        cell->source =
            baseline->vectors == NULL
                ? FS_SWEPT
                : source_name(baseline, fs_vectors_source(baseline->vectors, one->group));
        look_up_cell(cell, NULL, baseline);
        g_hash_table_add(baseline->cells, cell);
    }
    return cell;
}

/* Lines under a name that does not tell which vectors it means are about these if most of them are.
 */
static bool mostly_exist(const GPtrArray *entries, GHashTable *existing, const char *source)
{
    int votes = 0;
    for (guint i = 0; i < entries->len; i++) {
        const fs_entry *entry = entries->pdata[i];
        if (fs_is(entry->source, source)) {
            votes += g_hash_table_contains(existing, entry->name) ? 1 : -1;
        }
    }
    return votes >= 0;
}

static void find_owners(fs_baseline *baseline, const GPtrArray *entries, GHashTable *existing)
{
    const GPtrArray *groups = fs_vectors_groups(baseline->vectors);
    for (guint i = 0; i < groups->len; i++) {
        const char *path = fs_vectors_source(baseline->vectors, groups->pdata[i]);
        char *name = (char *)source_name(baseline, path);
        if (fs_own_source(baseline, name) != NULL) {
            continue;
        }
        g_autofree char *old_name = fs_old_source_name(path);
        const char *const doubtful[] = {"", fs_baseline_text(baseline, old_name)};
        for (size_t k = 0; k < G_N_ELEMENTS(doubtful); k++) {
            if (fs_own_source(baseline, doubtful[k]) == NULL &&
                mostly_exist(entries, existing, doubtful[k])) {
                g_hash_table_insert(baseline->owners, (char *)doubtful[k], name);
            }
        }
        g_hash_table_insert(baseline->owners, name, name);
    }
}

static void note_if_ours(fs_baseline *baseline, fs_entry *entry, const char *line)
{
    const bool is_ours = fs_own_source(baseline, entry->source) != NULL;
    if (is_ours || (baseline->file->format == 1 && *entry->source == '\0')) {
        fs_note_stale(baseline, line, entry->answer);
    }
    if (is_ours) {
        g_ptr_array_add(baseline->stale, entry);
    }
}

static void find_stale_scopes(fs_baseline *baseline)
{
    const GPtrArray *groups = fs_vectors_groups(baseline->vectors);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < groups->len; i++) {
        g_hash_table_add(names, (char *)((const fs_group *)groups->pdata[i])->name);
    }
    g_autoptr(GPtrArray) scopes = fs_entries_of(baseline->file->scopes);
    for (guint i = 0; i < scopes->len; i++) {
        fs_entry *entry = scopes->pdata[i];
        const char *group = strchr(entry->name, ' ');
        g_autofree char *line = fs_scope_line(entry->name, entry->answer);
        if (group != NULL && !g_hash_table_contains(names, group + 1)) {
            note_if_ours(baseline, entry, line);
        }
    }
}

static void list_foreign(fs_baseline *baseline)
{
    g_autoptr(GPtrArray) sources = fs_entries_of(baseline->file->sources);
    g_string_assign(baseline->foreign, fs_own_source(baseline, "") == NULL ? "(unnamed)" : "");
    for (guint i = 0; i < sources->len; i++) {
        const fs_entry *entry = sources->pdata[i];
        if (entry->next == NULL && fs_own_source(baseline, entry->name) == NULL) {
            fs_put_word(baseline->foreign, entry->name);
        }
    }
}

void fs_survey_file(fs_baseline *baseline)
{
    g_hash_table_remove_all(baseline->owners);
    g_ptr_array_set_size(baseline->stale, 0);
    if (baseline->vectors != NULL) {
        g_autoptr(GPtrArray) entries = fs_entries_of(baseline->file->cases);
        g_autoptr(GPtrArray) requests = fs_vectors_requests(baseline->vectors);
        g_autoptr(GHashTable) existing = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; entries->len > 0 && i < requests->len; i++) {
            const char *name = fs_name_of(baseline, requests->pdata[i]);
            if (g_hash_table_contains(baseline->file->cases, name)) {
                g_hash_table_add(existing, (char *)name);
            }
        }
        find_owners(baseline, entries, existing);
        for (guint i = 0; i < entries->len; i++) {
            fs_entry *entry = entries->pdata[i];
            if (!g_hash_table_contains(existing, entry->name)) {
                note_if_ours(baseline, entry,
                             entry->old_request ? entry->old_request : entry->name);
            }
        }
        find_stale_scopes(baseline);
        list_foreign(baseline);
    }
    g_hash_table_foreach(baseline->cells, look_up_cell, baseline);
}

void fs_baseline_survey(fs_baseline *baseline, const fs_vectors *vectors, const GPtrArray *all)
{
    baseline->vectors = vectors;
    baseline->all = all;
    fs_survey_file(baseline);
    for (guint i = 0; fs_baseline_has_digests(baseline) && i < all->len; i++) {
        fs_cell_of(baseline, fs_case_at(all, i));
    }
    fs_sweep_digests(baseline, NULL);
}

bool fs_baseline_is_old(const fs_baseline *baseline)
{
    return baseline->file->format < 3 && fs_baseline_edition(baseline) != 0;
}

bool fs_baseline_has_digests(const fs_baseline *baseline)
{
    return baseline->file->digest_lines->len > 0;
}

void fs_baseline_complete(fs_baseline *baseline, GPtrArray *cases)
{
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; fs_baseline_has_digests(baseline) && i < cases->len; i++) {
        fs_cell *cell = fs_cell_of(baseline, fs_case_at(cases, i));
        cell->is_retiring = cell->digest != NULL;
        g_hash_table_add(asked, cases->pdata[i]);
    }
    for (guint i = 0; g_hash_table_size(asked) > 0 && i < baseline->all->len; i++) {
        const fs_case *one = fs_case_at(baseline->all, i);
        if (fs_cell_of(baseline, one)->is_retiring && one->not_checked == FS_IS_CHECKED &&
            !g_hash_table_contains(asked, one)) {
            g_ptr_array_add(cases, (void *)one);
        }
    }
}
