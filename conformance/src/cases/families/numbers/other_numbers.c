/* Ints, Fractions and Decimals where they meet a float. */
#include "cases/families/texts.h"

#define FRACTION_ORDERS "fraction_lt fraction_le fraction_eq fraction_ne fraction_gt fraction_ge"
#define DECIMAL_ORDERS "decimal_lt decimal_le decimal_eq decimal_ne decimal_gt decimal_ge"

/* Mostly of a size whose exact digits are few. */
static double draw_moderate(fs_generator *g)
{
    return fs_one_in(g, 12)  ? fs_draw_finite(g)
           : fs_one_in(g, 2) ? fs_draw_everyday(g)
                             : fs_draw_sign(g, fs_draw_magnitude(g, -25, 80));
}

static void put_any_fraction(fs_generator *g)
{
    fs_draw_int(g, g->n);
    fs_put_big(g, g->n);
    fs_draw_sized_int(g, g->n, fs_draw_size_class(g));
    fs_put_big(g, g->n);
}

static void put_any_decimal(fs_generator *g)
{
    static const char *const words[] = {"Infinity", "Infinity", "NaN", "sNaN"};
    if (fs_one_in(g, 6)) {
        fs_write_sign(g);
        g_string_append(g->text, FS_PICK(g, words));
    } else {
        fs_set_uint64(g->n, fs_draw_whole(g, 64) - 1);
        fs_write_decimal(g, g->n, fs_between(g, -450, 450));
    }
    fs_put_drawn_text(g, FS_STR);
}

static const char *any_conversion(fs_generator *g)
{
    const int shape = fs_below(g, 6);
    if (shape >= 2) {
        fs_put_float(g->operands, fs_draw_float(g));
    }
    if (shape >= 4) {
        return "to_fraction to_decimal";
    }
    (shape % 2 == 0 ? put_any_fraction : put_any_decimal)(g);
    return (const char *[]){"from_fraction", "from_decimal", FRACTION_ORDERS,
                            DECIMAL_ORDERS}[shape];
}

static const char *int_power(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        fs_draw_int(g, g->n);
    } else {
        mpz_set_si(g->n, fs_mostly_small(g, 1000));
    }
    fs_put_either_sign(g, g->n);
    /* With any other base, a huge exponent would hang a Python that works in ints. */
    if (mpz_cmpabs_ui(g->n, 1) <= 0) {
        fs_draw_sized_int(g, g->m, fs_draw_size_class(g));
    } else {
        mpz_set_si(g->m, 1 + fs_mostly_small(g, 1100 / (int)mpz_sizeinbase(g->n, 2)));
    }
    mpz_neg(g->m, g->m);
    fs_put_big(g, g->m);
    return "int_pow";
}

static const char *formatted_int(fs_generator *g)
{
    if (fs_one_in(g, 4)) {
        fs_draw_int(g, g->m);
    } else {
        fs_draw_tie_int(g, g->m, fs_between(g, 1, 90), 53);
    }
    const int precision = fs_draw_precision(g);
    if (fs_one_in(g, 3)) {
        g_string_append_c(g->text, '%');
        const unsigned parts = (unsigned)fs_below(g, 64);
        fs_write_spec(g, parts & ~(unsigned)(FS_SPEC_ALIGN | FS_SPEC_Z), precision, "eEffFgG");
        fs_put_drawn_text(g, FS_STR);
        fs_put_either_sign(g, g->m);
        return "int_percent";
    }
    const unsigned parts = fs_one_in(g, 2) ? (unsigned)fs_below(g, 128) : 0;
    fs_write_spec(g, parts & ~(unsigned)FS_SPEC_Z, precision, "eEffFgG%");
    fs_put_either_sign(g, g->m);
    fs_put_drawn_text(g, FS_STR);
    return "int_format";
}

/* Sets n / m to the size of x, or with `half` to the middle between that and the next float. */
static void set_ratio(fs_generator *g, double x, bool half)
{
    int exponent = 0;
    fs_set_uint64(g->n, 2 * fs_split(x, &exponent) + half);
    mpz_set_ui(g->m, 1);
    mpz_ptr scaled = exponent > 0 ? g->n : g->m;
    mpz_mul_2exp(scaled, scaled, (unsigned)abs(exponent - 1));
}

/* Appends n / m with the sign of x, after moving it by up to `reach` in some far place. */
static void put_fraction(fs_generator *g, double x, int reach)
{
    fs_draw_sized_int(g, g->scratch, 1 + fs_mostly_small(g, 80));
    mpz_mul(g->n, g->n, g->scratch);
    mpz_mul(g->m, g->m, g->scratch);
    fs_draw_offset(g, g->n, reach);
    if (x < 0) {
        mpz_neg(g->n, g->n);
    }
    fs_put_big(g, g->n);
    fs_put_big(g, g->m);
}

/* The same as a Decimal's text. */
static void put_decimal(fs_generator *g, double x, int reach)
{
    const int twos = (int)MIN(mpz_scan1(g->n, 0), mpz_scan1(g->m, 0));
    const int places = (int)mpz_scan1(g->m, 0) - twos + fs_mostly_small(g, 30);
    fs_scale(g, g->n, places, places - (int)mpz_scan1(g->m, 0));
    fs_draw_offset(g, g->n, reach);
    mpz_abs(g->n, g->n);
    g_string_append(g->text, signbit(x) ? "-" : "");
    const int shift = fs_write_positional(g, g->n, 10);
    fs_write_exponent(g, "eE", shift - places);
    fs_put_drawn_text(g, FS_STR);
}

static double put_float_and_set_ratio(fs_generator *g)
{
    const double x = draw_moderate(g);
    fs_put_float(g->operands, x);
    set_ratio(g, x, false);
    return x;
}

static const char *fraction_beside_float(fs_generator *g)
{
    put_fraction(g, put_float_and_set_ratio(g), 1);
    return FRACTION_ORDERS;
}

static const char *decimal_beside_float(fs_generator *g)
{
    put_decimal(g, put_float_and_set_ratio(g), 1);
    return DECIMAL_ORDERS;
}

static const char *fraction_near_midpoint(fs_generator *g)
{
    const double x = draw_moderate(g);
    set_ratio(g, x, fabs(x) < DBL_MAX);
    put_fraction(g, x, 1);
    return "from_fraction";
}

static const char *decimal_near_midpoint(fs_generator *g)
{
    const double x = draw_moderate(g);
    set_ratio(g, x, true);
    put_decimal(g, x, 1);
    return "from_decimal";
}

static const char *equal_ratio(fs_generator *g)
{
    const bool is_fraction = fs_one_in(g, 2);
    (is_fraction ? put_fraction : put_decimal)(g, put_float_and_set_ratio(g), 0);
    return is_fraction ? "fraction_hash" : "decimal_hash";
}

const fs_family fs_numbers_families[] = {
    {0,
     2,
     any_conversion,
     {"numbers/any-conversion", "Any float, Fraction or Decimal, finite or not.", "NUM-8", 2}},
    {1,
     1,
     int_power,
     {"numbers/int-power", "The power is that of two floats, down through the subnormals.", "NUM-1",
      2}},
    {2,
     1,
     formatted_int,
     {"numbers/formatted-int", "The digits are those of the nearest float, not of the int.",
      "NUM-2", 2}},
    {3,
     1,
     fraction_beside_float,
     {"numbers/fraction-beside-float",
      "The Fraction equals the float, or is so near that it rounds to it.", "NUM-4", 2}},
    {4,
     1,
     fraction_near_midpoint,
     {"numbers/fraction-near-midpoint",
      "The last bit of the numerator decides which way it rounds.", "NUM-3", 2}},
    {5,
     1,
     decimal_beside_float,
     {"numbers/decimal-beside-float",
      "The Decimal equals the float, or differs far past the context's precision.", "NUM-6", 2}},
    {6,
     1,
     decimal_near_midpoint,
     {"numbers/decimal-near-midpoint", "The last digit decides which way it rounds.", "NUM-5", 2}},
    {7,
     1,
     equal_ratio,
     {"numbers/equal-ratio",
      "One value, spelled with a common factor or with trailing zeros, has one hash.", "NUM-7", 2}},
    {0}};
