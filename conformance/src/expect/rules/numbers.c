#include "expect/rules/areas.h"

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    /* An int that a float holds is formatted by the rules for that float. */
    const bool is_formatted = fs_is_asked(v, "int_format int_percent") &&
                              !fs_any_operand(v, fs_is_rounded_int) &&
                              v->expected->form == FS_REPLY_OK && actual->form == FS_REPLY_OK;
    return is_formatted ? fs_text_rules.broken(v, actual) : NULL;
}

static void add_leeway(const fs_view *v)
{
    const bool is_huge = fs_any_operand(v, fs_is_huge_int);
    if (fs_is_asked(v, "int_pow") && !is_huge) {
        fs_add_power_leeway(v);
    } else if (fs_is_asked(v, "int_format int_percent") && !is_huge) {
        fs_text_rules.add_leeway(v);
    } else if (fs_is_asked(v, "to_fraction from_fraction from_decimal") &&
               fs_raises(v->expected, NULL)) {
        fs_allow_exception(v, "NUM-8");
        if (!fs_is_asked(v, "to_fraction")) {
            const double infinity = (v->x < 0) == (v->y < 0) ? INFINITY : -INFINITY;
            fs_allow_float(v, "NUM-8", fs_is_asked(v, "from_decimal") ? NAN : infinity);
        }
    } else if (fs_raises(v->expected, "InvalidOperation")) {
        const char *answer = fs_is_asked(v, "decimal_ne") ? "ok b:1" : "ok b:0";
        fs_allow(v, "NUM-10", answer);
    } else if (fs_is_asked(v, "from_fraction")) {
        fs_add_quotient_leeway(v, "NUM-9");
    } else if (fs_is_asked(v, "to_decimal") && isnan(v->x) && signbit(v->x)) {
        fs_allow(v, "NUM-8", "ok s:-NaN");
    }
}

const fs_area_rules fs_numbers_rules = {"numbers", broken, add_leeway};
