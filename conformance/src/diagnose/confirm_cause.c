#include "diagnose/confirm_cause.h"

#include "cases/families/family.h"
#include "diagnose/pitfalls/trial.h"
#include "diagnose/shrink_candidates.h"
#include "protocol/relatives.h"

enum {
    SEED = 18,
    SCOUTED = 12, /* draws that show whether a family has an operation in question */
    DRAWN = 150,  /* from each family that does */
    VARIED = 3,   /* failures of each suspect whose neighbours are tried */
    MAX_LENGTH = 400,
    PER_PATTERN = 16,
    MAX_ASKED = 8000
};

typedef struct pool {
    fs_judge *judge;
    bool in_question[FS_MAX_OPERATIONS];
    GPtrArray *cases;
    GHashTable *seen;
    fs_arena *arena;
} pool;

/* Returns whether its operation is in question. */
static bool offer(pool *p, const char *line)
{
    fs_request request;
    if (!p->in_question[fs_operation_of(line) - fs_operations]) {
        return false;
    }
    fs_arena_reset(p->arena);
    if (strlen(line) > MAX_LENGTH || g_hash_table_contains(p->seen, line) ||
        fs_request_parse(line, p->arena, &request) != NULL || fs_is_costly(&request)) {
        return true;
    }
    fs_case *fresh = fs_case_from_reference(p->judge, line, NULL);
    g_hash_table_add(p->seen, (char *)fresh->request);
    if (fs_case_can_fail(fresh)) {
        g_ptr_array_add(p->cases, fresh);
    }
    return true;
}

static void offer_draws(pool *p)
{
    g_autoptr(fs_generator) generator = fs_generator_new();
    for (size_t i = 0; i < fs_family_count(); i++) {
        bool is_useful = false;
        for (uint64_t k = 0; k < (is_useful ? DRAWN : SCOUTED); k++) {
            is_useful |= offer(p, fs_generate(generator, fs_family_at(i), SEED, k));
        }
    }
}

static void offer_neighbours(pool *p, const char *line)
{
    fs_request request;
    fs_arena_reset(p->arena);
    if (strlen(line) > MAX_LENGTH || fs_request_parse(line, p->arena, &request) != NULL) {
        return;
    }
    g_autoptr(GPtrArray) lines = fs_shrink_candidates(&request);
    fs_add_neighbours(&request, lines);
    for (guint i = 0; i < lines->len; i++) {
        offer(p, lines->pdata[i]);
    }
}

/* For each case, a hash of which suspects get it wrong and of which of them agree there. */
typedef struct patterns {
    guint *hashes;
    guint *first_answers;
    guint suspect;
} patterns;

static bool note_answer(guint index, const char *answer, void *context)
{
    const patterns *seen = context;
    const guint hash = g_str_hash(answer);
    if (seen->hashes[index] == 0) {
        seen->first_answers[index] = hash;
    }
    seen->hashes[index] =
        seen->hashes[index] * 1000003 + 2 * seen->suspect + (hash == seen->first_answers[index]);
    return true;
}

/* A few cases for each way in which the suspects disagree, and for each operation. */
static GPtrArray *telling_cases(const pool *p, const GPtrArray *suspects)
{
    g_autoptr(fs_trial) trial = fs_trial_new();
    for (guint i = 0; i < p->cases->len; i++) {
        fs_trial_add(trial, fs_case_at(p->cases, i), i);
    }
    g_autofree guint *hashes = g_new0(guint, p->cases->len);
    g_autofree guint *first_answers = g_new0(guint, p->cases->len);
    for (guint i = 0; i < suspects->len; i++) {
        fs_trial_run(trial, suspects->pdata[i], note_answer,
                     &(patterns){hashes, first_answers, i + 1});
    }
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (guint k = 0; k < p->cases->len && lines->len < MAX_ASKED; k++) {
        const guint i = (guint)(k * UINT64_C(1000003) % p->cases->len); /* a prime, to shuffle */
        const fs_case *next = fs_case_at(p->cases, i);
        void *key = GUINT_TO_POINTER(hashes[i] * 257 + (guint)(next->operation - fs_operations));
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
        if (hashes[i] != 0 && count < PER_PATTERN) {
            g_hash_table_insert(counts, key, GUINT_TO_POINTER(count + 1));
            g_ptr_array_add(lines, (char *)next->request);
        }
    }
    return lines;
}

static void ask_fresh_cases(fs_results *results, const fs_standard *standard,
                            const GPtrArray *suspects, const GPtrArray *leads, fs_ask_function *ask,
                            void *context)
{
    g_autoptr(fs_judge) judge = fs_judge_new(*standard);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(fs_arena) arena = fs_arena_new();
    pool p = {judge, {false}, cases, seen, arena};
    for (size_t i = 0; i < fs_operation_count; i++) {
        for (guint k = 0; k < suspects->len && !p.in_question[i]; k++) {
            p.in_question[i] = fs_pitfall_concerns(suspects->pdata[k], &fs_operations[i]);
        }
    }
    for (guint i = 0; i < results->kept->len; i++) {
        const fs_case *asked = fs_result_at(results->kept, i)->asked;
        if (p.in_question[asked->operation - fs_operations]) {
            g_hash_table_add(seen, (char *)asked->request);
        }
    }
    offer_draws(&p);
    for (guint i = 0; i < leads->len; i++) {
        offer_neighbours(&p, leads->pdata[i]);
    }
    g_autoptr(GPtrArray) lines = telling_cases(&p, suspects);
    ask(lines, results->kept, context);
}

void fs_confirm_causes(fs_results *results, fs_judge *judge, const fs_pitfall *hidden,
                       fs_ask_function *ask, void *context)
{
    g_autoptr(GPtrArray) leads = g_ptr_array_new();
    g_autoptr(GPtrArray) suspects = fs_find_suspects(results, hidden, VARIED, leads);
    const guint count = results->kept->len;
    if (suspects->len > 0) {
        ask_fresh_cases(results, fs_judge_standard(judge), suspects, leads, ask, context);
        fs_diagnose_among(results, suspects);
        g_array_set_size(results->kept, count);
    }
}
