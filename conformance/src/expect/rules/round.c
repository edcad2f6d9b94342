#include "expect/rules/areas.h"

static bool has_places(const fs_view *v)
{
    return v->request->count == 2 && v->request->operands[1].kind != FS_NONE;
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (!isfinite(v->x) && !has_places(v) && fs_is_asked(v, "int trunc floor ceil round")) {
        return "ROUND-10";
    }
    if (!fs_is_asked(v, "round") || v->request->count < 2) {
        return NULL;
    }
    if (fs_raises(v->expected, "TypeError") || fs_raises(actual, "TypeError")) {
        return "ROUND-5";
    }
    if (!has_places(v)) {
        return fs_result_of(actual, FS_FLOAT) != NULL ? "ROUND-5" : NULL;
    }
    return fabs(v->y) >= 0x1p31 ? "ROUND-5" : "ROUND-4";
}

static void add_leeway(const fs_view *v)
{
    if (!has_places(v)) {
        if (fs_raises(v->expected, NULL) && !fs_is_asked(v, "as_integer_ratio")) {
            fs_allow_exception(v, "ROUND-2");
        }
    } else if (fs_raises(v->expected, "OverflowError")) {
        fs_allow_exception(v, "ROUND-9");
        fs_allow_float(v, "ROUND-9", copysign(INFINITY, v->x));
    } else if (!isfinite(v->x)) {
        fs_allow_exception(v, fs_raises(v->expected, NULL) ? "ARITH-15" : "ROUND-6");
    } else {
        fs_allow_other_zero(v, "ROUND-6");
    }
}

const fs_area_rules fs_round_rules = {"round", broken, add_leeway};
