"""Runs the commands of the README and the guides, and compares the outputs that they quote."""
import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pages import Block, allowed_statuses, blocks_of, find_quote, without_comment
from scenes import SCENES, Scene

ROOT = Path(__file__).resolve().parents[2]
SECONDS_FOR_A_PAGE = 600


def matching(table: dict[str, str], block: Block) -> list[str]:
    """A key may match the command with or without its comment."""
    return [value for key, value in table.items()
            if re.search(key, block.text) or re.search(key, without_comment(block.text))]


def as_run(scene: Scene, block: Block) -> str:
    command = without_comment(block.text)
    for old, new in scene.changed.items():
        command = re.sub(old, new, command)
    return command


def commands_of(scene: Scene, blocks: list[Block]) -> list[Block]:
    return [block for block in blocks
            if block.language == "sh" and not matching(scene.elsewhere, block)]


def script_of(scene: Scene, commands: list[Block]) -> str:
    """One shell runs them all. Each leaves its output, and its status and that of its check."""
    lines = [scene.setup]
    for block in commands:
        log = f'"$LOGS/{block.line}"'
        lines += [*matching(scene.before, block),
                  f"{{ {as_run(scene, block)}; }} >{log} 2>&1; echo $? >{log}.status",
                  f"{{ {' && '.join(matching(scene.after, block)) or 'true'}; }} >>{log} 2>&1",
                  f"echo $? >>{log}.status"]
    return "\n".join(lines)


def run_page(scene: Scene, blocks: list[Block], build: Path, logs: Path) -> None:
    work = logs / "work"
    work.mkdir()
    for block in blocks:
        if block.language in scene.files:
            (work / scene.files[block.language]).write_text(block.text)
    (logs / "python3").symlink_to("/usr/bin/python3")
    variables = {"SOURCE": str(ROOT), "BUILD": str(build), "LOGS": str(logs),
                 "PATH": f"{build}/bin:{logs}:{os.environ['PATH']}"}
    subprocess.run(["bash", "-c", script_of(scene, commands_of(scene, blocks))], cwd=work,
                   env=os.environ | variables, stdin=subprocess.DEVNULL, capture_output=True,
                   timeout=SECONDS_FOR_A_PAGE)


def unused_keys(scene: Scene, blocks: list[Block]) -> list[str]:
    tables = scene.before, scene.after, scene.changed, scene.elsewhere
    return [key for table in tables for key in table
            if not any(matching({key: ""}, block) for block in blocks)]


def check_page(name: str, build: Path, update: bool) -> list[str]:
    """Gives the faults."""
    scene, page = SCENES[name], ROOT / name
    blocks = blocks_of(page.read_text())
    faults = [f"{name}: no command matches {key!r}, which is in ci/manual/scenes.py"
              for key in unused_keys(scene, blocks)]
    with tempfile.TemporaryDirectory() as directory:
        run_page(scene, blocks, build, Path(directory))
        output = ""  # of the commands so far
        for block in blocks:
            place, log = f"{name}:{block.line}", Path(directory, str(block.line))
            if block.language in scene.files or matching(scene.elsewhere, block):
                continue
            if block.language == "sh":
                text = log.read_text(errors="replace")
                output += text
                status, check = map(int, log.with_suffix(".status").read_text().split())
                if status not in allowed_statuses(block.text) or check != 0:
                    faults.append(f"{place}: status {status}, and {check} from its check: "
                                  f"{as_run(scene, block)}\n{text[-1500:]}")
            elif block.language != "text":
                faults.append(f"{place}: no test uses this block; see ci/manual/scenes.py")
            elif (actual := find_quote(block.text, output, any_counts=True)) is None:
                faults.append(f"{place}: no command above prints this. They end with:\n"
                              + output[-3000:])
            elif actual != block.text and update:
                page.write_text(page.read_text().replace(block.text, actual))
            elif find_quote(block.text, output) is None:
                faults.append(f"{place}: a number of cases has changed; run this with --update")
    return faults


def list_differences(name: str) -> None:
    scene = SCENES[name]
    for block in blocks_of((ROOT / name).read_text()):
        written = without_comment(block.text).strip().splitlines()[0]
        for script in matching(scene.elsewhere, block):
            print(f"{name}:{block.line}: {written}\n    is left to {script}")
        if block in commands_of(scene, [block]) and as_run(scene, block) != written:
            print(f"{name}:{block.line}: {written}\n    runs as {as_run(scene, block)}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="ci/check/guides", description=__doc__)
    parser.add_argument("build", metavar="BUILD_DIR", nargs="?", type=Path,
                        default=ROOT / "build-dev")
    parser.add_argument("pages", metavar="PAGE", nargs="*", help="such as docs/guides/gate.md")
    parser.add_argument("--list", action="store_true",
                        help="only print the commands that are not run exactly as written")
    parser.add_argument("--update", action="store_true",
                        help="correct the numbers of cases in the quoted outputs")
    options = parser.parse_args()
    guides = sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/guides/*.md"))
    names = options.pages or ["README.md", *guides]
    if unknown := [name for name in names if name not in SCENES]:
        sys.exit(f"ci/check/guides: ci/manual/scenes.py has nothing for {', '.join(unknown)}")
    if options.list:
        for name in names:
            list_differences(name)
        return 0
    if shutil.which("cargo") is None:
        print("ci/check/guides: the Rust adapter is NOT run: install cargo", file=sys.stderr)
        SCENES["docs/guides/adapt.md"].elsewhere["adapters/rust"] = "ci/evidence/compatibility"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda name: check_page(name, options.build.resolve(), options.update),
                           names)
        faults = [fault for result in results for fault in result]
    print(*faults, f"ci/check/guides: {'FAILED' if faults else 'passed'}", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
