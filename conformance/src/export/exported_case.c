/* A case as it is exported: its set of right answers, written as the expected one and "traits". */
#include "expect/traits.h"
#include "export/export.h"

static json_t *float_token(double x)
{
    g_autoptr(GString) token = g_string_new(NULL);
    fs_put_float(token, x);
    return json_string(token->str);
}

static void allow_also(json_t *traits, const char *reply)
{
    if (json_object_get(traits, "also") == NULL) {
        json_object_set_new(traits, "also", json_array());
    }
    json_array_append_new(json_object_get(traits, "also"), json_string(reply));
}

static void allow(json_t *traits, const fs_answer *answer, const char *expected)
{
    static const char *const free_parts[] = {[FS_ANY_NAN] = "nan",
                                             [FS_ANY_PACKED_NAN] = "packed-nan",
                                             [FS_NEAR_COMPLEX] = "complex",
                                             [FS_ANY_INT] = "int",
                                             [FS_ANY_REPLY] = NULL};
    const fs_interval interval = answer->interval;
    if (strcmp(answer->reply, expected) != 0) {
        allow_also(traits, answer->reply);
    } else if (free_parts[answer->kind] != NULL && json_object_get(traits, "free") == NULL) {
        json_object_set_new(traits, "free", json_string(free_parts[answer->kind]));
    }
    if (answer->kind == FS_NEAR_COMPLEX) {
        json_object_set_new(traits, "tolerance", float_token(answer->distance));
    }
    if (answer->kind == FS_BETWEEN && fs_bits_of(interval.low) != fs_bits_of(interval.high)) {
        json_object_set_new(
            traits, "between",
            json_pack("[oo]", float_token(interval.low), float_token(interval.high)));
    }
}

/* A message that holds an address, or varies with the platform, cannot be written down. */
static char *expected_reply(const fs_case *one, const fs_answer *answers)
{
    while (answers->next != NULL) {
        answers = answers->next;
    }
    fs_reply reply;
    fs_reply_parse(answers->reply, fs_case_scratch(one), &reply);
    const bool is_unsteady = reply.form == FS_REPLY_RAISE &&
                             (strstr(answers->reply, "at\\20;0x") || fs_needs_wide_sizes(&reply));
    return g_strndup(answers->reply,
                     is_unsteady ? fs_answer_length(answers->reply) : strlen(answers->reply));
}

static fs_exported_case export_case(const fs_export *export, const fs_case *one)
{
    const fs_answer *answers = fs_case_answers(one, export->level);
    GString *python = g_string_new(NULL);
    fs_python_request(python, fs_case_request(one), export->spelling, false);
    const fs_exported_case exported = {one->group, one->request, expected_reply(one, answers),
                                       g_string_free(python, false), json_object()};
    for (; answers != NULL && !g_str_has_prefix(exported.expected, "raise");
         answers = answers->next) {
        allow(exported.traits, answers, exported.expected);
    }
    return exported;
}

static void clear_case(void *element)
{
    fs_exported_case *exported = element;
    g_free(exported->expected);
    g_free(exported->python);
    json_decref(exported->traits);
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
    export->cases = g_array_new(false, false, sizeof(fs_exported_case));
    g_array_set_clear_func(export->cases, clear_case);
    return gather_width(export, 61, selection, vectors, error) &&
           gather_width(export, 31, selection, vectors, error);
}
