#include "report/wording.h"

#include "report/finding_text.h"

enum {
    LINE_WIDTH = 100,
    ANSWER_LIMIT = 80,
    EXPRESSION_LIMIT = 2000 /* past this, nobody pastes it from a terminal; JSON has all of it */
};

void fs_say_cut(GString *out, const char *text, size_t limit)
{
    if ((size_t)g_utf8_strlen(text, -1) <= limit) {
        g_string_append(out, text);
    } else {
        g_string_append_len(out, text, g_utf8_offset_to_pointer(text, (glong)limit) - text);
        g_string_append(out, "...");
    }
}

void fs_say_title(GString *out, const fs_report *report)
{
    g_string_append_printf(out, "%s against CPython %s%s", report->subject, report->profile,
                           report->level == FS_LEVEL_STRICT       ? ", strict"
                           : report->level == FS_LEVEL_DOCUMENTED ? ", as documented"
                                                                  : "");
    if (report->shard_count > 1) {
        g_string_append_printf(out, ", shard %u/%u", report->shard, report->shard_count);
    }
}

const char *fs_verdict_words(size_t verdict)
{
    return verdict == FS_NOT_RUN ? "not run" : fs_verdict_names[verdict];
}

void fs_say_counts(GString *out, const fs_counts counts)
{
    fs_say_count(out, fs_counts_total(counts), "case");
    const char *separator = ": ";
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        if (counts[verdict] > 0) {
            g_string_append(out, separator);
            fs_say_count(out, counts[verdict], NULL);
            g_string_append_printf(out, " %s", fs_verdict_words(verdict));
            separator = ", ";
        }
    }
}

static void say_reason(GString *out, uint64_t count, const char *because)
{
    if (count > 0) {
        fs_say_count(g_string_append_c(out, ' '), count, "case");
        g_string_append_printf(out, " %s not checked, because %s.", count == 1 ? "was" : "were",
                               because);
    }
}

void fs_say_not_checked(GString *out, const fs_report *report)
{
    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    say_reason(out, counts[FS_UNSUPPORTED], "the subject does not support the operation");
    say_reason(out, counts[FS_NOT_RUN], "the subject kept crashing or the run was cut short");
    for (size_t why = 0; why < FS_REASON_COUNT; why++) {
        say_reason(out, report->not_checked[why], fs_reasons[why].because);
    }
}

void fs_say_verdict(GString *out, const fs_report *report)
{
    fs_counts counts;
    const uint64_t selected =
        fs_report_counts(report, NULL, counts) + fs_report_not_checked(report);
    const size_t findings = fs_report_new_findings(report);
    if (!report->complete) {
        g_string_append(out, "Incomplete: the run did not end as it should.");
    } else if (fs_report_drifted(report)) {
        g_string_append(out, "Differs from the baseline.");
    } else if (findings == 0 && fs_report_lacks_required(report)) {
        g_string_append(out, "Does not conform: --require-all needs every case to be checked.");
    } else if (!fs_report_conforms(report)) {
        fs_say_count(g_string_append(out, "Does not conform: "), findings, "finding");
        g_string_append_c(out, '.');
    } else if (report->waived->len > 0) {
        g_string_append(out, "Conforms, apart from what is waived.");
    } else if (counts[FS_KNOWN] > 0) {
        g_string_append(out, "Matches the baseline.");
    } else if (counts[FS_PASS] == selected && selected == report->available &&
               report->narrowed_by->len == 0) {
        g_string_append(out, "Conforms.");
    } else {
        fs_say_count(g_string_append(out, "Conforms in the "), counts[FS_PASS], "case");
        g_string_append_printf(out, " that %s checked.", counts[FS_PASS] == 1 ? "was" : "were");
    }
    if (selected < report->available) {
        fs_say_count(g_string_append(out, " The run selected "), selected, NULL);
        fs_say_count(g_string_append(out, " of the suite's "), report->available, "case");
        g_string_append_c(out, '.');
    }
    fs_say_not_checked(out, report);
}

const char *fs_finding_label(const fs_finding *finding)
{
    static const char *const labels[FS_NO_FAULT] = {"CRASH", "TIMEOUT", "FAIL",
                                                    "FAIL",  "MISSING", "WORDING"};
    return finding->known ? "KNOWN" : labels[fs_example_at(finding, 0)->fault];
}

void fs_say_heading(GString *out, const fs_finding *finding)
{
    g_string_append_printf(out, "%s %s  (", fs_finding_label(finding),
                           fs_example_at(finding, 0)->group);
    fs_say_count(out, fs_finding_count(finding), "case");
    if (finding->examples->len > 1) {
        g_string_append(out, " in ");
        fs_say_count(out, finding->examples->len, "group");
    }
    g_string_append_c(out, ')');
}

static void say_from(GString *out, const char *text, size_t start, size_t limit)
{
    g_string_append(out, start > 0 ? "..." : "");
    fs_say_cut(out, text + start, limit);
}

void fs_say_answers(GString *out, const fs_example *example, size_t limit, const char *between)
{
    const char *expected = example->expected_python;
    const char *actual = example->actual_python;
    if (strcmp(expected, actual) == 0) { /* such as two NaNs: only the notation tells them apart */
        expected = example->expected;
        actual = example->actual;
    }
    size_t shared = 0;
    while (g_ascii_isprint(expected[shared]) && expected[shared] == actual[shared]) {
        shared++;
    }
    const bool fits = MAX(strlen(expected), strlen(actual)) <= limit;
    const size_t start = fits || shared < limit * 3 / 4 ? 0 : shared - limit / 2;
    g_string_append(out, "expected ");
    say_from(out, expected, start, limit);
    g_string_append(out, between);
    say_from(out, actual, start, limit);

    const uint64_t ulps = fs_example_ulps(example);
    if (ulps > 0) {
        g_string_append(out, " (");
        fs_say_count(out, ulps, "ulp");
        g_string_append(out, " off)");
    }
}

/* Breaks at spaces, except before a parenthesis or a rule's name, and indents each line by two. */
static void say_wrapped(GString *out, const char *text)
{
    g_auto(GStrv) words = g_regex_split_simple("(?<!Rule) (?!\\()", text, 0, 0);
    size_t column = 0;
    for (char **word = words; *word != NULL; word++) {
        if (column > 0 && column + 1 + strlen(*word) > LINE_WIDTH) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        const size_t before = out->len;
        g_string_append_printf(out, "%s%s", column == 0 ? "  " : " ", *word);
        column += out->len - before;
    }
    g_string_append(out, column > 0 ? "\n" : "");
}

void fs_say_case(GString *out, const fs_example *example, int indent)
{
    g_autoptr(GString) answers = g_string_new("    ");
    fs_say_answers(answers, example, ANSWER_LIMIT, ", got ");
    g_auto(GStrv) lines =
        g_strsplit(*example->script != '\0' ? example->script : example->python, "\n", -1);
    const char *last = "";
    for (char **line = lines; *line != NULL; last = *line++) {
        g_string_append_printf(out, "%s%*s", line == lines ? "" : "\n", line == lines ? 0 : indent,
                               "");
        fs_say_cut(out, *line, EXPRESSION_LIMIT);
    }
    const size_t room = LINE_WIDTH - (size_t)indent;
    if (strlen(last) + answers->len > room) {
        g_string_append_printf(out, "\n%*s", indent, "");
    }
    if (answers->len > room) {
        g_autofree char *between = g_strdup_printf("\n%*s         got ", indent, "");
        fs_say_answers(g_string_assign(answers, "    "), example, ANSWER_LIMIT, between);
    }
    g_string_append_printf(out, "%s\n", answers->str);
}

void fs_say_example(GString *out, const fs_finding *finding, const fs_example *example)
{
    fs_say_case(g_string_append(out, "  "), example, 2);

    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_nearest(text, example);
    if (text->len > 0) {
        g_string_append_printf(out, "  %s\n", text->str);
    }
    fs_say_observed(g_string_truncate(text, 0), finding, example);
    say_wrapped(out, text->str);
    fs_say_cause(g_string_truncate(text, 0), finding);
    say_wrapped(out, text->str);
    fs_say_rule(g_string_truncate(text, 0), finding, example);
    say_wrapped(out, text->str);

    g_autofree char *detail = g_strchomp(g_strdup(example->detail));
    g_auto(GStrv) lines = g_strsplit(detail, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_string_append_printf(out, "  | %s\n", *line);
    }
}

static void say_gap_list(GString *out, const char *heading, const GArray *gaps)
{
    if (gaps->len == 0) {
        return;
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < gaps->len; i++) {
        const fs_gap *gap = &g_array_index(gaps, fs_gap, i);
        g_string_append_printf(list, "%s%s (", i > 0 ? ", " : "", gap->operation);
        fs_say_count(list, gap->count, NULL);
        g_string_append_c(list, ')');
    }
    g_string_append_printf(out, "%s:\n", heading);
    say_wrapped(out, list->str);
}

void fs_say_gaps(GString *out, const fs_report *report)
{
    say_gap_list(out, "Cases unsupported, and so not checked", report->unsupported);
    say_gap_list(out, "Wrong answers waived, and so counted as known", report->waived);
    say_gap_list(out, "Cases not run, after repeated crashes or an interrupt", report->not_run);
}

void fs_say_finding(GString *out, const fs_finding *finding)
{
    fs_say_heading(out, finding);
    g_string_append_c(out, '\n');
    fs_say_example(out, finding, fs_example_at(finding, 0));
}
