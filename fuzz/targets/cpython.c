/* The target of each area: the reference against a live CPython. */
#include <stdlib.h>

#include "base/files.h"
#include "diagnose/pitfalls/pitfall.h"
#include "harness/differential.h"

/* Seconds. It must be less than the engine's limit, or a hung oracle passes for a finding. */
#define DEFAULT_TIMEOUT "10"

static fs_subject *oracle;
static const fs_pitfall *pitfall;

static const char *setting(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : otherwise;
}

/* A fuzzing service runs targets on bare machines, so .clusterfuzzlite/build.sh packs an oracle. */
static char *packed_oracle(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *directory = g_path_get_dirname(program != NULL ? program : "");
    g_autofree char *script = g_build_filename(directory, "oracle", "start.sh", NULL);
    return g_file_test(script, G_FILE_TEST_EXISTS) ? g_steal_pointer(&script) : NULL;
}

static char **oracle_command(void)
{
    g_autofree char *packed = packed_oracle();
    if (packed != NULL) {
        return g_strdupv((char *[]){"/bin/sh", packed, NULL});
    }
    g_autofree char *adapter = fs_shipped_path("adapters/python/adapter.py");
    g_autofree char *quoted = g_shell_quote(adapter);
    g_autofree char *command =
        g_strdup_printf("%s -I -S %s", setting("FLOATSPEC_FUZZ_PYTHON", "python3"), quoted);
    char **argv = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(command, NULL, &argv, &error)) {
        fz_give_up("the oracle did not start: %s", error->message);
    }
    return argv;
}

static void open_oracle(void)
{
    char *end;
    const double timeout = g_ascii_strtod(setting("FLOATSPEC_FUZZ_TIMEOUT", DEFAULT_TIMEOUT), &end);
    if (*end != '\0' || !(timeout > 0)) {
        fz_give_up("FLOATSPEC_FUZZ_TIMEOUT is not a positive number of seconds");
    }
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) argv = oracle_command();
    const fs_subject_spec spec = {
        .argv = argv, .timeout = timeout, .start_timeout = timeout, .never_restarts = true};
    oracle = fs_subject_open(&spec, &error);
    if (oracle == NULL) {
        fz_give_up("the oracle did not start: %s", error->message);
    }
    const fs_identity *identity = fs_subject_identity(oracle);
    if (!g_str_has_prefix(identity->name, "CPython ")) {
        fz_give_up("the oracle must be CPython, not %s; `floatspec sweep` fuzzes other subjects",
                   identity->name);
    }
    if (pf_profile_find(3, identity->python_minor) == NULL) {
        fz_give_up("the oracle, %s, is of a version that has no profile", identity->name);
    }
}

static void ask_oracle(fs_batch *batch)
{
    fs_subject_ask(oracle, batch);
    for (size_t i = 0; i < batch->exchanges->len; i++) {
        const fs_exchange *exchange = fs_batch_at(batch, i);
        if (exchange->outcome != FS_ANSWERED) {
            fz_give_up("the oracle %s at or after \"%.200s\": %s",
                       exchange->outcome == FS_TIMED_OUT ? "hung" : "died", exchange->request,
                       exchange->detail);
        }
    }
}

static void close_oracle(void)
{
    fs_subject_close(oracle);
}

static void answer_with_pitfall(fs_reference *reference, const fs_request *request, GString *reply)
{
    fs_pitfall_answer(pitfall, reference, request, reply);
}

fz_counterpart fz_counterpart_open(void)
{
    const char *name = setting("FLOATSPEC_FUZZ_PITFALL", NULL);
    pitfall = name != NULL ? fs_pitfall_find(name) : NULL;
    if (name != NULL && pitfall == NULL) {
        fz_give_up("FLOATSPEC_FUZZ_PITFALL: there is no pitfall named \"%s\"", name);
    }
    open_oracle();
    return (fz_counterpart){
        .identity = *fs_subject_identity(oracle),
        .is_oracle = true,
        .planted_answer = pitfall != NULL ? answer_with_pitfall : NULL,
        .answer = ask_oracle,
        .close = close_oracle,
    };
}
