/* A set of right answers, as a list of alternatives. Judging a reply is a test of membership, and
 * an export writes the same list out. */
#ifndef FS_EXPECT_ANSWERS_H
#define FS_EXPECT_ANSWERS_H

#include "expect/tolerance.h"

typedef enum fs_answer_kind {
    FS_EXACTLY,        /* the results of `reply`, bit for bit */
    FS_ANY_NAN,        /* the same, with any NaN for each NaN */
    FS_ANY_PACKED_NAN, /* the bytes of any NaN of that width */
    FS_BETWEEN,        /* a float in `interval` */
    FS_NEAR_COMPLEX,   /* a complex whose parts are each within `distance` of those of `reply` */
    FS_ANY_INT,
    FS_RAISES,         /* the exception of `reply` or a subclass, with any message */
    FS_RAISES_EXACTLY, /* that type itself, with the message of `reply` if it has one */
    FS_ANY_REPLY       /* whatever parses */
} fs_answer_kind;

typedef struct fs_answer {
    fs_answer_kind kind;
    const char *reply; /* one member of this alternative, in its one spelling */
    fs_interval interval;
    double distance;
    const struct fs_answer *next;
} fs_answer;

/* A list of `added` and then `rest`, which may be NULL. Its text is copied into `arena`. */
const fs_answer *fs_answers_with(fs_arena *arena, fs_answer added, const fs_answer *rest);

/* Whether the reply, which may be any text, is in the set. `scratch` is working memory. */
bool fs_answers_hold(const fs_answer *answers, const fs_request *request, const char *reply,
                     fs_arena *scratch);

#endif
