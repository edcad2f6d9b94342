/* The few values that short cuts single out, crossed with each other. Other families reach any one
 * such pair too seldom. */
#include "cases/families/numbers.h"

static double draw_identity(fs_generator *g)
{
    static const double values[] = {0.0, 0.0, 1.0, 0.5, 2.0, INFINITY};
    return fs_one_in(g, 12) ? fs_draw_nan(g) : fs_draw_sign(g, FS_PICK(g, values));
}

/* Where a machine integer, or the ints that a float can hold, come to an end. */
static double draw_word_limit(fs_generator *g)
{
    static const int widths[] = {30, 31, 32, 53, 62, 63, 63, 64, 127, 128};
    return fs_draw_sign(g, ldexp(1.0, FS_PICK(g, widths)));
}

static void set_int_beside(fs_generator *g, double whole)
{
    mpz_set_d(g->n, whole);
    fs_draw_offset(g, g->n, 1);
}

static const char *identities(fs_generator *g)
{
    const double x = draw_identity(g);
    fs_put_mixed(g, x, draw_identity(g));
    return FS_BINARY_OPERATORS;
}

static const char *word_limit_operand(fs_generator *g)
{
    set_int_beside(g, fs_one_in(g, 3) ? 0.0 : draw_word_limit(g));
    if (fs_one_in(g, 6)) {
        fs_put_big(g, g->n);
        set_int_beside(g, fs_one_in(g, 2) ? 0.0 : draw_word_limit(g));
        fs_put_big(g, g->n);
        return "truediv";
    }
    fs_put_float_and_int(g, fs_one_in(g, 4) ? draw_word_limit(g) : draw_identity(g), g->n);
    return FS_BINARY_OPERATORS;
}

static const char *word_limit_order(fs_generator *g)
{
    const double limit = draw_word_limit(g);
    set_int_beside(g, limit);
    fs_put_float_and_int(g, fs_draw_near(g, limit), g->n);
    return FS_COMPARISONS;
}

static const char *word_limit_to_int(fs_generator *g)
{
    const double limit = draw_word_limit(g);
    const double x = fs_draw_near(g, limit + fs_between(g, -2, 2) / 2.0);
    fs_put_float(g->operands, x);
    return "int trunc floor ceil round is_integer as_integer_ratio";
}

static const char *power_of_two(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_sign(g, ldexp(1.0, fs_between(g, -1074, 1023))));
    return "repr";
}

const fs_family fs_special_value_families[] = {
    {17,
     6,
     identities,
     {"arithmetic/identities",
      "Short cuts such as x + 0 and x ** 0.5 are wrong for some zero or infinity.", "ARITH-1", 1}},
    {18,
     5,
     word_limit_operand,
     {"arithmetic/word-limits",
      "A fast path for small ints must end where they do, and keep the sign of a zero.", "ARITH-2",
      1}},
    {8,
     3,
     word_limit_order,
     {"compare/word-limits", "The largest machine integer, as a float, is one more than itself.",
      "CMP-3", 1}},
    {10,
     2,
     word_limit_to_int,
     {"round/word-limits",
      "A range check that is made in floating point admits one value too many.", "ROUND-1", 1}},
    {19,
     2,
     power_of_two,
     {"text/powers-of-two",
      "At a power of two, the shortest digits need not be the nearest of their length.", "TEXT-1",
      1}},
    {0}};
