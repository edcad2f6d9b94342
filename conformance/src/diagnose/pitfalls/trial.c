#include "diagnose/pitfalls/trial.h"

typedef struct entry {
    const fs_case *one;
    guint index;
} entry;

struct fs_trial {
    GPtrArray *by_operation; /* of arrays of entry, in the order of fs_operations */
    GString *answer;
};

fs_trial *fs_trial_new(void)
{
    fs_trial *trial = g_new(fs_trial, 1);
    *trial = (fs_trial){g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                        g_string_new(NULL)};
    for (size_t i = 0; i < fs_operation_count; i++) {
        g_ptr_array_add(trial->by_operation, g_array_new(false, false, sizeof(entry)));
    }
    return trial;
}

void fs_trial_free(fs_trial *trial)
{
    g_ptr_array_unref(trial->by_operation);
    g_string_free(trial->answer, true);
    g_free(trial);
}

void fs_trial_add(fs_trial *trial, const fs_case *one, guint index)
{
    const entry added = {one, index};
    g_array_append_val(trial->by_operation->pdata[one->operation - fs_operations], added);
}

static bool catches(fs_trial *trial, const fs_case *one, const fs_pitfall *pitfall)
{
    /* A compiler may be right on a route where its library is wrong, so those are no evidence. */
    return fs_pitfall_is_on(pitfall, one->route) &&
           fs_pitfall_try(pitfall, fs_judge_reference(one->judge), fs_case_request(one),
                          trial->answer) &&
           strcmp(trial->answer->str, "unsupported") != 0 &&
           fs_judge_reply(one, trial->answer->str) < FS_WORDING;
}

bool fs_trial_run(fs_trial *trial, const fs_pitfall *pitfall, fs_catch_function *caught,
                  void *context)
{
    for (size_t i = 0; i < fs_operation_count; i++) {
        GArray *entries = trial->by_operation->pdata[i];
        if (entries->len == 0 || !fs_pitfall_concerns(pitfall, &fs_operations[i])) {
            continue;
        }
        for (guint k = 0; k < entries->len; k++) {
            entry *tried = &g_array_index(entries, entry, k);
            if (catches(trial, tried->one, pitfall) &&
                !caught(tried->index, trial->answer->str, context)) {
                return false;
            }
        }
    }
    return true;
}

static bool stop(guint index G_GNUC_UNUSED, const char *answer G_GNUC_UNUSED,
                 void *context G_GNUC_UNUSED)
{
    return false;
}

bool fs_trial_catches(fs_trial *trial, const fs_pitfall *pitfall)
{
    return !fs_trial_run(trial, pitfall, stop, NULL);
}
