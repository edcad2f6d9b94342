"""Runs the examples of docs/reference/semantics*.md in this Python; --list only prints them."""
import pathlib
import re
import struct
import sys
import tempfile
import warnings
from typing import Any, Callable, Dict, Tuple

TOP = pathlib.Path(__file__).resolve().parents[2]
EXAMPLE = re.compile(r"    (.+?)  # (?:3\.(\d+)(\+|-3\.\d+|): )?(.+)")

sys.dont_write_bytecode = True
sys.path.insert(0, str(TOP / "conformance/adapters/python"))
sys.path.insert(0, str(TOP / "conformance/adapters/c_api"))
from expressions import Reader  # noqa: E402
from extension import c_names  # noqa: E402

C_NAMES: Dict[str, Any] = {}


def warnings_of(function: Callable[[Any], Any], argument: Any) -> Tuple[str, ...]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        function(argument)
    return tuple(str(warning.message) for warning in caught)


def program(text: str, values: Any = ()) -> Any:
    scope = dict(Reader().scope, **dict(zip("xyz", values)))
    statements, _, last = text.rpartition(";")
    exec(statements, scope)
    return eval(last.strip(), scope)


def answers(source: str) -> Tuple[str, ...]:
    """Each way in which an example may state the outcome."""
    try:
        scope = dict(Reader().scope, warnings_of=warnings_of, program=program, **C_NAMES)
        return (repr(eval(source, scope)),)
    except Exception as error:
        name = "struct.error" if isinstance(error, struct.error) else type(error).__name__
        return name, "%s: %s" % (name, error)


def holds_here(first: str, rest: str) -> bool:
    minor = sys.version_info[1]
    return int(first) <= minor and (rest == "+" or minor <= int(rest[3:] or first))


def check_page(page: pathlib.Path) -> int:
    lines = page.read_text("utf-8").splitlines()
    faults = []
    for number, line in enumerate(lines, 1):
        example = EXAMPLE.fullmatch(line)
        if example is None:
            if line.startswith("    "):
                faults.append((number, "an example is EXPRESSION  # [VERSIONS: ]ANSWER"))
            continue
        source, first, rest, stated = example.groups()
        if sys.argv[1:] == ["--list"]:
            print(source)
        elif (first is None or holds_here(first, rest)) and stated not in answers(source):
            faults.append((number, "3.%d gives %s" % (sys.version_info[1], answers(source)[-1])))
    for fault in faults:
        print("docs/reference/%s:%d: %s" % (page.name, *fault), file=sys.stderr)
    return 1 if faults else 0


def main() -> int:
    warnings.simplefilter("ignore", DeprecationWarning)
    if sys.argv[1:] != ["--list"]:
        with tempfile.TemporaryDirectory() as directory:
            C_NAMES.update(c_names(directory))
    return max([check_page(page) for page in sorted(TOP.glob("docs/reference/semantics*.md"))])


if __name__ == "__main__":
    sys.exit(main())
