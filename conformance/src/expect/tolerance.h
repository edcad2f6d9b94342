/* How far an inexact function's result may be from CPython's. See docs/reference/matching.md. */
#ifndef FS_EXPECT_TOLERANCE_H
#define FS_EXPECT_TOLERANCE_H

#include "protocol/operation.h"

/* Both ends are included, and -0.0 comes before 0.0. */
typedef struct fs_interval {
    double low;
    double high;
} fs_interval;

/* The right results of an operation whose policy is FS_MATCH_INEXACT, given a finite one. */
fs_interval fs_allowed_results(const fs_request *request, double expected);

bool fs_interval_holds(fs_interval interval, double x);

/* Whether neither operand of a power is a zero, an infinity or a NaN. */
bool fs_has_ordinary_operands(const fs_request *request);

/* Whether the last bit of a real power comes from the C library. */
bool fs_is_inexact_power(const fs_request *request);

/* How far each part of a complex power may be from the expected one. */
double fs_complex_tolerance(const fs_value *expected);

/* The true power of a finite negative base and a fractional exponent. CPython rounds the angle
 * pi * y, so its answer drifts from this as y grows. */
fs_value fs_exact_complex_power(const fs_request *request);

/* How many steps apart two doubles are; UINT64_MAX if either is a NaN. */
uint64_t fs_ulps_between(double x, double y);

#endif
