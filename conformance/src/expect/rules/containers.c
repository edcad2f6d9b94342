#include "expect/rules/areas.h"

/* A float that stands in for NaNs which are one object: no case holds it. */
static fs_value merged(const fs_view *v, fs_value value, bool only_alike)
{
    if (value.kind == FS_LIST) {
        fs_value *items = fs_arena_take(v->arena, (value.list.count + 1) * sizeof *items);
        for (size_t i = 0; i < value.list.count; i++) {
            items[i] = merged(v, value.list.items[i], only_alike);
        }
        value.list.items = items;
    } else if (fs_is_a_nan(&value)) {
        const uint64_t bits = only_alike ? fs_bits_of(value.real) : 0;
        value.real = fs_double_of((bits ^ UINT64_C(0x0005a5a5a5a5a5a5)) & ~(UINT64_C(0x155) << 52));
    }
    return value;
}

/* An implementation may make one object of all NaNs, or of those with the same bits. */
static void add_nan_leeway(const fs_view *v)
{
    for (int only_alike = 0; only_alike < 2; only_alike++) {
        fs_request request = *v->request;
        for (size_t i = 0; i < request.count; i++) {
            request.operands[i] = merged(v, request.operands[i], only_alike);
        }
        const fs_reply reply = fs_ask(v, request);
        const bool orders_unequal =
            fs_is_asked(v, "tuple_lt") && fs_is_a_nan(v->a) != fs_is_a_nan(v->b);
        if (fs_result_of(&reply, FS_INTEGER) != NULL && !orders_unequal) {
            fs_allow_reply(v, "ITEM-5", &reply);
        }
    }
}

static void add_leeway(const fs_view *v)
{
    const bool has_nan = fs_any_operand(v, fs_is_a_nan);
    if (fs_is_asked(v, "min max min_of_two max_of_two")) {
        const fs_list items = fs_items_of(v);
        for (size_t i = 0; has_nan && i < items.count; i++) {
            fs_allow_value(v, "ITEM-8", items.items[i]);
        }
    } else if (fs_is_asked(v, "dict_keys set_members")) {
        const fs_reply reversed = fs_ask_reversed(v);
        fs_allow_reply(v, "ITEM-2", &reversed);
    } else if (has_nan && fs_is_asked(v, "same_in_tuple")) {
        fs_allow_either_truth(v, "ITEM-9");
    } else if (has_nan) {
        add_nan_leeway(v);
    }
}

const fs_area_rules fs_containers_rules = {"containers", NULL, add_leeway};
