/* x.hex() and float.fromhex(text). */
#include <float.h>
#include <inttypes.h>

#include "diagnose/pitfalls/catalogue.h"

#define HEX_AS(pattern, replacement)                                                               \
    "hex", "f", fs_rewrite_reply, .from = (pattern), .to = (replacement)
#define ACCEPTS(pattern, replacement)                                                              \
    "fromhex", "s", fs_rewrite_operand, .from = (pattern), .to = (replacement)
#define REFUSES(pattern) "fromhex", "s", fs_refuse_operand, .from = (pattern), .to = "ValueError"

static bool normalise_subnormals(const fs_attempt *t)
{
    if (fpclassify(t->x) != FP_SUBNORMAL) {
        return false;
    }
    g_string_printf(t->reply, "ok s:%s0x1.%013" PRIx64 "p%d", t->x < 0 ? "-" : "",
                    fs_bits_of(t->x * 0x1p64) << 12 >> 12, ilogb(t->x));
    return true;
}

/* The first 16 significant digits of well-formed text, as head * 2**exponent. */
typedef struct hexadecimal {
    double right;
    uint64_t head;
    int64_t exponent;
    int64_t written; /* the part of the exponent that follows the p */
    bool sticky;     /* whether any later digit is not zero */
} hexadecimal;

static bool read_hexadecimal(const fs_attempt *t, hexadecimal *h)
{
    *h = (hexadecimal){.right = *t->a->text.bytes == '-' ? -INFINITY : INFINITY};
    const char *at = t->a->text.bytes + strspn(t->a->text.bytes, "+-");
    if (strspn(at, "0123456789abcdefABCDEF.xXpP+-") != strlen(at) ||
        pf_from_hex(t->a->text.bytes, t->a->text.length, &h->right) != PF_OK) {
        return false;
    }
    at += g_ascii_strncasecmp(at, "0x", 2) == 0 ? 2 : 0;
    for (bool in_fraction = false; g_ascii_isxdigit(*at) || *at == '.'; at++) {
        if (*at == '.') {
            in_fraction = true;
        } else if (h->head >> 60 == 0) {
            h->head = h->head << 4 | (uint64_t)g_ascii_xdigit_value(*at);
            h->exponent -= in_fraction ? 4 : 0;
        } else {
            h->sticky |= *at != '0';
            h->exponent += in_fraction ? 0 : 4;
        }
    }
    const gint64 written = *at == '\0' ? 0 : g_ascii_strtoll(at + 1, NULL, 10);
    h->written = CLAMP(written, INT64_MIN / 2, INT64_MAX / 2);
    h->exponent += h->written;
    return true;
}

/* Rounds head * 2**exponent once; with `more`, a number just above it. */
static bool give_rounded(const fs_attempt *t, const hexadecimal *h, bool more)
{
    char text[80];
    double size;
    const int length =
        g_snprintf(text, sizeof text, "%" PRIx64 ".%020dp%" PRId64, h->head, more, h->exponent);
    return pf_from_hex(text, (size_t)length, &size) == PF_OK
               ? fs_give_float(t, copysign(size, h->right))
               : fs_give_raise(t, "OverflowError");
}

static bool lose_sticky_digits(const fs_attempt *t)
{
    hexadecimal h;
    return read_hexadecimal(t, &h) && h.sticky && give_rounded(t, &h, false);
}

static bool tie_away(const fs_attempt *t)
{
    hexadecimal h;
    return read_hexadecimal(t, &h) && h.head != 0 && give_rounded(t, &h, true);
}

static bool truncate_bits(const fs_attempt *t)
{
    hexadecimal h;
    if (!read_hexadecimal(t, &h) || h.head >> 53 == 0) {
        return false;
    }
    h.head &= UINT64_MAX << (11 - __builtin_clzll(h.head));
    return give_rounded(t, &h, false);
}

static bool round_then_scale(const fs_attempt *t)
{
    hexadecimal h;
    return read_hexadecimal(t, &h) &&
           fs_give_float(
               t, copysign(ldexp((double)(h.head | h.sticky), (int)CLAMP(h.exponent, -9999, 9999)),
                           h.right));
}

static bool wrap_exponent(const fs_attempt *t)
{
    hexadecimal h;
    if (!read_hexadecimal(t, &h) || h.written == (int32_t)h.written) {
        return false;
    }
    h.exponent += (int32_t)h.written - h.written;
    return give_rounded(t, &h, h.sticky);
}

static bool flush_subnormals(const fs_attempt *t)
{
    hexadecimal h;
    return read_hexadecimal(t, &h) && fabs(h.right) < DBL_MIN &&
           fs_give_float(t, copysign(0, h.right));
}

static bool refuse_underflow(const fs_attempt *t)
{
    hexadecimal h;
    return read_hexadecimal(t, &h) && h.right == 0 && h.head != 0 &&
           fs_give_raise(t, "OverflowError");
}

static bool overflow_before_zero(const fs_attempt *t)
{
    hexadecimal h;
    return read_hexadecimal(t, &h) && h.head == 0 && h.written > 1024 &&
           fs_give_raise(t, "OverflowError");
}

static bool overflow_to_infinity(const fs_attempt *t)
{
    double x;
    return pf_from_hex(t->a->text.bytes, t->a->text.length, &x) == PF_OVERFLOW &&
           fs_give_float(t, *t->a->text.bytes == '-' ? -INFINITY : INFINITY);
}

static bool decimal_without_prefix(const fs_attempt *t)
{
    double x;
    return pf_parse_bytes(t->a->text.bytes, t->a->text.length, &x) == PF_OK && fs_give_float(t, x);
}

const fs_pitfall fs_hex_pitfalls[] = {
    {"hex-trims-zeros", HEX_AS("\\.?0+p", "p")},
    {"hex-pads-zero", HEX_AS("\\.0p", ".0000000000000p")},
    {"hex-unsigned-exponent", HEX_AS("p\\+", "p")},
    {"hex-two-digit-exponent", HEX_AS("(p.)(\\d)$", "\\g<1>0\\2")},
    {"hex-drops-negative-zero", HEX_AS("-(?=0x0\\.0p)", "")},
    {"hex-subnormal-exponent", HEX_AS("(0x0\\.\\w+)-1022", "\\1-1023")},
    {"hex-normalises-subnormals", "hex", "f", .run = normalise_subnormals},

    {"fromhex-needs-prefix", REFUSES("^[^xXnN]*$")},
    {"fromhex-needs-exponent", REFUSES("^[^pPnN]*$")},
    {"fromhex-lower-case-only", REFUSES("[XP]")},
    {"fromhex-refuses-names", REFUSES("[nN]")},
    {"fromhex-refuses-space", REFUSES("\\s")},
    {"fromhex-accepts-underscores", ACCEPTS("(?<=[[:xdigit:]])_(?=[[:xdigit:]])", "")},
    {"fromhex-accepts-empty-exponent", ACCEPTS("[pP][-+]?$", "")},
    {"fromhex-reads-decimal", "fromhex", "s", .run = decimal_without_prefix},
    {"fromhex-loses-sticky-digits", "fromhex", "s", .run = lose_sticky_digits},
    {"fromhex-ties-away", "fromhex", "s", .run = tie_away},
    {"fromhex-truncates", "fromhex", "s", .run = truncate_bits},
    {"fromhex-rounds-subnormals-twice", "fromhex", "s", .run = round_then_scale},
    {"fromhex-exponent-wraps", "fromhex", "s", .run = wrap_exponent},
    {"fromhex-flushes-subnormals", "fromhex", "s", .run = flush_subnormals},
    {"fromhex-underflow-raises", "fromhex", "s", .run = refuse_underflow},
    {"fromhex-zero-overflows", "fromhex", "s", .run = overflow_before_zero},
    {"fromhex-overflow-is-infinite", "fromhex", "s", .run = overflow_to_infinity},
    {.run = NULL}};
