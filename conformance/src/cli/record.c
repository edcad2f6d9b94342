/* floatspec record: vectors from a case file. */
#include "check/record.h"
#include "cli/command.h"
#include "cli/options.h"
#include "os/system.h"

int fs_command_record(char **arguments, GError **error)
{
    g_auto(GStrv) pythons = NULL;
    g_auto(GStrv) nodes = NULL;
    const GOptionEntry own[] = {
        {"python", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &pythons,
         "A CPython to ask; repeat it for each version (default: " FS_LOCAL_PYTHON ")", "CMD"},
        {"node", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &nodes, "Also ask pyodide, for 31-bit hashes",
         "NAME"},
        {0}};
    const fs_usage usage = {
        .parameters = "FILE",
        .summary =
            "Runs each Python expression in FILE on CPython, and writes the expressions and\n"
            "their answers as test cases for `floatspec run --vectors`.",
        .examples = "  echo 'round(2.675, 2)' > mine.txt\n"
                    "  floatspec record mine.txt --output mine.vec\n"
                    "  floatspec run --vectors mine.vec --python micropython\n"
                    "  floatspec record mine.txt --python python3.8 --python python3.14\n",
        .shared = FS_OPTIONS_OUTPUT,
        .own = own,
        .min_operands = 1,
        .max_operands = 1,
        .operands_are_files = true};
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error)) {
        return FS_EXIT_UNCHECKED;
    }
    if (pythons == NULL) {
        pythons = g_strsplit(FS_LOCAL_PYTHON, " ", 1);
    }
    return fs_record(&options.settings, options.operands[0], pythons, nodes, error)
               ? FS_EXIT_OK
               : FS_EXIT_UNCHECKED;
}
