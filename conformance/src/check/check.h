/* What `run`, `sweep` and `fuzz` share: opening the subject before the cases, and finishing after
 * them. */
#ifndef FS_CHECK_CHECK_H
#define FS_CHECK_CHECK_H

#include "check/known_faults.h"
#include "check/settings.h"

/* The place of a failing case in the subject; or 0. */
typedef uint32_t fs_place_finder(const fs_case *one, void *context);

typedef struct fs_check {
    const fs_settings *settings;
    fs_subject_spec spec;
    fs_identity identity;
    fs_subject *subject; /* NULL when the replies come from a file, and after the last case */
    bool is_live;        /* more processes of the subject can be started */
    fs_judge *judge;
    fs_baseline *baseline;         /* these three may be NULL */
    fs_known_faults *known_faults; /* in place of the baseline */
    fs_waivers *waivers;
    int known_edition; /* later cases are newer than the baseline; 0 for none */
    int last_edition;  /* the latest that the command has cases of */
    fs_results *results;
    uint64_t available; /* the size of the whole suite; 0 if the cases are not from it */
    GPtrArray *notices;
    GChecksum *fingerprint;      /* the command feeds it what all the shards together cover */
    bool is_sweep;               /* which may take longer over a crash or a hang */
    GError *unfinished;          /* why it cannot vouch for all that was asked of it; or NULL */
    const char *findings_path;   /* of a vector file to add the findings to; or NULL */
    fs_place_finder *find_place; /* or NULL */
    void *place_context;
} fs_check;

/* Fills a zeroed `check`: loads the baseline, opens the subject, picks the standard. With an
 * `identity`, no subject is opened. */
bool fs_check_begin(fs_check *check, const fs_settings *settings, const fs_identity *identity,
                    GError **error);
void fs_check_clear(fs_check *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fs_check, fs_check_clear)

/* For cases that are drawn, and not read from vectors. With `by_fault`, the baseline gives way to
 * the faults that it knows. */
bool fs_check_begin_drawing(fs_check *check, bool by_fault, GError **error);

/* Holds the result of such a case against either, and counts it. */
void fs_check_drawn(fs_check *check, fs_result *result);

/* Prints a notice on standard error and keeps it for the report. */
void fs_check_notice(fs_check *check, const char *format, ...) G_GNUC_PRINTF(2, 3);

void fs_check_fingerprint(fs_check *check, const char *text);

/* Counts a selected case that is not asked. */
void fs_check_pass_over(fs_check *check, const fs_case *one);

/* Counts a result that the baseline has seen, after any waiver. Its verdict is then final. */
void fs_check_count(fs_check *check, fs_result *result);

/* Lets the subject exit and updates the baseline if asked. Then diagnoses the failures, writes the
 * report, and returns the exit status, which diagnosis does not change. */
int fs_check_finish(fs_check *check, GError **error);

/* --jobs, or else as many as the machine can run and this many cases are worth. */
unsigned fs_check_job_count(const fs_check *check, uint64_t cases);

/* Calls `work` once for each of `count` subjects, all at once, and lets each exit. Job 0 runs on
 * this thread, and takes the check's own subject if that is still there. */
typedef void fs_job_function(unsigned job, fs_subject *subject, void *context);
bool fs_check_run_jobs(fs_check *check, unsigned count, fs_job_function *work, void *context,
                       GError **error);

#endif
