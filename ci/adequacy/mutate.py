"""Counts the faults planted in libpyfloat that the vectors catch: docs/internals/evidence.md."""

import argparse
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterable, Iterator

import mutants
from excuses import read_excuses
from judging import STDLIB_OPERATIONS, TOP, Builder, Suite, output_of

VALUE = TOP / "impl/src/value"
LIBRARY = sorted(VALUE.glob("*.[ch]"))
STDLIB = [*sorted(TOP.glob("impl/stdlib/*.[ch]")), TOP / STDLIB_OPERATIONS]
STDLIB_AREAS = ["math", "libm", "sums", "containers", "numbers", "json"]
EQUIVALENT = TOP / "ci/adequacy/equivalent.txt"
REQUIRED_PERCENT = 95


@dataclass
class Fault:
    name: str
    label: str
    sources: dict[Path, str]  # the new text of each changed file, by its path from the top


def as_fault(mutant: mutants.Mutant) -> Fault:
    return Fault(mutant.name, f"line {mutant.line} of {mutant.name}",
                 {mutant.path.relative_to(TOP): mutant.source})


def read_patch(patch: Path) -> Fault:
    with TemporaryDirectory() as scratch:
        shutil.copytree(TOP / "impl", Path(scratch, "impl"))
        apply: list[str | Path] = ["git", "-C", scratch, "apply", patch.resolve()]
        if subprocess.run(apply).returncode != 0:
            print(f"ci/adequacy/mutate: {patch} does not apply to impl/", file=sys.stderr)
            sys.exit(2)
        paths = [Path(row.split("\t")[2]) for row in output_of(*apply, "--numstat").splitlines()]
        return Fault(str(patch), str(patch), {path: (scratch / path).read_text() for path in paths})


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("ci/adequacy/mutate", description=__doc__)
    parser.add_argument("patches", nargs="*", type=Path, metavar="PATCH",
                        help="judge these, each a `git diff` of impl/, in place of mutants")
    parser.add_argument("--tables", action="store_true",
                        help="mutate the generated tables, in place of the code")
    parser.add_argument("--stdlib", action="store_true",
                        help="mutate the reference's standard library, in place of libpyfloat")
    parser.add_argument("--structure", action="store_true",
                        help="leave out steps and tests and mistake names, in place of operators")
    parser.add_argument("--seed", type=int, default=1, help="picks the sample (default 1)")
    parser.add_argument("--count", type=int, default=300,
                        help="mutants to count, not known to be equivalent (default 300)")
    parser.add_argument("--only", action="append", metavar="TEXT",
                        help="take only mutants whose name holds this, such as hash.c")
    parser.add_argument("--edition", metavar="N", help="judge by the vectors of this edition")
    parser.add_argument("--sweep", type=int, metavar="CASES",
                        help="look among so many generated cases for one that kills a survivor")
    parser.add_argument("--verbose", action="store_true", help="also show what kills each mutant")
    return parser.parse_args()


def verdicts(faults: Iterable[Fault], equivalent: set[str], options: argparse.Namespace,
             scratch: Path) -> Iterator[str]:
    builder = Builder(scratch)
    suite = Suite(scratch, options.edition, STDLIB_AREAS if options.stdlib else ["*"])
    builder.link_with(list(builder.originals))
    if suite.answers_what_is_open(builder.program) or any(
            suite.fails(builder.program, standard, "*") for standard in suite.newest[1:]):
        raise SystemExit("ci/adequacy/mutate: the unchanged source does not pass")
    for fault in faults:
        killer = witness = None
        if not builder.build(fault.sources):
            verdict = "NOT BUILT" if options.patches else "discarded"
        else:
            versioned = options.tables or any("profile" in text or "pfs_behaviour" in text
                                              for text in fault.sources.values())
            killer = suite.killer(builder.program, knows_versions=versioned)
            if killer is None and options.sweep:
                witness = suite.witness(builder.program, options.sweep)
            oversteps = (killer is None and options.stdlib
                         and suite.answers_what_is_open(builder.program))
            if fault.name in equivalent:
                verdict = "NOT EQUIVALENT" if killer or witness or oversteps else "equivalent"
            else:
                verdict = "killed" if killer else "oversteps" if oversteps else "SURVIVED"
        if verdict.isupper() or (options.verbose and verdict != "discarded"):
            evidence = f"\n    fails on {killer or witness}" if killer or witness else ""
            print(f"{verdict}, {fault.label}{evidence}", flush=True)
        yield verdict


def main() -> int:
    options = read_options()
    equivalent = read_excuses(EQUIVALENT) | read_excuses(EQUIVALENT.with_stem("equivalent-stdlib"))
    stale: list[str] = []
    faults: Iterable[Fault]
    if options.patches:
        faults = [read_patch(patch) for patch in options.patches]
        source, options.count = "Patches", len(options.patches)
    else:
        tables = mutants.of_tables(VALUE)
        tokens = mutants.of_tokens(LIBRARY + STDLIB)
        structure = mutants.of_structure(LIBRARY + STDLIB)
        stale = sorted(equivalent - {mutant.name for mutant in tables + tokens + structure})
        paths = STDLIB if options.stdlib else LIBRARY
        code = structure if options.structure else tokens
        pool = tables if options.tables else [mutant for mutant in code if mutant.path in paths]
        chosen = [mutant for mutant in pool
                  if any(text in mutant.name for text in options.only or [""])]
        faults = map(as_fault, mutants.shuffled(chosen, options.seed))
        source = f"Seed {options.seed}, from {len(chosen)} mutants"
    for name in stale:
        print(f"A mutant that is listed as equivalent no longer exists: {name}")

    tally: Counter[str] = Counter()
    counted = 0
    with TemporaryDirectory() as scratch:
        for verdict in verdicts(faults, equivalent, options, Path(scratch)):
            tally[verdict] += 1
            counted = tally["killed"] + tally["oversteps"] + tally["SURVIVED"]
            if counted >= options.count:
                break
    if counted == 0:
        print("ci/adequacy/mutate: nothing was counted", file=sys.stderr)
        return 2
    percent = 100 * (tally["killed"] + tally["oversteps"]) / counted
    more = (f", and the requests that are left open {tally['oversteps']} more "
            f"({percent:.1f}% in all)" if options.stdlib else "")
    print(f"{source}: the vectors kill {tally['killed']} of {counted} "
          f"({tally['killed'] / counted:.1%}){more}. "
          f"Not counted: {tally['equivalent']} equivalent, and "
          f"{tally['discarded'] + tally['NOT BUILT']} that do not compile or change no code.")
    return int(percent < REQUIRED_PERCENT or tally["NOT EQUIVALENT"] + tally["NOT BUILT"] > 0
               or len(stale) > 0)


if __name__ == "__main__":
    sys.exit(main())
