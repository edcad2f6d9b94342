/* Baselines: what they accept, how they drift, how they are mended and how they are read. */
#include "baseline/notation.h"
#include "cases/vectors/vectors.h"
#include "command.h"

#define CHECK "\"$SOURCE/conformance/tests/reports/check\" replies.txt "
#define GATE CHECK "--baseline known.txt "
#define ONE_PLUS_ONE "add f:3ff0000000000000 f:3ff0000000000000"
#define HELLO "hello s:protocol=1 => ok s:python=3.13 s:flush=each "
#define FLOORDIV "floordiv f:3ff0000000000000 f:3fb999999999999a"

/* The baseline of reports/faulty.txt. Later releases must keep reading it. */
static const char recorded[] =
    "@format 1\n"
    "@unsupported hex\n"
    "add f:3fb999999999999a f:3fc999999999999a => ok f:3fd3333333333331\n"
    "add f:3ff0000000000000 f:4000000000000000 => ok f:4008000000000003\n"
    "float s:1__0 => raise OverflowError\n" FLOORDIV " => ok f:4024000000000000\n"
    "hash f:4000000000000000 => raise NotImplementedError\n"
    "repr f:3ff8000000000000 => crash\n";

/* Gives the faulty subject, with `change` to its replies, and its baseline from before that. */
static void start(const char *change)
{
    write_scratch("known.txt", recorded);
    write_scratch("change.txt", change);
    assert_status(shell("rm -f started; cat \"$SOURCE/conformance/tests/reports/faulty.txt\" "
                        "change.txt <(echo) >replies.txt"),
                  0);
}

static const char *stored(void)
{
    return shell("grep -v '^#' known.txt").out;
}

/* The same in format 3, sorted. Later releases must keep reading these spellings too. */
static const char spelled[] = "0.1 + 0.2 => 0.2999999999999999\n"
                              "1.0 + 2.0 => 3.0000000000000013\n"
                              "1.0 // 0.1 => 10.0\n"
                              "@edition 3\n"
                              "@format 3\n"
                              "@trait lacks=all\n"
                              "@trait profile=3.13\n"
                              "@unsupported hex\n"
                              "@vectors ./cases.vec\n"
                              "float('1__0') => OverflowError\n"
                              "hash(2.0) => NotImplementedError\n"
                              "repr(1.5) => crash\n";

static void assert_migrated(void)
{
    ck_assert_str_eq(
        shell("grep '^[^#]' known.txt | sed 's|^@vectors .*/|@vectors ./|' | LC_ALL=C sort").out,
        spelled);
}

START_TEST(a_new_baseline_is_sorted_and_makes_the_run_pass)
{
    start("");
    const ran absent = shell("rm known.txt; " GATE);
    assert_status(absent, 2);
    assert_contains(absent.err, "known.txt: no such baseline; add --update-baseline");
    const ran made = shell(GATE "--update-baseline");
    assert_status(made, 0);
    assert_contains(made.err, "8 added, 0 changed, 0 removed\n  arithmetic/quotients: 1 added");
    assert_migrated();

    const ran gated = shell(GATE);
    assert_status(gated, 0);
    assert_contains(
        gated.out,
        "13 cases: 5 pass, 2 unsupported, 6 known\nMatches the baseline. 2 cases were not");
    assert_lacks(gated.out, "FAIL");
}
END_TEST

static const struct {
    const char *change;
    const char *entry;
    const char *report;
} drifts[] = {
    {ONE_PLUS_ONE " => ok i:2", "",
     "1 new failure:\n  1.0 + 1.0    passed before, and now gives 2 (expected 2.0)\n"},
    {ONE_PLUS_ONE " => crash", "", "1.0 + 1.0    passed before, and now crashes\n"},
    {FLOORDIV " => ok f:4026000000000000", "",
     "1 changed answer:\n  1.0 // 0.1    gave 10.0 before, and now gives 11.0 (expected 9.0)\n"},
    {"float s:1__0 => raise TypeError", "",
     "raised OverflowError before, and now raises TypeError"},
    {"repr f:3ff8000000000000 => ok s:1.50", "", "crashed before, and now gives '1.50'"},
    {FLOORDIV " => ok f:4022000000000000", "",
     "1 unexpected pass:\n  1.0 // 0.1    gave 10.0 before, and now passes: it gives 9.0\n"},
    {"hex f:3ff0000000000000 => ok s:0x1.0000000000000p+0", "", "(1.0).hex()    was unsupported"},
    {ONE_PLUS_ONE " => unsupported", "", "1 newly unsupported case:\n  1.0 + 1.0"},
    {FLOORDIV " => unsupported", "", "1 newly unsupported case:\n  1.0 // 0.1"},
    {HELLO "s:hash=own", "", "1 changed trait:\n  now hash=own\n"},
    {HELLO "s:nan=lost", "", "1 changed trait:\n  now nan=lost\n"},
    {"", "@trait nan=lost", "1 changed trait:\n  no longer nan=lost\n"},
    {"", "@unsupported neg gone", "1 stale entry:\n  @unsupported neg gone"},
    {"", "-1.0 => crash", "1 stale entry:\n  -1.0    is in the baseline"},
};

START_TEST(each_drift_fails_and_an_update_accepts_it)
{
    start(drifts[_i].change);
    const ran drifted = shell("echo '%s' >>known.txt; " GATE "| tee report.txt", drifts[_i].entry);
    assert_status(drifted, 1);
    assert_contains(drifted.out, drifts[_i].report);
    assert_contains(drifted.out, "Differs from the baseline.");
    assert_status(shell(GATE "--update-baseline && " GATE), 0);
}
END_TEST

START_TEST(no_report_holds_the_subjects_arguments)
{
    static const char *const formats[] = {"text", "json",     "junit", "tap",
                                          "html", "markdown", "bug",   "github"};
    start("");
    const ran gated =
        shell(": >known.txt; floatspec run --only floordiv --quick --baseline known.txt "
              "--format %s -- env API_KEY=secret unruly ok 'floordiv f:3ff0' 'ok n:'",
              formats[_i]);
    assert_status(gated, 1);
    assert_lacks(gated.out, "secret");
    assert_lacks(gated.err, "secret");
}
END_TEST

START_TEST(an_empty_file_gates_the_newest_edition)
{
    write_scratch("new.vec",
                  "float => ok f:0000000000000000\n@edition 3\n@group later\nfloat i:1 => ok n:\n");
    write_scratch("empty.txt", _i == 0 ? "" : "# Nothing yet.\n@format 2\n");
    assert_status(shell("floatspec run --vectors new.vec --baseline empty.txt -- floatspec serve"),
                  1);
}
END_TEST

START_TEST(vector_files_with_one_name_keep_their_own_entries)
{
#define EACH                                                                                       \
    "for d in a b; do floatspec run --vectors $d/cases.vec --baseline both.txt %s -- floatspec "   \
    "serve || exit; done"
    assert_status(
        shell("mkdir -p a b; for d in a b; do printf 'float i:1 => ok f:3ff0000000000000\\n"
              "float i:%%s => ok n:\\n' $d >$d/cases.vec; done; " EACH "; " EACH,
              "--update-baseline", ""),
        0);
    assert_contains(shell("cat both.txt").out, "@vectors ./b/cases.vec\n");
}
END_TEST

START_TEST(a_change_that_does_not_recur_is_red_until_its_line_is_added)
{
    start(ONE_PLUS_ONE " => first-process ok i:2");
    const ran red = shell(GATE "--only add | tee log");
    assert_status(red, 1);
    assert_contains(red.out, "This did not happen again in a second process.");
    assert_status(shell("grep -o '@flaky .*' log >>known.txt && rm started && " GATE "--only add"),
                  0);
    assert_status(shell("rm started; " GATE "--update-baseline && grep -q @flaky known.txt && "
                        "! grep -F '1.0 + 1.0' known.txt"),
                  0);
    assert_status(shell("echo '" ONE_PLUS_ONE " => crash' >>replies.txt; " GATE), 1);

    start(ONE_PLUS_ONE " => ok i:2");
    assert_lacks(shell(GATE).out, "flaky");
    assert_status(shell("echo '@flaky arithmetic/sums' >>known.txt; " GATE), 0);
}
END_TEST

START_TEST(a_function_that_format_2_recorded_as_unsupported_may_be_missing)
{
    start("hex f:3ff0000000000000 => raise AttributeError");
    assert_status(shell(GATE), 0);
    assert_status(shell(GATE "--update-baseline && " GATE), 0);
    assert_contains(stored(), "(1.0).hex() => AttributeError\n");
    assert_status(
        shell("echo 'hex f:3ff8000000000000 => raise AttributeError' >>replies.txt; " GATE), 1);
    assert_status(shell(GATE "--update-baseline && " GATE), 0);
    ck_assert_str_eq(shell("grep '^[^#]*hex' known.txt").out, "@missing hex\n");
}
END_TEST

START_TEST(a_subjects_words_never_start_a_line_of_a_bug_report)
{
    start("repr f:3ff8000000000000 => crash first\\n::error::planted\\n");
    const ran bug = shell(CHECK "--format bug");
    assert_contains(bug.out, "::error::planted");
    ck_assert(!g_regex_match_simple("^\\s*::", bug.out, G_REGEX_MULTILINE, 0));
}
END_TEST

/* Two cases with one name would share a line, and a name must survive being read. */
START_TEST(every_shipped_case_has_a_short_name_of_its_own)
{
    g_autoptr(fs_vectors) vectors = fs_vectors_load(NULL, NULL);
    g_autoptr(GPtrArray) requests = fs_vectors_requests(vectors);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < requests->len; i++) {
        fs_request request;
        fs_arena_reset(arena);
        fs_request_parse(requests->pdata[i], arena, &request);
        fs_put_case_name(g_string_truncate(name, 0), &request);
        char *read = g_strconcat(name->str, " => 1 # x", NULL);
        fs_tidy_python(read);
        *fs_find_unquoted(read, " => ") = '\0';
        const char *other = g_hash_table_lookup(named, read);
        assert_quietly(name->len <= 135 && g_str_equal(read, name->str), "%s", name->str);
        assert_quietly(other == NULL || g_str_equal(other, requests->pdata[i]), "two are %s", read);
        g_hash_table_insert(named, read, requests->pdata[i]);
    }
}
END_TEST

START_TEST(a_message_counts_only_where_it_is_the_fault)
{
    start("float s:1__0 => raise OverflowError s:reworded");
    assert_status(shell(GATE "--strict"), 0);
    start("float s:1__0 => raise ValueError s:first");
    assert_status(shell(GATE "--strict --update-baseline && " GATE "--strict"), 0);
    assert_contains(stored(), "float('1__0') => ValueError('first')\n");
    assert_status(
        shell("echo 'float s:1__0 => raise ValueError s:second' >>replies.txt; " GATE "--strict"),
        1);
}
END_TEST

START_TEST(hashes_that_change_on_each_run_give_a_stable_baseline)
{
    start("hash f:3ff0000000000000 => pid");
    assert_status(shell(GATE "--update-baseline && cp known.txt first.txt && " GATE "&& " GATE
                             "--update-baseline && cmp known.txt first.txt"),
                  0);
    assert_contains(stored(), "hash(1.0) => varies\n");
    const ran mended = shell("echo 'hash f:3ff0000000000000 => ok i:1' >>replies.txt; " GATE);
    assert_status(mended, 1);
    assert_contains(mended.out, "1 unexpected pass");
}
END_TEST

START_TEST(a_case_that_is_only_sometimes_wrong_may_be_either)
{
    start(ONE_PLUS_ONE " => first-process ok i:2");
    assert_status(shell(GATE "--only add --update-baseline"), 0);
    assert_contains(stored(), "1.0 + 1.0 => flaky 2 | pass\n");
    assert_status(shell(GATE "--only add && rm started && " GATE "--only add"), 0);
}
END_TEST

START_TEST(a_partial_run_leaves_other_entries_alone)
{
    start("");
    assert_status(shell(GATE "--only floordiv && " GATE "--shard 2/3 && " GATE
                             "--only floordiv --update-baseline"),
                  0);
    assert_status(shell("sed -i 's/^@edition 1$/@edition 3/' known.txt"), 0);
    assert_migrated();
}
END_TEST

START_TEST(an_operation_that_appears_in_one_shard_stays_unsupported_in_the_other)
{
    start("hex f:3ff0000000000000 => ok s:0x1.0000000000000p+0");
    assert_status(shell(GATE "--only hex --shard 1/2 --update-baseline && " GATE), 0);
    assert_contains(stored(), "(1.0).hex() => pass\n");
    assert_status(
        shell("echo 'hex f:3ff8000000000000 => ok s:0x1.8000000000000p+0' >>replies.txt; " GATE
              "--update-baseline"),
        0);
    assert_lacks(stored(), "hex");
}
END_TEST

/* A subject that answers the cases of neg.vec whose last digit is in `digits`, and no others. */
static ran gate_negations(const char *digits, const char *options)
{
    return shell("for i in {0..9}; do echo \"neg f:400000000000000$i => ok f:c00000000000000$i\"; "
                 "done | sed -e '1i @group signs' -e '$a bool f:0000000000000000 => ok b:0' "
                 ">neg.vec; grep '[%s]$' neg.vec >replies.txt; "
                 "floatspec run --vectors neg.vec --baseline neg.txt %s -- \"$PYTHON\" -IS "
                 "\"$SOURCE/conformance/tests/adapters/scripted.py\" replies.txt",
                 digits, options);
}

START_TEST(one_line_stands_for_a_group_while_most_of_it_is_unsupported)
{
    write_scratch(
        "neg.txt",
        "@unsupported neg signs\nneg f:4000000000000000 => pass\nneg f:4000000000000001 => pass\n");
    assert_status(gate_negations("01", ""), 0);
    assert_status(gate_negations("01", "--shard 3/8 --update-baseline"), 0);
    assert_status(gate_negations("01", ""), 0);
    assert_status(gate_negations("01", "--update-baseline"), 0);
    assert_contains(shell("cat neg.txt").out, "\n@unsupported neg signs\n");
    assert_status(gate_negations("01", ""), 0);
    assert_contains(gate_negations("0", "").out,
                    "1 newly unsupported case:\n  -2.0000000000000004");
    assert_contains(gate_negations("012", "").out, "1 unexpected pass:\n  -2.000000000000001");

    assert_contains(gate_negations("0-4", "").out, "3 unexpected passes");

    assert_status(gate_negations("0-9", "--shard 1/2 --update-baseline"), 0);
    assert_contains(gate_negations("0-9", "").out, "4 unexpected passes");
    assert_status(gate_negations("0-9", "--shard 2/2 --update-baseline"), 0);
    assert_lacks(shell("cat neg.txt").out, "unsupported");
}
END_TEST

START_TEST(a_run_that_cannot_check_leaves_the_file_alone)
{
    start("hello s:protocol=1 => crash");
    assert_status(shell(GATE "--update-baseline"), 2);
    ck_assert_str_eq(stored(), recorded);
}
END_TEST

START_TEST(an_update_that_forgets_the_subject_leaves_the_file_alone)
{
    start("");
    const ran refused = shell("floatspec %s --baseline known.txt --update-baseline",
                              _i ? "sweep --cases 9" : "run");
    assert_status(refused, 2);
    assert_contains(refused.err, "needs a subject");
    ck_assert_str_eq(stored(), recorded);
}
END_TEST

START_TEST(a_baseline_never_passes_a_subject_that_supports_nothing)
{
    start("");
    assert_status(shell(GATE "--only hex --require-all --update-baseline"), 2);
    const ran gated = shell(GATE "--only hex --require-all");
    assert_status(gated, 2);
    assert_contains(gated.err, "nothing was checked");
}
END_TEST

START_TEST(a_report_is_never_written_over_the_baseline_or_the_vectors)
{
    start("");
    assert_status(shell(GATE "--output ./known.txt"), 2);
    ck_assert_str_eq(stored(), recorded);
    assert_status(shell("echo 'float => ok f:0000000000000000' >own.vec; "
                        "floatspec run --vectors own.vec --output own.vec"),
                  2);
}
END_TEST

static const char *const resavings[] = {
    "s/$/\\r/",
    "1s/^/\\xef\\xbb\\xbf/",
    "s/ /\\t/g",
    "s/ /   /g; s/.*/  & \\t\\n/",
    "s/f:\\([0-9a-f]*\\)/f:\\U\\1/g",
    "s/$/  # fixed upstream/",
    "1!G; h; $!d", /* reversed */
    "p",           /* each line twice, as after a merge */
};

START_TEST(a_baseline_reads_the_same_however_it_was_saved)
{
    start("");
    const ran gated = shell("sed '%s' known.txt | head -c -1 >'r\xc3\xa9 saved.txt'; " CHECK
                            "--baseline 'r\xc3\xa9 saved.txt'",
                            resavings[_i]);
    assert_status(gated, 0);
    assert_contains(gated.out, "6 known");
}
END_TEST

static const char *const malformed[][2] = {
    {"<<<<<<< HEAD", "this is a conflict marker from git"},
    {"1.0 // 0.1", "a known failure is written EXPRESSION => ANSWER"},
    {"float(\xe2\x80\x98\x31\xe2\x80\x99) => 2.0", "write a character outside ASCII"},
    {"add f:3ff => crash", "bad request: "},
    {ONE_PLUS_ONE " => wrong", "bad answer: "},
    {FLOORDIV " => crash", "line 6 gives this case another answer"},
    {"@unsupported isqrt", "@unsupported takes an operation"},
    {"@trait own", "@trait takes"},
    {"@rule x", "a baseline has only the directives"},
    {"3 wrong @digest add:3w:12", "a line with @digest needs its @group"},
    {"@edition x", "an edition is a whole number"},
    {"@format 4", "format 4 is newer"},
};

START_TEST(a_malformed_line_is_named_and_never_overwritten)
{
    start("");
    const ran refused = shell("echo '%s' >>known.txt; " GATE "--update-baseline", malformed[_i][0]);
    assert_status(refused, 2);
    g_autofree char *message = g_strconcat("known.txt:9: ", malformed[_i][1], NULL);
    assert_contains(refused.err, message);
    assert_contains(stored(), malformed[_i][0]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_new_baseline_is_sorted_and_makes_the_run_pass);
    tcase_add_loop_test(tests, each_drift_fails_and_an_update_accepts_it, 0, G_N_ELEMENTS(drifts));
    tcase_add_loop_test(tests, no_report_holds_the_subjects_arguments, 0, 8);
    tcase_add_loop_test(tests, an_empty_file_gates_the_newest_edition, 0, 2);
    tcase_add_test(tests, vector_files_with_one_name_keep_their_own_entries);
    tcase_add_test(tests, a_change_that_does_not_recur_is_red_until_its_line_is_added);
    tcase_add_test(tests, a_function_that_format_2_recorded_as_unsupported_may_be_missing);
    tcase_add_test(tests, a_subjects_words_never_start_a_line_of_a_bug_report);
    tcase_add_test(tests, every_shipped_case_has_a_short_name_of_its_own);
    tcase_add_test(tests, a_message_counts_only_where_it_is_the_fault);
    tcase_add_test(tests, hashes_that_change_on_each_run_give_a_stable_baseline);
    tcase_add_test(tests, a_case_that_is_only_sometimes_wrong_may_be_either);
    tcase_add_test(tests, a_partial_run_leaves_other_entries_alone);
    tcase_add_test(tests, an_operation_that_appears_in_one_shard_stays_unsupported_in_the_other);
    tcase_add_test(tests, one_line_stands_for_a_group_while_most_of_it_is_unsupported);
    tcase_add_test(tests, a_run_that_cannot_check_leaves_the_file_alone);
    tcase_add_loop_test(tests, an_update_that_forgets_the_subject_leaves_the_file_alone, 0, 2);
    tcase_add_test(tests, a_baseline_never_passes_a_subject_that_supports_nothing);
    tcase_add_test(tests, a_report_is_never_written_over_the_baseline_or_the_vectors);
    tcase_add_loop_test(tests, a_baseline_reads_the_same_however_it_was_saved, 0,
                        G_N_ELEMENTS(resavings));
    tcase_add_loop_test(tests, a_malformed_line_is_named_and_never_overwritten, 0,
                        G_N_ELEMENTS(malformed));
}
