"""The adapter that `floatspec run --serial` gives a board. It has to fit in a small heap.

floatspec sends this file to the raw REPL in pieces, which end at each pair of blank lines. In place
of the import from adapter.py it sends the source of those functions, so the globals that they use
are the ones defined here. Then each request is a call of `ask`.
"""
# mypy: disable-error-code="attr-defined"
import gc
import math  # noqa: F401
import struct
import sys
from adapter import (ask_quietly, cut, hash_width, holds, implementation,  # noqa: F401
                     int_width, is_absence_of, new_subclass, raise_on_purpose, read_bytes,
                     read_class, read_complex, read_method, read_object, read_str, read_value,
                     runs, thirty_bit_fields, write_codes, write_exception, write_list,
                     write_value)


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401
HOST_COMPILES = False
BASES = [float, int, str, bytes]
ERRORS = [("ValueError", ValueError), ("TypeError", TypeError), ("OverflowError", OverflowError),
          ("ZeroDivisionError", ZeroDivisionError)]


def read_hex(digits):
    # type: (str) -> int
    return int(digits, 16)


def write_hex(number):
    # type: (int) -> str
    return "%x" % number


def write_float(x):
    # type: (float) -> str
    return "%04x%04x%04x%04x" % struct.unpack(">4H", struct.pack(">d", x))


def read_float(bits):
    # type: (str) -> float
    data = struct.pack(">4H", *[int(bits[i:i + 4], 16) for i in (0, 4, 8, 12)])
    x = struct.unpack(">d", data)[0]  # type: float
    if x == x and struct.pack(">d", x) != data:
        raise ValueError("a float cannot hold this")
    return x


READERS = {
    "f": read_float,
    "i": read_hex,
    "b": lambda text: text == "1",
    "n": lambda text: None,
    "s": read_str,
    "y": read_bytes,
    "a": lambda text: bytearray(read_bytes(text)),
    "m": lambda text: memoryview(read_bytes(text)),
    "c": read_complex,
    "o": lambda text: read_object(text, read_class),
    "l": lambda text: [read_value(token) for token in text.split(",") if token],
}  # type: dict[str, Callable[[str], Any]]


def write_text(letter, text):
    # type: (str, Any) -> str
    """A long text may leave no room for its token, which is no fault of the operation."""
    try:
        if letter != "s":
            return " " + letter + ":" + write_codes(text)
        if holds(lambda: 32 <= min(text.encode()) and max(text.encode()) < 127):
            return " s:" + str(text.replace("\\", "\\5c;").replace(" ", "\\20;"))
        return " s:" + write_codes(map(ord, text))
    except MemoryError:
        return " full"


WRITERS = {
    "float": lambda x: " f:" + write_float(x),
    "int": lambda number: " i:%x" % number,
    "bool": lambda truth: " b:1" if truth else " b:0",
    "NoneType": lambda none: " n:",
    "str": lambda text: write_text("s", text),
    "bytes": lambda data: write_text("y", data),
    "bytearray": lambda data: write_text("a", data),
    "memoryview": lambda data: write_text("m", data),
    "complex": lambda number: " c:" + write_float(number.real) + "," + write_float(number.imag),
    "tuple": lambda items: "".join([write_value(item) for item in items]),
    "list": write_list,
}  # type: dict[str, Callable[[Any], str]]


def hello():
    # type: () -> tuple[str, ...]
    nan = "fff8abcde0000000"
    fields = ["name=" + implementation() + " on " + sys.platform, "hash=" + hash_width(),
              "python=3.%d" % sys.version_info[1],
              "nan=" + ("bits" if write_float(read_float(nan)) == nan else "lost")]
    if not holds(lambda: read_float("3ff0000020000000")):
        fields += thirty_bit_fields(write_float)
    elif not holds(lambda: read_float("3ff0000000000001")):
        fields.append("float=32")
    if int_width():
        fields.append("int=%d" % int_width())
    return tuple(fields)


def reply_to(function, tokens, module):
    # type: (Callable[..., object], str, str) -> str
    try:
        if module:
            globals()[module] = __import__(module)
    except Exception as error:
        return " unsupported" if is_absence_of(module, error) else write_exception(error)
    try:
        operands = [read_value(token) for token in tokens.split()]
    except MemoryError:
        return " full"
    except Exception:
        return " unsupported"
    try:
        result = function(*operands)
    except Exception as error:
        return write_exception(error)
    return " ok" + write_value(result)


def ask(function, tokens, module):
    # type: (Callable[..., object], str, str) -> None
    """Prints the reply on a line of its own, since the board may print other things too."""
    print("\n=", reply_to(function, tokens, module), sep="")


gc.collect()
