/* floatspec list: what there is to select and to name. Columns are split by tabs. */
#include "base/files.h"
#include "cases/families/family.h"
#include "cli/command.h"
#include "cli/options.h"
#include "diagnose/pitfalls/pitfall.h"

static void list_groups(const GPtrArray *cases, GString *out)
{
    g_autoptr(fs_results) results = fs_results_new();
    for (guint i = 0; i < cases->len; i++) {
        fs_results_count(results, &(fs_result){.asked = fs_case_at(cases, i)});
    }
    for (guint i = 0; i < results->tallies->len; i++) {
        const fs_tally *tally = results->tallies->pdata[i];
        g_string_append_printf(out, "%s\t%" G_GUINT64_FORMAT "\t%s\t%s\n", tally->group->name,
                               tally->counts[FS_PASS], tally->group->rule, tally->group->why);
    }
}

static void list_cases(const GPtrArray *cases, GString *out)
{
    for (guint i = 0; i < cases->len; i++) {
        const fs_case *next = fs_case_at(cases, i);
        if (i == 0 || next->group != fs_case_at(cases, i - 1)->group) {
            g_string_append_printf(out, "@group %s\n", next->group->name);
        }
        g_string_append_printf(out, "%s => %s\n", next->request, next->expected);
    }
}

static bool list_selection(const fs_options *options, bool by_group, GString *out, GError **error)
{
    const fs_selection *selection = &options->settings.selection;
    g_autoptr(fs_vectors) vectors = fs_vectors_load((const char *const *)selection->vectors, error);
    fs_standard standard = fs_full_standard(options->settings.subject.profile, FS_LEVEL_DEFAULT);
    standard.is_c_api = options->settings.c_api;
    g_autoptr(fs_judge) judge = fs_judge_new(standard);
    g_autoptr(GPtrArray) cases =
        vectors != NULL ? fs_select_cases(selection, vectors, judge, error) : NULL;
    if (cases != NULL) {
        (by_group ? list_groups : list_cases)(cases, out);
    }
    return cases != NULL;
}

static void put_expressions(const fs_operation *operation, const char *quote, GString *out)
{
    const char *separator = "";
    for (size_t count = 0; count <= FS_MAX_OPERANDS; count++) {
        if (operation->expressions[count] != NULL) {
            g_string_append_printf(out, "%s%s%s%s", separator, quote, operation->expressions[count],
                                   quote);
            separator = "; ";
        }
    }
}

static void put_kinds(const fs_operation *operation, GString *out)
{
    for (size_t i = 0; i < FS_MAX_OPERANDS && operation->kinds[i] != 0; i++) {
        g_string_append(out, i > 0 ? ", `" : "`");
        for (size_t bit = 0; bit < strlen(FS_KIND_LETTERS); bit++) {
            g_string_append_len(out, &FS_KIND_LETTERS[bit], operation->kinds[i] >> bit & 1);
        }
        g_string_append_c(out, '`');
    }
}

static void list_operations(bool markdown, GString *out)
{
    g_string_append(
        out, markdown
                 ? "| Operation | Area | Python | Operand kinds | Only |\n|---|---|---|---|---|\n"
                 : "");
    for (const fs_operation *row = fs_operations; row < fs_operations + fs_operation_count; row++) {
        g_string_append_printf(out, markdown ? "| `%s` | %s | " : "%s\t%s\t", row->name, row->area);
        put_expressions(row, markdown ? "`" : "", out);
        if (markdown) {
            put_kinds(row, g_string_append(out, " | "));
            g_string_append(out, row->flags & FS_STRICT_ONLY ? " | `--strict`"
                                 : row->flags & FS_C_API     ? " | `--c-api`"
                                                             : " |");
            if (row->since > 0) {
                g_string_append_printf(out, " from 3.%d", row->since);
            }
            g_string_append(out, " |");
        }
        g_string_append_c(out, '\n');
    }
}

static bool list(const fs_options *options, const char *what, bool markdown, GString *out,
                 GError **error)
{
    if (markdown && strcmp(what, "operations") != 0) {
        return fs_fail(error, "--markdown is for the list of operations");
    }
    if (strcmp(what, "groups") == 0 || strcmp(what, "cases") == 0) {
        return list_selection(options, what[0] == 'g', out, error);
    }
    if (strcmp(what, "operations") == 0) {
        list_operations(markdown, out);
    }
    for (size_t i = 0; strcmp(what, "areas") == 0 && fs_areas[i] != NULL; i++) {
        g_string_append_printf(out, "%s\n", fs_areas[i]);
    }
    if (strcmp(what, "routes") == 0) {
        g_string_append(out, "plain\tits operands are variables\n");
        for (size_t i = 0; i < fs_route_count; i++) {
            g_string_append_printf(out, "%s\t%s\n", fs_routes[i].name, fs_routes[i].when);
        }
    }
    for (size_t i = 0; strcmp(what, "profiles") == 0 && i < pf_profile_count(); i++) {
        g_string_append_printf(out, "%s\n", pf_profile_name(pf_profile_at(i)));
    }
    for (size_t i = 0; strcmp(what, "families") == 0 && i < fs_family_count(); i++) {
        const fs_group *group = fs_family_group(fs_family_at(i));
        g_string_append_printf(out, "%s\t%s\t%s\n", group->name, group->rule, group->why);
    }
    for (size_t i = 0; strcmp(what, "pitfalls") == 0 && i < fs_pitfall_count(); i++) {
        const fs_cause *cause = fs_pitfall_cause(fs_pitfall_at(i));
        g_string_append_printf(out, "%s\t%s\t%s\n", cause->name, cause->rule, cause->mistake);
    }
    return out->len > 0 ||
           fs_fail(error, "there is no list of '%s'; floatspec list --help names them", what);
}

int fs_command_list(char **arguments, GError **error)
{
    gboolean markdown = FALSE;
    const GOptionEntry own[] = {{"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown,
                                 "Give the operations as a Markdown table", NULL},
                                {0}};
    const fs_usage usage = {
        .parameters = "[groups|cases|areas|operations|routes|profiles|families|pitfalls]",
        .summary =
            "Prints a list, with tabs between the columns. The default is the groups of test\n"
            "cases, each with its number of cases, its rule and its purpose. The profiles are\n"
            "the versions of CPython, the families generate the random cases, and the\n"
            "pitfalls are the mistakes that a report can name as a cause.",
        .examples = "  floatspec list --only compare\n"
                    "  floatspec list cases --only floordiv --profile 3.8\n"
                    "  floatspec list pitfalls\n",
        .shared = FS_OPTIONS_PROFILE | FS_OPTIONS_SELECTION | FS_OPTIONS_VECTORS |
                  FS_OPTIONS_OUTPUT | FS_OPTIONS_C_API,
        .own = own,
        .max_operands = 1,
    };
    g_auto(fs_options) options = {0};
    g_autoptr(GString) out = g_string_new(NULL);
    return fs_options_parse(&options, &usage, arguments, error) &&
                   list(&options, options.operands[0] != NULL ? options.operands[0] : "groups",
                        markdown, out, error) &&
                   fs_write_file(options.settings.output, out->str, out->len, error)
               ? FS_EXIT_OK
               : FS_EXIT_UNCHECKED;
}
