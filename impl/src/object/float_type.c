/* The slots of float. */
#include <math.h>
#include <pyfloat/text.h>

#include "object/conversion.h"
#include "object/pair.h"

static pf_object *float_repr(pf_heap *heap, pf_object *self)
{
    char text[PF_REPR_SIZE];
    const size_t length = pf_repr(pf_float_value(self), text);
    return pf_text_new(heap, &pf_str_type, text, length);
}

static bool float_hash(pf_heap *heap, pf_object *self, int64_t *hash)
{
    if (isnan(pf_float_value(self)) && heap->profile->hashes_nan_by_identity) {
        /* The low bits of an address tell little. */
        *hash = (int64_t)((uintptr_t)self >> 4) & ((INT64_C(1) << heap->hash_width) - 1);
    } else {
        *hash = pf_hash(pf_float_value(self), heap->hash_width);
    }
    return true;
}

static pf_object *float_compare(pf_heap *heap, pf_comparison comparison, pf_object *self,
                                pf_object *other)
{
    const double x = pf_float_value(self);
    if (pf_is_instance(other, &pf_float_type)) {
        return pf_bool(heap, pf_order_satisfies(pf_compare(x, pf_float_value(other)), comparison));
    }
    if (pf_is_instance(other, &pf_int_type)) {
        return pf_bool(heap,
                       pf_order_satisfies(pf_compare_int(x, pf_int_value(other)), comparison));
    }
    return pf_not_implemented(heap);
}

static pf_object *power(pf_heap *heap, double x, double y)
{
    pf_power result;
    switch ((heap->pow != NULL ? heap->pow : pf_pow)(x, y, &result)) {
    case PF_DIVISION_BY_ZERO:
        return pf_raise(heap, PF_ZERO_DIVISION_ERROR, heap->profile->zero_to_negative_power);
    case PF_OVERFLOW:
        return pf_raise(heap, PF_OVERFLOW_ERROR,
                        result.is_complex ? "complex exponentiation"
                                          : "(34, 'Numerical result out of range')");
    default:
        return result.is_complex ? pf_complex_new(heap, result.real, result.imag)
                                 : pf_float_new(heap, result.real);
    }
}

static pf_object *divide(pf_heap *heap, pf_operator op, double x, double y)
{
    const pf_profile *profile = heap->profile;
    double quotient = 0;
    double remainder = 0;
    if ((op == PF_TRUE_DIVIDE ? pf_divide(x, y, &quotient)
                              : pf_divmod(x, y, &quotient, &remainder)) != PF_OK) {
        return pf_raise(heap, PF_ZERO_DIVISION_ERROR,
                        op == PF_TRUE_DIVIDE    ? profile->division_by_zero
                        : op == PF_FLOOR_DIVIDE ? profile->floor_division_by_zero
                        : op == PF_REMAINDER    ? profile->modulo_by_zero
                                                : profile->divmod_by_zero);
    }
    pf_object *first = pf_float_new(heap, op == PF_REMAINDER ? remainder : quotient);
    return op == PF_DIVMOD ? pf_pair_of(heap, first, pf_float_new(heap, remainder)) : first;
}

static pf_object *calculate(pf_heap *heap, pf_operator op, double x, double y)
{
    switch (op) {
    case PF_ADD:
        return pf_float_new(heap, x + y);
    case PF_SUBTRACT:
        return pf_float_new(heap, x - y);
    case PF_MULTIPLY:
        return pf_float_new(heap, x * y);
    case PF_POWER:
        return power(heap, x, y);
    default:
        return divide(heap, op, x, y);
    }
}

/* An int operand is converted before anything else is looked at; __float__ is never called. */
static pf_object *operate(pf_heap *heap, pf_operator op, pf_object *self, pf_object *other,
                          bool reflected)
{
    double y = 0;
    if (pf_is_instance(other, &pf_float_type)) {
        y = pf_float_value(other);
    } else if (!pf_is_instance(other, &pf_int_type)) {
        return pf_not_implemented(heap);
    } else if (!pf_int_as_double(heap, other, &y)) {
        return NULL;
    }
    const double x = pf_float_value(self);
    return reflected ? calculate(heap, op, y, x) : calculate(heap, op, x, y);
}

static pf_object *forward(pf_heap *heap, pf_operator op, pf_object *self, pf_object *other)
{
    return operate(heap, op, self, other, false);
}

static pf_object *reflected(pf_heap *heap, pf_operator op, pf_object *self, pf_object *other)
{
    return operate(heap, op, self, other, true);
}

static pf_object *float_negative(pf_heap *heap, pf_object *self)
{
    return pf_float_new(heap, -pf_float_value(self));
}

static pf_object *float_absolute(pf_heap *heap, pf_object *self)
{
    return pf_float_new(heap, fabs(pf_float_value(self)));
}

static pf_object *float_truth(pf_heap *heap, pf_object *self)
{
    return pf_bool(heap, pf_float_value(self) != 0);
}

static pf_object *float_as_int(pf_heap *heap, pf_object *self)
{
    return pf_float_to_int(heap, self, PF_TOWARD_ZERO);
}

#define EVERY_OPERATOR(slot)                                                                       \
    {                                                                                              \
        slot, slot, slot, slot, slot, slot, slot, slot                                             \
    }

const pf_type pf_float_type = {
    .name = "float",
    .base = &pf_object_type,
    .repr = float_repr,
    .hash = float_hash,
    .compare = float_compare,
    .number.forward = EVERY_OPERATOR(forward),
    .number.reflected = EVERY_OPERATOR(reflected),
    .number.unary[PF_NEGATIVE] = float_negative,
    .number.unary[PF_POSITIVE] = pf_float_real,
    .number.unary[PF_ABSOLUTE] = float_absolute,
    .number.unary[PF_TRUTH] = float_truth,
    .number.unary[PF_AS_INT] = float_as_int,
    .number.unary[PF_AS_FLOAT] = pf_float_real,
};
