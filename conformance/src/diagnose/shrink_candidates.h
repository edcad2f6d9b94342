/* Candidates for shrinking a request. */
#ifndef FS_DIAGNOSE_SHRINK_CANDIDATES_H
#define FS_DIAGNOSE_SHRINK_CANDIDATES_H

#include "protocol/operation.h"

/* A new array of request lines for the same operation that are like `request` and may be simpler.
 * Some are not simpler, some repeat, and some give the operation a kind that it does not take. */
GPtrArray *fs_shrink_candidates(const fs_request *request);

/* Appends the request with one number moved by the least amount. */
void fs_add_neighbours(const fs_request *request, GPtrArray *lines);

#endif
