/* Smaller trees for a failing program. */
#ifndef FS_DIAGNOSE_SHRINK_CANDIDATES_PROGRAM_H
#define FS_DIAGNOSE_SHRINK_CANDIDATES_PROGRAM_H

#include "protocol/message.h"

/* Adds new strings: requests with a statement left out, or a part replaced by a part of it or by a
 * plain literal. Not all of them need be well-formed. */
void fs_simpler_programs(const fs_request *request, GPtrArray *lines);

#endif
