/* --serial, with CPython behind a stand-in for the raw REPL. */
#include "command.h"

#define RUN "floatspec run --serial tty --vectors few.vec"

static ran on_board(const char *mishap, const char *command)
{
    write_scratch("few.vec",
                  "neg f:3ff0000000000000 => ok f:bff0000000000000\n"
                  "floordiv f:3ff0000000000000 f:3fb999999999999a => ok f:4022000000000000\n"
                  "repr f:3fb999999999999a => ok s:0.1\n");
    return shell("\"$PYTHON\" -IS \"$SOURCE/conformance/tests/adapters/raw_repl.py\" %s %s", mishap,
                 command);
}

START_TEST(a_right_board_conforms_in_every_group)
{
    const ran result = on_board("none", "floatspec run --serial tty --quick --shard 1/3");
    assert_status(result, 0);
    assert_contains(result.out, " on linux against ");
    assert_lacks(result.err, "announce");
}

/* The changed case is asked again by a second process, while the first still has the port. */
START_TEST(a_wrong_answer_fails_a_baseline)
{
    assert_status(on_board("none", RUN " --baseline b.txt --update-baseline"), 0);
    const ran result = on_board("wrong", RUN " --baseline b.txt");
    assert_status(result, 1);
    assert_contains(result.out, "10.0");
}

static const struct {
    const char *mishap;
    int status;
    const char *counts;
    const char *words;
} mishaps[] = {
    {"reset-once", 1, "2 pass, 1 crash", "did not happen again"},
    {"reset", 1, "2 pass, 1 crash", "the board was reset"},
    {"unplug-once", 1, "2 pass, 1 crash", "the board was disconnected"},
    {"full-once", 0, "3 pass", "Conforms"},
    {"full", 0, "2 pass, 1 unsupported", "x // y: 1"},
};

START_TEST(a_mishap_costs_at_most_its_own_case)
{
    const ran result = on_board(mishaps[_i].mishap, RUN);
    assert_status(result, mishaps[_i].status);
    assert_contains(result.out, mishaps[_i].counts);
    assert_contains(result.out, mishaps[_i].words);
}

START_TEST(the_reset_command_revives_a_board_that_has_faulted)
{
    const ran result =
        on_board("fault-once", "floatspec eval '1.0 // 0.1' --serial tty --timeout 1");
    assert_contains(result.out, "HardFault");
    assert_status(on_board("fault-once", RUN " --timeout 1 --reset-command 'touch pressed'"), 0);
}

static const char *const refusals[][3] = {
    {"silent", RUN " --start-timeout 3", "no REPL answers on tty at 115200 baud"},
    {"none", "floatspec run --serial absent", "cannot open absent"},
    {"none", "floatspec run --serial few.vec", "it is not a serial port"},
    {"none", "flock tty " RUN, "another program is using it"},
    {"none", RUN " --baud 123", "baud rate"},
    {"none", RUN " --jobs 2", "--jobs must be 1"},
    {"none", RUN " --python python3", "give one subject"},
    {"none", "floatspec run --baud 9600", "need --serial"},
};

START_TEST(what_cannot_be_checked_is_status_2)
{
    const ran result = on_board(refusals[_i][0], refusals[_i][1]);
    assert_status(result, 2);
    assert_contains(result.err, refusals[_i][2]);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_right_board_conforms_in_every_group);
    tcase_add_test(tests, a_wrong_answer_fails_a_baseline);
    tcase_add_loop_test(tests, a_mishap_costs_at_most_its_own_case, 0, G_N_ELEMENTS(mishaps));
    tcase_add_test(tests, the_reset_command_revives_a_board_that_has_faulted);
    tcase_add_loop_test(tests, what_cannot_be_checked_is_status_2, 0, G_N_ELEMENTS(refusals));
}
