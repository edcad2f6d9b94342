"""Gives the functions that floatspec plans their typed signatures, and writes them as source."""
from __future__ import annotations

import ast
import math
import re
import struct
from dataclasses import dataclass
from functools import lru_cache
from string import Template
from typing import Any, Iterator

from description import INTS, Compiler

STANDARD_IMPORTS = ["import math", "import struct"]
ORDINARY = {"float": 1.5, "str": "1", "any": 1.5, **dict.fromkeys(INTS, 2)}
BINDING = re.compile(r"    (\w+) = _values\[(\d+)\]\n")


@dataclass
class Function:
    name: str
    key: str  # how a request finds it: the source of a route, or an operation and its arity
    operation: str
    body: str
    parameters: list[str]
    places: list[int]  # of each parameter among the operands, or among a program's values
    types: list[str]
    definitions: str = ""  # what the body needs at the top level of its module
    module: str = ""  # where it was built; or else one of the next two says why it was not
    refusal: str = ""
    crash: str = ""


def split_source(source: str) -> tuple[dict[str, int], str]:
    """The variables that the body reads, each with its place, and the body."""
    body = source.split("\n", 1)[1]
    if BINDING.search(body):
        return {name: int(place) for name, place in BINDING.findall(body)}, BINDING.sub("", body)
    read = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    is_program = source.startswith("def f(_text")
    return {name: "abc".index(name) for name in "abc" if name in read and not is_program}, body


def signatures(compiler: Compiler, planned: dict[str, Any], kinds: list[str]) -> list[list[str]]:
    """The ints of one signature have one type."""
    typed = [[{"f": "float", "i": integer, "s": "str"}.get(kind, "") for kind in kinds]
             for integer in INTS]
    typed = [types for types in typed if all(each in compiler.types for each in types)]
    if compiler.float_type:
        return [types for types in typed if "float" in types]
    is_untyped = "any" in compiler.types and (planned["untyped"] or not typed)
    return typed + [["any"] * len(kinds)] * is_untyped


def typed_functions(compiler: Compiler, plan: list[dict[str, Any]]) -> Iterator[Function]:
    seen: set[tuple[str, ...]] = set()
    for planned in plan:
        source, *definitions = re.split(r"(?<=\n)(?=\S)", planned["source"], maxsplit=1)
        variables, body = split_source(source)
        kinds = [planned["kinds"][place] for place in variables.values()]
        for types in signatures(compiler, planned, kinds):
            if (planned["key"], *types) not in seen:
                seen.add((planned["key"], *types))
                yield Function(f"{planned['operation']}_no{len(seen)}_", planned["key"],
                               planned["operation"], body, list(variables),
                               list(variables.values()), types, "".join(definitions))


@lru_cache(maxsize=None)
def interpreted(parameters: str, body: str, definitions: str) -> Any:
    scope: dict[str, Any] = {"math": math, "struct": struct, "__name__": __name__}
    exec(f"{definitions}def f({parameters}):\n{body}", scope)
    return scope["f"]


def definition(compiler: Compiler, function: Function, name: str) -> str:
    types = [compiler.types[each] for each in function.types]
    parameters = ", ".join(Template(compiler.parameter).substitute(name=parameter, type=spelled)
                           for parameter, spelled in zip(function.parameters, types))
    decorator = Template(compiler.decorator).substitute(
        function=name, types=", ".join(types), flags=compiler.flags,
        tuple=", ".join(types) + "," * (len(types) == 1))
    lines = decorator.splitlines()
    lines.append(f"def {name}({parameters}){compiler.returns and ' -> ' + compiler.returns}:")
    lines += [f"    {parameter} = {compiler.float_type}({parameter})"
              for parameter, kind in zip(function.parameters, function.types)
              if compiler.float_type and kind == "float"]
    sample = Template(compiler.sample).substitute(
        function=name, values=", ".join(repr(ORDINARY[kind]) for kind in function.types))
    return "\n".join([*lines, function.body]) + (sample and sample + "\n")


def definitions_for(compiler: Compiler, function: Function) -> str:
    decorator = compiler.class_decorator and compiler.class_decorator + "\n"
    return re.sub(r"(?m)^(@.*\n)*class ", lambda start: decorator + start[0], function.definitions)


def imports_for(compiler: Compiler, source: str) -> str:
    """Leaves out each import of one name that the source does not use."""
    def is_needed(line: str) -> bool:
        one = re.fullmatch(r"(?:from (?!__future__)\S+ )?import (\w+)", line)
        return one is None or re.search(rf"\b{one[1]}\b", source) is not None

    lines = STANDARD_IMPORTS + compiler.imports.splitlines()
    return "".join(line + "\n" for line in lines if is_needed(line))


def module_source(compiler: Compiler, functions: list[Function]) -> tuple[str, dict[int, int]]:
    """The source, and the index of the function to which each of its lines belongs."""
    parts: dict[str, int] = {}
    for index, function in enumerate(functions):
        parts.setdefault(function.definitions and "\n\n" + definitions_for(compiler, function),
                         index)
        parts["\n\n" + definition(compiler, function, function.name)] = index
    imports = imports_for(compiler, "".join(parts))
    owners = [index for text, index in parts.items() for _ in range(text.count("\n"))]
    return imports + "".join(parts), dict(enumerate(owners, imports.count("\n") + 1))


def reproducer(compiler: Compiler, function: Function) -> str:
    """A whole module, which defines f."""
    source = definitions_for(compiler, function) + definition(compiler, function, "f")
    return imports_for(compiler, source) + source
