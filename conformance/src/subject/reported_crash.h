/* The driver of a compiled subject outlives a crash or a hang, and replies `crash s:DETAIL` or
 * `timeout s:DETAIL`. */
#ifndef FS_SUBJECT_REPORTED_CRASH_H
#define FS_SUBJECT_REPORTED_CRASH_H

#include "subject/subject.h"

/* The exchange as if the subject had died of what such a reply tells; any other as it is. */
fs_exchange fs_with_reported_crash(const fs_exchange *exchange);

#endif
