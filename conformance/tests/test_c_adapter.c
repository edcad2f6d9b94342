/* The header that makes an adapter of a C library. */
#include "command.h"

static const char *const libraries[] = {"whole_library", "plain_library"};

START_TEST(a_right_library_conforms)
{
    const ran result = shell("floatspec run -- %s", libraries[_i]);
    assert_status(result, 0);
}

/* One request for each route, so that conforming does not come from answering `unsupported`. */
START_TEST(every_member_is_reached)
{
    const ran result = shell(
        "f=f:4004000000000000; printf '1 %%s\\n' {float,fromhex}' s:0x1p1' 'float i:3' "
        "{repr,str,hex,hash,int,trunc,floor,ceil,round}\" $f\" 'hash i:-1' \"format $f "
        "s:.1\"{e,f,g} "
        "\"percent s:%%f $f\" {lt,le,eq,ne,gt,ge,hash_equal,round}\" $f i:2\" \"gt i:3 $f\" "
        "{add,sub,mul,truediv,floordiv,mod,divmod,pow}\" $f $f\" \"pack s:>e $f\" "
        "'unpack s:<f y:abcd' >requests; whole_library <requests >replies; "
        "floatspec serve --profile 3.11 <requests | sed 's/\\(Error\\) .*/\\1/' | diff - replies");
    assert_status(result, 0);
}

START_TEST(a_plain_library_is_spared_pythons_grammar_and_errors)
{
    write_scratch("requests", "1 float s:1_0\n2 float s:\\20;1\n3 float s:inf\n4 fromhex s:ff\n"
                              "5 truediv f:3ff0000000000000 i:0\n6 repr f:7ff0000000000000\n");
    ran result = shell("plain_library <requests | grep -c unsupported");
    ck_assert_str_eq(result.out, "6\n");
    result = shell("whole_library <requests | grep -c unsupported");
    ck_assert_str_eq(result.out, "0\n");
}

START_TEST(a_malformed_request_gets_one_reply)
{
    write_scratch("requests", "1\n2 float\n3 float s:\\\n4 hash f:1\n5 hash i:\n6 hash i:1 i:1\n"
                              "7 float s:\\110000;\n8 hash i:2\r\n9 hash i:3");
    const ran result = shell("whole_library <requests | grep -v '^[1-7] unsupported$'");
    ck_assert_str_eq(result.out, "8 ok i:2\n9 ok i:3\n");
}

/* The manual's parser, then the same with a float's precision. */
START_TEST(the_manuals_adapter_passes_and_a_wrong_one_fails)
{
    const ran result = shell(
        "sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' $SOURCE/docs/guides/adapt.md | "
        "sed '%s' | "
        "cc -std=c99 -Wall -Wextra -Werror -I$SOURCE/conformance/adapters/c -xc - -o adapter && "
        "floatspec run --quick --only construct -- ./adapter",
        _i == 0 ? "" : "s/strtod/strtof/");
    assert_status(result, _i);
    assert_contains(result.out, "my parser");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_right_library_conforms, 0, G_N_ELEMENTS(libraries));
    tcase_add_test(tests, every_member_is_reached);
    tcase_add_test(tests, a_plain_library_is_spared_pythons_grammar_and_errors);
    tcase_add_test(tests, a_malformed_request_gets_one_reply);
    tcase_add_loop_test(tests, the_manuals_adapter_passes_and_a_wrong_one_fails, 0, 2);
}
