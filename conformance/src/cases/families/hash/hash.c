/* Numbers that meet the edges of reduction modulo 2**61 - 1 and 2**31 - 1. */
#include "cases/families/numbers.h"

static int draw_hash_width(fs_generator *g)
{
    return fs_one_in(g, 3) ? 31 : 61;
}

/* Sets g->n to a multiple of the modulus of this width. */
static void draw_multiple(fs_generator *g, int width)
{
    fs_draw_sized_int(g, g->m, 1 + fs_mostly_small(g, 200));
    mpz_mul_2exp(g->n, g->m, (unsigned)width);
    mpz_sub(g->n, g->n, g->m);
}

static const char *any_number(fs_generator *g)
{
    fs_put_any_number(g);
    return "hash";
}

static const char *modulus_multiples(fs_generator *g)
{
    const int width = draw_hash_width(g);
    if (fs_one_in(g, 3)) {
        /* An exponent that rotates the significand by almost nothing, or across the word's end. */
        const int turns = fs_between(g, -1000 / width, 960 / width);
        const int exponent = turns * width + (fs_one_in(g, 2) ? 52 : 0);
        fs_put_float(g->operands,
                     fs_draw_sign(g, fs_draw_magnitude(g, exponent - 2, exponent + 2)));
        return "hash";
    }
    draw_multiple(g, width);
    fs_draw_offset(g, g->n, 2);
    if (fs_one_in(g, 3)) {
        const double x = ldexp(mpz_get_d(g->n), fs_between(g, -100, 100));
        fs_put_float(g->operands, fs_draw_sign(g, x));
    } else {
        fs_put_either_sign(g, g->n);
    }
    return "hash";
}

static const char *equal_numbers(fs_generator *g)
{
    if (fs_one_in(g, 16)) {
        const double x = fs_below(g, 2);
        fs_put_mixed(g, x == 0.0 ? -x : x, x);
        return "hash_equal";
    }
    const int top = fs_draw_size_class(g) - 1;
    const double x = fs_draw_sign(g, trunc(fs_draw_magnitude(g, top, top)));
    mpz_set_d(g->n, x);
    fs_put_float_and_int(g, x, g->n);
    return "hash_equal";
}

static const char *minus_one(fs_generator *g)
{
    const int width = draw_hash_width(g);
    if (fs_one_in(g, 2)) {
        const int exponent = width * fs_between(g, -1074 / width, 1022 / width);
        fs_put_float(g->operands, ldexp(fs_one_in(g, 4) ? 1.0 : -1.0, exponent));
    } else {
        draw_multiple(g, width);
        mpz_add_ui(g->n, g->n, 1);
        fs_put_either_sign(g, g->n);
    }
    return "hash";
}

static const char *non_finite(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_special(g));
    return "hash";
}

const fs_family fs_hash_families[] = {
    {0,
     5,
     any_number,
     {"hash/any-number", "A hash depends on the exact value, not on the bits or the type.",
      "HASH-1", 1}},
    {1,
     3,
     modulus_multiples,
     {"hash/modulus-multiples",
      "A reduction that is one step short shows only beside a multiple of the modulus.", "HASH-1",
      1}},
    {2,
     3,
     equal_numbers,
     {"hash/equal-numbers", "A dict finds an int key by the equal float, at any size.", "HASH-2",
      1}},
    {3,
     1,
     minus_one,
     {"hash/minus-one", "Many numbers reduce to -1, and each hashes as -2.", "HASH-3", 1}},
    {4,
     1,
     non_finite,
     {"hash/non-finite", "Infinities and NaNs have no value to reduce.", "HASH-4", 1}},
    {0}};
