/* What a C or C++ library tells floatspec about itself. This header only declares: an adapter
 * includes floatspec_adapter.h, which adds the definitions. See docs/guides/adapt.md. */
#ifndef FLOATSPEC_LIBRARY_H
#define FLOATSPEC_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum floatspec_status {
    FLOATSPEC_OK,
    FLOATSPEC_UNSUPPORTED, /* beyond what the library offers: neither a pass nor a failure */
    FLOATSPEC_VALUE_ERROR,
    FLOATSPEC_OVERFLOW_ERROR,
    FLOATSPEC_ZERO_DIVISION_ERROR
} floatspec_status;

typedef enum floatspec_order {
    FLOATSPEC_LESS = -1,
    FLOATSPEC_EQUAL = 0,
    FLOATSPEC_GREATER = 1,
    FLOATSPEC_UNORDERED = 2
} floatspec_order;

/* An int of any size, least significant limb first. The last limb is not 0; zero has no limbs. */
typedef struct floatspec_int {
    bool negative;
    size_t count;
    const uint64_t *limbs;
} floatspec_int;

/* Reads the whole of `text`, which is UTF-8 and followed by a NUL, or gives a VALUE_ERROR. */
typedef floatspec_status floatspec_reader(const char *text, size_t length, double *result);

/* Each writes x and a NUL into `text`. Every right answer fits in `size` bytes. */
typedef floatspec_status floatspec_writer(double x, char *text, size_t size);
typedef floatspec_status floatspec_formatter(double x, int precision, char *text, size_t size);

typedef floatspec_status floatspec_operator(double x, double y, double *result);

/* Takes a finite x to a whole number. */
typedef double floatspec_rounder(double x);

enum { FLOATSPEC_OWN_HASH = -1 };

/* Every member is optional; C++ wants those that are given in this order. A pointer that a function
 * receives is valid only during the call. */
typedef struct floatspec_library {
    const char *name; /* for reports, in ASCII */
    int python_minor; /* the N of the Python 3.N that it follows; 0 for no claim */
    int hash_bits;    /* 61 (or 0), 31 or FLOATSPEC_OWN_HASH */

    /* True if parse and fromhex take Python's whole grammar and refuse all else. They then see any
     * text, NULs included. Otherwise they see only well-formed numbers, and may refuse those that
     * are not in the form of JSON's, such as +1, .5, 5. and 007. */
    bool python_grammar;

    /* True if the library fails where Python raises. Otherwise it is never asked to divide by zero,
     * and an infinity from finite operands counts as OverflowError where Python has one. */
    bool python_errors;

    floatspec_reader *parse;   /* float(text); beyond the range, an infinity or a zero */
    floatspec_reader *fromhex; /* float.fromhex(text); C's form, as in -0x1.8p+3 */
    floatspec_status (*from_int)(floatspec_int n, double *result); /* float(n) */

    /* Only repr sees infinities and NaNs. Any spelling of an exponent will do for shortest,
     * exponent and general. */
    floatspec_writer *repr;        /* repr(x), to the letter */
    floatspec_writer *shortest;    /* if there is no repr: its digits, as 1.5E3, 15e2 or 1500 */
    floatspec_formatter *fixed;    /* %.*f */
    floatspec_formatter *exponent; /* %.*e */
    floatspec_formatter *general;  /* %.*g, with a precision of at least 1 */
    floatspec_writer *hex;         /* x.hex() */

    int64_t (*hash)(double x); /* never of a NaN */
    int64_t (*hash_int)(floatspec_int n);
    floatspec_order (*compare_int)(double x, floatspec_int n); /* LESS if x < n */

    floatspec_operator *add;
    floatspec_operator *sub;
    floatspec_operator *mul;
    floatspec_operator *truediv;
    floatspec_operator *floordiv; /* x // y; with mod, it also answers divmod */
    floatspec_operator *mod;      /* x % y, with the sign of y: not C's fmod */
    floatspec_operator *pow;      /* never where Python's result is complex */

    floatspec_rounder *trunc;
    floatspec_rounder *floor;
    floatspec_rounder *ceil;
    floatspec_rounder *round_even; /* round(x): C's rint, not C's round */
    floatspec_status (*round)(double x, int digits, double *result); /* round(x, digits) */

    /* To and from the bits of an IEEE 754 binary format whose `width` is 16 or 32. */
    floatspec_status (*pack)(double x, int width, uint32_t *bits);
    floatspec_status (*unpack)(uint32_t bits, int width, double *result);
} floatspec_library;

/* The adapter's author defines this. */
extern const floatspec_library floatspec_subject;

/* Growing text. It starts as all zeros, and its owner releases it with free(bytes). */
typedef struct floatspec_buffer {
    char *bytes;
    size_t length;
    size_t capacity;
} floatspec_buffer;

/* Replaces the contents of `reply` with the answer to `request`, followed by a NUL. Neither has an
 * id or a newline. A malformed request is `unsupported`. Keeps no state, so it is as thread-safe as
 * the library. Ends the program if memory runs out. */
void floatspec_answer(const floatspec_library *library, const char *request,
                      floatspec_buffer *reply);

#ifdef __cplusplus
}
#endif

#endif
