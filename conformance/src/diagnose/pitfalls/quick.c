/* The selection of --quick. */
#include "diagnose/pitfalls/trial.h"

enum { CATCHES_PER_PITFALL = 3 };

typedef struct picks {
    bool *chosen; /* for each case */
    guint count;
    guint wanted; /* catches of the present pitfall */
} picks;

static void pick(picks *picked, guint index)
{
    if (!picked->chosen[index] && picked->count < FS_QUICK_LIMIT) {
        picked->chosen[index] = true;
        picked->count++;
    }
}

static bool pick_catch(guint index, const char *answer G_GNUC_UNUSED, void *context)
{
    picks *picked = context;
    pick(picked, index);
    return --picked->wanted > 0;
}

/* Edition 1 goes first, since it is the smaller and catches most pitfalls. */
static void pick_for_pitfalls(picks *picked, const GArray *cases, fs_judge *judge)
{
    g_autoptr(fs_trial) first = fs_trial_new(judge);
    g_autoptr(fs_trial) later = fs_trial_new(judge);
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *next = &g_array_index(cases, fs_case, i);
        fs_trial_add(next->group->edition > 1 ? later : first, next, i);
    }
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        picked->wanted = CATCHES_PER_PITFALL;
        fs_trial_run(first, fs_pitfall_at(i), pick_catch, picked);
        if (picked->wanted == CATCHES_PER_PITFALL) {
            fs_trial_run(later, fs_pitfall_at(i), pick_catch, picked);
        }
    }
}

/* For each group, in order of appearance, an array of the indices of its cases. */
static GPtrArray *members_of_groups(const GArray *cases)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cases->len; i++) {
        const fs_group *group = g_array_index(cases, fs_case, i).group;
        GArray *members = g_hash_table_lookup(seen, group);
        if (members == NULL) {
            members = g_array_new(false, false, sizeof(guint));
            g_hash_table_insert(seen, (void *)group, members);
            g_ptr_array_add(groups, members);
        }
        g_array_append_val(members, i);
    }
    return groups;
}

/* The groups take turns. Steps of the golden ratio spread a group's picks evenly over it, however
 * many turns it gets, and do not fall into step with a table of operands and operators. */
static void pick_from_groups(picks *picked, const GArray *cases)
{
    g_autoptr(GPtrArray) groups = members_of_groups(cases);
    for (guint turn = 0; turn < FS_QUICK_LIMIT && picked->count < FS_QUICK_LIMIT; turn++) {
        const uint32_t fraction = (uint32_t)(turn * UINT64_C(0x9e3779b9));
        for (guint i = 0; i < groups->len; i++) {
            const GArray *members = groups->pdata[i];
            pick(picked, g_array_index(members, guint, (uint64_t)fraction * members->len >> 32));
        }
    }
}

void fs_keep_quick(GArray *cases, fs_judge *judge)
{
    if (cases->len <= FS_QUICK_LIMIT) {
        return;
    }
    g_autofree bool *chosen = g_new0(bool, cases->len);
    picks picked = {.chosen = chosen};
    pick_for_pitfalls(&picked, cases, judge);
    pick_from_groups(&picked, cases);

    guint kept = 0;
    for (guint i = 0; i < cases->len; i++) {
        if (chosen[i]) {
            g_array_index(cases, fs_case, kept++) = g_array_index(cases, fs_case, i);
        }
    }
    g_array_set_size(cases, kept);
}
