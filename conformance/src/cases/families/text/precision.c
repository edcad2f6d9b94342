/* Formats whose digits are hard to get right. */
#include "cases/families/texts.h"

/* As a format spec, or as the % template that means the same. */
static const char *put_conversion(fs_generator *g, double x, unsigned parts, int precision,
                                  const char *types)
{
    if (!fs_one_in(g, 3)) {
        fs_write_spec(g, parts, precision, types);
        return fs_put_format(g, x);
    }
    g_string_append_c(g->text, '%');
    fs_write_spec(g, parts, precision, types);
    return fs_put_percent(g, x);
}

static const char *decimal_ties(fs_generator *g)
{
    const fs_decimal_tie tie = fs_draw_decimal_tie(g);
    if (tie.places >= 0 && (tie.significant < 1 || fs_one_in(g, 2))) {
        return put_conversion(g, tie.x, 0, tie.places, "fffF");
    }
    if (fs_one_in(g, 2)) {
        return put_conversion(g, tie.x, 0, MAX(tie.significant - 1, 0), "eeeE");
    }
    return put_conversion(g, tie.x, 0, MAX(tie.significant, 0), "gggG");
}

static const char *long_precision(fs_generator *g)
{
    const double x = fs_draw_finite(g);
    const int precision = fs_one_in(g, 16)  ? fs_between(g, 300, 1200)
                          : fs_one_in(g, 3) ? fs_between(g, 15, 130)
                                            : fs_draw_precision(g);
    return put_conversion(g, x, 0, precision, "eeffgEFG");
}

/* Where rounding to `precision` digits may carry into the next power of ten, or the notation
 * changes. */
static double draw_near_notation_switch(fs_generator *g, int precision)
{
    if (fs_one_in(g, 4)) {
        return fs_one_in(g, 2) ? fs_draw_float(g) : fs_draw_decimal_tie(g).x;
    }
    const int shown = precision == FS_NO_PRECISION ? (fs_one_in(g, 3) ? 16 : 6) : precision;
    const int count = fs_one_in(g, 2) ? MIN(shown + 1, 17) : fs_between(g, 1, 8);
    const uint64_t digits = fs_draw_digits(g, count);
    const int point = fs_one_in(g, 3)   ? fs_between(g, -5, -2)
                      : fs_one_in(g, 3) ? fs_between(g, -1, 8)
                                        : shown + fs_between(g, -1, 1);
    return fs_draw_sign(g, fs_decimal_value(g, digits, point - count));
}

static const char *general(fs_generator *g)
{
    const int precision = fs_draw_precision(g);
    const double x = draw_near_notation_switch(g, precision);
    if (fs_one_in(g, 6)) {
        fs_write_spec(g, 0, precision, "n");
        return fs_put_format(g, x);
    }
    return put_conversion(g, x, 0, precision, "ggG");
}

static const char *no_type(fs_generator *g)
{
    const int precision = fs_draw_precision(g);
    fs_write_spec(g, fs_one_in(g, 3) ? FS_SPEC_WIDTH : 0, precision, " ");
    return fs_put_format(g, draw_near_notation_switch(g, precision));
}

static const char *percentage(fs_generator *g)
{
    const fs_decimal_tie tie = fs_draw_decimal_tie(g);
    if (tie.places >= 2 && tie.places < 40) {
        fs_write_spec(g, 0, tie.places - 2, "%");
        return fs_put_format(g, tie.x);
    }
    const unsigned parts = fs_one_in(g, 4) ? FS_SPEC_WIDTH : 0;
    fs_write_spec(g, parts, fs_draw_precision(g), "%");
    return fs_put_format(g, fs_one_in(g, 16) ? fs_draw_magnitude(g, 1016, 1018) : fs_draw_float(g));
}

static const char *alternate(fs_generator *g)
{
    const int precision = fs_one_in(g, 3) ? 0 : fs_draw_precision(g);
    const double x = draw_near_notation_switch(g, precision);
    if (fs_one_in(g, 2)) {
        return put_conversion(g, x, FS_SPEC_ALTERNATE, precision, "efgEFG");
    }
    fs_write_spec(g, FS_SPEC_ALTERNATE, precision, "  n%");
    return fs_put_format(g, x);
}

const fs_family fs_precision_families[] = {
    {4,
     7,
     decimal_ties,
     {"text/decimal-ties",
      "The exact binary value is rounded once, and true ties go to the even digit.", "TEXT-3", 1}},
    {5,
     4,
     long_precision,
     {"text/long-precision",
      "Digits past the seventeenth are exact, not zeros, and no precision is too long.", "TEXT-3",
      1}},
    {6,
     4,
     general,
     {"text/general", "Type g picks its notation from the exponent after rounding.", "TEXT-4", 1}},
    {7,
     3,
     no_type,
     {"text/no-type",
      "With no type there is always a point or an exponent, which comes a digit sooner than with "
      "g.",
      "TEXT-5", 1}},
    {8,
     2,
     percentage,
     {"text/percentage", "The product with 100 is rounded to a float before it is formatted.",
      "TEXT-6", 1}},
    {10,
     2,
     alternate,
     {"text/alternate", "The alternate form keeps the point, and with g the trailing zeros.",
      "TEXT-8", 1}},
    {0}};
