#include "protocol/route.h"

#include <math.h>

#include "protocol/c_calls.h"

enum { NUMBER = FS_FLOAT | FS_INT | FS_BOOL };

static bool is_program(const fs_request *request)
{
    return (request->operation->flags & FS_PROGRAM) != 0;
}

static bool has_only(const fs_request *request, unsigned kinds)
{
    bool has = request->count > 0 && !(request->operation->flags &
                                       (FS_PROGRAM | FS_STRICT_ONLY | FS_C_API | FS_BOUNDARY));
    for (size_t i = 0; i < request->count; i++) {
        has &= (request->operands[i].kind & kinds) != 0;
    }
    return has;
}

/* There is no literal for a NaN. */
static bool is_literal(const fs_request *request, size_t index)
{
    const fs_value *operand = &request->operands[index];
    return has_only(request, NUMBER | FS_STR) &&
           !(operand->kind == FS_FLOAT && isnan(operand->real));
}

static bool all_literals(const fs_request *request)
{
    bool all = request->count > 0;
    for (size_t i = 0; i < request->count; i++) {
        all &= is_literal(request, i);
    }
    return is_program(request) ? request->count == 1 : all;
}

static bool left_literal(const fs_request *request)
{
    return request->count == 2 && is_literal(request, 0);
}

static bool right_literal(const fs_request *request)
{
    return request->count == 2 && is_literal(request, 1);
}

static bool numeric(const fs_request *request)
{
    return has_only(request, NUMBER);
}

static bool has_operator(const fs_request *request)
{
    return request->operation->symbol != NULL && request->count == 2 && numeric(request);
}

static bool is_condition(const fs_request *request)
{
    return (request->operation->flags & FS_CONDITION) && numeric(request);
}

static bool assigns(const fs_request *request)
{
    return has_operator(request) && !is_condition(request);
}

static bool assigns_literal(const fs_request *request)
{
    return assigns(request) && right_literal(request);
}

static bool tests_literal(const fs_request *request)
{
    return is_condition(request) && right_literal(request);
}

static bool has_one_float_twice(const fs_request *request)
{
    const fs_value *operands = request->operands;
    return request->count == 2 && has_only(request, FS_FLOAT) &&
           fs_bits_of(operands[0].real) == fs_bits_of(operands[1].real);
}

/* Only the float's method gives an answer: an int's gives NotImplemented. */
static bool has_method(const fs_request *request)
{
    const unsigned others = request->operation->field != NULL ? FS_STR : 0;
    return (request->operation->flags & FS_METHOD) && has_only(request, NUMBER | others) &&
           request->operands[0].kind == FS_FLOAT && request->count < 3;
}

static bool has_reflected_method(const fs_request *request)
{
    return request->operation->reflected != NULL && request->count == 2 && numeric(request) &&
           request->operands[1].kind == FS_FLOAT;
}

static bool makes_field(const fs_request *request)
{
    return request->operation->field != NULL && has_only(request, NUMBER | FS_STR);
}

static bool has_spec(const fs_request *request)
{
    return makes_field(request) && request->count == 2;
}

static bool has_variables(const fs_request *request)
{
    return is_program(request) && request->count == 2;
}

static bool ends_with_none(const fs_request *request)
{
    const fs_value *operands = request->operands;
    return request->count == 3 && (operands[0].kind & NUMBER) && (operands[1].kind & NUMBER) &&
           operands[2].kind == FS_NONE;
}

static bool starts_with_float(const fs_request *request)
{
    return numeric(request) && request->operands[0].kind == FS_FLOAT;
}

/* A whole number may come back as an int, which has no negative zero. */
static bool survives_javascript(const fs_request *request)
{
    return starts_with_float(request) && fs_bits_of(request->operands[0].real) != fs_bits_of(-0.0);
}

static bool has_c_call(const fs_request *request)
{
    return fs_c_call(request) != NULL;
}

#define C_CALL has_c_call, 0, "return $x", .is_c_api = true
#define F_STRING "HOST_COMPILES or eval(\"f'{1:{2}}'\")"

/* clang-format off */
const fs_route fs_routes[] = {
    {"literal", "it is written with literals alone", all_literals, 7, "return $e",
     .trial = NULL},
    {"left-literal", "the left operand is a literal", left_literal, 1, "return $e",
     .trial = NULL},
    {"right-literal", "the right operand is a literal", right_literal, 2, "return $e",
     .trial = NULL},
    {"in-place", "it is done in place", assigns, 0, "a $o= b\nreturn a", .trial = NULL},
    {"in-place-literal", "it is done in place by a literal", assigns_literal, 2,
     "a $o= $b\nreturn a", .trial = NULL},
    {"in-place-item", "it is done in place on an item of a list", assigns, 0,
     "items = [a]\nitems[0] $o= b\nreturn items[0]", .trial = NULL},
    {"same-operand", "both operands are one variable", has_one_float_twice, 0, "return $e",
     .trial = NULL},
    {"branch", "it decides an if statement", is_condition, 0,
     "if $t:\n    return True\nreturn False", .trial = NULL},
    {"branch-literal", "it decides an if statement against a literal", tests_literal, 2,
     "if $t:\n    return True\nreturn False", .trial = NULL},
    {"branch-not", "its negation decides an if statement", is_condition, 0,
     "if not $t:\n    return False\nreturn True", .trial = NULL},
    {"branch-expression", "it decides a conditional expression", is_condition, 0,
     "return True if $t else False", .trial = NULL},
    {"branch-expression-not", "its negation decides a conditional expression", is_condition, 0,
     "return False if not $t else True", .trial = NULL},
    {"branch-value", "its negation is used as a value", is_condition, 0,
     "return [True, False][not $t]", .trial = NULL},
    {"method", "its special method is called", has_method, 0, "return $m",
     .trial = "(1.0).__add__"},
    {"reflected-method", "its reflected method is called", has_reflected_method, 0, "return $r",
     .trial = "(1.0).__radd__"},
    {"f-string", "it is a field of an f-string", makes_field, 2, "return $f",
     .trial = F_STRING},
    {"f-string-nested", "an f-string takes its spec from a variable", has_spec, 0, "return $f",
     .trial = F_STRING},
    {"str.format", "it is a field of str.format", makes_field, 2, "return $s",
     .trial = "'{}'.format(1)"},
    {"hot", "its code has already run thousands of times", numeric, 0,
     "for $v in [$w] * turns + [($v)]:\n    result = $e\nreturn result", .trial = NULL},
    {"expression", "its steps are joined in one expression", has_variables, 0, "$p",
     .trial = NULL},
    {"third-literal", "the third operand is the literal None", ends_with_none, 4, "return $e",
     .trial = NULL},
    {"stored-attribute", "the float comes from an attribute", starts_with_float, 0,
     "box = Box(a)\na = box.value\nreturn $e", .trial = "runs('class C: x: int')",
     .definitions = "class Box:\n    value: float\n\n"
                    "    def __init__(self, value: float) -> None:\n        self.value = value\n"},
    {"stored-field", "the float comes from a field of a dataclass", starts_with_float, 0,
     "record = Record(a)\na = record.value\nreturn $e", .trial = "runs('import dataclasses')",
     .definitions = "from dataclasses import dataclass\n@dataclass\nclass Record:\n"
                    "    value: float\n", .since = 7},
    {"stored-list", "the float comes from a list", starts_with_float, 0,
     "items = [1.5, a]\na = items[1]\nreturn $e", .trial = NULL},
    {"stored-tuple", "the float comes from a tuple", starts_with_float, 0,
     "pair = (a, 1)\na = pair[0]\nreturn $e", .trial = NULL},
    {"stored-closure", "the float comes from an enclosing function", starts_with_float, 0,
     "def inner():\n    return $e\nreturn inner()", .trial = NULL},
    {"stored-global", "the float comes from a global", starts_with_float, 0,
     "global kept\nkept = a\na = kept\nreturn $e", .trial = "runs('global x')",
     .definitions = "kept = 0.0\n"},
    {"stored-copy", "the float has been through copy.copy and copy.deepcopy", starts_with_float, 0,
     "a = copy.deepcopy([copy.copy(a)])[0]\nreturn $e", .trial = "runs('import copy')",
     .definitions = "import copy\n"},
    {"c-function", "C code calls its function in the C API", C_CALL},
    {"c-in-place", "C code calls its PyNumber_InPlace function", C_CALL},
    {"c-slot", "C code calls the slot of PyFloat_Type", C_CALL},
    {"c-subclass", "the float is an instance of a subclass that C code defines", C_CALL},
    {"c-bool", "C code calls PyObject_RichCompareBool", C_CALL},
    {"c-from-string", "C code calls PyFloat_FromString", C_CALL},
    {"c-long", "C code calls PyLong_AsDouble or PyLong_FromDouble", C_CALL},
    {"c-argument", "PyArg_ParseTuple converts it with the code d", C_CALL},
    {"c-member", "it is assigned to a T_DOUBLE member of a struct", C_CALL},
    {"c-pack", "C code calls a PyFloat_Pack or PyFloat_Unpack function", C_CALL, .since = 11},
    {"javascript", "the float has been to JavaScript and back", survives_javascript, 0,
     "a = float(through_javascript(a))\nreturn $e", .is_javascript = true},
};
/* clang-format on */

G_STATIC_ASSERT(G_N_ELEMENTS(fs_routes) <= FS_MAX_ROUTES);
const size_t fs_route_count = G_N_ELEMENTS(fs_routes);

const fs_route *fs_route_find(const char *name, size_t length)
{
    for (const fs_route *route = fs_routes; route < fs_routes + fs_route_count; route++) {
        if (strncmp(route->name, name, length) == 0 && route->name[length] == '\0') {
            return route;
        }
    }
    return NULL;
}

const fs_route *fs_route_of(const char *request)
{
    const char *mark = request + strcspn(request, " @");
    return *mark == '@' ? fs_route_find(mark + 1, strcspn(mark + 1, " ")) : NULL;
}

bool fs_route_is_named(const fs_route *route, const char *name)
{
    const char *own = route != NULL ? route->name : "plain";
    return g_str_has_prefix(own, name) && (own[strlen(name)] == '\0' || own[strlen(name)] == '-');
}

const char *fs_area_of(const fs_operation *operation, const char *request)
{
    const fs_route *route = request[strlen(operation->name)] == '@' ? fs_route_of(request) : NULL;
    return route != NULL && !route->is_c_api ? "expression" : operation->area;
}

bool fs_check_route_name(const char *name, GError **error)
{
    bool is_known = fs_route_is_named(NULL, name);
    for (size_t i = 0; i < fs_route_count; i++) {
        is_known |= fs_route_is_named(&fs_routes[i], name);
    }
    return is_known ||
           fs_fail(error, "there is no route '%s'; floatspec list routes names them", name);
}
