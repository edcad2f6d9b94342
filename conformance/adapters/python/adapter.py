"""Answers the protocol (docs/reference/protocol.md) with the floats of the Python that runs it.

One file serves every Python, so it keeps to the small language of docs/reference/pythons.md, and
mentions no global above its definition. A built-in carries values only after it passes a trial
here, so that a broken one fails its own cases and no others.
"""
# mypy: disable-error-code="attr-defined, call-arg"
import math
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

# A host that embeds an interpreter puts its name and version here, and supplies input and print.
HOST = ""
# It sets this if it supplies through_javascript, which passes a value to JavaScript and back.
HOST_HAS_JAVASCRIPT = False

try:
    import struct
except Exception:
    pass
try:
    import warnings
    warnings.simplefilter("ignore")
except Exception:
    pass


# Exported programs hold a copy of what follows.

# A host sets this if it compiles and answers each request with a route by itself.
HOST_COMPILES = False


def holds(trial):
    # type: (Callable[[], object]) -> bool
    try:
        return bool(trial())
    except Exception:
        return False


def runs(source):
    # type: (str) -> bool
    """Raises unless this Python can run the statement. A host's exec may look for the name f."""
    exec(source + "\nf = 0", {})
    return True


def first_sound(ways, is_sound):
    # type: (list[Any], Callable[[Any], object]) -> Any
    """The first of the ways that passes the trial, or else the last."""
    for way in ways[:-1]:
        try:
            if is_sound(way):
                return way
        except Exception:
            pass
    return ways[-1]


def cut(text, separator):
    # type: (str, str) -> tuple[str, str]
    at = text.index(separator)
    return text[:at], text[at + 1:]


def warnings_of(function, operand):
    # type: (Callable[[Any], object], object) -> tuple[str, ...]
    catcher = warnings.catch_warnings(record=True)
    caught = catcher.__enter__()
    try:
        warnings.simplefilter("always")
        function(operand)
    except Exception as error:
        catcher.__exit__(None, None, None)
        raise error
    catcher.__exit__(None, None, None)
    return tuple([str(each.message) for each in caught if each.category is DeprecationWarning])


# Not every Python can parse a unary plus. A host writes the lambda out in place of the call.
LATE_PLUS = lambda a: eval("lambda a: +a")(a)  # type: Callable[[Any], Any]  # noqa: E731
PLUS = first_sound([lambda: eval("lambda a: +a"), lambda: LATE_PLUS], lambda way: way())()

# Ints, in hexadecimal

DIGITS = "0123456789abcdef"


def read_digits(digits):
    # type: (str) -> int
    number = 0
    for digit in digits:
        number = number * 16 + DIGITS.index(digit)
    return number


def write_digits(number):
    # type: (int) -> str
    digits = DIGITS[int(number % 16)]
    while number >= 16:
        number = number // 16
        digits = DIGITS[int(number % 16)] + digits
    return digits


HEX_TRIALS = ["0", "b1", "ffffffff", "20000000000001", "ffffffffffffffff", "1" + "0" * 30 + "1"]
read_hex = read_digits  # type: Callable[[str], int]
write_hex = write_digits  # type: Callable[[int], str]
if holds(lambda: all([int(digits, 16) == read_digits(digits) and
                      "%x" % read_digits(digits) == digits for digits in HEX_TRIALS])):
    read_hex = lambda digits: int(digits, 16)  # noqa: E731
    write_hex = lambda number: "%x" % number  # noqa: E731


def int_width():
    # type: () -> int
    """The bits of an int with its sign, or 0 if ints have any size."""
    number = 1
    for bits in range(2, 130):
        if not holds(lambda: number + number > number):
            return bits
        number = number + number
    return 0


INT_BITS = int_width()


def fits_int(digits):
    # type: (str) -> bool
    return not INT_BITS or 4 * len(digits) < INT_BITS or (
        4 * len(digits) < INT_BITS + 4 and read_hex(digits[0]) < 2 ** ((INT_BITS - 1) % 4))


def read_int(text):
    # type: (str) -> int
    digits = text[1:] if text[0] == "-" else text
    if not fits_int(digits):
        raise ValueError("an int cannot hold this")
    return -read_hex(digits) if text[0] == "-" else read_hex(digits)


# Floats, as the 16 hex digits of the bits of a double. A narrower float is widened.

# The power of two for each biased exponent. Those that a float cannot hold are zero or infinite.
POWERS = [1.0] * 2047
for distance in range(1023):
    POWERS[1024 + distance] = POWERS[1023 + distance] * 2.0
    POWERS[1022 - distance] = POWERS[1023 - distance] * 0.5
POWERS[0] = POWERS[1]


def float_width():
    # type: () -> int
    """The bits of the significand and of the exponent, as arithmetic shows them."""
    digits, exponent = 1, 1
    while digits < 1000 and 1.0 + POWERS[1023 - digits] > 1.0:
        digits += 1
    while exponent < 11 and POWERS[1022 + 2 ** exponent] * 0.5 < POWERS[1022 + 2 ** exponent]:
        exponent += 1
    return digits + exponent


def sum_bits(number):
    # type: (int) -> float
    x = 0.0
    for place in range(29):
        x += POWERS[1023 + place] if number >> place & 1 else 0.0
    return x


def take_bits(x):
    # type: (float) -> int
    number = 0
    for place in range(29):
        number += number
        if x >= POWERS[1051 - place]:
            number, x = number + 1, x - POWERS[1051 - place]
    return number


FLOAT_BITS = float_width()
SMALL_INTS = [0, 1, 2, 0xabcdef, 0xffffff, 0x10000000, 0x1fffffe0] + (
    [0x10000001, 0x1fffffff] if FLOAT_BITS == 64 else [])
to_float = first_sound([lambda n: float(n), sum_bits],
                       lambda way: all([way(n) == sum_bits(n) for n in SMALL_INTS]))
to_int = first_sound([lambda x: int(x), take_bits], lambda way: all(
    [way(sum_bits(n)) == n for n in SMALL_INTS] + [way(x) == 1 for x in [1.25, 1.5, 1.75]]))
infinity = first_sound([lambda: float("inf"), lambda: POWERS[2046] * 2.0, lambda: math.inf],
                       lambda way: way() > 1.0 and way() * 0.5 == way())
not_a_number = first_sound([lambda: float("nan"), lambda: math.nan, lambda: infinity() * 0.0],
                           lambda way: way() != way())
# How to make a negative zero and how to know one are tried in pairs, since each needs the other.
NEGATIONS = [lambda x: -x, lambda x: x * (0.0 - 1.0)]  # type: list[Any]
SIGN_TESTS = [lambda x: math.copysign(1.0, x) < 0, lambda x: math.atan2(x, 0.0 - 1.0) < 0,
              lambda x: struct.pack(">f", x)[0] > 127,
              lambda x: str(x)[0] == "-"]  # type: list[Any]
negate, is_minus_zero = first_sound(
    [(NEGATIONS[i // 4], SIGN_TESTS[i % 4]) for i in range(8)] + [(NEGATIONS[0], lambda x: False)],
    lambda pair: pair[1](pair[0](0.0)) and not pair[1](0.0) and pair[0](1.5) + 1.5 == 0.0)


def decompose(x):
    # type: (float) -> str
    if x != x:
        return "7ff8000000000000"
    if x == 0.0:
        return "8000000000000000" if is_minus_zero(x) else "0000000000000000"
    sign = 2048 if x < 0.0 else 0
    size = negate(x) if sign else x
    if size > 1.0 and size * 0.5 == size:
        return write_hex(sign + 2047) + "0" * 13
    exponent = 0
    for step in [1024, 512, 256, 128, 64, 32, 16, 8, 4, 2, 1]:
        if exponent + step < 2047 and size >= POWERS[exponent + step]:
            exponent += step
    significand = size / POWERS[exponent] * POWERS[1051]
    high = to_int(significand)
    low = to_int((significand - to_float(high)) * POWERS[1047])
    return "".join([("000000" + write_hex(part))[-width:]
                    for part, width in [(sign + exponent, 3), (high, 7), (low, 6)]])


def compose(bits):
    # type: (str) -> float
    """Uses only exact products and small ints: ldexp and big ints are each wrong somewhere."""
    exponent, high, low = read_hex(bits[:3]) % 2048, read_hex(bits[3:10]), read_hex(bits[10:])
    if exponent == 2047:
        size = not_a_number() if high or low else infinity()
    else:
        whole = to_float(high + (0x10000000 if exponent else 0)) * POWERS[1047] + to_float(low)
        size = whole * POWERS[971] * POWERS[exponent]
    x = negate(size) if bits[0] >= "8" else size  # type: float
    # A Python may lack the negative zero or the subnormals, as well as the width.
    if (exponent == 0 or FLOAT_BITS != 64) and x == x and decompose(x) != bits:
        raise ValueError("a float cannot hold this")
    return x


def unpack(bits):
    # type: (str) -> Any
    return struct.unpack(">d", bytes([read_hex(bits[i:i + 2]) for i in range(0, 16, 2)]))[0]


def pack(x):
    # type: (float) -> str
    return "".join([DIGITS[byte // 16] + DIGITS[byte % 16] for byte in struct.pack(">d", x)])


FLOAT_TRIALS = ["0000000000000000", "8000000000000000", "0000000000000001", "800fffffffffffff",
                "0010000000000000", "3ff0000000000001", "c340000000000001", "7fefffffffffffff",
                "7ff0000000000000", "fff0000000000000"]
NAN_TRIALS = ["7ff8000000000000", "fff8000000000000", "7ff8000000000123", "fff0000000000001"]
read_float = compose  # type: Callable[[str], float]
write_float = decompose  # type: Callable[[float], str]
if holds(lambda: all([decompose(unpack(bits)) == bits and pack(compose(bits)) == bits
                      for bits in FLOAT_TRIALS])):
    if holds(lambda: all([pack(unpack(bits)) == bits for bits in NAN_TRIALS])):
        read_float, write_float = unpack, pack


def unpack_exactly(bits):
    # type: (str) -> Any
    x = unpack(bits)
    if x == x and pack(x) != bits:
        raise ValueError("a float cannot hold this")
    return x


# Where a float drops its last two bits, even a product with a power of two may not be exact.
if FLOAT_BITS == 30 and holds(lambda: pack(unpack("c004000000000000")) == decompose(0.0 - 2.5)):
    read_float, write_float = unpack_exactly, pack


# Operands. A reader takes a token less its prefix, and raises if this Python cannot hold the value.

READERS = {}  # type: dict[str, Callable[[str], Any]]


def read_value(token):
    # type: (str) -> Any
    return READERS[token[0]](token[2:])


def read_str(text):
    # type: (str) -> str
    if "\\" not in text:
        return text
    pieces = text.split("\\")
    length = len(pieces[0])
    for i in range(1, len(pieces)):
        digits, rest = cut(pieces[i], ";")
        pieces[i] = chr(read_hex(digits)) + rest
        length += 1 + len(rest)
    result = "".join(pieces)
    if len(result) != length:
        raise ValueError("code points have merged or split")
    return result


def read_bytes(text):
    # type: (str) -> bytes
    codes = [ord(character) for character in read_str(text)]
    # Some Pythons have no bytes(list).
    return read_str(text).encode() if max([0] + codes) < 128 else bytes(codes)


def read_complex(text):
    # type: (str) -> complex
    number = complex(read_float(text[:16]), read_float(text[17:]))
    if write_float(number.real) + "," + write_float(number.imag) != text:
        raise ValueError("complex() has changed a part")
    return number


def raise_on_purpose(*operands):
    # type: (object) -> object
    raise RuntimeError("on purpose")


def new_subclass(base):
    # type: (type) -> Any
    return type("Sub", (base,), {})


def read_method(action, subclass_of):
    # type: (str, Callable[[type], Any]) -> Callable[..., object]
    if action == "raise":
        return raise_on_purpose
    if action == "notimplemented":
        return lambda *operands: NotImplemented
    if action[:4] == "sub:":
        plain = read_value(action[4:])
        result = subclass_of(type(plain))(plain)
    else:
        result = read_value(action)
    return lambda *operands: result


def read_class(base, definitions):
    # type: (type, str) -> Any
    methods = {}
    for part in definitions.split("|")[1:]:
        name, action = cut(part, "=")
        methods["__" + name + "__"] = read_method(action, new_subclass)
    return type("C", (base,), methods)


def read_object(text, class_of):
    # type: (str, Callable[[type, str], Any]) -> object
    head = text.split("|")[0]
    if head == "object":
        return class_of(object, text[len(head):])()
    base = read_value(head)
    return class_of(type(base), text[len(head):])(base)


READERS.update({
    "f": read_float,
    "i": read_int,
    "b": lambda text: text == "1",
    "n": lambda text: None,
    "s": read_str,
    "y": read_bytes,
    "a": lambda text: bytearray(read_bytes(text)),
    "m": lambda text: memoryview(read_bytes(text)),
    "c": read_complex,
    "o": lambda text: read_object(text, read_class),
    "l": lambda text: [read_value(token) for token in text.split(",") if token],
})


# Results

BEYOND_DOUBLES = 0 if INT_BITS else read_hex("1" + "0" * 256)
BASES = [float, int, str, bytes]  # type: list[Any]
# Not every Python has them all, or can tell the name of one.
ERRORS = [("ValueError", lambda: ValueError), ("TypeError", lambda: TypeError),
          ("OverflowError", lambda: OverflowError),
          ("ZeroDivisionError", lambda: ZeroDivisionError)]  # type: list[tuple[str, Any]]
ERRORS = [(pair[0], pair[1]()) for pair in ERRORS if holds(pair[1])]
WRITERS = {}  # type: dict[str, Callable[[Any], str]]


def write_value(value):
    # type: (Any) -> str
    """The value's tokens, each after a space."""
    try:
        if type(value).__name__ in WRITERS:
            return WRITERS[type(value).__name__](value)
        for base in BASES:
            if isinstance(value, base):
                if base is float and not holds(lambda: write_float(value)):
                    value = value * 1.0  # Only its own operators can read it.
                return " o:" + WRITERS[base.__name__](value)[1:].replace("|", "\\7c;")
    except Exception:
        pass  # It is not what its type says, such as an int that prints as NaN.
    return " o:object"


def write_int(number):
    # type: (int) -> str
    # Some Pythons let a double pose as an int. What it prints as is what its user gets.
    if not number > BEYOND_DOUBLES and not number < -BEYOND_DOUBLES:
        text = repr(number)
        number = int(text)
        if text[0] == "-" and number > 0:
            number = -number  # Its int() has lost the sign.
    if INT_BITS and number < 0 and number % 16 == 0:
        return "-" + write_hex(-(number // 16)) + "0"  # The least int has no opposite.
    return "-" + write_hex(-number) if number < 0 else write_hex(number)


def write_codes(codes):
    # type: (Any) -> str
    return "".join([chr(code) if 32 < code < 127 and code != 92 else "\\" + write_hex(code) + ";"
                    for code in codes])


def write_list(items):
    # type: (list[Any]) -> str
    tokens = [write_value(item)[1:] for item in items]
    if all([token[:2] in ("f:", "i:", "b:") and " " not in token for token in tokens]):
        return " l:" + ",".join(tokens)
    return " o:object"


WRITERS.update({
    "float": lambda x: " f:" + write_float(x),
    "int": lambda number: " i:" + write_int(number),
    "bool": lambda truth: " b:1" if truth else " b:0",
    "NoneType": lambda none: " n:",
    "str": lambda text: " s:" + write_codes([ord(character) for character in text]),
    "bytes": lambda data: " y:" + write_codes(data),
    "bytearray": lambda data: " a:" + write_codes(data),
    "memoryview": lambda data: " m:" + write_codes(bytes(data)),
    "complex": lambda number: " c:" + write_float(number.real) + "," + write_float(number.imag),
    "tuple": lambda items: "".join([write_value(item) for item in items]),
    "list": write_list,
})


def write_exception(error):
    # type: (Exception) -> str
    name = type(error).__name__
    if name.split(".")[-1] in ("JSONDecodeError", "InvalidOperation"):
        return " raise " + name.split(".")[-1]  # The message is never compared.
    if name not in ("ValueError", "TypeError") and holds(lambda: type(error) is struct.error):
        name = "struct.error"
    else:
        for base_name, base in ERRORS:
            if isinstance(error, base) and name != base_name:
                name += "<" + base_name
    try:
        return " raise " + name + WRITERS["str"](str(error))
    except Exception:
        return " raise " + name  # Its message cannot be printed.


# Modules that are slow to import, or often missing

def array_module():
    # type: () -> Any
    import array
    return array


def decimal_module():
    # type: () -> Any
    import decimal
    return decimal


def fractions_module():
    # type: () -> Any
    import fractions
    return fractions


def json_module():
    # type: () -> Any
    import json
    return json


def marshal_module():
    # type: () -> Any
    import marshal
    return marshal


def pickle_module():
    # type: () -> Any
    import pickle
    return pickle


def sys_module():
    # type: () -> Any
    return sys


def struct_module():
    # type: () -> Any
    import struct
    return struct


IMPORTS = {"array": array_module, "decimal": decimal_module, "fractions": fractions_module,
           "json": json_module, "marshal": marshal_module, "pickle": pickle_module,
           "struct": struct_module, "sys": sys_module}


def is_absence_of(module, error):
    # type: (str, Exception) -> bool
    """Whether an import failed only because there is no such module. Pythons word this apart."""
    kind, message = type(error).__name__, str(error).lower()
    if kind == "ImportError" and message in ("", "module not found"):
        return True  # A build with terse messages names no module.
    return module in message.replace("'", " ").split() and (
        kind == "ModuleNotFoundError" or
        kind == "ImportError" and ("no module named" in message or "not found" in message))


def try_import(module):
    # type: (str) -> str
    """Nothing if the module is there, or else the reply to every request that needs it."""
    try:
        IMPORTS[module]()
    except Exception as error:
        return " unsupported" if is_absence_of(module, error) else write_exception(error)
    return ""


# Operations, by their number of operands and then by name

# Generated from the operation table by conformance/tools/python_dispatch.c.
OPERATIONS = [{
    "float": lambda: float(), "float_subclass": lambda: type('Sub', (float,), {})(),
}, {
    "float": lambda a: float(a), "float_subclass": lambda a: type('Sub', (float,), {})(a),
    "float_warnings": lambda a: warnings_of(float, a), "as_double": lambda a: math.ldexp(a, 0),
    "from_number": lambda a: float.from_number(a), "hash": lambda a: hash(a), "neg": lambda a: -a,
    "pos": lambda a: PLUS(a), "abs": lambda a: abs(a), "bool": lambda a: bool(a),
    "int": lambda a: int(a), "trunc": lambda a: math.trunc(a), "floor": lambda a: math.floor(a),
    "ceil": lambda a: math.ceil(a), "round": lambda a: round(a),
    "is_integer": lambda a: a.is_integer(), "as_integer_ratio": lambda a: a.as_integer_ratio(),
    "repr": lambda a: repr(a), "str": lambda a: str(a), "hex": lambda a: a.hex(),
    "fromhex": lambda a: float.fromhex(a), "real": lambda a: a.real, "imag": lambda a: a.imag,
    "conjugate": lambda a: a.conjugate(), "getnewargs": lambda a: a.__getnewargs__(),
    "float_method": lambda a: a.__float__(), "getformat": lambda a: float.__getformat__(a),
    "sizeof": lambda a: a.__sizeof__() - object().__sizeof__(),
    "float_is": lambda a: (lambda x: float(x) is x)(a),
    "pos_is": lambda a: (lambda x: PLUS(x) is x)(a),
    "real_is": lambda a: (lambda x: x.real is x)(a),
    "conjugate_is": lambda a: (lambda x: x.conjugate() is x)(a),
    "unpickled": lambda a: pickle_module().loads(b'G' + struct.pack('>d', a) + b'.'),
    "complex_hash": lambda a: hash(a) == hash(complex(a)), "to_complex": lambda a: complex(a),
    "complex_repr": lambda a: repr(a), "complex_str": lambda a: str(a),
    "math_constant": lambda a: getattr(math, a),
    "float_info": lambda a: getattr(sys_module().float_info, a),
    "floor_method": lambda a: a.__floor__(), "ceil_method": lambda a: a.__ceil__(),
    "subclass_from_number": lambda a: type('Sub', (float,), {}).from_number(a),
    "bits_invert": lambda a: ~a, "as_index": lambda a: [0, 1][a],
    "float_keyword": lambda a: float(x=a), "fabs": lambda a: math.fabs(a),
    "signbit": lambda a: math.signbit(a), "isnan": lambda a: math.isnan(a),
    "isinf": lambda a: math.isinf(a), "isfinite": lambda a: math.isfinite(a),
    "isnormal": lambda a: math.isnormal(a), "issubnormal": lambda a: math.issubnormal(a),
    "frexp": lambda a: math.frexp(a), "modf": lambda a: math.modf(a),
    "sqrt": lambda a: math.sqrt(a), "ulp": lambda a: math.ulp(a), "exp": lambda a: math.exp(a),
    "exp2": lambda a: math.exp2(a), "expm1": lambda a: math.expm1(a), "log": lambda a: math.log(a),
    "log2": lambda a: math.log2(a), "log10": lambda a: math.log10(a),
    "log1p": lambda a: math.log1p(a), "cbrt": lambda a: math.cbrt(a), "sin": lambda a: math.sin(a),
    "cos": lambda a: math.cos(a), "tan": lambda a: math.tan(a), "asin": lambda a: math.asin(a),
    "acos": lambda a: math.acos(a), "atan": lambda a: math.atan(a), "sinh": lambda a: math.sinh(a),
    "cosh": lambda a: math.cosh(a), "tanh": lambda a: math.tanh(a),
    "asinh": lambda a: math.asinh(a), "acosh": lambda a: math.acosh(a),
    "atanh": lambda a: math.atanh(a), "hypot_list": lambda a: math.hypot(*a),
    "erf": lambda a: math.erf(a), "erfc": lambda a: math.erfc(a), "gamma": lambda a: math.gamma(a),
    "lgamma": lambda a: math.lgamma(a), "degrees": lambda a: math.degrees(a),
    "radians": lambda a: math.radians(a), "fsum": lambda a: math.fsum(a), "sum": lambda a: sum(a),
    "prod": lambda a: math.prod(a), "set_size": lambda a: len(set(a)),
    "set_members": lambda a: sorted(set(a)), "same_in_list": lambda a: (lambda x: x in [x])(a),
    "same_in_dict": lambda a: (lambda x: x in {x: 0})(a),
    "same_in_tuple": lambda a: (lambda x: (x,) == (x,))(a), "sorted": lambda a: sorted(a),
    "sorted_reverse": lambda a: sorted(a, reverse=True),
    "sorted_by_tuple": lambda a: sorted(a, key=lambda v: (v, 0), reverse=True),
    "min": lambda a: min(a), "max": lambda a: max(a),
    "to_fraction": lambda a: str(fractions_module().Fraction(a)),
    "to_decimal": lambda a: str(decimal_module().Decimal(a)),
    "from_decimal": lambda a: float(decimal_module().Decimal(a)),
    "dumps": lambda a: json_module().dumps(a),
    "dumps_finite": lambda a: json_module().dumps(a, allow_nan=False),
    "dumps_key": lambda a: json_module().dumps({a: 0}), "loads": lambda a: json_module().loads(a),
}, {
    "lt": lambda a, b: a < b, "le": lambda a, b: a <= b, "eq": lambda a, b: a == b,
    "ne": lambda a, b: a != b, "gt": lambda a, b: a > b, "ge": lambda a, b: a >= b,
    "hash_equal": lambda a, b: hash(a) == hash(b), "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b, "mul": lambda a, b: a * b, "truediv": lambda a, b: a / b,
    "floordiv": lambda a, b: a // b, "mod": lambda a, b: a % b, "divmod": lambda a, b: divmod(a, b),
    "pow": lambda a, b: a ** b, "round": lambda a, b: round(a, b),
    "format": lambda a, b: format(a, b), "percent": lambda a, b: a % b,
    "pack": lambda a, b: struct.pack(a, b), "unpack": lambda a, b: struct.unpack(a, b),
    "native_item": lambda a, b: struct.unpack(a, struct.pack(a, b))[0],
    "array_item": lambda a, b: array_module().array(a, [b])[0],
    "cast": lambda a, b: (lambda v: v.__setitem__(0, b) or v[0])(memoryview(bytearray(8)).cast(a)),
    "pickled": lambda a, b: pickle_module().loads(pickle_module().dumps(a, b)),
    "marshalled": lambda a, b: marshal_module().loads(marshal_module().dumps(a, b)),
    "complex_eq": lambda a, b: a == b, "complex_ne": lambda a, b: a != b,
    "complex_lt": lambda a, b: a < b, "complex_add": lambda a, b: a + b,
    "complex_sub": lambda a, b: a - b, "complex_mul": lambda a, b: a * b,
    "complex_truediv": lambda a, b: a / b, "to_complex": lambda a, b: complex(a, b),
    "math_miscount": lambda a, b: getattr(math, a)(*[0.5] * b),
    "math_mistyped": lambda a, b: getattr(math, a)(b), "call_method": lambda a, b: getattr(a, b)(),
    "has_attribute": lambda a, b: hasattr(a, b), "shift_left": lambda a, b: a << b,
    "shift_right": lambda a, b: a >> b, "bits_and": lambda a, b: a & b,
    "bits_xor": lambda a, b: a ^ b, "float_of_two": lambda a, b: float(a, b),
    "copysign": lambda a, b: math.copysign(a, b), "ldexp": lambda a, b: math.ldexp(a, b),
    "fmod": lambda a, b: math.fmod(a, b), "remainder": lambda a, b: math.remainder(a, b),
    "nextafter": lambda a, b: math.nextafter(a, b), "isclose": lambda a, b: math.isclose(a, b),
    "fmax": lambda a, b: math.fmax(a, b), "fmin": lambda a, b: math.fmin(a, b),
    "log": lambda a, b: math.log(a, b), "math_pow": lambda a, b: math.pow(a, b),
    "atan2": lambda a, b: math.atan2(a, b), "hypot": lambda a, b: math.hypot(a, b),
    "dist": lambda a, b: math.dist(a, b), "sum": lambda a, b: sum(a, b),
    "prod": lambda a, b: math.prod(a, start=b), "sumprod": lambda a, b: math.sumprod(a, b),
    "in_dict": lambda a, b: a in {b: 0}, "in_set": lambda a, b: a in set(b),
    "set_of_two": lambda a, b: len({a, b}), "dict_keys": lambda a, b: sorted({a: 0, b: 1}),
    "in_list": lambda a, b: a in b, "count": lambda a, b: a.count(b),
    "tuple_eq": lambda a, b: (a,) == (b,), "tuple_lt": lambda a, b: (a, 0) < (b, 1),
    "min_of_two": lambda a, b: min(a, b), "max_of_two": lambda a, b: max(a, b),
    "int_pow": lambda a, b: a ** b, "int_format": lambda a, b: format(a, b),
    "int_percent": lambda a, b: a % b,
    "from_fraction": lambda a, b: float(fractions_module().Fraction(a, b)),
    "decimal_lt": lambda a, b: a < decimal_module().Decimal(b),
    "decimal_le": lambda a, b: a <= decimal_module().Decimal(b),
    "decimal_eq": lambda a, b: a == decimal_module().Decimal(b),
    "decimal_ne": lambda a, b: a != decimal_module().Decimal(b),
    "decimal_gt": lambda a, b: a > decimal_module().Decimal(b),
    "decimal_ge": lambda a, b: a >= decimal_module().Decimal(b),
    "decimal_hash": lambda a, b: hash(a) == hash(decimal_module().Decimal(b)),
}, {
    "pow": lambda a, b, c: pow(a, b, c), "math_mistyped": lambda a, b, c: getattr(math, a)(b, c),
    "call_method": lambda a, b, c: getattr(a, b)(c), "fma": lambda a, b, c: math.fma(a, b, c),
    "nextafter_steps": lambda a, b, c: math.nextafter(a, b, steps=c),
    "isclose_rel": lambda a, b, c: math.isclose(a, b, rel_tol=c),
    "isclose_abs": lambda a, b, c: math.isclose(a, b, abs_tol=c),
    "fraction_lt": lambda a, b, c: a < fractions_module().Fraction(b, c),
    "fraction_le": lambda a, b, c: a <= fractions_module().Fraction(b, c),
    "fraction_eq": lambda a, b, c: a == fractions_module().Fraction(b, c),
    "fraction_ne": lambda a, b, c: a != fractions_module().Fraction(b, c),
    "fraction_gt": lambda a, b, c: a > fractions_module().Fraction(b, c),
    "fraction_ge": lambda a, b, c: a >= fractions_module().Fraction(b, c),
    "fraction_hash": lambda a, b, c: hash(a) == hash(fractions_module().Fraction(b, c)),
}]  # type: list[dict[str, Callable[..., Any]]]
SUBSTITUTES = {
    "format": lambda a, b: ('{:' + b + '}').format(a),
    "int_format": lambda a, b: ('{:' + b + '}').format(a),
}  # type: dict[str, Callable[..., Any]]
# The module that an operation needs, if a Python may lack it.
MODULES = {
    "pack": "struct", "unpack": "struct", "native_item": "struct", "array_item": "array",
    "pickled": "pickle", "unpickled": "pickle", "marshalled": "marshal", "float_info": "sys",
    "to_fraction": "fractions", "from_fraction": "fractions", "to_decimal": "decimal",
    "from_decimal": "decimal", "fraction_lt": "fractions", "decimal_lt": "decimal",
    "fraction_le": "fractions", "decimal_le": "decimal", "fraction_eq": "fractions",
    "decimal_eq": "decimal", "fraction_ne": "fractions", "decimal_ne": "decimal",
    "fraction_gt": "fractions", "decimal_gt": "decimal", "fraction_ge": "fractions",
    "decimal_ge": "decimal", "fraction_hash": "fractions", "decimal_hash": "decimal",
    "dumps": "json", "dumps_finite": "json", "dumps_key": "json", "loads": "json",
}
# A route is announced if its trial holds.
ROUTES = {
    "literal": lambda: True, "left-literal": lambda: True, "right-literal": lambda: True,
    "in-place": lambda: True, "in-place-literal": lambda: True, "in-place-item": lambda: True,
    "same-operand": lambda: True, "branch": lambda: True, "branch-literal": lambda: True,
    "branch-not": lambda: True, "branch-expression": lambda: True,
    "branch-expression-not": lambda: True, "branch-value": lambda: True,
    "method": lambda: (1.0).__add__, "reflected-method": lambda: (1.0).__radd__,
    "f-string": lambda: HOST_COMPILES or eval("f'{1:{2}}'"),
    "f-string-nested": lambda: HOST_COMPILES or eval("f'{1:{2}}'"),
    "str.format": lambda: '{}'.format(1), "hot": lambda: True, "expression": lambda: True,
    "third-literal": lambda: True, "stored-attribute": lambda: runs('class C: x: int'),
    "stored-field": lambda: runs('import dataclasses'), "stored-list": lambda: True,
    "stored-tuple": lambda: True, "stored-closure": lambda: True,
    "stored-global": lambda: runs('global x'), "stored-copy": lambda: runs('import copy'),
}  # type: dict[str, Callable[[], object]]
# End of the generated part.

HAS_PLUS = holds(lambda: PLUS(1))
# These need a name that some Pythons lack, or have only as a stub.
TRIALS = {
    "evaluate": lambda: eval("1", {}),
    "pos": lambda: HAS_PLUS or eval("1"),
    "format": lambda: format("x", ""),
    "int_format": lambda: format("x", ""),
    "float_subclass": lambda: isinstance(type("Sub", (float,), {})(), float),
    "float_warnings": lambda: warnings_of(warnings.warn, DeprecationWarning("x")),
}  # type: dict[str, Callable[[], object]]
LACKING = [name for name in TRIALS if not holds(TRIALS[name])]
HAS_TEMPLATES = holds(lambda: "{}".format(1))
IMPORT_FAILURES = {}  # type: dict[str, str]


def import_failure(operation):
    # type: (str) -> str
    """What try_import says of the module that an operation needs. Each is tried once."""
    if operation not in MODULES:
        return ""
    module = MODULES[operation]
    if module not in IMPORT_FAILURES:
        IMPORT_FAILURES[module] = try_import(module)
    return IMPORT_FAILURES[module]


def hash_width():
    # type: () -> str
    """What it declares comes first, so that a broken hash cannot pass for one of its own."""
    for bits in [61, 31]:
        if holds(lambda: sys.hash_info.modulus == 2 ** bits - 1):
            return str(bits)
    for bits in [61, 31]:
        if holds(lambda: [hash(2 ** bits - 1), hash(2 ** (bits * 2) + 1)] == [0, 2]):
            return str(bits)
    return "own"


def is_damaged():
    # type: () -> bool
    """A Python that retypes a shared object by mistake would get every later answer wrong."""
    return holds(lambda: isinstance(None, float) or isinstance(NotImplemented, float))


DEFINED = {}  # type: dict[str, Callable[..., Any]]


def define(source):
    # type: (str) -> Callable[..., Any]
    """The function f of a route's source. The last few are kept, so that hot code stays hot."""
    if source not in DEFINED:
        scope = {"math": math}  # type: dict[str, Any]
        exec(source, scope)
        if len(DEFINED) > 50:
            DEFINED.clear()
        DEFINED[source] = scope["f"]
    return DEFINED[source]


def answer_route(words, function):
    # type: (list[str], Callable[..., Any] | None) -> str
    """The last word is source, which is compiled unless `function` stands for it."""
    try:
        operands = [read_value(token) for token in words[2:-1]]
    except Exception:
        return words[0] + " unsupported"
    try:
        result = (function or define(read_value(words[-1])))(*operands)
    except Exception as error:
        return words[0] + write_exception(error)
    return words[0] + " ok" + write_value(result)


def has_route(name):
    # type: (str) -> bool
    compiles = HOST_COMPILES or holds(lambda: define("def f():\n    return 1\n")())
    return compiles and holds(ROUTES[name])


def answer(words, spelled_out=None):
    # type: (list[str], Callable[[], object] | None) -> str
    """Takes an id, an operation and its operands, and perhaps the same as compiled source."""
    failure = import_failure(words[1].split("@")[0]) if len(words) > 1 else " unsupported"
    if failure:
        return words[0] + failure
    if "@" in words[1]:
        return answer_route(words, None)
    try:
        function = (SUBSTITUTES if words[1] in LACKING else OPERATIONS[len(words) - 2])[words[1]]
        operands = [read_value(token) for token in words[2:]]
    except Exception:
        return words[0] + " unsupported"
    # A substitute pastes its text into a template, where a brace would mean something else.
    if words[1] in LACKING and (not HAS_TEMPLATES or "{" in words[-1] or "}" in words[-1]):
        return words[0] + " unsupported"
    try:
        result = spelled_out() if spelled_out else function(*operands)
    except Exception as error:
        return words[0] + write_exception(error)
    return words[0] + " ok" + write_value(result)


# Exported programs stop here.

SCOPE = {"__name__": "__main__", "math": math}
if holds(lambda: struct):
    SCOPE["struct"] = struct
BATCHES = read_float is unpack and holds(lambda: sys.implementation.name in ("cpython", "pypy"))
# MicroPython has no buffers, so it would make a system call for each byte of a line.
BLOCKS = read_float is unpack and holds(lambda: (
    sys.implementation.name in ("micropython", "circuitpython") and
    [sys.stdin.buffer.read, sys.stdout.buffer.write, __import__("binascii")] and
    ord(b"\xe2\x82\xac".decode()) == 0x20ac))


def ask_quietly(question):
    # type: (Callable[[], object]) -> str
    return str(question()) if holds(question) else ""


def implementation():
    # type: () -> str
    """Its name and version, from the first of all that it offers."""
    names = {"cpython": "CPython", "pypy": "PyPy", "micropython": "MicroPython",
             "graalpy": "GraalPy", "rustpython": "RustPython"}
    name = (ask_quietly(lambda: sys.implementation.name) or
            ask_quietly(lambda: __import__("pkpy") and "pocketpy") or
            ask_quietly(lambda: __import__("platform").python_implementation()) or
            ask_quietly(lambda: sys.executable.split("/")[-1]) or "Python")
    name = names.get(name, name)
    version = (ask_quietly(lambda: __import__("__graalpython__").get_graalvm_version()) or
               ask_quietly(lambda: sys.version.split("[RustPython ")[1].split()[0]) or
               ask_quietly(lambda: ".".join([str(part) for part in [
                   sys.implementation.version[0], sys.implementation.version[1],
                   sys.implementation.version[2]]])) or
               ask_quietly(lambda: sys.version.split()[0]))
    return (name + " " + version).strip()


def compiler():
    # type: () -> str
    """The name and version of what has compiled this file, or nothing if it is interpreted."""
    kind = ask_quietly(lambda: type(implementation))
    if holds(lambda: globals()["__compiled__"]):
        return "Nuitka " + ".".join([str(part) for part in globals()["__compiled__"][:3]])
    if "'_cython_" in kind:
        return "Cython " + kind.split("'_cython_")[1].split(".")[0].replace("_", ".")
    return "Cython" if "cython_function" in kind else ""


def thirty_bit_fields(write):
    # type: (Callable[[float], str]) -> list[str]
    """A single without its last two bits reads them back as zeros, or as the two before them."""
    if 1.0 + 3.0 / 8388608.0 > 1.0:
        return ["float=30", "last_bits=rounded"]
    is_repeated = write(1.0 + 1.0 / 2097152.0) == "3ff00000a0000000"
    return ["float=30", "last_bits=" + ("repeated" if is_repeated else "zero")]


def hello(protocol):
    # type: (str) -> tuple[str, ...]
    fields = ["protocol=1", "name=" + (HOST or compiler() or implementation()),
              "hash=" + hash_width(),
              "nan=" + ("bits" if read_float is unpack else "lost"),
              "flush=" + ("batch" if BATCHES else "each"),
              "features=" + ",".join([",".join(list(table.keys())) for table in OPERATIONS] +
                                     [letter + ":" for letter in READERS] +
                                     ["@" + name for name in ROUTES if has_route(name)])]
    if HOST_HAS_JAVASCRIPT:
        fields.append("api=javascript")
    if BLOCKS:
        fields.append("input=blocks")
    if FLOAT_BITS == 30:
        fields += thirty_bit_fields(write_float)
    elif FLOAT_BITS != 64:
        fields.append("float=" + str(FLOAT_BITS))
    if INT_BITS:
        fields.append("int=" + str(INT_BITS))
    if holds(lambda: [sys.hash_info.modulus, sys.hash_info.inf]):
        fields.append("hash_modulus=" + str(sys.hash_info.modulus))
        fields.append("hash_inf=" + str(sys.hash_info.inf))
    if holds(lambda: sys.version_info[0] == 3):
        fields.append("python=3." + str(sys.version_info[1]))
    return tuple(fields)


OPERATIONS[1].update({"hello": hello, "echo": lambda a: a, "evaluate": lambda a: eval(a, SCOPE)})


def next_input():
    # type: () -> str
    try:
        return input()
    except Exception:
        return ""


def serve_lines():
    # type: () -> None
    next_line = next_input  # type: Callable[[], str]
    if HOST:
        next_line = lambda: input()  # noqa: E731
    elif holds(lambda: sys.stdin.readline):
        next_line = sys.stdin.readline
    flushes = [lambda: sys.stdout.flush(), lambda: print(end="", flush=True), lambda: None]
    flush = first_sound(flushes[2:] if HOST else flushes, lambda way: [way()])
    while True:
        line = next_line()
        if not line:
            return
        words = line.split()
        reply = answer(words) if words else ""
        if " o:" in line and is_damaged():
            raise SystemError("this case has turned None or NotImplemented into a float")
        if reply:
            print(reply)
        flush()


def utf8_of(code):
    # type: (int) -> bytes
    if code < 0x80:
        return bytes([code])
    more = 1 + (code >= 0x800) + (code >= 0x10000)
    return bytes([0xff80 >> more & 0xff | code >> 6 * more] +
                 [0x80 | code >> 6 * place & 0x3f for place in range(more - 1, -1, -1)])


def read_utf8(token):
    # type: (bytes) -> str
    """As read_str, without chr, whose results MicroPython keeps for ever among its names."""
    pieces = token[2:].split(b"\\")
    for i in range(1, len(pieces)):
        end = pieces[i].index(b";")
        pieces[i] = utf8_of(int(pieces[i][:end], 16)) + pieces[i][end + 1:]
    return b"".join(pieces).decode()


def serve_blocks():
    # type: () -> None
    """As serve_lines, with the usual requests kept as bytes. MicroPython looks for each new str
    among all the names that it knows, which takes longer than most operations."""
    from binascii import hexlify, unhexlify
    requests, write = sys.stdin.buffer, sys.stdout.buffer.write
    to_bytes, from_bytes = struct.pack, struct.unpack
    functions = [{name.encode(): table[name] for name in table
                  if name not in LACKING and name not in MODULES} for table in OPERATIONS]
    for name in SUBSTITUTES:
        if name in LACKING and HAS_TEMPLATES:
            functions[2][name.encode()] = SUBSTITUTES[name]
    write_any_str = WRITERS["str"]

    def write_text(text):
        # type: (str) -> str
        try:
            data = text.encode()
        except Exception:
            data = b""
        if not data or min(data) < 32 or max(data) > 126:
            return write_any_str(text)
        return " s:" + text.replace("\\", "\\5c;").replace(" ", "\\20;")

    def read_operand(token):
        # type: (bytes) -> Any
        if token[0] == 102:  # f
            return from_bytes(">d", unhexlify(token[2:]))[0]
        return read_utf8(token) if token[:1] == b"s" else read_value(token.decode())

    def answer_line(line):
        # type: (bytes) -> bytes
        words = line.split()
        try:
            function = functions[len(words) - 2][words[1]]
            operands = [read_operand(token) for token in words[2:]]
        except Exception:
            operands = []
        # Braces may be more than a substitute can take.
        if not operands or b"{" in words[-1] or b"}" in words[-1]:
            return answer([word.decode() for word in words]).encode() + b"\n" if words else b""
        try:
            result = function(*operands)
        except Exception as error:
            return words[0] + write_exception(error).encode() + b"\n"
        if type(result) is bool:
            return words[0] + (b" ok b:1\n" if result else b" ok b:0\n")
        if type(result) is float:
            return words[0] + b" ok f:" + hexlify(to_bytes(">d", result)) + b"\n"
        return words[0] + b" ok" + write_value(result).encode() + b"\n"

    READERS["f"] = lambda text: from_bytes(">d", unhexlify(text))[0]
    WRITERS["float"] = lambda x: " f:" + hexlify(to_bytes(">d", x)).decode()
    WRITERS["str"] = write_text
    while True:
        first = requests.readline()
        if not first:
            return
        for line in (requests.read(int(first[1:])) if first[:1] == b"#" else first).split(b"\n"):
            write(answer_line(line))


def serve_batches():
    # type: () -> None
    """As serve_lines, with the library trusted and the usual requests answered in line."""
    from binascii import unhexlify
    from functools import lru_cache, partial
    import re
    double = struct.Struct(">d")
    to_bytes, from_bytes = double.pack, double.unpack
    unary, binary = OPERATIONS[1], OPERATIONS[2]
    odd = slice(1, None, 2)
    split_escapes = re.compile(r"\\(\w+);").split
    split_unusual = re.compile("([^!-~])").split
    character_of = lru_cache(4096)(lambda digits: chr(int(digits, 16)))
    escape_of = lru_cache(4096)(lambda character: "\\%x;" % ord(character))

    def read_text(text):
        # type: (str) -> str
        pieces = split_escapes(text)
        pieces.__setitem__(odd, map(character_of, pieces[odd]))
        return "".join(pieces)

    def write_text(text):
        # type: (str) -> str
        text = text.replace("\\", "\\5c;").replace(" ", "\\20;")
        if text.isprintable() and len(text.encode()) == len(text):
            return " s:" + text
        pieces = split_unusual(text)
        pieces.__setitem__(odd, map(escape_of, pieces[odd]))
        return " s:" + "".join(pieces)

    READERS["f"] = lambda text: from_bytes(unhexlify(text))[0]
    READERS["i"] = lambda text: int(text, 16)
    READERS["s"] = read_text
    READERS["y"] = lambda text: read_text(text).encode("latin-1")
    READERS["a"] = lambda text: bytearray(read_text(text), "latin-1")
    READERS["m"] = lambda text: memoryview(read_text(text).encode("latin-1"))
    WRITERS["float"] = lambda x: " f:" + to_bytes(x).hex()
    WRITERS["int"] = " i:%x".__mod__
    WRITERS["str"] = write_text
    WRITERS["bytes"] = lambda data: " y" + write_text(data.decode("latin-1"))[2:]

    def new_class(base, names):
        # type: (type, tuple[str, ...]) -> tuple[type, dict[str, Callable[..., object]]]
        actions = {}  # type: dict[str, Callable[..., object]]

        def method(name):
            # type: (str) -> Callable[..., object]
            return lambda *_: actions[name]()

        return type("C", (base,), {"__" + name + "__": method(name) for name in names}), actions

    def refit_class(class_of, base, definitions):
        # type: (Callable[..., Any], type, str) -> Any
        parts = [part.partition("=") for part in definitions.split("|")[1:]]
        kept, actions = class_of(base, tuple([part[0] for part in parts]))
        for name, _, action in parts:
            actions[name] = method_of(action)
        return kept

    # Making a class is slow, so one is kept for each set of methods, and only their results change.
    # Each side has its own, since two operands never share a class.
    method_of = partial(read_method, subclass_of=lru_cache()(new_subclass))
    left, right = dict(READERS), dict(READERS)
    for side in (left, right):
        side["o"] = partial(read_object, class_of=partial(refit_class, lru_cache(2048)(new_class)))

    def answer_all(lines):
        # type: (list[str]) -> bytes
        replies = []
        for words in map(str.split, lines):
            try:
                if len(words) == 4:
                    key, name, x, y = words
                    function = binary[name]
                    b = from_bytes(unhexlify(y[2:]))[0] if y[0] == "f" else right[y[0]](y[2:])
                else:
                    key, name, x = words
                    function, y = unary[name], ""
                letter = x[0]
                a = (from_bytes(unhexlify(x[2:]))[0] if letter == "f" else
                     (x[2:] if letter == "s" and "\\" not in x else left[letter](x[2:])))
            except Exception:
                if words:
                    replies.append(answer(words))
                continue
            try:
                result = function(a, b) if y else function(a)
            except Exception as error:
                if type(error) is ValueError or type(error) is ZeroDivisionError:
                    replies.append(key + " raise " + type(error).__name__ + write_text(str(error)))
                elif name in MODULES:
                    replies.append(answer(words))
                else:
                    replies.append(key + write_exception(error))
                continue
            kind = type(result)
            if kind is float:
                replies.append(key + " ok f:" + to_bytes(result).hex())
            elif kind is bool:
                replies.append(key + (" ok b:1" if result else " ok b:0"))
            elif kind is str:
                replies.append(key + " ok" + write_text(result))
            elif kind is int:
                replies.append("%s ok i:%x" % (key, result))
            else:
                replies.append(key + " ok" + write_value(result))
        replies.append("")
        return "\n".join(replies).encode()

    requests, sink = open(0, "rb", closefd=False), open(1, "wb", closefd=False)
    for chunk in iter(lambda: requests.read1(1 << 16), b""):
        lines = chunk.decode("latin-1").split("\n")
        unfinished = lines.pop()
        sink.write(answer_all(lines))
        sink.flush()
        if unfinished:
            sink.write(answer_all([unfinished + requests.readline().decode("latin-1")]))
            sink.flush()


if BATCHES:
    serve_batches()
elif BLOCKS:
    serve_blocks()
else:
    serve_lines()
