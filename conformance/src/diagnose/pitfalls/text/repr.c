/* repr(x) and str(x). */
#include <float.h>

#include "diagnose/pitfalls/text/printer.h"

#define REPR "repr str", "f"
#define REWRITTEN(pattern, replacement)                                                            \
    REPR, fs_rewrite_reply, .from = (pattern), .to = (replacement)

static bool give_layout(const fs_attempt *t, const fs_numeral *n, int lowest, int highest)
{
    g_autoptr(GString) text = g_string_new(signbit(t->x) ? "-" : "");
    fs_print_as_repr(text, n, lowest, highest);
    return fs_give_text(t, FS_STR, text->str, text->len);
}

static bool give_digits(const fs_attempt *t, const fs_numeral *n)
{
    return give_layout(t, n, -3, 16);
}

/* The first rounding of the exact value, from `fewest` digits to `most`, that reads back. */
static bool try_precisions(const fs_attempt *t, int fewest, int most, int step)
{
    if (!isfinite(t->x)) {
        return false;
    }
    fs_numeral exact;
    fs_numeral_exact(&exact, t->x);
    for (int count = fewest;; count += step) {
        fs_numeral n = exact;
        fs_numeral_round(&n, count, FS_TIES_EVEN);
        if (count >= most || fs_numeral_value(&n) == fabs(t->x)) {
            return give_digits(t, &n);
        }
    }
}

static bool fixed_precision(const fs_attempt *t)
{
    return try_precisions(t, (int)t->variant, (int)t->variant, 1);
}

static bool fifteen_or_seventeen(const fs_attempt *t)
{
    return try_precisions(t, 15, 17, 2);
}

static bool from_fifteen_up(const fs_attempt *t)
{
    return try_precisions(t, 15, 17, 1);
}

static bool growing_precision(const fs_attempt *t)
{
    fs_numeral shortest;
    if (!isfinite(t->x)) {
        return false;
    }
    fs_numeral_shortest(&shortest, t->x);
    return try_precisions(t, shortest.count, 17, 1);
}

/* As many digits as repr has, cut otherwise, wherever those read back too. */
static bool cut_last_digit(const fs_attempt *t)
{
    fs_numeral shortest;
    fs_numeral n;
    if (!isfinite(t->x)) {
        return false;
    }
    fs_numeral_shortest(&shortest, t->x);
    fs_numeral_exact(&n, t->x);
    fs_numeral_round(&n, shortest.count, (fs_cut)t->variant);
    return fs_numeral_value(&n) == fabs(t->x) && give_digits(t, &n);
}

/* Digits that lie exactly halfway to a neighbour read back only by the rule for ties. */
static bool exclude_boundaries(const fs_attempt *t)
{
    fs_numeral n;
    if (!isfinite(t->x) || fabs(t->x) < 0x1p53) {
        return false;
    }
    fs_numeral_shortest(&n, t->x);
    const int count = n.count;
    memset(n.digits + count, '0', 400);
    n.count = count + 400;
    n.digits[n.count - 1] = '1';
    return fs_numeral_value(&n) != fabs(t->x) && try_precisions(t, 17, 17, 1);
}

static bool scale_in_extended(const fs_attempt *t)
{
    fs_numeral n;
    if (!isfinite(t->x)) {
        return false;
    }
    fs_numeral_extended(&n, t->x, 16, 19);
    return give_digits(t, &n);
}

enum { AS_JAVASCRIPT, AS_JAVA, ONE_LATE, ONE_EARLY };

static bool switch_elsewhere(const fs_attempt *t)
{
    static const int points[][2] = {[AS_JAVASCRIPT] = {-5, 21},
                                    [AS_JAVA] = {-2, 7},
                                    [ONE_LATE] = {-3, 17},
                                    [ONE_EARLY] = {-3, 15}};
    fs_numeral n;
    if (!isfinite(t->x)) {
        return false;
    }
    fs_numeral_shortest(&n, t->x);
    return give_layout(t, &n, points[t->variant][0], points[t->variant][1]);
}

static bool sign_nan(const fs_attempt *t)
{
    return isnan(t->x) && signbit(t->x) && fs_give_text(t, FS_STR, "-nan", 4);
}

const fs_pitfall fs_repr_pitfalls[] = {
    {"repr-17-digits", REPR, fixed_precision, .variant = 17},
    {"repr-16-digits", REPR, fixed_precision, .variant = 16},
    {"repr-15-digits", REPR, fixed_precision, .variant = 15},
    {"str-12-digits", "str", "f", fixed_precision, .variant = 12},
    {"repr-15-or-17-digits", REPR, .run = fifteen_or_seventeen},
    {"repr-from-15-digits-up", REPR, .run = from_fifteen_up},
    {"repr-by-growing-precision", REPR, .run = growing_precision},
    {"repr-not-closest", REPR, cut_last_digit, .variant = FS_TRUNCATE},
    {"repr-ties-away", REPR, cut_last_digit, .variant = FS_TIES_AWAY},
    {"repr-excludes-boundary", REPR, .run = exclude_boundaries},
    {"repr-in-long-double", REPR, .run = scale_in_extended},
    {"repr-switches-as-javascript", REPR, switch_elsewhere, .variant = AS_JAVASCRIPT},
    {"repr-switches-as-java", REPR, switch_elsewhere, .variant = AS_JAVA},
    {"repr-switches-at-1e17", REPR, switch_elsewhere, .variant = ONE_LATE},
    {"repr-switches-at-1e15", REPR, switch_elsewhere, .variant = ONE_EARLY},
    {"repr-omits-point-zero", REWRITTEN("\\.0$", "")},
    {"repr-point-zero-before-exponent", REWRITTEN("([:-]\\d)e", "\\1.0e")},
    {"repr-one-digit-exponent", REWRITTEN("e-0", "e-")},
    {"repr-unsigned-exponent", REWRITTEN("e\\+", "e")},
    {"repr-drops-negative-zero", REWRITTEN("-0\\.0$", "0.0")},
    {"repr-spells-out-infinity", REWRITTEN("inf$", "Infinity")},
    {"repr-shows-sign-of-nan", REPR, .run = sign_nan},
    {.run = NULL}};
