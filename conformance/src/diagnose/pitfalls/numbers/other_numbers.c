/* Ints, Fractions and Decimals where they meet a float. */
#include "diagnose/pitfalls/catalogue.h"

#define FRACTION_ORDERS "fraction_lt fraction_le fraction_eq fraction_ne fraction_gt fraction_ge"
#define DECIMAL_ORDERS "decimal_lt decimal_le decimal_eq decimal_ne decimal_gt decimal_ge"

static bool power_never_overflows(const fs_attempt *t)
{
    return t->y < 0 && t->x != 0 && (isinf(t->x) || isinf(t->y)) &&
           fs_give_float(t, pow(t->x, t->y));
}

static bool power_by_reciprocal(const fs_attempt *t)
{
    return t->y < 0 && t->x != 0 && isinf(pow(t->x, -t->y)) &&
           fs_give_float(t, 1 / pow(t->x, -t->y));
}

static bool power_of_zero_is_infinite(const fs_attempt *t)
{
    return t->x == 0 && t->y < 0 && fs_give_float(t, INFINITY);
}

static bool format_infinity(const fs_attempt *t)
{
    const bool is_format = fs_asks(t, "int_format");
    const fs_value infinity = fs_float_value(is_format ? t->x : t->y);
    const fs_request as_float = {
        fs_operation_of(is_format ? "format" : "percent"), 2,
        .operands = {is_format ? infinity : *t->a, is_format ? *t->b : infinity}};
    fs_reference_answer(t->reference, &as_float, t->reply);
    return isinf(infinity.real);
}

/* The float against `other`, under the comparison that ends the operation's name. */
static bool compare_with(const fs_attempt *t, double other)
{
    const fs_request floats = {fs_operation_of(strchr(t->request->operation->name, '_') + 1), 2,
                               .operands = {*t->a, fs_float_value(other)}};
    fs_reference_answer(t->reference, &floats, t->reply);
    return true;
}

static bool compare_rounded_fraction(const fs_attempt *t)
{
    double rounded = 0;
    return pf_divide_ints(t->b->integer, t->request->operands[2].integer, &rounded) == PF_OK &&
           compare_with(t, rounded);
}

static bool convert_each_part(const fs_attempt *t)
{
    return isinf(t->x) || isinf(t->y) ? fs_give_raise(t, "OverflowError")
                                      : t->x != 0 && t->y != 0 && fs_give_float(t, t->x / t->y);
}

static bool compare_rounded_decimal(const fs_attempt *t)
{
    double rounded = 0;
    return pf_parse_bytes(t->b->text.bytes, t->b->text.length, &rounded) == PF_OK &&
           isunordered(t->x, rounded) == (t->variant != 0) && compare_with(t, rounded);
}

static bool decimal_from_repr(const fs_attempt *t)
{
    char text[PF_REPR_SIZE];
    const size_t length = pf_repr(t->x, text);
    return isfinite(t->x) && strchr(text, 'e') == NULL && fs_give_text(t, FS_STR, text, length);
}

static bool hash_differently(const fs_attempt *t)
{
    return t->x != floor(t->x) && fs_give_bool(t, false);
}

const fs_pitfall fs_numbers_pitfalls[] = {
    {"int-power-never-overflows", "int_pow", "ii", .run = power_never_overflows},
    {"int-power-by-reciprocal", "int_pow", "nn", .run = power_by_reciprocal},
    {"int-power-of-zero-is-infinite", "int_pow", "nn", .run = power_of_zero_is_infinite},
    {"int-format-gives-infinity", "int_format int_percent", "is si", .run = format_infinity},
    {"int-refuses-float-format", "int_format", "is", fs_always_raise, .to = "ValueError"},
    {"fraction-compared-as-float", FRACTION_ORDERS, "fii", .run = compare_rounded_fraction},
    {"fraction-converts-each-part", "from_fraction", "ii", .run = convert_each_part},
    {"decimal-compared-as-float", DECIMAL_ORDERS, "fs", .run = compare_rounded_decimal},
    {"decimal-nan-is-unordered", DECIMAL_ORDERS, "fs", compare_rounded_decimal, .variant = true},
    {"decimal-from-repr", "to_decimal", "f", .run = decimal_from_repr},
    {"ratio-hash-differs", "fraction_hash decimal_hash", "fii fs", .run = hash_differently},
    {.run = NULL}};
