/* Hashes. Each mistake shows in hash(a) and in hash(a) == hash(b). */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

typedef enum mistake {
    BITS,
    FOLDED_BITS,
    BITS_OF_FRACTIONS,
    TRUNCATED,
    CAST_WHEN_WHOLE,
    SATURATED,
    MINUS_ONE_KEPT,
    SIGN_DROPPED,
    RESIDUE_OF_NEGATIVE,
    NEGATIVE_ZERO,
    OLD_INFINITY,
    HIDDEN_BIT_IN_SUBNORMALS,
    OTHER_WIDTH,
    TWO_HALVES,
    INT_THROUGH_FLOAT,
    INT_UNREDUCED
} mistake;

/* The fraction's top 31 bits, its next 31 and the exponent, added up. */
static int64_t sum_of_halves(double x)
{
    int exponent;
    const double scaled = frexp(x, &exponent) * 0x1p31;
    return (int64_t)scaled + (int64_t)((scaled - trunc(scaled)) * 0x1p31) + exponent * 32768;
}

static int64_t hash_of_float(mistake made, double x, pf_hash_width width)
{
    const int64_t right = pf_hash(x, width);
    const uint64_t bits = fs_bits_of(x);
    const bool whole = pf_is_integer(x);
    const bool fraction = isfinite(x) && !whole;
    switch (made) {
    case BITS:
        return (int64_t)bits;
    case FOLDED_BITS:
        return (int32_t)(bits ^ bits >> 32);
    case BITS_OF_FRACTIONS:
        return fraction ? (int64_t)bits : right;
    case TRUNCATED:
        return pf_hash(trunc(x), width);
    case CAST_WHEN_WHOLE:
        return whole && fabs(x) < 0x1p63 && x != -1 ? (int64_t)x : right;
    case SATURATED:
        return whole ? pf_hash(CLAMP(x, -0x1p63, 0x1p63), width) : right;
    case MINUS_ONE_KEPT:
        return x < 0 ? -pf_hash(-x, width) : right;
    case SIGN_DROPPED:
        return fraction ? pf_hash(fabs(x), width) : right;
    case RESIDUE_OF_NEGATIVE:
        return isfinite(x) && right < 0 ? (INT64_C(1) << width) - 1 - pf_hash(-x, width) : right;
    case NEGATIVE_ZERO:
        return x == 0 ? (int64_t)bits : right;
    case OLD_INFINITY:
        return x == -INFINITY ? -271828 : right;
    case HIDDEN_BIT_IN_SUBNORMALS:
        return x != 0 && fabs(x) < DBL_MIN ? pf_hash(x + copysign(DBL_MIN, x), width) : right;
    case OTHER_WIDTH:
        return pf_hash(x, width == PF_HASH_61 ? PF_HASH_31 : PF_HASH_61);
    case TWO_HALVES:
        return fraction ? sum_of_halves(x) : right;
    default:
        return right;
    }
}

static int64_t hash_of(const fs_attempt *t, const fs_value *number)
{
    const pf_hash_width width = (pf_hash_width)fs_reference_hash_bits(t->reference);
    const pf_int n = number->integer;
    if (number->kind == FS_FLOAT) {
        return hash_of_float((mistake)t->variant, number->real, width);
    }
    if (t->variant == INT_THROUGH_FLOAT) {
        return pf_hash(fs_nearest_double(n), width);
    }
    return t->variant == INT_UNREDUCED && fs_fits_int64(n) && fs_low_int64(n) != -1
               ? fs_low_int64(n)
               : pf_hash_int(n, width);
}

static bool hash_wrongly(const fs_attempt *t)
{
    if (isunordered(t->x, t->y)) {
        return false;
    }
    return t->request->count == 1 ? fs_give_int64(t, hash_of(t, t->a))
                                  : fs_give_bool(t, hash_of(t, t->a) == hash_of(t, t->b));
}

#define HASH(made) "hash hash_equal", "* **", hash_wrongly, .variant = (made)

const fs_pitfall fs_hash_pitfalls[] = {
    {"hash-of-bits", HASH(BITS)},
    {"hash-of-folded-bits", HASH(FOLDED_BITS)},
    {"hash-fractions-by-bits", HASH(BITS_OF_FRACTIONS)},
    {"hash-drops-fraction", HASH(TRUNCATED)},
    {"hash-whole-float-unreduced", HASH(CAST_WHEN_WHOLE)},
    {"hash-saturates-at-int64", HASH(SATURATED)},
    {"hash-keeps-minus-one", HASH(MINUS_ONE_KEPT)},
    {"hash-drops-sign", HASH(SIGN_DROPPED)},
    {"hash-reduces-after-sign", HASH(RESIDUE_OF_NEGATIVE)},
    {"hash-of-negative-zero", HASH(NEGATIVE_ZERO)},
    {"hash-of-python-2-infinity", HASH(OLD_INFINITY)},
    {"hash-subnormals-with-hidden-bit", HASH(HIDDEN_BIT_IN_SUBNORMALS)},
    {"hash-with-other-modulus", HASH(OTHER_WIDTH)},
    {"hash-of-python-2-fractions", HASH(TWO_HALVES)},
    {"hash-int-through-float", HASH(INT_THROUGH_FLOAT)},
    {"hash-machine-int-unreduced", HASH(INT_UNREDUCED)},
    {.run = NULL}};
