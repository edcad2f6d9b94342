#include "export/runtime.h"

#include "base/files.h"

bool fs_put_marked_part(GString *out, const char *name, GError **error)
{
    static const char opening[] = "# Exported programs hold a copy of what follows.\n";
    g_autofree char *source = fs_shipped_read(name, NULL, error);
    if (source == NULL) {
        return false;
    }
    const char *start = strstr(source, opening);
    const char *end = start != NULL ? strstr(start, "# Exported programs stop here.") : NULL;
    if (end == NULL) {
        return fs_fail(error, "%s is not the file that came with this floatspec", name);
    }
    start += strlen(opening);
    g_string_append_len(out, start, end - start);
    return true;
}

typedef struct trimming {
    bool is_used[FS_MAX_OPERATIONS];
    GString *definitions;
} trimming;

static gboolean rewrite_entry(const GMatchInfo *entry, GString *tables, void *context)
{
    trimming *trim = context;
    g_auto(GStrv) parts = g_match_info_fetch_all(entry);
    const char *name = parts[1];
    const char *parameters = parts[2];
    const char *expression = parts[3];
    const fs_operation *operation = fs_operation_find(name, strlen(name));
    if (operation != NULL && !trim->is_used[operation - fs_operations]) {
        return false;
    }
    if (strstr(expression, "lambda") == NULL) {
        g_string_append(tables, parts[0]);
        return false;
    }
    g_string_append_printf(trim->definitions, "def do_%s(%s):\n    return %s\n\n\n", name,
                           parameters, expression);
    g_string_append_printf(tables, " \"%s\": do_%s,", name, name);
    return false;
}

/* The entries are as tools/python_dispatch.c writes them. A compiler makes a function of each. */
static void trim_tables(const fs_export *export, GString *adapter)
{
    const char *start = strstr(adapter->str, "OPERATIONS = [{");
    const char *end = start != NULL ? strstr(start, "# End of the generated part.") : NULL;
    if (end == NULL) {
        return;
    }
    g_autoptr(GString) definitions = g_string_new(NULL);
    trimming trim = {.definitions = definitions};
    for (guint i = 0; i < export->cases->len; i++) {
        trim.is_used[fs_operation_of(fs_exported_at(export, i)->request) - fs_operations] = true;
    }
    g_autoptr(GRegex) entry = g_regex_new(
        "(?:\n   )? \"(\\w+)\": lambda ?([a-c, ]*): (.*?),(?= \"[^\"]+\": lambda|\n)", 0, 0, NULL);
    g_autofree char *tables =
        g_regex_replace_eval(entry, start, end - start, 0, 0, rewrite_entry, &trim, NULL);
    const gssize place = start - adapter->str;
    g_string_erase(adapter, place, end - start);
    g_string_insert(adapter, place, g_string_append(definitions, tables)->str);
}

bool fs_put_runtime(const fs_export *export, GString *out, GError **error)
{
    g_autoptr(GString) adapter = g_string_new(NULL);
    if (!fs_put_marked_part(adapter, "adapters/python/adapter.py", error)) {
        return false;
    }
    trim_tables(export, adapter);
    g_string_append(out, adapter->str);
    return fs_put_marked_part(out, "adapters/python/checker.py", error) &&
           (export->level != FS_LEVEL_DOCUMENTED ||
            fs_put_marked_part(out, "adapters/python/numerals.py", error));
}
