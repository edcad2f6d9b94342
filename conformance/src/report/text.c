/* The report for a terminal: a few screens at most, with the summary last. */
#include "report/formats.h"
#include "report/program.h"

/* The worst findings are shown in full, and then a few more of each harm in brief. */
enum { IN_FULL = 12, IN_BRIEF = 6, BRIEF_LIMIT = 150 };

static void write_brief(GString *out, const fs_finding *finding)
{
    fs_example example = *fs_example_at(finding, 0);
    g_autofree char *type = g_strndup(example.actual_python, strcspn(example.actual_python, ":"));
    if (example.fault != FS_WORDING && g_str_has_prefix(example.actual, "raise ")) {
        example.actual_python = type;
    }
    g_string_append_printf(out, "  %s  (", finding->title);
    fs_say_count(out, fs_finding_count(finding), "case");
    g_string_append_printf(out, ", id %s)\n    ", finding->id);
    g_autoptr(GString) source = fs_example_source(&example);
    fs_say_cut(out, g_strdelimit(source->str, "\n", ';'), BRIEF_LIMIT);
    fs_say_answers(g_string_append(out, "    expected "), &example, ", got ");
    g_string_append_c(out, '\n');
}

static void write_findings(GString *out, const fs_report *report)
{
    const size_t count = fs_report_shown_findings(report);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const fs_harm harm = fs_finding_at(report, first)->harm;
        while (end < count && fs_finding_at(report, end)->harm == harm) {
            end++;
        }
        g_string_append_printf(out, "== %s: ", fs_harms[harm].heading);
        fs_say_count(out, end - first, "finding");
        g_string_append(out, " ==\n\n");
        const size_t shown = MIN(end, MAX(first, IN_FULL) + IN_BRIEF);
        for (size_t i = first; i < shown; i++) {
            if (i < IN_FULL) {
                fs_say_finding(out, report, fs_finding_at(report, i));
                g_string_append_c(out, '\n');
            } else {
                write_brief(out, fs_finding_at(report, i));
            }
        }
        if (shown < end) {
            fs_say_count(g_string_append(out, "  and "), end - shown, NULL);
            g_string_append(out, " more\n");
        }
        g_string_append(out, shown > IN_FULL ? "\n" : "");
    }
    if (count > 1) {
        g_string_append(out, "Findings are in order of harm, as the headings say.\n");
    }
    if (count > IN_FULL) {
        g_string_append(out, "To see them all, use --format html. To see one in full, add "
                             "--finding ID to the same command.\n");
    }
}

static void end_paragraph(GString *out)
{
    if (!g_str_has_suffix(out->str, "\n\n")) {
        g_string_append_c(out, '\n');
    }
}

void fs_write_text(const fs_report *report, GString *out)
{
    fs_say_title(out, report);
    g_string_append(out, "\n\n");
    write_findings(out, report);
    end_paragraph(out);

    fs_counts counts;
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        if (fs_report_counts(report, *area, counts) > 0) {
            g_string_append_printf(out, "  %-12s", *area);
            fs_say_counts(out, counts);
            g_string_append_c(out, '\n');
        }
    }
    const char *worst_area = fs_report_worst_area(report);
    if (report->picked == NULL &&
        fs_report_counts(report, worst_area, counts) < fs_report_counts(report, NULL, counts)) {
        g_autoptr(GString) worst = g_string_new(NULL);
        fs_say_worst_area(worst, report);
        fs_say_wrapped(out, worst->str, "");
    }
    end_paragraph(out);
    fs_say_gaps(out, report);
    end_paragraph(out);
    fs_say_drift(out, report);
    end_paragraph(out);

    fs_report_counts(report, NULL, counts);
    fs_say_counts(out, counts);
    g_string_append_c(out, '\n');
    fs_say_verdict(out, report);
    g_string_append_c(out, '\n');
}
