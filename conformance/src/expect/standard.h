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
} fs_standard;

/* The standard of a 64-bit CPython. */
static inline fs_standard fs_full_standard(const pf_profile *profile, fs_level level)
{
    return (fs_standard){
        .profile = profile, .level = level, .hash_bits = 61, .keeps_nan_bits = true};
}

#endif
