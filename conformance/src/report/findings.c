/* From the results of a run to a report: which case shows a finding in each group. */
#include <pyfloat/profile.h>

#include "protocol/python.h"
#include "report/model.h"

/* The failures of one finding in one group. */
typedef struct cluster {
    const fs_result *simplest;
    size_t complexity;
    uint64_t count;
    uint64_t following;
    unsigned shared;
} cluster;

static bool shows_it_better(const fs_result *result, size_t complexity, const cluster *so_far)
{
    const fs_result *other = so_far->simplest;
    if (result->fault != other->fault) {
        return result->fault < other->fault;
    }
    if (result->weight == 0 || result->follows != other->follows) {
        return !result->follows;
    }
    if (complexity != so_far->complexity) {
        return complexity < so_far->complexity;
    }
    return strcmp(result->asked->request, other->asked->request) < 0;
}

static bool have_one_answer(const fs_result *a, const fs_result *b)
{
    const size_t length = fs_answer_length(a->actual);
    return length == fs_answer_length(b->actual) && strncmp(a->actual, b->actual, length) == 0;
}

/* `clusters` owns them, in order of first appearance; `by_key` finds them. */
static void add_failure(GPtrArray *clusters, GHashTable *by_key, const fs_result *result,
                        bool is_gated)
{
    const fs_case *failed = result->asked;
    /* The list of a gate's changes is in the order of their source, and its first is an example. */
    const size_t complexity = fs_case_complexity(
        failed->request, is_gated && result->verdict != FS_KNOWN ? "" : failed->expected);
    char *key = g_strdup_printf("%d\n%s\n%s", result->verdict == FS_KNOWN, result->finding,
                                failed->group->name);
    cluster *found = g_hash_table_lookup(by_key, key);
    if (found == NULL) {
        found = g_new(cluster, 1);
        *found = (cluster){result, complexity, .shared = ~0U};
        g_ptr_array_add(clusters, found);
    }
    g_hash_table_insert(by_key, key, found);
    found->shared &= fs_symptoms_of(result) &
                     (have_one_answer(result, found->simplest) ? ~0U : ~(unsigned)FS_ONE_ANSWER);
    if (shows_it_better(result, complexity, found)) {
        found->simplest = result;
        found->complexity = complexity;
    }
    found->count += result->weight;
    found->following += result->follows ? result->weight : 0;
}

/* Where the example does without a function that the subject lacks, so does its neighbour. */
static void spell_nearest(const fs_result *nearest, const char *example, GString *python,
                          GString *answer)
{
    if (nearest != NULL && (nearest->asked->route == NULL || nearest->asked->route->is_c_api)) {
        const fs_request *request = fs_case_request(nearest->asked);
        const char *defining = request->operation->expressions[request->count];
        fs_python_request(python, request, FS_AS_LITERALS,
                          strncmp(example, defining, strcspn(defining, "(")) != 0);
        fs_python_reply(answer, request->operation, nearest->actual, false);
    }
}

static void add_cluster(fs_report *report, const fs_report_input *input, const cluster *failures)
{
    const fs_result *result = failures->simplest;
    const fs_case *failed = result->asked;
    fs_finding finding = {.id = result->finding, .known = result->verdict == FS_KNOWN};
    if (result->cause != NULL) {
        finding.cause = result->cause->name;
        finding.mistake = result->cause->mistake;
    }

    g_autoptr(GString) python = g_string_new(NULL);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    g_autoptr(GString) actual = g_string_new(NULL);
    g_autoptr(GString) nearest_python = g_string_new(NULL);
    g_autoptr(GString) nearest_answer = g_string_new(NULL);
    const bool confirmed = input->reproduce(result, python, script, input->reproduce_context);
    /* A reflected method may return one value where the operation itself gives a tuple. */
    fs_operation shown = *failed->operation;
    shown.flags &= shown.reflected != NULL ? ~(unsigned)FS_TUPLE_RESULT : ~0U;
    fs_python_reply(expected, &shown, failed->expected, result->fault == FS_WORDING);
    fs_python_reply(actual, &shown, result->actual, true);
    spell_nearest(result->nearest, python->str, nearest_python, nearest_answer);
    const fs_example example = {.group = failed->group->name,
                                .why = failed->group->why,
                                .count = failures->count,
                                .fault = result->fault,
                                .rule = fs_result_rule(result),
                                .request = failed->request,
                                .expected = failed->expected,
                                .actual = result->actual,
                                .python = python->str,
                                .script = script->str,
                                .plain_is_right = result->plain_is_right,
                                .confirmed = confirmed,
                                .expected_python = expected->str,
                                .actual_python = actual->str,
                                .detail = result->detail,
                                .shrunk = result->weight == 0,
                                .nearest_python = nearest_python->str,
                                .nearest_answer = nearest_answer->str,
                                .shared = failures->shared,
                                .following = failures->following};
    fs_report_add_example(report, &finding, &example);
}

static void add_results(fs_report *report, const fs_report_input *input)
{
    g_autoptr(GPtrArray) clusters = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GArray *kept = input->results->kept;
    for (guint i = 0; i < kept->len; i++) {
        const fs_result *result = &g_array_index(kept, fs_result, i);
        const char *operation = result->asked->operation->name;
        if (result->waiver != NULL && result->weight > 0) {
            fs_report_add_gap(report, report->waived, result->waiver, result->weight);
        }
        if (result->verdict == FS_UNSUPPORTED) {
            fs_report_add_gap(report, report->unsupported, operation, result->weight);
        } else if (result->fault != FS_NO_FAULT) {
            if (result->finding != NULL) { /* else it is not shown, or is another bug's */
                add_failure(clusters, by_key, result, input->baseline != NULL);
            }
        } else if (result->verdict != FS_PASS) {
            fs_report_add_gap(report, report->not_run, operation, result->weight);
        }
    }
    for (guint i = 0; i < clusters->len; i++) {
        add_cluster(report, input, clusters->pdata[i]);
    }
}

fs_report *fs_report_new(const fs_report_input *input)
{
    fs_report *report = fs_report_new_empty();
    report->subject = fs_report_line(report, input->subject);
    report->profile = pf_profile_name(input->standard.profile);
    report->level = input->standard.level;
    report->knows_by_fault = input->knows_by_fault;
    report->available = input->available;
    report->fails_on_a_lack = input->fails_on_a_lack;
    memcpy(report->not_checked, input->results->not_checked, sizeof report->not_checked);
    report->hash_bits = input->standard.declared_hash.modulus != 0 ? 0 : input->standard.hash_bits;
    report->complete = input->complete;
    report->selection = fs_report_line(report, input->fingerprint);
    report->shard = MAX(input->selection->shard, 1);
    report->shard_count = MAX(input->selection->shard_count, 1);
    for (guint i = 0; i < input->notices->len; i++) {
        fs_report_add_text(report, report->notices, input->notices->pdata[i]);
    }
    for (guint i = 0; i < input->narrowed_by->len; i++) {
        fs_report_add_text(report, report->narrowed_by, input->narrowed_by->pdata[i]);
    }
    for (guint i = 0; i < input->results->tallies->len; i++) {
        const fs_tally *tally = input->results->tallies->pdata[i];
        fs_group_row row = {tally->group->name, tally->area, tally->group->rule, {0}};
        fs_counts_add(row.counts, tally->counts);
        fs_report_add_group(report, &row);
    }
    add_results(report, input);

    for (fs_drift_kind kind = 0; input->baseline != NULL && kind < FS_DRIFT_KIND_COUNT; kind++) {
        const GArray *changes = fs_baseline_changes(input->baseline, kind);
        report->baseline = fs_report_line(report, input->baseline_path);
        for (guint i = 0; i < changes->len; i++) {
            fs_report_add_change(report, kind, g_array_index(changes, fs_change, i));
        }
    }
    fs_report_sort(report);
    return report;
}
