/* The texts in a subject's program that may be a number or a format with a path of its own. */
#include "check/fuzz/campaign.h"

enum { SHORTEST = 3, LONGEST = 16, MOST_LETTERS = 3, MOST_KEYWORDS = 10000 };

static bool may_be_keyword(const char *text, size_t length)
{
    size_t letters = 0;
    bool has_digit = false;
    for (size_t i = 0; i < length; i++) {
        if (!g_ascii_isprint(text[i])) {
            return false;
        }
        letters += g_ascii_isalpha(text[i]);
        has_digit |= g_ascii_isdigit(text[i]);
    }
    return has_digit && letters <= MOST_LETTERS;
}

static void add_keywords(GPtrArray *keywords, GHashTable *seen, const char *bytes, size_t size)
{
    for (const char *at = bytes, *end; keywords->len < MOST_KEYWORDS && at < bytes + size &&
                                       (end = memchr(at, '\0', size - (size_t)(at - bytes)));
         at = end + 1) {
        const size_t length = (size_t)(end - at);
        if (length >= SHORTEST && length <= LONGEST && may_be_keyword(at, length) &&
            !g_hash_table_contains(seen, at)) {
            char *keyword = g_strdup(at);
            g_hash_table_add(seen, keyword);
            g_ptr_array_add(keywords, keyword);
        }
    }
}

GPtrArray *fs_find_keywords(char *const *command)
{
    GPtrArray *keywords = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *const *word = command; *word != NULL; word++) {
        g_autofree char *path = g_find_program_in_path(*word);
        g_autoptr(GMappedFile) file = path != NULL ? g_mapped_file_new(path, FALSE, NULL) : NULL;
        if (file != NULL && g_mapped_file_get_length(file) > 0) {
            add_keywords(keywords, seen, g_mapped_file_get_contents(file),
                         g_mapped_file_get_length(file));
        }
    }
    return keywords;
}
