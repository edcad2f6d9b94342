#include "check/known_faults.h"

#include <math.h>

#include "cases/quick.h"
#include "diagnose/confirm_cause.h"
#include "diagnose/symptom.h"
#include "protocol/python.h"

/* Of one group's listed cases, after which only every few are asked. */
enum { ALL_OF_THE_FIRST = 100, THEN_ONE_IN = 10 };

struct fs_known_faults {
    fs_baseline *baseline;
    GPtrArray *all;
    fs_vectors *vectors;
    fs_judge *judge;
    GPtrArray *cases;
    fs_results *unlisted;
    GHashTable *kinds;
    bool dies[FS_MAX_OPERATIONS];
    GPtrArray *cause_names;
    fs_waivers *causes;
};

/* The first number in a reply, as a float, an int or a text; NaN if there is none. */
static double number_in(const fs_case *one, const char *reply)
{
    fs_reply parsed;
    if (fs_reply_parse(reply, fs_case_scratch(one), &parsed) != NULL ||
        parsed.form != FS_REPLY_OK || parsed.count == 0) {
        return NAN;
    }
    const fs_value *first = &parsed.values[0];
    double real = NAN;
    if (first->kind == FS_INT) {
        pf_from_int(first->integer, &real);
    }
    return first->kind == FS_FLOAT ? first->real
           : first->kind == FS_STR ? g_ascii_strtod(first->text.bytes, NULL)
                                   : real;
}

/* A known error in the last digits must not excuse a number that is far off, or one that is not
 * finite. */
static const char *distance_of(const fs_result *failure)
{
    const double expected = number_in(failure->asked, failure->asked->expected);
    const double actual = number_in(failure->asked, failure->actual);
    if (isnan(actual) || isinf(actual)) {
        return isnan(actual) ? " no number" : " infinite";
    }
    return isfinite(expected) && fabs(actual - expected) <= 1e-6 * fabs(expected) ? " near"
                                                                                  : " far";
}

static char *kind_of(const fs_result *failure)
{
    GString *kind = g_string_new(NULL);
    if (failure->fault == FS_MISSING) {
        /* A message names what is missing, in any operation. */
        g_string_append(kind, strstr(failure->actual, " s:") != NULL
                                  ? failure->actual
                                  : failure->asked->operation->name);
        return g_string_free(kind, FALSE);
    }
    g_string_printf(kind, "%x %s %s %s ", failure->fault == FS_CRASHED ? failure->place : 0,
                    failure->asked->operation->name, fs_fault_names[failure->fault],
                    fs_result_rule(failure));
    fs_put_symptom(kind, failure);
    g_string_append(kind, distance_of(failure));
    return g_string_free(kind, FALSE);
}

/* Where CPython raises another type, one message is one fault, on whatever path. NULL for any other
 * failure. */
static char *complaint_of(const fs_result *failure)
{
    return failure->fault == FS_WRONG_EXCEPTION &&
                   g_str_has_prefix(failure->asked->expected, "raise") &&
                   strstr(failure->actual, " s:") != NULL
               ? g_strconcat(failure->asked->operation->name, " ", failure->actual, NULL)
               : NULL;
}

/* The quick cases are asked too, since a cause is ruled out by what passes. */
static fs_batch *choose_cases(fs_baseline *baseline, const fs_selection *selection,
                              const GPtrArray *all, GPtrArray *chosen)
{
    g_autoptr(GPtrArray) quick = g_ptr_array_copy((GPtrArray *)all, NULL, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    fs_batch *batch = fs_batch_new();
    fs_keep_quick(quick, 0, FS_QUICK_LIMIT, NULL);
    for (guint i = 0, next_quick = 0; i < all->len; i++) {
        const fs_case *one = fs_case_at(all, i);
        bool is_chosen = next_quick < quick->len && fs_case_at(quick, next_quick) == one;
        next_quick += is_chosen;
        if (fs_case_can_fail(one) && fs_baseline_lists(baseline, one)) {
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, one->group));
            g_hash_table_insert(counts, (void *)one->group, GUINT_TO_POINTER(count + 1));
            is_chosen |= count < ALL_OF_THE_FIRST || count % THEN_ONE_IN == 0;
        }
        if (is_chosen && fs_case_can_fail(one) && fs_selection_admits(selection, one)) {
            g_ptr_array_add(chosen, (void *)one);
            fs_batch_add_case(batch, one, one->group)->may_die =
                fs_baseline_foresees_death(baseline, one);
        }
    }
    return batch;
}

typedef struct inquiry {
    fs_judge *judge;
    fs_subject *subject;
    fs_results *results;
} inquiry;

/* A few listed failures may not prove their cause, so diagnosis asks more cases, as in a run. */
static void ask_more(const GPtrArray *lines, GArray *answers, void *context)
{
    const inquiry *in = context;
    for (guint i = 0; i < lines->len; i++) {
        const fs_case *one = fs_case_from_reference(in->judge, lines->pdata[i], NULL);
        if (one == NULL || !fs_case_can_fail(one)) {
            continue;
        }
        fs_result result =
            fs_judge_exchange(one, fs_subject_try_one(in->subject, one->request), false);
        if (result.verdict != FS_PASS && result.verdict != FS_FAIL &&
            result.verdict != FS_UNSUPPORTED) {
            return;
        }
        result.actual = g_string_chunk_insert(in->results->texts, result.actual);
        g_array_append_val(answers, result);
    }
}

static void learn(fs_known_faults *known, fs_subject *subject, fs_results *results)
{
    fs_confirm_causes(results, known->judge, NULL, ask_more,
                      &(inquiry){known->judge, subject, results});
    for (guint i = 0; i < results->kept->len; i++) {
        const fs_result *result = fs_result_at(results->kept, i);
        if (result->fault < FS_WRONG_VALUE) {
            known->dies[result->asked->operation - fs_operations] = true;
        } else if (result->fault != FS_NO_FAULT) {
            g_ptr_array_add(known->cases, (void *)result->asked);
        }
        char *complaint = complaint_of(result);
        if (complaint != NULL) {
            g_hash_table_add(known->kinds, complaint);
        }
        if (result->cause != NULL &&
            !g_ptr_array_find(known->cause_names, result->cause->name, NULL)) {
            g_ptr_array_add(known->cause_names, (char *)result->cause->name);
        } else if (result->cause == NULL && result->fault != FS_NO_FAULT) {
            g_hash_table_add(known->kinds, kind_of(result));
        }
    }
    g_ptr_array_add(known->cause_names, NULL);
    known->causes = fs_waivers_new((char **)known->cause_names->pdata);
}

fs_known_faults *fs_known_faults_new(const fs_settings *settings, const fs_standard *standard,
                                     fs_subject *subject, GError **error)
{
    fs_baseline *baseline =
        fs_baseline_load((fs_baseline_options){.path = settings->baseline}, error);
    fs_vectors *vectors = baseline != NULL ? fs_vectors_load(NULL, error) : NULL;
    if (vectors == NULL) {
        g_clear_pointer(&baseline, fs_baseline_free);
        return NULL;
    }
    fs_known_faults *known = g_new(fs_known_faults, 1);
    *known = (fs_known_faults){baseline,
                               NULL,
                               vectors,
                               fs_judge_new(*standard),
                               g_ptr_array_new(),
                               fs_results_new(),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                               .cause_names = g_ptr_array_new()};
    const GPtrArray *all = known->all = fs_vectors_cases(vectors, known->judge);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(fs_results) results = fs_results_new();
    fs_baseline_begin(baseline, known->judge);
    fs_baseline_survey(baseline, vectors, all);
    /* --only may name a family, and so no vector. */
    const fs_selection unskipped = {.skip = settings->selection.skip,
                                    .edition = fs_baseline_edition(baseline)};
    g_autoptr(fs_batch) batch = choose_cases(baseline, &unskipped, all, chosen);
    if (!fs_baseline_require_traits(baseline, error)) {
        fs_known_faults_free(known);
        return NULL;
    }
    fs_subject_ask(subject, batch);
    for (guint i = 0; i < chosen->len; i++) {
        fs_result result =
            fs_judge_exchange(fs_case_at(chosen, i), fs_batch_at(batch, i), settings->require_all);
        if (strcmp(result.actual, "unsupported") == 0 &&
            fs_selection_admits(&settings->selection, result.asked) &&
            !fs_baseline_lists(baseline, result.asked) && !fs_baseline_allows(baseline, &result)) {
            g_autoptr(GString) python = g_string_new(NULL);
            fs_python_request(python, fs_case_request(result.asked), FS_AS_LITERALS, false);
            fs_fail(error,
                    "the subject does not support %.200s, and %s does not record that; check it "
                    "with floatspec run first",
                    python->str, settings->baseline);
            fs_known_faults_free(known);
            return NULL;
        }
        /* A failure that the gate would call new teaches nothing. */
        if (result.verdict == FS_PASS ||
            (result.fault != FS_NO_FAULT && fs_baseline_allows(baseline, &result))) {
            g_array_append_val(results->kept, result);
        } else if (result.fault != FS_NO_FAULT &&
                   fs_selection_admits(&settings->selection, result.asked)) {
            result.actual = g_string_chunk_insert(known->unlisted->texts, result.actual);
            result.detail = result.detail != NULL
                                ? g_string_chunk_insert(known->unlisted->texts, result.detail)
                                : NULL;
            g_array_append_val(known->unlisted->kept, result);
        }
    }
    learn(known, subject, results);
    return known;
}

void fs_known_faults_free(fs_known_faults *known)
{
    g_clear_pointer(&known->causes, fs_waivers_free);
    g_ptr_array_unref(known->cause_names);
    g_hash_table_unref(known->kinds);
    g_ptr_array_unref(known->cases);
    fs_results_free(known->unlisted);
    fs_baseline_free(known->baseline);
    g_ptr_array_unref(known->all);
    fs_judge_free(known->judge);
    fs_vectors_free(known->vectors);
    g_free(known);
}

bool fs_is_known_fault(fs_known_faults *known, const fs_result *failure)
{
    if (failure->fault == FS_NO_FAULT) {
        return false;
    }
    g_autofree char *kind = kind_of(failure);
    const bool has_own_place = failure->place != 0 && failure->fault >= FS_WRONG_VALUE;
    g_autofree char *complaint = complaint_of(failure);
    if ((!has_own_place && g_hash_table_contains(known->kinds, kind)) ||
        (complaint != NULL && g_hash_table_contains(known->kinds, complaint))) {
        return true;
    }
    fs_result tried = *failure;
    fs_waive(known->causes, &tried);
    return tried.verdict == FS_KNOWN || fs_baseline_allows(known->baseline, failure);
}

bool fs_may_die_of_known_fault(const fs_known_faults *known, const fs_case *one)
{
    return known->dies[one->operation - fs_operations];
}

const GArray *fs_unlisted_failures(const fs_known_faults *known)
{
    return known->unlisted->kept;
}

const GPtrArray *fs_known_cases(const fs_known_faults *known)
{
    return known->cases;
}
