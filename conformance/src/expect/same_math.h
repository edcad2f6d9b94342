/* The C library's inexact functions differ in their last bits between systems, and MinGW's fma and
 * round are not exact. These names stand for MPFR's instead, so that cases, rules and named causes
 * are the same everywhere. The build includes this first in each file of the folders that need it.
 */
#ifndef FS_EXPECT_SAME_MATH_H
#define FS_EXPECT_SAME_MATH_H

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include "stdlib/rounded.h"

static inline double fs_same_pow(double x, double y)
{
    MPFR_DECL_INIT(base, PFS_WIDE_BITS);
    MPFR_DECL_INIT(exponent, PFS_WIDE_BITS);
    mpfr_set_d(base, x, MPFR_RNDN);
    mpfr_set_d(exponent, y, MPFR_RNDN);
    mpfr_pow(base, base, exponent, MPFR_RNDN);
    return mpfr_get_d(base, MPFR_RNDN);
}

#define asin(x) pfs_rounded(mpfr_asin, x)
#define atan(x) pfs_rounded(mpfr_atan, x)
#define cos(x) pfs_rounded(mpfr_cos, x)
#define erf(x) pfs_rounded(mpfr_erf, x)
#define exp(x) pfs_rounded(mpfr_exp, x)
#define lgamma(x) pfs_rounded(pfs_wide_lgamma, x)
#define log(x) pfs_rounded(mpfr_log, x)
#define log10(x) pfs_rounded(mpfr_log10, x)
#define log2(x) pfs_rounded(mpfr_log2, x)
#define round(x) pfs_rounded(mpfr_rint_round, x)
#define sin(x) pfs_rounded(mpfr_sin, x)
#define tgamma(x) pfs_rounded(mpfr_gamma, x)
#define fma(x, y, z) pfs_rounded_fma(x, y, z)
#define pow(x, y) fs_same_pow(x, y)
#define pf_pow(x, y, result) pfs_rounded_pow(x, y, result)

#endif
