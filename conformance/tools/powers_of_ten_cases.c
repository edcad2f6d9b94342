/* Prints the cases of vectors/edition-2/powers-of-ten.vec: for each power of ten that a conversion
 * may scale by, the inputs that come nearest to a rounding boundary from each side, and some that
 * lie on one. */
#include <inttypes.h>
#include <stdio.h>

#include "cases/families/nearest.h"
#include "cases/families/numbers.h"

enum { MAX_POWER = 342, MAX_LATER = 24 };

typedef struct candidate {
    fs_nearest at;
    int exponent;
} candidate;

typedef fs_search search_function(int exponent, int power, int digits);
typedef void print_function(candidate found, int power);

/* An error in a power grows with the value, so a later candidate may be nearer for its size. A
 * short cycle repeats one distance without end, and MAX_LATER cuts that off. */
static void keep_nearer(candidate *best, fs_search search, int exponent, fs_side side)
{
    for (int later = 0; later <= MAX_LATER; later++) {
        const fs_nearest at = fs_find_nearest(search, side);
        if (at.distance < best->at.distance) {
            *best = (candidate){at, exponent};
        }
        if (!isfinite(at.distance) ||
            at.distance * ((double)at.n / (double)search.last) >= best->at.distance) {
            return;
        }
        search.first = at.n + search.step;
    }
}

static void print_if_found(print_function *print, candidate found, int power)
{
    if (isfinite(found.at.distance)) {
        print(found, power);
    }
}

/* Every other boundary, so that both directions of rounding to even are seen. */
static fs_search of_parity(fs_search search, unsigned parity)
{
    search.target += parity * search.period;
    search.period *= 2;
    return search;
}

/* Searches the binades in which the decimal has from `fewest` to `digits` digits. Its last is at
 * 10**place. */
static void print_nearest(search_function *search_of, print_function *print, int power, int place,
                          int fewest, int digits)
{
    const candidate none = {{0, INFINITY}, 0};
    candidate best[] = {none, none, none, none};
    for (int exponent = FS_GREATEST_EXPONENT; exponent >= FS_LEAST_EXPONENT; exponent--) {
        const int least =
            exponent == FS_LEAST_EXPONENT ? place : fs_decimal_exponent(exponent + 52);
        if (fs_decimal_exponent(exponent + 53) >= place + fewest - 1 && least < place + digits) {
            const fs_search search = search_of(exponent, power, digits);
            keep_nearer(&best[0], search, exponent, FS_BELOW);
            keep_nearer(&best[1], search, exponent, FS_ABOVE);
            keep_nearer(&best[2], of_parity(search, 0), exponent, FS_ON);
            keep_nearer(&best[3], of_parity(search, 1), exponent, FS_ON);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(best); i++) {
        print_if_found(print, best[i], power);
    }
}

/* Several searches may find the same input. */
G_GNUC_PRINTF(1, 2) static void print_once(const char *format, ...)
{
    static GHashTable *printed;
    if (printed == NULL) {
        printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    va_list arguments;
    va_start(arguments, format);
    char *request = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_add(printed, request)) {
        puts(request);
    }
}

static uint64_t bits_of(uint64_t significand, int exponent)
{
    return fs_bits_of(ldexp((double)significand, exponent));
}

static void print_parse(candidate found, int tens)
{
    print_once("float s:%" PRIu64 "e%d", found.at.n, tens);
}

static void print_format(candidate found, int places)
{
    print_once("format f:%016" PRIx64 " s:.%de", bits_of(found.at.n, found.exponent),
               fs_decade_of(found.at.n, found.exponent) + places);
}

static void print_round_of(uint64_t bits, int places)
{
    print_once("round f:%016" PRIx64 " i:%s%x", bits, places < 0 ? "-" : "", abs(places));
}

static void print_round(candidate found, int places)
{
    print_round_of(bits_of(found.at.n, found.exponent), places);
}

/* A float with so few digits rounds to itself, if they are converted back rightly. */
static void print_round_back(candidate found, int tens)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    print_round_of(fs_bits_of(fs_decimal_value(generator, found.at.n, tens)), -tens);
}

static void print_repr(candidate found, int unused)
{
    (void)unused;
    print_once("repr f:%016" PRIx64 "", bits_of(found.at.n, found.exponent));
}

static void print_neighbours(candidate found, int unused)
{
    const uint64_t below = found.at.n / 2;
    for (found.at.n = below; found.at.n <= below + 1; found.at.n++) {
        print_repr(found, unused);
    }
}

/* A boundary that is met exactly takes another path, so each binade that has one gives it. */
static void print_exact_shortest(int exponent)
{
    for (unsigned parity = 0; parity < 2; parity++) {
        fs_search search = fs_interval_search(exponent);
        search.first += (uint64_t)parity * search.step;
        search.step *= 2;
        print_if_found(print_neighbours, (candidate){fs_find_nearest(search, FS_ON), exponent}, 0);
    }
    for (int digit = 0; digit < 10; digit++) {
        const fs_nearest at = fs_find_nearest(fs_last_digit_search(exponent, digit), FS_ON);
        print_if_found(print_repr, (candidate){at, exponent}, 0);
    }
}

static void print_shortest(int tens, fs_side side)
{
    candidate end = {{0, INFINITY}, 0};
    candidate half = end;
    for (int exponent = FS_LEAST_EXPONENT; exponent <= FS_GREATEST_EXPONENT; exponent++) {
        if (fs_decimal_exponent(exponent) == tens) {
            keep_nearer(&end, fs_interval_search(exponent), exponent, side);
            for (int digit = 0; digit < 10; digit++) {
                keep_nearer(&half, fs_last_digit_search(exponent, digit), exponent, side);
            }
        }
    }
    print_if_found(print_neighbours, end, 0);
    print_if_found(print_repr, half, 0);
}

static void open_group(const char *name, const char *why, const char *rule)
{
    printf("\n@group %s\n@why %s\n@rule %s\n", name, why, rule);
}

int main(void)
{
    puts("# Generated by conformance/tools/powers_of_ten_cases.c.\n@edition 2");
    open_group("construct/every-power-of-ten",
               "For each exponent, the texts of up to 17 and 19 digits that are nearest to a "
               "midpoint. They need almost 128 bits of the power.",
               "CONS-5");
    for (int tens = -MAX_POWER; tens <= MAX_POWER; tens++) {
        print_nearest(fs_midpoint_search, print_parse, tens, tens, 1, 17);
        print_nearest(fs_midpoint_search, print_parse, tens, tens, 1, 19);
        /* A shorter text may take a short cut past the table. */
        print_nearest(fs_midpoint_search, print_parse, tens, tens, 19, 19);
    }
    open_group("text/repr-every-power-of-ten",
               "For each power of ten, the floats for which a shorter text, or the next last "
               "digit, wins or loses most narrowly.",
               "TEXT-1");
    for (int tens = -MAX_POWER; tens <= MAX_POWER; tens++) {
        print_shortest(tens, FS_BELOW);
        print_shortest(tens, FS_ABOVE);
    }
    for (int exponent = FS_LEAST_EXPONENT; exponent <= FS_GREATEST_EXPONENT; exponent++) {
        print_exact_shortest(exponent);
    }
    open_group(
        "text/precision-every-power-of-ten",
        "For each place of rounding, the floats that are nearest to a tie, with up to 7, 17, "
        "18, 19 and 34 digits before it.",
        "TEXT-3");
    for (int places = -MAX_POWER; places <= MAX_POWER; places++) {
        print_nearest(fs_half_search, print_format, places, -places, 1, 7);
        print_nearest(fs_half_search, print_format, places, -places, 1, 17);
        print_nearest(fs_half_search, print_format, places, -places, 1, 18);
        print_nearest(fs_half_search, print_format, places, -places, 1, 19);
        print_nearest(fs_half_search, print_format, places, -places, 34, 34);
    }
    open_group("round/every-power-of-ten",
               "For each n, the floats that are nearest to a tie, and the results that are "
               "nearest to a midpoint on the way back.",
               "ROUND-4");
    for (int places = -MAX_POWER; places <= -fs_decimal_exponent(FS_LEAST_EXPONENT); places++) {
        print_nearest(fs_half_search, print_round, places, -places, 1, 15);
        print_nearest(fs_midpoint_search, print_round_back, -places, -places, 1, 15);
    }
    return 0;
}
