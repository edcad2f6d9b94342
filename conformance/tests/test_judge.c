#include "check_main.h"
#include "expect/judge.h"

#define ONE "f:3ff0000000000000"
#define TWO "f:4000000000000000"
#define THREE "f:4008000000000000"
#define HALF "f:3fe0000000000000"
#define INF "f:7ff0000000000000"
#define PLAIN_NAN "f:7ff8000000000000"
#define OTHER_NAN "f:fff8000000000001"

#define LOOSE FS_LEVEL_DEFAULT
#define STRICT FS_LEVEL_STRICT

/* clang-format off */
static const struct {
    int minor;
    fs_level level;
    const char *request;
    const char *expected;
    const char *actual;
    fs_fault fault;
} verdicts[] = {
    {13, LOOSE, "neg f:0000000000000000", "ok f:8000000000000000",
     "ok f:0000000000000000", FS_WRONG_VALUE},
    {13, LOOSE, "int " ONE, "ok i:1", "ok b:1", FS_WRONG_VALUE},
    {13, LOOSE, "int " ONE, "ok i:1", "ok i:1 i:1", FS_WRONG_VALUE},
    {13, LOOSE, "int " ONE, "ok i:1", "okay", FS_WRONG_VALUE},
    {13, LOOSE, "pos " ONE, "ok " ONE, "ok f:3FF0000000000000", FS_NO_FAULT},
    {13, LOOSE, "pos " ONE, "ok " ONE, "raise TypeError", FS_WRONG_EXCEPTION},
    {13, LOOSE, "hex " ONE, "ok s:x", "raise AttributeError", FS_MISSING},
    {13, LOOSE, "int " INF, "raise OverflowError s:a", "raise ValueError s:a", FS_WRONG_EXCEPTION},
    {13, LOOSE, "int " INF, "raise OverflowError s:a", "raise OverflowError s:b", FS_NO_FAULT},
    {13, STRICT, "int " INF, "raise OverflowError s:a", "raise OverflowError s:b", FS_WORDING},
    {13, STRICT, "int " INF, "raise OverflowError s:a", "raise OverflowError", FS_WORDING},
    {13, STRICT, "int " INF, "raise OverflowError", "raise OverflowError s:b", FS_NO_FAULT},
    {13, STRICT, "percent s:% " ONE, "raise ValueError s:a", "raise ValueError s:b", FS_NO_FAULT},
    {13, STRICT, "float m:x", "raise ValueError s:<memory\\20;at\\20;0x0>",
     "raise ValueError s:<memory\\20;at\\20;0x7f12>", FS_NO_FAULT},
    /* A computed NaN is free; a copied one is not. */
    {13, STRICT, "sub " INF " " INF, "ok " PLAIN_NAN, "ok " OTHER_NAN, FS_NO_FAULT},
    {13, LOOSE, "sub " INF " " INF, "ok " PLAIN_NAN, "ok " INF, FS_WRONG_VALUE},
    {13, LOOSE, "pos " OTHER_NAN, "ok " OTHER_NAN, "ok " PLAIN_NAN, FS_WRONG_VALUE},
    {13, LOOSE, "pack s:>e " OTHER_NAN, "ok y:\\fe;\\0;", "ok y:~\\1;", FS_NO_FAULT},
    {13, STRICT, "pack s:>e " OTHER_NAN, "ok y:\\fe;\\0;", "ok y:~\\1;", FS_WRONG_VALUE},
    {13, LOOSE, "pack s:>e " OTHER_NAN, "ok y:\\fe;\\0;", "ok y:\\fc;\\0;", FS_WRONG_VALUE},
    {10, STRICT, "hash " PLAIN_NAN, "ok i:0", "ok i:123", FS_NO_FAULT},
    {9, LOOSE, "hash " PLAIN_NAN, "ok i:0", "ok i:123", FS_WRONG_VALUE},
    /* One step for an inexact power, and none for 3**2, 9**0.5, 2**-2 and 2**-3000. */
    {13, STRICT, "pow " TWO " " HALF, "ok f:3ff6a09e667f3bcd",
     "ok f:3ff6a09e667f3bcc", FS_NO_FAULT},
    {13, LOOSE, "pow " TWO " " HALF, "ok f:3ff6a09e667f3bcd",
     "ok f:3ff6a09e667f3bcb", FS_WRONG_VALUE},
    {13, LOOSE, "pow " THREE " i:2", "ok f:4022000000000000",
     "ok f:4022000000000001", FS_WRONG_VALUE},
    {13, LOOSE, "pow i:9 " HALF, "ok " THREE, "ok f:4008000000000001", FS_WRONG_VALUE},
    {13, LOOSE, "pow " TWO " i:-2", "ok f:3fd0000000000000",
     "ok f:3fd0000000000001", FS_WRONG_VALUE},
    {13, LOOSE, "pow " TWO " i:-bb8", "ok f:0000000000000000",
     "ok f:0000000000000001", FS_WRONG_VALUE},
    {13, LOOSE, "pow i:-1 " HALF, "ok c:3c91a62633145c07,3ff0000000000000",
     "ok c:0000000000000000,3ff0000000000001", FS_NO_FAULT},
    {13, LOOSE, "pow i:-1 " HALF, "ok c:3c91a62633145c07,3ff0000000000000",
     "ok c:3c91a62633145c07,3ff0000000000010", FS_WRONG_VALUE},
    /* An erratum lets two answers pass, under its own profiles only. */
    {8, STRICT, "format f:405a400000000000 s:.2g", "ok s:1.0e+02", "ok s:1e+02", FS_NO_FAULT},
    {8, STRICT, "percent s:%.2g f:405a400000000000", "ok s:1e+02", "ok s:1.0e+02", FS_NO_FAULT},
    {8, LOOSE, "format f:405a400000000000 s:.2g", "ok s:1.0e+02", "ok s:1.1e+02", FS_WRONG_VALUE},
    {8, LOOSE, "format f:4059000000000000 s:.2g", "ok s:1e+02", "ok s:1.0e+02", FS_WRONG_VALUE},
    {9, LOOSE, "format f:405a400000000000 s:.2g", "ok s:1e+02", "ok s:1.0e+02", FS_WRONG_VALUE},
    {8, LOOSE, "fromhex s:0x.8p-1074", "ok f:0000000000000001",
     "ok f:0000000000000000", FS_NO_FAULT},
    {8, LOOSE, "fromhex s:0x0.8p-1074", "ok f:0000000000000000",
     "ok f:0000000000000001", FS_WRONG_VALUE},
    {9, LOOSE, "fromhex s:0x.8p-1074", "ok f:0000000000000000",
     "ok f:0000000000000001", FS_WRONG_VALUE},
    {15, STRICT, "unpack s:<f y:\\0;\\0;\\a0;\\7f;", "ok f:7ffc000000000000",
     "ok f:7ff4000000000000", FS_NO_FAULT},
    {14, STRICT, "unpack s:<f y:\\0;\\0;\\a0;\\7f;", "ok f:7ff4000000000000",
     "ok f:7ffc000000000000", FS_WRONG_VALUE},
};
/* clang-format on */

START_TEST(each_verdict)
{
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_find(3, verdicts[_i].minor), verdicts[_i].level));
    ck_assert_int_eq(fs_judge_reply(fs_case_from_recording(judge, verdicts[_i].request,
                                                           verdicts[_i].expected, NULL),
                                    verdicts[_i].actual),
                     verdicts[_i].fault);
}
END_TEST

static fs_fault judge_huge_precision(int hash_bits, const char *actual)
{
    g_autoptr(fs_judge) judge = fs_judge_new(
        (fs_standard){pf_profile_find(3, 14), STRICT, hash_bits, .keeps_nan_bits = true});
    return fs_judge_reply(fs_case_from_recording(judge, "format " ONE " s:.2147483648f",
                                                 "raise ValueError s:precision\\20;too\\20;big",
                                                 NULL),
                          actual);
}

/* The wording is Pyodide's. */
START_TEST(a_32_bit_cpython_refuses_a_huge_precision_in_its_own_words)
{
    const char *narrow =
        "raise ValueError s:Too\\20;many\\20;decimal\\20;digits\\20;in\\20;format\\20;string";
    ck_assert_int_eq(judge_huge_precision(31, narrow), FS_NO_FAULT);
    ck_assert_int_eq(judge_huge_precision(31, "raise ValueError s:no"), FS_WORDING);
    ck_assert_int_eq(judge_huge_precision(61, narrow), FS_WORDING);
}
END_TEST

static bool can_fail(fs_judge *judge, const char *request, const char *expected)
{
    return fs_case_can_fail(fs_case_from_recording(judge, request, expected, NULL));
}

START_TEST(a_case_applies_only_where_the_standard_speaks_of_it)
{
    g_autoptr(fs_judge) plain =
        fs_judge_new(fs_full_standard(pf_profile_find(3, 13), FS_LEVEL_DEFAULT));
    ck_assert(can_fail(plain, "hash " ONE, "ok i:1"));
    ck_assert(can_fail(plain, "neg " PLAIN_NAN, "ok f:fff8000000000000"));
    ck_assert(!can_fail(plain, "float_is " ONE, "ok b:1"));
    ck_assert(!can_fail(plain, "from_number " ONE, "ok " ONE));

    g_autoptr(fs_judge) odd =
        fs_judge_new((fs_standard){pf_profile_find(3, 13), LOOSE, 0, .keeps_nan_bits = false});
    ck_assert(!can_fail(odd, "hash " ONE, "ok i:1"));
    ck_assert(can_fail(odd, "hash_equal " ONE " i:1", "ok b:1"));
    ck_assert(!can_fail(odd, "hash_equal " ONE " i:2000000000000000", "ok b:1"));
    ck_assert(!can_fail(odd, "neg " PLAIN_NAN, "ok f:fff8000000000000"));
    ck_assert(can_fail(odd, "repr " PLAIN_NAN, "ok s:nan"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_verdict, 0, G_N_ELEMENTS(verdicts));
    tcase_add_test(tests, a_32_bit_cpython_refuses_a_huge_precision_in_its_own_words);
    tcase_add_test(tests, a_case_applies_only_where_the_standard_speaks_of_it);
}
