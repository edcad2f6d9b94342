/* The call of the C API that a request stands for. */
#ifndef FS_PROTOCOL_C_CALLS_H
#define FS_PROTOCOL_C_CALLS_H

#include "protocol/route.h"

/* An expression over a, b and c, whose functions are those of adapters/c_api/calls.py. NULL if the
 * request is not of the C API, or its route has no call for it. */
const char *fs_c_call(const fs_request *request);

#endif
