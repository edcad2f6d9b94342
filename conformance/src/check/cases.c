#include "check/cases.h"

#include "base/files.h"
#include "diagnose/pitfalls/pitfall.h"

fs_vectors *fs_load_vectors(const fs_settings *settings, GError **error)
{
    g_autofree char *shipped = fs_shipped_path("vectors");
    const char *const defaults[] = {shipped, NULL};
    return fs_vectors_load(
        settings->vectors != NULL ? (const char *const *)settings->vectors : defaults, error);
}

static bool matches_any(const char *glob, const GArray *cases)
{
    const fs_selection alone = {.only = (char *[]){(char *)glob, NULL}};
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *next = &g_array_index(cases, fs_case, i);
        if (fs_selection_admits(&alone, next)) {
            return true;
        }
    }
    return false;
}

/* No error, since one command line may serve several profiles. */
static void note_idle_skips(const fs_settings *settings, const GArray *cases)
{
    for (char **glob = settings->selection.skip; glob != NULL && *glob != NULL; glob++) {
        if (!matches_any(*glob, cases)) {
            g_printerr("floatspec: note: --skip '%s' matches no case\n", *glob);
        }
    }
}

/* A mistyped glob among good ones would silently check less than was asked for. */
static bool check_only_globs(const fs_settings *settings, const GArray *cases, GError **error)
{
    for (char **glob = settings->selection.only; glob != NULL && *glob != NULL; glob++) {
        if (!matches_any(*glob, cases)) {
            return fs_fail(
                error,
                "nothing to check: --only '%s' selects no case for this subject and profile; "
                "floatspec list shows the groups",
                *glob);
        }
    }
    return true;
}

bool fs_narrow_cases(const fs_settings *settings, GArray *cases, fs_judge *judge, GError **error)
{
    fs_selection_filter(&(fs_selection){.edition = settings->selection.edition}, cases);
    if (!check_only_globs(settings, cases, error)) {
        return false;
    }
    note_idle_skips(settings, cases);
    fs_selection_filter(&settings->selection, cases);
    if (settings->quick) {
        fs_keep_quick(cases, judge);
    }
    return true;
}

bool fs_check_any_case(const GArray *cases, GError **error)
{
    return cases->len > 0 || fs_fail(error, "nothing to check: no case is selected");
}

GArray *fs_select_cases(const fs_settings *settings, const fs_vectors *vectors, fs_judge *judge,
                        GError **error)
{
    g_autoptr(GArray) cases = fs_vectors_cases(vectors, judge);
    if (!fs_narrow_cases(settings, cases, judge, error)) {
        return NULL;
    }
    fs_selection_take_shard(&settings->selection, cases);
    return fs_check_any_case(cases, error) ? g_steal_pointer(&cases) : NULL;
}
