/* The answers that only --documented accepts. Each area's file says which those are. */
#include "expect/right_answers.h"
#include "expect/rules/areas.h"
#include "expect/traits.h"
#include "protocol/route.h"

static void allow_as(const fs_view *v, fs_answer answer, const fs_reply *member)
{
    g_autoptr(GString) line = g_string_new(NULL);
    fs_put_reply(line, member);
    answer.reply = line->str;
    *v->leeway = fs_answers_with(v->arena, answer, *v->leeway);
}

void fs_allow(const fs_view *v, const char *rule, const char *reply)
{
    fs_reply parsed;
    fs_reply_parse(reply, v->arena, &parsed);
    fs_allow_reply(v, rule, &parsed);
}

void fs_allow_exception(const fs_view *v, const char *rule)
{
    const fs_reply member = {FS_REPLY_RAISE, .exception = "Exception"};
    allow_as(v, (fs_answer){FS_ANY_EXCEPTION, .rule = rule}, &member);
}

void fs_allow_anything(const fs_view *v, const char *rule)
{
    allow_as(v, (fs_answer){FS_ANY_REPLY, .rule = rule}, v->expected);
}

void fs_allow_reply(const fs_view *v, const char *rule, const fs_reply *reply)
{
    fs_reply member = *reply;
    member.count = member.form == FS_REPLY_OK ? member.count : 0;
    const fs_answer_kind kind = member.form == FS_REPLY_RAISE                 ? FS_RAISES
                                : fs_settle_nans(member.values, member.count) ? FS_ANY_NAN
                                                                              : FS_EXACTLY;
    if (member.form != FS_REPLY_UNSUPPORTED &&
        (kind == FS_ANY_NAN || !fs_same_reply(v->expected, &member))) {
        allow_as(v, (fs_answer){kind, .rule = rule}, &member);
    }
}

void fs_allow_value(const fs_view *v, const char *rule, fs_value value)
{
    fs_allow_reply(v, rule, &(fs_reply){FS_REPLY_OK, .count = 1, .values = {value}});
}

void fs_allow_float(const fs_view *v, const char *rule, double x)
{
    fs_allow_value(v, rule, fs_as_value(x));
}

void fs_allow_either_truth(const fs_view *v, const char *rule)
{
    fs_allow(v, rule, "ok b:0");
    fs_allow(v, rule, "ok b:1");
}

void fs_allow_other_zero(const fs_view *v, const char *rule)
{
    if (v->result == 0) {
        fs_allow_float(v, rule, -v->result);
    }
}

void fs_allow_between(const fs_view *v, const char *rule, double low, double high)
{
    const fs_interval finite = {fmax(low, -DBL_MAX), fmin(high, DBL_MAX)};
    const fs_reply member = {FS_REPLY_OK, .count = 1, .values = {fs_as_value(finite.low)}};
    allow_as(v, (fs_answer){FS_BETWEEN, .interval = finite, .rule = rule}, &member);
}

void fs_allow_close(const fs_view *v, const char *rule, double share)
{
    const double size = fabs(v->result);
    if (size > 0 && size <= DBL_MAX) {
        const double reach = size * share + DBL_TRUE_MIN;
        const double least = fmax(size - reach, DBL_TRUE_MIN);
        fs_allow_between(v, rule, v->result > 0 ? least : -size - reach,
                         v->result > 0 ? size + reach : -least);
    }
}

void fs_allow_close_complex(const fs_view *v, const char *rule, fs_value z)
{
    const double reach = fmax(fabs(z.real), fabs(z.imag)) * FS_CLOSE + DBL_TRUE_MIN;
    allow_as(v, (fs_answer){FS_NEAR_COMPLEX, .distance = reach, .rule = rule},
             &(fs_reply){FS_REPLY_OK, .count = 1, .values = {z}});
}

void fs_allow_numerals(const fs_view *v, const char *rule, fs_likeness likeness)
{
    const fs_value *text = fs_result_of(v->expected, FS_STR);
    if (text != NULL && strlen(text->text.bytes) == text->text.length) {
        allow_as(v, (fs_answer){FS_SAME_NUMBERS, .likeness = likeness, .rule = rule}, v->expected);
    }
}

const fs_answer *fs_with_leeway(fs_view v, const fs_answer *answers)
{
    const fs_operation *operation = v.request->operation;
    const fs_area_rules *area = fs_rules_of(operation);
    v.leeway = &answers;
    if (fs_is_asked(&v, "as_double") && v.request->route != NULL && v.request->route->is_c_api) {
        return answers; /* The C API documents which objects it takes, though math does not. */
    }
    if (area->add_leeway != NULL) {
        area->add_leeway(&v);
    } else if (fs_basis_of(operation->rule) == FS_CPYTHON_ALONE) {
        fs_allow_anything(&v, operation->rule);
    }
    fs_add_operand_leeway(&v);
    return answers;
}

const fs_answer *fs_documented_answers(const fs_question *question, const fs_answer *by_default)
{
    fs_reply expected;
    fs_reply_parse(question->expected, question->arena, &expected);
    return fs_with_leeway(
        fs_view_of(question->reference, question->request, &expected, question->arena), by_default);
}
