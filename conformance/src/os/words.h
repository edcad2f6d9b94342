/* Command lines as a user of this system types them. */
#ifndef FS_OS_WORDS_H
#define FS_OS_WORDS_H

#include <glib.h>

/* Splits at blanks, minding quotes, and expands nothing. A backslash quotes the next character,
 * except on Windows, where it is part of a path. The caller frees the words with g_strfreev. */
char **fs_split_command(const char *command, GError **error);

/* The word as it must be typed to a shell, in quotes only if it needs them. The caller frees it. */
char *fs_quote_word(const char *word);

#endif
