#include "cases/families/nearest.h"

#include "cases/families/numbers.h"

/* Sets top / bottom to 5**fives * 2**twos. */
static void set_ratio(mpz_t top, mpz_t bottom, int fives, int twos)
{
    mpz_ui_pow_ui(top, 5, (unsigned)MAX(fives, 0));
    mpz_mul_2exp(top, top, (unsigned)MAX(twos, 0));
    mpz_ui_pow_ui(bottom, 5, (unsigned)MAX(-fives, 0));
    mpz_mul_2exp(bottom, bottom, (unsigned)MAX(-twos, 0));
}

static uint64_t word_or_most(const mpz_t n)
{
    uint64_t word = 0;
    if (mpz_sizeinbase(n, 2) > 64) {
        return UINT64_MAX;
    }
    mpz_export(&word, NULL, 1, sizeof word, 0, 0, n);
    return word;
}

/* The ceiling of 10**tens * 2**twos, or UINT64_MAX past that. */
static uint64_t ceiling(int tens, int twos)
{
    mpz_t top;
    mpz_t bottom;
    mpz_inits(top, bottom, NULL);
    set_ratio(top, bottom, tens, tens + twos);
    mpz_cdiv_q(top, top, bottom);
    const uint64_t word = word_or_most(top);
    mpz_clears(top, bottom, NULL);
    return word;
}

int fs_decade_of(uint64_t m, int exponent)
{
    const int least = fs_decimal_exponent(exponent + 63 - __builtin_clzll(m));
    return least + (m >= ceiling(least + 1, -exponent));
}

static const uint64_t GREATEST_SIGNIFICAND = (UINT64_C(1) << 53) - 1;

static uint64_t least_significand(int exponent)
{
    return exponent == FS_LEAST_EXPONENT ? 1 : UINT64_C(1) << 52;
}

fs_search fs_midpoint_search(int exponent, int tens, int digits)
{
    const uint64_t first = exponent == FS_LEAST_EXPONENT ? 1 : ceiling(-tens, exponent + 52);
    const uint64_t binade_end = ceiling(-tens, exponent + 53);
    const uint64_t digits_end = ceiling(digits, 0);
    return (fs_search){first, MIN(binade_end, digits_end) - 1, 1, tens, tens - exponent + 1, 1, 2};
}

fs_search fs_half_search(int exponent, int places, int digits)
{
    const uint64_t one = ceiling(-places, -exponent);
    const uint64_t most = ceiling(digits - places, -exponent) - 1;
    const uint64_t first = MAX(least_significand(exponent), one);
    return (fs_search){first, MIN(GREATEST_SIGNIFICAND, most), 1, places, places + exponent + 1, 1,
                       2};
}

fs_search fs_interval_search(int exponent)
{
    const int tens = fs_decimal_exponent(exponent) + 1;
    const uint64_t first = 2 * least_significand(exponent) + 1;
    return (fs_search){first, 2 * GREATEST_SIGNIFICAND - 1, 2, -tens, exponent - 1 - tens, 0, 1};
}

fs_search fs_last_digit_search(int exponent, int digit)
{
    const int tens = fs_decimal_exponent(exponent);
    /* In half units: the half, and how far from it a text may lie and still read back. */
    const unsigned half = 2 * (unsigned)digit + 1;
    const uint64_t reach = ceiling(-tens, exponent);
    const uint64_t last = MIN(half, 20 - half) >= reach ? GREATEST_SIGNIFICAND : 0;
    return (fs_search){least_significand(exponent), last, 1, -tens, exponent + 1 - tens, half, 20};
}

/* Going on by `count` candidates changes the residue by `size`, in the move's own direction. */
typedef struct move {
    uint64_t count;
    mpz_t size;
} move;

/* Makes `times` of the opposite move part of this one. False if it would then pass `limit`. */
static bool refine(move *refined, const move *opposite, const mpz_t times, uint64_t limit)
{
    uint64_t added = 0;
    mpz_submul(refined->size, opposite->size, times);
    return mpz_sizeinbase(times, 2) <= 64 &&
           !__builtin_mul_overflow(word_or_most(times), opposite->count, &added) &&
           !__builtin_add_overflow(refined->count, added, &refined->count) &&
           refined->count <= limit;
}

/* Finds the shortest move down of at most `residue`, from one that is too large. The moves up and
 * down are the semiconvergents of a continued fraction, which no shorter move can beat. */
static bool find_smaller_move(move *down, move *up, const mpz_t residue, uint64_t limit,
                              mpz_t times)
{
    while (mpz_cmp(down->size, residue) > 0) {
        mpz_sub_ui(times, up->size, 1);
        mpz_tdiv_q(times, times, down->size);
        if (!refine(up, down, times, limit) || mpz_cmp(up->size, down->size) == 0) {
            return false;
        }
        /* As far as is needed, but never as far as a move of nothing. */
        if (mpz_cmp(residue, up->size) >= 0) {
            mpz_sub(times, down->size, residue);
            mpz_cdiv_q(times, times, up->size);
        } else {
            mpz_sub_ui(times, down->size, 1);
            mpz_tdiv_q(times, times, up->size);
        }
        if (!refine(down, up, times, limit)) {
            return false;
        }
    }
    return true;
}

/* Lowers `residue` to the least (residue - i * fall) mod `modulus` for i from 0 to `limit`, and
 * returns that i. Each new low is reached by the shortest move down that does not pass zero. */
static uint64_t descend(mpz_t residue, const mpz_t fall, const mpz_t modulus, uint64_t limit)
{
    move down = {.count = 1};
    move up = {.count = 0};
    mpz_t times;
    mpz_inits(down.size, up.size, times, NULL);
    mpz_mod(down.size, fall, modulus);
    mpz_set(up.size, modulus);
    uint64_t left = limit;
    while (mpz_sgn(down.size) > 0 && find_smaller_move(&down, &up, residue, left, times) &&
           down.count <= left) {
        mpz_tdiv_q(times, residue, down.size);
        const uint64_t wanted = word_or_most(times);
        const uint64_t taken = MIN(wanted, left / down.count);
        fs_set_uint64(times, taken);
        mpz_submul(residue, down.size, times);
        left -= taken * down.count;
    }
    mpz_clears(down.size, up.size, times, NULL);
    return limit - left;
}

static double quotient(const mpz_t top, const mpz_t bottom)
{
    long top_bits = 0;
    long bottom_bits = 0;
    const double ratio = mpz_get_d_2exp(&top_bits, top) / mpz_get_d_2exp(&bottom_bits, bottom);
    return ldexp(ratio, (int)(top_bits - bottom_bits));
}

fs_nearest fs_find_nearest(fs_search search, fs_side side)
{
    fs_nearest found = {search.first, INFINITY};
    if (search.first > search.last) {
        return found;
    }
    mpz_t top;
    mpz_t bottom;
    mpz_t residue;
    mpz_t fall;
    mpz_inits(top, bottom, residue, fall, NULL);
    set_ratio(top, bottom, search.fives, search.twos);

    /* The residue is the distance on the wanted side times `bottom`, less the least that counts. */
    const unsigned least = side != FS_ON;
    const long sense = side == FS_BELOW ? -1 : 1;
    fs_set_uint64(residue, search.first);
    mpz_mul(residue, residue, top);
    mpz_submul_ui(residue, bottom, search.target);
    mpz_mul_si(residue, residue, sense);
    mpz_sub_ui(residue, residue, least);
    mpz_mul_si(fall, top, -sense * (long)search.step);
    mpz_mul_ui(bottom, bottom, search.period);
    mpz_mod(residue, residue, bottom);

    const uint64_t limit = (search.last - search.first) / search.step;
    found.n += search.step * descend(residue, fall, bottom, limit);
    mpz_add_ui(residue, residue, least);
    if (side == FS_ON ? mpz_sgn(residue) == 0 : mpz_cmp(residue, bottom) < 0) {
        found.distance = MIN(quotient(residue, top) / (double)found.n, DBL_MAX);
    }
    mpz_clears(top, bottom, residue, fall, NULL);
    return found;
}
