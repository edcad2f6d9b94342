/* What users stored with, or wrote against, the first release still works: see frozen/. The C
 * clients there are built by ci/release/use-package. */
#include "base/files.h"
#include "cases/families/family.h"
#include "command.h"

#define SAVED "'caf\xc3\xa9 cr\xc3\xa8me'"
#define RUN "floatspec run --vectors vectors.vec "

/* Filters that save a file in another way. */
static const char *const savings[] = {
    "cat",
    "sed 's/$/\\r/'",
    "sed '1s/^/\\xef\\xbb\\xbf/'",
    "sed '/^@why/!s/ /\\t/g'",
    "sed 's/$/  \\n/'",
    "sed -E 's/\\b([fi]:)([0-9a-f]+)/\\1\\U\\2/g'",
    "head -c -1",
};

/* Copies the samples to the scratch directory, with `name` also saved anew as SAVED. */
static void copy_samples(const char *name, int saving)
{
    assert_status(
        shell("rm -rf -- *; cp -r \"$SOURCE\"/conformance/tests/frozen/* .; %s <%s >" SAVED,
              savings[saving], name),
        0);
}

START_TEST(a_vector_file_keeps_its_cases)
{
    copy_samples("vectors.vec", _i);
    const ran result = shell("for version in 3.6 3.9 3.11 3.14; do floatspec run --strict "
                             "--profile $version --vectors " SAVED " || exit; done | "
                             "grep -c '^20 cases: 20 pass$'");
    assert_status(result, 0);
    ck_assert_str_eq(result.out, "4\n");
}
END_TEST

START_TEST(a_case_file_records_the_same_requests)
{
    copy_samples("cases.txt", _i);
    const ran result = shell("cases() { floatspec list cases --vectors $1 | sed 's/ => .*//'; }; "
                             "floatspec record --python $PYTHON --output new.vec " SAVED " && "
                             "diff <(cases new.vec) <(cases vectors.vec)");
    assert_status(result, 0);
    assert_contains(result.err, "20 cases from caf\xc3\xa9 cr\xc3\xa8me");
}
END_TEST

START_TEST(a_baseline_accepts_exactly_its_failures)
{
    copy_samples("baseline.txt", _i);
    const ran result = shell(RUN "--baseline " SAVED " -- ./faulty.sh");
    assert_status(result, 0);
    assert_contains(result.out, "6 known");
    assert_status(shell(RUN "--baseline " SAVED " -- ./adapter.sh"), 1);
}
END_TEST

START_TEST(requests_answered_elsewhere_are_still_checked)
{
    copy_samples("replies.txt", _i);
    const ran result = shell(
        "floatspec run --strict --vectors vectors.vec --requests requests.txt --replies " SAVED);
    assert_status(result, 0);
    assert_contains(result.out, "20 cases: 20 pass");
}
END_TEST

START_TEST(a_report_is_still_read)
{
    copy_samples("report.json", _i);
    const ran merged = shell("floatspec merge " SAVED);
    assert_status(merged, 1);
    assert_contains(merged.out, "2.0**53 == 2**53 + 1");
    assert_contains(merged.out, "20 cases: 1 pass, 5 fail, 1 crash, 13 unsupported");
    const ran matrix = shell("floatspec matrix " SAVED);
    assert_status(matrix, 0);
    assert_contains(matrix.out, "faulty");
}
END_TEST

/* Succeeds if each field of the first JSON file, at any depth, is in the second with its type. */
#define KEEPS_FIELDS                                                                               \
    "$PYTHON -c 'import json, sys\n"                                                               \
    "def fields(value, path=()):\n"                                                                \
    "    if value is not None: yield path, type(value)\n"                                          \
    "    for key in value if type(value) is dict else ():\n"                                       \
    "        yield from fields(value[key], path + (key,))\n"                                       \
    "    for item in value if type(value) is list else ():\n"                                      \
    "        yield from fields(item, path)\n"                                                      \
    "old, new = (set(fields(json.load(open(name)))) for name in sys.argv[1:])\n"                   \
    "sys.exit(old - new or None)' "

START_TEST(json_keeps_its_fields)
{
    copy_samples("report.json", 0);
    assert_status(shell(RUN "--format json --output new.json -- ./faulty.sh"), 1);
    assert_status(shell(KEEPS_FIELDS "report.json new.json"), 0);
    assert_status(shell("floatspec export --vectors vectors.vec --only mine/order --format jsonl "
                        ">new.jsonl && " KEEPS_FIELDS
                        "<(head -n 1 export.jsonl) <(head -n 1 new.jsonl)"),
                  0);
}
END_TEST

START_TEST(an_adapter_is_still_understood)
{
    copy_samples("adapter.sh", 0);
    const ran result = shell("floatspec run --vectors vectors.vec -- ./adapter.sh");
    assert_status(result, 0);
    assert_contains(result.out, "frozen client against CPython 3.11");
    assert_contains(result.out, " 10 pass");
}
END_TEST

static void keep_first(const char *request, const fs_family *family, void *first)
{
    (void)family;
    if (*(char **)first == NULL) {
        *(char **)first = g_strdup(request);
    }
}

static bool decodes_as_written(char *line, size_t number, void *generator, GError **error)
{
    (void)number;
    g_auto(GStrv) fields = g_strsplit(line, " ", 3);
    uint8_t input[] = "?a frozen input for the fuzzer";
    input[0] = (uint8_t)g_ascii_strtoull(fields[1], NULL, 10);
    g_autofree char *first = NULL;
    fs_decode_input(generator, fields[0], input, sizeof input - 1, keep_first, &first);
    return g_strcmp0(first, fields[2]) == 0 || fs_fail(error, "it is now %.200s", first);
}

START_TEST(a_fuzzer_input_keeps_its_meaning)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_autoptr(GError) error = NULL;
    fs_read_lines(SOURCE_DIR "/conformance/tests/frozen/inputs.txt", decodes_as_written, generator,
                  &error);
    ck_assert_msg(error == NULL, "%s", error ? error->message : "");
}
END_TEST

void add_tests(TCase *tests)
{
    const int ways = G_N_ELEMENTS(savings);
    tcase_add_loop_test(tests, a_vector_file_keeps_its_cases, 0, ways);
    tcase_add_loop_test(tests, a_case_file_records_the_same_requests, 0, ways);
    tcase_add_loop_test(tests, a_baseline_accepts_exactly_its_failures, 0, ways);
    tcase_add_loop_test(tests, requests_answered_elsewhere_are_still_checked, 0, ways);
    tcase_add_loop_test(tests, a_report_is_still_read, 0, 3);
    tcase_add_test(tests, a_fuzzer_input_keeps_its_meaning);
    tcase_add_test(tests, json_keeps_its_fields);
    tcase_add_test(tests, an_adapter_is_still_understood);
}
