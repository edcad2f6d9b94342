"""Imports a built function, with proof that it is the compiled one."""
from __future__ import annotations

import contextlib
import importlib
import importlib.machinery
import mmap
import sys
from functools import partial
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any, Callable

from containment import ending_of
from description import Compiler, Unchecked
from program import Program
from signatures import ORDINARY, Function


def not_compiled(compiler: Compiler, function: Function) -> Unchecked:
    return Unchecked(f"{compiler.name} reported no error, but {function.name} is not compiled: "
                     "the interpreter would run it, and so nothing would be checked")


def prove_decorated(compiler: Compiler, function: Function, loaded: Callable[..., Any]) -> None:
    """A call must not make the interpreter run a line of the function. That it is entered proves
    nothing: numba announces its compiled calls too, for the sake of profilers."""
    entered = mmap.mmap(-1, 1)

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and frame.f_code.co_name == function.name:
            entered[0] = 1
        return watch

    def call() -> None:
        sys.settrace(watch)
        with contextlib.suppress(Exception):
            loaded(*[ORDINARY[kind] for kind in function.types])

    ending_of(call)
    if entered[0]:
        raise not_compiled(compiler, function)


PROGRAMS: dict[str, Program] = {}


def program_of(compiler: Compiler, module: str, directory: Path) -> Program:
    if module not in PROGRAMS:
        PROGRAMS[module] = Program(compiler, module, directory)
    return PROGRAMS[module]


def load(compiler: Compiler, function: Function, directory: Path) -> Callable[..., Any]:
    """Each module has a directory of its own. Without a build or a decorator, it is only run."""
    if compiler.program:
        return partial(program_of(compiler, function.module, directory).call, function)
    sys.path.insert(0, str(directory / function.module))
    try:
        module = importlib.import_module(function.module)
    finally:
        del sys.path[0]
    loaded: Callable[..., Any] | None = getattr(module, function.name, None)
    if loaded is None:
        raise Unchecked(f"the module that {compiler.name} built lacks {function.name}")
    # What a module says of itself proves nothing: Nuitka's give their source as __file__.
    found = importlib.machinery.PathFinder.find_spec(function.module,
                                                     [str(directory / function.module)])
    is_extension = isinstance(found and found.loader, importlib.machinery.ExtensionFileLoader)
    if compiler.build and (not is_extension or type(loaded) is FunctionType):
        raise not_compiled(compiler, function)
    return loaded
