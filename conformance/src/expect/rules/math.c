#include "expect/rules/areas.h"

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    /* These take an int as a count, and not as a float. */
    const bool counts = fs_is_asked(v, "ldexp nextafter_steps");
    return (!counts || fs_is_an_int(v->a)) && fs_mishandles_int(v, actual) ? "MATH-1" : NULL;
}

/* C's own answer is right too. With a huge int, that is the answer for a float far out. */
static void add_error_leeway(const fs_view *v)
{
    fs_allow_exception(v, "MATH-2");
    if (fs_raises(v->expected, "ValueError")) {
        fs_allow_float(v, "MATH-2", NAN);
    } else if (fs_raises(v->expected, "TypeError") || fs_is_huge_int(v->a) ||
               (fs_any_operand(v, fs_is_huge_int) && !fs_is_asked(v, "ldexp"))) {
        fs_allow_anything(v, "MATH-2");
    } else {
        const double sign = fs_is_asked(v, "fma") ? fma(v->x, v->y, v->z) : v->x;
        fs_allow_float(v, "MATH-2", copysign(INFINITY, sign));
    }
}

static void allow_pair(const fs_view *v, double first, fs_value second)
{
    fs_allow_reply(v, "MATH-7",
                   &(fs_reply){FS_REPLY_OK, .count = 2, .values = {fs_as_value(first), second}});
}

static void add_split_leeway(const fs_view *v)
{
    static const uint64_t one = 1;
    if (fs_is_asked(v, "frexp") && v->x == 0) {
        allow_pair(v, 0, v->expected->values[1]);
    } else if (!isfinite(v->x)) {
        fs_allow_exception(v, "MATH-7");
        /* C leaves frexp's exponent open; these two are in use. */
        allow_pair(v, fs_is_asked(v, "frexp") ? v->x : NAN,
                   fs_is_asked(v, "frexp") ? (fs_value){.kind = FS_INT, .integer = {&one, 1, true}}
                                           : fs_as_value(v->x));
    }
}

static void add_steps_leeway(const fs_view *v)
{
    if (v->z < 0) {
        fs_allow_anything(v, "MATH-14");
    } else if (v->z == 0 && isnan(v->y)) {
        fs_allow_float(v, "MATH-14", NAN);
    } else if (v->x != v->y || v->z == 0) {
        fs_allow_other_zero(v, "MATH-14");
    }
    if (v->z > 1 && v->x * v->result <= 0 && v->x != 0 && v->result != v->y &&
        isfinite(v->result)) {
        fs_allow_float(v, "MATH-14", nextafter(v->result, v->x));
    }
}

static void add_leeway(const fs_view *v)
{
    const bool is_huge = fs_is_huge_int(v->a) || fs_is_huge_int(v->b);
    if (fs_is_asked(v, "nextafter_steps") && !is_huge) {
        add_steps_leeway(v);
    } else if (fs_is_asked(v, "isclose_rel isclose_abs") &&
               (!(v->z >= 0) || (v->z >= 1 && fs_is_asked(v, "isclose_rel")))) {
        fs_allow_exception(v, "MATH-17");
        fs_allow_either_truth(v, "MATH-17");
    } else if (fs_raises(v->expected, NULL)) {
        if (!fs_is_asked(v, "remainder") || is_huge) {
            add_error_leeway(v);
        }
    } else if (fs_is_asked(v, "frexp modf")) {
        add_split_leeway(v);
    }
}

const fs_area_rules fs_math_rules = {"math", broken, add_leeway};
