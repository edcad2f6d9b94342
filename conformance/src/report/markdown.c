/* The report for a job summary or a bug tracker. */
#include "report/formats.h"
#include "report/markup.h"

enum { MAX_FINDINGS = 100 }; /* keeps a job summary under GitHub's 1 MiB */

static void write_areas(GString *out, const fs_report *report)
{
    g_string_append(out, "| Area |");
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        g_string_append_printf(out, " %s |", fs_verdict_words(verdict));
    }
    g_string_append(out, "\n|---|");
    for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
        g_string_append(out, "--:|");
    }
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        fs_counts counts;
        if (fs_report_counts(report, *area, counts) == 0) {
            continue;
        }
        g_string_append_printf(out, "\n| %s |", *area);
        for (size_t verdict = 0; verdict < FS_VERDICT_COUNT; verdict++) {
            g_string_append_c(out, ' ');
            if (counts[verdict] > 0) {
                fs_say_count(out, counts[verdict], NULL);
            }
            g_string_append(out, " |");
        }
    }
    g_string_append(out, "\n\n");
}

void fs_write_markdown(const fs_report *report, GString *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_title(text, report);
    g_string_append(out, "## floatspec: ");
    fs_put_markdown_text(out, text->str);

    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    g_string_append(out, "\n\n**");
    fs_say_verdict(g_string_truncate(text, 0), report);
    fs_put_markdown_text(out, text->str);
    g_string_append(out, "** ");
    fs_say_counts(out, counts);
    g_string_append(out, ".\n\n");
    for (guint i = 0; i < report->notices->len; i++) {
        g_string_append(out, "Note: ");
        fs_put_markdown_text(out, report->notices->pdata[i]);
        g_string_append(out, "\n\n");
    }
    fs_say_drift(g_string_truncate(text, 0), report);
    fs_put_markdown_block(out, text->str);
    write_areas(out, report);
    fs_say_gaps(g_string_truncate(text, 0), report);
    fs_put_markdown_block(out, text->str);

    const size_t count = fs_report_new_findings(report);
    for (size_t i = 0; i < MIN(count, MAX_FINDINGS); i++) {
        fs_say_finding(g_string_truncate(text, 0), report, fs_finding_at(report, i));
        fs_put_markdown_block(out, text->str);
    }
    if (count > MAX_FINDINGS) {
        g_string_append(out, "The HTML and JSON reports have ");
        fs_say_count(out, count - MAX_FINDINGS, "more finding");
        g_string_append(out, ".\n");
    }
}
