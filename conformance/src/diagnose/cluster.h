/* Deciding which failures are one finding: see docs/reference/reports.md. */
#ifndef FS_DIAGNOSE_CLUSTER_H
#define FS_DIAGNOSE_CLUSTER_H

#include "diagnose/follow_up.h"

/* After diagnosis: gives each kept failure its finding, and keeps each
 * finding's shrunk case as one more result, of no weight, which borrows from the follow_up. */
void fs_cluster_failures(fs_diagnosis *diagnosis, fs_follow_up *follow_up);

#endif
