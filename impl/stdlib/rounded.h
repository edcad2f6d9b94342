/* Inexact functions from MPFR, which gives the same bits on every machine. The host's C library
 * never decides an expected answer. */
#ifndef PFS_ROUNDED_H
#define PFS_ROUNDED_H

#include <mpfr.h>
#include <pyfloat/number.h>

/* Results are computed to this many bits and then rounded to a double. Rounding twice goes wrong
 * for about one operand in 2**67. */
enum { PFS_WIDE_BITS = 120 };

typedef int pfs_wide_function(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding);

/* The logarithm of the size of gamma, in that form. */
pfs_wide_function pfs_wide_lgamma;

double pfs_rounded(pfs_wide_function *function, double x);
double pfs_rounded_atan2(double y, double x);
double pfs_rounded_fma(double x, double y, double z);

/* As pf_pow. */
pf_status pfs_rounded_pow(double x, double y, pf_power *result);

/* Frees the constants that MPFR has computed for this thread. */
void pfs_free_constants(void);

#endif
