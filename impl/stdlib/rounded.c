#include "stdlib/rounded.h"

#include <float.h>
#include <math.h>

#define EXACTLY(name, x)                                                                           \
    MPFR_DECL_INIT(name, DBL_MANT_DIG);                                                            \
    mpfr_set_d(name, x, MPFR_RNDN)

int pfs_wide_lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    int sign;
    return mpfr_lgamma(result, &sign, x, rounding);
}

double pfs_rounded(pfs_wide_function *function, double x)
{
    EXACTLY(operand, x);
    MPFR_DECL_INIT(result, PFS_WIDE_BITS);
    function(result, operand, MPFR_RNDN);
    return mpfr_get_d(result, MPFR_RNDN);
}

static double of_two(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), double x,
                     double y)
{
    EXACTLY(left, x);
    EXACTLY(right, y);
    MPFR_DECL_INIT(result, PFS_WIDE_BITS);
    function(result, left, right, MPFR_RNDN);
    return mpfr_get_d(result, MPFR_RNDN);
}

double pfs_rounded_atan2(double y, double x)
{
    return of_two(mpfr_atan2, y, x);
}

double pfs_rounded_fma(double x, double y, double z)
{
    enum { EXACT_BITS = 3300 }; /* from the largest product down to the least double, or back */
    EXACTLY(left, x);
    EXACTLY(right, y);
    EXACTLY(addend, z);
    MPFR_DECL_INIT(result, EXACT_BITS);
    mpfr_fma(result, left, right, addend, MPFR_RNDN);
    return mpfr_get_d(result, MPFR_RNDN);
}

pf_status pfs_rounded_pow(double x, double y, pf_power *result)
{
    if (!isfinite(x) || !isfinite(y) || x == 0) {
        return pf_pow(x, y, result); /* which needs no C library for these */
    }
    result->is_complex = x < 0 && !pf_is_integer(y);
    const double size = of_two(mpfr_pow, result->is_complex ? -x : x, y);
    const double angle = 3.141592653589793 * y;
    result->real = result->is_complex ? size * pfs_rounded(mpfr_cos, angle) : size;
    result->imag = result->is_complex ? size * pfs_rounded(mpfr_sin, angle) : 0.0;
    return isinf(size) ? PF_OVERFLOW : PF_OK;
}

void pfs_free_constants(void)
{
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}
