#include "command.h"

/* Sets $P to the option that chooses the local Python's profile. */
#define PROFILE "P=$($PYTHON -c 'import sys; print(\"--profile=3.%%d\" %% sys.version_info[1])'); "

static const char *const forms[] = {"literal", "computed"};

START_TEST(cpython_passes_its_own_program)
{
    const ran result = shell(PROFILE "floatspec export $P --quick --strict --operands %s "
                                     "--output check.py && $PYTHON check.py",
                             forms[_i]);
    assert_status(result, 0);
    assert_contains(result.out, " 0 failed, 0 unsupported");
}

/* No expectation here is CPython's answer to the letter. The status says whether a platform trait
 * covers the difference. */
static const struct {
    const char *vector;
    int status;
} near_misses[] = {
    {"sub f:7ff0000000000000 f:7ff0000000000000 => ok f:7ff8000000000123", 0},
    {"neg f:7ff8000000000000 => ok f:7ff8000000000000", 1},
    {"pow f:4000000000000000 f:3fe0000000000000 => ok f:3ff6a09e667f3bce", 0},
    {"pow f:4000000000000000 f:3fe0000000000000 => ok f:3ff6a09e667f3bcf", 1},
    {"pow f:4008000000000000 f:4000000000000000 => ok f:4022000000000001", 1},
    {"pow f:bff0000000000000 f:3fe0000000000000 => ok c:0000000000000000,3ff0000000000001", 0},
    {"pow f:bff0000000000000 f:3fe0000000000000 => ok c:0000000000000000,3ff0000000000010", 1},
    {"pack s:<f f:7ff8000000000000 => ok y:\\1;\\0;\\c0;\\ff;", 0},
    {"pack s:>e f:7ff0000000000000 => ok y:~\\0;", 1},
    {"hash f:7ff8000000000000 => ok i:5", 0},
    {"hash f:3ff0000000000000 => ok i:5", 1},
    {"float s:x => raise ValueError s:other\\20;words", 0},
    {"float s:x => raise TypeError", 1},
    {"getformat s:\\d800; => raise ValueError", 0},
    {"getformat s:\\d800; => raise UnicodeEncodeError", 0},
    {"abs f:3ff0000000000000 => ok i:1", 1},
};

START_TEST(a_program_allows_what_the_judge_allows)
{
    write_scratch("near.vec", near_misses[_i].vector);
    ran result = shell("floatspec run --profile 3.11 --vectors near.vec --python $PYTHON");
    assert_status(result, near_misses[_i].status);
    result =
        shell("floatspec export --profile 3.11 --vectors near.vec >near.py && $PYTHON near.py");
    assert_status(result, near_misses[_i].status);
    assert_contains(result.out, near_misses[_i].status == 0 ? " 1 passed" : " 1 failed");
}

static const char *const levels[] = {"--documented", "", "--strict"};

START_TEST(a_program_and_run_fail_the_same_cases)
{
    const ran result =
        shell("$PYTHON $SOURCE/conformance/tests/export_agreement.py --quick %s", levels[_i]);
    assert_status(result, 0);
    ck_assert_msg(g_regex_match_simple("(^[1-9].*\n){2}", result.out, G_REGEX_MULTILINE, 0), "%s",
                  result.out);
}

START_TEST(a_program_checks_the_hash_width_that_it_finds)
{
    write_scratch("hash.vec", "hash f:41e0000000000000 => ok i:80000000 @hash61\n"
                              "hash f:41e0000000000000 => ok i:1 @hash31\n");
    const char *run = "floatspec export --vectors hash.vec >hash.py && $PYTHON -c";
    ran result = shell("%s 'import sys; del sys.hash_info; hash = lambda x: int(x) %% (2**31 - 1); "
                       "exec(open(\"hash.py\").read())'",
                       run);
    assert_contains(result.out, " 1 passed, 0 failed");
    result =
        shell("%s 'import sys; del sys.hash_info; hash = id; exec(open(\"hash.py\").read())'", run);
    assert_status(result, 2);
    assert_contains(result.out, "0 failed, 1 unsupported");
}

START_TEST(a_program_imports_only_math_sys_and_struct)
{
    write_scratch("watch.py",
                  "import builtins\n"
                  "real, code = __import__, compile(open('p.py').read(), '', 'exec')\n"
                  "builtins.__import__ = lambda name, scope=None, *rest: (\n"
                  "    scope is ours and print('import', name), real(name, scope, *rest))[1]\n"
                  "ours = {'__name__': '__main__'}\n"
                  "exec(code, ours)\n");
    const ran result =
        shell("floatspec export --only object >p.py && $PYTHON watch.py | grep ^import");
    ck_assert_str_eq(result.out, "import math\nimport sys\nimport struct\n");
}

START_TEST(text_from_a_vector_file_stays_text)
{
    write_scratch("odd.vec", "@group '\"\"\")];print(6*7);\\\n"
                             "float s:');print(6*7)\\a;\":true => ok f:0000000000000000\n");
    const ran result = shell("floatspec export --vectors odd.vec >odd.py && $PYTHON odd.py");
    assert_status(result, 1);
    assert_contains(result.out, "FAIL '\"\"\")];print(6*7);\\  (1 of 1)");
    assert_lacks(result.out, "42");
}

START_TEST(requests_are_answered_elsewhere_and_checked_later)
{
    const ran result = shell(
        PROFILE "floatspec export $P --only object --format requests >requests && "
                "$PYTHON $SOURCE/conformance/adapters/python/adapter.py <requests >replies && "
                "head -2 requests && floatspec run --requests requests --replies replies");
    assert_status(result, 0);
    assert_contains(result.out, "0 hello s:protocol=1\n");
    assert_contains(shell("floatspec run --requests requests --replies replies --shard 1/2").err,
                    "of the requests are outside the selection");
}

START_TEST(a_program_for_a_compiler_cannot_pass_in_the_interpreter)
{
    const ran result = shell("floatspec export --only object --compiled >p.py && $PYTHON p.py");
    assert_status(result, 2);
    assert_contains(result.out, "has not been compiled");
}

START_TEST(a_program_fits_its_size_and_nests_no_lambda)
{
    write_scratch("nested.py",
                  "import ast\n"
                  "inside = lambda tree: [n for n in ast.walk(tree) if type(n) is ast.Lambda]\n"
                  "outer = inside(ast.parse(open('p.py').read()))\n"
                  "assert outer and not any(inside(each.body) for each in outer)\n");
    const ran result =
        shell(PROFILE "floatspec export $P --strict --only object --only containers "
                      "--size 90 >p.py && (( $(wc -c <p.py) <= 90000 )) && "
                      "$PYTHON nested.py && ! grep 'math.atanh' p.py && $PYTHON p.py");
    assert_status(result, 0);
    assert_contains(result.err, "selected cases fit in 90 kB");
}

START_TEST(a_vendored_module_picks_its_answers_by_the_running_version)
{
    assert_status(shell("floatspec export --format unittest --quick --only object --only text "
                        "--output vendored.py && $PYTHON -W error -m unittest vendored"),
                  0);
    /* No CPython has both from_number and __set_format__, so no one of them can be both of these.
     */
    const ran result =
        shell("for minor in 2 99; do $PYTHON -c \"import sys, unittest; "
              "sys.version_info = 3, $minor; unittest.main('vendored')\" 2>&1; done");
    ck_assert(strstr(result.out, "against CPython 3.6:") != NULL ||
              strstr(result.out, "against CPython 3.15:") != NULL);
}

START_TEST(a_vendored_module_expects_the_failures_of_a_baseline_case_by_case)
{
    write_scratch("wrong.py", "import math, sys\n"
                              "right, bad = math.fmod, float(sys.argv[1])\n"
                              "math.fmod = lambda x, y: 7.0 if x == bad else right(x, y)\n"
                              "sys.argv = sys.argv[2:]\n"
                              "exec(open(sys.argv[0]).read())\n");
    write_scratch("two.vec",
                  "@format 1\n@group math/two\n"
                  "fmod f:4008000000000000 f:4000000000000000 => ok f:3ff0000000000000\n"
                  "fmod f:4014000000000000 f:4000000000000000 => ok f:3ff0000000000000\n");
    assert_status(
        shell("floatspec run --vectors two.vec --baseline two --update-baseline "
              "--python \"$PYTHON wrong.py 3\" && floatspec export --format unittest "
              "--vectors two.vec --baseline two --output two.py && $PYTHON wrong.py 3 two.py"),
        0);
    const ran result = shell("$PYTHON wrong.py 5 two.py");
    assert_status(result, 1);
    assert_contains(result.err, "2 of 2 cases");
    assert_contains(result.err, "passes now");
    assert_contains(result.err, "got 7.0");
}

static const char *const refusals[][2] = {
    {"--format xml", "--format takes"},
    {"--operands folded", "--operands takes"},
    {"--baseline absent", "--baseline goes"},
    {"--size 0", "--size takes"},
    {"--only object --size 2", "holds no case"},
    {"--compiled --format jsonl", "--compiled goes"},
    {"--vectors absent.vec", "absent.vec"},
    {"--only object --output absent/check.py", "cannot write"},
};

START_TEST(bad_options_are_refused)
{
    const ran result = shell("floatspec export %s", refusals[_i][0]);
    assert_status(result, 2);
    assert_contains(result.err, refusals[_i][1]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cpython_passes_its_own_program, 0, G_N_ELEMENTS(forms));
    tcase_add_loop_test(tests, a_program_allows_what_the_judge_allows, 0,
                        G_N_ELEMENTS(near_misses));
    tcase_add_loop_test(tests, a_program_and_run_fail_the_same_cases, 0, G_N_ELEMENTS(levels));
    tcase_add_test(tests, a_program_checks_the_hash_width_that_it_finds);
    tcase_add_test(tests, a_vendored_module_picks_its_answers_by_the_running_version);
    tcase_add_test(tests, a_vendored_module_expects_the_failures_of_a_baseline_case_by_case);
    tcase_add_test(tests, a_program_imports_only_math_sys_and_struct);
    tcase_add_test(tests, text_from_a_vector_file_stays_text);
    tcase_add_test(tests, requests_are_answered_elsewhere_and_checked_later);
    tcase_add_test(tests, a_program_for_a_compiler_cannot_pass_in_the_interpreter);
    tcase_add_test(tests, a_program_fits_its_size_and_nests_no_lambda);
    tcase_add_loop_test(tests, bad_options_are_refused, 0, G_N_ELEMENTS(refusals));
}
