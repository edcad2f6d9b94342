/* Which rule a wrong answer breaks. It follows from the request and the answer alone, so it is the
 * same in every command, whatever group asks the case and whatever else failed. */
#ifndef FS_EXPECT_RULES_BROKEN_RULE_H
#define FS_EXPECT_RULES_BROKEN_RULE_H

#include "expect/reference/reference.h"
#include "expect/rules/rules.h"

/* Never NULL. `actual` is NULL after a crash or a hang, or if the reply does not parse: the rule
 * is then the one that gives the expected answer.
 *
 * A rule of CPython's own is returned only for an answer that the documentation allows. On a route
 * it is the rule of the operation, which a wrong answer breaks however the source spells it. */
const fs_rule *fs_broken_rule(fs_reference *reference, const fs_request *request,
                              const fs_reply *expected, const fs_reply *actual);

/* The rule that a wrong answer on this route breaks as well, if the plain answer is right. */
const fs_rule *fs_route_rule(const fs_route *route);

#endif
