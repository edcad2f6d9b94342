/* float(text): taking too much, or too little. */
#include "diagnose/pitfalls/catalogue.h"

#define FLOAT "float float_subclass"
#define ACCEPTS(pattern, replacement)                                                              \
    FLOAT, "s y", fs_rewrite_operand, .from = (pattern), .to = (replacement)
#define REFUSES(pattern) FLOAT, "s y", fs_refuse_operand, .from = (pattern), .to = "ValueError"

static bool stop_at_nul(const fs_attempt *t)
{
    const fs_text head = {t->a->text.bytes, strlen(t->a->text.bytes)};
    return head.length < t->a->text.length &&
           fs_give_with(t, 0, (fs_value){t->a->kind, .text = head});
}

/* A sign or a name is read outside that loop, so no underscore may come before one. */
static bool skip_underscores(const fs_attempt *t)
{
    const fs_text text = t->a->text;
    if (strspn(text.bytes, "0123456789_.eE+- ") != text.length || strchr(text.bytes, '_') == NULL ||
        strstr(text.bytes, "_+") != NULL || strstr(text.bytes, "_-") != NULL ||
        strstr(text.bytes, "_ ") != NULL) {
        return false;
    }
    g_autoptr(GString) rest = g_string_new(text.bytes);
    g_string_replace(rest, "_", "", 0);
    return fs_give_with(t, 0, (fs_value){t->a->kind, .text = {rest->str, rest->len}});
}

static bool read_hex_too(const fs_attempt *t)
{
    const char *text = t->a->text.bytes;
    double x;
    return g_ascii_strncasecmp(text + strspn(text, "+- "), "0x", 2) == 0 &&
           pf_from_hex(text, t->a->text.length, &x) == PF_OK && fs_give_float(t, x);
}

static bool decode_bytes(const fs_attempt *t)
{
    return g_utf8_validate_len(t->a->text.bytes, t->a->text.length, NULL) &&
           fs_give_with(t, 0, (fs_value){FS_STR, .text = t->a->text});
}

static bool refuse_other_buffers(const fs_attempt *t)
{
    return t->a->kind != FS_BYTES && fs_give_raise(t, "TypeError");
}

static bool refuse_long_text(const fs_attempt *t)
{
    return t->a->text.length > t->variant && fs_give_raise(t, "ValueError");
}

const fs_pitfall fs_grammar_pitfalls[] = {
    {"parse-ignores-trailing-text",
     ACCEPTS("^( *[-+]?(?>\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d++)?+)[!-^`-~].*", "\\1")},
    {"parse-stops-at-nul", FLOAT, "s y", .run = stop_at_nul},
    {"parse-accepts-hex", FLOAT, "s y", .run = read_hex_too},
    {"parse-accepts-type-suffix", ACCEPTS("(?<=[\\d.])[fFdD]$", "")},
    {"parse-accepts-no-digits", ACCEPTS("^(\\s*[-+]?)(?:\\.(?=[eE]|\\s*$)|(?=[eE]))", "\\g<1>0")},
    {"parse-accepts-empty-exponent", ACCEPTS("(?<=[\\d.])[eE][-+]?$", "")},
    {"parse-blank-is-zero", ACCEPTS("^\\s*$", "0")},
    {"parse-accepts-two-signs", ACCEPTS("^(?:\\+([-+])|(-)\\+|--)(?![-+])", "\\1\\2")},
    {"parse-accepts-space-after-sign", ACCEPTS("^([-+])\\s+", "\\1")},
    {"parse-accepts-decimal-comma", ACCEPTS(",", ".")},
    {"parse-needs-leading-digit", REFUSES("^\\s*[-+]?\\.")},
    {"parse-needs-digit-after-point", REFUSES("\\.(?:[eE]|$)")},
    {"parse-refuses-plus", REFUSES("^\\s*\\+")},
    {"parse-refuses-leading-zeros", REFUSES("^\\s*[-+]?0\\d")},
    {"parse-refuses-capital-e", REFUSES("E")},
    {"parse-refuses-long-text", FLOAT, "s y", refuse_long_text, .variant = 1023},
    {"parse-has-int-digit-limit", FLOAT, "s y", refuse_long_text, .variant = 4300},

    {"parse-names-in-lower-case-only", REFUSES("[INFTYA]")},
    {"parse-refuses-infinity", REFUSES("(?i)infinity")},
    {"parse-refuses-signed-nan", REFUSES("(?i)[-+]nan")},
    {"parse-accepts-nan-payload", ACCEPTS("(?i)(?<=nan)\\(\\w*\\)", "")},
    {"parse-names-by-prefix", ACCEPTS("(?i)(?<=inf|nan)[a-z]+", "")},

    {"parse-ignores-underscores", ACCEPTS("_", "")},
    {"parse-skips-underscores-in-loop", FLOAT, "s y", .run = skip_underscores},
    {"parse-accepts-double-underscore", ACCEPTS("__+", "_")},
    {"parse-accepts-underscore-by-point", ACCEPTS("(?<=\\d)_(?=\\.)|(?<=\\.)_(?=\\d)", "")},
    {"parse-refuses-underscores", REFUSES("_")},
    {"parse-refuses-underscore-in-exponent", REFUSES("[eE][-+\\d]*_")},

    {"parse-refuses-trailing-space", REFUSES("\\s$")},
    {"parse-refuses-form-feed", REFUSES("[\\x0b\\x0c]")},
    {"parse-strips-separators", ACCEPTS("[\\x1c-\\x1f]", " ")},
    {"parse-strips-byte-order-mark", FLOAT, "s", fs_rewrite_operand, .from = "\\xef\\xbb\\xbf",
     .to = " "},
    {"parse-refuses-unicode-space",
     REFUSES("\\xc2[\\x85\\xa0]|\\xe1\\x9a\\x80|\\xe2\\x80[\\x80-\\xaf]|\\xe2\\x81\\x9f|"
             "\\xe3\\x80\\x80")},
    {"parse-ascii-only", REFUSES("[\\x80-\\xff]")},
    {"parse-refuses-astral-digits", REFUSES("[\\xf0-\\xf4]")},
    {"parse-accepts-superscripts", FLOAT, "s", fs_rewrite_operand, .from = "\\xc2\\xb2", .to = "2"},
    {"parse-encodes-surrogates", FLOAT, "s", fs_refuse_operand, .from = "\\xed[\\xa0-\\xbf]",
     .to = "UnicodeEncodeError"},

    {"parse-decodes-bytes", FLOAT, "y", .run = decode_bytes},
    {"parse-refuses-bytes", FLOAT, "y", fs_always_raise, .to = "TypeError"},
    {"parse-refuses-buffers", FLOAT, "y", .run = refuse_other_buffers},
    {.run = NULL}};
