/* What an int, an instance of a subclass or a signalling NaN brings to any operation. */
#include "expect/rules/areas.h"

static bool is_signalling(const fs_value *value)
{
    return fs_is_a_nan(value) && (fs_bits_of(value->real) >> 51 & 1) == 0;
}

/* IEEE 754 signals an invalid operation here, and its result is a NaN. */
static void add_signalling_leeway(const fs_view *v)
{
    fs_allow_exception(v, "OBJ-6");
    const bool computes = v->request->operation->policy != FS_MATCH_EXACT;
    if (fs_result_of(v->expected, FS_FLOAT) != NULL && (computes || isnan(v->result))) {
        fs_allow_float(v, "OBJ-6", NAN);
    }
}

static void add_subclass_leeway(const fs_view *v, size_t index)
{
    const fs_value *operand = &v->request->operands[index];
    const fs_method *method = fs_method_of(operand, "float");
    const char *rule = fs_is_asked(v, "as_double pack") ? "CONS-16" : "OBJ-5";
    if (method != NULL && method->action <= FS_RETURN_SUBCLASS && method->result.kind == FS_FLOAT) {
        const fs_reply converted = fs_ask_with(v, index, method->result);
        fs_allow_reply(v, rule, &converted);
    } else if (method != NULL) {
        fs_allow_exception(v, rule);
    }
    if (fs_stored(operand)->kind == FS_FLOAT && fs_result_of(v->expected, FS_FLOAT) != NULL) {
        const fs_object instance = {.base = fs_as_value(v->result)};
        fs_allow_value(v, "OBJ-5", (fs_value){.kind = FS_OBJECT, .object = &instance});
    }
}

void fs_add_operand_leeway(const fs_view *v)
{
    if (fs_any_operand(v, is_signalling)) {
        add_signalling_leeway(v);
    }
    /* IEEE 754 fixes the sign of a NaN only for the operations on that bit. */
    if (v->request->operation->policy == FS_MATCH_EXACT && v->expected->count == 1 &&
        fs_is_a_nan(fs_stored(v->expected->values)) &&
        !fs_is_asked(v, "neg pos abs fabs copysign")) {
        const fs_object plain = {.base = fs_as_value(NAN)};
        fs_allow_value(v, "OBJ-6",
                       v->expected->values->kind == FS_OBJECT
                           ? (fs_value){.kind = FS_OBJECT, .object = &plain}
                           : plain.base);
    }
    for (size_t i = 0; i < v->request->count && !fs_is_asked(v, "float float_subclass"); i++) {
        const fs_value *operand = &v->request->operands[i];
        if (operand->kind == FS_OBJECT && (fs_stored(operand)->kind & FS_ANY_NUMBER)) {
            add_subclass_leeway(v, i);
        }
    }
}

bool fs_refuses_subclass(const fs_view *v, const fs_reply *actual)
{
    bool has_subclass = false;
    for (size_t i = 0; i < v->request->count; i++) {
        const fs_value *operand = &v->request->operands[i];
        has_subclass |= operand->kind == FS_OBJECT && (fs_stored(operand)->kind & FS_ANY_NUMBER) &&
                        operand->object->method_count == 0;
    }
    /* A host language such as JavaScript makes a NaN of an object that it takes for no number. */
    const fs_value *given = fs_result_of(actual, FS_FLOAT);
    const bool gives_stray_nan = given != NULL && fs_is_a_nan(given) &&
                                 !fs_any_operand(v, fs_is_nonfinite) &&
                                 (fs_raises(v->expected, NULL) || !isnan(v->result));
    return has_subclass && (fs_raises(actual, "TypeError") || gives_stray_nan) &&
           !fs_raises(v->expected, "TypeError");
}

static bool gives_with(const fs_view *v, size_t index, double x, const fs_reply *actual)
{
    const fs_reply reply = fs_ask_with(v, index, fs_as_value(x));
    return fs_same_reply(&reply, actual);
}

/* Whether the answer is the right one for an int that was cut to 32 or 64 bits or rounded the
 * wrong way, or lies between those for the floats beside it, as it does if the int stayed exact. */
static bool misconverts(const fs_view *v, size_t index, const fs_reply *actual)
{
    const fs_value *operand = fs_stored(&v->request->operands[index]);
    const double x = fs_number_of(operand);
    /* An exception, a zero or a NaN has too many other explanations. */
    if (fabs(x) < 0x1p24 || actual->form != FS_REPLY_OK || actual->count == 0 ||
        fs_is_special(&actual->values[actual->count - 1])) {
        return false;
    }
    const uint64_t low =
        operand->integer.negative ? -operand->integer.limbs[0] : operand->integer.limbs[0];
    const double wrong[] = {(double)(int64_t)low, (double)(int32_t)low, (double)(float)x};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        if (wrong[i] != x && gives_with(v, index, wrong[i], actual)) {
            return true;
        }
    }
    if (!fs_is_rounded_int(operand)) {
        return false;
    }
    const fs_reply below = fs_ask_with(v, index, fs_as_value(nextafter(x, -INFINITY)));
    const fs_reply above = fs_ask_with(v, index, fs_as_value(nextafter(x, INFINITY)));
    const double given = fs_float_of(actual);
    return fs_same_reply(&below, actual) || fs_same_reply(&above, actual) ||
           (fs_is_asked(v, "add sub mul truediv floordiv") &&
            (fs_float_of(&below) < given
                 ? given < fs_float_of(&above)
                 : given > fs_float_of(&above) && given < fs_float_of(&below)));
}

bool fs_mishandles_int(const fs_view *v, const fs_reply *actual)
{
    for (size_t i = 0; i < v->request->count; i++) {
        if (fs_is_an_int(fs_stored(&v->request->operands[i])) &&
            (fs_raises(actual, "TypeError") ||
             (fs_result_of(v->expected, FS_FLOAT) && fs_result_of(actual, FS_INTEGER) &&
              fs_number_of(actual->values) == v->result) ||
             misconverts(v, i, actual))) {
            return true;
        }
    }
    return false;
}
