/* Operations on routes, literals in every spelling, and whole expressions. */
#include "cases/families/numbers.h"
#include "protocol/route.h"

enum { VARIABLES = 4 };

/* What optimisers treat specially, and a few that they must not. */
static const char *const constants[] = {
    "0",   "0.0",  "1",  "1.0", "2",     "2.0",  "0.5",   "3",      "3.0",
    "4.0", "0.25", "10", "0.1", "360.0", "1e16", "1e308", "5e-324", "9007199254740992.0"};

/* A NaN with other bits would keep the case from subjects that cannot hold them. */
static double plain(double x)
{
    return isnan(x) ? fs_double_of(UINT64_C(0x7ff8) << 48) : x;
}

static double draw_variable(fs_generator *g)
{
    return plain(fs_one_in(g, 4)   ? fs_draw_special(g)
                 : fs_one_in(g, 2) ? fs_draw_everyday(g)
                                   : fs_draw_float(g));
}

static double draw_constant(fs_generator *g)
{
    static const double sizes[] = {0, 1, 2, 0.5, 3, 4, 0.25, 10, 0.1, 360, 0x1p53, 0x1p-1022};
    const double size = FS_PICK(g, sizes);
    return fs_draw_sign(g, size);
}

/* Gives the operation on the route, if that takes these operands, and else plain. */
static const char *on_route(fs_generator *g, const char *operation, const fs_route *route)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    g_string_printf(g->digits, "%s@%s %s", operation, route->name, g->operands->str);
    if (fs_request_parse(g->digits->str, arena, &request) != NULL) {
        return operation;
    }
    return g_string_truncate(g->digits, strcspn(g->digits->str, " "))->str;
}

/* A family's choices are fixed, so these lists do not grow with the tables. */
static const char *routed_operators(fs_generator *g)
{
    static const char *const arithmetic[] = {"add",      "sub", "mul", "truediv",
                                             "floordiv", "mod", "pow"};
    static const char *const comparisons[] = {"lt", "le", "eq", "ne", "gt", "ge"};
    static const char *const routes[] = {"literal",
                                         "left-literal",
                                         "right-literal",
                                         "same-operand",
                                         "method",
                                         "reflected-method",
                                         "hot",
                                         "in-place",
                                         "in-place-literal",
                                         "in-place-item",
                                         "branch",
                                         "branch-literal",
                                         "branch-not",
                                         "branch-expression",
                                         "branch-expression-not",
                                         "branch-value"};
    const char *name = FS_PICK(g, routes);
    const fs_route *route = fs_route_find(name, strlen(name));
    const bool compares = *name == 'b' || (*name != 'i' && fs_one_in(g, 3));
    const char *operation = compares ? FS_PICK(g, comparisons) : FS_PICK(g, arithmetic);
    const double x = route->literals == 1 ? draw_constant(g) : draw_variable(g);
    if (fs_route_repeats_operand(route)) {
        fs_put_floats(g, x, x);
    } else {
        fs_put_mixed(g, x, route->literals == 2 ? draw_constant(g) : draw_variable(g));
    }
    return on_route(g, operation, route);
}

static const char *routed_formats(fs_generator *g)
{
    static const char *const routes[] = {"f-string", "f-string-nested", "str.format", "method",
                                         "right-literal"};
    const char *name = FS_PICK(g, routes);
    fs_put_float(g->operands, draw_variable(g));
    if (fs_one_in(g, 3)) {
        g_string_append_c(g->text, fs_pick_char(g, "*0 '\"\\{}:!=#%"));
        g_string_append_c(g->text, fs_pick_char(g, "<>^="));
    }
    g_string_append(g->text, fs_one_in(g, 4) ? "+" : "");
    if (fs_one_in(g, 2)) {
        g_string_append_printf(g->text, "%d", fs_between(g, 1, 24));
    }
    g_string_append(g->text, fs_one_in(g, 6) ? "," : "");
    if (!fs_one_in(g, 4)) {
        g_string_append_printf(g->text, ".%d", fs_below(g, 20));
    }
    if (!fs_one_in(g, 6)) {
        g_string_append_c(g->text, fs_pick_char(g, "ffeEgG%"));
    }
    fs_put_str(g->operands, g->text->str);
    return on_route(g, "format", fs_route_find(name, strlen(name)));
}

static void put_digits(fs_generator *g, int count)
{
    for (int i = 0; i < count; i++) {
        g_string_append(g->text, i > 0 && fs_one_in(g, 12) ? "_" : "");
        g_string_append_c(g->text, fs_pick_char(g, "00123456789"));
    }
}

static const char *literals(fs_generator *g)
{
    const int whole = fs_mostly_small(g, 25);
    const bool has_point = whole == 0 || !fs_one_in(g, 4);
    put_digits(g, whole);
    if (has_point) {
        g_string_append_c(g->text, '.');
        put_digits(g, fs_mostly_small(g, 30) + (whole == 0));
    }
    if (!has_point || fs_one_in(g, 2)) {
        static const char *const marks[] = {"e", "E", "e+", "e-", "E-", "e-0", "e0_"};
        const char *mark = FS_PICK(g, marks);
        g_string_append_printf(g->text, "%s%d", mark,
                               fs_one_in(g, 3) ? fs_between(g, 290, 330) : fs_below(g, 40));
    }
    fs_put_str(g->operands, g->text->str);
    return "program@literal";
}

typedef struct tree {
    fs_generator *g;
    int used;           /* variables so far */
    bool has_temporary; /* n */
} tree;

static void put_leaf(tree *t)
{
    fs_generator *g = t->g;
    if (t->has_temporary && fs_one_in(g, 3)) {
        g_string_append_c(g->text, 'n');
    } else if (t->used > 0 && fs_one_in(g, 3)) {
        const bool is_negative = fs_one_in(g, 4);
        g_string_append_printf(g->text, is_negative ? "(-%s)" : "%s", FS_PICK(g, constants));
    } else {
        const int variable = fs_below(g, MIN(t->used + 1, VARIABLES));
        t->used += variable == t->used;
        g_string_append_c(g->text, "xyzw"[variable]);
    }
}

static const char *const operators[] = {"+", "-", "*", "/", "+", "-", "*", "/", "//", "%"};

/* Each $ of a shape is a smaller tree, and # is an operator. */
static void put_tree(tree *t, int depth, bool is_whole)
{
    static const char *const shapes[] = {"$ # $",
                                         "$ # $",
                                         "$ # $",
                                         "$ # $",
                                         "$ # $",
                                         "$ # $ # $",
                                         "$ * $ + $",
                                         "-$",
                                         "abs($)",
                                         "float($)",
                                         "$ if $ < $ else $",
                                         "$ if not $ >= $ else $",
                                         "$ if $ else $"};
    fs_generator *g = t->g;
    if (depth == 0 || (!is_whole && !fs_one_in(g, 2))) {
        put_leaf(t);
        return;
    }
    const char *shape = FS_PICK(g, shapes);
    const bool is_bracketed = !is_whole && !g_ascii_isalpha(*shape);
    g_string_append(g->text, is_bracketed ? "(" : "");
    for (; *shape != '\0'; shape++) {
        if (*shape == '$') {
            put_tree(t, depth - 1, false);
        } else if (*shape == '#') {
            g_string_append(g->text, FS_PICK(g, operators));
        } else {
            g_string_append_c(g->text, *shape);
        }
    }
    g_string_append(g->text, is_bracketed ? ")" : "");
}

static const char *put_program(fs_generator *g, const double *values, int count, bool has_ints)
{
    fs_put_str(g->operands, g->text->str);
    g_autoptr(GString) item = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        if (has_ints && fs_one_in(g, 5)) {
            fs_put_int64(g_string_truncate(item, 0), fs_between(g, -9, 9));
        } else {
            fs_put_float(g_string_truncate(item, 0), values[i]);
        }
        g_string_append_printf(g->operands, "%s%s", i == 0 ? " l:" : ",", item->str);
    }
    return "program@expression";
}

static const char *trees(fs_generator *g)
{
    tree t = {g, 0, false};
    if (fs_one_in(g, 3)) {
        g_string_append(g->text, "n = ");
        put_tree(&t, fs_below(g, 2), true);
        g_string_append_printf(g->text, "; n %s= ", FS_PICK(g, operators));
        put_tree(&t, fs_below(g, 2), true);
        g_string_append_printf(g->text, "; n %s ", FS_PICK(g, operators));
        t.has_temporary = true;
    }
    put_tree(&t, fs_between(g, 1, 3), !t.has_temporary);
    double values[VARIABLES];
    for (int i = 0; i < t.used; i++) {
        values[i] = draw_variable(g);
    }
    return put_program(g, values, t.used, true);
}

/* Operands of one size, with every bit in use, so that each rounding shows. */
static const char *rewrites(fs_generator *g)
{
    static const char *const shapes[] = {"x * y + z",
                                         "x * y - z * w",
                                         "x - y * z",
                                         "(x + y) + z",
                                         "x + (y + z)",
                                         "(x * y) * z",
                                         "x * (y * z)",
                                         "x * y + x * z",
                                         "x * (y + z)",
                                         "x / y / z",
                                         "x / y + z / y",
                                         "x * y / z",
                                         "(x + y) - x + z",
                                         "x / 3.0 + y + z",
                                         "x + 0.1 + 0.2 + y * z",
                                         "n = x + y; n -= x; n * z"};
    const char *shape = FS_PICK(g, shapes);
    g_string_assign(g->text, shape);
    double values[VARIABLES];
    for (int i = 0; i < VARIABLES; i++) {
        values[i] = fs_draw_sign(g, fs_draw_magnitude(g, -2, 2));
    }
    return put_program(g, values, strchr(shape, 'w') != NULL ? 4 : 3, false);
}

/* clang-format off */
const fs_family fs_expression_families[] = {
    {0, 6, trees, {"expression/trees",
     "Each result feeds the next step, which shows a value that prints well and is malformed.", "EXPR-1", 2}},
    {1, 2, rewrites, {"expression/rounding-steps",
     "Each step is rounded, in the order written: no fusing, regrouping or extra precision.", "EXPR-2", 2}},
    {2, 2, literals, {"expression/any-literal",
     "A literal in any spelling is the double nearest to it.", "ROUTE-2", 2}},
    {3, 6, routed_operators, {"expression/any-route",
     "An operator gives one answer however the source spells it.", "ROUTE-1", 2}},
    {4, 2, routed_formats, {"expression/any-field",
     "A field of an f-string or of str.format is formatted as format() does it.", "ROUTE-9", 2}},
    {0}};
/* clang-format on */
