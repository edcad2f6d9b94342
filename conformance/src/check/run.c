#include "check/run.h"

#include "cases/quick.h"
#include "check/check.h"
#include "diagnose/finding_id.h"
#include "os/program.h"

/* Jobs are dealt stretches of one group. A crash that keeps recurring gives up the rest of its
 * stretch, so what is asked does not depend on the number of jobs. */
enum { STRETCH = 4096 };

typedef struct run {
    fs_check check;
    fs_vectors *vectors;
    GPtrArray *all;     /* of fs_case, as is the next */
    GPtrArray *asked;   /* the selected ones, then any that only complete an old digest */
    guint selected;     /* how many are the former */
    GPtrArray *batches; /* one for each job; the results borrow their replies */
    guint8 *job_of;     /* for each asked case */
} run;

static void run_clear(run *r)
{
    fs_check_clear(&r->check);
    g_clear_pointer(&r->vectors, fs_vectors_free);
    g_clear_pointer(&r->all, g_ptr_array_unref);
    g_clear_pointer(&r->asked, g_ptr_array_unref);
    g_clear_pointer(&r->batches, g_ptr_array_unref);
    g_free(r->job_of);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run, run_clear)

static void list_cases(run *r)
{
    fs_check *check = &r->check;
    const int chosen = check->settings->selection.edition;
    r->all = fs_vectors_cases(r->vectors, check->judge);
    for (guint i = 0; i < r->all->len; i++) {
        fs_case *one = r->all->pdata[i];
        check->last_edition = MAX(check->last_edition, one->group->edition);
        check->available += fs_vectors_source(r->vectors, one->group) == NULL;
        fs_case_limit_to_edition(one, chosen != 0 ? chosen : check->known_edition);
    }
    if (check->baseline != NULL) {
        fs_baseline_survey(check->baseline, r->vectors, r->all);
    }
}

/* The requests of a released transcript were chosen by another --quick than today's. */
static bool keep_quick(const run *r, const fs_transcript *transcript, GError **error)
{
    const fs_selection *selection = &r->check.settings->selection;
    if (!selection->quick || (transcript != NULL && !fs_transcript_is_sealed(transcript))) {
        return true;
    }
    return r->check.baseline != NULL && transcript == NULL
               ? fs_baseline_keep_quick(r->check.baseline, r->asked, selection->edition, error)
               : fs_keep_quick(r->asked, selection->edition, FS_QUICK_LIMIT, error);
}

/* A file with less than the selection is a selection of its own, but no gate. */
static bool mark_absent(run *r, const fs_transcript *transcript, GError **error)
{
    const bool may_lack =
        !fs_transcript_is_sealed(transcript) && r->check.settings->selection.quick;
    guint present = 0;
    guint absent = 0;
    for (guint i = 0; i < r->asked->len; i++) {
        fs_case *one = r->asked->pdata[i];
        if (fs_transcript_find(transcript, one->request) != NULL) {
            present++;
        } else if (one->not_checked == FS_IS_CHECKED) {
            absent += fs_case_can_fail(one);
            one->not_checked = FS_NOT_EXPORTED;
        }
    }
    if (absent > 0 && r->check.baseline != NULL && !may_lack) {
        return fs_fail(error,
                       "the requests lack %u of the %u selected cases, and a baseline needs them "
                       "all; give run the same --profile, --quick and --only as you gave export",
                       absent, r->asked->len);
    }
    if (fs_transcript_size(transcript) > present) {
        fs_check_notice(&r->check,
                        "%u of the requests are outside the selection or the subject's version of "
                        "Python, so their replies were not read",
                        fs_transcript_size(transcript) - present);
    }
    return present > 0 ||
           fs_fail(error, "nothing to check: none of the requests is among the selected vectors");
}

static bool is_checked(const fs_case *one, G_GNUC_UNUSED const void *context)
{
    return one->not_checked == FS_IS_CHECKED;
}

static bool select_cases(run *r, const fs_transcript *transcript, GError **error)
{
    fs_check *check = &r->check;
    const fs_selection *selection = &check->settings->selection;
    const char *finding = check->settings->finding;
    r->asked = g_ptr_array_copy(r->all, NULL, NULL);
    if (!fs_selection_filter(selection, r->asked, error) || !keep_quick(r, transcript, error) ||
        (finding != NULL && !fs_keep_finding_cases(finding, r->asked, error))) {
        return false;
    }
    for (guint i = 0; i < r->asked->len; i++) {
        fs_check_fingerprint(check, fs_case_at(r->asked, i)->request);
    }
    if (!fs_selection_take_shard(selection, r->asked, error) ||
        (transcript != NULL && !mark_absent(r, transcript, error))) {
        return false;
    }
    for (guint i = 0; i < r->asked->len; i++) {
        if (!is_checked(fs_case_at(r->asked, i), NULL)) {
            fs_check_pass_over(check, fs_case_at(r->asked, i));
        }
    }
    fs_keep_cases(r->asked, is_checked, NULL);
    r->selected = r->asked->len;
    if (check->baseline != NULL) {
        fs_baseline_complete(check->baseline, r->asked);
    }
    return true;
}

static void add_result(run *r, const fs_case *one, const fs_exchange *exchange)
{
    const fs_result result = fs_judge_exchange(one, exchange, r->check.settings->require_all);
    g_array_append_val(r->check.results->kept, result);
}

static bool read_transcript(run *r, const fs_transcript *transcript, GError **error)
{
    for (guint i = 0; i < r->asked->len; i++) {
        const fs_case *one = fs_case_at(r->asked, i);
        const fs_exchange *exchange = fs_transcript_find(transcript, one->request);
        if (exchange == NULL) {
            return fs_fail(error,
                           "a baseline of format 2 needs the replies to the whole group %s; bring "
                           "it to format 3 with --update-baseline and the replies to a full export",
                           one->group->name);
        }
        add_result(r, one, exchange);
    }
    return true;
}

/* Each stretch goes to the job that has least so far. */
static void deal(run *r, unsigned jobs)
{
    r->batches = g_ptr_array_new_with_free_func((GDestroyNotify)fs_batch_free);
    r->job_of = g_new(guint8, r->asked->len);
    g_autofree guint *loads = g_new0(guint, jobs);
    const fs_case *first = NULL;
    for (guint i = 0, job = 0, length = 0; i < r->asked->len; i++, length++) {
        const fs_case *one = fs_case_at(r->asked, i);
        if (first == NULL || one->group != first->group || length == STRETCH) {
            first = one;
            length = 0;
            for (guint k = job = 0; k < jobs; k++) {
                job = loads[k] < loads[job] ? k : job;
            }
        }
        if (job == r->batches->len) {
            g_ptr_array_add(r->batches, fs_batch_new());
        }
        loads[job]++;
        r->job_of[i] = (guint8)job;
        fs_batch_add_case(r->batches->pdata[job], one, first)->may_die =
            r->check.baseline != NULL && fs_baseline_foresees_death(r->check.baseline, one);
    }
}

static void ask_share(unsigned job, fs_subject *subject, void *batches)
{
    fs_subject_ask(subject, ((GPtrArray *)batches)->pdata[job]);
}

static bool ask_batches(fs_check *check, GPtrArray *batches, const char *units, GError **error)
{
    uint64_t total = 0;
    for (guint i = 0; i < batches->len; i++) {
        total += ((fs_batch *)batches->pdata[i])->exchanges->len;
    }
    g_autoptr(fs_progress) progress = fs_progress_new(units, total, 0);
    for (guint i = 0; i < batches->len; i++) {
        ((fs_batch *)batches->pdata[i])->progress = progress;
    }
    return batches->len == 0 || fs_check_run_jobs(check, batches->len, ask_share, batches, error);
}

static bool ask_subject(run *r, GError **error)
{
    deal(r, MIN(fs_check_job_count(&r->check, r->asked->len), G_MAXUINT8 + 1U));
    if (!ask_batches(&r->check, r->batches, "cases", error)) {
        return false;
    }
    g_autofree guint *taken = g_new0(guint, r->batches->len);
    for (guint i = 0; i < r->asked->len; i++) {
        const guint job = r->job_of[i];
        add_result(r, fs_case_at(r->asked, i), fs_batch_at(r->batches->pdata[job], taken[job]++));
    }
    return true;
}

/* Asks fresh processes all that the first ones were asked up to their last changed case. A change
 * that does not recur is still a change, but the report can say how to mark it as flaky. */
static void confirm_changes(run *r)
{
    fs_baseline *baseline = r->check.baseline;
    g_autofree guint *taken = g_new0(guint, r->batches->len);
    g_autofree fs_batch **again = g_new0(fs_batch *, r->batches->len);
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)fs_batch_free);
    for (guint i = 0; i < r->selected; i++) {
        const guint job = r->job_of[i];
        taken[job]++;
        if (fs_baseline_has_changed(baseline, fs_case_at(r->asked, i))) {
            if (again[job] == NULL) {
                g_ptr_array_add(batches, again[job] = fs_batch_new());
            }
            GArray *exchanges = again[job]->exchanges;
            g_array_append_vals(exchanges, fs_batch_at(r->batches->pdata[job], exchanges->len),
                                taken[job] - exchanges->len);
        }
    }
    fs_check second = {.spec = r->check.spec};
    const bool asked = ask_batches(&second, batches, "cases asked again", NULL);
    g_clear_error(&second.unfinished);
    memset(taken, 0, r->batches->len * sizeof *taken);
    for (guint i = 0; asked && !fs_interrupted() && i < r->selected; i++) {
        const fs_case *one = fs_case_at(r->asked, i);
        const guint place = taken[r->job_of[i]]++;
        if (fs_baseline_has_changed(baseline, one)) {
            const fs_result result = fs_judge_exchange(one, fs_batch_at(again[r->job_of[i]], place),
                                                       r->check.settings->require_all);
            fs_baseline_confirm(baseline, &result);
        }
    }
}

/* A case that was asked only to complete a digest is not counted, unless it was left unrun. */
static void count_results(run *r)
{
    fs_check *check = &r->check;
    GArray *results = check->results->kept;
    if (check->baseline != NULL) {
        fs_baseline_check_run(check->baseline, results, r->selected);
    }
    guint kept = 0;
    for (guint i = 0; i < results->len; i++) {
        fs_result result = *fs_result_at(results, i);
        if (i < r->selected || result.verdict == FS_NOT_RUN) {
            fs_check_count(check, &result);
            *fs_result_at(results, kept++) = result;
        }
    }
    g_array_set_size(results, kept);
}

int fs_run(const fs_settings *settings, const fs_transcript *transcript, GError **error)
{
    g_auto(run)
        r = {.vectors = fs_vectors_load((const char *const *)settings->selection.vectors, error)};
    if (r.vectors == NULL ||
        !fs_check_begin(&r.check, settings,
                        transcript != NULL ? fs_transcript_identity(transcript) : NULL, error)) {
        return FS_EXIT_UNCHECKED;
    }
    list_cases(&r);
    if (!select_cases(&r, transcript, error) ||
        !(transcript != NULL ? read_transcript(&r, transcript, error) : ask_subject(&r, error))) {
        return FS_EXIT_UNCHECKED;
    }
    count_results(&r);
    if (r.check.baseline != NULL && transcript == NULL && !settings->update_baseline) {
        confirm_changes(&r);
    }
    return fs_check_finish(&r.check, error);
}
