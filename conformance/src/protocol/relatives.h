/* Requests that are likely to share a bug with a given one. Each function appends new lines to
 * `lines`; some of them are malformed. */
#ifndef FS_PROTOCOL_RELATIVES_H
#define FS_PROTOCOL_RELATIVES_H

#include "protocol/operation.h"

void fs_add_request(GPtrArray *lines, const fs_request *request);

/* The same question put more plainly: with a finite float for an int or an infinity, a value for an
 * object, with a plain spec, or to an operation that usually shares its code, as the six
 * comparisons do. */
void fs_add_siblings(const fs_request *request, GPtrArray *lines);

/* The simpler operations that its answer is made from, as divmod's is from // and %. */
void fs_add_steps(const fs_request *request, GPtrArray *lines);

/* Whether it has a width or a precision that could take a subject seconds or gigabytes. */
bool fs_is_costly(const fs_request *request);

#endif
