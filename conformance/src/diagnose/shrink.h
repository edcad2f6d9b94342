/* Finding, on the live subject, the simplest case that fails as a given one does. */
#ifndef FS_DIAGNOSE_SHRINK_H
#define FS_DIAGNOSE_SHRINK_H

#include "diagnose/follow_up.h"
#include "diagnose/operand_features.h"

typedef struct fs_shrinker fs_shrinker;

/* After diagnosis. Every result that it gives is the follow_up's. */
fs_shrinker *fs_shrinker_new(fs_diagnosis *diagnosis, fs_follow_up *follow_up);
void fs_shrinker_free(fs_shrinker *shrinker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_shrinker, fs_shrinker_free)

/* The simplest case that has the failure's symptom and cause. With `may_move` it can be of a
 * sibling operation. NULL if the subject cannot be asked, or the failure is not the reference's. */
const fs_result *fs_shrink(fs_shrinker *shrinker, const fs_result *failure, bool may_move);

/* From a shrunk case, the shrunk case of the simplest failing operation that it rests on, or else
 * itself. */
const fs_result *fs_trace(fs_shrinker *shrinker, const fs_result *shrunk);

/* A new array of the results of later sibling operations that, on the same operands, should give
 * the failure's right answer and give its wrong one. */
GPtrArray *fs_twins_of(fs_shrinker *shrinker, const fs_result *failure);

/* For a failure with a cause: a simpler case with the same right and wrong value, which
 * no named cause explains. That shows the bug to be wider than the cause. Or NULL. */
const fs_result *fs_unexplained_twin(fs_shrinker *shrinker, const fs_result *failure);

/* A cause that diagnosis named, and that gives this result's answer; or NULL. */
const fs_cause *fs_cause_of(fs_shrinker *shrinker, const fs_result *result);

/* Negative if `a` makes the better example. */
int fs_compare_simplicity(fs_shrinker *shrinker, const fs_result *a, const fs_result *b);

#endif
