/* Specs and templates that are wrongly taken, refused or understood. */
#include "diagnose/pitfalls/catalogue.h"

#define SPEC_AS(pattern, replacement)                                                              \
    "format", "fs", fs_rewrite_operand, .from = (pattern), .to = (replacement)
#define SPEC_REFUSED(pattern)                                                                      \
    "format", "fs", fs_refuse_operand, .from = (pattern), .to = "ValueError"
#define TEMPLATE_AS(pattern, replacement)                                                          \
    "percent", "sf", fs_rewrite_operand, .from = (pattern), .to = (replacement)
#define TEMPLATE_REFUSED(pattern)                                                                  \
    "percent", "sf", fs_refuse_operand, .from = (pattern), .to = "ValueError"

/* The start of a template's first conversion, up to its type. */
#define CONVERSION "^([^%]*%[-+ #0]*\\d*(?:\\.\\d*)?)"

static bool is_integer_conversion(const fs_attempt *t)
{
    const char *at = strchr(t->a->text.bytes, '%');
    at = at == NULL ? "" : at + 1 + strspn(at + 1, "-+ #.0123456789");
    return *at != '\0' && strchr("diu", *at) != NULL;
}

static bool round_for_d(const fs_attempt *t)
{
    return is_integer_conversion(t) && fs_give_with(t, 1, fs_float_value(nearbyint(t->y)));
}

static bool saturate_for_d(const fs_attempt *t)
{
    return is_integer_conversion(t) && isfinite(t->y) && fabs(t->y) > 0x1p63 &&
           fs_give_with(t, 1, fs_float_value(-0x1p63));
}

static bool specials_are_not_numbers(const fs_attempt *t)
{
    return is_integer_conversion(t) && !isfinite(t->y) && fs_give_raise(t, "TypeError");
}

const fs_pitfall fs_spec_pitfalls[] = {
    {"spec-accepts-bare-point", SPEC_AS("\\.(?=[a-zA-Z%]?$)", "")},
    {"spec-accepts-separator-with-n", SPEC_AS("([,_][.\\d]*)n$", "\\1g")},
    {"spec-accepts-both-separators", SPEC_AS("([,_])[,_]", "\\1")},
    {"spec-accepts-type-d", SPEC_AS("^([^.]*)d$", "\\1.0f")},
    {"spec-accepts-type-s", SPEC_AS("s$", "")},
    {"spec-ignores-trailing-text", SPEC_AS("([eEfFgG%])[^<>^=]+$", "\\1")},
    {"spec-refuses-wide-fill", SPEC_REFUSED("^[\\x80-\\xff]+[<>^=]")},
    {"spec-refuses-astral-fill", SPEC_REFUSED("^[\\xf0-\\xf4]...[<>^=]")},
    {"spec-refuses-alignment-as-fill", SPEC_REFUSED("^[<>^=]{2}")},
    {"spec-refuses-unicode-digits", SPEC_REFUSED("[\\x80-\\xff](?![\\x80-\\xbf]*[<>^=])")},
    {"spec-refuses-alternate-form", SPEC_REFUSED("#(?![<>^=])")},
    {"spec-refuses-z", SPEC_REFUSED("z(?![<>^=])")},
    {"spec-refuses-underscore", SPEC_REFUSED("_(?![<>^=])")},
    {"spec-refuses-type-n", SPEC_REFUSED("n$")},
    {"spec-refuses-capital-f", SPEC_REFUSED("F$")},
    {"spec-zero-overrides-fill", SPEC_AS("^[ -~]([<>^=][-+ ]?z?#?0)", "0\\1")},

    {"percent-refuses-length-modifier", TEMPLATE_REFUSED(CONVERSION "[hlL]")},
    {"percent-refuses-a", TEMPLATE_REFUSED(CONVERSION "a")},
    {"percent-bare-point-is-default", TEMPLATE_AS("\\.(?=[eEfFgG])", "")},
    {"percent-last-sign-flag-wins", TEMPLATE_AS("(%[-#0]*)\\+(?=[-#0]* )", "\\1")},
    {"percent-s-ignores-precision", TEMPLATE_AS("\\.\\d*(?=[sra])", "")},
    {"percent-d-ignores-precision", TEMPLATE_AS("\\.\\d*(?=[diu])", "")},
    {"percent-x-truncates", TEMPLATE_AS(CONVERSION "[xXoc]", "\\1d")},
    {"percent-ignores-unused-value", TEMPLATE_AS("^((?:[^%]|%%)*+)$", "\\1%.0s")},
    {"percent-d-rounds", "percent", "sf", .run = round_for_d},
    {"percent-d-through-int64", "percent", "sf", .run = saturate_for_d},
    {"percent-d-of-specials-is-type-error", "percent", "sf", .run = specials_are_not_numbers},
    {.run = NULL}};
