/* --documented accepts what Python's documentation allows, and nothing else. */
#include "command.h"
#include "expect/rules/rules.h"

#define PLANTED(statements)                                                                        \
    "--route plain --python \"$PYTHON -B $SOURCE/conformance/tests/adapters/planted.py "           \
    "'" statements "'\""
#define LENIENT PLANTED("import lenient; lenient.plant(wrap)")
#define FROM_SCRATCH PLANTED("exec(open(\\\"plant\\\").read())")

START_TEST(a_subject_that_takes_every_liberty_passes)
{
    assert_status(shell("floatspec run --documented " LENIENT), 0);
}
END_TEST

/* Only --strict checks these, or they need a Python newer than the oldest that runs the tests. */
static const char *const unbroken[] = {"CONS-12", "OBJ-3",   "OBJ-4", "PACK-5", "ERROR-1",
                                       "ERROR-2", "MATH-14", "SUM-8", NULL};

START_TEST(by_default_it_breaks_each_rule_of_cpython_and_no_other)
{
    g_autoptr(GString) waivers = g_string_new(NULL);
    const fs_rule *rule;
    for (size_t i = 0; (rule = fs_rule_at(i)) != NULL; i++) {
        if (rule->basis == FS_CPYTHON_ALONE && !g_str_has_prefix(rule->id, "CAPI-")) {
            g_string_append_printf(waivers, " --waive %s", rule->id);
        }
    }
    const ran result = shell("floatspec run %s --format json " LENIENT, waivers->str);
    assert_status(result, 0);
    const char *waived = strstr(result.out, "\"waived\"");
    ck_assert_ptr_nonnull(waived);
    g_autofree char *counts = g_strndup(waived, strcspn(waived, "]}"));
    g_autoptr(GString) missing = g_string_new(NULL);
    for (size_t i = 0; (rule = fs_rule_at(i)) != NULL; i++) {
        g_autofree char *quoted = g_strdup_printf("\"%s\"", rule->id);
        if (rule->basis == FS_CPYTHON_ALONE && !g_strv_contains(unbroken, rule->id) &&
            !g_str_has_prefix(rule->id, "CAPI-") && strstr(counts, quoted) == NULL) {
            g_string_append_printf(missing, " %s", rule->id);
        }
    }
    ck_assert_str_eq(missing->str, "");
}
END_TEST

static const struct {
    const char *operation;
    const char *plant;
} wrong[] = {
    {"repr", "wrap('repr', lambda right, x: '0.0' if x == 0.806543218765432 else right(x))"},
    {"dumps", "wrap('dumps', lambda right, x: '0.0' if x == 1e16 else right(x))"},
};

START_TEST(a_wrong_value_fails_whatever_its_group_is_about)
{
    write_scratch("plant", wrong[_i].plant);
    assert_status(shell("floatspec run --documented --only %s " FROM_SCRATCH, wrong[_i].operation),
                  1);
}
END_TEST

START_TEST(a_wrong_fma_fails_a_sweep)
{
    assert_status(shell("floatspec sweep --documented --only fma --cases 2000 --seed 1 -- "
                        "floatspec serve --pitfall fma-is-unfused"),
                  1);
}
END_TEST

/* Taylor's series at 60 digits, after an exact reduction of the angle. */
static const char exact_power[] =
    "import decimal, itertools\n"
    "D = decimal.Decimal\n"
    "decimal.getcontext().prec = 60\n"
    "PI = D('3.14159265358979323846264338327950288419716939937510582097494')\n"
    "def how(right, x, y, *rest):\n"
    "    if type(right(x, y, *rest)) is not complex:\n"
    "        return right(x, y, *rest)\n"
    "    angle, parts, term = PI * D(math.fmod(y, 2)), [D(0)] * 4, (D(-x).ln() * D(y)).exp()\n"
    "    for n in range(90):\n"
    "        parts[n % 4], term = parts[n % 4] + term, term * angle / (n + 1)\n"
    "    return complex(parts[0] - parts[2], parts[1] - parts[3])\n"
    "wrap('pow', how)\n";

START_TEST(an_exact_complex_power_passes_by_default)
{
    write_scratch("plant", exact_power);
    assert_status(shell("floatspec run --only pow " FROM_SCRATCH), 0);
}
END_TEST

static void find_subjects(void)
{
    g_setenv("PYTHONPATH", SOURCE_DIR "/conformance/tests/adapters", TRUE);
}

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, find_subjects, NULL);
    tcase_add_test(tests, a_subject_that_takes_every_liberty_passes);
    tcase_add_test(tests, by_default_it_breaks_each_rule_of_cpython_and_no_other);
    tcase_add_loop_test(tests, a_wrong_value_fails_whatever_its_group_is_about, 0,
                        G_N_ELEMENTS(wrong));
    tcase_add_test(tests, a_wrong_fma_fails_a_sweep);
    tcase_add_test(tests, an_exact_complex_power_passes_by_default);
}
