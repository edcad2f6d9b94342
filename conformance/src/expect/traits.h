/* Platform traits: what may differ between two right answers. See docs/reference/matching.md. */
#ifndef FS_EXPECT_TRAITS_H
#define FS_EXPECT_TRAITS_H

#include "expect/standard.h"

#define FS_LITTLE_ENDIAN_FORMAT "IEEE, little-endian"
#define FS_BIG_ENDIAN_FORMAT "IEEE, big-endian"

/* Puts whatever is free to vary from run to run or machine to machine (a computed NaN, an address,
 * the C library's wording) in one fixed form, as vector files and baselines hold it. Changed text
 * is taken from `arena`. */
void fs_settle(const fs_standard *standard, const fs_request *request, fs_arena *arena,
               fs_reply *reply);

/* Its parts. The first returns whether there was a NaN. */
bool fs_settle_nans(fs_value *values, size_t count);
void fs_settle_message(const fs_request *request, fs_arena *arena, fs_reply *reply);

/* Whether the sign and payload of a NaN among the results may be any. */
bool fs_nans_are_free(const fs_request *request, bool is_strict);

/* Whether the result of a request to pack is the bytes of a NaN of half or single precision. */
bool fs_is_packed_nan(const fs_request *request, const fs_value *result);

/* Whether it asks for the hash of a NaN, in a version that takes that from the object's address. */
bool fs_hashes_by_identity(const fs_standard *standard, const fs_request *request);

/* Whether the reply refuses a precision in words that only a 64-bit CPython has for it. */
bool fs_needs_wide_sizes(const fs_reply *reply);

/* Whether the case has a NaN with another sign or payload than that of float('nan'). */
bool fs_needs_nan_bits(const fs_request *request, const fs_reply *expected);

/* Whether two floats, ints or bools are equal. */
bool fs_numbers_equal(const fs_value *a, const fs_value *b);

#endif
