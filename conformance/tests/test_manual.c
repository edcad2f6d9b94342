/* The README and the pages under docs/ name only what exists, and their examples run. */
#include "command.h"

typedef void match_check(const char *page, const GMatchInfo *match, GString *faults);

/* Fails with the faults that check finds in the matches of pattern, over all pages. */
static void check_matches(const char *pattern, match_check *check)
{
    g_auto(GStrv) pages =
        g_strsplit(shell("ls \"$SOURCE\"/{README,docs/*,docs/*/*}.md").out, "\n", -1);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GString) faults = g_string_new(NULL);
    int matches = 0;
    for (char **page = pages; **page != '\0'; page++) {
        g_autofree char *text = NULL;
        ck_assert(g_file_get_contents(*page, &text, NULL, NULL));
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            check(*page, match, faults);
            matches++;
        }
    }
    ck_assert_int_gt(matches, 0);
    ck_assert_msg(faults->len == 0, "\n%.3000s", faults->str);
}

static void require_file(const char *page, const char *directory, const char *name, GString *faults)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_string_append_printf(faults, "%s: there is no %s\n", page, name);
    }
}

static void check_link(const char *page, const GMatchInfo *match, GString *faults)
{
    g_autofree char *directory = g_path_get_dirname(page);
    g_autofree char *target = g_match_info_fetch(match, 1);
    require_file(page, directory, target, faults);
}

START_TEST(every_link_leads_to_a_file)
{
    check_matches("\\]\\(([\\w./-]+)[#)]", check_link);
}
END_TEST

static void check_path(const char *page, const GMatchInfo *match, GString *faults)
{
    g_autofree char *path = g_match_info_fetch(match, 1);
    require_file(page, SOURCE_DIR, path, faults);
}

/* A path with capitals or a wildcard stands for many, and does not match. */
START_TEST(every_path_in_the_source_tree_exists)
{
    check_matches("(?:^|`)((?:ci|cmake|conformance|corpus|fuzz|impl)/[a-z0-9_./-]+)(?:[` ]|$)",
                  check_path);
}
END_TEST

static void check_options(const char *page, const GMatchInfo *match, GString *faults)
{
    g_autofree char *command = g_match_info_fetch(match, 1);
    g_autofree char *line = g_match_info_fetch(match, 2);
    const ran help = shell("floatspec %s --help", command);
    if (help.status != 0) {
        g_string_append_printf(faults, "%s: there is no floatspec %s\n", page, command);
        return;
    }
    g_auto(GStrv) words = g_strsplit_set(line, " =[]", -1);
    for (char **word = words; *word != NULL && strcmp(*word, "--") != 0; word++) {
        if (g_str_has_prefix(*word, "--") && strstr(help.out, *word) == NULL) {
            g_string_append_printf(faults, "%s: floatspec %s has no %s\n", page, command, *word);
        }
    }
}

START_TEST(every_command_line_uses_real_options)
{
    check_matches("(?:^|`|\\$ |bin/)floatspec ([a-z]+) ([^`|\n]*--[^`|\n]*)", check_options);
}
END_TEST

START_TEST(the_readme_lists_every_page)
{
    ck_assert_str_eq(shell("cd \"$SOURCE\"; for page in docs/*.md docs/*/*.md; do "
                           "grep -qF \"($page)\" README.md || echo \"$page\"; done")
                         .out,
                     "");
}
END_TEST

/* Each example ends with puts(...) and a comment that gives the output. */
START_TEST(the_examples_of_the_library_print_what_they_say)
{
    assert_status(
        shell("awk '/^```/ { on = /c$/; n += on; next } on && n == %d' "
              "\"$SOURCE/docs/reference/libpyfloat.md\" >example.c && " COMPILE_COMMAND
              " -I\"$SOURCE/impl/include\" example.c '" PYFLOAT_LIBRARY "' -lm && "
              "./a.out | diff - <(sed -n 's|.*puts(.*/\\* \\(.*\\) \\*/|\\1|p' example.c)",
              _i),
        0);
}
END_TEST

/* Each command must exit with 0, or with the status in its comment. */
START_TEST(the_tutorial_goes_as_it_says)
{
    const ran result =
        shell("mkdir tutorial; cd tutorial; sed -n '/^```sh/,/^```/{/^```/!p}' "
              "\"$SOURCE/docs/guides/check.md\" | "
              "sed -E 's/--seconds 2/--cases 200/; s/^floatspec run/& --only floordiv/; "
              "s/(.*) # status (.)/status=0; \\1 || status=$?; [ $status = \\2 ]/' | bash -e");
    assert_status(result, 0);
    assert_contains(result.out, "Does not conform: 1 finding.");
    assert_contains(result.out, "Matches the baseline.");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_tutorial_goes_as_it_says);
    tcase_add_test(tests, every_link_leads_to_a_file);
    tcase_add_test(tests, every_path_in_the_source_tree_exists);
    tcase_add_test(tests, every_command_line_uses_real_options);
    tcase_add_test(tests, the_readme_lists_every_page);
    tcase_add_loop_test(tests, the_examples_of_the_library_print_what_they_say, 1, 3);
}
