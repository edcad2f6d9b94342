/* The rows of protocol/boundaries.def, whatever their area. */
#include "expect/rules/areas.h"

static bool has_special_part(const fs_value *value)
{
    return value->kind == FS_COMPLEX ? !isnormal(value->real) || !isnormal(value->imag)
                                     : fs_is_special(value);
}

static void add_storage_leeway(const fs_view *v)
{
    if (fs_raises(v->expected, NULL) || (isinf(v->result) && !isinf(v->y))) {
        fs_allow_exception(v, "STORE-4");
        fs_allow_float(v, "STORE-4", copysign(INFINITY, v->y));
    }
}

/* The documentation of complex gives neither the sign of a zero part nor the method. */
static void add_complex_leeway(const fs_view *v)
{
    const fs_value *result = fs_result_of(v->expected, FS_COMPLEX);
    if (result != NULL && (fs_any_operand(v, has_special_part) || has_special_part(result))) {
        fs_allow_anything(v, "COMPLEX-4");
    } else if (result != NULL && fs_is_asked(v, "complex_truediv")) {
        fs_allow_close_complex(v, "COMPLEX-4", *result);
    }
}

static void add_attribute_leeway(const fs_view *v)
{
    const bool is_public = v->b->text.bytes[0] != '_';
    const fs_value *truth = fs_result_of(v->expected, FS_BOOL);
    if (fs_is_asked(v, "has_attribute") ? !is_public || truth == NULL || truth->integer.count == 0
                                        : fs_matches(v->b->text, "^__(get|init|class)") ||
                                              (!is_public && (fs_any_operand(v, fs_is_special) ||
                                                              fs_raises(v->expected, NULL)))) {
        fs_allow_anything(v, "ATTR-2");
    }
}

static void add_leeway(const fs_view *v)
{
    if (fs_is_asked(v, "native_item array_item cast")) {
        add_storage_leeway(v);
    } else if (fs_is_asked(v, "complex_add complex_sub complex_mul complex_truediv")) {
        add_complex_leeway(v);
    } else if (fs_is_asked(v, "complex_repr complex_str")) {
        fs_allow_anything(v, "COMPLEX-5");
    } else if (fs_is_asked(v, "floor_method ceil_method")) {
        fs_allow_anything(v, "ATTR-2");
    } else if (fs_is_asked(v, "has_attribute call_method")) {
        add_attribute_leeway(v);
    }
}

const fs_area_rules fs_boundary_rules = {"", NULL, add_leeway};
