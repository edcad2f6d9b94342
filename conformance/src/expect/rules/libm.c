#include "expect/rules/areas.h"

static bool is_length(const fs_view *v)
{
    return fs_is_asked(v, "hypot hypot_list dist");
}

static bool has_special_operand(const fs_view *v)
{
    return fs_any_operand(v, is_length(v) ? fs_is_nonfinite : fs_is_special) ||
           (fs_is_asked(v, "math_pow") && v->x == 1);
}

/* Of functions whose results fall among the subnormals from operands that do not. */
static bool mishandles_underflow(const fs_view *v, const fs_reply *actual)
{
    return fs_is_asked(v, "exp exp2 erfc gamma math_pow atan2") && fabs(v->result) < DBL_MIN &&
           (fs_raises(actual, NULL) ? !fs_says_absent(actual)
                                    : fs_float_of(actual) == 0 || v->result == 0);
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (fs_raises(v->expected, NULL) || fs_says_absent(actual)) {
        return NULL;
    }
    if (has_special_operand(v)) {
        return fs_any_operand(v, fs_is_an_int) && fs_mishandles_int(v, actual) ? "MATH-1"
                                                                               : "LIBM-11";
    }
    return !fs_any_operand(v, fs_is_huge_int) && fs_mishandles_int(v, actual) ? "MATH-1"
           : mishandles_underflow(v, actual)                                  ? "LIBM-14"
                                                                              : NULL;
}

/* What IEEE 754 gives where CPython raises ValueError: an infinity at a pole, or else a NaN. */
static double value_outside_domain(const fs_view *v)
{
    if (fs_is_asked(v, "log") && v->request->count == 2) {
        return log(v->x) / log(v->y);
    }
    return (fs_is_asked(v, "log log2 log10") && v->x == 0) ||
                   (fs_is_asked(v, "log1p") && v->x == -1)
               ? -INFINITY
           : (fs_is_asked(v, "atanh") && fabs(v->x) == 1) || (fs_is_asked(v, "gamma") && v->x == 0)
               ? copysign(INFINITY, v->x)
           : fs_is_asked(v, "lgamma")   ? INFINITY
           : fs_is_asked(v, "math_pow") ? pow(v->x, v->y)
                                        : NAN;
}

static void add_error_leeway(const fs_view *v)
{
    if (fs_raises(v->expected, "OverflowError")) {
        fs_allow_exception(v, "LIBM-13");
        fs_allow_float(v, "LIBM-13",
                       fs_is_asked(v, "sinh gamma") ? copysign(INFINITY, v->x) : INFINITY);
    } else if (!fs_is_asked(v, "math_pow") || v->x == 0) {
        fs_allow_exception(v, "LIBM-12");
        if (!fs_is_asked(v, "dist")) {
            fs_allow_float(v, "LIBM-12", value_outside_domain(v));
        }
    }
}

/* The results for angles within two ulps of x, which is what a rounded pi gives. */
static void add_reduction_leeway(const fs_view *v)
{
    const double shift = fabs(v->x) * 2 * DBL_EPSILON;
    const double size = fabs(v->result);
    if (!fs_is_asked(v, "tan")) {
        fs_allow_between(v, "LIBM-17", fmax(-1, v->result - shift), fmin(1, v->result + shift));
        return;
    }
    const bool passes_pole = shift * fmax(size, 1) > 0.25;
    const double reach = passes_pole ? INFINITY : 2 * shift * (1 + size * size);
    fs_allow_between(v, "LIBM-17", v->result - reach, v->result + reach);
}

static void add_accuracy_leeway(const fs_view *v)
{
    const bool is_promised = fs_is_asked(v, "expm1 log1p") ||
                             (fs_is_asked(v, "hypot hypot_list") &&
                              pf_profile_minor(fs_reference_profile(v->reference)) >= 10);
    if (is_promised) {
        return;
    }
    const fs_interval usual = fs_allowed_results(v->request, v->result);
    fs_allow_close(v, usual.low == usual.high ? "LIBM-15" : "LIBM-16", FS_CLOSE);
    if (fs_is_asked(v, "lgamma") && v->result == 0) {
        fs_allow_between(v, "LIBM-15", -0x1p-47, 0x1p-47);
    }
    if (fs_is_asked(v, "sin cos tan") && fabs(v->x) > 1) {
        add_reduction_leeway(v);
    }
}

static void add_leeway(const fs_view *v)
{
    const bool is_huge = fs_any_operand(v, fs_is_huge_int);
    if (is_huge && fs_raises(v->expected, "OverflowError")) {
        fs_allow_exception(v, "MATH-2");
        fs_allow_anything(v, "MATH-2");
        return;
    }
    if (is_huge) {
        fs_allow(v, "LIBM-3", "raise OverflowError");
    }
    if (fs_is_asked(v, "math_pow") && !fs_raises(v->expected, "ValueError")) {
        fs_add_power_leeway(v);
    } else if (fs_raises(v->expected, NULL)) {
        add_error_leeway(v);
    } else if (isinf(v->result) && !fs_any_operand(v, fs_is_nonfinite)) {
        fs_allow(v, "LIBM-13", "raise OverflowError");
    } else if (v->request->operation->policy == FS_MATCH_INEXACT && isfinite(v->result) &&
               !has_special_operand(v)) {
        add_accuracy_leeway(v);
    }
}

const fs_area_rules fs_libm_rules = {"libm", broken, add_leeway};
