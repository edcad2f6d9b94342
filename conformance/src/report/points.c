#include "report/points.h"

static void clear_point(void *data)
{
    const fs_point *point = data;
    g_string_free(point->message, TRUE);
    g_string_free(point->details, TRUE);
}

static fs_point add_point(GArray *points, const char *area, const char *name, fs_point_state state)
{
    const fs_point point = {area, name, state, g_string_new(NULL), g_string_new(NULL)};
    g_array_append_val(points, point);
    return point;
}

static fs_point_state group_state(const fs_counts counts)
{
    if (counts[FS_CRASH] + counts[FS_TIMEOUT] + counts[FS_NOT_RUN] > 0) {
        return FS_POINT_BROKE;
    }
    if (counts[FS_FAIL] > 0) {
        return FS_POINT_FAILED;
    }
    return counts[FS_KNOWN] > 0 || counts[FS_PASS] == 0 ? FS_POINT_SKIPPED : FS_POINT_PASSED;
}

static void say_group_failures(GString *out, const fs_report *report, const char *group)
{
    const size_t count = fs_report_new_findings(report);
    for (size_t i = 0; i < count; i++) {
        const fs_finding *finding = fs_finding_at(report, i);
        for (guint k = 0; k < finding->examples->len; k++) {
            const fs_example *example = fs_example_at(finding, k);
            if (strcmp(example->group, group) == 0) {
                fs_say_heading(out, finding, example->count);
                fs_say_example(g_string_append_c(out, '\n'), report, finding, example);
            }
        }
    }
}

GArray *fs_report_points(const fs_report *report)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(fs_point));
    g_array_set_clear_func(points, clear_point);
    for (guint i = 0; i < report->groups->len; i++) {
        const fs_group_row *row = fs_group_at(report, i);
        const fs_point point = add_point(points, row->area, row->name, group_state(row->counts));
        fs_say_counts(point.message, row->counts);
        say_group_failures(point.details, report, row->name);
    }
    if (report->baseline != NULL) {
        const bool drifted = fs_report_drifted(report);
        const fs_point point =
            add_point(points, "run", "baseline", drifted ? FS_POINT_FAILED : FS_POINT_PASSED);
        g_string_append(point.message, "the run differs from its baseline");
        fs_say_drift(point.details, report);
    }
    g_autoptr(GString) unchecked = g_string_new(NULL);
    fs_say_not_checked(unchecked, report, " ");
    const fs_point all = add_point(points, "run", "every case checked",
                                   fs_report_lacks_required(report) ? FS_POINT_FAILED
                                   : unchecked->len > 0             ? FS_POINT_SKIPPED
                                                                    : FS_POINT_PASSED);
    g_string_append(all.message, g_strchomp(unchecked->str));
    const fs_point point =
        add_point(points, "run", "complete", report->complete ? FS_POINT_PASSED : FS_POINT_BROKE);
    g_string_append(point.message, "the run stopped early");
    return points;
}
