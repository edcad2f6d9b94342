/* Floats on their way to ints, and to fewer decimal places. */
#include "cases/families/numbers.h"

#define TO_INT "int trunc floor ceil round"

static const char *any_float(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_float(g));
    return TO_INT " is_integer as_integer_ratio";
}

/* At or beside a whole number, of any size class. */
static void put_near_whole(fs_generator *g)
{
    const int top = fs_draw_size_class(g) - 1;
    const double whole = fs_one_in(g, 3)   ? ldexp(1.0, top)
                         : fs_one_in(g, 4) ? fs_below(g, 3)
                                           : trunc(fs_draw_magnitude(g, top, top));
    fs_put_float(g->operands, fs_draw_sign(g, fs_draw_near(g, whole)));
}

static const char *integer_boundaries(fs_generator *g)
{
    put_near_whole(g);
    return TO_INT;
}

static const char *whole_values(fs_generator *g)
{
    put_near_whole(g);
    return "is_integer";
}

static const char *non_finite(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_non_finite(g));
    return TO_INT " is_integer as_integer_ratio";
}

static const char *half_integers(fs_generator *g)
{
    const double whole = fs_one_in(g, 3) ? fs_below(g, 4) : (double)fs_draw_whole(g, 53);
    fs_put_float(g->operands, fs_draw_sign(g, fs_draw_near(g, whole + 0.5)));
    if (fs_one_in(g, 3)) {
        fs_put_word(g->operands, fs_one_in(g, 3) ? "n:" : "i:0");
    }
    return "round";
}

static const char *put_round(fs_generator *g, double x, int places)
{
    fs_put_float(g->operands, x);
    fs_put_int64(g->operands, places);
    return "round";
}

static const char *decimal_ties(fs_generator *g)
{
    const fs_decimal_tie tie = fs_draw_decimal_tie(g);
    return put_round(g, tie.x, tie.places);
}

static const char *any_places(fs_generator *g)
{
    const double x = fs_draw_finite(g);
    const int first_place = x == 0.0 ? 0 : -fs_decimal_exponent(ilogb(x));
    return put_round(g, x, first_place + fs_between(g, -3, 19));
}

static const char *digit_counts(fs_generator *g)
{
    static const char *const others[] = {"n:",
                                         "b:0",
                                         "b:1",
                                         "f:3ff0000000000000",
                                         "s:1",
                                         "y:1",
                                         "o:i:1",
                                         "o:i:-1|index=i:2",
                                         "o:object",
                                         "o:object|index=i:1",
                                         "o:object|index=raise",
                                         "o:object|int=i:1"};
    static const int wraps[] = {8, 15, 16, 31, 32, 63, 64, 100};
    fs_put_float(g->operands, fs_one_in(g, 2) ? fs_draw_everyday(g) : fs_draw_float(g));
    if (fs_one_in(g, 3)) {
        fs_put_word(g->operands, FS_PICK(g, others));
    } else {
        mpz_ui_pow_ui(g->n, 2, (unsigned)FS_PICK(g, wraps));
        fs_draw_offset(g, g->n, 2);
        fs_put_either_sign(g, g->n);
    }
    return "round";
}

static const char *digits_range(fs_generator *g)
{
    switch (fs_below(g, 4)) {
    case 0: {
        const double x = fs_one_in(g, 2) ? DBL_MAX : fs_draw_magnitude(g, 1020, 1023);
        const int places = fs_between(g, -310, -290);
        return put_round(g, fs_draw_sign(g, x), places);
    }
    case 1: {
        const double x = fs_draw_sign(g, fs_draw_magnitude(g, -1074, fs_between(g, -1074, -1000)));
        return put_round(g, x, fs_between(g, 305, 326));
    }
    case 2: {
        const double x = fs_draw_special(g);
        return put_round(g, x, fs_between(g, -3, 3));
    }
    default: {
        const double x = fs_draw_finite(g);
        return put_round(g, x, fs_between(g, -400, 400));
    }
    }
}

static const char *ratio(fs_generator *g)
{
    const double whole = fs_draw_sign(g, (double)fs_draw_whole(g, 53));
    const int exponent = fs_one_in(g, 3) ? fs_between(g, -1074, 971) : fs_between(g, -70, 20);
    fs_put_float(g->operands, ldexp(whole, exponent));
    return "as_integer_ratio";
}

const fs_family fs_rounding_families[] = {
    {0,
     4,
     any_float,
     {"round/any-float", "Every finite float has an exact floor, ceiling and ratio.", "ROUND-1",
      1}},
    {1,
     4,
     integer_boundaries,
     {"round/integer-boundaries",
      "A cast to a machine integer, or a detour through text, fails at some size.", "ROUND-1", 1}},
    {2,
     1,
     non_finite,
     {"round/non-finite", "An infinity raises OverflowError and a NaN raises ValueError.",
      "ROUND-2", 1}},
    {3,
     3,
     half_integers,
     {"round/half-integers", "Adding a half and flooring is wrong at ties, and beside them.",
      "ROUND-3", 1}},
    {4,
     6,
     decimal_ties,
     {"round/decimal-ties",
      "Scaling by a power of ten, or rounding the repr, invents ties and hides them.", "ROUND-4",
      1}},
    {5,
     3,
     any_places,
     {"round/any-places",
      "The result is the float nearest to the rounded decimal, at every magnitude.", "ROUND-4", 1}},
    {6,
     2,
     digit_counts,
     {"round/digit-counts", "The number of places may be None or any integer, however large.",
      "ROUND-5", 1}},
    {7,
     2,
     digits_range,
     {"round/digits-range", "At the ends of the range, rounding overflows or gives a signed zero.",
      "ROUND-6", 1}},
    {8,
     1,
     whole_values,
     {"round/whole-values", "A float is whole or not, whether or not it fits a machine integer.",
      "ROUND-7", 1}},
    {9,
     1,
     ratio,
     {"round/ratio", "The ratio is in lowest terms, and its denominator can exceed any float.",
      "ROUND-8", 1}},
    {0}};
