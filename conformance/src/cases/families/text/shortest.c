/* Floats whose shortest digits are hard to find, or to lay out. */
#include "cases/families/numbers.h"

static const char *put_shown(fs_generator *g, double x)
{
    fs_put_float(g->operands, fs_draw_sign(g, x));
    return fs_one_in(g, 8) ? "str" : "repr";
}

static const char *shortest(fs_generator *g)
{
    if (fs_one_in(g, 2)) {
        return put_shown(g, fs_draw_float(g));
    }
    const uint64_t digits = fs_draw_digits(g, fs_between(g, 1, 17));
    const int exponent = fs_one_in(g, 3) ? fs_between(g, -324, 300) : fs_between(g, -24, 8);
    return put_shown(g, fs_decimal_value(g, digits, exponent));
}

static const char *shortest_edges(fs_generator *g)
{
    switch (fs_below(g, 5)) {
    case 0:
        /* The interval that reads back is twice as wide above a power of two as below it. */
        return put_shown(g, ldexp(1.0, fs_between(g, -1074, 1023)));
    case 1:
        /* Two shortest spellings can be equally near. */
        return put_shown(g, fs_draw_magnitude(g, 44, 52));
    case 2: {
        /* A short decimal can be the very end of the interval, as 1e23 is. */
        const int fives = fs_between(g, 1, 23);
        fs_draw_sized_int(g, g->n, 54);
        fs_scale(g, g->n, -fives, 0);
        mpz_setbit(g->n, 0);
        fs_scale(g, g->n, fives, fives + fs_mostly_small(g, 15));
        return put_shown(g, fs_double_of(fs_bits_of(mpz_get_d(g->n)) + fs_one_in(g, 2)));
    }
    case 3:
        return put_shown(g, fs_double_of(fs_draw_whole(g, 53)));
    default: {
        const uint64_t digit = fs_draw_digits(g, 1);
        return put_shown(g, fs_draw_near(g, fs_decimal_value(g, digit, fs_between(g, -323, 308))));
    }
    }
}

static const char *notation_switch(fs_generator *g)
{
    static const int switches[] = {-100, -10, -7, -5, -4, -3, 0, 7, 12, 15, 16, 17, 21, 22, 100};
    const int count = 1 + fs_mostly_small(g, 16);
    const uint64_t digits = fs_draw_digits(g, count);
    const int point = FS_PICK(g, switches);
    const double x = fs_decimal_value(g, digits, point - count + fs_below(g, 2));
    return put_shown(g, fs_one_in(g, 4) ? fs_draw_near(g, x) : x);
}

const fs_family fs_shortest_families[] = {
    {1,
     5,
     shortest,
     {"text/shortest", "Of the shortest decimals that read back, repr gives the nearest.", "TEXT-1",
      1}},
    {2,
     4,
     shortest_edges,
     {"text/shortest-edges",
      "The interval that reads back is lopsided at a power of two, and closed only for even "
      "floats.",
      "TEXT-1", 1}},
    {3,
     2,
     notation_switch,
     {"text/notation-switch",
      "Each language changes to an exponent at its own magnitude, and spells it in its own way.",
      "TEXT-2", 1}},
    {0}};
