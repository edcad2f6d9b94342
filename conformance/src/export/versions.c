#include "export/versions.h"

#include "baseline/baseline.h"

/* Moves in the cases of one more version. A case that is as in the version before only lasts
 * longer. */
static void add_version(GArray *all, GHashTable *spans, GArray *cases, int minor)
{
    for (guint i = 0; i < cases->len; i++) {
        fs_exported_case *next = &g_array_index(cases, fs_exported_case, i);
        g_autofree char *traits = json_dumps(next->traits, JSON_SORT_KEYS);
        char *key = g_strjoin("\n", next->group->name, next->request, next->expected, traits, NULL);
        json_t *span = g_hash_table_lookup(spans, key);
        if (span != NULL && json_integer_value(json_array_get(span, 1)) >= minor - 1) {
            json_integer_set(json_array_get(span, 1), minor);
        } else {
            json_object_set_new(next->traits, "python", span = json_pack("[ii]", minor, minor));
            g_array_append_vals(all, next, 1);
            *next = (fs_exported_case){0};
        }
        g_hash_table_insert(spans, key, span);
    }
}

static void mark_known(const fs_export *export, fs_baseline *baseline, const fs_vectors *vectors)
{
    static const char *const marks[] = {[FS_WILL_FAIL] = "fails", [FS_IS_UNSTEADY] = "unsteady"};
    g_autoptr(fs_judge) judge = fs_judge_new(fs_full_standard(export->profile, export->level));
    g_autoptr(GPtrArray) all = fs_vectors_cases(vectors, judge);
    fs_baseline_begin(baseline, judge);
    fs_baseline_survey(baseline, vectors, all);
    for (guint i = 0; i < export->cases->len; i++) {
        const fs_exported_case *exported = fs_exported_at(export, i);
        const char *mark = marks[fs_baseline_outlook(
            baseline,
            fs_case_from_recording(judge, exported->request, exported->expected, exported->group))];
        if (mark != NULL) {
            json_object_set_new(exported->traits, "known", json_string(mark));
        }
    }
}

bool fs_export_gather_versions(fs_export *export, const fs_export_options *options,
                               const fs_vectors *vectors, GError **error)
{
    fs_selection selection = *options->selection;
    g_autoptr(fs_baseline) baseline = NULL;
    export->cases = fs_exported_cases_new();
    if (options->baseline != NULL) {
        baseline = fs_baseline_load((fs_baseline_options){.path = options->baseline}, error);
        if (baseline == NULL ||
            !fs_baseline_suits_export(baseline, export->level,
                                      export->has_every_profile ? NULL : export->profile, error)) {
            return false;
        }
        if (fs_baseline_has_digests(baseline)) {
            return fs_fail(error,
                           "%s is in format 2, which does not name each failing case; run "
                           "your gate once with --update-baseline",
                           options->baseline);
        }
        selection.edition =
            selection.edition != 0 ? selection.edition : fs_baseline_edition(baseline);
    }
    g_autoptr(GHashTable) spans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GError) last_problem = NULL;
    for (size_t i = 0; i < pf_profile_count(); i++) {
        fs_export one = *export;
        one.profile = pf_profile_at(i);
        if (export->has_every_profile || one.profile == export->profile) {
            g_clear_error(&last_problem); /* An early version may lack what --only names. */
            fs_export_gather(&one, &selection, vectors, &last_problem);
            add_version(export->cases, spans, one.cases, pf_profile_minor(one.profile));
            g_array_unref(one.cases);
        }
    }
    if (last_problem != NULL) {
        return fs_fail(error, "%s", last_problem->message);
    }
    if (baseline != NULL) {
        mark_known(export, baseline, vectors);
    }
    return true;
}
