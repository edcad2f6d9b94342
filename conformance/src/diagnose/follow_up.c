#include "diagnose/follow_up.h"

#include "os/program.h"

enum { TIMEOUTS = 4 };

struct fs_follow_up {
    fs_diagnosis *diagnosis;
    GHashTable *results; /* from a line to its fs_result, which is FS_NOT_RUN until asked */
    GStringChunk *texts;
    fs_batch *batch;
    int allowance;
    int cost_of_a_timeout;
    bool has_hung[FS_MAX_OPERATIONS]; /* in a run, such an operation is left alone */
    size_t asked;
    gint64 waited; /* for the subject's replies */
};

/* NULL if the line has no case. */
static fs_result *entry_of(fs_follow_up *follow_up, const char *line)
{
    void *found = NULL;
    if (g_hash_table_lookup_extended(follow_up->results, line, NULL, &found)) {
        return found;
    }
    const fs_case *one = fs_case_from_reference(follow_up->diagnosis->judge, line, NULL);
    char *kept = one != NULL ? (char *)one->request : g_string_chunk_insert(follow_up->texts, line);
    fs_result *entry = NULL;
    /* A finding of the C API never shrinks to Python code. */
    if (one != NULL && fs_case_can_fail(one) &&
        fs_is_in_suite(fs_judge_standard(one->judge), one->operation, one->route)) {
        entry = g_new(fs_result, 1);
        *entry = (fs_result){one, FS_NOT_RUN, .fault = FS_NO_FAULT};
    }
    g_hash_table_insert(follow_up->results, kept, entry);
    return entry;
}

static const char *keep(fs_follow_up *follow_up, const char *text)
{
    return text != NULL ? g_string_chunk_insert(follow_up->texts, text) : NULL;
}

static void note_hang(fs_follow_up *follow_up, const fs_result *result, bool has_hung)
{
    follow_up->has_hung[result->asked->operation - fs_operations] |=
        has_hung && !follow_up->diagnosis->is_sweep;
}

/* A user's vector may expect what the reference does not. The entry then is no failure. */
static void remember(fs_follow_up *follow_up, const fs_result *failure)
{
    fs_result *entry = entry_of(follow_up, failure->asked->request);
    if (entry == NULL) {
        return;
    }
    /* In text a hang comes of a huge width, and fs_is_costly keeps those away. */
    note_hang(follow_up, failure,
              failure->fault == FS_HUNG && !fs_takes_a_spec(failure->asked->operation));
    const fs_case *own = entry->asked;
    if (failure->fault < FS_WRONG_VALUE || fs_judge_reply(own, failure->actual) == failure->fault) {
        *entry = (fs_result){own,
                             failure->verdict,
                             failure->fault,
                             failure->actual,
                             .detail = failure->detail,
                             .weight = 1,
                             .place = failure->place};
    }
}

fs_follow_up *fs_follow_up_new(fs_diagnosis *diagnosis, int crashes)
{
    fs_follow_up *follow_up = g_new(fs_follow_up, 1);
    *follow_up = (fs_follow_up){diagnosis,
                                g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                                g_string_chunk_new(1 << 16),
                                fs_batch_new(),
                                diagnosis->spec != NULL ? crashes : 0,
                                .cost_of_a_timeout = crashes / TIMEOUTS};
    const GArray *kept = diagnosis->results->kept;
    for (guint i = 0; i < kept->len; i++) {
        if (g_array_index(kept, fs_result, i).fault != FS_NO_FAULT) {
            remember(follow_up, &g_array_index(kept, fs_result, i));
        }
    }
    return follow_up;
}

void fs_follow_up_free(fs_follow_up *follow_up)
{
    g_hash_table_unref(follow_up->results);
    g_string_chunk_free(follow_up->texts);
    fs_batch_free(follow_up->batch);
    g_free(follow_up);
}

bool fs_follow_up_can_ask(fs_follow_up *follow_up)
{
    follow_up->diagnosis->ran_out_of_time =
        follow_up->waited > FS_DIAGNOSIS_SECONDS * G_TIME_SPAN_SECOND;
    return follow_up->allowance > 0 && !follow_up->diagnosis->ran_out_of_time &&
           !fs_interrupted() && fs_diagnosis_subject(follow_up->diagnosis) != NULL;
}

size_t fs_follow_up_count(const fs_follow_up *follow_up)
{
    return follow_up->asked;
}

const fs_case *fs_follow_up_case(fs_follow_up *follow_up, const char *line)
{
    const fs_result *entry = entry_of(follow_up, line);
    return entry != NULL ? entry->asked : NULL;
}

void fs_follow_up_ask_all(fs_follow_up *follow_up, const char *const *lines, size_t count)
{
    fs_diagnosis *diagnosis = follow_up->diagnosis;
    fs_batch_clear(follow_up->batch);
    for (size_t i = 0; i < count; i++) {
        const fs_result *entry = entry_of(follow_up, lines[i]);
        if (entry != NULL && entry->actual == NULL &&
            !follow_up->has_hung[entry->asked->operation - fs_operations]) {
            fs_batch_add(follow_up->batch, lines[i],
                         diagnosis->is_sweep ? NULL : entry->asked->operation);
        }
    }
    if (follow_up->batch->exchanges->len == 0 || !fs_follow_up_can_ask(follow_up)) {
        return;
    }
    const gint64 start = g_get_monotonic_time();
    fs_subject_ask(diagnosis->subject, follow_up->batch);
    follow_up->waited += g_get_monotonic_time() - start;
    for (guint i = 0; i < follow_up->batch->exchanges->len; i++, follow_up->asked++) {
        const fs_exchange *exchange = fs_batch_at(follow_up->batch, i);
        fs_result *entry = entry_of(follow_up, exchange->request);
        follow_up->allowance -= exchange->outcome == FS_TIMED_OUT ? follow_up->cost_of_a_timeout
                                                                  : exchange->outcome == FS_DIED;
        note_hang(follow_up, entry, exchange->outcome == FS_TIMED_OUT);
        *entry = fs_judge_exchange(entry->asked, exchange, diagnosis->require_all);
        entry->actual = keep(follow_up, entry->actual);
        entry->detail = keep(follow_up, entry->detail);
        if (entry->fault != FS_NO_FAULT && diagnosis->review != NULL) {
            diagnosis->review(entry, diagnosis->review_context);
        }
    }
}

const fs_result *fs_follow_up_ask(fs_follow_up *follow_up, const char *line)
{
    fs_follow_up_ask_all(follow_up, &line, 1);
    const fs_result *entry = entry_of(follow_up, line);
    return entry != NULL && entry->verdict != FS_NOT_RUN ? entry : NULL;
}
