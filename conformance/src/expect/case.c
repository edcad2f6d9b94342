#include "expect/case.h"

#include "base/text_hash.h"
#include "expect/reference/subject_limits.h"
#include "expect/right_answers.h"
#include "expect/traits.h"

struct fs_judge {
    fs_standard standard;
    fs_reference *reference;
    fs_arena *cases;
    fs_arena *scratch;
    GString *text;
};

typedef struct fs_decision {
    fs_request request;
    const fs_answer *answers[FS_LEVEL_COUNT];
} fs_decision;

fs_judge *fs_judge_new(fs_standard standard)
{
    fs_judge *judge = g_new(fs_judge, 1);
    *judge =
        (fs_judge){standard, fs_reference_new(standard.profile, standard.hash_bits == 31 ? 31 : 61),
                   fs_arena_new(), fs_arena_new(), g_string_new(NULL)};
    fs_reference_declare_hash(judge->reference, standard.declared_hash);
    fs_reference_narrow(judge->reference, standard.widths);
    return judge;
}

void fs_judge_free(fs_judge *judge)
{
    fs_reference_free(judge->reference);
    fs_arena_free(judge->cases);
    fs_arena_free(judge->scratch);
    g_string_free(judge->text, TRUE);
    g_free(judge);
}

void fs_judge_forget(fs_judge *judge)
{
    fs_arena_reset(judge->cases);
}

const fs_standard *fs_judge_standard(const fs_judge *judge)
{
    return &judge->standard;
}

fs_reference *fs_judge_reference(fs_judge *judge)
{
    return judge->reference;
}

fs_arena *fs_case_scratch(const fs_case *one)
{
    fs_arena_reset(one->judge->scratch);
    return one->judge->scratch;
}

/* NULL if the line is malformed. */
static fs_decision *parse(fs_judge *judge, const char *line)
{
    fs_decision *decision = fs_arena_take(judge->cases, sizeof *decision);
    memset(decision->answers, 0, sizeof decision->answers);
    return fs_request_parse(line, judge->cases, &decision->request) == NULL ? decision : NULL;
}

const fs_request *fs_case_request(const fs_case *one)
{
    if (one->decision == NULL) {
        ((fs_case *)one)->decision = parse(one->judge, one->request);
        g_assert(one->decision != NULL);
    }
    return &one->decision->request;
}

const fs_answer *fs_case_answers(const fs_case *one, fs_level level)
{
    fs_judge *judge = one->judge;
    const fs_question question = {&judge->standard, judge->reference, fs_case_request(one),
                                  one->expected, judge->cases};
    const fs_answer **answers = &one->decision->answers[level];
    if (*answers == NULL) {
        *answers = level == FS_LEVEL_STRICT ? fs_strict_answers(&question)
                   : level == FS_LEVEL_DEFAULT
                       ? fs_default_answers(&question)
                       : fs_documented_answers(&question, fs_case_answers(one, FS_LEVEL_DEFAULT));
    }
    return *answers;
}

bool fs_case_can_fail(const fs_case *one)
{
    return one->not_checked == FS_IS_CHECKED && (one->judge->standard.level == FS_LEVEL_STRICT ||
                                                 !(one->operation->flags & FS_STRICT_ONLY));
}

/* A hash of the subject's own must still be equal for equal numbers. */
static bool needs_cpythons_hash(const fs_case *one)
{
    if (one->operation->policy != FS_MATCH_EQUAL_HASH) {
        return one->operation->policy == FS_MATCH_HASH;
    }
    const fs_value *operands = fs_case_request(one)->operands;
    return !fs_numbers_equal(&operands[0], &operands[1]);
}

static bool needs_nan_bits(const fs_case *one)
{
    if (strstr(one->request, "ff") == NULL && strstr(one->expected, "ff") == NULL) {
        return false; /* Every NaN has those digits, so most cases need not be parsed. */
    }
    fs_reply expected;
    fs_reply_parse(one->expected, fs_case_scratch(one), &expected);
    return fs_needs_nan_bits(fs_case_request(one), &expected);
}

static fs_reason reason_not_to_ask(const fs_case *one)
{
    const fs_standard *standard = &one->judge->standard;
    if (fs_since(one->operation, one->route) > pf_profile_minor(standard->profile)) {
        return FS_NO_RIGHT_ANSWER;
    }
    if (fs_features_used(&standard->lacking, one->operation, one->request) ||
        !fs_has_interface(standard, one->operation, one->route)) {
        return FS_NOT_ANNOUNCED;
    }
    if (strcmp(one->expected, "unsupported") == 0) {
        return fs_is_narrow(standard->widths) ? FS_NARROW_NUMBERS : FS_NO_RIGHT_ANSWER;
    }
    if (standard->hash_bits == 0 && needs_cpythons_hash(one)) {
        return FS_OWN_HASH;
    }
    return !standard->keeps_nan_bits && needs_nan_bits(one) ? FS_LOSES_NAN_BITS : FS_IS_CHECKED;
}

static fs_case *keep(fs_case made)
{
    fs_case *kept = fs_arena_take(made.judge->cases, sizeof *kept);
    *kept = made;
    return kept;
}

/* No CPython has the subject's widths or modulus, so there is no recording of these answers. */
static void restate(fs_case *one)
{
    fs_judge *judge = one->judge;
    GString *text = g_string_truncate(judge->text, 0);
    if (judge->standard.declared_hash.modulus != 0 &&
        (one->operation->policy == FS_MATCH_HASH ||
         one->operation->policy == FS_MATCH_EQUAL_HASH) &&
        fs_declared_hash_answer(judge->standard.declared_hash, fs_case_request(one), text)) {
        one->expected = fs_arena_text(judge->cases, text->str);
    }
    if (fs_is_narrow(judge->standard.widths) && strcmp(one->expected, "unsupported") != 0) {
        fs_narrow_answer(judge->reference, fs_case_request(one), one->expected,
                         g_string_truncate(text, 0));
        one->expected = fs_arena_text(judge->cases, text->str);
    }
}

fs_case *fs_case_from_recording(fs_judge *judge, const char *request, const char *recorded,
                                const fs_group *group)
{
    fs_case *one = keep((fs_case){request, recorded, fs_operation_of(request), fs_route_of(request),
                                  group, .judge = judge});
    restate(one);
    one->not_checked = reason_not_to_ask(one);
    return one;
}

fs_case *fs_case_from_reference(fs_judge *judge, const char *line, const fs_group *group)
{
    fs_decision *decision = parse(judge, line);
    if (decision == NULL) {
        return NULL;
    }
    const fs_request *request = &decision->request;
    fs_reference_answer(judge->reference, request, g_string_truncate(judge->text, 0));
    fs_case *one = keep((fs_case){fs_arena_text(judge->cases, line),
                                  fs_arena_text(judge->cases, judge->text->str), request->operation,
                                  request->route, group, .judge = judge, .decision = decision});
    one->not_checked = reason_not_to_ask(one);
    return one;
}

const char *fs_request_in_suite(fs_judge *judge, const char *line)
{
    const fs_operation *operation = fs_operation_of(line);
    if (operation == NULL || fs_is_in_suite(&judge->standard, operation, fs_route_of(line))) {
        return line;
    }
    fs_request request;
    fs_arena_reset(judge->scratch);
    if (!judge->standard.is_c_api || fs_request_parse(line, judge->scratch, &request) != NULL ||
        request.route != NULL) {
        return NULL;
    }
    const fs_route *takers[FS_MAX_ROUTES];
    size_t count = 0;
    for (size_t i = 0; i < fs_route_count; i++) {
        takers[count] = request.route = &fs_routes[i];
        count += request.route->is_c_api && request.route->takes(&request);
    }
    if (count == 0) {
        return NULL;
    }
    request.route = takers[(fs_hash_text(FS_TEXT_HASH_START, line) >> 32) % count];
    fs_put_request(g_string_truncate(judge->text, 0), &request);
    return fs_arena_text(judge->cases, judge->text->str);
}

fs_case *fs_case_to_draw(fs_judge *judge, const char *line, const fs_group *group)
{
    fs_decision *drawn = judge->standard.widths.is_binary32 ? parse(judge, line) : NULL;
    if (drawn == NULL) {
        return fs_case_from_reference(judge, line, group);
    }
    for (size_t i = 0; i < drawn->request.count; i++) {
        fs_value *operand = &drawn->request.operands[i];
        if (operand->kind == FS_FLOAT) {
            operand->real =
                fs_as_stored(fs_single_like(operand->real), judge->standard.widths.last_bits);
        }
    }
    fs_put_request(g_string_truncate(judge->text, 0), &drawn->request);
    return fs_case_from_reference(judge, fs_arena_text(judge->cases, judge->text->str), group);
}

fs_case *fs_case_from_reply(const fs_case *one, const char *reply)
{
    fs_reply parsed;
    if (strcmp(reply, "unsupported") == 0 ||
        fs_reply_parse(reply, fs_case_scratch(one), &parsed) != NULL) {
        return NULL;
    }
    return fs_case_from_recording(one->judge, one->request, fs_arena_text(one->judge->cases, reply),
                                  one->group);
}

fs_case *fs_case_copy(fs_judge *judge, const fs_case *one)
{
    return keep((fs_case){fs_arena_text(judge->cases, one->request),
                          fs_arena_text(judge->cases, one->expected), one->operation, one->route,
                          one->group, one->not_checked, judge, NULL});
}
