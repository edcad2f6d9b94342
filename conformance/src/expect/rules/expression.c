/* Routes, and programs of several steps. */
#include "expect/reference/program.h"
#include "expect/rules/areas.h"
#include "expect/rules/broken_rule.h"
#include "protocol/program.h"
#include "protocol/route.h"

const fs_rule *fs_route_rule(const fs_route *route)
{
    static const char *const rules[][2] = {{"literal", "ROUTE-3"},
                                           {"left-literal", "ROUTE-4"},
                                           {"right-literal", "ROUTE-4"},
                                           {"in-place", "ROUTE-5"},
                                           {"same-operand", "ROUTE-6"},
                                           {"branch", "ROUTE-7"},
                                           {"method", "ROUTE-8"},
                                           {"reflected-method", "ROUTE-8"},
                                           {"f-string", "ROUTE-9"},
                                           {"str.format", "ROUTE-9"},
                                           {"hot", "ROUTE-10"},
                                           {"expression", "EXPR-1"},
                                           {"third-literal", "ROUTE-4"},
                                           {"stored", "ROUTE-11"},
                                           {"c", "CAPI-2"},
                                           {"javascript", "ROUTE-12"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (fs_route_is_named(route, rules[i][0])) {
            return fs_rule_find(rules[i][1]);
        }
    }
    return fs_rule_find("ROUTE-1");
}

static GPtrArray *steps_of(const fs_view *v)
{
    g_autoptr(GString) reply = g_string_new(NULL);
    GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
    fs_program_answer(v->reference, v->request, reply, steps);
    return steps;
}

static bool is_basic_arithmetic(const char *step)
{
    return strcmp(fs_operation_of(step)->rule, "ARITH-1") == 0;
}

static bool is_one_literal(const fs_view *v)
{
    return fs_matches(v->a->text, "^-?[0-9_.]++([eE][-+]?[0-9_]++)?$");
}

static const char *broken(const fs_view *v, const fs_reply *actual)
{
    if (is_one_literal(v) || fs_raises(actual, "SyntaxError")) {
        return fs_float_of(actual) == -v->result ? "ROUTE-3" : "ROUTE-2";
    }
    g_autoptr(GPtrArray) steps = steps_of(v);
    unsigned roundings = 0;
    unsigned others = 0;
    for (guint i = 0; i < steps->len; i++) {
        const char *step = steps->pdata[i];
        roundings += is_basic_arithmetic(step);
        others += !is_basic_arithmetic(step) && !g_str_has_prefix(step, "program") &&
                  !g_str_has_prefix(step, "neg");
    }
    if (roundings >= 2 && others == 0 && fs_result_of(actual, FS_FLOAT) != NULL &&
        fs_float_of(actual) != v->result) {
        return "EXPR-2";
    }
    return v->request->count == 1 && !fs_matches(v->a->text, ";") ? "ROUTE-3" : NULL;
}

/* A search through the answers that the steps of one program may give. */
typedef struct search {
    const fs_view *v;
    GHashTable *replies; /* that are chosen so far, by the step's request */
    int runs_left;
} search;

static void search_from(search *s, guint first, const char *rule);

static void try_step(search *s, char *step, guint index, const char *outcome)
{
    const fs_view *v = s->v;
    fs_request request;
    if (fs_request_parse(step, v->arena, &request) != NULL || request.route != NULL) {
        return;
    }
    const fs_reply usual = fs_ask(v, request);
    fs_reply last;
    fs_reply_parse(outcome, v->arena, &last);
    for (const fs_answer *each =
             fs_with_leeway(fs_view_of(v->reference, &request, &usual, v->arena), NULL);
         each != NULL; each = each->next) {
        if (each->kind == FS_EXACTLY || each->kind == FS_ANY_NAN || each->kind == FS_RAISES) {
            g_hash_table_insert(s->replies, step, (char *)each->reply);
            search_from(s, index + 1, each->rule);
            g_hash_table_remove(s->replies, step);
        } else if (each->kind >= FS_ANY_EXCEPTION || fs_same_reply(&usual, &last)) {
            *v->leeway = fs_answers_with(v->arena, *each, *v->leeway);
        }
    }
}

/* A step that may give any of a range of answers passes that range on only if its answer is the
 * program's. */
static void search_from(search *s, guint first, const char *rule)
{
    g_autoptr(GString) outcome = g_string_new(NULL);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    fs_program_answer_with(s->v->reference, s->v->request, s->replies, outcome, steps);
    if (rule != NULL) {
        fs_allow(s->v, rule, outcome->str);
    }
    for (guint i = first; i < steps->len && s->runs_left-- > 0; i++) {
        if (!g_hash_table_contains(s->replies, steps->pdata[i])) {
            try_step(s, steps->pdata[i], i, outcome->str);
        }
    }
}

static void add_leeway(const fs_view *v)
{
    g_autoptr(GHashTable) replies = g_hash_table_new(g_str_hash, g_str_equal);
    search_from(&(search){v, replies, .runs_left = 1000}, 0, NULL);
}

const fs_area_rules fs_expression_rules = {"expression", broken, add_leeway};
