#include "expect/traits.h"

#include <math.h>
#include <pyfloat/number.h>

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

bool fs_settle_nans(fs_value *values, size_t count)
{
    bool found = false;
    for (fs_value *value = values; value < values + count; value++) {
        /* A parsed list's items are its own, so they may change with it. */
        if (value->kind == FS_LIST) {
            found |= fs_settle_nans((fs_value *)value->list.items, value->list.count);
        }
        found |= isnan(value->real) || isnan(value->imag);
        value->real = isnan(value->real) ? fs_double_of(PLAIN_NAN) : value->real;
        value->imag = isnan(value->imag) ? fs_double_of(PLAIN_NAN) : value->imag;
    }
    return found;
}

bool fs_nans_are_free(const fs_request *request, bool is_strict)
{
    const fs_policy policy = request->operation->policy;
    return policy == FS_MATCH_COMPUTED || policy == FS_MATCH_POWER || policy == FS_MATCH_INEXACT ||
           (policy == FS_MATCH_PACKED && !is_strict &&
            strchr(request->operands[0].text.bytes, 'd') == NULL);
}

static pf_byte_order byte_order_of(const fs_request *request)
{
    return request->operands[0].text.bytes[0] == '<' ? PF_LITTLE_ENDIAN : PF_BIG_ENDIAN;
}

bool fs_is_packed_nan(const fs_request *request, const fs_value *result)
{
    const size_t size = result->text.length;
    double x = 0;
    if (result->kind == FS_BYTES && (size == PF_HALF || size == PF_SINGLE)) {
        pf_unpack(pf_profile_newest(), (const unsigned char *)result->text.bytes, (pf_packing)size,
                  byte_order_of(request), &x);
    }
    return isnan(x);
}

bool fs_hashes_by_identity(const fs_standard *standard, const fs_request *request)
{
    return request->operation->policy == FS_MATCH_HASH && is_nan(&request->operands[0]) &&
           pf_profile_minor(standard->profile) >= 10;
}

void fs_settle_message(const fs_request *request, fs_arena *arena, fs_reply *reply)
{
    static const char address[] = "<memory at 0x";
    if (reply->count == 0) {
        return;
    }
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

bool fs_needs_wide_sizes(const fs_reply *reply)
{
    return reply->form == FS_REPLY_RAISE && reply->count > 0 &&
           strcmp(reply->values[0].text.bytes, "precision too big") == 0;
}

void fs_settle(const fs_standard *standard, const fs_request *request, fs_arena *arena,
               fs_reply *reply)
{
    const fs_policy policy = request->operation->policy;
    fs_value *first = &reply->values[0];
    if (reply->count == 0 || reply->form == FS_REPLY_RAISE) {
        fs_settle_message(request, arena, reply);
    } else if (fs_nans_are_free(request, standard->level == FS_LEVEL_STRICT)) {
        fs_settle_nans(reply->values, reply->count);
        if (policy == FS_MATCH_PACKED && fs_is_packed_nan(request, first)) {
            unsigned char *bytes = fs_arena_take(arena, first->text.length);
            pf_pack(pf_profile_newest(), fs_double_of(PLAIN_NAN), (pf_packing)first->text.length,
                    byte_order_of(request), bytes);
            first->text.bytes = (const char *)bytes;
        }
    } else if (first->kind == FS_INT && fs_hashes_by_identity(standard, request)) {
        first->integer = (pf_int){0};
    } else if (policy == FS_MATCH_BYTE_ORDER && first->kind == FS_STR &&
               strcmp(first->text.bytes, FS_BIG_ENDIAN_FORMAT) == 0) {
        first->text = (fs_text){FS_LITTLE_ENDIAN_FORMAT, strlen(FS_LITTLE_ENDIAN_FORMAT)};
    }
}

bool fs_needs_nan_bits(const fs_request *request, const fs_reply *expected)
{
    bool found = false;
    for (size_t i = 0; i < request->count; i++) {
        found |= has_odd_nan(&request->operands[i]);
    }
    for (size_t i = 0; !fs_nans_are_free(request, true) && i < expected->count; i++) {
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
