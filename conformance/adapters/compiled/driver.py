"""Answers floatspec's protocol with the functions that build.py left in a directory.

A request goes to each function whose signature holds its operands. Where they disagree, the reply
is the one furthest from the interpreter's, so a case passes only if every signature gets it right.
If one was refused and the others are right, the reply is `unsupported`.

Two replies tell of a death that the driver has survived: `crash s:DETAIL`, of the compiler or of
its code, and `timeout s:DETAIL`. There is one more request:

    reproducer REQUEST...  =>  ok s:MODULE s:PLACES

MODULE defines as f the function that gave the reply, and PLACES has a letter for each of its
arguments, from a for the first operand.
"""
from __future__ import annotations

import sys

sys.dont_write_bytecode = True  # Nothing may be left beside these files.

import gc  # noqa: E402
import json  # noqa: E402
import math  # noqa: E402
import os  # noqa: E402
import struct  # noqa: E402
import warnings  # noqa: E402
from functools import partial  # noqa: E402
from pathlib import Path  # noqa: E402
from typing import Any, Callable  # noqa: E402

from containment import answer_contained, ending_of  # noqa: E402
from description import SHIPPED, Compiler, Unchecked, holds  # noqa: E402
from loading import load, program_of  # noqa: E402
from program import NoAnswer  # noqa: E402
from signatures import Function, interpreted, reproducer  # noqa: E402

# The distance of a refusal: past a difference in wording or in a NaN, and short of a wrong bit.
REFUSED = 0.75


def adapter_values() -> dict[str, Any]:
    """The ordinary adapter's readers and writers: its marked part, which serves nothing."""
    source = (SHIPPED.parent / "python/adapter.py").read_text()
    part = source.split("# Exported programs hold a copy")[1].split("# Exported programs stop")[0]
    scope: dict[str, Any] = {"math": math, "sys": sys, "struct": struct, "warnings": warnings}
    exec("#" + part, scope)
    scope["READERS"]["f"] = lambda bits: struct.unpack(">d", bytes.fromhex(bits))[0]
    scope["WRITERS"]["float"] = lambda x: " f:" + struct.pack(">d", x).hex()
    return scope


ADAPTER = adapter_values()
read_value: Callable[[str], Any] = ADAPTER["read_value"]
write_value: Callable[[Any], str] = ADAPTER["write_value"]


def gap(one: str, other: str) -> float:
    """Between two tokens. It is small for what a platform may vary: last bits, NaNs and wording."""
    if one == other:
        return 0
    if one[:2] != other[:2] or one[:2] not in ("f:", "c:"):
        return math.inf
    x, y = read_value(one), read_value(other)
    if one[0] == "c":
        return 1 if abs(x.real - y.real) + abs(x.imag - y.imag) < 1e-15 * abs(x.real) else 2**64
    return 0.5 if x != x and y != y else abs(int(one[2:], 16) - int(other[2:], 16))


def distance(reply: str, other: str) -> float:
    words, others = reply.split(), other.split()
    if words[0] == "raise" and words[:2] == others[:2]:
        return 0.25 * (words != others)
    return sum(map(gap, words, others)) if len(words) == len(others) else math.inf


def reply_for(reason: NoAnswer) -> str:
    return str(reason.args[0]) + write_value(reason.args[1:])


class Driver:
    def __init__(self, directory: Path) -> None:
        self.built = json.loads((directory / "built.json").read_text())
        self.compiler = Compiler(**self.built["compiler"])
        self.by_key: dict[str, list[Function]] = {}
        self.loaded: dict[str, Callable[..., Any]] = {}
        self.echo: Callable[[Any], Any] = lambda value: value
        for function in (Function(**fields) for fields in self.built["functions"]):
            self.by_key.setdefault(function.key, []).append(function)
            if function.module and self.compiler.program:
                self.echo = program_of(self.compiler, function.module, directory).echo
            if function.module:
                self.loaded[function.name] = load(self.compiler, function, directory)

    def plain(self, value: Any) -> Any:
        """A result of the float type, or another scalar of its library, as Python's own."""
        if type(value) is tuple:
            return tuple(map(self.plain, value))
        if type(value).__module__.split(".")[0] != self.compiler.package.split(".")[0]:
            return value
        is_float_type = type(value).__name__ == self.compiler.float_type.rpartition(".")[2]
        return float(value) if is_float_type else value.item() if hasattr(value, "item") else value

    def call(self, loaded: Callable[..., Any], function: Function, values: list[Any]) -> str:
        try:
            result = loaded(*[values[place] for place in function.places])
        except NoAnswer as reason:
            return reply_for(reason)
        except Exception as error:
            return str(ADAPTER["write_exception"](error)[1:])
        return "ok" + write_value(self.plain(result) if self.compiler.float_type else result)

    def reply_of(self, function: Function, values: list[Any]) -> str:
        if function.refusal:
            return "unsupported"
        if function.crash:
            return "crash" + write_value(f"the compiler crashed: {function.crash}")
        return self.call(self.loaded[function.name], function, values)

    def candidates(self, words: list[str]) -> tuple[list[Function], list[Any]]:
        has_route = "@" in words[0]
        key = read_value(words[-1]) if has_route else f"{words[0]}/{len(words) - 1}"
        if key not in self.by_key:
            return [], []
        values = [read_value(token) for token in (words[1:-1] if has_route else words[1:])]
        if words[0] == "program@expression":
            values = values[1]
        return [function for function in self.by_key[key]
                if all(holds(kind, values[place])
                       for kind, place in zip(function.types, function.places))], values

    def worst(self, functions: list[Function], values: list[Any]) -> tuple[str, Function]:
        replies = [(self.reply_of(function, values), function) for function in functions]
        first, function = replies[0]
        if all(reply == first for reply, _ in replies):
            return replies[0]
        source = interpreted(", ".join(function.parameters), function.body, function.definitions)
        right = self.call(source, function, values)
        return max(replies, key=lambda pair: (REFUSED if pair[0] == "unsupported"
                                              else distance(right, pair[0])))

    def reproduce(self, words: list[str]) -> str:
        functions, values = self.candidates(words)
        if not functions:
            return "unsupported"
        fatal = [each for each in functions if ending_of(partial(self.reply_of, each, values))]
        function = fatal[0] if fatal else self.worst(functions, values)[1]
        places = "".join(chr(ord("a") + place) for place in function.places)
        return "ok" + write_value((reproducer(self.compiler, function), places))

    def answer(self, words: list[str]) -> str:
        if words[0] == "hello":
            return "ok" + write_value((
                "protocol=1", "name=" + self.built["release"], f"python=3.{sys.version_info[1]}",
                "hash=" + ADAPTER["hash_width"](), "flush=each",
                "nan=" + ("lost" if self.compiler.program else "bits"),
                "features=" + self.built["features"]))
        if words[0] == "echo":
            try:
                return "ok" + write_value(self.echo(read_value(words[1])))
            except NoAnswer as reason:
                return reply_for(reason)
        if words[0] == "reproducer":
            return self.reproduce(words[1:])
        functions, values = self.candidates(words)
        return self.worst(functions, values)[0] if functions else "unsupported"


def main() -> None:
    replies = os.dup(1)
    os.dup2(2, 1)  # Compiled code may print.
    warnings.simplefilter("ignore")
    try:
        driver = Driver(Path(sys.argv[1]))
    except Unchecked as error:
        sys.exit(str(error))
    gc.freeze()
    requests = open(0, "rb")
    for chunk in iter(lambda: requests.read1(1 << 16), b""):
        whole = chunk if chunk.endswith(b"\n") else chunk + requests.readline()
        answer_contained(whole.decode().splitlines(), driver.answer, write_value, replies)


if __name__ == "__main__":
    main()
