/* Sums, products and quotients that need every bit of IEEE 754's rounding. */
#include "cases/families/numbers.h"

static const char *any_operands(fs_generator *g)
{
    const double x = fs_one_in(g, 5) ? fs_draw_special(g) : fs_draw_float(g);
    const double y = fs_one_in(g, 5)   ? fs_draw_special(g)
                     : fs_one_in(g, 8) ? fs_draw_sign(g, fs_draw_near(g, x))
                                       : fs_draw_float(g);
    fs_put_mixed(g, x, y);
    return FS_BINARY_OPERATORS;
}

/* Modulo 2**64. Each of Newton's steps doubles the three bits that are right at the start. */
static uint64_t inverse_of_odd(uint64_t odd)
{
    uint64_t inverse = odd;
    for (int step = 0; step < 5; step++) {
        inverse *= 2 - odd * inverse;
    }
    return inverse;
}

static void put_scaled(fs_generator *g, double x, double y)
{
    x = fs_draw_sign(g, ldexp(x, fs_between(g, -60, -45)));
    y = fs_draw_sign(g, ldexp(y, fs_between(g, -60, -45)));
    fs_put_floats(g, x, y);
}

/* Results so close to a midpoint that rounding them first to 64 bits lands on it. */
static const char *rounding_ties(fs_generator *g)
{
    const uint64_t odd = fs_draw_pattern(g, 53) | 1;
    const uint64_t miss = (uint64_t)fs_between(g, -5, 5);
    switch (fs_below(g, 3)) {
    case 0: {
        const double half_step = fs_draw_near(g, 0.5 + fs_below(g, 4));
        const int exponent = fs_between(g, -100, 100);
        const double x = fs_draw_sign(g, ldexp((double)(odd - (miss & 1)), exponent));
        fs_put_floats(g, x, fs_draw_sign(g, ldexp(half_step, exponent)));
        return "add sub";
    }
    case 1: {
        /* The low 53 bits of the product are 2**52 + miss. */
        const uint64_t factor = ((UINT64_C(1) << 52) + miss) * inverse_of_odd(odd) << 11 >> 11;
        put_scaled(g, (double)odd, (double)factor);
        return "mul";
    }
    default:
        /* With an odd quotient of 54 bits, quotient * odd misses a multiple of 2**54 by little. */
        fs_set_uint64(g->n, (miss | 1) * inverse_of_odd(odd) << 10 >> 10);
        fs_set_uint64(g->m, odd);
        mpz_mul(g->n, g->n, g->m);
        mpz_add_ui(g->n, g->n, 8);
        mpz_tdiv_q_2exp(g->n, g->n, 54);
        put_scaled(g, mpz_get_d(g->n), (double)odd);
        return "truediv";
    }
}

static const char *range_edges(fs_generator *g)
{
    const int target = fs_one_in(g, 3)   ? fs_between(g, 1022, 1023)
                       : fs_one_in(g, 2) ? fs_between(g, -1026, -1021)
                                         : fs_between(g, -1074, -1070);
    const int shift = fs_between(g, 3, 500) * (target < 0 ? -1 : 1);
    const int kind = fs_below(g, 3);
    const int first = kind == 0 ? target : target - shift;
    const int second = kind == 0   ? (target > 0 && fs_one_in(g, 2) ? 970 : target)
                       : kind == 1 ? shift
                                   : -shift;
    const double x = fs_draw_sign(g, fs_draw_magnitude(g, first, first));
    const double y = fs_draw_magnitude(g, MAX(second - 2, -1074), MIN(second + 1, 1023));
    fs_put_floats(g, x, fs_draw_sign(g, y));
    return kind == 0 ? "add sub mod" : kind == 1 ? "mul" : "truediv floordiv divmod";
}

static const char *sign_only(fs_generator *g)
{
    fs_put_float(g->operands, fs_one_in(g, 2) ? fs_draw_special(g) : fs_draw_float(g));
    return "neg pos abs bool";
}

const fs_family fs_operator_families[] = {
    {0,
     8,
     any_operands,
     {"arithmetic/any-operands",
      "Every operator meets zeros, infinities, NaNs and ordinary numbers on each side.", "ARITH-1",
      1}},
    {1,
     3,
     rounding_ties,
     {"arithmetic/rounding-ties",
      "Extended precision, or a reciprocal in place of a division, rounds these twice.", "ARITH-1",
      1}},
    {2,
     3,
     range_edges,
     {"arithmetic/range-edges",
      "Results overflow to infinity and underflow gradually, without an exception.", "ARITH-1", 1}},
    {15,
     2,
     sign_only,
     {"arithmetic/sign-only",
      "Subtracting from zero, or comparing with it, mistreats zeros and NaNs.", "ARITH-13", 1}},
    {0}};
