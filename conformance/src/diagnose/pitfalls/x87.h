/* The x87's 80-bit arithmetic on numbers that are not negative, the same on every machine. */
#ifndef FS_DIAGNOSE_PITFALLS_X87_H
#define FS_DIAGNOSE_PITFALLS_X87_H

#include <stdint.h>

/* significand * 2**exponent, with the top bit set unless it is zero. */
typedef struct fs_extended {
    uint64_t significand;
    int exponent;
} fs_extended;

fs_extended fs_extended_of(uint64_t significand, int exponent);
fs_extended fs_extended_of_double(double x);
double fs_extended_to_double(fs_extended x);

/* x * 10**power by repeated squaring, each step rounded to 64 bits. */
fs_extended fs_extended_scale(fs_extended x, int power);

/* The whole part of x + 1/2, for x below 2**64. */
uint64_t fs_extended_round(fs_extended x);

#endif
