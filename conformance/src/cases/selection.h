/* Which cases a command is about. The selection is the same for every subject. */
#ifndef FS_CASES_SELECTION_H
#define FS_CASES_SELECTION_H

#include "cases/vectors/vectors.h"

/* Each list ends with NULL, or is NULL. */
typedef struct fs_selection {
    char **vectors; /* paths; NULL for the shipped ones */
    char **only;    /* globs */
    char **skip;
    char **routes;
    int edition; /* the last to take; 0 for all */
    gboolean quick;
    unsigned shard; /* from 1 */
    unsigned shard_count;
} fs_selection;

/* Whether a case is of a chosen edition and route, and the globs let it through by its area, its
 * group, its group's rule or its operation. */
bool fs_selection_admits(const fs_selection *selection, const fs_case *one);

/* Keeps in an array of fs_case those that are admitted. An error if an --only glob selects none. */
bool fs_selection_filter(const fs_selection *selection, GPtrArray *cases, GError **error);

/* Keeps those of the selection's shard. An error if there are none. */
bool fs_selection_take_shard(const fs_selection *selection, GPtrArray *cases, GError **error);

/* A new array of the cases that are left after those two and --quick. */
GPtrArray *fs_select_cases(const fs_selection *selection, const fs_vectors *vectors,
                           fs_judge *judge, GError **error);

/* Keeps the cases of which `test` is true, in their order. */
typedef bool fs_case_test(const fs_case *one, const void *context);
void fs_keep_cases(GPtrArray *cases, fs_case_test *test, const void *context);

#endif
