/* The plain text that the formats share. Each function appends to `out`. */
#ifndef FS_REPORT_WORDING_H
#define FS_REPORT_WORDING_H

#include "report/model.h"

/* The text, with "..." for its end if it has more than `limit` characters. */
void fs_say_cut(GString *out, const char *text, size_t limit);

/* "PyPy 7.3.11 against CPython 3.9, strict, shard 1/4" */
void fs_say_title(GString *out, const fs_report *report);

/* For an fs_verdict: "pass", "not run". */
const char *fs_verdict_words(size_t verdict);

/* "1,204 cases: 1,200 pass, 4 fail" */
void fs_say_counts(GString *out, const fs_counts counts);

/* One line, which agrees with the exit status and says what was not checked. A bare "Conforms."
 * means that the whole suite was asked. */
void fs_say_verdict(GString *out, const fs_report *report);

/* "12 cases were not checked, because ..." and `after`, for each reason. */
void fs_say_not_checked(GString *out, const fs_report *report, const char *after);

/* A sentence that names it, and says what it covers; or nothing. */
void fs_say_worst_area(GString *out, const fs_report *report);

/* "FAIL", "CRASH", "TIMEOUT", "MISSING", "WORDING" or "KNOWN". */
const char *fs_finding_label(const fs_finding *finding);

/* "FAIL  round(x, n) is off by one ulp  (41 cases)" */
void fs_say_heading(GString *out, const fs_finding *finding, uint64_t count);

/* "9.0", `between`, "10.0". Long answers are cut around where they differ. */
void fs_say_answers(GString *out, const fs_example *example, const char *between);

/* A paragraph as whole lines, each after `indent`, and all but the first indented further. */
void fs_say_wrapped(GString *out, const char *text, const char *indent);

/* Each of the text's own lines, after `indent`. */
void fs_say_lines(GString *out, const char *text, const char *indent);

/* What follows a heading, as indented lines. */
void fs_say_example(GString *out, const fs_report *report, const fs_finding *finding,
                    const fs_example *example);

/* The heading and the first example. */
void fs_say_finding(GString *out, const fs_report *report, const fs_finding *finding);

/* Lines that count the unsupported cases and those not run by operation, and that give in full the
 * reasons which the verdict gives in brief; or nothing. */
void fs_say_gaps(GString *out, const fs_report *report);

/* Lines on how the run differs from its baseline and how to accept that; or nothing. */
void fs_say_drift(GString *out, const fs_report *report);

#endif
