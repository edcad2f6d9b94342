/* Holding results against a baseline. */
#include "baseline/state.h"
#include "os/program.h"

fs_baseline *fs_baseline_load(const char *path, bool will_update, GError **error)
{
    g_autoptr(fs_baseline) baseline = g_new(fs_baseline, 1);
    *baseline =
        (fs_baseline){.ledger = fs_ledger_new(),
                      .will_update = will_update,
                      .traits = g_ptr_array_new(),
                      .quick = g_hash_table_new(g_str_hash, g_str_equal),
                      .cells = fs_cells_new(),
                      .sightings = g_array_new(FALSE, FALSE, sizeof(fs_sighting)),
                      .changes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                      .foreign = g_string_new(NULL),
                      .scratch = g_string_new(NULL)};
    const bool loaded =
        g_file_test(path, G_FILE_TEST_EXISTS)
            ? fs_ledger_read(baseline->ledger, path, error)
            : will_update ||
                  fs_fail(error, "%s: no such baseline; add --update-baseline to create it", path);
    return loaded ? g_steal_pointer(&baseline) : NULL;
}

void fs_baseline_free(fs_baseline *baseline)
{
    fs_ledger_free(baseline->ledger);
    g_ptr_array_unref(baseline->traits);
    g_hash_table_unref(baseline->quick);
    g_hash_table_unref(baseline->cells);
    g_array_unref(baseline->sightings);
    g_hash_table_unref(baseline->changes);
    g_string_free(baseline->foreign, TRUE);
    g_string_free(baseline->scratch, TRUE);
    g_free(baseline);
}

int fs_baseline_edition(const fs_baseline *baseline, int chosen)
{
    const fs_ledger *ledger = baseline->ledger;
    if (baseline->will_update && ledger->is_empty) {
        return chosen > 0 ? chosen : FS_NEWEST_EDITION;
    }
    return MAX(ledger->edition, chosen);
}

void fs_put_baseline(GString *text, const fs_baseline *baseline)
{
    fs_put_ledger(text, baseline->ledger);
}

void fs_note_change(fs_baseline *baseline, const char *group, fs_change change, uint64_t count)
{
    uint64_t *counts = g_hash_table_lookup(baseline->changes, group);
    if (counts == NULL) {
        counts = g_new0(uint64_t, FS_CHANGE_COUNT);
        g_hash_table_insert(baseline->changes, (char *)group, counts);
    }
    counts[change] += count;
}

void fs_note_drift(fs_baseline *baseline, fs_drift_kind kind, const char *group, fs_drift drift)
{
    static const fs_change changes[FS_DRIFT_KIND_COUNT] = {[FS_CHANGED_ANSWER] = FS_CHANGED,
                                                           [FS_UNEXPECTED_PASS] = FS_REMOVED,
                                                           [FS_STALE_ENTRY] = FS_REMOVED};
    fs_drift *sum = &baseline->drifts[kind];
    if (sum->count == 0) {
        sum->request = fs_ledger_text(baseline->ledger, drift.request);
        sum->recorded = fs_ledger_text(baseline->ledger, drift.recorded);
        sum->actual = fs_ledger_text(baseline->ledger, drift.actual);
    }
    sum->count += drift.count;
    if (group != NULL) {
        fs_note_change(baseline, group, changes[kind], drift.count);
    }
}

const fs_drift *fs_baseline_drifts(const fs_baseline *baseline)
{
    return baseline->drifts;
}

/* The one with the same key, or NULL. */
static const char *find_trait(const GPtrArray *traits, const char *trait)
{
    for (guint i = 0; i < traits->len; i++) {
        if (strncmp(traits->pdata[i], trait, strcspn(trait, "=") + 1) == 0) {
            return traits->pdata[i];
        }
    }
    return NULL;
}

static void note_trait(fs_baseline *baseline, const char *now, const char *before)
{
    g_autofree char *change = now == NULL      ? g_strconcat("no longer ", before, NULL)
                              : before == NULL ? g_strconcat("now ", now, NULL)
                                               : g_strconcat("now ", now, ", not ", before, NULL);
    fs_note_drift(baseline, FS_CHANGED_TRAIT, NULL, (fs_drift){1, change, NULL, NULL});
}

/* Every feature is of edition 2. Those of a later one must stay out of an earlier one's traits. */
G_STATIC_ASSERT(FS_NEWEST_EDITION == 2);

void fs_baseline_begin(fs_baseline *baseline, const fs_standard *standard)
{
    fs_ledger *ledger = baseline->ledger;
    g_auto(GStrv) traits = fs_standard_traits(standard);
    baseline->edition = standard->edition;
    for (char **trait = traits; *trait != NULL; trait++) {
        g_ptr_array_add(baseline->traits, (char *)fs_ledger_text(ledger, *trait));
        const char *before = find_trait(ledger->traits, *trait);
        /* Format 1 records only these two. */
        const bool is_recorded =
            ledger->format > 1 || fs_is(*trait, "hash=own") || fs_is(*trait, "nan=lost");
        if ((is_recorded || before != NULL) && !fs_is(before, *trait)) {
            note_trait(baseline, *trait, before);
        }
    }
    for (guint i = 0; i < ledger->traits->len; i++) {
        if (find_trait(baseline->traits, ledger->traits->pdata[i]) == NULL) {
            note_trait(baseline, NULL, ledger->traits->pdata[i]);
        }
    }
}

bool fs_baseline_foresees_death(fs_baseline *baseline, const fs_case *one)
{
    const char *recorded = fs_entry_answer(baseline, one->request);
    if (recorded != NULL) {
        return fs_answer_allows(recorded, "crash") || fs_answer_allows(recorded, "timeout");
    }
    const fs_summary *summary = fs_cell_of(baseline, one)->recorded;
    return summary != NULL &&
           summary->whole.counts[FS_LAPSE_CRASH] + summary->whole.counts[FS_LAPSE_TIMEOUT] > 0;
}

/* Gives the result's answer, which lasts until the next call. */
static const char *answer_of(fs_baseline *baseline, fs_judge *judge, const fs_result *result)
{
    fs_put_answer(g_string_truncate(baseline->scratch, 0), judge, result);
    return baseline->scratch->str;
}

/* As answer_of, and keeps what an update needs. */
static const char *take_answer(fs_baseline *baseline, fs_judge *judge, fs_cell *cell,
                               const fs_result *result)
{
    const char *answer = answer_of(baseline, judge, result);
    const fs_case *one = &result->subject_case;
    cell->unsupported += fs_is(answer, "unsupported");
    if (baseline->will_update && (result->verdict != FS_PASS || cell->is_declined ||
                                  fs_entry_answer(baseline, one->request) != NULL)) {
        fs_sighting seen = {*one, cell, .answer = fs_ledger_text(baseline->ledger, answer)};
        seen.asked.request = fs_ledger_text(baseline->ledger, one->request);
        seen.asked.expected = fs_ledger_text(baseline->ledger, one->expected);
        g_array_append_val(baseline->sightings, seen);
    }
    return answer;
}

/* A case that was not asked is never known. */
static void accept(fs_result *result)
{
    if (result->fault != FS_NO_FAULT) {
        result->verdict = FS_KNOWN;
    }
}

static void note_case(fs_baseline *baseline, const fs_cell *cell, const fs_result *result,
                      const char *recorded, const char *answer)
{
    const bool passed_before = fs_is(recorded, FS_PASSES);
    const fs_drift_kind kind = result->verdict == FS_PASS     ? FS_UNEXPECTED_PASS
                               : fs_is(answer, "unsupported") ? FS_NEWLY_UNSUPPORTED
                               : passed_before                ? FS_NEW_FAILURE
                                                              : FS_CHANGED_ANSWER;
    fs_note_drift(baseline, kind, cell->now.group,
                  (fs_drift){1, result->subject_case.request, passed_before ? NULL : recorded,
                             result->verdict == FS_PASS ? result->actual : answer});
}

static void check_case(fs_baseline *baseline, fs_judge *judge, fs_cell *cell, fs_result *result)
{
    const fs_case *one = &result->subject_case;
    const char *answer = take_answer(baseline, judge, cell, result);
    const char *recorded = fs_entry_answer(baseline, one->request);
    if (recorded == NULL) {
        recorded = cell->is_declined ? "unsupported" : FS_PASSES;
    }
    baseline->flaky += fs_is_flaky(recorded);
    if (fs_answer_allows(recorded, answer)) {
        accept(result);
    } else if (result->verdict == FS_PASS && fs_is_wrong_reply(recorded) &&
               fs_judge_reply(judge, one->request, one->expected, recorded) == FS_NO_FAULT) {
        baseline->outdated++;
        fs_note_change(baseline, cell->now.group, FS_REMOVED, 1);
    } else {
        note_case(baseline, cell, result, recorded, answer);
    }
}

void fs_baseline_check(fs_baseline *baseline, fs_judge *judge, fs_result *result)
{
    fs_cell *cell = fs_cell_of(baseline, &result->subject_case);
    cell->asked++;
    check_case(baseline, judge, cell, result);
}

/* Several cases have changed, so the counts tell how, and the example is any that can be one. */
static void note_cell(fs_baseline *baseline, fs_judge *judge, const fs_cell *cell,
                      const GPtrArray *results, const fs_digest *before, const fs_digest *now)
{
    const int64_t more = (int64_t)fs_digest_total(now) - fs_digest_total(before);
    const int64_t more_unsupported =
        (int64_t)now->counts[FS_LAPSE_UNSUPPORTED] - before->counts[FS_LAPSE_UNSUPPORTED];
    const fs_drift_kind kind = more_unsupported > 0 ? FS_NEWLY_UNSUPPORTED
                               : more > 0           ? FS_NEW_FAILURE
                               : more < 0           ? FS_UNEXPECTED_PASS
                                                    : FS_CHANGED_ANSWER;
    const fs_result *shown = results->pdata[0];
    for (guint i = results->len; i-- > 0;) {
        const fs_result *result = results->pdata[i];
        if ((result->verdict == FS_PASS) == (kind == FS_UNEXPECTED_PASS) &&
            fs_is(result->actual, "unsupported") == (kind == FS_NEWLY_UNSUPPORTED)) {
            shown = result;
        }
    }
    g_autoptr(GString) recorded = g_string_new("one of a group with ");
    fs_say_digest(recorded, before);
    g_string_append_printf(recorded, " for %s, which now has ", cell->now.head);
    fs_say_digest(recorded, now);
    const int64_t count = more_unsupported > 0 ? more_unsupported : MAX(ABS(more), 1);
    fs_note_drift(
        baseline, kind, cell->now.group,
        (fs_drift){(uint64_t)count, shown->subject_case.request, recorded->str,
                   shown->verdict == FS_PASS ? shown->actual : answer_of(baseline, judge, shown)});
}

/* The digest knows what a case was only if it was right. */
static void note_culprit(fs_baseline *baseline, fs_judge *judge, const fs_cell *cell,
                         const fs_result *culprit, const fs_digest *before, const fs_digest *now)
{
    const bool passed_before = fs_digest_total(now) > fs_digest_total(before);
    note_case(baseline, cell, culprit, passed_before ? FS_PASSES : NULL,
              answer_of(baseline, judge, culprit));
}

/* `results` are those that the cell's digest covers. One from `unselected` on is another run's to
 * report. */
static void check_cell(fs_baseline *baseline, fs_judge *judge, fs_cell *cell,
                       const GPtrArray *results, const fs_result *unselected)
{
    const fs_digest *before =
        fs_cell_is_whole(cell) ? &cell->recorded->whole : &cell->recorded->quick;
    fs_digest now = {0};
    for (guint i = 0; i < results->len; i++) {
        const fs_result *result = results->pdata[i];
        const char *answer = take_answer(baseline, judge, cell, result);
        if (result->verdict != FS_PASS) {
            fs_digest_add(&now, result->subject_case.request, answer);
        }
    }
    const fs_result *culprit = NULL;
    for (guint i = 0; i < results->len && culprit == NULL && !fs_digest_equal(before, &now); i++) {
        const fs_result *result = results->pdata[i];
        culprit = fs_digest_blames(before, &now, result->subject_case.request) ? result : NULL;
    }
    if (culprit != NULL && culprit < unselected) {
        note_culprit(baseline, judge, cell, culprit, before, &now);
    } else if (culprit == NULL && !fs_digest_equal(before, &now)) {
        note_cell(baseline, judge, cell, results, before, &now);
        return;
    }
    for (guint i = 0; i < results->len; i++) {
        if (results->pdata[i] != culprit) {
            accept(results->pdata[i]);
        }
    }
}

void fs_baseline_check_run(fs_baseline *baseline, fs_judge *judge, GArray *results, guint selected)
{
    g_autoptr(GHashTable) members =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++) {
        fs_result *result = &g_array_index(results, fs_result, i);
        fs_cell *cell = fs_cell_of(baseline, &result->subject_case);
        if (result->verdict == FS_NOT_RUN && fs_interrupted()) {
            cell->asked = 0;
        } else if (cell->recorded == NULL ||
                   fs_is_unstable(fs_entry_answer(baseline, result->subject_case.request))) {
            check_case(baseline, judge, cell, result);
        } else {
            if (!g_hash_table_contains(members, cell)) {
                g_hash_table_insert(members, cell, g_ptr_array_new());
                g_ptr_array_add(cells, cell);
            }
            g_ptr_array_add(g_hash_table_lookup(members, cell), result);
        }
    }
    for (guint i = 0; i < cells->len; i++) {
        fs_cell *cell = cells->pdata[i];
        const GPtrArray *own = g_hash_table_lookup(members, cell);
        if (cell->asked > 0) {
            check_cell(baseline, judge, cell, own, &g_array_index(results, fs_result, selected));
        }
        /* A cell that an interrupt cut short cannot be checked, and is no evidence of a failure. */
        for (guint k = 0; cell->asked == 0 && k < own->len; k++) {
            fs_result *result = own->pdata[k];
            *result =
                (fs_result){result->subject_case, FS_NOT_RUN, FS_NO_FAULT, "not-run", .weight = 1};
        }
    }
}

void fs_baseline_add_notices(const fs_baseline *baseline, GPtrArray *notices)
{
    if (baseline->foreign->len > 0) {
        g_ptr_array_add(
            notices,
            g_strconcat("the baseline also has entries for other vectors, which were not asked: ",
                        baseline->foreign->str, NULL));
    }
    if (baseline->flaky > 0 && !baseline->will_update) {
        g_ptr_array_add(notices, g_strdup_printf("cases that the baseline lists as flaky, each "
                                                 "with more than one answer: %" G_GUINT64_FORMAT
                                                 "; an update retires those that pass",
                                                 baseline->flaky));
    }
    if (baseline->outdated > 0 && !baseline->will_update) {
        g_ptr_array_add(notices,
                        g_strdup_printf("entries of the baseline whose answers this floatspec "
                                        "accepts, and that an update removes: %" G_GUINT64_FORMAT,
                                        baseline->outdated));
    }
}
