#include "expect/reference/stdlib_operations.h"

#include <math.h>

#include "protocol/python_value.h"
#include "stdlib/containers.h"
#include "stdlib/exact.h"
#include "stdlib/json.h"
#include "stdlib/libm.h"
#include "stdlib/numbers.h"
#include "stdlib/rounded.h"
#include "stdlib/sums.h"

/* A request as the library takes it, with room for what the library gives back. */
typedef struct question {
    pfs_call call;
    const fs_value *values;
    size_t count;
    pfs_number n[FS_MAX_OPERANDS];
    pfs_list lists[FS_MAX_OPERANDS];
    double x[FS_MAX_OPERANDS]; /* after `floats` */
    fs_arena *arena;
    GString *reply;
    double real;
    bool truth;
} question;

/* Appends the results and returns true; or returns false as the library does. */
typedef bool answer_function(question *q);

#define ANSWER(name, result)                                                                       \
    static bool answer_##name(question *q)                                                         \
    {                                                                                              \
        return (result);                                                                           \
    }

/* Operands */

static pfs_number number_of(const fs_value *value)
{
    const pfs_kind kind = value->kind == FS_INT    ? PFS_INT
                          : value->kind == FS_BOOL ? PFS_BOOL
                                                   : PFS_FLOAT;
    return (pfs_number){kind, value->real, value->integer};
}

static pfs_number *new_numbers(const question *q, size_t count)
{
    return fs_arena_take(q->arena, (count + 1) * sizeof(pfs_number));
}

static pfs_list list_of(const question *q, fs_list list)
{
    pfs_number *items = list.count > 0 ? new_numbers(q, list.count) : NULL;
    for (size_t i = 0; i < list.count; i++) {
        items[i] = number_of(&list.items[i]);
    }
    return (pfs_list){items, list.count};
}

/* Converts the first `count` operands. */
static bool floats(question *q, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!pfs_as_double(&q->call, q->n[i], &q->x[i])) {
            return false;
        }
    }
    return true;
}

static pfs_list pair(const question *q)
{
    return (pfs_list){q->n, 2};
}

/* Results */

static bool give_float(const question *q, double x)
{
    fs_put_float(q->reply, x);
    return true;
}

static bool give_bool(const question *q, bool truth)
{
    fs_put_bool(q->reply, truth);
    return true;
}

static bool give_int(const question *q, int64_t n)
{
    fs_put_int64(q->reply, n);
    return true;
}

static bool give_str(const question *q, const char *text)
{
    fs_put_str(q->reply, text);
    return true;
}

/* Each follows a call that has set that field. */
static bool give_real(const question *q, bool answered)
{
    return answered && give_float(q, q->real);
}

static bool give_truth(const question *q, bool answered)
{
    return answered && give_bool(q, q->truth);
}

static fs_value value_of(pfs_number number)
{
    static const fs_kind kinds[] = {FS_FLOAT, FS_INT, FS_BOOL};
    return (fs_value){kinds[number.kind], number.real, .integer = number.integer};
}

static bool give_number(const question *q, pfs_number number)
{
    const fs_value value = value_of(number);
    fs_put_value(q->reply, &value);
    return true;
}

static pfs_number view_of(const pfs_result *result)
{
    return result->kind == PFS_FLOAT
               ? (pfs_number){PFS_FLOAT, .real = result->real}
               : (pfs_number){PFS_INT, .integer = pf_wide_int_view(&result->integer)};
}

static bool give_list(const question *q, const pfs_number *items, size_t count)
{
    fs_value *values = fs_arena_take(q->arena, (count + 1) * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = value_of(items[i]);
    }
    fs_put_list(q->reply, values, count);
    return true;
}

/* math and libm */

static bool answer_frexp(question *q)
{
    int exponent = 0;
    return floats(q, 1) && give_float(q, pfs_frexp(q->x[0], &exponent)) && give_int(q, exponent);
}

static bool is_close(question *q, double relative, double absolute)
{
    return give_truth(q, pfs_isclose(&q->call, q->x[0], q->x[1], relative, absolute, &q->truth));
}

#define X q->x[0]
#define Y q->x[1]
#define Z q->x[2]
/* A function of the library that takes a call first, and gives a float last. */
#define REAL(function, ...) give_real(q, function(&q->call, __VA_ARGS__, &q->real))
#define APPLY(name) ANSWER(name, REAL(pfs_apply, &pfs_##name, q->n[0]))

/* clang-format off */
ANSWER(copysign, floats(q, 2) && give_float(q, copysign(X, Y)))
ANSWER(fabs, floats(q, 1) && give_float(q, fabs(X)))
ANSWER(signbit, floats(q, 1) && give_bool(q, signbit(X)))
ANSWER(isnan, floats(q, 1) && give_bool(q, isnan(X)))
ANSWER(isinf, floats(q, 1) && give_bool(q, isinf(X)))
ANSWER(isfinite, floats(q, 1) && give_bool(q, isfinite(X)))
ANSWER(isnormal, floats(q, 1) && give_bool(q, isnormal(X)))
ANSWER(issubnormal, floats(q, 1) && give_bool(q, fpclassify(X) == FP_SUBNORMAL))
/* MinGW's modf loses the sign of a zero. */
ANSWER(modf, floats(q, 1) && give_float(q, copysign(isinf(X) ? 0 : X - trunc(X), X)) &&
                 give_float(q, trunc(X)))
ANSWER(ldexp, floats(q, 1) && REAL(pfs_ldexp, X, q->n[1]))
ANSWER(fmod, floats(q, 2) && REAL(pfs_fmod, X, Y))
ANSWER(remainder, floats(q, 2) && REAL(pfs_remainder, X, Y))
ANSWER(sqrt, floats(q, 1) && REAL(pfs_sqrt, X))
ANSWER(fma, floats(q, 3) && REAL(pfs_fma, X, Y, Z))
ANSWER(nextafter, floats(q, 2) && give_float(q, nextafter(X, Y)))
ANSWER(nextafter_steps, floats(q, 2) && REAL(pfs_step_toward, X, Y, q->n[2].integer))
ANSWER(ulp, floats(q, 1) && give_float(q, pfs_ulp(X)))
ANSWER(isclose, floats(q, 2) && is_close(q, PFS_DEFAULT_RELATIVE_TOLERANCE, 0))
ANSWER(isclose_rel, floats(q, 3) && is_close(q, Z, 0))
ANSWER(isclose_abs, floats(q, 3) && is_close(q, PFS_DEFAULT_RELATIVE_TOLERANCE, Z))
ANSWER(fmax, floats(q, 2) && give_real(q, pfs_extreme_float(X, Y, PF_GREATER, &q->real)))
ANSWER(fmin, floats(q, 2) && give_real(q, pfs_extreme_float(X, Y, PF_LESS, &q->real)))

APPLY(exp) APPLY(exp2) APPLY(expm1) APPLY(log2) APPLY(log10) APPLY(log1p) APPLY(cbrt)
APPLY(sin) APPLY(cos) APPLY(tan) APPLY(asin) APPLY(acos) APPLY(atan)
APPLY(sinh) APPLY(cosh) APPLY(tanh) APPLY(asinh) APPLY(acosh) APPLY(atanh)
APPLY(erf) APPLY(erfc) APPLY(gamma) APPLY(lgamma) APPLY(degrees) APPLY(radians)
ANSWER(log, q->count == 1 ? REAL(pfs_apply, &pfs_log, q->n[0])
                          : REAL(pfs_log_to_base, q->n[0], q->n[1]))
ANSWER(math_pow, floats(q, 2) && REAL(pfs_pow, X, Y))
ANSWER(atan2, floats(q, 2) && give_float(q, pfs_rounded_atan2(X, Y)))
ANSWER(hypot, REAL(pfs_hypot, pair(q)))
ANSWER(hypot_list, REAL(pfs_hypot, q->lists[0]))
ANSWER(dist, REAL(pfs_dist, q->lists[0], q->lists[1]))
ANSWER(fsum, REAL(pfs_fsum, q->lists[0]))
    /* clang-format on */

    /* sums */

    static bool fold(question *q, bool (*function)(pfs_call *, pfs_list, pfs_number, pfs_result *),
                     uint64_t first)
{
    const pfs_number start = {PFS_INT, .integer = {&first, first != 0, false}};
    pfs_result result;
    return function(&q->call, q->lists[0], q->count == 2 ? q->n[1] : start, &result) &&
           give_number(q, view_of(&result));
}

static bool answer_sumprod(question *q)
{
    pfs_result result;
    return pfs_sumprod(&q->call, q->lists[0], q->lists[1], &result) &&
           give_number(q, view_of(&result));
}

ANSWER(sum, fold(q, pfs_sum, 0))
ANSWER(prod, fold(q, pfs_prod, 1))

/* containers */

static pfs_list distinct(const question *q, pfs_list list)
{
    pfs_number *members = new_numbers(q, list.count);
    return (pfs_list){members, pfs_distinct(list, members)};
}

static bool give_sorted(const question *q, pfs_list list, pf_order first)
{
    pfs_number *items = new_numbers(q, list.count);
    return pfs_sorted(list, first, items) && give_list(q, items, list.count);
}

static bool give_extreme(question *q, pfs_list list, pf_order wanted)
{
    q->call.exception = list.count == 0 ? "ValueError" : NULL;
    return list.count > 0 && give_number(q, *pfs_extreme(list, wanted));
}

static bool give_order(const question *q, size_t other, pf_comparison comparison)
{
    return give_bool(q, pf_order_satisfies(pfs_compare_items(&q->n[0], &q->n[other]), comparison));
}

ANSWER(in_dict, give_order(q, 1, PF_EQ))
ANSWER(in_set, give_bool(q, pfs_count(q->lists[1], &q->n[0]) > 0))
ANSWER(set_of_two, give_int(q, (int64_t)distinct(q, pair(q)).count))
ANSWER(set_size, give_int(q, (int64_t)distinct(q, q->lists[0]).count))
ANSWER(dict_keys, give_sorted(q, distinct(q, pair(q)), PF_LESS))
ANSWER(set_members, give_sorted(q, distinct(q, q->lists[0]), PF_LESS))
ANSWER(in_list, answer_in_set(q))
ANSWER(count, give_int(q, (int64_t)pfs_count(q->lists[0], &q->n[1])))
ANSWER(tuple_eq, give_order(q, 1, PF_EQ))
ANSWER(tuple_lt, give_order(q, 1, PF_LE))
ANSWER(same_in_list, give_order(q, 0, PF_EQ))
ANSWER(same_in_dict, give_order(q, 0, PF_EQ))
ANSWER(same_in_tuple, give_order(q, 0, PF_EQ))
ANSWER(sorted, give_sorted(q, q->lists[0], PF_LESS))
ANSWER(sorted_reverse, give_sorted(q, q->lists[0], PF_GREATER))
ANSWER(sorted_by_tuple, answer_sorted_reverse(q))
ANSWER(min, give_extreme(q, q->lists[0], PF_LESS))
ANSWER(max, give_extreme(q, q->lists[0], PF_GREATER))
ANSWER(min_of_two, give_extreme(q, pair(q), PF_LESS))
ANSWER(max_of_two, give_extreme(q, pair(q), PF_GREATER))

/* numbers */

typedef bool int_converter(pfs_call *, pf_int, const char *, size_t, double *);
typedef pf_status formatter(const pf_profile *, double, const char *, size_t, pf_output *);

static bool give_formatted(question *q, size_t number, int_converter *convert, formatter *format)
{
    const fs_text text = q->values[1 - number].text;
    pf_output output = {.text = NULL};
    if (!convert(&q->call, q->n[number].integer, text.bytes, text.length, &X) ||
        format(q->call.profile, X, text.bytes, text.length, &output) != PF_BUFFER_TOO_SMALL) {
        return false;
    }
    output = (pf_output){fs_arena_take(q->arena, output.length), .capacity = output.length};
    format(q->call.profile, X, text.bytes, text.length, &output);
    fs_put_text(q->reply, FS_STR, output.text, output.length);
    return true;
}

static pfs_fraction fraction_at(const question *q, size_t first)
{
    return (pfs_fraction){q->n[first].integer, q->n[first + 1].integer};
}

/* Text with a NUL in it is given as other text that no Decimal has. */
static const char *decimal_at(const question *q, size_t index)
{
    const fs_text text = q->values[index].text;
    return strlen(text.bytes) == text.length ? text.bytes : "";
}

static bool compare_fraction(question *q, pf_comparison comparison)
{
    pf_order order = PF_UNORDERED;
    const bool answered = pfs_compare_fraction(q->n[0].real, fraction_at(q, 1), &order);
    q->truth = pf_order_satisfies(order, comparison);
    return answered;
}

static bool compare_decimal(question *q, pf_comparison comparison)
{
    return pfs_compare_decimal(&q->call, q->n[0].real, comparison, decimal_at(q, 1), &q->truth);
}

/* Only equal numbers are bound to hash equally. */
static bool give_equal_hashes(question *q, bool compared)
{
    q->call.exception = NULL;
    return give_truth(q, compared && q->truth);
}

static bool answer_to_fraction(question *q)
{
    char text[PFS_EXACT_TEXT_SIZE];
    return pfs_fraction_text(&q->call, q->n[0].real, text) && give_str(q, text);
}

static bool answer_to_decimal(question *q)
{
    char text[PFS_EXACT_TEXT_SIZE];
    pfs_decimal_text(q->n[0].real, text);
    return give_str(q, text);
}

#define COMPARE(name, comparison)                                                                  \
    ANSWER(fraction_##name, give_truth(q, compare_fraction(q, comparison)))                        \
    ANSWER(decimal_##name, give_truth(q, compare_decimal(q, comparison)))

ANSWER(int_pow, REAL(pfs_int_power, q->n[0].integer, q->n[1].integer))
ANSWER(int_format, give_formatted(q, 0, pfs_int_under_format, pf_format))
ANSWER(int_percent, give_formatted(q, 1, pfs_int_under_percent, pf_percent))
ANSWER(from_fraction, REAL(pfs_fraction_to_float, fraction_at(q, 0)))
ANSWER(from_decimal, REAL(pfs_decimal_to_float, decimal_at(q, 0)))
COMPARE(lt, PF_LT)
COMPARE(le, PF_LE)
COMPARE(eq, PF_EQ)
COMPARE(ne, PF_NE)
COMPARE(gt, PF_GT)
COMPARE(ge, PF_GE)
ANSWER(fraction_hash, give_equal_hashes(q, compare_fraction(q, PF_EQ)))
ANSWER(decimal_hash, give_equal_hashes(q, compare_decimal(q, PF_EQ)))

/* json */

static bool append_json(question *q, pfs_number number, bool allow_nan, GString *json)
{
    char text[PF_REPR_SIZE];
    if (number.kind == PFS_BOOL) {
        g_string_append(json, number.integer.count > 0 ? "true" : "false");
    } else if (number.kind == PFS_INT && number.integer.count <= PF_WIDE_INT_LIMBS) {
        fs_python_int(json, number.integer);
    } else if (number.kind == PFS_FLOAT && pfs_json_write(&q->call, number.real, allow_nan, text)) {
        g_string_append(json, text);
    } else {
        return false;
    }
    return true;
}

static bool give_json(question *q, const char *before, const char *after, bool allow_nan)
{
    const bool is_list = q->values[0].kind == FS_LIST;
    const pfs_list list = is_list ? q->lists[0] : (pfs_list){q->n, 1};
    g_autoptr(GString) json = g_string_new(is_list ? "[" : before);
    for (size_t i = 0; i < list.count; i++) {
        if (!append_json(q, list.items[i], allow_nan, g_string_append(json, i > 0 ? ", " : ""))) {
            return false;
        }
    }
    return give_str(q, g_string_append(json, is_list ? "]" : after)->str);
}

static bool answer_loads(question *q)
{
    const fs_text text = q->values[0].text;
    const size_t capacity = MIN(text.length / 2 + 1, FS_MAX_LIST);
    pfs_document document = {fs_arena_take(q->arena, capacity * sizeof(pfs_result)),
                             .capacity = capacity};
    if (!pfs_json_read(&q->call, text.bytes, text.length, &document)) {
        return false;
    }
    pfs_number *items = new_numbers(q, document.count);
    for (size_t i = 0; i < document.count; i++) {
        items[i] = view_of(&document.numbers[i]);
    }
    return document.is_array ? give_list(q, items, document.count) : give_number(q, items[0]);
}

ANSWER(dumps, give_json(q, "", "", true))
ANSWER(dumps_finite, give_json(q, "", "", false))
ANSWER(dumps_key, give_json(q, "{\"", "\": 0}", true))

void fs_stdlib_answer(const pf_profile *profile, size_t row, const fs_request *request,
                      fs_arena *arena, GString *reply)
{
    static answer_function *const answers[] = {
#define FS_OPERATION(name, ...) answer_##name,
#include "protocol/stdlib.def"
#undef FS_OPERATION
    };
    question q = {
        {.profile = profile}, request->operands, request->count, .arena = arena, .reply = reply};
    for (size_t i = 0; i < request->count; i++) {
        q.n[i] = number_of(&request->operands[i]);
        q.lists[i] = list_of(&q, request->operands[i].list);
    }
    const size_t start = reply->len;
    fs_put_word(reply, "ok");
    if (answers[row](&q)) {
        return;
    }
    g_string_truncate(reply, start);
    if (q.call.exception == NULL) {
        fs_put_word(reply, "unsupported");
    } else {
        fs_put_raise(reply, q.call.exception, q.call.message[0] != '\0' ? q.call.message : NULL);
    }
}
