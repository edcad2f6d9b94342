#include "cli/update_hint.h"

#include <glib.h>
#include <stdbool.h>

#include "os/program.h"
#include "os/words.h"

static void append_word(GString *line, const char *word)
{
    g_autofree char *quoted = fs_quote_word(word);
    g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", quoted);
}

/* How many words, from this one on, are an option to leave out. */
static size_t dropped_words(char *const *word)
{
    if (strcmp(*word, "--update-baseline") == 0) {
        return 1;
    }
    static const char *const dropped[] = {"--format", "--output", "-o", "--shard", NULL};
    g_autofree char *name = g_strndup(*word, strcspn(*word, "="));
    if (!g_strv_contains(dropped, name)) {
        return 0;
    }
    return strchr(*word, '=') != NULL || word[1] == NULL ? 1 : 2;
}

char *fs_mend_command(char *const *arguments, int edition)
{
    GString *line = g_string_new(NULL);
    append_word(line, fs_program_name());
    append_word(line, *arguments++);
    append_word(line, "--update-baseline");
    if (edition != 0) {
        g_string_append_printf(line, " --edition %d", edition);
    }
    bool in_subject = false;
    while (*arguments != NULL) {
        in_subject = in_subject || strcmp(*arguments, "--") == 0;
        const size_t skipped = in_subject ? 0 : dropped_words(arguments);
        if (skipped == 0) {
            append_word(line, *arguments);
        }
        arguments += MAX(skipped, 1);
    }
    return g_string_free(line, FALSE);
}
