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

void fs_diagnose_failures(fs_diagnosis *d)
{
    if (!shows_any(d)) {
        return;
    }
    fs_blame_routes(d);
    d->follow_up = fs_follow_up_new(d, d->is_sweep ? CRASHES_IN_A_SWEEP : CRASHES_IN_A_RUN);
    fs_confirm_causes(d->results, d->judge, NULL, ask_follow_up, d->follow_up);
    fs_cluster_failures(d, d->follow_up);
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
