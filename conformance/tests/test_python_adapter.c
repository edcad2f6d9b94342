/* The Python adapter, with CPython standing in for Pythons that lack things. */
#include "command.h"

#define ADAPTER "$SOURCE/conformance/adapters/python/adapter.py"

/* Writes weak.py, which runs the adapter a line at a time after `damage`. */
static void write_weak_python(const char *damage)
{
    g_autofree char *script =
        g_strdup_printf("import builtins, sys\n"
                        "code = compile(open(sys.argv[1]).read(), '', 'exec')\n"
                        "sys.implementation.name = 'weak'\n"
                        "%s\n"
                        "exec(code, {'__name__': '__main__'})\n",
                        damage);
    write_scratch("weak.py", script);
}

START_TEST(dispatch_follows_the_operation_table)
{
    const ran result = shell(BUILD_DIR "/conformance/python_dispatch " ADAPTER " fresh.py && "
                                       "diff " ADAPTER " fresh.py");
    ck_assert_msg(result.status == 0,
                  "adapter.py is stale; run: %s/conformance/python_dispatch "
                  "conformance/adapters/python/adapter.py{,}\n%.1000s%.500s",
                  BUILD_DIR, result.out, result.err);
}

static const char *const damages[] = {
    "pass",
    ("import decimal, fractions, json\n"
     "sys.modules['struct'] = sys.modules['warnings'] = None; del builtins.eval, sys.hash_info"),
    "import struct; real = struct.unpack; struct.unpack = lambda *a: (real(*a)[0] + 0.0,)",
};

/* The last Python's unpack loses the sign of zero, which must show only where a case uses struct.
 */
START_TEST(a_weak_library_never_carries_values)
{
    write_weak_python(damages[_i]);
    const ran result =
        shell("floatspec run --quick --skip unpack --skip native_item --skip '*pickled' "
              "--python \"$PYTHON weak.py\"");
    assert_status(result, 0);
}

START_TEST(what_cannot_be_built_or_called_is_unsupported)
{
    write_weak_python("sys.modules['struct'] = None; del builtins.format; real = chr\n"
                      "builtins.chr = lambda code: real(code if code < 0xd800 else -1)");
    write_scratch("requests", "1 float s:\\d800;\n"
                              "2 pack s:>d f:3ff8000000000000\n"
                              "3 format f:3ff8000000000000 s:.2f\n"
                              "4 format f:3ff8000000000000 s:}<5\n");
    const ran result = shell("$PYTHON weak.py " ADAPTER " <requests");
    ck_assert_str_eq(result.out, "1 unsupported\n2 unsupported\n3 ok s:1.50\n4 unsupported\n");
}

/* The names under which the adapter answers in batches, in lines and in blocks. */
static const char *const implementations[] = {"cpython", "weak", "micropython"};

static const struct {
    const char *module;
    const char *source; /* of the module; NULL if there is none */
    const char *request;
    const char *reply;
} imports[] = {
    {"json", NULL, "dumps f:3ff8000000000000", "unsupported"},
    {"json", "raise ImportError(\"no module named 'json'\")", "loads s:1", "unsupported"},
    {"json", "raise RuntimeError", "dumps f:3ff8000000000000", "raise RuntimeError"},
    {"json", "import no_such_helper", "loads s:1", "raise ModuleNotFoundError"},
    {"json", "from json import nothing", "loads s:1", "raise ImportError"},
    {"json", "", "loads s:1", "raise AttributeError"},
    {"fractions", "def (", "from_fraction i:1 i:2", "raise SyntaxError"},
    {"struct", "raise RuntimeError", "pack s:>d f:3ff8000000000000", "raise RuntimeError"},
    {"decimal", NULL, "sqrt i:4", "raise AttributeError"},
    {"decimal", NULL, "erf i:4", "raise NotImplementedError"},
};

START_TEST(only_the_absence_of_a_module_is_unsupported)
{
    const size_t row = (size_t)_i / G_N_ELEMENTS(implementations);
    const char *module = imports[row].module;
    write_scratch("module", imports[row].source != NULL ? imports[row].source : "");
    g_autofree char *damage =
        g_strdup_printf("import math; del math.sqrt\n"
                        "def stub(x): raise NotImplementedError\n"
                        "math.erf = stub; sys.implementation.name = '%s'\n"
                        "sys.modules['%s'] = None\n"
                        "if %d: del sys.modules['%s']; sys.path.insert(0, 'library')",
                        implementations[(size_t)_i % G_N_ELEMENTS(implementations)], module,
                        imports[row].source != NULL, module);
    write_weak_python(damage);
    const ran result = shell("rm -rf library; mkdir library; mv module library/%s.py; "
                             "echo '1 %s' | $PYTHON weak.py " ADAPTER,
                             module, imports[row].request);
    ck_assert_msg(g_str_has_prefix(result.out, "1 ") &&
                      g_str_has_prefix(result.out + 2, imports[row].reply),
                  "%s%s", result.out, result.err);
}

START_TEST(a_python_without_buffers_is_sent_blocks)
{
    write_weak_python("sys.implementation.name = 'micropython'");
    write_scratch("spy", "tee sent | $PYTHON -u weak.py \"$1\"\n");
    assert_status(shell("floatspec run --quick --python 'sh spy'"), 0);
    const ran counts = shell("echo $(($(grep -c '^#' sent) > 10)) "
                             "$(($(grep -c -v '^#' sent) > 10 * $(grep -c '^#' sent)))");
    ck_assert_str_eq(counts.out, "1 1\n");
}

/* PyPy raises such an exception for float('\\ud800'). */
START_TEST(an_exception_that_cannot_be_printed_keeps_its_type)
{
    write_weak_python("class Mute(ValueError): __str__ = None\n"
                      "def fail(x): raise Mute\n"
                      "builtins.abs = fail");
    const ran result = shell("echo '1 abs i:1' | $PYTHON weak.py " ADAPTER);
    ck_assert_str_eq(result.out, "1 raise Mute<ValueError\n");
}

/* Brython's float.from_number does this to whatever __float__ returns. */
START_TEST(a_case_that_damages_the_interpreter_is_its_crash)
{
    write_weak_python("real = isinstance\n"
                      "def damage(x): builtins.isinstance = lambda y, t: y is None or real(y, t)\n"
                      "builtins.abs = damage");
    write_scratch("damage.vec", "abs o:f:0000000000000000 => ok f:0000000000000000\n"
                                "neg o:f:0000000000000000 => ok f:8000000000000000\n");
    const ran result = shell("floatspec run --vectors damage.vec --python \"$PYTHON weak.py\"");
    assert_contains(result.out, "has turned None or NotImplemented into a float");
    assert_contains(result.out, "1 pass, 1 crash");
}

START_TEST(a_malformed_request_gets_one_reply)
{
    write_weak_python("pass");
    write_scratch("requests", "1 nothing n:\n\n2 abs f:zz\n3 abs q:\n4\n5 abs i:-1\r\n6 abs i:-2");
    const ran result = shell("$PYTHON %s " ADAPTER " <requests", _i == 0 ? "" : "weak.py");
    ck_assert_str_eq(result.out, "1 unsupported\n2 unsupported\n3 unsupported\n4 unsupported\n"
                                 "5 ok i:1\n6 ok i:2\n");
}

START_TEST(replies_are_flushed_before_an_unfinished_line)
{
    const ran result = shell("unset PYTHONUNBUFFERED; coproc $PYTHON " ADAPTER "; "
                             "ask() { printf \"$1\" >&${COPROC[1]}; read -rt 20 -u ${COPROC[0]}; "
                             "echo \"$REPLY\"; }; ask '1 abs i:-1\\n2 ab'; ask 's i:-2\\n'");
    ck_assert_str_eq(result.out, "1 ok i:1\n2 ok i:2\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, dispatch_follows_the_operation_table);
    tcase_add_loop_test(tests, a_weak_library_never_carries_values, 0, G_N_ELEMENTS(damages));
    tcase_add_test(tests, what_cannot_be_built_or_called_is_unsupported);
    tcase_add_loop_test(tests, only_the_absence_of_a_module_is_unsupported, 0,
                        G_N_ELEMENTS(imports) * G_N_ELEMENTS(implementations));
    tcase_add_test(tests, a_python_without_buffers_is_sent_blocks);
    tcase_add_test(tests, an_exception_that_cannot_be_printed_keeps_its_type);
    tcase_add_test(tests, a_case_that_damages_the_interpreter_is_its_crash);
    tcase_add_loop_test(tests, a_malformed_request_gets_one_reply, 0, 2);
    tcase_add_test(tests, replies_are_flushed_before_an_unfinished_line);
}
