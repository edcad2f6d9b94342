#include "cli/options.h"

#include <errno.h>

#include "base/files.h"
#include "report/report.h"
#include "subject/c_api/c_subject.h"
#include "subject/launch.h"

/* What is typed as text and read into fs_options afterwards. */
typedef struct typed {
    char **pythons;
    char **nodes;
    char *adapter;
    char *profile;
    char *edition;
    char *shard;
    char *jobs;
} typed;

static void typed_clear(typed *texts)
{
    g_strfreev(texts->pythons);
    g_strfreev(texts->nodes);
    g_free(texts->adapter);
    g_free(texts->profile);
    g_free(texts->edition);
    g_free(texts->shard);
    g_free(texts->jobs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(typed, typed_clear)

static void add_shared_entries(GOptionContext *context, unsigned sets, fs_options *options,
                               typed *texts)
{
    /* FILENAME takes any bytes as they are, whatever the locale. */
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    /* clang-format off */
    const struct {
        unsigned set;
        GOptionEntry entry;
    } shared[] = {
        {FS_OPTIONS_SUBJECT, {"python", 0, 0, list, &texts->pythons,
         "The subject is this Python 3", "CMD"}},
        {FS_OPTIONS_SUBJECT | FS_OPTIONS_C_API, {"c-api", 0, 0, flag, &options->settings.c_api,
         "Select the cases of the C API, in place of the usual cases", NULL}},
        {FS_OPTIONS_SUBJECT, {"node", 0, 0, list, &texts->nodes,
         "The subject is skulpt, brython, pyodide or monty", "NAME"}},
        {FS_OPTIONS_SUBJECT | FS_OPTIONS_BOARD, {"serial", 0, 0, text, &options->board.device,
         "The subject is MicroPython or CircuitPython on this serial port", "DEVICE"}},
        {FS_OPTIONS_SUBJECT | FS_OPTIONS_BOARD, {"baud", 0, 0, G_OPTION_ARG_INT, &options->board.baud,
         "The speed of that port (default 115200)", "N"}},
        {FS_OPTIONS_SUBJECT | FS_OPTIONS_BOARD, {"reset-command", 0, 0, text, &options->board.reset_command,
         "Run this command if the board stops answering", "CMD"}},
        {FS_OPTIONS_SUBJECT, {"adapter", 0, 0, text, &texts->adapter,
         "Run your own copy of adapter.py in that Python", "FILE"}},
        {FS_OPTIONS_SUBJECT, {"compiler", 0, 0, text, &options->settings.building.compiler,
         "The subject is a compiler that a file describes, or: cython, mypyc, nuitka, numba, pythran or shedskin", "NAME"}},
        {FS_OPTIONS_SUBJECT, {"float-type", 0, 0, text, &options->settings.building.float_type,
         "The subject is this type, such as numpy.float64", "TYPE"}},
        {FS_OPTIONS_SUBJECT, {"keep-build", 0, 0, text, &options->settings.building.keep,
         "With --compiler, keep the generated code in this new directory", "DIR"}},
        {FS_OPTIONS_SUBJECT, {"uncompiled", 0, 0, flag, &options->settings.building.uncompiled,
         "With --compiler, run the generated code without compiling it", NULL}},
        {FS_OPTIONS_PROFILE, {"profile", 0, 0, text, &texts->profile,
         "Compare with this CPython (default: the subject's version, or the newest)", "3.N"}},
        {FS_OPTIONS_SELECTION, {"strict", 0, 0, flag, &options->settings.strict,
         "Also compare exception messages, warnings and CPython internals", NULL}},
        {FS_OPTIONS_SELECTION, {"only", 0, 0, list, &options->settings.selection.only,
         "Select this area, operation, group or rule; may be repeated", "GLOB"}},
        {FS_OPTIONS_SELECTION, {"skip", 0, 0, list, &options->settings.selection.skip,
         "Leave out this area, operation, group or rule; may be repeated", "GLOB"}},
        {FS_OPTIONS_SELECTION, {"route", 0, 0, list, &options->settings.selection.routes,
         "Select one way to write an operation, such as in-place; may be repeated", "NAME"}},
        {FS_OPTIONS_SELECTION, {"documented", 0, 0, flag, &options->settings.documented,
         "Accept any answer that Python's documentation and IEEE 754 allow", NULL}},
        {FS_OPTIONS_SELECTION, {"edition", 0, 0, text, &texts->edition,
         "Leave out cases newer than edition N (default: the baseline's edition)", "N"}},
        {FS_OPTIONS_SELECTION, {"shard", 0, 0, text, &texts->shard,
         "Split the cases into N parts, and select part I, counting from 1", "I/N"}},
        {FS_OPTIONS_VECTORS, {"quick", 0, 0, flag, &options->settings.selection.quick,
         "Select at most 3,000 cases", NULL}},
        {FS_OPTIONS_VECTORS, {"vectors", 0, 0, list, &options->settings.selection.vectors,
         "Use your own test cases from this file or directory; may be repeated", "PATH"}},
        {FS_OPTIONS_CHECK, {"require-all", 0, 0, flag, &options->settings.require_all,
         "Also fail if the subject lacks something that a case needs", NULL}},
        {FS_OPTIONS_CHECK, {"waive", 0, 0, list, &options->settings.waivers,
         "Accept the wrong answers of this rule or cause; may be repeated", "GLOB"}},
        {FS_OPTIONS_CHECK, {"baseline", 0, 0, text, &options->settings.baseline,
         "Accept the known failures that this file lists", "FILE"}},
        {FS_OPTIONS_CHECK, {"update-baseline", 0, 0, flag, &options->settings.update_baseline,
         "Write this run's failures to the --baseline file", NULL}},
        {FS_OPTIONS_CHECK, {"jobs", 0, 0, text, &texts->jobs,
         "Run N copies of the subject at once (default: up to one for each core)", "N"}},
        {FS_OPTIONS_REPORT, {"format", 0, 0, text, &options->settings.format,
         FS_REPORT_FORMATS " (default text)", "FORMAT"}},
        {FS_OPTIONS_OUTPUT, {"output", 'o', 0, text, &options->settings.output,
         "Write to this file, not to standard output", "FILE"}},
        {FS_OPTIONS_SUBJECT, {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &options->settings.subject.timeout,
         "How long to wait for one answer (default 10)", "SECONDS"}},
        {FS_OPTIONS_SUBJECT, {"start-timeout", 0, 0, G_OPTION_ARG_DOUBLE,
         &options->settings.subject.start_timeout, "How long to wait for the subject to start (default 120)", "SECONDS"}},
    };
    /* clang-format on */
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        if (shared[i].set & sets) {
            g_option_context_add_main_entries(context, (GOptionEntry[]){shared[i].entry, {0}},
                                              NULL);
        }
    }
}

static bool read_profile(const char *name, fs_options *options, GError **error)
{
    for (size_t i = 0; name != NULL && i < pf_profile_count(); i++) {
        if (strcmp(name, pf_profile_name(pf_profile_at(i))) == 0) {
            options->settings.profile = pf_profile_at(i);
        }
    }
    options->settings.subject.profile =
        options->settings.profile != NULL ? options->settings.profile : pf_profile_newest();
    return name == NULL || options->settings.profile != NULL ||
           fs_fail(error,
                   "there is no profile '%s'; --profile takes a version of CPython from %s to %s",
                   name, pf_profile_name(pf_profile_at(0)), pf_profile_name(pf_profile_newest()));
}

static bool read_shard(const char *text, fs_selection *selection, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text != NULL ? text : "1/1", "/", 2);
    guint64 shard = 0;
    guint64 count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &shard, NULL)) {
        return fs_fail(error, "--shard takes I/N, with I from 1 to N, such as 2/4");
    }
    selection->shard = (unsigned)shard;
    selection->shard_count = (unsigned)count;
    return true;
}

static bool read_jobs(const char *text, int *jobs, GError **error)
{
    enum { MAX_JOBS = 256 };
    guint64 count = 0;
    const bool is_valid =
        text == NULL || g_ascii_string_to_unsigned(text, 10, 1, MAX_JOBS, &count, NULL);
    *jobs = (int)count;
    return is_valid || fs_fail(error, "--jobs takes a number from 1 to %d", MAX_JOBS);
}

static unsigned count_of(char **words)
{
    return words != NULL ? g_strv_length(words) : 0;
}

/* With a compiler or a float type, --python names the CPython that has it. */
static bool read_built_subject(const typed *texts, char **command, fs_build_options *building,
                               GError **error)
{
    if (count_of(texts->pythons) > 1 || texts->nodes != NULL || command != NULL ||
        (building->compiler != NULL && building->float_type != NULL)) {
        return fs_fail(error, "give one --compiler or --float-type, and at most one --python");
    }
    building->python = texts->pythons != NULL ? g_strdup(texts->pythons[0]) : NULL;
    return true;
}

static bool read_subject(const typed *texts, char **command, fs_settings *settings, GError **error)
{
    fs_subject_spec *spec = &settings->subject;
    fs_build_options *building = &settings->building;
    if (building->compiler == NULL && (building->keep != NULL || building->uncompiled)) {
        return fs_fail(error, "--keep-build and --uncompiled need --compiler NAME");
    }
    if (settings->c_api &&
        (fs_needs_build(building) || texts->nodes != NULL || texts->adapter != NULL)) {
        return fs_fail(error, "--c-api takes --python CMD as the subject, without --adapter");
    }
    if (fs_needs_build(building)) {
        return read_built_subject(texts, command, building, error);
    }
    if (count_of(texts->pythons) + count_of(texts->nodes) + (command != NULL) > 1) {
        return fs_fail(error, "give one subject: --python CMD, --node NAME or -- CMD ARG...");
    }
    if (command != NULL) {
        spec->argv = g_strdupv(command);
        return command[0] != NULL || fs_fail(error, "a command must follow --");
    }
    if (texts->pythons != NULL || texts->nodes != NULL) {
        spec->argv = texts->pythons == NULL ? fs_node_subject(texts->nodes[0], error)
                     : settings->c_api      ? fs_c_api_subject(texts->pythons[0], error)
                                            : fs_python_subject(texts->pythons[0], error);
        return spec->argv != NULL;
    }
    return true;
}

/* Comes after any other subject has been read. */
static bool read_board(const fs_usage *usage, fs_options *options, GError **error)
{
    fs_board_options *board = &options->board;
    fs_settings *settings = &options->settings;
    if (board->device == NULL) {
        return (board->baud == 0 && board->reset_command == NULL) ||
               fs_fail(error, "--baud and --reset-command need --serial DEVICE");
    }
    board->baud = board->baud != 0 ? board->baud : FS_USUAL_BAUD;
    if (!(usage->shared & FS_OPTIONS_SUBJECT)) {
        return true;
    }
    if (settings->subject.argv != NULL || fs_needs_build(&settings->building) || settings->c_api) {
        return fs_fail(error, "give one subject: --serial DEVICE does not go with another");
    }
    if (settings->jobs > 1) {
        return fs_fail(error, "a board answers one request at a time, so --jobs must be 1");
    }
    settings->jobs = 1;
    settings->subject.holder = &options->holder_of_board;
    settings->subject.argv = fs_board_command(board, settings->subject.start_timeout, error);
    return settings->subject.argv != NULL;
}

static bool check_values(const fs_options *options, const fs_usage *usage, GError **error)
{
    enum { MAX_SECONDS = 1000000 };
    const unsigned count = g_strv_length(options->operands);
    if (count > usage->max_operands) {
        return fs_fail(error, "unexpected argument '%s'; usage: floatspec %s %s%s",
                       options->operands[usage->max_operands], options->arguments[0],
                       usage->parameters,
                       usage->shared & FS_OPTIONS_SUBJECT
                           ? "\nSUBJECT is --python CMD, --node NAME or -- CMD ARG..."
                           : "");
    }
    if (count < usage->min_operands) {
        return fs_fail(error, "an argument is missing; usage: floatspec %s %s",
                       options->arguments[0], usage->parameters);
    }
    const double waits[] = {options->settings.subject.timeout,
                            options->settings.subject.start_timeout};
    if (!(waits[0] > 0 && waits[0] <= MAX_SECONDS && waits[1] > 0 && waits[1] <= MAX_SECONDS)) {
        return fs_fail(error, "a timeout is more than 0 and at most %d seconds", MAX_SECONDS);
    }
    for (char **name = options->settings.selection.routes; name != NULL && *name != NULL; name++) {
        if (!fs_check_route_name(*name, error)) {
            return false;
        }
    }
    if (options->settings.c_api && strcmp(options->settings.format, "test") == 0) {
        return fs_fail(error,
                       "--format test writes Python; with --c-api, --format bug gives the C code");
    }
    if (options->settings.strict && options->settings.documented) {
        return fs_fail(
            error,
            "--strict accepts fewer answers and --documented accepts more; give one of them");
    }
    if (options->settings.waivers != NULL && options->settings.baseline != NULL) {
        return fs_fail(error, "--waive does not go with --baseline, because a baseline already "
                              "lists every accepted failure");
    }
    if (options->settings.update_baseline && options->settings.baseline == NULL) {
        return fs_fail(error, "--update-baseline needs --baseline FILE");
    }
    return !(usage->shared & FS_OPTIONS_REPORT) ||
           fs_report_writer_find(options->settings.format) != NULL ||
           fs_fail(error, "--format takes " FS_REPORT_FORMATS);
}

bool fs_options_check_inputs(const fs_options *options, char *const *paths, GError **error)
{
    for (; options->settings.output != NULL && paths != NULL && *paths != NULL; paths++) {
        if (fs_is_same_file(*paths, options->settings.output)) {
            return fs_fail(error, "--output would overwrite the input %s", *paths);
        }
    }
    return true;
}

/* Files are written last, which is too late to learn of a wrong path. */
static bool check_destination(const char *path, GError **error)
{
    if (path == NULL || strcmp(path, "-") == 0) {
        return true;
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return fs_fail(error, "cannot write %s: %s", path, g_strerror(EISDIR));
    }
    g_autofree char *directory = g_path_get_dirname(path);
    return g_file_test(directory, G_FILE_TEST_IS_DIR) ||
           fs_fail(error, "cannot write %s: there is no directory %s", path, directory);
}

static bool check_paths(const fs_options *options, const fs_usage *usage, GError **error)
{
    const char *output = options->settings.output;
    const bool is_a_directory =
        usage->may_write_a_directory && output != NULL && g_file_test(output, G_FILE_TEST_IS_DIR);
    return (is_a_directory || check_destination(output, error)) &&
           (!options->settings.update_baseline ||
            check_destination(options->settings.baseline, error)) &&
           fs_options_check_inputs(options, (char *[]){options->settings.baseline, NULL}, error) &&
           fs_options_check_inputs(options, options->settings.selection.vectors, error) &&
           (!usage->operands_are_files ||
            fs_options_check_inputs(options, options->operands, error));
}

static bool read_adapter(const typed *texts, fs_options *options, GError **error)
{
    char ***argv = &options->settings.subject.argv;
    if (texts->adapter == NULL) {
        return true;
    }
    if (*argv == NULL || (texts->pythons == NULL && texts->nodes == NULL)) {
        return fs_fail(error, "--adapter needs --python or --node as the subject");
    }
    return fs_options_check_inputs(options, (char *[]){texts->adapter, NULL}, error) &&
           fs_use_adapter(argv, texts->adapter, error);
}

static void note_misleading_name(const char *output)
{
    static const char *const endings[] = {".json", ".xml", ".tap", ".html", ".md", NULL};
    const char *ending = output != NULL ? strrchr(output, '.') : NULL;
    if (ending != NULL && g_strv_contains(endings, ending)) {
        g_printerr("floatspec: note: %s will be plain text, as there is no --format\n", output);
    }
}

/* A negative number or expression, such as -1.5 or '-(2.0**53)', is an operand and no option. */
static bool is_negated(const char *argument)
{
    return argument[0] == '-' && argument[1] != '-' && strlen(argument) > 2;
}

static bool parse_entries(GOptionContext *context, fs_options *options, guint count, GError **error)
{
    g_auto(GStrv) words = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        words[i] =
            g_strconcat(is_negated(options->arguments[i]) ? " " : "", options->arguments[i], NULL);
    }
    g_autofree char *name = g_strconcat("floatspec ", options->arguments[0], NULL);
    g_set_prgname(name);
    if (!g_option_context_parse_strv(context, &words, error)) {
        g_prefix_error(error, "%s: ", options->arguments[0]);
        return false;
    }
    options->operands = g_strdupv(words + 1);
    for (char **operand = options->operands; *operand != NULL; operand++) {
        if (**operand == ' ' && is_negated(*operand + 1)) {
            g_strchug(*operand);
        }
    }
    return true;
}

bool fs_options_parse(fs_options *options, const fs_usage *usage, char **arguments, GError **error)
{
    options->arguments = arguments;
    options->settings.subject.timeout = 10;
    options->settings.subject.start_timeout = 120;

    /* After -- comes the subject's command, where the subcommand takes a subject. */
    const bool takes_subject = usage->shared & FS_OPTIONS_SUBJECT;
    guint count = 0;
    while (arguments[count] != NULL && !(takes_subject && strcmp(arguments[count], "--") == 0)) {
        count++;
    }
    g_auto(typed) texts = {0};
    g_autoptr(GOptionContext) context = g_option_context_new(usage->parameters);
    g_autofree char *description = g_strconcat(
        takes_subject
            ? "SUBJECT is the implementation to check. Give it with an option such as --python,\n"
              "or end the line with -- and the command that starts your own adapter. Without a\n"
              "subject, floatspec checks its own implementation of float. With --compiler or\n"
              "--float-type, --python names the CPython that has it (default: python3).\n\n"
            : "",
        "Examples:\n", usage->examples, NULL);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, description);
    if (usage->own != NULL) {
        g_option_context_add_main_entries(context, usage->own, NULL);
    }
    add_shared_entries(context, usage->shared, options, &texts);
    if (!parse_entries(context, options, count, error)) {
        return false;
    }
    if (usage->shared & FS_OPTIONS_CHECK) {
        fs_report_withdraw(options->settings.output);
    }
    if (options->settings.format == NULL) {
        if (usage->shared & FS_OPTIONS_REPORT) {
            note_misleading_name(options->settings.output);
        }
        options->settings.format = g_strdup("text");
    }
    return check_values(options, usage, error) && check_paths(options, usage, error) &&
           read_profile(texts.profile, options, error) &&
           (texts.edition == NULL ||
            fs_read_edition(texts.edition, &options->settings.selection.edition, error)) &&
           read_jobs(texts.jobs, &options->settings.jobs, error) &&
           read_shard(texts.shard, &options->settings.selection, error) &&
           read_subject(&texts, arguments[count] != NULL ? arguments + count + 1 : NULL,
                        &options->settings, error) &&
           read_board(usage, options, error) && read_adapter(&texts, options, error);
}

void fs_options_clear(fs_options *options)
{
    g_strfreev(options->operands);
    g_free(options->board.device);
    g_free(options->board.reset_command);
    g_clear_pointer(&options->settings.build, fs_build_free);
    g_free(options->settings.building.compiler);
    g_free(options->settings.building.float_type);
    g_free(options->settings.building.python);
    g_free(options->settings.building.keep);
    g_strfreev(options->settings.subject.argv);
    g_strfreev(options->settings.selection.only);
    g_strfreev(options->settings.selection.skip);
    g_strfreev(options->settings.selection.routes);
    g_strfreev(options->settings.selection.vectors);
    g_strfreev(options->settings.waivers);
    g_free(options->settings.baseline);
    g_free(options->settings.output);
    g_free(options->settings.format);
}
