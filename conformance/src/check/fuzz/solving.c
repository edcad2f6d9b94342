#include "check/fuzz/campaign.h"

enum { RANDOM_TRIES = 24 };

typedef enum stage { FINDS_EASY_EDGES, RESIZES_TEXT, SETS_EXPONENTS } stage;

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
        g_string_append_len(g_string_truncate(input, 0), seed, (gssize)size);
        if (fs_job_solves(job, seed, size) && change_seed(input, now, i / seeds->len, random) &&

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

void fs_solve(fs_fuzz_job *job, GError **error)
{
    run_stage(job, FINDS_EASY_EDGES, RANDOM_TRIES, error);
    job->adds_to_its_share = true;
    run_stage(job, RESIZES_TEXT, FS_TEXT_STEPS, error);
    job->adds_to_its_share = false;
    fs_serve_engine(job, error);
    run_stage(job, SETS_EXPONENTS, FS_EXPONENTS, error);
}

void fs_try_other_operands(fs_fuzz_job *job, const uint8_t *bytes, size_t size, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(job->campaign->options->seed);
    g_autoptr(GString) input = g_string_new(NULL);
    for (unsigned step = 0; step < FS_OPERAND_STEPS && *error == NULL; step++) {
        g_string_append_len(g_string_truncate(input, 0), (const char *)bytes, (gssize)size);
        if (fs_vary_one_operand(input, step, random) && fs_pass_goes_on(job->campaign)) {
            fs_run_fuzz_input(job, (const uint8_t *)input->str, input->len, error);
        }
    }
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
