/* Text at the borders of float()'s grammar. */
#include "cases/families/texts.h"

static const char ALPHABET[] = "0011259..eE+-__ ,xfdjLinaN";

static const char *put_text(fs_generator *g)
{
    fs_put_drawn_text(g, fs_one_in(g, 8) ? FS_BYTES : FS_STR);
    return "float";
}

static const char *any_text(fs_generator *g)
{
    fs_write_raw(g, ALPHABET);
    return put_text(g);
}

static const char *special_words(fs_generator *g)
{
    fs_write_special_word(g);
    if (fs_one_in(g, 2)) {
        fs_damage_text(g, "infinityINFanqs+-_ .e0(");
    }
    if (fs_one_in(g, 4)) {
        fs_surround_text(g, fs_draw_ascii_space);
    }
    return put_text(g);
}

/* Only between digits, unless `anywhere`. */
static void insert_underscores(fs_generator *g, bool anywhere)
{
    for (size_t i = g->text->len; i > 1; i--) {
        const char *pair = g->text->str + i - 2;
        if (g_ascii_isdigit(pair[0]) && g_ascii_isdigit(pair[1]) && fs_one_in(g, 3)) {
            g_string_insert_c(g->text, (gssize)i - 1, '_');
        }
    }
    if (anywhere) {
        g_string_insert_c(g->text, fs_below(g, (int)g->text->len + 1), '_');
    }
}

static const char *underscores(fs_generator *g)
{
    if (fs_one_in(g, 8)) {
        fs_draw_tie_int(g, g->n, 54 + fs_mostly_small(g, 400), 53);
        fs_write_decimal(g, g->n, 0);
    } else {
        fs_write_valid_float(g);
    }
    insert_underscores(g, fs_one_in(g, 2));
    if (fs_one_in(g, 8)) {
        fs_surround_text(g, fs_draw_ascii_space);
    }
    if (fs_one_in(g, 12)) {
        fs_translate_digits(g);
    }
    return put_text(g);
}

/* What some other language's parser accepts, and the shortest texts that lack a part. */
static void write_foreign_float(fs_generator *g)
{
    static const char *const wholes[] = {
        "",     ".",      "e",      "e5",       ".e1",      "1e",       "1e+",   "1.e",
        "1e1.", "1e1.5",  "1e1e1",  "1..",      "1.2.3",    "+1",       "-1",    " 1",
        "0x10", "0x1p3",  "0x.8",   "0b11",     "0o17",     "1,5",      "1,000", "1'000",
        "1/2",  "1 000",  "1d5",    "1q5",      "1e 5",     "1e--5",    "(1)",   "nan()",
        "snan", "nan(1)", "nanq",   "qnan",     "nan123",   "1.#inf",   "true",  "null",
        "none", ".inf",   "infini", "infinite", "nan(ind)", "undefined"};
    static const char *const suffixes[] = {"f", "F", "d", "D", "L", "l", "j", "n", "m", "%", "f64"};
    if (fs_one_in(g, 3)) {
        fs_write_short_decimal(g);
        g_string_append(g->text, FS_PICK(g, suffixes));
    } else {
        fs_write_sign(g);
        fs_write_any_case(g, FS_PICK(g, wholes));
    }
}

static const char *damaged_text(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        write_foreign_float(g);
    } else {
        fs_write_valid_float(g);
        fs_damage_text(g, ALPHABET);
    }
    return put_text(g);
}

static gunichar draw_byte_near_space(fs_generator *g)
{
    static const gunichar others[] = {0x00, 0x08, 0x0e, 0x1c, 0x1f, 0x7f, 0x85, 0xa0};
    return fs_one_in(g, 4) ? FS_PICK(g, others) : fs_draw_ascii_space(g);
}

static const char *buffers(fs_generator *g)
{
    static const fs_kind kinds[] = {FS_BYTES, FS_BYTEARRAY, FS_MEMORYVIEW};
    if (!fs_one_in(g, 16)) {
        fs_write_valid_float(g);
    }
    switch (fs_below(g, 8)) {
    case 0:
        fs_damage_text(g, ALPHABET);
        break;
    case 1:
        insert_underscores(g, fs_one_in(g, 4));
        break;
    case 2:
        fs_translate_digits(g);
        break;
    case 3:
        fs_surround_text(g, draw_byte_near_space);
        break;
    case 4: {
        const char byte = (char)(fs_one_in(g, 2) ? draw_byte_near_space(g) : fs_draw_bits(g, 8));
        g_string_insert_c(g->text, fs_one_in(g, 2) ? 0 : -1, byte);
        break;
    }
    default:
        break;
    }
    fs_put_drawn_text(g, FS_PICK(g, kinds));
    return "float";
}

static const char *quoted_text(fs_generator *g)
{
    static const fs_kind kinds[] = {FS_STR, FS_STR, FS_STR, FS_BYTES, FS_BYTEARRAY};
    fs_write_raw(g, "'\"\\ \t\n\r\x7f%x1_");
    if (fs_one_in(g, 16)) {
        const int length = fs_between(g, 40, 600);
        fs_write_run(g, fs_pick_char(g, "x1 "), length);
        g_string_append_c(g->text, '?');
    }
    fs_put_drawn_text(g, FS_PICK(g, kinds));
    return "float";
}

const fs_family fs_grammar_families[] = {
    {0,
     3,
     any_text,
     {"construct/any-text", "Most short strings over a number's characters are not numbers.",
      "CONS-4", 1}},
    {7,
     2,
     special_words,
     {"construct/special-words",
      "Only inf, infinity and nan are words, in any case and with either sign.", "CONS-7", 1}},
    {8,
     3,
     underscores,
     {"construct/underscores",
      "Removing underscores before parsing accepts those that lack a digit on one side.", "CONS-8",
      1}},
    {11,
     2,
     buffers,
     {"construct/buffers",
      "Bytes are ASCII text, without Unicode's digits and spaces, and may hold a NUL.", "CONS-11",
      1}},
    {12,
     4,
     damaged_text,
     {"construct/damaged-text",
      "A host's parser accepts other forms, or stops at the first character that it does not know.",
      "CONS-4", 1}},
    {13,
     1,
     quoted_text,
     {"construct/quoted-text", "The message holds the repr of the whole original text.", "CONS-12",
      1}},
    {0}};
