/* The inputs that `floatspec fuzz` starts from, and the changes that it makes to them itself. */
#ifndef FS_CASES_FAMILIES_FUZZ_SEEDS_H
#define FS_CASES_FAMILIES_FUZZ_SEEDS_H

#include "cases/families/fuzz_input.h"

/* A new array of GBytes: a few short inputs for each source, to start from. */
GPtrArray *fs_fuzz_seeds(void);

/* These four change a raw seed. The first gives it random numbers, and random digits in its text.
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

/* Over the steps, each of its numbers is drawn again while the other operands stay. False if it has
 * only one operand. */
enum { FS_OPERAND_STEPS = 64 };
bool fs_vary_one_operand(GString *input, unsigned step, GRand *random);

/* Makes a random input of the families, which are picked by their weights as in a sweep. */
void fs_draw_fuzz_input(GString *input, GRand *random);

#endif
