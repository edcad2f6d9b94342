"""Builds the functions of DIRECTORY/plan.json, and writes DIRECTORY/built.json for driver.py.

Each line of output is `progress TEXT`, `note TEXT`, `error TEXT`, or `built COUNT TOTAL` when that
many more functions are settled. The last is `done`.
"""
from __future__ import annotations

import sys

sys.dont_write_bytecode = True  # Nothing may be left beside these files.

import json  # noqa: E402
import os  # noqa: E402
from dataclasses import asdict, replace  # noqa: E402
from pathlib import Path  # noqa: E402

from builder import Builder  # noqa: E402
from description import Unchecked, describe_float_type, read_compiler, release_of  # noqa: E402
from signatures import Function, typed_functions  # noqa: E402

OUTPUT = os.dup(1)


def tell(word: str, text: str) -> None:
    os.write(OUTPUT, "".join(f"{word} {line}\n" for line in text.split("\n")).encode())


def note_refusals(name: str, functions: list[Function]) -> None:
    """One note for each operation and signature, with the first of its messages."""
    refused: dict[tuple[str, ...], list[Function]] = {}
    for function in functions:
        if function.refusal:
            refused.setdefault((function.operation, *function.types), []).append(function)
    for first, *others in refused.values():
        more = f" and {len(others)} more like it" if others else ""
        body = "; ".join(line.strip() for line in first.body.splitlines())
        tell("note", f"unsupported: {name} refuses `{body}` on ({', '.join(first.types)}){more}: "
                     f"{first.refusal}")


def build(directory: Path) -> None:
    plan = json.loads((directory / "plan.json").read_text())
    compiler = (describe_float_type(plan["float_type"]) if plan["float_type"]
                else read_compiler(plan["compiler"]))
    release = release_of(compiler)
    if plan["uncompiled"]:
        compiler = replace(compiler, build="", decorator="", class_decorator="")
        release += ", uncompiled"
    planned = [each for each in plan["functions"].values()
               if each["since"] <= sys.version_info[1]]
    functions = list(typed_functions(compiler, planned))
    if not functions:
        raise Unchecked(f"nothing to check: no signature of {compiler.name} fits these cases")
    if compiler.build or compiler.decorator:
        tell("progress", f"building {len(functions)} functions with {release}")
    Builder(compiler, directory, lambda text: tell("progress", text),
            lambda count: tell("built", f"{count} {len(functions)}")).build(functions)
    note_refusals(compiler.name, functions)
    if plan["overlooks_refusals"]:
        functions = [function for function in functions if not function.refusal]
    (directory / "built.json").write_text(json.dumps({
        "release": release, "features": plan["features"], "compiler": asdict(compiler),
        "functions": [asdict(function) for function in functions]}, indent=1))


def main() -> None:
    os.dup2(2, 1)  # A compiler may print.
    os.environ["TMPDIR"] = sys.argv[1]
    try:
        build(Path(sys.argv[1]))
    except Unchecked as error:
        tell("error", str(error))
    os.write(OUTPUT, b"done\n")


if __name__ == "__main__":
    main()
