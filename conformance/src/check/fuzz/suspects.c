/* Keeping a quiet fault apart from a loud one of the same operation, by the edges that it needs. */
#include "check/fuzz/campaign.h"
#include "diagnose/shrink_candidates.h"
#include "os/program.h"
#include "protocol/relatives.h"

enum { MOST_KEPT = 20000, CASES_OF_A_SUSPECT = 8, MOST_NEIGHBOURS = 100 };

/* A crash is told apart by its stack, and what is missing is missing on every path. */
static bool is_wrong_reply(const fs_result *result)
{
    return result->fault == FS_WRONG_VALUE || result->fault == FS_WRONG_EXCEPTION ||
           result->fault == FS_WORDING;
}

static void keep_failure(fs_campaign *campaign, const fs_result *failure, uint32_t place)
{
    if (g_hash_table_size(campaign->suspected) < MOST_KEPT &&
        !g_hash_table_contains(campaign->suspected, failure->asked->request)) {
        fs_result *kept = g_memdup2(failure, sizeof *failure);
        kept->asked = fs_case_copy(campaign->check->judge, failure->asked);
        kept->actual = g_string_chunk_insert(campaign->check->results->texts, failure->actual);
        kept->place = place;
        g_hash_table_insert(campaign->suspected, (char *)kept->asked->request, kept);
    }
}

/* Asks each failing case of the input alone, to learn which of them reach a suspect. */
static void trace_failures(fs_fuzz_job *job)
{
    fs_campaign *campaign = job->campaign;
    for (guint i = 0; i < job->results->len; i++) {
        const fs_case *one = fs_result_at(job->results, i)->asked;
        if (!is_wrong_reply(fs_result_at(job->results, i))) {
            continue;
        }
        const fs_result alone = fs_trace_case(job, one);
        if (is_wrong_reply(&alone)) {
            fs_suspect_edges(campaign->edges, job->other_trace, job->trace, one->operation);
            const uint32_t place = fs_suspect_in(campaign->edges, job->other_trace);
            if (place != 0) {
                keep_failure(campaign, &alone, place);
            }
        }
    }
}

void fs_follow_failures(fs_fuzz_job *job)
{
    const bool is_rare = fs_trace_is_rare(job->campaign->edges, job->trace);
    if (is_rare) {
        trace_failures(job);
    }
    if (fs_weigh_trace(job->campaign->edges, job->trace, job->results) && !is_rare) {
        trace_failures(job);
    }
}

uint32_t fs_place_of(const fs_case *one, void *context)
{
    fs_fuzz_job *job = context;
    const fs_edges *edges = job->campaign->edges;
    if (fs_interrupted() || !fs_open_fuzz_subject(job, -1, NULL)) {
        return 0;
    }
    fs_trace_case(job, one);
    return fs_suspect_in(edges, job->other_trace);
}

/* A suspect may have been reached so seldom that a common fault always came with it. Cases like
 * the failure give more evidence. */
static void try_neighbours(fs_fuzz_job *job, const fs_case *failed)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    fs_add_neighbours(fs_case_request(failed), lines);
    g_ptr_array_extend_and_steal(lines, fs_shrink_candidates(fs_case_request(failed)));
    fs_judge_forget(job->judge);
    for (guint i = 0; i < lines->len; i += 1 + lines->len / MOST_NEIGHBOURS) {
        const fs_case *near = fs_case_from_reference(job->judge, lines->pdata[i], NULL);
        if (near != NULL && fs_case_can_fail(near) && !fs_is_costly(fs_case_request(near))) {
            const fs_result result = fs_trace_case(job, near);
            g_array_append_vals(g_array_set_size(job->results, 0), &result, 1);
            fs_weigh_trace(job->campaign->edges, job->other_trace, job->results);
        }
    }
}

static int by_length(const void *left, const void *right)
{
    const char *a = ((const fs_result *)left)->asked->request;
    const char *b = ((const fs_result *)right)->asked->request;
    return strlen(a) != strlen(b) ? (strlen(a) < strlen(b) ? -1 : 1) : strcmp(a, b);
}

static guint count_up(GHashTable *counts, uint32_t place)
{
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(place))) + 1;
    g_hash_table_insert(counts, GUINT_TO_POINTER(place), GUINT_TO_POINTER(count));
    return count;
}

/* After an interrupt the subject cannot be asked, so the place that a case was kept for stands. */
static uint32_t final_place(fs_fuzz_job *job, const fs_result *failure)
{
    return !fs_interrupted()                                     ? fs_place_of(failure->asked, job)
           : fs_is_suspect(job->campaign->edges, failure->place) ? failure->place
                                                                 : 0;
}

void fs_settle_suspects(fs_fuzz_job *job)
{
    fs_campaign *campaign = job->campaign;
    GArray *kept = campaign->check->results->kept;
    g_autoptr(GList) failures =
        g_list_sort(g_hash_table_get_values(campaign->suspected), by_length);
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    for (const GList *link = failures; link != NULL && !fs_interrupted(); link = link->next) {
        const fs_result *failure = link->data;
        const uint32_t place = final_place(job, failure);
        if (place != 0 && count_up(tried, place) <= CASES_OF_A_SUSPECT) {
            try_neighbours(job, failure->asked);
        }
    }
    for (guint i = 0; i < kept->len; i++) {
        fs_result *result = fs_result_at(kept, i);
        if (result->verdict == FS_FAIL && is_wrong_reply(result)) {
            const fs_result *same =
                g_hash_table_lookup(campaign->suspected, result->asked->request);
            result->place = final_place(job, same != NULL ? same : result);
        }
    }
    /* Each of these was asked a second time, and is counted for that. */
    for (const GList *link = failures; link != NULL; link = link->next) {
        fs_result *failure = link->data;
        failure->place = final_place(job, failure);
        if (failure->place != 0 && count_up(added, failure->place) <= CASES_OF_A_SUSPECT) {
            fs_check_drawn(campaign->check, failure);
            g_array_append_vals(kept, failure, 1);
        }
    }
}
