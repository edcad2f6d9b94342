/* Powers: the table of special cases, exact results, the range, and complex results. */
#include "cases/families/numbers.h"

static const char *put_power(fs_generator *g, double base, double exponent)
{
    fs_put_mixed(g, base, exponent);
    return "pow";
}

/* One of each class that the table tells apart: odd, even, fractional, and too large to be odd. */
static double draw_table_entry(fs_generator *g)
{
    static const double entries[] = {0.5,        1.5,         2.0,         3.0,         0x1p31 + 1,
                                     0x1p32 + 1, 0x1p52 + 1,  0x1p53 - 1,  0x1p53,      0x1p63,
                                     0x1p64,     1 - 0x1p-53, 1 + 0x1p-52, 0x1p51 + 0.5};
    return fs_one_in(g, 8) ? fs_draw_finite(g) : fs_draw_sign(g, FS_PICK(g, entries));
}

static const char *special_power(fs_generator *g)
{
    const int kind = fs_below(g, 3);
    const double base = kind == 0 ? draw_table_entry(g) : fs_draw_special(g);
    return put_power(g, base, kind == 1 ? draw_table_entry(g) : fs_draw_special(g));
}

static const char *exact_power(fs_generator *g)
{
    switch (fs_below(g, 4)) {
    case 0: {
        const int step = 1 + fs_mostly_small(g, 15);
        const double base = fs_draw_sign(g, ldexp(1.0, fs_one_in(g, 3) ? -step : step));
        return put_power(g, base, fs_between(g, -1074 / step, 1023 / step));
    }
    case 1:
        return put_power(g, 10.0, fs_below(g, 23));
    case 2: {
        const double root = (double)fs_draw_whole(g, 13) / 16;
        const bool fourth = fs_one_in(g, 3);
        const double base = fourth ? root * root * root * root : root * root;
        return put_power(g, base, (fs_one_in(g, 3) ? 3 : 1) * (fourth ? 0.25 : 0.5));
    }
    default: {
        const int bits = 2 + fs_mostly_small(g, 24);
        const double whole = fs_draw_sign(g, (double)fs_draw_pattern(g, bits));
        const double base = ldexp(whole, -fs_mostly_small(g, 20));
        return put_power(g, base, fs_between(g, 1, 53 / bits));
    }
    }
}

static const char *inexact_power(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        /* Repeated squaring, and exp(y * log(x)), lose most with a large exponent. */
        const int bits = fs_between(g, 4, 52);
        const double base = 1.0 + fs_draw_sign(g, fs_draw_magnitude(g, -bits, -bits));
        const double exponent = trunc(fs_draw_magnitude(g, bits, bits + 6));
        return put_power(g, fs_draw_sign(g, base), exponent);
    }
    const double base = fs_one_in(g, 8) ? 10.0 : fabs(fs_draw_everyday(g));
    const int scaled = fs_between(g, -300, 300);
    if (fs_one_in(g, 2)) {
        const int whole = scaled / fs_between(g, 1, 8);
        return put_power(g, base, whole);
    }
    return put_power(g, base, scaled / 100.0);
}

static const char *power_range(fs_generator *g)
{
    static const int limits[] = {1024, 1024, 1024, -1022, -1074, -1075};
    if (fs_one_in(g, 4)) {
        const double base = fs_draw_sign(g, 10.0);
        return put_power(g, base, fs_draw_sign(g, fs_between(g, 305, 326)));
    }
    const int step = 1 + fs_mostly_small(g, 1000);
    const double base = fs_draw_near(g, ldexp(1.0, step));
    const double exponent = fs_draw_near(g, (double)FS_PICK(g, limits) / step);
    if (fs_one_in(g, 2)) {
        const double whole = trunc(exponent) + fs_between(g, -1, 1);
        return put_power(g, fs_draw_sign(g, base), whole);
    }
    return fs_one_in(g, 3) ? put_power(g, 1 / base, -exponent) : put_power(g, base, exponent);
}

static const char *negative_base(fs_generator *g)
{
    const double base = -fabs(fs_one_in(g, 3) ? fs_draw_finite(g) : fs_draw_everyday(g));
    switch (fs_below(g, 4)) {
    case 0:
        return put_power(g, base, fs_draw_near(g, fs_between(g, -6, 6)));
    case 1: {
        const double exponent = draw_table_entry(g);
        return put_power(g, fs_draw_near(g, -1.0), exponent);
    }
    default: {
        const double numerator = fs_between(g, -12, 12);
        return put_power(g, base, numerator / fs_between(g, 2, 10));
    }
    }
}

static const char *pow_modulus(fs_generator *g)
{
    const int float_at = fs_below(g, 3);
    for (int i = 0; i < 3; i++) {
        if (i == float_at || fs_one_in(g, 4)) {
            fs_put_float(g->operands, fs_between(g, -8, 8) / 2.0);
        } else if (fs_one_in(g, i == 2 ? 3 : 16)) {
            fs_put_word(g->operands, "n:");
        } else {
            fs_put_int64(g->operands, fs_between(g, -2, 7));
        }
    }
    return "pow";
}

const fs_family fs_power_families[] = {
    {9,
     5,
     special_power,
     {"arithmetic/special-power",
      "Hosts disagree on powers of zeros, ones, infinities and NaNs, and on which exponents are "
      "odd.",
      "ARITH-8", 1}},
    {10,
     2,
     exact_power,
     {"arithmetic/exact-power", "A power that a float can hold is exact.", "ARITH-9", 1}},
    {11,
     2,
     inexact_power,
     {"arithmetic/inexact-power",
      "Repeated multiplication and exp(y * log(x)) are off by more than the last bit.", "ARITH-9",
      1}},
    {12,
     2,
     power_range,
     {"arithmetic/power-range",
      "A power raises when it overflows, and is silent when it underflows.", "ARITH-10", 1}},
    {13,
     2,
     negative_base,
     {"arithmetic/negative-base", "The result is complex unless the exponent is exactly whole.",
      "ARITH-11", 1}},
    {14,
     1,
     pow_modulus,
     {"arithmetic/pow-modulus", "With a float in any place, the third argument can only be None.",
      "ARITH-12", 1}},
    {0}};
