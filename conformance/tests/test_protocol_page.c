/* docs/reference/protocol.md and operations.md say what the code does. */
#include "command.h"
#include "protocol/value.h"

#define PAGE "\"$SOURCE/docs/reference/protocol.md\""

START_TEST(the_table_of_operations_is_not_stale)
{
    assert_status(shell("sed -n '/^<!-- floatspec list/,/^<!-- end/{/^|/p}' "
                        "\"$SOURCE/docs/reference/operations.md\" | diff - <(floatspec list "
                        "operations --markdown)"),
                  0);
}
END_TEST

START_TEST(every_method_of_an_object_is_named)
{
    g_autoptr(GString) row = g_string_new("underscores:");
    for (const char *const *name = fs_method_names; *name != NULL; name++) {
        g_string_append_printf(row, " `%s`", *name);
    }
    assert_contains(shell("grep METHOD " PAGE).out, g_string_append(row, " |")->str);
}
END_TEST

START_TEST(the_reference_gives_the_replies_of_the_opening_example)
{
    assert_status(shell("sed -n 's/^> \\([1-9]\\)/\\1/p' " PAGE
                        " | floatspec serve --profile 3.11 | "
                        "diff - <(sed -n 's/^< \\([1-9]\\)/\\1/p' " PAGE " | grep .)"),
                  0);
}
END_TEST

START_TEST(the_whole_adapter_conforms_and_is_really_checked)
{
    shell("sed -n '/^```python/,/^```/{/^```/!p}' " PAGE
          " >right.py; sed 's/a + b/a - b/' right.py "
          ">wrong.py");
    assert_status(shell("floatspec run --only add --only neg -- $PYTHON right.py"), 0);
    assert_status(shell("floatspec run --only add --only neg -- $PYTHON wrong.py"), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_table_of_operations_is_not_stale);
    tcase_add_test(tests, every_method_of_an_object_is_named);
    tcase_add_test(tests, the_reference_gives_the_replies_of_the_opening_example);
    tcase_add_test(tests, the_whole_adapter_conforms_and_is_really_checked);
}
