#include "check/pipeline.h"

#include <stdio.h>

#include "check/sample.h"
#include "os/program.h"

/* Loads grow until the subject takes about this long on one, so that a slow one stops on time. */
static const gint64 LOAD_TIME = 100 * G_TIME_SPAN_MILLISECOND;

/* What the jobs share. The lock guards the check and everything that changes. */
typedef struct pipeline {
    fs_check *check;
    const fs_plan *plan;
    fs_extent extent;
    GMutex lock;
    uint64_t next_step; /* of this shard */
    bool is_spent;
    fs_sample *sample;
    uint64_t cases;
    uint64_t failures;
    gint64 start;
    fs_progress *progress;
} pipeline;

/* A batch, and the case of each of its exchanges. A judge of its own makes those. */
typedef struct load {
    fs_judge *judge;
    fs_plan_reader *reader;
    fs_batch *batch;
    GPtrArray *cases;
    GPtrArray *unchecked;
} load;

static double seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_TIME_SPAN_SECOND;
}

/* Takes up to `count` of the shard's steps, from `*first`, and returns how many. */
static uint64_t claim(pipeline *p, uint64_t count, uint64_t *first)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&p->lock);
    const uint64_t stride = p->check->settings->selection.shard_count;
    const bool is_late =
        p->extent.seconds > 0 && p->cases > 0 && seconds_since(p->start) >= p->extent.seconds;
    if (is_late || p->is_spent || p->next_step >= p->extent.steps || fs_interrupted()) {
        return 0;
    }
    count = MIN(count, (p->extent.steps - p->next_step + stride - 1) / stride);
    *first = p->next_step;
    p->next_step += count * stride;
    fs_progress_add(p->progress, count);
    return count;
}

static void add_case(const fs_case *drawn, void *context)
{
    const load *filled = context;
    g_ptr_array_add(drawn->not_checked == FS_IS_CHECKED ? filled->cases : filled->unchecked,
                    (void *)drawn);
}

static int compare_groups(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)(*(const fs_case *const *)left)->group;
    const uintptr_t b = (uintptr_t)(*(const fs_case *const *)right)->group;
    return (a > b) - (a < b);
}

/* Returns false when there is nothing more to ask. A step may hold many cases, or none. */
static bool fill(pipeline *p, guint size, load *filled)
{
    enum { STEPS_AT_ONCE = 16 };
    const uint64_t stride = p->check->settings->selection.shard_count;
    fs_baseline *baseline = p->check->baseline;
    const fs_known_faults *known = p->check->known_faults;
    fs_batch_clear(filled->batch);
    fs_judge_forget(filled->judge);
    g_ptr_array_set_size(filled->cases, 0);
    g_ptr_array_set_size(filled->unchecked, 0);
    uint64_t step = 0;
    for (uint64_t count; filled->cases->len < size && filled->unchecked->len < FS_BATCH_SIZE &&
                         (count = claim(p, MIN(size, STEPS_AT_ONCE), &step)) > 0;) {
        for (; count > 0; count--, step += stride) {
            fs_plan_read(filled->reader, step, add_case, filled);
        }
    }
    /* An interpreter is markedly faster on runs of like cases. */
    g_ptr_array_sort(filled->cases, compare_groups);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = baseline ? g_mutex_locker_new(&p->lock) : NULL;
    for (guint i = 0; i < filled->cases->len; i++) {
        const fs_case *next = fs_case_at(filled->cases, i);
        fs_batch_add_case(filled->batch, next, next->group)->may_die =
            baseline != NULL ? fs_baseline_foresees_death(baseline, next)
                             : known != NULL && fs_may_die_of_known_fault(known, next);
    }
    return filled->cases->len + filled->unchecked->len > 0;
}

static void judge_load(pipeline *p, const load *answered, bool is_spent)
{
    g_autofree fs_result *results = g_new(fs_result, answered->cases->len);
    for (guint i = 0; i < answered->cases->len; i++) {
        results[i] =
            fs_judge_exchange(fs_case_at(answered->cases, i), fs_batch_at(answered->batch, i),
                              p->check->settings->require_all);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&p->lock);
    for (guint i = 0; i < answered->unchecked->len; i++) {
        fs_check_pass_over(p->check, fs_case_at(answered->unchecked, i));
    }
    for (guint i = 0; i < answered->cases->len; i++) {
        if (results[i].verdict != FS_NOT_RUN || !fs_interrupted()) {
            fs_check_drawn(p->check, &results[i]);
            fs_sample_add(p->sample, &results[i]);
            p->cases++;
            p->failures += results[i].fault != FS_NO_FAULT && results[i].verdict != FS_KNOWN;
        }
    }
    p->is_spent |= is_spent;
}

static void work(G_GNUC_UNUSED unsigned job, fs_subject *subject, void *context)
{
    pipeline *p = context;
    load loads[2];
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        fs_judge *judge = fs_judge_new(*fs_judge_standard(p->check->judge));
        loads[i] = (load){judge, fs_plan_reader_new(p->plan, judge), fs_batch_new(),
                          g_ptr_array_new(), g_ptr_array_new()};
    }
    /* Which crashes are met before a family is given up depends on the loads, and a baseline
     * needs the same ones each time. */
    const bool is_paced = p->check->baseline == NULL;
    guint size = is_paced ? 1 : FS_BATCH_SIZE;
    bool more = fill(p, size, &loads[0]);
    if (more) {
        fs_subject_begin(subject, loads[0].batch);
    }
    for (size_t sent = 0; more; sent = !sent) {
        const gint64 start = g_get_monotonic_time();
        more = fill(p, size, &loads[!sent]);
        fs_subject_finish(subject, loads[sent].batch);
        if (more) {
            fs_subject_begin(subject, loads[!sent].batch);
        }
        if (is_paced) {
            size = g_get_monotonic_time() - start < LOAD_TIME ? MIN(2 * size, FS_BATCH_SIZE)
                                                              : MAX(size / 2, 1);
        }
        judge_load(p, &loads[sent], fs_subject_is_spent(subject));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        fs_plan_reader_free(loads[i].reader);
        fs_judge_free(loads[i].judge);
        fs_batch_free(loads[i].batch);
        g_ptr_array_unref(loads[i].cases);
        g_ptr_array_unref(loads[i].unchecked);
    }
}

static int compare_tallies(const void *left, const void *right)
{
    const fs_tally *a = *(fs_tally *const *)left;
    const fs_tally *b = *(fs_tally *const *)right;
    return strcmp(a->group->name, b->group->name);
}

bool fs_run_pipeline(fs_check *check, const fs_plan *plan, fs_extent extent, uint64_t *reached,
                     GError **error)
{
    const uint64_t first = check->settings->selection.shard - 1;
    g_autoptr(fs_sample) sample = fs_sample_new();
    pipeline p = {.check = check,
                  .plan = plan,
                  .extent = extent,
                  .next_step = first,
                  .sample = sample,
                  .start = g_get_monotonic_time()};
    const uint64_t steps = extent.steps / check->settings->selection.shard_count;
    p.progress = fs_progress_new(fs_plan_steps(plan) == FS_MAX_STEPS ? "cases" : "steps",
                                 extent.steps < FS_MAX_STEPS ? steps : 0, extent.seconds);
    g_mutex_init(&p.lock);
    const bool started =
        fs_check_run_jobs(check, fs_check_job_count(check, steps), work, &p, error);
    g_mutex_clear(&p.lock);
    fs_progress_free(p.progress);
    g_autofree char *pace = fs_pace_text(p.cases, seconds_since(p.start), p.failures);
    fprintf(stderr, "floatspec: %s\n", pace);
    if (p.is_spent && p.next_step < extent.steps) {
        fs_check_notice(check, "the sweep ended early: the subject could not be restarted again");
    }
    /* Jobs finish in any order, which must not show in the report. */
    g_ptr_array_sort(check->results->tallies, compare_tallies);
    fs_sample_deliver(sample, check->judge, check->results);
    *reached = MIN(p.next_step, extent.steps);
    return started;
}
