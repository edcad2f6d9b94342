#include "stdlib/libm.h"

#include "stdlib/internal.h"
#include "stdlib/rounded.h"

#define POSITIVE "expected a positive input"
#define FINITE "expected a finite input, got "
#define WITHIN_ONE "expected a number in range from -1 up to 1, got "
#define NO_POLE "expected a noninteger or positive integer, got "

/* What it means when a finite operand gives an infinity. */
typedef enum infinity_meaning {
    OVERFLOWS,
    IS_POLE,
    IS_POLE_UP_TO_ZERO,
    IS_ANSWER
} infinity_meaning;

struct pfs_function {
    pfs_wide_function *compute;
    const char *domain;
    infinity_meaning infinity;
    bool is_logarithm; /* so it takes an int of any size */
};

static int in_degrees(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_const_pi(result, rounding);
    mpfr_div(result, x, result, rounding);
    return mpfr_mul_ui(result, result, 180, rounding);
}

static int in_radians(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_const_pi(result, rounding);
    mpfr_mul(result, x, result, rounding);
    return mpfr_div_ui(result, result, 180, rounding);
}

const pfs_function pfs_exp = {.compute = mpfr_exp};
const pfs_function pfs_exp2 = {.compute = mpfr_exp2};
const pfs_function pfs_expm1 = {.compute = mpfr_expm1};
const pfs_function pfs_log = {mpfr_log, POSITIVE ", got ", IS_POLE, .is_logarithm = true};
const pfs_function pfs_log2 = {mpfr_log2, POSITIVE ", got ", IS_POLE, .is_logarithm = true};
const pfs_function pfs_log10 = {mpfr_log10, POSITIVE ", got ", IS_POLE, .is_logarithm = true};
const pfs_function pfs_log1p = {mpfr_log1p, "expected argument value > -1, got ",
                                .infinity = IS_POLE};
const pfs_function pfs_cbrt = {.compute = mpfr_cbrt};
const pfs_function pfs_sin = {mpfr_sin, .domain = FINITE};
const pfs_function pfs_cos = {mpfr_cos, .domain = FINITE};
const pfs_function pfs_tan = {mpfr_tan, .domain = FINITE};
const pfs_function pfs_asin = {mpfr_asin, .domain = WITHIN_ONE};
const pfs_function pfs_acos = {mpfr_acos, .domain = WITHIN_ONE};
const pfs_function pfs_atan = {.compute = mpfr_atan};
const pfs_function pfs_sinh = {.compute = mpfr_sinh};
const pfs_function pfs_cosh = {.compute = mpfr_cosh};
const pfs_function pfs_tanh = {.compute = mpfr_tanh};
const pfs_function pfs_asinh = {.compute = mpfr_asinh};
const pfs_function pfs_acosh = {mpfr_acosh,
                                .domain = "expected argument value not less than 1, got "};
const pfs_function pfs_atanh = {mpfr_atanh, "expected a number between -1 and 1, got ",
                                .infinity = IS_POLE};
const pfs_function pfs_erf = {.compute = mpfr_erf};
const pfs_function pfs_erfc = {.compute = mpfr_erfc};
const pfs_function pfs_gamma = {mpfr_gamma, NO_POLE, .infinity = IS_POLE_UP_TO_ZERO};
const pfs_function pfs_lgamma = {pfs_wide_lgamma, NO_POLE, .infinity = IS_POLE_UP_TO_ZERO};
const pfs_function pfs_degrees = {in_degrees, .infinity = IS_ANSWER};
const pfs_function pfs_radians = {.compute = in_radians};

static bool is_pole(const pfs_function *function, double x)
{
    return function->infinity == IS_POLE ||
           (function->infinity == IS_POLE_UP_TO_ZERO && x <= 0 && x == floor(x));
}

static bool logarithm_of_int(pfs_call *call, const pfs_function *logarithm, pf_int n, mpfr_t result)
{
    if (n.negative || n.count == 0) {
        return pfs_behaviour_of(call).names_domain ? pfs_raise(call, "ValueError", POSITIVE)
                                                   : pfs_domain_error(call, NULL, NAN);
    }
    /* As a float that has no limit to its exponent. */
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    mpz_t big;
    pfs_init_int(big, n);
    mpfr_set_z(x, big, MPFR_RNDN);
    mpz_clear(big);
    logarithm->compute(result, x, MPFR_RNDN);
    return true;
}

static bool apply_unrounded(pfs_call *call, const pfs_function *function, pfs_number operand,
                            mpfr_t result)
{
    if (function->is_logarithm && operand.kind != PFS_FLOAT) {
        return logarithm_of_int(call, function, operand.integer, result);
    }
    double x;
    if (!pfs_as_double(call, operand, &x)) {
        return false;
    }
    MPFR_DECL_INIT(exact, DBL_MANT_DIG);
    mpfr_set_d(exact, x, MPFR_RNDN);
    function->compute(result, exact, MPFR_RNDN);
    const bool leaves_floats = isinf(mpfr_get_d(result, MPFR_RNDN)) && isfinite(x);
    if ((mpfr_nan_p(result) && !isnan(x)) || (leaves_floats && is_pole(function, x))) {
        return pfs_domain_error(call, function->domain, x);
    }
    return !leaves_floats || function->infinity == IS_ANSWER || pfs_range_error(call);
}

bool pfs_apply(pfs_call *call, const pfs_function *function, pfs_number operand, double *result)
{
    MPFR_DECL_INIT(y, PFS_WIDE_BITS);
    return apply_unrounded(call, function, operand, y) &&
           pfs_give(result, mpfr_get_d(y, MPFR_RNDN));
}

bool pfs_log_to_base(pfs_call *call, pfs_number operand, pfs_number base, double *result)
{
    MPFR_DECL_INIT(above, PFS_WIDE_BITS);
    MPFR_DECL_INIT(below, PFS_WIDE_BITS);
    if (!apply_unrounded(call, &pfs_log, operand, above) ||
        !apply_unrounded(call, &pfs_log, base, below)) {
        return false;
    }
    if (mpfr_zero_p(below)) {
        return pfs_raise(call, "ZeroDivisionError",
                         pfs_behaviour_of(call).shortens_division ? "division by zero"
                                                                  : "float division by zero");
    }
    mpfr_div(above, above, below, MPFR_RNDN);
    return pfs_give(result, mpfr_get_d(above, MPFR_RNDN));
}

/* It is x ** y, but for the exceptions. */
bool pfs_pow(pfs_call *call, double x, double y, double *result)
{
    pf_power power;
    const pf_status status = pfs_rounded_pow(x, y, &power);
    if (status == PF_DIVISION_BY_ZERO || power.is_complex ||
        (x == 0 && y == -INFINITY && !pfs_behaviour_of(call).pow_takes_zero_to_minus_infinity)) {
        return pfs_domain_error(call, NULL, x);
    }
    return status == PF_OK ? pfs_give(result, power.real) : pfs_range_error(call);
}
