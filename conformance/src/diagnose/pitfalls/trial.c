#include "diagnose/pitfalls/trial.h"

typedef struct entry {
    const fs_case *subject_case;
    guint index;
    const fs_request *request; /* NULL until it is needed */
} entry;

struct fs_trial {
    fs_judge *judge;
    GPtrArray *by_operation; /* of arrays of entry, in the order of fs_operations */
    fs_arena *arena;
    GString *answer;
};

fs_trial *fs_trial_new(fs_judge *judge)
{
    fs_trial *trial = g_new(fs_trial, 1);
    *trial = (fs_trial){judge, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                        fs_arena_new(), g_string_new(NULL)};
    for (size_t i = 0; i < fs_operation_count; i++) {
        g_ptr_array_add(trial->by_operation, g_array_new(false, false, sizeof(entry)));
    }
    return trial;
}

void fs_trial_free(fs_trial *trial)
{
    g_ptr_array_unref(trial->by_operation);
    fs_arena_free(trial->arena);
    g_string_free(trial->answer, true);
    g_free(trial);
}

void fs_trial_add(fs_trial *trial, const fs_case *subject_case, guint index)
{
    const entry added = {subject_case, index, NULL};
    g_array_append_val(trial->by_operation->pdata[subject_case->operation - fs_operations], added);
}

static bool catches(fs_trial *trial, entry *tried, const fs_pitfall *pitfall)
{
    const fs_case *subject_case = tried->subject_case;
    if (tried->request == NULL) {
        fs_request *request = fs_arena_take(trial->arena, sizeof *request);
        const char *problem = fs_request_parse(subject_case->request, trial->arena, request);
        g_assert(problem == NULL);
        tried->request = request;
    }
    /* A compiler may be right on a route where its library is wrong, so those are no evidence. */
    return fs_pitfall_is_on(pitfall, tried->request->route) &&
           fs_pitfall_try(pitfall, fs_judge_reference(trial->judge), tried->request,
                          trial->answer) &&
           strcmp(trial->answer->str, "unsupported") != 0 &&
           fs_judge_reply(trial->judge, subject_case->request, subject_case->expected,
                          trial->answer->str) < FS_WORDING;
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
            if (catches(trial, tried, pitfall) &&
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
