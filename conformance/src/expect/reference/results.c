#include <float.h>
#include <math.h>

#include "expect/reference/functions.h"

pf_object *fs_new_int(pf_heap *heap, int64_t n)
{
    const uint64_t size = n < 0 ? -(uint64_t)n : (uint64_t)n;
    return pf_int_new(heap, &pf_int_type, (pf_int){&size, n != 0, n < 0});
}

pf_object *fs_tuple_of(pf_heap *heap, pf_object *const *items, size_t count)
{
    pf_object *tuple =
        pf_pending(heap) == PF_NO_EXCEPTION ? pf_tuple_new(heap, items, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        pf_release(heap, items[i]);
    }
    return tuple;
}

pf_object *fs_left_open(pf_heap *heap)
{
    return pf_raise(heap, PF_LIMIT_ERROR, "not a matter for float");
}

double fs_cast_to_single(double x)
{
    unsigned char bytes[PF_SINGLE];
    if (pf_pack(pf_profile_newest(), x, PF_SINGLE, PF_BIG_ENDIAN, bytes) != PF_OK) {
        return copysign(INFINITY, x);
    }
    pf_unpack(pf_profile_newest(), bytes, PF_SINGLE, PF_BIG_ENDIAN, &x);
    return x;
}

const char *const fs_float_info_names[FS_FLOAT_INFO_COUNT] = {
    "max", "max_exp",  "max_10_exp", "min",   "min_exp", "min_10_exp",
    "dig", "mant_dig", "epsilon",    "radix", "rounds"};

pf_object *fs_float_info_field(pf_heap *heap, size_t index)
{
    static const double fields[] = {DBL_MAX, 1024, 308,     DBL_MIN, -1021, -307,
                                    15,      53,   0x1p-52, 2,       1};
    const bool is_int = fabs(fields[index]) >= 1 && fields[index] < DBL_MAX;
    return is_int ? fs_new_int(heap, (int64_t)fields[index]) : pf_float_new(heap, fields[index]);
}
