/* Exported Python: the adapter's values and operations, the checker, and the cases. */
#include "export/runtime.h"
#include "protocol/route.h"
#include "protocol/route_source.h"

/* Cases use names of other versions and bad templates on purpose. */
static const char imports[] = "# mypy: disable-error-code=\"attr-defined, call-arg, str-format\"\n"
                              "import math\n"
                              "\n"
                              "TYPE_CHECKING = False\n"
                              "if TYPE_CHECKING:\n"
                              "    from typing import Any, Callable\n"
                              "\n"
                              "try:\n"
                              "    import sys\n"
                              "except Exception:\n"
                              "    pass\n"
                              "try:\n"
                              "    import struct\n"
                              "except Exception:\n"
                              "    pass\n";

static const char strict_imports[] = "try:\n"
                                     "    import warnings\n"
                                     "    warnings.simplefilter(\"ignore\")\n"
                                     "except Exception:\n"
                                     "    pass\n";

static const char proof_of_compiling[] =
    "\n"
    "if type(main).__name__ == \"function\":\n"
    "    print(\"This program has not been compiled, so it has checked nothing.\")\n"
    "    raise SystemExit(2)\n";

static const char program_ending[] = "\n"
                                     "STATUS = main()\n"
                                     "if STATUS:\n"
                                     "    raise SystemExit(STATUS)\n";

static const char pytest_ending[] =
    "\n\n"
    "@pytest.mark.filterwarnings(\"ignore::DeprecationWarning\")\n"
    "@pytest.mark.parametrize(\"index\", range(len(GROUPS)), ids=[name for name, _, _ in GROUPS])\n"
    "def test_float(index):\n"
    "    passed, _, failures = check_group(GROUPS[index][2])\n"
    "    if failures:\n"
    "        heading = \"%d failed against Python %s\" % (len(failures), PROFILE)\n"
    "        pytest.fail(\"\\n\".join([heading] + failures[:SHOWN_FOR_EACH_GROUP]), "
    "pytrace=False)\n"
    "    if not passed:\n"
    "        pytest.skip(\"no case of this group can be run here\")\n";

static void put_text(GString *out, const char *text)
{
    fs_python_text(out, FS_STR, text, strlen(text));
    g_string_append(out, ", ");
}

/* A small Python may have no \u escape, no int past 64 bits, no unary plus, no **=, no 1E-5 and no
 * generator expression. One such literal would lose it the whole file. */
static bool is_small_language(const char *source)
{
    return !g_regex_match_simple("\\\\[uU]|(^|[^0-9a-z.])(0x[0-9a-f]{16}|[0-9]{19,}($|[^0-9.eE]))|"
                                 "(^|[(,=:]|return) ?\\+|\\(x for |\\*\\*=|return .*[0-9]E[-+]",
                                 source, G_REGEX_MULTILINE, 0);
}

/* Whether every Python 3 can parse it. One that cannot would lose the whole file, so the rest go
 * through exec, unless routes were asked for by name. */
static bool is_plain_syntax(const fs_request *request)
{
    return !g_str_has_prefix(request->route->name, "f-string") &&
           request->route->definitions == NULL &&
           !((request->operation->flags & FS_PROGRAM) &&
             g_regex_match_simple("[0-9]_|(^|[^0-9.])0[0-9]|\\.[eE]|[0-9]{400}",
                                  request->operands[0].text.bytes, 0, 0));
}

/* Whether the case may be written out with literals. Its operands are otherwise made at run time,
 * which keeps out lambdas within lambdas, and what a type checker would refuse. */
static bool is_spelled_out(const fs_export *export, const fs_exported_case *exported)
{
    return export->spelling == FS_AS_LITERALS && is_small_language(exported->python) &&
           strstr(exported->python, "lambda") == NULL &&
           !g_str_has_prefix(exported->expected, "raise TypeError") &&
           !(export->is_for_compiler && fs_troubles_compilers(exported));
}

/* Defines a route's function in `definitions`, and appends it as a value. */
static void put_routed(const fs_export *export, const fs_exported_case *exported,
                       GString *definitions, GString *out)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    fs_request_parse(exported->request, arena, &request);
    g_autoptr(GString) source = g_string_new(NULL);
    fs_route_function(source, &request, "f");
    if (export->is_for_compiler ||
        (export->spelling == FS_AS_LITERALS &&
         (export->has_named_routes ||
          (is_plain_syntax(&request) && is_small_language(source->str))))) {
        g_autofree char *name = g_strdup_printf("case_%td", exported - fs_exported_at(export, 0));
        fs_route_function(definitions, &request, name);
        g_string_append(out, name);
    } else {
        fs_python_text(out, FS_STR, source->str, source->len);
    }
}

static void put_case(const fs_export *export, const fs_exported_case *exported,
                     GString *definitions, GString *out)
{
    g_string_append(out, "    (");
    put_text(out, exported->request);
    put_text(out, exported->expected);
    /* JSON is Python here, but for its one truth value. */
    g_autofree char *json = json_dumps(exported->traits, 0);
    g_autoptr(GString) traits = g_string_new(json);
    g_string_replace(traits, "\": true", "\": True", 0);
    g_string_append_printf(out, "%s, ", traits->str);
    put_text(out, exported->python);
    if (fs_route_of(exported->request) != NULL) {
        put_routed(export, exported, definitions, out);
        g_string_append(out, "),\n");
    } else if (is_spelled_out(export, exported)) {
        g_string_append_printf(out, "lambda: %s),\n", exported->python);
    } else {
        g_string_append(out, "None),\n");
    }
}

/* A group's cases may lie apart, as those for the second hash width do. */
static void put_groups(const fs_export *export, GString *out)
{
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (guint first = 0; first < export->cases->len; first++) {
        const fs_group *group = fs_exported_at(export, first)->group;
        if (!g_hash_table_add(written, (void *)group)) {
            continue;
        }
        g_autoptr(GString) list = g_string_new("GROUPS.append((");
        g_autofree char *reason =
            g_strconcat(group->why, *group->rule != '\0' ? " This group is about rule " : "",
                        group->rule, *group->rule != '\0' ? "." : "", NULL);
        put_text(list, group->name);
        put_text(list, g_strchug(reason));
        g_string_append(list, "[\n");
        for (guint i = first; i < export->cases->len; i++) {
            if (fs_exported_at(export, i)->group == group) {
                put_case(export, fs_exported_at(export, i), out, list);
            }
        }
        g_string_append_printf(out, "%s]))\n", list->str);
    }
}

typedef enum runner { ITSELF, PYTEST, UNITTEST } runner;

static bool put_module(const fs_export *export, runner run_by, GString *out, GError **error)
{
    const bool for_pytest = run_by == PYTEST;
    const pf_profile *first = export->has_every_profile ? pf_profile_at(0) : export->profile;
    g_autofree char *profile =
        g_strconcat(pf_profile_name(first), first != export->profile ? " to " : NULL,
                    pf_profile_name(export->profile), NULL);
    g_string_append_printf(
        out,
        "\"\"\"Checks float against CPython %s, with operands %s.\n\n"
        "Written by floatspec export, version " FLOATSPEC_VERSION ", under the MIT licence.\n"
        "%s\"\"\"\n%s%s%s\nPROFILE = \"%s\"\n\n",
        profile, export->spelling == FS_AS_LITERALS ? "as literals" : "computed at run time",
        run_by != ITSELF ? "PYTEST_DONT_REWRITE: there is no assert here to rewrite.\n" : "",
        for_pytest ? "import pytest\n" : "", imports,
        export->level != FS_LEVEL_STRICT ? "warnings = None  # type: Any\n"
        : run_by == UNITTEST             ? "import warnings\n"
                                         : strict_imports,
        profile);
    if (!fs_put_runtime(export, out, error)) {
        return false;
    }
    put_groups(export, g_string_append_c(out, '\n'));
    g_string_append(out, export->is_for_compiler ? proof_of_compiling : "");
    if (run_by == UNITTEST) {
        g_string_append_printf(out, "PROFILES = [%d, %d]\n", pf_profile_minor(first),
                               pf_profile_minor(export->profile));
        return fs_put_marked_part(out, "adapters/python/unit_tests.py", error);
    }
    g_string_append(out, for_pytest ? pytest_ending : program_ending);
    return true;
}

bool fs_export_program(const fs_export *export, GString *out, GError **error)
{
    return put_module(export, ITSELF, out, error);
}

bool fs_export_pytest(const fs_export *export, GString *out, GError **error)
{
    return put_module(export, PYTEST, out, error);
}

bool fs_export_unittest(const fs_export *export, GString *out, GError **error)
{
    return put_module(export, UNITTEST, out, error);
}
