/* Taking what a run saw into its baseline. */
#include <errno.h>

#include "baseline/state.h"
#include "os/file.h"

enum { GROUPS_SHOWN = 20 };
enum { ADDED, CHANGED, REMOVED, KINDS };

static fs_sighting *sighting_at(const fs_baseline *baseline, guint index)
{
    return &g_array_index(baseline->sightings, fs_sighting, index);
}

static const char *either(fs_baseline *baseline, const char *recorded, const char *answer)
{
    if (fs_answer_allows(recorded, answer)) {
        return recorded;
    }
    fs_put_flaky(g_string_truncate(baseline->scratch, 0), recorded, answer);
    return fs_baseline_text(baseline, baseline->scratch->str);
}

/* Three different wrong replies mean that there is no listing them. Returns whether it is settled.
 */
static bool compare_again(fs_baseline *baseline, fs_sighting *seen, const char *again)
{
    const bool is_another =
        !fs_is(again, seen->answer) && fs_is_wrong_reply(again) && fs_is_wrong_reply(seen->answer);
    if (is_another && seen->second == NULL) {
        seen->second = again;
        return false;
    }
    if (is_another && !fs_is(again, seen->second)) {
        seen->answer = FS_VARIES;
    } else {
        seen->answer = either(baseline, seen->answer, seen->second != NULL ? seen->second : again);
        seen->answer = either(baseline, seen->answer, again);
    }
    return true;
}

bool fs_baseline_ask_again(fs_baseline *baseline, fs_subject *fresh)
{
    g_autoptr(fs_batch) batch = fs_batch_new();
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (guint i = 0; i < baseline->sightings->len; i++) {
        fs_sighting *seen = sighting_at(baseline, i);
        const fs_entry *entry = g_hash_table_lookup(baseline->file->cases, seen->name);
        if (!seen->is_settled &&
            (fs_is_wrong_reply(seen->answer) || (entry != NULL && fs_is_flaky(entry->answer)))) {
            fs_batch_add_case(batch, seen->asked, NULL);
            g_ptr_array_add(asked, seen);
        }
    }
    fs_subject_ask(fresh, batch);
    bool all_settled = true;
    for (guint i = 0; i < asked->len; i++) {
        fs_sighting *seen = asked->pdata[i];
        const fs_result result = fs_judge_exchange(seen->asked, fs_batch_at(batch, i), false);
        seen->is_settled = result.verdict == FS_NOT_RUN ||
                           compare_again(baseline, seen, fs_answer_of(baseline, &result));
        all_settled &= seen->is_settled;
    }
    return !all_settled;
}

/* What is to be recorded. A flaky entry is retired once its case passes in both processes. */
static const char *verdict_on(fs_baseline *baseline, const char *recorded, const char *answer)
{
    if (g_str_has_suffix(recorded, FS_KEPT)) {
        return fs_is_flaky(answer) ? recorded : either(baseline, recorded, answer);
    }
    if (fs_is_flaky(recorded) && !fs_is(answer, FS_PASSES)) {
        /* Being wrong twice does not show that it is never right. */
        g_auto(GStrv) each = fs_alternatives_of(answer);
        bool is_allowed = true;
        for (char **one = each; *one != NULL; one++) {
            is_allowed &= fs_answer_allows(recorded, *one);
        }
        return is_allowed ? recorded : answer;
    }
    return fs_is(recorded, FS_VARIES) && fs_is_wrong_reply(answer) ? recorded : answer;
}

/* One case that the update knows of. */
typedef struct item {
    const fs_case *one;
    const char *name;
    const fs_entry *entry;
    const fs_sighting *seen; /* or NULL */
    const char *before;
    const char *after;
} item;

/* How many of the cases of a head or a cell are unsupported or missing. */
typedef struct scope {
    guint size;
    guint unsupported;
    guint missing;
    const char *implied; /* by its line, or FS_PASSES if it has none; NULL until that is decided */
} scope;

typedef struct update {
    fs_baseline *baseline;
    fs_editor *editor;
    GArray *items;
    GHashTable *scopes; /* by "SOURCE HEAD" or "SOURCE HEAD GROUP" */
    GTree *counts;      /* from a group's name to its count of each kind of change */
} update;

static void count_change(const update *u, const char *group, int kind)
{
    guint *counts = g_tree_lookup(u->counts, group);
    if (counts == NULL) {
        counts = g_new0(guint, KINDS);
        g_tree_insert(u->counts, (char *)group, counts);
    }
    counts[kind]++;
}

static scope *scope_of(const update *u, const fs_cell *cell, const char *name)
{
    GString *key = u->baseline->scratch;
    g_string_append(g_string_append_c(g_string_assign(key, cell->source), ' '), name);
    scope *found = g_hash_table_lookup(u->scopes, key->str);
    if (found == NULL) {
        found = g_new0(scope, 1);
        g_hash_table_insert(u->scopes, g_strdup(key->str), found);
    }
    return found;
}

static void add_item(const update *u, const fs_case *one, const char *name, const fs_sighting *seen)
{
    fs_cell *cell = fs_cell_of(u->baseline, one);
    item next = {one, name, g_hash_table_lookup(u->baseline->file->cases, name), .seen = seen};
    next.before = next.entry != NULL ? next.entry->answer : fs_implied_answer(cell, one);
    next.after = seen != NULL ? verdict_on(u->baseline, next.before, seen->answer) : next.before;
    scope *scopes[] = {scope_of(u, cell, cell->head), scope_of(u, cell, cell->scope)};
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++) {
        scopes[i]->size++;
        scopes[i]->unsupported += fs_is(next.after, FS_DECLINES);
        scopes[i]->missing += fs_is(next.after, FS_ABSENT);
    }
    g_array_append_val(u->items, next);
}

static void count_unseen(void *key, G_GNUC_UNUSED void *value, void *context)
{
    const fs_cell *cell = key;
    scope_of(context, cell, cell->head)->size += cell->unseen;
    scope_of(context, cell, cell->scope)->size += cell->unseen;
}

static void list_items(const update *u)
{
    fs_baseline *baseline = u->baseline;
    g_autoptr(GHashTable) sighted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < baseline->sightings->len; i++) {
        fs_sighting *seen = sighting_at(baseline, i);
        if (g_hash_table_insert(sighted, (char *)seen->asked->request, seen) && !baseline->all) {
            add_item(u, seen->asked, seen->name, seen);
        }
    }
    for (guint i = 0; baseline->all != NULL && i < baseline->all->len; i++) {
        const fs_case *one = fs_case_at(baseline->all, i);
        const fs_sighting *seen = g_hash_table_lookup(sighted, one->request);
        if (fs_case_can_fail(one) || seen != NULL) {
            add_item(u, one, fs_name_of(baseline, one->request), seen);
        }
    }
    if (baseline->all == NULL) {
        g_hash_table_foreach(baseline->cells, count_unseen, (void *)u);
    }
}

/* One line stands for a scope that is wholly unsupported or missing. It stays while most of the
 * scope is, so that supporting one case changes one line. */
static const char *implied_by(const update *u, const fs_cell *cell, const char *name, guint least)
{
    scope *s = scope_of(u, cell, name);
    if (s->implied != NULL) {
        return s->implied;
    }
    const fs_entry *line = fs_find_scope(u->baseline, name, cell->source);
    const guint still = line == NULL                     ? 0
                        : fs_is(line->answer, FS_ABSENT) ? s->missing
                                                         : s->unsupported;
    s->implied = s->size < least             ? FS_PASSES
                 : 2 * still >= s->size      ? line->answer
                 : s->unsupported == s->size ? FS_DECLINES
                 : s->missing == s->size     ? FS_ABSENT
                                             : FS_PASSES;
    const bool is_changed = !fs_is(s->implied, line != NULL ? line->answer : FS_PASSES);
    for (const fs_entry *each = line; is_changed && each != NULL; each = each->next) {
        if (each->source == line->source) {
            fs_editor_replace(u->editor, each->line, NULL);
        }
    }
    g_autofree char *text = fs_scope_line(name, s->implied);
    if (is_changed && !fs_is(s->implied, FS_PASSES)) {
        fs_editor_add(u->editor, cell->source, "Whole operations", text);
    }
    return s->implied;
}

static const char *implied_after(const update *u, const fs_cell *cell)
{
    const char *by_head = implied_by(u, cell, cell->head, 1);
    const bool has_head = !fs_is(by_head, FS_PASSES);
    const char *by_group = implied_by(u, cell, cell->scope, has_head ? G_MAXUINT : 2);
    return has_head ? by_head : by_group;
}

static void replace_lines(const update *u, const fs_entry *entry, const char *answer)
{
    g_autofree char *text = answer != NULL ? g_strconcat(entry->name, " => ", answer, NULL) : NULL;
    for (; entry != NULL; entry = entry->next) {
        fs_editor_replace(u->editor, entry->line, text);
    }
}

static void write_item(const update *u, const item *next)
{
    const fs_cell *cell = fs_cell_of(u->baseline, next->one);
    const char *implied = implied_after(u, cell);
    const bool is_listed = !fs_is(next->after, fs_case_can_fail(next->one) ? implied : FS_PASSES);
    const bool is_changed = !fs_is(next->before, next->after);
    /* A line that other vectors brought is theirs too, and goes only when the case passes. */
    const bool is_foreign = next->entry != NULL && next->entry->source[0] != '\0' &&
                            !fs_is(next->entry->source, cell->source) &&
                            fs_own_source(u->baseline, next->entry->source) == NULL;
    if (next->entry != NULL && (is_changed || (!is_listed && !is_foreign))) {
        const bool stays = is_listed || (is_foreign && !fs_is(next->after, FS_PASSES));
        replace_lines(u, next->entry, stays ? next->after : NULL);
    } else if (next->entry == NULL && is_listed) {
        g_autofree char *text = g_strconcat(next->name, " => ", next->after, NULL);
        fs_editor_add(
            u->editor, cell->source,
            next->seen ? next->seen->heading : fs_heading_of(u->baseline, next->one, NULL), text);
    }
    if (is_changed && next->seen != NULL && next->seen->is_news) {
        count_change(u, next->one->group->name,
                     fs_is(next->before, FS_PASSES)  ? ADDED
                     : fs_is(next->after, FS_PASSES) ? REMOVED
                                                     : CHANGED);
    }
}

static void retire_digest(void *key, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    const fs_cell *cell = key;
    fs_retire_digest(cell->is_retiring ? cell->digest : NULL);
}

/* Gives the entries of formats 1 and 2 today's notation, and their vectors today's names. Returns
 * the name for the lines that have none, or NULL. */
static const char *migrate(const update *u)
{
    fs_baseline *baseline = u->baseline;
    g_autoptr(GPtrArray) entries = fs_entries_of(baseline->file->cases);
    g_autoptr(GPtrArray) scopes = fs_entries_of(baseline->file->scopes);
    g_autoptr(GPtrArray) sources = fs_entries_of(baseline->file->sources);
    for (guint i = 0; i < entries->len; i++) {
        const fs_entry *entry = entries->pdata[i];
        if (entry->old_request != NULL) {
            replace_lines(u, entry, entry->answer);
        }
    }
    g_hash_table_foreach(baseline->cells, retire_digest, NULL);
    for (guint i = 0; i < sources->len; i++) {
        const fs_entry *entry = sources->pdata[i];
        const char *name = fs_own_source(baseline, entry->name);
        g_autofree char *text = g_strconcat("@vectors ", name, NULL);
        if (name != NULL && !fs_is(name, entry->name) && !fs_keeps_digests(baseline, entry->name)) {
            fs_editor_replace(u->editor, entry->line, text);
        }
    }
    g_ptr_array_extend(entries, scopes, NULL, NULL);
    for (guint i = 0; i < entries->len; i++) {
        if (((const fs_entry *)entries->pdata[i])->source[0] == '\0') {
            return fs_own_source(baseline, "");
        }
    }
    return NULL;
}

static void write_header(const update *u, int edition, const char *source)
{
    const GArray *settings = u->baseline->file->settings;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < settings->len; i++) {
        fs_editor_replace(u->editor, g_array_index(settings, size_t, i), NULL);
    }
    g_string_printf(lines, "@format %d\n@edition %d\n", FS_BASELINE_FORMAT, edition);
    fs_put_trait_lines(lines, fs_judge_standard(u->baseline->judge));
    /* A sweep names itself even if it lists nothing, or its baseline would pass for a gate's. */
    if (source == NULL && u->baseline->vectors == NULL &&
        g_hash_table_size(u->baseline->file->sources) == 0) {
        source = FS_SWEPT;
    }
    if (source != NULL) {
        g_string_append_printf(lines, "\n@vectors %s\n", source);
    }
    fs_editor_prepend(u->editor, lines->str);
}

static void say_counts(GString *text, const guint counts[KINDS])
{
    g_string_append_printf(text, "%u added, %u changed, %u removed\n", counts[ADDED],
                           counts[CHANGED], counts[REMOVED]);
}

static void say_changes(const update *u, GString *text)
{
    guint total[KINDS] = {0};
    g_autoptr(GString) lines = g_string_new(NULL);
    guint groups = 0;
    for (GTreeNode *node = g_tree_node_first(u->counts); node; node = g_tree_node_next(node)) {
        const guint *counts = g_tree_node_value(node);
        for (size_t i = 0; i < KINDS; i++) {
            total[i] += counts[i];
        }
        if (groups++ < GROUPS_SHOWN) {
            g_string_append_printf(lines, "  %s: ", (const char *)g_tree_node_key(node));
            say_counts(lines, counts);
        }
    }
    say_counts(text, total);
    g_string_append(text, lines->str);
    if (groups > GROUPS_SHOWN) {
        g_string_append_printf(text, "  and %u more groups\n", groups - GROUPS_SHOWN);
    }
    const GArray *traits = u->baseline->changes[FS_CHANGED_TRAIT];
    if (traits->len > 0 && !fs_says_nothing(u->baseline->file)) {
        g_string_append_printf(text, "  the subject's traits changed: %.200s\n",
                               g_array_index(traits, fs_change, 0).python);
    }
    guint flaky = 0;
    for (guint i = 0; i < u->items->len; i++) {
        const item *next = &g_array_index(u->items, item, i);
        flaky += next->seen != NULL && fs_is_flaky(next->after);
    }
    if (flaky > 0) {
        g_string_append_printf(text, "  flaky, and so listed with each answer that was seen: %u\n",
                               flaky);
    }
}

static int compare_names(const void *left, const void *right, G_GNUC_UNUSED void *context)
{
    return strcmp(left, right);
}

bool fs_baseline_update(fs_baseline *baseline, int edition, GString *summary, GError **error)
{
    const char *path = baseline->options.path;
    G_GNUC_UNUSED g_autoptr(fs_file_lock) lock = fs_lock_file(path);
    fs_baseline_file *file = lock != NULL ? fs_baseline_file_read(path, error) : NULL;
    if (file == NULL) {
        return lock != NULL ? false : fs_fail(error, "cannot lock %s: %s", path, g_strerror(errno));
    }
    fs_baseline_file_free(baseline->file);
    baseline->file = file;
    fs_survey_file(baseline);
    g_autoptr(fs_editor) editor = fs_editor_open(path, error);
    if (editor == NULL) {
        return false;
    }
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(item));
    g_autoptr(GHashTable) scopes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GTree) counts = g_tree_new_full(compare_names, NULL, NULL, g_free);
    const update u = {baseline, editor, items, scopes, counts};
    list_items(&u);
    write_header(&u, MAX(edition, fs_baseline_edition(baseline)), migrate(&u));
    fs_sweep_digests(baseline, editor);
    for (guint i = 0; i < baseline->stale->len; i++) {
        fs_editor_replace(editor, ((const fs_entry *)baseline->stale->pdata[i])->line, NULL);
        count_change(&u, "(no longer among the vectors)", REMOVED);
    }
    for (guint i = 0; i < items->len; i++) {
        write_item(&u, &g_array_index(items, item, i));
    }
    say_changes(&u, summary);
    return fs_editor_save(editor, error);
}
