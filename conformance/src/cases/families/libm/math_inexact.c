/* The functions of math that come from the C library, each over its whole range. */
#include "cases/families/lists.h"
#include "stdlib/rounded.h"

#define CIRCULAR "sin cos tan"
#define LOGARITHMS "log log2 log10"

static const char *put_one(fs_generator *g, double x, const char *operations)
{
    fs_put_float(g->operands, x);
    return operations;
}

/* From 0 up to `limit`, evenly. */
static double draw_up_to(fs_generator *g, double limit)
{
    return ldexp((double)fs_draw_bits(g, 53), -53) * limit;
}

/* Positive and below `limit`: from any binade, from those where formulas change, or evenly. */
static double draw_below(fs_generator *g, double limit)
{
    const int top = ilogb(limit) - 1;
    switch (fs_below(g, 4)) {
    case 0:
        return fs_draw_magnitude(g, -1074, top);
    case 1:
        return fs_draw_magnitude(g, -60, MIN(top, 64));
    case 2:
        return fs_draw_magnitude(g, -4, MIN(top, 5));
    default:
        return fmax(draw_up_to(g, fmin(limit, 1000)), DBL_TRUE_MIN);
    }
}

static double draw_within(fs_generator *g, double limit)
{
    return fs_draw_sign(g, draw_below(g, limit));
}

static double draw_gap(fs_generator *g)
{
    return fs_draw_magnitude(g, -52, -2);
}

static const char *any_operands(fs_generator *g)
{
    static const char *const of_one[] = {
        "exp exp2 expm1 cbrt degrees radians", LOGARITHMS " log1p", CIRCULAR " asin acos atan",
        "sinh cosh tanh asinh acosh atanh", "erf erfc gamma lgamma"};
    const int shape = fs_below(g, 8);
    if (shape == 7) {
        const int count = fs_below(g, 4);
        fs_put_any_list(g, count);
        if (fs_one_in(g, 2)) {
            return "hypot_list";
        }
        fs_put_any_list(g, count + fs_one_in(g, 16));
        return "dist";
    }
    fs_put_any_number(g);
    if (shape < 5) {
        return of_one[shape];
    }
    fs_put_any_number(g);
    return "log math_pow atan2 hypot";
}

static const char *exponential_range(fs_generator *g)
{
    return fs_one_in(g, 3) ? put_one(g, draw_within(g, 1022), "exp2")
                           : put_one(g, draw_within(g, 708), "exp expm1");
}

static double draw_positive(fs_generator *g)
{
    return fs_one_in(g, 3) ? 1 + fs_draw_sign(g, draw_gap(g)) : draw_below(g, DBL_MAX);
}

static const char *logarithm_range(fs_generator *g)
{
    switch (fs_below(g, 8)) {
    case 0:
        return put_one(g, fs_one_in(g, 2) ? draw_gap(g) - 1 : -draw_below(g, 1), "log1p");
    case 1:
        return put_one(g, draw_below(g, DBL_MAX), "log1p");
    case 2: {
        fs_put_float(g->operands, draw_positive(g));
        const double base = draw_positive(g);
        return put_one(g, base == 1 ? 10 : base, "log");
    }
    default:
        return put_one(g, draw_positive(g), LOGARITHMS);
    }
}

static const char *huge_int_logarithm(fs_generator *g)
{
    fs_draw_sized_int(g, g->n, fs_between(g, 1, 128));
    mpz_mul_2exp(g->n, g->n, 1000 + (unsigned)fs_mostly_small(g, 2000));
    fs_put_big(g, g->n);
    return LOGARITHMS;
}

static const char *angle_range(fs_generator *g)
{
    return fs_one_in(g, 4) ? put_one(g, draw_within(g, 3e306), "degrees radians")
                           : put_one(g, draw_within(g, DBL_MAX), CIRCULAR);
}

static const char *near_quarter_turn(fs_generator *g)
{
    const double turns = (double)fs_draw_whole(g, 50);
    const double x = pfs_rounded_fma(turns, 0x1.921fb54442d18p+0, turns * 0x1.1a62633145c07p-54);
    return put_one(g, fs_draw_sign(g, fs_draw_near(g, x)), CIRCULAR);
}

static double draw_within_one(fs_generator *g)
{
    return fs_draw_sign(g, fs_one_in(g, 3) ? 1 - draw_gap(g) : draw_below(g, 1));
}

static const char *inverse_range(fs_generator *g)
{
    if (fs_one_in(g, 2)) {
        return put_one(g, draw_within_one(g), "asin acos");
    }
    fs_put_float(g->operands, draw_within(g, DBL_MAX));
    return fs_one_in(g, 2) ? "atan" : put_one(g, draw_within(g, DBL_MAX), "atan2");
}

static const char *hyperbolic_range(fs_generator *g)
{
    switch (fs_below(g, 6)) {
    case 0:
        return put_one(g, 1 + (fs_one_in(g, 3) ? draw_gap(g) : draw_below(g, DBL_MAX)), "acosh");
    case 1:
        return put_one(g, draw_within_one(g), "atanh");
    case 2:
    case 3:
        return put_one(g, draw_within(g, DBL_MAX), "tanh asinh");
    default:
        return put_one(g, draw_within(g, 710.47), "sinh cosh");
    }
}

static const char *power_range(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        return put_one(g, draw_within(g, DBL_MAX), "cbrt");
    }
    /* The size of the base's logarithm is at most this, so the power is in range. */
    const double base = draw_positive(g);
    const double weight = fabs(base - 1) < 0.5 ? 2 * fabs(base - 1) : abs(ilogb(base)) + 1;
    const double exponent = fs_draw_sign(g, draw_up_to(g, 1000 / fmax(weight, DBL_EPSILON)));
    const bool whole = fs_one_in(g, 3);
    fs_put_floats(g, whole ? fs_draw_sign(g, base) : base, whole ? trunc(exponent) : exponent);
    return "math_pow";
}

static const char *length_range(fs_generator *g)
{
    enum { MOST = 6 };
    const int shape = fs_below(g, 4);
    const int count = shape < 2 ? 2 : fs_between(g, 1, MOST);
    const int scale = fs_between(g, -1074, 980);
    const int spread = fs_mostly_small(g, 35);
    for (int point = 0; point < (shape == 3 ? 2 : 1); point++) {
        double x[MOST] = {0};
        for (int i = 0; i < count; i++) {
            x[i] = fs_draw_sign(g, fs_draw_magnitude(g, scale, scale + spread));
        }
        if (shape < 2) {
            fs_put_floats(g, x[0], x[1]);
        } else {
            fs_put_float_list(g, x, count);
        }
    }
    return shape < 2 ? "hypot" : shape == 2 ? "hypot_list" : "dist";
}

static const char *erf_range(fs_generator *g)
{
    return put_one(g, draw_within(g, fs_one_in(g, 2) ? 26.5 : 6.5), "erf erfc");
}

static const char *gamma_range(fs_generator *g)
{
    switch (fs_below(g, 6)) {
    case 0:
        return put_one(g, draw_below(g, 2e305), "lgamma");
    case 1: {
        const double whole = fs_one_in(g, 3) ? fs_between(g, 1, 2) : -fs_mostly_small(g, 160);
        return put_one(g, whole + fs_draw_sign(g, fs_draw_magnitude(g, -44, -2)), "gamma lgamma");
    }
    default: {
        const double x = fs_draw_sign(g, fmax(draw_below(g, 170.5), DBL_MIN));
        return put_one(g, x < 0 && x == floor(x) ? x + 0.5 : x, "gamma lgamma");
    }
    }
}

typedef struct edge {
    double operand;
    const char *operations;
} edge;

static const char *near_overflow(fs_generator *g)
{
    static const edge edges[] = {
        {709.782712893384, "exp expm1"},    {1024, "exp2"},
        {710.4758600739439, "sinh cosh"},   {-710.4758600739439, "sinh cosh"},
        {171.6243769563027, "gamma"},       {0x1p-1024, "gamma"},
        {2.5599833278516383e305, "lgamma"}, {3.137566414384587e306, "degrees"}};
    const edge at = FS_PICK(g, edges);
    const double share = fs_draw_sign(g, fs_draw_magnitude(g, -46, -8));
    return put_one(g, at.operand + at.operand * share, at.operations);
}

/* From where the results turn subnormal to past the last of them. */
static const char *near_underflow(fs_generator *g)
{
    switch (fs_below(g, 5)) {
    case 0:
        return put_one(g, -1020 - draw_up_to(g, 60), "exp2");
    case 1:
        return put_one(g, 26.5 + draw_up_to(g, 0.8), "erfc");
    case 2: {
        const double x = -170 - draw_up_to(g, 15);
        return put_one(g, x == floor(x) ? x - 0.5 : x, "gamma");
    }
    default:
        return put_one(g, -707 - draw_up_to(g, 41), "exp");
    }
}

const fs_family fs_libm_families[] = {
    {0,
     4,
     any_operands,
     {"libm/any-operands", "Any floats, ints and bools, inside the domain and outside it.",
      "LIBM-12", 2}},
    {1,
     2,
     exponential_range,
     {"libm/exponential-range",
      "A fault may lie in one interval of a table, or at one size of operand.", "LIBM-1", 2}},
    {2,
     2,
     logarithm_range,
     {"libm/logarithm-range", "Operands of every size, and at every distance from 1.", "LIBM-2",
      2}},
    {3,
     1,
     huge_int_logarithm,
     {"libm/huge-int-logarithm", "These ints are too large for a float, but have logarithms.",
      "LIBM-3", 2}},
    {4,
     2,
     angle_range,
     {"libm/angle-range", "Angles of every size. The largest need a thousand bits of pi.", "LIBM-4",
      2}},
    {5,
     1,
     near_quarter_turn,
     {"libm/near-quarter-turn",
      "Beside a multiple of pi/2, the reduced angle is all in the bits that a short pi lacks.",
      "LIBM-4", 2}},
    {6,
     2,
     inverse_range,
     {"libm/inverse-range",
      "Operands of every size, at every distance from 1, and in each quadrant.", "LIBM-5", 2}},
    {7,
     2,
     hyperbolic_range,
     {"libm/hyperbolic-range", "Each size of operand needs its own formula.", "LIBM-6", 2}},
    {8,
     1,
     power_range,
     {"libm/power-range", "Results of every size, which a rounded logarithm gets wrong.", "LIBM-7",
      2}},
    {9,
     1,
     length_range,
     {"libm/length-range", "Coordinates of every size, most of whose squares are out of range.",
      "LIBM-8", 2}},
    {10, 1, erf_range, {"libm/erf-range", "Each interval has its own approximation.", "LIBM-9", 2}},
    {11,
     2,
     gamma_range,
     {"libm/gamma-range", "Operands of every size, and at every distance from a pole or a zero.",
      "LIBM-9", 2}},
    {12,
     1,
     near_overflow,
     {"libm/near-overflow", "Operands at every distance from the last whose result is finite.",
      "LIBM-13", 2}},
    {13,
     1,
     near_underflow,
     {"libm/near-underflow", "The results are subnormal, or just too small for that.", "LIBM-14",
      2}},
    {0}};
