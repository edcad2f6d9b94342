/* Writes the Python adapter's dispatch from the tables of operations and routes.
 *
 *   python_dispatch ADAPTER OUTPUT    OUTPUT may be ADAPTER itself */
#include <stdio.h>

#include "protocol/route.h"

static const char opening[] = "conformance/tools/python_dispatch.c.\n";
static const char closing[] = "# End of the generated part.";

/* Continues the dict that is open, on the same line if there is room. */
static void put_wrapped(GString *source, const char *entry)
{
    enum { LINE_WIDTH = 100 };
    const size_t column = strlen(strrchr(source->str, '\n') + 1);
    const bool fits = source->str[source->len - 1] == ',' && column + strlen(entry) <= LINE_WIDTH;
    g_string_append_printf(source, "%s%s", fits ? "" : "\n   ", entry);
}

static void put_entry(GString *source, const char *name, int count, const char *expression)
{
    static const char *const parameters[] = {"", " a", " a, b", " a, b, c"};
    g_autoptr(GString) body = g_string_new(expression);
    for (const char *const *module = fs_lazy_modules; *module != NULL; module++) {
        g_autofree char *member = g_strconcat(*module, ".", NULL);
        g_autofree char *call = g_strconcat(*module, "_module().", NULL);
        g_string_replace(body, member, call, 0);
    }
    g_string_replace(body, "+a", "PLUS(a)", 0);
    g_string_replace(body, "+x", "PLUS(x)", 0);
    g_autofree char *entry =
        g_strdup_printf(" \"%s\": lambda%s: %s,", name, parameters[count], body->str);
    put_wrapped(source, entry);
}

static void put_modules(GString *source)
{
    g_autofree char *lazy = g_strjoinv("|", (char **)fs_lazy_modules);
    g_autofree char *pattern = g_strdup_printf("\\b(struct|%s)\\.", lazy);
    g_autoptr(GRegex) member = g_regex_new(pattern, 0, 0, NULL);
    g_string_append(source,
                    "# The module that an operation needs, if a Python may lack it.\nMODULES = {");
    for (const fs_operation *row = fs_operations; row < fs_operations + fs_operation_count; row++) {
        const char *const *expression = row->expressions;
        while (*expression == NULL) {
            expression++;
        }
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(member, *expression, 0, &match)) {
            g_autofree char *module = g_match_info_fetch(match, 1);
            g_autofree char *entry = g_strdup_printf(" \"%s\": \"%s\",", row->name, module);
            put_wrapped(source, entry);
        }
    }
    g_string_append(source, "\n}\n");
}

static void put_routes(GString *source)
{
    g_string_append(source, "# A route is announced if its trial holds.\nROUTES = {");
    for (const fs_route *route = fs_routes; route < fs_routes + fs_route_count; route++) {
        if (!route->is_c_api && !route->is_javascript) {
            put_entry(source, route->name, 0, route->trial != NULL ? route->trial : "True");
        }
    }
    g_string_append(source, "\n}  # type: dict[str, Callable[[], object]]\n");
}

static void put_dispatch(GString *source)
{
    g_autoptr(GString) substitutes = g_string_new("\nSUBSTITUTES = {");
    g_string_append(source, "OPERATIONS = [{");
    for (int count = 0; count <= FS_MAX_OPERANDS; count++) {
        for (size_t i = 0; i < fs_operation_count; i++) {
            const fs_operation *operation = &fs_operations[i];
            if (operation->expressions[count] == NULL ||
                (operation->flags & (FS_PROGRAM | FS_C_API))) {
                continue;
            }
            put_entry(source, operation->name, count, operation->expressions[count]);
            if (operation->substitute != NULL) {
                put_entry(substitutes, operation->name, count, operation->substitute);
            }
        }
        g_string_append(source, count < FS_MAX_OPERANDS ? "\n}, {" : "\n}]");
    }
    g_string_append_printf(source,
                           "  # type: list[dict[str, Callable[..., Any]]]%s\n"
                           "}  # type: dict[str, Callable[..., Any]]\n",
                           substitutes->str);
    put_modules(source);
    put_routes(source);
}

int main(int argc, char **argv)
{
    g_autofree char *adapter = NULL;
    if (argc != 3 || !g_file_get_contents(argv[1], &adapter, NULL, NULL) ||
        strstr(adapter, opening) == NULL || strstr(adapter, closing) == NULL) {
        fputs("usage: python_dispatch ADAPTER OUTPUT\n", stderr);
        return 2;
    }
    const char *start = strstr(adapter, opening) + strlen(opening);
    g_autoptr(GString) source = g_string_new_len(adapter, start - adapter);
    put_dispatch(source);
    g_string_append(source, strstr(adapter, closing));
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(argv[2], source->str, (gssize)source->len, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    return 0;
}
