/* Digits and spaces outside ASCII, and characters that only look like them. */
#include "cases/families/texts.h"

/* The zero of each script. Later Unicode versions added some, so older Pythons reject those. */
static const gunichar ZEROS[] = {
    0x660,   0x6f0,   0x7c0,   0x966,   0x9e6,   0xa66,   0xae6,   0xb66,   0xbe6,   0xc66,
    0xce6,   0xd66,   0xde6,   0xe50,   0xed0,   0xf20,   0x1040,  0x1090,  0x17e0,  0x1810,
    0x1946,  0x19d0,  0x1a80,  0x1a90,  0x1b50,  0x1bb0,  0x1c40,  0x1c50,  0xa620,  0xa8d0,
    0xa900,  0xa9d0,  0xa9f0,  0xaa50,  0xabf0,  0xff10,  0x104a0, 0x10d30, 0x10d40, 0x11066,
    0x110f0, 0x11136, 0x111d0, 0x112f0, 0x11450, 0x114d0, 0x11650, 0x116c0, 0x116d0, 0x116da,
    0x11730, 0x118e0, 0x11950, 0x11bf0, 0x11c50, 0x11d50, 0x11da0, 0x11de0, 0x11f50, 0x16130,
    0x16a60, 0x16ac0, 0x16b50, 0x16d70, 0x1ccf0, 0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec, 0x1d7f6,
    0x1e140, 0x1e2f0, 0x1e4f0, 0x1e5f1, 0x1e950, 0x1fbf0};

static const gunichar SPACES[] = {0x85,   0xa0,   0x1680, 0x2000, 0x2001, 0x2002, 0x2003,
                                  0x2004, 0x2005, 0x2006, 0x2007, 0x2008, 0x2009, 0x200a,
                                  0x2028, 0x2029, 0x202f, 0x205f, 0x3000};

/* Space to another language's trim, to str.strip, or to the eye. */
static const gunichar FALSE_SPACES[] = {0x00, 0x01, 0x08,   0x0e,   0x1c,   0x1d,   0x1e,   0x1f,
                                        0x7f, 0xad, 0x180e, 0x200b, 0x200e, 0x2060, 0x2800, 0xfeff};

/* Digits that are not decimal, signs, points, letters, and letters that fold to ASCII ones. */
static const gunichar LOOK_ALIKES[] = {0xb2,   0xb9,   0xbd,   0x130,  0x131,  0x17f,  0x435,
                                       0x66b,  0x66c,  0x1369, 0x2070, 0x2080, 0x212a, 0x2167,
                                       0x2212, 0x221e, 0x2460, 0x3007, 0x4e00, 0xff0b, 0xff0d,
                                       0xff0e, 0xff21, 0xff3f, 0xff45, 0x1f101};

gunichar fs_draw_ascii_space(fs_generator *g)
{
    return (gunichar)fs_pick_char(g, FS_ASCII_SPACES);
}

gunichar fs_draw_odd_character(fs_generator *g)
{
    switch (fs_below(g, 10)) {
    case 0:
        return (gunichar)fs_below(g, 0x110000);
    case 1:
        return (gunichar)fs_below(g, 0x20000);
    case 2:
        return (gunichar)fs_below(g, 0x100);
    case 3: {
        const gunichar zero = FS_PICK(g, ZEROS);
        return zero - 1 + (gunichar)fs_below(g, 12);
    }
    case 4:
        return FS_PICK(g, SPACES);
    case 5:
        return FS_PICK(g, FALSE_SPACES);
    case 6:
        return fs_one_in(g, 3) ? (gunichar)fs_between(g, 0xd800, 0xdfff) : 0;
    case 7:
        /* Narrowed to 8 or 16 bits, it is a character of a number. */
        return (gunichar)fs_pick_char(g, "019.e-_ ") + (g->text->len % 2 ? 0x100 : 0x10000);
    default:
        return FS_PICK(g, LOOK_ALIKES);
    }
}

void fs_translate_digits(fs_generator *g)
{
    const bool mixed = fs_one_in(g, 3);
    gunichar zero = FS_PICK(g, ZEROS);
    for (gssize i = (gssize)g->text->len - 1; i >= 0; i--) {
        const int digit = g_ascii_digit_value(g->text->str[i]);
        if (digit < 0) {
            continue;
        }
        g_string_erase(g->text, i, 1);
        g_string_insert_unichar(g->text, i, zero + (gunichar)digit);
        if (mixed) {
            zero = fs_one_in(g, 4) ? FS_PICK(g, ZEROS) : '0';
        }
    }
}

static gunichar draw_space(fs_generator *g)
{
    switch (fs_below(g, 8)) {
    case 0:
    case 1:
    case 2:
        return fs_draw_ascii_space(g);
    case 7:
        return FS_PICK(g, FALSE_SPACES);
    default:
        return FS_PICK(g, SPACES);
    }
}

static const char *white_space(fs_generator *g)
{
    if (!fs_one_in(g, 12)) {
        fs_write_valid_float(g);
    }
    if (fs_one_in(g, 8)) {
        const int at = fs_below(g, (int)g->text->len + 1);
        g_string_insert_unichar(g->text, at, draw_space(g));
    }
    fs_surround_text(g, draw_space);
    fs_put_drawn_text(g, FS_STR);
    return "float";
}

static const char *unicode_digits(fs_generator *g)
{
    fs_write_short_decimal(g);
    if (fs_one_in(g, 3)) {
        const int at = fs_below(g, (int)g->text->len);
        g_string_erase(g->text, at, 1);
        g_string_insert_unichar(g->text, at, fs_draw_odd_character(g));
    } else {
        fs_translate_digits(g);
    }
    if (fs_one_in(g, 8)) {
        fs_surround_text(g, draw_space);
    }
    fs_put_drawn_text(g, FS_STR);
    return "float";
}

const fs_family fs_unicode_families[] = {
    {9,
     3,
     white_space,
     {"construct/white-space",
      "The spaces that float() strips are neither a host's nor those of str.strip.", "CONS-9", 1}},
    {10,
     3,
     unicode_digits,
     {"construct/unicode-digits",
      "Decimal digits of every script count, and nothing else that looks like a number does.",
      "CONS-10", 1}},
    {0}};
