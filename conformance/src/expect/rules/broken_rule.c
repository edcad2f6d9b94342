#include "expect/rules/broken_rule.h"

#include "expect/rules/areas.h"
#include "protocol/route.h"

const fs_area_rules *fs_rules_of(const fs_operation *operation)
{
    static const fs_area_rules *const areas[] = {
        &fs_construct_rules, &fs_compare_rules, &fs_hash_rules,      &fs_arithmetic_rules,
        &fs_round_rules,     &fs_text_rules,    &fs_hex_rules,       &fs_pack_rules,
        &fs_math_rules,      &fs_libm_rules,    &fs_sums_rules,      &fs_containers_rules,
        &fs_numbers_rules,   &fs_json_rules,    &fs_expression_rules};
    static const fs_area_rules none = {.area = ""};
    if (operation->flags & (FS_C_API | FS_BOUNDARY)) {
        return operation->flags & FS_C_API ? &fs_c_api_rules : &fs_boundary_rules;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        if (strcmp(areas[i]->area, operation->area) == 0) {
            return areas[i];
        }
    }
    return &none;
}

static const char *rule_outside_leeway(const fs_view *v, const fs_reply *actual)
{
    if (fs_refuses_subclass(v, actual)) {
        return "OBJ-7";
    }
    const fs_area_rules *area = fs_rules_of(v->request->operation);
    const char *rule = area->broken != NULL ? area->broken(v, actual) : NULL;
    return rule != NULL ? rule : v->request->operation->rule;
}

/* The right exception, or a subclass of it, fails only under --strict. */
static const char *rule_of_right_exception(const fs_view *v, const fs_reply *actual)
{
    if (!fs_raises(v->expected, NULL) || !fs_raises(actual, NULL)) {
        return NULL;
    }
    if (fs_raises(actual, v->expected->exception)) {
        const bool is_bad_text =
            fs_is_asked(v, "float float_subclass") && fs_raises(actual, "ValueError");
        return is_bad_text ? "CONS-12" : "ERROR-1";
    }
    g_auto(GStrv) bases = g_strsplit(actual->bases != NULL ? actual->bases : "", "<", -1);
    return g_strv_contains((const char *const *)bases, v->expected->exception) ? "ERROR-2" : NULL;
}

/* Without an answer, this is the rule that alone demands an expected exception. */
static const char *rule_of_leeway(const fs_view *v, const fs_reply *actual)
{
    const char *rule = NULL;
    for (const fs_answer *each = fs_with_leeway(*v, NULL); each != NULL; each = each->next) {
        if (actual->form == FS_REPLY_UNSUPPORTED
                ? each->kind == FS_ANY_EXCEPTION && fs_raises(v->expected, NULL)
                : fs_answer_holds(each, v->request, *actual, v->arena)) {
            rule = each->rule;
        }
    }
    return rule;
}

const fs_rule *fs_broken_rule(fs_reference *reference, const fs_request *request,
                              const fs_reply *expected, const fs_reply *actual)
{
    static const fs_reply no_answer = {FS_REPLY_UNSUPPORTED, .count = 0};
    g_autoptr(fs_arena) arena = fs_arena_new();
    const fs_view v = fs_view_of(reference, request, expected, arena);
    actual = actual != NULL ? actual : &no_answer;
    const char *id = rule_of_right_exception(&v, actual);
    if (id == NULL && fs_is_c_api(request->operation, request->route)) {
        id = fs_broken_c_rule(&v, actual);
    }
    id = id != NULL ? id : rule_of_leeway(&v, actual);
    const fs_rule *rule = fs_rule_find(id != NULL ? id : rule_outside_leeway(&v, actual));
    g_assert(rule != NULL);
    return rule;
}
