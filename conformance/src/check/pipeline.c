#include "check/pipeline.h"

#include <math.h>
#include <stdio.h>

#include "check/sample.h"
#include "os/program.h"

/* Loads grow until the subject takes about this long on one, so that a slow one stops on time. */
static const gint64 LOAD_TIME = 100 * G_TIME_SPAN_MILLISECOND;
static const gint64 TERMINAL_PERIOD = 250 * G_TIME_SPAN_MILLISECOND;
static const gint64 LOG_PERIOD = 10 * G_TIME_SPAN_SECOND;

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
    bool on_terminal;
    gint64 start;
    gint64 last_shown;
} pipeline;

/* A batch, and the case of each of its exchanges. */
typedef struct load {
    fs_batch *batch;
    GArray *results;
} load;

static double seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_TIME_SPAN_SECOND;
}

static void show_progress(pipeline *p, bool is_last)
{
    const double seconds = MAX(seconds_since(p->start), 1e-6);
    const double done = MAX((double)p->next_step / (double)p->extent.steps,
                            p->extent.seconds > 0 ? seconds / p->extent.seconds : 0);
    fprintf(stderr,
            "%sfloatspec: %" G_GUINT64_FORMAT " cases in %.1f s, %.0f a second, %" G_GUINT64_FORMAT
            " failed",
            p->on_terminal ? "\r\033[K" : "", p->cases, seconds, (double)p->cases / seconds,
            p->failures);
    if (!is_last) {
        fprintf(stderr, ", %.0f%% done", floor(100 * MIN(done, 1)));
    }
    fputs(is_last || !p->on_terminal ? "\n" : "", stderr);
    fflush(stderr);
    p->last_shown = g_get_monotonic_time();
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
    return count;
}

static void add_case(const fs_case *drawn, void *context)
{
    load *filled = context;
    fs_result result = {.subject_case = *drawn};
    result.subject_case.request = g_string_chunk_insert(filled->batch->texts, drawn->request);
    result.subject_case.expected = g_string_chunk_insert(filled->batch->texts, drawn->expected);
    g_array_append_val(filled->results, result);
}

static int compare_groups(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const fs_result *)left)->subject_case.group;
    const uintptr_t b = (uintptr_t)((const fs_result *)right)->subject_case.group;
    return (a > b) - (a < b);
}

/* Returns false when there is nothing more to ask. A step may hold many cases, or none. */
static bool fill(pipeline *p, fs_plan_reader *reader, guint size, load *filled)
{
    enum { STEPS_AT_ONCE = 16 };
    const uint64_t stride = p->check->settings->selection.shard_count;
    fs_batch_clear(filled->batch);
    g_array_set_size(filled->results, 0);
    uint64_t step = 0;
    for (uint64_t count;
         filled->results->len < size && (count = claim(p, MIN(size, STEPS_AT_ONCE), &step)) > 0;) {
        for (; count > 0; count--, step += stride) {
            fs_plan_read(reader, step, add_case, filled);
        }
    }
    /* An interpreter is markedly faster on runs of like cases. */
    g_array_sort(filled->results, compare_groups);
    for (guint i = 0; i < filled->results->len; i++) {
        const fs_case *next = &g_array_index(filled->results, fs_result, i).subject_case;
        fs_batch_add(filled->batch, next->request, next->group);
    }
    if (p->check->baseline != NULL) {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&p->lock);
        for (guint i = 0; i < filled->results->len; i++) {
            fs_batch_at(filled->batch, i)->may_die = fs_baseline_foresees_death(
                p->check->baseline, &g_array_index(filled->results, fs_result, i).subject_case);
        }
    }
    return filled->results->len > 0;
}

static void judge_load(pipeline *p, fs_judge *judge, const load *answered, bool is_spent)
{
    fs_result *results = &g_array_index(answered->results, fs_result, 0);
    for (guint i = 0; i < answered->results->len; i++) {
        results[i] = fs_result_of(judge, &results[i].subject_case, fs_batch_at(answered->batch, i),
                                  p->check->settings->require_all);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&p->lock);
    for (guint i = 0; i < answered->results->len; i++) {
        if (results[i].verdict != FS_NOT_RUN || !fs_interrupted()) {
            if (p->check->baseline != NULL) {
                fs_baseline_check(p->check->baseline, p->check->judge, &results[i]);
            }
            fs_results_count(p->check->results, &results[i]);
            fs_sample_add(p->sample, &results[i]);
            p->cases++;
            p->failures += results[i].fault != FS_NO_FAULT && results[i].verdict != FS_KNOWN;
        }
    }
    p->is_spent |= is_spent;
    if (g_get_monotonic_time() - p->last_shown > (p->on_terminal ? TERMINAL_PERIOD : LOG_PERIOD)) {
        show_progress(p, false);
    }
}

static void work(unsigned job, fs_subject *subject, fs_judge *lent, void *context)
{
    (void)job;
    pipeline *p = context;
    /* Any job may use the check's judge under the lock, so none may use it outside. */
    g_autoptr(fs_judge) judge = fs_judge_new(*fs_judge_standard(lent));
    g_autoptr(fs_plan_reader) reader = fs_plan_reader_new(p->plan, judge);
    load loads[2];
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        loads[i] = (load){fs_batch_new(), g_array_new(FALSE, FALSE, sizeof(fs_result))};
    }
    /* Which crashes are met before a family is given up depends on the loads, and a baseline
     * needs the same ones each time. */
    const bool is_paced = p->check->baseline == NULL;
    guint size = is_paced ? 1 : FS_BATCH_SIZE;
    bool more = fill(p, reader, size, &loads[0]);
    if (more) {
        fs_subject_begin(subject, loads[0].batch);
    }
    for (size_t sent = 0; more; sent = !sent) {
        const gint64 start = g_get_monotonic_time();
        more = fill(p, reader, size, &loads[!sent]);
        fs_subject_finish(subject, loads[sent].batch);
        if (more) {
            fs_subject_begin(subject, loads[!sent].batch);
        }
        if (is_paced) {
            size = g_get_monotonic_time() - start < LOAD_TIME ? MIN(2 * size, FS_BATCH_SIZE)
                                                              : MAX(size / 2, 1);
        }
        judge_load(p, judge, &loads[sent], fs_subject_is_spent(subject));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        fs_batch_free(loads[i].batch);
        g_array_unref(loads[i].results);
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
                  .on_terminal = fs_is_terminal(stderr),
                  .start = g_get_monotonic_time()};
    p.last_shown = p.start;
    g_mutex_init(&p.lock);
    const bool started = fs_check_run_jobs(check, work, &p, error);
    g_mutex_clear(&p.lock);
    show_progress(&p, true);
    if (p.is_spent && p.next_step < extent.steps) {
        fs_check_notice(check, "the sweep ended early: the subject could not be restarted again");
    }
    /* Jobs finish in any order, which must not show in the report. */
    g_ptr_array_sort(check->results->tallies, compare_tallies);
    fs_sample_deliver(sample, check->results);
    *reached = MIN(p.next_step, extent.steps);
    return started;
}
