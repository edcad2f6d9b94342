/* Sums and products of lists. */
#include "cases/families/lists.h"

enum { MOST = 8 };

static const char *any_terms(fs_generator *g)
{
    const int shape = fs_below(g, 6);
    const int count = fs_below(g, 5);
    fs_put_any_list(g, count);
    if (shape == 5) {
        fs_put_any_list(g, count + fs_one_in(g, 16));
        return "sumprod";
    }
    if (shape == 4) {
        fs_put_float(g->operands, fs_draw_float(g));
        return "sum prod";
    }
    return "fsum sum prod";
}

/* Terms of mixed sizes, some of which undo earlier ones. Returns how many. */
static int draw_cancelling(fs_generator *g, double terms[MOST], int scale)
{
    const int count = fs_between(g, 3, MOST);
    const int spread = fs_mostly_small(g, 200);
    for (int i = 0; i < count; i++) {
        terms[i] = i > 0 && fs_one_in(g, 3)
                       ? fs_draw_near(g, -terms[fs_below(g, i)])
                       : fs_draw_sign(g, fs_draw_magnitude(g, scale, scale + spread));
    }
    return count;
}

static const char *fsum_cancellation(fs_generator *g)
{
    double terms[MOST];
    const int count = draw_cancelling(g, terms, fs_between(g, -1074, 800));
    fs_put_float_list(g, terms, count);
    return "fsum";
}

static const char *fsum_near_tie(fs_generator *g)
{
    const int exponent = fs_between(g, -900, 900);
    const int count = fs_between(g, 3, 5);
    double terms[MOST];
    terms[0] = fs_draw_sign(g, fs_draw_magnitude(g, exponent, exponent));
    terms[1] = fs_draw_sign(g, ldexp(1, exponent - 53 - fs_one_in(g, 4)));
    for (int i = 2; i < count; i++) {
        terms[i] = fs_draw_sign(g, ldexp(1, exponent - 54 - fs_below(g, 120)));
    }
    fs_shuffle(g, terms, count);
    fs_put_float_list(g, terms, count);
    return "fsum";
}

static const char *fsum_near_overflow(fs_generator *g)
{
    static const double sizes[] = {DBL_MAX, DBL_MAX, DBL_MAX, 0x1p1023, 0x1p1022, 0x1p971,
                                   0x1p970, 0x1p970, 0x1p969, 0x1p917,  1,        INFINITY};
    const int count = fs_between(g, 2, 5);
    double terms[MOST];
    for (int i = 0; i < count; i++) {
        terms[i] = fs_draw_sign(g, fs_draw_near(g, FS_PICK(g, sizes)));
    }
    fs_put_float_list(g, terms, count);
    return "fsum";
}

/* Some of the terms are small ints. */
static void put_among_ints(fs_generator *g, const double *terms, int count)
{
    const bool has_ints = fs_one_in(g, 2);
    const size_t opened = fs_open_list(g);
    for (int i = 0; i < count; i++) {
        if (has_ints && fs_one_in(g, 3)) {
            fs_put_int64(g->operands, (int64_t)fs_draw_sign(g, (double)fs_draw_whole(g, 27)));
        } else {
            fs_put_float(g->operands, terms[i]);
        }
    }
    fs_close_list(g, opened);
}

static void put_any_start(fs_generator *g)
{
    if (fs_one_in(g, 4)) {
        fs_put_float(g->operands, fs_draw_everyday(g));
    } else if (fs_one_in(g, 8)) {
        fs_put_int64(g->operands, fs_between(g, -9, 9));
    }
}

static const char *sum_cancellation(fs_generator *g)
{
    double terms[MOST];
    const int count = draw_cancelling(g, terms, fs_between(g, -60, 20));
    const bool is_everyday = fs_one_in(g, 3);
    for (int i = 0; is_everyday && i < count; i++) {
        terms[i] = fs_draw_everyday(g);
    }
    put_among_ints(g, terms, count);
    put_any_start(g);
    return "sum";
}

static const char *product(fs_generator *g)
{
    const int count = fs_between(g, 2, 6);
    double factors[MOST];
    for (int i = 0; i < count; i++) {
        factors[i] = fs_draw_finite(g);
    }
    put_among_ints(g, factors, count);
    put_any_start(g);
    return "prod";
}

/* The last product nearly undoes the others. */
static const char *dot_product(fs_generator *g)
{
    const int count = fs_between(g, 2, 5);
    const int scale = fs_between(g, -200, 200);
    double left[MOST];
    double right[MOST];
    double total = 0;
    for (int i = 0; i < count - 1; i++) {
        left[i] = fs_draw_sign(g, fs_draw_magnitude(g, scale, scale + 20));
        right[i] = fs_draw_everyday(g);
        total += left[i] * right[i];
    }
    left[count - 1] = -total;
    right[count - 1] = fs_draw_near(g, 1);
    fs_put_float_list(g, left, count);
    fs_put_float_list(g, right, count);
    return "sumprod";
}

const fs_family fs_sums_families[] = {
    {0, 2, any_terms, {"sums/any-terms", "Any floats, ints and bools, in any order.", "SUM-2", 2}},
    {1,
     1,
     fsum_cancellation,
     {"sums/fsum-cancellation", "The large terms cancel, and leave what a rounded sum has lost.",
      "SUM-1", 2}},
    {2,
     1,
     fsum_near_tie,
     {"sums/fsum-near-tie", "Two terms make a tie, and far smaller ones break it.", "SUM-1", 2}},
    {3,
     1,
     fsum_near_overflow,
     {"sums/fsum-near-overflow", "Whether a partial sum overflows depends on the order.", "SUM-2",
      2}},
    {4,
     2,
     sum_cancellation,
     {"sums/sum-cancellation", "Plain, compensated and exact sums of these differ.", "SUM-4", 2}},
    {5,
     1,
     product,
     {"sums/product", "The order of the factors decides each rounding, and whether it overflows.",
      "SUM-5", 2}},
    {6,
     1,
     dot_product,
     {"sums/dot-product", "The products cancel, and leave the bits that rounding them would lose.",
      "SUM-6", 2}},
    {0}};
