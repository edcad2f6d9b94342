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

/* An adapter that announces no feature at all is that of a library, which has no source to spell.
 */
static void note_lacking_routes(fs_check *check)
{
    const fs_features lacking = check->identity.lacking;
    const fs_features every = fs_every_feature();
    g_autoptr(GString) names = g_string_new(NULL);
    fs_put_features(names, &(fs_features){.routes = lacking.routes});
    g_string_replace(names, "@", " ", 0);
    if (lacking.routes != 0 && check->settings->build == NULL &&
        memcmp(lacking.operations, every.operations, sizeof every.operations) != 0) {
        fs_check_notice(check, "unsupported, and so not asked: %s%s",
                        lacking.routes == every.routes ? "every route but plain" : "the routes",
                        lacking.routes == every.routes ? "" : names->str);
    }
}

static void choose_standard(fs_check *check, int edition)
{
    const fs_identity *identity = &check->identity;
    const pf_profile *profile = check->settings->profile;
    if (profile == NULL) {
        profile = fs_identity_profile(identity);
        if (identity->python_minor >= 0 && identity->python_minor != pf_profile_minor(profile)) {
            fs_check_notice(check, "the subject claims Python 3.%d; the nearest profile is %s",
                            identity->python_minor, pf_profile_name(profile));
        }
    }
    fs_standard standard = fs_identity_standard(identity, profile, check->settings->strict);
    standard.edition = edition;
    if (edition > 1) {
        fs_hold_to_declared_hash(identity, &standard);
        note_lacking_routes(check);
    }
    if (standard.declared_hash.modulus != 0) {
        fs_check_notice(
            check, "the subject's sys.hash_info is not CPython's, so its hashes are held to that");
    } else if (identity->hash_bits == 0) {
        fs_check_notice(check, "the subject has a hash of its own, so it is only checked to hash "
                               "equal numbers equally");
    }
    if (!identity->keeps_nan_bits) {
        fs_check_notice(
            check,
            "the subject loses the sign and payload of a NaN, so cases about them are left out");
    }
    if (standard.widths.is_binary32) {
        fs_check_notice(check, "the subject's floats are binary32, so it is held to CPython's "
                               "answers at 24 bits, and cases that have none are left out");
    }
    if (standard.widths.int_bits != 0) {
        fs_check_notice(check,
                        "the subject's ints have %d bits, so cases that need more are left out",
                        standard.widths.int_bits);
    }
    check->judge = fs_judge_new(standard);
}

/* Gives the edition whose matching holds, which may be later than that of the cases chosen. */
static int choose_edition(fs_check *check)
{
    int *chosen = &check->resolved.selection.edition;
    const int edition = check->baseline != NULL ? fs_baseline_edition(check->baseline, *chosen)
                        : *chosen != 0          ? *chosen
                                                : FS_NEWEST_EDITION;
    check->is_pinned = *chosen == 0 && edition < FS_NEWEST_EDITION;
    *chosen = *chosen != 0 ? *chosen : edition;
    return edition;
}

void fs_check_note_newer(fs_check *check, size_t count, const char *things)
{
    if (count > 0) {
        fs_check_notice(check,
                        "the baseline is of edition %d, which leaves out %zu newer %s; to take "
                        "them in, run: %s",
                        check->settings->selection.edition, count, things,
                        check->settings->upgrade_command);
    }
}

/* Shards may be merged only if they were gated alike. */
static void digest_gate(const fs_check *check)
{
    const fs_settings *settings = check->settings;
    g_autoptr(GString) gate = g_string_new(settings->require_all ? "require-all " : "");
    if (settings->update_baseline) {
        g_string_append(gate, "update");
    } else if (check->baseline != NULL) {
        fs_put_baseline(gate, check->baseline);
    }
    g_checksum_update(check->digest, (const guchar *)gate->str, (gssize)gate->len);
}

bool fs_check_begin(fs_check *check, const fs_settings *settings, const fs_identity *identity,
                    GError **error)
{
    check->resolved = *settings;
    check->resolved.subject.is_patient = settings->update_baseline;
    check->settings = &check->resolved;
    check->results = fs_results_new();
    check->digest = g_checksum_new(G_CHECKSUM_MD5);
    check->notices = g_ptr_array_new_with_free_func(g_free);
    /* The reference would pass every listed case, and so empty the file. */
    if (settings->update_baseline && identity == NULL && settings->subject.argv == NULL) {
        return fs_fail(error, "--update-baseline needs a subject; %s is unchanged",
                       settings->baseline);
    }
    if (settings->baseline != NULL) {
        check->baseline = fs_baseline_load(settings->baseline, settings->update_baseline, error);
        if (check->baseline == NULL) {
            return false;
        }
    }
    fs_catch_interrupt();
    if (identity == NULL) {
        check->subject = fs_subject_open(&check->settings->subject, error);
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
    choose_standard(check, choose_edition(check));
    digest_gate(check);
    if (check->baseline != NULL) {
        fs_baseline_begin(check->baseline, fs_judge_standard(check->judge));
    }
    return true;
}

void fs_check_clear(fs_check *check)
{
    g_clear_pointer(&check->subject, fs_subject_close);
    g_clear_pointer(&check->judge, fs_judge_free);
    g_clear_pointer(&check->baseline, fs_baseline_free);
    g_clear_pointer(&check->digest, g_checksum_free);
    g_clear_pointer(&check->results, fs_results_free);
    g_clear_pointer(&check->notices, g_ptr_array_unref);
    g_clear_error(&check->unfinished);
}
