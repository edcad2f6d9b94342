/* Requests that are likely to share a bug with a given one. Each function appends new lines to
 * `lines`; some are malformed, as those of fs_shrink_candidates are. */
#ifndef FS_DIAGNOSE_RELATIVES_H
#define FS_DIAGNOSE_RELATIVES_H

#include "protocol/operation.h"

/* The same question put more plainly: with a finite float for an int or an infinity, a value for an
 * object, with a plain spec, or to an operation that usually shares its code, as the six
 * comparisons do. */
void fs_add_siblings(const fs_request *request, GPtrArray *lines);

/* The simpler operations that its answer is made from, as divmod's is from // and %. */
void fs_add_steps(const fs_request *request, GPtrArray *lines);

/* The request with one number moved by the least amount. */
void fs_add_neighbours(const fs_request *request, GPtrArray *lines);

/* Whether it has a width or a precision that could take a subject seconds or gigabytes. */
bool fs_is_costly(const fs_request *request);

#endif
