/* Where an exact short cut stops being exact. */
#include "cases/families/texts.h"

static int draw_word_size(fs_generator *g)
{
    static const int sizes[] = {31, 32, 53, 53, 54, 63, 64, 64, 128};
    return FS_PICK(g, sizes);
}

static const char *word_overflow(fs_generator *g)
{
    const int size = draw_word_size(g);
    const int tens = fs_below(g, size * 3 / 10 + 1);
    mpz_ui_pow_ui(g->n, 2, (unsigned)size);
    mpz_mul_ui(g->n, g->n, fs_one_in(g, 4) ? (unsigned)fs_between(g, 2, 10) : 1);
    fs_scale(g, g->n, -tens, fs_one_in(g, 2) ? -tens : 0);
    fs_draw_offset(g, g->n, fs_one_in(g, 2) ? 1 : 99);
    mpz_abs(g->n, g->n);
    fs_write_decimal(g, g->n, tens + (fs_one_in(g, 2) ? fs_between(g, -23, 23) : 0));
    fs_put_drawn_text(g, FS_STR);
    return "float";
}

static const char *carry(fs_generator *g)
{
    static const int far[] = {-99, -9, 10, 100};
    const int nines = fs_between(g, 1, 16);
    const int power = fs_one_in(g, 8) ? FS_PICK(g, far) : fs_between(g, -5, nines + 1);
    uint64_t tie = 95;
    for (int i = 1; i < nines; i++) {
        tie = 10 * tie + 45;
    }
    const unsigned parts = (unsigned)fs_below(g, FS_SPEC_FRACTION_GROUPING);
    const int type = fs_below(g, 4);
    if (type == 0 && power <= nines) {
        fs_write_spec(g, parts, nines - power, "fF");
    } else if (type == 1) {
        fs_write_spec(g, parts, nines - 1, "eE");
    } else {
        fs_write_spec(g, parts, nines, "gG  ");
    }
    const double x = fs_draw_near(g, fs_decimal_value(g, tie, power - nines - 1));
    return fs_put_format(g, fs_draw_sign(g, x));
}

static const char *half_multiple(fs_generator *g)
{
    const double y = fs_draw_sign(g, fs_draw_magnitude(g, -10, 10));
    const double halves =
        (double)fs_draw_pattern(g, fs_one_in(g, 2) ? fs_between(g, 49, 53) : fs_between(g, 1, 48));
    fs_put_floats(g, fs_draw_sign(g, fs_draw_near(g, ldexp(halves * y, fs_between(g, -1, 1)))), y);
    return FS_DIVISIONS;
}

static double draw_float_class(fs_generator *g)
{
    static const int binades[][2] = {{-1074, -1023}, {-60, -1}, {0, 20}, {53, 64}, {1000, 1023}};
    const int class = fs_below(g, 10);
    if (class < (int)G_N_ELEMENTS(binades)) {
        return fs_draw_sign(g, fs_draw_magnitude(g, binades[class][0], binades[class][1]));
    }
    switch (class) {
    case 5:
        return fs_draw_sign(g, 0.0);
    case 6:
        return fs_draw_sign(g, 1.0);
    case 7:
        return fs_draw_sign(g, fs_between(g, 2, 9));
    case 8:
        return fs_draw_sign(g, INFINITY);
    default:
        return fs_draw_nan(g);
    }
}

static void put_int_class(fs_generator *g)
{
    static const unsigned sizes[] = {0, 1, 31, 53, 63, 64, 1024};
    if (fs_one_in(g, 8)) {
        fs_put_bool(g->operands, fs_one_in(g, 2));
        return;
    }
    mpz_ui_pow_ui(g->n, 2, FS_PICK(g, sizes));
    fs_draw_offset(g, g->n, 1);
    fs_put_either_sign(g, g->n);
}

static void put_class_pair(fs_generator *g)
{
    const int int_place = fs_below(g, 3);
    for (int place = 0; place < 2; place++) {
        if (place == int_place) {
            put_int_class(g);
        } else {
            fs_put_float(g->operands, draw_float_class(g));
        }
    }
}

static const char *class_arithmetic(fs_generator *g)
{
    put_class_pair(g);
    return FS_BINARY_OPERATORS;
}

static const char *class_order(fs_generator *g)
{
    put_class_pair(g);
    return FS_COMPARISONS;
}

const fs_family fs_threshold_families[] = {
    {27,
     3,
     word_overflow,
     {"construct/scaled-word",
      "The digits times a power of five or ten just fit, or just overflow, a word.", "CONS-5", 2}},
    {26,
     3,
     carry,
     {"text/carry", "Rounding up adds a digit, which moves the rest of the layout.", "TEXT-4", 2}},
    {25,
     2,
     half_multiple,
     {"arithmetic/half-multiple",
      "The quotient is just either side of a whole number or a half, up to 55 bits long.",
      "ARITH-4", 2}},
    {26,
     6,
     class_arithmetic,
     {"arithmetic/class-pair", "Each pair of classes of operand may have code of its own.",
      "ARITH-2", 2}},
    {25,
     3,
     class_order,
     {"compare/class-pair", "Each pair of classes of operand may have code of its own.", "CMP-3",
      2}},
    {0}};
