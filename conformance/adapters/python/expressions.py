"""Turns Python expressions into requests, for `floatspec eval` and `floatspec record`.

Runs under CPython 3.6 or later. The outermost operation of an expression is matched against the
operation table, and only its operands are evaluated. Statements, and an expression that is no
operation, are passed on as a program. The file named by the one argument holds:

    operation NAME PATTERN    a defining expression over a, b and c
    let LINE NAME = EXPR      a value for later expressions
    case LINE EXPR            an operation or a tuple of them, then any `for` and `if` clauses

Each request comes out as `LINE NAMES OPERAND...`, where NAMES lists the operations that share the
pattern, joined by commas. The first mistake comes out as `LINE ! MESSAGE` and ends the run.
"""
import array
import ast
import contextlib
import decimal
import faulthandler
import fractions
import functools
import itertools
import json
import keyword
import marshal
import math
import pickle
import re
import signal
import string
import struct
import sys
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

MAX_SECONDS = 10
MAX_MEMORY = 2 << 30
MAX_REQUESTS = 100000

HOLES = ("a", "b", "c")
# Other spellings that bug reports use, each with its operation.
SYNONYMS = {
    "pow(a, b)": "pow",
    "round(a, ndigits=b)": "round",
    "a % (b,)": "percent",
    "float.hex(a)": "hex",
    "struct.unpack(a, b)[0]": "unpack",
    "decimal.Decimal(a)": "to_decimal",
    "fractions.Fraction(a)": "to_fraction",
}
UNARY_METHODS = ("float", "index", "int")
BINARY_METHODS = "lt le eq ne gt ge radd rsub rmul rtruediv rfloordiv rmod rdivmod rpow".split()
BUFFERS: Dict[type, str] = {bytes: "y:", bytearray: "a:", memoryview: "m:"}
# Each gives the plain value of a subclass instance, whatever the subclass overrides.
BASES: List[Callable[[Any], Any]] = [float.__pos__, int.__pos__, str.__str__]
BASES.append(lambda data: bytes.__add__(data, b""))


class Mistake(Exception):
    """Something in the user's line that cannot become a request."""


class NoOperation(Mistake):
    pass


def bits(pattern: int) -> float:
    """The double with these 64 bits."""
    return float(struct.unpack(">d", struct.pack(">Q", pattern))[0])


def around(*centres: float) -> List[float]:
    """Each finite, nonzero value between its two neighbours."""
    patterns = [struct.unpack(">Q", struct.pack(">d", x))[0] for x in centres]
    return [bits(pattern + step) for pattern in patterns for step in (-1, 0, 1)]


def signed(*values: Any) -> List[Any]:
    """Each value and its negation."""
    return [x for value in values for x in (value, -value)]


def instance(base: Any = None, **results: Any) -> Any:
    """An instance of a subclass of base's type, or of object, with a special method for each
    keyword. The method returns the keyword's value, or raises if that is RuntimeError."""

    def method(result: Any) -> Any:
        def call(*_: Any) -> Any:
            if result is RuntimeError:
                raise RuntimeError
            return result

        return call

    methods = {"__%s__" % name: method(result) for name, result in results.items()}
    return type("C", (), methods)() if base is None else type("C", (type(base),), methods)(base)


def escape(codes: Any, also: str) -> str:
    return "".join(
        chr(code) if 33 <= code <= 126 and chr(code) not in also else "\\%x;" % code
        for code in codes
    )


def plain_token(value: Any, escaped: str = "\\") -> Optional[str]:
    """None unless the value's type is exactly one that the protocol has."""
    kind = type(value)
    if kind is float:
        return "f:" + struct.pack(">d", value).hex()
    if kind is complex:
        return "c:" + ",".join(struct.pack(">d", x).hex() for x in (value.real, value.imag))
    if kind is int or kind is bool:
        return "%s:%x" % (kind.__name__[0], value)
    if kind is str:
        return "s:" + escape(map(ord, value), escaped)
    if kind in BUFFERS:
        return BUFFERS[kind] + escape(bytes(value), escaped)
    return "n:" if value is None else None


def base_token(value: Any) -> str:
    for plain in BASES:
        with contextlib.suppress(TypeError):
            return str(plain_token(plain(value), "\\|"))
    return "object"


def action(method: Any, arguments: Tuple[Any, ...]) -> str:
    try:
        result = method(*arguments)
    except Mistake:
        raise
    except Exception:
        return "raise"
    if result is NotImplemented:
        return "notimplemented"
    plain = plain_token(result, "\\|")
    if plain is None and not isinstance(result, (float, int)):
        raise Mistake("a method returns a %s, which no request can hold" % type(result).__name__)
    return plain or "sub:" + base_token(result)


def token(value: Any) -> str:
    """Any other object is described by its base and by what its own methods do when called."""
    plain = plain_token(value)
    if plain is not None:
        return plain
    kind = type(value)
    if kind in (list, tuple) and all(type(item) in (float, int, bool) for item in value):
        return "l:" + ",".join(map(token, value))
    if kind.__module__ != __name__ or kind.__base__ not in (object, float, int, str, bytes):
        raise Mistake("an operand is a %s, which no request can hold" % kind.__name__)
    parts = ["o:" + base_token(value)]
    for special, method in vars(kind).items():
        name = special.strip("_")
        if name in UNARY_METHODS or name in BINARY_METHODS:
            arguments = (value,) if name in UNARY_METHODS else (value, 1.0)
            parts.append(name + "=" + action(method, arguments))
        elif callable(method):
            raise Mistake("an operand defines %s, which no request can hold" % special)
    return "|".join(parts)


def parse(source: str) -> ast.expr:
    return ast.parse("(" + source + "\n)", "<expression>", "eval").body


parse_pattern = functools.lru_cache(None)(parse)


def match(pattern: Any, node: Any, holes: Dict[str, ast.expr]) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id in HOLES:
        holes[pattern.id] = node
        return not isinstance(node, ast.Starred)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, ast.AST):
        return all(
            match(value, getattr(node, name), holes) for name, value in ast.iter_fields(pattern)
        )
    if isinstance(pattern, list):
        return len(pattern) == len(node) and all(match(*pair, holes) for pair in zip(pattern, node))
    return bool(pattern == node)


def is_literal(node: ast.expr) -> bool:
    return isinstance(node, type(parse("''")))


def as_format_call(node: ast.expr) -> ast.expr:
    """Rewrites f'{x:SPEC}', '{:SPEC}'.format(x) and format(x) as format(x, 'SPEC')."""
    holes: Dict[str, ast.expr] = {}
    if isinstance(node, ast.JoinedStr) and len(node.values) == 1:
        field = node.values[0]
        if not isinstance(field, ast.FormattedValue) or field.conversion != -1:
            return node
        return ast.Call(parse("format"), [field.value, field.format_spec or parse("''")], [])
    if match(parse("format(b)"), node, holes):
        return ast.Call(parse("format"), [holes["b"], parse("''")], [])
    if match(parse("a.format(b)"), node, holes) and is_literal(holes["a"]):
        fields = list(string.Formatter().parse(ast.literal_eval(holes["a"])))
        if len(fields) == 1 and fields[0][:2] in (("", ""), ("", "0")) and not fields[0][3]:
            return ast.Call(parse("format"), [holes["b"], parse(ascii(fields[0][2]))], [])
    return node


class Reader:
    def __init__(self) -> None:
        self.names = {pattern: [name] for pattern, name in SYNONYMS.items()}
        self.scope: Dict[str, Any] = {"__name__": __name__, "math": math, "struct": struct}
        self.scope.update(sys=sys, inf=math.inf, nan=bits(0x7FF8 << 48))
        self.scope.update(decimal=decimal, fractions=fractions, json=json)
        self.scope.update(array=array, marshal=marshal, pickle=pickle)
        self.scope.update(bits=bits, around=around, signed=signed, instance=instance)

    def evaluate(self, node: ast.expr) -> Any:
        tree = ast.fix_missing_locations(ast.Expression(node))
        return eval(compile(tree, "<expression>", "eval"), self.scope)

    def define(self, definition: str) -> None:
        name, equals, source = definition.partition("=")
        if not equals or not name.strip().isidentifier():
            raise Mistake("@let takes NAME = EXPRESSION")
        self.scope[name.strip()] = self.evaluate(parse(source))

    def operation(self, node: ast.expr) -> ast.expr:
        """An expression for the tuple of the operation's names and its operands. The longest
        pattern wins, so that hash(a) == hash(b) is not a == b."""
        printed: Dict[str, ast.expr] = {}
        node = as_format_call(printed["a"] if match(parse("print(a)"), node, printed) else node)
        for pattern in sorted(self.names, key=len, reverse=True):
            holes: Dict[str, ast.expr] = {}
            if match(parse_pattern(pattern), node, holes):
                names = parse(repr(",".join(self.names[pattern])))
                return ast.Tuple([names] + [holes[name] for name in sorted(holes)], ast.Load())
        if printed and not isinstance(node, (ast.Call, ast.Starred)):
            return ast.Tuple([parse("'str'"), node], ast.Load())
        raise NoOperation(
            "the outermost operation is not one that `floatspec list operations` shows")

    def program(self, source: str) -> str:
        """Binds each name that is not assigned to its value here, in order of appearance."""
        ast.parse(source, "<expression>")
        source = re.sub(r"(^|;) *print\((.*)\)$", r"\1 \2", source.split("#")[0].strip()).strip()
        bare = re.sub(r"'[^']*'|\"[^\"]*\"", "", source)
        assigned = re.findall(r"(?:^|;) *(\w+) *=(?!=)", bare)
        names = [name for name in re.findall(r"(?<![\w.])[A-Za-z]\w*(?![\w.(])", bare)
                 if not keyword.iskeyword(name) and name not in assigned]
        values = [self.evaluate(parse(name)) for name in sorted(set(names), key=names.index)]
        operands: List[Any] = [source.replace("\t", " ")] + ([values] if values else [])
        return " ".join(["program", *map(token, operands)])

    def requests(self, source: str) -> Iterator[str]:
        source = re.sub(r"^( *import [\w, ]+; *)+", "", source)
        try:
            yield from self.operations(parse(source))
        except (NoOperation, SyntaxError):
            if re.search(r"\bfor\b", source):
                raise
            yield self.program(source)

    def operations(self, node: ast.expr) -> Iterator[str]:
        element = node.elt if isinstance(node, ast.GeneratorExp) else node
        elements = element.elts if isinstance(element, ast.Tuple) else [element]
        calls = ast.Tuple([self.operation(each) for each in elements], ast.Load())
        if isinstance(node, ast.GeneratorExp):
            rounds = self.evaluate(ast.GeneratorExp(calls, node.generators))
        else:
            rounds = [self.evaluate(calls)]
        count = 0
        for count, (names, *operands) in enumerate(itertools.chain.from_iterable(rounds), 1):
            if count > MAX_REQUESTS:
                raise Mistake("one line may give at most %d cases" % MAX_REQUESTS)
            yield " ".join([names, *map(token, operands)])
        if count == 0:
            raise Mistake("this gives no case")


def give_up(*_: Any) -> None:
    raise Mistake("the operands took more than %d seconds to compute" % MAX_SECONDS)


def describe(error: BaseException) -> str:
    if isinstance(error, Mistake):
        return str(error)
    if isinstance(error, SyntaxError):
        return "neither a request nor a Python expression: %s" % error.msg
    return "computing an operand raised %s: %s" % (type(error).__name__, error)


def set_limits() -> Callable[[], object]:
    """Returns what starts the clock for a line."""
    if sys.platform == "win32":
        # Windows has no alarm, and a thread could not run during one long operation on ints.
        return lambda: faulthandler.dump_traceback_later(MAX_SECONDS, exit=True)
    import resource
    with contextlib.suppress(ValueError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGALRM, give_up)
    return lambda: signal.alarm(MAX_SECONDS)


def main(path: str) -> None:
    start_clock = set_limits()
    reader = Reader()
    output, sys.stdout = sys.stdout, sys.stderr
    with open(path, "rb") as job:
        for line in job:
            word, label, rest = line.rstrip(b"\n").split(b" ", 2)
            start_clock()
            try:
                if word == b"operation":
                    reader.names.setdefault(rest.decode(), []).append(label.decode())
                elif word == b"let":
                    reader.define(rest.decode())
                else:
                    for request in reader.requests(rest.decode()):
                        output.write("%s %s\n" % (label.decode(), request))
            except (Exception, SystemExit) as error:
                message = describe(error).encode("unicode_escape").decode()
                output.write("%s ! %s\n" % (label.decode(), message))
                return


if __name__ == "__main__":
    main(sys.argv[1])
