/* The program with its data inside, held to the one that has its data beside it. */
#include "command.h"

#define SINGLE "TMPDIR=$PWD/temporary ./alone/floatspec "

static void copy_alone(void)
{
    assert_status(shell("mkdir -p alone temporary && cp " BUILD_DIR "/single/floatspec alone"), 0);
}

static const char *const commands[] = {
    "list cases",
    "run --quick --only hash --format json --python $PYTHON",
    "export --quick --only hex",
    "sweep --corpus --only hash --print",
};

START_TEST(both_programs_say_the_same_and_leave_nothing_behind)
{
    copy_alone();
    assert_status(shell("floatspec %s >beside && " SINGLE "%s >inside && test -s inside && "
                        "cmp beside inside && rmdir temporary",
                        commands[_i], commands[_i]),
                  0);
}
END_TEST

START_TEST(the_vectors_need_no_temporary_directory_and_an_adapter_says_that_it_does)
{
    copy_alone();
    assert_status(shell("rmdir temporary && " SINGLE "run --quick --only hash"), 0);
    const ran result = shell(SINGLE "run --quick --python $PYTHON");
    assert_status(result, 2);
    assert_contains(result.err, "TMPDIR");
}
END_TEST

static const char *const programs[] = {"floatspec ", SINGLE};

START_TEST(unpack_writes_every_file_of_every_part)
{
    copy_alone();
    assert_status(shell("shipped=" BUILD_DIR "/share/floatspec; rm -rf all && "
                        "%s unpack $(ls $shipped) --into all && "
                        "diff -r -x '.*' -x __pycache__ -x node_modules -x target all $shipped",
                        programs[_i]),
                  0);
}
END_TEST

START_TEST(unpack_replaces_an_edited_file_only_by_force)
{
    assert_status(shell("floatspec unpack embed && floatspec unpack embed && "
                        "echo mine >embed/pyfloat.h"),
                  0);
    const ran refused = shell("floatspec unpack licences embed");
    assert_status(refused, 2);
    assert_contains(refused.err, "embed/pyfloat.h exists and differs");
    assert_status(shell("grep -x mine embed/pyfloat.h && test ! -e licences"), 0);
    assert_status(shell("floatspec unpack embed --force && grep pf_repr embed/pyfloat.h"), 0);
    assert_contains(shell("floatspec unpack ../docs").err, "there is no part '../docs'");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_programs_say_the_same_and_leave_nothing_behind, 0,
                        G_N_ELEMENTS(commands));
    tcase_add_test(tests, the_vectors_need_no_temporary_directory_and_an_adapter_says_that_it_does);
    tcase_add_loop_test(tests, unpack_writes_every_file_of_every_part, 0, G_N_ELEMENTS(programs));
    tcase_add_test(tests, unpack_replaces_an_edited_file_only_by_force);
}
