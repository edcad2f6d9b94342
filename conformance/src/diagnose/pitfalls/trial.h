/* Trying pitfalls on a list of cases. */
#ifndef FS_DIAGNOSE_PITFALLS_TRIAL_H
#define FS_DIAGNOSE_PITFALLS_TRIAL_H

#include "diagnose/pitfalls/catalogue.h"

typedef struct fs_trial fs_trial;

fs_trial *fs_trial_new(void);
void fs_trial_free(fs_trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_trial, fs_trial_free)

/* Borrows the case. `index` is the caller's name for it. */
void fs_trial_add(fs_trial *trial, const fs_case *one, guint index);

/* Gets a case that the pitfall fails, and its wrong answer. Returns whether to go on. */
typedef bool fs_catch_function(guint index, const char *answer, void *context);

/* Calls `caught` for each case that catches the pitfall. False if `caught` stopped it. */
bool fs_trial_run(fs_trial *trial, const fs_pitfall *pitfall, fs_catch_function *caught,
                  void *context);

/* Whether any case does. */
bool fs_trial_catches(fs_trial *trial, const fs_pitfall *pitfall);

#endif
