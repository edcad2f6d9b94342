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

/* "12 cases were not checked, because ..." for each reason, each after a space; or nothing. */
void fs_say_not_checked(GString *out, const fs_report *report);

/* "FAIL", "CRASH", "TIMEOUT", "MISSING", "WORDING" or "KNOWN". */
const char *fs_finding_label(const fs_finding *finding);

/* "FAIL text/repr-shortest  (41 cases in 3 groups)" */
void fs_say_heading(GString *out, const fs_finding *finding);

/* "expected 9.0", `between`, "10.0". Long answers are cut to `limit` around where they differ. */
void fs_say_answers(GString *out, const fs_example *example, size_t limit, const char *between);

/* The expression and its answers, from column `indent`, on as few whole lines as they fit. */
void fs_say_case(GString *out, const fs_example *example, int indent);

/* What follows a heading, as indented lines: the case, its account, any standard error. */
void fs_say_example(GString *out, const fs_finding *finding, const fs_example *example);

/* The heading and the first example. */
void fs_say_finding(GString *out, const fs_finding *finding);

/* Lines that count the unsupported cases, and those not run, by operation; or nothing. */
void fs_say_gaps(GString *out, const fs_report *report);

/* Lines on how the run differs from its baseline and what mends the file; or nothing. */
void fs_say_drift(GString *out, const fs_report *report);

#endif
