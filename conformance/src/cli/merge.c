/* floatspec merge: the JSON reports of a run's parts as one report, in any format. */
#include "cli/command.h"
#include "cli/options.h"
#include "report/model.h"

int fs_command_merge(char **arguments, GError **error)
{
    gboolean one_shard = FALSE;
    g_autofree char *finding = NULL;
    const GOptionEntry own[] = {{"one-shard", 0, 0, G_OPTION_ARG_NONE, &one_shard,
                                 "Accept the report of one shard without the others", NULL},
                                {"finding", 0, 0, G_OPTION_ARG_FILENAME, &finding,
                                 "Write only this finding, by default as a bug report", "ID"},
                                {0}};
    const fs_usage usage = {
        .parameters = "REPORT.json...",
        .summary = "Joins the JSON reports of a run's shards, or converts one to another format.\n"
                   "The exit status is that of the whole run.",
        .examples = "  floatspec merge shard-*.json --format junit --output floatspec.xml\n"
                    "  floatspec merge report.json --format html --output report.html\n"
                    "  floatspec merge report.json --finding floordiv-truncates --format test",
        .shared = FS_OPTIONS_OUTPUT | FS_OPTIONS_REPORT,
        .own = own,
        .min_operands = 1,
        .max_operands = G_MAXUINT,
        .operands_are_files = true};
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error)) {
        return FS_EXIT_UNCHECKED;
    }
    g_autoptr(fs_report) report = fs_report_merge(options.operands, one_shard, error);
    if (report != NULL && finding != NULL && !fs_report_pick_finding(report, finding)) {
        fs_fail(error, "there is no finding %s in this report", fs_report_line(report, finding));
        return FS_EXIT_UNCHECKED;
    }
    const char *format = options.settings.format;
    format = finding != NULL && strcmp(format, "text") == 0 ? "bug" : format;
    if (report == NULL || !fs_report_write(report, format, options.settings.output, error)) {
        return FS_EXIT_UNCHECKED;
    }
    if (fs_report_status(report) == FS_EXIT_UNCHECKED) {
        fs_fail(error, "a report is incomplete, because its run stopped early");
    }
    return fs_report_status(report);
}
