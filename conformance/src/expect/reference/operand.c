#include "expect/reference/operand.h"

/* Where each kind of method starts in fs_method_names. */
enum { FIRST_COMPARISON = 3, FIRST_REFLECTED = 9 };

const pf_type *fs_plain_subtype(const pf_type *base)
{
    static _Thread_local pf_type subtypes[2];
    pf_type *subtype = &subtypes[base == &pf_float_type];
    *subtype = pf_subtype(base, "Sub");
    return subtype;
}

static const pf_type *type_of(fs_kind kind)
{
    static const pf_type *const types[] = {
        &pf_float_type, &pf_int_type,       &pf_bool_type,       &pf_object_type, &pf_str_type,
        &pf_bytes_type, &pf_bytearray_type, &pf_memoryview_type, &pf_complex_type};
    return types[__builtin_ctz(kind)];
}

static pf_object *instance_of(pf_heap *heap, const pf_type *type, const fs_value *value)
{
    switch (value->kind) {
    case FS_FLOAT:
        return pf_float_subtype_new(heap, type, value->real);
    case FS_INT:
        return pf_int_new(heap, type, value->integer);
    case FS_BOOL:
        return pf_bool(heap, value->integer.count > 0);
    case FS_NONE:
        return type == &pf_object_type ? pf_none(heap) : pf_object_new(heap, type);
    case FS_COMPLEX:
        return pf_complex_new(heap, value->real, value->imag);
    default:
        return pf_text_new(heap, type, value->text.bytes, value->text.length);
    }
}

static const fs_method *find_method(const fs_object *object, size_t index)
{
    for (size_t i = 0; i < object->method_count; i++) {
        if (object->methods[i].name == fs_method_names[index]) {
            return &object->methods[i];
        }
    }
    return NULL;
}

static pf_object *call(pf_heap *heap, const pf_object *self, size_t index)
{
    const fs_method *method = find_method(self->type->context, index);
    const pf_type *type = type_of(method->result.kind);
    switch (method->action) {
    case FS_RAISE:
        return pf_raise(heap, PF_RUNTIME_ERROR, "on purpose");
    case FS_NOT_IMPLEMENTED:
        return pf_not_implemented(heap);
    default:
        return instance_of(heap, method->action == FS_RETURN ? type : fs_plain_subtype(type),
                           &method->result);
    }
}

static pf_object *call_float(pf_heap *heap, pf_object *self)
{
    return call(heap, self, 0);
}

static pf_object *call_index(pf_heap *heap, pf_object *self)
{
    return call(heap, self, 1);
}

static pf_object *call_int(pf_heap *heap, pf_object *self)
{
    return call(heap, self, 2);
}

static pf_object *call_reflected(pf_heap *heap, pf_operator op, pf_object *self, pf_object *other)
{
    (void)other;
    return call(heap, self, FIRST_REFLECTED + op);
}

static bool is_true(const fs_value *value)
{
    return value->real != 0 || value->imag != 0 || value->integer.count > 0 ||
           value->text.length > 0;
}

static pf_object *call_comparison(pf_heap *heap, pf_comparison comparison, pf_object *self,
                                  pf_object *other)
{
    const fs_object *object = self->type->context;
    /* CPython compares a float with a large int through the int's own methods, by accident. */
    if (object->base.kind == FS_INT &&
        pf_compare_int(0x1p48, (pf_int){object->base.integer.limbs, object->base.integer.count,
                                        false}) != PF_GREATER) {
        return pf_raise(heap, PF_LIMIT_ERROR, "unspecified");
    }
    if (find_method(object, FIRST_COMPARISON + comparison) != NULL) {
        return call(heap, self, FIRST_COMPARISON + comparison);
    }
    if (self->type->base->compare != NULL) {
        return self->type->base->compare(heap, comparison, self, other);
    }
    /* object's != is the opposite of the class's ==. */
    const fs_method *equal = find_method(object, FIRST_COMPARISON + PF_EQ);
    if (comparison != PF_NE || object->base.kind != FS_NONE || equal == NULL) {
        return pf_not_implemented(heap);
    }
    return equal->action == FS_RAISE || equal->action == FS_NOT_IMPLEMENTED
               ? call(heap, self, FIRST_COMPARISON + PF_EQ)
               : pf_bool(heap, !is_true(&equal->result));
}

static const pf_type *class_of(fs_arena *arena, const fs_object *object)
{
    static pf_unary_slot *const conversions[] = {call_float, call_index, call_int};
    static const pf_unary_method slots[] = {PF_AS_FLOAT, PF_AS_INDEX, PF_AS_INT};
    pf_type *type = fs_arena_take(arena, sizeof *type);
    *type = pf_subtype(type_of(object->base.kind), "C");
    type->context = (void *)object;
    for (size_t index = 0; fs_method_names[index] != NULL; index++) {
        if (find_method(object, index) == NULL) {
            continue;
        }
        if (index < FIRST_COMPARISON) {
            type->number.unary[slots[index]] = conversions[index];
        } else if (index < FIRST_REFLECTED) {
            type->compare = call_comparison;
        } else {
            type->number.reflected[index - FIRST_REFLECTED] = call_reflected;
        }
    }
    return type;
}

pf_object *fs_object_of(pf_heap *heap, fs_arena *arena, const fs_value *value)
{
    return value->kind == FS_OBJECT
               ? instance_of(heap, class_of(arena, value->object), &value->object->base)
               : instance_of(heap, type_of(value->kind), value);
}

/* The value of the nearest builtin type; FS_OBJECT if the protocol has none. */
static fs_value value_of(const pf_object *object)
{
    fs_value value = {.kind = FS_FLOAT};
    if (pf_is_exactly(object, &pf_bool_type) || pf_is_exactly(object, &pf_none_type)) {
        value.kind = pf_is_exactly(object, &pf_bool_type) ? FS_BOOL : FS_NONE;
    } else {
        while (value.kind != FS_OBJECT &&
               (value.kind == FS_NONE || !pf_is_instance(object, type_of(value.kind)))) {
            value.kind <<= 1;
        }
    }
    if (value.kind == FS_FLOAT) {
        value.real = pf_float_value(object);
    } else if (value.kind & (FS_INT | FS_BOOL)) {
        value.integer = pf_int_value(object);
    } else if (value.kind == FS_COMPLEX) {
        pf_complex_value(object, &value.real, &value.imag);
    } else if (value.kind != FS_NONE && value.kind != FS_OBJECT) {
        value.text.bytes = pf_text_value(object, &value.text.length);
    }
    return value;
}

void fs_put_object(GString *line, const pf_object *object)
{
    if (pf_is_exactly(object, &pf_tuple_type)) {
        size_t count = 0;
        pf_object *const *items = pf_tuple_items(object, &count);
        for (size_t i = 0; i < count; i++) {
            fs_put_object(line, items[i]);
        }
        return;
    }
    const fs_value value = value_of(object);
    if (value.kind == FS_OBJECT) {
        fs_put_word(line, "o:object");
    } else if (value.kind == FS_NONE || pf_is_exactly(object, type_of(value.kind))) {
        fs_put_value(line, &value);
    } else {
        fs_put_value(line, &(fs_value){FS_OBJECT, .object = &(fs_object){.base = value}});
    }
}
