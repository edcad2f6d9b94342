/* Format specs: signs, padding and grouping, and specs that are malformed. */
#include "cases/families/texts.h"

static const char EVERY_TYPE[] = "  eEffFgGn%";
static const char ALPHABET[] = "<>=^+- z#00159,_..eEfFgGn%dsxcbr";

int fs_draw_precision(fs_generator *g)
{
    return fs_one_in(g, 4) ? FS_NO_PRECISION : fs_mostly_small(g, 24);
}

static void write_fill_and_align(fs_generator *g)
{
    if (fs_one_in(g, 6)) {
        g_string_append_unichar(g->text, fs_draw_odd_character(g));
    } else if (!fs_one_in(g, 3)) {
        g_string_append_c(g->text, fs_pick_char(g, "0000**x 1<=+-#.,_z"));
    }
    g_string_append_c(g->text, fs_pick_char(g, "<>^="));
}

static void write_part(fs_generator *g, unsigned part, const char *characters)
{
    if (part != 0) {
        g_string_append_c(g->text, fs_pick_char(g, characters));
    }
}

void fs_write_spec(fs_generator *g, unsigned parts, int precision, const char *types)
{
    if (parts & FS_SPEC_ALIGN) {
        write_fill_and_align(g);
    }
    write_part(g, parts & FS_SPEC_SIGN, "++ -");
    write_part(g, parts & FS_SPEC_Z, "z");
    write_part(g, parts & FS_SPEC_ALTERNATE, "#");
    write_part(g, parts & FS_SPEC_ZERO, "0");
    if (parts & FS_SPEC_WIDTH) {
        fs_write_number(g, fs_one_in(g, 32) ? fs_between(g, 25, 600) : fs_between(g, 1, 24));
    }
    write_part(g, parts & FS_SPEC_GROUPING, ",,_");
    if (precision != FS_NO_PRECISION || (parts & FS_SPEC_FRACTION_GROUPING)) {
        g_string_append_c(g->text, '.');
    }
    if (precision != FS_NO_PRECISION) {
        fs_write_number(g, precision);
    }
    write_part(g, parts & FS_SPEC_FRACTION_GROUPING, ",_");
    const char type = fs_pick_char(g, types);
    if (type != ' ') {
        g_string_append_c(g->text, type);
    }
}

const char *fs_put_format(fs_generator *g, double x)
{
    fs_put_float(g->operands, x);
    fs_put_drawn_text(g, FS_STR);
    return "format";
}

const char *fs_put_percent(fs_generator *g, double x)
{
    fs_put_drawn_text(g, FS_STR);
    fs_put_float(g->operands, x);
    return "percent";
}

/* Each part of `optional` comes half of the time; those that old versions reject, more seldom. */
static void write_spec_with(fs_generator *g, unsigned required, unsigned optional)
{
    if (!fs_one_in(g, 4)) {
        optional &= ~(unsigned)(FS_SPEC_Z | FS_SPEC_FRACTION_GROUPING);
    }
    const unsigned parts = required | (optional & (unsigned)fs_draw_bits(g, 8));
    fs_write_spec(g, parts, fs_draw_precision(g), EVERY_TYPE);
}

static double draw_mostly_everyday(fs_generator *g)
{
    return fs_one_in(g, 4) ? fs_draw_float(g) : fs_draw_everyday(g);
}

static const char *any_spec(fs_generator *g)
{
    const double x = draw_mostly_everyday(g);
    fs_write_raw(g, ALPHABET);
    fs_bound_numbers(g);
    return fs_put_format(g, x);
}

static const char *signs(fs_generator *g)
{
    write_spec_with(g, fs_one_in(g, 2) ? FS_SPEC_Z : FS_SPEC_SIGN, FS_SPEC_SIGN);
    switch (fs_below(g, 4)) {
    case 0:
        return fs_put_format(g, fs_draw_special(g));
    case 1:
        return fs_put_format(g, fs_draw_everyday(g));
    default: {
        /* Zero or not, once it is rounded. */
        const uint64_t digits = (uint64_t)fs_between(g, 4, 6);
        const double x = fs_decimal_value(g, digits, -1 - fs_mostly_small(g, 9));
        return fs_put_format(g, fs_one_in(g, 4) ? x : -x);
    }
    }
}

static const char *padding(fs_generator *g)
{
    write_spec_with(g, FS_SPEC_WIDTH, FS_SPEC_ALIGN | FS_SPEC_SIGN | FS_SPEC_ZERO);
    return fs_put_format(g, fs_draw_everyday(g));
}

static const char *grouping(fs_generator *g)
{
    const unsigned zeros = fs_one_in(g, 2) ? FS_SPEC_ZERO | FS_SPEC_WIDTH : 0;
    write_spec_with(g, FS_SPEC_GROUPING | zeros,
                    FS_SPEC_ALIGN | FS_SPEC_SIGN | FS_SPEC_WIDTH | FS_SPEC_FRACTION_GROUPING);
    const uint64_t digits = fs_draw_digits(g, fs_between(g, 1, 12));
    const int exponent = fs_one_in(g, 8) ? fs_between(g, -12, 30) : -fs_below(g, 4);
    return fs_put_format(g, fs_draw_sign(g, fs_decimal_value(g, digits, exponent)));
}

static const char *non_finite(fs_generator *g)
{
    write_spec_with(g, 0, ~0U);
    return fs_put_format(g, fs_draw_non_finite(g));
}

static const char *whole_spec(fs_generator *g)
{
    write_spec_with(g, 0, ~0U);
    if (fs_one_in(g, 32)) {
        fs_translate_digits(g);
    }
    return fs_put_format(g, draw_mostly_everyday(g));
}

static const char *damaged_spec(fs_generator *g)
{
    static const char *const too_large[] = {".2147483648f", ".4294967297e", "18446744073709551617",
                                            ".18446744073709551617f", "99999999999999999999999g"};
    if (fs_one_in(g, 32)) {
        g_string_append(g->text, FS_PICK(g, too_large));
    } else if (fs_one_in(g, 4)) {
        const unsigned parts = (unsigned)fs_draw_bits(g, 8);
        fs_write_spec(g, parts, fs_draw_precision(g), "abcdiorsuxXAN");
    } else {
        write_spec_with(g, 0, (unsigned)fs_draw_bits(g, 8));
        fs_damage_text(g, ALPHABET);
        fs_bound_numbers(g);
    }
    return fs_put_format(g, draw_mostly_everyday(g));
}

const fs_family fs_layout_families[] = {
    {0,
     3,
     any_spec,
     {"text/any-spec", "The parts of a spec have one order, and any character can be a fill.",
      "TEXT-12", 1}},
    {9,
     2,
     signs,
     {"text/signs", "A negative number that rounds to zero keeps its sign, unless z is given.",
      "TEXT-7", 1}},
    {11,
     4,
     padding,
     {"text/padding",
      "The fill, the alignment and the 0 flag each have defaults that depend on the others.",
      "TEXT-9", 1}},
    {12,
     5,
     grouping,
     {"text/grouping",
      "Zero padding is grouped with the digits, and never starts with a separator.", "TEXT-10", 1}},
    {13,
     2,
     non_finite,
     {"text/non-finite", "Infinities and NaNs take a sign, a case and padding, but no separators.",
      "TEXT-11", 1}},
    {14,
     5,
     whole_spec,
     {"text/whole-spec", "Options that work alone must also work together.", "TEXT-9", 1}},
    {15,
     3,
     damaged_spec,
     {"text/damaged-spec", "A spec that is one edit from a good one is rejected, not half read.",
      "TEXT-12", 1}},
    {0}};
