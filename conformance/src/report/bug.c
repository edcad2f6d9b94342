/* A finding as a bug report, to be pasted into a tracker as it is. */
#include "report/finding_text.h"
#include "report/formats.h"
#include "report/markup.h"
#include "report/program.h"

static void write_answers(GString *out, const fs_report *report, const fs_example *example)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_append_printf(lines, "Expected, as in CPython %s:\n  %s\nGot, in %s:\n  %s\n",
                           report->profile, example->expected_python, report->subject,
                           example->actual_python);
    /* A CI service would take a line such as "::error::" for a command, even after blanks. */
    fs_say_lines(lines, example->detail, "  | ");
    g_autoptr(GString) text = g_string_new(NULL);
    fs_say_tolerance(text, report, example);
    fs_say_lines(lines, text->str, "");
    fs_say_nearest(g_string_truncate(text, 0), example);
    fs_say_lines(lines, text->str, "");
    fs_put_markdown_block(out, lines->str);
}

/* Takes the text out of `text`. */
static void write_paragraph(GString *out, GString *text)
{
    if (text->len > 0) {
        fs_put_markdown_text(out, text->str);
        g_string_append(out, "\n\n");
    }
    g_string_truncate(text, 0);
}

void fs_write_bug(const fs_report *report, const fs_finding *finding, GString *out)
{
    const fs_example *example = fs_example_at(finding, 0);
    g_autoptr(GString) text = g_string_new(finding->title);
    write_paragraph(g_string_append(out, "### "), text);
    fs_put_reproducer(text, example);
    fs_put_markdown_code(out, fs_example_is_c(example) ? "c" : "python", text->str);
    write_answers(out, report, example);
    g_string_truncate(text, 0);
    if (!example->confirmed) {
        g_string_append(text, "floatspec saw this through its adapter, and has not confirmed it "
                              "by running the code above.");
    }
    fs_say_observed(text, finding, example);
    write_paragraph(out, text);
    fs_say_cause(text, finding);
    write_paragraph(out, text);
    fs_say_rule(text, example);
    write_paragraph(out, text);
    if (fs_example_link(example) != NULL) {
        g_string_append_printf(out, "<%s>\n\n", fs_example_link(example));
    }
    g_string_append(text, "Found by floatspec " FLOATSPEC_VERSION " in ");
    fs_say_count(text, fs_finding_count(finding), "case");
    fs_say_rerun(g_string_append(text, ". "), finding);
    write_paragraph(out, text);
}

void fs_write_bugs(const fs_report *report, GString *out)
{
    const size_t count = fs_report_shown_findings(report);
    for (size_t i = 0; i < count; i++) {
        fs_write_bug(report, fs_finding_at(report, i),
                     g_string_append(out, i > 0 ? "---\n\n" : ""));
    }
    if (count == 0 || report->findings->len > 1 || fs_report_not_checked(report) > 0) {
        fs_say_verdict(g_string_append(out, count > 0 ? "---\n\n" : ""), report);
        g_string_append_c(out, '\n');
    }
}
