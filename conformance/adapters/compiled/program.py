"""Typed functions in a program, for a compiler that makes no modules.

The functions are code and their operands are data, so one build answers every case. A call is a
line with the function's number and its operands, in the notation of program_main.py.
"""
from __future__ import annotations

import ast
import builtins
import os
import resource
import signal
import struct
import subprocess
import sys
from pathlib import Path
from string import Template
from typing import Any, Callable

from description import INTS, SHIPPED, Compiler, Unchecked, holds
from signatures import Function, interpreted, module_source

READERS = {"float": "read_float", "str": "read_str", **dict.fromkeys(INTS, "read_int")}
# The first three numbers of a program give their operand back.
ECHOES = {float: "write_float(read_float(words[1]))", int: "write_str(str(read_int(words[1])))",
          str: "write_str(read_str(words[1]))"}
# Operands on which the interpreter is likely to show the type of a function's result.
SAMPLES: list[dict[str, Any]] = [
    {"float": number, "str": text, **dict.fromkeys(INTS, 2)}
    for number in (0.5, 1.5) for text in ("1", "%f", ">d")]
SECONDS_TO_HANG = 1


class NoAnswer(Exception):
    """Its arguments are the reply's first word, and then the reason if there is one."""


def number_of(function: Function) -> int:
    return int(function.name.rpartition("_no")[2].rstrip("_")) + len(ECHOES)


def sample_result(function: Function) -> Any:
    plain = interpreted(", ".join(function.parameters), function.body, function.definitions)
    for sample in SAMPLES:
        try:
            return plain(*[sample[kind] for kind in function.types])
        except Exception:
            continue
    return None


def writer_for(sample: Any, name: str) -> str:
    """An expression for the text of a result like the sample. No function can take them all, in a
    language where each parameter has one type."""
    if type(sample) is tuple:
        items = [writer_for(item, f"{name}[{index}]") for index, item in enumerate(sample)]
        return ' + " " + '.join(['"("', *items])
    shown = f'"r" + write_str(repr({name}))'
    if type(sample) is float:
        # The difference shows the type that the compiler chose, and needs almost nothing of repr.
        return (f'(write_float(float({name})) if repr({name} - {name})[-2:] in (".0", "an") '
                f"else {shown})")
    is_text = type(sample) in (str, bytes)
    return f"write_{type(sample).__name__}({name})" if is_text else shown


def program_source(compiler: Compiler, functions: list[Function]) -> tuple[str, dict[int, int]]:
    """The source, and the index of the function to which each of its lines belongs."""
    source, owners = module_source(compiler, functions)
    lines = ["import sys", "import math", *source.splitlines()]
    owners = {line + 2: index for line, index in owners.items()}
    lines += ["", "", "def make_call(number, words):"]
    for number, echo in enumerate(ECHOES.values()):
        lines += [f"    if number == {number}:", f"        return {echo}"]
    for index, function in enumerate(functions):
        operands = ", ".join(f"{READERS[kind]}(words[{place}])"
                             for place, kind in enumerate(function.types, 1))
        result = f"result_{number_of(function)}"
        branch = [f"    if number == {number_of(function)}:",
                  f"        {result} = {function.name}({operands})",
                  f"        return {writer_for(sample_result(function), result)}"]
        owners.update(dict.fromkeys(range(len(lines) + 1, len(lines) + 1 + len(branch)), index))
        lines += branch
    main = (SHIPPED / "program_main.py").read_text().split("a copy of what follows.\n")[1]
    return "\n".join([*lines, '    return ""', "", main]), owners


def write_operand(value: float | int | str) -> str:
    if isinstance(value, str):
        return "s" + "".join(f",{ord(character)}" for character in value)
    if isinstance(value, int):
        return str(value)
    bits = struct.unpack(">Q", struct.pack(">d", value))[0]
    exponent = bits >> 52 & 2047
    high, low = divmod(bits % 2**52 + 2**52 * (exponent > 0), 2**26)
    return f"{bits >> 63},{exponent},{high},{low}"


def read_result(word: str) -> Any:
    letters, *fields = word.split(",")
    numbers = [int(field) for field in fields]
    if letters == "f":
        sign, exponent, high, low = numbers
        bits = sign << 63 | exponent << 52 | (high << 26 | low) % 2**52
        return struct.unpack(">d", struct.pack(">Q", bits))[0]
    if letters == "y":
        return bytes(numbers)
    text = "".join(map(chr, numbers))
    if letters == "s":
        return text
    parsers: list[Callable[[str], Any]] = [int, float, complex, ast.literal_eval]
    for parse in parsers:
        try:
            return parse(text)
        except (ValueError, SyntaxError):
            continue
    return object()


def exception_named(name: str, message: str) -> Exception:
    base: Any = struct.error if name == "error" else vars(builtins).get(name)
    if not (isinstance(base, type) and issubclass(base, Exception)):
        base = Exception
    elif issubclass(base, UnicodeError):
        base = ValueError  # Its subclasses take five arguments.
    error: Exception = (base if name in ("error", base.__name__)
                        else type(name, (base,), {}))(message)
    return error


def limit_resources() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_TO_HANG, SECONDS_TO_HANG + 1))


class Program:
    """A built program. Each process that calls it starts a copy of its own."""

    def __init__(self, compiler: Compiler, module: str, directory: Path) -> None:
        path = directory / module / Template(compiler.program).substitute(module=module)
        self.command = [str(path)]
        if not compiler.build:
            self.command = [sys.executable, str(directory / module / f"{module}.py")]
        elif not (path.is_file() and os.access(path, os.X_OK)):
            raise Unchecked(f"{compiler.name} reported no error, but made no program {path.name}")
        elif path.read_bytes().startswith(b"#!"):
            raise Unchecked(f"{compiler.name} reported no error, but {path.name} is not compiled: "
                            "it is a script, and so nothing would be checked")
        self.types = compiler.types
        self.running: dict[int, subprocess.Popen[bytes]] = {}

    def exchange(self, line: str) -> list[str]:
        is_fresh = os.getpid() not in self.running
        if is_fresh:
            self.running[os.getpid()] = subprocess.Popen(
                self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                preexec_fn=limit_resources)
        process = self.running[os.getpid()]
        assert process.stdin is not None and process.stdout is not None
        try:
            process.stdin.write(line.encode() + b"\n")
            process.stdin.flush()
        except BrokenPipeError:
            pass  # Its status tells why.
        reply = process.stdout.readline()
        if reply.endswith(b"\n") and reply.startswith((b"ok ", b"raise ")):
            return reply.decode("latin-1").split()
        if reply:
            process.kill()
        status = self.running.pop(os.getpid()).wait()
        # A program that handles SIGXCPU, as Boehm's collector does, is killed a second later.
        if reply or status not in (-signal.SIGXCPU, -signal.SIGKILL):
            raise NoAnswer("crash", f"the program printed {reply[:100]!r}" if reply else
                           f"the call died: {signal.strsignal(-status)}" if status < 0 else
                           f"the program exited with status {status}")
        if is_fresh:
            raise NoAnswer("timeout", f"the call was still running after {SECONDS_TO_HANG} s of "
                                      "processor time")
        return self.exchange(line)  # Earlier calls may have used up the time.

    def ask(self, number: int, operands: tuple[Any, ...]) -> Any:
        word, *rest = self.exchange(" ".join([str(number), *map(write_operand, operands)]))
        if word == "raise":
            raise exception_named(rest[0], read_result(rest[1]))
        results = [read_result(word) for word in rest if word != "("]  # A reply is flat too.
        return tuple(results) if rest[0] == "(" else results[0]

    def echo(self, value: Any) -> Any:
        """Raises NoAnswer for a value that the program has no way to hold."""
        if not any(holds(kind, value) for kind in self.types):
            raise NoAnswer("unsupported")
        is_wide_text = type(value) is str and not value.isascii()
        try:
            echoed = self.ask(list(ECHOES).index(type(value)), (value,))
        except ValueError:
            echoed = None
        if echoed != value and (is_wide_text or "\0" in str(value)):
            raise NoAnswer("unsupported")
        return int(echoed) if type(value) is int else echoed

    def call(self, function: Function, *operands: Any) -> Any:
        for operand in operands:
            if type(operand) is str and not (operand.isascii() and operand.isprintable()):
                self.echo(operand)
        return self.ask(number_of(function), operands)
