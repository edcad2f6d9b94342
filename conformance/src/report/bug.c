/* A finding as a bug report, to be pasted into a tracker as it is. */
#include "report/finding_text.h"
#include "report/formats.h"
#include "report/markup.h"

enum { TITLE_LIMIT = 70 };

static const char *source_of(const fs_example *example)
{
    return *example->script != '\0' ? example->script : example->python;
}

static void write_title(GString *out, const fs_example *example)
{
    g_autofree char *source = g_strdelimit(g_strdup(source_of(example)), "\n", ';');
    g_autoptr(GString) title = g_string_new(NULL);
    fs_say_cut(title, source, TITLE_LIMIT);
    if (example->fault < FS_WRONG_VALUE) {
        g_string_append(title, example->fault == FS_CRASHED ? " crashes" : " hangs");
    } else {
        fs_say_answers(g_string_append(title, ": "), example, TITLE_LIMIT / 2, ", got ");
    }
    fs_put_markdown_text(g_string_append(out, "### "), title->str);
    g_string_append(out, "\n\n");
}

/* A module that the code does not use may be one that the subject lacks. */
static void write_program(GString *out, const fs_example *example)
{
    const char *source = source_of(example);
    const char *last = strrchr(source, '\n');
    last = last != NULL ? last + 1 : source;
    g_autofree char *program = g_strdup_printf(
        "%s%s%.*sprint(repr(%s))\n", strstr(source, "math.") ? "import math\n" : "",
        strstr(source, "struct.") ? "import struct\n" : "", (int)(last - source), source, last);
    fs_put_markdown_code(out, "python", program);
}

static void write_answers(GString *out, const fs_report *report, const fs_example *example)
{
    const bool look_alike = strcmp(example->expected_python, example->actual_python) == 0;
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_append_printf(lines, "Expected, as in CPython %s:\n  %s\nGot, in %s:\n  %s\n",
                           report->profile,
                           look_alike ? example->expected : example->expected_python,
                           report->subject, look_alike ? example->actual : example->actual_python);
    if (*example->detail != '\0') {
        g_autofree char *detail = g_strchomp(g_strdup(example->detail));
        g_autoptr(GString) quoted = g_string_new(detail);
        /* A CI service would take a line such as "::error::" for a command, even after blanks. */
        g_string_replace(quoted, "\n", "\n  | ", 0);
        g_string_append_printf(lines, "  | %s\n", quoted->str);
    }
    g_autoptr(GString) nearest = g_string_new(NULL);
    fs_say_nearest(nearest, example);
    if (nearest->len > 0) {
        g_string_append_printf(lines, "The nearest case that passes:\n  %s\n", nearest->str);
    }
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

/* Its examples are left out: they use names of our own. */
static void quote_rule(GString *out, const fs_rule *rule)
{
    const char *examples = strstr(rule->text, "\n\n    ");
    g_autoptr(GString) text =
        g_string_new_len(rule->text, examples != NULL ? examples - rule->text : -1);
    g_string_replace(text, "\n\nFor example:", "", 0);
    g_string_replace(text, "\n", "\n> ", 0);
    g_string_append_printf(out, "> %s\n\n", text->str);
}

void fs_write_bug(const fs_report *report, const fs_finding *finding, GString *out)
{
    const fs_example *example = fs_example_at(finding, 0);
    write_title(out, example);
    write_program(out, example);
    write_answers(out, report, example);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!example->confirmed) {
        g_string_append(text, "This was seen through floatspec's adapter, and not by running the "
                              "code above. ");
    }
    fs_say_observed(text, finding, example);
    write_paragraph(out, text);
    fs_say_cause(text, finding);
    write_paragraph(out, text);
    fs_say_rule(text, finding, example);
    write_paragraph(out, text);
    if (fs_rule_find(finding->rule) != NULL) {
        quote_rule(out, fs_rule_find(finding->rule));
    }
    g_string_append(text, "Found by floatspec " FLOATSPEC_VERSION " in ");
    fs_say_count(text, fs_finding_count(finding), "case");
    g_string_append_printf(text, ", as %s.", finding->id);
    write_paragraph(out, text);
}

void fs_write_bugs(const fs_report *report, GString *out)
{
    /* A known finding is written only if it was picked out. */
    const size_t count = MAX(fs_report_new_findings(report), report->findings->len == 1);
    for (size_t i = 0; i < count; i++) {
        fs_write_bug(report, fs_finding_at(report, i),
                     g_string_append(out, i > 0 ? "---\n\n" : ""));
    }
    if (count == 0 || report->findings->len > 1 || fs_report_not_checked(report) > 0) {
        fs_say_verdict(g_string_append(out, count > 0 ? "---\n\n" : ""), report);
        g_string_append_c(out, '\n');
    }
}
