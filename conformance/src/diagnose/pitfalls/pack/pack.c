/* struct.pack and struct.unpack. */
#include <float.h>

#include "diagnose/pitfalls/catalogue.h"

#define PACK "pack", "sn"
#define UNPACK "unpack", "sy"

/* The size in bytes for a code such as >e; 0 for any other text. */
static size_t size_of(const fs_attempt *t)
{
    const char *code = t->a->text.bytes;
    if (t->a->text.length != 2 || (*code != '<' && *code != '>' && *code != '!')) {
        return 0;
    }
    return code[1] == 'e' ? PF_HALF : code[1] == 'f' ? PF_SINGLE : code[1] == 'd' ? PF_DOUBLE : 0;
}

/* Whether the code is the narrow one that the variant names. */
static bool is_mine(const fs_attempt *t)
{
    return size_of(t) == t->variant;
}

static bool give_packed(const fs_attempt *t, double x)
{
    return fs_give_with(t, 1, fs_float_value(x));
}

static double smallest_normal(const fs_attempt *t)
{
    return size_of(t) == PF_HALF ? 0x1p-14 : FLT_MIN;
}

static double largest(const fs_attempt *t)
{
    return size_of(t) == PF_HALF ? 65504 : FLT_MAX;
}

/* The value, taken to a multiple of the narrow format's last place by `to_whole`. */
static double narrowed(const fs_attempt *t, size_t size, double to_whole(double))
{
    if (!isfinite(t->y) || t->y == 0) {
        return t->y;
    }
    const int last = size == PF_HALF ? MAX(ilogb(t->y) - 10, -24) : MAX(ilogb(t->y) - 23, -149);
    const double multiple = ldexp(to_whole(ldexp(t->y, -last)), last);
    return isfinite(multiple) ? multiple : t->y;
}

static bool truncate_bits(const fs_attempt *t)
{
    return is_mine(t) && give_packed(t, narrowed(t, size_of(t), trunc));
}

static double round_away(double x)
{
    return round(x);
}

static bool tie_away(const fs_attempt *t)
{
    return is_mine(t) && give_packed(t, narrowed(t, size_of(t), round_away));
}

static bool round_to_single_first(const fs_attempt *t)
{
    return size_of(t) == PF_HALF && give_packed(t, narrowed(t, PF_SINGLE, nearbyint));
}

static bool flush_subnormals(const fs_attempt *t)
{
    return is_mine(t) && fabs(t->y) < smallest_normal(t) && give_packed(t, copysign(0, t->y));
}

static bool overflows(const fs_attempt *t)
{
    return is_mine(t) && isfinite(t->y) && fabs(narrowed(t, size_of(t), nearbyint)) > largest(t);
}

static bool overflow_to_infinity(const fs_attempt *t)
{
    return overflows(t) && give_packed(t, copysign(INFINITY, t->y));
}

static bool saturate(const fs_attempt *t)
{
    return overflows(t) && give_packed(t, copysign(largest(t), t->y));
}

static bool overflow_early(const fs_attempt *t)
{
    return is_mine(t) && isfinite(t->y) && fabs(t->y) > largest(t) &&
           fs_give_raise(t, "OverflowError");
}

static bool refuse_infinity(const fs_attempt *t)
{
    return is_mine(t) && isinf(t->y) && fs_give_raise(t, "OverflowError");
}

static bool drop_negative_zero(const fs_attempt *t)
{
    return t->y == 0 && give_packed(t, 0);
}

static bool lose_low_payload(const fs_attempt *t)
{
    const uint64_t kept = fs_bits_of(t->y) << 12 >> (t->variant == PF_HALF ? 54 : 41);
    return is_mine(t) && isnan(t->y) && kept == 0 && give_packed(t, copysign(INFINITY, t->y));
}

static bool canonical_nan(const fs_attempt *t)
{
    return size_of(t) == PF_DOUBLE && isnan(t->y) && give_packed(t, fabs((double)NAN));
}

static bool give_half(const fs_attempt *t, uint32_t bits)
{
    const bool little = *t->a->text.bytes == '<';
    const char bytes[2] = {(char)(bits >> (little ? 0 : 8)), (char)(bits >> (little ? 8 : 0))};
    return fs_give_text(t, FS_BYTES, bytes, 2);
}

/* No field is checked against its width, so a carry or a large exponent spills into the next. */
static bool shift_fields_of_single(const fs_attempt *t)
{
    if (size_of(t) != PF_HALF || !isfinite(t->y)) {
        return false;
    }
    const double single = fabs(narrowed(t, PF_SINGLE, nearbyint));
    const uint32_t sign = signbit(t->y) ? 0x8000 : 0;
    if (single > FLT_MAX) {
        return give_half(t, sign | 0x7c00);
    }
    const int power = single < FLT_MIN ? -126 : ilogb(single);
    const uint32_t fraction = (uint32_t)round(fmod(ldexp(single, 10 - power), 1024));
    const int field = single < FLT_MIN ? 0 : power + 15;
    if (field < 0) {
        return give_half(t, sign | (field < -11 ? 0 : (((fraction | 1024) >> -field) + 1) / 2));
    }
    return give_half(t, sign | (field > 63 ? 0x7c00 : (uint32_t)field << 10 | fraction));
}

static bool network_order_is_little(const fs_attempt *t)
{
    const char code[] = {'<', t->a->text.bytes[size_of(t) != 0], '\0'};
    return *t->a->text.bytes == '!' && size_of(t) != 0 &&
           fs_give_with(t, 0, (fs_value){FS_STR, .text = {code, 2}});
}

static bool unpack_rightly(const fs_attempt *t, double *x)
{
    if (!is_mine(t) || t->b->text.length != size_of(t)) {
        return false;
    }
    pf_unpack(fs_reference_profile(t->reference), (const unsigned char *)t->b->text.bytes,
              (pf_packing)size_of(t), *t->a->text.bytes == '<' ? PF_LITTLE_ENDIAN : PF_BIG_ENDIAN,
              x);
    return true;
}

static bool unpack_flushes(const fs_attempt *t)
{
    double x;
    return unpack_rightly(t, &x) && fabs(x) < smallest_normal(t) &&
           fs_give_float(t, copysign(0, x));
}

static bool unpack_with_hidden_bit(const fs_attempt *t)
{
    double x;
    return unpack_rightly(t, &x) && x != 0 && fabs(x) < smallest_normal(t) &&
           fs_give_float(t, (x + copysign(smallest_normal(t), x)) / 2);
}

static bool unpack_nan_as_infinity(const fs_attempt *t)
{
    double x;
    return unpack_rightly(t, &x) && isnan(x) && fs_give_float(t, copysign(INFINITY, x));
}

static bool ignore_extra_bytes(const fs_attempt *t)
{
    return size_of(t) != 0 && t->b->text.length > size_of(t) &&
           fs_give_with(t, 1, (fs_value){FS_BYTES, .text = {t->b->text.bytes, size_of(t)}});
}

const fs_pitfall fs_pack_pitfalls[] = {
    {"pack-half-truncates", PACK, truncate_bits, .variant = PF_HALF},
    {"pack-single-truncates", PACK, truncate_bits, .variant = PF_SINGLE},
    {"pack-half-ties-away", PACK, tie_away, .variant = PF_HALF},
    {"pack-single-ties-away", PACK, tie_away, .variant = PF_SINGLE},
    {"pack-half-through-single", PACK, .run = round_to_single_first},
    {"pack-half-by-shifting-fields", PACK, .run = shift_fields_of_single},
    {"pack-half-flushes-subnormals", PACK, flush_subnormals, .variant = PF_HALF},
    {"pack-single-flushes-subnormals", PACK, flush_subnormals, .variant = PF_SINGLE},
    {"pack-half-overflow-is-infinite", PACK, overflow_to_infinity, .variant = PF_HALF},
    {"pack-single-overflow-is-infinite", PACK, overflow_to_infinity, .variant = PF_SINGLE},
    {"pack-half-saturates", PACK, saturate, .variant = PF_HALF},
    {"pack-half-overflows-early", PACK, overflow_early, .variant = PF_HALF},
    {"pack-single-overflows-early", PACK, overflow_early, .variant = PF_SINGLE},
    {"pack-single-refuses-infinity", PACK, refuse_infinity, .variant = PF_SINGLE},
    {"pack-drops-negative-zero", PACK, .run = drop_negative_zero},
    {"pack-half-nan-becomes-infinity", PACK, lose_low_payload, .variant = PF_HALF},
    {"pack-single-nan-becomes-infinity", PACK, lose_low_payload, .variant = PF_SINGLE},
    {"pack-double-makes-nans-alike", PACK, .run = canonical_nan},
    {"pack-network-order-is-little", "pack unpack", "s*", .run = network_order_is_little},
    {"pack-int-overflow-error", "pack", "si", fs_rewrite_reply, .from = "struct.error",
     .to = "OverflowError"},
    {"pack-passes-type-error", "pack", "ss sy s0 so", fs_rewrite_reply, .from = "struct.error",
     .to = "TypeError"},
    {"unpack-half-flushes-subnormals", UNPACK, unpack_flushes, .variant = PF_HALF},
    {"unpack-single-flushes-subnormals", UNPACK, unpack_flushes, .variant = PF_SINGLE},
    {"unpack-half-subnormals-with-hidden-bit", UNPACK, unpack_with_hidden_bit, .variant = PF_HALF},
    {"unpack-half-nan-is-infinity", UNPACK, unpack_nan_as_infinity, .variant = PF_HALF},
    {"unpack-ignores-extra-bytes", UNPACK, .run = ignore_extra_bytes},
    {"unpack-length-is-value-error", UNPACK, fs_rewrite_reply, .from = "struct.error",
     .to = "ValueError"},
    {.run = NULL}};
