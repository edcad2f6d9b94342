#include "expect/rules/areas.h"
#include "expect/rules/exact.h"

static bool is_other_type(const fs_value *value)
{
    return (value->kind & FS_ANY_NUMBER) == 0;
}

static bool has_modulus(const fs_view *v)
{
    return v->request->count == 3 && v->request->operands[2].kind != FS_NONE;
}

static bool is_dispatched(const fs_view *v)
{
    const char *reflected = v->request->operation->reflected;
    return is_other_type(v->a) || is_other_type(v->b) ||
           (reflected != NULL && fs_method_of(&v->request->operands[1], reflected) != NULL);
}

static bool has_special_power(const fs_view *v)
{
    return fs_is_special(v->a) || fs_is_special(v->b) || v->x == 1;
}

static const char *rule_of_power(const fs_view *v, const fs_reply *actual)
{
    if (fs_raises(v->expected, "ZeroDivisionError")) {
        return "ARITH-20";
    }
    if (has_special_power(v)) {
        return "ARITH-8";
    }
    if (v->x < 0 && fs_is_rounded_int(v->b) && fs_float_of(actual) == -v->result) {
        return "ARITH-2";
    }
    return v->x < 0 && v->y != floor(v->y) ? "ARITH-11" : NULL;
}

/* A wrong part of divmod breaks the rule of its operator, and a wrong shape that of divmod. */
static const char *rule_of_divmod(const fs_view *v, const fs_reply *actual)
{
    if (actual->form != FS_REPLY_OK || actual->count != 2 || v->expected->count != 2) {
        return NULL;
    }
    const fs_value swapped[] = {actual->values[1], actual->values[0]};
    if (fs_same_value(swapped, v->expected->values) &&
        fs_same_value(swapped + 1, v->expected->values + 1)) {
        return NULL;
    }
    const double remainder = fs_number_of(&actual->values[1]);
    const bool has_remainder = fs_same_value(&actual->values[1], &v->expected->values[1]) ||
                               (remainder == 0 && v->expected->values[1].real == 0);
    return has_remainder ? "ARITH-4" : "ARITH-5";
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (v->request->count < 2) {
        return NULL;
    }
    if (has_modulus(v) || (v->request->count == 3 && fs_raises(actual, "TypeError"))) {
        return "ARITH-12";
    }
    if (is_dispatched(v)) {
        return "ARITH-14";
    }
    const bool by_zero = fs_raises(v->expected, "ZeroDivisionError");
    if (fs_is_an_int(v->a) && fs_is_an_int(v->b)) {
        return by_zero ? "ARITH-3" : "ARITH-19";
    }
    if (fs_any_operand(v, fs_is_huge_int) || (!by_zero && fs_mishandles_int(v, actual))) {
        return "ARITH-2";
    }
    if (fs_is_asked(v, "pow")) {
        return rule_of_power(v, actual);
    }
    if (by_zero || fs_raises(actual, "ZeroDivisionError")) {
        return "ARITH-3";
    }
    return fs_is_asked(v, "divmod") ? rule_of_divmod(v, actual) : NULL;
}

/* A quotient or a remainder, and the rule that it breaks; NULL if it is CPython's. */
typedef struct part {
    double value;
    const char *rule;
} part;

enum { MAX_PARTS = 3 };

static size_t list_quotients(const fs_view *v, double cpython, part *parts)
{
    size_t count = 0;
    parts[count++] = (part){cpython, NULL};
    if (isinf(v->x) || isinf(v->y)) {
        parts[count++] = (part){floor(v->x / v->y), "ARITH-18"};
    } else if (fabs(cpython) >= 0x1p50) {
        parts[count++] = (part){fs_exact_floor_quotient(v->x, v->y, false), "ARITH-16"};
        parts[count++] = (part){fs_exact_floor_quotient(v->x, v->y, true), "ARITH-16"};
    }
    return count;
}

static size_t list_remainders(double cpython, part *parts)
{
    parts[0] = (part){cpython, NULL};
    parts[1] = cpython == 0 ? (part){-cpython, "ARITH-17"} : (part){NAN, "ARITH-18"};
    return cpython == 0 || isinf(cpython) ? 2 : 1;
}

static void add_division_leeway(const fs_view *v)
{
    part quotients[MAX_PARTS] = {{0, NULL}};
    part remainders[MAX_PARTS] = {{0, NULL}};
    const bool has_quotient = !fs_is_asked(v, "mod");
    const bool has_remainder = !fs_is_asked(v, "floordiv");
    const fs_value *values = v->expected->values;
    const size_t rows = has_quotient ? list_quotients(v, values[0].real, quotients) : 1;
    const size_t columns =
        has_remainder ? list_remainders(values[has_quotient].real, remainders) : 1;
    for (size_t i = 1; i < rows * columns; i++) {
        const part quotient = quotients[i / columns];
        const part remainder = remainders[i % columns];
        fs_reply reply = *v->expected;
        reply.values[0].real = quotient.value;
        reply.values[reply.count - 1].real = has_remainder ? remainder.value : quotient.value;
        if (!fs_same_reply(&reply, v->expected)) {
            fs_allow_reply(v, quotient.rule != NULL ? quotient.rule : remainder.rule, &reply);
        }
    }
    if (isinf(v->x) || (isinf(v->y) && v->x * v->y < 0)) {
        fs_allow_exception(v, "ARITH-18");
    }
}

/* The documentation lets both ints become floats first, which rounds three times. */
void fs_add_quotient_leeway(const fs_view *v, const char *rule)
{
    if (fs_any_operand(v, fs_is_rounded_int)) {
        fs_allow_close(v, rule, 2 * DBL_EPSILON);
        if (fabs(v->result) <= DBL_TRUE_MIN) {
            fs_allow_float(v, rule, copysign(DBL_TRUE_MIN, v->result) - v->result);
        }
    }
    if (fs_any_operand(v, fs_is_huge_int) && v->y != 0) {
        fs_allow(v, rule, "raise OverflowError");
    }
    if (fs_raises(v->expected, "OverflowError")) {
        fs_allow_float(v, rule, (v->x < 0) == (v->y < 0) ? INFINITY : -INFINITY);
    }
    fs_allow_other_zero(v, rule);
}

void fs_add_power_leeway(const fs_view *v)
{
    const bool is_math = fs_is_asked(v, "math_pow");
    if (fs_raises(v->expected, "OverflowError")) {
        const char *rule = is_math ? "LIBM-13" : "ARITH-10";
        if (v->x < 0 && v->y != floor(v->y)) {
            fs_allow_anything(v, rule);
        }
        fs_allow_exception(v, rule);
        fs_allow_float(v, rule, v->x < 0 && fmod(v->y, 2) != 0 ? -INFINITY : INFINITY);
    } else if (fs_result_of(v->expected, FS_COMPLEX) != NULL && !has_special_power(v)) {
        fs_allow_close_complex(v, "ARITH-21", v->expected->values[0]);
        fs_allow_close_complex(v, "ARITH-21", fs_exact_complex_power(v->request));
    } else if (v->x == 0 && v->y == -INFINITY && !is_math) {
        fs_allow(v, "ARITH-22", "raise ZeroDivisionError");
    } else if (isfinite(v->result) && fs_is_inexact_power(v->request)) {
        if (fabs(v->x) < 1 && fabs(v->x) > 1 - 0x1p-16) {
            fs_allow_close(v, "ARITH-24", 64 * DBL_EPSILON);
        }
        fs_allow_close(v, "ARITH-21", FS_CLOSE);
    }
}

/* The documentation demands an int as the modulus, but not as the base or the exponent. */
static void add_modulus_leeway(const fs_view *v)
{
    const fs_reply power = fs_ask(v, (fs_request){v->request->operation, 2, {*v->a, *v->b}, NULL});
    if (fs_is_an_int(v->c) && fs_result_of(&power, FS_FLOAT) != NULL) {
        const fs_reply rest =
            fs_ask(v, (fs_request){fs_operation_of("mod"), 2, {power.values[0], *v->c}, NULL});
        fs_allow_reply(v, "ARITH-23", &rest);
    }
}

static void add_leeway(const fs_view *v)
{
    const bool has_huge_int = fs_any_operand(v, fs_is_huge_int);
    if (v->request->count < 2 || is_dispatched(v)) {
        return;
    }
    if (fs_is_an_int(v->a) && fs_is_an_int(v->b) && !has_modulus(v)) {
        fs_add_quotient_leeway(v, "ARITH-7");
    }
    if (has_huge_int && (has_modulus(v) || v->y == 0) && !fs_is_asked(v, "add sub mul")) {
        const char *other = has_modulus(v) || fs_raises(v->expected, "ZeroDivisionError")
                                ? "raise OverflowError"
                                : "raise ZeroDivisionError";
        if (has_modulus(v) || !fs_is_asked(v, "pow")) {
            fs_allow(v, "ARITH-15", other);
        }
    } else if (has_huge_int) {
        return;
    } else if (has_modulus(v)) {
        add_modulus_leeway(v);
    } else if (fs_is_asked(v, "pow")) {
        fs_add_power_leeway(v);
    } else if (fs_is_asked(v, "floordiv mod divmod") && v->expected->form == FS_REPLY_OK) {
        add_division_leeway(v);
    }
}

const fs_area_rules fs_arithmetic_rules = {"arithmetic", broken, add_leeway};
