/* One character or one bit decides, and every position is as likely as any other. */
#include "cases/families/texts.h"

static const char *block_position(fs_generator *g)
{
    static const char *const parts[] = {"", "-", "0.", "0.", "12.", "1e"};
    static const gunichar others[] = {'/', '/',  ':',   ':', '?', '%', 'u', 0x15,
                                      0,   0xb5, 0x135, '_', '.', 'e', ' ', 0x667};
    g_string_append(g->text, FS_PICK(g, parts));
    const int length = fs_one_in(g, 4) ? fs_between(g, 1, 70) : fs_between(g, 8, 19);
    const int offset = fs_below(g, length);
    for (int i = 0; i < length; i++) {
        g_string_append_unichar(g->text, i == offset ? FS_PICK(g, others)
                                                     : (gunichar)('0' + fs_below(g, 10)));
    }
    fs_put_drawn_text(g, FS_STR);
    return "float";
}

static int draw_length(fs_generator *g)
{
    return fs_between(g, 55, fs_one_in(g, 4) ? 1024 : 200);
}

/* Sets g->n to a tie between numbers of `kept` bits, moved by one bit of the `dropped` after them
 * in the direction that rounding to even would not take. */
static void draw_broken_tie(fs_generator *g, int kept, int dropped)
{
    const uint64_t above = kept > 0 ? fs_draw_pattern(g, kept) : 0;
    fs_set_uint64(g->n, 2 * above + 1);
    mpz_mul_2exp(g->n, g->n, (unsigned)dropped - 1);
    mpz_set_si(g->m, above % 2 == 0 ? 1 : -1);
    mpz_mul_2exp(g->m, g->m, (unsigned)fs_below(g, dropped - 1));
    mpz_add(g->n, g->n, g->m);
}

static const char *int_bit(fs_generator *g)
{
    draw_broken_tie(g, 53, draw_length(g) - 53);
    fs_put_either_sign(g, g->n);
    return "float";
}

static const char *order_bit(fs_generator *g)
{
    const int top = draw_length(g) - 1;
    double x = 0;
    if (fs_one_in(g, 3)) {
        /* This tells apart the ways in which a comparison may round the int. */
        draw_broken_tie(g, 53, top - 52);
        x = mpz_get_d(g->n);
        x = fs_double_of(fs_bits_of(x) + fs_one_in(g, 2));
    } else {
        x = fs_draw_magnitude(g, top, top);
        mpz_set_d(g->n, x);
        mpz_combit(g->n, (unsigned)fs_below(g, top));
    }
    const bool negative = fs_one_in(g, 2);
    mpz_mul_si(g->n, g->n, negative ? -1 : 1);
    fs_put_float_and_int(g, negative ? -x : x, g->n);
    return FS_COMPARISONS;
}

static const char *hash_bit(fs_generator *g)
{
    const int length = draw_length(g);
    mpz_ui_pow_ui(g->n, 2, (unsigned)length);
    mpz_sub_ui(g->n, g->n, fs_one_in(g, 2));
    mpz_combit(g->n, (unsigned)fs_below(g, length));
    fs_put_either_sign(g, g->n);
    return "hash";
}

static const char *quotient_bit(fs_generator *g)
{
    const int shift = fs_below(g, 140);
    const int length = fs_between(g, 2, 140);
    fs_draw_sized_int(g, g->m, length);
    fs_set_uint64(g->n, 2 * fs_draw_pattern(g, 53) + 1);
    mpz_mul(g->n, g->n, g->m);
    mpz_mul_2exp(g->n, g->n, (unsigned)shift);
    mpz_combit(g->n, (unsigned)fs_below(g, shift + length));
    fs_put_either_sign(g, g->n);
    fs_put_either_sign(g, g->m);
    return "truediv";
}

static const char *fraction_bit(fs_generator *g)
{
    const int length = fs_between(g, 1, 51);
    const double whole = (double)fs_draw_pattern(g, length);
    const double bit = fs_draw_sign(g, ldexp(1.0, -fs_between(g, 2, 53 - length)));
    fs_put_float(g->operands, fs_draw_sign(g, whole + fs_below(g, 2) / 2.0 + bit));
    return "int floor ceil round is_integer as_integer_ratio";
}

static const char *hex_bit(fs_generator *g)
{
    const int kept = fs_one_in(g, 2) ? fs_below(g, 53) : 53;
    const int dropped = fs_between(g, 2, 140);
    draw_broken_tie(g, kept, dropped);
    const int last = kept < 53 ? -1074 : fs_between(g, -1074, 971);
    const int digits_moved = fs_write_positional(g, g->n, 16);
    fs_write_exponent(g, "p", last - dropped + 4 * digits_moved);
    fs_put_drawn_text(g, FS_STR);
    return "fromhex";
}

static const char *narrowed_bit(fs_generator *g)
{
    const bool half = fs_one_in(g, 2);
    const int precision = half ? 11 : 24;
    const int kept = fs_one_in(g, 2) ? fs_below(g, precision) : precision;
    draw_broken_tie(g, kept, 53 - kept);
    const int last = (half ? -24 : -149) + (kept < precision ? 0 : fs_below(g, half ? 30 : 254));
    fs_put_str(g->operands, half ? "<e" : "<f");
    fs_put_float(g->operands, fs_draw_sign(g, ldexp(mpz_get_d(g->n), last + kept - 53)));
    return "pack";
}

const fs_family fs_position_families[] = {
    {25,
     4,
     block_position,
     {"construct/block-position",
      "A test of many characters at once must notice one that is no digit, in each lane.", "CONS-4",
      2}},
    {26,
     3,
     int_bit,
     {"construct/deciding-bit", "One bit, in any limb, breaks the tie.", "CONS-2", 2}},
    {24,
     3,
     order_bit,
     {"compare/deciding-bit",
      "The int differs from the float, or from a tie, in one bit of any limb.", "CMP-3", 2}},
    {24,
     1,
     hash_bit,
     {"hash/deciding-bit", "Every limb of the int is empty or full, but for one bit.", "HASH-1",
      2}},
    {24,
     3,
     quotient_bit,
     {"arithmetic/deciding-bit", "The quotient of two ints is a tie but for one bit, in any limb.",
      "ARITH-7", 2}},
    {25,
     2,
     fraction_bit,
     {"round/deciding-bit", "The float is whole, or a half, but for one bit.", "ROUND-1", 2}},
    {24, 2, hex_bit, {"hex/deciding-bit", "One bit, in any digit, breaks the tie.", "HEX-3", 2}},
    {24,
     2,
     narrowed_bit,
     {"pack/deciding-bit", "One bit, in either half of the double, breaks the tie.", "PACK-2", 2}},
    {0}};
