/* A fuzzing engine, AFL++ or libFuzzer, for which this process stands in as the target. */
#ifndef FS_CHECK_FUZZ_ENGINE_H
#define FS_CHECK_FUZZ_ENGINE_H

#include "os/engine_link.h"
#include "subject/subject.h"

typedef struct fs_engine_options {
    bool is_libfuzzer;
    size_t map_size;
    const char *directory; /* temporary, and shared by the jobs; it holds the directory "seeds" */
    uint32_t seed;
    bool only_solves; /* AFL++ then starts from "seeds-JOB", and ends when it has solved them */
} fs_engine_options;

/* Sets the size of the subject's map. An error that says how to build it, if it has none. */
bool fs_measure_map(const fs_subject_spec *subject, size_t *map_size, GError **error);

/* Once, before any job: an error that says how to install the engine, if it is missing. */
bool fs_prepare_engine(const fs_engine_options *options, GError **error);

typedef struct fs_engine fs_engine;

/* AFL++ runs two targets: one for coverage, and one that also logs its comparisons. */
typedef struct fs_target {
    fs_engine_link *link;
    int comparisons; /* the id of the shared memory for their log; or -1 */
    int process;
} fs_target;

/* Starts the engine of one job and waits for its first target. */
fs_engine *fs_engine_start(const fs_engine_options *options, unsigned job, GError **error);

void fs_engine_free(fs_engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_engine, fs_engine_free)

/* Waits a little for an input. Returns the target that is to run it, or else NULL, with an error if
 * the engine has ended. */
const fs_target *fs_engine_next(fs_engine *engine, GError **error);

/* Tells the engine that the input has been run. It is never told of a failure, and so goes on. */
void fs_engine_answer(const fs_target *target);

#endif
