/* A bounded sample of a sweep's results. It does not depend on the order in which they come. */
#ifndef FS_CHECK_SAMPLE_H
#define FS_CHECK_SAMPLE_H

#include "subject/results.h"

/* Distinct requests kept for each group, operation, verdict, fault, waiver and place. */
enum { FS_SAMPLE_SIZE = 128 };

typedef struct fs_sample fs_sample;

fs_sample *fs_sample_new(void);
void fs_sample_free(fs_sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_sample, fs_sample_free)

/* Copies what it keeps. */
void fs_sample_add(fs_sample *sample, const fs_result *result);

/* Keeps the sample in `results`, with weights that add up to the number of results added.
 * Their cases become the judge's. */
void fs_sample_deliver(const fs_sample *sample, fs_judge *judge, fs_results *results);

#endif
