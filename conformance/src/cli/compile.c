#include "cli/compile.h"

#include "baseline/baseline.h"
#include "cases/record/expressions.h"

static bool adopt(fs_settings *settings, fs_build *build)
{
    settings->build = build;
    settings->subject.argv = build != NULL ? fs_build_command(build) : NULL;
    return build != NULL;
}

/* A user's own vectors get every function that they need. */
static bool compile(fs_settings *settings, fs_selection selection, GError **error)
{
    if (!fs_needs_build(&settings->building)) {
        return true;
    }
    g_autoptr(fs_vectors) vectors =
        fs_vectors_load((const char *const *)settings->selection.vectors, error);
    if (vectors == NULL) {
        return false;
    }
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(settings->subject.profile, FS_LEVEL_STRICT));
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    selection.edition = 0;
    g_autoptr(fs_baseline) baseline =
        settings->baseline
            ? fs_baseline_load((fs_baseline_options){.path = settings->baseline}, NULL)
            : NULL;
    if (baseline != NULL &&
        fs_baseline_has_digests(baseline)) { /* They reach past the selection. */
        selection = (fs_selection){0};
    }
    settings->building.overlooks_refusals = baseline != NULL && fs_baseline_is_old(baseline) &&
                                            !settings->update_baseline && !settings->require_all;
    if (settings->selection.vectors == NULL) {
        return adopt(settings, fs_build_usual(&settings->building, cases, &selection, error));
    }
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++) {
        if (fs_selection_admits(&selection, fs_case_at(cases, i))) {
            g_ptr_array_add(requests, (char *)fs_case_at(cases, i)->request);
        }
    }
    return adopt(settings, fs_build_exactly(&settings->building, requests, error));
}

bool fs_compile_for_run(fs_settings *settings, GError **error)
{
    return compile(settings, settings->selection, error);
}

/* Areas and operations mean the same in a sweep as among the vectors; groups and rules do not. */
bool fs_compile_for_sweep(fs_settings *settings, GError **error)
{
    fs_selection selection = {.only = settings->selection.only,
                              .routes = settings->selection.routes};
    for (char **glob = settings->selection.only; glob != NULL && *glob != NULL; glob++) {
        if (!g_strv_contains(fs_areas, *glob) && fs_operation_find(*glob, strlen(*glob)) == NULL) {
            selection.only = NULL;
        }
    }
    return compile(settings, selection, error);
}

bool fs_compile_for_eval(fs_settings *settings, const GArray *cases, GError **error)
{
    if (!fs_needs_build(&settings->building) || cases->len == 0) {
        return true;
    }
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (guint i = 0; i < cases->len; i++) {
        g_ptr_array_add(requests, g_array_index(cases, fs_written, i).request);
    }
    if (!adopt(settings, fs_build_exactly(&settings->building, requests, error))) {
        return false;
    }
    const GPtrArray *notes = fs_build_notes(settings->build);
    for (guint i = 0; i < notes->len; i++) {
        g_printerr("floatspec: note: %s\n", (const char *)notes->pdata[i]);
    }
    return true;
}
