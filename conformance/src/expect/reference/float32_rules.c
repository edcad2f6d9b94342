#include "expect/reference/float32_rules.h"

#include <float.h>
#include <math.h>

#include "expect/reference/float32_math.h"
#include "expect/reference/subject_limits.h"

/* A request, and CPython's reply on its way to being the right one. */
typedef struct question {
    fs_reference *reference;
    fs_request request;
    fs_arena *arena;
    fs_reply *reply;
    fs_last_bits last_bits;
} question;

typedef enum overflow { TO_INFINITY, RAISES } overflow;

static const uint64_t one = 1;
static const pf_int ONE = {&one, 1, false};

static bool is_stored_unchanged(double x, fs_last_bits last_bits)
{
    return fs_is_single(x) && (isnan(x) || fs_as_stored(x, last_bits) == x);
}

static bool float_is_single(const fs_value *leaf, int last_bits)
{
    return leaf->kind != FS_FLOAT || is_stored_unchanged(leaf->real, (fs_last_bits)last_bits);
}

static bool int_is_single(const fs_value *leaf, int last_bits)
{
    double x = 0;
    return leaf->kind != FS_INT || (pf_from_int(leaf->integer, &x) == PF_OK &&
                                    is_stored_unchanged(x, (fs_last_bits)last_bits) &&
                                    pf_compare_int(x, leaf->integer) == PF_EQUAL);
}

bool fs_holds_only_singles(const fs_value *value, fs_last_bits last_bits)
{
    return fs_every_leaf(value, float_is_single, (int)last_bits);
}

static bool ints_are_singles(const question *q)
{
    bool all = true;
    for (size_t i = 0; i < q->request.count; i++) {
        all &= fs_every_leaf(&q->request.operands[i], int_is_single, (int)q->last_bits);
    }
    return all;
}

static bool has_30_bits(const question *q)
{
    return q->last_bits != FS_LAST_BITS_KEPT;
}

/* For after an operand has been replaced. */
static void ask_again(question *q)
{
    g_autoptr(GString) text = g_string_new(NULL);
    fs_reference_wide_answer(q->reference, &q->request, text);
    fs_reply_parse(text->str, q->arena, q->reply);
}

static bool raise_overflow(question *q)
{
    *q->reply = (fs_reply){FS_REPLY_RAISE, "OverflowError", .count = 0};
    return true;
}

/* The float that is the result, plain or of a subclass; or NULL. The reply is ours to change. */
static double *result_of(const question *q)
{
    fs_value *result = &q->reply->values[0];
    if (q->reply->form != FS_REPLY_OK || q->reply->count != 1) {
        return NULL;
    }
    result = result->kind == FS_OBJECT ? (fs_value *)&result->object->base : result;
    return result->kind == FS_FLOAT ? &result->real : NULL;
}

static bool is_midway(const question *q)
{
    return result_of(q) != NULL && fs_is_midway(*result_of(q));
}

/* The rules. Each returns whether there is a right answer. */

/* Nothing is rounded, so CPython's answer stands if a single can hold it. */
static bool as_widened(question *q)
{
    bool all = q->reply->form != FS_REPLY_UNSUPPORTED;
    for (size_t i = 0; i < q->reply->count; i++) {
        all &= fs_holds_only_singles(&q->reply->values[i], FS_LAST_BITS_KEPT);
    }
    return all;
}

/* The same, for what makes floats of its ints. */
static bool as_converted(question *q)
{
    return ints_are_singles(q) && as_widened(q);
}

static bool round_result(question *q, int side, overflow past_the_range)
{
    double *result = result_of(q);
    if (result != NULL && isfinite(*result)) {
        *result = fs_round_to_single(*result, side);
        if (isinf(*result) && past_the_range == RAISES) {
            return raise_overflow(q);
        }
    }
    return as_widened(q);
}

static bool round_ratio(question *q, pf_int numerator, pf_int denominator)
{
    return round_result(
        q, is_midway(q) ? fs_side_of_ratio(numerator, denominator, *result_of(q)) : 0, RAISES);
}

static bool round_numeral(question *q, int base, overflow past_the_range)
{
    int side = 0;
    return (!is_midway(q) ||
            fs_side_of_numeral(q->request.operands[0].text, base, *result_of(q), &side)) &&
           round_result(q, side, past_the_range);
}

static bool construct(question *q)
{
    const fs_value *operand = &q->request.operands[0];
    if (q->request.count == 0 || operand->kind == FS_OBJECT) {
        return as_converted(q);
    }
    return operand->kind == FS_INT ? round_ratio(q, operand->integer, ONE)
                                   : round_numeral(q, 10, TO_INFINITY);
}

static bool from_hex(question *q)
{
    return round_numeral(q, 16, RAISES);
}

static bool divide_ints(question *q)
{
    return round_ratio(q, q->request.operands[0].integer, q->request.operands[1].integer);
}

/* Makes a single of each int beside a float. False if one is too large. */
static bool convert_ints(question *q)
{
    for (fs_value *operand = q->request.operands; operand < q->request.operands + 2; operand++) {
        double x = 0;
        if (int_is_single(operand, FS_LAST_BITS_KEPT) ||
            pf_from_int(operand->integer, &x) != PF_OK) {
            continue;
        }
        x = fs_round_to_single(x, fs_side_of_ratio(operand->integer, ONE, x));
        if (isinf(x)) {
            return false;
        }
        *operand = (fs_value){FS_FLOAT, .real = x};
        ask_again(q);
    }
    return true;
}

static double number_of(const fs_value *operand)
{
    double x = operand->kind == FS_OBJECT ? operand->object->base.real : operand->real;
    if (operand->kind & (FS_INT | FS_BOOL)) {
        pf_from_int(operand->integer, &x);
    }
    return x;
}

/* One of + - * / on singles, or their remainder, which ends in one addition. Rounding such a result
 * to 53 bits and then to 24 is as rounding it once, since 53 >= 2 * 24 + 2 (Figueroa, "When is
 * double rounding innocuous?", 1995). */
static bool round_once(question *q)
{
    const fs_kind kinds = q->request.operands[0].kind | q->request.operands[1].kind;
    if (kinds & FS_OBJECT) {
        return ints_are_singles(q) && round_result(q, 0, TO_INFINITY);
    }
    if (!(kinds & FS_FLOAT)) {
        return divide_ints(q);
    }
    if (has_30_bits(q) && !ints_are_singles(q)) {
        return false; /* The int may or may not lose two bits on the way. */
    }
    return convert_ints(q) ? round_result(q, 0, TO_INFINITY) : raise_overflow(q);
}

/* CPython's method rounds twice on the way to a quotient and then takes the nearest whole number.
 * At 24 bits that is sure to be the floor only while two roundings move it by less than a half. */
static bool floor_divide(question *q)
{
    if (!round_once(q)) {
        const bool is_pair = q->reply->form == FS_REPLY_OK && q->reply->count == 2;
        if (!is_pair || !ints_are_singles(q)) {
            return false;
        }
        q->reply->values[1].real = fs_round_to_single(q->reply->values[1].real, 0);
    }
    const double limit = has_30_bits(q) ? 0x1p20 : 0x1p21;
    return as_widened(q) &&
           (q->reply->form != FS_REPLY_OK || !(fabs(q->reply->values[0].real) >= limit));
}

/* Only a power that is exactly a single, or far out of range, is the same in every C library. */
static bool power(question *q)
{
    const double *result = result_of(q);
    if (!ints_are_singles(q) || (q->reply->count > 0 && q->reply->values[0].kind == FS_COMPLEX)) {
        return false;
    }
    if (result != NULL && (fabs(*result) > 0x1p129 || fabs(*result) < 0x1p-152)) {
        return round_result(q, 0, RAISES);
    }
    return as_widened(q);
}

static bool square_root(question *q)
{
    return ints_are_singles(q) && round_result(q, 0, TO_INFINITY);
}

static bool scale(question *q)
{
    return int_is_single(&q->request.operands[0], (int)q->last_bits) && round_result(q, 0, RAISES);
}

/* CPython's result is the double nearest to a number that is not at hand. */
static bool round_unless_midway(question *q)
{
    return !is_midway(q) && round_result(q, 0, RAISES);
}

static bool fuse(question *q)
{
    return ints_are_singles(q) && round_unless_midway(q);
}

static bool load(question *q)
{
    return !is_midway(q) && round_result(q, 0, TO_INFINITY);
}

/* From 2**24 to 1e16, CPython's layout would pad the digits with zeros that look significant, so
 * an exponent is as good. */
static bool show_shortest(question *q, fs_value *operand)
{
    const double size = fabs(number_of(operand));
    if (size > (has_30_bits(q) ? 0x1p22 : 0x1p24) && size < 1.1e16) {
        return false;
    }
    if (operand->kind != FS_FLOAT) {
        return operand->kind == FS_OBJECT && fs_shortest_stand_in(size, q->last_bits) == size;
    }
    if (isfinite(size) && fs_shortest_stand_in(size, q->last_bits) != size) {
        operand->real = fs_shortest_stand_in(operand->real, q->last_bits);
        ask_again(q);
    }
    return true;
}

static bool shortest(question *q)
{
    return show_shortest(q, &q->request.operands[0]);
}

static bool format(question *q)
{
    const fs_text spec = q->request.operands[1].text;
    const double x = number_of(&q->request.operands[0]);
    const char *type = spec.length > 0 ? &spec.bytes[spec.length - 1] : " ";
    if (q->reply->form != FS_REPLY_OK || (*type != '\0' && strchr("eEfFgGn", *type) != NULL)) {
        return true;
    }
    if (*type == '%') {
        /* The product may be made at either width. */
        return isnan(x) || is_stored_unchanged(x * 100, q->last_bits);
    }
    return g_regex_match_simple("\\.[0-9]+[,_]?$", spec.bytes, G_REGEX_RAW, 0) ||
           (g_str_is_ascii(spec.bytes) && strlen(spec.bytes) == spec.length && shortest(q));
}

static bool percent(question *q)
{
    const fs_text template = q->request.operands[0].text;
    g_autoptr(GString) fields = g_string_new_len(template.bytes, (gssize) template.length);
    g_string_replace(fields, "%%", "", 0);
    if (q->reply->form == FS_REPLY_OK &&
        g_regex_match_simple("%[-+ #0-9.hlL]*[sra]", fields->str, G_REGEX_RAW, 0)) {
        return show_shortest(q, &q->request.operands[1]);
    }
    return strlen(template.bytes) == template.length;
}

/* An operation that is not here is left out: its answer depends on the width in a way that Python
 * does not define, or on the accuracy of a C library. */
static const struct {
    bool (*rule)(question *);
    const char *operations;
} rules[] = {
    {as_widened,
     " lt le eq ne gt ge hash hash_equal neg pos abs bool int trunc floor ceil is_integer "
     "as_integer_ratio hex unpack real imag conjugate getnewargs float_is pos_is real_is "
     "conjugate_is float_warnings in_dict in_set set_of_two set_size dict_keys set_members in_list "
     "count tuple_eq tuple_lt same_in_list same_in_dict same_in_tuple sorted sorted_reverse "
     "sorted_by_tuple min max min_of_two max_of_two to_fraction to_decimal fraction_lt fraction_le "
     "fraction_eq fraction_ne fraction_gt fraction_ge fraction_hash decimal_lt decimal_le "
     "decimal_eq decimal_ne decimal_gt decimal_ge decimal_hash "},
    {as_converted, " pack copysign fabs signbit isnan isinf isfinite frexp modf fmod remainder "
                   "fmax fmin int_format int_percent "},
    {construct, " float float_subclass as_double from_number from_decimal "},
    {from_hex, " fromhex "},
    {divide_ints, " from_fraction "},
    {round_once, " add sub mul truediv mod "},
    {floor_divide, " floordiv divmod "},
    {power, " pow math_pow int_pow "},
    {square_root, " sqrt "},
    {scale, " ldexp "},
    {round_unless_midway, " round "},
    {fuse, " fma "},
    {load, " loads "},
    {shortest, " repr str dumps dumps_finite dumps_key "},
    {format, " format "},
    {percent, " percent "},
};

/* The value is ours to change. */
static void store(const fs_value *value, fs_last_bits last_bits)
{
    fs_value *own = (fs_value *)value;
    if (value->kind & (FS_FLOAT | FS_COMPLEX)) {
        own->real = fs_as_stored(value->real, last_bits);
    }
    if (value->kind == FS_COMPLEX) {
        own->imag = fs_as_stored(value->imag, last_bits);
    }
    if (value->kind == FS_OBJECT) {
        store(&value->object->base, last_bits);
    }
    for (size_t i = 0; value->kind == FS_LIST && i < value->list.count; i++) {
        store(&value->list.items[i], last_bits);
    }
}

static bool apply(bool (*rule)(question *), question *q)
{
    const bool has_answer = rule(q);
    for (size_t i = 0; has_answer && i < q->reply->count; i++) {
        store(&q->reply->values[i], q->last_bits);
    }
    return has_answer;
}

bool fs_binary32_answer(fs_reference *reference, const fs_request *request, fs_arena *arena,
                        fs_reply *reply)
{
    g_autofree char *word = g_strconcat(" ", request->operation->name, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (strstr(rules[i].operations, word) != NULL) {
            return apply(rules[i].rule, &(question){reference, *request, arena, reply,
                                                    fs_reference_widths(reference).last_bits});
        }
    }
    return false;
}
