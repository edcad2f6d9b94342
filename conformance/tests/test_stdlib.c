/* The standard library's areas: their tolerances, and what is left open. */
#include <math.h>

#include "command.h"
#include "expect/judge.h"

static bool passes(const char *request, double expected, double actual)
{
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_STRICT));
    g_autoptr(GString) wanted = g_string_new("ok");
    g_autoptr(GString) given = g_string_new("ok");
    fs_put_float(wanted, expected);
    fs_put_float(given, actual);
    return fs_judge_reply(fs_case_from_recording(judge, request, wanted->str, NULL), given->str) ==
           FS_NO_FAULT;
}

/* The least and the greatest result that pass. */
static const struct {
    const char *request;
    double expected;
    double low;
    double high;
} intervals[] = {
    {"exp i:1", 0x1.5bf0a8b145769p1, 0x1.5bf0a8b145765p1, 0x1.5bf0a8b14576dp1},
    {"sinh i:-1", -0x1.2cd9fc44eb982p0, -0x1.2cd9fc44eb988p0, -0x1.2cd9fc44eb97cp0},
    /* Special operands and exact results. */
    {"exp f:8000000000000000", 1, 1, 1},
    {"atan f:7ff0000000000000", G_PI_2, G_PI_2, G_PI_2},
    {"sin f:8000000000000000", -0.0, -0.0, -0.0},
    {"log i:1", 0, 0, 0},
    {"log2 i:20000000", 29, 29, 29},
    {"log10 i:3e8", 3, 3, 3},
    {"exp2 i:-3", 0.125, 0.125, 0.125},
    {"lgamma i:2", 0, 0, 0},
    /* A subnormal is not flushed, and only a result beside half the least float may go either way.
     */
    {"exp i:-2e8", 0x2p-1074, 0x1p-1074, 0x6p-1074},
    {"exp i:-2e9", 0x1p-1074, 0, 0x1p-1074},
    {"exp i:-2ea", 0, 0, 0},
    {"gamma f:c069100000000000", -0.0, -0.0, -0.0},
    /* No step leads to an infinity. */
    {"hypot f:7fefffffffffffff i:1", 0x1.fffffffffffffp1023, 0x1.ffffffffffffbp1023,
     0x1.fffffffffffffp1023},
};

static double beyond(double end, double direction)
{
    return end == 0 && !signbit(end) != !signbit(direction) ? -end : nextafter(end, direction);
}

START_TEST(a_tolerance_has_exact_ends)
{
    const char *request = intervals[_i].request;
    const double expected = intervals[_i].expected;
    ck_assert(passes(request, expected, intervals[_i].low));
    ck_assert(passes(request, expected, intervals[_i].high));
    ck_assert(!passes(request, expected, beyond(intervals[_i].low, -INFINITY)));
    ck_assert(!passes(request, expected, beyond(intervals[_i].high, INFINITY)));
    ck_assert(!passes(request, expected, NAN));
}
END_TEST

START_TEST(a_correctly_rounded_subject_passes)
{
    assert_status(shell("floatspec run --strict --require-all --only libm --only sqrt --only fma "
                        "--only fmod --only remainder --route plain -- rounded"),
                  0);
    assert_status(shell("floatspec sweep --strict --require-all --only libm --only remainder "
                        "--cases 5000 -- rounded"),
                  0);
}
END_TEST

START_TEST(the_reference_leaves_open_what_the_rules_do)
{
    const int minor = _i == 0 ? 13 : 15;
    const ran result = shell("grep '^%d ' \"$SOURCE/conformance/tests/left-open.txt\" >requests; "
                             "floatspec serve --profile 3.%d <requests | paste - requests | "
                             "sed 's/^[0-9]* unsupported\t.*/open/' | uniq",
                             minor, minor);
    ck_assert_str_eq(result.out, "open\n");
    ck_assert_str_eq(result.err, "");
}
END_TEST

START_TEST(an_exported_program_allows_the_tolerance_and_no_more)
{
    write_scratch("off.py",
                  "import math, sys\n"
                  "real, error = math.sinh, 2.0 ** int(sys.argv[1])\n"
                  "math.sinh = lambda x: real(x) * (1 + error * (1e-300 < abs(x) < 700))\n"
                  "exec(open('sinh.py').read())\n");
    assert_status(shell("floatspec export --profile 3.6 --only sinh --output sinh.py"), 0);
    assert_status(shell("$PYTHON off.py -52"), 0);
    assert_status(shell("$PYTHON off.py -48"), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_tolerance_has_exact_ends, 0, G_N_ELEMENTS(intervals));
    tcase_add_test(tests, a_correctly_rounded_subject_passes);
    tcase_add_loop_test(tests, the_reference_leaves_open_what_the_rules_do, 0, 2);
    tcase_add_test(tests, an_exported_program_allows_the_tolerance_and_no_more);
}
