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
    assert_contains(report.out, "  1e+23 < 10**23\n    expected  True\n    got       False\n"
                                "  Nearest passing case: 1e+22 < 10**23 gives True\n");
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
    ck_assert_str_eq(json_string_value(json_object_get(finding, "title")),
                     "x // y returns a wrong value");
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
    assert_contains(report.out, "  format(0.0, 'g')\n");
    assert_contains(report.out,
                    "format(x, spec) wrongly raises ValueError, given the format type g");
    assert_contains(report.out, "Rule TEXT-4: ");
    assert_contains(report.out, "1 finding.");
    assert_lacks(report.out, "Likely cause");
}
END_TEST

START_TEST(two_bugs_of_one_operation_are_two_findings)
{
    const ran report = run_planted(REFUSES("spec[-1:] == 'g'") REFUSES("spec[:1] == '#'"),
                                   "--only text/alternate-form --only text/general-notation");
    assert_contains(report.out, "  format(0.0, 'g')\n");
    assert_contains(report.out, "  format(0.0, '#')\n");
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
    assert_contains(alone.out, "1.0 // 0.1\n    expected  9.0\n    got       10.0");
    assert_lacks(alone.out, "Likely cause");
    assert_contains(shell("floatspec run --vectors one.vec -- floatspec serve --pitfall "
                          "floordiv-floors-rounded-quotient")
                        .out,
                    "Rerun: --finding floordiv-floors-rounded-quotient\n");
}
END_TEST

static const char *const shared[][2] = {
    {"x + 0.0", "x * y returns a zero with the wrong sign"},
    {"__import__('math').nextafter(x, 0)", "x * y is off by one ulp"},
    {"str(x)", "x * y returns the wrong type"},
    {"[][0]", "x * y wrongly raises IndexError"}};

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
    assert_contains(report.out, "x * y returns a wrong value");
}
END_TEST

START_TEST(a_broken_promise_comes_before_what_only_cpython_does)
{
    const ran report = run_planted(
        REFUSES("spec[-1:] > chr(127) and spec[-1].isdecimal() or spec == '*^8'"), "--only format");
    const char *minor = strstr(report.out, "== Differences that Python's documentation allows");
    const char *promise = strstr(report.out, "https://docs.python.org/");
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
    assert_contains(bug.out, "int(x) and math.trunc(x) round toward zero");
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

#define FIELD(name, file) "$(grep -m1 '\"" name "\"' " file " | cut -d'\"' -f4)"
#define WITH(pitfall) " -- floatspec serve --pitfall " pitfall

START_TEST(a_finding_with_a_cause_is_rerun_alone_until_it_is_fixed)
{
    const ran again =
        shell("floatspec run --finding floordiv-truncates" WITH("floordiv-truncates"));
    assert_status(again, 1);
    assert_contains(again.out, "Rerun: --finding floordiv-truncates\n");
    assert_lacks(again.out, " pass,");
    const ran fixed = shell("floatspec run --finding floordiv-truncates" WITH("parse-accepts-hex"));
    assert_status(fixed, 0);
    assert_contains(fixed.out, "Finding floordiv-truncates is fixed: the subject passes its ");
}
END_TEST

START_TEST(a_finding_without_a_cause_is_rerun_alone_until_it_is_fixed)
{
    static const char both[] = REFUSES("spec == '#'") BIG_QUOTIENTS;
    assert_status(run_planted(both, "--only text/alternate-form --format json -o first.json"), 1);
    const char *const rerun = "--finding " FIELD("id", "first.json") " --format json -o next.json";
    assert_status(run_planted(both, rerun), 1);
    assert_status(shell("[ " FIELD("id", "first.json") " = " FIELD("id", "next.json") " ]"), 0);
    assert_lacks(shell("cat next.json").out, "\"name\": \"arithmetic/");

    /* A wrong answer in place of the exception is no fix. */
    assert_status(
        run_planted("wrap('format', lambda right, x, s: '' if s == '#' else right(x, s))", rerun),
        1);
    assert_contains(shell("cat next.json").out, "No failure matches the finding text-");
    assert_status(run_planted(BIG_QUOTIENTS, rerun), 0);
    assert_contains(shell("cat next.json").out, " is fixed: ");
}
END_TEST

/* The fault shrinks to //, for which these vectors have no failing case. */
START_TEST(a_rerun_asks_the_case_that_failed_wherever_it_shrank_to)
{
    write_scratch("far.vec", "floordiv f:4010000000000000 f:4000000000000000 => ok "
                             "f:4000000000000000\ndivmod f:4170000000000000 f:4000000000000000 => "
                             "ok f:4160000000000000 f:0000000000000000\n");
    assert_status(run_planted(BIG_QUOTIENTS, "--vectors far.vec --format json -o far.json"), 1);
    assert_contains(shell("cat far.json").out, "\"request\": \"floordiv ");
    assert_status(
        run_planted(BIG_QUOTIENTS, "--vectors far.vec --finding " FIELD("id", "far.json")), 1);
}
END_TEST

static const char *const not_rerun[][2] = {
    {"floordiv-truncate", "there is no finding floordiv-truncate;"},
    {"round-t4kvxfr0q", "there is no finding"},
    {"sweep-round-t4kvxfr0p", "--format vectors"},
    {"wording:float:ValueError+str", "needs --strict"},
    {"round-t4kvxfr0p --only hash", "has no case here"}};

START_TEST(what_cannot_be_rerun_is_never_called_fixed)
{
    const ran refused = shell("floatspec run --finding %s", not_rerun[_i][0]);
    assert_status(refused, 2);
    assert_contains(refused.err, not_rerun[_i][1]);
}
END_TEST

/* Users keep ids in their bug trackers. */
START_TEST(an_id_stays_the_same_from_release_to_release)
{
    assert_contains(shell("floatspec run --quick --finding wrong-value:round:value+int+second").out,
                    "Finding round-t4kvxfr0p is fixed");
}
END_TEST

static const char *const formats[] = {"text", "json", "junit",   "tap",    "html",
                                      "bug",  "test", "vectors", "github", "markdown"};

START_TEST(every_format_has_the_title_and_the_id)
{
    const ran report = shell(FIXTURES "check " FIXTURES "faulty.txt --only floordiv --format %s "
                                      "| sed 's/%%2C/,/g'",
                             formats[_i]);
    assert_contains(report.out, "x // y returns a wrong value");
    assert_contains(report.out, "arithmetic-h9x");
}
END_TEST

START_TEST(findings_are_ranked_by_harm_and_not_by_size)
{
    const ran report = run_planted(
        "wrap('mul', lambda right, a, b: 7.0 if type(a) is float and 1e300 < a < 1e999 else "
        "right(a, b))\n"
        "wrap('neg', lambda right, a: 7.0 if a == 1.5 else right(a))\n"
        "wrap('truediv', lambda right, a, b: int('x') if b == 0 else right(a, b))",
        "--only mul --only neg --only truediv");
    const char *everyday = strstr(report.out, "FAIL  -x returns");
    const char *unusual = strstr(report.out, "FAIL  x * y returns");
    const char *type = strstr(report.out, "raises ValueError instead of ZeroDivisionError");
    ck_assert_msg(everyday != NULL && everyday < unusual && unusual < type, "%.3000s", report.out);
}
END_TEST

START_TEST(a_passing_neighbour_is_near_in_meaning)
{
    write_scratch("tiny.vec", "fromhex s:18p-1078 => ok f:0000000000000002\n");
    const ran report =
        run_planted("wrap('fromhex', lambda right, s: 0.0 if s == '18p-1078' else right(s))",
                    "--vectors tiny.vec");
    assert_contains(report.out, "Nearest passing case: float.fromhex('");
    assert_contains(strstr(report.out, "Nearest"), "p-107");
}
END_TEST

START_TEST(a_title_calls_the_name_of_an_attribute_a_name)
{
    const ran report = run_planted("wrap('math_miscount', lambda right, name, n: 0.5)",
                                   "--only math/argument-count");
    assert_contains(report.out, "getattr(math, name)(*[0.5] * n)");
    assert_contains(report.out, "Rule MATH-19");
}
END_TEST

START_TEST(a_tolerance_is_stated)
{
    write_scratch("exp.vec", "exp f:3ff0000000000000 => ok f:4005bf0a8b145769\n");
    const ran report = run_planted("wrap('exp', lambda right, x: 2.7 if x == 1 else right(x))",
                                   "--vectors exp.vec");
    assert_contains(report.out, "Tolerance: any result from 2.71828182845904");
}
END_TEST

/* Each has a vector, and a line that gives a Python the fault. repr hides some of the faults. */
static const char *const faults[][2] = {
    {"fabs f:fff8000000000000 => ok f:7ff8000000000000", "math.fabs = lambda x: x"},
    {"fabs f:bff0000000000000 => ok f:3ff0000000000000",
     "math.fabs = lambda x: type('Sub', (float,), {})(-x)"},
    {"modf f:8000000000000000 => ok f:8000000000000000 f:8000000000000000",
     "math.modf = lambda x: (0.0, x)"},
    {"exp f:3ff0000000000000 => ok f:4005bf0a8b145769", "math.exp = lambda x: 2.7182818284590"},
    {"sqrt f:bff0000000000000 => raise ValueError", "math.sqrt = lambda x: [][0]"},
    {"sqrt f:bff0000000000000 => raise ValueError", "math.sqrt = lambda x: x"},
    {"floor f:bfe0000000000000 => ok i:-1", "math.floor = lambda x: -1.0"},
    {"dumps f:3ff0000000000000 => ok s:1.0", "json.dumps = lambda x: '1'"}};

START_TEST(the_program_and_the_test_of_a_finding_show_its_fault)
{
    write_scratch("fault.vec", faults[_i][0]);
    g_autofree char *faulty = g_strdup_printf("import json, math, runpy, sys\n%s\n"
                                              "runpy.run_path(sys.argv.pop(), run_name='__main__')",
                                              faults[_i][1]);
    write_scratch("faulty.py", faulty);
    assert_status(shell("floatspec run --vectors fault.vec --python \"$PYTHON faulty.py\" "
                        "--format json -o fault.json"),
                  1);
    assert_status(shell("floatspec merge fault.json --format bug | sed -n '/^```python/,/^```/p' | "
                        "grep -v '^```' >shown.py; "
                        "! cmp <($PYTHON shown.py) <($PYTHON faulty.py shown.py)"),
                  0);
    assert_status(
        shell("floatspec merge fault.json --format test --finding " FIELD(
            "id", "fault.json") " >kept.py; (($(wc -l <kept.py) <= 25)) && $PYTHON kept.py"),
        0);
    assert_contains(shell("$PYTHON faulty.py kept.py").err, "\nAssertionError: expected ");
}
END_TEST

START_TEST(a_sanitizers_finding_is_titled_by_its_report)
{
    write_scratch("asan.txt",
                  "repr f:3ff8000000000000 => crash ==1==ERROR: AddressSanitizer: "
                  "heap-buffer-overflow on address 0x1\\n #0 0x1 in __asan_memcpy\\n #1 0x2 in "
                  "put_digits a.c:1\\n #2 0x3 in main a.c:9\\n\n");
    assert_contains(shell(FIXTURES "check asan.txt").out,
                    "CRASH  AddressSanitizer: heap-buffer-overflow in put_digits  (1 case)");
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
    tcase_add_test(tests, a_finding_with_a_cause_is_rerun_alone_until_it_is_fixed);
    tcase_add_test(tests, a_finding_without_a_cause_is_rerun_alone_until_it_is_fixed);
    tcase_add_test(tests, a_rerun_asks_the_case_that_failed_wherever_it_shrank_to);
    tcase_add_loop_test(tests, what_cannot_be_rerun_is_never_called_fixed, 0,
                        G_N_ELEMENTS(not_rerun));
    tcase_add_test(tests, an_id_stays_the_same_from_release_to_release);
    tcase_add_loop_test(tests, every_format_has_the_title_and_the_id, 0, G_N_ELEMENTS(formats));
    tcase_add_test(tests, findings_are_ranked_by_harm_and_not_by_size);
    tcase_add_test(tests, a_passing_neighbour_is_near_in_meaning);
    tcase_add_test(tests, a_title_calls_the_name_of_an_attribute_a_name);
    tcase_add_test(tests, a_tolerance_is_stated);
    tcase_add_loop_test(tests, the_program_and_the_test_of_a_finding_show_its_fault, 0,
                        G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_sanitizers_finding_is_titled_by_its_report);
}
