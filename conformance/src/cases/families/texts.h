/* Text that families share. Each function appends to the generator's text, or edits it. */
#ifndef FS_CASES_FAMILIES_TEXTS_H
#define FS_CASES_FAMILIES_TEXTS_H

#include "cases/families/numbers.h"

#define FS_ASCII_SPACES " \t\n\v\f\r"

void fs_write_number(fs_generator *g, int number);
void fs_write_run(fs_generator *g, char character, int count);
void fs_write_sign(fs_generator *g); /* or none */
void fs_write_any_case(fs_generator *g, const char *word);

/* One of `letters`, then the exponent, now and then with a + or leading zeros. */
void fs_write_exponent(fs_generator *g, const char *letters, int exponent);

/* The same, with an exponent that is small only modulo some power of two, or is just long. */
void fs_write_huge_exponent(fs_generator *g, const char *letters);

/* Writes the digits of n in `base` with a point somewhere or nowhere, and now and then zeros round
 * them. Returns the power of the base by which the text must be multiplied to give n. */
int fs_write_positional(fs_generator *g, const mpz_t n, int base);

/* Some spelling of n * 10**exponent, or of its negative. */
void fs_write_decimal(fs_generator *g, const mpz_t n, int exponent);

void fs_write_short_decimal(fs_generator *g);
void fs_write_special_word(fs_generator *g); /* inf, infinity or nan */
void fs_write_valid_float(fs_generator *g);  /* either of those */

/* The rest of a fuzzer's input as it is, or a few characters of `alphabet` from a seed. */
void fs_write_raw(fs_generator *g, const char *alphabet);

/* Makes one or two small edits, mostly with characters of `alphabet`. */
void fs_damage_text(fs_generator *g, const char *alphabet);

/* Puts up to three of the characters that `draw` gives at each end. */
void fs_surround_text(fs_generator *g, gunichar (*draw)(fs_generator *g));

/* Cuts each run of what may be digits to four, so that no width or precision is costly. */
void fs_bound_numbers(fs_generator *g);

/* Appends the text as an operand. */
void fs_put_drawn_text(fs_generator *g, fs_kind kind);

/* These are in unicode.c. */
gunichar fs_draw_ascii_space(fs_generator *g);
gunichar fs_draw_odd_character(fs_generator *g); /* a look-alike, a control, or any code point */
void fs_translate_digits(fs_generator *g);       /* into other scripts */

/* In object.c. Appends an object, some text or None, which may or may not convert to a float. */
void fs_put_convertible(fs_generator *g);

/* The optional parts of a format spec. */
typedef enum fs_spec_part {
    FS_SPEC_ALIGN = 1 << 0, /* with or without a fill */
    FS_SPEC_SIGN = 1 << 1,
    FS_SPEC_Z = 1 << 2,
    FS_SPEC_ALTERNATE = 1 << 3,
    FS_SPEC_ZERO = 1 << 4,
    FS_SPEC_WIDTH = 1 << 5,
    FS_SPEC_GROUPING = 1 << 6,
    FS_SPEC_FRACTION_GROUPING = 1 << 7
} fs_spec_part;

enum { FS_NO_PRECISION = -1 };

/* These are in layout.c. Among `types`, a space stands for no type. */
int fs_draw_precision(fs_generator *g); /* or none */
void fs_write_spec(fs_generator *g, unsigned parts, int precision, const char *types);

/* Each appends x and the text as the operands of its operation, and returns that name. */
const char *fs_put_format(fs_generator *g, double x);
const char *fs_put_percent(fs_generator *g, double x);

#endif
