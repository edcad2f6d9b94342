#include "diagnose/pitfalls/x87.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define TOP_BIT (UINT64_C(1) << 63)

fs_extended fs_extended_of(uint64_t significand, int exponent)
{
    const int shift = significand == 0 ? 0 : __builtin_clzll(significand);
    return (fs_extended){significand << shift, exponent - shift};
}

fs_extended fs_extended_of_double(double x)
{
    int exponent;
    const double fraction = frexp(x, &exponent);
    return fs_extended_of((uint64_t)ldexp(fraction, 53), exponent - 53);
}

/* Rounds to even; `rest` is the fraction of a unit that follows the significand. */
static fs_extended rounded(uint64_t significand, uint64_t rest, int exponent)
{
    const bool up = rest > TOP_BIT || (rest == TOP_BIT && significand % 2 == 1);
    return up && significand == UINT64_MAX ? (fs_extended){TOP_BIT, exponent + 1}
                                           : (fs_extended){significand + up, exponent};
}

double fs_extended_to_double(fs_extended x)
{
    const int dropped = MAX(11, -1074 - x.exponent);
    if (dropped > 64) {
        return 0;
    }
    const fs_extended kept =
        rounded(x.significand >> 1 >> (dropped - 1), x.significand << (64 - dropped), 0);
    return ldexp((double)kept.significand, x.exponent + dropped);
}

static fs_extended multiply(fs_extended x, fs_extended y)
{
    const uint64_t a = x.significand >> 32, b = (uint32_t)x.significand;
    const uint64_t c = y.significand >> 32, d = (uint32_t)y.significand;
    const uint64_t middle = a * d + (b * d >> 32);
    const uint64_t high = a * c + (middle >> 32) + ((b * c + (uint32_t)middle) >> 32);
    const uint64_t low = x.significand * y.significand;
    return high >= TOP_BIT ? rounded(high, low, x.exponent + y.exponent + 64)
                           : rounded(high << 1 | low >> 63, low << 1, x.exponent + y.exponent + 63);
}

static fs_extended divide(fs_extended x, fs_extended y)
{
    const bool leads = x.significand >= y.significand;
    uint64_t quotient = leads;
    uint64_t remainder = x.significand - (leads ? y.significand : 0);
    for (int bit = leads; bit < 64; bit++) {
        const bool fits = remainder >= y.significand - remainder;
        remainder = 2 * remainder - (fits ? y.significand : 0);
        quotient = 2 * quotient + fits;
    }
    /* A quotient is never halfway. */
    return rounded(quotient, remainder > y.significand - remainder ? UINT64_MAX : 0,
                   x.exponent - y.exponent - 64 + leads);
}

fs_extended fs_extended_scale(fs_extended x, int power)
{
    fs_extended factor = fs_extended_of(10, 0);
    for (int left = abs(CLAMP(power, -4000, 4000)); left > 0 && x.significand != 0; left /= 2) {
        if (left % 2 == 1) {
            x = power < 0 ? divide(x, factor) : multiply(x, factor);
        }
        factor = multiply(factor, factor);
    }
    return x;
}

uint64_t fs_extended_round(fs_extended x)
{
    if (x.exponent < -64) {
        return 0;
    }
    if (x.exponent >= 0) {
        return rounded(x.significand, TOP_BIT, 0).significand;
    }
    const uint64_t halves = x.significand >> (-x.exponent - 1);
    return halves / 2 + halves % 2;
}
