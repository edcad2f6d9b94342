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
    {{"sum-rounds-twice", "A sum or difference is rounded to 64 bits on the x87, and then to 53.",
      "ARITH-1"},
     "add sub",
     NUMBERS,
     .run = round_twice},
    {{"product-rounds-twice", "A product is rounded to 64 bits on the x87, and then to 53.",
      "ARITH-1"},
     "mul",
     NUMBERS,
     .run = round_twice},
    {{"quotient-rounds-twice", "A quotient is rounded to 64 bits on the x87, and then to 53.",
      "ARITH-1"},
     "truediv",
     NUMBERS,
     .run = round_twice},
    {{"arithmetic-flushes-subnormals", "A subnormal result becomes zero.", "ARITH-1"},
     "add sub mul truediv",
     NUMBERS,
     .run = flush_result},
    {{"arithmetic-overflow-raises", "+, -, * and / raise OverflowError, as only ** does.",
      "ARITH-1"},
     "add sub mul truediv",
     NUMBERS,
     .run = raise_on_overflow},
    {{"add-skips-zero", "x + 0 is taken to be x, which is wrong for -0.0.", "ARITH-1"},
     "add",
     "fn",
     .run = skip_zero_term},
    {{"mul-by-zero-is-zero", "A zero factor gives 0.0, whatever the other's sign or size.",
      "ARITH-1"},
     "mul",
     NUMBERS,
     .run = zero_factor_gives_zero},
    {{"sub-reflected-by-negation",
      "int - float is computed as -(float - int), which signs a zero wrongly.", "ARITH-1"},
     "sub",
     "nf",
     .run = negate_reversed_difference},
    {{"reflected-operands-not-swapped", "A reflected division keeps the float on the left.",
      "ARITH-2"},
     "truediv floordiv mod divmod",
     "nf",
     .run = swap_operands},
    {{"div-by-reciprocal", "x / y is computed as x * (1 / y).", "ARITH-1"},
     "truediv",
     NUMBERS,
     .run = multiply_by_reciprocal},
    {{"div-infinity-is-nan", "An infinity divided by anything is a NaN.", "ARITH-1"},
     "truediv",
     NUMBERS,
     .run = infinite_dividend_is_nan},
    {{"div-by-zero-is-infinite", "Division by zero gives IEEE 754's infinity or NaN.", "ARITH-3"},
     "truediv floordiv",
     NUMBERS,
     .run = divide_as_ieee},
    {{"div-by-negative-zero-is-infinite",
      "The test for a zero divisor looks at its bits and misses -0.0.", "ARITH-3"},
     "truediv",
     NUMBERS,
     .run = miss_negative_zero},
    {{"div-nan-by-zero-is-nan", "A NaN dividend is returned before the divisor is checked.",
      "ARITH-3"},
     "truediv floordiv mod",
     NUMBERS,
     .run = nan_before_zero},
    {{"mod-by-zero-is-nan", "x % 0 is a NaN, as from fmod.", "ARITH-3"},
     "mod",
     NUMBERS,
     .run = remainder_by_zero_is_nan},
    {{"mod-of-infinity-raises", "inf % y raises ValueError, as math.fmod does.", "ARITH-5"},
     REMAINDER,
     .run = refuse_infinite_dividend},

    {{"floordiv-floors-rounded-quotient",
      "x // y is floor(x / y), whose quotient has already been rounded.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(FLOOR_OF_QUOTIENT)},
    {{"divmod-floors-rounded-quotient", "divmod's quotient is floor(x / y), though // is right.",
      "ARITH-6"},
     "divmod",
     NUMBERS,
     DIVIDE(FLOOR_OF_QUOTIENT)},
    {{"floordiv-truncates", "x // y rounds toward zero.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(TRUNCATED_QUOTIENT)},
    {{"floordiv-not-made-whole",
      "(x - fmod(x, y)) / y is taken to be whole, though it is rounded twice.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(UNSNAPPED_QUOTIENT)},
    {{"floordiv-floors-near-miss",
      "(x - fmod(x, y)) / y is floored, and not taken to the nearest whole number.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(FLOORED_WITHOUT_SNAP)},
    {{"floordiv-through-int64", "The quotient is floored by a cast that saturates at 64 bits.",
      "ARITH-4"},
     QUOTIENT,
     DIVIDE(QUOTIENT_IN_INT64)},
    {{"floordiv-drops-negative-zero", "A zero quotient is always 0.0.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(UNSIGNED_ZERO_QUOTIENT)},
    {{"floordiv-by-infinity-is-zero", "x // inf is zero even where the signs differ.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(ZERO_BY_INFINITY)},
    {{"floordiv-of-infinity-is-infinite", "inf // y is infinite, and not a NaN.", "ARITH-4"},
     QUOTIENT,
     DIVIDE(INFINITE_QUOTIENT)},
    {{"floordiv-gives-int", "x // y is an int.", "ARITH-4"},
     "floordiv",
     NUMBERS,
     .run = floor_to_int},
    {{"mod-is-fmod", "The remainder has the sign of the dividend, as in C, Java and JavaScript.",
      "ARITH-5"},
     REMAINDER,
     DIVIDE(C_REMAINDER)},
    {{"mod-is-ieee-remainder", "The remainder is that of the nearest quotient.", "ARITH-5"},
     REMAINDER,
     DIVIDE(IEEE_REMAINDER)},
    {{"mod-is-euclidean", "The remainder is never negative, as from Rust's rem_euclid.", "ARITH-5"},
     REMAINDER,
     DIVIDE(EUCLIDEAN_REMAINDER)},
    {{"mod-by-product", "x % y is x - y * floor(x / y), rounded at each step.", "ARITH-5"},
     REMAINDER,
     DIVIDE(REMAINDER_BY_PRODUCT)},
    {{"mod-by-fused-product", "x % y is fma(-y, floor(x / y), x).", "ARITH-5"},
     REMAINDER,
     DIVIDE(REMAINDER_BY_FUSED_PRODUCT)},
    {{"mod-taken-twice", "x % y is fmod(fmod(x, y) + y, y), whose sum rounds.", "ARITH-5"},
     REMAINDER,
     DIVIDE(REMAINDER_TWICE)},
    {{"mod-compares-signs-by-product",
      "Signs are compared through a product, which can underflow to zero.", "ARITH-5"},
     REMAINDER,
     DIVIDE(SIGNS_BY_PRODUCT)},
    {{"mod-zero-signed-as-dividend", "A zero remainder keeps the sign that fmod gave it.",
      "ARITH-5"},
     REMAINDER,
     DIVIDE(ZERO_SIGNED_AS_DIVIDEND)},
    {{"mod-drops-negative-zero", "A zero remainder is always 0.0.", "ARITH-5"},
     REMAINDER,
     DIVIDE(UNSIGNED_ZERO_REMAINDER)},
    {{"mod-never-equals-divisor", "A remainder that rounds to the divisor is made zero.",
      "ARITH-5"},
     REMAINDER,
     DIVIDE(REMAINDER_BELOW_DIVISOR)},
    {{"mod-by-infinity-is-dividend", "x % inf is x even where the signs differ.", "ARITH-5"},
     REMAINDER,
     DIVIDE(DIVIDEND_BY_INFINITY)},

    {{"neg-subtracts-from-zero", "-x is 0 - x, which never gives -0.0.", "ARITH-13"},
     "neg",
     "f",
     .run = subtract_from_zero},
    {{"abs-by-comparison", "abs(x) negates x only if x < 0, which leaves -0.0.", "ARITH-13"},
     "abs",
     "f",
     .run = negate_if_less},
    {{"bool-nan-is-false", "A NaN is false, as in JavaScript.", "ARITH-13"},
     "bool",
     "f",
     .run = nan_is_false},
    {{"bool-of-bits", "A float is true if any bit is set, so -0.0 is true.", "ARITH-13"},
     "bool",
     "f",
     .run = any_bit_is_true},
    {{"bool-through-int", "A float is true only if its whole part is not zero.", "ARITH-13"},
     "bool",
     "f",
     .run = truth_of_whole_part},
    {.run = NULL}};
