#include "report/formats.h"

#include "base/files.h"

fs_report_writer *fs_report_writer_find(const char *format)
{
    static const struct {
        const char *name;
        fs_report_writer *write;
    } formats[] = {{"text", fs_write_text},       {"json", fs_write_json},
                   {"junit", fs_write_junit},     {"tap", fs_write_tap},
                   {"html", fs_write_html},       {"markdown", fs_write_markdown},
                   {"bug", fs_write_bugs},        {"github", fs_write_github},
                   {"vectors", fs_write_vectors}, {"test", fs_write_tests}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (strcmp(formats[i].name, format) == 0) {
            return formats[i].write;
        }
    }
    return NULL;
}

bool fs_report_write(const fs_report *report, const char *format, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    fs_report_writer_find(format)(report, text);
    return fs_write_file(path, text->str, text->len, error);
}

void fs_report_withdraw(const char *path)
{
    g_autoptr(fs_report) report = path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                      ? fs_report_read(path, NULL)
                                      : NULL;
    if (report != NULL) {
        fs_report_mark_incomplete(
            report,
            "this report is out of date: a later run started to replace it, and did not finish");
        fs_report_write(report, "json", path, NULL);
    }
}
