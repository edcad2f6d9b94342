/* After the last case: the report, the baseline's update and the exit status. */
#include "check/check.h"
#include "diagnose/diagnosis.h"
#include "diagnose/reproduce.h"
#include "os/program.h"
#include "report/report.h"

/* A subject that answers nothing may fail, but never passes: no baseline can excuse it. */
static bool check_anything_answered(const fs_check *check, GError **error)
{
    const fs_results *results = check->results;
    const bool failed = fs_results_total(results, FS_FAIL) + fs_results_total(results, FS_CRASH) +
                            fs_results_total(results, FS_TIMEOUT) >
                        0;
    const bool must_fail = failed && !check->settings->update_baseline &&
                           (check->baseline == NULL || results->any_supported);
    if (results->any_answered || must_fail || fs_interrupted()) {
        return true;
    }
    for (fs_reason why = FS_IS_CHECKED; results->tallies->len == 0 && why < FS_REASON_COUNT;
         why++) {
        if (results->not_checked[why] > 0) {
            return fs_fail(error, "none of the selected cases was checked, because %s",
                           fs_reasons[why].because);
        }
    }
    return fs_fail(error, "nothing was checked: the subject %s",
                   results->any_supported ? "answered none of the selected cases"
                   : fs_results_total(results, FS_PASS) == 0
                       ? "supports none of the selected cases"
                       : "may answer the selected cases in any way, unless you add --strict");
}

static void add_notices(fs_check *check)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    if (check->baseline != NULL) {
        fs_baseline_add_notices(check->baseline, notices);
    }
    for (guint i = 0; i < notices->len; i++) {
        fs_check_notice(check, "%s", (const char *)notices->pdata[i]);
    }
    for (size_t i = 0; check->waivers != NULL && check->settings->waivers[i] != NULL; i++) {
        if (!fs_waiver_was_used(check->waivers, i)) {
            fs_check_notice(check,
                            "--waive '%s' matches no failure's rule or cause, so it had no effect",
                            check->settings->waivers[i]);
        }
    }
    if (check->results->not_checked[FS_NEWER_THAN_BASELINE] > 0) {
        fs_check_notice(check,
                        "the baseline is of edition %d, and floatspec has newer cases; to add "
                        "them, run the same command with --update-baseline --edition %d",
                        check->known_edition, check->last_edition);
    }
}

static void add_options(GPtrArray *words, const char *option, char **values)
{
    for (; values != NULL && *values != NULL; values++) {
        g_ptr_array_add(words, g_strconcat(option, " ", *values, NULL));
    }
}

static GPtrArray *narrowing_options(const fs_settings *settings)
{
    const fs_selection *selection = &settings->selection;
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    add_options(words, "--vectors", selection->vectors);
    add_options(words, "--only", selection->only);
    add_options(words, "--skip", selection->skip);
    add_options(words, "--route", selection->routes);
    add_options(words, "--finding", (char *[]){settings->finding, NULL});
    if (selection->edition != 0) {
        g_ptr_array_add(words, g_strdup_printf("--edition %d", selection->edition));
    }
    if (selection->quick) {
        g_ptr_array_add(words, g_strdup("--quick"));
    }
    return words;
}

static fs_report *make_report(fs_check *check, fs_diagnosis *diagnosis, bool is_complete)
{
    const fs_settings *settings = check->settings;
    const bool gated = check->baseline != NULL && !settings->update_baseline;
    g_autoptr(GPtrArray) narrowed_by = narrowing_options(settings);
    return fs_report_new(&(fs_report_input){
        .subject = check->identity.name,
        .standard = *fs_judge_standard(check->judge),
        .selection = &settings->selection,
        .fingerprint = g_checksum_get_string(check->fingerprint),
        .available = check->available,
        .fails_on_a_lack = settings->require_all && settings->baseline == NULL,
        .results = check->results,
        .notices = check->notices,
        .narrowed_by = narrowed_by,
        .complete = is_complete,
        .baseline = gated ? check->baseline : NULL,
        .knows_by_fault = check->known_faults != NULL,
        .baseline_path = settings->baseline,
        .reproduce = fs_reproduce,
        .reproduce_context = diagnosis,
    });
}

static bool check_all_asked(const fs_check *check, GError **error)
{
    const uint64_t not_run = fs_results_total(check->results, FS_NOT_RUN);
    const bool is_interrupted = fs_interrupted();
    if (is_interrupted || check->unfinished != NULL) {
        return fs_fail(error, "%s", is_interrupted ? "interrupted" : check->unfinished->message);
    }
    return not_run == 0 ||
           fs_fail(error,
                   "%" G_GUINT64_FORMAT
                   " cases were not run, because the subject kept crashing or stopped "
                   "replying; leave them out with --skip",
                   not_run);
}

static bool find_flaky_cases(fs_check *check, GError **error)
{
    for (bool again = check->is_live; again;) {
        g_autoptr(fs_subject) fresh = fs_subject_open(&check->spec, error);
        if (fresh == NULL) {
            return false;
        }
        again = fs_baseline_ask_again(check->baseline, fresh);
    }
    return !fs_interrupted() || fs_fail(error, "interrupted");
}

static bool update_baseline(fs_check *check, GString *changes, GError **error)
{
    const char *path = check->settings->baseline;
    if (!check_all_asked(check, error) || !find_flaky_cases(check, error)) {
        g_prefix_error(error, "%s is unchanged: ", path);
        return false;
    }
    const int chosen = check->settings->selection.edition;
    const int edition = chosen != 0                 ? MIN(chosen, check->last_edition)
                        : check->known_edition != 0 ? check->known_edition
                                                    : check->last_edition;
    return fs_baseline_update(check->baseline, edition, changes, error);
}

static void review_failure(fs_result *failure, void *context)
{
    fs_check *check = context;
    if (check->find_place != NULL && failure->fault >= FS_WRONG_VALUE) {
        failure->place = check->find_place(failure->asked, check->place_context);
    }
    if (check->known_faults != NULL && fs_is_known_fault(check->known_faults, failure)) {
        failure->verdict = FS_KNOWN;
    }
}

int fs_check_finish(fs_check *check, GError **error)
{
    const fs_settings *settings = check->settings;
    if (!check_anything_answered(check, error)) {
        return FS_EXIT_UNCHECKED;
    }
    const bool is_complete = !fs_interrupted();
    add_notices(check);
    g_autoptr(GString) changes = g_string_new(NULL);
    if (settings->update_baseline && !update_baseline(check, changes, error)) {
        return FS_EXIT_UNCHECKED;
    }
    g_auto(fs_diagnosis) diagnosis = {
        check->results,
        check->judge,
        check->is_live ? &settings->subject : NULL,
        settings->require_all,
        .is_compiled = settings->build != NULL,
        .is_sweep = check->is_sweep,
        .shows_known = settings->finding != NULL || strcmp(settings->format, "json") == 0 ||
                       strcmp(settings->format, "html") == 0,
        .keeps_new_cases =
            check->baseline != NULL && !settings->update_baseline && !check->is_sweep,
        .rerun = settings->finding,
        .review = review_failure,
        .review_context = check};
    fs_diagnose_failures(&diagnosis);
    if (diagnosis.ran_out_of_time) {
        fs_check_notice(check,
                        "the search for causes and simpler examples stopped after %d seconds; to "
                        "give it more time for each finding, choose fewer cases with --only",
                        FS_DIAGNOSIS_SECONDS);
    }
    g_autoptr(fs_report) report = make_report(check, &diagnosis, is_complete);
    if (settings->finding != NULL) {
        fs_report_pick_finding(report, settings->finding);
    }
    if (check->unfinished != NULL) {
        fs_report_mark_incomplete(report, check->unfinished->message);
    }
    if (!fs_report_write(report, settings->format, settings->output, error) ||
        (check->findings_path != NULL &&
         !fs_report_add_vectors(report, check->findings_path, error))) {
        return FS_EXIT_UNCHECKED;
    }
    if (settings->update_baseline) {
        g_printerr("floatspec: the baseline is up to date: %s", changes->str);
    }
    const int status = settings->update_baseline ? FS_EXIT_OK : fs_report_status(report);
    if (status == FS_EXIT_UNCHECKED) {
        fs_fail(error, "%s",
                check->unfinished != NULL && !fs_interrupted() ? check->unfinished->message
                                                               : "interrupted before the end");
    } else if (check->unfinished != NULL) {
        g_printerr("floatspec: note: %s\n", check->unfinished->message);
    }
    return status;
}
