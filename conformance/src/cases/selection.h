/* --only, --skip, --route, --documented, --edition and --shard. */
#ifndef FS_CASES_SELECTION_H
#define FS_CASES_SELECTION_H

#include "cases/vectors/vectors.h"

typedef struct fs_selection {
    char **only; /* globs, ending with NULL; or NULL */
    char **skip;
    char **routes;       /* names, likewise */
    gboolean documented; /* leaves out what rests on CPython's behaviour alone */
    int edition;         /* the last to take; 0 for the newest */
    unsigned shard;      /* from 1 */
    unsigned shard_count;
} fs_selection;

/* Whether a case is of a chosen edition and route, and the globs let it through by its area, its
 * group, its rule or its operation. Its basis is judged only once it has an expectation. */
bool fs_selection_admits(const fs_selection *selection, const fs_case *one);

/* Each removes from an array of fs_case those that are not admitted, or are of another shard. */
void fs_selection_filter(const fs_selection *selection, GArray *cases);
void fs_selection_take_shard(const fs_selection *selection, GArray *cases);

#endif
