/* What the files of this folder share: one run of `floatspec fuzz`, and each of its jobs. */
#ifndef FS_CHECK_FUZZ_CAMPAIGN_H
#define FS_CHECK_FUZZ_CAMPAIGN_H

#include "cases/families/fuzz_input.h"
#include "check/check.h"
#include "check/fuzz/edges.h"
#include "check/fuzz/engine.h"
#include "check/fuzz/fuzz.h"
#include "check/sample.h"

/* The lock guards the check and everything that changes. */
typedef struct fs_campaign {
    fs_check *check;
    const fs_fuzz_options *options;
    fs_engine_options engine;
    fs_subject_spec oracle; /* without a command unless --oracle was given */
    GMutex lock;
    fs_edges *edges;
    fs_sample *sample;
    GHashTable *suspected; /* from a request to its fs_result: failures that reached a suspect */
    fs_progress *progress;
    gint64 start;
    uint64_t inputs;
    uint64_t cases;
    uint64_t failures;
    gint64 time_lost[FS_MAX_OPERATIONS]; /* to the crashes and hangs of each operation */
    int deadly_operations;               /* those that have lost any */
    GError *error;                       /* that stopped a job */
} fs_campaign;

typedef struct fs_fuzz_job {
    fs_campaign *campaign;
    fs_engine *engine;
    fs_subject *subjects[2]; /* for each of the engine's targets; NULL until it is needed */
    fs_subject *oracle;
    fs_judge *judge;
    fs_input_reader *reader;
    fs_batch *batch;
    GPtrArray *cases; /* these three are of the present input */
    GArray *results;
    GArray *trace;
    GArray *other_trace;
} fs_fuzz_job;

/* job.c */
fs_fuzz_job *fs_fuzz_job_new(fs_campaign *campaign);
void fs_fuzz_job_free(fs_fuzz_job *job);

/* A GThreadFunc: runs the job's engine until the time is up. */
void *fs_run_fuzz_job(void *job);

/* Whether an input has any case that the selection takes. */
bool fs_input_is_selected(fs_fuzz_job *job, const uint8_t *bytes, size_t size);

/* Asks one case alone, and leaves its trace in job->other_trace. The result is valid until the job
 * asks again. */
fs_result fs_trace_case(fs_fuzz_job *job, const fs_case *one);

/* suspects.c */

/* After an input, with the lock held: looks for the failures that only a rare path leads to. */
void fs_follow_failures(fs_fuzz_job *job);

/* After the last input: puts the suspects to the test, and adds the cases of those that remain to
 * the results. Gives each kept failure its place. */
void fs_settle_suspects(fs_fuzz_job *job);

/* An fs_place_finder, whose context is a job. */
uint32_t fs_place_of(const fs_case *one, void *job);

/* cpython.c */

/* Asks a live CPython, if there is one, about the kept failures. One that CPython shares with the
 * subject is a mistake of the reference's, and becomes a pass. */
void fs_confirm_with_cpython(fs_campaign *campaign);

#endif
