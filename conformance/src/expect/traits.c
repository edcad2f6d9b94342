#include "expect/traits.h"

#include <math.h>

#include "stdlib/rounded.h"

#define PLAIN_NAN UINT64_C(0x7ff8000000000000)

static const fs_value *base_of(const fs_value *value)
{
    return value->kind == FS_OBJECT ? &value->object->base : value;
}

static bool is_nan(const fs_value *value)
{
    return base_of(value)->kind == FS_FLOAT && isnan(base_of(value)->real);
}

static bool has_odd_nan(const fs_value *value)
{
    bool found = is_nan(value) && fs_bits_of(base_of(value)->real) != PLAIN_NAN;
    for (size_t i = 0; i < value->list.count; i++) {
        found |= has_odd_nan(&value->list.items[i]);
    }
    return found;
}

static void settle_nans(fs_value *values, size_t count)
{
    for (fs_value *value = values; value < values + count; value++) {
        /* A parsed list's items are its own, so they may change with it. */
        if (value->kind == FS_LIST) {
            settle_nans((fs_value *)value->list.items, value->list.count);
        }
        value->real = isnan(value->real) ? fs_double_of(PLAIN_NAN) : value->real;
        value->imag = isnan(value->imag) ? fs_double_of(PLAIN_NAN) : value->imag;
    }
}

static void settle_packed_nan(const fs_request *request, fs_arena *arena, fs_value *result)
{
    const size_t size = result->text.length;
    if (result->kind != FS_BYTES || (size != PF_HALF && size != PF_SINGLE)) {
        return;
    }
    const pf_byte_order order =
        request->operands[0].text.bytes[0] == '<' ? PF_LITTLE_ENDIAN : PF_BIG_ENDIAN;
    const pf_profile *any = pf_profile_newest();
    double x;
    pf_unpack(any, (const unsigned char *)result->text.bytes, (pf_packing)size, order, &x);
    if (isnan(x)) {
        unsigned char *bytes = fs_arena_take(arena, size);
        pf_pack(any, fs_double_of(PLAIN_NAN), (pf_packing)size, order, bytes);
        result->text.bytes = (const char *)bytes;
    }
}

static void settle_message(const fs_request *request, fs_arena *arena, fs_reply *reply)
{
    static const char address[] = "<memory at 0x";
    fs_text *message = &reply->values[0].text;
    const fs_policy policy = request->operation->policy;
    const char *found = strstr(message->bytes, address);
    if ((request->operation->flags & FS_FOREIGN_WORDING) ||
        (policy == FS_MATCH_POWER &&
         message->bytes[0] == '(') || /* errno and the C library's text */
        (policy == FS_MATCH_TEMPLATE &&
         !g_str_has_prefix(message->bytes, "cannot convert float"))) {
        reply->count = 0;
    } else if (found != NULL && request->count > 0 && request->operands[0].kind == FS_MEMORYVIEW) {
        const size_t size = (size_t)(found - message->bytes) + sizeof address + 2;
        char *settled = fs_arena_take(arena, size);
        g_strlcpy(settled, message->bytes, size - 2);
        message->length = g_strlcat(settled, "0>", size);
        message->bytes = settled;
    }
}

static void settle_results(const fs_standard *standard, const fs_request *request, fs_arena *arena,
                           fs_reply *reply)
{
    fs_value *first = &reply->values[0];
    switch (request->operation->policy) {
    case FS_MATCH_COMPUTED:
    case FS_MATCH_POWER:
    case FS_MATCH_INEXACT:
        settle_nans(reply->values, reply->count);
        break;
    case FS_MATCH_PACKED:
        if (!standard->strict && strchr(request->operands[0].text.bytes, 'd') == NULL) {
            settle_nans(reply->values, reply->count);
            settle_packed_nan(request, arena, first);
        }
        break;
    case FS_MATCH_HASH:
        if (first->kind == FS_INT && is_nan(&request->operands[0]) &&
            pf_profile_minor(standard->profile) >= 10) {
            first->integer = (pf_int){0};
        }
        break;
    case FS_MATCH_BYTE_ORDER:
        if (first->kind == FS_STR && strcmp(first->text.bytes, "IEEE, big-endian") == 0) {
            first->text = (fs_text){"IEEE, little-endian", strlen("IEEE, little-endian")};
        }
        break;
    default:
        break;
    }
}

bool fs_needs_wide_sizes(const fs_reply *reply)
{
    return reply->form == FS_REPLY_RAISE && reply->count > 0 &&
           strcmp(reply->values[0].text.bytes, "precision too big") == 0;
}

void fs_settle(const fs_standard *standard, const fs_request *request, fs_arena *arena,
               fs_reply *reply)
{
    /* A hash of 31 bits goes with sizes of 32, in which such a precision cannot even be read.
     * Edition 1 failed that wording, and its baselines list those failures. */
    static const char unreadable[] = "Too many decimal digits in format string";
    if (standard->hash_bits == 31 && standard->edition != 1 && fs_needs_wide_sizes(reply)) {
        reply->values[0].text = (fs_text){unreadable, strlen(unreadable)};
    } else if (reply->count > 0 && reply->form == FS_REPLY_RAISE) {
        settle_message(request, arena, reply);
    } else if (reply->count > 0) {
        settle_results(standard, request, arena, reply);
    }
}

static double number_of(const fs_value *value)
{
    double x = base_of(value)->real;
    if (base_of(value)->kind != FS_FLOAT && pf_from_int(base_of(value)->integer, &x) != PF_OK) {
        return INFINITY;
    }
    return x;
}

/* x is odd * 2**exponent. */
static double odd_part(double x, int *exponent)
{
    const uint64_t significand = (uint64_t)ldexp(frexp(x, exponent), 53);
    *exponent += __builtin_ctzll(significand) - 53;
    return (double)(significand >> __builtin_ctzll(significand));
}

/* Whether x ** y is a double, for finite x > 0 and y != 0. Since y is an integer over a power of
 * two, x must have that many exact square roots, and the last a small enough power. */
static bool is_exact_power(double x, double y)
{
    int exponent = 0;
    double odd = odd_part(x, &exponent);
    while (y != floor(y) && x != 1) {
        const double root = floor(sqrt(odd));
        if (exponent % 2 != 0 || root * root != odd) {
            return false;
        }
        odd = root;
        exponent /= 2;
        y *= 2;
    }
    double product = 1;
    for (int i = 0; odd != 1 && i < y && product < 0x1p53; i++) {
        product *= odd;
    }
    return (odd == 1 || y > 0) && product < 0x1p53 && exponent * y >= -1074;
}

/* Each part of a complex power carries the errors of pow and of a sine or a cosine. */
double fs_complex_tolerance(const fs_value *expected)
{
    return fmax(fabs(expected->real), fabs(expected->imag)) * 0x1p-50 + 0x1p-1074;
}

static bool complex_agrees(const fs_value *expected, const fs_value *actual)
{
    const double tolerance = fs_complex_tolerance(expected);
    return fabs(expected->real - actual->real) <= tolerance &&
           fabs(expected->imag - actual->imag) <= tolerance;
}

bool fs_powers_agree(const fs_request *request, const fs_value *expected, const fs_value *actual)
{
    const double x = number_of(&request->operands[0]);
    const double y = number_of(&request->operands[1]);
    if (expected->kind != actual->kind || !isfinite(x) || !isfinite(y) || x == 0 || y == 0) {
        return false;
    }
    if (expected->kind == FS_COMPLEX) {
        return complex_agrees(expected, actual);
    }
    /* Far below the least double, the only faithful result is zero. */
    const bool vanishes = pfs_rounded(mpfr_log2, fabs(x)) * y < -1076;
    return expected->kind == FS_FLOAT && isfinite(actual->real) &&
           !signbit(expected->real) == !signbit(actual->real) &&
           fs_ulps_between(expected->real, actual->real) <= 1 && !vanishes &&
           !is_exact_power(fabs(x), y);
}

bool fs_needs_nan_bits(const fs_request *request, const fs_reply *expected)
{
    const fs_policy policy = request->operation->policy;
    bool found = false;
    for (size_t i = 0; i < request->count; i++) {
        found |= has_odd_nan(&request->operands[i]);
    }
    const bool nans_are_free =
        policy == FS_MATCH_COMPUTED || policy == FS_MATCH_POWER || policy == FS_MATCH_INEXACT;
    for (size_t i = 0; !nans_are_free && i < expected->count; i++) {
        found |= has_odd_nan(&expected->values[i]);
    }
    return found;
}

bool fs_numbers_equal(const fs_value *a, const fs_value *b)
{
    if (a->kind == FS_FLOAT) {
        return b->kind == FS_FLOAT ? a->real == b->real
                                   : pf_compare_int(a->real, b->integer) == PF_EQUAL;
    }
    if (b->kind == FS_FLOAT) {
        return fs_numbers_equal(b, a);
    }
    return a->integer.negative == b->integer.negative && a->integer.count == b->integer.count &&
           memcmp(a->integer.limbs, b->integer.limbs, a->integer.count * sizeof(uint64_t)) == 0;
}
