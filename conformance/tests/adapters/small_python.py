"""A Python as small as docs/reference/pythons.md allows: small_python.py SIGNIFICAND_BITS SCRIPT.

It refuses source outside the small language, and says so on standard output. Its ints wrap at 64
bits, its floats have the bits given, and it has no struct, no sys.stdin and no sys.stdout.
"""
import ast
import math
import re
import sys
import types

BITS = int(sys.argv[1])
SOURCE = open(sys.argv[2]).read()
LINES = SOURCE.split("\n")
ABSENT = (ast.ClassDef, ast.With, ast.JoinedStr, ast.AnnAssign, ast.GeneratorExp, ast.NamedExpr,
          ast.Yield, ast.Global, ast.Nonlocal)


def is_bracketed(node):
    return LINES[node.lineno - 1][:node.col_offset].endswith("(")


def is_refused(node):
    if isinstance(node, ast.arguments):
        return any(isinstance(default, ast.Name) for default in node.defaults)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return max(node.value, default="") > "\xff"
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "split":
        return len(node.args) > 1
    return (isinstance(node, ABSENT) or getattr(node, "finalbody", None) or
            getattr(node, "annotation", None) or getattr(node, "returns", None) or
            len(getattr(node, "generators", [])) > 1 or getattr(node, "id", "") == "match" or
            isinstance(node, ast.UAdd) or
            isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Pow) or
            isinstance(node, ast.Constant) and type(node.value) is int and node.value >= 2**63 or
            isinstance(node, ast.IfExp) and isinstance(node.orelse, ast.IfExp) and
            not is_bracketed(node.orelse))


def narrow(value):
    if type(value) is int:
        return (value + 2**63) % 2**64 - 2**63
    if type(value) is not float or BITS == 53 or not math.isfinite(value) or value == 0:
        return value
    place = max(math.frexp(value)[1], -125) - BITS
    size = math.ldexp(round(math.ldexp(abs(value), -place)), place) if place < 200 else math.inf
    return math.copysign(size if size < 2.0**128 else math.inf, value)


class Narrowing(ast.NodeTransformer):
    def visit(self, node):
        node = self.generic_visit(node)
        if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Call)):
            return ast.Call(ast.Name("narrow", ast.Load()), [node], [])
        return node


def compile_small(source):
    tree = ast.parse(source)
    for node in filter(is_refused, ast.walk(tree)):
        print("Traceback (most recent call last):\n  line", getattr(node, "lineno", "?"))
        print("SyntaxError: no", re.sub(r"\(.*", "", ast.dump(node)), "like this")
        sys.exit(1)
    return compile(ast.fix_missing_locations(Narrowing().visit(tree)), sys.argv[2], "exec")


def import_small(name, *rest):
    if name == "sys":
        return types.SimpleNamespace(version="0.9 (small)", executable="/opt/tiny")
    if name != "math":
        raise ImportError("module '%s' not found" % name)
    return math


builtins = dict(vars(__builtins__), __import__=import_small, narrow=narrow)
del builtins["OverflowError"]
exec(compile_small(SOURCE), {"__name__": "__main__", "__builtins__": builtins})
