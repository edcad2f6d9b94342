/* Ints that become floats, alone or as an operand. */
#include "cases/families/numbers.h"

static const char *int_rounding(fs_generator *g)
{
    if (fs_one_in(g, 4)) {
        fs_draw_sized_int(g, g->n, fs_draw_size_class(g));
    } else {
        const int bits = fs_draw_size_class(g);
        fs_draw_tie_int(g, g->n, bits > 53 ? bits : 54 + bits % 12, 53);
    }
    fs_put_either_sign(g, g->n);
    return "float";
}

/* Beside the largest float, the least int that rounds past it, or 2**1024; or far beyond. */
static void draw_int_at_limit(fs_generator *g, mpz_t n)
{
    if (fs_one_in(g, 4)) {
        fs_draw_sized_int(g, n, 1024 + fs_mostly_small(g, 3200));
        return;
    }
    fs_set_uint64(n, (UINT64_C(1) << 55) - (uint64_t)fs_below(g, 6));
    mpz_mul_2exp(n, n, 1024 - 55);
    fs_draw_offset(g, n, 1);
}

static const char *int_overflow(fs_generator *g)
{
    draw_int_at_limit(g, g->n);
    fs_put_either_sign(g, g->n);
    return "float as_double";
}

static const char *int_operand(fs_generator *g)
{
    double x = fs_one_in(g, 3) ? fs_draw_special(g) : fs_draw_finite(g);
    if (fs_one_in(g, 6)) {
        draw_int_at_limit(g, g->n);
    } else {
        fs_draw_int(g, g->n);
    }
    if (mpz_sizeinbase(g->n, 2) <= 1024 && fs_one_in(g, 3)) {
        /* The bits that the conversion drops would then be the whole of an exact result. */
        x = fs_draw_sign(g, fs_draw_near(g, mpz_get_d(g->n)));
    }
    fs_put_float_and_int(g, x, g->n);
    return FS_BINARY_OPERATORS;
}

/* Sets the quotient g->n / g->m at or beside a midpoint, for a normal or subnormal result. */
static void draw_quotient_tie(fs_generator *g)
{
    int bits = 54;
    int exponent = fs_between(g, -70, 20);
    switch (fs_below(g, 8)) {
    case 5:
        exponent = fs_between(g, -1075, 970);
        break;
    case 6:
        exponent = fs_between(g, 969, 971);
        break;
    case 7:
        bits = 1 + fs_mostly_small(g, 53);
        exponent = fs_one_in(g, 4) ? -1076 : -1075;
        break;
    default:
        break;
    }
    fs_draw_sized_int(g, g->m, 1 + fs_mostly_small(g, 200));
    fs_set_uint64(g->n, fs_draw_pattern(g, bits) | 1);
    mpz_mul(g->n, g->n, g->m);
    mpz_mul_2exp(g->n, g->n, (unsigned)MAX(exponent, 0));
    mpz_mul_2exp(g->m, g->m, (unsigned)MAX(-exponent, 0));
    fs_draw_offset(g, g->n, 1);
}

static const char *int_quotient(fs_generator *g)
{
    switch (fs_below(g, 4)) {
    case 0:
        fs_draw_int(g, g->n);
        fs_draw_int(g, g->m);
        break;
    case 1:
        fs_draw_sized_int(g, g->n, fs_between(g, 50, 66));
        fs_draw_sized_int(g, g->m, fs_between(g, 2, 66));
        if (fs_one_in(g, 3)) {
            mpz_swap(g->n, g->m);
        }
        break;
    default:
        draw_quotient_tie(g);
    }
    fs_put_either_sign(g, g->n);
    if (fs_one_in(g, 64)) {
        fs_put_bool(g->operands, fs_one_in(g, 2));
    } else {
        fs_put_either_sign(g, g->m);
    }
    return "truediv";
}

const fs_family fs_int_families[] = {
    {14,
     5,
     int_rounding,
     {"construct/int-rounding", "Any bit below the top 53, however low, can break a tie.", "CONS-2",
      1}},
    {15,
     1,
     int_overflow,
     {"construct/int-overflow", "An int overflows only if it rounds past the largest float.",
      "CONS-3", 1}},
    {3,
     5,
     int_operand,
     {"arithmetic/int-operand",
      "The int is rounded to a float, or overflows, before the operation starts.", "ARITH-2", 1}},
    {8,
     5,
     int_quotient,
     {"arithmetic/int-quotient",
      "Converting two ints before dividing them rounds three times, and can overflow.", "ARITH-7",
      1}},
    {0}};
