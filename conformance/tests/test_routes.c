/* Routes and programs: their source, what is found on them, and how it is told. */
#include "command.h"
#include "protocol/route.h"
#include "protocol/route_source.h"

#define ADAPTER "\"$SOURCE/conformance/adapters/python/adapter.py\""
#define RUN "floatspec run --vectors \"$SOURCE/conformance/vectors/edition-2/routes.vec\" "
#define STORAGE "--vectors \"$SOURCE/conformance/vectors/edition-3/storage.vec\" "
#define MISCOMPILING                                                                               \
    "-- \"$PYTHON\" -IS \"$SOURCE/conformance/tests/adapters/miscompiling.py\" "                   \
    "\"$(cat pattern)\" \"$(cat replacement)\" " ADAPTER

static ran miscompiled(const char *command, const char *pattern, const char *replacement)
{
    write_scratch("pattern", pattern);
    write_scratch("replacement", replacement);
    return shell("%s " MISCOMPILING, command);
}

/* Each spoils the source of one route, and of no other. */
static const char *const faults[][4] = {
    {"literal", "sub", "return ([0-9.]+) - ([0-9.]+)\\n", "return \\1 - \\2 + 1\\n"},
    {"left-literal", "sub", "return ([0-9.]+) - b", "return \\1 - b + 1"},
    {"right-literal", "mod", "return a % 360.0", "return a % 180.0"},
    {"in-place", "sub", "a -= b", "a -= b; a += 1"},
    {"in-place-literal", "sub", "a -= ([0-9])", "a -= 1 + \\1"},
    {"in-place-item", "sub", "] -= b", "] -= b + 1"},
    {"same-operand", "ne", "a != a", "a != a or a == 1"},
    {"branch", "le", "if a <= b:", "if a < b:"},
    {"branch-literal", "le", "if a <= ([0-9])", "if a < \\1"},
    {"branch-not", "le", "if not a <= b:", "if a > b:"},
    {"branch-expression", "le", "True if a <= b", "True if a < b"},
    {"branch-expression-not", "le", "False if not a <= b", "False if a >= b"},
    {"branch-value", "le", "\\[not a <= b", "[a >= b"},
    {"method", "lt", "a.__lt__", "a.__le__"},
    {"reflected-method", "gt", "b.__lt__", "b.__le__"},
    {"f-string", "format", "f'{a:.2f}'", "f'{a:.3f}'"},
    {"f-string-nested", "format", "f'{a:{b}}'",
     "f'{a:{b}}'.replace('7', '8') if b == '.2f' else f'{a:{b}}'"},
    {"str.format", "format", "'{:.2f}'", "'{:.3f}'"},
    {"hot", "sub", "result = a - b",
     "f.n = getattr(f, 'n', 0) + 1; result = a - b + 1 if f.n > 1500 else a - b"},
    {"expression", "program", "return x \\* y \\+ z\\n", "return x * (y + z)\\n"},
    {"third-literal", "pow", "pow\\(a, b, None\\)", "pow(a, b, None) + 1"},
    {"stored-attribute", "neg", "box.value", "box.value + 0.0"},
    {"stored-field", "neg", "record.value", "record.value + 0.0"},
    {"stored-list", "neg", "1.5, a]", "1.5, a + 0.0]"},
    {"stored-tuple", "neg", "\\(a, 1\\)", "(a + 0.0, 1)"},
    {"stored-closure", "neg", "return inner\\(\\)", "return inner() + 0.0"},
    {"stored-global", "neg", "kept = a", "kept = a + 0.0"},
    {"stored-copy", "neg", "copy.copy\\(a\\)", "copy.copy(a + 0.0)"},
};

START_TEST(a_fault_of_one_route_is_one_finding_that_names_it)
{
    ck_assert(fs_routes[G_N_ELEMENTS(faults)].is_c_api && !fs_routes[_i].is_c_api);
    g_autofree char *command = g_strconcat(RUN STORAGE "--only ", faults[_i][1], NULL);
    g_autofree char *named = g_strdup_printf("(route %s). ", faults[_i][0]);
    const ran result = miscompiled(command, faults[_i][2], faults[_i][3]);
    assert_status(result, 1);
    g_autoptr(GString) text = g_string_new(result.out);
    g_string_replace(text, "\n    ", " ", 0);
    assert_contains(text->str, named);
    ck_assert(strstr(text->str, "The plain operation on variables is right.") != NULL ||
              strstr(text->str, "Each step gives the right result on its own.") != NULL);
    assert_contains(text->str, "Does not conform: 1 finding.");
}
END_TEST

START_TEST(a_fault_of_the_plain_operation_is_reported_once_and_there)
{
    const ran result = shell("floatspec run --only mod -- floatspec serve --pitfall mod-is-fmod");
    assert_contains(result.out, "Does not conform: 1 finding.");
    assert_lacks(result.out, "(route");
    assert_contains(result.out, "\n  expression ");
}
END_TEST

START_TEST(f_strings_that_alone_round_a_tie_away_from_zero_are_found)
{
    const ran result = miscompiled(
        "floatspec run --route f-string --only format", "f'{a:\\.([0-9]+)f}'",
        "f'{a * (1 + 2**-52) if a * 2**(\\1 + 1) % 2 == 1 and abs(a) < 99 else a:.\\1f}'");
    assert_status(result, 1);
    assert_contains(result.out, "f-string");
}
END_TEST

START_TEST(a_syntax_error_costs_its_own_case)
{
    const ran result = miscompiled(RUN "--only ROUTE-2", "return 1_000\\.5\\n", "return 1 000");
    assert_contains(result.out, "1_000.5\n    expected  1000.5\n    got       SyntaxError");
    assert_contains(result.out, " pass, 1 fail\n");
}
END_TEST

START_TEST(a_route_that_a_python_lacks_is_counted_and_not_asked)
{
    const ran result = shell(RUN "--only format -- \"$PYTHON\" -IS "
                                 "\"$SOURCE/conformance/tests/adapters/planted.py\" 'import "
                                 "builtins; del builtins.eval\n# load' " ADAPTER);
    assert_status(result, 0);
    assert_contains(result.out, "were not checked, because the adapter does not announce");
}
END_TEST

START_TEST(a_sweep_shrinks_a_tree)
{
    const ran result =
        miscompiled("floatspec sweep --only expression/trees --cases 2000", "abs\\(", "float(");
    assert_status(result, 1);
    ck_assert_msg(
        g_regex_match_simple("\\(lambda (.): abs\\(\\1\\)\\)\\(-?[0-9.]{1,3}\\)", result.out, 0, 0),
        "%.900s", result.out);
}
END_TEST

static const char *const typed[][2] = {
    {"0.1", "program@literal s:0.1\n"},
    {"n = -7; n /= 2; abs(n)", "reference 3.11  3.5\n"},
    {"n = 6; n /= 3", "reference 3.11  2.0\n"},
    {"import math; x = 0.1; print(x * 3)", "reference 3.11  0.30000000000000004\n"},
    {"not nan < 1", "program@expression s:not\\20;nan\\20;<\\20;1 l:f:7ff8000000000000\n"},
    {"(7.5).__rmod__(-2)", "mod@reflected-method i:-2 f:401e000000000000\n"},
    {"repr(-0.0)' --route 'literal", "repr@literal f:8000000000000000\n"},
    {"7.5 % 2' --route 'in-place-item", "    items[0] %= b\n    return items[0]\nf(7.5, 2)\n"},
};

START_TEST(eval_takes_the_forms_that_people_type)
{
    const ran result =
        shell("floatspec eval --profile 3.11 --cpython \"$PYTHON\" '%s'", typed[_i][0]);
    assert_status(result, 0);
    assert_contains(result.out, typed[_i][1]);
    assert_contains(result.out, "(agrees");
}
END_TEST

START_TEST(eval_refuses_a_route_that_it_would_not_take)
{
    const ran result =
        shell("floatspec eval --cpython \"$PYTHON\" 'n = 1.0; n %% 2.0' --route hot");
    assert_status(result, 2);
    assert_contains(result.err, "--route cannot change");
}
END_TEST

static const char *const not_requests[] = {
    "program s:__import__('os')",
    "program s:open('x')",
    "program s:x.real l:i:1",
    "program s:1.0\\a;2.0",
    "program s:abs=1;abs(2.0)",
    "program s:x",
    "program s:1.0 l:i:1",
    "program s:01",
    "program s:1__0.0",
    "program s:1<2<3",
    "program s:'a\\5c;'",
    "program s:1.0\\0;",
    "program s:",
    "program s:(1.0",
    "program s:1.0#",
    "program@hot s:1.0",
    "add@nowhere f:0000000000000000 i:1",
    "lt@in-place f:0000000000000000 i:1",
    "add@literal f:7ff8000000000000 i:1",
    "add@method i:1 f:0000000000000000",
    "sub@same-operand f:0000000000000000 f:8000000000000000"};

START_TEST(only_computing_is_a_request)
{
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    ck_assert_msg(fs_request_parse(not_requests[_i], arena, &request) != NULL, "%s",
                  not_requests[_i]);
}
END_TEST

START_TEST(a_program_past_its_limits_is_refused)
{
    static const char *const pieces[] = {
        "(", "-", "not\\20;", "1+", "1\\20;if\\20;1\\20;else\\20;", "2**", "1,"};
    g_autoptr(GString) line = g_string_new("program s:");
    for (int i = 0; i < 800; i++) {
        g_string_append(line, pieces[_i]);
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    assert_contains(fs_request_parse(g_string_append_c(line, '1')->str, arena, &request),
                    "at most");
}
END_TEST

/* Each spec would run code, or end the literal, if it were pasted in. */
START_TEST(a_spec_stays_text_in_every_field)
{
    write_scratch("specs.txt", "@route f-string str.format right-literal\n"
                               "format(1.5, s) for s in (\"{exit(9)}\", \"'+exit(9)+'\", '}{', "
                               "'\\\\', '\\\\x7b', '\"', '!r', '\\n')\n");
    assert_status(shell("floatspec record --python \"$PYTHON\" specs.txt -o specs.vec && floatspec "
                        "run --require-all --vectors specs.vec"),
                  0);
    ck_assert_str_eq(shell("grep -c '=> raise ValueError' specs.vec").out, "32\n");
}
END_TEST

/* Both the expression and the script of a report must mean what the request does. */
START_TEST(cpython_reads_each_reproducer_as_its_request)
{
    g_auto(GStrv) lines = g_strsplit(
        shell("floatspec list cases --profile 3.11 --only expression | grep ' => ok [fb]:' | "
              "awk '$1 != last || NR %% 40 == 0; { last = $1 }' | awk 'NR %% 12 == 0' | grep -v "
              "'^[a-z_]*pow'")
            .out,
        "\n", -1);
    g_autoptr(GString) requests = g_string_new(NULL);
    g_autoptr(GString) again = g_string_new(NULL);
    g_autoptr(fs_arena) arena = fs_arena_new();
    ck_assert_uint_gt(g_strv_length(lines), 500);
    for (char **line = lines; **line != '\0'; line++) {
        *strstr(*line, " => ") = '\0';
        fs_request request;
        fs_request_parse(*line, arena, &request);
        g_autoptr(GString) source = g_string_new(NULL);
        fs_python_request(source, &request, FS_AS_LITERALS, false);
        fs_put_wire_request(g_string_append(requests, "1 "), *line);
        fs_put_str(g_string_append(again, "1 evaluate"), source->str);
        g_string_append_c(requests, '\n');
        g_string_append_c(again, '\n');
    }
    write_scratch("requests", requests->str);
    write_scratch("again", again->str);
    assert_status(shell("ask() { \"$PYTHON\" " ADAPTER
                        " <$1 | sed s/fff8/7ff8/g; }; diff <(ask requests) <(ask again)"),
                  0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_of_one_route_is_one_finding_that_names_it, 0,
                        G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_fault_of_the_plain_operation_is_reported_once_and_there);
    tcase_add_test(tests, f_strings_that_alone_round_a_tie_away_from_zero_are_found);
    tcase_add_test(tests, a_syntax_error_costs_its_own_case);
    tcase_add_test(tests, a_route_that_a_python_lacks_is_counted_and_not_asked);
    tcase_add_test(tests, a_sweep_shrinks_a_tree);
    tcase_add_test(tests, eval_refuses_a_route_that_it_would_not_take);
    tcase_add_loop_test(tests, eval_takes_the_forms_that_people_type, 0, G_N_ELEMENTS(typed));
    tcase_add_loop_test(tests, only_computing_is_a_request, 0, G_N_ELEMENTS(not_requests));
    tcase_add_loop_test(tests, a_program_past_its_limits_is_refused, 0, 7);
    tcase_add_test(tests, a_spec_stays_text_in_every_field);
    tcase_add_test(tests, cpython_reads_each_reproducer_as_its_request);
}
