/* Findings, merge and matrix. ci/check/reports gives each format to a real consumer. */
#include "command.h"

#define FIXTURES "\"$SOURCE\"/conformance/tests/reports/"
#define FAULTY FIXTURES "check " FIXTURES "faulty.txt "
#define MARKUP FIXTURES "check " FIXTURES "markup.txt "
#define RIGHT FIXTURES "check /dev/null "

static const char *const formats[] = {"text", "json", "junit", "tap", "html", "markdown", "github"};

static void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts != NULL; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

/* The JSON reports that the other tests start from. */
static void write_reports(void)
{
    assert_status(shell("[ -f faulty.json ] || { " FAULTY "--format json -o faulty.json; " MARKUP
                        "--format json -o markup.json; for i in 1 2 3; do " FAULTY
                        "--shard $i/3 --format json -o $i.json; done; " RIGHT
                        "--format json -o right.json; }"),
                  0);
}

START_TEST(the_cases_of_these_tests_are_cpythons)
{
    const ran python =
        shell("floatspec run --strict --vectors " FIXTURES "cases.vec --python \"$PYTHON\"");
    assert_status(python, 0);
    assert_contains(python.out, "13 cases: 13 pass\nConforms in the 13 cases that were checked.\n");
}
END_TEST

START_TEST(findings_come_worst_first_with_their_simplest_case)
{
    const ran report = shell(FAULTY);
    assert_status(report, 1);
    assert_in_order(
        report.out,
        (const char *[]){
            "Faulty 1.0 against CPython 3.13\n", "CRASH  repr(x) crashes  (1 case)\n",
            "  | out of digits\n", "FAIL  x + y returns a wrong value  (2 cases)\n",
            "  1.0 + 2.0\n    expected  3.0\n    got       3.0000000000000013  (3 ulps off)\n",
            "  Nearest passing case: 1.0 + 1.0 gives 2.0\n", "  Rule ARITH-1: ", "  1.0 // 0.1\n",
            "MISSING  hash(x) is missing", "got       OverflowError: too many\n",
            "  Rule PARSE-2. About the group construct/underscores: An underscore must stand",
            "The area with the highest share of failures is arithmetic, which covers +, -",
            "x.hex(): 2\n", "13 cases: 5 pass, 5 fail, 1 crash, 2 unsupported\n",
            "Does not conform: 5 findings. 2 cases were not checked", NULL});
}
END_TEST

START_TEST(long_answers_are_cut_around_their_difference)
{
    const ran report =
        shell("z=$(printf %%0400d 0); echo \"repr f:0000000000000000 => ok s:${z}1$z\" >long.vec; "
              "sed s/01/02/ long.vec >long.txt; floatspec run --vectors long.vec -- \"$PYTHON\" "
              "\"$SOURCE/conformance/tests/adapters/scripted.py\" long.txt >long.out; "
              "grep -F ... long.out | tr -s 0");
    ck_assert_str_eq(report.out, "    expected  ...010...\n    got       ...020...\n");
}
END_TEST

START_TEST(the_text_report_stays_short_however_much_is_broken)
{
    assert_status(
        shell("for i in $(seq 1000 1499); do echo \"@group g$i\"; "
              "echo \"neg f:400000000000$i => ok f:c00000000000$i\"; done >many.vec; "
              "sed 's/ok f:/raise E/' many.vec >many.txt; floatspec run --vectors many.vec -- "
              "\"$PYTHON\" \"$SOURCE/conformance/tests/adapters/scripted.py\" many.txt "
              ">many.out"),
        1);
    ck_assert_int_lt(g_ascii_strtoll(shell("wc -l <many.out").out, NULL, 10), 200);
    assert_contains(shell("tail -1 many.out").out, "500 findings");
}
END_TEST

START_TEST(no_format_carries_control_characters)
{
    write_reports();
    const ran report = shell("floatspec merge markup.json --format %s", formats[_i]);
    assert_status(report, 1);
    assert_contains(report.out, "Bail out!");
    ck_assert(g_utf8_validate(report.out, -1, NULL));
    for (const char *at = report.out; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        assert_quietly(c == '\n' || g_unichar_isprint(c), "U+%04X in %s", c, formats[_i]);
    }
}
END_TEST

START_TEST(a_subject_cannot_add_a_workflow_command)
{
    write_reports();
    const ran report = shell("floatspec merge markup.json --format github");
    assert_contains(report.out, "` %250A%2C%3A%3A # SKIP against CPython 3.13::Does not conform");
    assert_contains(report.out, "%0A  | ::warning::x\\x0d::warning::y%0A");
    ck_assert_str_eq(shell("floatspec merge markup.json --format github | cut -c-14 | uniq -c").out,
                     "      5 ::error title=\n");
    ck_assert(g_str_has_prefix(shell("floatspec merge right.json --format github").out,
                               "::notice title="));
}
END_TEST

START_TEST(merged_shards_equal_the_whole_run)
{
    write_reports();
    assert_status(shell(FAULTY "--format %s >whole; floatspec merge 3.json 1.json 2.json "
                               "--format %s >merged",
                        formats[_i], formats[_i]),
                  1);
    assert_status(shell("[ -s whole ] && diff whole merged"), 0);
}
END_TEST

START_TEST(merge_keeps_the_drift_of_any_shard)
{
    assert_status(shell(FAULTY "--baseline known.txt --update-baseline && "
                               "echo 'add f:3ff0000000000000 f:3ff0000000000000 => crash' "
                               ">>known.txt; for i in 1 2; do " FAULTY
                               "--baseline known.txt --shard $i/2 --format json -o gated$i.json; "
                               "done; " FAULTY "--baseline known.txt >whole; "
                               "floatspec merge gated?.json >merged"),
                  1);
    assert_status(shell("diff whole merged && grep '1 unexpected pass' merged"), 0);
}
END_TEST

START_TEST(a_report_reads_the_same_after_windows_saved_it)
{
    write_reports();
    assert_status(shell("sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' right.json >windows.json && "
                        "floatspec merge windows.json --format json | cmp - right.json"),
                  0);
}
END_TEST

static const char *const refusals[][2] = {
    {"floatspec merge 1.json 3.json", "shard 2/3 is missing"},
    {"floatspec merge 2.json", "shard 1/3 is missing; --one-shard"},
    {"floatspec merge 1.json 2.json 3.json 2.json", "2.json repeats an earlier report"},
    {"floatspec merge faulty.json 1.json", "1.json is one of 3 shards"},
    {"floatspec merge faulty.json markup.json", "use floatspec matrix"},
    {"sed s/3.13/3.12/ 2.json >x.json; floatspec merge 1.json x.json", "another profile"},
    {FAULTY "--skip hex --shard 2/3 --format json -o x.json; floatspec merge 1.json x.json 3.json",
     "x.json is a shard of another run"},
    {"for i in 1 2; do floatspec sweep --seed $i --cases 50 --shard $i/2 --format json -o "
     "s$i.json; done; floatspec merge s1.json s2.json",
     "s2.json is a shard of another run"},
    {"head -n 5 1.json >x.json; floatspec merge x.json", "x.json:6: not a report"},
    {"echo '[]' >x.json; floatspec matrix x.json", "x.json: not a floatspec report: \"schema\""},
    {"sed '/\"schema\"/s/1/2/' 1.json >x.json; floatspec merge x.json", "has schema 2"},
    {"sed '/\"pass\"/s/: /: -/' right.json >x.json; floatspec merge x.json", "\"pass\" is missing"},
    {"floatspec matrix absent.json", "absent.json"},
    {"floatspec matrix right.json --format tap", "--format takes markdown or html"},
};

START_TEST(what_cannot_be_joined_is_refused_with_its_cause)
{
    write_reports();
    const ran refused = shell("%s", refusals[_i][0]);
    assert_status(refused, 2);
    assert_contains(refused.err, refusals[_i][1]);
    ck_assert_str_eq(refused.out, "");
}
END_TEST

START_TEST(the_matrix_gives_shares_by_area_and_by_rule)
{
    write_reports();
    const ran matrix = shell("floatspec matrix faulty.json right.json");
    assert_status(matrix, 0);
    assert_contains(matrix.out,
                    "(as 3.13) | 50.0% | – | 50.0% | 40.0% | – | 50.0% | – | – | – | – |");
    assert_in_order(matrix.out,
                    (const char *[]){"| ARITH-2 (arithmetic/sums) | 33.3% | 100% |\n",
                                     "| ARITH-10 (arithmetic/quotients) | 50.0% | 100% |\n",
                                     "| HEX-1 (hex/digits) | – | 100% |\n", NULL});
    assert_lacks(shell("floatspec matrix --areas-only faulty.json").out, "ARITH");
}
END_TEST

START_TEST(a_baseline_does_not_improve_a_share)
{
    write_reports();
    assert_status(shell(FAULTY
                        "--baseline all.txt --update-baseline && " FAULTY
                        "--baseline all.txt --format json -o known.json && "
                        "diff <(floatspec matrix known.json) <(floatspec matrix faulty.json)"),
                  0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_cases_of_these_tests_are_cpythons);
    tcase_add_test(tests, findings_come_worst_first_with_their_simplest_case);
    tcase_add_test(tests, long_answers_are_cut_around_their_difference);
    tcase_add_test(tests, the_text_report_stays_short_however_much_is_broken);
    tcase_add_loop_test(tests, no_format_carries_control_characters, 0, G_N_ELEMENTS(formats));
    tcase_add_test(tests, a_subject_cannot_add_a_workflow_command);
    tcase_add_loop_test(tests, merged_shards_equal_the_whole_run, 0, G_N_ELEMENTS(formats));
    tcase_add_test(tests, merge_keeps_the_drift_of_any_shard);
    tcase_add_test(tests, a_report_reads_the_same_after_windows_saved_it);
    tcase_add_loop_test(tests, what_cannot_be_joined_is_refused_with_its_cause, 0,
                        G_N_ELEMENTS(refusals));
    tcase_add_test(tests, the_matrix_gives_shares_by_area_and_by_rule);
    tcase_add_test(tests, a_baseline_does_not_improve_a_share);
}
