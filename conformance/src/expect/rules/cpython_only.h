/* Cases that rest on CPython's behaviour alone, whichever group asks them. */
#ifndef FS_EXPECT_RULES_CPYTHON_ONLY_H
#define FS_EXPECT_RULES_CPYTHON_ONLY_H

#include "cases/vectors/vectors.h"
#include "expect/rules/rules.h"

/* The rule of CPython's own that the case's answer rests on; or NULL. */
const char *fs_habit_of(const fs_case *one);

/* That, or else `rule`, which is usually its group's. A rule that promises nothing stays. */
const char *fs_rule_for(const fs_case *one, const char *rule);

#endif
