/* The words of causes.txt, which is compiled in. */
#include "diagnose/pitfalls/pitfall.h"

static const char text[] = {
#include "causes.txt.inc"
    0};

/* The table lasts as long as the program. */
static void *read_causes(void *unused)
{
    (void)unused;
    GHashTable *causes = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; **line != '\0'; line++) {
        if (**line != '#') {
            g_autofree char **words = g_strsplit(*line, " | ", 4);
            const fs_cause cause = {
                .name = words[0], .rule = words[1], .title = words[2], .mistake = words[3]};
            g_hash_table_insert(causes, words[0], g_memdup2(&cause, sizeof cause));
        }
    }
    return causes;
}

const fs_cause *fs_cause_find(const char *name)
{
    static GOnce once = G_ONCE_INIT;
    return name != NULL ? g_hash_table_lookup(g_once(&once, read_causes, NULL), name) : NULL;
}
