/* The README and the pages under docs/ name only what exists, and the guides keep to their terms.
 * ci/check/guides runs their commands. */
#include <stdbool.h>

#include "command.h"

typedef void match_check(const char *page, const GMatchInfo *match, GString *faults);

/* Fails with the faults that check finds in the matches of pattern, over all pages. */
static void check_matches(const char *pattern, match_check *check)
{
    g_auto(GStrv) pages = g_strsplit(
        shell("ls \"$SOURCE\"/{*,conformance/baselines/*,docs/*,docs/*/*}.md").out, "\n", -1);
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

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static char *read_without_blocks(const char *page)
{
    g_autofree char *text = NULL;
    ck_assert_msg(g_file_get_contents(page, &text, NULL, NULL), "cannot read %s", page);
    return replace(text, "(?s)^```.*?^```$", "");
}

/* GitHub's anchor is the heading in lower case, without punctuation, and with hyphens for spaces.
 */
static bool has_anchor(const char *page, const char *anchor)
{
    g_autofree char *text = read_without_blocks(page);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool found = false;
    for (char **line = lines; *line != NULL; line++) {
        if (**line == '#') {
            g_autofree char *words = replace(*line, "^#+ |[^\\w -]", "");
            found |= g_ascii_strcasecmp(g_strdelimit(words, " ", '-'), anchor) == 0;
        }
    }
    return found;
}

static void check_link(const char *page, const GMatchInfo *match, GString *faults)
{
    g_autofree char *directory = g_path_get_dirname(page);
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *anchor = g_match_info_fetch(match, 2);
    g_autofree char *target = *name ? g_build_filename(directory, name, NULL) : g_strdup(page);
    require_file(page, directory, name, faults);
    if (*anchor && g_file_test(target, G_FILE_TEST_EXISTS) && !has_anchor(target, anchor)) {
        g_string_append_printf(faults, "%s: there is no heading %s#%s\n", page, name, anchor);
    }
}

START_TEST(every_link_leads_to_a_file_and_a_heading)
{
    check_matches("\\]\\((?!https?:|\\*)([^\\s#)]*)#?([^\\s)]*)\\)", check_link);
}
END_TEST

START_TEST(every_page_that_the_source_names_exists)
{
    const ran result =
        shell("cd \"$SOURCE\"; grep -rhoIE '\\bdocs/[a-z/-]+\\.(md|schema\\.json)' .github *.yml "
              "*.toml ci cmake conformance/{adapters,cases,src,tests,tools} fuzz impl "
              "--exclude-dir={node_modules,frozen,target} | sort -u | xargs ls");
    assert_status(result, 0);
    assert_contains(result.out, "docs/reference/protocol.md");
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

START_TEST(the_page_of_commands_is_what_ci_renew_writes)
{
    assert_status(shell("\"$SOURCE/conformance/tools/commands-page\" floatspec | "
                        "diff \"$SOURCE/docs/reference/commands.md\" -"),
                  0);
}
END_TEST

/* The first column of a table in the glossary. */
static char **terms_under(const char *heading)
{
    return g_strsplit(shell("sed -n '/^## %s/,/^## /s/^| \\([A-Za-z]*\\) |.*/\\1/p' "
                            "\"$SOURCE/docs/reference/glossary.md\" | grep -vx Term | head -c -1",
                            heading)
                          .out,
                      "\n", -1);
}

/* The first use of a word, with a star before it if it is in italics; or NULL. */
static char *first_use(const char *prose, const char *word)
{
    g_autofree char *pattern = g_strdup_printf("\\*?\\b%ss?\\b", word);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, prose, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

/* A guide explains a term where it is in italics. Code, headings and links are not its prose. */
START_TEST(the_guides_explain_their_terms_and_use_no_others)
{
    g_auto(GStrv) terms = terms_under("Terms in the guides");
    g_auto(GStrv) others = terms_under("Terms only in");
    ck_assert(g_strv_length(terms) > 1 && g_strv_length(terms) <= 12 && g_strv_length(others) > 1);
    g_auto(GStrv) pages =
        g_strsplit(shell("ls \"$SOURCE\"/{README,docs/guides/*}.md").out, "\n", -1);
    g_autoptr(GString) faults = g_string_new(NULL);
    for (char **page = pages; **page != '\0'; page++) {
        g_autofree char *text = read_without_blocks(*page);
        g_autofree char *prose = replace(
            text, "(?s:^## Manual$.*)|^#.*|(?i:reference counts)|`[^`]*`|\\[[^]]*\\]\\([^)]*\\)",
            "");
        for (char **term = terms; *term != NULL; term++) {
            g_autofree char *use = first_use(prose, *term);
            if (use != NULL && *use != '*') {
                g_string_append_printf(faults, "%s: the first '%s' is not explained\n", *page, use);
            }
        }
        for (char **term = others; *term != NULL; term++) {
            g_autofree char *use = first_use(prose, *term);
            if (use != NULL) {
                g_string_append_printf(faults, "%s: '%s' is not a term for a guide\n", *page, use);
            }
        }
    }
    ck_assert_msg(faults->len == 0, "\n%.3000s", faults->str);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_link_leads_to_a_file_and_a_heading);
    tcase_add_test(tests, every_page_that_the_source_names_exists);
    tcase_add_test(tests, the_page_of_commands_is_what_ci_renew_writes);
    tcase_add_test(tests, the_guides_explain_their_terms_and_use_no_others);
    tcase_add_test(tests, every_path_in_the_source_tree_exists);
    tcase_add_test(tests, every_command_line_uses_real_options);
    tcase_add_test(tests, the_readme_lists_every_page);
    tcase_add_loop_test(tests, the_examples_of_the_library_print_what_they_say, 1, 3);
}
