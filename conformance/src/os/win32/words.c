#include "os/words.h"

#include <string.h>

#include "os/win32/native.h"

#define BLANKS " \t\r\n"

/* Moves past one word. A ' within a plain name, as in C:\Users\O'Brien, is no quote. */
static bool take_word(const char **text, GString *word)
{
    const char *at = *text;
    for (bool in_name = false; *at != '\0' && strchr(BLANKS, *at) == NULL; at++) {
        in_name = *at != '"' && (*at != '\'' || in_name);
        if (in_name) {
            g_string_append_c(word, *at);
            continue;
        }
        const char *end = strchr(at + 1, *at);
        if (end == NULL) {
            return false;
        }
        g_string_append_len(word, at + 1, end - at - 1);
        at = end;
    }
    *text = at;
    return true;
}

char **fs_split_command(const char *command, GError **error)
{
    if (command[strspn(command, BLANKS)] == '\0') {
        g_set_error(error, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING, "the command is empty");
        return NULL;
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    while (*(command += strspn(command, BLANKS)) != '\0') {
        g_autoptr(GString) word = g_string_new(NULL);
        if (!take_word(&command, word)) {
            g_set_error(error, G_SHELL_ERROR, G_SHELL_ERROR_BAD_QUOTING, "a quote is not closed");
            return NULL;
        }
        g_strv_builder_add(words, word->str);
    }
    return g_strv_builder_end(words);
}

/* Backslashes stand for themselves unless a quote follows them. Then each must be doubled. */
void fs_put_quoted_word(GString *line, const char *word)
{
    g_string_append_c(line, '"');
    for (;; word++) {
        const size_t backslashes = strspn(word, "\\");
        g_string_append_len(line, word, (gssize)backslashes);
        if (word[backslashes] == '"' || word[backslashes] == '\0') {
            g_string_append_len(line, word, (gssize)backslashes);
        }
        word += backslashes;
        if (*word == '\0') {
            break;
        }
        g_string_append_c(g_string_append(line, *word == '"' ? "\\" : ""), *word);
    }
    g_string_append_c(line, '"');
}

char *fs_quote_word(const char *word)
{
    const size_t plain = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+-./:=\\_");
    if (plain > 0 && word[plain] == '\0') {
        return g_strdup(word);
    }
    GString *quoted = g_string_new(NULL);
    fs_put_quoted_word(quoted, word);
    return g_string_free(quoted, FALSE);
}
