/* Matching: whether a subject's reply is the expected one. See docs/matching.md. */
#ifndef FS_EXPECT_JUDGE_H
#define FS_EXPECT_JUDGE_H

#include "expect/reference/reference.h"
#include "protocol/features.h"

/* What a subject is held to: a version, a strictness and its platform's traits. */
typedef struct fs_standard {
    const pf_profile *profile;
    bool strict;
    int hash_bits; /* 61, 31, or 0 for a hash of its own */
    bool keeps_nan_bits;
    fs_features lacking;        /* its adapter did not announce them */
    fs_hash_info declared_hash; /* where that is not CPython's; hash_bits is then 61 */
    fs_widths widths;
    int edition; /* whose matching holds; 0 for the newest */
} fs_standard;

/* Each KEY=VALUE that a baseline must share with its runs. A default that later releases may add a
 * choice to is left out. The caller frees them. */
char **fs_standard_traits(const fs_standard *standard);

/* The standard of a 64-bit CPython. */
static inline fs_standard fs_full_standard(const pf_profile *profile, bool strict)
{
    return (fs_standard){
        .profile = profile, .strict = strict, .hash_bits = 61, .keeps_nan_bits = true};
}

/* Worst first. The judge gives those from FS_WRONG_VALUE on. */
typedef enum fs_fault {
    FS_CRASHED,
    FS_HUNG,
    FS_WRONG_VALUE,     /* also a value for an exception, and a reply that does not parse */
    FS_WRONG_EXCEPTION, /* another type, or an exception for a value */
    FS_MISSING,         /* unsupported, or an exception that says the feature is absent */
    FS_WORDING,
    FS_NO_FAULT
} fs_fault;

/* One thread uses a judge at a time. */
typedef struct fs_judge fs_judge;

fs_judge *fs_judge_new(fs_standard standard);
void fs_judge_free(fs_judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_judge, fs_judge_free)

const fs_standard *fs_judge_standard(const fs_judge *judge);

/* The judge's own reference, at its profile and hash width. */
fs_reference *fs_judge_reference(fs_judge *judge);

/* Below, `request` and `expected` are well-formed; `actual` may be any text. */

/* False if the standard says nothing of this case, which is then neither asked nor counted: an
 * internal without strict, an operation of a later version, a feature that is lacking, a value of a
 * hash of the subject's own, the bits of a NaN that it cannot hold, or `unsupported` as the
 * expectation. */
bool fs_judge_applies(fs_judge *judge, const char *request, const char *expected);

/* Equal texts cost one comparison. Platform traits and errata are allowed for. */
fs_fault fs_judge_reply(fs_judge *judge, const char *request, const char *expected,
                        const char *actual);

/* Appends `reply` with whatever is free to vary from run to run or machine to machine (a computed
 * NaN, an address, the C library's wording) in one fixed form, as vector files hold it. */
void fs_judge_settle(fs_judge *judge, const char *request, const char *reply, GString *settled);

/* How many steps apart two doubles are; UINT64_MAX if either is a NaN. */
uint64_t fs_ulps_between(double x, double y);

#endif
