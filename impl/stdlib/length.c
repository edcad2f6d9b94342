/* math.hypot and math.dist. */
#include "stdlib/internal.h"
#include "stdlib/libm.h"
#include "stdlib/rounded.h"

typedef struct squares {
    mpfr_ptr sum; /* of the finite coordinates */
    double largest;
    bool has_nan;
} squares;

#define NO_SQUARES(name)                                                                           \
    MPFR_DECL_INIT(name##_storage, PFS_WIDE_BITS);                                                 \
    mpfr_set_zero(name##_storage, 1);                                                              \
    squares name = {name##_storage, 0, false}

static void add_square(squares *all, double coordinate)
{
    all->has_nan |= isnan(coordinate);
    all->largest = fabs(coordinate) > all->largest ? fabs(coordinate) : all->largest;
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    mpfr_set_d(x, isfinite(coordinate) ? coordinate : 0, MPFR_RNDN);
    mpfr_fma(all->sum, x, x, all->sum, MPFR_RNDN);
}

static bool give_root(pfs_call *call, const squares *all, double *result)
{
    if (isinf(all->largest) || all->has_nan) {
        return pfs_give(result, isinf(all->largest) ? INFINITY : NAN);
    }
    mpfr_sqrt(all->sum, all->sum, MPFR_RNDN);
    const double root = mpfr_get_d(all->sum, MPFR_RNDN);
    /* This close to the edge, the last bit decides whether it overflows. */
    MPFR_DECL_INIT(to_64_bits, 64);
    mpfr_set(to_64_bits, all->sum, MPFR_RNDN);
    mpfr_div_d(all->sum, all->sum, DBL_MAX, MPFR_RNDN);
    if (mpfr_cmp_d(to_64_bits, all->largest) != 0 &&
        fabs(mpfr_get_d(all->sum, MPFR_RNDN) - 1) < 0x1p-49) {
        return PFS_LEFT_OPEN;
    }
    return isinf(root) && pfs_behaviour_of(call).hypot_raises_on_overflow ? pfs_range_error(call)
                                                                          : pfs_give(result, root);
}

bool pfs_hypot(pfs_call *call, pfs_list point, double *result)
{
    NO_SQUARES(sum);
    for (size_t i = 0; i < point.count; i++) {
        double x;
        if (!pfs_as_double(call, point.items[i], &x)) {
            return false;
        }
        add_square(&sum, x);
    }
    return give_root(call, &sum, result);
}

bool pfs_dist(pfs_call *call, pfs_list from, pfs_list to, double *result)
{
    if (from.count != to.count) {
        return pfs_raise(call, "ValueError", "both points must have the same number of dimensions");
    }
    NO_SQUARES(sum);
    for (size_t i = 0; i < from.count; i++) {
        double x;
        double y;
        if (!pfs_as_double(call, from.items[i], &x) || !pfs_as_double(call, to.items[i], &y)) {
            return false;
        }
        add_square(&sum, x - y);
    }
    return give_root(call, &sum, result);
}
