/* The inputs of a decimal conversion that come nearest to a rounding boundary, in one binade.
 * They need the most bits of a power of ten, so an error in that power shows on them first.
 *
 * Vern Paxson tested with such inputs in "A Program for Testing IEEE Decimal-Binary Conversion"
 * (1991). The distance is a linear function modulo a constant, so a continued fraction leads to its
 * least value. */
#ifndef FS_CASES_FAMILIES_NEAREST_H
#define FS_CASES_FAMILIES_NEAREST_H

#include <stdint.h>

/* The candidates are n = first, first + step, ... up to last; there are none if first > last.
 * A boundary is where n * 5**fives * 2**twos is `target` modulo `period`. */
typedef struct fs_search {
    uint64_t first;
    uint64_t last;
    unsigned step;
    int fives;
    int twos;
    unsigned target;
    unsigned period;
} fs_search;

/* In each of these the binade is that of the floats m * 2**exponent with m of 53 bits, and for the
 * least exponent the subnormals too. */
enum { FS_LEAST_EXPONENT = -1074, FS_GREATEST_EXPONENT = 971 };

/* Parsing: n has at most `digits` digits, up to 19, and n * 10**tens is near a midpoint. */
fs_search fs_midpoint_search(int exponent, int tens, int digits);

/* Fixed precision: n is m, and the float times 10**places is near a half. Its whole part has from 1
 * to `digits` digits. */
fs_search fs_half_search(int exponent, int places, int digits);

/* Shortest printing counts in units of the greatest power of ten that is at most 2**exponent.
 * In the first, n is 2m + 1, and the midpoint above m is near a multiple of ten units, which is a
 * shorter text for m or for m + 1. In the second, n is m, and the float is near the half after the
 * last digit `digit`; there are no candidates if a shorter text would win there. */
fs_search fs_interval_search(int exponent);
fs_search fs_last_digit_search(int exponent, int digit);

typedef enum fs_side { FS_BELOW, FS_ON, FS_ABOVE } fs_side;

typedef struct fs_nearest {
    uint64_t n;
    double distance; /* relative to the value; INFINITY if no candidate is on that side */
} fs_nearest;

/* The first candidate with the least absolute distance. */
fs_nearest fs_find_nearest(fs_search search, fs_side side);

/* floor(log10(m * 2**exponent)), for m > 0. */
int fs_decade_of(uint64_t m, int exponent);

#endif
