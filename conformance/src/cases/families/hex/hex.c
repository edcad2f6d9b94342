/* Hexadecimal text. */
#include "cases/families/texts.h"

static const char ALPHABET[] = "0018afF..xXpP+-_ eginf";

/* Some spelling of g->n * 2**exponent, or of its negative. */
static void write_hex(fs_generator *g, int exponent)
{
    const int shift = fs_below(g, 4);
    mpz_mul_2exp(g->n, g->n, (unsigned)shift);
    fs_write_sign(g);
    if (!fs_one_in(g, 4)) {
        g_string_append(g->text, fs_one_in(g, 4) ? "0X" : "0x");
    }
    const size_t start = g->text->len;
    exponent += 4 * fs_write_positional(g, g->n, 16) - shift;
    for (size_t i = fs_one_in(g, 4) ? start : g->text->len; i < g->text->len; i++) {
        g->text->str[i] = g_ascii_toupper(g->text->str[i]);
    }
    fs_write_exponent(g, "pppP", exponent);
}

static void write_short_hex(fs_generator *g)
{
    if (fs_one_in(g, 8)) {
        fs_write_special_word(g);
        return;
    }
    fs_set_uint64(g->n, fs_one_in(g, 16) ? 0 : fs_draw_whole(g, 53));
    write_hex(g, fs_between(g, -60, 20));
    if (fs_one_in(g, 3)) {
        g_string_truncate(g->text, strcspn(g->text->str, "pP"));
    }
}

static const char *put_text(fs_generator *g)
{
    fs_put_drawn_text(g, FS_STR);
    return "fromhex";
}

static const char *any_text(fs_generator *g)
{
    fs_write_raw(g, ALPHABET);
    return put_text(g);
}

static const char *digits(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_float(g));
    return "hex";
}

static const char *spellings(fs_generator *g)
{
    write_short_hex(g);
    if (fs_one_in(g, 4)) {
        fs_surround_text(g, fs_one_in(g, 4) ? fs_draw_odd_character : fs_draw_ascii_space);
    }
    return put_text(g);
}

static const char *damaged_text(fs_generator *g)
{
    write_short_hex(g);
    if (fs_one_in(g, 16)) {
        fs_translate_digits(g);
    } else {
        fs_damage_text(g, ALPHABET);
    }
    return put_text(g);
}

/* At or beside a midpoint whose top bit is worth 2**top. */
static void write_tie(fs_generator *g, int top)
{
    const int kept = CLAMP(top + 1075, 0, 53);
    const int bits = kept + 1 + fs_mostly_small(g, fs_one_in(g, 16) ? 2000 : 100);
    if (kept > 0) {
        fs_draw_tie_int(g, g->n, bits, kept);
    } else {
        fs_draw_sized_int(g, g->n, bits);
    }
    write_hex(g, top + 1 - bits);
}

static const char *ties(fs_generator *g)
{
    write_tie(g, fs_one_in(g, 3) ? fs_between(g, -1075, -1020) : fs_between(g, -100, 100));
    return put_text(g);
}

static const char *range_edges(fs_generator *g)
{
    static const int tops[] = {-1077, -1076, -1075, -1075, -1074, -1023, -1022, 1023, 1023, 1024};
    if (fs_one_in(g, 4)) {
        fs_write_sign(g);
        g_string_append(g->text, "0x");
        mpz_set_si(g->n, fs_mostly_small(g, 255));
        fs_write_positional(g, g->n, 16);
        fs_write_huge_exponent(g, "pP");
    } else {
        write_tie(g, FS_PICK(g, tops));
    }
    if (fs_one_in(g, 32)) {
        g_string_append_c(g->text, fs_pick_char(g, "x. "));
    }
    return put_text(g);
}

const fs_family fs_hex_families[] = {
    {0,
     1,
     any_text,
     {"hex/any-text",
      "The prefix, the point and the exponent are each optional, but a digit is not.", "HEX-2", 1}},
    {1,
     2,
     digits,
     {"hex/digits", "Unlike %a, hex keeps trailing zeros and leaves subnormals unnormalised.",
      "HEX-1", 1}},
    {2,
     2,
     spellings,
     {"hex/spellings", "One value has many spellings, and the exponent is decimal.", "HEX-2", 1}},
    {3,
     2,
     damaged_text,
     {"hex/damaged-text",
      "fromhex takes none of float()'s underscores, Unicode digits and Unicode spaces.", "HEX-2",
      1}},
    {4, 4, ties, {"hex/ties", "Every digit counts, and a subnormal is rounded once.", "HEX-3", 1}},
    {5,
     2,
     range_edges,
     {"hex/range-edges", "Rounding decides overflow, and an exponent may exceed any integer type.",
      "HEX-4", 1}},
    {0}};
