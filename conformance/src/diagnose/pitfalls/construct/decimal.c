/* float(text): the wrong double for a well-formed number. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"
#include "diagnose/pitfalls/numeral.h"

#define FLOAT "float float_subclass", "s y"

typedef struct number {
    const char *text; /* after the sign */
    double right;     /* with the sign */
    fs_numeral size;
} number;

/* False for text with anything but a sign, digits, a point and an exponent. */
static bool read_plain(const fs_attempt *t, number *n)
{
    const fs_text text = t->a->text;
    if (strspn(text.bytes, "0123456789+-.eE") != text.length ||
        pf_parse_bytes(text.bytes, text.length, &n->right) != PF_OK) {
        return false;
    }
    n->text = text.bytes + strspn(text.bytes, "+-");
    fs_numeral_read(&n->size, n->text);
    return true;
}

static bool give_size(const fs_attempt *t, const number *n, double size)
{
    return fs_give_float(t, copysign(size, n->right));
}

static bool keep_leading_digits(const fs_attempt *t)
{
    number n;
    if (t->a->text.length <= t->variant || !read_plain(t, &n)) {
        return false;
    }
    fs_numeral_round(&n.size, (int)t->variant, FS_TRUNCATE);
    return give_size(t, &n, fs_numeral_value(&n.size));
}

static bool scale_by_pow(const fs_attempt *t)
{
    number n;
    int power;
    if (!read_plain(t, &n)) {
        return false;
    }
    const double head = (double)fs_numeral_head(&n.size, &power);
    return give_size(t, &n, head * pow(10, power));
}

/* Exact while the digits fit in 53 bits and the power of ten is at most 22. */
static bool overreach_fast_path(const fs_attempt *t)
{
    number n;
    int power;
    if (!read_plain(t, &n) || n.size.count > (t->variant ? 15 : 16)) {
        return false;
    }
    const double head = (double)fs_numeral_head(&n.size, &power);
    const double scale = abs(power) == 23 ? 1e23 : pow(10, abs(power));
    return abs(power) <= (t->variant ? 23 : 22) &&
           give_size(t, &n, power < 0 ? head / scale : head * scale);
}

static bool scale_in_extended(const fs_attempt *t)
{
    number n;
    return read_plain(t, &n) && give_size(t, &n, fs_numeral_extended_value(&n.size));
}

/* Only a tie rounds otherwise with a digit added far down. */
static bool tie_away(const fs_attempt *t)
{
    number n;
    if (!read_plain(t, &n) || n.size.count == 0 || n.size.count > 770) {
        return false;
    }
    const int count = MAX(n.size.count + 1, CLAMP(-n.size.point, 0, 330) * 2 + 120);
    memset(n.size.digits + n.size.count, '0', (size_t)(count - n.size.count));
    n.size.count = count;
    n.size.digits[count - 1] = '1';
    return give_size(t, &n, fs_numeral_value(&n.size));
}

/* The exponent as written; the numeral is left as if there were none. */
static bool take_exponent(number *n, gint64 *exponent)
{
    const char *mark = strpbrk(n->text, "eE");
    if (mark != NULL) {
        g_autofree char *digits = g_strndup(n->text, (size_t)(mark - n->text));
        fs_numeral_read(&n->size, digits);
        *exponent = g_ascii_strtoll(mark + 1, NULL, 10);
    }
    return mark != NULL;
}

enum { WRAP_EXPONENT, CLAMP_EXPONENT };

static bool narrow_exponent(const fs_attempt *t)
{
    number n;
    gint64 exponent;
    if (strpbrk(t->a->text.bytes, "eE") == NULL || !read_plain(t, &n) ||
        !take_exponent(&n, &exponent)) {
        return false;
    }
    const int limit = t->variant == WRAP_EXPONENT ? 100000000 : 999;
    const gint64 held = t->variant == WRAP_EXPONENT ? (int32_t)exponent : exponent;
    n.size.point += (int)CLAMP(held, -limit, limit);
    return held != exponent || llabs(held) > limit ? give_size(t, &n, fs_numeral_value(&n.size))
                                                   : false;
}

static bool flush_subnormals(const fs_attempt *t)
{
    number n;
    return read_plain(t, &n) && fabs(n.right) < DBL_MIN && give_size(t, &n, 0);
}

static bool refuse_underflow(const fs_attempt *t)
{
    number n;
    return read_plain(t, &n) && n.right == 0 && n.size.count > 0 && fs_give_raise(t, "ValueError");
}

static bool refuse_overflow(const fs_attempt *t)
{
    number n;
    return read_plain(t, &n) && isinf(n.right) && fs_give_raise(t, "OverflowError");
}

static bool saturate(const fs_attempt *t)
{
    number n;
    return read_plain(t, &n) && isinf(n.right) && give_size(t, &n, DBL_MAX);
}

static bool underflow_early(const fs_attempt *t)
{
    number n;
    return read_plain(t, &n) && n.size.point < -322 && give_size(t, &n, 0);
}

const fs_pitfall fs_decimal_pitfalls[] = {
    {"parse-keeps-17-digits", FLOAT, keep_leading_digits, .variant = 17},
    {"parse-keeps-19-digits", FLOAT, keep_leading_digits, .variant = 19},
    {"parse-keeps-40-digits", FLOAT, keep_leading_digits, .variant = 40},
    {"parse-loses-sticky-digit", FLOAT, keep_leading_digits, .variant = 768},
    {"parse-scales-by-pow", FLOAT, .run = scale_by_pow},
    {"parse-fast-path-16-digits", FLOAT, overreach_fast_path, .variant = false},
    {"parse-fast-path-1e23", FLOAT, overreach_fast_path, .variant = true},
    {"parse-in-long-double", FLOAT, .run = scale_in_extended},
    {"parse-ties-away", FLOAT, .run = tie_away},
    {"parse-exponent-wraps", FLOAT, narrow_exponent, .variant = WRAP_EXPONENT},
    {"parse-exponent-clamped", FLOAT, narrow_exponent, .variant = CLAMP_EXPONENT},
    {"parse-flushes-subnormals", FLOAT, .run = flush_subnormals},
    {"parse-underflows-early", FLOAT, .run = underflow_early},
    {"parse-underflow-raises", FLOAT, .run = refuse_underflow},
    {"parse-overflow-raises", FLOAT, .run = refuse_overflow},
    {"parse-overflow-saturates", FLOAT, .run = saturate},
    {"parse-drops-negative-zero", FLOAT, fs_rewrite_reply, .from = "f:80{15}",
     .to = "f:0000000000000000"},
    {.run = NULL}};
