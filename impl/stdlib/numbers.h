/* Where an int, a Fraction or a Decimal meets a float: rules NUM-N. */
#ifndef PFS_NUMBERS_H
#define PFS_NUMBERS_H

#include <pyfloat/text.h>

#include "stdlib/call.h"

/* base ** exponent. Only a negative exponent is float's business. */
bool pfs_int_power(pfs_call *call, pf_int base, pf_int exponent, double *result);

/* The float that format(n, spec), or template % n, formats in place of n. Left open unless the text
 * asks for one of float's types, and a template holds nothing else. */
bool pfs_int_under_format(pfs_call *call, pf_int n, const char *spec, size_t length, double *x);
bool pfs_int_under_percent(pfs_call *call, pf_int n, const char *text, size_t length, double *x);

/* Room for the exact value of any float, as a fraction or as a decimal. */
#define PFS_EXACT_TEXT_SIZE 800

/* A zero denominator is left open. */
typedef struct pfs_fraction {
    pf_int numerator;
    pf_int denominator;
} pfs_fraction;

/* str(Fraction(x)), float(fraction), and the order of x against a fraction. */
bool pfs_fraction_text(pfs_call *call, double x, char text[PFS_EXACT_TEXT_SIZE]);
bool pfs_fraction_to_float(pfs_call *call, pfs_fraction fraction, double *result);
bool pfs_compare_fraction(double x, pfs_fraction fraction, pf_order *order);

/* A Decimal is given as its text, which ends at a NUL: a sign, and then digits with a point and an
 * exponent of at most six digits, or Infinity, NaN or sNaN. Other text is left open. */

/* str(Decimal(x)), float(decimal), and comparisons such as x < decimal. */
void pfs_decimal_text(double x, char text[PFS_EXACT_TEXT_SIZE]);
bool pfs_decimal_to_float(pfs_call *call, const char *decimal, double *result);
bool pfs_compare_decimal(pfs_call *call, double x, pf_comparison comparison, const char *decimal,
                         bool *holds);

#endif
