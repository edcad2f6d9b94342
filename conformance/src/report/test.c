/* Each finding as a regression test that needs nothing but Python. */
#include "report/formats.h"
#include "report/program.h"

void fs_write_tests(const fs_report *report, GString *out)
{
    const size_t count = fs_report_shown_findings(report);
    for (size_t i = 0; i < count; i++) {
        const fs_finding *finding = fs_finding_at(report, i);
        if (fs_example_is_c(fs_example_at(finding, 0))) { /* of a stored report */
            g_string_append(
                out, "raise SystemExit('This finding is of the C API: use --format bug.')\n");
            continue;
        }
        /* Python takes "coding:" in the first two lines for the name of an encoding. */
        g_string_append_printf(out,
                               "%s# A regression test from floatspec, for CPython %s.\n"
                               "# It fails while this finding stands:\n# %s (%s)\n",
                               i > 0 ? "\n\n" : "", report->profile, finding->title, finding->id);
        fs_put_regression_test(out, report, fs_example_at(finding, 0));
    }
    if (count == 0) {
        fs_say_verdict(g_string_append(out, "# There is no finding to test.\n#\n# "), report);
        g_string_append_c(out, '\n');
    }
}
