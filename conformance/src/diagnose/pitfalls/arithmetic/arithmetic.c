/* The operators other than **. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

#define NUMBERS "fn nf"
#define QUOTIENT "floordiv divmod", NUMBERS
#define REMAINDER "mod divmod", NUMBERS

static double operate(const fs_attempt *t, double x, double y)
{
    return fs_asks(t, "add")   ? x + y
           : fs_asks(t, "sub") ? x - y
           : fs_asks(t, "mul") ? x * y
                               : x / y;
}

static bool divides_by_zero(const fs_attempt *t)
{
    return t->y == 0 && fs_asks(t, "truediv");
}

/* The exact result less the rounded one. */
static double rounding_error(const fs_attempt *t, double result)
{
    if (fs_asks(t, "mul")) {
        return fma(t->x, t->y, -result);
    }
    if (fs_asks(t, "truediv")) {
        return fma(-result, t->y, t->x) / t->y;
    }
    const double y = fs_asks(t, "sub") ? -t->y : t->y;
    return fabs(t->x) > fabs(y) ? t->x - result + y : y - result + t->x;
}

/* The 11 further bits of an x87 register can round an error up to exactly half a unit. */
static bool round_twice(const fs_attempt *t)
{
    const double result = operate(t, t->x, t->y);
    if (!isfinite(result) || !isfinite(t->y) || fabs(result) < 0x1p-960) {
        return false;
    }
    const double unit = ldexp(1, ilogb(result) - 63);
    return fs_give_float(t, result + nearbyint(rounding_error(t, result) / unit) * unit);
}

static bool flush_result(const fs_attempt *t)
{
    const double result = operate(t, t->x, t->y);
    return fabs(result) < DBL_MIN && fs_give_float(t, copysign(0, result));
}

static bool raise_on_overflow(const fs_attempt *t)
{
    return isfinite(t->x) && isfinite(t->y) && !divides_by_zero(t) &&
           isinf(operate(t, t->x, t->y)) && fs_give_raise(t, "OverflowError");
}

static bool skip_zero_term(const fs_attempt *t)
{
    return t->y == 0 && fs_give_float(t, t->x);
}

static bool zero_factor_gives_zero(const fs_attempt *t)
{
    return (t->x == 0 || t->y == 0) && fs_give_float(t, 0);
}

static bool negate_reversed_difference(const fs_attempt *t)
{
    return t->a->kind != FS_FLOAT && fs_give_float(t, -(t->y - t->x));
}

static bool swap_operands(const fs_attempt *t)
{
    return t->a->kind != FS_FLOAT && fs_give_with_floats(t, t->y, t->x);
}

static bool multiply_by_reciprocal(const fs_attempt *t)
{
    return t->y != 0 && fs_give_float(t, t->x * (1 / t->y));
}

static bool divide_as_ieee(const fs_attempt *t)
{
    return t->y == 0 && fs_give_float(t, t->x * copysign(INFINITY, t->y));
}

static bool miss_negative_zero(const fs_attempt *t)
{
    return signbit(t->y) && divide_as_ieee(t);
}

static bool nan_before_zero(const fs_attempt *t)
{
    return isnan(t->x) && fs_give_float(t, NAN);
}

static bool infinite_dividend_is_nan(const fs_attempt *t)
{
    return isinf(t->x) && t->y != 0 && fs_give_float(t, NAN);
}

typedef enum division_mistake {
    FLOOR_OF_QUOTIENT,
    TRUNCATED_QUOTIENT,
    UNSNAPPED_QUOTIENT,
    FLOORED_WITHOUT_SNAP,
    QUOTIENT_IN_INT64,
    UNSIGNED_ZERO_QUOTIENT,
    ZERO_BY_INFINITY,
    INFINITE_QUOTIENT,
    C_REMAINDER,
    IEEE_REMAINDER,
    EUCLIDEAN_REMAINDER,
    REMAINDER_BY_PRODUCT,
    REMAINDER_BY_FUSED_PRODUCT,
    REMAINDER_TWICE,
    SIGNS_BY_PRODUCT,
    ZERO_SIGNED_AS_DIVIDEND,
    UNSIGNED_ZERO_REMAINDER,
    REMAINDER_BELOW_DIVISOR,
    DIVIDEND_BY_INFINITY
} division_mistake;

static double wrong_quotient(division_mistake made, double x, double y, double right)
{
    const double rest = fmod(x, y);
    const double unsnapped = (x - rest) / y - (rest != 0 && (rest < 0) != (y < 0));
    switch (made) {
    case FLOOR_OF_QUOTIENT:
        return floor(x / y);
    case TRUNCATED_QUOTIENT:
        return trunc(x / y);
    case UNSNAPPED_QUOTIENT:
        return right == 0 ? right : unsnapped;
    case FLOORED_WITHOUT_SNAP:
        return right == 0 ? right : floor(unsnapped);
    case QUOTIENT_IN_INT64:
        return CLAMP(right, -0x1p63, 0x1p63);
    case UNSIGNED_ZERO_QUOTIENT:
        return right + 0.0;
    case ZERO_BY_INFINITY:
        return isinf(y) && isfinite(x) ? x / y : right;
    case INFINITE_QUOTIENT:
        return isinf(x) ? x / y : right;
    default:
        return right;
    }
}

static double wrong_remainder(division_mistake made, double x, double y, double right)
{
    const double rest = fmod(x, y);
    switch (made) {
    case C_REMAINDER:
        return rest;
    case IEEE_REMAINDER:
        return remainder(x, y);
    case EUCLIDEAN_REMAINDER:
        return rest < 0 ? rest + fabs(y) : rest;
    case REMAINDER_BY_PRODUCT:
        return x - y * floor(x / y);
    case REMAINDER_BY_FUSED_PRODUCT:
        return fma(-y, floor(x / y), x);
    case REMAINDER_TWICE:
        return fmod(rest + y, y);
    case SIGNS_BY_PRODUCT:
        return rest != 0 && rest * y == 0 ? rest : right;
    case ZERO_SIGNED_AS_DIVIDEND:
        return rest == 0 ? rest : right;
    case UNSIGNED_ZERO_REMAINDER:
        return right + 0.0;
    case REMAINDER_BELOW_DIVISOR:
        return right == y && isfinite(y) ? copysign(0, y) : right;
    case DIVIDEND_BY_INFINITY:
        return isinf(y) && isfinite(x) && x != 0 ? x : right;
    default:
        return right;
    }
}

static bool divide_wrongly(const fs_attempt *t)
{
    double quotient;
    double rest;
    if (pf_divmod(t->x, t->y, &quotient, &rest) != PF_OK) {
        return false;
    }
    g_string_assign(t->reply, "ok");
    if (!fs_asks(t, "mod")) {
        fs_put_float(t->reply, wrong_quotient((division_mistake)t->variant, t->x, t->y, quotient));
    }
    if (!fs_asks(t, "floordiv")) {
        fs_put_float(t->reply, wrong_remainder((division_mistake)t->variant, t->x, t->y, rest));
    }
    return true;
}

static bool floor_to_int(const fs_attempt *t)
{
    double quotient;
    double rest;
    return pf_divmod(t->x, t->y, &quotient, &rest) == PF_OK && fs_give_whole(t, quotient);
}

static bool remainder_by_zero_is_nan(const fs_attempt *t)
{
    return t->y == 0 && fs_give_float(t, NAN);
}

static bool refuse_infinite_dividend(const fs_attempt *t)
{
    return isinf(t->x) && t->y != 0 && !isnan(t->y) && fs_give_raise(t, "ValueError");
}

static bool subtract_from_zero(const fs_attempt *t)
{
    return t->x == 0 && fs_give_float(t, 0);
}

static bool negate_if_less(const fs_attempt *t)
{
    return t->x == 0 && fs_give_float(t, t->x);
}

static bool nan_is_false(const fs_attempt *t)
{
    return fs_give_bool(t, t->x < 0 || t->x > 0);
}

static bool any_bit_is_true(const fs_attempt *t)
{
    return fs_give_bool(t, fs_bits_of(t->x) != 0);
}

static bool truth_of_whole_part(const fs_attempt *t)
{
    return fs_give_bool(t, trunc(t->x) != 0);
}

#define DIVIDE(made) divide_wrongly, .variant = (made)

const fs_pitfall fs_arithmetic_pitfalls[] = {
    {"sum-rounds-twice", "add sub", NUMBERS, .run = round_twice},
    {"product-rounds-twice", "mul", NUMBERS, .run = round_twice},
    {"quotient-rounds-twice", "truediv", NUMBERS, .run = round_twice},
    {"arithmetic-flushes-subnormals", "add sub mul truediv", NUMBERS, .run = flush_result},
    {"arithmetic-overflow-raises", "add sub mul truediv", NUMBERS, .run = raise_on_overflow},
    {"add-skips-zero", "add", "fn", .run = skip_zero_term},
    {"mul-by-zero-is-zero", "mul", NUMBERS, .run = zero_factor_gives_zero},
    {"sub-reflected-by-negation", "sub", "nf", .run = negate_reversed_difference},
    {"reflected-operands-not-swapped", "truediv floordiv mod divmod", "nf", .run = swap_operands},
    {"div-by-reciprocal", "truediv", NUMBERS, .run = multiply_by_reciprocal},
    {"div-infinity-is-nan", "truediv", NUMBERS, .run = infinite_dividend_is_nan},
    {"div-by-zero-is-infinite", "truediv floordiv", NUMBERS, .run = divide_as_ieee},
    {"div-by-negative-zero-is-infinite", "truediv", NUMBERS, .run = miss_negative_zero},
    {"div-nan-by-zero-is-nan", "truediv floordiv mod", NUMBERS, .run = nan_before_zero},
    {"mod-by-zero-is-nan", "mod", NUMBERS, .run = remainder_by_zero_is_nan},
    {"mod-of-infinity-raises", REMAINDER, .run = refuse_infinite_dividend},

    {"floordiv-floors-rounded-quotient", QUOTIENT, DIVIDE(FLOOR_OF_QUOTIENT)},
    {"divmod-floors-rounded-quotient", "divmod", NUMBERS, DIVIDE(FLOOR_OF_QUOTIENT)},
    {"floordiv-truncates", QUOTIENT, DIVIDE(TRUNCATED_QUOTIENT)},
    {"floordiv-not-made-whole", QUOTIENT, DIVIDE(UNSNAPPED_QUOTIENT)},
    {"floordiv-floors-near-miss", QUOTIENT, DIVIDE(FLOORED_WITHOUT_SNAP)},
    {"floordiv-through-int64", QUOTIENT, DIVIDE(QUOTIENT_IN_INT64)},
    {"floordiv-drops-negative-zero", QUOTIENT, DIVIDE(UNSIGNED_ZERO_QUOTIENT)},
    {"floordiv-by-infinity-is-zero", QUOTIENT, DIVIDE(ZERO_BY_INFINITY)},
    {"floordiv-of-infinity-is-infinite", QUOTIENT, DIVIDE(INFINITE_QUOTIENT)},
    {"floordiv-gives-int", "floordiv", NUMBERS, .run = floor_to_int},
    {"mod-is-fmod", REMAINDER, DIVIDE(C_REMAINDER)},
    {"mod-is-ieee-remainder", REMAINDER, DIVIDE(IEEE_REMAINDER)},
    {"mod-is-euclidean", REMAINDER, DIVIDE(EUCLIDEAN_REMAINDER)},
    {"mod-by-product", REMAINDER, DIVIDE(REMAINDER_BY_PRODUCT)},
    {"mod-by-fused-product", REMAINDER, DIVIDE(REMAINDER_BY_FUSED_PRODUCT)},
    {"mod-taken-twice", REMAINDER, DIVIDE(REMAINDER_TWICE)},
    {"mod-compares-signs-by-product", REMAINDER, DIVIDE(SIGNS_BY_PRODUCT)},
    {"mod-zero-signed-as-dividend", REMAINDER, DIVIDE(ZERO_SIGNED_AS_DIVIDEND)},
    {"mod-drops-negative-zero", REMAINDER, DIVIDE(UNSIGNED_ZERO_REMAINDER)},
    {"mod-never-equals-divisor", REMAINDER, DIVIDE(REMAINDER_BELOW_DIVISOR)},
    {"mod-by-infinity-is-dividend", REMAINDER, DIVIDE(DIVIDEND_BY_INFINITY)},

    {"neg-subtracts-from-zero", "neg", "f", .run = subtract_from_zero},
    {"abs-by-comparison", "abs", "f", .run = negate_if_less},
    {"bool-nan-is-false", "bool", "f", .run = nan_is_false},
    {"bool-of-bits", "bool", "f", .run = any_bit_is_true},
    {"bool-through-int", "bool", "f", .run = truth_of_whole_part},
    {.run = NULL}};
