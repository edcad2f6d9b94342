/* How a run differs from its baseline, as plain text. */
#include "report/wording.h"

enum { SHOWN = 20, LINE_WIDTH = 100 };

static void say_change(GString *out, const fs_change *change)
{
    const bool fits = strlen(change->python) + strlen(change->story) + 6 <= LINE_WIDTH;
    g_string_append_printf(out, "  %s%s%s\n", change->python,
                           *change->story == '\0' ? ""
                           : fits                 ? "    "
                                                  : "\n      ",
                           change->story);
    if (*change->flaky_line != '\0') {
        g_string_append(out, "      This did not happen again in a second process.\n");
    }
}

static void say_flaky_lines(GString *out, const fs_report *report)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        const GArray *cases = report->drifts[kind].cases;
        for (guint i = 0; i < cases->len && lines->len < SHOWN; i++) {
            const char *line = g_array_index(cases, fs_change, i).flaky_line;
            if (*line != '\0' && !g_ptr_array_find(lines, line, NULL)) {
                g_ptr_array_add(lines, (char *)line);
            }
        }
    }
    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(out, "%s  %s\n",
                               i > 0 ? ""
                                     : "To accept answers that change from run to run, add to the "
                                       "baseline:\n",
                               (const char *)lines->pdata[i]);
    }
}

void fs_say_drift(GString *out, const fs_report *report)
{
    static const char *const nouns[FS_DRIFT_KIND_COUNT][2] = {
        {"new failure", "new failures"},
        {"changed answer", "changed answers"},
        {"newly unsupported case", "newly unsupported cases"},
        {"unexpected pass", "unexpected passes"},
        {"stale entry", "stale entries"},
        {"changed trait", "changed traits"}};
    if (!fs_report_drifted(report)) {
        return;
    }
    g_string_append_printf(out, "The run differs from the baseline %s.\n", report->baseline);
    for (size_t kind = 0; kind < FS_DRIFT_KIND_COUNT; kind++) {
        const fs_drift *drift = &report->drifts[kind];
        const guint shown = MIN(drift->cases->len, SHOWN);
        if (drift->count > 0) {
            fs_say_count(out, drift->count, NULL);
            g_string_append_printf(out, " %s:\n", nouns[kind][drift->count > 1]);
        }
        for (guint i = 0; i < shown; i++) {
            say_change(out, &g_array_index(drift->cases, fs_change, i));
        }
        if (drift->count > shown) {
            fs_say_count(g_string_append(out, "  and "), drift->count - shown, NULL);
            g_string_append(out, drift->count == drift->cases->len
                                     ? " more, which --format json lists\n"
                                     : " more\n");
        }
    }
    say_flaky_lines(out, report);
    g_string_append(out, "To accept these changes, " FS_HOW_TO_ACCEPT ".\n");
}
