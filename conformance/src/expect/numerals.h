/* Whether two texts write the same floats in different ways. */
#ifndef FS_EXPECT_NUMERALS_H
#define FS_EXPECT_NUMERALS_H

#include "protocol/value.h"

/* In each, a numeral must read back as the same float. */
typedef enum fs_likeness {
    FS_SAME_DIGITS, /* it has a point or an exponent, and the same significant digits */
    FS_AS_SHORT,    /* it has a point or an exponent, and no more significant digits */
    FS_ANY_JSON,    /* it is any JSON number */
    FS_ANY_HEX      /* it is hexadecimal, with 0x and an exponent */
} fs_likeness;

/* Whether `actual` is `expected` with each float rewritten so, and all other text unchanged. */
bool fs_numerals_alike(const char *expected, fs_text actual, fs_likeness likeness);

/* The digits of a decimal numeral from the first to the last that is not 0. The caller frees it. */
char *fs_significant_digits(const char *numeral);

#endif
