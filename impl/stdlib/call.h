/* What the standard library does with a float, by the rules of docs/reference/semantics-stdlib.md.
 * This header has what all its parts share. The conventions of pyfloat/base.h hold here too.
 *
 * A function that takes a call returns false if Python raises, and the call then says what. It also
 * returns false, with no exception, where the rules leave the answer open. */
#ifndef PFS_CALL_H
#define PFS_CALL_H

#include <pyfloat/number.h>
#include <pyfloat/profile.h>

typedef struct pfs_call {
    const pf_profile *profile; /* the caller sets this, and leaves the rest zero */
    const char *exception;     /* such as "ValueError" */
    char message[100];         /* empty where the wording is no matter for float */
} pfs_call;

typedef enum pfs_kind { PFS_FLOAT, PFS_INT, PFS_BOOL } pfs_kind;

/* An operand. Its int is borrowed. */
typedef struct pfs_number {
    pfs_kind kind;
    double real;
    pf_int integer;
} pfs_number;

typedef struct pfs_list {
    const pfs_number *items;
    size_t count;
} pfs_list;

/* A float or an int. An int too wide for this is left open. */
typedef struct pfs_result {
    pfs_kind kind;
    double real;
    pf_wide_int integer;
} pfs_result;

/* float(number), which is how math takes nearly every operand. */
bool pfs_as_double(pfs_call *call, pfs_number number, double *x);

#endif
