"""What each page's commands need, and every way in which they are not run as written.

A page runs in an empty directory. $SOURCE is the top of the source tree, and python3 is Debian's.
"""
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Scene:
    """Each key of a dict is a regular expression, which is searched for in each command."""
    setup: str = ""
    files: dict[str, str] = field(default_factory=dict)  # from a block's language to its file
    before: dict[str, str] = field(default_factory=dict)  # what the user does between commands
    after: dict[str, str] = field(default_factory=dict)  # which must succeed
    changed: dict[str, str] = field(default_factory=dict)  # the replacement of what matched
    elsewhere: dict[str, str] = field(default_factory=dict)  # the script that tests it instead


PYPY = 'ln -s "$(command -v pypy3)" python'
MONTY = 'ln -s "$("$SOURCE/ci/node-subjects" monty)/node_modules" .'
FIX_PYPY = "ln -sf /usr/bin/python3 python"
# raw_repl.py runs a command beside a stand-in for a board, on the pty `tty`.
BOARD = {r"^(.*)/dev/ttyACM0":
         r'python3 -IS "$SOURCE/conformance/tests/adapters/raw_repl.py" none \1tty'}
BARE_DEBIAN = "ci/release/bare-debian"


def with_bug(path: str, pitfall: str) -> str:
    """A stand-in for a Python, which is fast and has one known bug."""
    return (f"printf '#!/bin/sh\\nexec floatspec serve --pitfall {pitfall}\\n' >{path}; "
            f"chmod +x {path}")


def makefile(target: str) -> str:
    """Builds a stand-in for an interpreter, which has only `%` and gets that wrong."""
    return (f"printf '{target}:\\n\\t$(CC) -I%s/adapters/c %s/tests/adapters/guarded.c"
            " -lm -o $@\\n'" ' "$SOURCE/conformance"{,} >Makefile')


SCENES = {
    "README.md": Scene(
        setup=f"{PYPY}; {MONTY}; {makefile('python')}; "
              'mkdir build-release; ln -s "$BUILD/bin" build-release; '
              'cc -I "$SOURCE/conformance/adapters/c" '
              '"$SOURCE/conformance/adapters/c/examples/glibc.c" -lm -o adapter',
        before={"after your fix": FIX_PYPY, "^AFL": "rm python"},
        after={"--format test": "! ./python test_sorted.py",
               "after your fix": "./python test_sorted.py"},
        changed={r"^floatspec run --python pypy3": r"\g<0> --only containers",
                 r"^floatspec run (--python ./python|--node monty|-- ./adapter)$":
                 r"floatspec run --only is_integer --only trunc \1",
                 r"--c-api": "--c-api --only PyFloat_GetMax",
                 r"--compiler cython": r"\g<0> --uncompiled --only neg",
                 r"--quick$": "--only neg", **BOARD,
                 r"--baseline floats.txt": r"--only neg \g<0>",
                 r"--seconds 60$": "--cases 2000", r"--seconds 600": "--seconds 1 --only mod"},
        elsewhere={"^ci/(try|test)": BARE_DEBIAN}),
    "docs/guides/check.md": Scene(
        setup=f"{PYPY}; {MONTY}",
        after={"report.html": "grep -q '<html' report.html"},
        changed={r"^floatspec run --python ./python$": r"\g<0> --only neg",
                 r"monty --quick": "monty --only neg", r"--quick --format": "--only neg --format"}),
    "docs/guides/fix-a-finding.md": Scene(
        setup=PYPY,
        before={"after your fix": FIX_PYPY, "^floatspec sweep": "rm python; " + PYPY},
        after={"after your fix": "./python test_hex.py"},
        changed={r"^floatspec run --python ./python$": r"\g<0> --only fromhex",
                 r"^floatspec sweep": r"\g<0> --only fromhex --cases 5000"}),
    "docs/guides/gate.md": Scene(
        setup="mkdir build; " + with_bug("build/python", "floordiv-floors-rounded-quotient"),
        before={"after a change": with_bug("build/python", "round-of-negative-zero-is-positive")},
        after={"# record": "cat floats.txt", "^floatspec merge": "grep -q '<testsuite' floats.xml"},
        changed={"--baseline": "--quick --baseline"},
        elsewhere={"^find_package|^- uses|^# .gitlab-ci": "ci/check/reports"}),
    "docs/guides/fuzz.md": Scene(
        setup=makefile("micropython"),
        before={"--baseline": "floatspec run --python ./micropython --only mod --quick "
                              "--baseline floats.txt --update-baseline",
                # Whether a short run finds the bug that the baseline lacks is a matter of luck.
                "--vectors": "floatspec sweep --python ./micropython --only mod --cases 500 "
                             "--format vectors --output corpus/findings.vec"},
        after={"--corpus": "test -e corpus/findings.vec",
               "--output seeds": "ls seeds/{float,fromhex,format}/* >/dev/null"},
        changed={r"--seconds 60$": "--cases 2000",
                 r"--seconds (600|3600)": "--seconds 1 --only mod"}),
    "docs/guides/compilers.md": Scene(
        # Debian's NumPy is a large download, and any subclass of float shows that the option works.
        setup="echo 'class float64(float): pass' >numpy.py; export PYTHONPATH=$PWD",
        files={"ini": "fast.ini"},
        changed={r"--compiler cython$": r"\g<0> --only floordiv --route plain",
                 r"--quick": "--only neg", r"--waive": r"--route plain --uncompiled \g<0>"}),
    "docs/guides/c-api.md": Scene(
        changed={r"^floatspec run --c-api": r"\g<0> --only PyOS_double_to_string",
                 r"--seconds 60": "--cases 2000"}),
    "docs/guides/boards.md": Scene(changed={"--quick": "--quick --shard 1/10", **BOARD}),
    "docs/guides/adapt.md": Scene(
        files={"c": "adapter.c"},
        changed={r"--seconds 600": "--seconds 1"}),
    "docs/guides/export.md": Scene(
        setup="floatspec run --python python3 --only neg --baseline floats.txt --update-baseline"),
    "docs/guides/embed.md": Scene(
        files={"c": "example.c"},
        before={"^cmake": 'ln -s "$SOURCE/impl" .'},
        after={r"^\./example": '[[ $(./example) == True ]]',
               "^cmake": "cmp embed/pyfloat.c path/to/your/source/pyfloat.c"}),
    "docs/guides/install.md": Scene(
        after={"unpack": "test -s docs/guides/install.md"},
        elsewhere={"^ci/(setup|package$)": BARE_DEBIAN,
                   "^ci/package --all": "the Release workflow",
                   "^pip install|^cmake -S|^include": "ci/release/try-source"}),
}
