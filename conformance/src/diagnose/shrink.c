#include "diagnose/shrink.h"

#include "diagnose/pitfalls/catalogue.h"
#include "diagnose/shrink_candidates.h"
#include "diagnose/symptom.h"
#include "protocol/python.h"
#include "protocol/relatives.h"

enum {
    ASKED_AT_ONCE = 16,
    MAX_TRIED = 1500 /* for one failure */
};

/* Lesser is simpler, field by field. */
typedef struct candidate {
    size_t rank[4];
    const char *request;
    bool is_costly;
    char python[];
} candidate;

struct fs_shrinker {
    fs_follow_up *follow_up;
    GHashTable *pitfalls;   /* from each cause that diagnosis named to its wrong algorithm */
    GHashTable *candidates; /* from a line to its candidate, or NULL */
    GHashTable *minima;     /* from a result to where it shrank, with may_move */
    GStringChunk *texts;
    fs_arena *arena;
};

/* A cause that is no pitfall's own stands for the named ones that one algorithm makes together. */
static void note_cause(fs_shrinker *s, const fs_cause *cause)
{
    const fs_pitfall *pitfall = cause != NULL && !g_hash_table_contains(s->pitfalls, cause)
                                    ? fs_pitfall_find(cause->name)
                                    : NULL;
    if (pitfall == NULL) {
        return;
    }
    g_hash_table_insert(s->pitfalls, (void *)cause, g_memdup2(pitfall, sizeof *pitfall));
    fs_pitfall *set = g_hash_table_lookup(s->pitfalls, fs_cause_find(pitfall->together));
    if (set != NULL) {
        set->variant |= pitfall->variant;
    } else if (pitfall->together != NULL) {
        g_hash_table_insert(s->pitfalls, (void *)fs_cause_find(pitfall->together),
                            g_memdup2(pitfall, sizeof *pitfall));
    }
}

fs_shrinker *fs_shrinker_new(fs_diagnosis *diagnosis, fs_follow_up *follow_up)
{
    fs_shrinker *s = g_new(fs_shrinker, 1);
    *s = (fs_shrinker){follow_up,
                       g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                       g_hash_table_new(NULL, NULL),
                       g_string_chunk_new(1 << 16),
                       fs_arena_new()};
    for (guint i = 0; i < diagnosis->results->kept->len; i++) {
        note_cause(s, g_array_index(diagnosis->results->kept, fs_result, i).cause);
    }
    return s;
}

void fs_shrinker_free(fs_shrinker *s)
{
    g_hash_table_unref(s->pitfalls);
    g_hash_table_unref(s->candidates);
    g_hash_table_unref(s->minima);
    g_string_chunk_free(s->texts);
    fs_arena_free(s->arena);
    g_free(s);
}

/* Valid until the next call. */
static bool parse(fs_shrinker *s, const char *line, fs_request *request)
{
    fs_arena_reset(s->arena);
    return fs_request_parse(line, s->arena, request) == NULL;
}

/* NULL for a malformed line. */
static const candidate *candidate_of(fs_shrinker *s, const char *line)
{
    candidate *made = g_hash_table_lookup(s->candidates, line);
    fs_request request;
    if (made != NULL || !parse(s, line, &request)) {
        return made;
    }
    g_autoptr(GString) python = g_string_new(NULL);
    fs_python_request(python, &request, FS_AS_LITERALS, false);
    const fs_operand_features features = fs_operand_features_of(&request);
    made = g_malloc(sizeof *made + python->len + 1);
    *made = (candidate){{(size_t)__builtin_popcount(features), features,
                         (size_t)(request.operation - fs_operations),
                         fs_source_complexity(python->str)},
                        g_string_chunk_insert(s->texts, line),
                        fs_is_costly(&request)};
    memcpy(made->python, python->str, python->len + 1);
    g_hash_table_insert(s->candidates, (char *)made->request, made);
    return made;
}

static int compare_candidates(const candidate *a, const candidate *b)
{
    for (size_t i = 0; i < G_N_ELEMENTS(a->rank); i++) {
        if (a->rank[i] != b->rank[i]) {
            return a->rank[i] < b->rank[i] ? -1 : 1;
        }
    }
    const int by_source = strcmp(a->python, b->python);
    return by_source != 0 ? by_source : strcmp(a->request, b->request);
}

static int compare_pointed(const void *left, const void *right)
{
    return compare_candidates(*(const candidate *const *)left, *(const candidate *const *)right);
}

int fs_compare_simplicity(fs_shrinker *s, const fs_result *a, const fs_result *b)
{
    const int by_basis = fs_breaks_only_cpythons_rule(a) - fs_breaks_only_cpythons_rule(b);
    return by_basis != 0 ? by_basis
                         : compare_candidates(candidate_of(s, a->asked->request),
                                              candidate_of(s, b->asked->request));
}

const fs_cause *fs_cause_of(fs_shrinker *s, const fs_result *result)
{
    const fs_cause *found = NULL;
    GHashTableIter named;
    g_hash_table_iter_init(&named, s->pitfalls);
    for (void *key, *value; g_hash_table_iter_next(&named, &key, &value);) {
        const fs_cause *cause = key;
        if (cause != fs_cause_find(((const fs_pitfall *)value)->together) &&
            (found == NULL || strcmp(cause->name, found->name) < 0) &&
            fs_pitfall_explains(value, result)) {
            found = cause;
        }
    }
    return found;
}

static bool have_one_symptom(const fs_result *one, const fs_result *other)
{
    g_autoptr(GString) a = g_string_new(NULL);
    g_autoptr(GString) b = g_string_new(NULL);
    if (one->fault == other->fault) {
        fs_put_symptom(a, one);
        fs_put_symptom(b, other);
    }
    return one->fault == other->fault && one->place == other->place && g_string_equal(a, b);
}

/* What a baseline knows of is no example of something new. */
static bool is_as_new(const fs_result *from, const fs_result *next)
{
    return next != NULL && next->fault != FS_NO_FAULT &&
           (next->verdict != FS_KNOWN || from->verdict == FS_KNOWN);
}

/* A failure must not slip into another of the subject's bugs on the way down, nor from a promise
 * into what only CPython does. */
static bool fails_alike(fs_shrinker *s, const fs_result *start, const fs_result *from,
                        const fs_result *next)
{
    if (!is_as_new(start, next) || !have_one_symptom(from, next) ||
        (fs_breaks_only_cpythons_rule(next) && !fs_breaks_only_cpythons_rule(from))) {
        return false;
    }
    if (start->cause != NULL) {
        const fs_pitfall *pitfall = g_hash_table_lookup(s->pitfalls, start->cause);
        return pitfall != NULL && fs_pitfall_explains(pitfall, next);
    }
    const fs_cause *cause = fs_cause_of(s, next);
    if (next->asked->operation != from->asked->operation) {
        return fs_symptoms_of(next) == fs_symptoms_of(from);
    }
    return cause == NULL || cause == fs_cause_of(s, from) ||
           (strcmp(next->actual, from->actual) == 0 &&
            strcmp(next->asked->expected, from->asked->expected) == 0);
}

/* The requests that are simpler than this one, simplest first. */
static GPtrArray *simpler_than(fs_shrinker *s, const char *line, bool may_move)
{
    const candidate *present = candidate_of(s, line);
    fs_request request;
    parse(s, line, &request);
    g_autoptr(GPtrArray) lines = fs_shrink_candidates(&request);
    if (may_move) {
        fs_add_siblings(&request, lines);
    }
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (guint i = 0; i < lines->len; i++) {
        const candidate *next = candidate_of(s, lines->pdata[i]);
        if (next != NULL && !next->is_costly && compare_candidates(next, present) < 0) {
            g_ptr_array_add(ranked, (void *)next);
        }
    }
    g_ptr_array_sort(ranked, compare_pointed);
    GPtrArray *simpler = g_ptr_array_new();
    for (guint i = 0; i < ranked->len; i++) {
        if (i == 0 || ranked->pdata[i] != ranked->pdata[i - 1]) {
            g_ptr_array_add(simpler, (char *)((const candidate *)ranked->pdata[i])->request);
        }
    }
    return simpler;
}

/* A simpler failure; or NULL. */
static const fs_result *take_step(fs_shrinker *s, const fs_result *start, const fs_result *from,
                                  bool may_move, guint *tried)
{
    g_autoptr(GPtrArray) lines = simpler_than(s, from->asked->request, may_move);
    const guint at_once = from->fault >= FS_WRONG_VALUE ? ASKED_AT_ONCE : 1;
    for (guint i = 0; i < lines->len && ++*tried < MAX_TRIED; i++) {
        if (i % at_once == 0) {
            fs_follow_up_ask_all(s->follow_up, (const char *const *)lines->pdata + i,
                                 MIN(at_once, lines->len - i));
        }
        const fs_result *next = fs_follow_up_ask(s->follow_up, lines->pdata[i]);
        if (fails_alike(s, start, from, next)) {
            return next;
        }
    }
    return NULL;
}

const fs_result *fs_shrink(fs_shrinker *s, const fs_result *failure, bool may_move)
{
    const fs_result *present = fs_follow_up_can_ask(s->follow_up)
                                   ? fs_follow_up_ask(s->follow_up, failure->asked->request)
                                   : NULL;
    if (present == NULL || !have_one_symptom(present, failure) ||
        fs_judge_reply(failure->asked, present->asked->expected) != FS_NO_FAULT) {
        return NULL;
    }
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    guint tried = 0;
    for (const fs_result *next = present; next != NULL;) {
        const fs_result *known = may_move ? g_hash_table_lookup(s->minima, next) : NULL;
        present = is_as_new(failure, known) ? known : next;
        g_ptr_array_add(path, (void *)next);
        next = known != NULL ? NULL : take_step(s, failure, present, may_move, &tried);
    }
    for (guint i = 0; may_move && i < path->len; i++) {
        g_hash_table_insert(s->minima, path->pdata[i], (void *)present);
    }
    return present;
}

const fs_result *fs_trace(fs_shrinker *s, const fs_result *shrunk)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    fs_request request;
    parse(s, shrunk->asked->request, &request);
    if (!fs_is_costly(&request)) {
        fs_add_steps(&request, lines);
    }
    for (guint i = 0; i < lines->len; i++) {
        const fs_result *step = fs_follow_up_ask(s->follow_up, lines->pdata[i]);
        if (is_as_new(shrunk, step) &&
            (have_one_symptom(step, shrunk) ||
             (step->fault == FS_WRONG_VALUE && shrunk->fault == FS_WRONG_VALUE))) {
            const fs_result *simpler =
                fs_cause_of(s, step) == NULL ? fs_shrink(s, step, true) : NULL;
            return simpler != NULL ? fs_trace(s, simpler) : step;
        }
    }
    return shrunk;
}

GPtrArray *fs_twins_of(fs_shrinker *s, const fs_result *failure)
{
    const fs_case *failed = failure->asked;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    fs_request request;
    parse(s, failed->request, &request);
    if (failure->fault >= FS_WRONG_VALUE && !fs_is_costly(&request)) {
        fs_add_siblings(&request, lines);
    }
    GPtrArray *twins = g_ptr_array_new();
    for (guint i = 0; i < lines->len; i++) {
        const fs_case *sibling = fs_operation_of(lines->pdata[i]) > failed->operation
                                     ? fs_follow_up_case(s->follow_up, lines->pdata[i])
                                     : NULL;
        const fs_result *twin = sibling != NULL && strcmp(sibling->expected, failed->expected) == 0
                                    ? fs_follow_up_ask(s->follow_up, sibling->request)
                                    : NULL;
        if (twin != NULL && strcmp(twin->actual, failure->actual) == 0) {
            g_ptr_array_add(twins, (void *)twin);
        }
    }
    return twins;
}

const fs_result *fs_unexplained_twin(fs_shrinker *s, const fs_result *failure)
{
    const fs_case *failed = failure->asked;
    if (!g_str_has_prefix(failure->actual, "ok") || !g_str_has_prefix(failed->expected, "ok")) {
        return NULL;
    }
    g_autoptr(GPtrArray) lines = simpler_than(s, failed->request, false);
    for (guint i = 0; i < lines->len; i++) {
        const fs_case *like = fs_follow_up_case(s->follow_up, lines->pdata[i]);
        const fs_result *twin = like != NULL && strcmp(like->expected, failed->expected) == 0
                                    ? fs_follow_up_ask(s->follow_up, like->request)
                                    : NULL;
        if (is_as_new(failure, twin) && strcmp(twin->actual, failure->actual) == 0 &&
            fs_cause_of(s, twin) == NULL) {
            return twin;
        }
    }
    return NULL;
}
