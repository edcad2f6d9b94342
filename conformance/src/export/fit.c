#include "export/fit.h"

enum { SHORTEST_CASE = 16 }; /* bytes, in any format */

typedef struct turn {
    guint round; /* how many of its group come before it */
    guint index;
} turn;

static int by_round(const void *left, const void *right)
{
    return (int)((const turn *)left)->round - (int)((const turn *)right)->round;
}

static GArray *take_turns(const fs_export *export)
{
    GArray *turns = g_array_new(false, false, sizeof(turn));
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < export->cases->len; i++) {
        void *group = (void *)fs_exported_at(export, i)->group;
        const turn next = {GPOINTER_TO_UINT(g_hash_table_lookup(taken, group)), i};
        g_hash_table_insert(taken, group, GUINT_TO_POINTER(next.round + 1));
        g_array_append_val(turns, next);
    }
    g_array_sort(turns, by_round); /* which is stable */
    return turns;
}

static bool write_first(fs_export export, const GArray *turns, guint count, fs_export_writer *write,
                        GString *out, GError **error)
{
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(fs_exported_case));
    for (guint i = 0; i < count; i++) {
        g_array_append_vals(cases, fs_exported_at(&export, g_array_index(turns, turn, i).index), 1);
    }
    export.cases = cases;
    return write(&export, g_string_truncate(out, 0), error);
}

bool fs_export_to_fit(const fs_export *export, fs_export_writer *write, size_t kilobytes,
                      GString *out, GError **error)
{
    const size_t limit = kilobytes * 1000;
    g_autoptr(GArray) turns = take_turns(export);
    guint fitting = 0;
    guint too_many = (guint)MIN(turns->len, limit / SHORTEST_CASE) + 1;
    while (too_many - fitting > 1) {
        const guint count = fitting + (too_many - fitting) / 2;
        if (!write_first(*export, turns, count, write, out, error)) {
            return false;
        }
        *(out->len <= limit ? &fitting : &too_many) = count;
    }
    if (!write_first(*export, turns, MAX(fitting, 1), write, out, error)) {
        return false;
    }
    if (fitting == 0) {
        return fs_fail(error, "--size %zu holds no case; the first case needs %zu", kilobytes,
                       out->len / 1000 + 1);
    }
    if (fitting < turns->len) {
        g_printerr("floatspec: note: %u of the %u selected cases fit in %zu kB\n", fitting,
                   turns->len, kilobytes);
    }
    return true;
}
