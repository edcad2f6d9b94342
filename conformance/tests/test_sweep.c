/* floatspec sweep, as a user runs it. */
#include <jansson.h>

#include "command.h"

#define SWEEP "floatspec sweep "
#define SERVE " -- floatspec serve --pitfall "

static json_t *report_of(ran result, int status)
{
    assert_status(result, status);
    json_t *report = json_loads(result.out, 0, NULL);
    ck_assert_msg(report != NULL, "no report:\n%.1500s", result.err);
    return report;
}

static json_int_t count_of(const json_t *report, const char *verdict)
{
    return json_integer_value(json_object_get(json_object_get(report, "counts"), verdict));
}

static const json_t *only_finding(const json_t *report)
{
    const json_t *findings = json_object_get(report, "findings");
    ck_assert_uint_eq(json_array_size(findings), 1);
    return json_array_get(findings, 0);
}

static const char *text_of(const json_t *object, const char *field)
{
    return json_string_value(json_object_get(object, field));
}

START_TEST(the_reference_agrees_with_the_local_cpython)
{
    json_auto_t *report = report_of(
        shell(SWEEP "--strict --require-all --cases 30000 --format json --python \"$PYTHON\""), 0);
    ck_assert_int_eq(count_of(report, "pass"), 30000);
}
END_TEST

START_TEST(a_selection_still_gives_the_number_of_cases_asked_for)
{
    ck_assert_str_eq(shell(SWEEP
                           "--print --cases 500 --only floordiv --only 'hex/d*' --skip fromhex"
                           " | sed 's/[ @].*//' >names; wc -l <names; sort -u names")
                         .out,
                     "500\nfloordiv\nhex\n");
}
END_TEST

static const char *const sources[] = {"--seed 9 --cases 1000", "--exhaustive binades --only hex",
                                      "--input inputs"};

static void write_inputs(void)
{
    assert_status(shell("rm -rf inputs; mkdir -p inputs/{hex,regressions/compare,dictionaries}; "
                        "printf '\\0000x1.8p1' >inputs/hex/text; printf '\\1' >inputs/hex/zero; "
                        "printf '\\3abcdefgh' >inputs/regressions/compare/beside; "
                        "printf '\\0stray' | tee inputs/dictionaries/hex.dict inputs/hex/.hidden"),
                  0);
}

START_TEST(shards_share_out_the_same_cases)
{
    write_inputs();
    assert_status(shell("part() { " SWEEP "--print %s --shard $1 >>$2; }; rm -f whole parts; "
                        "part 1/1 whole && part 1/3 parts && part 2/3 parts && part 3/3 parts && "
                        "[ -s whole ] && cmp <(sort whole) <(sort parts)",
                        sources[_i]),
                  0);
}
END_TEST

START_TEST(the_subject_is_asked_what_print_shows)
{
    assert_status(
        shell(SWEEP
              "--seed 4 --cases 700 --shard 2/3 -- sh -c 'tee asked | floatspec serve' && "
              "cut -d ' ' -f 2- asked | grep -vE '^(hello|echo) ' | sed 's/ s:def.*//' | sort | "
              "cmp - <(" SWEEP "--seed 4 --cases 700 --shard 2/3 --print | sort)"),
        0);
}
END_TEST

START_TEST(the_report_depends_on_the_seed_and_not_on_the_jobs)
{
    assert_status(
        shell("go() { " SWEEP "--only repr --cases 4000 --format json \"$@\"" SERVE
              "repr-17-digits; }; "
              "go >one; go --jobs 3 >three; go --seed 2 >other; "
              "[ -s one ] && cmp one three && ! cmp <(grep -v seed one) <(grep -v seed other)"),
        0);
}
END_TEST

START_TEST(merged_shards_count_as_the_whole_does)
{
#define FAULTY SWEEP "--only floordiv --cases 2000 --format json \"$@\"" SERVE "floordiv-truncates"
    json_auto_t *whole = report_of(shell(FAULTY), 1);
    json_auto_t *merged =
        report_of(shell("go() { " FAULTY "; }; go --shard 1/2 >a; go --shard 2/2 >b; "
                        "floatspec merge --format json a b"),
                  1);
    ck_assert(json_equal(json_object_get(whole, "counts"), json_object_get(merged, "counts")));
}
END_TEST

static const struct {
    const char *pitfall;
    const char *only;
    size_t longest; /* expression */
} planted[] = {
    {"compare-through-float", "compare", sizeof "2.0**53 < 2**53 + 1"},
    {"floordiv-floors-rounded-quotient", "arithmetic", sizeof "10.0 // 0.1"},
    {"repr-17-digits", "repr", sizeof "repr(0.1)"},
    {"parse-accepts-double-underscore", "construct", sizeof "float('0__0')"},
};

/* How far a finding shrinks depends on the cases that were drawn, which an edition fixes. */
START_TEST(a_finding_is_named_shrunk_and_counted_in_full)
{
    json_auto_t *report =
        report_of(shell(SWEEP "--edition 1 --only %s --cases 10000 --format json" SERVE "%s",
                        planted[_i].only, planted[_i].pitfall),
                  1);
    const json_t *finding = only_finding(report);
    ck_assert_str_eq(text_of(finding, "cause"), planted[_i].pitfall);
    ck_assert_msg(strlen(text_of(finding, "python")) < planted[_i].longest, "%s",
                  text_of(finding, "python"));
    ck_assert_int_eq(json_integer_value(json_object_get(finding, "count")),
                     count_of(report, "fail"));

    g_autofree char *replies =
        g_strdup_printf("1 %s\n1 %s\n", text_of(finding, "actual"), text_of(finding, "expected"));
    ck_assert_str_eq(
        shell("for bug in '--pitfall %s' ''; do echo '1 %s' | floatspec serve $bug; done",
              planted[_i].pitfall, text_of(finding, "request"))
            .out,
        replies);
}
END_TEST

START_TEST(a_crash_is_shrunk_and_the_sweep_goes_on)
{
    json_auto_t *report =
        report_of(shell(SWEEP "--only construct/underscores --only hash --cases 2000 "
                              "--format json -- unruly ok __ crash"),
                  1);
    ck_assert_str_eq(text_of(only_finding(report), "request"), "float s:__");
    ck_assert_int_gt(count_of(report, "crash"), 0);
    ck_assert_int_eq(
        count_of(report, "crash") + count_of(report, "not_run") + count_of(report, "pass"), 2000);
    ck_assert_int_gt(count_of(report, "pass"), 1500);
}
END_TEST

START_TEST(a_subject_that_always_crashes_ends_an_endless_sweep)
{
    const ran result = shell(
        SWEEP "--cases 1000000000000 --only arithmetic --only text -- unruly 'ok s:flush=each' "
              "mod exit pow exit div exit format exit percent exit repr exit");
    assert_status(result, 1);
    assert_contains(result.out, "exited with status 3");
    assert_contains(result.err, "the sweep ended early");
}
END_TEST

START_TEST(an_interrupt_still_gives_a_report)
{
    const ran result = shell(
        "rm -f hanging; late=$(" SWEEP "--only hash --cases 5000 --print | "
        "grep -E '.{200}' | tail -n 1); " SWEEP
        "--only hash --cases 1000000000000 --timeout 100 --format json -- "
        "unruly ok 'hash f:' 'ok i:7' \"$late\" hang & " AWAIT("hanging") "kill -INT $!; wait $!");
    json_auto_t *report = report_of(result, 1);
    ck_assert(json_is_false(json_object_get(report, "complete")));
    ck_assert_int_gt(count_of(report, "pass"), 0);
    ck_assert_int_gt(count_of(report, "fail"), 0);
    ck_assert_int_eq(count_of(report, "timeout") + count_of(report, "not_run"), 0);
}
END_TEST

START_TEST(a_timed_sweep_says_how_to_repeat_it)
{
    assert_status(shell(SWEEP "--seconds 0.05 --seed 3 --jobs 2 >timed 2>notes && " SWEEP
                              "$(grep -o -- '--seed.*' notes) | cmp - timed"),
                  0);
}
END_TEST

START_TEST(a_baseline_accepts_its_own_sweep_and_no_other)
{
#define GATED SWEEP "--only repr --cases 300 --baseline known %s" SERVE "repr-17-digits"
    assert_status(shell("rm -f known; " GATED, "--update-baseline"), 0);
    assert_status(shell(GATED, "--jobs 2"), 0);
    assert_status(shell(GATED, "--seed 2"), 1);
}
END_TEST

/* Both runs fill the sample. Kept whole, the second run's failures would take over 20 MB more. */
START_TEST(memory_does_not_grow_with_the_number_of_failures)
{
    write_scratch("peak.py", "import os, subprocess, sys\n"
                             "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)\n"
                             "print(os.wait4(child.pid, 0)[2].ru_maxrss)\n");
    guint64 peaks[2];
    for (int i = 0; i < 2; i++) {
        const ran result =
            shell("ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=1 \"$PYTHON\" peak.py " SWEEP
                  "--only hex/digits --cases %d -- unruly ok 'hex f' 'ok s:wrong'",
                  i == 0 ? 200000 : 400000);
        assert_contains(result.err, "0,000 failed");
        peaks[i] = g_ascii_strtoull(result.out, NULL, 10);
    }
    ck_assert_uint_lt(peaks[1], peaks[0] + 5000);
}
END_TEST

START_TEST(inputs_are_found_by_their_directory_or_given_an_area)
{
    write_inputs();
    const ran all = shell(SWEEP "--input inputs --print");
    assert_contains(all.out, "fromhex s:0x1.8p1\n");
    assert_contains(all.out, "\nle ");
    assert_lacks(all.out, "stray");
    assert_contains(shell("cd inputs/hex; " SWEEP "--input text --print").out,
                    "fromhex s:0x1.8p1\n");
    assert_contains(shell(SWEEP "--input inputs/dictionaries --area hex --print").out,
                    "fromhex s:stray\n");
    assert_status(shell(SWEEP "--input inputs --python \"$PYTHON\""), 0);
    assert_status(shell(SWEEP "--input inputs -- unruly ok 0x1.8p1 'ok n:'"), 1);
}
END_TEST

static const char *const refusals[][2] = {
    {"--cases 0", "--cases takes"},
    {"--cases 1e6", "--cases takes"},
    {"--seed=-1", "--seed takes"},
    {"--seconds 0", "--seconds takes"},
    {"--seconds nan", "--seconds takes"},
    {"--seconds 5m", "--seconds takes"},
    {"--exhaustive everything", "not 'everything'"},
    {"--exhaustive halves --seed 1", "do not go with"},
    {"--exhaustive halves --only repr", "'repr' selects no case"},
    {"--only hash --only hsah", "'hsah' selects no case"},
    {"--only sizeof", "'sizeof' selects no case"},
    {"--skip '*'", "no case is selected"},
    {"--cases 2 --shard 3/3", "shard 3 has no case"},
    {"--input absent", "absent: No such file"},
    {"--input inputs/dictionaries/hex.dict", "--area"},
    {"--input inputs --area hexx", "no area 'hexx'"},
    {"--input /dev/zero --area hex", "regular file"},
    {"--area hex", "needs --input"},
    {"--print --python python3", "takes no subject"},
    {"--print >/dev/full", "cannot write"},
    {"--only hash --cases 50 -- unruly ok hash unsupported", "nothing was checked"},
};

START_TEST(what_cannot_be_swept_is_status_2)
{
    write_inputs();
    const ran result = shell(SWEEP "%s", refusals[_i][0]);
    assert_status(result, 2);
    assert_contains(result.err, refusals[_i][1]);
}
END_TEST

START_TEST(a_baseline_of_crashes_does_not_depend_on_the_subjects_pace)
{
    write_scratch("crashing", "while read -r id operation operand _; do\n"
                              "  case $operation/$operand in\n"
                              "    echo/* | hello/* | evaluate/*) ;;\n"
                              "    */f:[89a-f]*) exit 1 ;;\n"
                              "    *) [ -e paused ] || sleep $1; : >paused ;;\n"
                              "  esac\n"
                              "  [ $operation = neg ] && echo $id ok n: || echo $id unsupported\n"
                              "done\n");
    for (int slow = 0; slow < 2; slow++) {
        assert_status(shell("rm -f paused; " SWEEP "--only neg --cases 200 --baseline pace%d.txt "
                            "--update-baseline -- sh crashing 0.%d",
                            slow, 3 * slow),
                      0);
    }
    assert_status(shell("[ $(grep -c crash pace0.txt) -gt 20 ] && cmp pace0.txt pace1.txt"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_reference_agrees_with_the_local_cpython);
    tcase_add_test(tests, a_selection_still_gives_the_number_of_cases_asked_for);
    tcase_add_loop_test(tests, shards_share_out_the_same_cases, 0, G_N_ELEMENTS(sources));
    tcase_add_test(tests, the_subject_is_asked_what_print_shows);
    tcase_add_test(tests, the_report_depends_on_the_seed_and_not_on_the_jobs);
    tcase_add_test(tests, merged_shards_count_as_the_whole_does);
    tcase_add_loop_test(tests, a_finding_is_named_shrunk_and_counted_in_full, 0,
                        G_N_ELEMENTS(planted));
    tcase_add_test(tests, a_crash_is_shrunk_and_the_sweep_goes_on);
    tcase_add_test(tests, a_subject_that_always_crashes_ends_an_endless_sweep);
    tcase_add_test(tests, an_interrupt_still_gives_a_report);
    tcase_add_test(tests, a_timed_sweep_says_how_to_repeat_it);
    tcase_add_test(tests, a_baseline_accepts_its_own_sweep_and_no_other);
    tcase_add_test(tests, a_baseline_of_crashes_does_not_depend_on_the_subjects_pace);
    tcase_add_test(tests, memory_does_not_grow_with_the_number_of_failures);
    tcase_add_test(tests, inputs_are_found_by_their_directory_or_given_an_area);
    tcase_add_loop_test(tests, what_cannot_be_swept_is_status_2, 0, G_N_ELEMENTS(refusals));
}
