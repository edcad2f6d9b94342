/* The functions of math that have one right answer. */
#include "cases/families/numbers.h"

static const char *any_operands(fs_generator *g)
{
    const int shape = fs_below(g, 8);
    fs_put_any_number(g);
    if (shape < 3) {
        return shape == 0 ? "isnan isinf isfinite isnormal issubnormal signbit"
                          : "fabs frexp modf sqrt ulp";
    }
    if (shape == 3) {
        fs_draw_int(g, g->n);
        fs_put_big(g, g->n);
        return "ldexp";
    }
    fs_put_any_number(g);
    if (shape < 7) {
        return "copysign fmod remainder nextafter isclose fmax fmin";
    }
    fs_put_any_number(g);
    return "fma isclose_rel isclose_abs";
}

static const char *split(fs_generator *g)
{
    const double x =
        fs_one_in(g, 3) ? fs_draw_near(g, ldexp(1, fs_between(g, -1074, 1023))) : fs_draw_finite(g);
    fs_put_float(g->operands, fs_draw_sign(g, x));
    return "frexp modf";
}

static const char *ldexp_to_subnormal(fs_generator *g)
{
    const double x = fs_draw_sign(g, fs_draw_magnitude(g, -1074, 1023));
    const int target =
        fs_one_in(g, 4) ? 1023 - fs_mostly_small(g, 2000) : -1077 + fs_mostly_small(g, 56);
    fs_put_float(g->operands, x);
    fs_put_int64(g->operands, target - ilogb(x));
    return "ldexp";
}

/* The dividend is at or beside a whole multiple of the divisor, plus that share of it. */
static void put_near_multiple(fs_generator *g, double share)
{
    const double y = fs_one_in(g, 3) ? fs_draw_everyday(g) : fs_draw_magnitude(g, -1074, 1022);
    const double multiple = fs_one_in(g, 4) ? fs_draw_magnitude(g, 53, 1023)
                                            : (double)(fs_draw_whole(g, 50) - 1) + share;
    const double x = fs_draw_near(g, fmin(fabs(y) * multiple, DBL_MAX));
    fs_put_float(g->operands, fs_draw_sign(g, x));
    fs_put_float(g->operands, fs_draw_sign(g, y));
}

static const char *fmod_near_multiple(fs_generator *g)
{
    put_near_multiple(g, 0);
    return "fmod";
}

static const char *remainder_near_tie(fs_generator *g)
{
    put_near_multiple(g, fs_one_in(g, 4) ? 0 : 0.5);
    return "remainder";
}

static const char *sqrt_near_midpoint(fs_generator *g)
{
    const double root = fs_draw_magnitude(g, -537, 511);
    const double other = fs_one_in(g, 4) ? root : nextafter(root, INFINITY);
    fs_put_float(g->operands, fs_draw_near(g, root * other));
    return "sqrt";
}

static const char *fma_cancellation(fs_generator *g)
{
    const int scale = fs_one_in(g, 3) ? fs_between(g, -1040, -960) : fs_between(g, -900, 1000);
    const int share = scale / 2 + fs_between(g, -400, 400);
    const double x = fs_draw_sign(g, fs_draw_magnitude(g, share, share));
    const double y = fs_draw_magnitude(g, scale - share, scale - share);
    /* Either the leading digits cancel, or the last ones decide a tie. */
    const int side = fs_one_in(g, 2) ? 53 : -53;
    const int apart = CLAMP(scale + side, -1073, 1020);
    const double z = fs_one_in(g, 3) ? fs_draw_sign(g, fs_draw_magnitude(g, apart - 1, apart + 1))
                                     : fs_draw_near(g, -(x * y));
    fs_put_floats(g, x, y);
    fs_put_float(g->operands, z);
    return "fma";
}

static const char *neighbours(fs_generator *g)
{
    const double x = fs_draw_finite(g);
    const double y = fs_one_in(g, 2) ? fs_draw_near(g, x) : fs_draw_finite(g);
    fs_put_floats(g, x, y);
    if (fs_one_in(g, 2)) {
        return "nextafter";
    }
    if (fs_one_in(g, 2)) {
        fs_set_uint64(g->n, fs_draw_whole(g, 64));
    } else {
        /* About as many as it takes to reach zero. */
        fs_set_uint64(g->n, fs_bits_of(fabs(x)) + 1 + (uint64_t)fs_below(g, 2));
    }
    fs_put_big(g, g->n);
    return "nextafter_steps";
}

static const char *isclose_boundary(fs_generator *g)
{
    const int kind = fs_below(g, 3);
    const double x = fs_draw_sign(g, fs_draw_magnitude(g, -1000, 1000));
    const double share = kind == 0 ? 1e-9 : fs_draw_magnitude(g, -29, -1);
    const double y = fs_draw_near(g, x - x * share);
    const bool swapped = fs_one_in(g, 2);
    fs_put_floats(g, swapped ? y : x, swapped ? x : y);
    if (kind == 0) {
        return "isclose";
    }
    fs_put_float(g->operands, fs_draw_near(g, fabs(kind == 1 ? (x - y) / x : x - y)));
    return kind == 1 ? "isclose_rel" : "isclose_abs";
}

const fs_family fs_math_families[] = {
    {0,
     4,
     any_operands,
     {"math/any-operands", "Any floats, ints and bools, with the errors that they bring.", "MATH-2",
      2}},
    {1,
     1,
     split,
     {"math/split", "The parts of a float are exact, in every binade and beside its ends.",
      "MATH-5", 2}},
    {2,
     1,
     ldexp_to_subnormal,
     {"math/ldexp-to-subnormal",
      "The exponent may be twice as large as any float's, and a subnormal result is rounded once.",
      "MATH-8", 2}},
    {3,
     1,
     fmod_near_multiple,
     {"math/fmod-near-multiple",
      "Beside a multiple of the divisor, a rounded quotient is one too many.", "MATH-9", 2}},
    {4,
     1,
     remainder_near_tie,
     {"math/remainder-near-tie",
      "Halfway between two multiples, the exact quotient and its parity decide the sign.",
      "MATH-10", 2}},
    {5,
     1,
     sqrt_near_midpoint,
     {"math/sqrt-near-midpoint", "These roots are very near the middle between two floats.",
      "MATH-11", 2}},
    {6,
     2,
     fma_cancellation,
     {"math/fma-cancellation", "The answer is in the bits that rounding the product would lose.",
      "MATH-12", 2}},
    {7,
     1,
     neighbours,
     {"math/neighbours", "Steps change size at each binade, and change direction at zero.",
      "MATH-13", 2}},
    {8,
     1,
     isclose_boundary,
     {"math/isclose-boundary", "The gap is within a step or two of the tolerance.", "MATH-16", 2}},
    {0}};
