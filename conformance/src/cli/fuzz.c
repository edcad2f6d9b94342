/* floatspec fuzz: an instrumented subject, on cases that its coverage leads to. */
#include "check/fuzz/fuzz.h"
#include "cli/command.h"
#include "cli/options.h"
#include "os/system.h"

static bool check_options(const fs_settings *settings, const char *engine, double seconds,
                          GError **error)
{
    if (settings->subject.argv == NULL) {
        return fs_fail(error, "fuzz needs a subject that was built with afl-clang-fast: give "
                              "--python CMD or -- CMD ARG...");
    }
    if (engine != NULL && strcmp(engine, "afl") != 0 && strcmp(engine, "libfuzzer") != 0) {
        return fs_fail(error, "--engine takes afl or libfuzzer");
    }
    if (settings->update_baseline || settings->selection.shard_count > 1) {
        return fs_fail(error, "fuzz tries different cases on each run, so it takes neither "
                              "--update-baseline nor --shard");
    }
    return (seconds > 0 && seconds < G_MAXINT) ||
           fs_fail(error, "--seconds takes a number above 0");
}

int fs_command_fuzz(char **arguments, GError **error)
{
    g_autofree char *engine = NULL;
    g_autofree char *oracle = NULL;
    g_autofree char *corpus = NULL;
    double seconds = 60;
    int seed = (int)(g_random_int() >> 2);
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry own[] = {
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "How long to fuzz (default 60)", "N"},
        {"corpus", 0, 0, text, &corpus, "Keep the inputs in this directory, and continue from them",
         "DIR"},
        {"oracle", 0, 0, text, &oracle, "Take the expected answers from this CPython", "CMD"},
        {"engine", 0, 0, text, &engine, "afl (the default) or libfuzzer", "NAME"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "The fuzzer's seed (default: random)", "N"},
        {0}};
    const fs_usage usage = {
        .parameters = "SUBJECT",
        .summary =
            "Looks for operands that reach new code in the subject, and checks every answer.\n"
            "Build the subject with: AFL_LLVM_CMPLOG=1 make CC=afl-clang-fast",
        .examples = "  floatspec fuzz --python ./micropython --seconds 600\n"
                    "  floatspec fuzz --baseline floats.txt --corpus corpus -- ./adapter\n",
        .shared = ~(unsigned)FS_OPTIONS_VECTORS,
        .own = own};
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error) ||
        !fs_require_linux("floatspec fuzz", error) ||
        !check_options(&options.settings, engine, seconds, error)) {
        return FS_EXIT_UNCHECKED;
    }
    const fs_fuzz_options chosen = {seconds, g_strcmp0(engine, "libfuzzer") == 0, oracle, corpus,
                                    (uint32_t)seed};
    return fs_fuzz(&options.settings, &chosen, error);
}
