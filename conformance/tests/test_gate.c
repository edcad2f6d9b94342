/* Ways in which a gate could be green without having checked. None may give status 0. */
#include "command.h"

#define PLANTED                                                                                    \
    "\"$PYTHON\" -IS \"$SOURCE/conformance/tests/adapters/planted.py\" \"$(cat faults.py)\" "      \
    "\"$SOURCE/conformance/adapters/python/adapter.py\""
#define GATE "floatspec run --vectors few.vec --baseline known.txt "
#define UPDATE GATE "--update-baseline "
#define SERVED "-- floatspec serve --profile 3.13"
#define NAN_BITS "f:7ff8000000000000"

/* Sixty groups with a NaN each, more than a run's restarts, and then powers and reprs. */
static void start(void)
{
    assert_status(
        shell("rm -rf -- *; { for i in {10..69}; do echo \"@group nan$i\"; "
              "echo \"lt " NAN_BITS " i:$i => ok b:0\"; done; "
              "floatspec list cases --profile 3.13 --edition 1 --quick --only pow --only repr | "
              "awk '/^@/ || NR %% 40 == 0' | grep -v f:[7f]ff; } >few.vec"),
        0);
}

static ran with_faults(const char *faults, const char *command)
{
    write_scratch("faults.py", faults);
    return shell("%s --profile 3.13 -- " PLANTED, command);
}

START_TEST(known_crashes_do_not_use_up_the_run)
{
#define DYING "-- unruly 'ok s:python=3.13' 'lt " NAN_BITS "' exit "
    start();
    assert_status(shell(UPDATE DYING), 0);
    const ran same = shell(GATE DYING);
    assert_status(same, 0);
    assert_contains(same.out, " 60 known\n");
    assert_status(shell(GATE DYING "'repr f' 'ok s:junk'"), 1);
}
END_TEST

START_TEST(a_case_that_was_not_asked_is_never_known)
{
    start();
    assert_status(shell("sed -n 's/ => .*/ => not-run/p' few.vec >known.txt"), 0);
    assert_status(shell(GATE SERVED), 0);
    assert_status(shell(GATE "-- unruly 'ok s:python=3.13' 'repr f' 'ok s:junk'"), 1);
    assert_status(shell(GATE "--require-all -- unruly ok 'lt f' exit 'pow ' exit 'repr ' exit"), 1);
}
END_TEST

START_TEST(a_subject_that_always_crashes_gets_no_baseline)
{
    start();
    const ran refused = shell(UPDATE "--only nan1? --require-all -- unruly ok 'lt f' exit");
    assert_status(refused, 2);
    assert_contains(refused.err, "answered none");
    assert_status(shell("test -e known.txt"), 1);
}
END_TEST

START_TEST(files_that_stop_short_are_no_gate)
{
#define FILES "--profile 3.13 --requests requests --replies replies"
    start();
    assert_status(shell("floatspec export --vectors few.vec --profile 3.13 --format requests | tee "
                        "all >requests; "
                        "floatspec serve --profile 3.13 <all >replies; " UPDATE FILES
                        " && " GATE FILES),
                  0);
    const ran cut = shell("cp known.txt before; sed -i '21,$d' replies; " UPDATE FILES);
    assert_status(cut, 2);
    assert_contains(cut.err, "known.txt is unchanged: ");
    assert_status(shell("cmp known.txt before && " GATE FILES), 1);
    const ran both_cut = shell("sed -i '21,$d' requests; floatspec run --vectors few.vec " FILES);
    assert_status(both_cut, 2);
    assert_contains(both_cut.err, "requests was cut short");

    const ran foreign =
        shell("cp all requests; floatspec export --quick --profile 3.13 --format requests | "
              "floatspec serve >replies; " UPDATE FILES);
    assert_status(foreign, 2);
    assert_contains(foreign.err, "replies to another export");
    const ran part =
        shell("cmp known.txt before; floatspec export --vectors few.vec --only lt --profile 3.13 "
              "--format requests | tee requests | floatspec serve >replies; " GATE FILES);
    assert_status(part, 2);
    assert_contains(part.err, "the requests lack ");
    assert_contains(shell("floatspec run --vectors few.vec " FILES).out,
                    "because the file of requests holds only a part");
}
END_TEST

#define AFTER_POW(answer)                                                                          \
    "seen = []\nwrap('pow', lambda right, *a: (seen.append(1), right(*a))[1])\n"                   \
    "wrap('repr', lambda right, a: " answer " if seen else right(a))"

static const char *const excuses[] = {AFTER_POW("'junk'"), "del OPERATIONS[1]['repr']",
                                      "wrap('repr', lambda right, a: sys.exit())"};

START_TEST(a_flaky_case_takes_only_what_was_seen_and_is_retired)
{
    start();
    assert_contains(with_faults(AFTER_POW("'0'"), UPDATE).err, "flaky, and so listed");
    const ran same = with_faults(AFTER_POW("'0'"), GATE);
    assert_status(same, 0);
    assert_contains(same.err, "as flaky");
    assert_status(with_faults(AFTER_POW("'0'"), GATE "--only repr"), 0);
    assert_status(with_faults(excuses[_i], GATE), 1);

    assert_status(shell("sed -i '0,/| pass$/s//& @keep/' known.txt"), 0);
    assert_status(with_faults("", UPDATE), 0);
    ck_assert_str_eq(shell("grep -c flaky known.txt").out, "1\n");
}
END_TEST

static const char *const claims[][2] = {
    {"-- floatspec serve --profile 3.6", "now profile=3.6, not profile=3.13"},
    {SERVED " --hash-bits 31", "now hash=31"},
    {"--strict " SERVED, "now strict=yes"},
    {"-- unruly 'ok s:python=3.13'", "now lacks=sqrt"},
};

START_TEST(a_changed_claim_is_drift)
{
    start();
    assert_status(shell("echo 'sqrt i:1 => ok f:3ff0000000000000' >>few.vec; " UPDATE SERVED), 0);
    const ran changed = shell(GATE "%s", claims[_i][0]);
    assert_status(changed, 1);
    assert_contains(changed.out, claims[_i][1]);
}
END_TEST

static const char *const other_gates[] = {"--baseline other.txt", "",
                                          "--baseline known.txt --require-all"};

START_TEST(shards_that_were_gated_differently_do_not_merge)
{
#define SHARD "floatspec run --vectors few.vec --format json --shard %d/2 -o %d.json %s " SERVED
    start();
    assert_status(shell(UPDATE SERVED " && { cat known.txt; echo '@unsupported hex'; } >other.txt"),
                  0);
    assert_status(shell(SHARD, 1, 1, "--baseline known.txt"), 0);
    assert_status(shell(SHARD, 2, 2, other_gates[_i]), 0);
    assert_status(shell("floatspec merge 1.json 2.json"), 2);
    assert_status(shell("sed 's/$/\\r/' known.txt >other.txt; " SHARD, 2, 2, other_gates[0]), 0);
    assert_status(shell("floatspec merge 1.json 2.json"), 0);
}
END_TEST

START_TEST(a_change_is_reported_by_the_one_shard_that_has_its_case)
{
#define THIRD "floatspec run --only arithmetic/floordiv-inexact-quotient --baseline known.txt "
#define FLOORS "-- floatspec serve --pitfall floordiv-floors-rounded-quotient"
    start();
    assert_status(shell(THIRD "--update-baseline " FLOORS), 0);
    const ran merged =
        shell("for i in 1 2 3; do " THIRD "--shard $i/3 --format json -o $i.json -- sh -c "
              "'sed -u \"s/floordiv f:3ff0000000000000 f:3fb999999999999a/neg "
              "f:0000000000000000/\" | floatspec serve "
              "--pitfall floordiv-floors-rounded-quotient'; done; floatspec merge [123].json");
    assert_status(merged, 1);
    assert_contains(merged.out, "1 changed answer");
}
END_TEST

static const char *const false_starts[] = {"-- ./absent", "--profile 2.7", "--baseline absent"};

START_TEST(a_run_that_cannot_start_withdraws_the_last_report)
{
#define REPORTED "floatspec run --vectors few.vec --format json -o report.json "
    start();
    assert_status(shell(REPORTED "&& floatspec merge report.json"), 0);
    assert_status(shell(REPORTED "%s", false_starts[_i]), 2);
    const ran merged = shell("floatspec merge report.json");
    assert_status(merged, 2);
    assert_contains(merged.out, " pass\nIncomplete");
}
END_TEST

START_TEST(an_interrupted_report_merges_as_its_run_ended)
{
    start();
    assert_status(shell(REPORTED "--timeout 600 -- unruly 'ok s:flush=each' 'repr ' hang & " AWAIT(
                      "hanging") "kill $!; wait $!"),
                  2);
    assert_status(shell("floatspec merge report.json"), 2);
}
END_TEST

static const char *const endings[] = {"floatspec run --vectors few.vec", UPDATE,
                                      "floatspec sweep --cases 50"};

START_TEST(a_subject_that_fails_as_it_exits_does_not_conform)
{
    start();
    const ran result =
        shell("%s -- sh -c 'floatspec serve; echo LeakSanitizer >&2; exit 23'", endings[_i]);
    assert_status(result, 2);
    assert_contains(result.err,
                    "exited with status 23; its standard error ended with:\nLeakSanitizer");
    assert_lacks(result.out, "Conforms");
}
END_TEST

START_TEST(any_job_that_fails_as_it_exits_is_seen)
{
    start();
    assert_status(shell("floatspec run --vectors few.vec --jobs 2 -- sh -c "
                        "'mkdir first; later=$?; floatspec serve; exit $later'"),
                  2);
}
END_TEST

START_TEST(every_vector_file_below_a_directory_is_read)
{
    const ran result = shell(
        "rm -rf -- *; mkdir -p v/sub; echo 'float i:1 => ok n:' >v/a.vec; "
        "sed s/1/2/ v/a.vec >v/sub/c.vec; sed s/1/3/ v/a.vec >v/e.VEC; floatspec run --vectors v");
    assert_contains(result.out, "3 cases: 3 fail");
}
END_TEST

START_TEST(an_exhaustive_sweep_that_stops_early_does_not_conform)
{
    const ran result = shell("floatspec sweep --exhaustive digits --seconds 0.000001");
    assert_status(result, 2);
    assert_contains(result.err, "stopped 0% of the way");
    assert_lacks(result.out, "Conforms");
}
END_TEST

#define DECLARES(modulus, inf)                                                                     \
    "import sys, types; sys.hash_info = types.SimpleNamespace(modulus=" modulus ", inf=" inf ")\n"
#define HASHES_BY_IT                                                                               \
    "import builtins, fractions; real = hash\n"                                                    \
    "def declared(x):\n"                                                                           \
    "    if x != x or abs(x) == float('inf'): return real(x) if x != x else 7 if x > 0 else -7\n"  \
    "    top, bottom = abs(fractions.Fraction(x)).as_integer_ratio()\n"                            \
    "    size = top * pow(bottom, -1, 2**19 - 1) % (2**19 - 1)\n"                                  \
    "    return real(-size if x < 0 else size)\n"                                                  \
    "builtins.hash = declared\n"

static const struct {
    const char *faults;
    int status;
} hashes[] = {
    {"import builtins; builtins.hash = lambda x: 0\n", 1},
    {DECLARES("2**19 - 1", "314159") "import builtins; builtins.hash = lambda x: 0\n", 1},
    {DECLARES("2**19 - 1", "314159"), 1},
    {DECLARES("2**61 - 1", "7"), 1},
    {DECLARES("2**19 - 1", "7") HASHES_BY_IT, 0},
};

START_TEST(a_hash_is_held_to_what_its_subject_declares)
{
#define HASHES "--vectors \"$SOURCE/conformance/vectors/hash.vec\" "
    g_autofree char *faults = g_strconcat(hashes[_i].faults, "# load", NULL);
    assert_status(with_faults(faults, "floatspec run " HASHES), hashes[_i].status);
    assert_status(shell("floatspec export --profile 3.13 " HASHES ">check.py && "
                        "\"$PYTHON\" -c 'exec(open(\"faults.py\").read(), {}); "
                        "exec(open(\"check.py\").read())'"),
                  hashes[_i].status);
}
END_TEST

START_TEST(an_update_keeps_what_it_did_not_ask)
{
#define REPRS "--baseline known.txt --only repr %s " SERVED " --pitfall repr-17-digits"
#define MINE "floatspec run --vectors few.vec " REPRS
#define SHIPPED "floatspec run --edition 1 " REPRS
    start();
    assert_status(shell("echo 'repr f:3fdba786c226809d => ok s:0.4321' >>few.vec"), 0);
    assert_status(
        shell(SHIPPED " && cp known.txt first && " MINE, "--update-baseline", "--update-baseline"),
        0);
    assert_status(shell("diff first known.txt | grep -v '^[0-9>]\\|edition\\|^---'"), 1);
    const ran shipped = shell(SHIPPED, "");
    assert_status(shipped, 0);
    assert_contains(shipped.err, "other vectors, which were not asked: ./few.vec");
    assert_status(shell("cp known.txt both; " SHIPPED " && cmp known.txt both && " MINE,
                        "--update-baseline", ""),
                  0);
}
END_TEST

START_TEST(a_baseline_keeps_to_its_edition_until_it_is_told)
{
    start();
    assert_status(shell("printf '@edition 2\\n@group new\\nfloat => ok n:\\n' >>few.vec; echo "
                        "'@edition 1' >known.txt"),
                  0);
    assert_status(shell("floatspec run --vectors few.vec --edition 1 " SERVED), 0);
    const ran gated = shell(UPDATE SERVED " && " GATE SERVED " 2>&1 | tee log");
    assert_status(gated, 0);
    assert_contains(gated.out,
                    "1 case was not checked, because the baseline is of an earlier edition");
    assert_status(shell(GATE "--edition 2 " SERVED), 1);
    assert_status(shell(GATE "$(grep -o -e '--update-baseline --edition .*' log) " SERVED), 0);
    assert_contains(shell(GATE SERVED).out, "1 known");
}
END_TEST

START_TEST(an_entry_that_matching_now_accepts_is_only_a_notice)
{
    start();
    assert_status(shell("echo 'add f:7ff8000000000000 i:0 => ok " NAN_BITS "' >>few.vec; "
                        "echo 'add f:7ff8000000000000 i:0 => ok f:fff8000000000000' >known.txt"),
                  0);
    const ran gated = shell(GATE SERVED);
    assert_status(gated, 0);
    assert_contains(gated.err, "this floatspec accepts the answer of 1 known failure");
    assert_contains(shell(UPDATE SERVED).err, "1 removed");
}
END_TEST

START_TEST(a_regression_of_a_plain_operation_is_not_blamed_on_a_route)
{
    write_scratch("ties.py", "import builtins, sys\n"
                             "right = round\n"
                             "builtins.round = lambda *a: 7 if a == (0.5,) else right(*a)\n"
                             "sys.argv = sys.argv[1:]\n"
                             "exec(open(sys.argv[0]).read())\n");
    write_scratch("ties.vec", "@format 1\n@group round/ties\nround f:3fe0000000000000 => ok i:0\n"
                              "round@hot f:3fe0000000000000 => ok i:0\n");
    const ran result = shell(": >ties.txt; floatspec run --vectors ties.vec --baseline ties.txt "
                             "--python \"$PYTHON ties.py\"");
    assert_contains(result.out, "2 new failures");
    assert_lacks(result.out, "It is wrong when");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_regression_of_a_plain_operation_is_not_blamed_on_a_route);
    tcase_add_test(tests, known_crashes_do_not_use_up_the_run);
    tcase_add_test(tests, a_case_that_was_not_asked_is_never_known);
    tcase_add_test(tests, a_subject_that_always_crashes_gets_no_baseline);
    tcase_add_test(tests, files_that_stop_short_are_no_gate);
    tcase_add_loop_test(tests, a_flaky_case_takes_only_what_was_seen_and_is_retired, 0,
                        G_N_ELEMENTS(excuses));
    tcase_add_loop_test(tests, a_changed_claim_is_drift, 0, G_N_ELEMENTS(claims));
    tcase_add_loop_test(tests, shards_that_were_gated_differently_do_not_merge, 0,
                        G_N_ELEMENTS(other_gates));
    tcase_add_test(tests, a_change_is_reported_by_the_one_shard_that_has_its_case);
    tcase_add_loop_test(tests, a_run_that_cannot_start_withdraws_the_last_report, 0,
                        G_N_ELEMENTS(false_starts));
    tcase_add_test(tests, an_interrupted_report_merges_as_its_run_ended);
    tcase_add_loop_test(tests, a_subject_that_fails_as_it_exits_does_not_conform, 0,
                        G_N_ELEMENTS(endings));
    tcase_add_test(tests, any_job_that_fails_as_it_exits_is_seen);
    tcase_add_test(tests, every_vector_file_below_a_directory_is_read);
    tcase_add_test(tests, an_exhaustive_sweep_that_stops_early_does_not_conform);
    tcase_add_loop_test(tests, a_hash_is_held_to_what_its_subject_declares, 0,
                        G_N_ELEMENTS(hashes));
    tcase_add_test(tests, an_update_keeps_what_it_did_not_ask);
    tcase_add_test(tests, a_baseline_keeps_to_its_edition_until_it_is_told);
    tcase_add_test(tests, an_entry_that_matching_now_accepts_is_only_a_notice);
}
