/* Differences that a subject has on purpose, which its user names by rule or by cause. */
#ifndef FS_CHECK_WAIVE_H
#define FS_CHECK_WAIVE_H

#include "check/check.h"

/* Once failures are joined: makes known ones of those that a waiver names, and marks them with the
 * name. A crash or a hang is never on purpose. */
void fs_waive(fs_check *check);

#endif
