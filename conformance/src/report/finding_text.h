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

/* The rule that the example breaks, with its basis unless the rule has a link that shows that.
 * Without a rule of ours, what the user's group is about. */
void fs_say_rule(GString *out, const fs_example *example);

/* That link; or NULL. */
const char *fs_example_link(const fs_example *example);

/* The id, and how to ask the finding's cases again. */
void fs_say_rerun(GString *out, const fs_finding *finding);

#endif
