#include "cases/families/numbers.h"

static const uint64_t SIGN_BIT = UINT64_C(1) << 63;
static const uint64_t INFINITY_BITS = UINT64_C(0x7ff) << 52;

static uint64_t power_of_ten(int exponent)
{
    uint64_t power = 1;
    while (exponent-- > 0) {
        power *= 10;
    }
    return power;
}

uint64_t fs_draw_pattern(fs_generator *g, int bits)
{
    const uint64_t top = UINT64_C(1) << (bits - 1);
    uint64_t rest = 0;
    switch (fs_below(g, 10)) {
    case 4:
        rest = fs_draw_bits(g, bits);
        rest <<= fs_below(g, bits);
        break;
    case 5:
        rest = (uint64_t)fs_below(g, 3);
        break;
    case 6:
        rest = ~(uint64_t)fs_below(g, 3);
        break;
    case 7:
        rest = UINT64_C(1) << fs_below(g, bits);
        break;
    case 8:
        rest = UINT64_MAX << fs_below(g, bits);
        rest ^= UINT64_MAX << fs_below(g, bits);
        break;
    default:
        rest = fs_draw_bits(g, bits);
    }
    return top | (rest & (top - 1));
}

uint64_t fs_draw_whole(fs_generator *g, int max_bits)
{
    return fs_draw_pattern(g, fs_between(g, 1, max_bits));
}

uint64_t fs_draw_digits(fs_generator *g, int count)
{
    const uint64_t least = power_of_ten(count - 1);
    switch (fs_below(g, 12)) {
    case 10:
        return least;
    case 11:
        return 10 * least - 1;
    default:
        return least + fs_draw_bits(g, MIN(4 * count + 4, 64)) % (9 * least);
    }
}

double fs_draw_magnitude(fs_generator *g, int low, int high)
{
    const int exponent = fs_between(g, low, high);
    const int bits = MIN(53, exponent + 1075);
    return ldexp((double)fs_draw_pattern(g, bits), exponent - bits + 1);
}

double fs_draw_sign(fs_generator *g, double x)
{
    return fs_double_of(fs_bits_of(x) ^ (fs_one_in(g, 2) ? SIGN_BIT : 0));
}

double fs_draw_near(fs_generator *g, double x)
{
    static const int steps[] = {0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 2, -2};
    const uint64_t moved = fs_bits_of(x) + (uint64_t)FS_PICK(g, steps);
    return (moved & ~SIGN_BIT) < INFINITY_BITS ? fs_double_of(moved) : x;
}

double fs_draw_everyday(fs_generator *g)
{
    const int count = 1 + fs_mostly_small(g, 8);
    const uint64_t digits = fs_draw_digits(g, count);
    return fs_draw_sign(g, fs_decimal_value(g, digits, fs_between(g, -count - 2, 1)));
}

/* Where some type's range or precision ends. */
static double draw_special_value(fs_generator *g)
{
    static const int exponents[] = {-1074, -1023, -1022, -1021, -150, -149, -126, -53, -52,
                                    -24,   -14,   -1,    0,     1,    15,   16,   23,  24,
                                    30,    31,    32,    51,    52,   53,   54,   61,  62,
                                    63,    64,    127,   128,   511,  512,  1022, 1023};
    switch (fs_below(g, 4)) {
    case 0:
        return fs_decimal_value(g, 1, fs_between(g, -8, 24));
    case 1:
        return fs_one_in(g, 2) ? DBL_MAX : 0.0;
    default:
        return ldexp(1.0, FS_PICK(g, exponents));
    }
}

double fs_draw_finite(fs_generator *g)
{
    switch (fs_below(g, 10)) {
    case 0:
    case 1:
        return fs_draw_sign(g, fs_draw_magnitude(g, -1022, 1023));
    case 2:
    case 3:
        return fs_draw_sign(g, fs_draw_magnitude(g, -30, 70));
    case 4:
        return fs_draw_sign(g, fs_draw_magnitude(g, -1074, -1020));
    case 5:
        return fs_draw_sign(g, (double)fs_draw_whole(g, 53));
    case 6:
        return fs_draw_sign(g, fs_draw_near(g, draw_special_value(g)));
    case 7:
        return fs_between(g, -40, 40) / 8.0;
    default:
        return fs_draw_everyday(g);
    }
}

double fs_draw_nan(fs_generator *g)
{
    const uint64_t payload = fs_one_in(g, 2) ? fs_draw_whole(g, 52) : UINT64_C(1) << 51;
    return fs_draw_sign(g, fs_double_of(INFINITY_BITS | payload));
}

double fs_draw_non_finite(fs_generator *g)
{
    return fs_one_in(g, 3) ? fs_draw_nan(g) : fs_draw_sign(g, INFINITY);
}

double fs_draw_special(fs_generator *g)
{
    static const double values[] = {0.0, 0.0, 0.0, 1.0, 1.0, DBL_TRUE_MIN, DBL_MIN, DBL_MAX};
    return fs_one_in(g, 3) ? fs_draw_non_finite(g) : fs_draw_sign(g, FS_PICK(g, values));
}

double fs_draw_float(fs_generator *g)
{
    switch (fs_below(g, 8)) {
    case 0:
    case 1:
        return fs_double_of(fs_draw_bits(g, 64));
    case 2:
        return fs_draw_special(g);
    default:
        return fs_draw_finite(g);
    }
}

fs_decimal_tie fs_draw_decimal_tie(fs_generator *g)
{
    fs_decimal_tie tie;
    if (fs_one_in(g, 3)) {
        /* An odd multiple of 2**-(places + 1) ends in a 5 at the next place: a true tie. */
        tie.places = fs_one_in(g, 16) ? fs_below(g, 1074) : fs_mostly_small(g, 30);
        const uint64_t odd = fs_draw_whole(g, fs_one_in(g, 2) ? 53 : 12) | 1;
        tie.x = ldexp((double)odd, -tie.places - 1);
        int exponent = fs_decimal_exponent(ilogb(tie.x));
        exponent += tie.x >= fs_decimal_value(g, 1, exponent + 1);
        tie.significant = exponent + 1 + tie.places;
    } else {
        /* A decimal that ends in 5 is a true tie only if a float can hold it. */
        tie.significant = fs_mostly_small(g, 17);
        const uint64_t kept = tie.significant > 0 ? fs_draw_digits(g, tie.significant) : 0;
        tie.places = fs_one_in(g, 8)   ? fs_between(g, -290, 322)
                     : fs_one_in(g, 3) ? -fs_mostly_small(g, 23)
                                       : fs_mostly_small(g, 24);
        tie.x = fs_decimal_value(g, 10 * kept + 5, -tie.places - 1);
    }
    tie.x = fs_draw_sign(g, fs_one_in(g, 2) ? fs_draw_near(g, tie.x) : tie.x);
    return tie;
}

int fs_decimal_exponent(int exponent)
{
    /* The offset keeps the dividend positive, so that the division floors. */
    return (exponent * 78913 + (400 << 18)) / (1 << 18) - 400;
}

void fs_scale(fs_generator *g, mpz_t n, int fives, int twos)
{
    mpz_ui_pow_ui(g->scratch, 5, (unsigned)abs(fives));
    mpz_mul_2exp(n, n, (unsigned)MAX(twos, 0));
    if (fives >= 0) {
        mpz_mul(n, n, g->scratch);
    } else {
        mpz_tdiv_q(n, n, g->scratch);
    }
    mpz_tdiv_q_2exp(n, n, (unsigned)MAX(-twos, 0));
}

double fs_decimal_value(fs_generator *g, uint64_t digits, int exponent)
{
    if (digits < UINT64_C(1) << 53 && abs(exponent) <= 19) {
        const double power = (double)power_of_ten(abs(exponent));
        return exponent < 0 ? (double)digits / power : (double)digits * power;
    }
    mpz_t n;
    mpz_init2(n, 1280);
    fs_set_uint64(n, digits);
    const int guard = 64 + 3 * MAX(-exponent, 0);
    fs_scale(g, n, exponent, guard);
    const int dropped = MAX((int)mpz_sizeinbase(n, 2) - 53, guard - exponent - 1074);
    const int round_up = mpz_tstbit(n, (unsigned)MAX(dropped - 1, 0));
    mpz_tdiv_q_2exp(n, n, (unsigned)MAX(dropped, 0));
    const double x = ldexp(mpz_get_d(n) + round_up, dropped - guard + exponent);
    mpz_clear(n);
    return MIN(x, DBL_MAX);
}

uint64_t fs_split(double x, int *exponent)
{
    const uint64_t magnitude = fs_bits_of(x) & ~SIGN_BIT;
    const uint64_t binades = MAX(magnitude >> 52, 1) - 1;
    *exponent = (int)binades - 1074;
    return magnitude - (binades << 52);
}

void fs_set_uint64(mpz_t n, uint64_t value)
{
    mpz_import(n, 1, 1, sizeof value, 0, 0, &value);
}

int fs_draw_size_class(fs_generator *g)
{
    static const int edges[] = {15, 24, 30, 31, 32, 48, 53,  53,  54,  55,  60,
                                62, 63, 64, 64, 90, 96, 106, 127, 128, 256, 1023};
    switch (fs_below(g, 8)) {
    case 0:
    case 1:
        return fs_between(g, 1, 72);
    case 2:
        return fs_between(g, 54, 200);
    case 3:
        return fs_between(g, 54, 1024);
    default: {
        const int edge = FS_PICK(g, edges);
        return edge + fs_between(g, -1, 1);
    }
    }
}

void fs_draw_sized_int(fs_generator *g, mpz_t n, int bits)
{
    fs_set_uint64(n, fs_draw_pattern(g, MIN(bits, 64)));
    if (bits <= 64) {
        return;
    }
    const int filling = fs_below(g, 4);
    for (bits -= 64; bits > 0; bits -= 32) {
        const int count = MIN(bits, 32);
        const uint64_t part = filling == 0   ? 0
                              : filling == 1 ? UINT32_MAX >> (32 - count)
                                             : fs_draw_bits(g, count);
        mpz_mul_2exp(n, n, (unsigned)count);
        mpz_add_ui(n, n, (uint32_t)part);
    }
}

void fs_draw_tie_int(fs_generator *g, mpz_t n, int bits, int kept)
{
    const int dropped = MAX(bits - kept, 0);
    fs_set_uint64(n, fs_draw_pattern(g, bits - dropped));
    mpz_mul_2exp(n, n, (unsigned)dropped);
    if (dropped == 0) {
        return;
    }
    mpz_setbit(n, (unsigned)dropped - 1);
    switch (fs_below(g, 6)) {
    case 2:
        mpz_sub_ui(n, n, 1);
        break;
    case 3:
        mpz_setbit(n, 0);
        break;
    case 4:
        mpz_setbit(n, (unsigned)fs_below(g, dropped));
        break;
    case 5:
        mpz_setbit(n, (unsigned)(dropped - 1 - fs_below(g, MIN(dropped, 16))));
        break;
    default:
        break;
    }
}

void fs_draw_int(fs_generator *g, mpz_t n)
{
    switch (fs_below(g, 8)) {
    case 0:
        fs_set_uint64(n, fs_draw_bits(g, 64));
        break;
    case 1:
    case 2:
        mpz_set_si(n, fs_mostly_small(g, 100));
        break;
    case 3:
        fs_draw_tie_int(g, n, fs_draw_size_class(g), 53);
        break;
    case 4:
        fs_draw_sized_int(g, n, 1023 + fs_mostly_small(g, 200));
        break;
    default:
        fs_draw_sized_int(g, n, fs_draw_size_class(g));
    }
    if (fs_one_in(g, 2)) {
        mpz_neg(n, n);
    }
}

void fs_draw_offset(fs_generator *g, mpz_t n, int reach)
{
    mpz_add_ui(n, n, (unsigned)fs_below(g, 2 * reach + 1));
    mpz_sub_ui(n, n, (unsigned)reach);
}

void fs_put_big(fs_generator *g, const mpz_t n)
{
    fs_put_word(g->operands, "i:");
    const size_t start = g->operands->len;
    g_string_set_size(g->operands, start + (mpz_sgn(n) < 0) + mpz_sizeinbase(n, 16));
    mpz_get_str(g->operands->str + start, 16, n);
}

void fs_put_either_sign(fs_generator *g, mpz_t n)
{
    if (fs_one_in(g, 2)) {
        mpz_neg(n, n);
    }
    fs_put_big(g, n);
}

void fs_put_floats(fs_generator *g, double x, double y)
{
    fs_put_float(g->operands, x);
    fs_put_float(g->operands, y);
}

void fs_put_float_and_int(fs_generator *g, double x, const mpz_t n)
{
    if (fs_one_in(g, 2)) {
        fs_put_big(g, n);
        fs_put_float(g->operands, x);
    } else {
        fs_put_float(g->operands, x);
        fs_put_big(g, n);
    }
}

void fs_put_any_number(fs_generator *g)
{
    if (!fs_one_in(g, 3)) {
        fs_put_float(g->operands, fs_draw_float(g));
    } else if (fs_one_in(g, 12)) {
        fs_put_bool(g->operands, fs_one_in(g, 2));
    } else {
        fs_draw_int(g, g->n);
        fs_put_big(g, g->n);
    }
}

static void put_as_int_if_whole(fs_generator *g, double x)
{
    if (!isfinite(x) || trunc(x) != x) {
        fs_put_float(g->operands, x);
    } else if ((x == 0.0 || x == 1.0) && fs_one_in(g, 4)) {
        fs_put_bool(g->operands, x == 1.0);
    } else {
        mpz_set_d(g->scratch, x);
        fs_put_big(g, g->scratch);
    }
}

void fs_put_mixed(fs_generator *g, double x, double y)
{
    switch (fs_below(g, 6)) {
    case 4:
        put_as_int_if_whole(g, x);
        fs_put_float(g->operands, y);
        break;
    case 5:
        fs_put_float(g->operands, x);
        put_as_int_if_whole(g, y);
        break;
    default:
        fs_put_floats(g, x, y);
    }
}

double fs_draw_near_single(fs_generator *g)
{
    const int exponent = fs_one_in(g, 3) ? fs_between(g, 101, 105) : fs_between(g, -152, 103);
    const double middle = ldexp((double)fs_draw_whole(g, 25), exponent);
    const double x = fs_draw_near(g, middle);
    return fs_draw_sign(g, x);
}
