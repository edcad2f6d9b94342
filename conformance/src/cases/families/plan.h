/* The cases of a sweep, in numbered steps, with the reference's answers. A step's cases depend on
 * the plan and the standard alone, so steps can be shared out in any way. */
#ifndef FS_CASES_FAMILIES_PLAN_H
#define FS_CASES_FAMILIES_PLAN_H

#include "base/error.h"
#include "cases/selection.h"

#define FS_MAX_STEPS (UINT64_C(1) << 48)

/* Without modes or inputs, a plan is seeded: it has FS_MAX_STEPS steps of exactly one case each. */
typedef struct fs_plan_spec {
    uint64_t seed;
    char **modes;            /* exhaustive ones, ending with NULL; or NULL */
    const GPtrArray *inputs; /* of fs_input; or NULL */
    fs_selection selection;  /* its shard is the caller's business */
    int known_edition;       /* a later case is newer than the baseline; 0 for none */
} fs_plan_spec;

/* Borrows what its spec points to. Threads may share it. */
typedef struct fs_plan fs_plan;

/* NULL with an error for an unknown mode, or if the plan or any --only glob selects nothing. */
fs_plan *fs_plan_new(const fs_plan_spec *spec, const fs_standard *standard, GError **error);
void fs_plan_free(fs_plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_plan, fs_plan_free)

uint64_t fs_plan_steps(const fs_plan *plan);

/* The case is made by the reader's judge, which the caller may tell to forget it. */
typedef void fs_case_function(const fs_case *drawn, void *context);

/* One thread's access to a plan. Its judge has the standard that the plan was made for. */
typedef struct fs_plan_reader fs_plan_reader;

fs_plan_reader *fs_plan_reader_new(const fs_plan *plan, fs_judge *judge);
void fs_plan_reader_free(fs_plan_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_plan_reader, fs_plan_reader_free)

/* Calls `each` for every selected case of the step. In a seeded plan, one that is not checked is
 * followed by another in its place. */
void fs_plan_read(fs_plan_reader *reader, uint64_t step, fs_case_function *each, void *context);

#endif
