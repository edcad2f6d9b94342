/* The gate reports exactly the cases that changed: a seeded search for a selection where it does
 * not.
 */
#include <stdbool.h>

#include "command.h"

enum { GROUPS = 40, CASES = 3200, MOST_CHANGES = 12, TRIALS = 20 };

#define RUN "floatspec run --vectors many.vec "
#define GATE RUN "--baseline known.txt "
#define UNRULY "unruly 'ok s:python=3.13 s:flush=each' "
/* Known failures of each kind, in about a third of the cases and in every group. */
#define WRONG                                                                                      \
    "'1 i' 'ok n:' '2 i' 'raise KeyError' '3 i' unsupported 'gt f:40000000000000' 'ok b:0' "
#define KNOWN WRONG "'a4 i:1' exit "
#define SUBJECT "-- " UNRULY KNOWN
#define DRIFT                                                                                      \
    "\"$PYTHON\" -c 'import json; drift = "                                                        \
    "json.load(open(\"all.json\"))[\"baseline\"][\"drift\"]\n"                                     \
    "for kind in drift: [print(c[\"request\"], kind, c[\"recorded\"], c[\"actual\"], sep=\"|\")"   \
    " for c in drift[kind][\"cases\"]]' | LC_ALL=C sort"

static char *request_of(int i)
{
    return g_strdup_printf("%s f:4000000000000%03x i:1", i % 3 == 0 ? "gt" : "ge", i);
}

/* More cases than --quick takes, in groups of two operations. */
static void write_vectors(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < CASES; i++) {
        g_autofree char *request = request_of(i);
        if (i % (CASES / GROUPS) == 0) {
            g_string_append_printf(text, "@group g%d\n", i / (CASES / GROUPS));
        }
        g_string_append_printf(text, "%s => ok b:1\n", request);
    }
    write_scratch("many.vec", text->str);
    assert_status(shell("[ -e known.txt ] || " GATE "--update-baseline " SUBJECT), 0);
}

/* What KNOWN makes of case i. */
static const char *known_answer(int i)
{
    return i % 256 == 0xa4         ? "crash"
           : i % 3 == 0 && i < 256 ? "ok b:0"
           : i % 16 == 1           ? "ok n:"
           : i % 16 == 2           ? "raise KeyError"
           : i % 16 == 3           ? "unsupported"
                                   : "ok b:1";
}

static const char *kind_of_change(const char *before, const char *now)
{
    return g_str_equal(now, "ok b:1")        ? "unexpected_pass"
           : g_str_equal(now, "unsupported") ? "newly_unsupported"
           : g_str_equal(before, "ok b:1")   ? "new_failure"
                                             : "changed_answer";
}

static const char *const selections[] = {"", "--quick", "--only gt", "--skip gt --only 'g1*'",
                                         "--quick --skip g3"};

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Appends the deeds of a random set of changes. Returns the drift that the selected ones make. */
static char *plant_changes(GRand *random, const char *selected, bool may_crash, GString *deeds)
{
    static const char *const answers[] = {"ok i:2",        "ok b:1",  "unsupported",
                                          "raise OSError", "garbled", "crash"};
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (int left = g_rand_int_range(random, 1, MOST_CHANGES); left > 0 || lines->len == 0;
         left--) {
        const int i = g_rand_int_range(random, 0, CASES);
        g_autofree char *request = request_of(i);
        const char *before = known_answer(i);
        const char *now = answers[g_rand_int_range(random, 0, may_crash ? 6 : 5)];
        if (g_str_equal(before, "crash") || g_str_equal(before, now) ||
            strstr(deeds->str, request)) {
            continue;
        }
        g_string_append_printf(deeds, "'%s' '%s' ", request, *now == 'c' ? "exit" : now);
        if (strstr(selected, request) != NULL) {
            g_ptr_array_add(lines,
                            g_strdup_printf("%s|%s|%s|%s\n", request, kind_of_change(before, now),
                                            g_str_equal(before, "ok b:1") ? "None" : before, now));
        }
    }
    g_ptr_array_sort(lines, compare_texts);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("", (char **)lines->pdata);
}

START_TEST(the_drift_is_exactly_what_was_planted)
{
    write_vectors();
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    const char *selection = selections[_i % (int)G_N_ELEMENTS(selections)];
    const bool is_transcript = _i % 2 == 1;
    const int shards = g_rand_int_range(random, 1, 4);
    g_autofree char *selected =
        g_strdup(shell("floatspec list cases --profile 3.13 --vectors many.vec %s", selection).out);
    g_autoptr(GString) deeds = g_string_new(NULL);
    g_autofree char *planted = plant_changes(random, selected, !is_transcript, deeds);

    /* A file of replies ends at a crash, so its subject has a baseline without any. */
    g_autofree char *gate =
        is_transcript
            ? g_strdup_printf(
                  "floatspec export --format requests --profile 3.13 --vectors many.vec "
                  "\"$@\" >requests; " UNRULY WRONG "%s <requests >replies; " RUN
                  "--baseline files.txt --format json --requests requests --replies replies \"$@\"",
                  deeds->str)
            : g_strdup_printf(GATE "--format json --jobs %d \"$@\" " SUBJECT "%s", _i % 3 + 1,
                              deeds->str);
    assert_status(
        shell("[ -e files.txt ] || " RUN "--baseline files.txt --update-baseline -- " UNRULY WRONG),
        0);
    const ran gated = shell("gate() { %s; }; for i in $(seq %d); do "
                            "gate %s --shard $i/%d >$i.json; done",
                            gate, shards, selection, shards);
    assert_lacks(gated.err, "floatspec: nothing");
    assert_status(shell("floatspec merge $(seq -f %%g.json %d) --format json -o all.json", shards),
                  1);
    ck_assert_str_eq(shell(DRIFT).out, planted);
}
END_TEST

START_TEST(an_unchanged_subject_passes_and_is_asked_only_its_selection)
{
    write_vectors();
    const char *selection = selections[_i];
    g_autofree char *count = g_strdup(
        shell("floatspec list cases --profile 3.13 --vectors many.vec %s | grep -c '=>'", selection)
            .out);
    assert_status(
        shell("rm -f asked; " RUN "--baseline all.txt --update-baseline -- " UNRULY WRONG), 0);
    const ran gated = shell("for i in 1 2 3; do " RUN "--baseline all.txt %s --shard $i/3 "
                            "-- sh -c 'tee -a asked | \"$@\"' sh " UNRULY WRONG
                            ">log || exit; done; grep -c '^[0-9]* g[te] ' asked",
                            selection);
    assert_status(gated, 0);
    ck_assert_str_eq(gated.out, count);
}
END_TEST

static const char *const claims[] = {"s:python=3.12", "s:python=3.13 s:hash=31",
                                     "s:python=3.13 s:hash=own", "s:python=3.13 s:nan=lost",
                                     "s:python=3.13 s:hash_modulus=7"};

START_TEST(a_changed_claim_turns_every_shard_red)
{
    write_vectors();
    const ran gated = shell(GATE "%s --shard %d/3 -- unruly 'ok s:flush=each %s' " KNOWN,
                            selections[_i], _i % 3 + 1, claims[_i]);
    assert_status(gated, 1);
    assert_contains(gated.out, "changed trait");
}
END_TEST

START_TEST(an_update_changes_only_the_lines_of_the_cases_that_changed)
{
    write_vectors();
    const ran updated =
        shell("sed '20i # Looked into.' known.txt >mine; "
              "cp mine before; chmod 640 mine; " RUN "--baseline mine --update-baseline " SUBJECT
              "'f:40000000000001a1' 'ok i:5' 'f:4000000000000191' 'ok b:1' 'f:4000000000000190' "
              "'ok n:' >log 2>&1; stat -c %%a mine; diff before mine | grep '^[<>]'");
    ck_assert_str_eq(updated.out, "640\n"
                                  "< 2.000000000000185 > 1 => None\n"
                                  "> 2.000000000000185 > 1 => 5\n"
                                  "< 2.000000000000178 >= 1 => None\n"
                                  "> 2.0000000000001776 >= 1 => None\n");
}
END_TEST

START_TEST(a_comment_outlasts_its_line)
{
    write_vectors();
    assert_status(
        shell("sed '/^2.000000000000178 >= 1/s/$/  # ours/; s/$/\\r/' known.txt >mine; " RUN
              "--baseline mine --update-baseline " SUBJECT "'f:4000000000000191' 'ok b:1'"),
        0);
    assert_contains(shell("cat mine").out, "\r\n# ours\r\n");
    assert_status(shell("grep -v $'\\r$' mine"), 1);
}
END_TEST

START_TEST(two_fixes_merge_in_git)
{
#define ONE "'1 i' 'ok b:1' 'gt f:40000000000000' 'ok b:0' "
#define OTHER "'2 i' 'ok b:1' 'gt f:40000000000000' 'ok b:0' "
    write_vectors();
    assert_status(shell("cp known.txt one; cp known.txt other; " RUN
                        "--baseline one --update-baseline " SUBJECT ONE "&& " RUN
                        "--baseline other --update-baseline " SUBJECT OTHER
                        "&& diff3 -m one known.txt other >merged && ! cmp one merged && " RUN
                        "--baseline merged " SUBJECT ONE OTHER),
                  0);
}
END_TEST

START_TEST(shards_that_update_at_once_lose_nothing)
{
    write_vectors();
    assert_status(shell("rm -f shared.txt; for i in 1 2 3 4; do " RUN
                        "--baseline shared.txt --update-baseline --shard $i/4 " SUBJECT
                        ">log 2>&1 & done; wait; diff known.txt shared.txt"),
                  0);
}
END_TEST

START_TEST(a_crash_that_is_mended_is_drift)
{
    write_vectors();
    const ran gated = shell(GATE "-- " UNRULY WRONG);
    assert_status(gated, 1);
    assert_contains(gated.out, "crashed before, and now passes: it gives True");
    assert_lacks(gated.out, "FAIL");
}
END_TEST

#define OLD_FILE "cp \"$SOURCE/conformance/tests/frozen/baseline-2.txt\" old.txt; "
#define OLD_GATE RUN "--baseline old.txt "

START_TEST(format_2_gates_as_it_did_and_migrates_with_nothing_lost)
{
    write_vectors();
    assert_status(shell(OLD_FILE OLD_GATE "%s --shard 2/3 " SUBJECT, selections[_i]), 0);
    const ran updated = shell(OLD_GATE "%s --update-baseline " SUBJECT, selections[_i]);
    assert_contains(updated.err, " 0 added, 0 changed, 0 removed");
    assert_status(shell(OLD_GATE SUBJECT " && " OLD_GATE "--update-baseline " SUBJECT), 0);
    assert_status(shell("cases() { grep -v '^#\\|^$\\|^@edition' $1 | sort -u; }; "
                        "diff <(cases old.txt) <(cases known.txt)"),
                  0);
}
END_TEST

START_TEST(format_2_notices_a_change)
{
    write_vectors();
    const ran one = shell(OLD_FILE OLD_GATE SUBJECT "'f:4000000000000190' 'ok i:5'");
    assert_status(one, 1);
    assert_contains(one.out, "1 new failure:\n  2.0000000000001776 >= 1    passed before");
    const ran several = shell(OLD_GATE "-- " UNRULY WRONG "'ge f:400000000000019' 'ok b:1'");
    assert_status(several, 1);
    assert_contains(several.out, "cannot tell which cases changed");
    assert_lacks(several.out, "FAIL");
    assert_contains(shell("sed -i '/^@group g39/,$d' many.vec; " OLD_GATE "--only g1 " SUBJECT).out,
                    "2 stale entries:\n  @group g39");
}
END_TEST

static const char *const resavings[] = {"s/$/\\r/",
                                        "1s/^/\\xef\\xbb\\xbf/",
                                        "s/ /\\t/g",
                                        "s/.*/ & \\n/",
                                        "s/\\(g[te]:\\)\\([^ ]*\\)/\\1\\U\\2/g",
                                        "s/$/  # seen/",
                                        "p"};

START_TEST(both_formats_read_the_same_however_they_were_saved)
{
    write_vectors();
    assert_status(shell(OLD_FILE "for file in old.txt known.txt; do sed '%s' $file >saved; "
                                 "for option in '' --update-baseline ''; do " RUN
                                 "--baseline saved --only g1 $option " SUBJECT
                                 "|| exit; done; done",
                        resavings[_i]),
                  0);
}
END_TEST

void add_tests(TCase *tests)
{
    const int ways = G_N_ELEMENTS(selections);
    tcase_add_loop_test(tests, the_drift_is_exactly_what_was_planted, 0, TRIALS);
    tcase_add_loop_test(tests, an_unchanged_subject_passes_and_is_asked_only_its_selection, 0,
                        ways);
    tcase_add_loop_test(tests, a_changed_claim_turns_every_shard_red, 0, G_N_ELEMENTS(claims));
    tcase_add_test(tests, an_update_changes_only_the_lines_of_the_cases_that_changed);
    tcase_add_test(tests, a_comment_outlasts_its_line);
    tcase_add_test(tests, two_fixes_merge_in_git);
    tcase_add_test(tests, shards_that_update_at_once_lose_nothing);
    tcase_add_test(tests, a_crash_that_is_mended_is_drift);
    tcase_add_loop_test(tests, format_2_gates_as_it_did_and_migrates_with_nothing_lost, 0, ways);
    tcase_add_test(tests, format_2_notices_a_change);
    tcase_add_loop_test(tests, both_formats_read_the_same_however_they_were_saved, 0,
                        G_N_ELEMENTS(resavings));
}
