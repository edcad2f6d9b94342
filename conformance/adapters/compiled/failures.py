"""Reads a failed build: whether the compiler refused or crashed, and which function to suspect."""
from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from signatures import Function

LONGEST_MESSAGE = 200
C_COMPILER = re.compile(r"(.*[-/])?(cc|gcc|clang|tcc|c\+\+|g\+\+|clang\+\+)(-[\d.]+)?")
# How a C compiler's failure shows where another tool has run it.
C_FAILURE = re.compile(
    r"internal compiler error|\.(c|cc|cpp|cxx|h|hpp|s):\d+(:\d+)?: (fatal )?[eE]rror\b|"
    r"\b(cc1\w*|collect2|cc|gcc|clang|ld)(\+\+)?(-\d+)?: (fatal error|error|out of memory)|"
    r"\b[cg]\+\+(-\d+)?: (fatal )?error|"
    r"error: [cC]ommand ['\"].*['\"] (failed|terminated)|make(\[\d+\])?: \*\*\* \[")
FUNCTION_NAME = re.compile(r"_no\d+_")


@dataclass
class Failure:
    output: str
    is_crash: bool
    commands: int = 0  # how many were run


def gist(text: str) -> str:
    """One line, without the names that differ from build to build."""
    text = re.sub(r"\x1b\[[0-9;]*m|\S*typed_\d+\.\w+:[\d:]*|\w*_no\d+_\w*| from '/.*'|"
                  r"/\S*/(?=\S+:\d+:)|\bresult_\d+| at 0x[0-9a-f]+", "", text)
    return " ".join(re.sub("[\u2018\u2019]", "'", text).split())[:LONGEST_MESSAGE]


def last_words(failure: Failure) -> str:
    lines = failure.output.strip().splitlines() or [""]
    errors = [line for line in lines if re.search(r"\w(Error|Exception)\b|\berror:", line)]
    located = [line for line in errors if re.search(r":\d+:", line)]
    return gist((located[:1] or errors or lines)[-1])


def located_messages(module: str, owners: dict[int, int], output: str) -> dict[int, str]:
    """The messages that name a line of the source, by the index of that line's function."""
    messages: dict[int, str] = {}
    pattern = rf"(?m)^(?!warning)(?:\*\w+\* )?\S*{module}\.py:(\d+):(.*)"
    for number, text in re.findall(pattern, re.sub(r"\x1b\[[0-9;]*[mG]", "", output)):
        if int(number) in owners and not re.match(r"[\d: ]*(note|warning)", text):
            messages.setdefault(owners[int(number)], gist(re.sub(r"^[\d: ]*(error: )?", "", text)))
    return messages


def suspects_in_c(functions: list[Function], directory: Path, output: str) -> list[Function]:
    """Those last named in the generated C before each line that the C compiler complains of."""
    headings = re.findall(r"In function (.*)\n.*: error: ", output)
    named = set(FUNCTION_NAME.findall(" ".join(headings)))
    places = re.findall(r"(?m)^(\S+\.c(?:pp)?):(\d+):\d+: +(?:error:|required from here)", output)
    for name in {name for name, _ in places if (directory / name).is_file()}:
        lines = (directory / name).read_text(errors="replace").split("\n")
        for number in {int(number) for place, number in places if place == name}:
            named.update(FUNCTION_NAME.findall("\n".join(lines[:number]))[-1:])
    return [each for each in functions if named.intersection(FUNCTION_NAME.findall(each.name))]
