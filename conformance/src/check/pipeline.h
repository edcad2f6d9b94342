/* Asking a subject the cases of a plan, while the next are drawn and the last are judged. */
#ifndef FS_CHECK_PIPELINE_H
#define FS_CHECK_PIPELINE_H

#include "cases/families/plan.h"
#include "check/check.h"

typedef struct fs_extent {
    uint64_t steps; /* of all shards together */
    double seconds; /* 0 for no limit */
} fs_extent;

/* Counts this shard's cases in the check's results and keeps a sample, showing progress on standard
 * error. Sets `reached` to the steps covered: fewer than the extent's if time ran out, an interrupt
 * came, or the subject could not be restarted. */
bool fs_run_pipeline(fs_check *check, const fs_plan *plan, fs_extent extent, uint64_t *reached,
                     GError **error);

#endif
