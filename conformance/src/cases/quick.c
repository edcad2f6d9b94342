#include "cases/quick.h"

#include "base/files.h"

typedef struct picks {
    GHashTable *requests;
    int last_edition;
    int edition; /* of the lines that are being read */
} picks;

static bool read_line(char *line, G_GNUC_UNUSED size_t number, void *context, GError **error)
{
    picks *stored = context;
    const char *edition = fs_directive(line, "edition");
    if (edition != NULL) {
        return fs_read_edition(edition, &stored->edition, error);
    }
    if (stored->last_edition == 0 || stored->edition <= stored->last_edition) {
        g_hash_table_add(stored->requests, g_strdup(line));
    }
    return true;
}

/* For each group, in order of appearance, an array of its cases. */
static GPtrArray *members_of_groups(const GPtrArray *cases)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cases->len; i++) {
        const fs_group *group = fs_case_at(cases, i)->group;
        GPtrArray *members = g_hash_table_lookup(seen, group);
        if (members == NULL) {
            members = g_ptr_array_new();
            g_hash_table_insert(seen, (void *)group, members);
            g_ptr_array_add(groups, members);
        }
        g_ptr_array_add(members, cases->pdata[i]);
    }
    return groups;
}

/* The groups take turns. Steps of the golden ratio spread a group's picks evenly over it, however
 * many turns it gets, and do not fall into step with a table of operands and operators. */
static void pick_from_groups(GHashTable *picked, const GPtrArray *cases, guint most)
{
    g_autoptr(GPtrArray) groups = members_of_groups(cases);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint turn = 0; turn < FS_QUICK_LIMIT; turn++) {
        const uint32_t fraction = (uint32_t)(turn * UINT64_C(0x9e3779b9));
        for (guint i = 0; i < groups->len; i++) {
            if (g_hash_table_size(picked) >= FS_QUICK_LIMIT || g_hash_table_size(taken) >= most) {
                return;
            }
            const GPtrArray *members = groups->pdata[i];
            void *one = members->pdata[(uint64_t)fraction * members->len >> 32];
            g_hash_table_add(taken, one);
            g_hash_table_add(picked, one);
        }
    }
}

static bool is_picked(const fs_case *one, const void *picked)
{
    return g_hash_table_contains((GHashTable *)picked, one);
}

bool fs_keep_quick(GPtrArray *cases, int edition, guint from_groups, GError **error)
{
    if (cases->len <= FS_QUICK_LIMIT) {
        return true;
    }
    g_autoptr(GHashTable) stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!fs_read_shipped_lines("vectors/quick.txt", read_line, &(picks){stored, edition, 1},
                               error)) {
        return false;
    }
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cases->len; i++) {
        if (g_hash_table_contains(stored, fs_case_at(cases, i)->request)) {
            g_hash_table_add(picked, cases->pdata[i]);
        }
    }
    pick_from_groups(picked, cases, from_groups);
    fs_keep_cases(cases, is_picked, picked);
    return true;
}
