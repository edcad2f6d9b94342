#include "protocol/c_calls.h"

typedef struct c_call {
    const char *route;
    const char *operation;
    size_t count;
    const char *expression;
    unsigned first;   /* the kinds that the first operand may be */
    unsigned rest;    /* and the others */
    const char *code; /* the struct code that the first operand must be; or NULL */
    size_t size;      /* of the bytes that go with that code */
} c_call;

enum {
    NUMBER = FS_FLOAT | FS_INT | FS_BOOL,
    TEXT = FS_STR | FS_BYTES | FS_BYTEARRAY | FS_MEMORYVIEW,
    ANY = 0xffff
};

/* An error message names the operator and the types, so only some routes take every operand. */
/* clang-format off */
#define ROW(route, operation, count, expression, first, rest) \
    {route, operation, count, expression, first, rest, NULL, 0}
#define FUNCTION(operation, count, name, more) \
    ROW("c-function", operation, count, name "(a" more ")", ANY, ANY), \
    ROW("c-subclass", operation, count, name "(CSubclass(a)" more ")", FS_FLOAT, NUMBER)
#define UNARY(operation, name, slot) \
    FUNCTION(operation, 1, name, ""), ROW("c-slot", operation, 1, slot "(a)", FS_FLOAT, 0)
#define BINARY(operation, name, slot, more) \
    FUNCTION(operation, 2, "PyNumber_" name, more), \
    ROW("c-slot", operation, 2, slot "(a" more ")", NUMBER, NUMBER)
#define OPERATOR(operation, name, slot, more) \
    BINARY(operation, name, slot, more), \
    ROW("c-in-place", operation, 2, "PyNumber_InPlace" name "(a" more ")", NUMBER, NUMBER)
#define COMPARISON(operation, op) \
    FUNCTION(operation, 2, "PyObject_RichCompare", ", b, " op), \
    ROW("c-slot", operation, 2, "tp_richcompare(a, b, " op ")", FS_FLOAT, NUMBER), \
    ROW("c-bool", operation, 2, "PyObject_RichCompareBool(a, b, " op ")", NUMBER, NUMBER)
#define PACKING(code, size, le) \
    {"c-pack", "pack", 2, "PyFloat_Pack" #size "(b, " #le ")", FS_STR, FS_FLOAT, code, 0}, \
    {"c-pack", "unpack", 2, "PyFloat_Unpack" #size "(b, " #le ")", FS_STR, FS_BYTES, code, size}

static const c_call calls[] = {
    UNARY("float", "PyNumber_Float", "nb_float"),
    ROW("c-from-string", "float", 1, "PyFloat_FromString(a)", TEXT, 0),
    ROW("c-long", "float", 1, "PyLong_AsDouble(a)", FS_INT | FS_BOOL, 0),
    ROW("c-long", "int", 1, "PyLong_FromDouble(a)", FS_FLOAT, 0),
    FUNCTION("as_double", 1, "PyFloat_AsDouble", ""),
    ROW("c-argument", "as_double", 1, "PyArg_ParseTuple_d(a)", ANY, 0),
    ROW("c-member", "as_double", 1, "T_DOUBLE_set(a)", ANY, 0),
    ROW("c-subclass", "PyFloat_AS_DOUBLE", 1, "PyFloat_AS_DOUBLE(CSubclass(a))", FS_FLOAT, 0),
    ROW("c-subclass", "PyFloat_Check", 1, "PyFloat_Check(CSubclass(a))", FS_FLOAT, 0),
    COMPARISON("lt", "Py_LT"), COMPARISON("le", "Py_LE"), COMPARISON("eq", "Py_EQ"),
    COMPARISON("ne", "Py_NE"), COMPARISON("gt", "Py_GT"), COMPARISON("ge", "Py_GE"),
    UNARY("hash", "PyObject_Hash", "tp_hash"),
    OPERATOR("add", "Add", "nb_add", ", b"),
    OPERATOR("sub", "Subtract", "nb_subtract", ", b"),
    OPERATOR("mul", "Multiply", "nb_multiply", ", b"),
    OPERATOR("truediv", "TrueDivide", "nb_true_divide", ", b"),
    OPERATOR("floordiv", "FloorDivide", "nb_floor_divide", ", b"),
    OPERATOR("mod", "Remainder", "nb_remainder", ", b"),
    OPERATOR("pow", "Power", "nb_power", ", b, None"),
    BINARY("divmod", "Divmod", "nb_divmod", ", b"),
    FUNCTION("pow", 3, "PyNumber_Power", ", b, c"),
    UNARY("neg", "PyNumber_Negative", "nb_negative"),
    UNARY("pos", "PyNumber_Positive", "nb_positive"),
    UNARY("abs", "PyNumber_Absolute", "nb_absolute"),
    UNARY("bool", "PyObject_IsTrue", "nb_bool"),
    UNARY("int", "PyNumber_Long", "nb_int"),
    UNARY("repr", "PyObject_Repr", "tp_repr"),
    FUNCTION("str", 1, "PyObject_Str", ""),
    ROW("c-function", "format", 2, "PyObject_Format(a, b)", ANY, ANY),
    PACKING("<e", 2, 1), PACKING(">e", 2, 0), PACKING("<f", 4, 1), PACKING(">f", 4, 0),
    PACKING("<d", 8, 1), PACKING(">d", 8, 0),
};
/* clang-format on */

static bool takes(const c_call *call, const fs_request *request)
{
    const fs_value *operands = request->operands;
    bool has_float = false;
    for (size_t i = 0; i < request->count; i++) {
        has_float |= operands[i].kind == FS_FLOAT;
        if ((operands[i].kind & (i == 0 ? call->first : call->rest)) == 0) {
            return false;
        }
    }
    /* A slot of float declines to divide two ints. */
    return (has_float || strcmp(call->route, "c-slot") != 0) &&
           (call->code == NULL ||
            (operands[0].text.length == 2 && strcmp(operands[0].text.bytes, call->code) == 0 &&
             (call->size == 0 || operands[1].text.length == call->size)));
}

const char *fs_c_call(const fs_request *request)
{
    const fs_operation *operation = request->operation;
    if (request->route == NULL) {
        return operation->flags & FS_C_API ? operation->expressions[request->count] : NULL;
    }
    for (const c_call *call = calls; call < calls + G_N_ELEMENTS(calls); call++) {
        if (call->count == request->count && strcmp(call->operation, operation->name) == 0 &&
            strcmp(call->route, request->route->name) == 0 && takes(call, request)) {
            return call->expression;
        }
    }
    return NULL;
}
