/* Platform traits: what may differ between two right answers. See docs/matching.md. */
#ifndef FS_EXPECT_TRAITS_H
#define FS_EXPECT_TRAITS_H

#include "expect/judge.h"

/* Puts whatever is free to vary in one fixed form. Changed text is taken from `arena`. */
void fs_settle(const fs_standard *standard, const fs_request *request, fs_arena *arena,
               fs_reply *reply);

/* Whether the reply refuses a precision in words that only a 64-bit CPython has for it. */
bool fs_needs_wide_sizes(const fs_reply *reply);

/* Whether two different results of a power are within the tolerance for an inexact one. */
bool fs_powers_agree(const fs_request *request, const fs_value *expected, const fs_value *actual);

/* How far each part of a complex power may be from the expected one. */
double fs_complex_tolerance(const fs_value *expected);

/* Whether two floats, ints or bools are equal. */
bool fs_numbers_equal(const fs_value *a, const fs_value *b);

/* Whether the case has a NaN with another sign or payload than that of float('nan'). */
bool fs_needs_nan_bits(const fs_request *request, const fs_reply *expected);

#endif
