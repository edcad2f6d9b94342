#include "cases/families/family.h"
#include "command.h"

#define TARGET(name) "'" BUILD_DIR "/fuzz/" name "'"
#define WITH_PYTHON "FLOATSPEC_FUZZ_PYTHON=$PYTHON "
#define WITH_FAILING(how)                                                                          \
    "FLOATSPEC_FUZZ_PYTHON=\"'$SOURCE/fuzz/tests/failing-oracle' " how " $PYTHON\" "
#define WITNESSES TARGET("fuzz_witnesses")
#define HASH_CORPUS TARGET("hash") " \"$SOURCE/corpus/hash\""

static const struct {
    const char *command;
    const char *reason;
} refusals[] = {
    {"FLOATSPEC_FUZZ_PYTHON=no-such-python " HASH_CORPUS, "the oracle did not start"},
    {"FLOATSPEC_FUZZ_PYTHON=true " HASH_CORPUS, "the oracle did not start"},
    {"FLOATSPEC_FUZZ_PYTHON=\\' " HASH_CORPUS, "the oracle did not start"},
    {"FLOATSPEC_FUZZ_PYTHON=\"sh -c 'floatspec serve'\" " HASH_CORPUS, "must be CPython"},
    {WITH_FAILING("die") HASH_CORPUS, "the oracle died"},
    {WITH_FAILING("hang") "FLOATSPEC_FUZZ_TIMEOUT=2 " HASH_CORPUS, "the oracle hung"},
    {"FLOATSPEC_FUZZ_TIMEOUT=soon " HASH_CORPUS, "FLOATSPEC_FUZZ_TIMEOUT"},
    {"FLOATSPEC_FUZZ_PITFALL=nothing " HASH_CORPUS, "no pitfall named"},
    {TARGET("hash") " absent", "absent: No such file"},
    {TARGET("hash") " /dev/zero", "larger than"},
    {"mkdir -p empty; " TARGET("hash") " empty", "no case"},
};

START_TEST(a_run_that_cannot_check_is_neither_a_pass_nor_a_finding)
{
    const ran result = shell("%s", refusals[_i].command);
    assert_status(result, 2);
    assert_contains(result.err, refusals[_i].reason);
    assert_lacks(result.err, "FINDING");
}
END_TEST

START_TEST(a_mismatch_gives_a_vector_and_an_expression)
{
    ran result = shell(WITH_PYTHON TARGET("planted") " \"$SOURCE/corpus/compare\" 2>log");
    assert_status(result, 128 + SIGABRT);
    result = shell("sed -n 's/^  vector: //p' log >found.vec && floatspec run --vectors found.vec");
    assert_status(result, 0);
    result =
        shell("answer=$($PYTHON -c \"print($(sed -n 's/^  Python: //p' log))\") &&"
              "grep \"Python 3.* gives $answer$\" log && ! grep \"reference gives $answer\" log");
    assert_status(result, 0);
}
END_TEST

START_TEST(the_dictionaries_are_up_to_date)
{
    const ran result = shell("mkdir made && " TARGET(
        "fuzz_dictionaries") " made &&"
                             "diff -r made \"$SOURCE/corpus/dictionaries\"");
    assert_status(result, 0);
}
END_TEST

static void ignore(const char *request, const fs_family *family, void *context)
{
    (void)request;
    (void)family;
    (void)context;
}

START_TEST(every_area_has_a_target_and_inputs_that_name_their_families)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        const ran result = shell(
            "test -x " TARGET("%s") " && find \"$SOURCE/corpus\" -path '*/%s/*'", *area, *area);
        assert_status(result, 0);
        g_auto(GStrv) paths = g_strsplit(result.out, "\n", -1);
        ck_assert_msg(paths[0] != NULL, "no corpus for %s", *area);
        for (char **path = paths; **path != '\0'; path++) {
            g_autofree char *bytes = NULL;
            size_t size = 0;
            assert_quietly(
                g_file_get_contents(*path, &bytes, &size, NULL) &&
                    fs_decode_input(generator, *area, (const uint8_t *)bytes, size, ignore, NULL),
                "%s would change its meaning when a family is added", *path);
        }
    }
}
END_TEST

START_TEST(the_corpus_stays_small)
{
    const ran result = shell("find \"$SOURCE/corpus\" -type f -printf '%%s\\n' |"
                             "awk '{ size += $1 } END { exit NR >= 3000 || size >= 5e6 }'");
    assert_status(result, 0);
}
END_TEST

START_TEST(the_corpus_catches_nearly_every_pitfall)
{
    const ran result = shell(WITNESSES " \"$SOURCE/corpus\" | tee /dev/stderr |"
                                       "awk 'END { exit !($1 > 0.9 * $3) }'");
    assert_status(result, 0);
}
END_TEST

START_TEST(a_corpus_keeps_the_witnesses_that_it_is_given)
{
    const ran result = shell("mkdir -p small/hash runs/hash && printf x >small/hash/x &&"
                             "cp -r \"$SOURCE/corpus/hash\" runs/hash/corpus &&"
                             "w=%s && \"$w\" small >before && \"$w\" small runs >promised &&"
                             "\"$w\" small >after &&"
                             "cmp promised after && ! cmp before after",
                             WITNESSES);
    assert_status(result, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_run_that_cannot_check_is_neither_a_pass_nor_a_finding, 0,
                        G_N_ELEMENTS(refusals));
    tcase_add_test(tests, a_mismatch_gives_a_vector_and_an_expression);
    tcase_add_test(tests, the_dictionaries_are_up_to_date);
    tcase_add_test(tests, every_area_has_a_target_and_inputs_that_name_their_families);
    tcase_add_test(tests, the_corpus_stays_small);
    tcase_add_test(tests, the_corpus_catches_nearly_every_pitfall);
    tcase_add_test(tests, a_corpus_keeps_the_witnesses_that_it_is_given);
}
