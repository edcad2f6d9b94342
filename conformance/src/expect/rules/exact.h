/* Exact results, which the documentation allows where CPython's own recipe rounds on the way. */
#ifndef FS_EXPECT_RULES_EXACT_H
#define FS_EXPECT_RULES_EXACT_H

#include "protocol/value.h"

/* The floor of the exact x / y, rounded to the nearest double or downward. Both are finite, and y
 * is not zero. */
double fs_exact_floor_quotient(double x, double y, bool downward);

typedef struct fs_exact_sum {
    double nearest;    /* the exact sum, rounded once; perhaps an infinity */
    double size;       /* the sum of the sizes of the terms */
    bool never_rounds; /* adding from the left is exact at every step, as it is among ints */
} fs_exact_sum;

/* Of finite floats and ints, after `start` unless that is None. */
fs_exact_sum fs_sum_exactly(const fs_value *start, fs_list terms);

#endif
