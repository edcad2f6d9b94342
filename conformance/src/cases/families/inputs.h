/* Fuzzer inputs, read from a corpus. */
#ifndef FS_CASES_FAMILIES_INPUTS_H
#define FS_CASES_FAMILIES_INPUTS_H

#include "base/error.h"

typedef struct fs_input {
    const char *area; /* one of fs_areas */
    char *bytes;
    size_t size;
} fs_input;

/* An empty array that owns its elements, which are fs_input. */
GPtrArray *fs_inputs_new(void);

/* Adds a file, or the files under a directory in order of name, leaving out hidden ones. An input's
 * area is the name of its directory; where that is no area, it is `area`, and if that is NULL the
 * file is left out. Finding no input is an error. */
bool fs_inputs_add(GPtrArray *inputs, const char *path, const char *area, GError **error);

#endif
