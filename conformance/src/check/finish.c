/* After the last case: the report, the baseline's update and the exit status. */
#include <stdio.h>

#include "base/files.h"
#include "check/waive.h"
#include "diagnose/cluster.h"
#include "diagnose/confirm_cause.h"
#include "diagnose/reproduce.h"
#include "diagnose/route_blame.h"
#include "os/program.h"
#include "report/report.h"

/* How many the search for causes and simpler cases may provoke. */
enum { CRASHES_IN_A_RUN = 20, CRASHES_IN_A_SWEEP = 200 };

/* A subject that answers nothing may fail, but never passes: no baseline can excuse it. */
static bool check_anything_answered(const fs_check *check, GError **error)
{
    const fs_results *results = check->results;
    const bool failed = fs_results_total(results, FS_FAIL) + fs_results_total(results, FS_CRASH) +
                            fs_results_total(results, FS_TIMEOUT) >
                        0;
    const bool must_fail = failed && !check->settings->update_baseline &&
                           (check->baseline == NULL || results->any_supported);
    return results->any_answered || must_fail || fs_interrupted() ||
           fs_fail(error, "nothing was checked: the subject %s none of the selected cases",
                   results->any_supported ? "answered" : "supports");
}

static void pass_on_notices(fs_check *check)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    if (check->baseline != NULL) {
        fs_baseline_add_notices(check->baseline, notices);
    }
    for (guint i = 0; i < notices->len; i++) {
        fs_check_notice(check, "%s", (const char *)notices->pdata[i]);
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
    add_options(words, "--vectors", settings->vectors);
    add_options(words, "--only", selection->only);
    add_options(words, "--skip", selection->skip);
    add_options(words, "--route", selection->routes);
    if (selection->edition < FS_NEWEST_EDITION) {
        g_ptr_array_add(words, g_strdup_printf("--edition %d", selection->edition));
    }
    if (selection->documented) {
        g_ptr_array_add(words, g_strdup("--documented"));
    }
    if (settings->quick) {
        g_ptr_array_add(words, g_strdup("--quick"));
    }
    return words;
}

static fs_report *make_report(fs_check *check)
{
    const fs_settings *settings = check->settings;
    const bool gated = check->baseline != NULL && !settings->update_baseline;
    g_autoptr(GPtrArray) narrowed_by = narrowing_options(settings);
    return fs_report_new(&(fs_report_input){
        .subject = check->identity.name,
        .standard = *fs_judge_standard(check->judge),
        .selection = &settings->selection,
        .digest = g_checksum_get_string(check->digest),
        .results = check->results,
        .notices = check->notices,
        .narrowed_by = narrowed_by,
        .complete = !fs_interrupted(),
        .drifts = gated ? fs_baseline_drifts(check->baseline) : NULL,
        .baseline_path = settings->baseline,
        .mend_command = settings->mend_command,
        .reproduce = fs_reproduce,
        .reproduce_context = check,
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
                   " cases were not run, as the subject kept crashing or its replies "
                   "stop short; leave them out with --skip",
                   not_run);
}

static bool find_flaky_cases(fs_check *check, GError **error)
{
    for (bool again = check->subject != NULL; again;) {
        g_autoptr(fs_subject) fresh = fs_subject_open(&check->settings->subject, error);
        if (fresh == NULL) {
            return false;
        }
        again = fs_baseline_ask_again(check->baseline, check->judge, fresh);
    }
    return !fs_interrupted() || fs_fail(error, "interrupted");
}

static bool update_baseline(fs_check *check, GError **error)
{
    const char *path = check->settings->baseline;
    if (!check_all_asked(check, error) || !find_flaky_cases(check, error)) {
        g_prefix_error(error, "%s is unchanged: ", path);
        return false;
    }
    g_autoptr(GString) changes = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    fs_baseline_update(check->baseline, changes);
    fs_put_baseline(text, check->baseline);
    if (!fs_write_file(path, text->str, text->len, error)) {
        return false;
    }
    g_printerr("floatspec: the baseline is up to date: %s", changes->str);
    return true;
}

static void ask_follow_up(const GPtrArray *lines, GArray *results, void *follow_up)
{
    enum { AT_ONCE = 64 }; /* so that asking soon ends if they crash the subject */
    for (guint i = 0; i < lines->len; i++) {
        if (i % AT_ONCE == 0) {
            fs_follow_up_ask_all(follow_up, (const char *const *)lines->pdata + i,
                                 MIN(AT_ONCE, lines->len - i));
        }
        const fs_result *result = fs_follow_up_ask(follow_up, lines->pdata[i]);
        if (result != NULL) {
            g_array_append_vals(results, result, 1);
        }
    }
}

int fs_check_finish(fs_check *check, GError **error)
{
    const fs_settings *settings = check->settings;
    if (!check_anything_answered(check, error)) {
        return FS_EXIT_UNCHECKED;
    }
    fs_blame_routes(check);
    g_autoptr(fs_follow_up) follow_up =
        fs_follow_up_new(check, check->is_sweep ? CRASHES_IN_A_SWEEP : CRASHES_IN_A_RUN);
    fs_confirm_causes(check->results, check->judge, NULL, ask_follow_up, follow_up);
    fs_cluster_failures(check, follow_up);
    fs_blame_routes(check); /* A shrunk case on a route has new steps. */
    fs_waive(check);
    pass_on_notices(check);
    g_autoptr(fs_report) report = make_report(check);
    if (check->subject != NULL && !fs_interrupted()) {
        fs_subject_dismiss(check->subject, check->unfinished == NULL ? &check->unfinished : NULL);
    }
    if (check->unfinished != NULL) {
        fs_report_mark_incomplete(report, check->unfinished->message);
    }
    if ((settings->update_baseline && !update_baseline(check, error)) ||
        !fs_report_write(report, settings->format, settings->output, error)) {
        return FS_EXIT_UNCHECKED;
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
