#include "expect/reference/float32_math.h"

#include <float.h>
#include <gmp.h>
#include <math.h>
#include <stdlib.h>

enum { SPARE_BITS = DBL_MANT_DIG - FLT_MANT_DIG };

/* The exponent of the last place of a single as large as x, which is finite and not zero. */
static int last_place(double x)
{
    return MAX(ilogb(x) + 1, FLT_MIN_EXP) - FLT_MANT_DIG;
}

double fs_as_stored(double x, fs_last_bits last_bits)
{
    if (last_bits == FS_LAST_BITS_KEPT || !isfinite(x) || x == 0) {
        return x;
    }
    const unsigned long kept = (unsigned long)ldexp(fabs(x), -last_place(x)) / 4;
    const unsigned long places = 4 * kept + (last_bits == FS_LAST_BITS_REPEATED ? kept % 4 : 0);
    return copysign(ldexp((double)places, last_place(x)), x);
}

bool fs_is_midway(double x)
{
    return isfinite(x) && x != 0 && fabs(x) < ldexp(1, FLT_MAX_EXP) &&
           fmod(ldexp(fabs(x), -last_place(x)), 1) == 0.5;
}

double fs_round_to_single(double x, int side)
{
    if (!isfinite(x) || x == 0) {
        return x;
    }
    const double places = ldexp(fabs(x), -last_place(x));
    const double nudge = side == 0 || !fs_is_midway(x) ? 0 : copysign(0.25, side);
    const double size = ldexp(nearbyint(places + nudge), last_place(x));
    return copysign(size > FLT_MAX ? INFINITY : size, x);
}

bool fs_is_single(double x)
{
    const uint64_t bits = fs_bits_of(x);
    return isnan(x) ? (bits >> 51 & 1) && bits % (UINT64_C(1) << SPARE_BITS) == 0
                    : fs_round_to_single(x, 0) == x;
}

double fs_single_like(double x)
{
    const double near = fs_round_to_single(x, 0);
    if (!isfinite(x) || x == 0 || (isfinite(near) && near != 0)) {
        return near;
    }
    const int least = FLT_MIN_EXP - FLT_MANT_DIG;
    const int exponent = ilogb(x) > 0 ? (ilogb(x) + 1) * FLT_MAX_EXP / DBL_MAX_EXP - 1
                                      : ilogb(x) * least / (DBL_MIN_EXP - DBL_MANT_DIG);
    return copysign(fmin(fabs(fs_round_to_single(ldexp(x, exponent - ilogb(x)), 0)), FLT_MAX), x);
}

/* Clears `size`. */
static int side_of(mpq_t size, double x)
{
    mpq_t near;
    mpq_init(near);
    mpq_set_d(near, fabs(x));
    mpq_canonicalize(size);
    const int side = mpq_cmp(size, near);
    mpq_clears(size, near, NULL);
    return side;
}

int fs_side_of_ratio(pf_int numerator, pf_int denominator, double x)
{
    mpq_t size;
    mpq_init(size);
    mpz_import(mpq_numref(size), numerator.count, -1, sizeof(uint64_t), 0, 0, numerator.limbs);
    mpz_import(mpq_denref(size), denominator.count, -1, sizeof(uint64_t), 0, 0, denominator.limbs);
    return side_of(size, x);
}

bool fs_side_of_numeral(fs_text numeral, int base, double x, int *side)
{
    g_autoptr(GString) digits = g_string_new_len(numeral.bytes, (gssize)numeral.length);
    if (!g_str_is_ascii(digits->str)) {
        return false;
    }
    g_string_replace(g_string_ascii_down(digits), "_", "", 0);
    char *mark = strchr(digits->str, base == 16 ? 'p' : 'e');
    long exponent = mark != NULL ? strtol(mark + 1, NULL, 10) : 0;
    size_t count = 0;
    bool is_fraction = false;
    for (const char *at = digits->str; at != mark && *at != '\0'; at++) {
        is_fraction |= *at == '.';
        if (g_ascii_isxdigit(*at)) {
            digits->str[count++] = *at;
            exponent -= !is_fraction ? 0 : base == 16 ? 4 : 1;
        }
    }
    /* As x is within the range of singles, the exponent is no larger than the text is long. */
    mpq_t size;
    mpq_init(size);
    mpz_set_str(mpq_numref(size), g_string_truncate(digits, count)->str, base);
    mpz_ui_pow_ui(mpq_denref(size), base == 16 ? 2 : 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(size), mpq_numref(size), mpq_denref(size));
        mpz_set_ui(mpq_denref(size), 1);
    }
    *side = side_of(size, x);
    return true;
}

/* Gives the double that is nearest to the decimal, if it is stored as `size`; or else 0. */
static double read_back(long digits, long exponent, double size, fs_last_bits last_bits)
{
    char text[2 * sizeof "-9223372036854775808"];
    const int length = g_snprintf(text, sizeof text, "%lde%ld", digits, exponent);
    const double near = g_ascii_strtod(text, NULL);
    int side = 0;
    if (fs_is_midway(near)) {
        fs_side_of_numeral((fs_text){text, (size_t)length}, 10, near, &side);
    }
    return fs_as_stored(fs_round_to_single(near, side), last_bits) == size ? near : 0;
}

double fs_shortest_stand_in(double x, fs_last_bits last_bits)
{
    double found = isfinite(x) && x != 0 ? 0 : NAN;
    for (int places = 0; found == 0; places++) {
        char format[sizeof "%.2147483647e"];
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_snprintf(format, sizeof format, "%%.%de", places);
        g_autoptr(GString) nearest =
            g_string_new(g_ascii_formatd(text, sizeof text, format, fabs(x)));
        g_string_replace(nearest, ".", "", 1);
        char *mark = NULL;
        const long digits = strtol(nearest->str, &mark, 10);
        const long exponent = strtol(mark + 1, NULL, 10) - places;
        found = read_back(digits, exponent, fabs(x), last_bits);
        /* What reads back may reach farther on one side, as it does above a power of two, so a
         * neighbour may fit alone. The one below 1.00 is 0.999, which has one more place. */
        const bool is_one =
            nearest->str[0] == '1' && strspn(nearest->str + 1, "0") == (size_t)places;
        found = found != 0 ? found : read_back(digits + 1, exponent, fabs(x), last_bits);
        found = found != 0 ? found
                           : read_back((is_one ? 10 * digits : digits) - 1, exponent - is_one,
                                       fabs(x), last_bits);
    }
    return isnan(found) ? x : copysign(found, x);
}
