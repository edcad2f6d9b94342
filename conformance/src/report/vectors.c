/* Each finding's example as a vector, for `run --vectors`. */
#include "report/formats.h"

void fs_write_vectors(const fs_report *report, GString *out)
{
    g_autoptr(GString) line = g_string_new(NULL);
    fs_say_title(line, report);
    fs_say_verdict(g_string_append(line, ". "), report);
    g_string_append_printf(out, "# %s\n@format 1\n", line->str);
    for (size_t i = 0; i < fs_report_new_findings(report); i++) {
        const fs_finding *finding = fs_finding_at(report, i);
        const fs_example *example = fs_example_at(finding, 0);
        g_autofree char *name = g_strdelimit(g_strdup(finding->id), " #", '-');
        fs_say_cut(g_string_truncate(line, 0), example->python, 72);
        g_string_append_printf(out, "\n# %s\n@group findings/%s\n%s => %s @%s  # %s\n",
                               finding->title, name, example->request, example->expected,
                               report->profile, line->str);
    }
}
