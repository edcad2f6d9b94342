/* x ** y. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

#define POW "pow", "fn nf"

static bool give_complex(const fs_attempt *t, double real, double imag)
{
    fs_put_complex(g_string_assign(t->reply, "ok"), real, imag);
    return true;
}

static bool is_ordinary(const fs_attempt *t)
{
    return isfinite(t->x) && isfinite(t->y) && t->x != 0;
}

static bool is_fraction(double y)
{
    return isfinite(y) && y != floor(y);
}

static bool is_complex(const fs_attempt *t)
{
    return is_ordinary(t) && t->x < 0 && is_fraction(t->y);
}

static bool give_checked(const fs_attempt *t, double power)
{
    return isinf(power) ? fs_give_raise(t, "OverflowError") : fs_give_float(t, power);
}

static bool overflow_silently(const fs_attempt *t)
{
    return is_ordinary(t) && !is_complex(t) && fs_give_float(t, pow(t->x, t->y));
}

static bool raise_on_underflow(const fs_attempt *t)
{
    return is_ordinary(t) && pow(t->x, t->y) == 0 && fs_give_raise(t, "OverflowError");
}

static bool raise_on_any_infinity(const fs_attempt *t)
{
    return t->x != 0 && isinf(pow(t->x, t->y)) && fs_give_raise(t, "OverflowError");
}

static bool zero_to_negative_is_infinite(const fs_attempt *t)
{
    return t->x == 0 && t->y < 0 && fs_give_float(t, pow(t->x, t->y));
}

static bool zero_to_minus_infinity_raises(const fs_attempt *t)
{
    return t->x == 0 && t->y < 0 && fs_give_raise(t, "ZeroDivisionError");
}

static bool one_to_special_is_nan(const fs_attempt *t)
{
    return fabs(t->x) == 1 && !isfinite(t->y) && fs_give_float(t, NAN);
}

static bool any_nan_spreads(const fs_attempt *t)
{
    return isunordered(t->x, t->y) && fs_give_float(t, NAN);
}

static bool zero_base_gives_zero(const fs_attempt *t)
{
    return t->x == 0 && t->y > 0 && fs_give_float(t, 0);
}

static bool half_is_sqrt(const fs_attempt *t)
{
    return t->y == 0.5 && !is_complex(t) && fs_give_float(t, sqrt(t->x));
}

static bool through_logarithm(const fs_attempt *t)
{
    return is_ordinary(t) && t->x > 0 && give_checked(t, exp(t->y * log(t->x)));
}

static bool by_squaring(const fs_attempt *t)
{
    if (!is_ordinary(t) || is_fraction(t->y) || fabs(t->y) > INT32_MAX) {
        return false;
    }
    double power = 1;
    double square = t->x;
    for (int32_t left = (int32_t)fabs(t->y); left > 0; left /= 2) {
        power *= left % 2 == 1 ? square : 1;
        square *= square;
    }
    return give_checked(t, t->y < 0 ? 1 / power : power);
}

static bool invert_positive_power(const fs_attempt *t)
{
    return is_ordinary(t) && t->y < 0 && isinf(pow(t->x, -t->y)) &&
           fs_give_float(t, 1 / pow(t->x, -t->y));
}

/* A saturating cast makes every large exponent odd. */
static bool parity_by_cast(const fs_attempt *t)
{
    return t->x < 0 && isfinite(t->y) && t->y >= ldexp(1, (int)t->variant - 1) &&
           !is_fraction(t->y) && isfinite(pow(t->x, t->y)) && fs_give_float(t, -pow(-t->x, t->y));
}

static bool negative_base_is_nan(const fs_attempt *t)
{
    return is_complex(t) && fs_give_float(t, NAN);
}

static bool negative_base_raises(const fs_attempt *t)
{
    return is_complex(t) && fs_give_raise(t, "ValueError");
}

/* The path for a negative base multiplies an infinite or zero magnitude by a sine and a cosine. In
 * one variant its angle is the imaginary part of y * log(x), where 0 * inf is a NaN. */
static bool minus_infinity_is_complex(const fs_attempt *t)
{
    const double size = pow(INFINITY, t->y);
    const double angle = t->variant != 0 ? NAN : G_PI * t->y;
    return t->x == -INFINITY && is_fraction(t->y) &&
           give_complex(t, size * cos(angle), size * sin(angle));
}

static bool take_lower_branch(const fs_attempt *t)
{
    pf_power power;
    return is_complex(t) && pf_pow(t->x, t->y, &power) == PF_OK &&
           give_complex(t, power.real, -power.imag);
}

/* exp(y * log(x)) in complex arithmetic, where the zero imaginary parts meet any infinity. */
static bool through_complex_logarithm(const fs_attempt *t)
{
    if (!is_complex(t)) {
        return false;
    }
    const double modulus = sqrt(t->x * t->x);
    if (modulus == 0) {
        return t->y < 0 ? fs_give_raise(t, "ZeroDivisionError") : give_complex(t, 0, 0);
    }
    const double size = exp(t->y * log(modulus));
    const double angle = 0 * log(modulus) + t->y * G_PI;
    return give_complex(t, size * cos(angle), size * sin(angle));
}

static bool ignore_modulus(const fs_attempt *t)
{
    return fs_give_with(t, 2, (fs_value){.kind = FS_NONE});
}

const fs_pitfall fs_power_pitfalls[] = {
    {"pow-overflow-is-infinite", POW, .run = overflow_silently},
    {"pow-underflow-raises", POW, .run = raise_on_underflow},
    {"pow-infinite-result-raises", POW, .run = raise_on_any_infinity},
    {"pow-zero-to-negative-is-infinite", POW, .run = zero_to_negative_is_infinite},
    {"pow-zero-to-minus-infinity-raises", POW, .run = zero_to_minus_infinity_raises},
    {"pow-one-to-infinity-is-nan", POW, .run = one_to_special_is_nan},
    {"pow-spreads-every-nan", POW, .run = any_nan_spreads},
    {"pow-drops-negative-zero", POW, .run = zero_base_gives_zero},
    {"pow-half-is-sqrt", POW, .run = half_is_sqrt},
    {"pow-through-logarithm", POW, .run = through_logarithm},
    {"pow-by-squaring", POW, .run = by_squaring},
    {"pow-inverts-positive-power", POW, .run = invert_positive_power},
    {"pow-parity-in-int32", POW, parity_by_cast, .variant = 32},
    {"pow-parity-in-int64", POW, parity_by_cast, .variant = 64},
    {"pow-negative-base-is-nan", POW, .run = negative_base_is_nan},
    {"pow-negative-base-raises", POW, .run = negative_base_raises},
    {"pow-minus-infinity-is-complex", POW, .run = minus_infinity_is_complex},
    {"pow-minus-infinity-is-complex-nan", POW, minus_infinity_is_complex, .variant = 1},
    {"pow-takes-lower-branch", POW, .run = take_lower_branch},
    {"pow-through-complex-logarithm", POW, .run = through_complex_logarithm},
    {"pow-ignores-modulus", "pow", "fnn nfn", .run = ignore_modulus},
    {"pow-refuses-none-modulus", "pow", "nn0", fs_always_raise, .to = "TypeError"},
    {.run = NULL}};
