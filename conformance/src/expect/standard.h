/* What a subject is held to: a version of CPython, a level, and the traits of its platform. */
#ifndef FS_EXPECT_STANDARD_H
#define FS_EXPECT_STANDARD_H

#include "expect/reference/reference.h"
#include "protocol/features.h"

/* Three nested sets of right answers to the same cases. Strict is the smallest, and documented the
 * largest. */
typedef enum fs_level {
    FS_LEVEL_DEFAULT,
    FS_LEVEL_STRICT,
    FS_LEVEL_DOCUMENTED,
    FS_LEVEL_COUNT
} fs_level;

typedef struct fs_standard {
    const pf_profile *profile;
    fs_level level;
    int hash_bits; /* 61, 31, or 0 for a hash of its own */
    bool keeps_nan_bits;
    fs_features lacking;        /* its adapter did not announce them */
    fs_hash_info declared_hash; /* where that is not CPython's; hash_bits is then 61 */
    fs_widths widths;
    bool is_c_api; /* its suite is that of the C API, and not that of Python code */
    bool has_javascript;
} fs_standard;

/* Whether the subject has the C API or the JavaScript that such a case needs, if it needs either.
 */
static inline bool fs_has_interface(const fs_standard *standard, const fs_operation *operation,
                                    const fs_route *route)
{
    return fs_is_c_api(operation, route)
               ? standard->is_c_api
               : route == NULL || !route->is_javascript || standard->has_javascript;
}

/* Whether such a case is among the shipped and drawn ones for this subject. */
static inline bool fs_is_in_suite(const fs_standard *standard, const fs_operation *operation,
                                  const fs_route *route)
{
    return standard->is_c_api ? fs_is_c_api(operation, route)
                              : fs_has_interface(standard, operation, route);
}

/* The standard of a 64-bit CPython. */
static inline fs_standard fs_full_standard(const pf_profile *profile, fs_level level)
{
    return (fs_standard){
        .profile = profile, .level = level, .hash_bits = 61, .keeps_nan_bits = true};
}

#endif
