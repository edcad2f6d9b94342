/* A set of right answers, as a list of alternatives. Judging a reply is a test of membership, and
 * an export writes the same list out. */
#ifndef FS_EXPECT_ANSWERS_H
#define FS_EXPECT_ANSWERS_H

#include "expect/numerals.h"
#include "expect/tolerance.h"

typedef enum fs_answer_kind {
    FS_EXACTLY,        /* the results of `reply`, bit for bit */
    FS_ANY_NAN,        /* the same, with any NaN for each NaN */
    FS_ANY_PACKED_NAN, /* the bytes of any NaN of that width */
    FS_BETWEEN,        /* a float in `interval` */
    FS_NEAR_COMPLEX,   /* a complex whose parts are each within `distance` of those of `reply` */
    FS_ANY_INT,
    FS_SAME_NUMBERS,   /* the str of `reply`, with its floats rewritten as `likeness` allows */
    FS_RAISES,         /* the exception of `reply` or a subclass, with any message */
    FS_RAISES_EXACTLY, /* that type itself, with the message of `reply` if it has one */
    FS_ANY_EXCEPTION,  /* but for one that says that the feature is absent */
    FS_ANY_REPLY       /* whatever parses */
} fs_answer_kind;

typedef struct fs_answer {
    fs_answer_kind kind;
    const char *reply; /* one member of this alternative, in its one spelling */
    fs_interval interval;
    double distance;
    fs_likeness likeness;
    const char *rule; /* of CPython's own, which it breaks, if only --documented accepts it */
    const struct fs_answer *next;
} fs_answer;

/* A list of `added` and then `rest`, which may be NULL. Its text is copied into `arena`. */
const fs_answer *fs_answers_with(fs_arena *arena, fs_answer added, const fs_answer *rest);

/* Whether the reply is in this one alternative. */
bool fs_answer_holds(const fs_answer *answer, const fs_request *request, fs_reply given,
                     fs_arena *scratch);

/* Whether the reply is `unsupported`, or an exception that says that the feature is absent. */
bool fs_says_absent(const fs_reply *reply);

/* Whether the reply, which may be any text, is in the set. `scratch` is working memory. */
bool fs_answers_hold(const fs_answer *answers, const fs_request *request, const char *reply,
                     fs_arena *scratch);

#endif
