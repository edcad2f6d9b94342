#include "expect/rules/areas.h"

#define VALID                                                                                      \
    "(?i)^[\\t-\\r ]*+[-+]?+(0x)?+[0-9a-f]*+\\.?+[0-9a-f]*+(p[-+]?+[0-9]++)?+[\\t-\\r ]*+$"

/* The white space of str.strip that CPython does not strip here, in UTF-8. */
#define OTHER_SPACE                                                                                \
    "[\\x1c-\\x1f]|\\xc2[\\x85\\xa0]|\\xe1\\x9a\\x80|\\xe2\\x80[\\x80-\\x8a\\xa8\\xa9\\xaf]|"      \
    "\\xe2\\x81\\x9f|\\xe3\\x80\\x80"

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (!fs_is_asked(v, "fromhex") || !fs_matches(v->a->text, VALID) ||
        fs_raises(v->expected, "ValueError")) {
        return NULL;
    }
    if (fs_result_of(actual, FS_FLOAT) == NULL) {
        return fs_raises(actual, "OverflowError") ? "HEX-3" : NULL;
    }
    /* A value that is far off, and not at the edge of the range, was misread. */
    const double given = fs_float_of(actual);
    const bool is_at_edge = !isnormal(v->result) || !isnormal(given);
    const bool is_long = fs_matches(v->a->text, "(?i)[0-9a-f.]{16}|p[-+]?[0-9]{4}");
    return given != -v->result && (is_at_edge || is_long || fabs(given / v->result - 1) < 1e-5)
               ? "HEX-3"
               : NULL;
}

static void add_word_leeway(const fs_view *v)
{
    static const char *const words[][3] = {{"ok s:Infinity", "ok s:-Infinity", "ok s:NaN"},
                                           {"ok s:INF", "ok s:-INF", "ok s:NAN"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        fs_allow(v, "HEX-7", words[i][isnan(v->x) ? 2 : v->x < 0]);
    }
    fs_allow_exception(v, "HEX-7");
}

static void add_reading_leeway(const fs_view *v, fs_text text)
{
    if (fs_raises(v->expected, "OverflowError")) {
        fs_allow_exception(v, "HEX-4");
        if (fs_matches(text, VALID)) {
            fs_allow_float(v, "HEX-4", fs_matches(text, "^[\\t-\\r ]*-") ? -INFINITY : INFINITY);
        }
    } else if (fs_matches(text, "\\xed[\\xa0-\\xbf]")) {
        fs_allow_exception(v, "HEX-5");
    } else if (fs_matches(text, OTHER_SPACE)) {
        const fs_reply stripped = fs_ask_with(
            v, 0, (fs_value){.kind = FS_STR, .text = fs_replaced(v, text, OTHER_SPACE, " ")});
        fs_allow_reply(v, "HEX-5", &stripped);
    } else if (v->expected->form == FS_REPLY_OK && !isfinite(v->result)) {
        fs_allow_exception(v, "HEX-7");
    }
}

static void add_leeway(const fs_view *v)
{
    if (fs_is_asked(v, "fromhex")) {
        add_reading_leeway(v, v->a->text);
    } else if (fs_is_asked(v, "hex") && isfinite(v->x)) {
        fs_allow_numerals(v, "HEX-6", FS_ANY_HEX);
    } else if (fs_is_asked(v, "hex")) {
        add_word_leeway(v);
    }
}

const fs_area_rules fs_hex_rules = {"hex", broken, add_leeway};
