"""Edits of formatted C that leave out a step or a test, or mistake one name for another."""

import re
from typing import Iterator

Edit = tuple[int, int, str]  # where it starts and ends, and the new text

ALIKE = [("x", "y"), ("X", "Y"), ("a", "b"), ("from", "to"), ("left", "right"), ("isnan", "isinf"),
         ("fmax", "fmin"), ("floor", "ceil"), ("mpz_add", "mpz_sub"), ("mpq_mul", "mpq_div"),
         ("mpq_numref", "mpq_denref"), ("PF_LESS", "PF_GREATER"), ("PF_LT", "PF_LE"),
         ("PF_GT", "PF_GE"), ("PF_EQ", "PF_NE"), ("PFS_FLOAT", "PFS_INT"), ("NAN", "INFINITY"),
         ("DBL_MIN", "DBL_TRUE_MIN")]
MISTAKES = {"fabs": "", "isfinite": "isnormal", "signbit": "0 > ", "fmod": "remainder",
            **dict(ALIKE), **{second: first for first, second in ALIKE}}

NOT_CODE = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|^#(?!define)[^\n]*""",
                      re.DOTALL | re.MULTILINE)
# An assignment or a call. Leaving out a release only leaks, which is for the sanitizers to find.
STEP = re.compile(r"(?<=[;{}])\s+(?!return|free|mp._clear)"
                  r"((?:[-+*\w.>\[\]]+(?: [-+*|&]?= |\(|\+\+|--))[^;{}]*);")


def operand_end(code: str, start: int, stops: tuple[str, ...]) -> int:
    """The first place from `start` that closes an outer bracket, or has a stop outside any."""
    depth = 0
    for at in range(start, len(code)):
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if depth < 0 or depth == 0 and code.startswith(stops, at):
            return at
    return len(code)


def structural_edits(text: str) -> Iterator[Edit]:
    code = NOT_CODE.sub(lambda found: " " * len(found[0]), text)
    for step in STEP.finditer(code):
        if code.count("(", 0, step.start()) == code.count(")", 0, step.start()):
            yield step.start(1), step.end(1), f"if (false) {text[step.start(1):step.end(1)]}"
    for test in re.finditer(r"\bif \(", code):
        end = operand_end(code, test.end(), ())
        for fixed in ("false && ", "true || "):
            yield test.end(), end, f"{fixed}({text[test.end():end]})"
    for joint in re.finditer(r" (&&|\|\|)\s", code):
        stops = ("||", "?", ":", ";", ",") + (("&&",) if joint[1] == "&&" else ())
        yield joint.start(), operand_end(code, joint.end(), stops), " "
    for word in re.finditer(r"\b\w+\b", code):
        if word[0] in MISTAKES:
            yield word.start(), word.end(), MISTAKES[word[0]]
