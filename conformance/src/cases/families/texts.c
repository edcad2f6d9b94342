#include "cases/families/texts.h"

void fs_write_number(fs_generator *g, int number)
{
    if (number >= 10) {
        fs_write_number(g, number / 10);
    }
    g_string_append_c(g->text, (char)('0' + number % 10));
}

void fs_write_run(fs_generator *g, char character, int count)
{
    const size_t start = g->text->len;
    g_string_set_size(g->text, start + (size_t)count);
    memset(g->text->str + start, character, (size_t)count);
}

void fs_write_sign(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        g_string_append_c(g->text, fs_pick_char(g, "--+"));
    }
}

void fs_write_any_case(fs_generator *g, const char *word)
{
    const uint64_t upper = fs_one_in(g, 2) ? fs_draw_bits(g, 8) : fs_one_in(g, 3) ? 0xff : 0;
    for (size_t i = 0; word[i] != '\0'; i++) {
        g_string_append_c(g->text, (upper >> i % 8 & 1) ? g_ascii_toupper(word[i]) : word[i]);
    }
}

static void write_rare_zeros(fs_generator *g)
{
    if (fs_one_in(g, 10)) {
        fs_write_run(g, '0', 1 + fs_mostly_small(g, 30));
    }
}

void fs_write_exponent(fs_generator *g, const char *letters, int exponent)
{
    g_string_append_c(g->text, fs_pick_char(g, letters));
    if (exponent < 0 || fs_one_in(g, 3)) {
        g_string_append_c(g->text, exponent < 0 ? '-' : '+');
    }
    write_rare_zeros(g);
    fs_write_number(g, abs(exponent));
}

/* Puts the digits of n in g->digits, and returns how many there are. */
static int spell(fs_generator *g, const mpz_t n, int base)
{
    g_string_set_size(g->digits, mpz_sizeinbase(n, base) + 1);
    return (int)strlen(mpz_get_str(g->digits->str, base, n));
}

void fs_write_huge_exponent(fs_generator *g, const char *letters)
{
    static const int wraps[] = {15, 16, 31, 32, 63, 64};
    g_string_append_c(g->text, fs_pick_char(g, letters));
    if (!fs_one_in(g, 3)) {
        g_string_append_c(g->text, fs_pick_char(g, "--+"));
    }
    if (fs_one_in(g, 2)) {
        mpz_ui_pow_ui(g->scratch, 2, (unsigned)FS_PICK(g, wraps));
        fs_draw_offset(g, g->scratch, 3);
    } else {
        fs_draw_sized_int(g, g->scratch, 9 + fs_mostly_small(g, 300));
    }
    const int count = spell(g, g->scratch, 10);
    g_string_append_len(g->text, g->digits->str, count);
}

/* Writes g->digits with the point after `point` of them; zeros fill any gap. */
static void write_with_point(fs_generator *g, int count, int point)
{
    const int whole = CLAMP(point, 0, count);
    write_rare_zeros(g);
    if (whole == 0 && !fs_one_in(g, 3)) {
        g_string_append_c(g->text, '0');
    }
    g_string_append_len(g->text, g->digits->str, whole);
    fs_write_run(g, '0', MAX(point - count, 0));
    if (whole < count || fs_one_in(g, 3)) {
        g_string_append_c(g->text, '.');
        fs_write_run(g, '0', MAX(-point, 0));
        g_string_append_len(g->text, g->digits->str + whole, count - whole);
        write_rare_zeros(g);
    }
}

static int write_with_any_point(fs_generator *g, int count)
{
    int point = 1;
    switch (fs_below(g, 8)) {
    case 3:
    case 4:
        point = count;
        break;
    case 5:
        point = -fs_mostly_small(g, 30);
        break;
    case 6:
    case 7:
        point = fs_below(g, count + 3);
        break;
    default:
        break;
    }
    write_with_point(g, count, point);
    return count - point;
}

int fs_write_positional(fs_generator *g, const mpz_t n, int base)
{
    return write_with_any_point(g, spell(g, n, base));
}

void fs_write_decimal(fs_generator *g, const mpz_t n, int exponent)
{
    fs_write_sign(g);
    const int count = spell(g, n, 10);
    const int point = count + exponent;
    const bool is_moderate = point > -25 && exponent < 25;
    if (abs(point) < 400 && fs_one_in(g, is_moderate ? 2 : 16)) {
        write_with_point(g, count, point);
    } else {
        fs_write_exponent(g, "eeeE", exponent + write_with_any_point(g, count));
    }
}

void fs_write_short_decimal(fs_generator *g)
{
    const int count = 1 + fs_mostly_small(g, 9);
    fs_set_uint64(g->n, fs_one_in(g, 16) ? 0 : fs_draw_digits(g, count));
    fs_write_decimal(g, g->n, fs_between(g, -count - 12, 12));
}

void fs_write_special_word(fs_generator *g)
{
    static const char *const words[] = {"inf", "infinity", "nan"};
    fs_write_sign(g);
    fs_write_any_case(g, FS_PICK(g, words));
}

void fs_write_valid_float(fs_generator *g)
{
    if (fs_one_in(g, 8)) {
        fs_write_special_word(g);
    } else {
        fs_write_short_decimal(g);
    }
}

static gunichar draw_character(fs_generator *g, const char *alphabet)
{
    return fs_one_in(g, 8) ? fs_draw_odd_character(g) : (gunichar)fs_pick_char(g, alphabet);
}

void fs_write_raw(fs_generator *g, const char *alphabet)
{
    for (int count = g->seeded ? fs_below(g, 7) : 0; count > 0; count--) {
        g_string_append_unichar(g->text, draw_character(g, alphabet));
    }
    while (g->left > 0) {
        const gunichar byte = (gunichar)fs_draw_bits(g, 8);
        g_string_append_unichar(g->text, byte < 0x80 ? byte : fs_draw_odd_character(g));
    }
}

/* The first boundary between characters at or after `at`. */
static size_t boundary(const GString *text, size_t at)
{
    while (at < text->len && (text->str[at] & 0xc0) == 0x80) {
        at++;
    }
    return MIN(at, text->len);
}

static void make_one_edit(fs_generator *g, const char *alphabet)
{
    GString *text = g->text;
    const size_t start = boundary(text, (size_t)fs_below(g, (int)text->len + 1));
    const gssize at = (gssize)start;
    const gssize width = (gssize)(boundary(text, start + 1) - start);
    switch (fs_below(g, 8)) {
    case 0:
        g_string_erase(text, at, width);
        break;
    case 1:
        g_string_truncate(text, start);
        break;
    case 2:
        g_string_insert_len(text, at, text->str + at, width);
        break;
    case 3:
        g_string_append_len(text, text->str + at, width);
        g_string_erase(text, at, width);
        break;
    case 4:
        g_string_erase(text, at, width);
        g_string_insert_unichar(text, at, draw_character(g, alphabet));
        break;
    case 5:
        g_string_append_unichar(text, draw_character(g, alphabet));
        break;
    default:
        g_string_insert_unichar(text, at, draw_character(g, alphabet));
    }
}

void fs_damage_text(fs_generator *g, const char *alphabet)
{
    make_one_edit(g, alphabet);
    if (fs_one_in(g, 5)) {
        make_one_edit(g, alphabet);
    }
}

void fs_surround_text(fs_generator *g, gunichar (*draw)(fs_generator *g))
{
    for (int count = fs_mostly_small(g, 3); count > 0; count--) {
        g_string_prepend_unichar(g->text, draw(g));
    }
    for (int count = fs_mostly_small(g, 3); count > 0; count--) {
        g_string_append_unichar(g->text, draw(g));
    }
}

void fs_bound_numbers(fs_generator *g)
{
    size_t kept = 0;
    int run = 0;
    for (size_t i = 0; i < g->text->len; i++) {
        const unsigned char byte = (unsigned char)g->text->str[i];
        if (byte >= 0xc0 || g_ascii_isdigit(byte)) {
            run++;
        } else if (byte < 0x80) {
            run = 0;
        }
        if (run <= 4) {
            g->text->str[kept++] = (char)byte;
        }
    }
    g_string_truncate(g->text, kept);
}

void fs_put_drawn_text(fs_generator *g, fs_kind kind)
{
    fs_put_text(g->operands, kind, g->text->str, g->text->len);
}
