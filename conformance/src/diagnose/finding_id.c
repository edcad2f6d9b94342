/* The id of a finding with a cause is the name of the cause. Any other is AREA-CODE, and the code
 * is made of these letters: two for the operation or the route, one for each thing that a case
 * needs, three for the whole key, and one that checks the rest, so that a typing error is refused.
 */
#include "diagnose/finding_id.h"

#include "base/files.h"
#include "base/text_hash.h"
#include "cases/selection.h"
#include "diagnose/pitfalls/trial.h"

enum { OF_PLACE = 2, OF_KEY = 3 };

/* What a case may need besides operand features. */
#define SHOULD_RETURN (UINT32_C(1) << 29)
#define SHOULD_RAISE (UINT32_C(1) << 30)
#define ONLY_STRICT (UINT32_C(1) << 31)

static const char letters[] = "0123456789abcdefghjkmnpqrstvwxyz";

/* The word in place of an area, where a sanitizer's stack is all that the cases share. */
static const char anywhere[] = "crash";

static void put_hash(char *code, const char *text, size_t length, int count)
{
    g_autofree char *part = g_strndup(text, length);
    const uint64_t hash = fs_hash_text(FS_TEXT_HASH_START, part) * UINT64_C(0x9e3779b97f4a7c15);
    for (int i = 0; i < count; i++) {
        code[i] = letters[hash >> (59 - 5 * i) & 31];
    }
}

static void append_hash(GString *id, const char *text, size_t length, int count)
{
    char code[OF_KEY];
    put_hash(code, text, length, count);
    g_string_append_len(id, code, count);
}

/* The symptom is as fs_put_symptom writes it. */
static uint32_t needs_of(const char *fault, const char *symptom)
{
    const bool is_wording = strcmp(fault, fs_fault_names[FS_WORDING]) == 0;
    const bool should_raise =
        is_wording || g_str_has_prefix(symptom, "no-") || strstr(symptom, "-for-") != NULL;
    const bool should_return = g_str_has_prefix(fault, "wrong-") && *symptom != '\0' &&
                               !g_regex_match_simple("^(garbled|at-)", symptom, 0, 0);
    return (is_wording ? ONLY_STRICT : 0) | (should_raise    ? SHOULD_RAISE
                                             : should_return ? SHOULD_RETURN
                                                             : 0);
}

/* A key is cause:NAME, FAULT:AREA@ROUTE or FAULT:OPERATION:SYMPTOM, and then +NAME for each need.
 */
char *fs_finding_id(const char *key)
{
    if (strchr(key, ':') == NULL || g_str_has_prefix(key, "cause:")) {
        return g_strdup(strchr(key, ':') != NULL ? key + strlen("cause:") : key);
    }
    g_auto(GStrv) terms = g_strsplit(key, "+", -1);
    g_auto(GStrv) parts = g_strsplit(terms[0], ":", 3);
    const char *place = parts[0] != NULL && parts[1] != NULL ? parts[1] : "";
    uint32_t needs = *place != '\0' ? needs_of(parts[0], parts[2] != NULL ? parts[2] : "") : 0;
    for (char **name = terms + 1; *name != NULL; name++) {
        needs |= fs_operand_feature_named(*name);
    }
    const char *route = strchr(place, '@');
    const fs_operation *operation = fs_operation_of(place);
    GString *id = route != NULL ? g_string_new_len(place, route - place)
                                : g_string_new(operation != NULL ? operation->area : anywhere);
    place = route != NULL ? route : place;
    append_hash(g_string_append_c(id, '-'), place, strlen(place), OF_PLACE);
    for (int bit = 0; bit < 32; bit++) {
        g_string_append_len(id, &letters[bit], needs >> bit & 1);
    }
    append_hash(id, key, strlen(key), OF_KEY);
    append_hash(id, id->str, id->len, 1);
    return g_string_free(id, FALSE);
}

/* What an id without a cause says. */
typedef struct scope {
    const char *area;
    size_t area_length;
    const char *place;
    uint32_t needs;
} scope;

static bool read_id(const char *id, scope *read)
{
    const char *code = strchr(id, '-');
    if (code == NULL || strlen(++code) <= OF_PLACE + OF_KEY ||
        code[strspn(code, letters)] != '\0') {
        return false;
    }
    *read = (scope){id, (size_t)(code - 1 - id), code, 0};
    for (const char *at = code + OF_PLACE; at[OF_KEY + 1] != '\0'; at++) {
        read->needs |= UINT32_C(1) << (strchr(letters, *at) - letters);
    }
    char check = 0;
    put_hash(&check, id, strlen(id) - 1, 1);
    return check == id[strlen(id) - 1];
}

fs_operand_features fs_finding_needs(const char *id)
{
    scope read;
    id += g_str_has_prefix(id, FS_DRAWN_PREFIX) ? strlen(FS_DRAWN_PREFIX) : 0;
    return read_id(id, &read) ? read.needs & (SHOULD_RETURN - 1) : 0;
}

static bool is_within(const fs_case *one, const void *context)
{
    const scope *s = context;
    if (strncmp(s->area, one->operation->area, s->area_length) != 0) {
        return g_str_has_prefix(s->area, anywhere);
    }
    const char *name = one->request + (one->route != NULL ? strlen(one->operation->name) : 0);
    char place[OF_PLACE];
    put_hash(place, name, strcspn(name, " "), OF_PLACE);
    if (one->route != NULL && one->route->is_c_api && memcmp(place, s->place, OF_PLACE) != 0) {
        put_hash(place, one->operation->name, strlen(one->operation->name), OF_PLACE);
    }
    return memcmp(place, s->place, OF_PLACE) == 0 &&
           (s->needs & ~(ONLY_STRICT | (*one->expected == 'r' ? SHOULD_RAISE : SHOULD_RETURN) |
                         fs_operand_features_of(fs_case_request(one)))) == 0;
}

bool fs_finding_covers(const char *id, const fs_case *one)
{
    scope read;
    return read_id(id, &read) && is_within(one, &read);
}

static bool mark_case(guint index, G_GNUC_UNUSED const char *answer, void *marks)
{
    ((bool *)marks)[index] = true;
    return true;
}

/* The cases of a cause are those that its mistake gets wrong. */
static void keep_cases_of_cause(const char *name, GPtrArray *cases)
{
    g_autoptr(fs_trial) trial = fs_trial_new();
    for (guint i = 0; i < cases->len; i++) {
        if (fs_case_can_fail(fs_case_at(cases, i))) {
            fs_trial_add(trial, fs_case_at(cases, i), i);
        }
    }
    g_autofree bool *marks = g_new0(bool, cases->len);
    const fs_pitfall *pitfall = NULL;
    for (size_t i = 0; (pitfall = fs_pitfall_at(i)) != NULL; i++) {
        if (strcmp(pitfall->name, name) == 0 || g_strcmp0(pitfall->together, name) == 0) {
            fs_trial_run(trial, pitfall, mark_case, marks);
        }
    }
    guint kept = 0;
    for (guint i = 0; i < cases->len; i++) {
        cases->pdata[kept] = cases->pdata[i];
        kept += marks[i];
    }
    g_ptr_array_set_size(cases, (gint)kept);
}

bool fs_keep_finding_cases(const char *id, GPtrArray *cases, GError **error)
{
    g_autofree char *shown = fs_printable(id, strlen(id), 80);
    scope read;
    if (fs_cause_find(id) != NULL) {
        keep_cases_of_cause(id, cases);
    } else if (g_str_has_prefix(id, FS_DRAWN_PREFIX)) {
        return fs_fail(error,
                       "%s was found by sweep or fuzz, and may be in no recorded case. Save it "
                       "with --format vectors, and check that file with run --vectors FILE",
                       shown);
    } else if (!read_id(id, &read)) {
        return fs_fail(error, "there is no finding %s; copy the id from a report", shown);
    } else if ((read.needs & ONLY_STRICT) && cases->len > 0 &&
               fs_judge_standard(fs_case_at(cases, 0)->judge)->level != FS_LEVEL_STRICT) {
        return fs_fail(error, "%s is about the wording of a message, so it needs --strict", shown);
    } else {
        fs_keep_cases(cases, is_within, &read);
    }
    return cases->len > 0 ||
           fs_fail(error,
                   "nothing to check: the finding %s has no case here; give the options of the "
                   "run that found it",
                   shown);
}
