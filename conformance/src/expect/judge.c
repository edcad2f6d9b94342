#include "expect/judge.h"

#include "expect/rules/broken_rule.h"
#include "expect/traits.h"

const char *const fs_fault_names[FS_NO_FAULT] = {"crash",           "timeout", "wrong-value",
                                                 "wrong-exception", "missing", "wording"};

size_t fs_answer_length(const char *reply)
{
    static const char raise[] = "raise ";
    return g_str_has_prefix(reply, raise) ? strlen(raise) + strcspn(reply + strlen(raise), " <")
                                          : strlen(reply);
}

static bool raise_one_type(const char *reply, const char *other)
{
    const size_t length = fs_answer_length(reply);
    return g_str_has_prefix(reply, "raise ") && length == fs_answer_length(other) &&
           strncmp(reply, other, length) == 0;
}

fs_fault fs_judge_reply_at(const fs_case *one, fs_level level, const char *reply)
{
    if (strcmp(one->expected, reply) == 0 ||
        fs_answers_hold(fs_case_answers(one, level), fs_case_request(one), reply,
                        fs_case_scratch(one))) {
        return FS_NO_FAULT;
    }
    fs_reply given;
    if (fs_reply_parse(reply, fs_case_scratch(one), &given) != NULL || given.form == FS_REPLY_OK) {
        return FS_WRONG_VALUE;
    }
    return raise_one_type(reply, one->expected) ? FS_WORDING
           : fs_says_absent(&given)             ? FS_MISSING
                                                : FS_WRONG_EXCEPTION;
}

fs_fault fs_judge_reply(const fs_case *one, const char *reply)
{
    return fs_judge_reply_at(one, fs_judge_standard(one->judge)->level, reply);
}

const fs_rule *fs_rule_broken_by(const fs_case *one, const char *reply)
{
    fs_arena *scratch = fs_case_scratch(one);
    fs_reply expected;
    fs_reply actual;
    fs_reply_parse(one->expected, scratch, &expected);
    const bool parses = reply != NULL && fs_reply_parse(reply, scratch, &actual) == NULL;
    return fs_broken_rule(fs_judge_reference(one->judge), fs_case_request(one), &expected,
                          parses ? &actual : NULL);
}

void fs_put_settled(GString *settled, const fs_case *one, const char *reply)
{
    fs_arena *scratch = fs_case_scratch(one);
    fs_reply given;
    if (fs_reply_parse(reply, scratch, &given) == NULL) {
        fs_settle(fs_judge_standard(one->judge), fs_case_request(one), scratch, &given);
        fs_put_reply(settled, &given);
    } else {
        fs_put_word(settled, reply);
    }
}

bool fs_same_answer(const fs_case *one, const char *reply, const char *other)
{
    if (strcmp(reply, other) == 0 || raise_one_type(reply, other)) {
        return true;
    }
    g_autoptr(GString) left = g_string_new(NULL);
    g_autoptr(GString) right = g_string_new(NULL);
    fs_put_settled(left, one, reply);
    fs_put_settled(right, one, other);
    return g_string_equal(left, right);
}
