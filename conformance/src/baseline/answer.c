#include "baseline/answer.h"

#include "baseline/notation.h"

bool fs_is_answer_word(const char *answer)
{
    static const char *const words[] = {FS_PASSES,  FS_DECLINES, "crash", "timeout",
                                        FS_GARBLED, FS_VARIES,   NULL};
    return g_strv_contains(words, answer);
}

bool fs_is_flaky(const char *answer)
{
    return answer != NULL && g_str_has_prefix(answer, FS_FLAKY);
}

void fs_put_steady_reply(GString *reply, const fs_result *result)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply parsed;
    if (result->fault < FS_WRONG_VALUE) {
        g_string_append(reply, result->actual);
    } else if (fs_reply_parse(result->actual, arena, &parsed) != NULL) {
        g_string_append(reply, FS_GARBLED);
    } else if (parsed.form == FS_REPLY_RAISE && result->fault != FS_WORDING) {
        fs_put_raise(reply, parsed.exception, NULL);
    } else {
        fs_put_settled(reply, result->asked, result->actual);
    }
}

void fs_put_answer(GString *answer, const fs_operation *operation, const char *reply)
{
    if (fs_is_answer_word(reply)) {
        g_string_append(answer, reply);
    } else {
        fs_put_stored_reply(answer, operation, reply);
    }
}

char **fs_alternatives_of(const char *recorded)
{
    static const char bar[] = " | ";
    g_autoptr(GStrvBuilder) each = g_strv_builder_new();
    g_autofree char *list = g_strdup(recorded + (fs_is_flaky(recorded) ? strlen(FS_FLAKY) : 0));
    if (fs_is_flaky(recorded) && g_str_has_suffix(list, FS_KEPT)) {
        list[strlen(list) - strlen(FS_KEPT)] = '\0';
    }
    char *rest = list;
    for (char *end; fs_is_flaky(recorded) && (end = fs_find_unquoted(rest, bar)) != NULL;
         rest = end + strlen(bar)) {
        *end = '\0';
        g_strv_builder_add(each, rest);
    }
    g_strv_builder_add(each, rest);
    return g_strv_builder_end(each);
}

bool fs_answer_allows(const char *recorded, const char *answer)
{
    if (!fs_is_flaky(recorded)) {
        return fs_is(recorded, answer) || (fs_is(recorded, FS_VARIES) && fs_is_wrong_reply(answer));
    }
    g_auto(GStrv) each = fs_alternatives_of(recorded);
    bool allows = false;
    for (char **one = each; *one != NULL; one++) {
        allows |= !fs_is_flaky(*one) && fs_answer_allows(*one, answer);
    }
    return allows;
}

void fs_put_flaky(GString *joined, const char *recorded, const char *answer)
{
    g_auto(GStrv) each = fs_alternatives_of(recorded);
    g_autofree char *list = g_strjoinv(" | ", each);
    g_string_append_printf(joined, FS_FLAKY "%s | %s%s", list, answer,
                           g_str_has_suffix(recorded, FS_KEPT) ? FS_KEPT : "");
}
