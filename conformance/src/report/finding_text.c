#include "report/finding_text.h"

#include "diagnose/finding_id.h"
#include "expect/rules/broken_rule.h"
#include "report/program.h"
#include "report/wording.h"

enum { SHOWN_LIMIT = 200 };

static GString *new_sentence(GString *out)
{
    return g_string_append(out,
                           out->len > 0 && !g_ascii_isspace(out->str[out->len - 1]) ? " " : "");
}

void fs_say_nearest(GString *out, const fs_example *example)
{
    if (*example->nearest_python != '\0' && strlen(example->nearest_python) <= SHOWN_LIMIT) {
        g_autoptr(GString) source = g_string_new(example->nearest_python);
        fs_drop_inline_imports(source);
        const bool raises = g_regex_match_simple("^[\\w.]*([Ee]rror|Operation|Warning)$",
                                                 example->nearest_answer, 0, 0);
        g_string_append_printf(out, "Nearest passing case: %s %s ", source->str,
                               raises ? "raises" : "gives");
        fs_say_cut(out, example->nearest_answer, SHOWN_LIMIT / 4);
    }
}

/* The title of a finding without a cause has said how its answers are wrong. */
static void say_shared(GString *out, const fs_finding *finding, const fs_example *example)
{
    static const char *const phrases[] = {
        "differs only in the sign of a zero", "differs only in its sign",
        "is next to the right one",           "is another spelling of the same float",
        "differs only in its spaces",         "has another type"};
    const unsigned shared = fs_finding_symptoms(finding);
    const size_t first = shared != 0 ? (size_t)__builtin_ctz(shared) : SIZE_MAX;
    const bool has_phrase = first < G_N_ELEMENTS(phrases);
    const bool is_constant = (shared & FS_ONE_ANSWER) && g_str_has_prefix(example->actual, "ok ");
    if (has_phrase ? *finding->cause == '\0' : !is_constant) {
        return;
    }
    g_string_append(new_sentence(out), shared & FS_ALL_SEEN ? "Every wrong answer "
                                                            : "Every wrong answer in a sample ");
    fs_say_cut(g_string_append(out, has_phrase ? "" : "is "),
               has_phrase ? phrases[first] : example->actual_python, SHOWN_LIMIT / 4);
    g_string_append_c(out, '.');
}

void fs_say_observed(GString *out, const fs_finding *finding, const fs_example *example)
{
    const fs_route *route = fs_route_of(example->request);
    const fs_operation *operation = fs_operation_of(example->request);
    if (route != NULL && route->is_c_api) {
        g_string_append_printf(
            new_sentence(out), "The example is on the route %s.%s", route->name,
            example->plain_is_right ? " The same operation in Python code is right." : "");
    } else if (route != NULL && operation != NULL) {
        g_string_append_printf(
            new_sentence(out), "It is wrong when %s (route %s).%s", route->when, route->name,
            !example->plain_is_right        ? ""
            : operation->flags & FS_PROGRAM ? " Each step gives the right result on its own."
                                            : " The plain operation on variables is right.");
    }
    if (route != NULL && example->plain_is_right &&
        strcmp(fs_route_rule(route)->id, example->rule) != 0) {
        g_string_append_printf(out, " So it also breaks rule %s: %s", fs_route_rule(route)->id,
                               fs_route_rule(route)->statement);
    }
    if (fs_example_garbled(example) != NULL) {
        g_string_append_printf(new_sentence(out), "The reply does not parse: %s.",
                               fs_example_garbled(example));
    }
    if (example->fault == FS_MISSING && strcmp(example->actual, "unsupported") == 0) {
        g_string_append(new_sentence(out), "The subject does not support this case.");
    } else if (fs_finding_count(finding) > 1) {
        say_shared(out, finding, example);
    }
}

void fs_say_cause(GString *out, const fs_finding *finding)
{
    if (*finding->cause == '\0') {
        return;
    }
    const bool is_sentence = g_str_has_prefix(finding->mistake, "The ");
    g_string_append_printf(out, "Likely cause: %s%s", is_sentence ? "t" : "",
                           finding->mistake + is_sentence);
    const uint64_t following = fs_finding_following(finding);
    if (following > 0 && following < fs_finding_count(finding)) {
        fs_say_count(g_string_append(out, " This gives exactly the wrong answer in "),
                     fs_finding_count(finding) - following, "case");
        fs_say_count(g_string_append(out, ", and "), following, "more failing case");
        g_string_append_printf(out, " probably %s the same cause.", following > 1 ? "have" : "has");
    }
}

const char *fs_example_link(const fs_example *example)
{
    const fs_rule *rule = fs_rule_find(example->rule);
    return rule != NULL ? rule->url : NULL;
}

void fs_say_rule(GString *out, const fs_example *example)
{
    const fs_rule *rule = fs_rule_find(example->rule);
    if (rule != NULL) {
        g_string_append_printf(
            out, "Rule %s: %s%s", rule->id, rule->statement,
            rule->basis == FS_IEEE ? " This comes from IEEE 754."
            : rule->basis == FS_CPYTHON_ALONE
                ? " CPython does this, but the documentation does not promise it."
                : "");
        return;
    }
    if (*example->rule != '\0') {
        g_string_append_printf(out, "Rule %s.", example->rule);
    }
    if (*example->why != '\0') {
        g_string_append_printf(new_sentence(out), "About the group %s: %s", example->group,
                               example->why);
    }
}

void fs_say_rerun(GString *out, const fs_finding *finding)
{
    g_string_append_printf(out,
                           g_str_has_prefix(finding->id, FS_DRAWN_PREFIX)
                               ? "Id: %s. To keep this case, use --format vectors."
                               : "Rerun: --finding %s",
                           finding->id);
}
