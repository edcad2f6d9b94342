/* The rows of protocol/boundaries.def. */
#include "cases/families/texts.h"

static const char *stored_item(fs_generator *g)
{
    static const char *const codes[] = {"f", "f", "d", "e", "@f", "@d", "=e", "=f", "=d"};
    const char *code = FS_PICK(g, codes);
    fs_put_str(g->operands, code);
    fs_put_float(g->operands, fs_one_in(g, 2) ? fs_draw_near_single(g) : fs_draw_float(g));
    return strchr("fd", *code) != NULL ? "native_item array_item cast" : "native_item";
}

static const char *serialised(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_float(g));
    if (fs_one_in(g, 8)) {
        return "unpickled";
    }
    fs_put_int64(g->operands, fs_below(g, 5));
    return "pickled marshalled";
}

/* A subject may not keep the bits of a NaN in a complex. */
static double draw_part(fs_generator *g)
{
    const double x = fs_one_in(g, 3)   ? fs_draw_special(g)
                     : fs_one_in(g, 2) ? fs_draw_everyday(g)
                                       : fs_draw_finite(g);
    return isnan(x) ? fs_double_of(UINT64_C(0x7ff8) << 48) : x;
}

static const char *beside_complex(fs_generator *g)
{
    const double x = draw_part(g);
    const double real = fs_one_in(g, 4) ? x : draw_part(g);
    const double imag = fs_one_in(g, 4) ? fs_draw_sign(g, 0) : draw_part(g);
    const int form = fs_below(g, 8);
    if (form < 5 && form % 2 == 0) {
        fs_put_float(g->operands, x);
    }
    if (form == 0) {
        return "to_complex complex_hash";
    }
    fs_put_complex(g->operands, real, imag);
    if (form == 1 || form == 3 || form == 5) {
        fs_put_float(g->operands, x);
    }
    return form > 5 ? "complex_repr complex_str"
                    : "complex_eq complex_ne complex_lt complex_add complex_sub complex_mul "
                      "complex_truediv";
}

static const char *constant(fs_generator *g)
{
    static const char *const names[] = {
        "pi",  "tau",     "e",          "inf", "nan",      "max",     "max_exp", "max_10_exp",
        "min", "min_exp", "min_10_exp", "dig", "mant_dig", "epsilon", "radix",   "rounds"};
    const int index = fs_below(g, G_N_ELEMENTS(names));
    fs_put_str(g->operands, names[index]);
    return index < 5 ? "math_constant" : "float_info";
}

static const char *miscounted(fs_generator *g)
{
    static const char *const names[] = {"sqrt", "floor", "isnan", "frexp", "exp",      "sin",
                                        "fmod", "pow",   "atan2", "ldexp", "copysign", "log"};
    fs_put_str(g->operands, FS_PICK(g, names));
    fs_put_int64(g->operands, fs_one_in(g, 2) ? 0 : fs_between(g, 3, 5));
    return "math_miscount";
}

static const char *mistyped(fs_generator *g)
{
    static const char *const names[] = {"fmod", "pow",   "atan2", "copysign", "sqrt",
                                        "ceil", "floor", "trunc", "isnan",    "log"};
    const int index = fs_below(g, G_N_ELEMENTS(names));
    g_autofree char *numeral = g_strdup_printf("%d", fs_between(g, -9, 99));
    fs_put_str(g->operands, names[index]);
    if (index < 4) {
        fs_put_float(g->operands, fs_between(g, 1, 9) / 2.0);
    }
    fs_put_str(g->operands, numeral);
    return "math_mistyped";
}

static const char *by_name(fs_generator *g)
{
    static const char *const unary[] = {"__abs__",          "__bool__",  "__float__", "__int__",
                                        "__neg__",          "__pos__",   "__round__", "__trunc__",
                                        "as_integer_ratio", "conjugate", "hex",       "is_integer"};
    static const char *const binary[] = {"__add__",      "__rsub__", "__mul__",
                                         "__rtruediv__", "__lt__",   "__ne__"};
    const bool is_binary = fs_one_in(g, 2);
    fs_put_float(g->operands, fs_draw_everyday(g));
    if (fs_one_in(g, 8)) {
        return "floor_method ceil_method subclass_from_number";
    }
    fs_put_str(g->operands, is_binary ? FS_PICK(g, binary) : FS_PICK(g, unary));
    if (is_binary) {
        fs_put_float(g->operands, fs_draw_everyday(g));
    }
    return is_binary ? "call_method" : "call_method has_attribute";
}

static const char *refused(fs_generator *g)
{
    const double x = fs_one_in(g, 2) ? fs_between(g, -2, 9) : fs_draw_everyday(g);
    if (fs_one_in(g, 3)) {
        fs_put_float(g->operands, x);
        return "bits_invert as_index float_keyword";
    }
    mpz_set_si(g->n, fs_between(g, 0, 9));
    fs_put_float_and_int(g, x, g->n);
    return "shift_left shift_right bits_and bits_xor float_of_two";
}

/* clang-format off */
const fs_family fs_interface_families[] = {
    {7, 1, stored_item, {"pack/stored-item",
     "A native code, an array and a memoryview each round to their width by themselves.", "STORE-1", 3}},
    {8, 1, serialised, {"pack/serialised",
     "Every protocol gives back the same float, whether it writes text or bytes.", "STORE-5", 3}},
    {8, 2, beside_complex, {"numbers/beside-complex",
     "A float meets a complex on either side, and from 3.14 has no imaginary part.", "COMPLEX-3", 3}},
    {9, 1, constant, {"math/any-constant",
     "Each constant is the nearest float to its true value.", "CONST-1", 3}},
    {10, 1, miscounted, {"math/miscounted",
     "A function of math refuses a missing argument, and an extra one.", "MATH-19", 3}},
    {11, 1, mistyped, {"math/mistyped",
     "A function of math does not read a number from a str.", "MATH-20", 3}},
    {6, 1, by_name, {"object/by-name",
     "A method that is looked up by name gives what its operator or function does.", "ATTR-1", 3}},
    {7, 1, refused, {"object/refused",
     "A float is no integer, even when it is whole.", "ATTR-3", 3}},
    {0}};
/* clang-format on */
