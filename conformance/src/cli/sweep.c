/* floatspec sweep: a subject against the reference, on generated cases. */
#include "check/sweep.h"
#include "base/files.h"
#include "cases/families/exhaustive.h"
#include "cases/families/inputs.h"
#include "cli/command.h"
#include "cli/compile.h"
#include "cli/options.h"

#define DEFAULT_SEED "1"
#define DEFAULT_CASES "500000"

/* The command's own options, as typed. */
typedef struct sweep_options {
    char *seed;
    char *cases;
    char *seconds;
    char **modes;
    gboolean corpus;
    char **inputs;
    char *area;
    gboolean print;
} sweep_options;

static void sweep_options_clear(sweep_options *own)
{
    g_free(own->seed);
    g_free(own->cases);
    g_free(own->seconds);
    g_strfreev(own->modes);
    g_strfreev(own->inputs);
    g_free(own->area);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sweep_options, sweep_options_clear)

static bool has_inputs(const sweep_options *own)
{
    return own->corpus || own->inputs != NULL;
}

static bool is_seeded(const sweep_options *own)
{
    return own->modes == NULL && !has_inputs(own);
}

static bool check_combination(const sweep_options *own, const fs_options *options, GError **error)
{
    if (!is_seeded(own) && (own->seed != NULL || own->cases != NULL)) {
        return fs_fail(error,
                       "--seed and --cases do not go with --exhaustive, --corpus or --input");
    }
    if (own->area != NULL && own->inputs == NULL) {
        return fs_fail(error, "--area needs --input PATH");
    }
    return !own->print ||
           (options->settings.subject.argv == NULL &&
            !fs_needs_build(&options->settings.building) && options->settings.output == NULL &&
            options->settings.baseline == NULL && own->seconds == NULL &&
            strcmp(options->settings.format, "text") == 0) ||
           fs_fail(error, "--print only writes requests to standard output: it takes no subject, "
                          "--output, --format, --baseline or --seconds");
}

static bool read_number(const char *flag, const char *text, guint64 least, guint64 most,
                        uint64_t *number, GError **error)
{
    guint64 read = 0;
    const bool valid = g_ascii_string_to_unsigned(text, 10, least, most, &read, NULL);
    *number = read;
    return valid || fs_fail(error,
                            "%s takes a whole number from %" G_GUINT64_FORMAT
                            " to %" G_GUINT64_FORMAT ", not '%s'",
                            flag, least, most, text);
}

static bool read_extent(const sweep_options *own, fs_extent *extent, GError **error)
{
    *extent = (fs_extent){FS_MAX_STEPS, 0};
    if (own->seconds != NULL) {
        char *end = NULL;
        extent->seconds = g_ascii_strtod(own->seconds, &end);
        if (*end != '\0' || !(extent->seconds > 0 && extent->seconds < G_MAXDOUBLE)) {
            return fs_fail(error, "--seconds takes a number above 0, not '%s'", own->seconds);
        }
    }
    const bool is_counted = own->cases != NULL || (own->seconds == NULL && is_seeded(own));
    return !is_counted || read_number("--cases", own->cases != NULL ? own->cases : DEFAULT_CASES, 1,
                                      FS_MAX_STEPS, &extent->steps, error);
}

static bool read_inputs(const sweep_options *own, GPtrArray *inputs, GError **error)
{
    g_autofree char *shipped = own->corpus ? fs_shipped_path("corpus") : NULL;
    bool read = shipped == NULL || fs_inputs_add(inputs, shipped, NULL, error);
    for (char **path = own->inputs; read && path != NULL && *path != NULL; path++) {
        read = fs_inputs_add(inputs, *path, own->area, error);
    }
    return read;
}

int fs_command_sweep(char **arguments, GError **error)
{
    g_auto(sweep_options) own = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, text, &own.seed, "The seed of the random cases (default " DEFAULT_SEED ")",
         "N"},
        {"cases", 0, 0, text, &own.cases,
         "The number of cases, in all shards (default " DEFAULT_CASES ")", "N"},
        {"seconds", 0, 0, text, &own.seconds, "Stop after this time", "SECONDS"},
        {"exhaustive", 0, 0, list, &own.modes, "Try every case of one kind: " FS_EXHAUSTIVE_MODES,
         "MODE"},
        {"corpus", 0, 0, G_OPTION_ARG_NONE, &own.corpus,
         "Take the cases from floatspec's fuzzing corpus", NULL},
        {"input", 0, 0, list, &own.inputs,
         "Take the cases from a fuzzer's input, or a directory of inputs", "PATH"},
        {"area", 0, 0, text, &own.area, "The area of --input (default: the name of its directory)",
         "AREA"},
        {"print", 0, 0, G_OPTION_ARG_NONE, &own.print, "Print the cases, and check nothing", NULL},
        {0}};
    const fs_usage usage = {
        .parameters = "[SUBJECT]",
        .summary = "Checks an implementation on random cases. It needs no special build.",
        .examples = "  floatspec sweep --python pypy3 --seconds 60 --jobs 4\n"
                    "  floatspec sweep --seed 7 --cases 10000000 --shard 2/4 -- ./adapter\n"
                    "  floatspec sweep --exhaustive halves --python micropython\n"
                    "  floatspec sweep --corpus --only hex --print\n",
        .shared = ~(unsigned)FS_OPTIONS_VECTORS,
        .own = entries,
    };
    g_auto(fs_options) options = {0};
    g_autoptr(GPtrArray) inputs = fs_inputs_new();
    fs_extent extent;
    fs_plan_spec spec = {0};
    if (!fs_options_parse(&options, &usage, arguments, error) ||
        !fs_options_check_inputs(&options, own.inputs, error) ||
        !check_combination(&own, &options, error) || !read_extent(&own, &extent, error) ||
        !read_number("--seed", own.seed != NULL ? own.seed : DEFAULT_SEED, 0, G_MAXUINT64,
                     &spec.seed, error) ||
        !read_inputs(&own, inputs, error) || !fs_compile_for_sweep(&options.settings, error)) {
        return FS_EXIT_UNCHECKED;
    }
    spec.modes = own.modes;
    spec.inputs = has_inputs(&own) ? inputs : NULL;
    spec.selection = options.settings.selection;
    return (own.print ? fs_sweep_print : fs_sweep)(&options.settings, &spec, extent, error);
}
