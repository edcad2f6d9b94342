/* The selection of --quick. */
#ifndef FS_CASES_QUICK_H
#define FS_CASES_QUICK_H

#include "cases/selection.h"

enum { FS_QUICK_LIMIT = 3000 };

/* Cuts an array of fs_case down to FS_QUICK_LIMIT, in the same order. It keeps the requests that
 * vectors/quick.txt lists up to `edition` (0 for all), which between them catch every pitfall, and
 * then up to `from_groups` cases that are spread over all the groups. */
bool fs_keep_quick(GPtrArray *cases, int edition, guint from_groups, GError **error);

#endif
