#include "report/titles.h"

#include "diagnose/finding_id.h"
#include "diagnose/pitfalls/pitfall.h"
#include "protocol/c_calls.h"
#include "protocol/python.h"
#include "report/program.h"
#include "subject/sanitizer.h"

/* `taken` counts the names that each kind has given out. */
static const char *name_operand(const fs_request *request, fs_kind kind, size_t taken[4])
{
    const fs_operation *operation = request->operation;
    static const char *const names[][FS_MAX_OPERANDS] = {
        {"x", "y", "z"}, {"n", "m", "k"}, {"items", "others", "more"}};
    const bool looks_up = strstr(operation->expressions[request->count], "attr(") != NULL;
    const char *const texts[] = {[FS_FORMAT_SPEC] = "spec",
                                 [FS_TEMPLATE] = "template",
                                 [FS_OPAQUE_TEXT] = looks_up ? "name" : "code"};
    if (kind & (FS_FLOAT | FS_COMPLEX | FS_INT | FS_BOOL | FS_LIST)) {
        const size_t row = kind == FS_LIST ? 2 : (kind & (FS_INT | FS_BOOL)) != 0;
        return names[row][taken[row]++];
    }
    return kind == FS_OBJECT                                   ? "obj"
           : kind == FS_NONE                                   ? "None"
           : kind != FS_STR                                    ? "data"
           : texts[operation->text] != NULL && taken[3]++ == 0 ? texts[operation->text]
                                                               : "text";
}

static void say_request(GString *out, const fs_request *request)
{
    const fs_operation *operation = request->operation;
    if (operation->flags & FS_PROGRAM) {
        g_string_append(out, "A calculation");
        return;
    }
    const char *names[FS_MAX_OPERANDS] = {NULL};
    size_t taken[4] = {0};
    for (size_t i = 0; i < request->count; i++) {
        names[i] = name_operand(request, request->operands[i].kind, taken);
    }
    /* These two only make an expression run: a lambda that names its operand, and an import. */
    g_autoptr(GRegex) wrapping = g_regex_new(
        "^\\(lambda x: (.*)\\)\\(\\w+\\)$|^\\(lambda f, x,.*\\)(\\(float, \\w+\\))$", 0, 0, NULL);
    g_autoptr(GString) source = g_string_new(NULL);
    fs_python_expression(source, operation->expressions[request->count], request, FS_AS_LITERALS,
                         names);
    fs_drop_inline_imports(source);
    g_autofree char *bare = g_regex_replace(wrapping, source->str, -1, 0, "\\1", 0, NULL);
    if (*bare == '\0') {
        g_string_append_printf(out, "The list of warnings from float(%s)", names[0]);
    }
    g_string_append(out, bare);
}

void fs_say_operation(GString *out, const char *name)
{
    fs_request request = {.operation = fs_operation_of(name), .count = FS_MAX_OPERANDS};
    if (request.operation == NULL) {
        g_string_append(out, name);
        return;
    }
    while (request.operation->expressions[request.count] == NULL ||
           (request.count > 1 && request.operation->expressions[request.count - 1] != NULL)) {
        request.count--;
    }
    for (size_t i = 0; i < request.count; i++) {
        const unsigned kinds = request.operation->kinds[i];
        request.operands[i].kind = (fs_kind)(kinds & (~kinds + 1));
    }
    say_request(out, &request);
}

/* The type of the exception in a reply, for "%.*s". */
#define EXCEPTION_OF(reply)                                                                        \
    (int)(fs_answer_length(reply) - strlen("raise ")), (reply) + strlen("raise ")

static const char *wrong_value_words(const fs_finding *finding)
{
    const unsigned shared = fs_finding_symptoms(finding);
    return shared & FS_GARBLED_REPLY   ? "gets a reply that does not parse"
           : shared & FS_ZERO_SIGN     ? "returns a zero with the wrong sign"
           : shared & FS_OTHER_SIGN    ? "returns the wrong sign"
           : shared & FS_OTHER_TYPE    ? "returns the wrong type"
           : shared & FS_OTHER_PADDING ? "has the wrong padding"
           : shared & FS_SAME_NUMBER   ? "writes the right number in another way"
           : !(shared & FS_ONE_STEP)   ? "returns a wrong value"
           : g_str_has_prefix(fs_example_at(finding, 0)->expected, "ok i:") ? "is off by one"
                                                                            : "is off by one ulp";
}

static void say_symptom(GString *out, const fs_finding *finding)
{
    const fs_example *example = fs_example_at(finding, 0);
    const bool should_raise = g_str_has_prefix(example->expected, "raise ");
    const bool raises = g_str_has_prefix(example->actual, "raise ");
    const fs_route *route = fs_route_of(example->request);
    if (example->fault < FS_WRONG_VALUE) {
        g_string_append(out, example->fault == FS_CRASHED ? "crashes" : "hangs");
    } else if (example->fault == FS_MISSING &&
               (!raises || (!should_raise && (route == NULL || route->is_c_api)))) {
        g_string_append(out, raises ? "is missing" : "is not supported");
    } else if (raises && should_raise && example->fault != FS_WORDING) {
        g_string_append_printf(out, "raises %.*s instead of %.*s", EXCEPTION_OF(example->actual),
                               EXCEPTION_OF(example->expected));
    } else if (raises) {
        g_string_append_printf(
            out, should_raise ? "raises %.*s with another message" : "wrongly raises %.*s",
            EXCEPTION_OF(example->actual));
    } else if (should_raise && fs_example_garbled(example) == NULL) {
        g_string_append_printf(out, "does not raise %.*s", EXCEPTION_OF(example->expected));
    } else {
        g_string_append(out, wrong_value_words(finding));
    }
}

void fs_say_what_is_wrong(GString *out, const fs_finding *finding)
{
    const fs_example *example = fs_example_at(finding, 0);
    const fs_cause *cause = fs_cause_find(finding->cause);
    g_autoptr(fs_arena) arena = fs_arena_new();
    fs_request request = {0};
    const bool parses = fs_request_parse(example->request, arena, &request) == NULL;
    const char *call = parses ? fs_c_call(&request) : NULL;
    const int name_length = call != NULL ? (int)strcspn(call, "(") : 0;
    if (cause != NULL) {
        g_string_append_printf(out, "%.*s%s%s", name_length, call != NULL ? call : "",
                               call != NULL ? ": " : "", cause->title);
        return;
    }
    if (example->fault == FS_CRASHED && fs_put_sanitizer_summary(out, example->detail)) {
        return;
    }
    if (call != NULL) {
        g_string_append_printf(out, "%.*s%s", name_length, call,
                               strstr(call, "CSubclass") != NULL ? " of a C subclass" : "");
    } else if (parses) {
        say_request(out, &request);
    } else { /* a stored report may hold an operation that this release lacks */
        g_string_append(out, example->python);
    }
    say_symptom(g_string_append_c(out, ' '), finding);
    if (request.route != NULL && call == NULL) {
        g_string_append_printf(out, " when %s", request.route->when);
    } else {
        fs_say_operand_features(out, fs_finding_needs(finding->id));
    }
}

const char *fs_area_summary(const char *area)
{
    static const char *const summaries[][2] = {
        {"construct", "float() of text, ints and other objects"},
        {"compare", "==, < and the other comparisons"},
        {"hash", "hash() of floats, and of equal ints"},
        {"arithmetic", "+, -, *, /, //, %, ** and divmod()"},
        {"round", "round(), int(), floor, ceil and exact ratios"},
        {"text", "repr(), str(), format() and % formatting"},
        {"hex", "float.hex() and float.fromhex()"},
        {"pack", "struct.pack() and struct.unpack()"},
        {"object", "attributes such as real and imag"},
        {"math", "exact functions of math, such as fmod and sqrt"},
        {"libm", "inexact functions of math, such as sin and exp"},
        {"sums", "sum(), math.fsum() and math.prod()"},
        {"containers", "floats in dicts, sets and sorted lists"},
        {"numbers", "floats with ints, Fraction and Decimal"},
        {"json", "floats in json.dumps() and json.loads()"},
        {"expression", "the same operations with literals, in place or in loops"}};
    for (size_t i = 0; i < G_N_ELEMENTS(summaries); i++) {
        if (strcmp(summaries[i][0], area) == 0) {
            return summaries[i][1];
        }
    }
    return "";
}
