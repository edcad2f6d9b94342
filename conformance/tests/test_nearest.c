/* The search for the inputs nearest to a rounding boundary, against trying every candidate. */
#include "cases/families/nearest.h"
#include "cases/families/numbers.h"
#include "check_main.h"

/* How far n is from the boundary on that side, or the period if it is on one and should not be. */
static void set_distance(mpq_t distance, fs_search search, uint64_t n, fs_side side)
{
    mpz_ptr top = mpq_numref(distance);
    mpz_ptr bottom = mpq_denref(distance);
    mpz_t factor;
    mpz_init(factor);
    mpz_ui_pow_ui(factor, 5, (unsigned)abs(search.fives));
    fs_set_uint64(top, n);
    mpz_set_ui(bottom, 1);
    mpz_ptr fives = search.fives < 0 ? bottom : top;
    mpz_ptr twos = search.twos < 0 ? bottom : top;
    mpz_mul(fives, fives, factor);
    mpz_mul_2exp(twos, twos, (unsigned)abs(search.twos));
    mpz_submul_ui(top, bottom, search.target);
    mpz_mul_si(top, top, side == FS_BELOW ? -1 : 1);
    mpz_mul_ui(factor, bottom, search.period);
    mpz_mod(top, top, factor);
    if (side != FS_ON && mpz_sgn(top) == 0) {
        mpz_set(top, factor);
    }
    mpz_clear(factor);
}

static fs_nearest try_every_candidate(fs_search search, fs_side side)
{
    mpq_t least;
    mpq_t distance;
    mpq_inits(least, distance, NULL);
    fs_nearest best = {search.first, 0};
    set_distance(least, search, search.first, side);
    for (uint64_t n = search.first; n <= search.last; n += search.step) {
        set_distance(distance, search, n, side);
        if (mpz_cmp(mpq_numref(distance), mpq_numref(least)) < 0) {
            mpq_swap(distance, least);
            best.n = n;
        }
    }
    mpq_canonicalize(least);
    const bool found =
        side == FS_ON ? mpq_sgn(least) == 0 : mpq_cmp_ui(least, search.period, 1) < 0;
    best.distance = found ? 0 : INFINITY;
    mpq_clears(least, distance, NULL);
    return best;
}

START_TEST(the_search_finds_what_trying_every_candidate_finds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int round = 0; round < 600; round++) {
        /* Small powers give short cycles and exact hits; large ones, long continued fractions. */
        const int reach = round % 3 == 0 ? 300 : round % 3 == 1 ? 12 : 4;
        fs_search search = {.first = 1 + ((uint64_t)g_rand_int(random) << (round % 32)),
                            .step = (unsigned)g_rand_int_range(random, 1, 5),
                            .fives = g_rand_int_range(random, -reach, reach),
                            .twos = g_rand_int_range(random, -3 * reach, reach),
                            .period = (unsigned)g_rand_int_range(random, 1, 21)};
        search.target = g_rand_int(random) % search.period;
        search.last = search.first + g_rand_int(random) % (2U << (round % 11));
        const fs_nearest found = fs_find_nearest(search, (fs_side)_i);
        const fs_nearest wanted = try_every_candidate(search, (fs_side)_i);
        ck_assert_int_eq(isinf(found.distance), isinf(wanted.distance));
        ck_assert_uint_eq(found.n, wanted.n);
    }
}
END_TEST

/* Among 2**50 candidates or more, the nearest is within about 2**-100 of the value. */
START_TEST(a_whole_binade_holds_a_very_near_input)
{
    const fs_search searches[] = {fs_midpoint_search(670, 200, 19), fs_half_search(-700, 209, 15),
                                  fs_interval_search(500), fs_last_digit_search(-500, 4)};
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
        const fs_nearest found = fs_find_nearest(searches[i], _i == 0 ? FS_BELOW : FS_ABOVE);
        ck_assert(found.n >= searches[i].first && found.n <= searches[i].last);
        ck_assert(found.distance > 0 && found.distance < 0x1p-92);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_search_finds_what_trying_every_candidate_finds, FS_BELOW,
                        FS_ABOVE + 1);
    tcase_add_loop_test(tests, a_whole_binade_holds_a_very_near_input, 0, 2);
}
