/* Singles, held in doubles: rounding to 24 bits, and the shortest digits that name one. */
#ifndef FS_EXPECT_REFERENCE_FLOAT32_MATH_H
#define FS_EXPECT_REFERENCE_FLOAT32_MATH_H

#include "protocol/value.h"

/* What the last two bits of a single read back as. A float of 30 bits does not store them. */
typedef enum fs_last_bits {
    FS_LAST_BITS_KEPT,
    FS_LAST_BITS_ZERO,
    FS_LAST_BITS_REPEATED /* the two before them */
} fs_last_bits;

/* What the single x reads back as, once it is stored. */
double fs_as_stored(double x, fs_last_bits last_bits);

/* True of infinities, and of a quiet NaN whose payload fits. */
bool fs_is_single(double x);

/* Whether x is midway between two singles. Only then can the double nearest to a number round to
 * another single than the number itself does. */
bool fs_is_midway(double x);

/* The nearest single, or an infinity. A tie goes away from zero if `side` is positive, toward zero
 * if it is negative, and else to even. */
double fs_round_to_single(double x, int side);

/* A single that is like x: near it, or if x is out of range, as far along the range of singles. */
double fs_single_like(double x);

/* Each gives the `side` for a number whose nearest double is x: how its size compares with x's. */
int fs_side_of_ratio(pf_int numerator, pf_int denominator, double x);

/* The text is a numeral that float() or, in base 16, float.fromhex() takes. False unless ASCII. */
bool fs_side_of_numeral(fs_text numeral, int base, double x, int *side);

/* The double whose repr has the fewest digits that read back as the stored single x, and of those
 * the nearest to x. */
double fs_shortest_stand_in(double x, fs_last_bits last_bits);

#endif
