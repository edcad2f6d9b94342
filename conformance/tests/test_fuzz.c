#include "cases/families/fuzz_seeds.h"
#include "command.h"
#include "protocol/relatives.h"
#include "subject/launch.h"
#include "subject/results.h"

#define BUILD                                                                                      \
    "AFL_QUIET=1 AFL_LLVM_CMPLOG=1 afl-clang-fast -O1 -g -I$SOURCE/conformance/adapters/c "        \
    "$SOURCE/conformance/tests/adapters/guarded.c -lm "
#define GUARDED "[ -e guarded ] || " BUILD "-o guarded; "
#define CONSTANT "40c3a5e1d2b4f697"

/* Fuzzes for a few seconds, and resumes, until the findings hold every one of the texts. */
static ran fuzz_until(const char *options, const char *subject, const char *texts)
{
    return shell(GUARDED
                 "rm -rf kept; for try in $(seq 2 3 23); do "
                 "floatspec fuzz --jobs 1 --seed $try --seconds $try --corpus kept %s -- %s "
                 ">report; status=$?; lacking=; for text in %s; do "
                 "grep -q -e $text report kept/findings.vec || lacking=1; done; "
                 "[ $lacking ] && [ $status != 2 ] || break; done; cat report; exit $status",
                 options, subject, texts);
}

START_TEST(a_loud_fault_does_not_bury_a_guarded_one_of_the_same_operation)
{
    const ran result = fuzz_until("--only mod", "./guarded", CONSTANT);
    assert_status(result, 1);
    assert_contains(result.out, "10059.764242763906");
    assert_contains(result.out, "mod-is-fmod");
    assert_contains(result.err, "gives the expected answer");
    assert_status(shell("floatspec fuzz --only add --seconds 0.1 --corpus kept -- ./guarded && "
                        "floatspec run --vectors kept/findings.vec"),
                  0);
    const ran again = shell("floatspec run --vectors kept/findings.vec -- ./guarded");
    assert_status(again, 1);
    assert_contains(again.out, "10059.764242763906");
    assert_lacks(again.out, " pass,");
}
END_TEST

/* An operation, and the operand that its fault needs. */
static const char *const guards[][2] = {{"mul", "8642.75"}, {"float", "6.02214076e23"}};

START_TEST(a_keyword_is_found_and_so_is_a_rare_fault_behind_a_constant)
{
    g_autofree char *options = g_strconcat("--only ", guards[_i][0], NULL);
    const ran result = fuzz_until(options, "./guarded", guards[_i][1]);
    assert_status(result, 1);
    assert_contains(result.out, guards[_i][1]);
}
END_TEST

START_TEST(with_the_baseline_of_a_gate_only_the_guarded_fault_is_new)
{
    assert_status(
        shell(GUARDED "floatspec run --only mod --baseline gate --update-baseline -- ./guarded"),
        0);
    const ran swept = shell("floatspec sweep --only mod --cases 5000 --baseline gate -- ./guarded");
    assert_status(swept, 0);
    assert_contains(swept.out, "Every failure comes from a fault that the baseline knows.");
    assert_status(fuzz_until("--only mod --baseline gate", "./guarded", CONSTANT), 1);
    assert_status(shell("! grep '=>' kept/findings.vec | grep -v " CONSTANT " && grep " CONSTANT
                        " kept/findings.vec"),
                  0);
}
END_TEST

START_TEST(a_sweep_fails_on_a_fault_that_the_gate_does_not_know)
{
    assert_status(shell("floatspec run --only arithmetic --quick --baseline one --update-baseline "
                        "-- floatspec serve --pitfall mod-is-fmod"),
                  0);
    assert_status(shell("floatspec sweep --only arithmetic --cases 5000 --baseline one "
                        "-- floatspec serve --pitfall floordiv-truncates"),
                  1);
}
END_TEST

START_TEST(a_recorded_case_that_fails_anew_is_reported_though_no_drawn_case_fails)
{
    assert_status(shell("floatspec run --only mod --baseline clean --update-baseline"
                        " -- floatspec serve"),
                  0);
    const ran result = shell("floatspec sweep --only mod --cases 1 --baseline clean "
                             "-- floatspec serve --pitfall mod-is-fmod");
    assert_status(result, 1);
    assert_contains(result.out, "mod-is-fmod");
    assert_status(shell("floatspec sweep --only mod --cases 1 -- floatspec serve "
                        "--pitfall mod-is-fmod"),
                  0);
}
END_TEST

/* The one drawn case passes, and many recorded cases would fail. */
#define LUCKY_SWEEP "floatspec sweep --only mod --cases 1 --baseline swept "
#define WITH_FMOD " -- floatspec serve --pitfall mod-is-fmod"

static const char *const sweep_baselines[] = {
    LUCKY_SWEEP "--update-baseline" WITH_FMOD,
    "printf '@format 2\\n@edition 2\\n' >swept",
    "printf '@format 1\\nhex f:3ff123456789abcd => ok s:wrong\\n' >swept",
};

START_TEST(a_baseline_that_a_sweep_may_have_written_is_held_to_the_drawn_cases_alone)
{
    assert_status(shell("%s", sweep_baselines[_i]), 0);
    const ran result = shell(LUCKY_SWEEP WITH_FMOD);
    assert_status(result, 0);
    assert_contains(result.out, "1 case: 1 pass");
}
END_TEST

static const char *const changes[][2] = {{"", "0"}, {"nan", "1"}, {"lost", "2"}};

START_TEST(a_known_error_in_the_last_digit_excuses_nothing_worse)
{
    write_scratch("off.py", "import math, sys\n"
                            "how, right = sys.argv[1:-1], math.fabs\n"
                            "def fabs(x):\n"
                            "    is_float, x = type(x) is float, right(x)\n"
                            "    if is_float and 1 < x < 1e300 and x.hex()[-8] in '1357':\n"
                            "        return math.nan if how and x > 1e100 else x * (1 + 3e-16)\n"
                            "    return x\n"
                            "math.fabs = fabs\n"
                            "source = open(sys.argv[-1]).read()\n"
                            "if how == ['lost']:\n"
                            "    source = source.replace('\"fabs\": lambda', '\"gone\": lambda')\n"
                            "sys.argv = sys.argv[-1:]\n"
                            "exec(source)\n");
    assert_status(shell("[ -e off ] || floatspec run --only fabs --baseline off --update-baseline "
                        "--python \"$PYTHON off.py\"; floatspec sweep --only fabs --cases 2000 "
                        "--baseline off --python \"$PYTHON off.py %s\"; [ $? = %s ]",
                        changes[_i][0], changes[_i][1]),
                  0);
    assert_status(
        shell("floatspec sweep --only fabs --cases 9 --baseline off --strict --python $PYTHON"), 2);
}
END_TEST

START_TEST(a_subject_that_fails_as_it_exits_does_not_pass)
{
    const ran result = shell(
        GUARDED "floatspec fuzz --only add --seconds 0.1 --jobs 1 -- sh -c './guarded; exit 3'");
    assert_status(result, 2);
    assert_contains(result.err, "status 3");
}
END_TEST

START_TEST(sanitizer_reports_are_told_apart_by_their_frames)
{
    assert_status(shell(BUILD "-DOVERRUNS -fsanitize=address,undefined -o overruns"), 0);
    const ran result =
        fuzz_until("--only add", "./overruns", "heap-buffer-overflow integer.overflow");
    assert_status(result, 1);
    /* The last run may have met only one of the two. */
    assert_contains(result.out, "Sanitizer: ");
    assert_contains(result.out, "guarded.c:");
    assert_contains(
        shell("grep -o 'sweep-crash-[a-z0-9]*' kept/findings.vec | sort -u | wc -l").out, "2");
    assert_status(shell("grep heap-buffer-overflow kept/findings.vec && grep 'integer overflow' "
                        "kept/findings.vec"),
                  0);
}
END_TEST

START_TEST(libfuzzer_and_an_oracle_find_the_loud_fault)
{
    const ran result =
        fuzz_until("--only mod --engine libfuzzer --oracle $PYTHON", "./guarded", "mod-is-fmod");
    assert_status(result, 1);
    assert_contains(result.out, "mod-is-fmod");
}
END_TEST

START_TEST(a_right_operation_passes)
{
    assert_status(shell(GUARDED "floatspec fuzz --only add --seconds 0.3 --jobs 2 -- ./guarded"),
                  0);
}
END_TEST

/* What shows that the engine is starting, and that it is at work. */
static const char *const moments[] = {"pgrep -f \"^afl-fuzz.*$PWD/temporary\"",
                                      "ls temporary/*/solved-*/*/fuzzer_stats"};

START_TEST(an_interrupt_gives_the_report_and_leaves_nothing_behind)
{
    const ran result =
        shell(GUARDED
              "mkdir -p temporary; set -m; TMPDIR=$PWD/temporary "
              "floatspec fuzz --only mod --seconds 200 --corpus ended -- ./guarded & "
              "until %s >/dev/null 2>&1 || ! kill -0 $!; do sleep 0.01; done; "
              "engines=$(pgrep -f \"^afl-fuzz.*$PWD/temporary\"); echo engines: $engines; "
              "kill -INT $!; wait $!; echo status $?; ls temporary; "
              "for engine in $engines; do kill -0 $engine; "
              "awk -v id=$engine '$5 == id {print \"LEFT\"}' /proc/sysvipc/shm; done 2>/dev/null; "
              "ps -o args= -p \"$(echo $engines)\" | sed 's/^/LEFT/'",
              moments[_i]);
    assert_contains(result.out, "FAIL");
    assert_lacks(result.out, "engines:\n");
    assert_contains(result.out, "status 1\n");
    assert_lacks(result.out, "floatspec-");
    assert_lacks(result.out, "LEFT");
}
END_TEST

START_TEST(what_is_missing_gives_status_2_and_the_command_that_mends_it)
{
    ran result = shell("floatspec fuzz --python $PYTHON");
    assert_status(result, 2);
    assert_contains(result.err, "AFL_LLVM_CMPLOG=1 make CC=afl-clang-fast");
    result =
        shell(GUARDED "program=$(command -v floatspec); PATH=/nowhere $program fuzz -- ./guarded");
    assert_status(result, 2);
    assert_contains(result.err, "apt install afl++");
    result = shell("floatspec fuzz --oracle 'floatspec serve' -- ./guarded");
    assert_status(result, 2);
}
END_TEST

START_TEST(the_exported_corpus_holds_plain_texts_and_dictionaries)
{
    assert_status(shell("mkdir seeds && floatspec export --format corpus --output seeds"), 0);
    const ran result =
        shell("ls seeds; grep -lxi -e '-inf' seeds/float/*; grep -l '^0x1' seeds/fromhex/* "
              "| head -1; grep -lx '.17g' seeds/format/*; cat seeds/float.dict");
    assert_contains(result.out, "seeds/float/");
    assert_contains(result.out, "seeds/fromhex/");
    assert_contains(result.out, "seeds/format/");
    assert_contains(result.out, "\"infinity\"");
    assert_status(shell("floatspec export --format corpus"), 2);
}
END_TEST

typedef struct survey {
    fs_subject *python;
    fs_judge *judge;
    GHashTable *seen;  /* operations and routes */
    GHashTable *asked; /* how often, for each operation on each route */
} survey;

static void check_request(const char *line, const fs_group *group, void *context)
{
    const survey *s = context;
    fs_judge_forget(s->judge);
    const fs_case *one = fs_case_to_draw(s->judge, line, group);
    assert_quietly(one != NULL || (fs_operation_of(line)->flags & FS_PROGRAM), "%s", line);
    if (one == NULL) {
        return;
    }
    g_hash_table_add(s->seen, (void *)one->operation);
    g_hash_table_add(s->seen, (void *)one->route);
    char *head = g_strndup(line, strcspn(line, " "));
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(s->asked, head));
    g_hash_table_insert(s->asked, head, GINT_TO_POINTER(count + 1));
    if (count < 10 && fs_case_can_fail(one) && !fs_is_costly(fs_case_request(one))) {
        const fs_result result = fs_judge_exchange(one, fs_subject_ask_one(s->python, line), false);
        assert_quietly(result.fault == FS_NO_FAULT, "%s: CPython gives %s, not %s", line,
                       result.actual, one->expected);
    }
}

START_TEST(inputs_reach_every_operation_and_route_and_cpython_passes_them)
{
    g_autoptr(fs_input_reader) reader = fs_input_reader_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) argv = fs_python_subject(LOCAL_PYTHON, NULL);
    g_autoptr(fs_subject) python =
        fs_subject_open(&(fs_subject_spec){argv, .timeout = 60, .start_timeout = 60}, NULL);
    const fs_identity *identity = fs_subject_identity(python);
    g_autoptr(fs_judge) judge = fs_judge_new(
        fs_identity_standard(identity, fs_identity_profile(identity), FS_LEVEL_DEFAULT));
    survey all = {python, judge, seen, asked};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GPtrArray) seeds = fs_fuzz_seeds();
    for (guint i = 0; i < 400 * seeds->len; i++) {
        uint8_t bytes[64];
        for (size_t k = 0; k < sizeof bytes; k++) {
            bytes[k] = (uint8_t)g_rand_int(random);
        }
        gsize size = 0;
        const void *seed = g_bytes_get_data(seeds->pdata[i % seeds->len], &size);
        const bool is_whole = i / seeds->len <= fs_route_count;
        memcpy(bytes, seed, is_whole ? size : 2);
        size = is_whole ? size : (gsize)g_rand_int_range(random, 0, sizeof bytes);
        bytes[2] = (uint8_t)(i / seeds->len % (fs_route_count + 1));
        if (i >= 150 * seeds->len && fs_fuzz_input_is_raw(bytes, sizeof bytes)) {
            continue; /* An area's families need more tries than a raw source does. */
        }
        fs_read_fuzz_input(reader, bytes, size, check_request, &all);
    }
    for (size_t i = 0; i < fs_operation_count; i++) {
        ck_assert_msg(g_hash_table_contains(seen, &fs_operations[i]), "%s", fs_operations[i].name);
    }
    for (size_t i = 0; i < fs_route_count; i++) {
        ck_assert_msg(g_hash_table_contains(seen, &fs_routes[i]), "%s", fs_routes[i].name);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_loud_fault_does_not_bury_a_guarded_one_of_the_same_operation);
    tcase_add_loop_test(tests, a_keyword_is_found_and_so_is_a_rare_fault_behind_a_constant, 0,
                        G_N_ELEMENTS(guards));
    tcase_add_test(tests, with_the_baseline_of_a_gate_only_the_guarded_fault_is_new);
    tcase_add_test(tests, a_sweep_fails_on_a_fault_that_the_gate_does_not_know);
    tcase_add_test(tests, a_recorded_case_that_fails_anew_is_reported_though_no_drawn_case_fails);
    tcase_add_loop_test(tests,
                        a_baseline_that_a_sweep_may_have_written_is_held_to_the_drawn_cases_alone,
                        0, G_N_ELEMENTS(sweep_baselines));
    tcase_add_loop_test(tests, a_known_error_in_the_last_digit_excuses_nothing_worse, 0,
                        G_N_ELEMENTS(changes));
    tcase_add_test(tests, a_subject_that_fails_as_it_exits_does_not_pass);
    tcase_add_test(tests, sanitizer_reports_are_told_apart_by_their_frames);
    tcase_add_test(tests, libfuzzer_and_an_oracle_find_the_loud_fault);
    tcase_add_test(tests, a_right_operation_passes);
    tcase_add_loop_test(tests, an_interrupt_gives_the_report_and_leaves_nothing_behind, 0,
                        G_N_ELEMENTS(moments));
    tcase_add_test(tests, what_is_missing_gives_status_2_and_the_command_that_mends_it);
    tcase_add_test(tests, the_exported_corpus_holds_plain_texts_and_dictionaries);
    tcase_add_test(tests, inputs_reach_every_operation_and_route_and_cpython_passes_them);
}
