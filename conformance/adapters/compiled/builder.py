"""Builds typed functions, and goes on without those that the compiler refuses or crashes on."""
from __future__ import annotations

import itertools
import multiprocessing
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Callable

from description import Compiler, Unchecked
from failures import (C_COMPILER, C_FAILURE, Failure, gist, last_words, located_messages,
                      suspects_in_c)
from loading import load, prove_decorated
from program import program_source
from signatures import Function, module_source

# Read before any thread starts: sysconfig fills its table on first use, without a lock.
EXTENSION_SUFFIX: str = sysconfig.get_config_var("EXT_SUFFIX")

FUNCTIONS_IN_A_MODULE = 200
IMPORT = "$python -B -c 'import $module'"
TRIAL = Function("trial_no0_", "", "trial", "    return a\n", ["a"], [0], ["float"])


def decorate(compiler: Compiler, function: Function, directory: Path) -> Failure | None:
    try:
        prove_decorated(compiler, function, load(compiler, function, directory))
    except Unchecked:
        raise
    except Exception as error:
        text = f"{type(error).__name__}: {error}"
        return Failure(text, re.search(compiler.crash, text) is not None)
    return None


def shape_of(function: Function) -> tuple[str, ...]:
    return function.operation, re.sub(r"[\w.-]+", "", function.body), *function.types


class Builder:
    def __init__(self, compiler: Compiler, directory: Path, say: Callable[[str], None],
                 count_done: Callable[[int], None]) -> None:
        self.compiler, self.directory = compiler, directory
        self.say, self.count_done = say, count_done
        self.numbers = itertools.count(1)
        self.has_toolchain = False

    def write(self, functions: list[Function]) -> tuple[str, dict[int, int]]:
        module = f"typed_{next(self.numbers)}"
        writer = program_source if self.compiler.program else module_source
        source, owners = writer(self.compiler, functions)
        (self.directory / module).mkdir()
        (self.directory / module / f"{module}.py").write_text(source)
        return module, owners

    def run_commands(self, module: str, most: int | None = None) -> Failure | None:
        words = {"python": sys.executable, "module": module,
                 "extension": module + EXTENSION_SUFFIX,
                 "include": sysconfig.get_path("include")}
        values = {name: shlex.quote(word) for name, word in words.items()}
        values.update(cc=os.environ.get("CC", "cc"), cxx=os.environ.get("CXX", "c++"),
                      flags=self.compiler.flags)
        lines = [*filter(None, self.compiler.build.splitlines())]
        lines += [] if self.compiler.program else [IMPORT]
        for count, line in enumerate(lines[:most], 1):
            command = shlex.split(Template(line).substitute(values))
            try:
                done = subprocess.run(command, cwd=self.directory / module,
                                      stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                      stderr=subprocess.STDOUT, errors="replace")
            except OSError as error:
                raise Unchecked(f"{self.compiler.name}'s build cannot run {command[0]}: "
                                f"{error.strerror}")
            if done.returncode != 0:
                output = done.stdout + f"\nerror: signal {-done.returncode}" * (done.returncode < 0)
                # Only the Python compiler may refuse. Whatever fails later is its fault.
                is_later = (line == IMPORT or line.startswith(("$cc ", "$cxx ")) or
                            C_COMPILER.fullmatch(command[0]) or C_FAILURE.search(output))
                return Failure(output, bool(is_later or done.returncode < 0 or
                                            re.search(self.compiler.crash, output)), count)
            plain = re.sub(r"\x1b\[[0-9;]*m", "", done.stdout)
            if self.compiler.refusal and re.search(self.compiler.refusal, plain):
                return Failure(plain, False, count)
        return None

    def check_toolchain(self) -> None:
        """No function is to blame for a compiler that can build none."""
        trial = replace(TRIAL, types=[next(iter(self.compiler.types))])
        trial.module = self.write([trial])[0]
        failure = (self.run_commands(trial.module) if self.compiler.build
                   else decorate(self.compiler, trial, self.directory))
        if failure is not None:
            ending = "\n".join(failure.output.strip().splitlines()[-12:])
            raise Unchecked(f"{self.compiler.name} cannot build even a function that returns its "
                            f"argument:\n{ending}")
        self.has_toolchain = True

    def try_out(self, functions: list[Function], failure: Failure) -> Failure | None:
        """Goes only as far as the command that failed."""
        return self.run_commands(self.write(functions)[0], failure.commands)

    def search(self, functions: list[Function], failure: Failure) -> list[Function]:
        """Halves functions that fail together, down to one to blame."""
        if not self.has_toolchain:
            self.check_toolchain()
        self.say(f"the build of {len(functions)} failed; searching for the one to blame")
        while len(functions) > 1:
            half = functions[:len(functions) // 2]
            again = self.try_out(half, failure)
            # What the compiler merely refuses is not what it crashed on.
            is_there = again is not None and (again.is_crash or not failure.is_crash)
            functions = half if is_there else functions[len(half):]
        return functions

    def convict(self, suspects: list[Function], failure: Failure) -> bool:
        """A function is to blame only if it fails alone."""
        for function in suspects:
            alone = self.try_out([function], failure)
            if alone is not None:
                setattr(function, "crash" if alone.is_crash else "refusal",
                        last_words(alone) or "no message")
        return any(function.crash or function.refusal for function in suspects)

    def convict_any(self, functions: list[Function], failure: Failure) -> bool:
        """After one is found, those that differ only in a constant are likely to fail too."""
        found = self.search(functions, failure)
        if not self.convict(found, failure):
            return False
        self.convict([each for each in functions
                      if each is not found[0] and shape_of(each) == shape_of(found[0])], failure)
        return True

    def build_module(self, functions: list[Function]) -> None:
        while functions:
            module, owners = self.write(functions)
            failure = self.run_commands(module)
            if failure is None:
                for function in functions:
                    function.module = module
                load(self.compiler, functions[0], self.directory)
                self.count_done(len(functions))
                return
            messages = located_messages(module, owners, failure.output)
            suspects = ([functions[index] for index in messages] or
                        suspects_in_c(functions, self.directory / module, failure.output))
            if messages and not failure.is_crash and all(messages.values()):
                for index, message in messages.items():
                    functions[index].refusal = message
            elif not (self.convict(suspects, failure) or self.convict_any(functions, failure)):
                raise Unchecked(f"{self.compiler.name} fails on {len(functions)} functions, and on "
                                f"none of them alone: {last_words(failure)}")
            rest = [each for each in functions if not each.crash and not each.refusal]
            self.say(f"going on without {len(functions) - len(rest)} that did not build")
            self.count_done(len(functions) - len(rest))
            functions = rest

    def decorate_each(self, functions: list[Function]) -> None:
        """Where a decorator compiles, importing is the build. It may kill the process."""
        done = 0
        try:
            with ProcessPoolExecutor(min(len(functions), os.cpu_count() or 1),
                                     multiprocessing.get_context("fork")) as pool:
                for failure in pool.map(decorate, itertools.repeat(self.compiler), functions,
                                        itertools.repeat(self.directory)):
                    if failure is not None:
                        setattr(functions[done], "crash" if failure.is_crash else "refusal",
                                gist(failure.output.split("\n\n")[0]))
                        functions[done].module = ""
                    done += 1
                    self.count_done(1)
        except BrokenProcessPool:
            if len(functions) == 1:
                functions[0].module, functions[0].crash = "", "the compiler's process died"
                return
            for part in filter(None, (functions[done:done + 1], functions[done + 1:])):
                self.decorate_each(part)

    def divide(self, functions: list[Function]) -> list[list[Function]]:
        """Folding is where compilers crash, and a small module is quick to build again."""
        if self.compiler.program:
            return [functions]  # Each program would compile the run-time library again.
        others = [each for each in functions if each.parameters]
        count = -(-len(others) // FUNCTIONS_IN_A_MODULE)
        return [[each for each in functions if not each.parameters],
                *(others[start::count] for start in range(count))]

    def build(self, functions: list[Function]) -> None:
        if self.compiler.build:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(self.build_module, self.divide(functions)))
        elif self.compiler.decorator:
            self.check_toolchain()
            for function in functions:
                function.module = self.write([function])[0]
            self.decorate_each(functions)
        else:
            module = self.write(functions)[0]
            for function in functions:
                function.module = module
