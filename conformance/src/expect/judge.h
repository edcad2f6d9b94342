/* The one judge: whether a reply is among a case's right answers, and if not, how it is wrong. Each
 * `reply` here may be any text. See docs/reference/matching.md. */
#ifndef FS_EXPECT_JUDGE_H
#define FS_EXPECT_JUDGE_H

#include "expect/case.h"
#include "expect/rules/rules.h"

/* Worst first. The judge gives those from FS_WRONG_VALUE on. */
typedef enum fs_fault {
    FS_CRASHED,
    FS_HUNG,
    FS_WRONG_VALUE,     /* also a value for an exception, and a reply that does not parse */
    FS_WRONG_EXCEPTION, /* another type, or an exception for a value */
    FS_MISSING,         /* unsupported, or an exception that says the feature is absent */
    FS_WORDING,
    FS_NO_FAULT
} fs_fault;

/* As JSON spells them. */
extern const char *const fs_fault_names[FS_NO_FAULT];

/* At the level of the case's standard, or at the one given. Equal texts cost one comparison. */
fs_fault fs_judge_reply(const fs_case *one, const char *reply);
fs_fault fs_judge_reply_at(const fs_case *one, fs_level level, const char *reply);

/* The rule that this wrong reply breaks. For no reply, NULL, the rule that gives the right one. */
const fs_rule *fs_rule_broken_by(const fs_case *one, const char *reply);

/* Appends the reply in the form that fs_settle gives it. */
void fs_put_settled(GString *settled, const fs_case *one, const char *reply);

/* Whether two replies are one answer, but for messages and what is free to vary. */
bool fs_same_answer(const fs_case *one, const char *reply, const char *other);

/* The length of a reply without the message and the bases of its exception. */
size_t fs_answer_length(const char *reply);

#endif
