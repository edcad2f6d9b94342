#include "diagnose/route_blame.h"

#include <math.h>

#include "expect/reference/program.h"
#include "protocol/python_value.h"
#include "protocol/route.h"

#define LITERALS_RULE "ROUTE-2"

typedef struct inquiry {
    fs_check *check;
    fs_arena *arena;
    fs_batch *batch;
    GHashTable *places; /* from a request in the batch to one more than its index */
    GHashTable
        *rules; /* from a failed plain request, or an operation's name, to its group's rule */
} inquiry;

static fs_result *result_at(const inquiry *in, guint index)
{
    return &g_array_index(in->check->results->kept, fs_result, index);
}

/* A new array of the simpler requests that this one rests on: its literals, then its operations. */
static GPtrArray *steps_of(const inquiry *in, const char *line)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    fs_request request;
    fs_arena_reset(in->arena);
    fs_request_parse(line, in->arena, &request);
    if (request.operation->flags & FS_PROGRAM) {
        fs_program_answer(fs_judge_reference(in->check->judge), &request, text, steps);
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
           fs_route_of(result->subject_case.request) != NULL;
}

static void note_rule(const inquiry *in, const fs_result *result)
{
    const fs_case *failed = &result->subject_case;
    if (result->fault != FS_NO_FAULT && result->rule == NULL &&
        fs_route_of(failed->request) == NULL) {
        g_hash_table_insert(in->rules, (char *)failed->request, (char *)failed->group->rule);
        if (!g_hash_table_contains(in->rules, failed->operation->name)) {
            g_hash_table_insert(in->rules, (char *)failed->operation->name,
                                (char *)failed->group->rule);
        }
    }
}

/* Its texts are the results'. A step that the standard leaves out is neither right nor wrong. */
static fs_result result_of_step(const inquiry *in, const fs_result *whole, const char *step)
{
    fs_check *check = in->check;
    fs_request request;
    fs_arena_reset(in->arena);
    fs_request_parse(step, in->arena, &request);
    g_autoptr(GString) expected = g_string_new(NULL);
    fs_reference_answer(fs_judge_reference(check->judge), &request, expected);
    if (!fs_judge_applies(check->judge, step, expected->str)) {
        return (fs_result){.verdict = FS_UNSUPPORTED, .fault = FS_NO_FAULT};
    }
    const fs_exchange *exchange =
        fs_batch_at(in->batch, GPOINTER_TO_SIZE(g_hash_table_lookup(in->places, step)) - 1);
    const fs_case asked = {step, expected->str, request.operation, whole->subject_case.group};
    fs_result result = fs_result_of(check->judge, &asked, exchange, false);
    if (result.fault != FS_NO_FAULT) {
        fs_results_copy_texts(check->results, &result);
    }
    return result;
}

static void attribute(const inquiry *in, fs_result *result)
{
    g_autoptr(GPtrArray) steps = steps_of(in, result->subject_case.request);
    bool all_right = true;
    for (guint i = 0; i < steps->len; i++) {
        fs_result step = result_of_step(in, result, steps->pdata[i]);
        all_right &= step.verdict == FS_PASS;
        if (step.fault == FS_NO_FAULT ||
            (step.fault == FS_WORDING && result->fault != FS_WORDING)) {
            continue;
        }
        const char *rule = g_hash_table_lookup(in->rules, step.subject_case.request);
        rule =
            rule != NULL ? rule : g_hash_table_lookup(in->rules, step.subject_case.operation->name);
        step.rule = rule != NULL                                     ? rule
                    : fs_route_of(step.subject_case.request) != NULL ? LITERALS_RULE
                                                                     : "";
        step.verdict = result->verdict == FS_KNOWN ? FS_KNOWN : step.verdict;
        step.weight = result->weight;
        *result = step;
        return;
    }
    result->plain_is_right = all_right;
}

static void ask_steps(const inquiry *in)
{
    const guint count = in->check->results->kept->len;
    fs_batch_clear(in->batch);
    g_hash_table_remove_all(in->places);
    for (guint i = 0; i < count; i++) {
        const fs_case *failed = &result_at(in, i)->subject_case;
        g_autoptr(GPtrArray) steps =
            is_open(result_at(in, i)) ? steps_of(in, failed->request) : NULL;
        for (guint k = 0; steps != NULL && k < steps->len; k++) {
            if (!g_hash_table_contains(in->places, steps->pdata[k])) {
                fs_batch_add(in->batch, steps->pdata[k], failed->operation);
                const size_t length = in->batch->exchanges->len;
                g_hash_table_insert(in->places, (char *)fs_batch_at(in->batch, length - 1)->request,
                                    GSIZE_TO_POINTER(length));
            }
        }
    }
    fs_subject_ask(in->check->subject, in->batch);
    for (guint i = 0; i < count; i++) {
        if (is_open(result_at(in, i))) {
            attribute(in, result_at(in, i));
        }
    }
}

void fs_blame_routes(fs_check *check)
{
    if (check->subject == NULL) {
        return;
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(fs_batch) batch = fs_batch_new();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    const inquiry in = {check, arena, batch, places, rules};
    for (guint i = 0; i < check->results->kept->len; i++) {
        note_rule(&in, result_at(&in, i));
    }
    ask_steps(&in);
    ask_steps(&in); /* A step may be a literal, which has a step of its own. */
}
