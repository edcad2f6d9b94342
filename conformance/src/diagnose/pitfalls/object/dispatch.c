/* Special methods, subclasses, other types, and attributes that were never written. */
#include "diagnose/pitfalls/catalogue.h"

#define FLOAT "float float_subclass", "o"
#define BINARY "add sub mul truediv floordiv mod divmod pow"
#define ABSENT fs_always_raise, .to = "AttributeError"

static const fs_method *method_of(const fs_value *operand, const char *name)
{
    for (size_t i = 0; operand->kind == FS_OBJECT && i < operand->object->method_count; i++) {
        if (strcmp(operand->object->methods[i].name, name) == 0) {
            return &operand->object->methods[i];
        }
    }
    return NULL;
}

/* The right answer, had the first operand's class no such method. */
static bool give_without(const fs_attempt *t, const char *name)
{
    const fs_method *dropped = method_of(t->a, name);
    if (dropped == NULL) {
        return false;
    }
    fs_object object = *t->a->object;
    object.methods[dropped - t->a->object->methods] = object.methods[--object.method_count];
    return fs_give_with(t, 0, (fs_value){FS_OBJECT, .object = &object});
}

static bool returns(const fs_method *method, unsigned kinds)
{
    return method != NULL && method->action == FS_RETURN && (method->result.kind & kinds) != 0;
}

static bool ignore_index(const fs_attempt *t)
{
    return give_without(t, "index");
}

static bool prefer_index(const fs_attempt *t)
{
    return method_of(t->a, "index") != NULL && give_without(t, "float");
}

static bool fall_back_after_error(const fs_attempt *t)
{
    const fs_method *method = method_of(t->a, "float");
    return method != NULL && method->action == FS_RAISE && give_without(t, "float");
}

static bool take_base_value(const fs_attempt *t)
{
    return (t->a->object->base.kind & t->variant) != 0 && fs_give_with(t, 0, t->a->object->base);
}

static bool convert_result_again(const fs_attempt *t)
{
    const fs_method *method = method_of(t->a, "float");
    return returns(method, FS_INT | FS_BOOL) && fs_give_with(t, 0, method->result);
}

static bool use_int_method(const fs_attempt *t)
{
    const fs_method *method = method_of(t->a, "int");
    return returns(method, FS_INT) && t->a->object->method_count == 1 &&
           t->a->object->base.kind == FS_NONE && fs_give_with(t, 0, method->result);
}

static bool take_real_part(const fs_attempt *t)
{
    return t->a->kind == FS_COMPLEX && fs_give_with(t, 0, fs_float_value(t->a->real));
}

static bool parse_text(const fs_attempt *t)
{
    double x;
    return pf_parse_bytes(t->a->text.bytes, t->a->text.length, &x) == PF_OK && fs_give_float(t, x);
}

static bool convert_other_operand(const fs_attempt *t)
{
    const size_t other = t->a->kind == FS_FLOAT;
    const fs_method *method = method_of(&t->request->operands[other], "float");
    return returns(method, FS_FLOAT) && fs_give_with(t, other, method->result);
}

static bool never_ask_subclass(const fs_attempt *t)
{
    return t->b->object->base.kind == FS_FLOAT && fs_give_with(t, 1, t->b->object->base);
}

static bool never_reflect(const fs_attempt *t)
{
    static const fs_object plain = {.base = {.kind = FS_NONE}};
    return t->b->object->base.kind == FS_NONE &&
           fs_give_with(t, 1, (fs_value){FS_OBJECT, .object = &plain});
}

static bool refuse_bool(const fs_attempt *t)
{
    return (t->a->kind == FS_BOOL || t->b->kind == FS_BOOL) && fs_give_raise(t, "TypeError");
}

static bool is_instance_of(const fs_value *operand, uint64_t kinds)
{
    return operand->kind == FS_OBJECT && (operand->object->base.kind & kinds) != 0 &&
           operand->object->method_count == 0;
}

static bool refuse_subclass(const fs_attempt *t)
{
    return (is_instance_of(t->a, t->variant) ||
            (t->request->count == 2 && is_instance_of(t->b, t->variant))) &&
           fs_give_raise(t, "TypeError");
}

static bool keep_subclass(const fs_attempt *t)
{
    const fs_object same = {.base = t->a->object->base};
    fs_put_value(g_string_assign(t->reply, "ok"), &(fs_value){FS_OBJECT, .object = &same});
    return true;
}

static bool multiply_by_zero(const fs_attempt *t)
{
    return fs_give_float(t, isfinite(t->x) ? t->x * 0 : NAN);
}

const fs_pitfall fs_dispatch_pitfalls[] = {
    {"float-ignores-index", FLOAT, .run = ignore_index},
    {"float-prefers-index", FLOAT, .run = prefer_index},
    {"float-swallows-error", FLOAT, .run = fall_back_after_error},
    {"float-ignores-number-override", FLOAT, take_base_value, .variant = FS_FLOAT | FS_INT},
    {"float-ignores-text-override", FLOAT, take_base_value, .variant = FS_STR | FS_BYTES},
    {"float-method-may-return-int", FLOAT, .run = convert_result_again},
    {"float-uses-int-method", FLOAT, .run = use_int_method},
    {"float-takes-complex", "float float_subclass", "*", .run = take_real_part},
    {"float-of-none-is-value-error", "float float_subclass", "0", fs_always_raise,
     .to = "ValueError"},
    {"real-argument-takes-text", "as_double from_number", "s y", .run = parse_text},
    {"float-refuses-subclasses", "float float_subclass as_double from_number", "o", refuse_subclass,
     .variant = FS_FLOAT | FS_INT},
    {"subclass-call-gives-float", "float_subclass", "*", fs_rewrite_reply,
     .from = "^ok o:", .to = "ok "},

    {"compare-converts-operand", "lt le eq ne gt ge", "fo of", .run = convert_other_operand},
    {"compare-skips-subclass", "lt le eq ne gt ge", "fo", .run = never_ask_subclass},
    {"compare-never-reflects", "lt le eq ne gt ge", "fo", .run = never_reflect},
    {"ordering-refuses-int-subclass", "lt le gt ge", "fo of", refuse_subclass, .variant = FS_INT},
    {"operator-refuses-int-subclass", BINARY, "fo", refuse_subclass, .variant = FS_INT},
    {"operator-converts-operand", BINARY, "fo of", .run = convert_other_operand},
    {"operator-skips-subclass", BINARY, "fo", .run = never_ask_subclass},
    {"operator-never-reflects", BINARY, "fo", .run = never_reflect},
    {"operator-refuses-bool", BINARY, "fi if", .run = refuse_bool},

    {"unary-keeps-subclass", "pos real conjugate", "o", .run = keep_subclass},
    {"imag-by-multiplying", "imag", "f", .run = multiply_by_zero},
    {"missing-complex-parts", "real imag conjugate", "*", ABSENT},
    {"missing-getnewargs", "getnewargs", "*", ABSENT},
    {"missing-getformat", "getformat", "*", ABSENT},
    {"missing-from-number", "from_number", "*", ABSENT},
    {"missing-is-integer", "is_integer", "*", ABSENT},
    {"missing-as-integer-ratio", "as_integer_ratio", "*", ABSENT},
    {"missing-hex", "hex", "*", ABSENT},
    {"missing-fromhex", "fromhex", "*", ABSENT},
    {"missing-floordiv", "floordiv", "ff fi if", fs_always_raise, .to = "TypeError"},
    {"missing-divmod", "divmod", "ff fi if", fs_always_raise, .to = "TypeError"},
    {.run = NULL}};
