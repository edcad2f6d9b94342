"""The mutants of C source: each changes one token, one piece of structure or one table entry."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

from structure import Edit, structural_edits

SWAPS = {
    "<": ["<=", ">"], "<=": ["<", ">"], ">": [">=", "<"], ">=": [">", "<"],
    "==": ["!="], "!=": ["=="], "&&": ["||"], "||": ["&&"],
    "+": ["-"], "-": ["+"], "*": ["+"], "/": ["*"], "%": ["/"],
    "<<": [">>"], ">>": ["<<"], "&": ["|"], "|": ["&"], "^": ["|"],
    "+=": ["-="], "-=": ["+="], "*=": ["+="], "|=": ["&="], "&=": ["|="],
    "true": ["false"], "false": ["true"], "!": [""], "~": [""],
}

# The source is formatted, so an operator is binary just when it stands between spaces.
TOKEN = re.compile(
    r"""
      (?P<skip> /\*.*?\*/ | "(?:\\.|[^"\\])*" | ^\#(?!define)[^\n]* )
    | (?P<character> '[^\\']' )
    | (?P<integer> (?<![\w.]) (?:0x[0-9a-f]+|[0-9]+) (?=U?(?![\w.])) )
    | (?P<real> (?<![\w.]) [0-9]+\.[0-9]+ )
    | (?P<operator> (?<=\ )[-+*/%<>=!&|^]+(?=\s) | \b(?:true|false)\b | [!~](?!=) )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
FUNCTION = re.compile(r"^(?![\s#/]).*?(\w+)\((?!\()", re.MULTILINE)
UNICODE_ENTRY = re.compile(r"0x(\w{6})(\w\w)")
POWER_ENTRY = re.compile(r"\{0x(\w+), 0x(\w+)\}")


@dataclass(frozen=True)
class Mutant:
    # The file, the function and the changed line, so that other edits do not rename it.
    name: str
    path: Path
    original: str
    start: int
    end: int
    replacement: str

    @property
    def source(self) -> str:
        return self.original[:self.start] + self.replacement + self.original[self.end:]

    @property
    def line(self) -> int:
        return self.original.count("\n", 0, self.start) + 1


def replacements(kind: str, token: str) -> list[str]:
    if kind == "integer":
        style = "#x" if token.startswith("0x") else "d"
        return [format(n, style) for n in (int(token, 0) + 1, int(token, 0) - 1) if n >= 0]
    if kind == "real":
        return [str(float(token) + 1)]
    if kind == "character":
        return [f"'{chr(ord(token[1]) + 1)}'"]
    return SWAPS.get(token, []) if kind == "operator" else []


def token_edits(text: str) -> Iterator[Edit]:
    for token in TOKEN.finditer(text):
        for replacement in replacements(token.lastgroup or "", token.group()):
            yield token.start(), token.end(), replacement


def mutants_of(path: Path, edits: Callable[[str], Iterator[Edit]]) -> Iterator[Mutant]:
    text = path.read_text()
    seen: Counter[str] = Counter()
    for start, end, replacement in edits(text):
        before = text[:start]
        functions = FUNCTION.findall(before[before.rfind("\n}") + 1:]) or ["-"]
        line = (before + replacement + text[end:]).split("\n")[before.count("\n")]
        name = f"{path.name} {functions[-1]}: " + " ".join(line.rstrip("\\").split())
        seen[name] += 1
        yield Mutant(name if seen[name] == 1 else f"{name} ({seen[name]})", path, text, start, end,
                     replacement)


def unicode_mutants(path: Path) -> Iterator[Mutant]:
    """A range starts one code point sooner or later, or counts from the next Unicode version."""
    text = path.read_text()
    entries = list(UNICODE_ENTRY.finditer(text))
    versions = sorted({int(entry[2], 16) for entry in entries})
    for entry in entries:
        code, version = int(entry[1], 16), int(entry[2], 16)
        other = min((v for v in versions if v > version), default=versions[-2])
        for changed in [(code + 1, version), (code - 1, version), (code, other)] if code else []:
            replacement = "0x%06x%02x" % changed
            yield Mutant(f"{path.name}: {entry[0]} to {replacement}", path, text, *entry.span(),
                         replacement)


def power_mutants(path: Path) -> Iterator[Mutant]:
    """An entry loses its low word, or one bit of its high word changes."""
    text = path.read_text()
    for index, entry in enumerate(POWER_ENTRY.finditer(text)):
        high, low = int(entry[1], 16), int(entry[2], 16)
        for changed in {(high, 0), (high ^ 1 << index % 64, low)} - {(high, low)}:
            replacement = "{0x%016x, 0x%016x}" % changed
            yield Mutant(f"{path.name}: {entry[0]} to {replacement}", path, text, *entry.span(),
                         replacement)


def of_tokens(paths: list[Path]) -> list[Mutant]:
    return [mutant for path in paths for mutant in mutants_of(path, token_edits)]


def of_structure(paths: list[Path]) -> list[Mutant]:
    return [mutant for path in paths for mutant in mutants_of(path, structural_edits)]


def of_tables(directory: Path) -> list[Mutant]:
    return [*unicode_mutants(directory / "unicode_table.inc"),
            *power_mutants(directory / "powers_table.inc")]


def shuffled(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """In an order that an edit to the source disturbs only where it lands."""
    return sorted(mutants, key=lambda m: hashlib.sha256(f"{seed} {m.name}".encode()).digest())
