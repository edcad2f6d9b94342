#include "expect/rules/areas.h"

static bool is_other_type(const fs_value *value)
{
    return (value->kind & FS_ANY_NUMBER) == 0;
}

static bool has_comparison(const fs_value *value)
{
    static const char *const names[] = {"lt", "le", "eq", "ne", "gt", "ge"};
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        found |= fs_method_of(value, names[i]) != NULL;
    }
    return found || fs_method_of(value, "float") != NULL;
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    (void)actual;
    const fs_value *operands = v->request->operands;
    return fs_any_operand(v, is_other_type)                           ? "CMP-5"
           : has_comparison(operands) || has_comparison(operands + 1) ? "CMP-6"
           : fs_any_operand(v, fs_is_a_nan)                           ? "CMP-2"
           : fs_any_operand(v, fs_is_huge_int)                        ? "CMP-4"
           : fs_any_operand(v, fs_is_an_int)                          ? "CMP-3"
                                                                      : NULL;
}

const fs_area_rules fs_compare_rules = {"compare", broken, NULL};
