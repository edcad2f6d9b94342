/* How far the result of an inexact function may be from CPython's. See docs/matching.md. */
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

#endif
