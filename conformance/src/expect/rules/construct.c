#include "expect/rules/areas.h"

enum { BUFFER = FS_BYTES | FS_BYTEARRAY | FS_MEMORYVIEW };

/* In UTF-8: what some definition calls white space, or shows as nothing. */
#define BLANK                                                                                      \
    "(?:[\\t-\\r\\x1c-\\x20]|\\xc2[\\x85\\xa0]|\\xe1\\x9a\\x80|\\xe1\\xa0\\x8e|"                   \
    "\\xe2\\x80[\\x80-\\x8f\\xa8\\xa9\\xaf]|\\xe2\\x81[\\x9f\\xa0]|\\xe3\\x80\\x80|"               \
    "\\xef\\xbb\\xbf)"
#define NOT_ASCII "[\\xc0-\\xff][\\x80-\\xbf]*+"
#define WORD "(?i)inf|nan"

static fs_reply ask_text(const fs_view *v, fs_text text)
{
    return fs_ask_with(v, 0, (fs_value){.kind = FS_STR, .text = text});
}

static bool is_valid(const fs_view *v, fs_text text)
{
    return ask_text(v, text).form == FS_REPLY_OK;
}

/* Whether it has a character outside ASCII that is, or may one day be, some kind of digit. */
static bool has_foreign_digit(fs_text text)
{
    for (size_t i = 0; i < text.length; i++) {
        const gunichar c = g_utf8_get_char_validated(text.bytes + i, (gssize)(text.length - i));
        const GUnicodeType type = c > 0x7f && c <= 0x10ffff ? g_unichar_type(c) : G_UNICODE_CONTROL;
        if (type == G_UNICODE_DECIMAL_NUMBER || type == G_UNICODE_LETTER_NUMBER ||
            type == G_UNICODE_OTHER_NUMBER || type == G_UNICODE_OTHER_LETTER ||
            type == G_UNICODE_UNASSIGNED) {
            return true;
        }
    }
    return false;
}

/* The rule about the one thing that makes the text invalid. */
static const char *rule_of_invalid_text(const fs_view *v, fs_text text)
{
    if (is_valid(v, fs_replaced(v, text, "_", ""))) {
        return "CONS-8";
    }
    if (is_valid(v, fs_replaced(v, text, BLANK, ""))) {
        return "CONS-9";
    }
    if (has_foreign_digit(text) && is_valid(v, fs_replaced(v, text, NOT_ASCII, "1"))) {
        return "CONS-10";
    }
    return fs_matches(text, WORD) ? "CONS-7" : "CONS-4";
}

static bool is_out_of_range(const fs_view *v, fs_text text, const fs_reply *actual)
{
    const double given = fs_float_of(actual);
    return isinf(v->result) || isinf(given) || fs_raises(actual, "OverflowError") ||
           (v->result == 0
                ? fs_matches(text, "^[^eE]*[1-9]") || isnan(given) != fs_raises(actual, NULL)
                : given == 0 && fabs(v->result) < DBL_MIN);
}

/* Of the things that a refused text has, the one that an implementation is likeliest to lack. */
static const char *rule_of_refused_text(const fs_view *v, fs_text text, const fs_reply *actual)
{
    return has_foreign_digit(text)            ? "CONS-10"
           : fs_matches(text, "_")            ? "CONS-8"
           : fs_matches(text, BLANK)          ? "CONS-9"
           : fs_matches(text, WORD)           ? "CONS-7"
           : is_out_of_range(v, text, actual) ? "CONS-6"
           : fs_matches(text, "[0-9.]{100}")  ? "CONS-5"
                                              : "CONS-4";
}

static const char *rule_of_text(const fs_view *v, fs_text text, const fs_reply *actual)
{
    const double given = fs_float_of(actual);
    if (fs_raises(v->expected, NULL)) {
        return fs_raises(actual, NULL) ? "CONS-4" : rule_of_invalid_text(v, text);
    }
    if (fs_raises(actual, "OverflowError")) {
        return "CONS-6";
    }
    if (fs_result_of(actual, FS_FLOAT) == NULL) {
        return rule_of_refused_text(v, text, actual);
    }
    if (fs_matches(text, WORD)) {
        return "CONS-7";
    }
    if (is_out_of_range(v, text, actual)) {
        return "CONS-6";
    }
    /* A value that is far off was misread, and not misrounded. */
    const bool is_near = fabs(given - v->result) <= fabs(v->result) * 1e-5 + 4 * DBL_TRUE_MIN;
    return given == -v->result       ? "CONS-4"
           : is_near                 ? "CONS-5"
           : has_foreign_digit(text) ? "CONS-10"
           : fs_matches(text, "_")   ? "CONS-8"
                                     : "CONS-5";
}

static const char *rule_of_int(const fs_view *v, const fs_reply *actual)
{
    return fs_raises(v->expected, NULL) || fs_raises(actual, "OverflowError") ? "CONS-3" : "CONS-2";
}

static bool misses_subclass(const fs_view *v, const fs_reply *actual)
{
    return fs_is_asked(v, "float_subclass") &&
           (actual->form == FS_REPLY_OK
                ? actual->values[0].kind != FS_OBJECT
                : fs_raises(actual, "TypeError") && v->request->operands[0].kind != FS_OBJECT);
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    const fs_value *operand = v->request->count > 0 ? v->request->operands : v->a;
    const bool is_number = (v->a->kind & FS_ANY_NUMBER) != 0;
    if (!fs_is_asked(v, "float float_subclass as_double")) {
        return NULL;
    }
    if (misses_subclass(v, actual)) {
        return "CONS-15";
    }
    if (fs_method_of(operand, "float") != NULL) {
        return "CONS-13";
    }
    if (fs_is_asked(v, "as_double") && fs_is_an_int(v->a) && !fs_raises(v->expected, NULL) &&
        fs_result_of(actual, FS_FLOAT) == NULL && !fs_raises(actual, "OverflowError")) {
        return "MATH-1";
    }
    if (v->request->count == 0 || is_number) {
        return fs_is_an_int(v->a) ? rule_of_int(v, actual) : "CONS-1";
    }
    const bool is_text = (v->a->kind & (FS_STR | BUFFER)) && !fs_is_asked(v, "as_double");
    return is_text && fs_method_of(operand, "index") == NULL ? rule_of_text(v, v->a->text, actual)
                                                             : "CONS-14";
}

static void add_string_leeway(const fs_view *v)
{
    const fs_text text = v->a->text;
    if (v->a->kind & BUFFER) {
        fs_allow_exception(v, "CONS-11");
    }
    if (!fs_raises(v->expected, NULL)) {
        return;
    }
    if ((v->a->kind & BUFFER) && fs_matches(text, "[\\x80-\\xff]")) {
        const fs_text latin = fs_replaced(v, text, "^[\\x85\\xa0]++|[\\x85\\xa0]++$", " ");
        const fs_reply decoded =
            ask_text(v, g_utf8_validate_len(text.bytes, text.length, NULL) ? text
                        : fs_matches(latin, "[\\x80-\\xff]")               ? (fs_text){"", 0}
                                                                           : latin);
        fs_allow_reply(v, "CONS-11", &decoded);
    } else if (fs_matches(text, "[\\x1c-\\x1f]")) {
        const fs_reply stripped = ask_text(v, fs_replaced(v, text, "[\\x1c-\\x1f]", " "));
        fs_allow_reply(v, "CONS-17", &stripped);
    } else if (fs_matches(text, "\\xed[\\xa0-\\xbf]")) {
        fs_allow_exception(v, "CONS-12");
    }
}

/* The documentation of math and struct does not say which other objects they take. */
static void add_real_number_leeway(const fs_view *v)
{
    const fs_value *operand = v->request->operands;
    if (fs_is_huge_int(v->a)) {
        fs_allow_exception(v, "MATH-2");
    } else if ((operand->kind & FS_ANY_NUMBER) == 0) {
        const fs_reply converted =
            fs_ask(v, (fs_request){fs_operation_of("float"), 1, {*operand}, NULL});
        fs_allow_exception(v, "CONS-16");
        fs_allow_reply(v, "CONS-16", &converted);
    }
}

static bool returns_subclass(const fs_value *operand, const char *name)
{
    const fs_method *method = fs_method_of(operand, name);
    return method != NULL && (method->action == FS_RETURN_SUBCLASS ||
                              (method->action == FS_RETURN && method->result.kind == FS_BOOL));
}

static void add_leeway(const fs_view *v)
{
    const fs_value *operand = v->request->count > 0 ? v->request->operands : v->a;
    if (fs_is_asked(v, "float_warnings")) {
        fs_allow_anything(v, "CONS-19");
    } else if (returns_subclass(operand, "float") || returns_subclass(operand, "index")) {
        fs_allow(v, "CONS-19", "raise TypeError");
    }
    if (fs_is_asked(v, "as_double")) {
        add_real_number_leeway(v);
    } else if (fs_is_asked(v, "float float_subclass") && (v->a->kind & (FS_STR | BUFFER)) &&
               fs_method_of(operand, "float") == NULL && fs_method_of(operand, "index") == NULL) {
        add_string_leeway(v);
    }
}

const fs_area_rules fs_construct_rules = {"construct", broken, add_leeway};
