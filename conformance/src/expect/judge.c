#include "expect/judge.h"

#include <math.h>

#include "expect/reference/errata.h"
#include "expect/tolerance.h"
#include "expect/traits.h"

struct fs_judge {
    fs_standard standard;
    fs_reference *reference;
    fs_arena *arena;
    GString *left;
    GString *right;
};

fs_judge *fs_judge_new(fs_standard standard)
{
    fs_judge *judge = g_new(fs_judge, 1);
    *judge =
        (fs_judge){standard, fs_reference_new(standard.profile, standard.hash_bits == 31 ? 31 : 61),
                   fs_arena_new(), g_string_new(NULL), g_string_new(NULL)};
    fs_reference_declare_hash(judge->reference, standard.declared_hash);
    fs_reference_narrow(judge->reference, standard.widths);
    return judge;
}

void fs_judge_free(fs_judge *judge)
{
    fs_reference_free(judge->reference);
    fs_arena_free(judge->arena);
    g_string_free(judge->left, TRUE);
    g_string_free(judge->right, TRUE);
    g_free(judge);
}

const fs_standard *fs_judge_standard(const fs_judge *judge)
{
    return &judge->standard;
}

fs_reference *fs_judge_reference(fs_judge *judge)
{
    return judge->reference;
}

/* Starts afresh in the arena. */
static bool parse_case(fs_judge *judge, const char *request_text, const char *reply_text,
                       fs_request *request, fs_reply *reply)
{
    fs_arena_reset(judge->arena);
    return fs_request_parse(request_text, judge->arena, request) == NULL &&
           fs_reply_parse(reply_text, judge->arena, reply) == NULL;
}

bool fs_judge_applies(fs_judge *judge, const char *request, const char *expected)
{
    const fs_standard *standard = &judge->standard;
    const fs_operation *operation = fs_operation_of(request);
    if (expected[0] == 'u' || operation->since > pf_profile_minor(standard->profile) ||
        ((operation->flags & FS_STRICT_ONLY) && !standard->strict) ||
        fs_features_used(&standard->lacking, operation, request)) {
        return false;
    }
    const bool own_hash = standard->hash_bits == 0 && (operation->policy == FS_MATCH_HASH ||
                                                       operation->policy == FS_MATCH_EQUAL_HASH);
    if (standard->keeps_nan_bits && !own_hash) {
        return true;
    }
    fs_request parsed;
    fs_reply reply;
    if (!parse_case(judge, request, expected, &parsed, &reply) ||
        (own_hash && (operation->policy == FS_MATCH_HASH ||
                      !fs_numbers_equal(&parsed.operands[0], &parsed.operands[1])))) {
        return false;
    }
    return standard->keeps_nan_bits || !fs_needs_nan_bits(&parsed, &reply);
}

static bool same_values(fs_judge *judge, const fs_reply *expected, const fs_reply *actual)
{
    fs_put_reply(g_string_truncate(judge->left, 0), expected);
    fs_put_reply(g_string_truncate(judge->right, 0), actual);
    return g_string_equal(judge->left, judge->right);
}

static bool says_absent(const fs_reply *reply)
{
    static const char *const absent[] = {"AttributeError",      "NameError",
                                         "NotImplementedError", "ImportError",
                                         "ModuleNotFoundError", NULL};
    return reply->form == FS_REPLY_UNSUPPORTED ||
           (reply->form == FS_REPLY_RAISE && g_strv_contains(absent, reply->exception));
}

/* Edition 1 failed a subclass, and its baselines list those failures. */
static bool raises_subclass(const fs_standard *standard, const fs_reply *expected,
                            const fs_reply *actual)
{
    if (standard->strict || standard->edition == 1 || expected->form != FS_REPLY_RAISE ||
        actual->form != FS_REPLY_RAISE) {
        return false;
    }
    g_auto(GStrv) bases = g_strsplit(actual->bases, "<", -1);
    return g_strv_contains((const char *const *)bases, expected->exception);
}

static bool is_near_enough(const fs_request *request, const fs_value *expected,
                           const fs_value *actual)
{
    const fs_policy policy = request->operation->policy;
    if (policy == FS_MATCH_INEXACT) {
        return expected->kind == FS_FLOAT && actual->kind == FS_FLOAT && isfinite(expected->real) &&
               fs_interval_holds(fs_allowed_results(request, expected->real), actual->real);
    }
    return policy == FS_MATCH_POWER && fs_powers_agree(request, expected, actual);
}

static fs_fault compare(fs_judge *judge, const fs_request *request, const fs_reply *expected,
                        const fs_reply *actual)
{
    if (same_values(judge, expected, actual) ||
        raises_subclass(&judge->standard, expected, actual)) {
        return FS_NO_FAULT;
    }
    if (says_absent(actual)) {
        return FS_MISSING;
    }
    if (actual->form == FS_REPLY_RAISE) {
        if (expected->form != FS_REPLY_RAISE ||
            strcmp(expected->exception, actual->exception) != 0) {
            return FS_WRONG_EXCEPTION;
        }
        return judge->standard.strict && expected->count > 0 ? FS_WORDING : FS_NO_FAULT;
    }
    return expected->form == FS_REPLY_OK && expected->count == 1 && actual->count == 1 &&
                   is_near_enough(request, &expected->values[0], &actual->values[0])
               ? FS_NO_FAULT
               : FS_WRONG_VALUE;
}

static bool matches_text(fs_judge *judge, const fs_request *request, const char *text,
                         const fs_reply *actual)
{
    fs_reply reply;
    fs_reply_parse(text, judge->arena, &reply);
    fs_settle(&judge->standard, request, judge->arena, &reply);
    return compare(judge, request, &reply, actual) == FS_NO_FAULT;
}

/* The expectation may be either the release's answer or the right one, and so may the reply. */
static bool is_excused(fs_judge *judge, const fs_request *request, const fs_reply *expected,
                       const fs_reply *actual)
{
    g_autoptr(GString) wrong = g_string_new(NULL);
    if (fs_erratum_answer(judge->reference, request, wrong) == NULL) {
        return false;
    }
    g_autoptr(GString) right = g_string_new(NULL);
    fs_reference_answer(judge->reference, request, right);
    return (matches_text(judge, request, wrong->str, expected) &&
            matches_text(judge, request, right->str, actual)) ||
           (matches_text(judge, request, right->str, expected) &&
            matches_text(judge, request, wrong->str, actual));
}

fs_fault fs_judge_reply(fs_judge *judge, const char *request, const char *expected,
                        const char *actual)
{
    if (strcmp(expected, actual) == 0) {
        return FS_NO_FAULT;
    }
    fs_request parsed;
    fs_reply wanted;
    fs_reply given;
    if (!parse_case(judge, request, expected, &parsed, &wanted) ||
        fs_reply_parse(actual, judge->arena, &given) != NULL) {
        return FS_WRONG_VALUE;
    }
    fs_settle(&judge->standard, &parsed, judge->arena, &wanted);
    fs_settle(&judge->standard, &parsed, judge->arena, &given);
    const fs_fault fault = compare(judge, &parsed, &wanted, &given);
    return fault == FS_WRONG_VALUE && is_excused(judge, &parsed, &wanted, &given) ? FS_NO_FAULT
                                                                                  : fault;
}

void fs_judge_settle(fs_judge *judge, const char *request, const char *reply, GString *settled)
{
    fs_request parsed;
    fs_reply given;
    if (parse_case(judge, request, reply, &parsed, &given)) {
        fs_settle(&judge->standard, &parsed, judge->arena, &given);
        fs_put_reply(settled, &given);
    } else {
        fs_put_word(settled, reply);
    }
}

uint64_t fs_ulps_between(double x, double y)
{
    if (isnan(x) || isnan(y)) {
        return UINT64_MAX;
    }
    const uint64_t a = fs_bits_of(fabs(x));
    const uint64_t b = fs_bits_of(fabs(y));
    return !signbit(x) != !signbit(y) ? a + b : MAX(a, b) - MIN(a, b);
}
