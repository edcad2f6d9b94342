"""The C code of each call that `floatspec run --c-api` makes.

The extension is compiled from this table, and a reproducer quotes it, so both hold the same code.
"""
import struct
from typing import Any, Callable, Dict, NamedTuple, Tuple


class Outcome(NamedTuple):
    """How to read what a call has left in its variables. The first three are C expressions."""
    is_error: str  # the call returned its error value
    must_raise: str  # it returned a value that can only mean an error
    packed: str  # a new reference that holds the result
    unpack: Callable[[Any], Any]


class Call(NamedTuple):
    parameters: Tuple[str, ...]  # declarations
    code: str
    outcome: Outcome
    cleanup: str
    slot: str  # a pointer that the code calls, and that a Python may leave NULL


def double(data: bytes) -> Any:
    return struct.unpack("=d", data)[0]


def unchanged(value: Any) -> Any:
    return value


def failing_with(condition: str, packed: str, unpack: Callable[[Any], Any]) -> Outcome:
    return Outcome(condition, condition, packed, unpack)


BITS = "double_as_bytes(result)"
OBJECT = failing_with("result == NULL", "result", unchanged)
DOUBLE = Outcome("result == -1.0", "0", BITS, double)
HASH = failing_with("result == -1", "PyLong_FromSsize_t(result)", unchanged)
TRUTH = HASH._replace(unpack=lambda number: {0: False, 1: True}.get(number, number))
CONDITION = Outcome("0", "0", "PyLong_FromLong(result)", bool)

A, B, C, X = "PyObject *a", "PyObject *b", "PyObject *c", "double x"
CALLS: Dict[str, Call] = {}


def add(name: str, parameters: Tuple[str, ...], outcome: Outcome, *lines: str,
        cleanup: str = "", slot: str = "") -> None:
    CALLS[name] = Call(parameters, "\n".join(lines), outcome, cleanup, slot)


def variable(declaration: str) -> str:
    return declaration.replace("*", " ").split()[-1]


def add_function(name: str, parameters: Tuple[str, ...], outcome: Outcome, slot: str = "") -> None:
    kind = {OBJECT: "PyObject *", DOUBLE: "double ", HASH: "Py_hash_t "}.get(outcome, "int ")
    arguments = ", ".join(map(variable, parameters))
    add(name, parameters, outcome, "%sresult = %s(%s);" % (kind, slot or name, arguments),
        slot=slot)


def add_floats() -> None:
    add_function("PyFloat_FromDouble", (X,), OBJECT)
    add_function("PyFloat_FromString", (A,), OBJECT)
    add_function("PyFloat_AsDouble", (A,), DOUBLE)
    add_function("PyFloat_AS_DOUBLE", (A,), DOUBLE)
    add_function("PyFloat_Check", (A,), CONDITION)
    add_function("PyFloat_CheckExact", (A,), CONDITION)
    add_function("PyFloat_GetMax", (), DOUBLE)
    add_function("PyFloat_GetMin", (), DOUBLE)
    add("PyFloat_GetInfo", (), OBJECT._replace(unpack=tuple),
        "PyObject *result = PyFloat_GetInfo();")
    add_function("PyLong_FromDouble", (X,), OBJECT)
    add_function("PyLong_AsDouble", (A,), DOUBLE)
    for size in "248":
        packed = "PyBytes_FromStringAndSize(bytes, sizeof bytes)"
        add("PyFloat_Pack" + size, (X, "int le"), failing_with("result == -1", packed, unchanged),
            "char bytes[%s];" % size, "int result = PyFloat_Pack%s(x, bytes, le);" % size)
        add_function("PyFloat_Unpack" + size, ("const char *bytes", "int le"), DOUBLE)
    add("CSubclass", (A,), OBJECT,
        'static PyTypeObject Sub = {PyVarObject_HEAD_INIT(NULL, 0) .tp_name = "m.Sub",',
        "    .tp_basicsize = sizeof(PyFloatObject) + 8, .tp_flags = Py_TPFLAGS_DEFAULT};",
        "Sub.tp_base = &PyFloat_Type;",
        "PyType_Ready(&Sub);",
        "PyObject *result = PyObject_CallFunctionObjArgs((PyObject *)&Sub, a, NULL);")


def add_protocols() -> None:
    number = "PyFloat_Type.tp_as_number->"
    for slot in "add subtract multiply true_divide floor_divide remainder divmod power".split():
        parameters = (A, B, C) if slot == "power" else (A, B)
        name = slot.title().replace("_", "")
        add_function("PyNumber_" + name, parameters, OBJECT)
        add_function("nb_" + slot, parameters, OBJECT, number + "nb_" + slot)
        if slot != "divmod":
            add_function("PyNumber_InPlace" + name, parameters, OBJECT)
    for slot in "negative positive absolute int float".split():
        add_function("PyNumber_" + slot.title().replace("Int", "Long"), (A,), OBJECT)
        add_function("nb_" + slot, (A,), OBJECT, number + "nb_" + slot)
    add_function("nb_bool", (A,), TRUTH, number + "nb_bool")
    add_function("PyObject_IsTrue", (A,), TRUTH)
    add_function("PyObject_Repr", (A,), OBJECT)
    add_function("PyObject_Str", (A,), OBJECT)
    add_function("PyObject_Format", (A, B), OBJECT)
    add_function("PyObject_Hash", (A,), HASH)
    add_function("PyObject_RichCompare", (A, B, "int op"), OBJECT)
    add_function("PyObject_RichCompareBool", (A, B, "int op"), TRUTH)
    add_function("tp_repr", (A,), OBJECT, "PyFloat_Type.tp_repr")
    add_function("tp_hash", (A,), HASH, "PyFloat_Type.tp_hash")
    add_function("tp_richcompare", (A, B, "int op"), OBJECT, "PyFloat_Type.tp_richcompare")


def add_strings() -> None:
    text = ("const char *text", "int overflow_raises")
    overflow = "PyObject *overflow = overflow_raises ? PyExc_OverflowError : NULL;"
    add("PyOS_string_to_double", text, DOUBLE, overflow,
        "double result = PyOS_string_to_double(text, NULL, overflow);")
    add("PyOS_string_to_double_errno", text, DOUBLE, overflow, "errno = ERANGE;",
        "double result = PyOS_string_to_double(text, NULL, overflow);")
    # Text that starts with no number must leave the end pointer at its start.
    with_end = Outcome(
        "result == -1.0 && (end == text || !PyErr_ExceptionMatches(PyExc_ValueError))", "0",
        'Py_BuildValue("Nn", %s, end != NULL ? (Py_ssize_t)(end - text) : -1)' % BITS,
        lambda pair: (double(pair[0]), pair[1]))
    add("PyOS_string_to_double_end", text, with_end, overflow, "char *end = NULL;",
        "double result = PyOS_string_to_double(text, &end, overflow);")
    written = failing_with("result == NULL", 'Py_BuildValue("yi", result, type)',
                           lambda pair: (pair[0].decode("latin-1"), pair[1]))
    for suffix, flags in ("", "flags"), ("_no_neg_0", "flags | Py_DTSF_NO_NEG_0"):
        add("PyOS_double_to_string" + suffix, (X, "char code", "int precision", "int flags"),
            written, "int type = -1;",
            "char *result = PyOS_double_to_string(x, code, precision, %s, &type);" % flags,
            cleanup="PyMem_Free(result);")


def add_codes(kind: str) -> None:
    code, member = kind[0], "T_" + kind.upper()
    add("PyArg_ParseTuple_" + code, (A,), failing_with("!parsed", BITS, double),
        "PyObject *args = PyTuple_Pack(1, a);", "%s result = 0;" % kind,
        'int parsed = PyArg_ParseTuple(args, "%s", &result);' % code, cleanup="Py_XDECREF(args);")
    add("Py_BuildValue_" + code, (X,), OBJECT,
        'PyObject *result = Py_BuildValue("%s", (%s)x);' % (code, kind))
    box = ("typedef struct { PyObject_HEAD %s x; } Box;" % kind,
           'static PyMemberDef members[] = {{"x", %s, offsetof(Box, x)}, {NULL}};' % member,
           'static PyTypeObject Type = {PyVarObject_HEAD_INIT(NULL, 0) .tp_name = "m.Box",',
           "    .tp_basicsize = sizeof(Box), .tp_flags = Py_TPFLAGS_DEFAULT,",
           "    .tp_members = members};",
           "PyType_Ready(&Type);",
           "PyObject *box = PyType_GenericAlloc(&Type, 0);")
    add(member + "_set", (A,), failing_with("status == -1", BITS, double), *box,
        'int status = PyObject_SetAttrString(box, "x", a);', "double result = ((Box *)box)->x;",
        cleanup="Py_XDECREF(box);")
    add(member + "_get", (X,), OBJECT, *box, "((Box *)box)->x = (%s)x;" % kind,
        'PyObject *result = PyObject_GetAttrString(box, "x");', cleanup="Py_XDECREF(box);")


add_floats()
add_protocols()
add_strings()
add_codes("double")
add_codes("float")
COMPARISONS = ("Py_LT", "Py_LE", "Py_EQ", "Py_NE", "Py_GT", "Py_GE")


def arguments_of(name: str, operands: Tuple[Any, ...]) -> Tuple[Any, ...]:
    """One value for each parameter. A request joins a code and a precision, as in '.2f' or 'r'."""
    if name.startswith("PyOS_double_to_string"):
        x, spec, flags = operands
        return x, ord(spec[-1]), int(spec[1:-1] or "0"), flags
    return operands
