/* Floats and ints that families share. */
#ifndef FS_CASES_FAMILIES_NUMBERS_H
#define FS_CASES_FAMILIES_NUMBERS_H

#include <float.h>
#include <math.h>

#include "cases/families/draw.h"

/* A number of exactly `bits` bits, from 1 to 64: random, sparse, or with long runs. */
uint64_t fs_draw_pattern(fs_generator *g, int bits);

/* The same, of 1 to `max_bits` bits. */
uint64_t fs_draw_whole(fs_generator *g, int max_bits);

/* A number of exactly `count` decimal digits, from 1 to 19; now and then all nines, or 10...0. */
uint64_t fs_draw_digits(fs_generator *g, int count);

/* Positive, from 2**low up to 2**(high + 1), where both are from -1074 to 1023. */
double fs_draw_magnitude(fs_generator *g, int low, int high);

/* x or -x. */
double fs_draw_sign(fs_generator *g, double x);

/* x, or half of the time a finite float a few steps from it. */
double fs_draw_near(fs_generator *g, double x);

/* Each of either sign. */
double fs_draw_everyday(fs_generator *g); /* a short decimal such as 12.75 */
double fs_draw_finite(fs_generator *g);
double fs_draw_nan(fs_generator *g);
double fs_draw_non_finite(fs_generator *g);
double fs_draw_special(fs_generator *g); /* a zero, a one, an extreme, an infinity or a NaN */
double fs_draw_float(fs_generator *g);   /* any of the above, or any 64 bits */

/* At or beside a single, or the middle between two, from below the least to past the largest. */
double fs_draw_near_single(fs_generator *g);

/* A float at or beside the middle between two multiples of 10**-places. */
typedef struct fs_decimal_tie {
    double x;
    int places;
    int significant; /* the number of digits before the place of rounding */
} fs_decimal_tie;

fs_decimal_tie fs_draw_decimal_tie(fs_generator *g);

/* A float nearest to digits * 10**exponent, and DBL_MAX past that. */
double fs_decimal_value(fs_generator *g, uint64_t digits, int exponent);

/* floor(log10(2**exponent)). */
int fs_decimal_exponent(int exponent);

/* Multiplies n by 5**fives * 2**twos, and truncates. */
void fs_scale(fs_generator *g, mpz_t n, int fives, int twos);

/* The magnitude of a finite x is significand * 2**exponent. */
uint64_t fs_split(double x, int *exponent);

void fs_set_uint64(mpz_t n, uint64_t value);

/* A bit length up to 1024, most often beside the size of a word, a digit or a significand. */
int fs_draw_size_class(fs_generator *g);

/* Each sets n to a positive int of exactly `bits` bits. The second lies at or beside the middle
 * between two numbers of `kept` significant bits, which is at most 64. */
void fs_draw_sized_int(fs_generator *g, mpz_t n, int bits);
void fs_draw_tie_int(fs_generator *g, mpz_t n, int bits, int kept);

/* Of either sign and any size, some too large for a float. */
void fs_draw_int(fs_generator *g, mpz_t n);

/* Adds a number from -reach to reach. */
void fs_draw_offset(fs_generator *g, mpz_t n, int reach);

/* Each appends operands. */
void fs_put_big(fs_generator *g, const mpz_t n);
void fs_put_either_sign(fs_generator *g, mpz_t n);
void fs_put_floats(fs_generator *g, double x, double y);
void fs_put_float_and_int(fs_generator *g, double x, const mpz_t n); /* in either order */
void fs_put_any_number(fs_generator *g);                             /* a float, int or bool */

/* Two floats; now and then a whole one goes as the equal int or bool. */
void fs_put_mixed(fs_generator *g, double x, double y);

#endif
