#include "base/files.h"
#include "cli/command.h"
#include "cli/options.h"
#include "diagnose/pitfalls/pitfall.h"
#include "expect/rules/rules.h"

static bool print_rule(const char *name, GError **error)
{
    g_autofree char *id = g_ascii_strup(name, -1);
    const fs_rule *rule = fs_rule_find(id);
    if (rule == NULL) {
        g_autofree char *shown = fs_printable(name, strlen(name), 80);
        return fs_fail(error, "there is no rule %s; `floatspec explain` lists the rules", shown);
    }
    g_print("%s: %s\n\n%s\n\nBasis: %s\n", rule->id, rule->title, rule->text, rule->source);
    if (rule->url != NULL) {
        g_print("%s\n", rule->url);
    }
    if (rule->parent != NULL) {
        g_print("Part of: %s\n", rule->parent);
    }
    if (strstr(rule->text, "instance(") != NULL) {
        g_print("\ninstance(base, ...) is of a subclass of base's type, or else of object,\n"
                "and each keyword sets what a special method returns.\n"
                "`floatspec eval` shows such an example in plain Python.\n");
    }
    return true;
}

int fs_command_explain(char **arguments, GError **error)
{
    static const fs_usage usage = {
        .parameters = "[RULE|CAUSE]",
        .summary = "Prints the rule or the cause that a report names, with examples.\n"
                   "Without an argument, lists all the rules.",
        .examples = "  floatspec explain ARITH-4\n"
                    "  floatspec explain parse-stops-at-nul\n"
                    "  floatspec explain | grep -i round\n",
        .max_operands = 1};
    g_auto(fs_options) options = {0};
    if (!fs_options_parse(&options, &usage, arguments, error)) {
        return FS_EXIT_UNCHECKED;
    }
    if (options.operands[0] == NULL) {
        for (size_t i = 0; fs_rule_at(i) != NULL; i++) {
            g_print("%s: %s\n", fs_rule_at(i)->id, fs_rule_at(i)->title);
        }
        return FS_EXIT_OK;
    }
    const char *rule = options.operands[0];
    const fs_pitfall *pitfall = fs_pitfall_find(rule);
    if (pitfall != NULL) {
        const fs_cause *cause = fs_pitfall_cause(pitfall);
        g_print("%s: %s\n%s\nIt breaks this rule.\n\n", cause->name, cause->title, cause->mistake);
        rule = cause->rule;
    }
    return print_rule(rule, error) ? FS_EXIT_OK : FS_EXIT_UNCHECKED;
}
