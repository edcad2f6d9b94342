#include "baseline/notation.h"

#include <gmp.h>
#include <inttypes.h>
#include <pyfloat/text.h>

#include "base/text_hash.h"
#include "protocol/python.h"
#include "protocol/route.h"

/* In characters. The longest repr of a float has 24, and is never shortened. */
enum { LITERAL = 26, LITERAL_START = 9, LITERAL_END = 7, PROGRAM = 70, NAME = 100, REPLY = 52 };

static bool is_quote(char c)
{
    return c == '\'' || c == '"';
}

static size_t character_length(const char *at)
{
    return *at == '\\' && at[1] != '\0' ? 2 : 1;
}

/* Of a string literal, a word, a number, or else one character. */
static size_t token_length(const char *token)
{
    size_t length = 1;
    while (is_quote(*token) && token[length] != '\0' && token[length] != *token) {
        length += character_length(token + length);
    }
    while (g_ascii_isalnum(*token) && g_ascii_isalnum(token[length])) {
        length++;
    }
    return length + (is_quote(*token) && token[length] != '\0');
}

char *fs_find_unquoted(const char *text, const char *mark)
{
    for (; *text != '\0'; text += token_length(text)) {
        if (*text == *mark && g_str_has_prefix(text, mark)) {
            return (char *)text;
        }
    }
    return NULL;
}

/* Appends `text` with "..." for the steps that are in neither its start nor its end. */
static void put_ends(GString *out, const char *text, size_t length, size_t start, size_t end,
                     size_t (*step)(const char *))
{
    size_t at = 0;
    while (at + step(text + at) <= start) {
        at += step(text + at);
    }
    g_string_append(g_string_append_len(out, text, (gssize)at), "...");
    while (length - at > end) {
        at += step(text + at);
    }
    g_string_append_len(out, text + at, (gssize)(length - at));
}

/* What is cut ends with a hash of the whole, which keeps it apart from others like it. */
static void put_shortened(GString *out, const char *text, size_t literal, size_t limit)
{
    g_autoptr(GString) cut = g_string_new(NULL);
    for (const char *token = text; *token != '\0';) {
        const size_t length = token_length(token);
        if (length > literal) {
            put_ends(cut, token, length, LITERAL_START + literal - LITERAL, LITERAL_END,
                     character_length);
        } else {
            g_string_append_len(cut, token, (gssize)length);
        }
        token += length;
    }
    if (cut->len > limit) {
        put_ends(out, cut->str, cut->len, limit * 2 / 3, limit / 4, token_length);
    } else {
        g_string_append(out, cut->str);
    }
    if (cut->len > limit || strcmp(cut->str, text) != 0) {
        const uint64_t hash = fs_hash_text(FS_TEXT_HASH_START, text);
        g_string_append_printf(out, " ~%08" PRIx32, (uint32_t)(hash ^ hash >> 32));
    }
}

void fs_put_case_name(GString *name, const fs_request *request)
{
    const fs_operation *operation = request->operation;
    g_autoptr(GString) python = g_string_new(NULL);
    fs_python_outline(python, request);
    put_shortened(name, python->str, operation->flags & FS_PROGRAM ? PROGRAM : LITERAL, NAME);
    if (request->route != NULL && !(operation->flags & FS_PROGRAM)) {
        g_string_append(g_string_append(name, " @"), request->route->name);
    }
}

void fs_put_stored_reply(GString *stored, const fs_operation *operation, const char *reply)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) python = g_string_new(NULL);
    fs_reply parsed;
    fs_reply_parse(reply, arena, &parsed);
    fs_python_reply(python, operation, reply, false);
    if (parsed.form == FS_REPLY_RAISE && parsed.count > 0) {
        const fs_text message = parsed.values[0].text;
        fs_python_text(g_string_append_c(python, '('), FS_STR, message.bytes, message.length);
        g_string_append_c(python, ')');
    }
    put_shortened(stored, python->str, parsed.form == FS_REPLY_RAISE ? REPLY - 14 : LITERAL, REPLY);
}

bool fs_stored_is_exception(const char *stored)
{
    return g_regex_match_simple("^(?!(True|False|None)\\b)[\\w.]*([A-Z]|error)[\\w.]*($|\\(')",
                                stored, 0, 0) &&
           !g_ascii_isdigit(*stored);
}

static void put_text_token(GString *reply, char kind, const char *literal, size_t length)
{
    g_string_append_printf(reply, " %c:", kind);
    for (const char *at = literal + 1; at < literal + length - 1; at += character_length(at)) {
        const size_t digits = *at != '\\'    ? 0
                              : at[1] == 'x' ? 2
                              : at[1] == 'u' ? 4
                                             : 8 * (at[1] == 'U');
        const char *named = *at == '\\' ? strchr("t\tn\nr\r", at[1]) : NULL;
        if (digits > 0 && at + 2 + digits < literal + length) {
            g_string_append_printf(reply, "\\%.*s;", (int)digits, at + 2);
            at += digits;
        } else {
            g_string_append_printf(reply, "\\%x;", (guchar)(named ? named[1] : at[*at == '\\']));
        }
    }
}

static void put_number_token(GString *reply, const char *word)
{
    mpz_t n;
    if (mpz_init_set_str(n, word, 10) == 0) {
        g_autofree char *digits = g_malloc(mpz_sizeinbase(n, 16) + 2);
        g_string_append_printf(reply, " i:%s", mpz_get_str(digits, 16, n));
    } else {
        double x = 0;
        (void)pf_parse_bytes(word, strlen(word), &x);
        fs_put_float(reply, x);
    }
    mpz_clear(n);
}

/* Reads any text as some reply. Only one that is spelled the same way again counts. */
char *fs_reply_of_stored(const fs_operation *operation, const char *stored)
{
    static const char marks[] = "(), ";
    const bool raises = fs_stored_is_exception(stored);
    g_autoptr(GString) reply = g_string_new(raises ? "raise" : "ok");
    for (const char *at = stored + strspn(stored, marks); *at != '\0'; at += strspn(at, marks)) {
        const bool is_bytes = at[0] == 'b' && is_quote(at[1]);
        at += is_bytes;
        const size_t length = is_quote(*at) ? token_length(at) : strcspn(at, marks);
        g_autofree char *word = g_strndup(at, length);
        if (is_quote(*at)) {
            put_text_token(reply, is_bytes ? 'y' : 's', word, length);
        } else if (raises || g_ascii_isupper(*at)) {
            fs_put_word(reply, raises ? word : *at == 'T' ? "b:1" : *at == 'F' ? "b:0" : "n:");
        } else {
            put_number_token(reply, word);
        }
        at += length;
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) again = g_string_new(NULL);
    fs_reply parsed;
    if (fs_reply_parse(reply->str, arena, &parsed) != NULL) {
        return NULL;
    }
    fs_put_reply(g_string_truncate(reply, 0), &parsed);
    fs_put_stored_reply(again, operation, reply->str);
    return strcmp(again->str, stored) == 0 ? g_strdup(reply->str) : NULL;
}

static void lower_escapes(char *literal, size_t length)
{
    for (char *at = literal; at < literal + length; at += character_length(at)) {
        const int digits = *at != '\\'    ? 0
                           : at[1] == 'x' ? 2
                           : at[1] == 'u' ? 4
                                          : 8 * (at[1] == 'U');
        for (int i = 2; i < 2 + digits && g_ascii_isxdigit(at[i]); i++) {
            at[i] = g_ascii_tolower(at[i]);
        }
    }
}

void fs_tidy_python(char *line)
{
    char *out = line;
    for (char *at = g_strdelimit(line, "\t", ' '); *at != '\0' && *at != '#';) {
        const size_t length = token_length(at);
        const bool is_number = g_ascii_isdigit(*at) || (out > line && out[-1] == '~');
        lower_escapes(at, is_quote(*at) ? length : 0);
        for (size_t i = 0; i < length && !(*at == ' ' && (out == line || out[-1] == ' ')); i++) {
            *out++ = (char)(is_number ? g_ascii_tolower(at[i]) : at[i]);
        }
        at += length;
    }
    *out = '\0';
    g_strchomp(line);
}
