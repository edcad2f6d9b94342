/* The reference's version of storing a float, and of the constants. */
#include <math.h>
#include <pyfloat/text.h>

#include "expect/reference/functions.h"

static bool is_one_of(const pf_object *str, const char *const *texts)
{
    size_t length = 0;
    const char *text = pf_text_value(str, &length);
    return strlen(text) == length && g_strv_contains(texts, text);
}

static pf_object *through_bytes(pf_heap *heap, pf_object *number, pf_packing packing)
{
    pf_object *bytes = pf_object_pack(heap, number, packing, PF_BIG_ENDIAN);
    pf_object *result =
        bytes != NULL ? pf_object_unpack(heap, bytes, packing, PF_BIG_ENDIAN) : NULL;
    pf_release(heap, bytes);
    return result;
}

OPERATION(native_item)
{
    static const char *const codes[] = {"e", "f", "d", "@e", "@f", "@d", "=e", "=f", "=d", NULL};
    size_t length = 0;
    const char *code = pf_text_value(a[0], &length);
    return !is_one_of(a[0], codes) ? fs_left_open(heap)
                                   : through_bytes(heap, a[1],
                                                   code[length - 1] == 'e'   ? PF_HALF
                                                   : code[length - 1] == 'f' ? PF_SINGLE
                                                                             : PF_DOUBLE);
}

OPERATION(array_item)
{
    const bool is_single = is_one_of(a[0], (const char *const[]){"f", NULL});
    double x = 0;
    if (!is_single && !is_one_of(a[0], (const char *const[]){"d", NULL})) {
        return fs_left_open(heap);
    }
    return pf_object_as_double(heap, a[1], &x)
               ? pf_float_new(heap, is_single ? fs_cast_to_single(x) : x)
               : NULL;
}

static bool is_up_to(const pf_object *number, uint64_t most)
{
    const pf_int n = pf_int_value(number);
    return n.count == 0 || (n.count == 1 && !n.negative && n.limbs[0] <= most);
}

/* The first protocols of each module write the float as text. */
static pf_object *serialised(pf_heap *heap, pf_object *const *a, uint64_t last_as_text,
                             uint64_t last)
{
    if (!is_up_to(a[1], last_as_text)) {
        return is_up_to(a[1], last) ? through_bytes(heap, a[0], PF_DOUBLE) : fs_left_open(heap);
    }
    pf_object *text = pf_object_repr(heap, a[0]);
    pf_object *result = text != NULL ? pf_float_construct(heap, &pf_float_type, text) : NULL;
    pf_release(heap, text);
    return result;
}

/* Protocol -1 is the highest. */
OPERATION(pickled)
{
    return pf_compare_int(-1, pf_int_value(a[1])) == PF_EQUAL ? through_bytes(heap, a[0], PF_DOUBLE)
                                                              : serialised(heap, a, 0, 4);
}

/* clang-format off */
DEFINE(cast, fs_reference_array_item(heap, a, count))
DEFINE(unpickled, through_bytes(heap, a[0], PF_DOUBLE))
DEFINE(marshalled, serialised(heap, a, 1, 4))
/* clang-format on */

OPERATION(math_constant)
{
    static const char *const constants[][2] = {{"pi", "3.14159265358979323846264338327950288"},
                                               {"tau", "6.28318530717958647692528676655900577"},
                                               {"e", "2.71828182845904523536028747135266250"},
                                               {"inf", "inf"},
                                               {"nan", "nan"}};
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        double x = 0;
        if (is_one_of(a[0], (const char *const[]){constants[i][0], NULL}) &&
            pf_parse_bytes(constants[i][1], strlen(constants[i][1]), &x) == PF_OK) {
            return pf_float_new(heap, x);
        }
    }
    return fs_left_open(heap);
}

OPERATION(float_info)
{
    for (size_t i = 0; i < FS_FLOAT_INFO_COUNT; i++) {
        if (is_one_of(a[0], (const char *const[]){fs_float_info_names[i], NULL})) {
            return fs_float_info_field(heap, i);
        }
    }
    return fs_left_open(heap);
}
