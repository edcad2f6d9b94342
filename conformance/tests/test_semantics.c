/* The shipped vectors, the rules, the operation table and the library agree with each other. */
#include "cases/record/case_file.h"
#include "command.h"
#include "expect/rules/rules.h"

#define EXAMPLES "$PYTHON \"$SOURCE/conformance/tests/semantics_examples.py\""

static fs_vectors *vectors;

static void load_vectors(void)
{
    g_autoptr(GError) error = NULL;
    vectors = fs_vectors_load((const char *[]){SOURCE_DIR "/conformance/vectors", NULL}, &error);
    ck_assert_msg(vectors != NULL, "%s", error->message);
}

static void free_vectors(void)
{
    fs_vectors_free(vectors);
}

static fs_judge *strict_judge(const pf_profile *profile, int hash_bits)
{
    return fs_judge_new((fs_standard){profile, FS_LEVEL_STRICT, hash_bits, .keeps_nan_bits = true});
}

static void hold_library_to_vectors(const pf_profile *profile, int hash_bits, bool is_c_api)
{
    g_autoptr(fs_judge) judge = fs_judge_new((fs_standard){
        profile, FS_LEVEL_STRICT, hash_bits, .keeps_nan_bits = true, .is_c_api = is_c_api});
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) reply = g_string_new("");
    unsigned hashes = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        const fs_case *each = fs_case_at(cases, i);
        const bool is_hash = each->operation->policy == FS_MATCH_HASH;
        if ((hash_bits == 31 && !is_hash) || each->not_checked != FS_IS_CHECKED) {
            continue;
        }
        hashes += is_hash;
        fs_request request;
        fs_arena_reset(arena);
        fs_request_parse(each->request, arena, &request);
        fs_reference_answer(fs_judge_reference(judge), &request, g_string_truncate(reply, 0));
        if (fs_judge_reply(each, reply->str) != FS_NO_FAULT) {
            ck_abort_msg("%s: %.300s\n  CPython: %.300s\n  library: %.300s",
                         pf_profile_name(profile), each->request, each->expected, reply->str);
        }
    }
    ck_assert_uint_gt(hashes, is_c_api ? 100 : 1000);
}

START_TEST(the_library_gives_every_recorded_answer)
{
    hold_library_to_vectors(pf_profile_at((size_t)_i), 61, false);
    hold_library_to_vectors(pf_profile_at((size_t)_i), 31, false);
    hold_library_to_vectors(pf_profile_at((size_t)_i), 61, true);
}
END_TEST

START_TEST(rules_and_groups_cite_each_other)
{
    g_autoptr(GString) cited = g_string_new("");
    const GPtrArray *groups = fs_vectors_groups(vectors);
    for (unsigned i = 0; i < groups->len; i++) {
        const fs_group *group = groups->pdata[i];
        ck_assert_msg(*group->why != '\0' && *group->rule != '\0', "%s lacks a @why or a @rule",
                      group->name);
        g_string_append_printf(cited, "%s\n", group->rule);
    }
    write_scratch("cited", cited->str);
    assert_status(shell("grep -rhoP '(?<=\")[A-Z]+-[0-9]+(?=\")' "
                        "\"$SOURCE\"/conformance/src/{expect/rules,protocol} >>cited; "
                        "diff <(sort -u cited) <(floatspec explain | cut -d: -f1 | sort)"),
                  0);
}
END_TEST

START_TEST(the_vectors_have_the_groups_of_the_case_files)
{
    g_auto(GStrv) names = g_strsplit(
        shell("cd \"$SOURCE/conformance/cases\"; find * -name '*.txt' | sed s/.txt$//").out, "\n",
        -1);
    ck_assert_uint_gt(g_strv_length(names), 9);
    for (char **name = names; **name != '\0'; name++) {
        g_autofree char *path = g_strdup_printf(SOURCE_DIR "/conformance/cases/%s.txt", *name);
        g_autoptr(fs_case_file) file = fs_case_file_load(path, NULL);
        ck_assert_msg(file != NULL, "%s does not load", path);
        g_autofree char *stamp = fs_case_file_stamp(file);
        ck_assert_msg(
            g_str_equal(shell("head -n 1 \"$SOURCE/conformance/vectors/%s.vec\"", *name).out,
                        stamp),
            "%s has changed: run ci/evidence/matrix --update", path);
    }
}
END_TEST

START_TEST(every_family_is_recorded_with_its_rule)
{
    const GPtrArray *groups = fs_vectors_groups(vectors);
    const char *draws = shell("grep -rh ^@draws \"$SOURCE/conformance/cases\"").out;
    for (size_t i = 0; i < fs_family_count(); i++) {
        const fs_group *wanted = fs_family_group(fs_family_at(i));
        bool found = false;
        for (unsigned j = 0; j < groups->len; j++) {
            const fs_group *group = groups->pdata[j];
            found |=
                g_str_equal(group->name, wanted->name) && g_str_equal(group->rule, wanted->rule);
        }
        g_autofree char *directive = g_strdup_printf("@draws %s ", wanted->name);
        found |= strstr(draws, directive) != NULL;
        ck_assert_msg(found, "add @family %s to the cases, and record again", wanted->name);
    }
}
END_TEST

START_TEST(every_rule_has_a_basis)
{
    size_t count = 0;
    for (const fs_rule *rule; (rule = fs_rule_at(count)) != NULL; count++) {
        assert_quietly(g_regex_match_simple("^(documented \\(.+\\)|IEEE 754|CPython( \\(.+\\))?)$",
                                            rule->source, 0, 0),
                       "%s has no basis", rule->id);
    }
    const ran headings = shell("cat \"$SOURCE\"/docs/reference/semantics*.md | grep -c '^### '");
    ck_assert_int_eq(g_ascii_strtoll(headings.out, NULL, 10), (gint64)count);
}
END_TEST

static const struct {
    const char *pitfall;
    const char *only;
    int status;
} gated[] = {{"spec-refuses-unicode-digits", "format", 0},
             {"pow-overflow-is-infinite", "pow", 0},
             {"floordiv-truncates", "floordiv", 1}};

START_TEST(a_habit_of_cpython_passes_the_documented_rules)
{
    static const char *const commands[] = {"run", "sweep --cases 20000"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
#define GATE "floatspec %s --route plain --only %s %s -- floatspec serve --pitfall %s"
        assert_status(shell(GATE, commands[i], gated[_i].only, "", gated[_i].pitfall), 1);
        assert_status(shell(GATE, commands[i], gated[_i].only, "--documented", gated[_i].pitfall),
                      gated[_i].status);
    }
}
END_TEST

START_TEST(a_subclass_of_the_expected_exception_passes_unless_strict)
{
#define SUBCLASSED                                                                                 \
    "floatspec run --only construct/missing-digits %s --python \"$PYTHON "                         \
    "$SOURCE/conformance/tests/adapters/planted.py 'exec(open(\\\"plant\\\").read())'\""
#define PLANT(base)                                                                                \
    "def how(right, *operands):\n"                                                                 \
    "    try: return right(*operands)\n"                                                           \
    "    except ValueError as error: raise type('Mine', (" base ",), {})(str(error))\n"            \
    "wrap('float', how)\n"
    write_scratch("plant", PLANT("ValueError"));
    assert_status(shell(SUBCLASSED, ""), 0);
    assert_status(shell(SUBCLASSED, "--strict"), 1);
    assert_status(shell(SUBCLASSED, "--edition 1"), 0);
    write_scratch("plant", PLANT("TypeError"));
    assert_status(shell(SUBCLASSED, ""), 1);
}
END_TEST

START_TEST(every_rule_has_an_example)
{
    const ran bare = shell("awk '/^#/ { if (rule) print rule; rule = /^###/ ? $2 : 0 } "
                           "/^    / { rule = 0 } END { if (rule) print rule }' "
                           "\"$SOURCE\"/docs/reference/semantics*.md");
    assert_status(bare, 0);
    ck_assert_str_eq(bare.out, "");
}
END_TEST

START_TEST(cpython_gives_the_answers_of_the_examples)
{
    assert_status(shell(EXAMPLES), 0);
}
END_TEST

START_TEST(the_library_agrees_on_examples_of_every_operation)
{
    const ran asked = shell("floatspec eval --strict --cpython \"$PYTHON\" \"$(" EXAMPLES
                            " --list | paste -sd,)\"");
    assert_status(asked, 0);
    for (size_t i = 0; i < fs_operation_count; i++) {
        g_autofree char *pattern = g_strdup_printf("^  request +%s([ @]|$)", fs_operations[i].name);
        ck_assert_msg(g_regex_match_simple(pattern, asked.out, G_REGEX_MULTILINE, 0),
                      "no rule has an example of %s", fs_operations[i].name);
    }
}
END_TEST

/* An operation that is newer than the local Python is left to ci/evidence/matrix. */
START_TEST(every_operation_has_vectors_that_the_adapter_answers)
{
    g_autoptr(fs_judge) judge = strict_judge(pf_profile_newest(), 61);
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    const gint64 minor =
        g_ascii_strtoll(shell("$PYTHON -c 'import sys; print(sys.version_info[1])'").out, NULL, 10);
    g_autoptr(GString) requests = g_string_new("");
    int asked = 0;
    for (const fs_operation *operation = fs_operations;
         operation < fs_operations + fs_operation_count; operation++) {
        if (operation->flags & FS_C_API) {
            continue; /* suite.c_api asks those */
        }
        unsigned i = 0;
        while (i < cases->len && fs_case_at(cases, i)->operation != operation) {
            i++;
        }
        ck_assert_msg(i < cases->len, "%s has no vector", operation->name);
        if (operation->since <= minor) {
            g_string_append_printf(requests, "%d %s\n", ++asked, fs_case_at(cases, i)->request);
        }
    }
    write_scratch("requests", requests->str);
    const ran answered =
        shell("$PYTHON \"$SOURCE/conformance/adapters/python/adapter.py\" <requests "
              "| grep -cE '^[0-9]+ (ok|raise)'");
    ck_assert_int_eq(g_ascii_strtoll(answered.out, NULL, 10), asked);
}
END_TEST

START_TEST(the_vectors_stay_under_ten_megabytes)
{
    assert_status(shell("(( $(cat \"$SOURCE\"/conformance/vectors/* | wc -c) < 10000000 ))"), 0);
}
END_TEST

START_TEST(explain_prints_one_rule)
{
    const ran rule = shell("floatspec explain text-1");
    assert_status(rule, 0);
    ck_assert(g_str_has_prefix(rule.out, "TEXT-1: "));
    assert_contains(rule.out, "repr(0.1 + 0.2)");
    assert_lacks(rule.out, "TEXT-2:");
    const ran unknown = shell("floatspec explain TEXT-");
    assert_status(unknown, 2);
    assert_contains(unknown.err, "there is no rule TEXT-;");
}
END_TEST

START_TEST(explain_takes_the_cause_that_a_finding_names)
{
    g_autofree char *rule = g_strdup(shell("floatspec explain CONS-4").out);
    const ran cause = shell("floatspec explain parse-stops-at-nul");
    assert_status(cause, 0);
    assert_contains(cause.out, "which ends at a NUL");
    assert_contains(rule, "CONS-4");
    ck_assert(g_str_has_suffix(cause.out, rule));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, load_vectors, free_vectors);
    tcase_add_loop_test(tests, the_library_gives_every_recorded_answer, 0, (int)pf_profile_count());
    tcase_add_test(tests, rules_and_groups_cite_each_other);
    tcase_add_test(tests, the_vectors_have_the_groups_of_the_case_files);
    tcase_add_test(tests, every_family_is_recorded_with_its_rule);
    tcase_add_test(tests, every_rule_has_a_basis);
    tcase_add_loop_test(tests, a_habit_of_cpython_passes_the_documented_rules, 0,
                        G_N_ELEMENTS(gated));
    tcase_add_test(tests, a_subclass_of_the_expected_exception_passes_unless_strict);
    tcase_add_test(tests, every_rule_has_an_example);
    tcase_add_test(tests, cpython_gives_the_answers_of_the_examples);
    tcase_add_test(tests, the_library_agrees_on_examples_of_every_operation);
    tcase_add_test(tests, every_operation_has_vectors_that_the_adapter_answers);
    tcase_add_test(tests, the_vectors_stay_under_ten_megabytes);
    tcase_add_test(tests, explain_prints_one_rule);
    tcase_add_test(tests, explain_takes_the_cause_that_a_finding_names);
}
