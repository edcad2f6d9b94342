/* Shell completion and the manual page, which both read the command's --help. */
#include "command.h"

static const char *const completions[][2] = {
    {"sw", "sweep"},
    {"run --req", "--requests --require-all"},
    {"run --out", "--output"},
    {"run --profile 3.6", "3.6"},
    {"run --format j", "json junit"},
    {"run --format = t", "text tap test"},
    {"export --format pyt", "python pytest"},
    {"run --node ''", "skulpt brython pyodide monty"},
    {"run --skip floord", "floordiv"},
    {"list pro", "profiles"},
    {"run --compiler n", "nuitka numba"},
    {"run --waive HASH-2", "HASH-2"},
    {"explain floordiv-tr", "floordiv-truncates"},
    {"fuzz --engine ''", "afl libfuzzer"},
    {"sweep --exhaustive s", "spaces specs"},
    {"export --operands ''", "literal computed"},
    {"unpack docs e", "embed"},
    {"run --baseline ''", ""},
    {"run -- ./adapter --req", ""},
};

START_TEST(completion_offers_what_fits)
{
    const ran result = shell("source \"$SOURCE/conformance/src/cli/completion.bash\"; "
                             "COMP_WORDS=(floatspec %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                             "_floatspec floatspec; printf %%s \"${COMPREPLY[*]}\"",
                             completions[_i][0]);
    ck_assert_str_eq(result.out, completions[_i][1]);
}
END_TEST

START_TEST(the_manual_page_has_examples_for_every_command)
{
    assert_status(shell("\"$SOURCE/conformance/tools/manual-page\" floatspec page"), 0);
    assert_contains(shell("cat page").out, "floatspec run \\-\\-python pypy3");
    assert_contains(shell("grep ^.SS page").out, ".SS floatspec matrix");
    assert_status(shell("[ $(grep -c Examples: page) = $((1 + $(grep -c ^.SS page))) ]"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, completion_offers_what_fits, 0, G_N_ELEMENTS(completions));
    tcase_add_test(tests, the_manual_page_has_examples_for_every_command);
}
