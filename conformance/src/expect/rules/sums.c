#include "expect/rules/areas.h"
#include "expect/rules/exact.h"

/* fsum rounds each int to a float first. */
static fs_list as_floats(const fs_view *v, fs_list list)
{
    fs_value *items = fs_arena_take(v->arena, (list.count + 1) * sizeof *items);
    for (size_t i = 0; i < list.count; i++) {
        items[i] = fs_as_value(fs_number_of(&list.items[i]));
    }
    return (fs_list){items, list.count};
}

static void add_fsum_leeway(const fs_view *v)
{
    if (fs_raises(v->expected, NULL) || fs_any_operand(v, fs_is_nonfinite)) {
        fs_allow_exception(v, "SUM-2");
        fs_allow_float(v, "SUM-2", NAN);
    }
    if (fs_raises(v->expected, "OverflowError")) {
        fs_allow_float(v, "SUM-2", INFINITY);
        fs_allow_float(v, "SUM-2", -INFINITY);
    }
    if (fs_any_operand(v, fs_is_nonfinite) || fs_any_operand(v, fs_is_huge_int)) {
        return;
    }
    const fs_exact_sum sum = fs_sum_exactly(v->b, as_floats(v, v->a->list));
    if (fs_raises(v->expected, NULL)) {
        fs_allow_float(v, "SUM-2", sum.nearest);
    } else if (!sum.never_rounds && v->result != 0) {
        fs_allow_between(v, "SUM-7", nextafter(v->result, -INFINITY),
                         nextafter(v->result, INFINITY));
    }
    fs_allow_other_zero(v, "SUM-2");
}

/* Any way of adding from the left that is no worse than rounding each addition. */
static void add_sum_leeway(const fs_view *v)
{
    if (fs_result_of(v->expected, FS_FLOAT) == NULL || fs_any_operand(v, fs_is_nonfinite)) {
        return;
    }
    const fs_exact_sum sum = fs_sum_exactly(v->b, v->a->list);
    if (!sum.never_rounds) {
        const double reach = (double)v->a->list.count * DBL_EPSILON * fmin(sum.size, DBL_MAX);
        const double middle = CLAMP(sum.nearest, -DBL_MAX, DBL_MAX);
        fs_allow_between(v, "SUM-4", middle - reach, middle + reach);
        if (sum.size >= DBL_MAX) {
            fs_allow_float(v, "SUM-4", copysign(INFINITY, sum.nearest));
        }
    }
}

/* The documentation promises extended precision, which IEEE 754 puts at 64 bits or more. */
static void add_sumprod_leeway(const fs_view *v)
{
    const size_t count = MIN(v->a->list.count, v->b->list.count);
    double size = 0;
    for (size_t i = 0; i < count; i++) {
        size += fabs(fs_number_of(&v->a->list.items[i]) * fs_number_of(&v->b->list.items[i]));
    }
    const double reach = (double)count * size * 0x1p-63 + fabs(v->result) * DBL_EPSILON;
    if (isfinite(reach) && reach > 0) {
        fs_allow_between(v, "SUM-8", v->result - reach, v->result + reach);
    }
}

static void add_leeway(const fs_view *v)
{
    if (fs_is_asked(v, "fsum")) {
        add_fsum_leeway(v);
    } else if (fs_is_asked(v, "sum")) {
        add_sum_leeway(v);
    } else if (fs_is_asked(v, "sumprod")) {
        add_sumprod_leeway(v);
    } else if (v->a->list.count + v->request->count > 3) {
        const fs_reply reversed = fs_ask_reversed(v);
        fs_allow_reply(v, "SUM-9", &reversed);
        fs_allow_close(v, "SUM-9", (double)v->a->list.count * DBL_EPSILON);
    }
}

const fs_area_rules fs_sums_rules = {"sums", NULL, add_leeway};
