/* The digits of a formatted number, and their notation. */
#include "diagnose/pitfalls/text/printer.h"

/* The digits of |x| to `precision` places if `fixed`, and otherwise that many significant ones. */
static void find_digits(fs_numeral *n, const fs_field *field, double x, bool fixed, int precision)
{
    if (fs_makes(field, FS_PRINT_IN_LONG_DOUBLE)) {
        /* 16 to 19 digits, among which a fixed number below one counts its leading zero. */
        const int magnitude = fs_extended_magnitude(x);
        const int zeros = !fixed || magnitude >= 0 ? 0 : magnitude == -2 ? 2 : 1;
        fs_numeral_extended(n, x, 16 - zeros,
                            MIN(19 - zeros, fixed ? magnitude + 1 + precision : precision));
        return;
    }
    if (fs_makes(field, FS_PRINT_SCALES) && fixed && fabs(x) * pow(10, precision) < 0x1p63) {
        fs_numeral_scaled(n, (uint64_t)nearbyint(fabs(x) * pow(10, precision)), -precision);
        return;
    }
    (fs_makes(field, FS_PRINT_FROM_REPR) ? fs_numeral_shortest : fs_numeral_exact)(n, x);
    if (fs_makes(field, FS_PRINT_17_DIGITS)) {
        fs_numeral_round(n, 17, FS_TIES_EVEN);
    }
    const bool away = fs_makes(field, FS_PRINT_TIES_AWAY) || fs_makes(field, FS_PRINT_FROM_REPR);
    fs_numeral_round(n, fixed ? n->point + precision : precision,
                     fs_makes(field, FS_PRINT_TRUNCATES) ? FS_TRUNCATE
                     : away                              ? FS_TIES_AWAY
                                                         : FS_TIES_EVEN);
}

static void put_fixed(GString *text, const fs_field *field, const fs_numeral *n, int point,
                      int places)
{
    for (int place = MIN(point - 1, 0); place < point + places; place++) {
        g_string_append_c(text, fs_numeral_digit(n, place));
        if (place == point - 1 && (places > 0 || field->alternate)) {
            g_string_append_c(text, '.');
        }
    }
}

static void put_exponential(GString *text, const fs_field *field, const fs_numeral *n, int places)
{
    const int digits = fs_makes(field, FS_PRINT_SHORT_EXPONENT)  ? 1
                       : fs_makes(field, FS_PRINT_LONG_EXPONENT) ? 3
                                                                 : 2;
    put_fixed(text, field, n, 1, places);
    g_string_append_printf(text, "%c%+.*d", g_ascii_isupper(field->type) ? 'E' : 'e', digits,
                           n->point - 1);
}

static void put_shortest(GString *text, const fs_field *field, const fs_numeral *n, bool fixed)
{
    if (fixed) {
        put_fixed(text, field, n, n->point, MAX(n->count - n->point, 1));
    } else {
        put_exponential(text, field, n, MAX(n->count - 1, 0));
    }
}

void fs_print_as_repr(GString *text, const fs_numeral *n, int lowest, int highest)
{
    put_shortest(text, &(fs_field){0}, n, n->point >= lowest && n->point <= highest);
}

/* Type g, and no type with a precision. Numbers of more than `widest` digits get an exponent. */
static void put_general(GString *text, const fs_field *field, double x, int count, int widest)
{
    const bool typeless = field->type == 0;
    fs_numeral n;
    find_digits(&n, field, x, false, count);
    const int point = fs_makes(field, FS_PRINT_G_CHOOSES_EARLY) && x != 0
                          ? (int)floor(log10(fabs(x))) + 1
                          : n.point;
    const bool fixed =
        point >= (fs_makes(field, FS_PRINT_G_FIXED_TO_1E_6) ? -5 : -3) &&
        point <= widest - (typeless && !fs_makes(field, FS_PRINT_NO_TYPE_SWITCHES_LATE));
    const bool keeps_zeros = field->alternate ? !fs_makes(field, FS_PRINT_ALTERNATE_DROPS_ZEROS)
                                              : fs_makes(field, FS_PRINT_G_KEEPS_ZEROS);
    const int shown = keeps_zeros ? count : n.count;
    if (fixed) {
        put_fixed(text, field, &n, n.point, MAX(shown - n.point, typeless));
    } else {
        put_exponential(text, field, &n, MAX(shown - 1, 0));
    }
}

/* `room` is the size of the buffer that is left after the sign. */
static void put_type_f(GString *text, const fs_field *field, double x, int places, int room)
{
    fs_numeral n;
    const int magnitude = fs_makes(field, FS_PRINT_32_BYTES) ? MAX(fs_extended_magnitude(x), 0) : 0;
    if (fs_makes(field, FS_PRINT_REPR_FROM_1E21) && fabs(x) >= 1e21) {
        fs_numeral_shortest(&n, x);
        put_shortest(text, field, &n, false);
    } else if (fs_makes(field, FS_PRINT_G_FROM_1E50) && field->is_template && !field->alternate &&
               fabs(x) / 1e25 > 1e25) {
        put_general(text, field, x, MAX(places, 1), MAX(places, 1));
    } else if (magnitude > 0 && magnitude + places + 2 > room) {
        put_general(text, field, x, places + 1, MIN(places, room - 3));
    } else {
        places = MIN(places, room - 3 - magnitude);
        find_digits(&n, field, x, true, places);
        if (fs_makes(field, FS_PRINT_LOSES_CARRY) && places > 0 && fabs(x) < 1e15 &&
            n.count <= n.point && fs_numeral_value(&n) > fabs(x)) {
            g_string_append_printf(text, "%" G_GINT64_FORMAT ".1%0*d", (gint64)fabs(x), places, 0);
        } else {
            put_fixed(text, field, &n, n.point, places);
        }
    }
}

void fs_print_number(GString *text, const fs_field *field, double x)
{
    const bool has_sign = signbit(x) || field->sign == '+' || field->sign == ' ';
    const int room = fs_makes(field, FS_PRINT_32_BYTES) ? 32 - has_sign : INT_MAX;
    const int precision = field->precision < 0                   ? 6
                          : fs_makes(field, FS_PRINT_100_PLACES) ? MIN(field->precision, 100)
                                                                 : field->precision;
    const char type = g_ascii_tolower(field->type);
    fs_numeral n;
    if (type == 0 && field->precision < 0) {
        fs_numeral_shortest(&n, x);
        put_shortest(text, field, &n, n.point >= -3 && n.point <= 16);
    } else if (type == '%' && fs_makes(field, FS_PRINT_PERCENT_MOVES_POINT)) {
        find_digits(&n, field, x, true, precision + 2);
        put_fixed(text, field, &n, n.count == 0 ? 1 : n.point + 2, precision);
    } else if (type == 'f' || type == '%' ||
               (type == 0 && fs_makes(field, FS_PRINT_NO_TYPE_IS_F))) {
        put_type_f(text, field, x, precision, room);
    } else if (type == 'e') {
        const int places = MIN(precision, room - 8);
        find_digits(&n, field, x, false, places + 1);
        put_exponential(text, field, &n, places);
    } else {
        const int count = precision > 0                                 ? precision
                          : fs_makes(field, FS_PRINT_G_ZERO_IS_DEFAULT) ? 6
                                                                        : 1;
        put_general(text, field, x, count, MIN(count, room - 3));
    }
}
