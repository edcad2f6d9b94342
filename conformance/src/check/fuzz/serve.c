/* Answering an engine: which of its inputs are run, and what it is shown of each. */
#include "check/fuzz/campaign.h"
#include "os/program.h"

static bool run_input(fs_fuzz_job *job, const fs_target *target, GError **error)
{
    fs_campaign *campaign = job->campaign;
    uint8_t bytes[FS_MAX_FUZZ_INPUT];
    const size_t size = fs_engine_link_input(target->link, bytes, sizeof bytes);
    const bool only_solves = campaign->engine.only_solves;
    const unsigned source = fs_fuzz_input_source(bytes, size);
    uint8_t *shown = fs_engine_link_map(target->link);
    shown[0] = 1; /* An engine takes an empty map for a target without instrumentation. */
    if (only_solves && !fs_job_solves(job, bytes, size)) {
        return true;
    }
    if (target->comparisons >= 0) {
        return fs_log_comparisons(job, target, bytes, size, error);
    }
    if (!fs_run_fuzz_input(job, bytes, size, error)) {
        return false;
    }
    g_mutex_lock(&campaign->lock);
    fs_show_trace(campaign->edges, job->trace, only_solves, shown);
    g_mutex_unlock(&campaign->lock);
    if (only_solves) {
        shown[campaign->engine.map_size - source] = 1; /* past the subject's own edges */
        shown[campaign->engine.map_size - FS_MAX_SOURCES] = fs_input_expects_a_value(job);
        fs_try_other_operands(job, bytes, size, error);
    }
    return *error == NULL;
}

bool fs_pass_goes_on(fs_campaign *campaign)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    const double spent = (double)(g_get_monotonic_time() - campaign->start) / G_TIME_SPAN_SECOND;
    return !fs_interrupted() && campaign->error == NULL &&
           (spent < campaign->seconds || campaign->inputs < campaign->fewest_inputs);
}

void fs_serve_engine(fs_fuzz_job *job, GError **error)
{
    fs_campaign *campaign = job->campaign;
    if (*error != NULL || !fs_pass_goes_on(campaign)) {
        return;
    }
    g_autoptr(fs_engine) engine = fs_engine_start(&campaign->engine, job->number, error);
    g_autoptr(GError) ending = NULL;
    while (*error == NULL && ending == NULL && fs_pass_goes_on(campaign)) {
        const fs_target *target = fs_engine_next(engine, &ending);
        if (target != NULL && run_input(job, target, error)) {
            fs_engine_answer(target);
        }
    }
    g_clear_pointer(&job->subjects[1], fs_subject_close);
    /* One that only solves ends when it is done. */
    if (ending != NULL && !campaign->engine.only_solves) {
        g_propagate_error(error, g_steal_pointer(&ending));
    }
}
