#include "expect/tolerance.h"

#include <float.h>
#include <math.h>

#include "stdlib/rounded.h"

/* One result, as a row's functions see it. */
typedef struct result {
    const fs_request *request;
    double x; /* the first two operands; an int past every float is the largest */
    double y;
    double expected;
} result;

typedef struct tolerance {
    const char *operation;
    double steps;
    bool (*is_exact)(const result *r);
    /* Where a function underflows: about the base-2 logarithm of its true size. */
    double (*scale)(const result *r);
    /* Where its error is not a share of the result: a further distance that is allowed. */
    double (*slack)(const result *r);
    bool cancels; /* so that the slack may reach past zero */
} tolerance;

static double number_of(const fs_value *value)
{
    value = value->kind == FS_OBJECT ? &value->object->base : value;
    double x = value->real;
    return value->kind == FS_FLOAT || pf_from_int(value->integer, &x) == PF_OK ? x : DBL_MAX;
}

static double step_at(double x)
{
    return fabs(x) < DBL_MIN ? DBL_TRUE_MIN : ldexp(DBL_EPSILON, ilogb(x));
}

static bool has_whole_operand(const result *r)
{
    return r->x == floor(r->x);
}

static bool is_power_of_two(const result *r)
{
    const pf_int n = r->request->operands[0].integer;
    int bits = 0;
    for (size_t i = 0; i < n.count; i++) {
        bits += __builtin_popcountll(n.limbs[i]);
    }
    return n.count > 0 ? bits == 1 : r->x == ldexp(1, ilogb(r->x));
}

static bool is_power_of_ten(const result *r)
{
    double power = 1;
    for (int exponent = 0; exponent < 22 && power < r->x; exponent++) {
        power *= 10;
    }
    return power == r->x;
}

static bool is_one_or_two(const result *r)
{
    return r->x == 1 || r->x == 2;
}

static double scale_of_exp(const result *r)
{
    return r->x / G_LN2;
}

static double scale_of_exp2(const result *r)
{
    return r->x;
}

static double scale_of_atan2(const result *r)
{
    return pfs_rounded(mpfr_log2, fabs(r->x)) - pfs_rounded(mpfr_log2, fabs(r->y));
}

static double scale_of_erfc(const result *r)
{
    return -r->x * r->x / G_LN2 - pfs_rounded(mpfr_log2, r->x * sqrt(G_PI));
}

static double scale_of_gamma(const result *r)
{
    return pfs_rounded(pfs_wide_lgamma, r->x) / G_LN2;
}

static double scale_of_radians(const result *r)
{
    return pfs_rounded(mpfr_log2, fabs(r->x)) + pfs_rounded(mpfr_log2, G_PI / 180);
}

/* The reduced angle is good to about 105 places, which shows beside a multiple of pi/2. */
static double slack_of_reduction(const result *r)
{
    return fabs(r->x) > 1 ? 0x1p-104 * (1 + r->expected * r->expected) : 0;
}

/* Its tail is exp(-x * x) times a little, and CPython 3.6 rounds that square. */
static double slack_of_erfc(const result *r)
{
    return r->x > 0 && r->x < 28 ? 2 * r->x * r->x * step_at(r->expected) : 0;
}

/* Beside its zeros, CPython's lgamma is a difference of much larger terms. */
static double slack_of_lgamma(const result *r)
{
    return r->x > 0 ? 0x1p-47 : 0x1p-44;
}

/* Twice a float's precision, on each product and each partial sum. */
static double slack_of_sumprod(const result *r)
{
    const fs_list left = r->request->operands[0].list;
    const fs_list right = r->request->operands[1].list;
    double size = 0;
    for (size_t i = 0; i < MIN(left.count, right.count); i++) {
        size += fabs(number_of(&left.items[i]) * number_of(&right.items[i]));
    }
    return (double)left.count * (size * 0x1p-104 + DBL_TRUE_MIN);
}

static const tolerance tolerances[] = {
    {"exp", 4, .scale = scale_of_exp},
    {"exp2", 4, has_whole_operand, .scale = scale_of_exp2},
    {"expm1", .steps = 4},
    {"log", .steps = 6},
    {"log2", 4, .is_exact = is_power_of_two},
    {"log10", 4, .is_exact = is_power_of_ten},
    {"log1p", .steps = 4},
    {"cbrt", .steps = 8},
    {"sin", 4, .slack = slack_of_reduction},
    {"cos", 4, .slack = slack_of_reduction},
    {"tan", 4, .slack = slack_of_reduction},
    {"asin", .steps = 4},
    {"acos", .steps = 4},
    {"atan", .steps = 4},
    {"atan2", 4, .scale = scale_of_atan2},
    {"sinh", .steps = 6},
    {"cosh", .steps = 6},
    {"tanh", .steps = 6},
    {"asinh", .steps = 6},
    {"acosh", .steps = 6},
    {"atanh", .steps = 6},
    {"hypot", .steps = 4},
    {"hypot_list", .steps = 4},
    {"dist", .steps = 4},
    {"erf", .steps = 16},
    {"erfc", 256, .scale = scale_of_erfc, .slack = slack_of_erfc},
    {"gamma", 32, .scale = scale_of_gamma},
    {"lgamma", 16, is_one_or_two, .slack = slack_of_lgamma, .cancels = true},
    {"degrees", .steps = 4},
    {"radians", 4, .scale = scale_of_radians},
    {"sumprod", 1, .slack = slack_of_sumprod, .cancels = true},
};

static const tolerance *tolerance_of(const fs_operation *operation)
{
    const tolerance *row = tolerances;
    while (strcmp(row->operation, operation->name) != 0) {
        row++;
        g_assert(row < tolerances + G_N_ELEMENTS(tolerances));
    }
    return row;
}

static bool has_special_operand(const fs_request *request)
{
    bool found = false;
    for (size_t i = 0; i < MIN(request->count, 2); i++) {
        const double x = number_of(&request->operands[i]);
        found |= request->operands[i].kind != FS_LIST && (x == 0 || !isfinite(x));
    }
    return found;
}

/* From a quarter of the least float to the whole, a faithful result may be either that or zero. */
static bool may_vanish(const tolerance *row, const result *r)
{
    return row->scale != NULL && fabs(r->expected) <= DBL_TRUE_MIN &&
           fabs(row->scale(r) + 1075) < 1;
}

fs_interval fs_allowed_results(const fs_request *request, double expected)
{
    const tolerance *row = tolerance_of(request->operation);
    const result r = {request, number_of(&request->operands[0]),
                      request->count > 1 ? number_of(&request->operands[1]) : 0, expected};
    if (has_special_operand(request) || (row->is_exact != NULL && row->is_exact(&r))) {
        return (fs_interval){expected, expected};
    }
    const double size = fabs(expected);
    const double reach = row->steps * step_at(size) + (row->slack != NULL ? row->slack(&r) : 0);
    double least = size - reach;
    double most = fmin(size + reach, DBL_MAX);
    /* But for a sum that cancels, the sign is exact, and so is whether it is zero. */
    if (may_vanish(row, &r)) {
        least = 0;
        most = DBL_TRUE_MIN;
    } else if (!row->cancels) {
        least = size == 0 ? 0 : fmax(least, DBL_TRUE_MIN);
        most = size == 0 ? 0 : most;
    }
    return signbit(expected) ? (fs_interval){-most, -least} : (fs_interval){least, most};
}

static bool is_in_order(double x, double y)
{
    return x < y || (x == y && (signbit(x) || !signbit(y)));
}

bool fs_interval_holds(fs_interval interval, double x)
{
    return is_in_order(interval.low, x) && is_in_order(x, interval.high);
}

/* x is odd * 2**exponent. */
static double odd_part(double x, int *exponent)
{
    const uint64_t significand = (uint64_t)ldexp(frexp(x, exponent), 53);
    *exponent += __builtin_ctzll(significand) - 53;
    return (double)(significand >> __builtin_ctzll(significand));
}

/* Whether x ** y is a double, for finite x > 0 and y != 0. Since y is an integer over a power of
 * two, x must have that many exact square roots, and the last a small enough power. */
static bool is_exact_power(double x, double y)
{
    int exponent = 0;
    double odd = odd_part(x, &exponent);
    while (y != floor(y) && x != 1) {
        const double root = floor(sqrt(odd));
        if (exponent % 2 != 0 || root * root != odd) {
            return false;
        }
        odd = root;
        exponent /= 2;
        y *= 2;
    }
    double product = 1;
    for (int i = 0; odd != 1 && i < y && product < 0x1p53; i++) {
        product *= odd;
    }
    return (odd == 1 || y > 0) && product < 0x1p53 && exponent * y >= -1074;
}

bool fs_has_ordinary_operands(const fs_request *request)
{
    return !has_special_operand(request);
}

bool fs_is_inexact_power(const fs_request *request)
{
    const double size = fabs(number_of(&request->operands[0]));
    const double y = number_of(&request->operands[1]);
    /* Far below the least double, the only faithful result is zero. */
    return !has_special_operand(request) && pfs_rounded(mpfr_log2, size) * y >= -1076 &&
           !is_exact_power(size, y);
}

/* Each part of a complex power carries the errors of pow and of a sine or a cosine. */
double fs_complex_tolerance(const fs_value *expected)
{
    return fmax(fabs(expected->real), fabs(expected->imag)) * 0x1p-50 + 0x1p-1074;
}

fs_value fs_exact_complex_power(const fs_request *request)
{
    /* y is a whole number of quarter turns and a rest of at most 1/4, both found exactly. */
    const double y = number_of(&request->operands[1]);
    const double turned = fmod(y, 2);
    const double quarters = nearbyint(2 * turned);
    const double angle = G_PI * (turned - quarters / 2);
    pf_power size;
    pfs_rounded_pow(fabs(number_of(&request->operands[0])), y, &size);
    const double along = size.real * pfs_rounded(mpfr_cos, angle);
    const double across = size.real * pfs_rounded(mpfr_sin, angle);
    const double around[] = {along, -across, -along, across};
    const int place = (int)quarters + 8;
    return (fs_value){
        .kind = FS_COMPLEX, .real = around[place % 4], .imag = around[(place + 3) % 4]};
}

uint64_t fs_ulps_between(double x, double y)
{
    if (isnan(x) || isnan(y)) {
        return UINT64_MAX;
    }
    const uint64_t a = fs_bits_of(fabs(x));
    const uint64_t b = fs_bits_of(fabs(y));
    return !signbit(x) != !signbit(y) ? a + b : MAX(a, b) - MIN(a, b);
}
