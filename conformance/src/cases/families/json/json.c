/* Numbers in JSON. */
#include "cases/families/lists.h"
#include "cases/families/texts.h"

static const char ALPHABET[] = "00119..eE+--_ ,[]NI";

static void write_digits(fs_generator *g, int limit)
{
    for (int count = fs_mostly_small(g, limit); count > 0; count--) {
        g_string_append_c(g->text, fs_pick_char(g, "00123456789"));
    }
}

static void write_number(fs_generator *g)
{
    static const char *const words[] = {"Infinity", "-Infinity", "NaN"};
    if (fs_one_in(g, 24)) {
        g_string_append(g->text, FS_PICK(g, words));
        return;
    }
    g_string_append(g->text, fs_one_in(g, 3) ? "-" : "");
    const char first = fs_pick_char(g, "0001123456789");
    g_string_append_c(g->text, first);
    if (first != '0') {
        write_digits(g, 24);
    }
    if (!fs_one_in(g, 3)) {
        g_string_append_c(g->text, '.');
        g_string_append_c(g->text, fs_pick_char(g, "0000123456789"));
        write_digits(g, 24);
    }
    if (fs_one_in(g, 2)) {
        fs_write_exponent(g, "eeE", (int)fs_draw_sign(g, fs_mostly_small(g, 345)));
    }
}

static void write_document(fs_generator *g)
{
    static const char *const commas[] = {", ", ",", " ,\n"};
    const bool is_array = fs_one_in(g, 3);
    g_string_append(g->text, is_array ? "[" : "");
    for (int count = is_array ? fs_between(g, 1, 3) : 1; count > 0; count--) {
        write_number(g);
        g_string_append(g->text, count > 1 ? FS_PICK(g, commas) : "");
    }
    g_string_append(g->text, is_array ? "]" : "");
}

static const char *any_text(fs_generator *g)
{
    if (fs_one_in(g, 2)) {
        write_document(g);
        fs_damage_text(g, ALPHABET);
    } else {
        fs_write_raw(g, ALPHABET);
    }
    fs_put_drawn_text(g, FS_STR);
    return "loads";
}

static const char *written_float(fs_generator *g)
{
    if (fs_one_in(g, 5)) {
        fs_put_any_list(g, fs_between(g, 1, 3));
        return "dumps dumps_finite";
    }
    fs_put_float(g->operands, fs_draw_float(g));
    return "dumps dumps_finite dumps_key";
}

static const char *read_number(fs_generator *g)
{
    write_document(g);
    fs_put_drawn_text(g, FS_STR);
    return "loads";
}

const fs_family fs_json_families[] = {
    {0,
     1,
     any_text,
     {"json/any-text", "Text that is a number, or a small edit from one.", "JSON-4", 2}},
    {1,
     1,
     written_float,
     {"json/written-float", "Every float is written with its shortest digits, in Python's layout.",
      "JSON-1", 2}},
    {2,
     2,
     read_number,
     {"json/read-number", "The spelling decides the type, and every digit counts in the value.",
      "JSON-3", 2}},
    {0}};
