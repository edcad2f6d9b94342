/* quick_cases VECTORS: prints a request for each pitfall that no request of VECTORS/quick.txt
 * catches, though some vector does. ci/renew appends them to that file. */
#include <stdio.h>

#include "base/files.h"
#include "diagnose/pitfalls/trial.h"

static bool read_request(char *line, G_GNUC_UNUSED size_t number, void *stored,
                         G_GNUC_UNUSED GError **error)
{
    g_hash_table_add(stored, g_strdup(line));
    return true;
}

static bool take_first(guint index, G_GNUC_UNUSED const char *answer, void *first)
{
    *(guint *)first = index;
    return false;
}

static void add_requests(const fs_vectors *vectors, const pf_profile *profile, GHashTable *stored)
{
    g_autoptr(fs_judge) judge = fs_judge_new(fs_full_standard(profile, FS_LEVEL_DEFAULT));
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    g_autoptr(fs_trial) all = fs_trial_new();
    g_autoptr(fs_trial) quick = fs_trial_new();
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *one = fs_case_at(cases, i);
        fs_trial_add(g_hash_table_contains(stored, one->request) ? quick : all, one, i);
    }
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        guint first = 0;
        if (!fs_trial_catches(quick, fs_pitfall_at(i)) &&
            !fs_trial_run(all, fs_pitfall_at(i), take_first, &first)) {
            puts(fs_case_at(cases, first)->request);
            g_hash_table_add(stored, g_strdup(fs_case_at(cases, first)->request));
            fs_trial_add(quick, fs_case_at(cases, first), first);
        }
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(argc == 2 ? argv[1] : "", "quick.txt", NULL);
    g_autoptr(GHashTable) stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(fs_vectors) vectors = fs_read_lines(path, read_request, stored, &error)
                                        ? fs_vectors_load((const char *[]){argv[1], NULL}, &error)
                                        : NULL;
    if (vectors == NULL) {
        fprintf(stderr, "usage: quick_cases VECTORS\n%s\n", error->message);
        return 2;
    }
    for (size_t i = pf_profile_count(); i-- > 0;) {
        add_requests(vectors, pf_profile_at(i), stored);
    }
    return 0;
}
