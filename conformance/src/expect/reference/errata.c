#include "expect/reference/errata.h"

#include <math.h>
#include <pyfloat/number.h>

/* Each writes the release's wrong reply and returns true, if the request is of its kind. */
typedef bool erratum_function(fs_reference *reference, const fs_request *request, GString *reply);

static bool is_named(const fs_request *request, const char *name)
{
    return strcmp(request->operation->name, name) == 0;
}

/* A new string: the right reply, had this operand been another. */
static GString *answer_with(fs_reference *reference, const fs_request *request, size_t index,
                            fs_value operand)
{
    fs_request changed = *request;
    changed.operands[index] = operand;
    GString *reply = g_string_new(NULL);
    fs_reference_answer(reference, &changed, reply);
    return reply;
}

/* The place value of the zero, if the digits of the integer |x| end in 0, 5 and any zeros; else 0.
 */
static double place_before_tie(double x)
{
    if (!(fabs(x) < 1e15) || floor(x) != x || x == 0) {
        return 0;
    }
    double place = 1;
    while (fmod(x, place * 10) == 0) {
        place *= 10;
    }
    return fabs(x) > 100 * place && fabs(fmod(x, place * 100)) == 5 * place ? place * 10 : 0;
}

/* The library alone reads the spec. It rounds at the zero if 105 prints as 100 does, while 110 and
 * 120 differ in one character. The wrong text is theirs with a 0 there. */
static bool general_keeps_zeros(fs_reference *reference, const fs_request *request, GString *reply)
{
    const size_t index = is_named(request, "percent");
    if (index == 0 && !is_named(request, "format") && !is_named(request, "PyOS_double_to_string")) {
        return false;
    }
    const fs_value *number = &request->operands[index];
    const double x = (number->kind == FS_OBJECT ? number->object->base : *number).real;
    const double step = copysign(place_before_tie(x), x);
    if (step == 0) {
        return false;
    }
    fs_value near = {.kind = FS_FLOAT, .real = x - step / 2};
    g_autoptr(GString) right = answer_with(reference, request, index, *number);
    g_autoptr(GString) below = answer_with(reference, request, index, near);
    near.real += step;
    g_autoptr(GString) wrong = answer_with(reference, request, index, near);
    near.real += step;
    g_autoptr(GString) next = answer_with(reference, request, index, near);
    size_t at = 0;
    while (at < wrong->len && wrong->str[at] == next->str[at]) {
        at++;
    }
    if (at == wrong->len || !g_string_equal(right, below)) {
        return false;
    }
    wrong->str[at] = '0';
    const bool differs = !g_string_equal(wrong, right);
    g_string_append(reply, differs ? wrong->str : "");
    return differs;
}

/* An int under a float format shares it. */
static bool int_keeps_zeros(fs_reference *reference, const fs_request *request, GString *reply)
{
    const size_t index = is_named(request, "int_percent");
    fs_request as_float = *request;
    fs_value *number = &as_float.operands[index];
    if ((index == 0 && !is_named(request, "int_format")) ||
        pf_from_int(request->operands[index].integer, &number->real) != PF_OK) {
        return false;
    }
    *number = (fs_value){FS_FLOAT, .real = number->real};
    as_float.operation = fs_operation_of(index == 0 ? "format" : "percent");
    return general_keeps_zeros(reference, &as_float, reply);
}

/* Half the least double should round to zero, but does not when its only set bit is the top one of
 * the first digit. It is that if it gives zero with an 8 there, and the least double with a 9. */
static bool fromhex_misrounds_tie(fs_reference *reference, const fs_request *request,
                                  GString *reply)
{
    if (!is_named(request, "fromhex")) {
        return false;
    }
    fs_value operand = request->operands[0];
    g_autoptr(GString) text = g_string_new_len(operand.text.bytes, (gssize)operand.text.length);
    char *prefix = strpbrk(text->str, "xX");
    char *first = strpbrk(prefix != NULL ? prefix : text->str, G_CSET_DIGITS "abcdefABCDEF");
    if (first == NULL || *first != '8') {
        return false;
    }
    g_autoptr(GString) right = answer_with(reference, request, 0, operand);
    *first = '9';
    operand.text.bytes = text->str;
    g_autoptr(GString) above = answer_with(reference, request, 0, operand);
    const bool is_tie = g_str_has_suffix(right->str, "000000000000000") &&
                        !g_string_equal(right, above) &&
                        (strcmp(above->str, "ok f:0000000000000001") == 0 ||
                         strcmp(above->str, "ok f:8000000000000001") == 0);
    g_string_append(reply, is_tie ? above->str : "");
    return is_tie;
}

static bool unpack_quiets_nan(fs_reference *reference, const fs_request *request, GString *reply)
{
    if (!is_named(request, "unpack") || strcmp(request->operands[0].text.bytes, "<f") != 0 ||
        request->operands[1].text.length != PF_SINGLE) {
        return false;
    }
    double x;
    pf_unpack(fs_reference_profile(reference),
              (const unsigned char *)request->operands[1].text.bytes, PF_SINGLE, PF_LITTLE_ENDIAN,
              &x);
    const uint64_t quiet = UINT64_C(1) << 51;
    if (!isnan(x) || (fs_bits_of(x) & quiet)) {
        return false;
    }
    fs_put_word(reply, "ok");
    fs_put_float(reply, fs_double_of(fs_bits_of(x) | quiet));
    return true;
}

/* Later patch releases of 3.13 and 3.14 raise, as every release does for '=f'. */
static bool native_single_overflows(fs_reference *reference, const fs_request *request,
                                    GString *reply)
{
    if (!is_named(request, "native_item") || request->operands[0].text.bytes[0] == '=' ||
        strchr(request->operands[0].text.bytes, 'f') == NULL) {
        return false;
    }
    g_autoptr(GString) right = answer_with(reference, request, 0, request->operands[0]);
    if (!g_str_has_prefix(right->str, "raise OverflowError")) {
        return false;
    }
    fs_put_word(reply, "ok");
    fs_put_float(reply, copysign(INFINITY, request->operands[1].real));
    return true;
}

const char *fs_erratum_answer(fs_reference *reference, const fs_request *request, GString *reply)
{
    static const struct {
        const char *name;
        int first;
        int last;
        erratum_function *answer;
    } errata[] = {
        {"g-keeps-zeros", 6, 8, general_keeps_zeros},
        {"g-keeps-zeros", 6, 8, int_keeps_zeros},
        {"fromhex-misrounds-tie", 6, 8, fromhex_misrounds_tie},
        {"native-f-overflows", 6, 14, native_single_overflows},
        {"unpack-quiets-nan", 15, 15, unpack_quiets_nan},
    };
    const int minor = pf_profile_minor(fs_reference_profile(reference));
    for (size_t i = 0; i < G_N_ELEMENTS(errata); i++) {
        if (minor >= errata[i].first && minor <= errata[i].last &&
            errata[i].answer(reference, request, reply)) {
            return errata[i].name;
        }
    }
    return NULL;
}
