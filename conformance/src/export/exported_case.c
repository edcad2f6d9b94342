/* A case as it is exported: its set of right answers, written as the expected one and "traits". */
#include "expect/traits.h"
#include "export/export.h"

static json_t *float_token(double x)
{
    g_autoptr(GString) token = g_string_new(NULL);
    fs_put_float(token, x);
    return json_string(token->str);
}

static void append_to(json_t *traits, const char *key, json_t *item)
{
    if (json_object_get(traits, key) == NULL) {
        json_object_set_new(traits, key, json_array());
    }
    json_array_append_new(json_object_get(traits, key), item);
}

/* What an alternative accepts beside its own reply. */
static json_t *traits_of(const fs_answer *answer)
{
    static const char *const likenesses[] = {"same-digits", "as-short", "json-number", "hex"};
    static const char *const free_parts[] = {
        [FS_ANY_NAN] = "nan", [FS_ANY_PACKED_NAN] = "packed-nan", [FS_NEAR_COMPLEX] = "complex",
        [FS_ANY_INT] = "int", [FS_ANY_EXCEPTION] = "exception",   [FS_ANY_REPLY] = "reply"};
    const fs_interval interval = answer->interval;
    const bool is_range = fs_bits_of(interval.low) != fs_bits_of(interval.high);
    return json_pack(
        "{s:s*, s:o*, s:o*, s:s*}", "free", free_parts[answer->kind], "tolerance",
        answer->kind == FS_NEAR_COMPLEX ? float_token(answer->distance) : NULL, "between",
        is_range ? json_pack("[oo]", float_token(interval.low), float_token(interval.high)) : NULL,
        "numbers", answer->kind == FS_SAME_NUMBERS ? likenesses[answer->likeness] : NULL);
}

/* From the last alternative, which is the expected reply, to the first. */
static void allow(fs_exported_case *exported, const fs_answer *answer)
{
    if (answer->next != NULL) {
        allow(exported, answer->next);
    }
    json_t *traits = traits_of(answer);
    if (answer->next == NULL || (answer->rule == NULL && answer->kind != FS_ANY_REPLY &&
                                 strcmp(answer->reply, exported->expected) == 0)) {
        json_object_update(exported->traits, traits);
    } else if (answer->kind == FS_EXACTLY) {
        append_to(exported->traits, "also", json_string(answer->reply));
    } else {
        json_object_set_new(traits, "reply", json_string(answer->reply));
        append_to(exported->traits, "or", json_incref(traits));
    }
    json_decref(traits);
}

/* A message that holds an address, or varies with the platform, is no part of the expected reply.
 */
static void set_expected(fs_exported_case *exported, const fs_case *one, const fs_answer *answer)
{
    fs_reply reply;
    fs_reply_parse(answer->reply, fs_case_scratch(one), &reply);
    const char *address = strstr(answer->reply, "at\\20;0x");
    const bool is_unsteady =
        reply.form == FS_REPLY_RAISE && (address != NULL || fs_needs_wide_sizes(&reply));
    const char *end = strchr(answer->reply, '\0');
    const char *cut = is_unsteady ? answer->reply + fs_answer_length(answer->reply) : end;
    exported->expected = g_strndup(answer->reply, (size_t)(cut - answer->reply));
    if (is_unsteady) {
        const size_t length = (size_t)((address != NULL ? address : end) - cut - 1);
        json_object_set_new(exported->traits, "message_start", json_stringn(cut + 1, length));
    }
    if (answer->kind == FS_RAISES_EXACTLY && (is_unsteady || reply.count == 0)) {
        json_object_set_new(exported->traits, "exact_type", json_true());
    }
}

static fs_exported_case export_case(const fs_export *export, const fs_case *one)
{
    const fs_answer *answers = fs_case_answers(one, export->level);
    const fs_answer *last = answers;
    while (last->next != NULL) {
        last = last->next;
    }
    GString *python = g_string_new(NULL);
    fs_python_request(python, fs_case_request(one), export->spelling, false);
    fs_exported_case exported = {one->group, one->request, NULL, g_string_free(python, false),
                                 json_object()};
    set_expected(&exported, one, last);
    allow(&exported, answers);
    return exported;
}

static void clear_case(void *element)
{
    fs_exported_case *exported = element;
    g_free(exported->expected);
    g_free(exported->python);
    json_decref(exported->traits);
}

GArray *fs_exported_cases_new(void)
{
    GArray *cases = g_array_new(false, false, sizeof(fs_exported_case));
    g_array_set_clear_func(cases, clear_case);
    return cases;
}

static fs_reason reason_under(fs_judge *judge, const fs_case *one)
{
    fs_judge_forget(judge);
    return fs_case_from_recording(judge, one->request, one->expected, one->group)->not_checked;
}

/* At 31 bits, only the cases that depend on the width are added. */
static bool gather_width(fs_export *export, int hash_bits, const fs_selection *selection,
                         const fs_vectors *vectors, GError **error)
{
    const pf_profile *profile = export->profile;
    const fs_level level = export->level;
    g_autoptr(fs_judge) judge =
        fs_judge_new((fs_standard){profile, level, hash_bits, .keeps_nan_bits = true});
    g_autoptr(fs_judge) own_hash =
        fs_judge_new((fs_standard){profile, level, 0, .keeps_nan_bits = true});
    g_autoptr(fs_judge) loses_nans =
        fs_judge_new((fs_standard){profile, level, hash_bits, .keeps_nan_bits = false});
    g_autoptr(GPtrArray) cases = fs_select_cases(selection, vectors, judge, error);
    for (guint i = 0; cases != NULL && i < cases->len; i++) {
        const fs_case *one = fs_case_at(cases, i);
        const bool any_width = reason_under(own_hash, one) != FS_OWN_HASH;
        const bool is_wanted =
            export->holds_every_case ? one->not_checked == FS_IS_CHECKED : fs_case_can_fail(one);
        if (!is_wanted || (any_width && hash_bits == 31)) {
            continue;
        }
        const fs_exported_case exported = export_case(export, one);
        if (!any_width) {
            json_object_set_new(exported.traits, "hash_bits", json_integer(hash_bits));
        }
        if (reason_under(loses_nans, one) == FS_LOSES_NAN_BITS) {
            json_object_set_new(exported.traits, "nan_bits", json_true());
        }
        g_array_append_val(export->cases, exported);
    }
    return cases != NULL;
}

bool fs_export_gather(fs_export *export, const fs_selection *selection, const fs_vectors *vectors,
                      GError **error)
{
    export->cases = fs_exported_cases_new();
    return gather_width(export, 61, selection, vectors, error) &&
           gather_width(export, 31, selection, vectors, error);
}
