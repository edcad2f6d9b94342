/* The rule that a wrong answer breaks, and what the rules' pages promise of each rule. */
#include "command.h"
#include "expect/rules/broken_rule.h"
#include "protocol/operation.h"

#define DOCUMENTATION "/usr/share/doc/python3/html/"
#define DOCUMENTATION_URL "https://docs.python.org/3/"
enum { DOCUMENTED_MINOR = 11 };

static const struct {
    const char *request;
    const char *wrong; /* NULL for a crash */
    const char *rule;
} broken[] = {
    /* format(1e307, '5,%'), format(0.0, '+1') */
    {"format f:7fac7b1f3cac7433 s:5,%", "ok s:inf%", "TEXT-11"},
    {"format f:0000000000000000 s:+1", "ok s:0.0", "TEXT-7"},
    {"percent s:%+f f:8000000000000000", "ok s:+-0.000000", "TEXT-7"},
    {"truediv f:0000000000000000 o:i:1", "ok f:7ff8000000000000", "OBJ-7"},
    {"as_double o:i:0", "ok f:7ff8000000000000", "OBJ-7"},
    {"as_double i:20000000000000", "raise JavascriptError", "MATH-1"},
    {"pack s:>d o:object|index=i:0", "raise TypeError", "CONS-16"},
    /* math.tanh(1e16), 0.0 // -inf, math.fma(1e-300, -1e-300, 0.0) */
    {"tanh f:4341c37937e08000", "ok f:7ff8000000000000", "LIBM-6"},
    {"tanh f:4341c37937e08000", "raise OverflowError", "LIBM-6"},
    {"tanh f:4341c37937e08000", NULL, "LIBM-6"},
    {"floordiv f:0000000000000000 f:fff0000000000000", "ok f:7ff8000000000000", "ARITH-4"},
    {"floordiv f:0000000000000000 f:fff0000000000000", "ok f:0000000000000000", "ARITH-4"},
    {"fma f:01a56e1fc2f8f359 f:81a56e1fc2f8f359 f:0000000000000000", "ok f:0000000000000000",
     "MATH-12"},
    /* One request breaks different rules with different answers. */
    {"repr f:3fe9cf33bafbe5a6", "ok s:0.0", "TEXT-1"},
    {"repr f:4341c37937e08000", "ok s:1.0e16", "TEXT-2"},
    {"repr f:4341c37937e08000", "ok s:10000000000000000", "TEXT-19"},
    {"repr f:0000000000000001", "ok s:4e-324", "TEXT-18"},
    {"dumps f:4341c37937e08000", "ok s:0.0", "JSON-5"},
    {"dumps f:4341c37937e08000", "ok s:1E16", "JSON-1"},
    {"float s:infinit", "ok f:3ff0000000000000", "CONS-7"},
    {"float s:infinit", "raise ValueError s:no", "CONS-12"},
    {"float s:infinit", "raise Mine<ValueError", "ERROR-2"},
    {"format f:3ff0000000000000 s:<4", "ok s:\\20;1.0", "TEXT-9"},
    {"percent s:%04f f:7ff0000000000000", "ok s:\\20;inf", "TEXT-17"},
    {"percent s:%r f:0000000000000000", "ok s:0", "TEXT-14"},
    {"add f:0000000000000000 o:f:0000000000000000", "raise TypeError", "OBJ-7"},
    {"unpack s:>e y:abc", "ok f:0000000000000000", "PACK-7"},
    /* (-0.9999999) ** 268435455 with version 10.0.22621 of the Windows C runtime */
    {"pow f:bfefffffca501acb i:fffffff", "ok f:bd8355178590bb28", "ARITH-24"},
    /* A step of a program has the same leeway as alone, and the later steps see it. */
    {"program@literal s:(6.0%-3.0)*2.0", "ok f:0000000000000000", "ARITH-17"},
    {"program@literal s:(6.0%-3.0)*2.0", "ok f:3ff0000000000000", "ROUTE-3"},
    {"int f:7ff0000000000000", "ok i:0", "ROUND-10"},
    {"int f:7ff0000000000000", "raise ValueError", "ROUND-2"},
};

START_TEST(a_wrong_answer_breaks_one_rule)
{
    g_autoptr(fs_reference) reference = fs_reference_new(pf_profile_newest(), 61);
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) right = g_string_new(NULL);
    fs_request request;
    fs_reply expected;
    fs_reply actual;
    ck_assert_pstr_eq(fs_request_parse(broken[_i].request, arena, &request), NULL);
    fs_reference_answer(reference, &request, right);
    ck_assert_pstr_eq(fs_reply_parse(right->str, arena, &expected), NULL);
    const char *wrong = broken[_i].wrong;
    ck_assert(wrong == NULL || fs_reply_parse(wrong, arena, &actual) == NULL);
    ck_assert_str_eq(
        fs_broken_rule(reference, &request, &expected, wrong != NULL ? &actual : NULL)->id,
        broken[_i].rule);
}
END_TEST

/* Sphinx gives every function an anchor of its full name. */
static bool names_newer_function(const char *anchor)
{
    const fs_operation *operation =
        g_str_has_prefix(anchor, "math.") ? fs_operation_of(anchor + strlen("math.")) : NULL;
    return operation != NULL && operation->since > DOCUMENTED_MINOR;
}

START_TEST(each_documented_rule_links_to_an_anchor_that_exists)
{
    const fs_rule *rule;
    for (size_t i = 0; (rule = fs_rule_at(i)) != NULL; i++) {
        assert_quietly(rule->url != NULL || rule->basis != FS_DOCUMENTED, "%s has no link",
                       rule->id);
        if (rule->url == NULL) {
            continue;
        }
        ck_assert(g_str_has_prefix(rule->url, DOCUMENTATION_URL));
        g_auto(GStrv) parts = g_strsplit(rule->url + strlen(DOCUMENTATION_URL), "#", 2);
        g_autofree char *path = g_strconcat(DOCUMENTATION, parts[0], NULL);
        g_autofree char *anchor = g_strconcat(" id=\"", parts[1], "\"", NULL);
        g_autofree char *page = NULL;
        ck_assert_msg(g_file_get_contents(path, &page, NULL, NULL), "no %s: run ci/setup test",
                      path);
        ck_assert_msg(strstr(page, anchor) != NULL || names_newer_function(parts[1]),
                      "%s links to %s, which does not exist", rule->id, rule->url);
    }
}
END_TEST

START_TEST(each_rule_has_one_sentence_to_quote)
{
    const fs_rule *rule;
    for (size_t i = 0; (rule = fs_rule_at(i)) != NULL; i++) {
        assert_quietly(g_str_has_suffix(rule->statement, ".") && strlen(rule->statement) < 200 &&
                           !g_regex_match_simple("\\. |[`\n]|[A-Z]-[0-9]", rule->statement, 0, 0),
                       "%s: %s", rule->id, rule->statement);
    }
    ck_assert_str_eq(fs_rule_find("ARITH-4")->statement,
                     "x // y is the floor of the exact quotient.");
}
END_TEST

START_TEST(waiving_a_rule_waives_its_details_and_not_the_reverse)
{
#define WAIVED "floatspec run --only mod --route plain --waive %s -- floatspec serve --pitfall %s"
    assert_status(shell(WAIVED, "ARITH-5", "mod-drops-negative-zero"), 0);
    assert_status(shell(WAIVED, "ARITH-17", "mod-drops-negative-zero"), 0);
    assert_status(shell(WAIVED, "ARITH-17", "mod-is-fmod"), 1);
    const fs_rule *rule;
    for (size_t i = 0; (rule = fs_rule_at(i)) != NULL; i++) {
        assert_quietly(rule->parent == NULL || fs_basis_of(rule->parent) <= FS_IEEE,
                       "waiving %s would waive more than a habit of CPython", rule->parent);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wrong_answer_breaks_one_rule, 0, G_N_ELEMENTS(broken));
    tcase_add_test(tests, each_documented_rule_links_to_an_anchor_that_exists);
    tcase_add_test(tests, each_rule_has_one_sentence_to_quote);
    tcase_add_test(tests, waiving_a_rule_waives_its_details_and_not_the_reverse);
}
