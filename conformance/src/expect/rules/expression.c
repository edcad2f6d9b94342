/* Routes, and programs of several steps. */
#include "expect/reference/program.h"
#include "expect/rules/areas.h"
#include "expect/rules/broken_rule.h"
#include "protocol/program.h"
#include "protocol/route.h"

const fs_rule *fs_route_rule(const fs_route *route)
{
    static const char *const rules[][2] = {
        {"literal", "ROUTE-3"},       {"left-literal", "ROUTE-4"},
        {"right-literal", "ROUTE-4"}, {"in-place", "ROUTE-5"},
        {"same-operand", "ROUTE-6"},  {"branch", "ROUTE-7"},
        {"method", "ROUTE-8"},        {"reflected-method", "ROUTE-8"},
        {"f-string", "ROUTE-9"},      {"str.format", "ROUTE-9"},
        {"hot", "ROUTE-10"},          {"expression", "EXPR-1"},
        {"third-literal", "ROUTE-4"}, {"stored", "ROUTE-11"}};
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

const fs_area_rules fs_expression_rules = {"expression", broken, NULL};
