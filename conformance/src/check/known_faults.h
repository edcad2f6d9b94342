/* The faults that the baseline of a gate knows, for cases that it does not list. A sweep or a
 * fuzzer draws such cases, and most of their failures are the same faults again.
 *
 * A failure is known if it is listed, or if a cause that explains listed failures gives exactly its
 * answer. Where listed failures have no cause, it is known if it is of their kind: the same
 * operation breaks the same rule in the same way. */
#ifndef FS_CHECK_KNOWN_FAULTS_H
#define FS_CHECK_KNOWN_FAULTS_H

#include "baseline/baseline.h"
#include "check/settings.h"
#include "check/waivers.h"

typedef struct fs_known_faults fs_known_faults;

/* Asks the subject some of the cases that the baseline lists for the shipped vectors. An error
 * if its traits have changed, or if it no longer supports what it did. */
fs_known_faults *fs_known_faults_new(const fs_settings *settings, const fs_standard *standard,
                                     fs_subject *subject, GError **error);
void fs_known_faults_free(fs_known_faults *known);

/* A failure that has a place of its own in the subject is not known by its kind. */
bool fs_is_known_fault(fs_known_faults *known, const fs_result *failure);

/* Whether its operation is known to crash or hang the subject. */
bool fs_may_die_of_known_fault(const fs_known_faults *known, const fs_case *one);

/* The fs_result of each selected case that was asked, and failed as the baseline does not allow. */
const GArray *fs_unlisted_failures(const fs_known_faults *known);

/* The listed cases that were asked and got a wrong reply. */
const GPtrArray *fs_known_cases(const fs_known_faults *known);

#endif
