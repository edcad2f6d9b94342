/* Floor division and remainders. */
#include "cases/families/numbers.h"

static const char *zero_divisor(fs_generator *g)
{
    const double zero = fs_draw_sign(g, fs_one_in(g, 8) ? DBL_TRUE_MIN : 0.0);
    if (fs_one_in(g, 4)) {
        fs_put_any_number(g);
        fs_put_float(g->operands, zero);
    } else {
        fs_put_mixed(g, fs_one_in(g, 2) ? fs_draw_special(g) : fs_draw_finite(g), zero);
    }
    return "truediv " FS_DIVISIONS;
}

static const char *put_division(fs_generator *g, double x, double y)
{
    x = fs_draw_sign(g, x);
    y = fs_draw_sign(g, y);
    fs_put_mixed(g, x, y);
    return FS_DIVISIONS;
}

static const char *near_multiple(fs_generator *g)
{
    if (fs_one_in(g, 2)) {
        /* A multiple in decimal, as 0.123 is of 0.001. */
        const uint64_t digits = fs_draw_digits(g, fs_between(g, 1, 3));
        const uint64_t multiple = digits * fs_draw_whole(g, 24);
        const int exponent = -fs_mostly_small(g, 12);
        const double x = fs_decimal_value(g, multiple, exponent);
        return put_division(g, x, fs_decimal_value(g, digits, exponent));
    }
    const double y = fs_draw_finite(g);
    return put_division(g, fs_draw_near(g, y * (double)fs_draw_whole(g, 53)), y);
}

static const char *remainder_sign(fs_generator *g)
{
    switch (fs_below(g, 4)) {
    case 0: {
        const double y = fs_between(g, 1, 40) / 4.0;
        return put_division(g, y * fs_mostly_small(g, 100), y);
    }
    case 1: {
        /* So small that adding the divisor gives the divisor. */
        const double x = fs_draw_magnitude(g, fs_one_in(g, 2) ? -1074 : -60, -45);
        return put_division(g, x, fs_draw_everyday(g));
    }
    case 2: {
        const double x = fs_one_in(g, 2) ? fs_draw_special(g) : fs_draw_everyday(g);
        return put_division(g, x, fs_one_in(g, 2) ? fs_draw_special(g) : fs_draw_everyday(g));
    }
    default: {
        const double x = fs_draw_everyday(g);
        return put_division(g, x, fs_draw_everyday(g));
    }
    }
}

static const char *large_quotient(fs_generator *g)
{
    const double y = fs_one_in(g, 2) ? fs_draw_everyday(g) : fs_draw_magnitude(g, -60, 60);
    const int top = ilogb(y) + (fs_one_in(g, 3) ? fs_between(g, 28, 960) : fs_between(g, 49, 55));
    return put_division(g, fs_draw_magnitude(g, top, top), y);
}

const fs_family fs_division_families[] = {
    {4,
     2,
     zero_divisor,
     {"arithmetic/zero-divisor",
      "A zero of either sign and any type raises, whatever is divided by it.", "ARITH-3", 1}},
    {5,
     5,
     near_multiple,
     {"arithmetic/near-multiple",
      "The rounded quotient is a whole number although the exact one falls short of it.", "ARITH-4",
      1}},
    {6,
     4,
     remainder_sign,
     {"arithmetic/remainder-sign",
      "A remainder has the divisor's sign, even when it is zero or rounds to the divisor.",
      "ARITH-5", 1}},
    {7,
     4,
     large_quotient,
     {"arithmetic/large-quotient",
      "The remainder stays exact when the quotient no longer fits a significand or a word.",
      "ARITH-6", 1}},
    {0}};
