#include "expect/answers.h"

#include <math.h>

#include "expect/traits.h"

const fs_answer *fs_answers_with(fs_arena *arena, fs_answer added, const fs_answer *rest)
{
    fs_answer *copy = fs_arena_take(arena, sizeof *copy);
    *copy = added;
    copy->reply = fs_arena_text(arena, added.reply);
    copy->next = rest;
    return copy;
}

static bool is_spelled(const fs_reply *reply, const char *text)
{
    g_autoptr(GString) spelled = g_string_new(NULL);
    fs_put_reply(spelled, reply);
    return strcmp(spelled->str, text) == 0;
}

static bool is_one(const fs_reply *reply, fs_kind kind)
{
    return reply->form == FS_REPLY_OK && reply->count == 1 && reply->values[0].kind == kind;
}

static bool is_or_derives_from(const fs_reply *given, const char *type)
{
    g_auto(GStrv) bases = g_strsplit(given->bases, "<", -1);
    return strcmp(given->exception, type) == 0 || g_strv_contains((const char *const *)bases, type);
}

bool fs_says_absent(const fs_reply *reply)
{
    static const char *const absent[] = {"AttributeError",      "NameError",
                                         "NotImplementedError", "ImportError",
                                         "ModuleNotFoundError", NULL};
    return reply->form == FS_REPLY_UNSUPPORTED ||
           (reply->form == FS_REPLY_RAISE && g_strv_contains(absent, reply->exception));
}

bool fs_answer_holds(const fs_answer *answer, const fs_request *request, fs_reply reply,
                     fs_arena *scratch)
{
    fs_reply *given = &reply;
    fs_reply wanted;
    fs_reply_parse(answer->reply, scratch, &wanted);
    const fs_value *first = &given->values[0];
    switch (answer->kind) {
    case FS_EXACTLY:
        return is_spelled(given, answer->reply);
    case FS_ANY_NAN:
        fs_settle_nans(given->values, given->count);
        return is_spelled(given, answer->reply);
    case FS_ANY_PACKED_NAN:
        return is_one(given, FS_BYTES) && first->text.length == wanted.values[0].text.length &&
               fs_is_packed_nan(request, first);
    case FS_BETWEEN:
        return is_one(given, FS_FLOAT) && fs_interval_holds(answer->interval, first->real);
    case FS_NEAR_COMPLEX:
        return is_one(given, FS_COMPLEX) &&
               fabs(first->real - wanted.values[0].real) <= answer->distance &&
               fabs(first->imag - wanted.values[0].imag) <= answer->distance;
    case FS_ANY_INT:
        return is_one(given, FS_INT);
    case FS_SAME_NUMBERS:
        return is_one(given, FS_STR) &&
               fs_numerals_alike(wanted.values[0].text.bytes, first->text, answer->likeness);
    case FS_ANY_EXCEPTION:
        return given->form == FS_REPLY_RAISE && !fs_says_absent(given);
    case FS_RAISES:
        return given->form == FS_REPLY_RAISE && is_or_derives_from(given, wanted.exception);
    case FS_RAISES_EXACTLY:
        if (given->form == FS_REPLY_RAISE) {
            given->count = MIN(given->count, wanted.count);
            fs_settle_message(request, scratch, given);
        }
        return is_spelled(given, answer->reply);
    case FS_ANY_REPLY:
        break;
    }
    return true;
}

bool fs_answers_hold(const fs_answer *answers, const fs_request *request, const char *reply,
                     fs_arena *scratch)
{
    fs_reply given;
    if (fs_reply_parse(reply, scratch, &given) != NULL) {
        return false;
    }
    while (answers != NULL && !fs_answer_holds(answers, request, given, scratch)) {
        answers = answers->next;
    }
    return answers != NULL;
}
