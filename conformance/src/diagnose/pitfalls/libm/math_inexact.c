/* The functions of math that come from the C library, and the textbook formulas for them. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

#define OVERFLOWING "exp exp2 expm1 sinh cosh", "n"
#define LOGARITHMS "log log2 log10"

/* The right answer, if that is a float; or else a NaN. */
static double right_result(const fs_attempt *t)
{
    fs_give_right(t);
    return g_str_has_prefix(t->reply->str, "ok f:")
               ? fs_double_of(g_ascii_strtoull(t->reply->str + strlen("ok f:"), NULL, 16))
               : NAN;
}

static bool rightly_raises(const fs_attempt *t, const char *exception)
{
    return fs_give_right(t) && g_str_has_prefix(t->reply->str, "raise ") &&
           g_str_has_prefix(t->reply->str + strlen("raise "), exception);
}

static bool overflow_is_infinite(const fs_attempt *t)
{
    return rightly_raises(t, "OverflowError") &&
           fs_give_float(t, fs_asks(t, "sinh") ? copysign(INFINITY, t->x) : INFINITY);
}

static bool overflow_is_domain_error(const fs_attempt *t)
{
    return rightly_raises(t, "OverflowError") && fs_give_raise(t, "ValueError");
}

static bool underflow_raises(const fs_attempt *t)
{
    return isfinite(t->x) && right_result(t) == 0 && fs_give_raise(t, "OverflowError");
}

static bool flush_subnormal(const fs_attempt *t)
{
    return fpclassify(right_result(t)) == FP_SUBNORMAL && fs_give_float(t, 0);
}

/* The bound was measured in versions 10.0.20348 and 10.0.22621 of Microsoft's C runtime. */
static bool exp_underflows_early(const fs_attempt *t)
{
    return t->x < -0x1.74046dfefd9d0p+9 && fs_give_float(t, 0);
}

static bool outside_domain_is_nan(const fs_attempt *t)
{
    const bool is_pole = fs_asks(t, "atanh") && fabs(t->x) == 1;
    return rightly_raises(t, "ValueError") && fs_give_float(t, is_pole ? t->x * INFINITY : NAN);
}

static bool logarithm_never_raises(const fs_attempt *t)
{
    return t->x <= 0 && fs_give_float(t, t->x == 0 ? -INFINITY : NAN);
}

static bool keep_leading_bits(const fs_attempt *t)
{
    const double y = right_result(t);
    return isnormal(y) && fs_give_float(t, fs_double_of(fs_bits_of(y) >> t->variant << t->variant));
}

static bool logarithm_converts_int(const fs_attempt *t)
{
    return t->x == INFINITY &&
           (t->variant ? fs_give_float(t, INFINITY) : fs_give_raise(t, "OverflowError"));
}

static bool pow_is_operator(const fs_attempt *t)
{
    const fs_request power = {fs_operation_of("pow"), 2,
                              .operands = {fs_float_value(t->x), fs_float_value(t->y)}};
    fs_reference_answer(t->reference, &power, t->reply);
    return true;
}

static bool atan2_by_quotient(const fs_attempt *t)
{
    const double angle = t->y == 0 && t->x == 0 ? 0 : atan(t->x / t->y);
    return fs_give_float(t, t->y < 0 ? angle + (t->x < 0 ? -G_PI : G_PI) : angle);
}

static bool hypot_by_squares(const fs_attempt *t)
{
    return fs_give_float(t, sqrt(t->x * t->x + t->y * t->y));
}

static bool list_by_squares(const fs_attempt *t)
{
    if (isnan(right_result(t))) {
        return false;
    }
    const bool has_origin = t->request->count == 2;
    double squares = 0;
    for (size_t i = 0; i < t->a->list.count; i++) {
        const double x = fs_number_as_double(&t->a->list.items[i]) -
                         (has_origin ? fs_number_as_double(&t->b->list.items[i]) : 0);
        squares += x * x;
    }
    return fs_give_float(t, sqrt(squares));
}

static bool reduce_by_rounded_pi(const fs_attempt *t)
{
    return isfinite(t->x) && fs_give_with(t, 0, fs_float_value(fmod(t->x, 2 * G_PI)));
}

/* A formula stands in wherever the right answer is a number. */
#define FORMULA(name, formula)                                                                     \
    static bool name(const fs_attempt *t)                                                          \
    {                                                                                              \
        const double x = t->x;                                                                     \
        return !isnan(right_result(t)) && fs_give_float(t, (formula));                             \
    }

FORMULA(exp_by_power, pow(G_E, x))
FORMULA(exp2_by_exp, exp((x * G_LN2)))
FORMULA(expm1_by_subtraction, exp(x) - 1)
FORMULA(log1p_by_addition, log(1 + x))
FORMULA(log2_by_division, log(x) / G_LN2)
FORMULA(log10_by_division, log(x) / G_LN10)
FORMULA(cbrt_by_power, copysign(pow(fabs(x), 1.0 / 3), x))
FORMULA(acos_by_subtraction, G_PI_2 - asin(x))
FORMULA(sinh_by_exp, (exp(x) - exp(-x)) / 2)
FORMULA(cosh_by_exp, (exp(x) + exp(-x)) / 2)
FORMULA(tanh_by_exp, (exp(x) - exp(-x)) / (exp(x) + exp(-x)))
FORMULA(asinh_by_logarithm, log(x + sqrt((x * x) + 1)))
FORMULA(acosh_by_logarithm, log(x + sqrt((x * x) - 1)))
FORMULA(atanh_by_logarithm, log((1 + x) / (1 - x)) / 2)
FORMULA(erfc_by_subtraction, 1 - erf(x))
FORMULA(lgamma_by_logarithm, log(fabs(tgamma(x))))
FORMULA(gamma_by_exp, copysign(exp(lgamma(x)), tgamma(x)))
FORMULA(degrees_multiplies_first, (x * 180) / G_PI)
FORMULA(radians_multiplies_first, (x * G_PI) / 180)

const fs_pitfall fs_libm_pitfalls[] = {
    {"math-overflow-is-infinite", OVERFLOWING, .run = overflow_is_infinite},
    {"math-overflow-is-domain-error", OVERFLOWING, .run = overflow_is_domain_error},
    {"exp-underflow-raises", "exp exp2", "n", .run = underflow_raises},
    {"exp-flushes-subnormals", "exp exp2", "n", .run = flush_subnormal},
    {"exp-underflows-early", "exp", "n", .run = exp_underflows_early},
    {"math-outside-domain-is-nan", "sin cos tan asin acos acosh atanh", "n",
     .run = outside_domain_is_nan},
    {"log-never-raises", LOGARITHMS, "n", .run = logarithm_never_raises},
    {"exp-has-eleven-digits", "exp exp2", "n", keep_leading_bits, .variant = 16},
    {"log-converts-huge-int", LOGARITHMS, "i", .run = logarithm_converts_int},
    {"log-of-huge-int-is-infinite", LOGARITHMS, "i", logarithm_converts_int, .variant = true},
    {"math-pow-is-operator", "math_pow", "nn", .run = pow_is_operator},
    {"atan2-by-quotient", "atan2", "nn", .run = atan2_by_quotient},
    {"hypot-by-squares", "hypot", "nn", .run = hypot_by_squares},
    {"length-by-squares", "hypot_list dist", "* **", .run = list_by_squares},
    {"angle-reduced-by-rounded-pi", "sin cos tan", "n", .run = reduce_by_rounded_pi},
    {"exp-by-power", "exp", "n", .run = exp_by_power},
    {"exp2-by-exp", "exp2", "n", .run = exp2_by_exp},
    {"expm1-by-subtraction", "expm1", "n", .run = expm1_by_subtraction},
    {"log1p-by-addition", "log1p", "n", .run = log1p_by_addition},
    {"log2-by-division", "log2", "n", .run = log2_by_division},
    {"log10-by-division", "log10", "n", .run = log10_by_division},
    {"cbrt-by-power", "cbrt", "n", .run = cbrt_by_power},
    {"acos-by-subtraction", "acos", "n", .run = acos_by_subtraction},
    {"sinh-by-exp", "sinh", "n", .run = sinh_by_exp},
    {"cosh-by-exp", "cosh", "n", .run = cosh_by_exp},
    {"tanh-by-exp", "tanh", "n", .run = tanh_by_exp},
    {"asinh-by-logarithm", "asinh", "n", .run = asinh_by_logarithm},
    {"acosh-by-logarithm", "acosh", "n", .run = acosh_by_logarithm},
    {"atanh-by-logarithm", "atanh", "n", .run = atanh_by_logarithm},
    {"erfc-by-subtraction", "erfc", "n", .run = erfc_by_subtraction},
    {"lgamma-by-logarithm", "lgamma", "n", .run = lgamma_by_logarithm},
    {"gamma-by-exp", "gamma", "n", .run = gamma_by_exp},
    {"degrees-multiplies-first", "degrees", "n", .run = degrees_multiplies_first},
    {"radians-multiplies-first", "radians", "n", .run = radians_multiplies_first},
    {.run = NULL}};
