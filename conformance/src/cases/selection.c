#include "cases/selection.h"

#include "cases/quick.h"

/* A sweep asks this of every case, and compiling a pattern costs far more than comparing. */
static bool matches(const char *glob, const char *name)
{
    const size_t plain = strcspn(glob, "*?");
    return strncmp(glob, name, plain) == 0 &&
           (glob[plain] == '\0' ? name[plain] == '\0' : g_pattern_match_simple(glob, name));
}

static bool any_matches(char **globs, const fs_case *one)
{
    const fs_group *group = one->group;
    const fs_operation *operation = one->operation;
    for (; *globs != NULL; globs++) {
        if (matches(*globs, operation->area) ||
            matches(*globs, fs_area_of(operation, one->request)) || matches(*globs, group->name) ||
            (group->rule[0] != '\0' && matches(*globs, group->rule)) ||
            matches(*globs, operation->name)) {
            return true;
        }
    }
    return false;
}

static bool names_route(char **names, const char *request)
{
    const fs_route *route = fs_route_of(request);
    while (*names != NULL && !fs_route_is_named(route, *names)) {
        names++;
    }
    return *names != NULL;
}

bool fs_selection_admits(const fs_selection *selection, const fs_case *one)
{
    return (selection->routes == NULL || names_route(selection->routes, one->request)) &&
           (selection->edition == 0 || one->group->edition <= selection->edition) &&
           (selection->only == NULL || any_matches(selection->only, one)) &&
           (selection->skip == NULL || !any_matches(selection->skip, one));
}

void fs_keep_cases(GPtrArray *cases, fs_case_test *test, const void *context)
{
    guint kept = 0;
    for (guint i = 0; i < cases->len; i++) {
        if (test(fs_case_at(cases, i), context)) {
            cases->pdata[kept++] = cases->pdata[i];
        }
    }
    g_ptr_array_set_size(cases, (gint)kept);
}

static bool is_admitted(const fs_case *one, const void *selection)
{
    return fs_selection_admits(selection, one);
}

static bool matches_any(const char *glob, int edition, const GPtrArray *cases)
{
    const fs_selection alone = {.only = (char *[]){(char *)glob, NULL}, .edition = edition};
    for (guint i = 0; i < cases->len; i++) {
        if (fs_selection_admits(&alone, fs_case_at(cases, i))) {
            return true;
        }
    }
    return false;
}

bool fs_selection_filter(const fs_selection *selection, GPtrArray *cases, GError **error)
{
    /* A mistyped glob among good ones would silently check less than was asked for. */
    for (char **glob = selection->only; glob != NULL && *glob != NULL; glob++) {
        if (!matches_any(*glob, selection->edition, cases)) {
            return fs_fail(error,
                           "nothing to check: --only '%s' selects no case for this version of "
                           "Python; floatspec list shows the groups",
                           *glob);
        }
    }
    /* This is no error, since one command line may serve several profiles. */
    for (char **glob = selection->skip; glob != NULL && *glob != NULL; glob++) {
        if (!matches_any(*glob, selection->edition, cases)) {
            g_printerr("floatspec: note: --skip '%s' matches no case\n", *glob);
        }
    }
    fs_keep_cases(cases, is_admitted, selection);
    return true;
}

bool fs_selection_take_shard(const fs_selection *selection, GPtrArray *cases, GError **error)
{
    guint kept = 0;
    for (gsize i = selection->shard - 1; i < cases->len; i += selection->shard_count) {
        cases->pdata[kept++] = cases->pdata[i];
    }
    g_ptr_array_set_size(cases, (gint)kept);
    return kept > 0 || fs_fail(error, "nothing to check: no case is selected");
}

GPtrArray *fs_select_cases(const fs_selection *selection, const fs_vectors *vectors,
                           fs_judge *judge, GError **error)
{
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    const bool selected =
        fs_selection_filter(selection, cases, error) &&
        (!selection->quick || fs_keep_quick(cases, selection->edition, FS_QUICK_LIMIT, error)) &&
        fs_selection_take_shard(selection, cases, error);
    return selected ? g_steal_pointer(&cases) : NULL;
}
