#include "os/words.h"

#include <string.h>

char **fs_split_command(const char *command, GError **error)
{
    char **words = NULL;
    return g_shell_parse_argv(command, NULL, &words, error) ? words : NULL;
}

char *fs_quote_word(const char *word)
{
    const size_t plain = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=@_");
    return plain > 0 && word[plain] == '\0' ? g_strdup(word) : g_shell_quote(word);
}
