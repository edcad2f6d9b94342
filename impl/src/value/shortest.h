/* The shortest decimal that reads back as a double.
 *
 * The method is Raffaello Giulietti's, "The Schubfach way to render doubles" (2020): scaled by the
 * right power of ten, the interval that reads back holds at most one multiple of ten, and at least
 * one of the two integers beside the value. The quick path follows Junbo Xiang and Tiejun Wang,
 * "xjb: Fast Float to String Algorithm" (2026), in scaling by a tenth more, so that one product
 * gives that multiple as its whole part and the last digit from its fraction. It takes the same
 * steps, in the same order, as their implementation and as Victor Zverovich's zmij. */
#ifndef PF_VALUE_SHORTEST_H
#define PF_VALUE_SHORTEST_H

#include "value/binary64.h"
#include "value/powers.h"

/* 0.DIGITS * 10**point, with 17 digits, of which the first is not zero and the last may be. */
typedef struct pf_decimal {
    uint64_t first_sixteen;
    unsigned last;
    int point;
} pf_decimal;

/* Any finite x but zero. */
pf_decimal pf_shortest_careful(double x);

/* One multiplication decides, unless an end of the interval or the tie is too near to call.
 * It is for a normal number that is not a power of two. */
PF_INLINE bool pf_shortest_quick(uint64_t significand, int exponent, pf_decimal *out)
{
    const int tens = pf_log10_of_pow2(exponent);
    /* Scale by one more tenth, so that the whole part is the multiple of ten below. */
    const pf_pair power = pf_power_of_ten(-tens - 1);
    const int shift = exponent + pf_log2_of_pow10(-tens - 1) + 1; /* from -3 to 0 */
    const pf_pair scaled = pf_multiply_by_power(significand << (shift + 4), power);
    const uint64_t whole = scaled.high >> 4;
    const uint64_t fraction = scaled.high << 60 | scaled.low >> 4;
    const uint64_t reach = power.high >> (1 - shift); /* half the gap between doubles */
    const pf_pair last = pf_add(pf_multiply(fraction, 10), PF_SIGN_BIT);
    /* The fraction and the reach are each low by under 2, and so `last` is by under 20. */
    if (PF_UNLIKELY(fraction - reach + 4 < 8) || PF_UNLIKELY(last.low + 32 < 64) ||
        PF_UNLIKELY(fraction + reach + 4 < 8)) {
        return false;
    }
    const uint64_t up = fraction + reach < fraction;
    const uint64_t digit = last.high & -(uint64_t)(fraction - reach < -(2 * reach));
    const uint64_t digits = whole + up; /* 15 or 16 of them */
    const uint64_t fifteen = (uint64_t)((int64_t)(digits - UINT64_C(1000000000000000)) >> 63);
    out->first_sixteen = digits + ((digits * 9 + digit) & fifteen);
    out->last = (unsigned)(digit & ~fifteen);
    out->point = tens + 17 + (int)fifteen;
    return true;
}

/* Any x. False unless the quick path decides it. */
PF_INLINE bool pf_shortest_usual(double x, pf_decimal *out)
{
    const uint64_t bits = pf_bits_of(x);
    const uint64_t fraction = bits & PF_FRACTION_MASK;
    const int biased = (int)(bits << 1 >> (PF_FRACTION_BITS + 1));
    return PF_LIKELY((unsigned)biased - 1 < 0x7fe && fraction != 0) &&
           pf_shortest_quick(fraction | PF_HIDDEN_BIT, biased - 1 + PF_MIN_EXPONENT, out);
}

/* Any finite x but zero. */
PF_INLINE pf_decimal pf_shortest(double x)
{
    pf_decimal decimal;
    return PF_LIKELY(pf_shortest_usual(x, &decimal)) ? decimal : pf_shortest_careful(x);
}

#endif
