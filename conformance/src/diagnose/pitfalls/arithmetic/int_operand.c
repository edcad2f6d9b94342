/* Wrong ways to make a float of an int, wherever one is needed. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

#define CONVERSION "float float_subclass as_double from_number", "i"
#define ARITHMETIC "add sub mul truediv floordiv mod divmod pow", "fi if"
#define COMPARISON "lt le eq ne gt ge", "fi if"

typedef enum method {
    NEAREST,
    TRUNCATED,
    TIES_AWAY,
    TOP_64_BITS,
    BY_16_BIT_WORDS,
    BY_32_BIT_WORDS,
    BY_64_BIT_WORDS,
    THROUGH_INT64,
    THROUGH_SINGLE
} method;

/* Set in a variant where an int that is too large becomes an infinity. */
enum { UNCHECKED = 1 << 8 };

static double by_words(pf_int n, int bits)
{
    double sum = 0;
    for (size_t i = n.count; i-- > 0;) {
        for (int done = 0; done < 64; done += bits) {
            sum = ldexp(sum, bits) + (double)(n.limbs[i] << done >> (64 - bits));
        }
    }
    return sum;
}

/* Keeps the top 64 bits, and of those the ones in `mask`; then sets those in `extra`. */
static double from_top_bits(pf_int n, uint64_t mask, uint64_t extra)
{
    const int shift = __builtin_clzll(n.limbs[n.count - 1]);
    const uint64_t next = n.count > 1 ? n.limbs[n.count - 2] : 0;
    const uint64_t top = n.limbs[n.count - 1] << shift | next >> 1 >> (63 - shift);
    return ldexp((double)((top & mask) | extra), 64 * (int)(n.count - 1) - shift);
}

static double size_by(method how, pf_int n)
{
    switch (how) {
    case TRUNCATED:
        return from_top_bits(n, UINT64_MAX << 11, 0);
    case TIES_AWAY:
        return from_top_bits(n, UINT64_MAX, 1);
    case TOP_64_BITS:
        return from_top_bits(n, UINT64_MAX, 0);
    case BY_16_BIT_WORDS:
        return by_words(n, 16);
    case BY_32_BIT_WORDS:
        return by_words(n, 32);
    case BY_64_BIT_WORDS:
        return by_words(n, 64);
    case THROUGH_INT64:
        return (n.negative ? -1 : 1) * (double)fs_low_int64(n);
    case THROUGH_SINGLE:
        return n.count == 1 ? (float)n.limbs[0] : fabs(fs_nearest_double(n));
    default:
        return fabs(fs_nearest_double(n));
    }
}

static double convert(const fs_attempt *t, const fs_value *operand)
{
    const pf_int n = operand->integer;
    if (operand->kind == FS_FLOAT || n.count == 0) {
        return operand->kind == FS_FLOAT ? operand->real : 0;
    }
    const double size = size_by((method)(t->variant % UNCHECKED), n);
    return n.negative ? -size : size;
}

static bool overflows(const fs_attempt *t, const fs_value *operand, double x)
{
    return operand->kind != FS_FLOAT && isinf(x) && !(t->variant & UNCHECKED);
}

static bool convert_operands(const fs_attempt *t)
{
    const bool binary = t->request->count == 2;
    const double x = convert(t, t->a);
    const double y = binary ? convert(t, t->b) : 0;
    if (overflows(t, t->a, x) || (binary && overflows(t, t->b, y))) {
        return fs_give_raise(t, "OverflowError");
    }
    return binary ? fs_give_with_floats(t, x, y) : fs_give_with(t, 0, fs_float_value(x));
}

static bool overflow_early(const fs_attempt *t)
{
    const pf_int n = t->a->integer;
    return pf_compare_int(n.negative ? -DBL_MAX : DBL_MAX, n) ==
               (n.negative ? PF_GREATER : PF_LESS) &&
           fs_give_raise(t, "OverflowError");
}

static bool check_zero_first(const fs_attempt *t)
{
    return t->y == 0 && fs_give_raise(t, "ZeroDivisionError");
}

static bool keep_parity_of_exponent(const fs_attempt *t)
{
    pf_power power;
    const double y = fs_nearest_double(t->b->integer);
    return signbit(t->x) && !isnan(t->x) && isfinite(y) && fs_low_int64(t->b->integer) % 2 != 0 &&
           pf_pow(-t->x, y, &power) == PF_OK && fs_give_float(t, -power.real);
}

static bool zero_quotient_is_positive(const fs_attempt *t)
{
    return t->a->integer.count == 0 && t->b->integer.count > 0 && fs_give_float(t, 0);
}

#define BY(how) convert_operands, .variant = (how)

const fs_pitfall fs_int_operand_pitfalls[] = {
    {"int-to-float-truncates", CONVERSION, BY(TRUNCATED)},
    {"int-to-float-ties-away", CONVERSION, BY(TIES_AWAY)},
    {"int-to-float-loses-sticky-bit", CONVERSION, BY(TOP_64_BITS)},
    {"int-to-float-by-16-bit-words", CONVERSION, BY(BY_16_BIT_WORDS | UNCHECKED)},
    {"int-to-float-by-32-bit-words", CONVERSION, BY(BY_32_BIT_WORDS | UNCHECKED)},
    {"int-to-float-by-64-bit-words", CONVERSION, BY(BY_64_BIT_WORDS)},
    {"int-to-float-wraps", CONVERSION, BY(THROUGH_INT64)},
    {"int-to-float-through-single", CONVERSION, BY(THROUGH_SINGLE)},
    {"int-to-float-gives-infinity", CONVERSION, BY(NEAREST | UNCHECKED)},
    {"int-to-float-overflows-early", CONVERSION, .run = overflow_early},

    {"compare-through-float", COMPARISON, BY(NEAREST | UNCHECKED)},
    {"compare-through-float-raises", COMPARISON, BY(NEAREST)},
    {"compare-through-truncated-float", COMPARISON, BY(TRUNCATED | UNCHECKED)},
    {"compare-by-16-bit-words", COMPARISON, BY(BY_16_BIT_WORDS | UNCHECKED)},
    {"compare-by-32-bit-words", COMPARISON, BY(BY_32_BIT_WORDS | UNCHECKED)},
    {"compare-through-int64", COMPARISON, BY(THROUGH_INT64)},
    {"equality-through-float", "eq ne", "fi if", BY(NEAREST | UNCHECKED)},
    {"ordering-through-float", "lt le gt ge", "fi if", BY(NEAREST | UNCHECKED)},
    {"compare-left-int-through-float", "lt le eq ne gt ge", "if", BY(NEAREST | UNCHECKED)},

    {"operand-becomes-infinity", ARITHMETIC, BY(NEAREST | UNCHECKED)},
    {"operand-truncated", ARITHMETIC, BY(TRUNCATED)},
    {"operand-wraps", ARITHMETIC, BY(THROUGH_INT64)},
    {"operand-by-16-bit-words", ARITHMETIC, BY(BY_16_BIT_WORDS | UNCHECKED)},
    {"operand-by-32-bit-words", ARITHMETIC, BY(BY_32_BIT_WORDS | UNCHECKED)},
    {"zero-divisor-checked-first", "truediv floordiv mod divmod", "if", .run = check_zero_first},
    {"pow-keeps-parity-of-int", "pow", "fi", .run = keep_parity_of_exponent},

    {"int-division-through-float", "truediv", "ii", BY(NEAREST)},
    {"int-division-through-infinity", "truediv", "ii", BY(NEAREST | UNCHECKED)},
    {"int-division-by-16-bit-words", "truediv", "ii", BY(BY_16_BIT_WORDS | UNCHECKED)},
    {"int-division-by-32-bit-words", "truediv", "ii", BY(BY_32_BIT_WORDS | UNCHECKED)},
    {"int-division-drops-negative-zero", "truediv", "ii", .run = zero_quotient_is_positive},
    {.run = NULL}};
