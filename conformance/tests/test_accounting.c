/* Every selected case is counted once, and its verdict follows from that case alone. */
#include "command.h"

#define BARE "-- unruly ok"
#define FIELD(file, expression)                                                                    \
    "\"$PYTHON\" -c 'import json; r = json.load(open(\"" file "\")); print(" expression ")'"

START_TEST(cases_that_an_adapter_does_not_announce_are_counted)
{
    assert_status(shell("floatspec run --format json -o bare.json " BARE), 0);
    g_autofree char *listed = g_strdup(shell("floatspec list cases | grep -c ' => '").out);
    ck_assert_str_eq(
        shell(FIELD("bare.json", "sum(r[\"counts\"].values()) + sum(r[\"not_checked\"].values())"))
            .out,
        listed);
    static const char *const formats[] = {"text",     "junit", "tap",   "html",
                                          "markdown", "bug",   "github"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const ran report = shell("floatspec merge bare.json --format %s", formats[i]);
        assert_contains(report.out, "were not checked, because the adapter does not announce");
        assert_lacks(report.out, "Conforms.");
    }
}
END_TEST

static const char *const commands[] = {"run --quick", "sweep --cases 2000"};

START_TEST(require_all_fails_on_what_the_subject_lacks)
{
    assert_status(shell("floatspec %s " BARE, commands[_i]), 0);
    const ran required = shell("floatspec %s --require-all --format json -o all.json " BARE
                               "; echo $?; floatspec merge all.json",
                               commands[_i]);
    assert_status(required, 1);
    ck_assert(g_str_has_prefix(required.out, "1\n"));
    assert_contains(required.out, "--require-all needs every case to be checked");
    assert_status(shell("floatspec %s --require-all -- floatspec serve", commands[_i]), 0);
}
END_TEST

START_TEST(only_the_whole_suite_gives_a_bare_verdict)
{
    assert_contains(shell("floatspec run").out, "\nConforms.\n");
    assert_contains(
        shell("floatspec run --quick").out,
        "\nConforms in the 3,000 cases that were checked. The run selected 3,000 of the "
        "suite's ");
}
END_TEST

START_TEST(a_waived_rule_hides_no_other)
{
#define INFINIT "-- unruly ok 'float s:infinit' 'ok f:3ff0000000000000'"
    assert_status(shell("floatspec run --only construct --waive CONS-12 " INFINIT), 1);
    assert_status(shell("floatspec run --only construct --waive 'CONS-*' " INFINIT), 0);
}
END_TEST

START_TEST(a_waiver_does_not_depend_on_what_else_failed)
{
#define ROUNDS "--only round -- floatspec serve --pitfall round-ties-away"
    g_autofree char *rules =
        g_strdup(shell("floatspec sweep --cases 20000 --format json -o r.json " ROUNDS
                       "; " FIELD("r.json", "*{\"--waive=\" + e[\"rule\"] for f in r[\"findings\"] "
                                            "for e in f[\"examples\"]}, end=\"\""))
                     .out);
    assert_contains(rules, "ROUND-");
    for (int cases = 200; cases <= 20000; cases *= 10) {
        assert_status(shell("floatspec sweep --cases %d " ROUNDS, cases), 1);
        assert_status(shell("floatspec sweep --cases %d %s " ROUNDS, cases, rules), 0);
    }
}
END_TEST

START_TEST(a_waived_cause_accepts_only_its_own_answers)
{
#define FLOORS "floatspec run --only floordiv --waive floordiv-floors-rounded-quotient -- sh -c '"
#define SERVE "floatspec serve --pitfall floordiv-floors-rounded-quotient"
    assert_status(shell(FLOORS SERVE "'"), 0);
    const ran other =
        shell(FLOORS SERVE " | sed -u \"/^[0-9]\\{3,\\} ok f:4024000000000000$/s/4024/4026/\"'");
    assert_status(other, 1);
    assert_contains(other.out, "got       11.0");
}
END_TEST

/* The functions of the C library that are not exactly specified, each made wrong. */
static const char wrong_libm[] =
    "#define ONE(name) double name(double x) { return x * 0.75 + 0.125; }\n"
    "#define TWO(name) double name(double x, double y) { return x * 0.75 + y; }\n"
    "ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) ONE(cbrt) ONE(sin)\n"
    "ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh) ONE(asinh)\n"
    "ONE(acosh) ONE(atanh) ONE(erf) ONE(erfc) ONE(tgamma) ONE(lgamma) TWO(pow) TWO(atan2)\n"
    "TWO(hypot) double fma(double x, double y, double z) { return x * y + z; }\n";

START_TEST(nothing_depends_on_the_hosts_c_library)
{
    write_scratch("libm.c", wrong_libm);
    assert_status(shell("cc -shared -fPIC -fno-builtin libm.c -o libm.so"), 0);
    assert_status(
        shell("answers() { floatspec list cases --quick; floatspec sweep --print --cases 20000 "
              "--skip hash | grep -v ' m:' | "
              "sed 's/^/1 /' >asked; cat asked; floatspec serve <asked; }; answers >right; "
              "export ASAN_OPTIONS=verify_asan_link_order=0; "
              "LD_PRELOAD=$PWD/libm.so answers | diff right - | head"),
        0);
}
END_TEST

START_TEST(the_findings_are_the_same_for_any_number_of_jobs)
{
    assert_status(shell("for jobs in 1 3; do floatspec run --only round --only hex --jobs $jobs "
                        "--format json -o $jobs.json -- unruly 'ok s:flush=each' 'round f:40' "
                        "'ok i:0' 'hex f:7ff' exit; done; cmp 1.json 3.json"),
                  0);
}
END_TEST

/* A run takes the shipped vectors as they are written. */
START_TEST(the_shipped_vectors_are_in_their_one_spelling)
{
    assert_status(
        shell("cp -r \"$SOURCE/conformance/vectors\" copy; export LC_ALL=C; "
              "cases() { floatspec list cases --profile $version \"$@\" | grep -v ^@; }; "
              "for version in 3.6 3.15; do cmp <({ cases; cases --c-api; } | sort) "
              "<(cases --vectors copy | grep -v '^[a-z]*@javascript ' | sort) || exit; done"),
        0);
}
END_TEST

START_TEST(an_edition_is_any_number)
{
    write_scratch("later.vec",
                  "float => ok f:0000000000000000\n@edition 70\n@group new\nfloat i:1 => ok n:\n");
    assert_status(shell("floatspec run --vectors later.vec --edition 69"), 0);
    assert_status(shell("floatspec run --vectors later.vec"), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, cases_that_an_adapter_does_not_announce_are_counted);
    tcase_add_loop_test(tests, require_all_fails_on_what_the_subject_lacks, 0, 2);
    tcase_add_test(tests, only_the_whole_suite_gives_a_bare_verdict);
    tcase_add_test(tests, a_waived_rule_hides_no_other);
    tcase_add_test(tests, a_waiver_does_not_depend_on_what_else_failed);
    tcase_add_test(tests, a_waived_cause_accepts_only_its_own_answers);
    tcase_add_test(tests, nothing_depends_on_the_hosts_c_library);
    tcase_add_test(tests, the_findings_are_the_same_for_any_number_of_jobs);
    tcase_add_test(tests, the_shipped_vectors_are_in_their_one_spelling);
    tcase_add_test(tests, an_edition_is_any_number);
}
