/* The catalogue against the shipped vectors, and diagnosis against the catalogue. */
#include "base/files.h"
#include "cases/quick.h"
#include "command.h"
#include "diagnose/pitfalls/text/printer.h"
#include "diagnose/pitfalls/trial.h"
#include "expect/rules/broken_rule.h"

static fs_vectors *vectors;
static fs_judge *judge;
static GPtrArray *cases;
static GPtrArray *quick;

static void load(void)
{
    judge = fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_DEFAULT));
    vectors = fs_vectors_load((const char *[]){SOURCE_DIR "/conformance/vectors", NULL}, NULL);
    ck_assert_ptr_nonnull(vectors);
    cases = fs_vectors_cases(vectors, judge);
    quick = g_ptr_array_copy(cases, NULL, NULL);
    ck_assert(fs_keep_quick(quick, 0, FS_QUICK_LIMIT, NULL));
}

static void unload(void)
{
    g_ptr_array_unref(quick);
    g_ptr_array_unref(cases);
    fs_vectors_free(vectors);
    fs_judge_free(judge);
}

static fs_result *result_at(const fs_results *results, guint index)
{
    return &g_array_index(results->kept, fs_result, index);
}

static fs_trial *trial_of(const GPtrArray *array)
{
    fs_trial *trial = fs_trial_new();
    for (guint i = 0; i < array->len; i++) {
        fs_trial_add(trial, fs_case_at(array, i), i);
    }
    return trial;
}

/* The results of a subject that conforms. */
static fs_results *passes_of(const GPtrArray *array)
{
    fs_results *results = fs_results_new();
    for (guint i = 0; i < array->len; i++) {
        const fs_result pass = {fs_case_at(array, i), FS_PASS, FS_NO_FAULT,
                                fs_case_at(array, i)->expected, .weight = 1};
        g_array_append_val(results->kept, pass);
    }
    return results;
}

static bool record_failure(guint index, const char *answer, void *results)
{
    fs_result *result = result_at(results, index);
    result->verdict = FS_FAIL;
    result->fault = fs_judge_reply(result->asked, answer);
    result->actual = g_string_chunk_insert(((fs_results *)results)->texts, answer);
    return true;
}

/* The results of a subject with one bug. */
static fs_results *results_with(const GPtrArray *array, const fs_pitfall *pitfall)
{
    g_autoptr(fs_trial) trial = trial_of(array);
    fs_results *results = passes_of(array);
    fs_trial_run(trial, pitfall, record_failure, results);
    return results;
}

/* The failures with this cause, which may be NULL. */
static guint count_failures(const fs_results *results, const fs_cause *cause)
{
    guint count = 0;
    for (guint i = 0; i < results->kept->len; i++) {
        count += result_at(results, i)->verdict == FS_FAIL && result_at(results, i)->cause == cause;
    }
    return count;
}

START_TEST(each_pitfall_has_its_own_name_a_sentence_and_a_rule)
{
    g_autofree char *rules = g_strdup(shell("floatspec explain").out);
    g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal);
    ck_assert_uint_ge(fs_pitfall_count(), 100);
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        const fs_cause *cause = fs_pitfall_cause(fs_pitfall_at(i));
        assert_quietly(cause != NULL, "%s is not in causes.txt", fs_pitfall_at(i)->name);
        g_autofree char *rule = g_strconcat("\\b", cause->rule, "\\b", NULL);
        assert_quietly(fs_pitfall_find(cause->name) == fs_pitfall_at(i), "%s comes twice",
                       cause->name);
        assert_quietly(
            g_regex_match_simple("^The (implementation|platform).*\\.$", cause->mistake, 0, 0),
            "%s does not say who makes the mistake", cause->name);
        assert_quietly(g_hash_table_add(titles, (char *)cause->title), "%s shares its title",
                       cause->name);
        assert_quietly(g_regex_match_simple(rule, rules, 0, 0), "%s cites no rule", cause->name);
        g_auto(GStrv) names = g_strsplit(fs_pitfall_at(i)->operations, " ", -1);
        for (char **name = names; *name != NULL; name++) {
            assert_quietly(fs_operation_of(*name) != NULL, "%s: no operation %s", cause->name,
                           *name);
        }
    }
    ck_assert_ptr_null(fs_pitfall_find("no-such-pitfall"));
}
END_TEST

/* The selection is part of the vectors, so this holds them to it too. */
START_TEST(quick_catches_each_pitfall)
{
    g_autoptr(fs_trial) trial = trial_of(quick);
    g_autoptr(GString) missed = g_string_new(NULL);
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        if (!fs_trial_catches(trial, fs_pitfall_at(i))) {
            fs_put_word(missed, fs_pitfall_at(i)->name);
        }
    }
    ck_assert_msg(missed->len == 0, "not caught, so run ci/renew: %.3000s", missed->str);
}
END_TEST

typedef struct citation {
    const GPtrArray *asked;
    const char *wanted;
    bool is_found;
} citation;

static bool check_citation(guint index, const char *answer, void *context)
{
    citation *c = context;
    const fs_case *one = fs_case_at(c->asked, index);
    const fs_rule *rule = fs_rule_broken_by(one, answer);
    assert_quietly((rule->basis == FS_CPYTHON_ALONE) ==
                       (fs_judge_reply_at(one, FS_LEVEL_DOCUMENTED, answer) == FS_NO_FAULT),
                   "%s => %s cites %s", one->request, answer, rule->id);
    c->is_found |= strcmp(rule->id, c->wanted) == 0 ||
                   (one->route != NULL && strcmp(fs_route_rule(one->route)->id, c->wanted) == 0);
    return c->asked == quick || !c->is_found;
}

/* And a rule of CPython's own is cited exactly where --documented accepts the answer. */
START_TEST(each_pitfall_breaks_the_rule_that_it_names)
{
    g_autoptr(fs_trial) few = trial_of(quick);
    g_autoptr(fs_trial) all = trial_of(cases);
    g_autoptr(GString) wrong = g_string_new(NULL);
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        citation c = {quick, fs_pitfall_cause(fs_pitfall_at(i))->rule, false};
        fs_trial_run(few, fs_pitfall_at(i), check_citation, &c);
        c.asked = cases;
        if (!c.is_found && fs_trial_run(all, fs_pitfall_at(i), check_citation, &c)) {
            fs_put_word(wrong, fs_pitfall_at(i)->name);
        }
    }
    ck_assert_msg(wrong->len == 0, "another rule is cited for: %.3000s", wrong->str);
}
END_TEST

START_TEST(minus_infinity_is_not_blamed_on_a_complex_logarithm)
{
    /* MicroPython's float('-inf') ** 0.1 */
    write_scratch("one.vec", "pow f:fff0000000000000 f:3fb999999999999a => ok f:7ff0000000000000");
    write_scratch("adapter", "while read -r id request; do case $request in\n"
                             "pow*fff0*) echo $id ok c:7ff8000000000000,7ff8000000000000;;\n"
                             "*) echo $id unsupported;; esac; done\n");
    const ran result = shell("floatspec run --vectors one.vec --format json -- bash adapter");
    assert_contains(result.out, "does not test for an infinite base");
    assert_lacks(result.out, "logarithm");
}
END_TEST

START_TEST(quick_is_small_in_order_and_touches_each_group)
{
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    guint found = 0;
    for (guint i = 0; i < cases->len && found < quick->len; i++) {
        if (fs_case_at(cases, i)->request == fs_case_at(quick, found)->request) {
            g_hash_table_add(touched, (void *)fs_case_at(quick, found++)->group);
        }
    }
    ck_assert_uint_eq(found, quick->len);
    ck_assert_uint_le(quick->len, FS_QUICK_LIMIT);
    for (guint i = 0; i < cases->len; i++) {
        const fs_group *group = fs_case_at(cases, i)->group;
        assert_quietly(g_hash_table_contains(touched, group), "%s is left out", group->name);
    }
}
END_TEST

/* Whether each failure is put down to the pitfall. None may be put down to another. */
static bool is_diagnosed(const GPtrArray *array, const fs_pitfall *pitfall)
{
    g_autoptr(fs_results) results = results_with(array, pitfall);
    const guint failures = count_failures(results, NULL);
    fs_diagnose(results);
    const guint named = count_failures(results, fs_pitfall_cause(pitfall));
    assert_quietly(named + count_failures(results, NULL) == failures, "%s is taken for another",
                   pitfall->name);
    return failures > 0 && named == failures;
}

/* More cases cannot undo a diagnosis, so all are needed only where the quick ones leave a doubt. */
START_TEST(each_pitfall_is_diagnosed_as_itself)
{
    g_autoptr(GString) unnamed = g_string_new(NULL);
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        if (!is_diagnosed(quick, fs_pitfall_at(i)) && !is_diagnosed(cases, fs_pitfall_at(i))) {
            fs_put_word(unnamed, fs_pitfall_at(i)->name);
        }
    }
    ck_assert_msg(unnamed->len == 0, "not diagnosed: %.3000s", unnamed->str);
}
END_TEST

/* The subject is right, and the vector expects what a pitfall gives. */
static bool expect_wrongly(guint index, const char *answer, void *results)
{
    fs_result *result = result_at(results, index);
    result->asked =
        fs_case_from_recording(judge, result->asked->request,
                               g_string_chunk_insert(((fs_results *)results)->texts, answer), NULL);
    result->verdict = FS_FAIL;
    result->fault = FS_WRONG_VALUE;
    return true;
}

START_TEST(a_conforming_subject_gets_no_diagnosis)
{
    g_autoptr(fs_trial) trial = trial_of(quick);
    g_autoptr(fs_results) results = passes_of(quick);
    for (size_t i = 0; fs_pitfall_at(i) != NULL; i++) {
        fs_trial_run(trial, fs_pitfall_at(i), expect_wrongly, results);
    }
    const guint failures = count_failures(results, NULL);
    ck_assert_uint_gt(failures, fs_pitfall_count());
    g_autoptr(GPtrArray) suspects = fs_find_suspects(results, NULL, 0, NULL);
    ck_assert_uint_eq(suspects->len, 0);
    fs_diagnose(results);
    ck_assert_uint_eq(count_failures(results, NULL), failures);
}
END_TEST

static fs_result *first_failure(const fs_results *results)
{
    fs_result *result = result_at(results, 0);
    while (result->verdict != FS_FAIL) {
        result++;
    }
    return result;
}

START_TEST(one_pass_rules_a_pitfall_out)
{
    const fs_pitfall *pitfall = fs_pitfall_find("pow-overflow-is-infinite");
    g_autoptr(fs_results) results = results_with(cases, pitfall);
    first_failure(results)->verdict = FS_PASS;
    ck_assert_uint_gt(count_failures(results, NULL), 0);
    fs_diagnose(results);
    ck_assert_uint_eq(count_failures(results, fs_pitfall_cause(pitfall)), 0);
}
END_TEST

START_TEST(another_wrong_answer_stays_unexplained)
{
    const fs_pitfall *pitfall = fs_pitfall_find("pow-overflow-is-infinite");
    g_autoptr(fs_results) results = results_with(cases, pitfall);
    first_failure(results)->actual = "ok f:4045000000000000";
    fs_diagnose(results);
    ck_assert_ptr_null(first_failure(results)->cause);
    ck_assert_uint_eq(count_failures(results, NULL), 1);
}
END_TEST

/* The place of the pitfall's failures, that of the other wrong answers, and whether it is named. */
static const uint32_t places[][3] = {{0, 0, false}, {7, 7, false}, {0, 7, true}, {3, 7, true}};

START_TEST(many_other_wrong_answers_rule_a_pitfall_out_unless_they_have_their_own_place)
{
    const fs_pitfall *pitfall = fs_pitfall_find("pow-overflow-is-infinite");
    g_autoptr(fs_results) results = results_with(cases, pitfall);
    for (guint i = 0, seen = 0; i < results->kept->len; i++) {
        fs_result *result = result_at(results, i);
        if (result->verdict == FS_FAIL) {
            const bool is_other = seen++ % 4 == 0;
            result->actual = is_other ? "ok f:4045000000000000" : result->actual;
            result->place = places[_i][is_other];
        }
    }
    fs_diagnose(results);
    ck_assert_uint_eq(count_failures(results, fs_pitfall_cause(pitfall)) > 0, places[_i][2]);
}
END_TEST

static const fs_cause *cause_of_lone_failure(const char *request, const char *expected,
                                             const char *actual)
{
    g_autoptr(fs_results) results = fs_results_new();
    const fs_result failure = {fs_case_from_recording(judge, request, expected, NULL), FS_FAIL,
                               FS_WRONG_VALUE, actual, .weight = 1};
    g_array_append_val(results->kept, failure);
    fs_diagnose(results);
    return result_at(results, 0)->cause;
}

START_TEST(evidence_that_fits_two_pitfalls_names_neither)
{
    /* round(2.5) is 3 by ties away from zero and by ties upward; abs(-0.0) has one explanation. */
    ck_assert_ptr_null(cause_of_lone_failure("round f:4004000000000000", "ok i:2", "ok i:3"));
    ck_assert_ptr_nonnull(cause_of_lone_failure("abs f:8000000000000000", "ok f:0000000000000000",
                                                "ok f:8000000000000000"));
}
END_TEST

START_TEST(a_wrong_expectation_is_not_blamed_on_a_pitfall)
{
    ck_assert_ptr_null(cause_of_lone_failure("abs f:0000000000000000", "ok f:3ff0000000000000",
                                             "ok f:0000000000000000"));
}
END_TEST

START_TEST(formatting_mistakes_are_named_apart_and_together)
{
    const fs_pitfall *one = fs_pitfall_find("format-no-type-is-g");
    const fs_pitfall *other = fs_pitfall_find("format-one-digit-exponent");
    fs_pitfall both = *one;
    both.variant |= other->variant;
    g_autoptr(fs_results) results = results_with(cases, &both);
    fs_diagnose(results);
    ck_assert_uint_gt(count_failures(results, fs_pitfall_cause(one)), 0);
    ck_assert_uint_gt(count_failures(results, fs_pitfall_cause(other)), 0);
    ck_assert_uint_gt(count_failures(results, fs_cause_find(one->together)), 0);
    ck_assert_uint_eq(count_failures(results, NULL), 0);
}
END_TEST

START_TEST(the_printer_is_right_without_its_mistakes)
{
    fs_pitfall none = *fs_pitfall_find("format-ties-away");
    none.variant = 0;
    g_autoptr(fs_results) results = results_with(cases, &none);
    assert_quietly(count_failures(results, NULL) == 0, "%s gives %s",
                   first_failure(results)->asked->request, first_failure(results)->actual);
}
END_TEST

START_TEST(a_served_pitfall_is_reported_as_one_finding)
{
    const ran result = shell("floatspec run --only floordiv -- floatspec serve --pitfall "
                             "floordiv-floors-rounded-quotient");
    assert_status(result, 1);
    assert_contains(result.out, "computes x // y as floor(x / y)");
    assert_contains(result.out, "1 finding.");
    assert_status(shell("floatspec serve --pitfall no-such-pitfall </dev/null"), 2);
}
END_TEST

/* The Python adapter, with `statement` run first. */
static ran run_python_after(const char *statement, const char *only)
{
    g_autofree char *script = g_strdup_printf(
        "import builtins, runpy, sys\n%s\nrunpy.run_path(sys.argv.pop(), run_name='__main__')\n",
        statement);
    write_scratch("changed.py", script);
    return shell("floatspec run --only %s --format json --python \"$PYTHON changed.py\"", only);
}

START_TEST(an_expression_is_confirmed_on_the_subject)
{
    const ran result = run_python_after("builtins.abs = lambda x: -x if x < 0 else x",
                                        "arithmetic/sign-operations");
    assert_status(result, 1);
    assert_contains(result.out, "\"python\": \"abs(-0.0)\"");
    assert_contains(result.out, "\"confirmed\": true");
}
END_TEST

/* An adapter that answers requests wrongly, and evaluates expressions rightly. */
START_TEST(an_expression_that_shows_nothing_is_not_confirmed)
{
    write_scratch("adapter", "sed -u 's/ abs / pos /' | \"$PYTHON\" "
                             "\"$SOURCE/conformance/adapters/python/adapter.py\"\n");
    const ran result = shell("floatspec run --only abs --format json -- bash adapter");
    assert_status(result, 1);
    assert_contains(result.out, "\"confirmed\": false");
    assert_lacks(result.out, "\"confirmed\": true");
}
END_TEST

START_TEST(operands_avoid_a_faulty_parser)
{
    write_scratch(
        "two.vec",
        "float s:0.1 => ok f:3fb999999999999b\nneg f:3fb999999999999a => ok f:0000000000000000\n");
    assert_lacks(shell("floatspec run --vectors two.vec --format json").out,
                 "\"python\": \"-0.1\"");
    assert_contains(shell("floatspec run --vectors two.vec --only neg --format json").out,
                    "\"python\": \"-0.1\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, load, unload);
    tcase_add_test(tests, each_pitfall_has_its_own_name_a_sentence_and_a_rule);
    tcase_add_test(tests, quick_catches_each_pitfall);
    tcase_add_test(tests, each_pitfall_breaks_the_rule_that_it_names);
    tcase_add_test(tests, minus_infinity_is_not_blamed_on_a_complex_logarithm);
    tcase_add_test(tests, quick_is_small_in_order_and_touches_each_group);
    tcase_add_test(tests, each_pitfall_is_diagnosed_as_itself);
    tcase_add_test(tests, a_conforming_subject_gets_no_diagnosis);
    tcase_add_test(tests, one_pass_rules_a_pitfall_out);
    tcase_add_test(tests, another_wrong_answer_stays_unexplained);
    tcase_add_loop_test(
        tests, many_other_wrong_answers_rule_a_pitfall_out_unless_they_have_their_own_place, 0,
        G_N_ELEMENTS(places));
    tcase_add_test(tests, evidence_that_fits_two_pitfalls_names_neither);
    tcase_add_test(tests, a_wrong_expectation_is_not_blamed_on_a_pitfall);
    tcase_add_test(tests, formatting_mistakes_are_named_apart_and_together);
    tcase_add_test(tests, the_printer_is_right_without_its_mistakes);
    tcase_add_test(tests, a_served_pitfall_is_reported_as_one_finding);
    tcase_add_test(tests, an_expression_is_confirmed_on_the_subject);
    tcase_add_test(tests, an_expression_that_shows_nothing_is_not_confirmed);
    tcase_add_test(tests, operands_avoid_a_faulty_parser);
}
