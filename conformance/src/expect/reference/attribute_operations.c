/* The reference's version of a float's attributes by name, and of what a float refuses. */
#include <math.h>

#include "expect/reference/functions.h"
#include "expect/reference/operand.h"
#include "protocol/operation.h"

typedef struct attribute {
    const char *name;
    fs_reference_function *call; /* NULL if call_method does not */
    unsigned arguments;          /* a bit for each number of them that a case may give */
    int since;
} attribute;

static FS_REFERENCE_HEAD(new_of_same_type)
{
    return pf_float_construct(heap, a[0]->type, a[1]);
}

static FS_REFERENCE_HEAD(initialise)
{
    return pf_none(heap);
}

/* Any Python hashes a small whole number as itself. */
static FS_REFERENCE_HEAD(small_hash)
{
    const double x = pf_float_value(a[0]);
    return x >= 0 && x < 1e6 && pf_is_integer(x) ? fs_reference_hash(heap, a, count)
                                                 : fs_left_open(heap);
}

#define OF_A_STR(name, result)                                                                     \
    static FS_REFERENCE_HEAD(name)                                                                 \
    {                                                                                              \
        return pf_is_exactly(a[1], &pf_str_type) ? (result) : fs_left_open(heap);                  \
    }

/* clang-format off */
OF_A_STR(from_hex, pf_float_from_hex(heap, a[0]->type, a[1]))
OF_A_STR(format, pf_float_format(heap, a[0], a[1]))
OF_A_STR(get_format, pf_float_getformat(heap, a[1]))

#define METHOD(name) {"__" #name "__", fs_reference_##name, 1, 0}
#define PRESENT(name) {"__" #name "__", NULL, 0, 0}

/* dir(float), less the binary operators and the internals of CPython's layout and test suite. */
static const attribute attributes[] = {
    METHOD(abs), METHOD(neg), METHOD(pos), METHOD(int), METHOD(trunc), METHOD(repr), METHOD(str),
    METHOD(getnewargs), {"__bool__", fs_reference_bool, 1, 0},
    {"__float__", fs_reference_float_method, 1, 0}, {"__round__", fs_reference_round, 3, 0},
    {"__floor__", NULL, 0, 9}, {"__ceil__", NULL, 0, 9},
    {"__hash__", small_hash, 1, 0}, {"__format__", format, 2, 0}, {"__getformat__", get_format, 2, 0},
    {"__class__", new_of_same_type, 3, 0}, {"__init__", initialise, 1, 0},
    {"as_integer_ratio", fs_reference_as_integer_ratio, 1, 0}, {"hex", fs_reference_hex, 1, 0},
    {"conjugate", fs_reference_conjugate, 1, 0}, {"is_integer", fs_reference_is_integer, 1, 0},
    {"fromhex", from_hex, 2, 0}, {"from_number", NULL, 0, 14},
    {"real", NULL, 0, 0}, {"imag", NULL, 0, 0}, {"__getstate__", NULL, 0, 11},
    PRESENT(delattr), PRESENT(dir), PRESENT(doc), PRESENT(getattribute), PRESENT(init_subclass),
    PRESENT(new), PRESENT(reduce), PRESENT(reduce_ex), PRESENT(setattr), PRESENT(subclasshook)};

/* In the orders of pf_operator and pf_comparison. */
static const char *const forward[] = {"__add__", "__sub__", "__mul__", "__truediv__", "__floordiv__",
    "__mod__", "__divmod__", "__pow__", NULL};
static const char *const reflected[] = {"__radd__", "__rsub__", "__rmul__", "__rtruediv__",
    "__rfloordiv__", "__rmod__", "__rdivmod__", "__rpow__", NULL};
static const char *const comparisons[] = {"__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__", NULL};

/* What an int or a container has, and a float does not. */
static const char *const absent[] = {"__index__", "__invert__", "__lshift__", "__rlshift__", "__rshift__",
    "__and__", "__or__", "__ror__", "__xor__", "__matmul__", "__iadd__", "__len__", "__iter__",
    "__getitem__", "bit_length", "numerator", "denominator", "to_bytes", NULL};
/* clang-format on */

/* The name in a[1]; NULL if it holds a NUL, or if the class of a[0] has methods of its own. */
static const char *name_in(pf_object *const *a)
{
    size_t length = 0;
    const char *name = pf_text_value(a[1], &length);
    const fs_object *object = a[0]->type->context;
    return strlen(name) == length && (object == NULL || object->method_count == 0) ? name : NULL;
}

static int place_in(const char *const *names, const char *name)
{
    int place = 0;
    while (names[place] != NULL && g_strcmp0(names[place], name) != 0) {
        place++;
    }
    return names[place] != NULL ? place : -1;
}

static const attribute *find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        if (g_strcmp0(attributes[i].name, name) == 0) {
            return &attributes[i];
        }
    }
    return NULL;
}

OPERATION(has_attribute)
{
    const char *name = name_in(a);
    if (find(name) != NULL) {
        return pf_bool(heap, fs_minor_of(heap) >= find(name)->since);
    }
    const bool is_operator = place_in(forward, name) >= 0 || place_in(reflected, name) >= 0 ||
                             place_in(comparisons, name) >= 0;
    return is_operator || place_in(absent, name) >= 0 ? pf_bool(heap, is_operator)
                                                      : fs_left_open(heap);
}

/* The last bit of any other power depends on the C library. */
static bool is_exact_power(const pf_object *base, const pf_object *exponent)
{
    const pf_object *const operands[] = {base, exponent};
    bool is_exact = true;
    for (size_t i = 0; i < 2; i++) {
        double x = pf_is_instance(operands[i], &pf_float_type) ? pf_float_value(operands[i]) : 0;
        is_exact &= !pf_is_instance(operands[i], &pf_int_type) ||
                    pf_from_int(pf_int_value(operands[i]), &x) == PF_OK;
        is_exact &= x >= 0 && x <= 8 && pf_is_integer(x);
    }
    return is_exact;
}

OPERATION(call_method)
{
    const char *name = name_in(a);
    const attribute *method = find(name);
    if (method != NULL && (method->arguments >> (count - 2) & 1)) {
        return method->call(heap, (pf_object *[]){a[0], a[2], NULL}, count - 1);
    }
    const int op = MAX(place_in(forward, name), place_in(reflected, name));
    if (count == 3 && op >= 0 && (op != PF_POWER || is_exact_power(a[0], a[2]))) {
        const pf_number_methods *slots = &a[0]->type->number;
        return (name[2] == 'r' ? slots->reflected : slots->forward)[op](heap, (pf_operator)op, a[0],
                                                                        a[2]);
    }
    const int comparison = place_in(comparisons, name);
    return count == 3 && comparison >= 0
               ? a[0]->type->compare(heap, (pf_comparison)comparison, a[0], a[2])
               : fs_left_open(heap);
}

static pf_object *refuse(pf_heap *heap)
{
    return pf_raise(heap, PF_TYPE_ERROR, "a float does not support this");
}

/* A bit for each number of arguments that the operations pass to a function of math. Every bit is
 * set if it takes any number, and none if some version lacks it. */
static unsigned counts_taken_by(const pf_object *name)
{
    static const char *const arguments[] = {"*a", "a", "a, b", "a, b, c"};
    size_t length = 0;
    const char *function = pf_text_value(name, &length);
    unsigned counts = 0;
    for (size_t n = 0; n < G_N_ELEMENTS(arguments) && strlen(function) == length; n++) {
        g_autofree char *call = g_strdup_printf("math.%s(%s)", function, arguments[n]);
        for (const fs_operation *each = fs_operations; each < fs_operations + fs_operation_count;
             each++) {
            if (g_strcmp0(each->expressions[MAX(n, 1)], call) == 0) {
                counts |= n == 0 ? UINT_MAX : (unsigned)(each->since == 0) << n;
            }
        }
    }
    return counts;
}

OPERATION(math_miscount)
{
    const unsigned taken = counts_taken_by(a[0]);
    const pf_int n = pf_int_value(a[1]);
    const uint64_t given = n.count == 0 ? 0 : n.limbs[0];
    return taken == 0 || n.negative || n.count > 1 || given > 8 || (taken >> given & 1)
               ? fs_left_open(heap)
               : pf_raise(heap, PF_TYPE_ERROR, "wrong number of arguments");
}

/* An empty str is a sequence without any wrong item. */
static bool is_never_numeric(const pf_object *argument)
{
    size_t length = 1;
    if (pf_is_exactly(argument, &pf_str_type)) {
        pf_text_value(argument, &length);
    }
    return !pf_is_instance(argument, &pf_float_type) && length > 0;
}

/* A first argument that is not positive may be refused before the second is looked at. */
OPERATION(math_mistyped)
{
    const bool is_refused = is_never_numeric(a[1]) ||
                            (count == 3 && is_never_numeric(a[2]) &&
                             pf_is_instance(a[1], &pf_float_type) && pf_float_value(a[1]) > 0);
    return is_refused && (counts_taken_by(a[0]) >> (count - 1) & 1)
               ? pf_raise(heap, PF_TYPE_ERROR, "not a number")
               : fs_left_open(heap);
}

/* clang-format off */
DEFINE(floor_method, pf_float_to_int(heap, a[0], PF_DOWNWARD))
DEFINE(ceil_method, pf_float_to_int(heap, a[0], PF_UPWARD))
DEFINE(subclass_from_number, pf_float_from_number(heap, fs_plain_subtype(&pf_float_type), a[0]))
DEFINE(shift_left, refuse(heap))
DEFINE(shift_right, refuse(heap))
DEFINE(bits_and, refuse(heap))
DEFINE(bits_xor, refuse(heap))
DEFINE(bits_invert, refuse(heap))
DEFINE(as_index, refuse(heap))
DEFINE(float_of_two, refuse(heap))
DEFINE(float_keyword, refuse(heap))
/* clang-format on */
