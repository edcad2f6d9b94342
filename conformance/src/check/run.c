#include "check/run.h"

#include "check/cases.h"
#include "check/check.h"
#include "diagnose/pitfalls/pitfall.h"

/* Each is an array of fs_case. */
typedef struct case_lists {
    GArray *all;   /* of the edition */
    GArray *quick; /* of those, for an update */
    GArray *asked; /* the selected ones, and then those that only complete a baseline's digests */
    guint selected;
} case_lists;

static void case_lists_clear(case_lists *lists)
{
    g_clear_pointer(&lists->all, g_array_unref);
    g_clear_pointer(&lists->quick, g_array_unref);
    g_clear_pointer(&lists->asked, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(case_lists, case_lists_clear)

static const fs_case *case_at(const GArray *cases, guint index)
{
    return &g_array_index(cases, fs_case, index);
}

static void note_newer_cases(fs_check *check, const GArray *cases)
{
    fs_selection later = check->settings->selection;
    later.edition = 0;
    size_t count = 0;
    for (guint i = 0; check->is_pinned && i < cases->len; i++) {
        const fs_case *next = case_at(cases, i);
        count += next->group->edition > check->settings->selection.edition &&
                 fs_selection_admits(&later, next);
    }
    fs_check_note_newer(check, count, "cases");
}

static void survey(fs_check *check, const fs_vectors *vectors, case_lists *lists)
{
    lists->all = fs_vectors_cases(vectors, check->judge);
    note_newer_cases(check, lists->all);
    fs_selection_filter(&(fs_selection){.edition = fs_judge_standard(check->judge)->edition},
                        lists->all);
    if (check->settings->update_baseline) {
        lists->quick = g_array_copy(lists->all);
        fs_keep_quick(lists->quick, check->judge);
    }
    if (check->baseline != NULL) {
        fs_baseline_survey(check->baseline, vectors, lists->all, lists->quick);
    }
    lists->asked = g_array_copy(lists->all);
}

static bool select_for_subject(fs_check *check, GArray *cases, GError **error)
{
    if (!fs_narrow_cases(check->settings, cases, check->judge, error)) {
        return false;
    }
    for (guint i = 0; i < cases->len; i++) {
        const char *request = case_at(cases, i)->request;
        g_checksum_update(check->digest, (const guchar *)request, (gssize)strlen(request) + 1);
    }
    if (check->baseline != NULL) {
        fs_baseline_take_shard(check->baseline, &check->settings->selection, cases);
    } else {
        fs_selection_take_shard(&check->settings->selection, cases);
    }
    return fs_check_any_case(cases, error);
}

/* The selection is what an export with the same options holds, which knows nothing of the subject.
 * A file with less is a selection of its own, but no gate. */
static bool select_for_transcript(fs_check *check, const fs_vectors *vectors, GArray *cases,
                                  const fs_transcript *transcript, GError **error)
{
    const fs_standard *standard = fs_judge_standard(check->judge);
    g_autoptr(fs_judge) judge = fs_judge_new(fs_full_standard(standard->profile, standard->strict));
    g_autoptr(GArray) exported = fs_vectors_cases(vectors, judge);
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    if (!fs_narrow_cases(check->settings, exported, judge, error)) {
        return false;
    }
    const fs_selection *selection = &check->settings->selection;
    for (guint i = 0; i < exported->len; i++) {
        const char *request = case_at(exported, i)->request;
        g_checksum_update(check->digest, (const guchar *)request, (gssize)strlen(request) + 1);
        if (i % selection->shard_count + 1 == selection->shard) {
            g_hash_table_add(wanted, (char *)request);
        }
    }
    guint kept = 0;
    guint absent = 0;
    for (guint i = 0; i < cases->len; i++) {
        if (g_hash_table_contains(wanted, case_at(cases, i)->request)) {
            const bool is_there =
                fs_transcript_find(transcript, case_at(cases, i)->request) != NULL;
            g_array_index(cases, fs_case, kept) = *case_at(cases, i);
            kept += is_there;
            absent += !is_there;
        }
    }
    g_array_set_size(cases, kept);
    if (absent > 0 && check->baseline != NULL) {
        return fs_fail(
            error,
            "the requests lack %u of the %u selected cases; with a baseline, give run the "
            "--profile and the selection that export had",
            absent, kept + absent);
    }
    if (absent > 0) {
        fs_check_notice(
            check, "selected cases that are not among the requests, and so are not checked: %u",
            absent);
    }
    if (fs_transcript_size(transcript) > kept) {
        fs_check_notice(
            check, "requests left out, being outside the selection or the subject's profile: %u",
            fs_transcript_size(transcript) - kept);
    }
    return kept > 0 ||
           fs_fail(error, "nothing to check: none of the requests is among the selected vectors");
}

static void ask_share(unsigned job, fs_subject *subject, fs_judge *judge, void *batches)
{
    (void)judge;
    fs_subject_ask(subject, ((GPtrArray *)batches)->pdata[job]);
}

static void add_result(fs_check *check, const fs_case *next, const fs_exchange *exchange)
{
    const fs_result result =
        fs_result_of(check->judge, next, exchange, check->settings->require_all);
    fs_results_keep(check->results, &result);
}

/* Job j of n asks cases j, j + n, j + 2n and so on. */
static bool ask_subject(fs_check *check, const GArray *cases, GError **error)
{
    const guint jobs = (guint)check->settings->jobs;
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)fs_batch_free);
    while (batches->len < jobs) {
        g_ptr_array_add(batches, fs_batch_new());
    }
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *next = case_at(cases, i);
        fs_batch_add(batches->pdata[i % jobs], next->request, next->group);
        fs_batch_at(batches->pdata[i % jobs], i / jobs)->may_die =
            check->baseline != NULL && fs_baseline_foresees_death(check->baseline, next);
    }
    if (!fs_check_run_jobs(check, ask_share, batches, error)) {
        return false;
    }
    for (guint i = 0; i < cases->len; i++) {
        add_result(check, case_at(cases, i), fs_batch_at(batches->pdata[i % jobs], i / jobs));
    }
    return true;
}

static bool read_transcript(fs_check *check, const GArray *cases, const fs_transcript *transcript,
                            GError **error)
{
    for (guint i = 0; i < cases->len; i++) {
        const fs_exchange *exchange = fs_transcript_find(transcript, case_at(cases, i)->request);
        if (exchange == NULL) {
            return fs_fail(
                error,
                "the baseline has one digest for %s, of which the requests hold only a part; "
                "export all of it, or record a baseline from these replies",
                case_at(cases, i)->group->name);
        }
        add_result(check, case_at(cases, i), exchange);
    }
    return true;
}

/* A case that was asked only to complete a digest is not counted, unless it was left unrun. */
static void count_results(fs_check *check, guint selected)
{
    GArray *results = check->results->kept;
    if (check->baseline != NULL) {
        fs_baseline_check_run(check->baseline, check->judge, results, selected);
    }
    guint kept = 0;
    for (guint i = 0; i < results->len; i++) {
        const fs_result result = g_array_index(results, fs_result, i);
        if (i < selected || result.verdict == FS_NOT_RUN) {
            fs_results_count(check->results, &result);
            g_array_index(results, fs_result, kept++) = result;
        }
    }
    g_array_set_size(results, kept);
}

int fs_run(const fs_settings *settings, const fs_transcript *transcript, GError **error)
{
    g_autoptr(fs_vectors) vectors = fs_load_vectors(settings, error);
    g_auto(case_lists) lists = {0};
    g_auto(fs_check) check = {0};
    if (vectors == NULL ||
        !fs_check_begin(&check, settings,
                        transcript != NULL ? fs_transcript_identity(transcript) : NULL, error)) {
        return FS_EXIT_UNCHECKED;
    }
    survey(&check, vectors, &lists);
    if (!(transcript != NULL
              ? select_for_transcript(&check, vectors, lists.asked, transcript, error)
              : select_for_subject(&check, lists.asked, error))) {
        return FS_EXIT_UNCHECKED;
    }
    lists.selected = lists.asked->len;
    if (check.baseline != NULL) {
        g_autoptr(GArray) others = fs_baseline_complete(check.baseline, lists.asked);
        g_array_append_vals(lists.asked, others->data, others->len);
    }
    if (!(transcript != NULL ? read_transcript(&check, lists.asked, transcript, error)
                             : ask_subject(&check, lists.asked, error))) {
        return FS_EXIT_UNCHECKED;
    }
    count_results(&check, lists.selected);
    return fs_check_finish(&check, error);
}
