#include "expect/rules/areas.h"

static bool is_double(const fs_view *v)
{
    return fs_matches(v->a->text, "d");
}

/* Whether the answer is right for the other byte order. */
static bool swaps_bytes(const fs_view *v, const fs_reply *actual)
{
    const fs_text code = fs_replaced(v, v->a->text, "^.", fs_matches(v->a->text, "^<") ? ">" : "<");
    const fs_reply swapped = fs_ask_with(v, 0, (fs_value){.kind = FS_STR, .text = code});
    return actual->form == FS_REPLY_OK && fs_same_reply(&swapped, actual);
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (fs_raises(v->expected, "struct.error") && (v->b->kind & FS_ANY_NUMBER) == 0) {
        return "PACK-7";
    }
    if (is_double(v) || swaps_bytes(v, actual)) {
        return NULL;
    }
    if (fs_raises(actual, NULL) && !fs_raises(actual, "OverflowError")) {
        return NULL;
    }
    return fs_is_asked(v, "pack") ? "PACK-2" : "PACK-4";
}

static void allow_packed(const fs_view *v, const char *rule, double x)
{
    const fs_reply packed = fs_ask_with(v, 1, fs_as_value(x));
    fs_allow_reply(v, rule, &packed);
}

/* The plain NaN of either sign, and this one made quiet. */
static void add_nan_leeway(const fs_view *v)
{
    const char *rule = is_double(v) ? "OBJ-6" : "PACK-5";
    allow_packed(v, rule, fs_double_of(UINT64_C(0x7ff8) << 48));
    allow_packed(v, rule, fs_double_of(UINT64_C(0xfff8) << 48));
    allow_packed(v, rule, fs_double_of(fs_bits_of(v->y) | UINT64_C(1) << 51));
}

static void add_leeway(const fs_view *v)
{
    const bool packs = fs_is_asked(v, "pack");
    if (fs_raises(v->expected, NULL)) {
        const char *rule = fs_raises(v->expected, "OverflowError") ? "PACK-3" : "PACK-6";
        fs_allow_exception(v, rule);
        if (packs && (v->b->kind & FS_ANY_NUMBER) && !fs_is_huge_int(v->b)) {
            allow_packed(v, "PACK-3", copysign(INFINITY, v->y));
        }
    } else if (packs && v->request->operands[1].kind == FS_OBJECT && v->b->kind != FS_FLOAT) {
        fs_allow_exception(v, "CONS-16");
    } else if (packs && isnan(v->y)) {
        add_nan_leeway(v);
    } else if (!packs && isnan(v->result)) {
        fs_allow_float(v, is_double(v) ? "OBJ-6" : "PACK-5", NAN);
    }
}

const fs_area_rules fs_pack_rules = {"pack", broken, add_leeway};
