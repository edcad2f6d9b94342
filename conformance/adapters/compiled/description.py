"""A compiler as its description file gives it: see docs/reference/compiler-descriptions.md."""
from __future__ import annotations

import codecs
import configparser
import contextlib
import importlib
import importlib.metadata
import re
import shlex
import sys
from dataclasses import dataclass, field, fields
from pathlib import Path
from string import Template

SHIPPED = Path(__file__).resolve().parent
INTS = {"int": 0, "int64": 64, "int32": 32}  # the bits of each, or 0 for any size
TYPES = ("float", *INTS, "str", "any")
PLACEHOLDERS = {
    "parameter": "name type",
    "decorator": "function types tuple flags",
    "sample": "function values",
    "build": "python module extension cc cxx include flags",
    "program": "module",
}


class Unchecked(Exception):
    """Why nothing can be checked, in words for the user."""


@dataclass
class Compiler:
    name: str = ""
    package: str = ""
    install: str = ""
    imports: str = ""
    parameter: str = "$name: $type"
    returns: str = ""
    decorator: str = ""
    class_decorator: str = ""
    sample: str = ""
    build: str = ""
    program: str = ""
    flags: str = ""
    crash: str = "Traceback"
    refusal: str = ""
    types: dict[str, str] = field(default_factory=dict)
    float_type: str = ""  # Nothing is compiled, and each float operand becomes one of these.


def holds(kind: str, value: object) -> bool:
    """Whether a parameter of one of TYPES can take the value."""
    if kind in INTS:
        bits = INTS[kind]
        return type(value) is int and (bits == 0 or -2**(bits - 1) <= value < 2**(bits - 1))
    return kind in ("any", type(value).__name__)


def read_sections(name: str) -> tuple[dict[str, str], dict[str, str]]:
    shipped = sorted(path.stem for path in SHIPPED.glob("*.ini"))
    path = SHIPPED / f"{name}.ini" if name in shipped else Path(name)
    if not path.is_file():
        raise Unchecked(f"--compiler takes {', '.join(shipped)} or a file, not '{name}'")
    parser = configparser.ConfigParser(interpolation=None)
    try:
        start = path.read_bytes()[:2]
        if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or b"\0" in start:
            raise Unchecked(f"{name}: the file is in UTF-16; save it as UTF-8")
        parser.read_string(path.read_text(encoding="utf-8-sig"), name)
    except (OSError, UnicodeError, configparser.Error) as error:
        raise Unchecked(f"{name}: {error}")
    sections = {section.lower(): dict(parser[section]) for section in parser.sections()}
    keys, types = sections.pop("compiler", {}), sections.pop("types", {})
    if sections:
        raise Unchecked(f"{name}: the sections are [compiler] and [types], not [{min(sections)}]")
    like = keys.pop("like", None)
    if like is None:
        return keys, types
    if like not in shipped:
        raise Unchecked(f"{name}: like takes one of {', '.join(shipped)}")
    base_keys, base_types = read_sections(like)
    return {**base_keys, **keys}, {**base_types, **types}


def check_values(compiler: Compiler, name: str) -> None:
    if not (compiler.name and compiler.types and (compiler.build or compiler.decorator)):
        raise Unchecked(f"{name}: a compiler needs a name, a type, and a build or a decorator")
    for key, allowed in PLACEHOLDERS.items():
        try:
            Template(getattr(compiler, key)).substitute(dict.fromkeys(allowed.split(), ""))
        except (KeyError, ValueError):
            raise Unchecked(f"{name}: {key} may hold only ${allowed.replace(' ', ', $')} and $$")
    if compiler.program and (not compiler.build or "any" in compiler.types):
        raise Unchecked(f"{name}: a program needs a build, and cannot take the type any")
    for key in ("crash", "refusal"):
        try:
            re.compile(getattr(compiler, key))
        except re.error as error:
            raise Unchecked(f"{name}: {key} is no regular expression: {error}")
    try:
        shlex.split(Template(compiler.build).safe_substitute(flags=compiler.flags))
    except ValueError as error:
        raise Unchecked(f"{name}: build: {error}")


def read_compiler(name: str) -> Compiler:
    keys, types = read_sections(name)
    known = [each.name for each in fields(Compiler) if each.name not in ("types", "float_type")]
    for given, allowed in ((keys, known), (types, TYPES)):
        for key in given:
            if key not in allowed:
                raise Unchecked(f"{name}: '{key}' is none of {', '.join(allowed)}")
    compiler = Compiler(types={kind: text for kind, text in types.items() if text})
    for key, value in keys.items():
        setattr(compiler, key, value.strip())
    check_values(compiler, name)
    return compiler


def describe_float_type(name: str) -> Compiler:
    module, _, attribute = name.rpartition(".")
    if not all(part.isidentifier() for part in (*module.split("."), attribute)):
        raise Unchecked(f"--float-type takes MODULE.TYPE, such as numpy.float64, not '{name}'")
    return Compiler(name=name, package=module, imports=f"import {module}", parameter="$name",
                    types={kind: kind for kind in ("float", "int", "str")}, float_type=name)


def release_of(compiler: Compiler) -> str:
    """Its name and version, if it is installed."""
    if not compiler.package:
        return compiler.name
    try:
        package = importlib.import_module(compiler.package)
    except ImportError as error:
        advice = f"Install it with `{compiler.install}`" if compiler.install else "Install it"
        raise Unchecked(f"{compiler.name} is not installed for {sys.executable} ({error}). "
                        f"{advice}, or name a Python that has it with --python.")
    except Exception as error:
        raise Unchecked(f"{compiler.name} cannot be imported by {sys.executable}: {error!r}")
    attribute = compiler.float_type.rpartition(".")[2]
    if attribute and not isinstance(getattr(package, attribute, None), type):
        raise Unchecked(f"{compiler.package} has no type {attribute}")
    version = getattr(package, "__version__", "")
    for distribution in (compiler.package.split(".")[0], compiler.name.replace(" ", "-")):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            version = version or importlib.metadata.version(distribution)
    return f"{compiler.name} {version}".strip()
