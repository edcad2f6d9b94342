/* The inputs that `floatspec fuzz` starts from, and the changes that it makes to them itself. */
#ifndef FS_CASES_FAMILIES_FUZZ_SEEDS_H
#define FS_CASES_FAMILIES_FUZZ_SEEDS_H

#include "cases/families/fuzz_input.h"

/* A new array of GBytes: a few short inputs for each source, to start from. */
GPtrArray *fs_fuzz_seeds(void);

/* Those that follow change a raw seed. This gives it random numbers, and random digits in its text.
 */
void fs_vary_fuzz_input(GString *input, GRand *random);

/* Over the steps, its text takes each length up to 400, and so do a width and a precision in it. A
 * list takes each length up to 60. False if the step does not apply. */
enum { FS_TEXT_STEPS = 3 * 400 };
bool fs_resize_fuzz_text(GString *input, unsigned step);

/* Over the steps, each of its floats takes every exponent. False if that is left to another source.
 */
enum { FS_EXPONENTS = 2048 };
bool fs_set_fuzz_exponents(GString *input, unsigned step);

/* Its text becomes the prefix and the word. False if it has no text. */
bool fs_set_fuzz_text(GString *input, const char *prefix, const char *word);

/* Draws one of its numbers again. False if that operand is no number, or is the only operand. */
enum { FS_MOST_FUZZ_OPERANDS = 3 };
bool fs_vary_one_operand(GString *input, unsigned operand, GRand *random);

/* Adds to the lowest byte of one of its numbers. False if that operand is no number, is the only
 * operand, or is zero, subnormal, infinite or a NaN. */
bool fs_nudge_operand(GString *input, unsigned operand, int by);

/* Makes a random input of the families, which are picked by their weights as in a sweep. */
void fs_draw_fuzz_input(GString *input, GRand *random);

#endif
