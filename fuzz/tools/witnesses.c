/* Names the pitfalls that a corpus does not catch, and adds an input for each from earlier runs.
 * Minimising by edges drops such inputs: a wrong rounding takes the same path as a right one. */
#include <pyfloat/profile.h>
#include <stdio.h>

#include "base/files.h"
#include "cases/families/family.h"
#include "cases/families/inputs.h"
#include "diagnose/pitfalls/trial.h"

typedef struct search {
    fs_judge *judge;
    fs_generator *generator;
    GPtrArray *missed;                    /* pitfalls */
    const fs_case *cases[FS_MAX_DECODED]; /* of one input */
    guint count;
} search;

static void add_case(const char *line, const fs_family *family, void *context)
{
    search *s = context;
    const fs_case *one = fs_case_from_reference(s->judge, line, fs_family_group(family));
    if (fs_case_can_fail(one)) {
        s->cases[s->count++] = one;
    }
}

/* Strikes off the missed pitfalls that the input catches. Returns one of them, or NULL. */
static const fs_pitfall *try_input(search *s, const fs_input *input)
{
    s->count = 0;
    fs_judge_forget(s->judge);
    if (!fs_decode_input(s->generator, input->area, (const uint8_t *)input->bytes, input->size,
                         add_case, s)) {
        return NULL;
    }
    g_autoptr(fs_trial) trial = fs_trial_new();
    for (guint i = 0; i < s->count; i++) {
        fs_trial_add(trial, s->cases[i], i);
    }
    const fs_pitfall *caught = NULL;
    for (guint i = s->missed->len; i-- > 0;) {
        if (fs_trial_catches(trial, s->missed->pdata[i])) {
            caught = g_ptr_array_steal_index(s->missed, i);
        }
    }
    return caught;
}

static bool add_witnesses(search *s, const char *corpus, const char *runs, GError **error)
{
    g_autoptr(GPtrArray) inputs = fs_inputs_new();
    for (const char *const *area = fs_areas; *area != NULL; area++) {
        g_autofree char *path = g_build_filename(runs, *area, "corpus", NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !fs_inputs_add(inputs, path, *area, error)) {
            return false;
        }
    }
    for (guint i = 0; i < inputs->len && s->missed->len > 0; i++) {
        const fs_input *input = inputs->pdata[i];
        const fs_pitfall *caught = try_input(s, input);
        g_autofree char *path =
            caught != NULL ? g_build_filename(corpus, input->area, caught->name, NULL) : NULL;
        if (path != NULL && !fs_write_file(path, input->bytes, input->size, error)) {
            return false;
        }
    }
    return inputs->len > 0 || fs_fail(error, "%s holds no inputs from fuzz/run", runs);
}

static bool check_corpus(search *s, char **paths, GError **error)
{
    g_autoptr(GPtrArray) inputs = fs_inputs_new();
    bool going = fs_inputs_add(inputs, paths[0], NULL, error);
    for (guint i = 0; i < inputs->len; i++) {
        try_input(s, inputs->pdata[i]);
    }
    for (char **runs = paths + 1; going && *runs != NULL; runs++) {
        going = add_witnesses(s, paths[0], *runs, error);
    }
    return going;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fprintf(stderr, "Usage: %s CORPUS [OUTPUT_OF_FUZZ_RUN...]\n", argv[0]);
        return 2;
    }
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_STRICT));
    g_autoptr(fs_generator) generator = fs_generator_new();
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    for (size_t i = 0; i < fs_pitfall_count(); i++) {
        g_ptr_array_add(missed, (void *)fs_pitfall_at(i));
    }
    search s = {.judge = judge, .generator = generator, .missed = missed};
    g_autoptr(GError) error = NULL;
    if (!check_corpus(&s, argv + 1, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    for (guint i = 0; i < missed->len; i++) {
        printf("missed: %s\n", fs_pitfall_cause(missed->pdata[i])->name);
    }
    printf("%zu of %zu pitfalls caught\n", fs_pitfall_count() - missed->len, fs_pitfall_count());
    return 0;
}
