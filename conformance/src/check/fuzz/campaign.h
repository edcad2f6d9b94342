/* What the files of this folder share: one run of `floatspec fuzz`, and each of its jobs. */
#ifndef FS_CHECK_FUZZ_CAMPAIGN_H
#define FS_CHECK_FUZZ_CAMPAIGN_H

#include "cases/families/fuzz_seeds.h"
#include "check/check.h"
#include "check/fuzz/edges.h"
#include "check/fuzz/engine.h"
#include "check/fuzz/fuzz.h"
#include "check/sample.h"

typedef enum fs_pass { FS_SOLVES, FS_DRAWS, FS_FUZZES } fs_pass;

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
    gint64 start;        /* of the first input */
    guint fewest_inputs; /* the time is not up before these, a few for each seed */
    double seconds;      /* from the start to the end of the present pass */
    fs_pass pass;
    bool is_first_pass;
    guint job_count;                    /* of the present pass */
    unsigned solver_of[FS_MAX_SOURCES]; /* the number of the job, plus 1 */
    uint64_t inputs;
    uint64_t cases;
    uint64_t failures;
    gint64 time_lost[FS_MAX_OPERATIONS]; /* to the crashes and hangs of each operation */
    int deadly_operations;               /* those that have lost any */
    GError *error;                       /* that stopped a job */
} fs_campaign;

typedef struct fs_fuzz_job {
    fs_campaign *campaign;
    unsigned number;
    bool adds_to_its_share; /* an input that reaches a new edge is to be solved too */
    uint32_t new_edge;      /* one that the last input was the first to reach; or 0 */
    /* The subject's coverage. It is not the engine's map, as the subject runs on after a reply. */
    uint8_t *map;
    int map_id;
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
void *fs_run_fuzz_job(void *data);

/* With the id of the engine's log of comparisons, the subject that writes to it. Otherwise -1. */
bool fs_open_fuzz_subject(fs_fuzz_job *job, int comparisons, GError **error);

/* Whether an input has any case that the selection takes. */
bool fs_input_is_selected(fs_fuzz_job *job, const uint8_t *bytes, size_t size);

/* Whether CPython gives a value for any case of the present input. */
bool fs_input_expects_a_value(const fs_fuzz_job *job);

/* Asks one case alone, and leaves its trace in job->other_trace. The result is valid until the job
 * asks again. */
fs_result fs_trace_case(fs_fuzz_job *job, const fs_case *one);

/* Runs an input and counts its results. Its trace is left in job->trace. */
bool fs_run_fuzz_input(fs_fuzz_job *job, const uint8_t *bytes, size_t size, GError **error);

bool fs_log_comparisons(fs_fuzz_job *job, const fs_target *target, const uint8_t *bytes,
                        size_t size, GError **error);

/* serve.c */

/* Starts the engine of the present pass, and runs its inputs. */
void fs_serve_engine(fs_fuzz_job *job, GError **error);

bool fs_pass_goes_on(fs_campaign *campaign);

/* solving.c
 *
 * The first pass only has AFL++ copy constants from the subject's comparisons into each raw input.
 * It does that only for bytes that it can change without changing the coverage, and in an
 * interpreter nearly every byte of a float changes that. So in this pass it is shown only the
 * input's source, whether it raises, and the edges that random operands do not reach. */

/* Runs that pass. It also tries each keyword, length, width and exponent, which no log leads to. */
void fs_solve(fs_fuzz_job *job, GError **error);

/* Code behind a constant may be wrong for only some values of the other operand. So if an input has
 * just reached a new edge, this runs it with other values. */
void fs_try_other_operands(fs_fuzz_job *job, const uint8_t *bytes, size_t size, GError **error);

/* The second pass runs random inputs of the families. An engine spreads its time over thousands of
 * inputs, and would take minutes to meet a fault that a sweep meets in seconds. */
void fs_draw_inputs(fs_fuzz_job *job, GError **error);

/* Whether the input is of a source that this job solves. */
bool fs_job_solves(const fs_fuzz_job *job, const uint8_t *bytes, size_t size);

/* keywords.c
 *
 * AFL++ cannot copy a whole format into an input, since it changes only the characters that leave
 * the format valid. So such texts are read from the programs that the command names. */
GPtrArray *fs_find_keywords(char *const *command);

/* suspects.c */

/* After an input, with the lock held: looks for the failures that only a rare path leads to. */
void fs_follow_failures(fs_fuzz_job *job);

/* After the last input: puts the suspects to the test, and adds the cases of those that remain to
 * the results. Gives each kept failure its place. */
void fs_settle_suspects(fs_fuzz_job *job);

/* An fs_place_finder, whose context is a job. */
uint32_t fs_place_of(const fs_case *one, void *context);

/* cpython.c */

/* Asks a live CPython, if there is one, about the kept failures, and says what it confirms. That
 * changes no verdict, since it may be the subject itself. */
void fs_confirm_with_cpython(fs_campaign *campaign);

#endif
