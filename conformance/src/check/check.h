/* What `run` and `sweep` share: opening the subject before the cases, and concluding after them. */
#ifndef FS_CHECK_CHECK_H
#define FS_CHECK_CHECK_H

#include "baseline/baseline.h"
#include "check/settings.h"

typedef struct fs_check {
    const fs_settings *settings; /* points to `resolved` */
    fs_settings resolved;        /* borrows from those given; its edition is set */
    bool is_pinned;              /* to an earlier edition, by the baseline alone */
    fs_identity identity;
    fs_subject *subject; /* NULL when the replies come from a file */
    fs_judge *judge;
    fs_baseline *baseline; /* or NULL */
    fs_results *results;
    GPtrArray *notices;
    GChecksum *digest;  /* the command feeds it what all the shards together cover */
    bool is_sweep;      /* which may take longer over a crash or a hang */
    GError *unfinished; /* why it cannot vouch for all that was asked of it; or NULL */
} fs_check;

/* Fills a zeroed `check`: loads the baseline, opens the subject, picks the standard. With an
 * `identity`, no subject is opened. */
bool fs_check_begin(fs_check *check, const fs_settings *settings, const fs_identity *identity,
                    GError **error);
void fs_check_clear(fs_check *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fs_check, fs_check_clear)

/* Prints a notice on standard error and keeps it for the report. */
void fs_check_notice(fs_check *check, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For a pinned check: says how many of `things` it leaves out, and how to take them in. */
void fs_check_note_newer(fs_check *check, size_t count, const char *things);

/* Diagnoses, shrinks and joins the failures, confirms reproducers, updates the baseline if asked,
 * writes the report, and returns the exit status. */
int fs_check_finish(fs_check *check, GError **error);

/* Calls `work` once for each of settings->jobs subjects, all at once: job 0 on this thread with the
 * check's own subject and judge, each other on a thread with its own. */
typedef void fs_job_function(unsigned job, fs_subject *subject, fs_judge *judge, void *context);
bool fs_check_run_jobs(fs_check *check, fs_job_function *work, void *context, GError **error);

#endif
