/* What the HTML report and the HTML matrix share. */
#ifndef FS_REPORT_HTML_PARTS_H
#define FS_REPORT_HTML_PARTS_H

#include "report/markup.h"

/* The example's source, and its two answers with their differences marked. */
void fs_put_html_case(GString *out, const fs_report *report, const fs_example *example);

/* The rule that the example breaks, which opens in place to show the rest of its text. */
void fs_put_html_broken_rule(GString *out, const fs_example *example);

/* The paragraphs of a rule, and its basis. */
void fs_put_html_rule_text(GString *out, const fs_rule *rule);

#endif
