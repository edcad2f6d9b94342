/* A negative base to a fractional power. CPython rounds the angle pi * y before it takes the sine
 * and the cosine, so its result drifts from the true one as y grows. Both are right answers. */
#ifndef FS_EXPECT_RULES_COMPLEX_POWER_H
#define FS_EXPECT_RULES_COMPLEX_POWER_H

#include "protocol/value.h"

/* The true x ** y as a complex value, for a finite x < 0 and a finite y that is not whole. */
fs_value fs_true_complex_power(double x, double y);

#endif
