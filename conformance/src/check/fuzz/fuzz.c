#include <errno.h>

#include "base/files.h"
#include "check/fuzz/campaign.h"
#include "os/file.h"
#include "os/program.h"
#include "subject/c_api/c_subject.h"
#include "subject/launch.h"

#define FINDINGS "findings.vec"

static bool write_seed(const char *directory, GBytes *seed, guint number, GError **error)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(seed, &size);
    g_autofree char *path = g_strdup_printf("%s/seed-%06u", directory, number);
    return fs_make_directories(directory) && fs_write_file(path, bytes, size, error);
}

static bool read_corpus(const char *path, GPtrArray *seeds, GError **error)
{
    if (!fs_make_directories(path)) {
        return fs_fail(error, "cannot make %s: %s", path, g_strerror(errno));
    }
    g_autoptr(GDir) directory = g_dir_open(path, 0, error);
    for (const char *name; directory != NULL && (name = g_dir_read_name(directory)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        fs_file_status status;
        char *bytes = NULL;
        gsize size = 0;
        if (strcmp(name, FINDINGS) != 0 && fs_get_file_status(file, &status) && status.is_regular &&
            status.size <= FS_MAX_FUZZ_INPUT && g_file_get_contents(file, &bytes, &size, NULL)) {
            g_ptr_array_add(seeds, g_bytes_new_take(bytes, size));
        }
    }
    return directory != NULL;
}

/* The raw ones are also shared out for the first pass. Sets how many jobs have a share. */
static bool write_seeds(const GPtrArray *jobs, guint *solvers, GError **error)
{
    fs_campaign *campaign = ((fs_fuzz_job *)jobs->pdata[0])->campaign;
    const char *corpus = campaign->options->corpus;
    g_autofree char *all = g_build_filename(campaign->engine.directory, "seeds", NULL);
    g_autoptr(GPtrArray) seeds = fs_fuzz_seeds();
    bool written = corpus == NULL || read_corpus(corpus, seeds, error);
    guint count = 0;
    guint raw = 0;
    for (guint i = 0; written && i < seeds->len; i++) {
        gsize size = 0;
        const uint8_t *bytes = g_bytes_get_data(seeds->pdata[i], &size);
        if (fs_input_is_selected(jobs->pdata[0], bytes, size)) {
            const unsigned source = fs_fuzz_input_source(bytes, size);
            if (source != 0 && campaign->solver_of[source] == 0) {
                campaign->solver_of[source] = 1 + raw++ % jobs->len;
            }
            g_autofree char *share = g_strdup_printf("%s-%u", all, campaign->solver_of[source] - 1);
            /* AFL++ starts with the highest number. */
            written = write_seed(all, seeds->pdata[i], ++count, error) &&
                      (source == 0 || write_seed(share, seeds->pdata[i], seeds->len - i, error));
        }
    }
    campaign->fewest_inputs = 4 * count;
    *solvers = campaign->engine.is_libfuzzer ? 0 : MIN(raw, jobs->len);
    return written && (count > 0 || fs_fail(error, "nothing to check: no input has a selected "
                                                   "case; give --only an area or an operation"));
}

static double seconds_spent(const fs_campaign *campaign)
{
    return (double)(g_get_monotonic_time() - campaign->start) / G_TIME_SPAN_SECOND;
}

/* `end` is in seconds from the first input. */
static void run_pass(fs_campaign *campaign, fs_pass pass, double end, const GPtrArray *jobs,
                     guint count)
{
    campaign->pass = pass;
    campaign->engine.only_solves = pass == FS_SOLVES;
    campaign->seconds = end;
    if (!fs_pass_goes_on(campaign)) {
        return;
    }
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    campaign->job_count = count;
    for (guint i = 0; i < count; i++) {
        ((fs_fuzz_job *)jobs->pdata[i])->number = i;
        g_ptr_array_add(threads, g_thread_new("job", fs_run_fuzz_job, jobs->pdata[i]));
    }
    for (guint i = 0; i < threads->len; i++) {
        g_thread_join(threads->pdata[i]);
    }
    campaign->is_first_pass &= count == 0;
}

/* Solving may take up to three fifths of the time, and random inputs take a fifth. */
static void run_passes(fs_campaign *campaign, const GPtrArray *jobs, guint solvers)
{
    const double seconds = campaign->options->seconds;
    campaign->is_first_pass = true;
    run_pass(campaign, FS_SOLVES, seconds * 3 / 5, jobs, solvers);
    /* The families may have no selected case, so the inputs that must be run are left to others. */
    const guint fewest = campaign->fewest_inputs;
    campaign->fewest_inputs = 0;
    run_pass(campaign, FS_DRAWS, MIN(seconds_spent(campaign) + seconds / 5, seconds), jobs,
             jobs->len);
    campaign->fewest_inputs = fewest;
    run_pass(campaign, FS_FUZZES, seconds, jobs, jobs->len);
}

static bool run_jobs(fs_campaign *campaign, const GPtrArray *jobs, GError **error)
{
    guint solvers = 0;
    if (!write_seeds(jobs, &solvers, error)) {
        return false;
    }
    campaign->start = g_get_monotonic_time();
    campaign->progress = fs_progress_new("cases", 0, campaign->options->seconds);
    run_passes(campaign, jobs, solvers);
    g_clear_pointer(&campaign->progress, fs_progress_free);
    g_autofree char *pace =
        fs_pace_text(campaign->cases, seconds_spent(campaign), campaign->failures);
    g_autoptr(GString) reach = g_string_new(NULL);
    fs_say_count(reach, campaign->inputs, "input");
    fs_say_count(g_string_append(reach, " reached "), fs_edge_count(campaign->edges), "edge");
    g_printerr("floatspec: %s; %s\n", pace, reach->str);
    if (campaign->error != NULL && campaign->inputs == 0) {
        return fs_fail(error, "%s", campaign->error->message);
    }
    campaign->check->unfinished = g_steal_pointer(&campaign->error);
    return true;
}

static int run_campaign(fs_campaign *campaign, GError **error)
{
    fs_check *check = campaign->check;
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)fs_fuzz_job_free);
    while (jobs->len < fs_check_job_count(check, UINT64_MAX)) {
        g_ptr_array_add(jobs, fs_fuzz_job_new(campaign));
    }
    if (!fs_prepare_engine(&campaign->engine, error) || !run_jobs(campaign, jobs, error)) {
        return FS_EXIT_UNCHECKED;
    }
    fs_sample_deliver(campaign->sample, check->judge, check->results);
    fs_settle_suspects(jobs->pdata[0]);
    /* A subject may fail only as it exits. Diagnosis starts it again if it needs a place. */
    for (guint i = 0; i < jobs->len; i++) {
        fs_subject **subject = &((fs_fuzz_job *)jobs->pdata[i])->subjects[0];
        if (*subject != NULL && !fs_interrupted()) {
            fs_subject_dismiss(*subject, check->unfinished == NULL ? &check->unfinished : NULL);
        }
        g_clear_pointer(subject, fs_subject_close);
    }
    fs_confirm_with_cpython(campaign);
    g_autofree char *findings = campaign->options->corpus != NULL
                                    ? g_build_filename(campaign->options->corpus, FINDINGS, NULL)
                                    : NULL;
    check->findings_path = findings;
    check->find_place = fs_place_of;
    check->place_context = jobs->pdata[0];
    return fs_check_finish(check, error);
}

/* The subject is then held to the oracle's version. */
static bool meet_oracle(const char *command, fs_subject_spec *spec, fs_settings *settings,
                        GError **error)
{
    spec->argv = (settings->c_api ? fs_c_api_subject : fs_python_subject)(command, error);
    g_autoptr(fs_subject) oracle = spec->argv != NULL ? fs_subject_open(spec, error) : NULL;
    if (oracle == NULL) {
        g_prefix_error(error, "--oracle: ");
        return false;
    }
    const fs_identity *identity = fs_subject_identity(oracle);
    const pf_profile *profile = fs_identity_profile(identity);
    if (!g_str_has_prefix(identity->name, "CPython")) {
        return fs_fail(error, "--oracle takes a CPython, and %s is not one", identity->name);
    }
    const bool agrees = settings->profile == NULL || settings->profile == profile;
    settings->profile = profile;
    return agrees || fs_fail(error, "--profile must be the version of --oracle, which is %s",
                             pf_profile_name(profile));
}

/* Undefined behaviour is to end the subject with a stack, and so be a finding. What an interpreter
 * leaks at its exit is no matter for its floats. The user's own options come later, and so win. */
static char **subject_variables(void)
{
    static const char *const defaults[][2] = {
        {"ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:"},
        {"UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1:"}};
    char **variables = g_new0(char *, G_N_ELEMENTS(defaults) + 2);
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++) {
        variables[i] =
            g_strconcat(defaults[i][0], "=", defaults[i][1], g_getenv(defaults[i][0]), NULL);
    }
    /* Otherwise loading an instrumented module, such as CPython's math, ends the subject. */
    variables[G_N_ELEMENTS(defaults)] = g_strdup("AFL_IGNORE_PROBLEMS=1");
    return variables;
}

int fs_fuzz(const fs_settings *given, const fs_fuzz_options *options, GError **error)
{
    fs_settings settings = *given;
    G_GNUC_UNUSED g_auto(GStrv) variables = settings.subject.variables = subject_variables();
    g_auto(fs_check) check = {0};
    fs_campaign campaign = {&check,
                            options,
                            {options->uses_libfuzzer, .seed = options->seed},
                            .oracle = given->subject};
    campaign.oracle.argv = NULL;
    const bool has_begun = (options->oracle == NULL ||
                            meet_oracle(options->oracle, &campaign.oracle, &settings, error)) &&
                           fs_check_begin(&check, &settings, NULL, error) &&
                           fs_measure_map(&settings.subject, &campaign.engine.map_size, error) &&
                           fs_check_begin_drawing(&check, true, error);
    G_GNUC_UNUSED g_auto(GStrv) oracle = campaign.oracle.argv;
    g_autofree char *directory = has_begun ? fs_make_temporary_directory(error) : NULL;
    if (directory == NULL) {
        return FS_EXIT_UNCHECKED;
    }
    g_clear_pointer(&check.subject, fs_subject_close);
    G_GNUC_UNUSED g_autoptr(fs_edges) edges = campaign.edges =
        fs_edges_new(campaign.engine.map_size);
    G_GNUC_UNUSED g_autoptr(fs_sample) sample = campaign.sample = fs_sample_new();
    G_GNUC_UNUSED g_autoptr(GHashTable) suspected = campaign.suspected =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    campaign.engine.directory = directory;
    g_mutex_init(&campaign.lock);
    const int status = run_campaign(&campaign, error);
    g_mutex_clear(&campaign.lock);
    g_clear_error(&campaign.error);
    fs_remove_tree(directory);
    return status;
}
