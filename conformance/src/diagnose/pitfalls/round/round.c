/* Floats to ints, and round(x, n). */
#include "diagnose/pitfalls/catalogue.h"
#include "diagnose/pitfalls/numeral.h"

#define TO_INT "int trunc floor ceil round", "f"
#define PLACES "round", "fi"

/* The whole float that the operation should turn into an int. */
static double whole_of(const fs_attempt *t)
{
    return fs_asks(t, "floor")   ? floor(t->x)
           : fs_asks(t, "ceil")  ? ceil(t->x)
           : fs_asks(t, "round") ? nearbyint(t->x)
                                 : trunc(t->x);
}

static bool outgrows(const fs_attempt *t, int bits)
{
    return isfinite(t->x) &&
           (whole_of(t) >= ldexp(1, bits - 1) || whole_of(t) < -ldexp(1, bits - 1));
}

static bool saturate(const fs_attempt *t)
{
    const int64_t largest = INT64_MAX >> (64 - t->variant);
    return outgrows(t, (int)t->variant) && fs_give_int64(t, t->x > 0 ? largest : -largest - 1);
}

static bool wrap_to_int32(const fs_attempt *t)
{
    return outgrows(t, 32) && fs_give_int64(t, (int32_t)(int64_t)fmod(whole_of(t), 0x1p32));
}

static bool give_lowest_int64(const fs_attempt *t)
{
    return outgrows(t, 64) && fs_give_int64(t, INT64_MIN);
}

static bool admit_two_to_the_63(const fs_attempt *t)
{
    return t->x == 0x1p63 && give_lowest_int64(t);
}

static bool refuse_big(const fs_attempt *t)
{
    return outgrows(t, 64) && fs_give_raise(t, "OverflowError");
}

static bool read_shortest_digits(const fs_attempt *t)
{
    if (!outgrows(t, 54) || fabs(t->x) >= 1e19) {
        return false;
    }
    fs_numeral shortest;
    fs_numeral_shortest(&shortest, t->x);
    int power;
    uint64_t size = fs_numeral_head(&shortest, &power);
    while (power-- > 0) {
        size *= 10;
    }
    fs_put_int(g_string_assign(t->reply, "ok"), (pf_int){&size, 1, t->x < 0});
    return true;
}

static bool nan_is_zero(const fs_attempt *t)
{
    return isnan(t->x) && fs_give_int64(t, 0);
}

static bool pass_specials(const fs_attempt *t)
{
    return !isfinite(t->x) && fs_give_float(t, t->x);
}

static bool stay_float(const fs_attempt *t)
{
    return fs_give_float(t, whole_of(t));
}

static bool floor_for_trunc(const fs_attempt *t)
{
    return fs_give_whole(t, floor(t->x));
}

static bool step_from_trunc(const fs_attempt *t)
{
    return fs_give_whole(t, trunc(t->x) - (t->x < 0));
}

static bool step_from_floor(const fs_attempt *t)
{
    return fs_give_whole(t, floor(t->x) + 1);
}

static bool ties_away(const fs_attempt *t)
{
    return fs_give_whole(t, round(t->x));
}

static bool ties_up(const fs_attempt *t)
{
    return t->x - floor(t->x) == 0.5 && fs_give_whole(t, ceil(t->x));
}

static bool add_half(const fs_attempt *t)
{
    return fs_give_whole(t, floor(t->x + 0.5));
}

static bool add_half_then_mend_ties(const fs_attempt *t)
{
    return t->x - floor(t->x) != 0.5 && add_half(t);
}

static bool add_magic_number(const fs_attempt *t)
{
    return fs_give_whole(t, t->x + 0x1.8p52 - 0x1.8p52);
}

enum { SCALED_EVEN, SCALED_AWAY, SCALED_GUARDED };

static bool scale_and_round(const fs_attempt *t)
{
    const double scale = pow(10, t->y);
    const double scaled = t->x * scale;
    if (!fs_fits_int64(t->b->integer) ||
        (t->variant == SCALED_GUARDED && (!isfinite(scaled) || scale == 0))) {
        return false;
    }
    return fs_give_float(t,
                         (t->variant == SCALED_AWAY ? round(scaled) : nearbyint(scaled)) / scale);
}

static bool round_digits(const fs_attempt *t, void digits_of(fs_numeral *, double), fs_cut cut)
{
    if (!isfinite(t->x) || fabs(t->y) > 400) {
        return false;
    }
    fs_numeral digits;
    digits_of(&digits, t->x);
    fs_numeral_round(&digits, digits.point + (int)t->y, cut);
    const double size = fs_numeral_value(&digits);
    return isfinite(size) && fs_give_float(t, copysign(size, t->x));
}

static bool round_repr(const fs_attempt *t)
{
    return round_digits(t, fs_numeral_shortest, (fs_cut)t->variant);
}

static bool round_exact_ties_away(const fs_attempt *t)
{
    return round_digits(t, fs_numeral_exact, FS_TIES_AWAY);
}

static bool round_to_whole_first(const fs_attempt *t)
{
    return t->y < 0 && fs_give_with(t, 0, fs_float_value(nearbyint(t->x)));
}

static bool skip_many_places(const fs_attempt *t)
{
    return t->y > (double)t->variant && fs_give_float(t, t->x);
}

static bool ignore_negative_places(const fs_attempt *t)
{
    return t->y < 0 && fs_give_float(t, nearbyint(t->x));
}

static bool zero_places_give_int(const fs_attempt *t)
{
    return t->y == 0 && fs_give_whole(t, nearbyint(t->x));
}

static bool refuse_huge_places(const fs_attempt *t)
{
    return !fs_fits_int64(t->b->integer) && fs_give_raise(t, "OverflowError");
}

static bool wrap_places(const fs_attempt *t)
{
    const int64_t places = (int32_t)fs_low_int64(t->b->integer);
    const uint64_t size = (uint64_t)llabs(places);
    return fs_give_with(t, 1, (fs_value){FS_INT, .integer = {&size, size != 0, places < 0}});
}

static bool refuse_specials(const fs_attempt *t)
{
    return !isfinite(t->x) && fs_give_whole(t, t->x);
}

static bool overflow_to_infinity(const fs_attempt *t)
{
    double rounded;
    return fabs(t->y) < 400 && pf_round(t->x, (int64_t)t->y, &rounded) == PF_OVERFLOW &&
           fs_give_float(t, copysign(INFINITY, t->x));
}

static bool drop_sign_of_zero_operand(const fs_attempt *t)
{
    return t->x == 0 && t->y != 0 && fabs(t->y) < 309 && fs_give_float(t, 0);
}

static bool equals_its_floor(const fs_attempt *t)
{
    return fs_give_bool(t, t->x == floor(t->x));
}

static bool equals_its_cast(const fs_attempt *t)
{
    return outgrows(t, 64) && fs_give_bool(t, false);
}

static bool give_ratio(const fs_attempt *t, double numerator, int power)
{
    uint64_t limbs[20] = {0};
    limbs[power / 64] = UINT64_C(1) << power % 64;
    fs_give_whole(t, numerator);
    fs_put_int(t->reply, (pf_int){limbs, (size_t)power / 64 + 1, false});
    return true;
}

static bool leave_unreduced(const fs_attempt *t)
{
    int exponent;
    const double fraction = frexp(t->x, &exponent);
    return isfinite(t->x) && t->x != 0 && exponent < 53 &&
           give_ratio(t, ldexp(fraction, 53), 53 - exponent);
}

static bool double_300_times(const fs_attempt *t)
{
    return isfinite(t->x) && !pf_is_integer(ldexp(t->x, 300)) && fabs(t->x) < 1 &&
           give_ratio(t, ldexp(t->x, 300), 300);
}

const fs_pitfall fs_round_pitfalls[] = {
    {"to-int-saturates-at-64-bits", TO_INT, saturate, .variant = 64},
    {"to-int-saturates-at-32-bits", TO_INT, saturate, .variant = 32},
    {"to-int-wraps-at-32-bits", TO_INT, .run = wrap_to_int32},
    {"trunc-wraps-at-32-bits", "trunc", "f", .run = wrap_to_int32},
    {"to-int-by-x86-cast", TO_INT, .run = give_lowest_int64},
    {"to-int-admits-2-to-the-63", TO_INT, .run = admit_two_to_the_63},
    {"to-int-refuses-big", TO_INT, .run = refuse_big},
    {"to-int-through-repr", TO_INT, .run = read_shortest_digits},
    {"to-int-nan-is-zero", TO_INT, .run = nan_is_zero},
    {"to-int-infinity-is-value-error", TO_INT, fs_rewrite_reply, .from = "OverflowError",
     .to = "ValueError"},
    {"to-int-nan-is-overflow-error", TO_INT, fs_rewrite_reply, .from = "ValueError",
     .to = "OverflowError"},
    {"floor-passes-specials", "floor ceil", "f", .run = pass_specials},
    {"floor-gives-float", "floor ceil", "f", .run = stay_float},
    {"int-floors", "int trunc", "f", .run = floor_for_trunc},
    {"floor-steps-down-from-whole", "floor", "f", .run = step_from_trunc},
    {"ceil-steps-up-from-whole", "ceil", "f", .run = step_from_floor},

    {"round-ties-away", "round", "f f0", .run = ties_away},
    {"round-ties-up", "round", "f f0", .run = ties_up},
    {"round-adds-half", "round", "f f0", .run = add_half},
    {"round-adds-half-but-for-ties", "round", "f f0", .run = add_half_then_mend_ties},
    {"round-by-magic-number", "round", "f f0", .run = add_magic_number},
    {"round-gives-float", "round", "f f0", .run = stay_float},

    {"round-scales-in-binary", PLACES, scale_and_round, .variant = SCALED_EVEN},
    {"round-scales-with-ties-away", PLACES, scale_and_round, .variant = SCALED_AWAY},
    {"round-scales-within-range", PLACES, scale_and_round, .variant = SCALED_GUARDED},
    {"round-from-repr", PLACES, round_repr, .variant = FS_TIES_EVEN},
    {"round-from-repr-ties-away", PLACES, round_repr, .variant = FS_TIES_AWAY},
    {"round-places-ties-away", PLACES, .run = round_exact_ties_away},
    {"round-to-tens-twice", PLACES, .run = round_to_whole_first},
    {"round-skips-past-17-places", PLACES, skip_many_places, .variant = 17},
    {"round-skips-past-308-places", PLACES, skip_many_places, .variant = 308},
    {"round-ignores-negative-places", PLACES, .run = ignore_negative_places},
    {"round-zero-places-gives-int", PLACES, .run = zero_places_give_int},
    {"round-refuses-none", "round", "f0", fs_always_raise, .to = "TypeError"},
    {"round-refuses-huge-places", PLACES, .run = refuse_huge_places},
    {"round-places-wrap", PLACES, .run = wrap_places},
    {"round-places-refuse-specials", PLACES, .run = refuse_specials},
    {"round-overflow-is-infinite", PLACES, .run = overflow_to_infinity},
    {"round-drops-negative-zero", PLACES, fs_rewrite_reply, .from = "f:80{15}",
     .to = "f:0000000000000000"},
    {"round-of-negative-zero-is-positive", PLACES, .run = drop_sign_of_zero_operand},

    {"is-integer-of-infinity", "is_integer", "f", .run = equals_its_floor},
    {"is-integer-through-int64", "is_integer", "f", .run = equals_its_cast},
    {"ratio-unreduced", "as_integer_ratio", "f", .run = leave_unreduced},
    {"ratio-gives-up-after-300-doublings", "as_integer_ratio", "f", .run = double_300_times},
    {"ratio-signs-denominator", "as_integer_ratio", "f", fs_rewrite_reply,
     .from = "i:-(\\w+) i:", .to = "i:\\1 i:-"},
    {.run = NULL}};
