/* The right answers to a request at each level, given CPython's. See docs/reference/matching.md. */
#ifndef FS_EXPECT_RIGHT_ANSWERS_H
#define FS_EXPECT_RIGHT_ANSWERS_H

#include "expect/answers.h"
#include "expect/standard.h"

/* What is to be decided. The sets are made in `arena`. */
typedef struct fs_question {
    const fs_standard *standard; /* its level plays no part */
    fs_reference *reference;
    const fs_request *request;
    const char *expected;
    fs_arena *arena;
} fs_question;

/* The last alternative of each holds the expected reply. */
const fs_answer *fs_strict_answers(const fs_question *question);
const fs_answer *fs_default_answers(const fs_question *question);

/* Adds to the default ones, so that the sets are nested. */
const fs_answer *fs_documented_answers(const fs_question *question, const fs_answer *by_default);

#endif
