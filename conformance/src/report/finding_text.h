/* What a report says of a finding besides its case. Each function appends sentences to `out`, or
 * nothing if it has nothing true to say. */
#ifndef FS_REPORT_FINDING_TEXT_H
#define FS_REPORT_FINDING_TEXT_H

#include "report/model.h"

/* The nearest case that passes. */
void fs_say_nearest(GString *out, const fs_example *example);

/* What was seen: the route, why a reply is garbled, and what the wrong answers share. */
void fs_say_observed(GString *out, const fs_finding *finding, const fs_example *example);

/* The diagnosis. */
void fs_say_cause(GString *out, const fs_finding *finding);

/* "documented (Reference, Value comparisons)", "IEEE 754" or "CPython's behaviour alone". */
void fs_say_basis(GString *out, const fs_finding *finding);

/* The rule, its title and its basis. Without a rule of ours, what the user's group is about. */
void fs_say_rule(GString *out, const fs_finding *finding, const fs_example *example);

#endif
