/* TAP version 13, the newest that every harness reads. Details are comments, which `prove` shows.
 */
#include "report/formats.h"
#include "report/points.h"

/* A bare # would start a directive. */
static void put_description(GString *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '#' || *text == '\\') {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *text);
    }
}

static void put_comment(GString *out, const GString *text)
{
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (**line != '\0') {
            g_string_append_printf(out, "# %s\n", *line);
        }
    }
}

void fs_write_tap(const fs_report *report, GString *out)
{
    g_autoptr(GArray) points = fs_report_points(report);
    g_autoptr(GString) title = g_string_new("floatspec: ");
    fs_say_title(title, report);
    g_string_append_printf(out, "TAP version 13\n1..%u\n", points->len);
    fs_say_verdict(g_string_append_c(title, '\n'), report);
    put_comment(out, title);
    for (guint i = 0; i < points->len; i++) {
        const fs_point *point = &g_array_index(points, fs_point, i);
        const bool failed = point->state == FS_POINT_FAILED || point->state == FS_POINT_BROKE;
        g_string_append_printf(out, "%s %u - ", failed ? "not ok" : "ok", i + 1);
        put_description(out, point->name);
        if (point->state == FS_POINT_SKIPPED) {
            g_string_append_printf(out, " # SKIP %s", point->message->str);
        }
        g_string_append_c(out, '\n');
        if (failed) {
            put_comment(out, point->message);
            put_comment(out, point->details);
        }
    }
}
