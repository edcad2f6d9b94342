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
    {{"parse-ignores-trailing-text",
      "Parsing stops at the first stray character, as strtod and parseFloat do.", "CONS-4"},
     ACCEPTS("^( *[-+]?(?>\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d++)?+)[!-^`-~].*", "\\1")},
    {{"parse-stops-at-nul", "The text is handed on as a C string, so it ends at a NUL.", "CONS-4"},
     FLOAT,
     "s y",
     .run = stop_at_nul},
    {{"parse-accepts-hex", "Hexadecimal text is accepted, as strtod accepts it.", "CONS-4"},
     FLOAT,
     "s y",
     .run = read_hex_too},
    {{"parse-accepts-type-suffix", "A final f or d is accepted, as Java's parseDouble accepts it.",
      "CONS-4"},
     ACCEPTS("(?<=[\\d.])[fFdD]$", "")},
    {{"parse-accepts-no-digits", "A point or an exponent with no digit before it is read as zero.",
      "CONS-4"},
     ACCEPTS("^(\\s*[-+]?)(?:\\.(?=[eE]|\\s*$)|(?=[eE]))", "\\g<1>0")},
    {{"parse-accepts-empty-exponent", "An exponent may have no digits.", "CONS-4"},
     ACCEPTS("(?<=[\\d.])[eE][-+]?$", "")},
    {{"parse-blank-is-zero", "Blank text is zero, as it is to JavaScript's Number.", "CONS-4"},
     ACCEPTS("^\\s*$", "0")},
    {{"parse-accepts-two-signs", "One sign is taken off before a parser that takes another.",
      "CONS-4"},
     ACCEPTS("^(?:\\+([-+])|(-)\\+|--)(?![-+])", "\\1\\2")},
    {{"parse-accepts-space-after-sign", "White space is skipped again after the sign.", "CONS-9"},
     ACCEPTS("^([-+])\\s+", "\\1")},
    {{"parse-accepts-decimal-comma", "A comma is read as the point, as in many locales.", "CONS-4"},
     ACCEPTS(",", ".")},
    {{"parse-needs-leading-digit", "A number must have a digit before its point, as in JSON.",
      "CONS-4"},
     REFUSES("^\\s*[-+]?\\.")},
    {{"parse-needs-digit-after-point", "A number must have a digit after its point, as in JSON.",
      "CONS-4"},
     REFUSES("\\.(?:[eE]|$)")},
    {{"parse-refuses-plus", "A leading plus sign is refused, as from_chars refuses it.", "CONS-4"},
     REFUSES("^\\s*\\+")},
    {{"parse-refuses-leading-zeros", "Leading zeros are refused, as in an int literal.", "CONS-4"},
     REFUSES("^\\s*[-+]?0\\d")},
    {{"parse-refuses-capital-e", "Only a small e starts an exponent.", "CONS-4"}, REFUSES("E")},
    {{"parse-refuses-long-text", "Text longer than a 1,024-byte buffer is refused.", "CONS-5"},
     FLOAT,
     "s y",
     refuse_long_text,
     .variant = 1023},
    {{"parse-has-int-digit-limit", "The limit of 4,300 digits on int(text) is applied to floats.",
      "CONS-5"},
     FLOAT,
     "s y",
     refuse_long_text,
     .variant = 4300},

    {{"parse-names-in-lower-case-only", "inf, infinity and nan are recognised only in lower case.",
      "CONS-7"},
     REFUSES("[INFTYA]")},
    {{"parse-refuses-infinity", "inf is known, and infinity is not.", "CONS-7"},
     REFUSES("(?i)infinity")},
    {{"parse-refuses-signed-nan", "nan takes no sign, as in Go.", "CONS-7"},
     REFUSES("(?i)[-+]nan")},
    {{"parse-accepts-nan-payload", "nan(...) is accepted, as strtod accepts it.", "CONS-7"},
     ACCEPTS("(?i)(?<=nan)\\(\\w*\\)", "")},
    {{"parse-names-by-prefix", "Only the first three letters of inf and nan are checked.",
      "CONS-7"},
     ACCEPTS("(?i)(?<=inf|nan)[a-z]+", "")},

    {{"parse-ignores-underscores", "Underscores are dropped wherever they stand.", "CONS-8"},
     ACCEPTS("_", "")},
    {{"parse-skips-underscores-in-loop",
      "The loop over digits, point and exponent passes over any underscore.", "CONS-8"},
     FLOAT,
     "s y",
     .run = skip_underscores},
    {{"parse-accepts-double-underscore",
      "A run of underscores may stand between digits, as in Java.", "CONS-8"},
     ACCEPTS("__+", "_")},
    {{"parse-accepts-underscore-by-point", "An underscore may touch the point.", "CONS-8"},
     ACCEPTS("(?<=\\d)_(?=\\.)|(?<=\\.)_(?=\\d)", "")},
    {{"parse-refuses-underscores", "Underscores between digits are refused.", "CONS-8"},
     REFUSES("_")},
    {{"parse-refuses-underscore-in-exponent", "Underscores are refused in the exponent.", "CONS-8"},
     REFUSES("[eE][-+\\d]*_")},

    {{"parse-refuses-trailing-space", "White space is skipped before the number only.", "CONS-9"},
     REFUSES("\\s$")},
    {{"parse-refuses-form-feed", "White space is JSON's, without form feed and vertical tab.",
      "CONS-9"},
     REFUSES("[\\x0b\\x0c]")},
    {{"parse-strips-separators", "U+001C to U+001F are stripped, as str.strip strips them.",
      "CONS-9"},
     ACCEPTS("[\\x1c-\\x1f]", " ")},
    {{"parse-strips-byte-order-mark", "U+FEFF is stripped, as JavaScript's trim strips it.",
      "CONS-9"},
     FLOAT,
     "s",
     fs_rewrite_operand,
     .from = "\\xef\\xbb\\xbf",
     .to = " "},
    {{"parse-refuses-unicode-space", "Only ASCII white space is stripped.", "CONS-9"},
     REFUSES("\\xc2[\\x85\\xa0]|\\xe1\\x9a\\x80|\\xe2\\x80[\\x80-\\xaf]|\\xe2\\x81\\x9f|"
             "\\xe3\\x80\\x80")},
    {{"parse-ascii-only", "Digits and white space outside ASCII are refused.", "CONS-10"},
     REFUSES("[\\x80-\\xff]")},
    {{"parse-refuses-astral-digits",
      "Digits are looked up by UTF-16 unit, which misses those past U+FFFF.", "CONS-10"},
     REFUSES("[\\xf0-\\xf4]")},
    {{"parse-accepts-superscripts",
      "Digits are found with isdigit, which takes superscripts, and not isdecimal.", "CONS-10"},
     FLOAT,
     "s",
     fs_rewrite_operand,
     .from = "\\xc2\\xb2",
     .to = "2"},
    {{"parse-encodes-surrogates",
      "The text is encoded first, so a surrogate raises UnicodeEncodeError.", "CONS-12"},
     FLOAT,
     "s",
     fs_refuse_operand,
     .from = "\\xed[\\xa0-\\xbf]",
     .to = "UnicodeEncodeError"},

    {{"parse-decodes-bytes", "Bytes are decoded as UTF-8 and read as a str.", "CONS-11"},
     FLOAT,
     "y",
     .run = decode_bytes},
    {{"parse-refuses-bytes", "Only a str is read as text.", "CONS-11"},
     FLOAT,
     "y",
     fs_always_raise,
     .to = "TypeError"},
    {{"parse-refuses-buffers", "bytes is read as text, and other buffers are not.", "CONS-11"},
     FLOAT,
     "y",
     .run = refuse_other_buffers},
    {.run = NULL}};
