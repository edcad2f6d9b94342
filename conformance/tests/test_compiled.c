/* Compiled subjects, with stand-ins for compilers. ci/check/compilers has a real one. */
#include "command.h"

/* A compiler by decorator. It runs a copy under another name, after the replacements of $TOY. */
static const char toy[] =
    "import inspect, math, os, sys\n"
    "__version__ = '1.0'\n"
    "def compiled(*types):\n"
    "    def decorate(function):\n"
    "        body = inspect.getsource(function).split('(', 2)[2]\n"
    "        for part in filter(None, os.environ.get('TOY', '').split(';')):\n"
    "            kind, old, new = part.split('|')\n"
    "            body = body.replace(old, new) if kind in types else body\n"
    "        if 'REFUSE' in body: raise TypeError('no such operator')\n"
    "        if 'BREAK' in body: raise AssertionError('lost a register')\n"
    "        if 'DIE' in body: os.kill(os.getpid(), 9)\n"
    "        scope = {'math': math, 'os': os}\n"
    "        exec('def copy(' + body, scope)\n"
    "        def announced(*operands):\n"
    "            frame = type('Frame', (), {'f_code': function.__code__})\n"
    "            if sys.getprofile(): sys.getprofile()(frame, 'call', None)\n"
    "            return scope['copy'](*operands)\n"
    "        if os.environ.get('ANNOUNCE'): return announced\n"
    "        return function if os.environ.get('LAZY') else scope['copy']\n"
    "    return decorate\n";

static const char description[] = "[compiler]\n"
                                  "name = Toy\n"
                                  "package = toy\n"
                                  "imports = import toy\n"
                                  "parameter = $name\n"
                                  "decorator = @toy.compiled($types)\n"
                                  "crash = AssertionError\n"
                                  "[types]\n"
                                  "float = 'double'\n"
                                  "int = 'big'\n"
                                  "int64 = 'word'\n";

static const char vectors[] =
    "@group division\n@rule ARITH-4\n"
    "floordiv f:3ff0000000000000 f:3fb999999999999a => ok f:4022000000000000\n"
    "@group order\n@rule CMP-3\n"
    "eq f:4341c37937e08000 i:2386f26fc10001 => ok b:0\n"
    "eq f:43f0000000000000 i:10000000000000001 => ok b:0\n";

#define RUN "floatspec run --vectors few.vec --compiler toy.ini --python $PYTHON"

static ran with_toy(const char *command)
{
    write_scratch("toy.py", toy);
    write_scratch("toy.ini", description);
    write_scratch("few.vec", vectors);
    return shell("mkdir -p tmp; export PYTHONPATH=$PWD TMPDIR=$PWD/tmp; %s", command);
}

START_TEST(a_right_compiler_conforms_and_leaves_nothing)
{
    const ran result = with_toy(RUN " && ls -A tmp >&2");
    assert_status(result, 0);
    assert_contains(result.out, "Toy 1.0 against");
    assert_contains(result.out, "3 cases: 3 pass");
    ck_assert_str_eq(result.err, "floatspec: building 3 functions with Toy 1.0\n");
}

START_TEST(the_reproducer_has_the_signature_that_is_wrong)
{
    const ran result = with_toy("TOY='word|a == b|a == float(b)' " RUN);
    assert_status(result, 1);
    assert_contains(result.out, "import toy\n  @toy.compiled('double', 'word')\n  def f(a, b):\n"
                                "      return a == b\n  f(2.0**53, ");
    assert_contains(result.out, "3 cases: 2 pass, 1 fail"); /* The big int is not asked of it. */
}

static const struct {
    const char *replacement;
    int status;
    const char *counts;
    const char *words;
} mishaps[] = {
    {"REFUSE", 0, "2 pass, 1 unsupported",
     "Toy refuses `return a // b` on (float, float): TypeError: no such operator"},
    {"BREAK", 1, "2 pass, 1 crash", "the compiler crashed: AssertionError: lost a register"},
    {"DIE", 1, "2 pass, 1 crash", "the compiler's process died"},
    {"os.kill(os.getpid(), 9)", 1, "2 pass, 1 crash", "the call died: Killed"},
    {"all(iter(lambda: 1, 0))", 1, "2 pass, 1 timeout", "still running after"},
};

START_TEST(one_function_costs_only_its_own_cases)
{
    g_autofree char *command =
        g_strdup_printf("TOY='double|a // b|%s' " RUN " 2>&1", mishaps[_i].replacement);
    const ran result = with_toy(command);
    assert_status(result, mishaps[_i].status);
    assert_contains(result.out, mishaps[_i].counts);
    assert_contains(result.out, mishaps[_i].words);
}

START_TEST(a_refused_signature_shows_though_another_is_right)
{
#define ONE_REFUSED "TOY='word|a == b|REFUSE' " RUN
    const ran result = with_toy(ONE_REFUSED " 2>&1");
    assert_status(result, 0);
    assert_contains(result.out, "2 pass, 1 unsupported");
    assert_contains(result.out, "Toy refuses `return a == b` on (float, int64)");
    assert_status(with_toy(ONE_REFUSED " --require-all"), 1);
    assert_status(with_toy(RUN " --baseline b.txt --update-baseline"), 0);
    assert_status(with_toy(ONE_REFUSED " --baseline b.txt"), 1);
    assert_status(with_toy(ONE_REFUSED " --baseline b.txt --update-baseline && grep unsupported "
                                       "b.txt && " ONE_REFUSED " --baseline b.txt"),
                  0);
}

START_TEST(a_released_baseline_did_not_know_of_refused_signatures)
{
    write_scratch("old.txt", "@format 2\n@edition 2\n");
    assert_status(with_toy(ONE_REFUSED " --baseline old.txt"), 0);
    assert_status(
        with_toy(ONE_REFUSED " --baseline old.txt --update-baseline && grep unsupported old.txt"),
        0);
}

START_TEST(a_refusal_does_not_hide_a_wrong_signature)
{
    assert_status(with_toy("TOY='word|a == b|REFUSE;big|a == b|a == float(b)' " RUN), 1);
}

/* As numba does on CPython 3.11. */
START_TEST(a_compiler_may_tell_profilers_of_its_calls)
{
    assert_status(with_toy("ANNOUNCE=1 " RUN), 0);
}

/* A compiler that makes programs. Each one runs its own source, after the sed script $EDIT. */
static ran with_program_toy(const char *command)
{
    write_scratch("launcher.c", "#include <stdlib.h>\n#include <unistd.h>\n"
                                "int main(int count, char **words) {\n"
                                "    execlp(\"sh\", \"sh\", \"-c\", \"exec $PYTHON $0.py\", "
                                "words[0], (char *)0);\n}\n");
    write_scratch("dying-cc", "#!/bin/sh\n"
                              "grep -q 'a // b' typed_*.py || exec cp \"$@\"\n"
                              "echo 'internal compiler error: Segmentation fault'; exit 1\n");
    write_scratch("program.ini", "[compiler]\nname = Whole\nparameter = $name\n"
                                 "build =\n  sh -c 'sed -i \"$$EDIT\" $module.py'\n"
                                 "  $cc ../../../launcher $module\n"
                                 "program = $module\n"
                                 "[types]\nfloat = float\nint64 = int\nstr = str\n");
    g_autofree char *whole = g_strconcat(
        "chmod +x dying-cc; [ -e launcher ] || cc -w launcher.c -o launcher; export PYTHON CC=cp; ",
        command, NULL);
    return with_toy(whole);
}

#define RUN_PROGRAM "floatspec run --compiler program.ini --python $PYTHON"

START_TEST(a_program_carries_every_kind_of_operand_and_result)
{
    const ran result = with_program_toy(RUN_PROGRAM " --quick --route plain --only divmod "
                                                    "--only float --only pack --only pow");
    assert_status(result, 0);
    assert_contains(result.out, "Whole against");
}

START_TEST(a_program_is_built_once_and_its_faults_are_found)
{
    const ran result = with_program_toy("EDIT='s|a // b|float(math.floor(a / b))|' " RUN_PROGRAM
                                        " --vectors few.vec");
    assert_status(result, 1);
    assert_contains(result.out, "return a // b");
    assert_contains(result.out, "1 pass, 1 fail, 1 unsupported");
}

START_TEST(a_program_that_dies_costs_only_that_case)
{
    const ran result =
        with_program_toy("EDIT='s|a // b|sys.exit(3)|' " RUN_PROGRAM " --vectors few.vec");
    assert_contains(result.out, "the program exited with status 3");
    assert_contains(result.out, "1 pass, 1 crash, 1 unsupported");
}

START_TEST(any_failure_of_the_c_compiler_is_a_crash)
{
    const ran result = with_program_toy("CC=$PWD/dying-cc " RUN_PROGRAM " --vectors few.vec");
    assert_status(result, 1);
    assert_contains(result.out, "the compiler crashed: internal compiler error");
    assert_contains(result.out, "1 pass, 1 crash, 1 unsupported");
}

START_TEST(eval_and_sweep_take_a_compiler)
{
#define FLOORED "TOY='double|a // b|float(math.floor(a / b))' floatspec "
    ran result = with_toy(FLOORED "eval '1.0 // 0.1' --compiler toy.ini --python $PYTHON");
    assert_status(result, 1);
    assert_contains(result.out, "10.0  (DIFFERS)");
    result = with_toy(FLOORED "sweep --only floordiv --route plain --cases 300 --compiler toy.ini "
                              "--python $PYTHON");
    assert_status(result, 1);
    assert_contains(result.out, "return a // b");
}

START_TEST(a_float_type_is_asked_its_own_operators)
{
    write_scratch("mine.py", "class Real(float):\n"
                             "    __floordiv__ = lambda a, b: Real(int(a / b))\n");
    const ran result = with_toy("floatspec run --vectors few.vec --float-type mine.Real "
                                "--python $PYTHON");
    assert_status(result, 1);
    assert_contains(result.out, "a = mine.Real(a)");
    assert_contains(result.out, "2 pass, 1 fail");
}

START_TEST(a_waiver_accepts_only_what_it_names)
{
#define TWO_FAULTS "TOY='word|a == b|a == float(b);double|a // b|a / b' " RUN
    ran result = with_toy(TWO_FAULTS " --waive 'CMP-*' --waive HASH-1");
    assert_status(result, 1);
    assert_contains(result.out, "1 pass, 1 fail, 1 known");
    assert_contains(result.err, "--waive 'HASH-1' matches");
    result = with_toy(TWO_FAULTS " --waive 'CMP-*' --waive 'ARITH-*' --format json -o r.json && "
                                 "floatspec merge r.json");
    assert_status(result, 0);
    assert_contains(result.out, "waived, and count as known:\n  ARITH-4: 1; CMP-3: 1");
    assert_status(with_toy("TOY='double|a // b|BREAK' " RUN " --waive '*'"), 1);
}

START_TEST(a_description_reads_alike_however_it_was_saved)
{
    assert_status(with_toy("sed -i '1s/^/\\xef\\xbb\\xbf/; s/ = /\\t=\\t/; s/$/\\r\\n/; "
                           "s/^name/NAME/; s/types]/Types]/' toy.ini; " RUN),
                  0);
}

static const char *const refusals[][2] = {
    {"LAZY=1 " RUN, "is not compiled"},
    {"sed -i 's/^decorator.*/build = true/' toy.ini; " RUN, "is not compiled"},
    {"sed -i 's/^decorator.*/build = false/' toy.ini; " RUN, "cannot build even"},
    {"sed -i 's/^decorator.*/build = no-such-cc/' toy.ini; " RUN, "cannot run no-such-cc"},
    {"sed -i 's/^package.*/package = absent\\ninstall = get it/' toy.ini; " RUN, "`get it`"},
    {"sed -i 's/^crash/crush/' toy.ini; " RUN, "'crush' is none of"},
    {"sed -i 's/$types/$kinds/' toy.ini; " RUN, "decorator may hold only"},
    {"iconv -t UTF-16 toy.ini >wide && mv wide toy.ini; " RUN, "toy.ini: the file is in UTF-16"},
    {"iconv -t UTF-16BE toy.ini >wide && mv wide toy.ini; " RUN, "toy.ini: the file is in UTF-16"},
    {"sed -i 's/^decorator.*/build = true\\nprogram = x/' toy.ini; " RUN, "made no program x"},
    {RUN " --keep-build .", "new or empty directory"},
    {RUN " --node skulpt", "give one --compiler"},
    {RUN " --waive CMP-3 --baseline b.txt", "does not go with"},
    {"floatspec run --uncompiled", "need --compiler"},
    {"floatspec eval 'float s:1' --compiler gcc", "--compiler takes cython, "},
    {"floatspec eval 'float s:1' --float-type 'os;.x'", "takes MODULE.TYPE"},
};

START_TEST(what_cannot_be_checked_is_status_2)
{
    const ran result = with_toy(refusals[_i][0]);
    assert_status(result, 2);
    assert_contains(result.err, refusals[_i][1]);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_right_compiler_conforms_and_leaves_nothing);
    tcase_add_test(tests, the_reproducer_has_the_signature_that_is_wrong);
    tcase_add_loop_test(tests, one_function_costs_only_its_own_cases, 0, G_N_ELEMENTS(mishaps));
    tcase_add_test(tests, a_refused_signature_shows_though_another_is_right);
    tcase_add_test(tests, a_released_baseline_did_not_know_of_refused_signatures);
    tcase_add_test(tests, a_refusal_does_not_hide_a_wrong_signature);
    tcase_add_test(tests, a_compiler_may_tell_profilers_of_its_calls);
    tcase_add_test(tests, a_program_carries_every_kind_of_operand_and_result);
    tcase_add_test(tests, a_program_is_built_once_and_its_faults_are_found);
    tcase_add_test(tests, a_program_that_dies_costs_only_that_case);
    tcase_add_test(tests, any_failure_of_the_c_compiler_is_a_crash);
    tcase_add_test(tests, eval_and_sweep_take_a_compiler);
    tcase_add_test(tests, a_float_type_is_asked_its_own_operators);
    tcase_add_test(tests, a_waiver_accepts_only_what_it_names);
    tcase_add_test(tests, a_description_reads_alike_however_it_was_saved);
    tcase_add_loop_test(tests, what_cannot_be_checked_is_status_2, 0, G_N_ELEMENTS(refusals));
}
