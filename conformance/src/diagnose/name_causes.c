/* Naming the causes of failures: see "Diagnosis" in docs/internals/pitfalls.md. */
#include "diagnose/pitfalls/trial.h"

/* The evidence on one pitfall. */
typedef struct suspect {
    const fs_pitfall *pitfall;
    GArray *same;   /* indices of the failures where it gives the subject's answer */
    GArray *other;  /* and where it gives another wrong one */
    bool ruled_out; /* it would fail a case that the subject passes */
    bool named;
} suspect;

typedef struct inquiry {
    GArray *results;
    fs_trial *failures;
    fs_trial *passes;
    GArray *suspects; /* the pitfalls that give any of the subject's wrong answers */
    bool *closed;     /* for each result: it has a cause, or two fit it equally well */
    suspect *present;
} inquiry;

static fs_result *result_at(const inquiry *in, guint index)
{
    return &g_array_index(in->results, fs_result, index);
}

static suspect *suspect_at(const inquiry *in, guint index)
{
    return &g_array_index(in->suspects, suspect, index);
}

/* A user's own vector may expect what the reference does not give. That is no pitfall's doing. */
static bool differs_from_reference(const fs_result *result)
{
    const fs_case *one = result->asked;
    g_autoptr(GString) right = g_string_new(NULL);
    fs_reference_answer(fs_judge_reference(one->judge), fs_case_request(one), right);
    return !fs_same_answer(one, right->str, result->actual);
}

static void sort_results(const inquiry *in)
{
    for (guint i = 0; i < in->results->len; i++) {
        const fs_result *result = result_at(in, i);
        if (result->verdict == FS_PASS || result->fault == FS_WORDING) {
            fs_trial_add(in->passes, result->asked, i);
        } else if (result->fault >= FS_WRONG_VALUE && result->fault <= FS_MISSING &&
                   differs_from_reference(result)) {
            fs_trial_add(in->failures, result->asked, i);
        }
    }
}

static bool weigh_failure(guint index, const char *answer, void *context)
{
    const inquiry *in = context;
    const fs_result *result = result_at(in, index);
    const bool same = fs_same_answer(result->asked, answer, result->actual);
    g_array_append_val(same ? in->present->same : in->present->other, index);
    return true;
}

static suspect weigh(inquiry *in, const fs_pitfall *pitfall)
{
    suspect tried = {pitfall, g_array_new(false, false, sizeof(guint)),
                     .other = g_array_new(false, false, sizeof(guint))};
    in->present = &tried;
    fs_trial_run(in->failures, pitfall, weigh_failure, in);
    in->present = NULL;
    return tried;
}

static void clear_suspect(void *data)
{
    const suspect *cleared = data;
    g_array_unref(cleared->same);
    g_array_unref(cleared->other);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(suspect, clear_suspect)

GPtrArray *fs_find_suspects(const fs_results *results, const fs_pitfall *hidden, guint count,
                            GPtrArray *leads)
{
    g_autoptr(fs_trial) failures = fs_trial_new();
    g_autoptr(fs_trial) passes = fs_trial_new();
    inquiry in = {results->kept, failures, .passes = passes};
    sort_results(&in);
    GPtrArray *pitfalls = g_ptr_array_new();
    const fs_pitfall *pitfall = NULL;
    for (size_t i = 0; (pitfall = fs_pitfall_at(i)) != NULL; i++) {
        g_auto(suspect) tried = weigh(&in, pitfall);
        const guint found = pitfall != hidden ? tried.same->len : 0;
        for (guint k = 0; k < MIN(count, found); k++) {
            const guint index = g_array_index(tried.same, guint, k * found / MIN(count, found));
            g_ptr_array_add(leads, (char *)result_at(&in, index)->asked->request);
        }
        if (found > 0) {
            g_ptr_array_add(pitfalls, (void *)pitfall);
        }
    }
    return pitfalls;
}

static void weigh_suspects(inquiry *in, const GPtrArray *pitfalls)
{
    for (guint i = 0; i < pitfalls->len; i++) {
        suspect tried = weigh(in, pitfalls->pdata[i]);
        tried.ruled_out = fs_trial_catches(in->passes, tried.pitfall);
        g_array_append_val(in->suspects, tried);
    }
}

static guint count_open(const inquiry *in, const GArray *indices)
{
    guint count = 0;
    for (guint i = 0; i < indices->len; i++) {
        count += !in->closed[g_array_index(indices, guint, i)];
    }
    return count;
}

/* Whether the evidence cannot tell a suspect from some other. */
static bool has_twin(const inquiry *in, const suspect *one)
{
    for (guint i = 0; i < in->suspects->len; i++) {
        const suspect *twin = suspect_at(in, i);
        if (twin != one && !twin->ruled_out && twin->same->len == one->same->len &&
            twin->other->len == one->other->len &&
            memcmp(twin->same->data, one->same->data, one->same->len * sizeof(guint)) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether a failure goes wrong at a known place in the subject, where the suspect explains none. */
static bool is_elsewhere(const inquiry *in, const suspect *tried, const fs_result *failure)
{
    bool is_apart = failure->place != 0;
    for (guint i = 0; is_apart && i < tried->same->len; i++) {
        is_apart = result_at(in, g_array_index(tried->same, guint, i))->place != failure->place;
    }
    return is_apart;
}

/* Where a suspect errs and the subject gives a third answer, something else must account for that:
 * a cause that is already named, or a fault of another kind or place, which hides it. Mistakes that
 * one algorithm makes together hide each other, and are tried as a set afterwards. */
static bool is_borne_out(const inquiry *in, const suspect *tried)
{
    enum { ONE_IN = 50 };
    guint against = 0;
    for (guint i = 0; i < tried->other->len; i++) {
        const guint index = g_array_index(tried->other, guint, i);
        const fs_result *failure = result_at(in, index);
        against +=
            !in->closed[index] && failure->fault != FS_MISSING && !is_elsewhere(in, tried, failure);
    }
    guint partners = 0;
    for (guint i = 0; tried->pitfall->together != NULL && i < in->suspects->len; i++) {
        const suspect *other = suspect_at(in, i);
        partners += other != tried && !other->ruled_out &&
                    other->pitfall->together == tried->pitfall->together;
    }
    return tried->same->len >= against * (partners > 0 ? 1 : ONE_IN);
}

/* The suspect that explains most of what is left, and then errs least. */
static suspect *best_suspect(const inquiry *in)
{
    suspect *best = NULL;
    guint most = 0;
    for (guint i = 0; i < in->suspects->len; i++) {
        suspect *tried = suspect_at(in, i);
        const guint explained = tried->ruled_out ? 0 : count_open(in, tried->same);
        if ((explained > most ||
             (best != NULL && explained == most && tried->other->len < best->other->len)) &&
            is_borne_out(in, tried)) {
            best = tried;
            most = explained;
        }
    }
    return best;
}

static void close_cases(const inquiry *in, const GArray *indices, const fs_cause *cause)
{
    for (guint i = 0; i < indices->len; i++) {
        const guint index = g_array_index(indices, guint, i);
        if (!in->closed[index]) {
            in->closed[index] = true;
            result_at(in, index)->cause = cause;
        }
    }
}

static guint count_reproduced(inquiry *in, const fs_pitfall *pitfall)
{
    g_auto(suspect) tried = weigh(in, pitfall);
    return tried.same->len;
}

/* One mistake can hide another, so that alone it seems ruled out. Adds to the set each that makes
 * it reproduce more failures, and still fail none of the passes. */
static void add_hidden_mistakes(inquiry *in, fs_pitfall *set)
{
    guint reproduced = count_reproduced(in, set);
    for (guint i = 0; i < in->suspects->len; i++) {
        const suspect *tried = suspect_at(in, i);
        if (tried->pitfall->together != set->together || count_open(in, tried->same) == 0) {
            continue;
        }
        fs_pitfall larger = *set;
        larger.variant |= tried->pitfall->variant;
        const guint count = count_reproduced(in, &larger);
        if (count > reproduced && !fs_trial_catches(in->passes, &larger)) {
            close_cases(in, tried->same, fs_pitfall_cause(tried->pitfall));
            *set = larger;
            reproduced = count;
        }
    }
}

/* Tries at once the named mistakes that one algorithm can make together with `first`. */
static void name_combination(inquiry *in, const fs_pitfall *first)
{
    fs_pitfall set = *first;
    for (guint i = 0; i < in->suspects->len; i++) {
        suspect *member = suspect_at(in, i);
        if (member->named && member->pitfall->together == set.together) {
            set.variant |= member->pitfall->variant;
            member->named = false;
        }
    }
    add_hidden_mistakes(in, &set);
    g_auto(suspect) all = weigh(in, &set);
    if (count_open(in, all.same) > 0 && !fs_trial_catches(in->passes, &set)) {
        close_cases(in, all.same, fs_cause_find(set.together));
    }
}

void fs_diagnose_among(fs_results *results, const GPtrArray *pitfalls)
{
    g_autoptr(fs_trial) failures = fs_trial_new();
    g_autoptr(fs_trial) passes = fs_trial_new();
    g_autoptr(GArray) suspects = g_array_new(false, false, sizeof(suspect));
    g_array_set_clear_func(suspects, clear_suspect);
    bool *closed = g_new0(bool, results->kept->len);
    inquiry in = {results->kept, failures, passes, suspects, closed, NULL};
    sort_results(&in);
    weigh_suspects(&in, pitfalls);
    for (suspect *best; (best = best_suspect(&in)) != NULL;) {
        best->named = !has_twin(&in, best);
        close_cases(&in, best->same, best->named ? fs_pitfall_cause(best->pitfall) : NULL);
    }
    for (guint i = 0; i < suspects->len; i++) {
        if (suspect_at(&in, i)->named && suspect_at(&in, i)->pitfall->together != NULL) {
            name_combination(&in, suspect_at(&in, i)->pitfall);
        }
    }
    g_free(closed);
}

void fs_diagnose(fs_results *results)
{
    g_autoptr(GPtrArray) suspects = fs_find_suspects(results, NULL, 0, NULL);
    fs_diagnose_among(results, suspects);
}
