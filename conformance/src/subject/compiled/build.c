#include "subject/compiled/build.h"

#include <errno.h>

#include "os/file.h"
#include "os/program.h"
#include "os/system.h"
#include "subject/compiled/functions.h"
#include "subject/launch.h"
#include "subject/process.h"

enum { LONGEST_SILENCE = 3600, LONGEST_MESSAGE = 1000 };

struct fs_build {
    const fs_build_options *options;
    char *directory;
    GPtrArray *notes;
};

void fs_build_free(fs_build *build)
{
    if (build->directory != NULL && build->options->keep == NULL) {
        fs_remove_tree(build->directory);
    }
    g_free(build->directory);
    g_ptr_array_unref(build->notes);
    g_free(build);
}

static bool make_directory(fs_build *build, GError **error)
{
    const char *keep = build->options->keep;
    if (keep == NULL) {
        build->directory = fs_make_temporary_directory(error);
        return build->directory != NULL;
    }
    build->directory = g_canonicalize_filename(keep, NULL);
    g_autoptr(GDir) existing = g_dir_open(keep, 0, NULL);
    if (existing != NULL) {
        return g_dir_read_name(existing) == NULL ||
               fs_fail(error, "--keep-build takes a new or empty directory, and %s is not", keep);
    }
    return fs_make_directories(keep) ||
           fs_fail(error, "cannot make %s: %s", keep, g_strerror(errno));
}

static char **command_of(const fs_build *build, const char *script, GError **error)
{
    const char *python = build->options->python != NULL ? build->options->python : "python3";
    g_auto(GStrv) words = fs_python_command(python, script, error);
    if (words == NULL) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)words);
    g_strv_builder_add(command, build->directory);
    return g_strv_builder_end(command);
}

char **fs_build_command(const fs_build *build)
{
    return command_of(build, "adapters/compiled/driver.py", NULL);
}

const GPtrArray *fs_build_notes(const fs_build *build)
{
    return build->notes;
}

static bool write_plan(const fs_build *build, json_t *functions, const char *features,
                       GError **error)
{
    const fs_build_options *options = build->options;
    /* clang-format off */
    json_auto_t *plan = json_pack("{ss? ss? sb sb ss sO}", "compiler", options->compiler,
                                  "float_type", options->float_type,
                                  "uncompiled", options->uncompiled,
                                  "overlooks_refusals", options->overlooks_refusals,
                                  "features", features,
                                  "functions", functions);
    /* clang-format on */
    if (plan == NULL) {
        return fs_fail(error, "the name of a compiler or a float type must be UTF-8");
    }
    g_autofree char *text = json_dumps(plan, JSON_INDENT(1) | JSON_ENSURE_ASCII);
    g_autofree char *path = g_build_filename(build->directory, "plan.json", NULL);
    return fs_write_file(path, text, strlen(text), error);
}

/* Takes the lines that adapters/compiled/build.py describes. */
static bool follow(fs_build *build, fs_process *process, GError **error)
{
    g_autoptr(GString) problem = g_string_new(NULL);
    fs_text line;
    while (fs_process_read_line(process, LONGEST_SILENCE, &line) == FS_HEARD_LINE) {
        g_autofree char *text = fs_printable(line.bytes, line.length, LONGEST_MESSAGE);
        if (strcmp(text, "done") == 0) {
            return problem->len == 0 || fs_fail(error, "%s", problem->str + 1);
        }
        if (g_str_has_prefix(text, "progress ")) {
            g_printerr("floatspec: %s\n", text + strlen("progress "));
        } else if (g_str_has_prefix(text, "note ")) {
            g_ptr_array_add(build->notes, g_strdup(text + strlen("note ")));
        } else if (g_str_has_prefix(text, "error ")) {
            g_string_append_printf(problem, "\n%s", text + strlen("error "));
        }
    }
    g_autofree char *last_words = fs_process_last_words(process);
    return fs_interrupted()
               ? fs_fail(error, "interrupted")
               : fs_fail(error, "the build did not finish; it needs CPython 3.8 or later\n%s",
                         last_words);
}

static fs_build *build_functions(const fs_build_options *options, json_t *functions,
                                 const char *features, GError **error)
{
    if (!fs_require_unix("--compiler", error)) {
        return NULL;
    }
    g_autoptr(fs_build) build = g_new0(fs_build, 1);
    build->options = options;
    build->notes = g_ptr_array_new_with_free_func(g_free);
    fs_catch_interrupt();
    if (!make_directory(build, error) || !write_plan(build, functions, features, error)) {
        return NULL;
    }
    g_auto(GStrv) command = command_of(build, "adapters/compiled/build.py", error);
    fs_process *process = command != NULL ? fs_process_start(command, error) : NULL;
    if (process == NULL) {
        return NULL;
    }
    const bool is_built = follow(build, process, error);
    fs_process_free(process);
    return is_built ? g_steal_pointer(&build) : NULL;
}

fs_build *fs_build_usual(const fs_build_options *options, const GPtrArray *cases,
                         const fs_selection *selection, GError **error)
{
    json_auto_t *functions = json_object();
    g_autoptr(GString) features = g_string_new(NULL);
    fs_plan_usual_functions(functions, cases, selection);
    fs_put_usual_features(features);
    return build_functions(options, functions, features->str, error);
}

fs_build *fs_build_exactly(const fs_build_options *options, const GPtrArray *requests,
                           GError **error)
{
    json_auto_t *functions = json_object();
    for (guint i = 0; i < requests->len; i++) {
        fs_plan_function(functions, requests->pdata[i]);
    }
    const fs_features every = fs_every_feature();
    g_autoptr(GString) features = g_string_new(NULL);
    fs_put_features(features, &every);
    return build_functions(options, functions, features->str, error);
}
