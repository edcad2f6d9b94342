#include "stdlib/exact.h"

#include <string.h>

#include "stdlib/internal.h"
#include "stdlib/rounded.h"

static uint64_t bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static double double_of(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static uint64_t saturated_size(pf_int n)
{
    return n.count > 1 ? UINT64_MAX : n.count == 1 ? n.limbs[0] : 0;
}

/* C leaves the exponent of an infinity or a NaN open. */
double pfs_frexp(double x, int *exponent)
{
    *exponent = 0;
    return isfinite(x) ? frexp(x, exponent) : x;
}

bool pfs_ldexp(pfs_call *call, double x, pfs_number exponent, double *result)
{
    enum { PAST_EVERY_DOUBLE = 4096 };
    if (exponent.kind == PFS_FLOAT) {
        return pfs_raise(call, "TypeError", "Expected an int as second argument to ldexp.");
    }
    const uint64_t size = saturated_size(exponent.integer);
    const int shift = size < PAST_EVERY_DOUBLE ? (int)size : PAST_EVERY_DOUBLE;
    const double scaled = ldexp(x, exponent.integer.negative ? -shift : shift);
    return isinf(scaled) && isfinite(x) ? pfs_range_error(call) : pfs_give(result, scaled);
}

/* A NaN that no operand brought is IEEE 754's invalid operation. */
static bool give_remainder(pfs_call *call, double x, double y, double rest, double *result)
{
    return isnan(rest) && !isunordered(x, y) ? pfs_domain_error(call, NULL, x)
                                             : pfs_give(result, rest);
}

bool pfs_fmod(pfs_call *call, double x, double y, double *result)
{
    return give_remainder(call, x, y, fmod(x, y), result);
}

/* With x / y as n / d, whose nearest int is q, the remainder is y * (n - q * d) / d. C's own
 * function will not do: glibc 2.36 gives the wrong sign for some ties and some zeros. */
static double nearest_remainder(double x, double y)
{
    mpq_t ratio, divisor;
    mpz_t quotient, twice;
    mpq_inits(ratio, divisor, NULL);
    mpz_inits(quotient, twice, NULL);
    mpq_set_d(ratio, x);
    mpq_set_d(divisor, y);
    mpq_div(ratio, ratio, divisor);
    mpz_ptr rest = mpq_numref(ratio);
    mpz_fdiv_qr(quotient, rest, rest, mpq_denref(ratio));
    mpz_add(twice, rest, rest);
    const int side = mpz_cmp(twice, mpq_denref(ratio));
    if (side > 0 || (side == 0 && mpz_odd_p(quotient))) {
        mpz_sub(rest, rest, mpq_denref(ratio));
    }
    mpq_canonicalize(ratio);
    mpq_mul(ratio, ratio, divisor);
    const double exact = pfs_round_ratio(ratio);
    mpq_clears(ratio, divisor, NULL);
    mpz_clears(quotient, twice, NULL);
    return exact == 0 ? copysign(0, x) : exact;
}

bool pfs_remainder(pfs_call *call, double x, double y, double *result)
{
    const bool divides = isfinite(x) && isfinite(y) && y != 0;
    return give_remainder(call, x, y, divides ? nearest_remainder(x, y) : fmod(x, y), result);
}

bool pfs_sqrt(pfs_call *call, double x, double *result)
{
    return x < 0 ? pfs_domain_error(call, "expected a nonnegative input, got ", x)
                 : pfs_give(result, sqrt(x));
}

bool pfs_fma(pfs_call *call, double x, double y, double z, double *result)
{
    const double fused = pfs_rounded_fma(x, y, z);
    if (isnan(fused) && !isunordered(x, y) && !isnan(z)) {
        return pfs_raise(call, "ValueError", "invalid operation in fma");
    }
    if (isinf(fused) && isfinite(x) && isfinite(y) && isfinite(z)) {
        return pfs_raise(call, "OverflowError", "overflow in fma");
    }
    return pfs_give(result, fused);
}

double pfs_ulp(double x)
{
    if (!isfinite(x)) {
        return fabs(x);
    }
    return fabs(x) < DBL_MIN ? DBL_TRUE_MIN : ldexp(DBL_EPSILON, ilogb(x));
}

/* The bits of a magnitude count its steps from zero. */
bool pfs_step_toward(pfs_call *call, double x, double y, pf_int steps, double *result)
{
    if (steps.negative) {
        return pfs_raise(call, "ValueError", "steps must be a non-negative integer");
    }
    const uint64_t count = saturated_size(steps);
    if (count == 0 || isunordered(x, y)) {
        return pfs_give(result, count == 0 ? x : NAN);
    }
    const uint64_t from = bits_of(fabs(x));
    const uint64_t to = bits_of(fabs(y));
    const bool crosses = !signbit(x) != !signbit(y);
    const bool outward = !crosses && to > from;
    if (count >= (crosses ? from + to : outward ? to - from : from - to)) {
        return pfs_give(result, y);
    }
    if (outward || count <= from) {
        return pfs_give(result, copysign(double_of(outward ? from + count : from - count), x));
    }
    return pfs_give(result, copysign(double_of(count - from), y));
}

bool pfs_isclose(pfs_call *call, double x, double y, double relative, double absolute, bool *close)
{
    if (relative < 0 || absolute < 0) {
        return pfs_raise(call, "ValueError", "tolerances must be non-negative");
    }
    const double gap = fabs(x - y);
    *close = x == y || (isfinite(x) && isfinite(y) &&
                        (gap <= relative * fmax(fabs(x), fabs(y)) || gap <= absolute));
    return true;
}

static bool is_signalling(double x)
{
    return isnan(x) && (bits_of(x) & UINT64_C(1) << 51) == 0;
}

bool pfs_extreme_float(double x, double y, pf_order wanted, double *result)
{
    if (is_signalling(x) || is_signalling(y) || (x == y && bits_of(x) != bits_of(y))) {
        return PFS_LEFT_OPEN;
    }
    return pfs_give(result, isnan(y) || pf_compare(x, y) == wanted ? x : y);
}
