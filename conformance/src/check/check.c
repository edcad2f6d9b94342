#include "check/check.h"

#include <stdio.h>

#include "os/program.h"

void fs_check_notice(fs_check *check, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *notice = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "floatspec: note: %s\n", notice);
    g_ptr_array_add(check->notices, notice);
}

static void choose_standard(fs_check *check)
{
    const fs_identity *identity = &check->identity;
    const pf_profile *profile = check->settings->profile;
    if (profile == NULL) {
        profile = fs_identity_profile(identity);
        if (identity->python_minor >= 0 && identity->python_minor != pf_profile_minor(profile)) {
            fs_check_notice(check,
                            "the subject says that it is Python 3.%d, so it is compared with the "
                            "nearest CPython, %s",
                            identity->python_minor, pf_profile_name(profile));
        }
    }
    fs_standard standard =
        fs_identity_standard(identity, profile, fs_settings_level(check->settings));
    standard.is_c_api |= check->settings->c_api != FALSE;
    if (check->baseline != NULL) {
        fs_baseline_adjust_standard(check->baseline, identity, &standard);
    }
    if (standard.declared_hash.modulus != 0) {
        fs_check_notice(check, "the subject's sys.hash_info is not CPython's, so the expected "
                               "hashes are computed from the subject's");
    }
    if (standard.widths.last_bits != FS_LAST_BITS_KEPT) {
        fs_check_notice(check, "the subject's floats have 30 bits, so the expected answers are "
                               "CPython's at 24 bits of precision, without the last two bits");
    } else if (standard.widths.is_binary32) {
        fs_check_notice(check, "the subject's floats are binary32, so the expected answers are "
                               "CPython's at 24 bits of precision");
    }
    check->judge = fs_judge_new(standard);
}

void fs_check_fingerprint(fs_check *check, const char *text)
{
    g_checksum_update(check->fingerprint, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* Shards may be merged only if they were gated alike. */
static void fingerprint_gate(fs_check *check)
{
    const fs_settings *settings = check->settings;
    const bool is_gated = check->baseline != NULL && !settings->update_baseline;
    g_autofree char *gate = g_strdup_printf(
        "%d %d %d %" G_GUINT64_FORMAT, settings->require_all, settings->documented,
        settings->update_baseline, is_gated ? fs_baseline_fingerprint(check->baseline) : 0);
    fs_check_fingerprint(check, gate);
    for (char **glob = settings->waivers; glob != NULL && *glob != NULL; glob++) {
        fs_check_fingerprint(check, *glob);
    }
}

bool fs_check_begin(fs_check *check, const fs_settings *settings, const fs_identity *identity,
                    GError **error)
{
    *check = (fs_check){settings,
                        settings->subject,
                        .is_live = identity == NULL,
                        .waivers = settings->waivers ? fs_waivers_new(settings->waivers) : NULL,
                        .last_edition = FS_NEWEST_EDITION,
                        .results = fs_results_new(),
                        .notices = g_ptr_array_new_with_free_func(g_free),
                        .fingerprint = g_checksum_new(G_CHECKSUM_MD5)};
    check->spec.is_patient = settings->update_baseline;
    /* The reference would pass every listed case, and so empty the file. */
    if (settings->update_baseline && identity == NULL && settings->subject.argv == NULL) {
        return fs_fail(error, "--update-baseline needs a subject; %s is unchanged",
                       settings->baseline);
    }
    if (settings->baseline != NULL) {
        check->baseline =
            fs_baseline_load((fs_baseline_options){settings->baseline, settings->update_baseline,
                                                   settings->require_all},
                             error);
        if (check->baseline == NULL ||
            !fs_baseline_check_suite(check->baseline, settings->c_api, error)) {
            return false;
        }
        check->known_edition =
            settings->selection.edition == 0 ? fs_baseline_edition(check->baseline) : 0;
    }
    fs_catch_interrupt();
    if (identity == NULL) {
        check->subject = fs_subject_open(&check->spec, error);
        if (check->subject == NULL) {
            return false;
        }
        identity = fs_subject_identity(check->subject);
    }
    check->identity = *identity;
    const GPtrArray *refusals = settings->build != NULL ? fs_build_notes(settings->build) : NULL;
    for (guint i = 0; refusals != NULL && i < refusals->len; i++) {
        fs_check_notice(check, "%s", (const char *)refusals->pdata[i]);
    }
    choose_standard(check);
    fingerprint_gate(check);
    if (check->baseline != NULL) {
        fs_baseline_begin(check->baseline, check->judge);
    }
    return true;
}

/* A new failure counts even if it was met only while the known ones were being learnt. Every shard
 * meets the same ones, so only the first reports them. */
static void count_unlisted_failures(fs_check *check)
{
    const GArray *failures = fs_unlisted_failures(check->known_faults);
    for (guint i = 0; i < failures->len && check->settings->selection.shard <= 1; i++) {
        fs_result failure = *fs_result_at(failures, i);
        if (!fs_is_known_fault(check->known_faults, &failure)) {
            failure.asked = fs_case_copy(check->judge, failure.asked);
            fs_check_count(check, &failure);
            g_array_append_val(check->results->kept, failure);
        }
    }
}

bool fs_check_begin_drawing(fs_check *check, bool by_fault, GError **error)
{
    check->is_sweep = true;
    if (check->baseline == NULL || !by_fault) {
        return true;
    }
    g_clear_pointer(&check->baseline, fs_baseline_free);
    check->known_faults = fs_known_faults_new(check->settings, fs_judge_standard(check->judge),
                                              check->subject, error);
    if (check->known_faults != NULL) {
        count_unlisted_failures(check);
    }
    return check->known_faults != NULL;
}

void fs_check_drawn(fs_check *check, fs_result *result)
{
    if (check->baseline != NULL) {
        fs_baseline_check(check->baseline, result);
    } else if (check->known_faults != NULL && fs_is_known_fault(check->known_faults, result)) {
        result->verdict = FS_KNOWN;
    }
    fs_check_count(check, result);
}

void fs_check_pass_over(fs_check *check, const fs_case *one)
{
    check->results->not_checked[one->not_checked]++;
    if (check->baseline != NULL) {
        fs_baseline_pass_over(check->baseline, one);
    }
}

void fs_check_count(fs_check *check, fs_result *result)
{
    if (check->waivers != NULL) {
        fs_waive(check->waivers, result);
    }
    fs_results_count(check->results, result);
}

void fs_check_clear(fs_check *check)
{
    g_clear_pointer(&check->subject, fs_subject_close);
    g_clear_pointer(&check->judge, fs_judge_free);
    g_clear_pointer(&check->baseline, fs_baseline_free);
    g_clear_pointer(&check->known_faults, fs_known_faults_free);
    g_clear_pointer(&check->waivers, fs_waivers_free);
    g_clear_pointer(&check->fingerprint, g_checksum_free);
    g_clear_pointer(&check->results, fs_results_free);
    g_clear_pointer(&check->notices, g_ptr_array_unref);
    g_clear_error(&check->unfinished);
}
