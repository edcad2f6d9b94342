#include "diagnose/route_blame.h"

#include <math.h>

#include "expect/reference/program.h"
#include "protocol/python_value.h"
#include "protocol/route.h"

typedef struct inquiry {
    fs_diagnosis *diagnosis;
    fs_batch *batch;
    GHashTable *places;       /* from a request in the batch to one more than its index */
    GHashTable *new_failures; /* a set of requests */
} inquiry;

static fs_result *result_at(const inquiry *in, guint index)
{
    return &g_array_index(in->diagnosis->results->kept, fs_result, index);
}

/* A new array of the simpler requests that this one rests on: its literals, then its operations. */
static GPtrArray *steps_of(const fs_case *whole)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *line = whole->request;
    fs_request request = *fs_case_request(whole);
    if (request.operation->flags & FS_PROGRAM) {
        fs_program_answer(fs_judge_reference(whole->judge), &request, text, steps);
        if (steps->len == 1 && strcmp(steps->pdata[0], line) == 0) { /* a literal alone */
            g_ptr_array_set_size(steps, 0);
            g_ptr_array_add(steps, g_strconcat("float", strchr(line, ' '), NULL));
        }
        return steps;
    }
    for (size_t i = 0; i < request.count; i++) {
        fs_value size = request.operands[i];
        if ((request.route->literals >> i & 1) && size.kind == FS_FLOAT) {
            size.real = fabs(size.real);
            fs_python_value(g_string_assign(text, "program@literal s:"), &size, FS_AS_TOKENS);
            g_ptr_array_add(steps, g_strdup(text->str));
        }
    }
    request.route = NULL;
    fs_put_request(g_string_truncate(text, 0), &request);
    g_ptr_array_add(steps, g_strdup(text->str));
    return steps;
}

static bool is_open(const fs_result *result)
{
    const bool is_joined = result->finding != NULL && result->weight > 0;
    return result->fault != FS_NO_FAULT && !result->plain_is_right && !is_joined &&
           result->asked->route != NULL;
}

/* Where a step is wrong, it takes the place of the whole. A step that the standard leaves out is
 * neither right nor wrong. */
static void blame_step(const inquiry *in, fs_result *whole)
{
    g_autoptr(GPtrArray) steps = steps_of(whole->asked);
    bool all_right = true;
    for (guint i = 0; i < steps->len; i++) {
        const fs_case *one =
            fs_case_from_reference(in->diagnosis->judge, steps->pdata[i], whole->asked->group);
        const size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(in->places, steps->pdata[i]));
        fs_result step = fs_judge_exchange(one, fs_batch_at(in->batch, place - 1), false);
        all_right &= fs_case_can_fail(one) && step.verdict == FS_PASS;
        /* A finding of the C API names its C function, even if Python code is wrong too. */
        if (!fs_case_can_fail(one) || step.fault == FS_NO_FAULT || whole->asked->route->is_c_api ||
            (step.fault == FS_WORDING && whole->fault != FS_WORDING) ||
            (in->diagnosis->keeps_new_cases && whole->verdict != FS_KNOWN &&
             !g_hash_table_contains(in->new_failures, one->request))) {
            continue;
        }
        GStringChunk *texts = in->diagnosis->results->texts;
        step.actual = g_string_chunk_insert(texts, step.actual);
        step.detail = step.detail != NULL ? g_string_chunk_insert(texts, step.detail) : NULL;
        step.verdict = whole->verdict == FS_KNOWN ? FS_KNOWN : step.verdict;
        step.waiver = whole->waiver;
        step.origin = whole->origin != NULL ? whole->origin : whole->asked;
        step.weight = whole->weight;
        *whole = step;
        return;
    }
    whole->plain_is_right = all_right;
}

static void ask_steps(const inquiry *in)
{
    const guint count = in->diagnosis->results->kept->len;
    fs_batch_clear(in->batch);
    g_hash_table_remove_all(in->places);
    for (guint i = 0; i < count; i++) {
        const fs_case *failed = result_at(in, i)->asked;
        g_autoptr(GPtrArray) steps = is_open(result_at(in, i)) ? steps_of(failed) : NULL;
        for (guint k = 0; steps != NULL && k < steps->len; k++) {
            if (!g_hash_table_contains(in->places, steps->pdata[k])) {
                fs_batch_add(in->batch, steps->pdata[k], failed->operation);
                const size_t length = in->batch->exchanges->len;
                g_hash_table_insert(in->places, (char *)fs_batch_at(in->batch, length - 1)->request,
                                    GSIZE_TO_POINTER(length));
            }
        }
    }
    if (in->batch->exchanges->len == 0 || fs_diagnosis_subject(in->diagnosis) == NULL) {
        return;
    }
    fs_subject_ask(in->diagnosis->subject, in->batch);
    for (guint i = 0; i < count; i++) {
        if (is_open(result_at(in, i))) {
            blame_step(in, result_at(in, i));
        }
    }
}

void fs_blame_routes(fs_diagnosis *diagnosis)
{
    if (diagnosis->spec == NULL) {
        return;
    }
    g_autoptr(fs_batch) batch = fs_batch_new();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) new_failures = g_hash_table_new(g_str_hash, g_str_equal);
    const inquiry in = {diagnosis, batch, places, new_failures};
    for (guint i = 0; diagnosis->keeps_new_cases && i < diagnosis->results->kept->len; i++) {
        if (result_at(&in, i)->verdict == FS_FAIL) {
            g_hash_table_add(new_failures, (char *)result_at(&in, i)->asked->request);
        }
    }
    ask_steps(&in);
    ask_steps(&in); /* A step may be a literal, which has a step of its own. */
}
