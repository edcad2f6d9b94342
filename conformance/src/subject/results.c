#include "subject/results.h"

#include "subject/reported_crash.h"
#include "subject/sanitizer.h"

const char *const fs_verdict_names[FS_VERDICT_COUNT] = {"pass",        "fail",  "crash",  "timeout",
                                                        "unsupported", "known", "not_run"};

fs_results *fs_results_new(void)
{
    fs_results *results = g_new(fs_results, 1);
    *results = (fs_results){.tallies = g_ptr_array_new_with_free_func(g_free),
                            .kept = g_array_new(FALSE, FALSE, sizeof(fs_result)),
                            .tally_of_group = g_hash_table_new(NULL, NULL),
                            .texts = g_string_chunk_new(1 << 16)};
    return results;
}

void fs_results_free(fs_results *results)
{
    g_ptr_array_unref(results->tallies);
    g_array_unref(results->kept);
    g_hash_table_unref(results->tally_of_group);
    g_string_chunk_free(results->texts);
    g_free(results);
}

fs_result fs_judge_exchange(const fs_case *asked, const fs_exchange *exchange, bool require_all)
{
    static const fs_result unanswered[] = {
        [FS_DIED] = {.verdict = FS_CRASH, .fault = FS_CRASHED, .actual = "crash"},
        [FS_TIMED_OUT] = {.verdict = FS_TIMEOUT, .fault = FS_HUNG, .actual = "timeout"},
        [FS_NOT_ASKED] = {.verdict = FS_NOT_RUN, .fault = FS_NO_FAULT, .actual = "not-run"},
    };
    const fs_exchange told = fs_with_reported_crash(exchange);
    exchange = &told;
    fs_result result = unanswered[exchange->outcome];
    result.asked = asked;
    result.detail = exchange->detail;
    result.weight = 1;
    if (exchange->outcome != FS_ANSWERED) {
        result.place = exchange->outcome == FS_DIED ? fs_place_of_crash(exchange->detail) : 0;
        return result;
    }
    result.actual = exchange->reply;
    if (strcmp(exchange->reply, "unsupported") == 0 && !(require_all && fs_case_can_fail(asked))) {
        result.verdict = FS_UNSUPPORTED;
        result.fault = FS_NO_FAULT;
    } else {
        result.fault = fs_judge_reply(asked, exchange->reply);
        result.verdict = result.fault == FS_NO_FAULT ? FS_PASS : FS_FAIL;
    }
    return result;
}

void fs_results_count(fs_results *results, const fs_result *result)
{
    const fs_group *group = result->asked->group;
    const char *area = fs_area_of(result->asked->operation, result->asked->request);
    fs_tally *tally = g_hash_table_lookup(results->tally_of_group, group);
    if (tally == NULL) {
        tally = g_new0(fs_tally, 1);
        tally->group = group;
        tally->area = area;
        g_ptr_array_add(results->tallies, tally);
        g_hash_table_insert(results->tally_of_group, (void *)group, tally);
    }
    tally->area = fs_earlier_area(tally->area, area);
    tally->counts[result->verdict]++;
    const bool died = result->fault == FS_CRASHED || result->fault == FS_HUNG;
    results->any_answered =
        results->any_answered ||
        (!died && result->verdict != FS_NOT_RUN && fs_case_can_fail(result->asked) &&
         g_strcmp0(result->actual, "unsupported") != 0);
    results->any_supported |= died || results->any_answered;
}

const char *fs_result_rule(const fs_result *failure)
{
    const fs_group *group = failure->asked->group;
    if (group != NULL && *group->rule != '\0' && fs_rule_find(group->rule) == NULL) {
        return group->rule;
    }
    const bool has_reply = failure->fault != FS_CRASHED && failure->fault != FS_HUNG;
    return fs_rule_broken_by(failure->asked, has_reply ? failure->actual : NULL)->id;
}

uint64_t fs_results_total(const fs_results *results, fs_verdict verdict)
{
    uint64_t total = 0;
    for (guint i = 0; i < results->tallies->len; i++) {
        total += ((const fs_tally *)results->tallies->pdata[i])->counts[verdict];
    }
    return total;
}
