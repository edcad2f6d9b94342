/* A case: one request, with all that is decided about it. Every command reads this record, and none
 * works out for itself what the case demands. */
#ifndef FS_EXPECT_CASE_H
#define FS_EXPECT_CASE_H

#include "expect/answers.h"
#include "expect/not_checked.h"
#include "expect/standard.h"

typedef struct fs_group {
    const char *name; /* AREA/HAZARD */
    const char *why;  /* "" if a user's file gives none */
    const char *rule; /* that it is about, such as "ARITH-4"; or "" */
    int edition;      /* that brought its cases */
} fs_group;

/* Makes cases for one standard, and owns them. One thread uses a judge and its cases at a time. */
typedef struct fs_judge fs_judge;

fs_judge *fs_judge_new(fs_standard standard);
void fs_judge_free(fs_judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fs_judge, fs_judge_free)

/* Frees every case that it has made. */
void fs_judge_forget(fs_judge *judge);

const fs_standard *fs_judge_standard(const fs_judge *judge);

/* The judge's own reference, which answers as its standard asks. */
fs_reference *fs_judge_reference(fs_judge *judge);

typedef struct fs_case {
    const char *request; /* these two in the protocol's notation */
    const char *expected;
    const fs_operation *operation;
    const fs_route *route; /* NULL for the plain one */
    const fs_group *group; /* NULL for a case that diagnosis made */
    fs_reason not_checked;
    fs_judge *judge;
    /* Most replies are the expected text and need nothing more, so the parsed request and the sets
     * are made when they are first needed, and then kept. */
    struct fs_decision *decision;
} fs_case;

/* A case whose answer was recorded from CPython. It borrows both texts, which are well-formed and
 * in their one spelling. The answer is restated for a subject with narrow numbers or another hash.
 */
fs_case *fs_case_from_recording(fs_judge *judge, const char *request, const char *recorded,
                                const fs_group *group);

/* A case whose answer is the reference's. It copies the line, and is NULL if that is malformed. */
fs_case *fs_case_from_reference(fs_judge *judge, const char *line, const fs_group *group);

/* A drawn request as a case of the judge's suite, valid until the judge forgets; NULL if it cannot
 * be one. For the C API, a plain request is put on one of the routes that take it. */
const char *fs_request_in_suite(fs_judge *judge, const char *line);

/* As fs_case_from_reference, for a request that was drawn at random. Few doubles are singles, so
 * for a subject with narrow floats each gives way to a single like it. */
fs_case *fs_case_to_draw(fs_judge *judge, const char *line, const fs_group *group);

/* The same case with a live CPython's reply as its answer; NULL if that is no answer. */
fs_case *fs_case_from_reply(const fs_case *one, const char *reply);

/* The same case with texts of its own, for another judge with the same standard or for the same. */
fs_case *fs_case_copy(fs_judge *judge, const fs_case *one);

/* Leaves it unchecked if it is newer than a baseline of this edition, which is 0 without one. */
static inline void fs_case_limit_to_edition(fs_case *one, int edition)
{
    if (edition != 0 && one->group->edition > edition) {
        one->not_checked = FS_NEWER_THAN_BASELINE;
    }
}

const fs_request *fs_case_request(const fs_case *one);
const fs_answer *fs_case_answers(const fs_case *one, fs_level level);

/* Whether it is asked and some reply would fail it. Below --strict, an operation on CPython's
 * internals may give any reply. */
bool fs_case_can_fail(const fs_case *one);

/* Working memory, which each call empties. */
fs_arena *fs_case_scratch(const fs_case *one);

static inline const fs_case *fs_case_at(const GPtrArray *cases, guint index)
{
    return cases->pdata[index];
}

#endif
