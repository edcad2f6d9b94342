/* Comparisons. Those that round the int first are in int_operand.c. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

#define COMPARISONS "lt le eq ne gt ge"

/* Answers as if the left operand stood in this order to the right. */
static bool give_order(const fs_attempt *t, int order)
{
    return fs_give_with_floats(t, order, 0);
}

static bool float_is_left(const fs_attempt *t)
{
    return t->a->kind == FS_FLOAT;
}

static double float_operand(const fs_attempt *t)
{
    return float_is_left(t) ? t->x : t->y;
}

static pf_int int_operand(const fs_attempt *t)
{
    return (float_is_left(t) ? t->b : t->a)->integer;
}

static bool give_with_float(const fs_attempt *t, double x)
{
    return fs_give_with(t, !float_is_left(t), fs_float_value(x));
}

static bool nan_is_equal(const fs_attempt *t)
{
    return isunordered(t->x, t->y) && give_order(t, 0);
}

static bool nan_is_greatest(const fs_attempt *t)
{
    return isunordered(t->x, t->y) && give_order(t, (isnan(t->x) != 0) - (isnan(t->y) != 0));
}

static bool nan_is_unordered_with_ne(const fs_attempt *t)
{
    return isunordered(t->x, t->y) && fs_give_bool(t, false);
}

static bool same_bits_are_equal(const fs_attempt *t)
{
    return fs_bits_of(t->x) == fs_bits_of(t->y) && give_order(t, 0);
}

static bool order_zeros(const fs_attempt *t)
{
    return t->x == 0 && t->y == 0 && fs_give_with_floats(t, copysign(1, t->x), copysign(1, t->y));
}

static bool compare_difference(const fs_attempt *t)
{
    return fs_give_with_floats(t, t->x - t->y, 0);
}

static bool within_epsilon(const fs_attempt *t)
{
    return fabs(t->x - t->y) < DBL_EPSILON && give_order(t, 0);
}

static bool flush_subnormals(const fs_attempt *t)
{
    return fabs(t->x) < DBL_MIN && fabs(t->y) < DBL_MIN && give_order(t, 0);
}

static bool compare_bits(const fs_attempt *t)
{
    return t->x < 0 && t->y < 0 && fs_give_with_floats(t, -t->x, -t->y);
}

static bool drop_fraction(const fs_attempt *t)
{
    return give_with_float(t, trunc(float_operand(t)));
}

static bool drop_fraction_when_large(const fs_attempt *t)
{
    return fabs(float_operand(t)) >= 0x1p48 && drop_fraction(t);
}

/* 2**63 passes a test against (double)INT64_MAX, and the cast then saturates. */
static bool saturate_at_int64(const fs_attempt *t)
{
    return float_operand(t) == 0x1p63 && fs_fits_int64(int_operand(t)) &&
           fs_low_int64(int_operand(t)) == INT64_MAX && give_order(t, 0);
}

static bool round_machine_ints(const fs_attempt *t)
{
    return fs_fits_int64(int_operand(t)) &&
           fs_give_with(t, float_is_left(t), fs_float_value(fs_nearest_double(int_operand(t))));
}

static bool huge_int_wins(const fs_attempt *t)
{
    return isinf(fs_nearest_double(int_operand(t))) &&
           give_with_float(t, isinf(float_operand(t)) ? 0 : float_operand(t));
}

static bool convert_float_to_int(const fs_attempt *t)
{
    return !isfinite(float_operand(t)) && int_operand(t).count > 1 &&
           fs_give_whole(t, float_operand(t));
}

static bool compare_sizes(const fs_attempt *t)
{
    const pf_order order = pf_compare_int(float_operand(t), int_operand(t));
    return float_operand(t) < 0 && int_operand(t).negative && int_operand(t).count > 1 &&
           give_order(t, float_is_left(t) ? -order : order);
}

const fs_pitfall fs_compare_pitfalls[] = {
    {"compare-three-way", COMPARISONS, "nn", .run = nan_is_equal},
    {"compare-by-negation", "le ge", "nn", .run = nan_is_equal},
    {"compare-nan-is-greatest", COMPARISONS, "nn", .run = nan_is_greatest},
    {"compare-nan-never-unequal", "ne", "nn", .run = nan_is_unordered_with_ne},
    {"compare-same-bits-equal", "eq ne", "ff", .run = same_bits_are_equal},
    {"compare-orders-zeros", COMPARISONS, "ff", .run = order_zeros},
    {"compare-by-subtraction", COMPARISONS, "ff", .run = compare_difference},
    {"compare-within-epsilon", "eq ne", "ff", .run = within_epsilon},
    {"compare-flushes-subnormals", COMPARISONS, "ff", .run = flush_subnormals},
    {"compare-bits-as-ints", COMPARISONS, "ff", .run = compare_bits},
    {"compare-drops-fraction", COMPARISONS, "fi if", .run = drop_fraction},
    {"compare-drops-fraction-when-large", COMPARISONS, "fi if", .run = drop_fraction_when_large},
    {"compare-saturates-at-int64", COMPARISONS, "fi if", .run = saturate_at_int64},
    {"compare-rounds-machine-ints", COMPARISONS, "fi if", .run = round_machine_ints},
    {"compare-huge-int-beats-infinity", COMPARISONS, "fi if", .run = huge_int_wins},
    {"compare-converts-float-to-int", COMPARISONS, "fi if", .run = convert_float_to_int},
    {"compare-big-negatives-by-size", COMPARISONS, "fi if", .run = compare_sizes},
    {"equality-refuses-other-types", "eq ne", "fs sf f0 0f fy yf", fs_always_raise,
     .to = "TypeError"},
    {"ordering-accepts-other-types", "lt le gt ge", "**", fs_rewrite_reply,
     .from = "^raise TypeError.*", .to = "ok b:0"},
    {.run = NULL}};
