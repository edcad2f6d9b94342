/* The command under bad conditions: each has its message and status, loses nothing that was stored
 * and leaves no process behind. */
#include "command.h"

#define CULPRIT "f:4000000000000000"
#define RUN "floatspec run --vectors three.txt "
#define HANGING RUN "-- unruly ok " CULPRIT " breed " CULPRIT " hang >report & runner=$!; "

static void start_afresh(void)
{
    shell("rm -rf -- *");
    write_scratch("three.txt", "neg f:3ff0000000000000 => ok f:bff0000000000000\n"
                               "neg " CULPRIT " => ok f:c000000000000000\n"
                               "neg f:4008000000000000 => ok f:c008000000000000\n");
}

/* The reaper works after we are gone, so this may have to wait. */
static void assert_none_left(void)
{
    assert_status(shell("flock --timeout 20 alive true"), 0);
}

static const struct {
    const char *deed;
    int status;
    const char *counts; /* pass, fail, crash, timeout, unsupported */
    const char *shown;
} verdicts[] = {
    {"crlf", 0, "3 0 0 0 0", ""},
    {"breed", 0, "3 0 0 0 0", ""},
    {"chatter", 0, "3 0 0 0 0", ""},
    {"unsupported", 0, "2 0 0 0 1", ""},
    {"'ok f:0000000000000000'", 1, "2 1 0 0 0", "-2.0"},
    {"'ok, I think'", 1, "2 1 0 0 0", "I think"},
    {"crash", 1, "2 0 1 0 0", "last words"},
    {"exit", 1, "2 0 1 0 0", "exited with status 3"},
    {"garbage", 1, "2 0 1 0 0", "debugging"},
    {"skip-ahead", 1, "2 0 1 0 0", "in place of the reply"},
    {"flood-output", 1, "2 0 1 0 0", "flooded"},
    {"hang", 1, "2 0 0 1 0", "no reply within"},
};

START_TEST(each_misdeed_has_its_verdict_and_status)
{
    start_afresh();
    const char *timeout = strcmp(verdicts[_i].deed, "hang") == 0 ? "0.4" : "60";
    const ran text =
        shell(RUN "--timeout %s -- unruly ok " CULPRIT " %s", timeout, verdicts[_i].deed);
    assert_status(text, verdicts[_i].status);
    assert_contains(text.out, verdicts[_i].shown);
    assert_lacks(text.out, "\033");

    const ran json = shell(RUN "--timeout %s --format json -- unruly ok " CULPRIT " %s | "
                               "$PYTHON -c 'import json, sys; r = json.load(sys.stdin); "
                               "print(*map(r[\"counts\"].get, sys.argv[1:]), "
                               "*[f[\"request\"] for f in r[\"findings\"]])' "
                               "pass fail crash timeout unsupported",
                           timeout, verdicts[_i].deed);
    assert_status(json, verdicts[_i].status);
    assert_contains(json.out, verdicts[_i].counts);
    assert_contains(json.out, verdicts[_i].status == 0 ? "" : "neg " CULPRIT);
    assert_none_left();
}
END_TEST

static const char *const unchecked[][2] = {
    {RUN "-- ./absent", "cannot start './absent': command not found"},
    {"printf '#!/bin/sh\\r\\n' >dos; chmod +x dos; " RUN "-- ./dos", "must not end in CRLF"},
    {"touch here; " RUN "-- here", "put ./ before it"},
    {RUN "-- 'unruly ok'", "as separate words"},
    {RUN "--python absent-python", "cannot start 'absent-python': command not found"},
    {RUN "--start-timeout 0.05 -- unruly ok hello hang", "--start-timeout"},
    {RUN "-- unruly ok i:-1f 'ok i:1f'", "failed calibration"},
    {RUN "-- unruly ok neg unsupported", "nothing was checked"},
    {RUN "--only hash -- unruly ok", "select"},
    {RUN "-- unruly ok >/dev/full", "No space left on device"},
    {RUN "-- unruly ok >&-", "Bad file descriptor"},
    {"mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " RUN "-- unruly ok >&4", "Broken pipe"},
    {"truncate -s 257M huge.json; floatspec merge huge.json", "larger than"},
    {"printf '[%.0s' {1..3000} >deep.json; floatspec merge deep.json", "deep.json:1: "},
    {"printf '(%.0s' {1..3000} >deep.in; floatspec record --python $PYTHON deep.in", "deep.in:1: "},
    {RUN "--output absent/report -- unruly ok", "absent/report"},
    {"echo '1 float' | floatspec serve >/dev/full", "No space left on device"},
    {"floatspec list operations >/dev/full", "No space left on device"},
};

START_TEST(what_cannot_be_checked_or_reported_is_status_2)
{
    start_afresh();
    const ran result = shell("%s", unchecked[_i][0]);
    assert_status(result, 2);
    assert_contains(result.err, unchecked[_i][1]);
    assert_none_left();
}
END_TEST

START_TEST(closed_input_and_errors_do_not_get_mixed_up_with_the_pipes)
{
    start_afresh();
    assert_status(shell(RUN "-- unruly 'ok s:python=3.4' <&- 2>&-"), 0);
}
END_TEST

/* With job control, the runner leads a group, and a signal to the group is what a terminal sends.
 */
START_TEST(an_interrupt_ends_the_run_with_status_2_and_spares_the_baseline)
{
    start_afresh();
    write_scratch("known.txt", "@format 1\n");
    const ran result =
        shell("set -m; " RUN "--timeout 600 --baseline known.txt --update-baseline "
              "-- unruly 'ok s:flush=each' " CULPRIT " breed " CULPRIT " hang & runner=$!; " //
              AWAIT("hanging") "kill -%s -- -$runner; wait $runner",
              _i == 0 ? "INT" : "TERM");
    assert_status(result, 2);
    assert_contains(result.err, "interrupted");
    assert_status(shell("flock --nonblock alive true"), 0);
    ck_assert_str_eq(shell("cat known.txt").out, "@format 1\n");
}
END_TEST

START_TEST(nothing_outlives_a_kill)
{
    start_afresh();
    const ran result =
        shell("set -m; " HANGING AWAIT("hanging") "flock --nonblock alive echo free; "
                                                  "kill -KILL -- %s; wait $runner",
              _i == 0 ? "$runner" : "-$runner");
    assert_status(result, 128 + 9);
    assert_lacks(result.out, "free");
    assert_none_left();
}
END_TEST

START_TEST(an_endless_expression_does_not_outlive_a_kill)
{
    start_afresh();
    write_scratch("endless.in", "-float([held := open('alive', 'w'), "
                                "__import__('fcntl').flock(held, 1), open('hanging', 'w'), "
                                "__import__('signal').alarm(0), __import__('time').sleep(40)])\n");
    assert_status(
        shell("TMPDIR=. floatspec record --python $PYTHON endless.in &>log & runner=$!; " //
              AWAIT("hanging") "kill -KILL $runner; wait $runner"),
        128 + 9);
    assert_none_left();
}
END_TEST

/* Each gets a line of 200 MB on its standard input. */
static const char *const readers[] = {RUN "--baseline /dev/stdin", "floatspec record /dev/stdin",
                                      "floatspec run --requests /dev/stdin --replies /dev/null",
                                      "floatspec serve"};

START_TEST(every_reader_refuses_a_huge_line_in_little_memory)
{
    start_afresh();
    /* A sanitizer reserves more address space than any cap. */
    const ran result =
        shell("(ulimit -v 120000; floatspec --version) &>/dev/null && ulimit -v 120000; "
              "%s < <(head -c 200M /dev/zero | tr '\\0' x)",
              readers[_i]);
    assert_status(result, 2);
    assert_contains(result.err, "longer than the limit of 16 M");
}
END_TEST

/* Each writes well over a kilobyte to the file "kept". */
static const char *const writers[] = {
    ("floatspec sweep --only neg --cases 99 --baseline kept --update-baseline "
     "-- unruly ok neg 'ok n:'"),
    "floatspec run --vectors many.txt --format html --output kept",
    "floatspec record --python $PYTHON --output kept many.in",
};

/* A limit on file size stops a write part of the way, as a full disk does. */
START_TEST(a_full_disk_leaves_the_old_file_and_no_litter)
{
    start_afresh();
    write_scratch("kept", "@format 1\n");
    shell("for i in {100..199}; do echo neg f:4000000000000$i '=>' ok f:c000000000000$i; done "
          ">many.txt; seq -f 'neg f:4000000000000%%g' 100 199 >many.in");
    const ran result = shell("ulimit -f 1; %s", writers[_i]);
    assert_status(result, 2);
    assert_contains(result.err, "kept");
    assert_contains(result.err, "File too large");
    ck_assert_str_eq(shell("ls -A | grep kept; cat kept").out, "kept\n@format 1\n");
    assert_none_left();

    assert_status(shell("%s && [ $(wc -c <kept) -gt 1024 ]", writers[_i]), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_misdeed_has_its_verdict_and_status, 0, G_N_ELEMENTS(verdicts));
    tcase_add_loop_test(tests, what_cannot_be_checked_or_reported_is_status_2, 0,
                        G_N_ELEMENTS(unchecked));
    tcase_add_test(tests, closed_input_and_errors_do_not_get_mixed_up_with_the_pipes);
    tcase_add_loop_test(tests, an_interrupt_ends_the_run_with_status_2_and_spares_the_baseline, 0,
                        2);
    tcase_add_loop_test(tests, nothing_outlives_a_kill, 0, 2);
    tcase_add_test(tests, an_endless_expression_does_not_outlive_a_kill);
    tcase_add_loop_test(tests, every_reader_refuses_a_huge_line_in_little_memory, 0,
                        G_N_ELEMENTS(readers));
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file_and_no_litter, 0,
                        G_N_ELEMENTS(writers));
}
