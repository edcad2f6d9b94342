/* The id of a finding. It says which cases can show the finding, so that `run --finding` needs no
 * earlier report. */
#ifndef FS_DIAGNOSE_FINDING_ID_H
#define FS_DIAGNOSE_FINDING_ID_H

#include "base/error.h"
#include "diagnose/operand_features.h"
#include "expect/case.h"

/* Starts the id of a finding without a cause whose cases were drawn, and are in no vector. */
#define FS_DRAWN_PREFIX "sweep-"

/* A new id from the key by which failures are clustered, such as "wrong-value:round:value+int".
 * Reports of release 0.1 hold such keys as their ids. An id comes back as it is. */
char *fs_finding_id(const char *key);

/* The unusual operands that a finding without a cause needs. */
fs_operand_features fs_finding_needs(const char *id);

/* Whether the case is one of those of a finding without a cause. */
bool fs_finding_covers(const char *id, const fs_case *one);

/* Keeps the finding's cases in an array of fs_case. An error if the id is none, or has no case. */
bool fs_keep_finding_cases(const char *id, GPtrArray *cases, GError **error);

#endif
