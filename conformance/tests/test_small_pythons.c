/* Small and broken Pythons, with CPython standing in for them. */
#include <stdbool.h>

#include "command.h"

#define ADAPTER "$SOURCE/conformance/adapters/python/adapter.py"
#define SMALL "$PYTHON $SOURCE/conformance/tests/adapters/small_python.py"
#define VECTORS "--vectors $SOURCE/conformance/vectors/"

/* `changed(real, f)` is a type that is `real` in all but being called. */
static const char breaker[] = "import builtins, math, struct, sys\n"
                              "code = compile(open(sys.argv[1]).read(), '', 'exec')\n"
                              "def fail(*a): raise ValueError('broken')\n"
                              "def changed(real, f):\n"
                              "    class Meta(type):\n"
                              "        def __call__(c, *a): return f(real, *a)\n"
                              "        def __instancecheck__(c, x): return isinstance(x, real)\n"
                              "    return Meta(real.__name__, (), {})\n"
                              "def when(test, wrong):\n"
                              "    return lambda real, x, *a: (wrong if test(x) else real)(x, *a)\n"
                              "def break_float(*a): builtins.float = changed(float, when(*a))\n"
                              "sys.implementation.name = 'broken'\n"
                              "%s\n"
                              "exec(code, {'__name__': '__main__'})\n";

static const char broken_cases[] =
    "float s:inf => ok f:7ff0000000000000\n"
    "float s:nan => ok f:7ff8000000000000\n"
    "float i:1000001 => ok f:4170000010000000\n"
    "int f:400c000000000000 => ok i:3\n"
    "copysign f:3ff0000000000000 f:8000000000000000 => ok f:bff0000000000000\n"
    "atan2 f:8000000000000000 f:bff0000000000000 => ok f:c00921fb54442d18\n"
    "pack s:>d f:8000000000000000 => ok y:\\80;\\0;\\0;\\0;\\0;\\0;\\0;\\0;\n"
    "unpack s:>d y:\\80;\\0;\\0;\\0;\\0;\\0;\\0;\\0; => ok f:8000000000000000\n"
    "str f:8000000000000000 => ok s:-0.0\n"
    "neg f:0000000000000000 => ok f:8000000000000000\n"
    "neg f:7ff0000000000000 => ok f:fff0000000000000\n"
    "neg f:0000000000000001 => ok f:8000000000000001\n"
    "add f:7ff8000000000000 f:3ff0000000000000 => ok f:7ff8000000000000\n"
    "add f:3fb999999999999a f:3fc999999999999a => ok f:3fd3333333333334\n";

#define NO_SIGN "math.copysign = lambda x, y: abs(x) if y >= 0 else -abs(x)\n"
#define NO_ANGLE "real = math.atan2; math.atan2 = lambda y, x: real(y + 0.0, x)\n"
#define NO_PACK "pack = struct.pack; struct.pack = lambda code, x: pack(code, x + 0.0)\n"

static const struct {
    const char *damage;
    const char *shown;
    int failures;
} breaks[] = {
    {"break_float(lambda x: x == 'inf', fail)", "float('inf')", 1},
    {"break_float(lambda x: x == 'inf', lambda x: 0.0)", "float('inf')", 1},
    {"break_float(lambda x: x == 'nan', fail)", "float('nan')", 1},
    {"break_float(lambda x: isinstance(x, int), lambda x: x - x % 2 + 0.0)", "  float(", 1},
    {"builtins.int = changed(int, when(lambda x: isinstance(x, float), round))", "  int(", 1},
    {NO_SIGN, "  math.copysign(", 1},
    {"del math.copysign\n" NO_ANGLE, "  math.atan2(", 2},
    {NO_PACK, "struct.pack('>d', -0.0)", 1},
    {"real = struct.unpack; struct.unpack = lambda *a: (real(*a)[0] + 0.0,)", "struct.unpack(", 1},
    {"builtins.str = changed(str, when(lambda x: x == 0, lambda x: '0.0'))", "str(-0.0)", 1},
    {"import re; source = open(sys.argv[1]).read()\n"
     "code = compile(re.sub('(lambda ([ax]): )-', r'\\g<1>0.0 - ', source), '', 'exec')",
     "expected  -0.0\n    got       0.0", 1},
    {NO_SIGN NO_ANGLE NO_PACK, "  math.copysign(", 3},
};

/* Each is tried again without a sound struct.unpack, where the adapter leans on the rest. */
START_TEST(a_broken_built_in_is_a_finding_and_harms_nothing_else)
{
    const bool loses_struct = _i % 2 == 1 && strstr(breaks[_i / 2].damage, "unpack") == NULL;
    g_autofree char *damage =
        g_strconcat(breaks[_i / 2].damage, loses_struct ? "\ndel struct.unpack" : "", NULL);
    g_autoptr(GString) script = g_string_new(breaker);
    g_string_replace(script, "%s", damage, 1);
    write_scratch("broken.py", script->str);
    write_scratch("broken.vec", broken_cases);
    const ran result = shell("floatspec run --vectors broken.vec --python \"$PYTHON broken.py\"");
    assert_status(result, 1);
    assert_contains(result.out, breaks[_i / 2].shown);
    const int failures = breaks[_i / 2].failures + loses_struct;
    g_autofree char *count = g_strdup_printf("14 cases: %d pass, %d fail", 14 - failures, failures);
    assert_contains(result.out, count);
}

START_TEST(the_adapter_keeps_to_the_small_language)
{
    const ran result = shell("floatspec run " VECTORS "compare.vec " VECTORS "round.vec "
                             "--skip 'compare/any-*' --shard 1/4 --python \"" SMALL " 53\"");
    assert_status(result, 0);
    assert_contains(result.out, "tiny 0.9 against");
    assert_contains(result.out, "floats or ints have too few bits");
}

START_TEST(an_export_keeps_to_the_small_language)
{
    write_scratch("odd.vec", "float s:\\2003;1 => ok f:3ff0000000000000\n"
                             "float i:123456789abcdef0123 => ok f:44723456789abcdf\n"
                             "int f:43f0000000000000 => ok i:10000000000000000\n"
                             "pos f:3ff0000000000000 => ok f:3ff0000000000000\n"
                             "pow@in-place f:4000000000000000 i:2 => ok f:4010000000000000\n");
    const ran result = shell("floatspec export --vectors odd.vec -o odd.py && " SMALL " 53 odd.py");
    assert_status(result, 0);
    assert_contains(result.out, "3 passed, 0 failed, 2 unsupported");
}

START_TEST(cases_that_need_wider_ints_are_not_asked)
{
    write_scratch("ints.vec", "int f:43dfffffffffffff => ok i:7ffffffffffffc00\n"
                              "int f:43e0000000000000 => ok i:8000000000000000\n"
                              "float i:10000000000000000 => ok f:43f0000000000000\n"
                              "sum l:i:7fffffffffffffff,i:1 => ok i:8000000000000000\n"
                              "program@literal s:2**64\\20;*\\20;1.0 => ok f:43f0000000000000\n");
    const ran result = shell("floatspec run --vectors ints.vec --python \"" SMALL " 53\"");
    assert_status(result, 0);
    assert_contains(result.out, "1 case: 1 pass");
    assert_contains(result.out, "4 cases were not checked");
}

START_TEST(the_adapter_finds_the_width_of_a_float)
{
    const ran single = shell(
        "floatspec run --only arithmetic/single-operands --skip add --skip truediv "
        "--skip divmod --skip ldexp " VECTORS "edition-2/singles.vec --python \"" SMALL " 24\"");
    assert_status(single, 0);
    assert_contains(single.err, "binary32");
    const ran other = shell("floatspec run " VECTORS "object.vec --python \"" SMALL " 22\"");
    assert_status(other, 2);
    assert_contains(other.err, "rounded to 30 bits");
    const ran half = shell("floatspec run " VECTORS "object.vec --python \"" SMALL " 20\"");
    assert_status(half, 2);
    assert_contains(half.err, "floats have 28 bits");
}

START_TEST(a_failed_start_shows_standard_output)
{
    const ran result =
        shell("{ cat " ADAPTER "; echo 'class C: pass'; } >mine.py; floatspec run " VECTORS
              "object.vec --adapter mine.py --python \"" SMALL " 53\"");
    assert_status(result, 2);
    assert_contains(result.err, "SyntaxError: no ClassDef");
}

START_TEST(a_copy_of_the_adapter_is_run_in_its_place)
{
    const ran result =
        shell("sed 's/^HOST = \"\"/HOST = \"Mine\"/; s/$/\\r/' " ADAPTER " >-mine.py; "
              "floatspec run " VECTORS "object.vec --adapter=-mine.py --python $PYTHON");
    assert_status(result, 0);
    assert_contains(result.out, "Mine against");
    assert_contains(shell("floatspec run --adapter none.py --python $PYTHON").err,
                    "no file none.py");
    assert_contains(shell("floatspec run --adapter=-mine.py").err, "needs --python or --node");
    assert_contains(
        shell("floatspec run --adapter=-mine.py --python $PYTHON --output=-mine.py").err,
        "would overwrite");
}

START_TEST(a_long_backtrace_does_not_push_out_the_panic)
{
    g_autoptr(GString) script = g_string_new(breaker);
    g_string_replace(script, "%s",
                     "builtins.abs = lambda x: sys.exit('noise\\n' * 99 + 'thread main panicked at "
                     "a.rs:1:\\nthe cause\\n' + '  12: a frame\\n' * 999 + 'the end')",
                     1);
    write_scratch("panic.py", script->str);
    write_scratch("panic.vec", "abs f:0000000000000000 => ok f:0000000000000000\n");
    const ran result = shell("floatspec run --vectors panic.vec --python \"$PYTHON panic.py\"");
    assert_contains(result.out, "| the cause");
    assert_contains(result.out, "| the end");
    assert_lacks(result.out, "noise");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_broken_built_in_is_a_finding_and_harms_nothing_else, 0,
                        2 * G_N_ELEMENTS(breaks));
    tcase_add_test(tests, the_adapter_keeps_to_the_small_language);
    tcase_add_test(tests, an_export_keeps_to_the_small_language);
    tcase_add_test(tests, cases_that_need_wider_ints_are_not_asked);
    tcase_add_test(tests, the_adapter_finds_the_width_of_a_float);
    tcase_add_test(tests, a_failed_start_shows_standard_output);
    tcase_add_test(tests, a_copy_of_the_adapter_is_run_in_its_place);
    tcase_add_test(tests, a_long_backtrace_does_not_push_out_the_panic);
}
