#include "expect/rules/rules.h"

static const char pages[] = {
#include "rules.md.inc"
    0};

const char *const fs_basis_names[] = {"documented", "IEEE 754", NULL, "CPython"};

typedef struct rulebook {
    GArray *rules;
    GHashTable *by_id;
} rulebook;

static fs_basis read_basis(const char *source)
{
    for (fs_basis basis = 0; basis <= FS_CPYTHON_ALONE; basis++) {
        if (basis != FS_NO_BASIS && g_str_has_prefix(source, fs_basis_names[basis])) {
            return basis;
        }
    }
    return FS_NO_BASIS;
}

/* Ends the text at the first `mark`, and returns what follows that, or an empty text. */
static char *cut_at(char *text, const char *mark)
{
    char *found = strstr(text, mark);
    if (found == NULL) {
        return strchr(text, '\0');
    }
    *found = '\0';
    return found + strlen(mark);
}

/* The first paragraph on one line, without the marks of code. */
static const char *statement_of(const char *text)
{
    GString *statement = g_string_new_len(text, strstr(text, "\n\n") - text);
    g_string_replace(statement, "`", "", 0);
    return g_strdelimit(g_string_free(statement, FALSE), "\n", ' ');
}

/* A rule is "ID: Title", its text, "Basis: KIND ([section](url))" and perhaps "Part of: ID". */
static fs_rule read_rule(char *id)
{
    char *title = cut_at(id, ": ");
    char *text = cut_at(title, "\n\n");
    char *source = cut_at(text, "\n\nBasis: ");
    char *parent = cut_at(source, "\n\nPart of: ");
    cut_at(source, "\n");
    cut_at(parent, "\n");
    char *section = cut_at(source, " ([");
    char *url = cut_at(section, "](");
    cut_at(url, ")");
    return (fs_rule){id,
                     title,
                     statement_of(text),
                     text,
                     read_basis(source),
                     *url != '\0' ? g_strdup_printf("%s (%s)", source, section) : source,
                     *url != '\0' ? url : NULL,
                     *parent != '\0' ? parent : NULL};
}

/* The book lasts as long as the program. */
static void *read_rules(void *data)
{
    static char copy[sizeof pages];
    rulebook *book = data;
    *book = (rulebook){g_array_new(false, false, sizeof(fs_rule)),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    for (char *next = cut_at(memcpy(copy, pages, sizeof pages), "\n### "); *next != '\0';) {
        char *block = next;
        next = cut_at(block, "\n### ");
        const fs_rule rule = read_rule(block);
        g_array_append_val(book->rules, rule);
    }
    for (guint i = 0; i < book->rules->len; i++) {
        fs_rule *rule = &g_array_index(book->rules, fs_rule, i);
        g_hash_table_insert(book->by_id, (char *)rule->id, rule);
    }
    return book;
}

static const rulebook *the_book(void)
{
    static GOnce once = G_ONCE_INIT;
    static rulebook book;
    return g_once(&once, read_rules, &book);
}

const fs_rule *fs_rule_at(size_t index)
{
    const GArray *rules = the_book()->rules;
    return index < rules->len ? &g_array_index(rules, fs_rule, index) : NULL;
}

const fs_rule *fs_rule_find(const char *id)
{
    return g_hash_table_lookup(the_book()->by_id, id);
}

fs_basis fs_basis_of(const char *id)
{
    const fs_rule *rule = fs_rule_find(id);
    return rule != NULL ? rule->basis : FS_NO_BASIS;
}
