/* --c-api: the extension, its findings, and its place beside the other cases. */
#include "command.h"

#define RUN "floatspec run --c-api --python \"$PYTHON\" "

/* The compiler reads the fault after Python.h and before the extension. */
#define FAULTY "CFLAGS=\"-include $PWD/fault.h\" "

static void plant(const char *fault)
{
    g_autofree char *header = g_strconcat("#include <Python.h>\n", fault, "\n", NULL);
    write_scratch("fault.h", header);
}

START_TEST(cpython_conforms_in_every_case)
{
    const ran result =
        shell("mkdir tmp; TMPDIR=$PWD/tmp " RUN "--strict --require-all && rmdir tmp");
    assert_status(result, 0);
    assert_contains(result.out, " C API against CPython");
    assert_contains(result.out, "\nConforms.");
    assert_status(shell("floatspec sweep --c-api --strict --cases 10000 --python \"$PYTHON\""), 0);
}
END_TEST

START_TEST(the_two_suites_share_no_case_and_leave_none_out)
{
    assert_status(
        shell("cases() { floatspec list cases $1 | grep -v ^@ | sed 's/ => .*//' | sort; };"
              "cases >plain; cases --c-api >c; C='^(Py|T_|nb_|tp_|\\w+@c-)';"
              "! grep -qE \"$C\" plain && ! grep -qvE \"$C\" c && [ $(wc -l <c) -gt 9999 ] &&"
              "! floatspec sweep --print --cases 5000 | grep -qE \"$C\" &&"
              "! floatspec sweep --print --cases 5000 --c-api | grep -qvE \"$C\""),
        0);
}
END_TEST

START_TEST(a_users_own_case_of_the_c_api_is_counted_without_the_option)
{
    write_scratch("own.txt", "PyFloat_FromDouble(1.5)\n1.5 + 1\n");
    const ran result = shell("floatspec record own.txt --python \"$PYTHON\" -o own.vec && "
                             "floatspec run --vectors own.vec --python \"$PYTHON\" --require-all");
    assert_status(result, 1);
    assert_contains(result.out, "does not announce");
}
END_TEST

START_TEST(each_fault_is_a_finding_with_its_c_code)
{
    plant("#define PyFloat_AsDouble(a) ({ double x = PyFloat_AsDouble(a); PyErr_Occurred() ? 0 : "
          "x; })\n"
          "#define PyObject_Hash(a) ({ Py_hash_t h = PyObject_Hash(a); h == -2 ? -1 : h; })\n"
          "#define PyNumber_Negative(a) PyFloat_FromDouble(0.0 - PyFloat_AS_DOUBLE(a))\n"
          "#define PyFloat_GetMin() 5e-324");
    const ran result =
        shell(FAULTY RUN "--format json -o report.json; floatspec merge report.json");
    assert_status(result, 1);
    assert_contains(result.out, "double result = PyFloat_AsDouble(a);");
    assert_contains(result.out, "set an exception, but did not return its error value");
    assert_contains(result.out, "returned its error value, but set no exception");
    assert_contains(result.out, "https://docs.python.org/3/c-api/intro.html#exceptions");
    assert_contains(result.out, "PyObject *a = PyFloat_FromDouble(0.0);");
    assert_contains(result.out, "PyObject *result = PyNumber_Negative(a);");
    assert_contains(result.out, "CAPI-7");
    assert_status(shell(FAULTY RUN "--documented --only as_double"), 1);
}
END_TEST

START_TEST(what_the_documentation_leaves_open_passes_under_documented)
{
    plant("#define PyFloat_FromString(a) (PyFloat_Check(a) ? PyNumber_Float(a) : "
          "PyFloat_FromString(a))");
    const ran result = shell(FAULTY RUN "--only PyFloat_FromString");
    assert_status(result, 1);
    assert_contains(result.out, "CAPI-17");
    assert_status(shell(FAULTY RUN "--only PyFloat_FromString --documented"), 0);
}
END_TEST

START_TEST(a_baseline_accepts_a_fault_until_it_is_mended)
{
    plant("#define PyFloat_GetMin() 5e-324");
    assert_status(shell(FAULTY RUN "--only object --baseline c.txt --update-baseline"), 0);
    assert_contains(shell("cat c.txt").out, "PyFloat_GetMin() => 5e-324");
    assert_status(shell(FAULTY RUN "--only object --baseline c.txt"), 0);
    assert_status(shell(RUN "--only object --baseline c.txt"), 1);
}
END_TEST

START_TEST(a_baseline_of_the_other_suite_is_refused_and_kept)
{
    write_scratch("plain.txt", "@format 3\n@edition 3\n@trait profile=3.11\n");
    const ran result = shell("cp plain.txt before; floatspec run --c-api --baseline plain.txt "
                             "--update-baseline -- floatspec serve");
    assert_status(result, 2);
    assert_contains(result.err, "--c-api");
    assert_status(shell("cmp plain.txt before"), 0);
}
END_TEST

START_TEST(a_missing_function_costs_only_its_own_cases)
{
    plant("#define PyFloat_GetMin() PyFloat_GetMin_is_absent()\n#undef PyFloat_CheckExact");
    const ran result = shell(FAULTY RUN "--only PyFloat_CheckExact --only PyFloat_GetMax");
    assert_status(result, 2); /* The complaint names nothing that a call uses. */
    assert_contains(result.err, "PyFloat_GetMin_is_absent");
    plant("#undef PyFloat_CheckExact");
    const ran lacking = shell(FAULTY RUN "--only PyFloat_CheckExact --only PyFloat_GetMax");
    assert_status(lacking, 1);
    assert_contains(lacking.out, ": 1 pass, ");
}
END_TEST

START_TEST(missing_tools_give_status_2_and_what_to_install)
{
    write_scratch("bare.py", "import runpy, sys, sysconfig\n"
                             "sysconfig.get_paths = lambda *_, real=sysconfig.get_paths: "
                             "dict(real(), include='/nowhere')\n"
                             "del sys.argv[0]\nrunpy.run_path(sys.argv[0], run_name='__main__')\n");
    const ran headers = shell("floatspec run --c-api --python \"$PYTHON bare.py\"");
    assert_status(headers, 2);
    assert_contains(headers.err, "-dev on Debian");
    const ran compiler = shell("CC=/nowhere/cc " RUN);
    assert_status(compiler, 2);
    assert_contains(compiler.err, "Install gcc");
    assert_status(shell("floatspec run --c-api --node skulpt"), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, cpython_conforms_in_every_case);
    tcase_add_test(tests, the_two_suites_share_no_case_and_leave_none_out);
    tcase_add_test(tests, a_users_own_case_of_the_c_api_is_counted_without_the_option);
    tcase_add_test(tests, each_fault_is_a_finding_with_its_c_code);
    tcase_add_test(tests, what_the_documentation_leaves_open_passes_under_documented);
    tcase_add_test(tests, a_baseline_accepts_a_fault_until_it_is_mended);
    tcase_add_test(tests, a_baseline_of_the_other_suite_is_refused_and_kept);
    tcase_add_test(tests, a_missing_function_costs_only_its_own_cases);
    tcase_add_test(tests, missing_tools_give_status_2_and_what_to_install);
}
