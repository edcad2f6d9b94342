/* GitHub Actions workflow commands: a line in a step's output becomes an annotation. */
#include "report/formats.h"

enum { MAX_ERRORS = 10 }; /* GitHub shows no more from one step */

static void put_escaped(GString *out, const char *text, const char *special)
{
    for (; *text != '\0'; text++) {
        if (strchr(special, *text) != NULL) {
            g_string_append_printf(out, "%%%02X", (unsigned)*text);
        } else {
            g_string_append_c(out, *text);
        }
    }
}

/* Takes the text out of `title` and `message`. */
static void annotate(GString *out, const char *level, GString *title, GString *message)
{
    g_string_append_printf(out, "::%s title=", level);
    put_escaped(out, title->str, "%\n:,");
    g_string_append(out, "::");
    put_escaped(out, g_strchomp(message->str), "%\n");
    g_string_append_c(out, '\n');
    g_string_truncate(title, 0);
    g_string_truncate(message, 0);
}

void fs_write_github(const fs_report *report, GString *out)
{
    g_autoptr(GString) title = g_string_new(NULL);
    g_autoptr(GString) message = g_string_new(NULL);
    fs_counts counts;
    fs_report_counts(report, NULL, counts);
    fs_say_title(title, report);
    fs_say_verdict(message, report);
    g_string_append_c(message, ' ');
    fs_say_counts(message, counts);
    g_string_append_c(message, '\n');
    fs_say_drift(message, report);
    fs_say_gaps(message, report);
    annotate(out, fs_report_conforms(report) ? "notice" : "error", title, message);

    const size_t count = fs_report_new_findings(report);
    for (size_t i = 0; i < MIN(count, MAX_ERRORS - 1); i++) {
        const fs_finding *finding = fs_finding_at(report, i);
        fs_say_heading(title, finding, fs_finding_count(finding));
        fs_say_example(message, report, finding, fs_example_at(finding, 0));
        annotate(out, "error", title, message);
    }
}
