/* What a baseline holds for one request: a reply, one of the words below, or "flaky" and several of
 * those split by " | ". See docs/ci.md. */
#ifndef FS_BASELINE_ANSWER_H
#define FS_BASELINE_ANSWER_H

#include "subject/results.h"

#define FS_PASSES "pass"
#define FS_GARBLED "garbled" /* a reply that does not parse */
#define FS_VARIES "varies"   /* any well-formed wrong reply */
#define FS_FLAKY "flaky "
#define FS_KEPT " @keep" /* ends a flaky answer that an update must not retire */

static inline bool fs_is(const char *answer, const char *word)
{
    return g_strcmp0(answer, word) == 0;
}

/* Appends the one spelling of what a file says, or returns what is wrong with it. */
const char *fs_answer_parse(const char *written, fs_arena *arena, GString *answer);

/* Appends a result's answer as it is stored: without what varies from run to run, and without an
 * exception's message unless the message is the fault. */
void fs_put_answer(GString *answer, fs_judge *judge, const fs_result *result);

/* Whether an answer of that function's is a well-formed wrong reply. */
bool fs_is_wrong_reply(const char *answer);

bool fs_is_flaky(const char *recorded);

/* Such a case is always listed, and is part of no digest. */
static inline bool fs_is_unstable(const char *recorded)
{
    return fs_is_flaky(recorded) || fs_is(recorded, FS_VARIES);
}

/* Whether what is recorded allows this answer. */
bool fs_answer_allows(const char *recorded, const char *answer);

/* Appends a flaky answer that allows `answer` and all that `recorded` does. */
void fs_put_flaky(GString *joined, const char *recorded, const char *answer);

#endif
