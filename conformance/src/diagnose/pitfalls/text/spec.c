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
    {{"spec-accepts-bare-point", "A point with no precision is passed over.", "TEXT-12"},
     SPEC_AS("\\.(?=[a-zA-Z%]?$)", "")},
    {{"spec-accepts-separator-with-n", "A separator is allowed with type n.", "TEXT-12"},
     SPEC_AS("([,_][.\\d]*)n$", "\\1g")},
    {{"spec-accepts-both-separators", "Of two separators the first is used.", "TEXT-12"},
     SPEC_AS("([,_])[,_]", "\\1")},
    {{"spec-accepts-type-d", "Type d is taken for .0f.", "TEXT-12"},
     SPEC_AS("^([^.]*)d$", "\\1.0f")},
    {{"spec-accepts-type-s", "Type s is taken for no type.", "TEXT-12"}, SPEC_AS("s$", "")},
    {{"spec-ignores-trailing-text", "Whatever follows the type is ignored.", "TEXT-12"},
     SPEC_AS("([eEfFgG%])[^<>^=]+$", "\\1")},
    {{"spec-refuses-wide-fill", "The fill is one byte, so one outside ASCII is refused.", "TEXT-9"},
     SPEC_REFUSED("^[\\x80-\\xff]+[<>^=]")},
    {{"spec-refuses-astral-fill", "The fill is one UTF-16 unit, so one past U+FFFF is refused.",
      "TEXT-9"},
     SPEC_REFUSED("^[\\xf0-\\xf4]...[<>^=]")},
    {{"spec-refuses-alignment-as-fill", "An alignment character is never taken for the fill.",
      "TEXT-9"},
     SPEC_REFUSED("^[<>^=]{2}")},
    {{"spec-refuses-unicode-digits", "A width or precision must be in ASCII digits.", "TEXT-9"},
     SPEC_REFUSED("[\\x80-\\xff](?![\\x80-\\xbf]*[<>^=])")},
    {{"spec-refuses-alternate-form", "The # option is refused, as in Python 2.", "TEXT-8"},
     SPEC_REFUSED("#(?![<>^=])")},
    {{"spec-refuses-z", "The z option is refused.", "TEXT-7"}, SPEC_REFUSED("z(?![<>^=])")},
    {{"spec-refuses-underscore", "The _ option is refused.", "TEXT-10"},
     SPEC_REFUSED("_(?![<>^=])")},
    {{"spec-refuses-type-n", "Type n is refused.", "TEXT-4"}, SPEC_REFUSED("n$")},
    {{"spec-refuses-capital-f", "Type F is refused, as in C89.", "TEXT-3"}, SPEC_REFUSED("F$")},
    {{"spec-zero-overrides-fill", "A width that starts with 0 replaces the given fill.", "TEXT-9"},
     SPEC_AS("^[ -~]([<>^=][-+ ]?z?#?0)", "0\\1")},

    {{"percent-refuses-length-modifier", "h, l and L before the type are refused.", "TEXT-13"},
     TEMPLATE_REFUSED(CONVERSION "[hlL]")},
    {{"percent-refuses-a", "%a is unknown.", "TEXT-14"}, TEMPLATE_REFUSED(CONVERSION "a")},
    {{"percent-bare-point-is-default", "A point with no precision means 6, and not 0.", "TEXT-13"},
     TEMPLATE_AS("\\.(?=[eEfFgG])", "")},
    {{"percent-last-sign-flag-wins", "A space flag after + replaces it.", "TEXT-13"},
     TEMPLATE_AS("(%[-#0]*)\\+(?=[-#0]* )", "\\1")},
    {{"percent-s-ignores-precision", "%s and %r are not cut at the precision.", "TEXT-14"},
     TEMPLATE_AS("\\.\\d*(?=[sra])", "")},
    {{"percent-d-ignores-precision", "%d is not padded with zeros to the precision.", "TEXT-14"},
     TEMPLATE_AS("\\.\\d*(?=[diu])", "")},
    {{"percent-x-truncates", "%x, %o and %c take a float for an int.", "TEXT-14"},
     TEMPLATE_AS(CONVERSION "[xXoc]", "\\1d")},
    {{"percent-ignores-unused-value", "A template need not use its value.", "TEXT-15"},
     TEMPLATE_AS("^((?:[^%]|%%)*+)$", "\\1%.0s")},
    {{"percent-d-rounds", "%d rounds to the nearest int.", "TEXT-14"},
     "percent",
     "sf",
     .run = round_for_d},
    {{"percent-d-through-int64", "%d goes through an x86 cast to 64 bits.", "TEXT-14"},
     "percent",
     "sf",
     .run = saturate_for_d},
    {{"percent-d-of-specials-is-type-error", "%d of an infinity or a NaN raises TypeError.",
      "TEXT-14"},
     "percent",
     "sf",
     .run = specials_are_not_numbers},
    {.run = NULL}};
