/* One job's processes of the subject, and how an input is run on them. */
#include <errno.h>

#include "base/files.h"
#include "base/text_hash.h"
#include "check/fuzz/campaign.h"
#include "os/program.h"
#include "protocol/relatives.h"

/* The crashes of one operation may take a twentieth of the time so far, and those of all a quarter.
 * Past that it is left out for a while, so that a fault which crashes often does not use up the
 * run. */
enum { PART_FOR_ONE = 20, PART_FOR_ALL = 4, RUNS_FOR_A_RERUN = 16 };

fs_fuzz_job *fs_fuzz_job_new(fs_campaign *campaign)
{
    fs_fuzz_job *job = g_new(fs_fuzz_job, 1);
    *job = (fs_fuzz_job){campaign,
                         .judge = fs_judge_new(*fs_judge_standard(campaign->check->judge)),
                         .reader = fs_input_reader_new(),
                         .batch = fs_batch_new(),
                         .cases = g_ptr_array_new(),
                         .results = g_array_new(FALSE, FALSE, sizeof(fs_result)),
                         .trace = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .other_trace = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return job;
}

void fs_fuzz_job_free(fs_fuzz_job *job)
{
    g_clear_pointer(&job->subjects[0], fs_subject_close);
    g_clear_pointer(&job->subjects[1], fs_subject_close);
    g_clear_pointer(&job->oracle, fs_subject_close);
    g_clear_pointer(&job->map, fs_shared_memory_free);
    fs_judge_free(job->judge);
    fs_input_reader_free(job->reader);
    fs_batch_free(job->batch);
    g_ptr_array_unref(job->cases);
    g_array_unref(job->results);
    g_array_unref(job->trace);
    g_array_unref(job->other_trace);
    g_free(job);
}

static void take_request(const char *line, const fs_group *group, void *context)
{
    const fs_fuzz_job *job = context;
    const fs_campaign *campaign = job->campaign;
    if ((line = fs_request_in_suite(job->judge, line)) == NULL) {
        return;
    }
    const fs_case sketch = {line, .operation = fs_operation_of(line), .group = group};
    if (!fs_selection_admits(&campaign->check->settings->selection, &sketch)) {
        return;
    }
    fs_case *one = fs_case_to_draw(job->judge, line, group);
    if (one != NULL && !fs_is_costly(fs_case_request(one)) &&
        (fs_case_can_fail(one) || fs_reasons[one->not_checked].is_a_lack)) {
        fs_case_limit_to_edition(one, campaign->check->known_edition);
        g_ptr_array_add(job->cases, one);
    }
}

static void read_input(fs_fuzz_job *job, const uint8_t *bytes, size_t size)
{
    fs_judge_forget(job->judge);
    g_ptr_array_set_size(job->cases, 0);
    fs_read_fuzz_input(job->reader, bytes, size, take_request, job);
}

bool fs_input_is_selected(fs_fuzz_job *job, const uint8_t *bytes, size_t size)
{
    read_input(job, bytes, size);
    return job->cases->len > 0;
}

bool fs_input_expects_a_value(const fs_fuzz_job *job)
{
    bool any = false;
    for (guint i = 0; i < job->cases->len; i++) {
        any |= g_str_has_prefix(fs_case_at(job->cases, i)->expected, "ok");
    }
    return any;
}

static bool is_to_be_asked(const fs_case *one, const void *context)
{
    const fs_campaign *campaign = context;
    const gint64 lost = campaign->time_lost[one->operation - fs_operations];
    return one->not_checked == FS_IS_CHECKED &&
           (lost == 0 || lost < (g_get_monotonic_time() - campaign->start) /
                                    MAX(PART_FOR_ONE, PART_FOR_ALL * campaign->deadly_operations));
}

static void drop_unasked(fs_fuzz_job *job, bool counts)
{
    fs_campaign *campaign = job->campaign;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    for (guint i = 0; counts && i < job->cases->len; i++) {
        if (fs_case_at(job->cases, i)->not_checked != FS_IS_CHECKED) {
            fs_check_pass_over(campaign->check, fs_case_at(job->cases, i));
        }
    }
    fs_keep_cases(job->cases, is_to_be_asked, campaign);
}

bool fs_open_fuzz_subject(fs_fuzz_job *job, int comparisons, GError **error)
{
    const fs_engine_options *engine = &job->campaign->engine;
    fs_subject **subject = &job->subjects[comparisons >= 0];
    if (*subject != NULL) {
        return !fs_subject_is_spent(*subject) || fs_fail(error, "the subject did not restart");
    }
    if (job->map == NULL &&
        (job->map = fs_shared_memory_new(engine->map_size, &job->map_id)) == NULL) {
        return fs_fail(error, "cannot make shared memory: %s", g_strerror(errno));
    }
    fs_subject_spec spec = job->campaign->check->spec;
    const char *preloaded = g_getenv("LD_PRELOAD");
    g_autofree char *added =
        comparisons >= 0
            ? g_strdup_printf("__AFL_CMPLOG_SHM_ID=%d\nLD_PRELOAD=%s %s/pointer_probe", comparisons,
                              preloaded != NULL ? preloaded : "", engine->directory)
            : g_strdup_printf("__AFL_SHM_ID=%d", job->map_id);
    g_autofree char *usual = g_strjoinv("\n", spec.variables);
    g_autofree char *all =
        g_strdup_printf("%s\n%s\nAFL_MAP_SIZE=%zu", usual, added, engine->map_size);
    G_GNUC_UNUSED g_auto(GStrv) variables = spec.variables = g_strsplit(all, "\n", -1);
    *subject = fs_subject_open(&spec, error);
    return *subject != NULL;
}

static void ask(fs_subject *subject, fs_batch *batch, const fs_case *const *cases, guint count)
{
    fs_batch_clear(batch);
    for (guint i = 0; i < count; i++) {
        fs_batch_add_case(batch, cases[i], NULL)->may_die = true;
    }
    fs_subject_ask(subject, batch);
}

static void ask_with_trace(fs_fuzz_job *job, fs_batch *batch, const fs_case *const *cases,
                           guint count, GArray *trace)
{
    const size_t size = job->campaign->engine.map_size;
    memset(job->map, 0, size);
    ask(job->subjects[0], batch, cases, count);
    fs_take_trace(job->map, size, trace);
}

fs_result fs_trace_case(fs_fuzz_job *job, const fs_case *one)
{
    const fs_exchange *exchange = NULL;
    memset(job->map, 0, job->campaign->engine.map_size);
    exchange = fs_subject_try_one(job->subjects[0], one->request);
    fs_take_trace(job->map, job->campaign->engine.map_size, job->other_trace);
    return fs_judge_exchange(one, exchange, job->campaign->check->settings->require_all);
}

/* Where the oracle has an answer, that is the expected one. */
static bool ask_oracle(fs_fuzz_job *job, GError **error)
{
    ask(job->oracle, job->batch, (const fs_case *const *)job->cases->pdata, job->cases->len);
    for (guint i = 0; i < job->cases->len; i++) {
        const fs_exchange *exchange = fs_batch_at(job->batch, i);
        const fs_case *one = fs_case_at(job->cases, i);
        if (exchange->outcome != FS_ANSWERED) {
            return fs_interrupted() ||
                   fs_fail(error, "the oracle gave no answer: %s", exchange->detail);
        }
        fs_case *asked = fs_case_from_reply(one, exchange->reply);
        job->cases->pdata[i] = asked != NULL ? asked : (void *)one;
    }
    return true;
}

/* Leaves in job->cases those that the subject lived through. Returns whether that is all. */
static bool judge_cases(fs_fuzz_job *job, gint64 time)
{
    fs_campaign *campaign = job->campaign;
    guint survivors = 0;
    gint64 deaths = 0;
    for (guint i = 0; i < job->cases->len; i++) {
        deaths += fs_batch_at(job->batch, i)->outcome != FS_ANSWERED;
    }
    g_array_set_size(job->results, 0);
    for (guint i = 0; i < job->cases->len; i++) {
        const fs_case *one = fs_case_at(job->cases, i);
        const fs_exchange *exchange = fs_batch_at(job->batch, i);
        const fs_result result =
            fs_judge_exchange(one, exchange, campaign->check->settings->require_all);
        if (exchange->outcome != FS_NOT_ASKED) {
            g_array_append_val(job->results, result);
        }
        if (exchange->outcome == FS_ANSWERED) {
            job->cases->pdata[survivors++] = (void *)one;
        } else {
            g_mutex_lock(&campaign->lock);
            gint64 *lost = &campaign->time_lost[one->operation - fs_operations];
            campaign->deadly_operations += *lost == 0;
            *lost += 1 + time / MAX(deaths, 1);
            g_mutex_unlock(&campaign->lock);
        }
    }
    const bool all_lived = survivors == job->cases->len;
    g_ptr_array_set_size(job->cases, (gint)survivors);
    return all_lived;
}

static void count_results(fs_fuzz_job *job)
{
    fs_campaign *campaign = job->campaign;
    for (guint i = 0; i < job->results->len; i++) {
        fs_result *result = fs_result_at(job->results, i);
        fs_check_drawn(campaign->check, result);
        fs_sample_add(campaign->sample, result);
        campaign->failures += result->fault != FS_NO_FAULT && result->verdict != FS_KNOWN;
    }
    campaign->start = campaign->inputs == 0 ? g_get_monotonic_time() : campaign->start;
    campaign->cases += job->results->len;
    fs_progress_add(campaign->progress, job->results->len);
    if (campaign->inputs++ % 64 == 0) {
        g_autoptr(GString) note = g_string_new(NULL);
        fs_say_count(note, fs_edge_count(campaign->edges), "edge");
        fs_say_count(g_string_append(note, " reached, "), campaign->failures, "failure");
        fs_progress_note(campaign->progress, note->str);
    }
}

static void save_input(const char *directory, const uint8_t *bytes, size_t size)
{
    g_autofree char *name = g_compute_checksum_for_data(G_CHECKSUM_SHA1, bytes, size);
    g_autofree char *path = g_build_filename(directory, name, NULL);
    fs_write_file(path, (const char *)bytes, size, NULL);
}

bool fs_run_fuzz_input(fs_fuzz_job *job, const uint8_t *bytes, size_t size, GError **error)
{
    fs_campaign *campaign = job->campaign;
    job->new_edge = 0;
    read_input(job, bytes, size);
    drop_unasked(job, true);
    if (!fs_open_fuzz_subject(job, -1, error) || (job->oracle != NULL && !ask_oracle(job, error))) {
        return false;
    }
    const fs_case *const *cases = (const fs_case *const *)job->cases->pdata;
    g_autoptr(fs_batch) again = NULL;
    const gint64 start = g_get_monotonic_time();
    ask_with_trace(job, job->batch, cases, job->cases->len, job->trace);
    /* The trace of a crash holds the start of the next process. */
    if (!judge_cases(job, g_get_monotonic_time() - start)) {
        ask_with_trace(job, again = fs_batch_new(), cases, job->cases->len, job->trace);
    }
    g_mutex_lock(&campaign->lock);
    const bool is_rerun = campaign->inputs % RUNS_FOR_A_RERUN == 0 ||
                          fs_new_edge_in(campaign->edges, job->trace) != 0;
    g_mutex_unlock(&campaign->lock);
    if (is_rerun) {
        again = again != NULL ? again : fs_batch_new();
        ask_with_trace(job, again, cases, job->cases->len, job->other_trace);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    if (is_rerun) {
        fs_learn_noise(campaign->edges, job->trace, job->other_trace);
    }
    job->new_edge = is_rerun ? fs_new_edge_in(campaign->edges, job->trace) : 0;
    const bool has_news = job->new_edge != 0;
    if (has_news && campaign->options->corpus != NULL) {
        save_input(campaign->options->corpus, bytes, size);
    }
    if (has_news && campaign->pass != FS_FUZZES) {
        g_autofree char *seeds = g_build_filename(campaign->engine.directory, "seeds", NULL);
        g_autofree char *share = g_strdup_printf("%s-%u", seeds, job->number);
        save_input(seeds, bytes, size);
        if (job->adds_to_its_share) {
            save_input(share, bytes, size);
        }
    }
    count_results(job);
    fs_follow_failures(job);
    return true;
}

/* Comparisons are logged only for a raw input, since only there can they be traced to its bytes. */
bool fs_log_comparisons(fs_fuzz_job *job, const fs_target *target, const uint8_t *bytes,
                        size_t size, GError **error)
{
    if (!fs_fuzz_input_is_raw(bytes, size)) {
        return true;
    }
    if (!fs_open_fuzz_subject(job, target->comparisons, error)) {
        return false;
    }
    read_input(job, bytes, size);
    drop_unasked(job, false);
    ask(job->subjects[1], job->batch, (const fs_case *const *)job->cases->pdata, job->cases->len);
    return true;
}

/* The faults that a baseline knows are no news, and neither are the paths to them. */
static void clear_known_paths(fs_fuzz_job *job)
{
    fs_campaign *campaign = job->campaign;
    enum { AT_ONCE = 256 };
    const GPtrArray *known = fs_known_cases(campaign->check->known_faults);
    for (guint i = job->number * AT_ONCE; i < known->len; i += campaign->job_count * AT_ONCE) {
        ask_with_trace(job, job->batch, (const fs_case *const *)known->pdata + i,
                       MIN(AT_ONCE, known->len - i), job->trace);
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
        fs_acquit_edges(campaign->edges, job->trace);
    }
}

void *fs_run_fuzz_job(void *data)
{
    fs_fuzz_job *job = data;
    fs_campaign *campaign = job->campaign;
    g_autoptr(GError) error = NULL;
    if (fs_open_fuzz_subject(job, -1, &error) && campaign->oracle.argv != NULL &&
        job->oracle == NULL) {
        job->oracle = fs_subject_open(&campaign->oracle, &error);
    }
    if (error == NULL && campaign->is_first_pass && campaign->check->known_faults != NULL) {
        clear_known_paths(job);
    }
    static void (*const passes[])(fs_fuzz_job *, GError **) = {
        [FS_SOLVES] = fs_solve, [FS_DRAWS] = fs_draw_inputs, [FS_FUZZES] = fs_serve_engine};
    passes[campaign->pass](job, &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    if (campaign->error == NULL && !fs_interrupted()) {
        campaign->error = g_steal_pointer(&error);
    }
    return NULL;
}
