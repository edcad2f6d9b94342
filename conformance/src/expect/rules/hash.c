#include "expect/rules/areas.h"
#include "expect/traits.h"

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (fs_is_asked(v, "hash_equal") && fs_numbers_equal(v->a, v->b)) {
        return "HASH-2";
    }
    if (fs_any_operand(v, fs_is_nonfinite)) {
        return "HASH-4";
    }
    const bool is_minus_one = fs_result_of(actual, FS_INT) && fs_number_of(actual->values) == -1;
    return is_minus_one && fs_number_of(v->expected->values) == -2 ? "HASH-3" : NULL;
}

const fs_area_rules fs_hash_rules = {"hash", broken, NULL};
