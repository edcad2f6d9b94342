/* An exported case carries the platform traits that it allows. They are found by putting other
 * replies to the judge, so that the rules stand in one place. */
#include <math.h>

#include "check/cases.h"
#include "expect/reference/errata.h"
#include "expect/tolerance.h"
#include "expect/traits.h"
#include "export/export.h"

typedef struct inquiry {
    fs_judge *judge;
    const fs_case *asked;
    fs_request request;
    fs_reply expected;
    json_t *traits;
} inquiry;

static bool accepts_text(const inquiry *q, const char *reply)
{
    return fs_judge_reply(q->judge, q->asked->request, q->asked->expected, reply) == FS_NO_FAULT;
}

/* Whether the expected reply still passes with this in place of its first value. */
static bool accepts(const inquiry *q, fs_value first)
{
    fs_reply changed = q->expected;
    changed.values[0] = first;
    g_autoptr(GString) reply = g_string_new(NULL);
    fs_put_reply(reply, &changed);
    return accepts_text(q, reply->str);
}

static void offer(const inquiry *q, const char *reply)
{
    if (strcmp(reply, q->asked->expected) != 0 && accepts_text(q, reply)) {
        if (json_object_get(q->traits, "also") == NULL) {
            json_object_set_new(q->traits, "also", json_array());
        }
        json_array_append_new(json_object_get(q->traits, "also"), json_string(reply));
    }
}

static void offer_other_answers(const inquiry *q)
{
    g_autoptr(GString) reply = g_string_new(NULL);
    fs_reference *reference = fs_judge_reference(q->judge);
    if (fs_erratum_answer(reference, &q->request, reply) != NULL) {
        offer(q, reply->str);
        fs_reference_answer(reference, &q->request, g_string_truncate(reply, 0));
        offer(q, reply->str);
    }
    const fs_policy policy = q->request.operation->policy;
    const fs_value *first = &q->expected.values[0];
    if (policy == FS_MATCH_BYTE_ORDER) {
        offer(q, "ok s:IEEE,\\20;big-endian");
    } else if (policy == FS_MATCH_POWER && first->kind == FS_FLOAT && isfinite(first->real)) {
        for (int side = -1; side <= 1; side += 2) {
            fs_put_float(g_string_assign(reply, "ok"), nextafter(first->real, side * HUGE_VAL));
            offer(q, reply->str);
        }
    }
}

static void offer_interval(const inquiry *q)
{
    const fs_value *first = &q->expected.values[0];
    if (q->request.operation->policy != FS_MATCH_INEXACT || first->kind != FS_FLOAT ||
        !isfinite(first->real)) {
        return;
    }
    const fs_interval allowed = fs_allowed_results(&q->request, first->real);
    g_autoptr(GString) low = g_string_new(NULL);
    g_autoptr(GString) high = g_string_new(NULL);
    fs_put_float(low, allowed.low);
    fs_put_float(high, allowed.high);
    if (!g_string_equal(low, high)) {
        json_object_set_new(q->traits, "between", json_pack("[ss]", low->str, high->str));
    }
}

static bool nans_are_free(const inquiry *q)
{
    fs_reply changed = q->expected;
    bool has_nan = false;
    for (fs_value *value = changed.values; value < changed.values + changed.count; value++) {
        has_nan |= isnan(value->real) || isnan(value->imag);
        value->real = isnan(value->real) ? -value->real : value->real;
        value->imag = isnan(value->imag) ? -value->imag : value->imag;
    }
    g_autoptr(GString) reply = g_string_new(NULL);
    fs_put_reply(reply, &changed);
    return has_nan && accepts_text(q, reply->str);
}

/* The lowest bit of a payload is in the first byte or the last. */
static bool packed_nan_is_free(const inquiry *q, fs_value packed)
{
    g_autoptr(GString) bytes = g_string_new_len(packed.text.bytes, (gssize)packed.text.length);
    packed.text.bytes = bytes->str;
    bytes->str[q->request.operands[0].text.bytes[0] == '<' ? 0 : bytes->len - 1] ^= 1;
    return accepts(q, packed);
}

static const char *free_part(const inquiry *q)
{
    fs_value first = q->expected.values[0];
    if (nans_are_free(q)) {
        return "nan";
    }
    if (first.kind == FS_BYTES && first.text.length > 0 &&
        q->request.operation->policy == FS_MATCH_PACKED) {
        return packed_nan_is_free(q, first) ? "packed-nan" : NULL;
    }
    if (q->request.operation->policy == FS_MATCH_HASH) {
        return accepts_text(q, "ok i:1") && accepts_text(q, "ok i:2") ? "int" : NULL;
    }
    if (first.kind != FS_COMPLEX) {
        return NULL;
    }
    g_autoptr(GString) tolerance = g_string_new(NULL);
    fs_put_float(tolerance, fs_complex_tolerance(&first));
    first.real = nextafter(first.real, first.real > 0 ? 0 : 1);
    if (!accepts(q, first)) {
        return NULL;
    }
    json_object_set_new(q->traits, "tolerance", json_string(tolerance->str));
    return "complex";
}

static fs_exported_case export_case(fs_judge *judge, const fs_case *asked, fs_spelling spelling)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    inquiry q = {judge, asked, .traits = json_object()};
    fs_request_parse(asked->request, arena, &q.request);
    fs_reply_parse(asked->expected, arena, &q.expected);
    fs_settle(fs_judge_standard(judge), &q.request, arena, &q.expected);
    if (q.expected.form == FS_REPLY_RAISE) {
        /* A message that holds an address, or varies with the platform, cannot be written down. */
        if (!fs_judge_standard(judge)->strict || strstr(asked->expected, "at\\20;0x") != NULL ||
            fs_needs_wide_sizes(&q.expected)) {
            q.expected.count = 0;
        }
    } else if (q.expected.count > 0) {
        offer_other_answers(&q);
        offer_interval(&q);
        const char *part = free_part(&q);
        if (part != NULL) {
            json_object_set_new(q.traits, "free", json_string(part));
        }
    }
    GString *expected = g_string_new(NULL);
    GString *python = g_string_new(NULL);
    fs_put_reply(expected, &q.expected);
    fs_python_request(python, &q.request, spelling, false);
    return (fs_exported_case){asked->group, asked->request, g_string_free(expected, false),
                              g_string_free(python, false), q.traits};
}

static void clear_case(void *element)
{
    fs_exported_case *exported = element;
    g_free(exported->expected);
    g_free(exported->python);
    json_decref(exported->traits);
}

/* At 31 bits, only the cases that depend on the width are added. */
static bool gather_width(fs_export *export, int hash_bits, const fs_settings *settings,
                         const fs_vectors *vectors, GError **error)
{
    const pf_profile *profile = export->profile;
    const bool strict = export->strict;
    g_autoptr(fs_judge) judge =
        fs_judge_new((fs_standard){profile, strict, hash_bits, .keeps_nan_bits = true});
    g_autoptr(fs_judge) own_hash =
        fs_judge_new((fs_standard){profile, strict, 0, .keeps_nan_bits = true});
    g_autoptr(fs_judge) loses_nans =
        fs_judge_new((fs_standard){profile, strict, hash_bits, .keeps_nan_bits = false});
    g_autoptr(GArray) cases = fs_select_cases(settings, vectors, judge, error);
    for (guint i = 0; cases != NULL && i < cases->len; i++) {
        const fs_case *asked = &g_array_index(cases, fs_case, i);
        const bool any_width = fs_judge_applies(own_hash, asked->request, asked->expected);
        if (any_width && hash_bits == 31) {
            continue;
        }
        const fs_exported_case exported = export_case(judge, asked, export->spelling);
        if (!any_width) {
            json_object_set_new(exported.traits, "hash_bits", json_integer(hash_bits));
        }
        if (!fs_judge_applies(loses_nans, asked->request, asked->expected)) {
            json_object_set_new(exported.traits, "nan_bits", json_true());
        }
        g_array_append_val(export->cases, exported);
    }
    return cases != NULL;
}

bool fs_export_gather(fs_export *export, const fs_settings *settings, const fs_vectors *vectors,
                      GError **error)
{
    export->cases = g_array_new(false, false, sizeof(fs_exported_case));
    g_array_set_clear_func(export->cases, clear_case);
    if (!gather_width(export, 61, settings, vectors, error)) {
        return false;
    }
    /* The only error is an empty selection, and a user's vectors need not have both widths. */
    gather_width(export, 31, settings, vectors, NULL);
    return true;
}
