#include "expect/rules/areas.h"
#include "expect/rules/field.h"

static const char *rule_of_type(const fs_field *field)
{
    switch (g_ascii_tolower(field->type)) {
    case 'e':
    case 'f':
        return "TEXT-3";
    case 'g':
    case 'n':
        return "TEXT-4";
    case '%':
        return "TEXT-6";
    case '\0':
        return "TEXT-5";
    default:
        return field->is_template ? "TEXT-14" : "TEXT-1";
    }
}

/* Of the options of a refused spec, the one that an implementation is likeliest to lack. */
static const char *rule_of_refusal(const fs_view *v, const fs_field *field)
{
    const bool is_plain_fill = field->fill.length <= 1 && !fs_matches(field->fill, "[\\x00\\n{}]");
    if (field->is_template) {
        const bool has_flags = fs_matches(fs_field_text(v), "%[-+ #0]|%[0-9.]*[hlL]");
        return has_flags && strchr("diur", field->type) == NULL ? "TEXT-13" : rule_of_type(field);
    }
    return field->has_z                                    ? "TEXT-7"
           : field->separator || field->fraction_separator ? "TEXT-10"
           : field->is_alternate                           ? "TEXT-8"
           : !is_plain_fill                                ? "TEXT-9"
           : !isfinite(fs_field_number(v))                 ? "TEXT-11"
           : field->align != 0 || field->has_zero          ? "TEXT-9"
           : field->sign != 0                              ? "TEXT-7"
                                                           : rule_of_type(field);
}

/* A formatted number, without the padding and the text around it. */
typedef struct pieces {
    int sign; /* + or -, or else 0 */
    fs_text grouped;
    fs_text digits; /* the same without separators */
} pieces;

static bool drop(fs_text *text, fs_text piece, bool at_end)
{
    if (piece.length == 0 || piece.length > text->length ||
        memcmp(text->bytes + (at_end ? text->length - piece.length : 0), piece.bytes,
               piece.length) != 0) {
        return false;
    }
    text->bytes += at_end ? 0 : piece.length;
    text->length -= piece.length;
    return true;
}

static void drop_fill(fs_text *text, const fs_field *field, bool at_end)
{
    const bool zeros_follow = at_end && field->has_zero && field->align != 0;
    while (drop(text, field->fill, at_end) || drop(text, (fs_text){" ", 1}, at_end) ||
           ((zeros_follow || (!at_end && field->width > 0)) &&
            drop(text, (fs_text){"0", 1}, at_end)) ||
           (!at_end && drop(text, (fs_text){&field->separator, 1}, false))) {
    }
}

static pieces pieces_of(const fs_view *v, const fs_field *field, fs_text text)
{
    drop(&text, field->before, false);
    drop(&text, field->after, true);
    drop_fill(&text, field, false);
    const int sign = drop(&text, (fs_text){"-", 1}, false)   ? '-'
                     : drop(&text, (fs_text){"+", 1}, false) ? '+'
                                                             : '\0';
    if (sign == '+') { /* a minus after it is a wrong sign, and no digit */
        drop(&text, (fs_text){"-", 1}, false);
    }
    drop_fill(&text, field, false);
    drop_fill(&text, field, true);
    return (pieces){sign, text, fs_replaced(v, text, "[,_]", "")};
}

static bool same_text(fs_text one, fs_text other)
{
    return one.length == other.length && memcmp(one.bytes, other.bytes, one.length) == 0;
}

/* Without a bare point, or zeros at the end of the fraction. */
static fs_text trimmed(const fs_view *v, fs_text digits)
{
    return fs_replaced(v, fs_replaced(v, digits, "\\.[0-9]*?\\K0++(?![0-9])", ""), "\\.(?![0-9])",
                       "");
}

static const char *rule_of_digits(const fs_view *v, const fs_field *field, fs_text expected,
                                  fs_text actual)
{
    const bool has_same_digits = same_text(trimmed(v, expected), trimmed(v, actual));
    if (field->is_alternate && has_same_digits && strchr("diu", field->type | ' ') == NULL &&
        (actual.length < expected.length || strchr("ef%", field->type | ' ') == NULL)) {
        return "TEXT-8";
    }
    if (v->request->count > 1) {
        return rule_of_type(field);
    }
    const bool looks_like_int = fs_matches(actual, "^[0-9]++$") &&
                                g_ascii_strtod(actual.bytes, NULL) == fabs(fs_field_number(v));
    return looks_like_int ? "TEXT-19" : "TEXT-1";
}

/* A space before a padded number is more likely to be padding on the wrong side than a sign. */
static bool has_other_sign_option(const fs_view *v, fs_field field, fs_text actual)
{
    if (field.sign != ' ' && actual.length == v->expected->values[0].text.length) {
        return false;
    }
    field.sign = field.sign == ' ' ? '\0' : ' ';
    const char *bare = fs_bare_text(v, &field).bytes;
    return *bare != '\0' && same_text(fs_lay_out(v, &field, bare, 0), actual);
}

/* From the inside out: the digits, the sign, the separators, and then the padding. */
static const char *rule_of_text(const fs_view *v, const fs_field *field, fs_text actual)
{
    const pieces wanted = pieces_of(v, field, v->expected->values[0].text);
    const pieces given = pieces_of(v, field, actual);
    const bool is_word = fs_matches(fs_bare_text(v, field), "(?i)inf|nan");
    const bool is_whole = field->is_template && strchr("diu", field->type) != NULL;
    if (!same_text(wanted.digits, given.digits)) {
        return is_word ? "TEXT-11" : rule_of_digits(v, field, wanted.digits, given.digits);
    }
    if (wanted.sign != given.sign || has_other_sign_option(v, *field, actual)) {
        const bool is_minus = wanted.sign == '-' || given.sign == '-';
        return field->type == 'r' && !is_word    ? rule_of_type(field)
               : is_whole && is_minus            ? "TEXT-14"
               : field->is_template && !is_minus ? "TEXT-13"
                                                 : "TEXT-7";
    }
    if (is_word) {
        return field->has_zero && actual.length == v->expected->values[0].text.length ? "TEXT-17"
                                                                                      : "TEXT-11";
    }
    if (!same_text(wanted.grouped, given.grouped) ||
        (field->separator != 0 && fs_matches(actual, "^[-+ ]?[,_]0"))) {
        return "TEXT-10";
    }
    return field->is_template ? (is_whole && field->has_point ? "TEXT-14" : "TEXT-13") : "TEXT-9";
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    fs_field field;
    const bool is_template = v->a->kind == FS_STR;
    const bool is_parsed = fs_field_of(v, &field);
    if (fs_raises(v->expected, NULL) && is_template) {
        return is_parsed && strchr("diu", field.type) != NULL ? "ROUND-10" : "TEXT-20";
    }
    if (fs_raises(v->expected, NULL) || !is_parsed) {
        return is_template ? "TEXT-13" : "TEXT-12";
    }
    const fs_value *text = fs_result_of(actual, FS_STR);
    return text != NULL && fs_result_of(v->expected, FS_STR) ? rule_of_text(v, &field, text->text)
                                                             : rule_of_refusal(v, &field);
}

const fs_area_rules fs_text_rules = {"text", broken, fs_add_text_leeway};
