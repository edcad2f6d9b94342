/* Adding up the parts of one run: its shards, or selections that have no group in common. */
#include "base/error.h"
#include "report/model.h"

static bool check_same_run(const fs_report *first, const fs_report *part, const char *path,
                           GError **error)
{
    if (strcmp(first->subject, part->subject) != 0) {
        return fs_fail(error, "%s is about %s, not %s; to compare subjects, use floatspec matrix",
                       path, part->subject, first->subject);
    }
    if (strcmp(first->profile, part->profile) != 0 || first->level != part->level ||
        first->hash_bits != part->hash_bits) {
        return fs_fail(error,
                       "%s was run with another profile (version of CPython), level of strictness "
                       "or width of hash",
                       path);
    }
    if (first->shard_count != part->shard_count) {
        return fs_fail(error, "%s is one of %u shards, but the first report is one of %u", path,
                       part->shard_count, first->shard_count);
    }
    if (part->shard_count > 1 && (strcmp(first->selection, part->selection) != 0 ||
                                  (first->baseline == NULL) != (part->baseline == NULL))) {
        return fs_fail(
            error,
            "%s is a shard of another run: give every shard the same options, baseline and vectors",
            path);
    }
    return true;
}

/* `seen` holds a key for each shard and group so far. */
static bool check_no_overlap(GHashTable *seen, const fs_report *part, const char *path,
                             GError **error)
{
    for (guint i = 0; i < part->groups->len; i++) {
        const char *group = fs_group_at(part, i)->name;
        if (!g_hash_table_add(seen, g_strdup_printf("%u %s", part->shard, group))) {
            return fs_fail(error, "%s repeats an earlier report: both have %s in shard %u/%u", path,
                           group, part->shard, part->shard_count);
        }
    }
    return true;
}

static void add_gaps(fs_report *sum, GArray *gaps, const GArray *more)
{
    for (guint i = 0; i < more->len; i++) {
        const fs_gap *gap = &g_array_index(more, fs_gap, i);
        fs_report_add_gap(sum, gaps, gap->operation, gap->count);
    }
}

static void add_texts(fs_report *sum, GPtrArray *list, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++) {
        fs_report_add_text(sum, list, more->pdata[i]);
    }
}

static void add_part(fs_report *sum, const fs_report *part)
{
    sum->complete = sum->complete && part->complete;
    if (strcmp(sum->selection, part->selection) != 0) {
        g_autofree char *both = g_strconcat(sum->selection, "+", part->selection, NULL);
        sum->selection = fs_report_line(sum, both);
    }
    add_texts(sum, sum->notices, part->notices);
    add_texts(sum, sum->narrowed_by, part->narrowed_by);
    sum->picked = g_strcmp0(sum->picked, part->picked) == 0 ? sum->picked : NULL;
    sum->fails_on_a_lack |= part->fails_on_a_lack;
    for (size_t why = 0; why < FS_REASON_COUNT; why++) {
        sum->not_checked[why] += part->not_checked[why];
    }
    add_gaps(sum, sum->unsupported, part->unsupported);
    add_gaps(sum, sum->waived, part->waived);
    add_gaps(sum, sum->not_run, part->not_run);
    for (guint i = 0; i < part->groups->len; i++) {
        fs_report_add_group(sum, fs_group_at(part, i));
    }
    for (guint i = 0; i < part->findings->len; i++) {
        const fs_finding *finding = fs_finding_at(part, i);
        for (guint k = 0; k < finding->examples->len; k++) {
            fs_report_add_example(sum, finding, fs_example_at(finding, k));
        }
    }
    if (sum->baseline == NULL && part->baseline != NULL) {
        sum->baseline = fs_report_line(sum, part->baseline);
    }
    for (fs_drift_kind kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        const fs_drift *drift = &part->drifts[kind];
        for (guint i = 0; i < drift->cases->len; i++) {
            fs_report_add_change(sum, kind, g_array_index(drift->cases, fs_change, i));
        }
        sum->drifts[kind].count += drift->count - drift->cases->len;
    }
}

fs_report *fs_report_merge(char *const *paths, bool one_shard, GError **error)
{
    g_autoptr(fs_report) sum = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shards = g_hash_table_new(NULL, NULL);
    for (; *paths != NULL; paths++) {
        g_autoptr(fs_report) part = fs_report_read(*paths, error);
        if (part == NULL || (sum != NULL && !check_same_run(sum, part, *paths, error)) ||
            !check_no_overlap(seen, part, *paths, error)) {
            return NULL;
        }
        g_hash_table_add(shards, GUINT_TO_POINTER(part->shard));
        if (sum == NULL) {
            sum = g_steal_pointer(&part);
        } else {
            add_part(sum, part);
        }
    }
    g_assert(sum != NULL);

    unsigned missing = 1;
    while (g_hash_table_contains(shards, GUINT_TO_POINTER(missing))) {
        missing++;
    }
    if (missing > sum->shard_count) {
        sum->shard = sum->shard_count = 1;
    } else if (!one_shard || g_hash_table_size(shards) > 1) {
        fs_fail(error, "shard %u/%u is missing; --one-shard converts a single shard's report",
                missing, sum->shard_count);
        return NULL;
    }
    fs_report_sort(sum);
    return g_steal_pointer(&sum);
}
