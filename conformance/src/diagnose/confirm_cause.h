/* Diagnosis that puts its suspects to the test: see "Diagnosis" in docs/internals/pitfalls.md. */
#ifndef FS_DIAGNOSE_CONFIRM_CAUSE_H
#define FS_DIAGNOSE_CONFIRM_CAUSE_H

#include "diagnose/pitfalls/pitfall.h"

/* Appends to `results` an fs_result for each of these request lines that the subject answers. */
typedef void fs_ask_function(const GPtrArray *lines, GArray *results, void *context);

/* Sets the causes of the kept failures, after asking the subject fresh cases on which the suspects
 * differ from the reference and from each other. `hidden` is left out of the catalogue; or NULL. */
void fs_confirm_causes(fs_results *results, fs_judge *judge, const fs_pitfall *hidden,
                       fs_ask_function *ask, void *context);

#endif
