/* The functions of math whose last digits depend on the C library: rules LIBM-N.
 *
 * The values come from MPFR, and so are correctly rounded and share no code with CPython's. */
#ifndef PFS_LIBM_H
#define PFS_LIBM_H

#include "stdlib/call.h"

/* A function of one operand. */
typedef struct pfs_function pfs_function;

extern const pfs_function pfs_exp, pfs_exp2, pfs_expm1, pfs_log, pfs_log2, pfs_log10, pfs_log1p,
    pfs_cbrt, pfs_sin, pfs_cos, pfs_tan, pfs_asin, pfs_acos, pfs_atan, pfs_sinh, pfs_cosh, pfs_tanh,
    pfs_asinh, pfs_acosh, pfs_atanh, pfs_erf, pfs_erfc, pfs_gamma, pfs_lgamma, pfs_degrees,
    pfs_radians;

bool pfs_apply(pfs_call *call, const pfs_function *function, pfs_number operand, double *result);

/* math.log(operand, base) and math.pow(x, y). C's atan2 is Python's. */
bool pfs_log_to_base(pfs_call *call, pfs_number operand, pfs_number base, double *result);
bool pfs_pow(pfs_call *call, double x, double y, double *result);

/* math.hypot(*point) and math.dist(from, to). */
bool pfs_hypot(pfs_call *call, pfs_list point, double *result);
bool pfs_dist(pfs_call *call, pfs_list from, pfs_list to, double *result);

#endif
