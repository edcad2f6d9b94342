/* Requests and replies as Python source. CPython says whether the source means what it should. */
#include "command.h"
#include "protocol/python.h"

static const char *spelled(const char *line, fs_spelling spelling, bool substitute)
{
    static char text[4096];
    g_autoptr(fs_arena) arena = fs_arena_new();
    g_autoptr(GString) source = g_string_new(NULL);
    fs_request request;
    ck_assert_ptr_null(fs_request_parse(line, arena, &request));
    fs_python_request(source, &request, spelling, substitute);
    g_strlcpy(text, source->str, sizeof text);
    return text;
}

static const char *const literals[][2] = {
    {"float", "float()"},
    {"eq f:4340000000000000 i:20000000000001", "2.0**53 == 2**53 + 1"},
    {"truediv i:20000000000001 i:3", "(2**53 + 1) / 3"},
    {"floordiv f:bff0000000000000 f:bfb999999999999a", "-1.0 // -0.1"},
    {"pow f:bff0000000000000 f:4340000000000000", "(-1.0) ** (2.0**53)"},
    {"neg f:8000000000000000", "-(-0.0)"},
    {"hex f:3ff8000000000000", "(1.5).hex()"},
    {"is_integer f:fff0000000000000", "float('-inf').is_integer()"},
    {"hash i:-fffffffffffffbff", "hash(-2**64 + 2**10 + 1)"},
    {"hash i:3635c9adc5dea00000", "hash(10**21)"},
    {"round f:4005666666666666 n:", "round(2.675, None)"},
    {"float s:'\\5c;\\a;\\1b;\\d800;\\1d7ce;", "float(\"'\\\\\\n\\x1b\\ud800\\U0001d7ce\")"},
    {"float s:10000000000000000000000000000000000000000e", "float('1' + '0' * 40 + 'e')"},
    {"float o:s:1|float=n:", "float(type('C', (str,), {'__float__': lambda *_: None})('1'))"},
};

START_TEST(literals_read_as_a_person_would_write_them)
{
    ck_assert_str_eq(spelled(literals[_i][0], FS_AS_LITERALS, false), literals[_i][1]);
}

START_TEST(other_spellings_avoid_the_parser)
{
    ck_assert_str_eq(spelled("abs f:bff8000000000000", FS_AS_COMPUTED, false),
                     "abs(-float(3) * 2.0**-1)");
    ck_assert_str_eq(spelled("abs f:0000000000000001", FS_AS_COMPUTED, false),
                     "abs(float(1) * 2.0**-52 * 2.0**-1022)");
    ck_assert_str_eq(spelled("int_pow i:-20000000000001 i:-1", FS_AS_PARSED, false),
                     "(-int('20000000000001', 16)) ** (-1)");
    ck_assert_str_eq(spelled("float s:1\\661;", FS_AS_COMPUTED, false), "float('1' + chr(0x661))");
    ck_assert_str_eq(spelled("pow f:bff0000000000000 i:3", FS_AS_COMPUTED, false),
                     "(-float(1) * 1.0) ** 3");
    ck_assert_str_eq(spelled("format f:3ff8000000000000 s:g", FS_AS_LITERALS, true),
                     "'{:g}'.format(1.5)");
}

static const char *const replies[][3] = {
    {"divmod", "ok f:4022000000000000 f:8000000000000000", "(9.0, -0.0)"},
    {"unpack", "ok f:7ff0000000000000", "(inf,)"},
    {"int", "ok i:-3635c9adc5dea00001", "-1000000000000000000001"},
    {"add", "ok f:fff8000000000000", "nan"},
    {"neg", "ok f:fff8000000000000", "nan (bits fff8000000000000)"},
    {"pos", "ok o:f:3ff8000000000000", "1.5 (of a subclass)"},
    {"pack", "ok y:@\\0;", "b'@\\x00'"},
    {"float", "raise ValueError s:a\\a;\\1b;b", "ValueError: a \\x1bb"},
    {"float", "raise ValueError s:'\\661;\\d800;'", "ValueError: '\\u0661\\ud800'"},
    {"float", "crash", "crash"},
};

START_TEST(replies_read_as_python_shows_them)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    fs_python_reply(shown, fs_operation_of(replies[_i][0]), replies[_i][1], true);
    ck_assert_str_eq(shown->str, replies[_i][2]);
}

/* Words with long runs of ones and zeros, which give sparse ints, subnormals and NaNs. */
static uint64_t patterned_word(GRand *random)
{
    uint64_t word = g_rand_boolean(random) ? 0 : UINT64_MAX;
    for (int flips = g_rand_int_range(random, 0, 4); flips > 0; flips--) {
        word ^= UINT64_MAX << g_rand_int_range(random, 0, 64);
    }
    return g_rand_int_range(random, 0, 4) > 0 ? word : word * 0x9e3779b97f4a7c15 + 1;
}

static void put_random_operand(GString *line, GRand *random)
{
    static const char *const characters[] = {"0",    "'",     "\"",     "\\5c;",   "\\0;",
                                             "\\a;", "\\e9;", "\\661;", "\\d83d;", "\\de00;"};
    const int kind = g_rand_int_range(random, 0, 3);
    if (kind == 0) {
        fs_put_float(line, fs_double_of(patterned_word(random)));
    } else if (kind == 1) {
        uint64_t limbs[40];
        const size_t count = (size_t)g_rand_int_range(random, 1, g_rand_boolean(random) ? 3 : 40);
        for (size_t i = 0; i < count; i++) {
            limbs[i] = patterned_word(random);
        }
        limbs[count - 1] |= 1;
        fs_put_int(line, (pf_int){limbs, count, g_rand_boolean(random)});
    } else {
        fs_put_word(line, "s:");
        for (int runs = g_rand_int_range(random, 0, 9); runs > 0; runs--) {
            const char *character = characters[g_rand_int_range(random, 0, 10)];
            for (int n = g_rand_boolean(random) ? 1 : 40; n > 0; n--) {
                g_string_append(line, character);
            }
        }
    }
}

static void add_pair(GString *direct, GString *evaluated, const char *line, const GString *source)
{
    g_string_append_printf(direct, "1 %s\n", line);
    fs_put_text(g_string_append(evaluated, "1 evaluate"), FS_STR, source->str, source->len);
    g_string_append_c(evaluated, '\n');
}

static void assert_same_replies(const GString *direct, const GString *evaluated)
{
    write_scratch("direct", direct->str);
    write_scratch("evaluated", evaluated->str);
    const ran result = shell(
        "ask() { $PYTHON $SOURCE/conformance/adapters/python/adapter.py <$1; }; "
        "ask direct >wanted && ! grep 'unsupported$' wanted && ask evaluated | diff wanted -");
    assert_status(result, 0);
}

START_TEST(every_spelling_of_a_value_evaluates_to_it)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) direct = g_string_new(NULL);
    g_autoptr(GString) evaluated = g_string_new(NULL);
    for (int i = 0; i < 1500; i++) {
        g_autoptr(fs_arena) arena = fs_arena_new();
        g_autoptr(GString) line = g_string_new("echo");
        g_autoptr(GString) source = g_string_new(NULL);
        put_random_operand(line, random);
        fs_value value;
        ck_assert_ptr_null(fs_value_parse(line->str + 5, line->len - 5, arena, &value));
        fs_python_value(source, &value, (fs_spelling)_i);
        add_pair(direct, evaluated, line->str, source);
    }
    assert_same_replies(direct, evaluated);
}

/* The operands are those whose spellings need brackets somewhere. */
START_TEST(every_operation_means_the_same_as_source)
{
    static const char *const operands[] = {"f:c008000000000000",
                                           "f:3d30000000000000",
                                           "i:-3",
                                           "i:-20000001",
                                           "s:%.00000000000000000000000000000000000002f",
                                           "a:1.5",
                                           "o:object|float=raise",
                                           "o:f:4008000000000000|float=sub:f:0000000000000001",
                                           "o:i:2|gt=notimplemented|rpow=s:\\7c;"};
    const size_t count = G_N_ELEMENTS(operands);
    g_autoptr(GString) direct = g_string_new(NULL);
    g_autoptr(GString) evaluated = g_string_new(NULL);
    for (size_t i = 0; i < fs_operation_count * count * (count + 1); i++) {
        const size_t second = i / count % (count + 1);
        g_autoptr(fs_arena) arena = fs_arena_new();
        g_autofree char *line =
            g_strjoin(" ", fs_operations[i / count / (count + 1)].name, operands[i % count],
                      second < count ? operands[second] : NULL, NULL);
        fs_request request;
        /* The adapter says `unsupported` for a function of the library that its Python is too old
         * for. */
        if (fs_request_parse(line, arena, &request) == NULL &&
            !(request.operation->flags & FS_C_API) &&
            !((request.operation->flags & FS_ANNOUNCED) && request.operation->since > 0)) {
            g_autoptr(GString) source = g_string_new(NULL);
            fs_python_request(source, &request, (fs_spelling)_i, false);
            add_pair(direct, evaluated, line, source);
        }
    }
    ck_assert_uint_gt(direct->len, 10000);
    assert_same_replies(direct, evaluated);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, literals_read_as_a_person_would_write_them, 0,
                        G_N_ELEMENTS(literals));
    tcase_add_test(tests, other_spellings_avoid_the_parser);
    tcase_add_loop_test(tests, replies_read_as_python_shows_them, 0, G_N_ELEMENTS(replies));
    tcase_add_loop_test(tests, every_spelling_of_a_value_evaluates_to_it, 0, FS_AS_UNPACKED + 1);
    tcase_add_loop_test(tests, every_operation_means_the_same_as_source, 0, FS_AS_UNPACKED + 1);
}
