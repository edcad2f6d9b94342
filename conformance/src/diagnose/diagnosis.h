/* Explaining the failures of a run. Verdicts are final by then, and nothing here changes one. */
#ifndef FS_DIAGNOSE_DIAGNOSIS_H
#define FS_DIAGNOSE_DIAGNOSIS_H

#include "subject/results.h"

/* How long it waits in all for a slow subject, such as a board. */
enum { FS_DIAGNOSIS_SECONDS = 60 };

/* May give a failure its place, or make it a known one. */
typedef void fs_failure_reviewer(fs_result *failure, void *context);

typedef struct fs_diagnosis {
    fs_results *results;
    fs_judge *judge;
    const fs_subject_spec *spec; /* NULL if the subject cannot be asked */
    bool require_all;
    bool is_compiled;
    bool is_sweep;    /* which may take longer over a crash or a hang */
    bool shows_known; /* the report will show known failures too */
    /* A new failure is shown as it is, since a simpler case may be one that the baseline knows. */
    bool keeps_new_cases;
    const char *rerun;           /* the id of the finding whose cases were asked; or NULL */
    fs_failure_reviewer *review; /* of each failure that diagnosis provokes; or NULL */
    void *review_context;

    fs_subject *subject; /* these are the diagnosis's own */
    struct fs_follow_up *follow_up;
    bool needs_cause; /* failures without one are left out of the findings */
    bool ran_out_of_time;
} fs_diagnosis;

/* Gives each kept failure that the report will show its finding, and its cause if one is proved. */
void fs_diagnose_failures(fs_diagnosis *diagnosis);

/* A process of the subject that can still be asked, started anew if need be; or NULL. */
fs_subject *fs_diagnosis_subject(fs_diagnosis *diagnosis);

/* The results borrow from it, so this comes after the report is made. */
void fs_diagnosis_clear(fs_diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fs_diagnosis, fs_diagnosis_clear)

/* How much there is to read in a case, or in Python source. */
size_t fs_case_complexity(const char *request, const char *expected);
size_t fs_source_complexity(const char *python);

#endif
