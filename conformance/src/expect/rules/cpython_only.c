#include "expect/rules/cpython_only.h"

#include <math.h>
#include <pyfloat/pyfloat.h>

/* A case, and its one text and its last float where it has them. */
typedef struct view {
    const fs_request *request;
    const char *expected;
    fs_text text;
    double x;
} view;

static bool asks(const view *v, const char *name)
{
    return strcmp(v->request->operation->name, name) == 0;
}

static bool is_in(const view *v, const char *area)
{
    return strcmp(v->request->operation->area, area) == 0;
}

static bool raises(const view *v, const char *type)
{
    return g_str_has_prefix(v->expected, "raise ") &&
           g_str_has_prefix(v->expected + strlen("raise "), type);
}

static bool has_operand(const view *v, bool (*is_so)(const fs_value *))
{
    for (size_t i = 0; i < v->request->count; i++) {
        if (is_so(&v->request->operands[i])) {
            return true;
        }
    }
    return false;
}

static bool is_signalling(const fs_value *value)
{
    bool any = value->kind == FS_OBJECT && is_signalling(&value->object->base);
    for (size_t i = 0; value->kind == FS_LIST && i < value->list.count; i++) {
        any |= is_signalling(&value->list.items[i]);
    }
    return any || (value->kind == FS_FLOAT && isnan(value->real) &&
                   (fs_bits_of(value->real) >> 51 & 1) == 0);
}

static bool is_beyond_floats(const fs_value *value)
{
    double x = 0;
    return value->kind == FS_INT && pf_from_int(value->integer, &x) != PF_OK;
}

static bool is_zero(const fs_value *value)
{
    return value->kind == FS_FLOAT && value->real == 0;
}

static bool is_buffer(const fs_value *value)
{
    return value->kind == FS_OBJECT
               ? is_buffer(&value->object->base)
               : (value->kind & (FS_BYTES | FS_BYTEARRAY | FS_MEMORYVIEW)) != 0;
}

static bool is_number_with_own_float(const fs_value *value)
{
    bool any = false;
    for (size_t i = 0; value->kind == FS_OBJECT && i < value->object->method_count; i++) {
        any |= strcmp(value->object->methods[i].name, "float") == 0;
    }
    return any && (value->object->base.kind & (FS_FLOAT | FS_INT)) != 0;
}

/* Whether the text, as bytes, matches. */
static bool text_has(const view *v, const char *pattern)
{
    static GPrivate compiled = G_PRIVATE_INIT((GDestroyNotify)g_hash_table_unref);
    if (v->text.length == 0) {
        return false;
    }
    if (g_private_get(&compiled) == NULL) {
        g_private_set(&compiled,
                      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref));
    }
    GRegex *regex = g_hash_table_lookup(g_private_get(&compiled), pattern);
    if (regex == NULL) {
        regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
        g_hash_table_insert(g_private_get(&compiled), (char *)pattern, regex);
    }
    return g_regex_match_full(regex, v->text.bytes, (gssize)v->text.length, 0, 0, NULL, NULL);
}

#define SURROGATE "\\xed[\\xa0-\\xbf]"
#define AFTER_FILL "^(?>.[\\x80-\\xbf]*[<>=^])?+"

static const char *habit_of_construct(const view *v)
{
    if (has_operand(v, is_buffer)) {
        return "CONS-11";
    }
    return text_has(v, "[\\x1c-\\x1f]") ? "CONS-17" : NULL;
}

static const char *habit_of_arithmetic(const view *v)
{
    const bool divides =
        asks(v, "truediv") || asks(v, "floordiv") || asks(v, "mod") || asks(v, "divmod");
    if (v->request->count == 3 && v->request->operands[1].kind == FS_OBJECT) {
        return "ARITH-15";
    }
    if (has_operand(v, is_beyond_floats)) {
        const bool twice = v->request->count == 3 || (divides && has_operand(v, is_zero));
        return twice ? "ARITH-15" : NULL;
    }
    return asks(v, "pow") && raises(v, "OverflowError") ? "ARITH-10" : NULL;
}

static const char *habit_of_round(const view *v)
{
    const double x = v->request->operands[0].real;
    if (v->request->count == 2 && v->request->operands[1].kind != FS_NONE) {
        return raises(v, "OverflowError")               ? "ROUND-9"
               : raises(v, "TypeError") && !isfinite(x) ? "ARITH-15"
                                                        : NULL;
    }
    return raises(v, "") && !isfinite(x) && !asks(v, "as_integer_ratio") ? "ROUND-2" : NULL;
}

static const char *habit_of_text(const view *v)
{
    if (asks(v, "percent") && raises(v, "")) {
        return !isfinite(v->x) && text_has(v, "%[-+ #0-9.]*[diu]") ? "ROUND-2" : "TEXT-15";
    }
    if (asks(v, "format") && text_has(v, AFTER_FILL ".*(?:[\\x00\\x80-\\xff]|[1-9][0-9]{9})")) {
        return "TEXT-16";
    }
    const bool zeros_pad_a_word =
        !isfinite(v->x) && !raises(v, "") &&
        text_has(v, asks(v, "percent") ? "%[-+ #]*0" : "^0=|" AFTER_FILL "[-+ z#]*0");
    return zeros_pad_a_word ? "TEXT-17" : NULL;
}

static const char *habit_of_view(const view *v)
{
    const bool reads_a_negative_nan =
        v->text.length > 0 && g_str_has_prefix(v->expected, "ok f:fff8");
    if (has_operand(v, is_signalling) || reads_a_negative_nan) {
        return "OBJ-6";
    }
    if (!is_in(v, "construct") && has_operand(v, is_number_with_own_float)) {
        return "OBJ-5";
    }
    if (asks(v, "fromhex")) {
        return text_has(v, SURROGATE) ? "HEX-5" : raises(v, "OverflowError") ? "HEX-4" : NULL;
    }
    if (is_in(v, "pack")) {
        return raises(v, "OverflowError") ? "PACK-3" : raises(v, "") ? "PACK-6" : NULL;
    }
    return is_in(v, "construct")    ? habit_of_construct(v)
           : is_in(v, "arithmetic") ? habit_of_arithmetic(v)
           : is_in(v, "round")      ? habit_of_round(v)
           : is_in(v, "text")       ? habit_of_text(v)
                                    : NULL;
}

const char *fs_habit_of(const fs_case *one)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    if (fs_request_parse(one->request, arena, &request) != NULL) {
        return NULL;
    }
    view v = {&request, one->expected, {"", 0}, 0};
    for (size_t i = 0; i < request.count; i++) {
        const fs_value *operand = &request.operands[i];
        v.text = operand->kind == FS_STR ? operand->text : v.text;
        v.x = operand->kind == FS_FLOAT ? operand->real : v.x;
    }
    return habit_of_view(&v);
}

const char *fs_rule_for(const fs_case *one, const char *rule)
{
    const char *habit = fs_basis_of(rule) <= FS_IEEE ? fs_habit_of(one) : NULL;
    return habit != NULL ? habit : rule;
}
