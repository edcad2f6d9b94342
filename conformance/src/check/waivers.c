#include "check/waivers.h"

#include "diagnose/pitfalls/catalogue.h"
#include "expect/rules/broken_rule.h"

struct fs_waivers {
    char **globs;
    bool *used;
    GArray
        *pitfalls; /* the waived ones, then the sets of those that one algorithm makes together */
    guint singles;
};

static bool names(const fs_waivers *waivers, const char *name, bool *used)
{
    bool is_named = false;
    for (size_t i = 0; waivers->globs[i] != NULL; i++) {
        const bool matches = g_pattern_match_simple(waivers->globs[i], name);
        is_named |= matches;
        if (matches && used != NULL) {
            used[i] = true;
        }
    }
    return is_named;
}

static fs_pitfall *pitfall_at(const fs_waivers *waivers, guint index)
{
    return &g_array_index(waivers->pitfalls, fs_pitfall, index);
}

static void add_to_set(fs_waivers *waivers, fs_pitfall member)
{
    for (guint i = waivers->singles; i < waivers->pitfalls->len; i++) {
        if (pitfall_at(waivers, i)->together == member.together) {
            pitfall_at(waivers, i)->variant |= member.variant;
            return;
        }
    }
    member.name = member.together;
    g_array_append_val(waivers->pitfalls, member);
}

fs_waivers *fs_waivers_new(char **globs)
{
    fs_waivers *waivers = g_new(fs_waivers, 1);
    *waivers = (fs_waivers){globs, g_new0(bool, g_strv_length(globs)),
                            g_array_new(FALSE, FALSE, sizeof(fs_pitfall)), 0};
    const fs_pitfall *pitfall = NULL;
    for (size_t i = 0; (pitfall = fs_pitfall_at(i)) != NULL; i++) {
        if (names(waivers, pitfall->name, NULL)) {
            g_array_append_vals(waivers->pitfalls, pitfall, 1);
        }
    }
    waivers->singles = waivers->pitfalls->len;
    for (guint i = 0; i < waivers->singles; i++) {
        if (pitfall_at(waivers, i)->together != NULL) {
            add_to_set(waivers, *pitfall_at(waivers, i));
        }
    }
    return waivers;
}

void fs_waivers_free(fs_waivers *waivers)
{
    g_free(waivers->used);
    g_array_unref(waivers->pitfalls);
    g_free(waivers);
}

void fs_waive(fs_waivers *waivers, fs_result *result)
{
    if (result->verdict != FS_FAIL) {
        return;
    }
    for (guint i = 0; i < waivers->pitfalls->len && result->waiver == NULL; i++) {
        if (fs_pitfall_explains(pitfall_at(waivers, i), result)) {
            result->waiver = pitfall_at(waivers, i)->name;
            names(waivers, result->waiver, waivers->used);
        }
    }
    const fs_route *route = result->asked->route;
    const char *const rules[] = {fs_result_rule(result), route ? fs_route_rule(route)->id : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rules) && rules[i] != NULL; i++) {
        const fs_rule *rule = fs_rule_find(rules[i]); /* NULL for a user's own */
        const char *parent = rule != NULL ? rule->parent : NULL;
        const bool is_named = names(waivers, rules[i], waivers->used);
        const bool is_part = parent != NULL && names(waivers, parent, waivers->used);
        if ((is_named || is_part) && result->waiver == NULL) {
            result->waiver = rules[i];
        }
    }
    result->verdict = result->waiver != NULL ? FS_KNOWN : FS_FAIL;
}

bool fs_waiver_was_used(const fs_waivers *waivers, size_t index)
{
    return waivers->used[index];
}
