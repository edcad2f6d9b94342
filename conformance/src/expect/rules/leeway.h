/* Leeway: answers that are not CPython's, but that Python's documentation and IEEE 754 allow. Such
 * an answer breaks a rule of CPython's own and no other, and --documented accepts it. */
#ifndef FS_EXPECT_RULES_LEEWAY_H
#define FS_EXPECT_RULES_LEEWAY_H

#include "expect/reference/reference.h"
#include "expect/rules/numerals.h"
#include "expect/tolerance.h"

typedef enum fs_leeway_kind {
    FS_LEEWAY_REPLY,     /* `text` as a reply, in which a NaN stands for any NaN */
    FS_LEEWAY_EXCEPTION, /* any exception, unless it says that a name is missing */
    FS_LEEWAY_FLOAT,     /* a float in `real` */
    FS_LEEWAY_COMPLEX,   /* a complex with its parts in `real` and `imag` */
    FS_LEEWAY_NUMERALS,  /* the str `text`, with its numbers written another way */
    FS_LEEWAY_ANYTHING
} fs_leeway_kind;

typedef struct fs_leeway {
    const char *rule;
    fs_leeway_kind kind;
    const char *text;
    fs_interval real;
    fs_interval imag;
    fs_likeness likeness;
} fs_leeway;

/* An array of fs_leeway, which the caller frees; its texts are in `arena`. Where two entries hold
 * the same answer, the earlier one names the rule that the answer breaks. */
GArray *fs_leeway_of(fs_reference *reference, const fs_request *request, const fs_reply *expected,
                     fs_arena *arena);

bool fs_leeway_holds(const fs_leeway *leeway, const fs_reply *actual, fs_arena *arena);

#endif
