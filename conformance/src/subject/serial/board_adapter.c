#include "subject/serial/board_adapter.h"

#include "base/shipped.h"

#define IMPORT "from adapter import ("

/* The file's pieces between pairs of blank lines, without docstrings or lines of comment. */
static char **read_pieces(const char *name, GError **error)
{
    g_autofree char *text = fs_shipped_read(name, NULL, error);
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GRegex) remarks =
        g_regex_new("^ *(#[^\n]*|\"\"\".*?\"\"\")\r?\n|  # [^\n]*|\r",
                    G_REGEX_MULTILINE | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(remarks, text, -1, 0, "", 0, NULL);
    return g_regex_split_simple("\n{3,}", code, G_REGEX_RAW, 0);
}

static bool add_imported(fs_board_adapter *adapter, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list, " ,)\n", -1);
    for (char **name = names; *name != NULL; name++) {
        const char *source = g_hash_table_lookup(adapter->functions, *name);
        if (source != NULL) {
            g_ptr_array_add(adapter->pieces, g_strdup(source));
        } else if (**name != '\0') {
            return fs_fail(error, "board.py imports %s, which adapter.py does not define", *name);
        }
    }
    return true;
}

bool fs_board_adapter_read(fs_board_adapter *adapter, GError **error)
{
    adapter->pieces = g_ptr_array_new_with_free_func(g_free);
    adapter->functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) whole = read_pieces("adapters/python/adapter.py", error);
    g_auto(GStrv) own = whole != NULL ? read_pieces("adapters/python/board.py", error) : NULL;
    if (own == NULL) {
        return false;
    }
    for (char **piece = whole; *piece != NULL; piece++) {
        if (g_str_has_prefix(*piece, "def ")) {
            const char *name = *piece + strlen("def ");
            g_hash_table_insert(adapter->functions, g_strndup(name, strcspn(name, "(")),
                                g_strdup(*piece));
        }
    }
    for (char **piece = own; *piece != NULL; piece++) {
        const char *import = strstr(*piece, IMPORT);
        g_ptr_array_add(
            adapter->pieces,
            g_strndup(*piece, import != NULL ? (size_t)(import - *piece) : strlen(*piece)));
        if (import != NULL && !add_imported(adapter, import + strlen(IMPORT), error)) {
            return false;
        }
    }
    return true;
}

void fs_board_adapter_clear(fs_board_adapter *adapter)
{
    g_clear_pointer(&adapter->pieces, g_ptr_array_unref);
    g_clear_pointer(&adapter->functions, g_hash_table_unref);
}

bool fs_needs_whole_adapter(const fs_board_adapter *adapter, const char *expression)
{
    g_auto(GStrv) words = g_strsplit_set(expression, " ([{,", -1);
    for (char **word = words; *word != NULL; word++) {
        if (g_hash_table_contains(adapter->functions, *word)) {
            return true;
        }
    }
    return false;
}
