/* Choosing a passing case to show beside a failure. */
#ifndef FS_DIAGNOSE_NEAREST_PASS_H
#define FS_DIAGNOSE_NEAREST_PASS_H

#include "diagnose/follow_up.h"

/* Of the passing cases that are near the failure in meaning, the one that reads most like it; or
 * NULL. Each number in it is within a factor of 16 of the failure's, unless that is a zero, an
 * infinity or a NaN. */
const fs_result *fs_nearest_pass(fs_follow_up *follow_up, const fs_result *failure);

#endif
