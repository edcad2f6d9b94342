#include "cases/selection.h"

#include "expect/rules/cpython_only.h"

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
           (selection->skip == NULL || !any_matches(selection->skip, one)) &&
           (!selection->documented || one->expected == NULL ||
            fs_basis_of(fs_rule_for(one, one->group->rule)) != FS_CPYTHON_ALONE);
}

void fs_selection_filter(const fs_selection *selection, GArray *cases)
{
    guint kept = 0;
    for (guint i = 0; i < cases->len; i++) {
        const fs_case next = g_array_index(cases, fs_case, i);
        if (fs_selection_admits(selection, &next)) {
            g_array_index(cases, fs_case, kept++) = next;
        }
    }
    g_array_set_size(cases, kept);
}

void fs_selection_take_shard(const fs_selection *selection, GArray *cases)
{
    guint kept = 0;
    for (gsize i = selection->shard - 1; i < cases->len; i += selection->shard_count) {
        g_array_index(cases, fs_case, kept++) = g_array_index(cases, fs_case, i);
    }
    g_array_set_size(cases, kept);
}
