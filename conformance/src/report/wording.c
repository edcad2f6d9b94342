#include "report/wording.h"

#include "report/finding_text.h"
#include "report/program.h"
#include "report/titles.h"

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

/* Each row is a number of cases, and why they were not checked: in full, and in a few words. */
typedef struct gap_reason {
    uint64_t count;
    const char *because;
    const char *label;
} gap_reason;

enum { MAX_REASONS = FS_REASON_COUNT + 2 };

static size_t list_reasons(const fs_report *report, gap_reason reasons[MAX_REASONS])
{
    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    reasons[0] = (gap_reason){counts[FS_UNSUPPORTED], "the subject does not support the operation",
                              "unsupported"};
    size_t used = reasons[0].count > 0;
    reasons[used] = (gap_reason){counts[FS_NOT_RUN],
                                 "the subject kept crashing or the run was cut short", "not run"};
    used += reasons[used].count > 0;
    for (size_t why = 0; why < FS_REASON_COUNT; why++) {
        reasons[used] =
            (gap_reason){report->not_checked[why], fs_reasons[why].because, fs_reasons[why].label};
        used += reasons[used].count > 0;
    }
    return used;
}

static void say_reason(GString *out, gap_reason reason)
{
    fs_say_count(out, reason.count, "case");
    g_string_append_printf(out, " %s not checked, because %s.", reason.count == 1 ? "was" : "were",
                           reason.because);
}

void fs_say_not_checked(GString *out, const fs_report *report, const char *after)
{
    gap_reason reasons[MAX_REASONS];
    for (size_t i = 0, count = list_reasons(report, reasons); i < count; i++) {
        say_reason(out, reasons[i]);
        g_string_append(out, after);
    }
}

static void say_not_checked_in_brief(GString *out, const fs_report *report)
{
    gap_reason reasons[MAX_REASONS];
    const size_t count = list_reasons(report, reasons);
    if (count == 1) {
        say_reason(g_string_append_c(out, ' '), reasons[0]);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        fs_say_count(g_string_append(out, i > 0 ? ", " : " Cases not checked: "), reasons[i].count,
                     NULL);
        g_string_append_printf(out, " %s%s", reasons[i].label, i + 1 == count ? "." : "");
    }
}

/* Returns whether the report still has the finding that --finding picked. */
static bool has_picked(const fs_report *report)
{
    return report->findings->len > 0 && fs_finding_at(report, 0)->id == report->picked;
}

static void say_outcome(GString *out, const fs_report *report, const fs_counts counts,
                        uint64_t selected)
{
    const size_t findings = fs_report_new_findings(report);
    if (!report->complete) {
        g_string_append(out, "Incomplete: the run stopped early.");
    } else if (fs_report_drifted(report)) {
        g_string_append(out, "Differs from the baseline.");
    } else if (findings == 0 && fs_report_lacks_required(report)) {
        g_string_append(out, "Does not conform: --require-all needs every case to be checked.");
    } else if (!fs_report_conforms(report)) {
        fs_say_count(g_string_append(out, "Does not conform: "), findings, "finding");
        g_string_append(out, report->knows_by_fault ? " that the baseline does not know." : ".");
    } else if (report->waived->len > 0) {
        g_string_append(out, "Conforms, apart from what is waived.");
    } else if (counts[FS_KNOWN] > 0) {
        g_string_append(out, "Matches the baseline.");
        g_string_append(out, report->knows_by_fault
                                 ? " Every failure comes from a fault that the baseline knows."
                                 : "");
    } else if (report->picked != NULL && counts[FS_PASS] == selected && report->shard_count <= 1) {
        g_string_append_printf(out, "Finding %s is fixed: the subject passes its ", report->picked);
        fs_say_count(out, counts[FS_PASS], "case");
        g_string_append_c(out, '.');
    } else if (counts[FS_PASS] == selected && selected == report->available &&
               report->narrowed_by->len == 0) {
        g_string_append(out, "Conforms.");
    } else {
        fs_say_count(g_string_append(out, "Conforms in the "), counts[FS_PASS], "case");
        g_string_append_printf(out, " that %s checked.", counts[FS_PASS] == 1 ? "was" : "were");
    }
}

/* What became of the finding, where that is not all that the outcome rests on. */
static void say_picked(GString *out, const fs_report *report, const fs_counts counts)
{
    uint64_t others = fs_counts_wrong(counts);
    for (guint i = 0; has_picked(report) && i < report->findings->len; i++) {
        others -= MIN(others, fs_finding_count(fs_finding_at(report, i)));
    }
    if (!has_picked(report) && report->complete && (others > 0 || fs_report_drifted(report))) {
        g_string_append_printf(out, " No failure matches the finding %s any more.", report->picked);
    }
    if (others > 0) {
        fs_say_count(g_string_append_c(out, ' '), others, "case");
        g_string_append(out, others > 1 ? " fail in other ways." : " fails in another way.");
    }
}

void fs_say_verdict(GString *out, const fs_report *report)
{
    fs_counts counts;
    const uint64_t selected =
        fs_report_counts(report, NULL, counts) + fs_report_not_checked(report);
    say_outcome(out, report, counts, selected);
    if (report->picked != NULL) {
        say_picked(out, report, counts);
    } else if (selected < report->available) {
        fs_say_count(g_string_append(out, " The run selected "), selected, NULL);
        fs_say_count(g_string_append(out, " of the suite's "), report->available, "case");
        g_string_append_c(out, '.');
    }
    say_not_checked_in_brief(out, report);
}

void fs_say_worst_area(GString *out, const fs_report *report)
{
    const char *area = fs_report_worst_area(report);
    if (area != NULL) {
        fs_counts counts;
        fs_report_counts(report, area, counts);
        g_string_append_printf(
            out, "The area with the highest share of failures is %s, which covers %s. It has ",
            area, fs_area_summary(area));
        fs_say_count(out, fs_counts_wrong(counts), "failure");
        fs_say_count(g_string_append(out, " in "), fs_counts_wrong(counts) + counts[FS_PASS],
                     "case");
        g_string_append_c(out, '.');
    }
}

const char *fs_finding_label(const fs_finding *finding)
{
    static const char *const labels[FS_NO_FAULT] = {"CRASH", "TIMEOUT", "FAIL",
                                                    "FAIL",  "MISSING", "WORDING"};
    return finding->known ? "KNOWN" : labels[fs_example_at(finding, 0)->fault];
}

void fs_say_heading(GString *out, const fs_finding *finding, uint64_t count)
{
    g_string_append_printf(out, "%s  %s  (", fs_finding_label(finding), finding->title);
    fs_say_count(out, count, "case");
    g_string_append_c(out, ')');
}

static void say_from(GString *out, const char *text, size_t start, size_t limit)
{
    g_string_append(out, start > 0 ? "..." : "");
    fs_say_cut(out, text + start, limit);
}

void fs_say_answers(GString *out, const fs_example *example, const char *between)
{
    const size_t limit = ANSWER_LIMIT;
    const char *expected = example->expected_python;
    const char *actual = example->actual_python;
    size_t shared = 0;
    while (g_ascii_isprint(expected[shared]) && expected[shared] == actual[shared]) {
        shared++;
    }
    const bool fits = MAX(strlen(expected), strlen(actual)) <= limit;
    const size_t start = fits || shared < limit * 3 / 4 ? 0 : shared - limit / 2;
    say_from(out, expected, start, limit);
    say_from(g_string_append(out, between), actual, start, limit);

    const uint64_t ulps = fs_example_ulps(example);
    if (ulps > 0) {
        fs_say_count(g_string_append(out, "  ("), ulps, "ulp");
        g_string_append(out, " off)");
    }
}

void fs_say_wrapped(GString *out, const char *text, const char *indent)
{
    g_auto(GStrv) words = g_regex_split_simple("(?<!Rule) (?!\\()", text, 0, 0);
    size_t column = 0;
    for (char **word = words; *word != NULL; word++) {
        if (column > 0 && column + 1 + strlen(*word) > LINE_WIDTH) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        const size_t before = out->len;
        g_string_append_printf(out, "%s%s%s", column == 0 ? indent : " ",
                               column == 0 && word != words ? "  " : "", *word);
        column += out->len - before;
    }
    g_string_append(out, column > 0 ? "\n" : "");
}

void fs_say_lines(GString *out, const char *text, const char *indent)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        fs_say_cut(g_string_append(out, indent), *line, EXPRESSION_LIMIT);
        g_string_append_c(out, '\n');
    }
}

void fs_say_example(GString *out, const fs_report *report, const fs_finding *finding,
                    const fs_example *example)
{
    g_autoptr(GString) text = fs_example_source(example);
    fs_say_lines(out, text->str, "  ");
    fs_say_answers(g_string_append(out, "    expected  "), example, "\n    got       ");
    g_string_append_c(out, '\n');
    fs_say_lines(out, example->detail, "  | ");

    fs_say_tolerance(g_string_truncate(text, 0), report, example);
    fs_say_wrapped(out, text->str, "  ");
    fs_say_nearest(g_string_truncate(text, 0), example);
    fs_say_lines(out, text->str, "  ");
    fs_say_observed(g_string_truncate(text, 0), finding, example);
    fs_say_wrapped(out, text->str, "  ");
    fs_say_cause(g_string_truncate(text, 0), finding);
    fs_say_wrapped(out, text->str, "  ");
    fs_say_rule(g_string_truncate(text, 0), example);
    fs_say_wrapped(out, text->str, "  ");
    fs_say_lines(out, fs_example_link(example) != NULL ? fs_example_link(example) : "", "    ");
    fs_say_rerun(g_string_truncate(text, 0), finding);
    fs_say_lines(out, text->str, "  ");
}

static void say_gap_list(GString *out, const char *heading, const GArray *gaps)
{
    if (gaps->len == 0) {
        return;
    }
    g_string_append_printf(out, "%s:\n ", heading);
    for (guint i = 0, column = 1; i < gaps->len; i++) {
        const fs_gap *gap = &g_array_index(gaps, fs_gap, i);
        g_autoptr(GString) item = g_string_new(" ");
        fs_say_operation(item, gap->operation);
        fs_say_count(g_string_append(item, ": "), gap->count, NULL);
        g_string_append(item, i + 1 < gaps->len ? ";" : "\n");
        const bool fits = column + item->len <= LINE_WIDTH;
        g_string_append_printf(out, "%s%s", fits ? "" : "\n ", item->str);
        column = (fits ? column : 1) + (guint)item->len;
    }
}

void fs_say_gaps(GString *out, const fs_report *report)
{
    say_gap_list(out, "Cases that the subject does not support", report->unsupported);
    say_gap_list(out, "Wrong answers that are waived, and count as known", report->waived);
    say_gap_list(out, "Cases not run, after repeated crashes or an interrupt", report->not_run);
    gap_reason reasons[MAX_REASONS];
    const size_t count = list_reasons(report, reasons);
    for (size_t i = 0; count > 1 && i < count; i++) {
        g_autoptr(GString) sentence = g_string_new(NULL);
        say_reason(sentence, reasons[i]);
        fs_say_wrapped(out, sentence->str, "");
    }
}

void fs_say_finding(GString *out, const fs_report *report, const fs_finding *finding)
{
    fs_say_heading(out, finding, fs_finding_count(finding));
    fs_say_example(g_string_append_c(out, '\n'), report, finding, fs_example_at(finding, 0));
}
