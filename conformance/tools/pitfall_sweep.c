/* pitfall_sweep SEED CASES: for each pitfall, its name and the number of the first case of that
 * sweep that catches it, or "missed". One pass serves them all. */
#include <stdio.h>

#include "cases/families/plan.h"
#include "diagnose/pitfalls/trial.h"

enum { CASES_AT_ONCE = 2000 };

static void keep_case(const fs_case *drawn, void *cases)
{
    g_ptr_array_add(cases, (void *)drawn);
}

static bool note_first(guint number, const char *answer G_GNUC_UNUSED, void *context)
{
    guint *first = context;
    *first = *first == 0 ? number : MIN(*first, number);
    return true;
}

static void try_stretch(fs_plan_reader *reader, fs_judge *judge, guint from, guint to, guint *first)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    fs_judge_forget(judge);
    g_autoptr(fs_trial) trial = fs_trial_new();
    for (guint step = from; step < to; step++) {
        fs_plan_read(reader, step, keep_case, cases);
    }
    for (guint i = 0; i < cases->len; i++) {
        fs_trial_add(trial, fs_case_at(cases, i), from + i + 1);
    }
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        if (first[i] == 0) {
            fs_trial_run(trial, fs_pitfall_at(i), note_first, &first[i]);
        }
    }
}

int main(int argc, char **argv)
{
    guint64 seed;
    guint64 cases;
    if (argc != 3 || !g_ascii_string_to_unsigned(argv[1], 10, 0, G_MAXUINT64, &seed, NULL) ||
        !g_ascii_string_to_unsigned(argv[2], 10, 1, G_MAXINT, &cases, NULL)) {
        fputs("usage: pitfall_sweep SEED CASES\n", stderr);
        return 2;
    }
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_DEFAULT));
    g_autoptr(fs_plan) plan =
        fs_plan_new(&(fs_plan_spec){.seed = seed}, fs_judge_standard(judge), NULL);
    g_autoptr(fs_plan_reader) reader = fs_plan_reader_new(plan, judge);
    guint *first = g_new0(guint, fs_pitfall_count());
    for (guint from = 0; from < cases; from += CASES_AT_ONCE) {
        try_stretch(reader, judge, from, MIN(from + CASES_AT_ONCE, (guint)cases), first);
    }
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        printf(first[i] == 0 ? "%s\tmissed\n" : "%s\t%u\n", fs_pitfall_at(i)->name, first[i]);
    }
    g_free(first);
    return 0;
}
