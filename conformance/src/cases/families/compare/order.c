/* Numbers that are close, or that a careless comparison makes so. */
#include "cases/families/numbers.h"

static const char *any_numbers(fs_generator *g)
{
    if (fs_one_in(g, 2)) {
        fs_put_any_number(g);
        fs_put_float(g->operands, fs_draw_float(g));
    } else {
        fs_put_float(g->operands, fs_draw_float(g));
        fs_put_any_number(g);
    }
    return FS_COMPARISONS;
}

static const char *neighbours(fs_generator *g)
{
    const double x = fs_one_in(g, 3) ? fs_draw_special(g) : fs_draw_finite(g);
    const double y = fs_draw_near(g, x);
    fs_put_mixed(g, x, fs_one_in(g, 2) ? fs_draw_sign(g, y) : y);
    return FS_COMPARISONS;
}

static const char *nan_operand(fs_generator *g)
{
    const double nan = fs_draw_nan(g);
    if (fs_one_in(g, 2)) {
        fs_draw_int(g, g->n);
        fs_put_float_and_int(g, nan, g->n);
        return FS_COMPARISONS;
    }
    const double other = fs_one_in(g, 4) ? nan : fs_draw_float(g);
    const bool swapped = fs_one_in(g, 2);
    fs_put_mixed(g, swapped ? other : nan, swapped ? nan : other);
    return FS_COMPARISONS;
}

/* Both magnitudes get the same sign, but for once in a while. */
static const char *put_signed(fs_generator *g, double x, mpz_t n)
{
    if (fs_one_in(g, 2)) {
        x = -x;
        mpz_neg(n, n);
    }
    fs_put_float_and_int(g, fs_one_in(g, 16) ? -x : x, n);
    return FS_COMPARISONS;
}

static const char *int_beside_float(fs_generator *g)
{
    const int bits = fs_draw_size_class(g);
    const double x =
        fs_one_in(g, 4) ? ldexp(1.0, MIN(bits, 1023)) : fs_draw_magnitude(g, bits - 1, bits - 1);
    mpz_set_d(g->n, x);
    switch (fs_below(g, 4)) {
    case 0:
        break;
    case 1:
        mpz_ui_pow_ui(g->m, 2, (unsigned)fs_below(g, MAX(bits - 51, 1)));
        (fs_one_in(g, 2) ? mpz_sub : mpz_add)(g->n, g->n, g->m);
        break;
    case 2:
        mpz_combit(g->n, (unsigned)fs_below(g, bits + 2));
        break;
    default:
        fs_draw_offset(g, g->n, 1);
    }
    return put_signed(g, x, g->n);
}

static const char *int_beside_fraction(fs_generator *g)
{
    const double x = fs_one_in(g, 8)   ? fs_draw_magnitude(g, -1074, -1)
                     : fs_one_in(g, 2) ? fs_draw_magnitude(g, -2, 52)
                                       : fs_draw_near(g, (double)fs_draw_whole(g, 53));
    mpz_set_d(g->n, x);
    mpz_add_ui(g->n, g->n, fs_one_in(g, 3));
    return put_signed(g, x, g->n);
}

static const char *huge_int(fs_generator *g)
{
    static const double extremes[] = {DBL_MAX, INFINITY, 0x1p1023, 0.0};
    const double x = fs_one_in(g, 4) ? fabs(fs_draw_finite(g)) : FS_PICK(g, extremes);
    if (fs_one_in(g, 4)) {
        mpz_set_d(g->n, DBL_MAX);
        fs_draw_offset(g, g->n, 1);
    } else {
        fs_draw_sized_int(g, g->n, 1024 + fs_mostly_small(g, 3200));
    }
    return put_signed(g, fs_one_in(g, 4) ? -x : x, g->n);
}

const fs_family fs_order_families[] = {
    {0,
     3,
     any_numbers,
     {"compare/any-numbers", "Floats, ints and bools of any size have one order.", "CMP-1", 1}},
    {1,
     2,
     neighbours,
     {"compare/neighbours",
      "Adjacent floats differ and the two zeros do not, whatever their bits say.", "CMP-1", 1}},
    {2,
     2,
     nan_operand,
     {"compare/nan-operand",
      "No comparison with a NaN is the negation of another, except == and !=.", "CMP-2", 1}},
    {3,
     8,
     int_beside_float,
     {"compare/int-beside-float",
      "Converting either operand to the other's type makes these equal.", "CMP-3", 1}},
    {4,
     3,
     int_beside_fraction,
     {"compare/int-beside-fraction",
      "When the whole parts are equal, the fraction and the sign decide.", "CMP-3", 1}},
    {5,
     2,
     huge_int,
     {"compare/huge-int",
      "An int past the largest float is still below infinity, and raises nothing.", "CMP-4", 1}},
    {0}};
