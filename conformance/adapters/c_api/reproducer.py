"""A failing call as a few lines of C, for a function of an extension module."""
import math
import re
import struct
from typing import Any, Callable, Dict, List

from calls import CALLS, COMPARISONS, arguments_of, variable

FLAGS = ("Py_DTSF_SIGN", "Py_DTSF_ADD_DOT_0", "Py_DTSF_ALT")
DECLARED = object()


def c_string(data: bytes) -> str:
    """An octal escape ends after three digits, and a question mark could start a trigraph."""
    return '"%s"' % "".join(chr(code) if 32 <= code < 127 and chr(code) not in '"\\?'
                            else "\\%03o" % code for code in data)


def c_double(x: float) -> str:
    bits = struct.pack(">d", x).hex()
    if math.isinf(x):
        return "INFINITY" if x > 0 else "-INFINITY"
    if math.isnan(x) and bits != "7ff8000000000000":
        return "(union { uint64_t bits; double x; }){0x%s}.x" % bits
    return "NAN" if math.isnan(x) else repr(x)


def c_object(value: Any, source: str) -> str:
    kind = type(value)
    if value is None or kind is bool:
        return "Py_%s" % value
    if kind is float:
        return "PyFloat_FromDouble(%s)" % c_double(value)
    if kind is int:
        return ("PyLong_FromLong(%d)" % value if abs(value) < 2**31 else
                'PyLong_FromString("%#x", NULL, 0)' % value)
    if kind is str and not re.search("[\0\ud800-\udfff]", value):
        return "PyUnicode_FromString(%s)" % c_string(value.encode())
    if kind is bytes:
        return "PyBytes_FromStringAndSize(%s, %d)" % (c_string(value), len(value))
    if re.search(r"\b(math|struct)\.", source):
        source = "(lambda math, struct: %s)(__import__('math'), __import__('struct'))" % source
    return "PyRun_String(%s, Py_eval_input, globals, globals)" % c_string(source.encode())


def c_value(declaration: str, value: Any, source: str) -> str:
    name = variable(declaration)
    if declaration.startswith("PyObject"):
        return c_object(value, source)
    if declaration.startswith("const char"):
        return c_string(value)
    if name == "flags":
        return " | ".join(flag for bit, flag in enumerate(FLAGS) if value >> bit & 1) or "0"
    return (c_double(value) if name == "x" else COMPARISONS[value] if name == "op" else
            "'%c'" % value if name == "code" else "%d" % value)


def reproducer(text: str, scope: Dict[str, Any]) -> str:
    """The first line of `text` is the call, over a, b and c. Each later one gives an operand."""
    expression, *sources = text.split("\n")
    source_of = dict(zip("abc", sources))
    lines: List[str] = []

    def describe(name: str) -> Callable[..., Any]:
        def call(*operands: Any) -> Any:
            for declaration, value in zip(CALLS[name].parameters, arguments_of(name, operands)):
                if value is not DECLARED:
                    source = source_of.get(variable(declaration), "")
                    lines.append("%s = %s;" % (declaration, c_value(declaration, value, source)))
            code = CALLS[name].code
            lines.append(code.replace("PyObject *result", "a") if name == "CSubclass" else code)
            return DECLARED

        return call

    names: Dict[str, Any] = {name: describe(name) for name in CALLS}
    names.update((letter, eval(source, scope)) for letter, source in source_of.items())
    eval(expression, names)
    if any("Py_eval_input" in line for line in lines):
        lines.insert(0, 'PyObject *globals = PyModule_GetDict(PyImport_AddModule("__main__"));')
    return "\n".join(lines)
