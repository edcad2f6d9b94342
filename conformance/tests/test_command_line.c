#include "command.h"

static const char *const refused[][2] = {
    {"", "Usage:"},
    {"frobnicate", "unknown command"},
    {"run --frobnicate", "--frobnicate"},
    {"run pypy3", "unexpected argument 'pypy3'"},
    {"run --profile 3.5", "from 3.6 to"},
    {"run --shard 0/2", "--shard takes"},
    {"run --shard 3/2", "--shard takes"},
    {"run --jobs 0", "--jobs takes"},
    {"run --timeout nan", "a timeout is"},
    {"run --format pdf", "--format takes"},
    {"run --update-baseline", "needs --baseline"},
    {"run --python python3 -- cat", "one subject"},
    {"run --python python3 --python pypy3", "one subject"},
    {"run --node skulpt --node monty", "one subject"},
    {"run ./adapter", "SUBJECT is --python CMD"},
    {"run --skip hsah --skip '*'", "--skip 'hsah' matches no case"},
    {"merge absent -o page.html", "page.html will be plain text"},
    {"help frobnicate", "unknown command"},
    {"run --", "must follow"},
    {"run --node deno", "--node takes"},
    {"run --only hash --only hsah", "'hsah' selects no case"},
    {"run --skip '*'", "nothing to check"},
    {"run --vectors $'no\\033such'", "no\\x1bsuch"},
    {"run --replies r", "go together"},
    {"run -o absent/report -- false", "there is no directory absent"},
    {"run -o . -- false", "Is a directory"},
    {"run --baseline absent/known --update-baseline -- false", "there is no directory absent"},
    {"run --baseline new --update-baseline -o ./new", "would overwrite"},
    {"list everything", "no list of"},
    {"serve --pitfall none", "no pitfall"},
    {"--version >/dev/full", "cannot write"},
};

START_TEST(a_mistake_is_status_2_with_its_cause)
{
    const ran run = shell("floatspec %s", refused[_i][0]);
    assert_status(run, 2);
    assert_contains(run.err, refused[_i][1]);
}
END_TEST

static const char *const readers[] = {"run --baseline",
                                      "run --vectors",
                                      "export --vectors",
                                      "run --requests q --replies",
                                      "sweep --input",
                                      "merge",
                                      "matrix"};

START_TEST(an_input_is_never_the_output)
{
    const ran run = shell("echo '# mine' >own; ln -sf own link; floatspec %s own -o link; cat own",
                          readers[_i]);
    assert_contains(run.err, "--output would overwrite the input own");
    ck_assert_str_eq(run.out, "# mine\n");
}
END_TEST

START_TEST(every_command_has_help_with_examples)
{
    const ran run = shell(
        "for c in $(floatspec --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\).*/\\1/p');"
        "do floatspec $c --help | sed -n '/^Examples/,$p' | grep -c \"floatspec $c\" >/dev/null"
        " && echo -n \"$c \"; done");
    ck_assert_str_eq(run.out,
                     "run sweep fuzz eval explain list record export serve merge matrix unpack ");
    assert_contains(shell("floatspec help merge").out, "--one-shard");
}
END_TEST

START_TEST(the_reference_and_the_local_cpython_conform)
{
    static const char *const subjects[] = {
        "", "--python \"$PYTHON\" --jobs 2",
        "--only hash -- floatspec serve --profile 3.8 --hash-bits 31"};
    const ran run = shell("floatspec run --strict --require-all %s", subjects[_i]);
    assert_status(run, 0);
}
END_TEST

START_TEST(shards_split_the_cases)
{
    const ran run = shell(
        "cases() { floatspec list cases --only hash \"$@\" | grep -v '^@'; };"
        "diff <(cases | sort) <((cases --shard 1/2; cases --shard 2/2) | sort) && cases | wc -l");
    assert_status(run, 0);
    ck_assert_int_gt(g_ascii_strtoll(run.out, NULL, 10), 100);
}
END_TEST

static const char *const mixed_group_orders[] = {
    "floatspec run --vectors mixed.vec",
    "tac mixed.vec >reversed.vec; floatspec run --vectors reversed.vec",
    "floatspec merge 1.json 2.json",
    "floatspec merge 2.json 1.json",
};

START_TEST(a_mixed_group_counts_under_its_earliest_area_in_any_order)
{
    write_scratch("mixed.vec", "repr f:3ff0000000000000 => ok s:1.0\n"
                               "neg f:3ff0000000000000 => ok f:bff0000000000000\n");
    assert_status(shell("for i in 1 2; do floatspec run --vectors mixed.vec --shard $i/2 "
                        "--format json >$i.json; done"),
                  0);
    assert_contains(shell("%s", mixed_group_orders[_i]).out, "arithmetic  2 cases");
}
END_TEST

START_TEST(serve_needs_no_handshake_and_survives_a_bad_request)
{
    const ran run = shell("printf '7 lt f:4340000000000000 i:20000000000001\\r\\n8 nonsense\\n\\n"
                          "9 format f:3ff8000000000000 s:10000001\\n10 float' | floatspec serve");
    assert_status(run, 0);
    ck_assert_str_eq(run.out, "7 ok b:1\n8 unsupported\n9 unsupported\n10 ok f:0000000000000000\n");
    assert_contains(run.err, "request 8: unknown operation");
}
END_TEST

START_TEST(replies_given_elsewhere_are_checked_later)
{
    ran run = shell(
        "floatspec export --format requests --only 'is_integer' >q && floatspec serve <q >r &&"
        "floatspec run --requests q --replies r");
    assert_status(run, 0);
    run = shell("floatspec run --requests q --replies <(sed '2s/ok .*/ok n:/' r)");
    assert_status(run, 1);
    run = shell("floatspec run --requests q --replies <(head -n 5 r)");
    assert_status(run, 1);
    assert_contains(run.out, "first request without a reply");
    run = shell("floatspec run --requests q --replies <(cat r r)");
    assert_status(run, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mistake_is_status_2_with_its_cause, 0, G_N_ELEMENTS(refused));
    tcase_add_loop_test(tests, an_input_is_never_the_output, 0, G_N_ELEMENTS(readers));
    tcase_add_test(tests, every_command_has_help_with_examples);
    tcase_add_loop_test(tests, the_reference_and_the_local_cpython_conform, 0, 3);
    tcase_add_test(tests, shards_split_the_cases);
    tcase_add_loop_test(tests, a_mixed_group_counts_under_its_earliest_area_in_any_order, 0,
                        G_N_ELEMENTS(mixed_group_orders));
    tcase_add_test(tests, serve_needs_no_handshake_and_survives_a_bad_request);
    tcase_add_test(tests, replies_given_elsewhere_are_checked_later);
}
