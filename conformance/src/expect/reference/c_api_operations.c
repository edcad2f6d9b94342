/* The reference's version of each call in protocol/c_api.def. */
#include <float.h>
#include <math.h>
#include <pyfloat/text.h>

#include "expect/reference/functions.h"
#include "expect/reference/operand.h"

enum { SIGN = 1, ADD_DOT_0 = 2, ALT = 4, ALL_FLAGS = 7 };

static pf_object *as_single(pf_heap *heap, pf_object *number)
{
    double x = 0;
    return pf_object_as_double(heap, number, &x) ? pf_float_new(heap, fs_cast_to_single(x)) : NULL;
}

/* Takes over `result`. */
static pf_object *is_declined(pf_heap *heap, pf_object *result)
{
    pf_object *declined =
        result != NULL ? pf_bool(heap, pf_is_exactly(result, &pf_not_implemented_type)) : NULL;
    pf_release(heap, result);
    return declined;
}

/* clang-format off */
DEFINE(PyFloat_FromDouble, pf_float_new(heap, pf_float_value(a[0])))
DEFINE(PyFloat_AS_DOUBLE, pf_float_new(heap, pf_float_value(a[0])))
DEFINE(PyFloat_Check, pf_bool(heap, pf_is_instance(a[0], &pf_float_type)))
DEFINE(PyFloat_CheckExact, pf_bool(heap, pf_is_exactly(a[0], &pf_float_type)))
DEFINE(PyFloat_GetMax, pf_float_new(heap, DBL_MAX))
DEFINE(PyFloat_GetMin, pf_float_new(heap, DBL_MIN))
DEFINE(nb_add_declines, is_declined(heap, pf_is_instance(a[0], &pf_float_type)
    ? pf_float_type.number.forward[PF_ADD](heap, PF_ADD, a[0], a[1])
    : pf_float_type.number.reflected[PF_ADD](heap, PF_ADD, a[1], a[0])))
DEFINE(tp_richcompare_declines, is_declined(heap, pf_float_type.compare(heap, PF_LT, a[0], a[1])))
DEFINE(PyArg_ParseTuple_f, as_single(heap, a[0]))
DEFINE(Py_BuildValue_d, pf_float_new(heap, pf_float_value(a[0])))
DEFINE(Py_BuildValue_f, as_single(heap, a[0]))
DEFINE(T_FLOAT_set, as_single(heap, a[0]))
DEFINE(T_FLOAT_get, as_single(heap, a[0]))
DEFINE(T_DOUBLE_get, pf_float_new(heap, pf_float_value(a[0])))
/* clang-format on */

OPERATION(PyFloat_GetInfo)
{
    pf_object *fields[FS_FLOAT_INFO_COUNT];
    for (size_t i = 0; i < FS_FLOAT_INFO_COUNT; i++) {
        fields[i] = fs_float_info_field(heap, i);
    }
    return fs_tuple_of(heap, fields, FS_FLOAT_INFO_COUNT);
}

/* This is float() of the same object, had its type no methods that convert it. */
OPERATION(PyFloat_FromString)
{
    const bool is_text = pf_is_instance(a[0], &pf_str_type) || pf_is_instance(a[0], &pf_bytes_type);
    const pf_type bare = pf_subtype(is_text ? a[0]->type->base : &pf_object_type, a[0]->type->name);
    size_t length = 0;
    const char *text = is_text ? pf_text_value(a[0], &length) : NULL;
    pf_object *operand =
        is_text ? pf_text_new(heap, &bare, text, length) : pf_object_new(heap, &bare);
    pf_object *result = operand != NULL ? pf_float_construct(heap, &pf_float_type, operand) : NULL;
    pf_release(heap, operand);
    return result;
}

/* The length of the longest start that is a float without blanks or underscores; perhaps 0. */
static size_t numeral_length(const char *text)
{
    const char *at = text + (*text == '+' || *text == '-');
    static const char *const words[] = {"infinity", "inf", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strncasecmp(at, words[i], strlen(words[i])) == 0) {
            return (size_t)(at - text) + strlen(words[i]);
        }
    }
    const size_t whole = strspn(at, G_CSET_DIGITS);
    const size_t fraction = at[whole] == '.' ? strspn(at + whole + 1, G_CSET_DIGITS) : 0;
    at += whole + (at[whole] == '.') + fraction;
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        at = g_ascii_isdigit(*exponent) ? exponent + strspn(exponent, G_CSET_DIGITS) : at;
    }
    return whole + fraction > 0 ? (size_t)(at - text) : 0;
}

static pf_object *string_to_double(pf_heap *heap, pf_object *const *a, bool has_end_pointer)
{
    size_t size = 0;
    const char *text = pf_text_value(a[0], &size);
    const size_t length = numeral_length(text);
    double x = 0;
    if ((!has_end_pointer && text[length] != '\0') || pf_parse_bytes(text, length, &x) != PF_OK) {
        return pf_raise(heap, PF_VALUE_ERROR, "could not convert string to float");
    }
    if (isinf(x) && !g_ascii_isalpha(text[length - 1]) && pf_int_value(a[1]).count > 0) {
        return pf_raise(heap, PF_OVERFLOW_ERROR, "value too large to convert to float");
    }
    pf_object *number = pf_float_new(heap, x);
    return has_end_pointer
               ? fs_tuple_of(heap, (pf_object *[]){number, fs_new_int(heap, (int64_t)length)}, 2)
               : number;
}

DEFINE(PyOS_string_to_double, string_to_double(heap, a, false))
DEFINE(PyOS_string_to_double_errno, string_to_double(heap, a, false))
DEFINE(PyOS_string_to_double_end, string_to_double(heap, a, true))

static bool is_code_and_precision(const char *spec, size_t length)
{
    return length == 1 ? *spec == 'r'
                       : length >= 3 && length <= 5 && *spec == '.' &&
                             strspn(spec + 1, G_CSET_DIGITS) == length - 2 &&
                             strspn(spec + length - 1, "eEfFgG") == 1;
}

/* What format() has no spec for: 'r' without ADD_DOT_0, 'f' with it, and 'G' with it. */
static void finish_text(GString *text, char code, uint64_t flags)
{
    if (code == 'r' && !(flags & ADD_DOT_0) && g_str_has_suffix(text->str, ".0")) {
        g_string_truncate(text, text->len - (flags & ALT ? 1 : 2));
    }
    if (g_ascii_tolower(code) == 'f' && (flags & ADD_DOT_0) && strpbrk(text->str, "nN") == NULL) {
        g_string_append(text, strchr(text->str, '.') == NULL     ? ".0"
                              : g_str_has_suffix(text->str, ".") ? "0"
                                                                 : "");
    }
    if (code == 'G') {
        g_string_ascii_up(text);
    }
}

/* A format() without a type is 'r' or 'g' with ADD_DOT_0. */
static pf_object *double_to_string(pf_heap *heap, pf_object *const *a, const char *z_option)
{
    size_t length = 0;
    const char *given = pf_text_value(a[1], &length);
    const pf_int bits = pf_int_value(a[2]);
    const uint64_t flags = bits.count > 0 ? bits.limbs[0] : 0;
    if (!is_code_and_precision(given, length) || bits.negative || bits.count > 1 ||
        flags > ALL_FLAGS) {
        return fs_left_open(heap);
    }
    const char code = given[length - 1];
    const bool has_no_type = code == 'r' || (g_ascii_tolower(code) == 'g' && (flags & ADD_DOT_0));
    g_autofree char *spec =
        g_strdup_printf("%s%s%s%.*s", flags & SIGN ? "+" : "", z_option, flags & ALT ? "#" : "",
                        (int)length - has_no_type, given);
    const double x = pf_float_value(a[0]);
    char buffer[2 * (DBL_MAX_10_EXP + 1000)];
    pf_output output = {buffer, .capacity = sizeof buffer};
    if (pf_format(pf_heap_profile(heap), x, spec, strlen(spec), &output) != PF_OK) {
        return fs_left_open(heap);
    }
    g_autoptr(GString) text = g_string_new_len(buffer, (gssize)output.length);
    finish_text(text, code, flags);
    pf_object *results[] = {pf_text_new(heap, &pf_str_type, text->str, text->len),
                            fs_new_int(heap, isnan(x) ? 2 : isinf(x) != 0)};
    return fs_tuple_of(heap, results, 2);
}

DEFINE(PyOS_double_to_string, double_to_string(heap, a, ""))
DEFINE(PyOS_double_to_string_no_neg_0, double_to_string(heap, a, "z"))
