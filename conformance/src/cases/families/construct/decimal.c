/* Decimal text whose value is hard to round. */
#include "cases/families/texts.h"

enum { EVERY_DIGIT = 800 }; /* no float, and no middle between two, has more */

/* Sets g->n to about `count` leading digits of significand * 2**exponent, truncated, and returns
 * the power of ten that goes with them. */
static int leading_digits(fs_generator *g, uint64_t significand, int exponent, int count)
{
    fs_set_uint64(g->n, significand);
    const int top = exponent + (int)mpz_sizeinbase(g->n, 2) - 1;
    const int places = MIN(count - 1 - fs_decimal_exponent(top), MAX(-exponent, 0));
    fs_scale(g, g->n, places, exponent + places);
    return -places;
}

/* The same, of the middle between x and the next float up. */
static int midpoint_digits(fs_generator *g, double x, int count)
{
    int exponent;
    const uint64_t significand = fs_split(x, &exponent);
    return leading_digits(g, 2 * significand + 1, exponent - 1, count);
}

/* Mostly where a midpoint is short, which is also where parsers take their short cuts. */
static double draw_lower_neighbour(fs_generator *g)
{
    switch (fs_below(g, 8)) {
    case 0:
    case 1:
        return fs_draw_magnitude(g, 48, 66);
    case 2:
        return fs_draw_magnitude(g, -1074, 1023);
    case 3:
        return fabs(fs_draw_everyday(g));
    default:
        return fs_draw_magnitude(g, -70, 130);
    }
}

static const char *put_decimal(fs_generator *g, int exponent)
{
    fs_write_decimal(g, g->n, exponent);
    fs_put_drawn_text(g, fs_one_in(g, 32) ? FS_BYTES : FS_STR);
    return "float";
}

static const char *short_decimal(fs_generator *g)
{
    fs_set_uint64(g->n, fs_draw_digits(g, fs_between(g, 1, 16)));
    return put_decimal(g, fs_one_in(g, 4) ? fs_between(g, -335, 310) : fs_between(g, -40, 40));
}

static const char *full_precision(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        /* Digits that just fit, or just overflow, a significand or a word. */
        static const int sizes[] = {53, 54, 55, 63, 64, 65, 66, 128, 129};
        fs_draw_sized_int(g, g->n, FS_PICK(g, sizes));
        return put_decimal(g, fs_between(g, -30, 30));
    }
    int exponent;
    const uint64_t significand = fs_split(fs_draw_finite(g), &exponent);
    const int count = fs_one_in(g, 32) ? EVERY_DIGIT : fs_between(g, 15, 21);
    return put_decimal(g, leading_digits(g, significand, exponent, count));
}

static const char *halfway(fs_generator *g)
{
    if (fs_one_in(g, 4)) {
        /* A midpoint that is a multiple of a power of five has a short spelling, as 1e23 has. */
        const int fives = fs_between(g, 1, 23);
        fs_draw_sized_int(g, g->n, 54);
        fs_scale(g, g->n, -fives, 0);
        mpz_setbit(g->n, 0);
        mpz_mul_2exp(g->n, g->n, (unsigned)fs_mostly_small(g, 40));
        return put_decimal(g, fives);
    }
    return put_decimal(g, midpoint_digits(g, draw_lower_neighbour(g), EVERY_DIGIT));
}

static const char *put_beside_midpoint(fs_generator *g, double x)
{
    if (!fs_one_in(g, 3)) {
        const int exponent = midpoint_digits(g, x, 16 + fs_mostly_small(g, EVERY_DIGIT));
        mpz_add_ui(g->n, g->n, (unsigned)fs_below(g, 2));
        return put_decimal(g, exponent);
    }
    /* The whole midpoint, then one digit that decides, past the end of any fixed buffer. */
    const int exponent = midpoint_digits(g, x, EVERY_DIGIT);
    const int distance = 1 + (fs_one_in(g, 32) ? fs_between(g, 700, 5000) : fs_mostly_small(g, 99));
    fs_scale(g, g->n, distance, distance);
    fs_draw_offset(g, g->n, 1);
    return put_decimal(g, exponent - distance);
}

static const char *near_halfway(fs_generator *g)
{
    return put_beside_midpoint(g, draw_lower_neighbour(g));
}

static const char *range_edges(fs_generator *g)
{
    static const double edges[] = {0.0, DBL_MIN - DBL_TRUE_MIN, DBL_MIN, 2 * DBL_MIN, DBL_MAX};
    const double x =
        fs_one_in(g, 4) ? fs_draw_magnitude(g, -1074, -1021) : fs_draw_near(g, FS_PICK(g, edges));
    if (fs_one_in(g, 4)) {
        return put_beside_midpoint(g, x);
    }
    const int exponent = midpoint_digits(g, x, fs_between(g, 1, 24));
    mpz_add_ui(g->n, g->n, (unsigned)fs_below(g, 3));
    return put_decimal(g, exponent + (fs_one_in(g, 4) ? fs_between(g, -2, 2) : 0));
}

/* Zeros that an exponent of the opposite sense cancels. */
static void write_cancelling_zeros(fs_generator *g)
{
    const int zeros = fs_one_in(g, 128) ? fs_below(g, 40000) : 280 + fs_mostly_small(g, 1000);
    const int slack = fs_one_in(g, 4) ? fs_between(g, -330, 330) : fs_between(g, -3, 3);
    if (fs_one_in(g, 2)) {
        g_string_append(g->text, "0.");
        fs_write_run(g, '0', zeros);
        fs_write_number(g, fs_between(g, 1, 999));
        fs_write_exponent(g, "eE", slack + zeros);
    } else {
        fs_write_number(g, fs_between(g, 1, 999));
        fs_write_run(g, fs_pick_char(g, "0009"), zeros);
        fs_write_exponent(g, "eE", slack - zeros);
    }
}

static const char *huge_exponent(fs_generator *g)
{
    fs_write_sign(g);
    if (fs_one_in(g, 3)) {
        write_cancelling_zeros(g);
    } else {
        mpz_set_si(g->n, fs_mostly_small(g, 999));
        fs_write_positional(g, g->n, 10);
        fs_write_huge_exponent(g, "eE");
    }
    fs_put_drawn_text(g, FS_STR);
    return "float";
}

const fs_family fs_decimal_families[] = {
    {1,
     5,
     short_decimal,
     {"construct/short-decimal",
      "Scaling the digits by a power of ten in floating point rounds twice.", "CONS-5", 1}},
    {2,
     5,
     full_precision,
     {"construct/full-precision",
      "These digits just fit, or just overflow, a significand or a machine word.", "CONS-5", 1}},
    {3,
     4,
     halfway,
     {"construct/halfway", "Text exactly between two floats goes to the even one.", "CONS-5", 1}},
    {4,
     6,
     near_halfway,
     {"construct/near-halfway", "The last digit decides the rounding, however far out it is.",
      "CONS-5", 1}},
    {5,
     3,
     range_edges,
     {"construct/range-edges",
      "Rounding decides between zero, a subnormal, a normal float and infinity.", "CONS-6", 1}},
    {6,
     2,
     huge_exponent,
     {"construct/huge-exponent",
      "An exponent may overflow any integer type, or be cancelled by zeros.", "CONS-6", 1}},
    {0}};
