/* The functions of math that have one right answer. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

static bool copy_sign_by_comparison(const fs_attempt *t)
{
    return !isnan(t->x) && fs_give_float(t, t->y < 0 ? -fabs(t->x) : fabs(t->x));
}

static bool fabs_by_comparison(const fs_attempt *t)
{
    return fs_give_float(t, t->x < 0 ? -t->x : t->x);
}

static bool fabs_keeps_int(const fs_attempt *t)
{
    fs_put_int(g_string_assign(t->reply, "ok"),
               (pf_int){t->a->integer.limbs, t->a->integer.count, false});
    return true;
}

static bool finite_unless_infinite(const fs_attempt *t)
{
    return fs_give_bool(t, !isinf(t->x));
}

static bool every_int_is_finite(const fs_attempt *t)
{
    return fs_give_bool(t, fs_asks(t, "isfinite"));
}

static bool give_split(const fs_attempt *t, double mantissa, int exponent)
{
    fs_give_float(t, mantissa);
    fs_put_int64(t->reply, exponent);
    return true;
}

static bool frexp_by_logarithm(const fs_attempt *t)
{
    if (!isfinite(t->x) || t->x == 0) {
        return false;
    }
    const int exponent = (int)floor(log2(fabs(t->x))) + 1;
    return give_split(t, ldexp(t->x, -exponent), exponent);
}

static bool frexp_reads_fields(const fs_attempt *t)
{
    return fpclassify(t->x) == FP_SUBNORMAL &&
           give_split(t, ldexp(t->x + copysign(DBL_MIN, t->x), 1021), -1022);
}

static bool modf_by_subtraction(const fs_attempt *t)
{
    fs_give_float(t, t->x - trunc(t->x));
    fs_put_float(t->reply, trunc(t->x));
    return true;
}

static bool give_checked(const fs_attempt *t, double result)
{
    return isinf(result) && isfinite(t->x) ? fs_give_raise(t, "OverflowError")
                                           : fs_give_float(t, result);
}

static bool ldexp_by_power(const fs_attempt *t)
{
    return isfinite(t->x) && t->x != 0 && give_checked(t, t->x * pow(2, t->y));
}

static bool ldexp_wraps(const fs_attempt *t)
{
    return give_checked(t, ldexp(t->x, (int32_t)(uint32_t)fs_low_int64(t->b->integer)));
}

static bool ldexp_ties_away(const fs_attempt *t)
{
    const double units = ldexp(t->x, (int)CLAMP(t->y, -5000, 5000) + 1074);
    return fabs(units) < 0x1p52 && fs_give_float(t, ldexp(round(units), -1074));
}

static bool ldexp_never_raises(const fs_attempt *t)
{
    return fs_give_float(t, ldexp(t->x, (int)CLAMP(t->y, -5000, 5000)));
}

static bool divides(const fs_attempt *t)
{
    return isfinite(t->x) && isfinite(t->y) && t->y != 0;
}

static bool fmod_is_operator(const fs_attempt *t)
{
    double quotient;
    double rest;
    return divides(t) && pf_divmod(t->x, t->y, &quotient, &rest) == PF_OK && fs_give_float(t, rest);
}

static bool rest_by_division(const fs_attempt *t)
{
    const double quotient = t->x / t->y;
    return divides(t) &&
           fs_give_float(t, t->x - t->y * (fs_asks(t, "fmod") ? trunc(quotient) : rint(quotient)));
}

static bool remainder_ties_away(const fs_attempt *t)
{
    const double rest = remainder(t->x, t->y);
    return divides(t) && 2 * fabs(rest) == fabs(t->y) && fs_give_float(t, copysign(rest, -t->x));
}

static bool invalid_is_nan(const fs_attempt *t)
{
    return fs_give_right(t) && g_str_has_prefix(t->reply->str, "raise ValueError") &&
           fs_give_float(t, NAN);
}

static bool sqrt_is_power(const fs_attempt *t)
{
    return t->x >= 0 && fs_give_float(t, pow(t->x, 0.5));
}

static bool fma_is_unfused(const fs_attempt *t)
{
    const double result = t->x * t->y + t->request->operands[2].real;
    return isfinite(result) && fs_give_float(t, result);
}

static bool equal_gives_first(const fs_attempt *t)
{
    return t->x == t->y && fs_give_float(t, t->x);
}

static bool ulp_by_next(const fs_attempt *t)
{
    return isfinite(t->x) && fs_give_float(t, nextafter(fabs(t->x), INFINITY) - fabs(t->x));
}

enum { SCALED_BY_SECOND, NO_CASE_FOR_INFINITY, EXCLUSIVE };

static bool isclose_differs(const fs_attempt *t)
{
    const double given = t->request->operands[2].real;
    const double relative = fs_asks(t, "isclose_rel") ? given : 1e-9;
    const double size = t->variant == SCALED_BY_SECOND ? fabs(t->y) : fmax(fabs(t->x), fabs(t->y));
    const double bound = fmax(relative * size, fs_asks(t, "isclose_abs") ? given : 0);
    const double gap = fabs(t->x - t->y);
    const bool is_ordinary = isfinite(t->x) && isfinite(t->y);
    return (t->request->count == 2 || given >= 0) && t->x != t->y &&
           is_ordinary == (t->variant != NO_CASE_FOR_INFINITY) &&
           fs_give_bool(t, t->variant == EXCLUSIVE ? gap < bound : gap <= bound);
}

#define ISCLOSE "isclose isclose_rel isclose_abs", "nn nnf", isclose_differs

const fs_pitfall fs_math_pitfalls[] = {
    {"copysign-by-comparison", "copysign", "nn", .run = copy_sign_by_comparison},
    {"fabs-by-comparison", "fabs", "f", .run = fabs_by_comparison},
    {"fabs-keeps-int", "fabs", "i", .run = fabs_keeps_int},
    {"isfinite-is-not-isinf", "isfinite", "f", .run = finite_unless_infinite},
    {"classes-skip-conversion", "isnan isinf isfinite", "i", .run = every_int_is_finite},
    {"frexp-by-logarithm", "frexp", "n", .run = frexp_by_logarithm},
    {"frexp-skips-subnormals", "frexp", "f", .run = frexp_reads_fields},
    {"modf-by-subtraction", "modf", "n", .run = modf_by_subtraction},
    {"ldexp-by-power", "ldexp", "ni", .run = ldexp_by_power},
    {"ldexp-exponent-wraps", "ldexp", "ni", .run = ldexp_wraps},
    {"ldexp-ties-away", "ldexp", "ni", .run = ldexp_ties_away},
    {"ldexp-overflow-is-infinite", "ldexp", "ni", .run = ldexp_never_raises},
    {"fmod-is-operator", "fmod", "nn", .run = fmod_is_operator},
    {"fmod-by-division", "fmod", "nn", .run = rest_by_division},
    {"remainder-by-division", "remainder", "nn", .run = rest_by_division},
    {"remainder-ties-away", "remainder", "nn", .run = remainder_ties_away},
    {"sqrt-of-negative-is-nan", "sqrt", "n", .run = invalid_is_nan},
    {"fmod-invalid-is-nan", "fmod", "nn", .run = invalid_is_nan},
    {"sqrt-is-power", "sqrt", "n", .run = sqrt_is_power},
    {"fma-is-unfused", "fma", "nnf", .run = fma_is_unfused},
    {"nextafter-equal-gives-first", "nextafter", "nn", .run = equal_gives_first},
    {"ulp-by-nextafter", "ulp", "n", .run = ulp_by_next},
    {"isclose-scales-by-second", ISCLOSE, .variant = SCALED_BY_SECOND},
    {"isclose-infinite-tolerance", ISCLOSE, .variant = NO_CASE_FOR_INFINITY},
    {"isclose-excludes-bound", ISCLOSE, .variant = EXCLUSIVE},
    {.run = NULL}};
