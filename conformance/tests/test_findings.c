/* What a finding says, and which failures make one. ci/adequacy/findings measures it more widely.
 */
#include <jansson.h>

#include "command.h"

#define FIXTURES "\"$SOURCE\"/conformance/tests/reports/"

/* Runs on CPython, after `plant` has changed the adapter: see adapters/planted.py. */
static ran run_planted(const char *plant, const char *options)
{
    write_scratch("plant", plant);
    return shell(
        "floatspec run --route plain %s --python \"$PYTHON "
        "$SOURCE/conformance/tests/adapters/planted.py 'exec(open(\\\"plant\\\").read())'\"",
        options);
}

#define BIG_QUOTIENTS                                                                              \
    "def up(q): return q + 1 if type(q) is float and 1e6 < q < 1e15 else q\n"                      \
    "wrap('floordiv', lambda right, a, b: up(right(a, b)))\n"                                      \
    "wrap('divmod', lambda right, a, b: (up(right(a, b)[0]), right(a, b)[1]) "                     \
    "if type(right(a, b)) is tuple else right(a, b))\n"
#define REFUSES(test)                                                                              \
    "wrap('format', lambda right, x, spec: int('x') if " test " else right(x, spec))\n"

START_TEST(a_finding_is_shrunk_and_shows_the_nearest_pass)
{
    const ran report = shell("floatspec run --only compare/int-beyond-53-bits -- floatspec serve "
                             "--pitfall compare-through-float");
    assert_contains(report.out, "  1e+23 < 10**23    expected True, got False\n"
                                "  1e+22 < 10**23    is right: True\n");
    assert_contains(report.out, "1 finding.");
}
END_TEST

/* Each request that is tried is kept, so small steps on long ones would take gigabytes. */
START_TEST(a_long_request_is_shrunk_in_large_steps)
{
    const ran asked = shell("floatspec run --only construct/count-past-16-bits -- sh -c "
                            "'tee asked | floatspec serve --pitfall parse-loses-sticky-digit' "
                            ">report; grep -q 9007199254740994 report && wc -c <asked");
    assert_status(asked, 0);
    ck_assert_uint_lt(g_ascii_strtoull(asked.out, NULL, 10), 5000000);
}
END_TEST

START_TEST(what_follows_from_a_simpler_operation_is_one_finding_with_it)
{
    const ran report = run_planted(BIG_QUOTIENTS, "--only floordiv --only divmod --format json");
    json_auto_t *root = json_loads(report.out, 0, NULL);
    const json_t *findings = json_object_get(root, "findings");
    ck_assert_uint_eq(json_array_size(findings), 1);
    const json_t *finding = json_array_get(findings, 0);
    ck_assert_str_eq(json_string_value(json_object_get(finding, "id")),
                     "wrong-value:floordiv:value");
    ck_assert(json_is_null(json_object_get(finding, "cause")));
    ck_assert(json_equal(json_object_get(finding, "count"),
                         json_object_get(json_object_get(root, "counts"), "fail")));
    ck_assert_str_eq(json_string_value(json_object_get(finding, "rule")), "ARITH-4");
    assert_contains(report.out, "\"request\": \"divmod ");
}
END_TEST

START_TEST(an_option_is_not_blamed_for_a_type_that_is_refused)
{
    const ran report = run_planted(REFUSES("spec[-1:] == 'g'"), "--only format");
    assert_contains(report.out, "  format(0.0, 'g') ");
    assert_contains(report.out, "Every wrong answer is ValueError, where CPython gives a value.");
    assert_contains(report.out, "Rule TEXT-4: ");
    assert_contains(report.out, "1 finding.");
    assert_lacks(report.out, "Cause");
}
END_TEST

START_TEST(two_bugs_of_one_operation_are_two_findings)
{
    const ran report = run_planted(REFUSES("spec[-1:] == 'g'") REFUSES("spec[:1] == '#'"),
                                   "--only text/alternate-form --only text/general-notation");
    assert_contains(report.out, "  format(0.0, 'g') ");
    assert_contains(report.out, "  format(0.0, '#') ");
    assert_contains(report.out, "2 findings.");
}
END_TEST

/* The one case fits a pitfall, which fresh cases then rule out. */
START_TEST(a_cause_is_tested_on_fresh_cases)
{
    write_scratch("one.vec",
                  "abs f:8000000000000000 => ok f:0000000000000000\n"
                  "floordiv f:3ff0000000000000 f:3fb999999999999a => ok f:4022000000000000\n");
    const ran alone = run_planted(
        "wrap('floordiv', lambda right, a, b: 10.0 if (a, b) == (1, 0.1) else right(a, b))",
        "--vectors one.vec");
    assert_contains(alone.out, "1.0 // 0.1    expected 9.0, got 10.0");
    assert_lacks(alone.out, "Cause");
    assert_contains(shell("floatspec run --vectors one.vec -- floatspec serve --pitfall "
                          "floordiv-floors-rounded-quotient")
                        .out,
                    "Cause (floordiv-floors-rounded-quotient)");
}
END_TEST

static const char *const shared[][2] = {
    {"x + 0.0", "differs only in the sign of a zero"},
    {"__import__('math').nextafter(x, 0)", "is one step from the right one"},
    {"str(x)", "is of another type"},
    {"[][0]", "is IndexError"}};

START_TEST(what_the_wrong_answers_share_is_stated)
{
    g_autofree char *plant = g_strdup_printf(
        "wrap('mul', lambda right, a, b: (lambda x: %s)(right(a, b)))", shared[_i][0]);
    assert_contains(run_planted(plant, "--only arithmetic/zeros-and-infinities").out,
                    shared[_i][1]);
}
END_TEST

START_TEST(what_only_some_share_is_not)
{
    const ran report = run_planted("wrap('mul', lambda right, a, b: __import__('math').nextafter(a "
                                   "* b, 0) if a < 0 else a + b)",
                                   "--only arithmetic/one-rounding");
    assert_contains(report.out, "1 finding.");
    assert_lacks(report.out, "Every wrong answer");
}
END_TEST

START_TEST(a_broken_promise_comes_before_what_only_cpython_does)
{
    const ran report = run_planted(
        REFUSES("spec[-1:] > chr(127) and spec[-1].isdecimal() or spec == '*^8'"), "--only format");
    const char *minor = strstr(report.out, "Basis: CPython's");
    const char *promise = strstr(report.out, "Basis: documented");
    ck_assert_msg(promise != NULL && minor > promise, "%s", report.out);
}
END_TEST

START_TEST(a_garbled_reply_says_why)
{
    write_scratch("garbled.txt", "repr f:3ff8000000000000 => ok f:1.5\n");
    assert_contains(shell(FIXTURES "check garbled.txt").out, "The reply does not parse: a float ");
}
END_TEST

START_TEST(a_bug_report_runs_and_shows_the_wrong_answer)
{
    assert_status(shell("floatspec run --only round/small-to-int --format json -o floor.json "
                        "--python \"$PYTHON "
                        "-c 'import math, runpy, sys; math.floor = math.trunc; "
                        "runpy.run_path(sys.argv.pop(), run_name=\\\"__main__\\\")'\""),
                  1);
    const ran bug = shell("floatspec merge floor.json --format bug | tee bug.md");
    assert_contains(bug.out, "Expected, as in CPython 3.");
    assert_contains(bug.out, ":\n  -1\nGot, in CPython 3.");
    assert_contains(bug.out, "Rule ROUND-1: ");
    assert_contains(bug.out, "> `int(x)` and `math.trunc(x)` round toward zero");
    ck_assert_str_eq(shell("sed -n '/^```python/,/^```/p' bug.md | grep -v '^```' >bug.py; "
                           "$PYTHON bug.py; sed s/floor/trunc/ bug.py | $PYTHON")
                         .out,
                     "-1\n0\n");
    assert_status(shell("id=$(grep -m1 '\"id\"' floor.json | cut -d'\"' -f4); "
                        "cmp bug.md <(floatspec merge floor.json --finding \"$id\")"),
                  0);
    assert_contains(shell("floatspec merge floor.json --finding none").err,
                    "there is no finding none");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_finding_is_shrunk_and_shows_the_nearest_pass);
    tcase_add_test(tests, a_long_request_is_shrunk_in_large_steps);
    tcase_add_test(tests, what_follows_from_a_simpler_operation_is_one_finding_with_it);
    tcase_add_test(tests, an_option_is_not_blamed_for_a_type_that_is_refused);
    tcase_add_test(tests, two_bugs_of_one_operation_are_two_findings);
    tcase_add_test(tests, a_cause_is_tested_on_fresh_cases);
    tcase_add_loop_test(tests, what_the_wrong_answers_share_is_stated, 0, G_N_ELEMENTS(shared));
    tcase_add_test(tests, what_only_some_share_is_not);
    tcase_add_test(tests, a_broken_promise_comes_before_what_only_cpython_does);
    tcase_add_test(tests, a_garbled_reply_says_why);
    tcase_add_test(tests, a_bug_report_runs_and_shows_the_wrong_answer);
}
