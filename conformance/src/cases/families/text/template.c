/* Templates for the % operator. */
#include "cases/families/texts.h"

static void write_literal(fs_generator *g)
{
    static const char *const literals[] = {"%%", " ", "x=", "f", "%%%%", "\xc3\xa9", "{}"};
    if (fs_one_in(g, 8)) {
        g_string_append(g->text, FS_PICK(g, literals));
    }
}

static void write_template(fs_generator *g, const char *types)
{
    write_literal(g);
    g_string_append_c(g->text, '%');
    for (int flags = fs_mostly_small(g, 4); flags > 0; flags--) {
        g_string_append_c(g->text, fs_pick_char(g, "-+ #00"));
    }
    const unsigned parts = fs_one_in(g, 2) ? FS_SPEC_WIDTH : 0;
    const int precision = fs_one_in(g, 4) ? FS_NO_PRECISION : fs_draw_precision(g);
    fs_write_spec(g, parts, precision, " ");
    if (precision == FS_NO_PRECISION && fs_one_in(g, 16)) {
        g_string_append_c(g->text, '.');
    }
    if (fs_one_in(g, 24)) {
        g_string_append_c(g->text, fs_pick_char(g, "hlL"));
    }
    g_string_append_c(g->text, fs_pick_char(g, types));
    write_literal(g);
}

static const char *put_with_any_float(fs_generator *g)
{
    return fs_put_percent(g, fs_one_in(g, 2)   ? fs_draw_everyday(g)
                             : fs_one_in(g, 4) ? fs_draw_special(g)
                                               : fs_draw_float(g));
}

static const char *template(fs_generator *g)
{
    write_template(g, "eEffFggG");
    return put_with_any_float(g);
}

static const char *template_other_types(fs_generator *g)
{
    write_template(g, fs_one_in(g, 8) ? "xXoc" : "dddiursa");
    return put_with_any_float(g);
}

static const char *damaged_template(fs_generator *g)
{
    static const char alphabet[] = "%%%%-+ #015.*()lhfegdsrnz,_";
    if (fs_one_in(g, 3)) {
        fs_write_raw(g, alphabet);
    } else {
        write_template(g, "efgds");
        if (fs_one_in(g, 8)) {
            write_template(g, "fd%");
        } else {
            fs_damage_text(g, alphabet);
        }
    }
    fs_bound_numbers(g);
    return put_with_any_float(g);
}

const fs_family fs_template_families[] = {
    {16,
     6,
     template,
     {"text/template",
      "The flags of % are C's, but infinities, NaNs and exponents are spelled as in format.",
      "TEXT-13", 1}},
    {17,
     3,
     template_other_types,
     {"text/template-other-types",
      "%d takes the exact whole part, %s takes the repr, and %x takes no float.", "TEXT-14", 1}},
    {18,
     2,
     damaged_template,
     {"text/damaged-template", "A template needs exactly one well-formed conversion.", "TEXT-15",
      1}},
    {0}};
