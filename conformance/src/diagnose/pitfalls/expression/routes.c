/* Shortcuts that a compiler takes on one route, while the run-time library is right. */
#include "diagnose/pitfalls/catalogue.h"

#define COMPARISONS "lt le eq ne gt ge"
#define RIGHT "right-literal in-place-literal"
#define NEGATED "branch-not branch-expression-not branch-value"

static bool give_plain(const fs_attempt *t, const char *operation, fs_value a, fs_value b)
{
    const fs_request plain = {fs_operation_of(operation), 2, .operands = {a, b}};
    fs_reference_answer(t->reference, &plain, t->reply);
    return true;
}

static bool give_left(const fs_attempt *t)
{
    fs_put_value(g_string_assign(t->reply, "ok"), t->a);
    return true;
}

static bool by_reciprocal(const fs_attempt *t)
{
    return t->y != 0 && fs_give_float(t, t->x * (1 / t->y));
}

static bool zero_absorbs(const fs_attempt *t)
{
    return t->y == 0 && fs_give_float(t, 0.0);
}

/* The variant is the constant. */
static bool identity(const fs_attempt *t)
{
    return t->y == (double)t->variant && give_left(t);
}

static bool from_zero_negates(const fs_attempt *t)
{
    return t->x == 0 && fs_give_float(t, -t->y);
}

static bool by_fmod(const fs_attempt *t)
{
    return t->y != 0 && fs_give_float(t, fmod(t->x, t->y));
}

static bool floors_quotient(const fs_attempt *t)
{
    return t->y != 0 && fs_give_float(t, floor(t->x / t->y));
}

static bool half_is_root(const fs_attempt *t)
{
    return t->y == 0.5 && !(t->x > 0) && fs_give_float(t, t->x == 0 ? t->x : NAN);
}

static bool square_is_product(const fs_attempt *t)
{
    return t->y == 2 && isinf(t->x * t->x) && fs_give_float(t, INFINITY);
}

static bool zero_is_unsigned(const fs_attempt *t)
{
    fs_value operands[] = {*t->a, *t->b};
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++) {
        operands[i].real = operands[i].real == 0 ? 0.0 : operands[i].real;
    }
    return give_plain(t, t->request->operation->name, operands[0], operands[1]);
}

static bool folds_to_int(const fs_attempt *t)
{
    return fabs(t->x) > 1 && fs_give_int64(t, 0);
}

static bool quotient_stays_int(const fs_attempt *t)
{
    return t->y != 0 && fmod(t->x, t->y) == 0 && fabs(t->x) < 0x1p53 &&
           fs_give_whole(t, t->x / t->y);
}

static bool equals_itself(const fs_attempt *t)
{
    return fs_give_with_floats(t, 1, 1);
}

static bool inverts_operator(const fs_attempt *t)
{
    return (isnan(t->x) || isnan(t->y)) && fs_give_bool(t, true);
}

static bool tests_bits(const fs_attempt *t)
{
    return fs_give_bool(t, fs_bits_of(t->x) != 0);
}

static bool tests_whole_part(const fs_attempt *t)
{
    return fs_give_bool(t, !(fabs(t->x) < 1));
}

static bool converts_int(const fs_attempt *t)
{
    return fs_give_with_floats(t, t->x, t->y);
}

static bool keeps_order(const fs_attempt *t)
{
    return give_plain(t, t->request->operation->name, *t->b, *t->a);
}

static bool divides_unchecked(const fs_attempt *t)
{
    return t->y == 0 && fs_give_float(t, t->x * copysign(INFINITY, t->y));
}

static bool drops_spec(const fs_attempt *t)
{
    return give_plain(t, "format", *t->a, (fs_value){.kind = FS_STR, .text = {"", 0}});
}

static bool empty_spec_is_g(const fs_attempt *t)
{
    return t->b->text.length == 0 &&
           give_plain(t, "format", *t->a, (fs_value){.kind = FS_STR, .text = {"g", 1}});
}

const fs_pitfall fs_route_pitfalls[] = {
    {"literal-zero-unsigned", "add sub mul truediv", "nn", zero_is_unsigned, .routes = "literal"},
    {"literal-int-power-folds-to-int", "int_pow", "ii", folds_to_int, .routes = "literal"},
    {"constant-divisor-reciprocal", "truediv", "nn", by_reciprocal, .routes = RIGHT},
    {"constant-zero-absorbs", "mul", "nn", zero_absorbs, .routes = RIGHT},
    {"constant-zero-is-identity", "add", "nn", identity, 0, .routes = RIGHT},
    {"constant-one-is-identity", "mul truediv", "nn", identity, 1, .routes = RIGHT},
    {"constant-zero-minus-negates", "sub", "nn", from_zero_negates, .routes = "left-literal"},
    {"constant-divisor-fmod", "mod", "nn", by_fmod, .routes = RIGHT},
    {"constant-divisor-floors", "floordiv", "nn", floors_quotient, .routes = RIGHT},
    {"constant-half-is-sqrt", "pow", "nn", half_is_root, .routes = RIGHT},
    {"constant-square-is-product", "pow", "nn", square_is_product, .routes = RIGHT},
    {"in-place-quotient-stays-int", "truediv", "ii", quotient_stays_int,
     .routes = "in-place in-place-literal in-place-item"},
    {"same-operand-compares-equal", COMPARISONS, "ff", equals_itself, .routes = "same-operand"},
    {"same-operand-cancels", "sub truediv", "ff", equals_itself, .routes = "same-operand"},
    {"branch-inverts-operator", "lt le gt ge", "nn", inverts_operator, .routes = NEGATED},
    {"branch-tests-bits", "bool", "f", tests_bits, .routes = "branch branch-expression " NEGATED},
    {"branch-tests-whole-part", "bool", "f", tests_whole_part,
     .routes = "branch branch-expression " NEGATED},
    {"reflected-method-keeps-order", "sub truediv floordiv mod divmod", "nf", keeps_order,
     .routes = "reflected-method"},
    {"f-string-nested-spec-dropped", "format", "fs", drops_spec, .routes = "f-string-nested"},
    {"field-without-spec-is-g", "format", "fs", empty_spec_is_g, .routes = "f-string str.format"},
    {"hot-division-unchecked", "truediv", "ff", divides_unchecked, .routes = "hot"},
    {"hot-comparison-converts-int", COMPARISONS, "fn nf", converts_int, .routes = "hot"},
    {.run = NULL}};
