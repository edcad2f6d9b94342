/* floatspec matrix: a compatibility table from the JSON reports of several subjects. */
#include "base/files.h"
#include "cli/command.h"
#include "cli/options.h"
#include "report/report.h"

/* Without --format, the name of the output decides. */
static fs_matrix_writer *find_writer(const char *format, const char *output)
{
    if (format == NULL) {
        format = output != NULL && g_str_has_suffix(output, ".html") ? "html" : "markdown";
    }
    if (strcmp(format, "html") == 0) {
        return fs_write_matrix_html;
    }
    return strcmp(format, "markdown") == 0 ? fs_write_matrix_markdown : NULL;
}

int fs_command_matrix(char **arguments, GError **error)
{
    g_autofree char *format = NULL;
    gboolean areas_only = FALSE;
    const GOptionEntry own[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format,
         "markdown or html (default: markdown, unless the output ends in .html)", "FORMAT"},
        {"areas-only", 0, 0, G_OPTION_ARG_NONE, &areas_only, "Leave out the table by rule", NULL},
        {0}};
    const fs_usage usage = {
        .parameters = "REPORT.json...",
        .summary = "Compares implementations in one table, from one JSON report of each.",
        .examples = "  floatspec run --python pypy3 --format json --output pypy.json\n"
                    "  floatspec matrix pypy.json micropython.json\n"
                    "  floatspec matrix *.json --format html --output matrix.html",
        .shared = FS_OPTIONS_OUTPUT,
        .own = own,
        .min_operands = 1,
        .max_operands = G_MAXUINT,
        .operands_are_files = true};
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error)) {
        return FS_EXIT_UNCHECKED;
    }
    fs_matrix_writer *write = find_writer(format, options.settings.output);
    if (write == NULL) {
        fs_fail(error, "--format takes markdown or html");
        return FS_EXIT_UNCHECKED;
    }

    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)fs_report_free);
    for (char **path = options.operands; *path != NULL; path++) {
        fs_report *report = fs_report_read(*path, error);
        if (report == NULL) {
            return FS_EXIT_UNCHECKED;
        }
        g_ptr_array_add(reports, report);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    write(reports, !areas_only, out);
    return fs_write_file(options.settings.output, out->str, out->len, error) ? FS_EXIT_OK
                                                                             : FS_EXIT_UNCHECKED;
}
