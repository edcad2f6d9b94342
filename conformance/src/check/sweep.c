#include "check/sweep.h"

#include <stdio.h>

#include "cases/families/inputs.h"
#include "check/check.h"

/* Also cuts the extent to the plan's end. */
static fs_plan *make_plan(const fs_plan_spec *spec, fs_judge *judge, fs_extent *extent,
                          GError **error)
{
    g_autoptr(fs_plan) plan = fs_plan_new(spec, fs_judge_standard(judge), error);
    if (plan == NULL) {
        return NULL;
    }
    extent->steps = MIN(extent->steps, fs_plan_steps(plan));
    if (spec->selection.shard > extent->steps) {
        fs_fail(error, "nothing to check: shard %u has no case", spec->selection.shard);
        return NULL;
    }
    return g_steal_pointer(&plan);
}

static void print_request(const fs_case *drawn, void *context)
{
    (void)context;
    if (drawn->not_checked == FS_IS_CHECKED) {
        puts(drawn->request);
    }
}

int fs_sweep_print(const fs_settings *settings, const fs_plan_spec *spec, fs_extent extent,
                   GError **error)
{
    fs_identity reference = fs_reference_identity(settings->subject.profile);
    reference.is_c_api = settings->c_api;
    g_autoptr(fs_judge) judge = fs_judge_new(
        fs_identity_standard(&reference, settings->subject.profile, fs_settings_level(settings)));
    g_autoptr(fs_plan) plan = make_plan(spec, judge, &extent, error);
    if (plan == NULL) {
        return FS_EXIT_UNCHECKED;
    }
    g_autoptr(fs_plan_reader) reader = fs_plan_reader_new(plan, judge);
    for (uint64_t step = spec->selection.shard - 1; step < extent.steps && !ferror(stdout);
         step += spec->selection.shard_count) {
        fs_plan_read(reader, step, print_request, NULL);
        fs_judge_forget(judge);
    }
    return FS_EXIT_OK;
}

static void fingerprint_words(fs_check *check, char **words)
{
    g_autofree char *joined = words != NULL ? g_strjoinv(" ", words) : g_strdup("");
    fs_check_fingerprint(check, joined);
}

static void fingerprint_plan(fs_check *check, const fs_plan_spec *spec, fs_extent extent)
{
    g_autofree char *numbers =
        g_strdup_printf("sweep %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %d", spec->seed,
                        extent.steps, spec->selection.edition);
    fingerprint_words(check, (char *[]){numbers, NULL});
    fingerprint_words(check, spec->modes);
    fingerprint_words(check, spec->selection.only);
    fingerprint_words(check, spec->selection.skip);
    fingerprint_words(check, spec->selection.routes);
    for (guint i = 0; spec->inputs != NULL && i < spec->inputs->len; i++) {
        const fs_input *input = spec->inputs->pdata[i];
        g_checksum_update(check->fingerprint, (const guchar *)input->bytes, (gssize)input->size);
    }
}

/* Time may end a sweep of endless cases, unless a baseline stands for a number of them. */
static void note_extent(fs_check *check, const fs_plan *plan, uint64_t seed, fs_extent extent,
                        uint64_t reached)
{
    const bool is_endless = fs_plan_steps(plan) == FS_MAX_STEPS;
    if (is_endless) {
        fs_check_notice(check,
                        "to try the same cases again, use --seed %" G_GUINT64_FORMAT
                        " --cases %" G_GUINT64_FORMAT,
                        seed, reached);
    }
    const bool is_bound = !is_endless || (check->baseline != NULL && extent.steps < FS_MAX_STEPS);
    if (is_bound && reached < extent.steps && check->unfinished == NULL) {
        fs_fail(&check->unfinished, "the sweep stopped %" G_GUINT64_FORMAT "%% of the way through",
                100 * reached / extent.steps);
    }
}

int fs_sweep(const fs_settings *settings, const fs_plan_spec *given, fs_extent extent,
             GError **error)
{
    g_auto(fs_check) check = {0};
    if (!fs_check_begin(&check, settings, NULL, error)) {
        return FS_EXIT_UNCHECKED;
    }
    /* A baseline that a sweep wrote lists these very cases. One of the vectors lists others. */
    const bool by_fault = check.baseline != NULL && !settings->update_baseline &&
                          !fs_baseline_is_of_a_sweep(check.baseline);
    if (!fs_check_begin_drawing(&check, by_fault, error)) {
        return FS_EXIT_UNCHECKED;
    }
    fs_plan_spec spec = *given;
    spec.known_edition = check.known_edition;
    g_autoptr(fs_plan) plan = make_plan(&spec, check.judge, &extent, error);
    uint64_t reached = 0;
    if (plan == NULL || !fs_run_pipeline(&check, plan, extent, &reached, error)) {
        return FS_EXIT_UNCHECKED;
    }
    note_extent(&check, plan, spec.seed, extent, reached);
    fingerprint_plan(&check, &spec, extent);
    return fs_check_finish(&check, error);
}
