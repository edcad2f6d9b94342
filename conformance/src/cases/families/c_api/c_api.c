/* The calls of the C API that are operations of their own. The routes need no family: a subject of
 * the C API gets the draws of every other family on them. */
#include "cases/families/texts.h"

static const char *c_string(fs_generator *g)
{
    if (fs_one_in(g, 4)) {
        fs_write_raw(g, "0123456789.eE+-_ infatyx");
    } else if (fs_one_in(g, 3)) {
        fs_draw_sized_int(g, g->n, fs_between(g, 1, 120));
        const int exponent = fs_between(g, -360, 320);
        fs_write_decimal(g, g->n, exponent);
    } else {
        fs_write_valid_float(g);
    }
    if (fs_one_in(g, 3)) {
        fs_damage_text(g, "0.eE+-_ x,(j");
    }
    fs_put_drawn_text(g, FS_BYTES);
    fs_put_bool(g->operands, fs_one_in(g, 2));
    return fs_one_in(g, 16) ? "PyOS_string_to_double_errno"
                            : "PyOS_string_to_double PyOS_string_to_double_end";
}

static const char *c_digits(fs_generator *g)
{
    const fs_decimal_tie tie = fs_draw_decimal_tie(g);
    const bool is_tie = fs_one_in(g, 3);
    const char code = fs_pick_char(g, "reEfFgG");
    const int at_tie = g_ascii_tolower(code) == 'f'
                           ? tie.places
                           : tie.significant - (g_ascii_tolower(code) == 'e');
    fs_put_float(g->operands, is_tie ? tie.x : fs_draw_float(g));
    const int precision = is_tie ? CLAMP(at_tie, 0, 999) : fs_mostly_small(g, 60);
    if (code != 'r') {
        g_string_printf(g->text, ".%d", precision);
    }
    fs_put_str(g->operands, g_string_append_c(g->text, code)->str);
    fs_put_int64(g->operands, fs_below(g, 8));
    return "PyOS_double_to_string PyOS_double_to_string_no_neg_0";
}

static const char *c_doubles(fs_generator *g)
{
    fs_put_float(g->operands, fs_one_in(g, 2) ? fs_draw_near_single(g) : fs_draw_float(g));
    return "PyFloat_FromDouble PyArg_ParseTuple_f Py_BuildValue_d Py_BuildValue_f T_FLOAT_set "
           "T_FLOAT_get T_DOUBLE_get";
}

static const char *c_objects(fs_generator *g)
{
    if (fs_one_in(g, 12)) {
        return "PyFloat_GetMax PyFloat_GetMin PyFloat_GetInfo";
    }
    if (fs_one_in(g, 3)) {
        fs_put_float(g->operands, fs_draw_float(g));
        if (fs_one_in(g, 3)) {
            return "PyFloat_AS_DOUBLE PyFloat_Check PyFloat_CheckExact PyFloat_FromString";
        }
        fs_one_in(g, 2) ? fs_put_any_number(g) : fs_put_convertible(g);
        return "nb_add_declines tp_richcompare_declines";
    }
    fs_put_convertible(g);
    return strchr("sy", g->operands->str[0]) != NULL
               ? "PyFloat_Check PyArg_ParseTuple_f T_FLOAT_set"
               : "PyFloat_Check PyFloat_CheckExact PyArg_ParseTuple_f T_FLOAT_set "
                 "PyFloat_FromString";
}

/* clang-format off */
const fs_family fs_c_api_families[] = {
    {30, 8, c_string, {"construct/c-strings",
     "A C string is read up to the end of its number, with no blanks and no underscores.", "CAPI-9", 3}},
    {31, 4, c_doubles, {"construct/c-doubles",
     "A C double keeps every bit, and a C float is rounded to the nearest.", "CAPI-12", 3}},
    {31, 8, c_digits, {"text/c-digits",
     "Every code, precision and flag gives correctly rounded digits.", "CAPI-10", 3}},
    {31, 4, c_objects, {"object/c-objects",
     "Each function of the C API takes some objects and refuses the others.", "CAPI-6", 3}},
    {0}};
/* clang-format on */
