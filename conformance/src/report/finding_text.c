#include "report/finding_text.h"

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
        g_string_append_printf(out, "%s    is right: ", example->nearest_python);
        fs_say_cut(out, example->nearest_answer, SHOWN_LIMIT / 4);
    }
}

static void say_shared(GString *out, unsigned shared, const fs_example *example)
{
    static const char *const phrases[] = {
        "differs only in the sign of a zero",  "differs only in its sign",
        "is one step from the right one",      "is another spelling of the same float",
        "differs only in its spaces",          "is of another type",
        "is a value where CPython raises",     "is an exception where CPython gives a value",
        "is another exception than CPython's", "is garbled"};
    const size_t first = shared != 0 ? (size_t)__builtin_ctz(shared) : SIZE_MAX;
    const bool raises = g_str_has_prefix(example->actual, "raise ");
    const bool is_constant = (shared & FS_ONE_ANSWER) && (raises || first >= G_N_ELEMENTS(phrases));
    if (first >= G_N_ELEMENTS(phrases) && !is_constant) {
        return;
    }
    g_string_append(new_sentence(out),
                    shared & FS_ALL_SEEN ? "Every wrong answer " : "Every wrong answer sampled ");
    if (is_constant) {
        const char *answer = example->actual_python;
        g_autofree char *shown = g_strndup(answer, strcspn(answer, raises ? ":" : ""));
        fs_say_cut(g_string_append(out, "is "), shown, SHOWN_LIMIT / 4);
        g_string_append(out, shared & FS_NO_VALUE ? ", where CPython gives a value." : ".");
    } else {
        g_string_append_printf(out, "%s.", phrases[first]);
    }
}

void fs_say_observed(GString *out, const fs_finding *finding, const fs_example *example)
{
    const fs_route *route = fs_route_of(example->request);
    const fs_operation *operation = fs_operation_of(example->request);
    if (route != NULL && operation != NULL) {
        g_string_append_printf(
            new_sentence(out), "It is wrong when %s (route %s)%s.", route->when, route->name,
            !example->plain_is_right        ? ""
            : operation->flags & FS_PROGRAM ? ", though each step is right as a plain operation"
                                            : ", and right as a plain operation on variables");
    }
    if (fs_example_garbled(example) != NULL) {
        g_string_append_printf(new_sentence(out), "The reply does not parse: %s.",
                               fs_example_garbled(example));
    }
    if (example->fault == FS_MISSING && strcmp(example->actual, "unsupported") == 0) {
        g_string_append(new_sentence(out), "The subject does not support this case.");
    } else if (fs_finding_count(finding) > 1) {
        say_shared(out, fs_finding_symptoms(finding), example);
    }
}

void fs_say_cause(GString *out, const fs_finding *finding)
{
    if (*finding->cause == '\0') {
        return;
    }
    g_string_append_printf(out, "Cause (%s): %s", finding->cause, finding->mistake);
    const uint64_t following = fs_finding_following(finding);
    if (following > 0) {
        fs_say_count(g_string_append(out, " Counted with it: "), following, "case");
        g_string_append(out, " whose like shrinks to one that it explains.");
    }
}

void fs_say_basis(GString *out, const fs_finding *finding)
{
    const fs_basis basis = fs_finding_basis(finding);
    if (basis != FS_NO_BASIS) {
        g_string_append(out, basis == FS_CPYTHON_ALONE ? "CPython's behaviour alone"
                                                       : fs_rule_find(finding->rule)->source);
    }
}

void fs_say_rule(GString *out, const fs_finding *finding, const fs_example *example)
{
    const fs_rule *rule = fs_rule_find(finding->rule);
    if (rule != NULL) {
        g_autoptr(GString) title = g_string_new(rule->title);
        g_string_replace(title, "`", "", 0);
        g_string_append_printf(out, "Rule %s: %s.", rule->id, title->str);
    } else if (*finding->rule != '\0') {
        g_string_append_printf(out, "Rule %s.", finding->rule);
    }
    if (fs_finding_basis(finding) != FS_NO_BASIS) {
        fs_say_basis(g_string_append(new_sentence(out), "Basis: "), finding);
        g_string_append_c(out, '.');
    }
    if (rule == NULL && *example->why != '\0') {
        g_string_append_printf(new_sentence(out), "About its group: %s", example->why);
    }
}
