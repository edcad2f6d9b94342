/* floatspec eval: one expression on the reference, CPython and a subject. */
#include "check/evaluate.h"
#include "cli/command.h"
#include "cli/compile.h"
#include "cli/options.h"
#include "os/system.h"
#include "protocol/route.h"

/* A copy in which an expression such as -1.0 % 3.0 starts with a space, and is no option. */
static char **shield_minus_signs(char **arguments)
{
    char **shielded = g_strdupv(arguments);
    for (char **word = shielded; *word != NULL && strcmp(*word, "--") != 0; word++) {
        if ((*word)[0] == '-' && (*word)[1] != '-' && strcmp(*word, "-h") != 0) {
            g_autofree char *bare = *word;
            *word = g_strconcat(" ", bare, NULL);
        }
    }
    return shielded;
}

/* A program, or a form such as `a.__mod__(b)`, brings a route that --route cannot replace. */
static bool check_route(const GArray *cases, const char *names, GError **error)
{
    g_auto(GStrv) chosen = g_strsplit(names != NULL ? names : "", " ", -1);
    g_autoptr(fs_arena) arena = fs_arena_new();
    for (guint i = 0; i < cases->len; i++) {
        fs_request request;
        bool is_chosen = chosen[0] == NULL;
        fs_request_parse(g_array_index(cases, fs_written, i).request, arena, &request);
        for (char **name = chosen; *name != NULL; name++) {
            is_chosen |= fs_route_is_named(request.route, *name);
        }
        if (!is_chosen) {
            return fs_fail(
                error,
                "this expression is already written in the form %s, so --route cannot change it",
                request.route->name);
        }
    }
    return true;
}

int fs_command_eval(char **arguments, GError **error)
{
    g_autofree char *cpython = NULL;
    g_autofree char *route = NULL;
    g_auto(fs_options) options = {0};
    const GOptionEntry own[] = {
        {"cpython", 0, 0, G_OPTION_ARG_FILENAME, &cpython,
         "The CPython that reads EXPR and answers it (default: " FS_LOCAL_PYTHON ")", "CMD"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &options.settings.strict,
         "Also compare exception messages and CPython internals", NULL},
        {"route", 0, 0, G_OPTION_ARG_FILENAME, &route,
         "Write the operation in this way, such as right-literal", "NAME"},
        {0}};
    const fs_usage usage = {
        .parameters = "EXPR [SUBJECT]",
        .summary =
            "Shows what CPython, floatspec's own implementation and the subject give for one\n"
            "Python expression. CPython computes the operands, so only the outermost\n"
            "operation is tested. The exit status is 1 if the subject's answer is wrong.",
        .examples = "  floatspec eval '2.0**53 == 2**53 + 1' --python micropython\n"
                    "  floatspec eval '1.0 // 0' --profile 3.8\n"
                    "  floatspec eval 'round(x, 2) for x in around(2.675)'\n"
                    "  floatspec eval 'n = -7; n /= 2; abs(n)' --node brython\n"
                    "  floatspec eval 'float s:1__0' -- ./my-adapter\n",
        .shared = FS_OPTIONS_SUBJECT | FS_OPTIONS_PROFILE,
        .own = own,
        .min_operands = 1,
        .max_operands = 1};
    g_auto(GStrv) shielded = shield_minus_signs(arguments);
    g_autoptr(fs_expressions) expressions = fs_expressions_new(NULL);
    if (!fs_options_parse(&options, &usage, shielded, error) ||
        !fs_expressions_route(expressions, 1, route != NULL ? route : "", error) ||
        !fs_expressions_add(expressions, 1, g_strstrip(options.operands[0]), error)) {
        return FS_EXIT_UNCHECKED;
    }
    const GArray *cases =
        fs_expressions_read(expressions, cpython != NULL ? cpython : FS_LOCAL_PYTHON, error);
    return cases != NULL && check_route(cases, route, error) &&
                   fs_compile_for_eval(&options.settings, cases, error)
               ? fs_evaluate(&options.settings, cases, cpython, error)
               : FS_EXIT_UNCHECKED;
}
