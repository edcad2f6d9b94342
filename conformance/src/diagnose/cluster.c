#include "diagnose/cluster.h"

#include "diagnose/finding_id.h"
#include "diagnose/nearest_pass.h"
#include "diagnose/shrink.h"
#include "diagnose/symptom.h"

/* Once the subject has been asked this many cases, each kind of shrinking stops. */
enum { FOR_VARIANTS = 25000, FOR_GROUPS = 50000, FOR_EXAMPLES = 80000 };

/* What came of shrinking one failure, which stands for those like it. */
typedef struct outcome {
    fs_operand_features needs; /* those of the failure that shrinking left */
    const fs_result *root;
} outcome;

typedef struct failure {
    fs_result *result;
    size_t complexity;
    fs_operand_features features;
    const char *kind;       /* fault, operation and symptom; NULL if its finding is settled */
    const outcome *outcome; /* its own, if it was shrunk */
} failure;

typedef struct finding {
    GPtrArray *members;       /* of fs_result, simplest first */
    const fs_result *example; /* the simplest that its members shrank to; or NULL */
} finding;

typedef struct clustering {
    fs_diagnosis *diagnosis;
    fs_follow_up *follow_up;
    fs_shrinker *shrinker;
    GArray *failures;
    GHashTable *of_group;   /* from a kind in a group to an array of outcomes */
    GHashTable *of_variant; /* from a kind with a set of features to one outcome */
    GPtrArray *outcomes;
    GHashTable *aliases; /* from an id to that of an earlier operation, or of fewer options */
    GHashTable *wider;   /* from a cause to the id of a finding that takes it in, or NULL */
    GHashTable *by_id;
    GPtrArray *findings;
} clustering;

static const char *keep(const clustering *j, const char *text)
{
    return g_string_chunk_insert_const(j->diagnosis->results->texts, text);
}

static fs_operand_features features_of(const fs_result *result)
{
    return fs_operand_features_of(fs_case_request(result->asked));
}

/* The key of a finding that needs no shrinking to tell; or NULL. Until the findings are settled,
 * each goes by a key, from which fs_finding_id then makes its id. */
static const char *settled_id(const clustering *j, const fs_result *result, const fs_cause *cause)
{
    const fs_operation *operation = result->asked->operation;
    const fs_route *route = result->asked->route;
    const char *fault = fs_fault_names[result->fault];
    g_autofree char *id =
        cause != NULL ? g_strconcat("cause:", cause->name, NULL)
        : result->place != 0
            ? g_strdup_printf("%s:%s:at-%x", fault,
                              result->fault == FS_CRASHED ? "sanitizer" : operation->name,
                              result->place)
        : route != NULL && (!route->is_c_api || result->fault == FS_MISSING)
            ? g_strconcat(fault, ":", operation->area, "@", route->name, NULL)
        : result->fault == FS_MISSING ? g_strconcat(fault, ":", operation->name, NULL)
                                      : NULL;
    return id != NULL ? keep(j, id) : NULL;
}

/* An exception of a type that floats never raise is told by its message, less what varies in it.
 * Returns whether the result is such a one. */
static bool put_own_error(GString *id, const fs_result *result)
{
    if (result->fault != FS_WRONG_EXCEPTION ||
        g_regex_match_simple("^raise (Value|Type|Overflow|ZeroDivision|struct\\.|Unicode|JSON)",
                             result->actual, 0, 0)) {
        return false;
    }
    enum { START = 24 }; /* letters; an operand that it quotes comes later */
    guint hash = 0;
    size_t count = 0;
    for (const char *at = result->actual + fs_answer_length(result->actual);
         *at != '\0' && count < START; at++) {
        hash = g_ascii_isalpha(*at) ? hash * 31 + (guchar)*at : hash;
        count += g_ascii_isalpha(*at);
    }
    g_string_append_printf(id, "+%04x", hash % 0xfff1);
    return true;
}

/* With `is_shrunk`, what the case still has is part of its name. */
static const char *kind_of(const clustering *j, const fs_result *result, bool is_shrunk)
{
    g_autoptr(GString) id = g_string_new(fs_fault_names[result->fault]);
    g_string_append_printf(id, ":%s", result->asked->operation->name);
    fs_put_symptom(g_string_append(id, result->fault >= FS_WRONG_VALUE ? ":" : ""), result);
    if (is_shrunk && !put_own_error(id, result)) {
        fs_put_operand_features(id, features_of(result), *result->asked->expected == 'r');
    }
    return keep(j, id->str);
}

/* Not every format shows known failures, and a hang is too slow to provoke many times. */
static bool may_shrink(const clustering *j, const fs_result *result, size_t budget)
{
    const bool is_shown = result->verdict != FS_KNOWN ||
                          (result->fault >= FS_WRONG_VALUE && j->diagnosis->shows_known);
    return is_shown && (result->fault != FS_HUNG || j->diagnosis->is_sweep) &&
           fs_follow_up_count(j->follow_up) < budget;
}

static int compare_failures(const void *left, const void *right)
{
    const failure *a = left;
    const failure *b = right;
    /* Wrong answers cost nothing to ask again, so they come before crashes and hangs. */
    if (a->result->verdict != b->result->verdict) {
        return (int)a->result->verdict - (int)b->result->verdict;
    }
    return a->complexity != b->complexity
               ? (a->complexity < b->complexity ? -1 : 1)
               : strcmp(a->result->asked->request, b->result->asked->request);
}

static void list_failures(const clustering *j)
{
    GArray *kept = j->diagnosis->results->kept;
    for (guint i = 0; i < kept->len; i++) {
        fs_result *result = &g_array_index(kept, fs_result, i);
        if (result->fault != FS_NO_FAULT && (result->cause != NULL || !j->diagnosis->needs_cause)) {
            const fs_case *failed = result->asked;
            result->finding = settled_id(j, result, result->cause);
            const failure next = {result, fs_case_complexity(failed->request, failed->expected),
                                  features_of(result),
                                  result->finding == NULL ? kind_of(j, result, false) : NULL, NULL};
            g_array_append_val(j->failures, next);
        }
    }
    g_array_sort(j->failures, compare_failures);
}

static GPtrArray *outcomes_in_group(const clustering *j, const failure *f)
{
    g_autofree char *key =
        g_strdup_printf("%d %s %s", f->result->verdict, f->kind, f->result->asked->group->name);
    GPtrArray *found = g_hash_table_lookup(j->of_group, key);
    if (found == NULL) {
        found = g_ptr_array_new();
        g_hash_table_insert(j->of_group, g_steal_pointer(&key), found);
    }
    return found;
}

static char *variant_key(const failure *f)
{
    return g_strdup_printf("%d %s %x", f->result->verdict, f->kind, f->features);
}

static const outcome *outcome_of_variant(const clustering *j, const failure *f)
{
    g_autofree char *key = variant_key(f);
    return g_hash_table_lookup(j->of_variant, key);
}

static const outcome *more_specific(const outcome *a, const outcome *b)
{
    return a == NULL || (b != NULL && __builtin_popcount(b->needs) > __builtin_popcount(a->needs))
               ? b
               : a;
}

/* Of the outcomes in its group whose needs the failure meets, the one that needs most; or NULL. */
static const outcome *outcome_of_group(const clustering *j, const failure *f)
{
    const GPtrArray *outcomes = outcomes_in_group(j, f);
    const outcome *best = NULL;
    for (guint i = 0; i < outcomes->len; i++) {
        const outcome *next = outcomes->pdata[i];
        best = (next->needs & ~f->features) == 0 ? more_specific(best, next) : best;
    }
    return best;
}

static void shrink(const clustering *j, failure *f)
{
    const fs_result *shrunk = fs_shrink(j->shrinker, f->result, true);
    if (shrunk == NULL) {
        return;
    }
    outcome *made = g_new(outcome, 1);
    *made = (outcome){features_of(shrunk) & f->features, fs_trace(j->shrinker, shrunk)};
    f->outcome = made;
    g_ptr_array_add(j->outcomes, made);
    g_autoptr(GPtrArray) twins = fs_twins_of(j->shrinker, made->root);
    for (guint i = 0; i < twins->len; i++) {
        g_hash_table_insert(j->aliases, (char *)kind_of(j, twins->pdata[i], true),
                            (char *)kind_of(j, made->root, true));
    }
    g_ptr_array_add(outcomes_in_group(j, f), made);
    if (outcome_of_variant(j, f) == NULL) {
        g_hash_table_insert(j->of_variant, variant_key(f), made);
    }
}

/* First those that nothing in their group accounts for, then one with each set of features. */
static void shrink_failures(const clustering *j)
{
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < j->failures->len; i++) {
            failure *f = &g_array_index(j->failures, failure, i);
            if (f->kind != NULL && may_shrink(j, f->result, pass ? FOR_VARIANTS : FOR_GROUPS) &&
                (pass ? outcome_of_variant : outcome_of_group)(j, f) == NULL) {
                shrink(j, f);
            }
        }
    }
}

static void free_finding(void *data)
{
    g_ptr_array_unref(((finding *)data)->members);
    g_free(data);
}

static finding *finding_of(const clustering *j, const fs_result *result)
{
    g_autofree char *key = g_strdup_printf("%d %s", result->verdict == FS_KNOWN, result->finding);
    finding *found = g_hash_table_lookup(j->by_id, key);
    if (found == NULL) {
        found = g_new(finding, 1);
        *found = (finding){g_ptr_array_new(), NULL};
        g_ptr_array_add(j->findings, found);
        g_hash_table_insert(j->by_id, g_steal_pointer(&key), found);
    }
    return found;
}

/* What an option gets wrong alone, it is taken to get wrong among others too. */
static void alias_combinations(const clustering *j)
{
    g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) unused = g_string_new(NULL);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    for (guint i = 0; i < j->outcomes->len; i++) {
        const fs_result *root = ((const outcome *)j->outcomes->pdata[i])->root;
        if (g_hash_table_add(roots, (char *)kind_of(j, root, true)) &&
            fs_cause_of(j->shrinker, root) == NULL) {
            g_ptr_array_add(distinct, (void *)root);
        }
    }
    for (guint i = 0; i < distinct->len; i++) {
        const fs_result *whole = distinct->pdata[i];
        for (guint k = 0; k < distinct->len; k++) {
            const fs_result *part = distinct->pdata[k];
            if (part->asked->operation == whole->asked->operation &&
                fs_operand_features_include(features_of(whole), features_of(part)) &&
                kind_of(j, part, false) == kind_of(j, whole, false) &&
                !put_own_error(unused, part)) {
                g_hash_table_insert(j->aliases, (char *)kind_of(j, whole, true),
                                    (char *)kind_of(j, part, true));
            }
        }
    }
}

/* The id that the failure would have without its cause, if there is reason to think it wider. A
 * subject that refuses all non-ASCII digits also answers as one that refuses only some. */
static const char *id_if_wider(const clustering *j, const failure *f)
{
    if (fs_symptoms_of(f->result) & FS_NO_VALUE) {
        return f->features != 0 ? kind_of(j, f->result, true) : NULL;
    }
    const fs_result *twin =
        may_shrink(j, f->result, FOR_GROUPS) ? fs_unexplained_twin(j->shrinker, f->result) : NULL;
    const fs_result *shrunk = twin != NULL ? fs_shrink(j->shrinker, twin, true) : NULL;
    return shrunk != NULL ? kind_of(j, shrunk, true) : NULL;
}

/* A cause gives way to a finding of failures that it does not explain, if it is a part of that. */
static void find_wider_bugs(const clustering *j)
{
    g_autoptr(GHashTable) unexplained = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < j->outcomes->len; i++) {
        const fs_result *root = ((const outcome *)j->outcomes->pdata[i])->root;
        if (fs_cause_of(j->shrinker, root) == NULL) {
            g_hash_table_add(unexplained, (char *)kind_of(j, root, true));
        }
    }
    for (guint i = 0; i < j->failures->len && g_hash_table_size(unexplained) > 0; i++) {
        const failure *f = &g_array_index(j->failures, failure, i);
        if (f->result->cause != NULL && !g_hash_table_contains(j->wider, f->result->cause)) {
            g_hash_table_insert(j->wider, (void *)f->result->cause,
                                g_hash_table_lookup(unexplained, id_if_wider(j, f)));
        }
    }
}

static void assign(const clustering *j, const failure *f)
{
    fs_result *result = f->result;
    const outcome *like = f->outcome;
    if (like == NULL && f->kind != NULL) {
        like = more_specific(outcome_of_group(j, f), outcome_of_variant(j, f));
    }
    if (like != NULL) {
        result->cause = fs_cause_of(j->shrinker, like->root);
        result->follows = result->cause != NULL;
        result->finding = settled_id(j, like->root, result->cause);
    }
    /* What such a failure shrank to shows the narrow cause, and is no example of the wider bug. */
    const bool is_widened = g_hash_table_lookup(j->wider, result->cause) != NULL;
    if (is_widened) {
        result->finding = g_hash_table_lookup(j->wider, result->cause);
        result->cause = NULL;
        result->follows = false;
    }
    if (result->finding == NULL) {
        result->finding = like != NULL ? kind_of(j, like->root, true) : f->kind;
    }
    while (g_hash_table_contains(j->aliases, result->finding)) {
        result->finding = g_hash_table_lookup(j->aliases, result->finding);
    }
    finding *joined = finding_of(j, result);
    g_ptr_array_add(joined->members, result);
    if (f->outcome != NULL && !is_widened &&
        (joined->example == NULL ||
         fs_compare_simplicity(j->shrinker, like->root, joined->example) < 0)) {
        joined->example = like->root;
    }
}

/* The member to start from: the simplest of the worst fault, and if possible one that breaks more
 * than a rule of CPython's own. */
static const fs_result *first_member(const finding *joined)
{
    const fs_result *best = NULL;
    int least = INT_MAX;
    for (guint i = 0; i < joined->members->len; i++) {
        const fs_result *next = joined->members->pdata[i];
        const int cost = next->follows * 4 * FS_NO_FAULT + 2 * (int)next->fault;
        const int total = cost < least ? cost + fs_breaks_only_cpythons_rule(next) : cost;
        if (total < least) {
            best = next;
            least = total;
        }
    }
    return best;
}

/* The group under which to show an example: that of the simplest member like it, and if possible
 * one that is about the rule which the example breaks. */
static const fs_group *group_for(const finding *joined, const fs_result *example)
{
    const char *rule = fs_result_rule(example);
    const fs_group *best = NULL;
    int highest = -1;
    for (guint i = 0; i < joined->members->len; i++) {
        const fs_case *next = ((const fs_result *)joined->members->pdata[i])->asked;
        const int score = 2 * (next->operation == example->asked->operation) +
                          (strcmp(next->group->rule, rule) == 0);
        best = score > highest ? next->group : best;
        highest = MAX(highest, score);
    }
    return best;
}

static const fs_case *origin_of(const fs_result *result)
{
    return result->origin != NULL ? result->origin : result->asked;
}

/* A rerun must ask a case that failed. Where shrinking has led away from all of them, to another
 * operation or other operands, the id is made from the first. */
static void give_id(const clustering *j, const finding *joined)
{
    const fs_result *first = joined->members->pdata[0];
    g_autofree char *id = fs_finding_id(first->finding);
    bool is_covered = first->cause != NULL || j->diagnosis->is_sweep;
    for (guint i = 0; !is_covered && i < joined->members->len; i++) {
        is_covered = fs_finding_covers(id, origin_of(joined->members->pdata[i]));
    }
    if (!is_covered) {
        const fs_case *origin = origin_of(first);
        g_autofree char *key =
            origin->route != NULL
                ? g_strdup_printf(":%s@%s+%s", origin->operation->area, origin->route->name, id)
                : g_strdup_printf(":%s+%s", origin->operation->name, id);
        g_free(id);
        id = fs_finding_id(key);
    }
    g_autofree char *whole = g_strconcat(
        j->diagnosis->is_sweep && first->cause == NULL ? FS_DRAWN_PREFIX : "", id, NULL);
    for (guint i = 0; i < joined->members->len; i++) {
        ((fs_result *)joined->members->pdata[i])->finding = keep(j, whole);
    }
}

/* Whether the run has this case as a failure that is not a known one. */
static bool is_new_failure(const clustering *j, const fs_case *one)
{
    for (guint i = 0; i < j->failures->len; i++) {
        const fs_result *result = g_array_index(j->failures, failure, i).result;
        if (result->verdict == FS_KNOWN) {
            break; /* they come last */
        }
        if (strcmp(result->asked->request, one->request) == 0) {
            return true;
        }
    }
    return false;
}

/* Appends to `examples` the finding's shrunk case, if it has one. */
static void add_example(const clustering *j, const finding *joined, GArray *examples)
{
    const fs_result *first = first_member(joined);
    const fs_result *shrunk = joined->example;
    if (j->diagnosis->keeps_new_cases && first->verdict != FS_KNOWN) {
        return;
    }
    if ((shrunk == NULL || (first->cause != NULL && !first->follows)) &&
        may_shrink(j, first, FOR_EXAMPLES)) {
        shrunk = first->follows ? NULL : fs_shrink(j->shrinker, first, false);
    }
    if (shrunk != NULL && !(first->verdict == FS_KNOWN && is_new_failure(j, shrunk->asked))) {
        fs_case *placed = fs_case_copy(j->diagnosis->judge, shrunk->asked);
        placed->group = group_for(joined, shrunk);
        fs_result example = *shrunk;
        example.asked = placed;
        example.verdict = first->verdict == FS_KNOWN ? FS_KNOWN : shrunk->verdict;
        example.cause = first->cause;
        example.finding = first->finding;
        example.weight = 0;
        example.nearest = fs_nearest_pass(j->follow_up, shrunk);
        g_array_append_val(examples, example);
    }
}

void fs_cluster_failures(fs_diagnosis *diagnosis, fs_follow_up *follow_up)
{
    g_autoptr(fs_shrinker) shrinker = fs_shrinker_new(diagnosis, follow_up);
    g_autoptr(GArray) failures = g_array_new(false, false, sizeof(failure));
    g_autoptr(GHashTable) of_group =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) of_variant = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) wider = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(free_finding);
    const clustering j = {diagnosis, follow_up, shrinker, failures, of_group, of_variant,
                          outcomes,  aliases,   wider,    by_id,    findings};
    list_failures(&j);
    shrink_failures(&j);
    alias_combinations(&j);
    find_wider_bugs(&j);
    for (guint i = 0; i < failures->len; i++) {
        assign(&j, &g_array_index(failures, failure, i));
    }
    g_autoptr(GArray) examples = g_array_new(false, false, sizeof(fs_result));
    for (guint i = 0; i < findings->len; i++) {
        give_id(&j, findings->pdata[i]);
        add_example(&j, findings->pdata[i], examples);
    }
    g_array_append_vals(diagnosis->results->kept, examples->data, examples->len);
}
