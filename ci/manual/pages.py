"""The commands, quoted outputs and source files on a page of the manual."""
import re
from dataclasses import dataclass

ELLIPSIS = "..."


@dataclass(frozen=True)
class Block:
    """A fenced block, or one command with the language "sh"."""
    language: str
    text: str
    line: int


def blocks_of(page: str) -> list[Block]:
    """In order. A command in a table is the whole of its cell, and has a subject or an output."""
    found = []
    for match in re.finditer(r"(?ms)^```(\w*)\n(.*?)^```$|\| `(floatspec \w+ [^`]*)` \|", page):
        line = page.count("\n", 0, match.start()) + 1
        if match[3] is not None:
            found.append(Block("sh", match[3], line))
        elif match[1] == "sh":
            found += [Block("sh", command, line + 1 + index)
                      for index, command in enumerate(match[2].splitlines())]
        else:
            found.append(Block(match[1], match[2], line + 1))
    return found


def without_comment(command: str) -> str:
    return re.sub(r"\s+# .*", "", command)


def allowed_statuses(command: str) -> tuple[int, ...]:
    """A comment can give the status. Otherwise a check may find failures, but it must finish."""
    stated = re.search(r"# exits with (\d)", command)
    if stated:
        return (int(stated[1]),)
    is_check = re.match(r"floatspec (run|sweep|fuzz|eval|merge) ", command)
    return (0, 1) if is_check and "--update-baseline" not in command else (0,)


def find_quote(quote: str, output: str, any_counts: bool = False) -> str | None:
    """The quote as the output has it: whole lines in a row, with "..." for any lines between."""
    parts = [re.escape(part) for part in quote.split(ELLIPSIS + "\n")]
    if any_counts:
        count = r"\d[\d,]*(?=\\ (case|more|new|unexpected|finding))"
        parts = [re.sub(count, lambda _: r"\d[\d,]*", part) for part in parts]
    match = re.search("(?m)^" + "(?:.*\n)*?".join(f"({part})" for part in parts), output)
    return (ELLIPSIS + "\n").join(match.groups()) if match else None
