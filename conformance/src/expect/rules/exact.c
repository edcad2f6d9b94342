#include "expect/rules/exact.h"

#include <gmp.h>

#include "expect/rules/view.h"

/* Borrows the limbs from a new array, which the caller frees. */
static pf_int as_int(const mpz_t n, uint64_t **limbs)
{
    size_t count = 0;
    *limbs = g_new(uint64_t, mpz_sizeinbase(n, 2) / 64 + 1);
    mpz_export(*limbs, &count, -1, sizeof **limbs, 0, 0, n);
    return (pf_int){*limbs, count, mpz_sgn(n) < 0};
}

static double nearest_double(const mpq_t q)
{
    g_autofree uint64_t *numerator = NULL;
    g_autofree uint64_t *denominator = NULL;
    double x = mpq_sgn(q) < 0 ? -INFINITY : INFINITY;
    pf_divide_ints(as_int(mpq_numref(q), &numerator), as_int(mpq_denref(q), &denominator), &x);
    return x;
}

/* The order of q against a double that may be infinite. */
static int compare(const mpq_t q, double x)
{
    if (isinf(x)) {
        return x > 0 ? -1 : 1;
    }
    mpq_t other;
    mpq_init(other);
    mpq_set_d(other, x);
    const int order = mpq_cmp(q, other);
    mpq_clear(other);
    return order;
}

double fs_exact_floor_quotient(double x, double y, bool downward)
{
    mpq_t quotient, divisor;
    mpq_inits(quotient, divisor, NULL);
    mpq_set_d(quotient, x);
    mpq_set_d(divisor, y);
    mpq_div(quotient, quotient, divisor);
    mpz_fdiv_q(mpq_numref(quotient), mpq_numref(quotient), mpq_denref(quotient));
    mpz_set_ui(mpq_denref(quotient), 1);
    const double nearest = nearest_double(quotient);
    const bool went_up = isfinite(nearest) && compare(quotient, nearest) < 0;
    mpq_clears(quotient, divisor, NULL);
    return downward && went_up ? nextafter(nearest, -INFINITY) : nearest;
}

static void set_number(mpq_t q, const fs_value *number)
{
    mpq_set_d(q, number->kind == FS_FLOAT ? number->real : 0);
    if (fs_is_an_int(number)) {
        const pf_int n = number->integer;
        mpz_import(mpq_numref(q), n.count, -1, sizeof *n.limbs, 0, 0, n.limbs);
        if (n.negative) {
            mpq_neg(q, q);
        }
    }
}

static bool is_double(const mpq_t q)
{
    return compare(q, nearest_double(q)) == 0;
}

fs_exact_sum fs_sum_exactly(const fs_value *start, fs_list terms)
{
    fs_exact_sum sum = {0, fabs(fs_number_of(start)), true};
    bool is_float = start->kind == FS_FLOAT;
    mpq_t total, term;
    mpq_inits(total, term, NULL);
    set_number(total, start);
    for (const fs_value *item = terms.items; item < terms.items + terms.count; item++) {
        set_number(term, item);
        is_float |= item->kind == FS_FLOAT;
        sum.never_rounds = sum.never_rounds && (!is_float || (is_double(total) && is_double(term)));
        mpq_add(total, total, term);
        sum.size += fabs(fs_number_of(item));
    }
    sum.never_rounds = sum.never_rounds && (!is_float || is_double(total));
    sum.nearest = nearest_double(total);
    mpq_clears(total, term, NULL);
    return sum;
}
