/* The answers at 24 bits, against a subject on the C library's float functions and on MPFR. */
#include "command.h"

#define HARD_CASES "--vectors $SOURCE/conformance/vectors/edition-2/singles.vec "

START_TEST(a_correct_subject_has_no_finding)
{
    const ran result = shell("floatspec run -- singles");
    assert_status(result, 0);
    assert_contains(result.err, "binary32");
}

START_TEST(the_hard_cases_agree_with_mpfr)
{
    const ran result = shell("floatspec run " HARD_CASES "--skip hash_equal -- singles mpfr");
    assert_status(result, 0);
    assert_contains(result.out, " pass, 2 unsupported");
}

START_TEST(drawn_cases_agree_with_mpfr)
{
    assert_status(shell("floatspec sweep --seed 24 --cases 10000 -- singles mpfr"), 0);
}

static const char *const faults[][2] = {
    {"text-through-double", "construct/single-midpoints"},
    {"int-through-double", "construct/single-from-int"},
    {"compare-as-floats", "compare/single-against-int"},
    {"flush-to-zero", "arithmetic/single-operands"},
    {"reciprocal", "arithmetic/single-operands"},
    {"add-a-half", "round/single-operands"},
    {"nine-digits", "text/single-digits"},
    {"nearest-digits-only", "text/single-digits"},
    {"halves-up", "text/single-to-a-precision"},
};

START_TEST(a_planted_fault_is_found)
{
    const ran result =
        shell("floatspec run " HARD_CASES "--format json -- singles %s | grep '\"group\":'",
              faults[_i][0]);
    assert_status(result, 1);
    assert_contains(result.out, faults[_i][1]);
}

START_TEST(a_baseline_records_the_width)
{
    const ran result =
        shell("floatspec run " HARD_CASES "--baseline known.txt --update-baseline -- singles "
              "halves-up >/dev/null; grep float=32 known.txt && floatspec run " HARD_CASES
              "--baseline known.txt -- singles halves-up");
    assert_status(result, 0);
}

static const char *const last_bits[] = {"zero", "repeated"};

START_TEST(a_correct_subject_of_30_bits_has_no_finding)
{
    const ran result = shell("export LAST_BITS=%s; floatspec run " HARD_CASES "-- singles && "
                             "floatspec sweep --seed 30 --cases 10000 -- singles mpfr",
                             last_bits[_i]);
    assert_status(result, 0);
    assert_contains(result.err, "30 bits");
}

START_TEST(a_planted_fault_is_found_at_30_bits)
{
    static const char *const found[] = {"flush-to-zero", "nine-digits", "halves-up"};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        assert_status(shell("LAST_BITS=%s floatspec run " HARD_CASES "-- singles %s", last_bits[_i],
                            found[i]),
                      1);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_correct_subject_of_30_bits_has_no_finding, 0, 2);
    tcase_add_loop_test(tests, a_planted_fault_is_found_at_30_bits, 0, 2);
    tcase_add_test(tests, a_correct_subject_has_no_finding);
    tcase_add_test(tests, the_hard_cases_agree_with_mpfr);
    tcase_add_test(tests, drawn_cases_agree_with_mpfr);
    tcase_add_loop_test(tests, a_planted_fault_is_found, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_baseline_records_the_width);
}
