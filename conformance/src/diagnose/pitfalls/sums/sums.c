/* Sums and products of lists. */
#include "diagnose/pitfalls/catalogue.h"

enum { PLAIN, KAHAN, NEUMAIER };

static double term_at(const fs_attempt *t, size_t index)
{
    return fs_number_as_double(&t->a->list.items[index]);
}

static bool gives_float(const fs_attempt *t)
{
    return fs_give_right(t) && g_str_has_prefix(t->reply->str, "ok f:");
}

/* Where the ints that open a list are small, converting them first changes nothing. */
static bool has_only_small_ints(const fs_attempt *t)
{
    bool small = t->request->count == 1 || t->b->kind == FS_FLOAT || fabs(t->y) < 0x1p31;
    for (size_t i = 0; i < t->a->list.count; i++) {
        small &= t->a->list.items[i].kind == FS_FLOAT || fabs(term_at(t, i)) < 0x1p31;
    }
    return small;
}

static bool add_in_turn(const fs_attempt *t)
{
    double sum = t->y;
    double lost = 0;
    for (size_t i = 0; i < t->a->list.count; i++) {
        const double term =
            term_at(t, i) + (t->variant == KAHAN && lost != 0 && isfinite(lost) ? lost : -0.0);
        const double next = sum + term;
        const bool term_is_larger = t->variant == NEUMAIER && fabs(term) > fabs(sum);
        const double error = term_is_larger ? sum - (next - term) : term - (next - sum);
        lost = t->variant == NEUMAIER ? lost + error : error;
        sum = next;
    }
    const bool adds_lost = t->variant == NEUMAIER && isfinite(lost);
    return (!fs_asks(t, "sum") || has_only_small_ints(t)) && gives_float(t) &&
           fs_give_float(t, adds_lost ? sum + lost : sum);
}

static bool fsum_never_raises(const fs_attempt *t)
{
    double sum = 0;
    for (size_t i = 0; i < t->a->list.count; i++) {
        sum += term_at(t, i);
    }
    return fs_give_right(t) && strstr(t->reply->str, "fsum") != NULL && fs_give_float(t, sum);
}

static bool sum_is_fsum(const fs_attempt *t)
{
    const fs_request exact = {fs_operation_of("fsum"), 1, .operands = {*t->a}};
    if (!gives_float(t) || !has_only_small_ints(t)) {
        return false;
    }
    fs_reference_answer(t->reference, &exact, g_string_truncate(t->reply, 0));
    return t->reply->str[0] == 'o';
}

static bool start_from_float(const fs_attempt *t)
{
    const fs_request started = {t->request->operation, 2,
                                .operands = {*t->a, fs_float_value(fs_asks(t, "prod"))}};
    fs_reference_answer(t->reference, &started, t->reply);
    return true;
}

static bool round_each_product(const fs_attempt *t)
{
    double sum = 0;
    for (size_t i = 0; i < MIN(t->a->list.count, t->b->list.count); i++) {
        sum += term_at(t, i) * fs_number_as_double(&t->b->list.items[i]);
    }
    return gives_float(t) && fs_give_float(t, sum);
}

const fs_pitfall fs_sums_pitfalls[] = {
    {"fsum-is-plain-sum", "fsum", "*", add_in_turn, .variant = PLAIN},
    {"fsum-is-kahan-sum", "fsum", "*", add_in_turn, .variant = KAHAN},
    {"fsum-is-neumaier-sum", "fsum", "*", add_in_turn, .variant = NEUMAIER},
    {"fsum-never-raises", "fsum", "*", .run = fsum_never_raises},
    {"sum-is-uncompensated", "sum", "* *n", add_in_turn, .variant = PLAIN},
    {"sum-is-kahan-sum", "sum", "* *n", add_in_turn, .variant = KAHAN},
    {"sum-is-fsum", "sum", "*", .run = sum_is_fsum},
    {"sum-starts-from-float", "sum", "*", .run = start_from_float},
    {"prod-starts-from-float", "prod", "*", .run = start_from_float},
    {"sumprod-rounds-each-step", "sumprod", "**", .run = round_each_product},
    {.run = NULL}};
