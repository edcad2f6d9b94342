/* What a baseline holds for one case: a reply in its notation, one of the words below, or "flaky"
 * and several of those split by " | ". */
#ifndef FS_BASELINE_ANSWER_H
#define FS_BASELINE_ANSWER_H

#include "subject/results.h"

#define FS_PASSES "pass"
#define FS_DECLINES "unsupported"
#define FS_ABSENT "AttributeError" /* what `@missing` stands for */
#define FS_GARBLED "garbled"       /* a reply that does not parse */
#define FS_VARIES "varies"         /* any well-formed wrong reply */
#define FS_FLAKY "flaky "
#define FS_KEPT " @keep" /* ends a flaky answer that an update must not retire */

static inline bool fs_is(const char *answer, const char *word)
{
    return g_strcmp0(answer, word) == 0;
}

/* Whether it is "crash", "timeout" or one of the words above. */
bool fs_is_answer_word(const char *answer);
bool fs_is_flaky(const char *answer);

static inline bool fs_is_wrong_reply(const char *answer)
{
    return !fs_is_answer_word(answer) && !fs_is_flaky(answer);
}

/* Appends a result's reply in the protocol's notation, or else a word. It leaves out what varies
 * from run to run, and an exception's message unless the message is the fault. */
void fs_put_steady_reply(GString *reply, const fs_result *result);

/* Appends such a reply or word in the baseline's notation. */
void fs_put_answer(GString *answer, const fs_operation *operation, const char *reply);

/* The answers of a flaky case, or the one of any other. The caller frees them. */
char **fs_alternatives_of(const char *recorded);

bool fs_answer_allows(const char *recorded, const char *answer);

/* Appends a flaky answer that allows `answer` and all that `recorded` does. */
void fs_put_flaky(GString *joined, const char *recorded, const char *answer);

#endif
