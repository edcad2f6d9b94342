#include "report/program.h"

#include <math.h>
#include <pyfloat/profile.h>

#include "protocol/python_value.h"

void fs_drop_inline_imports(GString *source)
{
    for (const char *const *module = fs_lazy_modules; *module != NULL; module++) {
        g_autofree char *call = g_strdup_printf("__import__('%s')", *module);
        g_string_replace(source, call, *module, 0);
    }
}

GString *fs_example_source(const fs_example *example)
{
    GString *source = g_string_new(*example->script != '\0' ? example->script : example->python);
    fs_drop_inline_imports(source);
    return source;
}

static void put_import(GString *out, const char *module, const char *body)
{
    g_autofree char *use = g_strdup_printf("\\b%s\\.\\w", module);
    if (g_regex_match_simple(use, body, 0, 0)) {
        g_string_append_printf(out, "import %s\n", module);
    }
}

/* A module that the code does not use may be one that the subject lacks. */
static void put_with_imports(GString *out, const char *body)
{
    put_import(out, "math", body);
    put_import(out, "struct", body);
    for (const char *const *module = fs_lazy_modules; *module != NULL; module++) {
        put_import(out, *module, body);
    }
    g_string_append(out, body);
}

/* Returns the last line, as a new string, and leaves the lines before it. */
static char *take_expression(GString *source)
{
    const char *end = strrchr(source->str, '\n');
    const size_t start = end != NULL ? (size_t)(end + 1 - source->str) : 0;
    char *expression = g_strdup(source->str + start);
    g_string_truncate(source, start);
    return expression;
}

static void put_attempt(GString *body, const char *expression, bool may_raise)
{
    g_string_append_printf(body,
                           may_raise ? "try:\n    result = %s\nexcept Exception as error:\n"
                                       "    result = error\n"
                                     : "result = %s\n",
                           expression);
}

/* What to print of a value whose repr may hide how it is wrong, with $ for the value; or NULL. The
 * subject's repr can be wrong too, so floats that are close are shown as ints. */
static const char *probe_for(const fs_value *right, const fs_value *wrong)
{
    if (right->kind != wrong->kind || right->kind == FS_OBJECT) {
        return "type($).__name__";
    }
    const double x = right->real;
    const double y = wrong->real;
    if (right->kind != FS_FLOAT || fs_bits_of(x) == fs_bits_of(y)) {
        return NULL;
    }
    const bool are_nans = isnan(x) && isnan(y);
    return !signbit(x) != !signbit(y) && (are_nans || x == y) ? "math.copysign(1.0, $)"
           : are_nans                                         ? "struct.pack('>d', $)"
           : isfinite(x) && isfinite(y) && fs_ulps_between(x, y) < 1000
               ? "int(math.frexp($)[0] * 2**53)"
               : NULL;
}

static void put_probe(GString *out, const fs_reply *right, const fs_reply *wrong, bool is_tuple)
{
    for (size_t i = 0; out->len == 0 && i < MIN(right->count, wrong->count); i++) {
        const char *probe = probe_for(&right->values[i], &wrong->values[i]);
        g_autofree char *name = is_tuple ? g_strdup_printf("result[%zu]", i) : g_strdup("result");
        g_string_replace(g_string_assign(out, probe != NULL ? probe : ""), "$", name, 0);
    }
}

static bool gives_tuple(const fs_example *example, const fs_reply *reply)
{
    const fs_operation *operation = fs_operation_of(example->request);
    return reply->count != 1 || (operation != NULL && (operation->flags & FS_TUPLE_RESULT) &&
                                 operation->reflected == NULL);
}

bool fs_example_is_c(const fs_example *example)
{
    const fs_operation *operation = fs_operation_of(example->request);
    return operation != NULL && fs_is_c_api(operation, fs_route_of(example->request));
}

void fs_put_reproducer(GString *out, const fs_example *example)
{
    if (fs_example_is_c(example)) {
        g_string_append_printf(out, "%s\n",
                               *example->script != '\0' ? example->script : example->python);
        return;
    }
    g_autoptr(GString) body = fs_example_source(example);
    g_autofree char *expression = take_expression(body);
    g_autoptr(GString) probe = g_string_new(NULL);
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_reply right;
    fs_reply wrong;
    const bool are_alike = fs_reply_parse(example->expected, arena, &right) == NULL &&
                           fs_reply_parse(example->actual, arena, &wrong) == NULL &&
                           right.form == wrong.form;
    if (are_alike && right.form == FS_REPLY_OK) {
        put_probe(probe, &right, &wrong, gives_tuple(example, &right));
    }
    /* Where neither gives a value, both would otherwise print nothing. */
    if (g_str_has_prefix(example->expected, "raise ") && !g_str_has_prefix(example->actual, "ok")) {
        g_string_append_printf(
            body, "try:\n    %s\nexcept Exception as error:\n    print(type(error).__name__%s)\n",
            expression, example->fault == FS_WORDING ? ", error" : "");
    } else if (probe->len > 0) {
        put_attempt(body, expression, false);
        g_string_append_printf(body, "print(repr(result), %s)\n", probe->str);
    } else {
        g_string_append_printf(body, "print(repr(%s))\n", expression);
    }
    put_with_imports(out, body->str);
}

/* A subject that misreads a literal would misread the expected one too, so only a float with few
 * bits is written as one. */
static void put_exact(GString *out, double x)
{
    const bool is_plain = !isfinite(x) || (fabs(x) < 1e6 && x * 4 == floor(x * 4));
    fs_python_value(out, &(fs_value){FS_FLOAT, .real = x},
                    is_plain ? FS_AS_LITERALS : FS_AS_COMPUTED);
}

static void put_sign_test(GString *out, const char *name, double x)
{
    g_string_append_printf(out, " and math.copysign(1.0, %s) %c 0", name, signbit(x) ? '<' : '>');
}

/* How much of a NaN a test looks at. The payload needs struct, which a small Python may lack. */
typedef enum nan_detail { ANY_NAN, NAN_SIGN, NAN_PAYLOAD } nan_detail;

static void put_float_test(GString *out, const char *name, double x, nan_detail detail)
{
    if (isnan(x) && detail == NAN_PAYLOAD) {
        const guint64 bytes = GUINT64_TO_BE(fs_bits_of(x));
        g_string_append_printf(out, "struct.pack('>d', %s) == ", name);
        fs_python_text(out, FS_BYTES, (const char *)&bytes, sizeof bytes);
    } else if (isnan(x)) {
        g_string_append_printf(out, "math.isnan(%s)", name);
    } else {
        g_string_append_printf(out, "%s == ", name);
        put_exact(out, x);
    }
    if (x == 0 || (isnan(x) && detail == NAN_SIGN)) {
        put_sign_test(out, name, x);
    }
}

static void put_value_test(GString *out, const char *name, const fs_value *value, nan_detail nans);

static void put_items_test(GString *out, const char *name, const char *type, fs_list items,
                           nan_detail nans)
{
    g_string_append_printf(out, "type(%s) is %s and len(%s) == %zu", name, type, name, items.count);
    for (size_t i = 0; i < items.count; i++) {
        g_autofree char *item = g_strdup_printf("%s[%zu]", name, i);
        put_value_test(g_string_append(out, " and "), item, &items.items[i], nans);
    }
}

static void put_value_test(GString *out, const char *name, const fs_value *value, nan_detail nans)
{
    static const char *const types[] = {"float", "int",       "bool",       "type(None)", "str",
                                        "bytes", "bytearray", "memoryview", "complex"};
    if (value->kind == FS_LIST) {
        put_items_test(out, name, "list", value->list, nans);
        return;
    }
    const bool is_subclass = value->kind == FS_OBJECT;
    value = is_subclass ? &value->object->base : value;
    g_string_append_printf(out, "type(%s) is %s%s and ", name, is_subclass ? "not " : "",
                           types[__builtin_ctz(value->kind)]);
    if (value->kind == FS_FLOAT) {
        put_float_test(out, name, value->real, nans);
    } else if (value->kind == FS_COMPLEX) {
        g_autofree char *real = g_strconcat(name, ".real", NULL);
        g_autofree char *imag = g_strconcat(name, ".imag", NULL);
        put_float_test(out, real, value->real, ANY_NAN);
        put_float_test(g_string_append(out, " and "), imag, value->imag, ANY_NAN);
    } else {
        g_string_append_printf(out,
                               is_subclass && value->kind == FS_NONE ? "%s != " : "%s == ", name);
        fs_python_value(out, value, FS_AS_LITERALS);
    }
}

static void put_exception_test(GString *out, const fs_reply *reply, bool is_exact)
{
    const char *type = reply->exception;
    const char *module = g_str_has_prefix(type, "JSON")                            ? "json."
                         : g_regex_match_simple("\\.|Error$|Warning$", type, 0, 0) ? ""
                                                                                   : "decimal.";
    g_string_append_printf(out, is_exact ? "type(result) is %s%s" : "isinstance(result, %s%s)",
                           module, type);
    if (is_exact && reply->count > 0 && !strstr(reply->values[0].text.bytes, " at 0x")) {
        fs_python_value(g_string_append(out, " and str(result) == "), &reply->values[0],
                        FS_AS_LITERALS);
    }
}

static void put_answer_test(GString *out, const fs_answer *answer, const fs_case *one,
                            const fs_example *example)
{
    fs_reply reply;
    fs_reply_parse(answer->reply, fs_case_scratch(one), &reply);
    const fs_value *first = &reply.values[0];
    g_autofree char *both = g_strconcat(example->expected, example->actual, NULL);
    const nan_detail nans = answer->kind == FS_ANY_NAN ? ANY_NAN
                            : g_regex_match_simple("f:[7f]ff(?![08]0{12})", both, 0, 0)
                                ? NAN_PAYLOAD
                                : NAN_SIGN;
    if (answer->kind == FS_BETWEEN) {
        put_exact(g_string_append(out, "type(result) is float and "), answer->interval.low);
        put_exact(g_string_append(out, " <= result <= "), answer->interval.high);
        if (!signbit(answer->interval.low) == !signbit(answer->interval.high)) {
            put_sign_test(out, "result", answer->interval.low);
        }
    } else if (answer->kind == FS_NEAR_COMPLEX) {
        put_exact(g_string_append(out, "type(result) is complex and abs(result.real - "),
                  first->real);
        put_exact(g_string_append(out, ") <= "), answer->distance);
        put_exact(g_string_append(out, " and abs(result.imag - "), first->imag);
        put_exact(g_string_append(out, ") <= "), answer->distance);
    } else if (answer->kind == FS_ANY_PACKED_NAN) {
        fs_python_value(g_string_append(out, "type(result) is bytes and math.isnan(struct.unpack("),
                        &fs_case_request(one)->operands[0], FS_AS_LITERALS);
        g_string_append(out, ", result)[0])");
    } else if (answer->kind == FS_ANY_INT || answer->kind == FS_ANY_REPLY) {
        g_string_append(out, answer->kind == FS_ANY_INT ? "type(result) is int" : "True");
    } else if (reply.form == FS_REPLY_RAISE) {
        put_exception_test(out, &reply, answer->kind == FS_RAISES_EXACTLY);
    } else if (gives_tuple(example, &reply)) {
        put_items_test(out, "result", "tuple", (fs_list){reply.values, reply.count}, nans);
    } else {
        put_value_test(out, "result", first, nans);
    }
}

/* The example's case, in a new judge of the report's standard. NULL if a stored report's texts are
 * none that this release reads. */
static const fs_case *case_of(const fs_report *report, const fs_example *example, fs_judge **judge)
{
    const pf_profile *profile = pf_profile_newest();
    for (size_t i = 0; i < pf_profile_count(); i++) {
        profile = strcmp(pf_profile_name(pf_profile_at(i)), report->profile) == 0 ? pf_profile_at(i)
                                                                                  : profile;
    }
    *judge = fs_judge_new(fs_full_standard(profile, report->level));
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request;
    return fs_request_parse(example->request, arena, &request) == NULL
               ? fs_case_from_reply(fs_case_from_recording(*judge, example->request, "ok n:", NULL),
                                    example->expected)
               : NULL;
}

void fs_put_regression_test(GString *out, const fs_report *report, const fs_example *example)
{
    enum { MAX_DEFINITIONS = FS_TEST_LINES - 9 }; /* less two imports and the lines below */
    g_autoptr(GString) body = fs_example_source(example);
    g_auto(GStrv) lines = g_strsplit(body->str, "\n", -1);
    if (g_strv_length(lines) > MAX_DEFINITIONS) {
        g_string_assign(body, example->python);
    }
    g_autofree char *expression = take_expression(body);
    g_autoptr(fs_judge) judge = NULL;
    const fs_case *one = case_of(report, example, &judge);
    g_autoptr(GString) test = g_string_new(one != NULL ? "" : "False");
    bool may_raise = false;
    for (const fs_answer *answer = one != NULL ? fs_case_answers(one, report->level) : NULL;
         answer != NULL; answer = answer->next) {
        may_raise |= answer->kind >= FS_RAISES;
        put_answer_test(g_string_append(test, test->len > 0 ? " or " : ""), answer, one, example);
    }
    if (g_str_has_prefix(example->expected, "ok i:") && !strcmp(example->actual, "ok o:object")) {
        /* A broken int can have the right type and equal the right one, yet print as no int. */
        g_string_append(test, " and repr(result).lstrip('-').isdigit()");
    }
    put_attempt(body, expression, may_raise);
    g_autofree char *message = g_strdup_printf("expected %.200s, got ", example->expected_python);
    g_string_append_printf(body, "if not (%s):\n    raise AssertionError(", test->str);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    fs_python_text(body, FS_STR, valid, strlen(valid));
    put_with_imports(out, g_string_append(body, " + repr(result))\n")->str);
}

static void say_float(GString *out, const char *before, double x)
{
    fs_python_value(g_string_append(out, before), &(fs_value){FS_FLOAT, .real = x}, FS_AS_TOKENS);
}

void fs_say_tolerance(GString *out, const fs_report *report, const fs_example *example)
{
    if (!g_regex_match_simple("^ok [fc]:", example->expected, 0, 0) ||
        !g_regex_match_simple("^ok [fc]:", example->actual, 0, 0)) {
        return;
    }
    g_autoptr(fs_judge) judge = NULL;
    const fs_case *one = case_of(report, example, &judge);
    fs_interval range = {INFINITY, -INFINITY};
    double distance = 0;
    for (const fs_answer *answer = one != NULL ? fs_case_answers(one, report->level) : NULL;
         answer != NULL; answer = answer->next) {
        fs_reply reply;
        fs_reply_parse(answer->reply, fs_case_scratch(one), &reply);
        distance = MAX(distance, answer->distance);
        if (answer->kind == FS_BETWEEN) {
            range = answer->interval;
            break;
        }
        if (one->operation->policy == FS_MATCH_POWER && g_str_has_prefix(answer->reply, "ok f:")) {
            range = (fs_interval){fmin(range.low, reply.values[0].real),
                                  fmax(range.high, reply.values[0].real)};
        }
    }
    if (range.low < range.high) {
        say_float(out, "Tolerance: any result from ", range.low);
        say_float(out, " to ", range.high);
        g_string_append(out, " passes.");
    } else if (distance > 0) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(out, "Tolerance: each part may be off by about %s.",
                               g_ascii_formatd(digits, sizeof digits, "%.2g", distance));
    }
}
