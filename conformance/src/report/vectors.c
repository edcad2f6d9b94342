/* Each finding's example as a vector, for `run --vectors`. */
#include "base/files.h"
#include "report/formats.h"

static void put_new_vectors(const fs_report *report, GString *out)
{
    g_autoptr(GString) python = g_string_new(NULL);
    for (size_t i = 0; i < fs_report_new_findings(report); i++) {
        const fs_finding *finding = fs_finding_at(report, i);
        const fs_example *example = fs_example_at(finding, 0);
        g_autofree char *vector = g_strdup_printf("\n%s => ", example->request);
        g_autoptr(GString) group = g_string_new(NULL);
        g_string_printf(group, "\n@group findings/%s", finding->id);
        for (int number = 2; strstr(out->str, group->str) != NULL; number++) {
            g_string_printf(group, "\n@group findings/%s-%d", finding->id, number);
        }
        fs_say_cut(g_string_truncate(python, 0), example->python, 72);
        if (strstr(out->str, vector) == NULL) {
            g_string_append_printf(out, "\n# %s%s%s%s @%s  # %s\n", finding->title, group->str,
                                   vector, example->expected, report->profile, python->str);
        }
    }
}

void fs_write_vectors(const fs_report *report, GString *out)
{
    g_autoptr(GString) line = g_string_new(NULL);
    fs_say_title(line, report);
    fs_say_verdict(g_string_append(line, ". "), report);
    g_string_append_printf(out, "# %s\n@format 1\n", line->str);
    put_new_vectors(report, out);
}

bool fs_report_add_vectors(const fs_report *report, const char *path, GError **error)
{
    g_autofree char *before = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &before, NULL, error)) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(before != NULL ? before : "@format 1\n");
    put_new_vectors(report, text);
    return fs_write_file(path, text->str, text->len, error);
}
