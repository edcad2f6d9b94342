#include "check/fuzz/campaign.h"

enum { RANDOM_TRIES = 24, TRIES_BESIDE_A_CONSTANT = 512 };

typedef enum stage { FINDS_EASY_EDGES, RESIZES_TEXT, SETS_EXPONENTS } stage;

static GString *reset(GString *input, const void *bytes, size_t size)
{
    return g_string_append_len(g_string_truncate(input, 0), bytes, (gssize)size);
}

static bool change_seed(GString *input, stage now, unsigned step, GRand *random)
{
    if (now == RESIZES_TEXT) {
        return fs_resize_fuzz_text(input, step);
    }
    if (step > 0) {
        fs_vary_fuzz_input(input, random);
    }
    return now == FINDS_EASY_EDGES || fs_set_fuzz_exponents(input, step);
}

static void run_stage(fs_fuzz_job *job, stage now, unsigned steps, GError **error)
{
    fs_campaign *campaign = job->campaign;
    g_autoptr(GPtrArray) seeds = fs_fuzz_seeds();
    g_autoptr(GRand) random = g_rand_new_with_seed(campaign->options->seed);
    g_autoptr(GString) input = g_string_new(NULL);
    for (guint i = 0; i < steps * seeds->len && *error == NULL && fs_pass_goes_on(campaign); i++) {
        gsize size = 0;
        const void *seed = g_bytes_get_data(seeds->pdata[i % seeds->len], &size);
        if (fs_job_solves(job, seed, size) &&
            change_seed(reset(input, seed, size), now, i / seeds->len, random) &&
            fs_run_fuzz_input(job, (const uint8_t *)input->str, input->len, error) &&
            now == FINDS_EASY_EDGES) {
            G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
            fs_mark_edges_easy(campaign->edges, job->trace);
        }
    }
}

bool fs_job_solves(const fs_fuzz_job *job, const uint8_t *bytes, size_t size)
{
    return job->campaign->solver_of[fs_fuzz_input_source(bytes, size)] == job->number + 1;
}

static bool run_in_time(fs_fuzz_job *job, const GString *input, GError **error)
{
    return *error == NULL && fs_pass_goes_on(job->campaign) &&
           fs_run_fuzz_input(job, (const uint8_t *)input->str, input->len, error);
}

/* The operand whose very value the edge needs; or FS_MOST_FUZZ_OPERANDS. */
static unsigned find_constant(fs_fuzz_job *job, const uint8_t *bytes, size_t size, uint32_t edge,
                              GError **error)
{
    g_autoptr(GString) input = g_string_new(NULL);
    unsigned operand = 0;
    for (; operand < FS_MOST_FUZZ_OPERANDS; operand++) {
        bool is_needed = true;
        for (int by = -1; is_needed && by <= 1; by += 2) {
            is_needed = fs_nudge_operand(reset(input, bytes, size), operand, by) &&
                        run_in_time(job, input, error) && !fs_trace_reaches(job->trace, edge);
        }
        if (is_needed) {
            break;
        }
    }
    return operand;
}

void fs_try_other_operands(fs_fuzz_job *job, const uint8_t *bytes, size_t size, GError **error)
{
    if (job->new_edge == 0) {
        return;
    }
    const unsigned constant = find_constant(job, bytes, size, job->new_edge, error);
    const unsigned tries =
        constant < FS_MOST_FUZZ_OPERANDS ? TRIES_BESIDE_A_CONSTANT : RANDOM_TRIES;
    g_autoptr(GRand) random = g_rand_new_with_seed(job->campaign->options->seed);
    g_autoptr(GString) input = g_string_new(NULL);
    for (unsigned step = 0; step < tries * FS_MOST_FUZZ_OPERANDS; step++) {
        const unsigned operand = step % FS_MOST_FUZZ_OPERANDS;
        if (operand != constant &&
            fs_vary_one_operand(reset(input, bytes, size), operand, random)) {
            run_in_time(job, input, error);
        }
    }
}

/* A keyword may be a whole text, or the end of a template or a number. */
static void try_keywords(fs_fuzz_job *job, GError **error)
{
    static const char *const prefixes[] = {"", "%", "1"};
    g_autoptr(GPtrArray) keywords = fs_find_keywords(job->campaign->check->spec.argv);
    g_autoptr(GPtrArray) seeds = fs_fuzz_seeds();
    g_autoptr(GString) input = g_string_new(NULL);
    for (guint i = 0, last_source = 0; i < seeds->len; i++) {
        gsize size = 0;
        const uint8_t *seed = g_bytes_get_data(seeds->pdata[i], &size);
        const bool is_due =
            fs_job_solves(job, seed, size) && fs_fuzz_input_source(seed, size) != last_source;
        last_source = fs_fuzz_input_source(seed, size);
        for (guint k = 0; is_due && k < keywords->len * G_N_ELEMENTS(prefixes); k++) {
            if (fs_set_fuzz_text(reset(input, seed, size), prefixes[k % G_N_ELEMENTS(prefixes)],
                                 keywords->pdata[k / G_N_ELEMENTS(prefixes)]) &&
                fs_input_is_selected(job, (const uint8_t *)input->str, input->len) &&
                fs_input_expects_a_value(job) && run_in_time(job, input, error)) {
                fs_try_other_operands(job, (const uint8_t *)input->str, input->len, error);
            }
        }
    }
}

void fs_solve(fs_fuzz_job *job, GError **error)
{
    run_stage(job, FINDS_EASY_EDGES, RANDOM_TRIES, error);
    job->adds_to_its_share = true;
    try_keywords(job, error);
    run_stage(job, RESIZES_TEXT, FS_TEXT_STEPS, error);
    job->adds_to_its_share = false;
    fs_serve_engine(job, error);
    run_stage(job, SETS_EXPONENTS, FS_EXPONENTS, error);
}

void fs_draw_inputs(fs_fuzz_job *job, GError **error)
{
    g_autoptr(GRand) random =
        g_rand_new_with_seed_array((guint32[]){job->campaign->options->seed, job->number}, 2);
    g_autoptr(GString) input = g_string_new(NULL);
    while (*error == NULL && fs_pass_goes_on(job->campaign)) {
        fs_draw_fuzz_input(input, random);
        if (job->campaign->check->settings->selection.only == NULL ||
            fs_input_is_selected(job, (const uint8_t *)input->str, input->len)) {
            fs_run_fuzz_input(job, (const uint8_t *)input->str, input->len, error);
        }
    }
}
