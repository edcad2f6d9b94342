/* The reference's version of each operation of the float type. */
#include "expect/reference/functions.h"
#include "expect/reference/operand.h"

/* Takes over `result`. */
static pf_object *is_same(pf_heap *heap, pf_object *result, const pf_object *operand)
{
    pf_object *same = result != NULL ? pf_bool(heap, result == operand) : NULL;
    pf_release(heap, result);
    return same;
}

/* clang-format off */
DEFINE(float, pf_float_construct(heap, &pf_float_type, a[0]))
DEFINE(float_subclass, pf_float_construct(heap, fs_plain_subtype(&pf_float_type), a[0]))
DEFINE(from_number, pf_float_from_number(heap, &pf_float_type, a[0]))

DEFINE(lt, pf_object_compare(heap, PF_LT, a[0], a[1]))
DEFINE(le, pf_object_compare(heap, PF_LE, a[0], a[1]))
DEFINE(eq, pf_object_compare(heap, PF_EQ, a[0], a[1]))
DEFINE(ne, pf_object_compare(heap, PF_NE, a[0], a[1]))
DEFINE(gt, pf_object_compare(heap, PF_GT, a[0], a[1]))
DEFINE(ge, pf_object_compare(heap, PF_GE, a[0], a[1]))

DEFINE(add, pf_object_binary(heap, PF_ADD, a[0], a[1]))
DEFINE(sub, pf_object_binary(heap, PF_SUBTRACT, a[0], a[1]))
DEFINE(mul, pf_object_binary(heap, PF_MULTIPLY, a[0], a[1]))
DEFINE(truediv, pf_object_binary(heap, PF_TRUE_DIVIDE, a[0], a[1]))
DEFINE(floordiv, pf_object_binary(heap, PF_FLOOR_DIVIDE, a[0], a[1]))
DEFINE(mod, pf_object_binary(heap, PF_REMAINDER, a[0], a[1]))
DEFINE(divmod, pf_object_binary(heap, PF_DIVMOD, a[0], a[1]))
DEFINE(pow, count == 3 ? pf_object_power(heap, a[0], a[1], a[2])
                       : pf_object_binary(heap, PF_POWER, a[0], a[1]))
DEFINE(neg, pf_object_unary(heap, PF_NEGATIVE, a[0]))
DEFINE(pos, pf_object_unary(heap, PF_POSITIVE, a[0]))
DEFINE(abs, pf_object_unary(heap, PF_ABSOLUTE, a[0]))
DEFINE(bool, pf_object_unary(heap, PF_TRUTH, a[0]))

DEFINE(trunc, pf_float_to_int(heap, a[0], PF_TOWARD_ZERO))
DEFINE(floor, pf_float_to_int(heap, a[0], PF_DOWNWARD))
DEFINE(ceil, pf_float_to_int(heap, a[0], PF_UPWARD))
DEFINE(round, pf_float_round(heap, a[0], a[1]))
DEFINE(is_integer, pf_bool(heap, pf_is_integer(pf_float_value(a[0]))))
DEFINE(as_integer_ratio, pf_float_as_integer_ratio(heap, a[0]))

DEFINE(repr, pf_object_repr(heap, a[0]))
DEFINE(str, pf_object_repr(heap, a[0]))
DEFINE(format, pf_float_format(heap, a[0], a[1]))
DEFINE(percent, pf_float_percent(heap, a[1], a[0]))
DEFINE(hex, pf_float_hex(heap, a[0]))
DEFINE(fromhex, pf_float_from_hex(heap, &pf_float_type, a[0]))

DEFINE(real, pf_float_real(heap, a[0]))
DEFINE(imag, pf_float_imag(heap, a[0]))
DEFINE(conjugate, pf_float_real(heap, a[0]))
DEFINE(getnewargs, pf_float_getnewargs(heap, a[0]))
DEFINE(float_method, pf_object_unary(heap, PF_AS_FLOAT, a[0]))
DEFINE(getformat, pf_float_getformat(heap, a[0]))
DEFINE(sizeof, fs_new_int(heap, (int64_t)(sizeof(pf_float_object) - sizeof(pf_object))))
DEFINE(float_is, is_same(heap, fs_reference_float(heap, a, count), a[0]))
DEFINE(pos_is, is_same(heap, fs_reference_pos(heap, a, count), a[0]))
DEFINE(real_is, is_same(heap, fs_reference_real(heap, a, count), a[0]))
DEFINE(conjugate_is, is_same(heap, fs_reference_conjugate(heap, a, count), a[0]))
/* clang-format on */

static void keep_warning(void *kept, pf_object *message)
{
    *(pf_object **)kept = pf_retain(message);
}

OPERATION(float_warnings)
{
    pf_object *warning = NULL; /* A conversion gives at most one. */
    pf_on_warning(heap, keep_warning, &warning);
    pf_object *number = fs_reference_float(heap, a, count);
    pf_on_warning(heap, NULL, NULL);
    pf_object *warnings = number != NULL ? pf_tuple_new(heap, &warning, warning != NULL) : NULL;
    pf_release(heap, number);
    pf_release(heap, warning);
    return warnings;
}

OPERATION(as_double)
{
    double value = 0;
    return pf_object_as_double(heap, a[0], &value) ? pf_float_new(heap, value) : NULL;
}

OPERATION(hash)
{
    int64_t hash = 0;
    return pf_object_hash(heap, a[0], &hash) ? fs_new_int(heap, hash) : NULL;
}

OPERATION(hash_equal)
{
    int64_t first = 0;
    int64_t second = 0;
    return pf_object_hash(heap, a[0], &first) && pf_object_hash(heap, a[1], &second)
               ? pf_bool(heap, first == second)
               : NULL;
}

OPERATION(int)
{
    pf_object *result = pf_object_unary(heap, PF_AS_INT, a[0]);
    if (result == NULL || pf_is_exactly(result, &pf_int_type)) {
        return result;
    }
    pf_release(heap, result);
    return fs_left_open(heap); /* What int() makes of a bad __int__. */
}

static bool read_code(const pf_object *str, pf_packing *packing, pf_byte_order *order)
{
    size_t length = 0;
    const char *code = pf_text_value(str, &length);
    if (length != 2 || strspn(code, "<>!") != 1 || strspn(code + 1, "efd") != 1) {
        return false;
    }
    *order = code[0] == '<' ? PF_LITTLE_ENDIAN : PF_BIG_ENDIAN;
    *packing = code[1] == 'e' ? PF_HALF : code[1] == 'f' ? PF_SINGLE : PF_DOUBLE;
    return true;
}

OPERATION(pack)
{
    pf_packing packing;
    pf_byte_order order;
    return read_code(a[0], &packing, &order) ? pf_object_pack(heap, a[1], packing, order)
                                             : fs_left_open(heap);
}

OPERATION(unpack)
{
    pf_packing packing;
    pf_byte_order order;
    return read_code(a[0], &packing, &order) ? pf_object_unpack(heap, a[1], packing, order)
                                             : fs_left_open(heap);
}
