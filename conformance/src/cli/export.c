/* floatspec export: the cases as a program or as data. */
#include "export/export.h"
#include "cli/command.h"
#include "cli/options.h"

enum { MOST_KILOBYTES = 1000000 };

int fs_command_export(char **arguments, GError **error)
{
    g_autofree char *format = NULL;
    g_autofree char *operands = NULL;
    g_autofree char *size = NULL;
    g_autofree char *baseline = NULL;
    gboolean compiled = false;
    const GOptionEntry own[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format,
         "python (the default), pytest, unittest, jsonl, requests or corpus", "FORMAT"},
        {"operands", 0, 0, G_OPTION_ARG_STRING, &operands,
         "literal or computed (default: literal, but computed for unittest)", "FORM"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline,
         "With --format unittest, expect the failures that this file lists", "FILE"},
        {"compiled", 0, 0, G_OPTION_ARG_NONE, &compiled,
         "Write a program that fails unless it has been compiled", NULL},
        {"size", 0, 0, G_OPTION_ARG_STRING, &size,
         "Keep only as many cases as fit in this many kilobytes", "KB"},
        {0}};
    const fs_usage usage = {
        .parameters = "",
        .summary = "Writes the test cases to a file, for a Python that floatspec cannot start,\n"
                   "or for your own test suite.",
        .examples = "  floatspec export --profile 3.11 --quick --output check_float.py\n"
                    "  floatspec export --operands computed --only round --output check_round.py\n"
                    "  floatspec export --format pytest --profile 3.11 --output test_float.py\n"
                    "  floatspec export --format unittest --quick --output test_floatspec.py\n"
                    "  floatspec export --format jsonl --output cases.jsonl\n"
                    "  floatspec export --format requests --output requests.txt\n"
                    "  floatspec export --format corpus --output seeds\n",
        .shared =
            FS_OPTIONS_PROFILE | FS_OPTIONS_SELECTION | FS_OPTIONS_VECTORS | FS_OPTIONS_OUTPUT,
        .own = own,
        .may_write_a_directory = true};
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error) ||
        !fs_options_check_inputs(&options, (char *[]){baseline, NULL}, error)) {
        return FS_EXIT_UNCHECKED;
    }
    guint64 kilobytes = 0;
    if (size != NULL &&
        !g_ascii_string_to_unsigned(size, 10, 1, MOST_KILOBYTES, &kilobytes, NULL)) {
        fs_fail(error, "--size takes a number of kilobytes from 1 to %d", MOST_KILOBYTES);
        return FS_EXIT_UNCHECKED;
    }
    const fs_export_options chosen = {&options.settings.selection,
                                      options.settings.subject.profile,
                                      fs_settings_level(&options.settings),
                                      options.settings.output,
                                      format != NULL ? format : "python",
                                      operands,
                                      baseline,
                                      options.settings.profile != NULL,
                                      compiled,
                                      (size_t)kilobytes};
    return fs_export_cases(chosen, error) ? FS_EXIT_OK : FS_EXIT_UNCHECKED;
}
