/* What a subject with narrow numbers must answer, given CPython's answer. See
 * docs/reference/small-floats.md. */
#ifndef FS_EXPECT_REFERENCE_SUBJECT_LIMITS_H
#define FS_EXPECT_REFERENCE_SUBJECT_LIMITS_H

#include "expect/reference/reference.h"

/* Whether its size is below 2**(bits - 1). Any int fits in 0 bits. */
bool fs_int_fits(pf_int n, int bits);

/* Appends the reply that the reference's widths call for, where CPython gives `wide`. It is
 * `unsupported` if an operand or a result does not fit, or if no one answer is right. */
void fs_narrow_answer(fs_reference *reference, const fs_request *request, const char *wide,
                      GString *reply);

/* Whether `holds` is true of each float, int, bool and text in a value, at any depth. */
typedef bool fs_leaf_test(const fs_value *leaf, int parameter);
bool fs_every_leaf(const fs_value *value, fs_leaf_test *holds, int parameter);

#endif
