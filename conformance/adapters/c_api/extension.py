"""Builds the extension with this Python's headers, and makes its calls Python functions."""
import binascii
import importlib.machinery
import importlib.util
import os
import re
import shlex
import struct
import subprocess
import sys
import sysconfig
import tempfile
from typing import Any, Callable, Dict, List

from calls import CALLS, COMPARISONS, Call, arguments_of, variable

MODULE = "floatspec_c_api"
READERS = {"PyObject": "object_at", "double": "double_at", "const": "text_at", "int": "int_at",
           "char": "(char)int_at"}


class CannotBuild(Exception):
    pass


def headers() -> str:
    named = sysconfig.get_paths()["include"]
    for directory in named, os.path.join(sys.base_prefix, "include"):
        for parent, _, files in os.walk(directory):
            if "Python.h" in files and (parent == named or sys.implementation.name == "graalpy"):
                return parent
            if sys.implementation.name != "graalpy":
                break
    version = "%d.%d" % sys.version_info[:2]
    debian, fedora = (("pypy3-dev", "pypy%s-devel" % version) if sys.implementation.name == "pypy"
                      else ("python%s-dev" % version, "python%s-devel" % version))
    raise CannotBuild("--c-api needs this Python's headers, and there is no Python.h in %s.\n"
                      "Install %s on Debian or Ubuntu, or %s on Fedora." % (named, debian, fedora))


def function_source(name: str, call: Call) -> str:
    lines = ["%s = %s(operands, %d);" % (declaration, READERS[declaration.split()[0]], index)
             for index, declaration in enumerate(call.parameters)]
    if call.slot:
        table = call.slot.rpartition("->")[0] or call.slot
        lines += ["if (%s == NULL || %s == NULL)" % (table, call.slot),
                  '    return PyErr_Format(PyExc_NotImplementedError, "%s is NULL");' % call.slot]
    outcome = call.outcome
    lines += ["errno = 0;", call.code,
              "PyObject *answer = PyErr_Occurred() || (%s) ? failure(%s) : %s;"
              % (outcome.must_raise, outcome.is_error, outcome.packed),
              call.cleanup, "return answer;"]
    return "static PyObject *call_%s(PyObject *module, PyObject *operands)\n{\n%s\n}\n" % (
        name, "\n".join(lines))


def module_source(calls: Dict[str, Call]) -> str:
    return "\n".join([
        '#include "harness.h"',
        *[function_source(name, call) for name, call in calls.items()],
        "static PyMethodDef methods[] = {",
        *['{"%s", call_%s, METH_VARARGS},' % (name, name) for name in calls],
        "{NULL}};",
        'static PyModuleDef module = {PyModuleDef_HEAD_INIT, "%s", NULL, -1, methods};' % MODULE,
        "PyMODINIT_FUNC PyInit_%s(void) { return PyModule_Create(&module); }\n" % MODULE])


def compile_module(source: str, path: str) -> str:
    """The compiler's complaint, or nothing once the module is at `path`."""
    command = shlex.split(os.environ.get("CC") or "cc")
    command += ["-shared", "-fPIC", "-Werror=implicit-function-declaration"]
    command += ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    command += ["-I", headers(), "-I", os.path.dirname(os.path.abspath(__file__))]
    # A CPython that is not installed keeps pyconfig.h apart from its other headers.
    command += ["-I", os.path.dirname(sysconfig.get_config_h_filename())]
    command += shlex.split(os.environ.get("CFLAGS", "")) + [path + ".c", "-o", path]
    with open(path + ".c", "w") as file:
        file.write(source)
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, env=dict(os.environ, LC_ALL="C"))
    except OSError as error:
        raise CannotBuild("--c-api needs a C compiler, and cannot run %s: %s.\n"
                          "Install gcc, or name a compiler in CC." % (command[0], error.strerror))
    return "" if done.returncode == 0 else done.stdout.decode("ascii", "replace") or "no output"


def load(path: str) -> Any:
    loader = importlib.machinery.ExtensionFileLoader(MODULE, path)
    spec = importlib.machinery.ModuleSpec(MODULE, loader, origin=path)
    module = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def lacking_names(complaint: str) -> List[str]:
    """The names that the headers or the interpreter lack. PyPy starts its symbols with PyPy."""
    errors = [line.split("did you mean")[0] for line in complaint.splitlines()
              if re.search("error: .*(undeclared|implicit decl|no member)|undefined symbol", line)]
    return re.findall(r"(?:'|symbol: )(?:Py(?=Py))?((?:Py|nb_|tp_)\w+)", "\n".join(errors))


def build(directory: str, path: str) -> Any:
    """Leaves out each call that needs a name which this Python lacks, so that only its own cases
    fail."""
    calls = {name: call for name, call in CALLS.items()
             if sys.version_info >= (3, 11) or not re.search("_(Un)?[Pp]ack[248]|no_neg_0", name)}
    while True:
        attempt = os.path.join(tempfile.mkdtemp(dir=directory), os.path.basename(path))
        complaint = compile_module(module_source(calls), attempt)
        try:
            if not complaint:
                module = load(attempt)
                os.link(attempt, attempt + ".done")
                os.replace(attempt + ".done", path)
                return module
        except ImportError as error:
            complaint = str(error)
        lacking = set(lacking_names(complaint))
        kept = {name: call for name, call in calls.items()
                if not lacking.intersection(re.findall(r"\w+", call.code))}
        if len(kept) == len(calls):
            raise CannotBuild("--c-api could not build its extension:\n" + complaint[:1500])
        calls = kept


def has_valid_message(error: Exception) -> bool:
    """PyPy makes a str of any bytes that C code gives it for a message."""
    try:
        text = str(error)
        return text.encode("utf-8", "surrogatepass").decode("utf-8", "surrogatepass") == text
    except Exception:
        return False


def as_function(name: str, raw: Callable[..., Any]) -> Callable[..., Any]:
    call = CALLS[name]
    doubles = [variable(declaration) == "x" for declaration in call.parameters]

    def function(*operands: Any) -> Any:
        try:
            result = raw(*[struct.pack("=d", value) if is_double else value
                           for is_double, value in zip(doubles, arguments_of(name, operands))])
        except ValueError as error:
            if type(error) is not ValueError or has_valid_message(error):
                raise
            raise ValueError("(a message that is no valid str)")
        return result if type(result) is str else call.outcome.unpack(result)

    return function


def absent(name: str) -> Callable[..., Any]:
    def function(*operands: Any) -> Any:
        raise NotImplementedError("this Python's headers or library lack what %s needs" % name)

    return function


def c_names(directory: str) -> Dict[str, Any]:
    """Each call as a function, and the constants that they take. The first process of a Python
    builds the extension in `directory`, and later ones find it there."""
    key = "%08x" % binascii.crc32(ascii((sys.executable, sys.version)).encode())
    path = os.path.join(directory, key + sysconfig.get_config_var("EXT_SUFFIX"))
    module = load(path) if os.path.exists(path) else build(directory, path)
    names: Dict[str, Any] = {name: number for number, name in enumerate(COMPARISONS)}
    for name in CALLS:
        raw = getattr(module, name, None)
        names[name] = absent(name) if raw is None else as_function(name, raw)
    return names
