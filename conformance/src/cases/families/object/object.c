/* Subclasses, objects with special methods, and operands of other types. */
#include "cases/families/texts.h"

/* Joins the token that starts at `start` to the one before it. */
static void join_token(fs_generator *g, size_t start)
{
    g_string_erase(g->operands, (gssize)start, 1);
}

static void join_float(fs_generator *g, double x)
{
    const size_t start = g->operands->len;
    fs_put_float(g->operands, x);
    join_token(g, start);
}

static void join_int(fs_generator *g, const mpz_t n)
{
    const size_t start = g->operands->len;
    fs_put_big(g, n);
    join_token(g, start);
}

static void put_float_subclass(fs_generator *g, double x)
{
    fs_put_word(g->operands, "o:");
    join_float(g, x);
}

static void put_int_subclass(fs_generator *g, const mpz_t n)
{
    fs_put_word(g->operands, "o:");
    join_int(g, n);
}

static void put_maybe_subclass(fs_generator *g, double x)
{
    if (fs_one_in(g, 3)) {
        put_float_subclass(g, x);
    } else {
        fs_put_float(g->operands, x);
    }
}

static void begin_method(fs_generator *g, const char *name)
{
    g_string_append_c(g->operands, '|');
    g_string_append(g->operands, name);
    g_string_append_c(g->operands, '=');
}

/* A conversion method, which mostly returns what it should: a float or an int. */
static void add_conversion(fs_generator *g, const char *name, bool gives_float)
{
    static const char *const mistakes[] = {"raise", "raise", "notimplemented", "n:", "s:1", "b:1"};
    begin_method(g, name);
    if (fs_one_in(g, 5)) {
        g_string_append(g->operands, FS_PICK(g, mistakes));
        return;
    }
    if (fs_one_in(g, 5)) {
        g_string_append(g->operands, "sub:");
    }
    if (gives_float != fs_one_in(g, 8)) {
        join_float(g, fs_draw_float(g));
    } else {
        fs_draw_int(g, g->n);
        join_int(g, g->n);
    }
}

/* An object whose class has no methods yet. */
static void put_instance(fs_generator *g)
{
    static const char *const texts[] = {"o:s:1.5", "o:y:2.5", "o:s:x", "o:y:", "o:s:\\20;1_0"};
    switch (fs_below(g, 6)) {
    case 3:
        put_float_subclass(g, fs_draw_float(g));
        break;
    case 4:
        fs_draw_int(g, g->n);
        put_int_subclass(g, g->n);
        break;
    case 5:
        fs_put_word(g->operands, FS_PICK(g, texts));
        break;
    default:
        fs_put_word(g->operands, "o:object");
    }
}

static void put_plain_other(fs_generator *g)
{
    static const char *const others[] = {"n:", "s:1.5", "s:", "y:1.5", "s:nan"};
    fs_put_word(g->operands, FS_PICK(g, others));
}

void fs_put_convertible(fs_generator *g)
{
    if (fs_one_in(g, 8)) {
        put_plain_other(g);
        return;
    }
    put_instance(g);
    if (fs_one_in(g, 2)) {
        add_conversion(g, "float", true);
    }
    if (fs_one_in(g, 2)) {
        add_conversion(g, "index", false);
    }
}

static const char *from_float(fs_generator *g)
{
    if (fs_one_in(g, 16)) {
        return "float float_subclass";
    }
    put_maybe_subclass(g, fs_one_in(g, 2) ? fs_draw_special(g) : fs_draw_float(g));
    return "float";
}

static const char *float_method(fs_generator *g)
{
    put_instance(g);
    add_conversion(g, "float", true);
    if (fs_one_in(g, 3)) {
        add_conversion(g, "index", false);
    }
    return "float float_warnings";
}

static const char *index_method(fs_generator *g)
{
    if (fs_one_in(g, 12)) {
        fs_put_word(g->operands, fs_one_in(g, 2) ? "n:" : "c:3ff0000000000000,0000000000000000");
        return "float from_number";
    }
    put_instance(g);
    if (!fs_one_in(g, 4)) {
        add_conversion(g, "index", false);
    }
    if (fs_one_in(g, 3)) {
        add_conversion(g, "int", false);
    }
    return "float float_warnings";
}

static void put_any_argument(fs_generator *g)
{
    if (fs_one_in(g, 3)) {
        fs_put_any_number(g);
    } else if (fs_one_in(g, 5)) {
        fs_write_valid_float(g);
        fs_put_drawn_text(g, fs_one_in(g, 3) ? FS_BYTES : FS_STR);
    } else {
        fs_put_convertible(g);
    }
}

static const char *subclass_call(fs_generator *g)
{
    put_any_argument(g);
    return "float_subclass";
}

static const char *real_number(fs_generator *g)
{
    put_any_argument(g);
    return "as_double from_number";
}

/* Gives the last object up to three neighbouring methods of a list, each with its own answer. */
static void add_operators(fs_generator *g, const char *const *names, int count)
{
    static const char *const answers[] = {"b:1", "b:0", "i:7", "s:x", "raise", "notimplemented"};
    const int first = fs_below(g, count);
    for (int i = fs_below(g, 4); i > 0; i--) {
        begin_method(g, names[(first + i) % count]);
        g_string_append(g->operands, FS_PICK(g, answers));
    }
}

static void add_comparisons(fs_generator *g)
{
    static const char *const names[] = {"lt", "le", "eq", "ne", "gt", "ge"};
    add_operators(g, names, G_N_ELEMENTS(names));
}

/* Appends x and the operand that `put_other` makes from it, in either order. */
static void put_pair(fs_generator *g, double x, void (*put_other)(fs_generator *g, double x))
{
    const bool other_first = fs_one_in(g, 3);
    if (other_first) {
        put_other(g, x);
    }
    fs_put_float(g->operands, x);
    if (!other_first) {
        put_other(g, x);
    }
}

/* An object that float() would take for x, but that no operator converts. */
static void put_look_alike(fs_generator *g, double x)
{
    fs_put_word(g->operands, "o:object");
    if (fs_one_in(g, 3)) {
        begin_method(g, "float");
        join_float(g, x);
    } else if (fs_one_in(g, 3)) {
        g_string_append(g->operands, "|index=i:1");
    }
}

static void put_incomparable(fs_generator *g, double x)
{
    if (fs_one_in(g, 3)) {
        put_plain_other(g);
    } else {
        put_look_alike(g, x);
        add_comparisons(g);
    }
}

static const char *other_types(fs_generator *g)
{
    put_pair(g, fs_one_in(g, 2) ? fs_draw_special(g) : 1.5, put_incomparable);
    return FS_COMPARISONS;
}

/* An instance of a subclass of float or of int, at or beside x. Returns whether it may be given
 * comparisons: CPython compares a large int through them by accident. */
static bool put_subclass_near(fs_generator *g, double x)
{
    if (!isfinite(x) || fs_one_in(g, 2)) {
        put_float_subclass(g, fs_draw_near(g, x));
        return true;
    }
    mpz_set_d(g->n, x);
    fs_draw_offset(g, g->n, 1);
    put_int_subclass(g, g->n);
    return mpz_sizeinbase(g->n, 2) <= 48;
}

static void put_comparable_subclass(fs_generator *g, double x)
{
    if (put_subclass_near(g, x)) {
        add_comparisons(g);
    }
    if (fs_one_in(g, 4)) {
        add_conversion(g, "float", true);
    }
}

static const char *subclass_operand(fs_generator *g)
{
    put_pair(g, fs_draw_float(g), put_comparable_subclass);
    return FS_COMPARISONS;
}

static void put_reflecting(fs_generator *g, double x)
{
    static const char *const names[] = {"radd",      "rsub", "rmul",    "rtruediv",
                                        "rfloordiv", "rmod", "rdivmod", "rpow"};
    if (fs_one_in(g, 8)) {
        fs_put_word(g->operands, "n:");
        return;
    }
    if (fs_one_in(g, 2)) {
        put_subclass_near(g, x);
    } else {
        put_look_alike(g, x);
    }
    add_operators(g, names, G_N_ELEMENTS(names));
}

static const char *other_operands(fs_generator *g)
{
    put_pair(g, fs_between(g, -8, 8) / 2.0, put_reflecting);
    return FS_BINARY_OPERATORS;
}

static const char *parts(fs_generator *g)
{
    put_maybe_subclass(g, fs_one_in(g, 2) ? fs_draw_special(g) : fs_draw_float(g));
    return "real imag conjugate";
}

static const char *own_float_method(fs_generator *g)
{
    put_maybe_subclass(g, fs_draw_float(g));
    return "float_method";
}

static const char *description(fs_generator *g)
{
    static const char *const names[] = {"double", "float", "Double", "half", "long double", ""};
    if (fs_one_in(g, 2)) {
        put_maybe_subclass(g, fs_draw_float(g));
        return "getnewargs";
    }
    g_string_append(g->text, FS_PICK(g, names));
    if (fs_one_in(g, 4)) {
        fs_damage_text(g, "dflo ");
    }
    fs_put_drawn_text(g, FS_STR);
    return "getformat";
}

static const char *identity(fs_generator *g)
{
    put_maybe_subclass(g, fs_draw_float(g));
    return "float_is pos_is real_is conjugate_is";
}

static const char *size(fs_generator *g)
{
    fs_put_float(g->operands, fs_draw_float(g));
    return "sizeof";
}

static const char *subclass_results(fs_generator *g)
{
    static const char *const unary[] = {"neg pos abs bool real conjugate",
                                        "int trunc floor ceil is_integer as_integer_ratio",
                                        "repr str hex"};
    put_float_subclass(g, fs_draw_float(g));
    if (fs_one_in(g, 3)) {
        add_conversion(g, "float", true);
    }
    switch (fs_below(g, 4)) {
    case 2:
        put_maybe_subclass(g, fs_between(g, -4, 4) / 2.0);
        return FS_BINARY_OPERATORS;
    case 3:
        fs_write_spec(g, 0, fs_draw_precision(g), " fgd");
        fs_put_drawn_text(g, FS_STR);
        return "format";
    default:
        return FS_PICK(g, unary);
    }
}

const fs_family fs_object_families[] = {
    {16,
     1,
     from_float,
     {"construct/from-float", "A float keeps every bit, and no argument gives zero.", "CONS-1", 1}},
    {17,
     2,
     float_method,
     {"construct/float-method",
      "__float__ wins over the object's own value and over __index__, and its result is checked.",
      "CONS-13", 1}},
    {18,
     2,
     index_method,
     {"construct/index-method", "__index__ is the only other way in: __int__ is not one.",
      "CONS-14", 1}},
    {19,
     1,
     subclass_call,
     {"construct/subclass-call",
      "A subclass takes what float() takes, and gives an instance of itself.", "CONS-15", 1}},
    {20,
     2,
     real_number,
     {"construct/real-number",
      "Where a real number is needed, text is refused and a float subclass gives its own value.",
      "CONS-16", 1}},
    {6,
     2,
     other_types,
     {"compare/other-types",
      "Another type is asked through its reflected method, and never converted.", "CMP-5", 1}},
    {7,
     2,
     subclass_operand,
     {"compare/subclass-operand",
      "Only a subclass of float gets to answer before the float on its left.", "CMP-6", 1}},
    {16,
     2,
     other_operands,
     {"arithmetic/other-operands",
      "Another type is asked through its reflected method, and never converted.", "ARITH-14", 1}},
    {0,
     1,
     parts,
     {"object/parts",
      "The real part keeps every bit, and the imaginary part is always positive zero.", "OBJ-1",
      1}},
    {1,
     1,
     description,
     {"object/description", "Pickling and the test suite rely on these two methods.", "OBJ-2", 1}},
    {2,
     1,
     identity,
     {"object/identity", "An exact float comes back as the same object, and a subclass does not.",
      "OBJ-3", 1}},
    {3,
     1,
     size,
     {"object/size", "A float adds eight bytes to the object header, whatever its value.", "OBJ-4",
      1}},
    {4,
     2,
     subclass_results,
     {"object/subclass-results",
      "A subclass's own value is used, and the result is of a built-in type.", "OBJ-5", 1}},
    {5,
     1,
     own_float_method,
     {"object/float-method", "A float has the method that converts other objects to floats.",
      "OBJ-8", 3}},
    {0}};
