/* Decimal digits without a sign, for the pitfalls of reading and writing numbers. */
#ifndef FS_DIAGNOSE_PITFALLS_NUMERAL_H
#define FS_DIAGNOSE_PITFALLS_NUMERAL_H

#include <stdbool.h>
#include <stdint.h>

enum { FS_NUMERAL_DIGITS = 800 }; /* a double has at most 767 */

/* 0.DIGITS * 10**point, with no zero first or last. Zero has no digits, and a point of 1. */
typedef struct fs_numeral {
    int count;
    int point;
    char digits[FS_NUMERAL_DIGITS];
} fs_numeral;

/* Reads digits, a point and an exponent, which must be well-formed. Drops what does not fit. */
void fs_numeral_read(fs_numeral *n, const char *text);

/* Each of |x|, which is finite: all its digits, or those of repr. */
void fs_numeral_exact(fs_numeral *n, double x);
void fs_numeral_shortest(fs_numeral *n, double x);

/* whole * 10**power. */
void fs_numeral_scaled(fs_numeral *n, uint64_t whole, int power);

typedef enum fs_cut { FS_TIES_EVEN, FS_TIES_AWAY, FS_TRUNCATE } fs_cut;

/* Keeps `count` digits, which may be none or fewer. */
void fs_numeral_round(fs_numeral *n, int count, fs_cut cut);

/* The digit at a place counted from the first, with zeros on both sides. */
static inline char fs_numeral_digit(const fs_numeral *n, int place)
{
    return (char)(place >= 0 && place < n->count ? n->digits[place] : '0');
}

/* The nearest double. */
double fs_numeral_value(const fs_numeral *n);

/* The first digits that fit in 64 bits; sets the power of ten that scales them. */
uint64_t fs_numeral_head(const fs_numeral *n, int *power);

/* The head, scaled in 80-bit arithmetic. */
double fs_numeral_extended_value(const fs_numeral *n);

/* The power of ten of the first digit of |x|, as 80-bit arithmetic finds it. */
int fs_extended_magnitude(double x);

/* |x| scaled in 80-bit arithmetic to `fewest` digits, and to more, up to `most`, for as long as
 * fs_numeral_extended_value does not give it back. */
void fs_numeral_extended(fs_numeral *n, double x, int fewest, int most);

#endif
