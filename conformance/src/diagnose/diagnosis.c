#include "diagnose/diagnosis.h"

#include "diagnose/cluster.h"
#include "diagnose/confirm_cause.h"
#include "diagnose/route_blame.h"
#include "os/program.h"
#include "protocol/python.h"

/* How many the search for causes and simpler cases may provoke. */
enum { CRASHES_IN_A_RUN = 20, CRASHES_IN_A_SWEEP = 200 };

fs_subject *fs_diagnosis_subject(fs_diagnosis *d)
{
    if (d->subject != NULL && fs_subject_is_spent(d->subject)) {
        g_clear_pointer(&d->subject, fs_subject_close);
    }
    if (d->subject == NULL && d->spec != NULL && !fs_interrupted()) {
        d->subject = fs_subject_open(d->spec, NULL);
        d->spec = d->subject != NULL ? d->spec : NULL;
    }
    return d->subject;
}

static void ask_follow_up(const GPtrArray *lines, GArray *results, void *follow_up)
{
    enum { AT_ONCE = 64 }; /* so that asking soon ends if they crash the subject */
    for (guint i = 0; i < lines->len; i++) {
        if (i % AT_ONCE == 0) {
            fs_follow_up_ask_all(follow_up, (const char *const *)lines->pdata + i,
                                 MIN(AT_ONCE, lines->len - i));
        }
        const fs_result *result = fs_follow_up_ask(follow_up, lines->pdata[i]);
        if (result != NULL) {
            g_array_append_vals(results, result, 1);
        }
    }
}

static bool shows_any(const fs_diagnosis *d)
{
    const GArray *kept = d->results->kept;
    for (guint i = 0; i < kept->len; i++) {
        const fs_result *result = fs_result_at(kept, i);
        if (result->fault != FS_NO_FAULT && (result->verdict != FS_KNOWN || d->shows_known)) {
            return true;
        }
    }
    return false;
}

/* A rerun asks just the cases that its cause gets wrong. If the subject gives that cause's answer
 * to most of them, or to some and passes none, the cause is still there. The other failures then
 * need no diagnosis. */
static bool find_rerun_cause(fs_diagnosis *d)
{
    const fs_pitfall *pitfall = d->rerun != NULL ? fs_pitfall_find(d->rerun) : NULL;
    GArray *kept = d->results->kept;
    g_autoptr(GPtrArray) explained = g_ptr_array_new();
    for (guint i = 0; pitfall != NULL && i < kept->len; i++) {
        fs_result *result = fs_result_at(kept, i);
        if (result->fault != FS_NO_FAULT && fs_pitfall_explains(pitfall, result)) {
            g_ptr_array_add(explained, result);
        }
    }
    d->needs_cause = 2 * explained->len > kept->len ||
                     (explained->len > 0 && fs_results_total(d->results, FS_PASS) == 0);
    for (guint i = 0; d->needs_cause && i < explained->len; i++) {
        ((fs_result *)explained->pdata[i])->cause = fs_pitfall_cause(pitfall);
    }
    return d->needs_cause;
}

static bool has_finding(const GArray *results, const char *id)
{
    for (guint i = 0; i < results->len; i++) {
        if (g_strcmp0(fs_result_at(results, i)->finding, id) == 0) {
            return true;
        }
    }
    return false;
}

/* The few cases of a rerun can fit a cause that the whole run ruled out. So before a finding
 * without a cause is said to be gone, the run's `count` results are clustered without causes. */
static void cluster_without_causes(fs_diagnosis *d, guint count)
{
    GArray *kept = d->results->kept;
    g_autoptr(GArray) with_causes = g_array_copy(kept);
    g_array_set_size(kept, count);
    for (guint i = 0; i < count; i++) {
        fs_result_at(kept, i)->cause = NULL;
        fs_result_at(kept, i)->follows = false;
    }
    fs_cluster_failures(d, d->follow_up);
    if (!has_finding(kept, d->rerun)) {
        g_array_append_vals(g_array_set_size(kept, 0), with_causes->data, with_causes->len);
    }
}

void fs_diagnose_failures(fs_diagnosis *d)
{
    if (!shows_any(d)) {
        return;
    }
    fs_blame_routes(d);
    d->follow_up = fs_follow_up_new(d, d->is_sweep ? CRASHES_IN_A_SWEEP : CRASHES_IN_A_RUN);
    if (!find_rerun_cause(d)) {
        fs_confirm_causes(d->results, d->judge, NULL, ask_follow_up, d->follow_up);
    }
    const guint count = d->results->kept->len;
    fs_cluster_failures(d, d->follow_up);
    if (d->rerun != NULL && fs_cause_find(d->rerun) == NULL &&
        !has_finding(d->results->kept, d->rerun)) {
        cluster_without_causes(d, count);
    }
    fs_blame_routes(d); /* A shrunk case on a route has new steps. */
}

void fs_diagnosis_clear(fs_diagnosis *d)
{
    g_clear_pointer(&d->subject, fs_subject_close);
    g_clear_pointer(&d->follow_up, fs_follow_up_free);
}

size_t fs_source_complexity(const char *python)
{
    size_t size = 0; /* '%.1f' makes a better example than '%.1F' or '%\x00f' */
    for (const char *at = python; *at != '\0'; at++) {
        size += g_ascii_isupper(*at) || *at == '\\' ? 5 : 1;
    }
    return size;
}

size_t fs_case_complexity(const char *request, const char *expected)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request parsed;
    if (fs_request_parse(request, arena, &parsed) != NULL) {
        return SIZE_MAX;
    }
    g_autoptr(GString) shown = g_string_new(NULL);
    fs_python_request(shown, &parsed, FS_AS_LITERALS, false);
    const size_t of_source = fs_source_complexity(shown->str);
    fs_python_reply(g_string_truncate(shown, 0), parsed.operation, expected, false);
    return of_source + shown->len;
}
