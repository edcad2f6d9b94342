/* The algorithms that a row of the catalogue states with a regular expression. */
#include "diagnose/pitfalls/catalogue.h"

/* Compiled once, and kept for the life of the program. */
static const GRegex *pattern_of(const fs_pitfall *pitfall)
{
    static GMutex lock;
    static GHashTable *compiled;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (compiled == NULL) {
        compiled = g_hash_table_new(NULL, NULL);
    }
    GRegex *pattern = g_hash_table_lookup(compiled, pitfall);
    if (pattern == NULL) {
        pattern = g_regex_new(pitfall->from, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY,
                              0, NULL);
        g_assert(pattern != NULL);
        g_hash_table_insert(compiled, (void *)pitfall, pattern);
    }
    return pattern;
}

/* A NUL would cut the rewritten text short, which is a pitfall of its own. */
static bool matches(const fs_attempt *t, fs_text text)
{
    return strlen(text.bytes) == text.length &&
           g_regex_match(pattern_of(t->pitfall), text.bytes, 0, NULL);
}

static char *rewritten(const fs_attempt *t, fs_text text)
{
    return matches(t, text)
               ? g_regex_replace(pattern_of(t->pitfall), text.bytes, -1, 0, t->pitfall->to, 0, NULL)
               : NULL;
}

static size_t text_operand(const fs_attempt *t)
{
    return t->a->kind == FS_FLOAT;
}

bool fs_rewrite_operand(const fs_attempt *t)
{
    const fs_value *operand = &t->request->operands[text_operand(t)];
    g_autofree char *text = rewritten(t, operand->text);
    return text != NULL && fs_give_with(t, text_operand(t),
                                        (fs_value){operand->kind, .text = {text, strlen(text)}});
}

bool fs_refuse_operand(const fs_attempt *t)
{
    return matches(t, t->request->operands[text_operand(t)].text) && fs_always_raise(t);
}

bool fs_rewrite_reply(const fs_attempt *t)
{
    fs_give_right(t);
    g_autofree char *reply = rewritten(t, (fs_text){t->reply->str, t->reply->len});
    if (reply != NULL) {
        g_string_assign(t->reply, reply);
    }
    return reply != NULL;
}

bool fs_always_raise(const fs_attempt *t)
{
    return fs_give_raise(t, t->pitfall->to);
}
