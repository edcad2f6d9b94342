#include "expect/right_answers.h"

#include <math.h>

#include "expect/reference/errata.h"
#include "expect/traits.h"

/* A set that is being made. */
typedef struct gathering {
    const fs_question *question;
    bool is_strict;
    const fs_answer *answers;
    GString *text;
} gathering;

static void add_as(gathering *g, fs_answer answer, const fs_reply *member)
{
    fs_put_reply(g_string_truncate(g->text, 0), member);
    answer.reply = g->text->str;
    g->answers = fs_answers_with(g->question->arena, answer, g->answers);
}

static void add(gathering *g, fs_answer_kind kind, const fs_reply *member)
{
    add_as(g, (fs_answer){.kind = kind}, member);
}

static void add_text(gathering *g, fs_answer_kind kind, fs_reply reply, const char *text)
{
    reply.values[0].text = (fs_text){text, strlen(text)};
    add(g, kind, &reply);
}

static void add_exception(gathering *g, fs_reply *reply)
{
    reply->count = g->is_strict ? reply->count : 0;
    fs_settle_message(g->question->request, g->question->arena, reply);
    add(g, g->is_strict ? FS_RAISES_EXACTLY : FS_RAISES, reply);
    /* A hash of 31 bits goes with sizes of 32, in which such a precision cannot even be read. */
    if (g->question->standard->hash_bits == 31 && fs_needs_wide_sizes(reply)) {
        add_text(g, FS_RAISES_EXACTLY, *reply, "Too many decimal digits in format string");
    }
}

/* The exact power is right too, unless a user's vector expects what CPython does not give. */
static void add_complex_powers(gathering *g, fs_reply reply)
{
    const fs_question *question = g->question;
    const fs_value *power = &reply.values[0];
    add_as(g, (fs_answer){FS_NEAR_COMPLEX, .distance = fs_complex_tolerance(power)}, &reply);
    fs_reference_answer(question->reference, question->request, g_string_truncate(g->text, 0));
    if (g_str_has_prefix(g->text->str, "ok c:") &&
        fs_answers_hold(g->answers, question->request, g->text->str, question->arena)) {
        reply.values[0] = fs_exact_complex_power(question->request);
        add_as(g, (fs_answer){FS_NEAR_COMPLEX, .distance = fs_complex_tolerance(power)}, &reply);
    }
}

static void add_near_powers(gathering *g, const fs_reply *reply)
{
    const fs_request *request = g->question->request;
    const fs_value *power = &reply->values[0];
    if (power->kind == FS_COMPLEX && fs_has_ordinary_operands(request)) {
        add_complex_powers(g, *reply);
    }
    if (power->kind != FS_FLOAT || !fs_is_inexact_power(request)) {
        return;
    }
    for (int side = 1; side >= -1; side -= 2) {
        fs_reply near = *reply;
        near.values[0].real = nextafter(power->real, side * HUGE_VAL);
        if (isfinite(near.values[0].real) &&
            !signbit(near.values[0].real) == !signbit(power->real)) {
            add(g, FS_EXACTLY, &near);
        }
    }
}

/* What the platform may choose, beyond the bits of a NaN. */
static void add_variants(gathering *g, const fs_reply *reply)
{
    const fs_request *request = g->question->request;
    const fs_value *first = &reply->values[0];
    switch (request->operation->policy) {
    case FS_MATCH_POWER:
        add_near_powers(g, reply);
        break;
    case FS_MATCH_INEXACT:
        if (first->kind == FS_FLOAT && isfinite(first->real)) {
            add_as(g, (fs_answer){FS_BETWEEN, .interval = fs_allowed_results(request, first->real)},
                   reply);
        }
        break;
    case FS_MATCH_HASH:
        if (first->kind == FS_INT && fs_hashes_by_identity(g->question->standard, request)) {
            add(g, FS_ANY_INT, reply);
        }
        break;
    case FS_MATCH_PACKED:
        if (fs_nans_are_free(request, g->is_strict) && fs_is_packed_nan(request, first)) {
            add(g, FS_ANY_PACKED_NAN, reply);
        }
        break;
    case FS_MATCH_BYTE_ORDER:
        if (first->kind == FS_STR && strcmp(first->text.bytes, FS_LITTLE_ENDIAN_FORMAT) == 0) {
            add_text(g, FS_EXACTLY, *reply, FS_BIG_ENDIAN_FORMAT);
        }
        break;
    default:
        break;
    }
}

static void add_reply(gathering *g, const char *text)
{
    const fs_question *question = g->question;
    fs_standard standard = *question->standard;
    standard.level = g->is_strict ? FS_LEVEL_STRICT : FS_LEVEL_DEFAULT;
    fs_reply reply;
    fs_reply_parse(text, question->arena, &reply);
    if (reply.form == FS_REPLY_RAISE) {
        add_exception(g, &reply);
        return;
    }
    fs_settle(&standard, question->request, question->arena, &reply);
    const bool has_free_nan = fs_nans_are_free(question->request, g->is_strict) &&
                              fs_settle_nans(reply.values, reply.count);
    add(g, has_free_nan ? FS_ANY_NAN : FS_EXACTLY, &reply);
    if (reply.count == 1) {
        add_variants(g, &reply);
    }
}

/* Where a release of CPython is wrong, both its answer and the right one pass. The expected reply
 * may be either: a vector has the first, and the reference the second. */
static void add_erratum(gathering *g)
{
    const fs_question *question = g->question;
    g_autoptr(GString) wrong = g_string_new(NULL);
    if (fs_erratum_answer(question->reference, question->request, wrong) == NULL) {
        return;
    }
    g_autoptr(GString) right = g_string_new(NULL);
    fs_reference_answer(question->reference, question->request, right);
    if (fs_answers_hold(g->answers, question->request, wrong->str, question->arena)) {
        add_reply(g, right->str);
    } else if (fs_answers_hold(g->answers, question->request, right->str, question->arena)) {
        add_reply(g, wrong->str);
    }
}

static const fs_answer *gather(const fs_question *question, bool is_strict)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gathering g = {question, is_strict, NULL, text};
    add_reply(&g, question->expected);
    add_erratum(&g);
    return g.answers;
}

const fs_answer *fs_strict_answers(const fs_question *question)
{
    return gather(question, true);
}

const fs_answer *fs_default_answers(const fs_question *question)
{
    const fs_answer *answers = gather(question, false);
    const fs_answer any = {FS_ANY_REPLY, .reply = question->expected};
    return question->request->operation->flags & FS_STRICT_ONLY
               ? fs_answers_with(question->arena, any, answers)
               : answers;
}
