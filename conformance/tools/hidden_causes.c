/* hidden_causes [I/N]: plants each pitfall in turn, hides it from the catalogue, and diagnoses the
 * failures. A cause that is then named is untrue if, on cases drawn with another seed or on the
 * vectors, it errs somewhere and the planted subject does not give its answer there. Fails if that
 * happens to 2% of the pitfalls or more. With I/N it takes every Nth pitfall, from the Ith. */
#include <stdio.h>

#include "cases/families/family.h"
#include "diagnose/confirm_cause.h"
#include "diagnose/pitfalls/trial.h"

enum { OTHER_SEED = 2718, DRAWS = 1000 };

typedef struct bench {
    fs_judge *judge;
    GPtrArray *vectors;
    GPtrArray *drawn;
    const fs_pitfall *planted;
} bench;

static const char *planted_answer(const bench *b, const fs_case *one)
{
    static GString *answer;
    answer = answer != NULL ? g_string_truncate(answer, 0) : g_string_new(NULL);
    fs_pitfall_answer(b->planted, fs_judge_reference(one->judge), fs_case_request(one), answer);
    return answer->str;
}

typedef struct hearing {
    const bench *bench;
    fs_results *results;
    fs_judge *judge; /* of the fresh cases */
} hearing;

static void add_result(const hearing *h, const fs_case *asked)
{
    const bench *b = h->bench;
    const char *reply = fs_pitfall_concerns(b->planted, asked->operation)
                            ? g_string_chunk_insert(h->results->texts, planted_answer(b, asked))
                            : asked->expected;
    const fs_result result =
        fs_judge_exchange(asked, &(fs_exchange){.outcome = FS_ANSWERED, .reply = reply}, false);
    g_array_append_val(h->results->kept, result);
}

static void ask_planted(const GPtrArray *lines, GArray *results G_GNUC_UNUSED, void *context)
{
    const hearing *h = context;
    for (guint i = 0; i < lines->len; i++) {
        add_result(h, fs_case_from_reference(h->judge, lines->pdata[i], NULL));
    }
}

typedef struct verdict {
    const bench *bench;
    guint errs;
    guint contradicted;
} verdict;

static bool weigh(guint index, const char *answer, void *context)
{
    verdict *v = context;
    const fs_case *one = fs_case_at(v->bench->drawn, index);
    v->errs++;
    v->contradicted += !fs_same_answer(one, answer, planted_answer(v->bench, one));
    return true;
}

/* Returns whether some cause is untrue, and counts the pitfall in `named` if it got any. */
static bool is_misnamed(const bench *b, fs_trial *judged, guint *named)
{
    g_autoptr(fs_results) results = fs_results_new();
    g_autoptr(fs_judge) judge = fs_judge_new(*fs_judge_standard(b->judge));
    hearing h = {b, results, judge};
    for (guint i = 0; i < b->vectors->len; i++) {
        add_result(&h, fs_case_at(b->vectors, i));
    }
    fs_confirm_causes(results, b->judge, b->planted, ask_planted, &h);
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    bool untrue = false;
    for (guint i = 0; i < results->kept->len; i++) {
        const fs_cause *cause = g_array_index(results->kept, fs_result, i).cause;
        if (cause != NULL && g_hash_table_add(causes, (void *)cause)) {
            verdict v = {.bench = b};
            if (fs_pitfall_find(cause->name) != NULL) {
                fs_trial_run(judged, fs_pitfall_find(cause->name), weigh, &v);
            }
            printf("%s\t%s\t%s\t%u of %u\n", v.contradicted > 0 ? "untrue" : "true",
                   b->planted->name, cause->name, v.contradicted, v.errs);
            untrue |= v.contradicted > 0;
        }
    }
    *named += g_hash_table_size(causes) > 0;
    return untrue;
}

static void draw_cases(const bench *b)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    for (size_t i = 0; i < fs_family_count() * DRAWS; i++) {
        const char *line = fs_generate(generator, fs_family_at(i / DRAWS), OTHER_SEED, i % DRAWS);
        fs_case *drawn = fs_case_from_reference(b->judge, line, NULL);
        if (fs_case_can_fail(drawn)) {
            g_ptr_array_add(b->drawn, drawn);
        }
    }
}

int main(int count, char **arguments)
{
    g_auto(GStrv) part = g_strsplit(count > 1 ? arguments[1] : "1/1", "/", 2);
    const size_t first = g_strv_length(part) == 2 ? g_ascii_strtoull(part[0], NULL, 10) : 0;
    const size_t stride = first > 0 ? g_ascii_strtoull(part[1], NULL, 10) : 0;
    g_autoptr(fs_vectors) vectors = fs_vectors_load((const char *[]){VECTORS, NULL}, NULL);
    if (stride == 0 || vectors == NULL) {
        fputs("usage: hidden_causes [I/N]\n", stderr);
        return 2;
    }
    g_autoptr(fs_judge) judge =
        fs_judge_new(fs_full_standard(pf_profile_newest(), FS_LEVEL_DEFAULT));
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    g_autoptr(GPtrArray) drawn = g_ptr_array_copy(cases, NULL, NULL);
    bench b = {judge, cases, drawn, NULL};
    draw_cases(&b);
    g_autoptr(fs_trial) judged = fs_trial_new();
    for (guint i = 0; i < drawn->len; i++) {
        fs_trial_add(judged, fs_case_at(drawn, i), i);
    }
    guint tried = 0;
    guint named = 0;
    guint untrue = 0;
    for (size_t i = first - 1; (b.planted = fs_pitfall_at(i)) != NULL; i += stride, tried++) {
        untrue += is_misnamed(&b, judged, &named);
        fflush(stdout);
    }
    printf("Of %u hidden pitfalls, %u got another's name, and %u an untrue one.\n", tried, named,
           untrue);
    return untrue * 50 >= tried;
}
