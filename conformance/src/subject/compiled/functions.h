/* Which functions a compiled subject is given: one for each operation, route and kinds of operands
 * that cases have, within what builds in a minute or two. adapters/compiled gives them types. */
#ifndef FS_SUBJECT_COMPILED_FUNCTIONS_H
#define FS_SUBJECT_COMPILED_FUNCTIONS_H

#include <jansson.h>

#include "cases/selection.h"

/* Adds the function that a request needs to `functions`, a JSON object, unless it is there. */
void fs_plan_function(json_t *functions, const char *request);

/* Adds the usual functions for the cases that `selection` admits, and their plain forms. */
void fs_plan_usual_functions(json_t *functions, const GPtrArray *cases,
                             const fs_selection *selection);

/* Appends the names of the operations and routes that the usual functions have. */
void fs_put_usual_features(GString *names);

#endif
