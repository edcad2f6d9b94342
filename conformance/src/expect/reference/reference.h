/* libpyfloat as a subject: builds a request's objects, goes through their slots, writes the reply.
 * One thread uses a reference at a time. */
#ifndef FS_EXPECT_REFERENCE_REFERENCE_H
#define FS_EXPECT_REFERENCE_REFERENCE_H

#include <pyfloat/object.h>
#include <pyfloat/profile.h>

#include "expect/reference/declared_hash.h"
#include "expect/reference/float32_math.h"

typedef struct fs_reference fs_reference;

/* `hash_bits` is 61 or 31. */
fs_reference *fs_reference_new(const pf_profile *profile, int hash_bits);
void fs_reference_free(fs_reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_reference, fs_reference_free)

/* From now on, hashes follow these and not the width. */
void fs_reference_declare_hash(fs_reference *reference, fs_hash_info declared);

/* How narrow a subject's numbers are; all zero for CPython's. */
typedef struct fs_widths {
    bool is_binary32;
    int int_bits;           /* with the sign; 0 for any size */
    fs_last_bits last_bits; /* of a binary32 */
} fs_widths;

static inline bool fs_is_narrow(fs_widths widths)
{
    return widths.is_binary32 || widths.int_bits != 0;
}

/* From now on, answers are those of fs_narrow_answer. */
void fs_reference_narrow(fs_reference *reference, fs_widths widths);

fs_widths fs_reference_widths(const fs_reference *reference);
const pf_profile *fs_reference_profile(const fs_reference *reference);
int fs_reference_hash_bits(const fs_reference *reference);

/* Appends the reply, as fs_put_reply does. It is `unsupported` for an operation that the profile
 * lacks, past a stated limit of the library, and for what is not float's business, such as a struct
 * code other than one of e, f and d after one of <, > and !. */
void fs_reference_answer(fs_reference *reference, const fs_request *request, GString *reply);

/* The same at CPython's widths, though the steps of a program are still narrowed. */
void fs_reference_wide_answer(fs_reference *reference, const fs_request *request, GString *reply);

#endif
