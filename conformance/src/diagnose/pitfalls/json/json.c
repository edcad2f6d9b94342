/* Numbers in JSON. */
#include "diagnose/pitfalls/catalogue.h"

#define DUMPS "dumps dumps_finite dumps_key", "*"
#define LOADS "loads", "s"

static bool write_python_words(const fs_attempt *t)
{
    fs_give_right(t);
    return g_string_replace(t->reply, "Infinity", "inf", 0) +
               g_string_replace(t->reply, "NaN", "nan", 0) >
           0;
}

static bool ignore_allow_nan(const fs_attempt *t)
{
    const fs_request allowed = {fs_operation_of("dumps"), 1, .operands = {*t->a}};
    fs_reference_answer(t->reference, &allowed, t->reply);
    return true;
}

/* Each changes the numbers of the right reply. */
enum { WHOLE_IS_INT, INT_IS_FLOAT };

static bool retype_numbers(const fs_attempt *t)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply reply;
    if (!fs_give_right(t) || fs_reply_parse(t->reply->str, arena, &reply) != NULL ||
        reply.form != FS_REPLY_OK) {
        return false;
    }
    const fs_list list =
        reply.values[0].kind == FS_LIST ? reply.values[0].list : (fs_list){reply.values, 1};
    for (size_t i = 0; i < list.count; i++) {
        fs_value *item = (fs_value *)&list.items[i];
        const double x = fs_number_as_double(item);
        pf_wide_int *whole = fs_arena_take(arena, sizeof *whole);
        if (t->variant == INT_IS_FLOAT) {
            *item = fs_float_value(x);
        } else if (item->kind == FS_FLOAT && pf_is_integer(x) &&
                   pf_to_int(x, PF_TOWARD_ZERO, whole) == PF_OK) {
            *item = (fs_value){FS_INT, .integer = pf_wide_int_view(whole)};
        }
    }
    fs_put_reply(g_string_truncate(t->reply, 0), &reply);
    return true;
}

static bool read_as_float_does(const fs_attempt *t)
{
    double x = 0;
    return fs_give_right(t) && t->reply->str[0] == 'r' &&
           pf_parse_bytes(t->a->text.bytes, t->a->text.length, &x) == PF_OK && fs_give_float(t, x);
}

const fs_pitfall fs_json_pitfalls[] = {
    {"json-writes-python-words", DUMPS, .run = write_python_words},
    {"json-writes-null", "dumps", "*", fs_rewrite_reply, .from = "-?Infinity|NaN", .to = "null"},
    {"json-drops-point-zero", DUMPS, fs_rewrite_reply, .from = "\\.0(?![0-9])", .to = ""},
    {"json-one-digit-exponent", DUMPS, fs_rewrite_reply, .from = "e-0", .to = "e-"},
    {"json-ignores-allow-nan", "dumps_finite", "*", .run = ignore_allow_nan},
    {"json-whole-float-is-int", LOADS, retype_numbers, .variant = WHOLE_IS_INT},
    {"json-int-is-float", LOADS, retype_numbers, .variant = INT_IS_FLOAT},
    {"json-takes-what-float-does", LOADS, .run = read_as_float_does},
    {"json-refuses-words", LOADS, fs_refuse_operand, .from = "Infinity|NaN",
     .to = "JSONDecodeError"},
    {"json-raises-value-error", LOADS, fs_rewrite_reply, .from = "JSONDecodeError",
     .to = "ValueError"},
    {.run = NULL}};
