/* floatspec run: a subject against the recorded vectors. */
#include "check/run.h"
#include "cli/command.h"
#include "cli/compile.h"
#include "cli/options.h"
#include "diagnose/finding_id.h"

int fs_command_run(char **arguments, GError **error)
{
    g_autofree char *requests = NULL;
    g_autofree char *replies = NULL;
    g_autofree char *finding = NULL;
    const GOptionEntry own[] = {{"finding", 0, 0, G_OPTION_ARG_FILENAME, &finding,
                                 "Run only the cases of this finding, and say if it is fixed",
                                 "ID"},
                                {"requests", 0, 0, G_OPTION_ARG_FILENAME, &requests,
                                 "A file that export --format requests wrote", "FILE"},
                                {"replies", 0, 0, G_OPTION_ARG_FILENAME, &replies,
                                 "The answers to that file, in place of a subject", "FILE"},
                                {0}};
    const fs_usage usage = {
        .parameters = "[SUBJECT]",
        .summary = "Checks an implementation on the test cases that were recorded from CPython.",
        .examples = "  floatspec run --python pypy3\n"
                    "  floatspec run --compiler cython\n"
                    "  floatspec run --python micropython --finding parse-ascii-only\n"
                    "  floatspec run --node skulpt --quick --format html --output report.html\n"
                    "  floatspec run --only 'compare/*' --baseline floats.txt -- ./adapter\n",
        .shared = ~0U,
        .own = own,
    };
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error)) {
        return FS_EXIT_UNCHECKED;
    }
    g_autofree char *id = finding != NULL ? fs_finding_id(g_strstrip(finding)) : NULL;
    options.settings.finding = id;
    if (requests == NULL && replies == NULL) {
        return fs_compile_for_run(&options.settings, error) ? fs_run(&options.settings, NULL, error)
                                                            : FS_EXIT_UNCHECKED;
    }
    if (requests == NULL || replies == NULL || options.settings.subject.argv != NULL ||
        fs_needs_build(&options.settings.building)) {
        fs_fail(error, "--requests and --replies go together, in place of a subject");
        return FS_EXIT_UNCHECKED;
    }
    if (!fs_options_check_inputs(&options, (char *[]){requests, replies, NULL}, error)) {
        return FS_EXIT_UNCHECKED;
    }
    g_autoptr(fs_transcript) transcript = fs_transcript_load(requests, replies, error);
    return transcript != NULL ? fs_run(&options.settings, transcript, error) : FS_EXIT_UNCHECKED;
}
