"""Builds floatspec with a fault in libpyfloat, and holds that build to the vectors."""

import json
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
BUILD = TOP / "build-dev"
STDLIB_OPERATIONS = Path("conformance/src/expect/reference/stdlib_operations.c")
LEFT_OPEN = TOP / "conformance/tests/left-open.txt"
# A faulty build may loop, or write, for ever.
LIMITED = ["prlimit", "--cpu=5", "--core=0", f"--as={2 << 30}", f"--fsize={1 << 28}"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Builder:
    """Compiles only the files that see a change, and links them ahead of the library."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.program = scratch / "mutant"
        library = Path(shutil.copytree(TOP / "impl", scratch / "impl"))
        rooms = shutil.copytree(TOP / "conformance/src", scratch / "conformance/src")
        self.compiler = ["gcc", "-std=c11", "-ffp-contract=off", "-w", "-pipe",
                         f"-I{library / 'src'}", f"-I{library / 'include'}", f"-I{library}",
                         f"-I{rooms}", *output_of("pkg-config", "--cflags", "glib-2.0").split(),
                         "-D_DEFAULT_SOURCE"]
        sources = [*library.glob("src/*/*.c"), *library.glob("stdlib/*.c"),
                   scratch / STDLIB_OPERATIONS]
        self.includes = {path: output_of(*self.compiler, "-MM", path).split() for path in sources}
        self.originals = {path: self.compile(path) for path in self.includes}
        # The last command is ": && COMPILER ARGUMENTS && :". Its inputs are copied, so that
        # building meanwhile does no harm.
        last = output_of("ninja", "-C", BUILD, "-t", "commands", "floatspec").splitlines()[-1]
        words = shlex.split(last.split("&&")[1])
        del words[words.index("-o"): words.index("-o") + 2]
        self.link = [str(shutil.copy(BUILD / word, scratch / f"link-{Path(word).name}"))
                     if word.endswith((".o", ".a")) else word for word in words]

    def compile(self, path: Path) -> bytes | None:
        target = path.with_suffix(".o")
        done = subprocess.run([*self.compiler, "-c", path, "-o", target], capture_output=True)
        return target.read_bytes() if done.returncode == 0 else None

    def link_with(self, paths: list[Path]) -> None:
        output_of(self.link[0], "-fuse-ld=lld", "-Wl,--threads=1", "-o", self.program,
                  *(path.with_suffix(".o") for path in paths), *self.link[1:])

    def build(self, sources: dict[Path, str]) -> bool:
        """Takes the new text of some files, by their paths from the top. False if that does not
        compile, or changes no code, as under an #if that is off."""
        kept = {self.scratch / path: (self.scratch / path).read_text() for path in sources}
        for path, source in sources.items():
            (self.scratch / path).write_text(source)
        objects = {path: self.compile(path) for path, includes in self.includes.items()
                   if any(str(changed) in includes for changed in kept)}
        for path, source in kept.items():
            path.write_text(source)
        differing = [path for path, code in objects.items() if code != self.originals[path]]
        if None in objects.values() or not differing:
            return False
        self.link_with(differing)
        return True


@dataclass
class Standard:
    options: list[str]  # of floatspec serve
    requests: Path
    groups: list[str]  # of each request
    replies: list[bytes]  # from the unchanged reference


class Suite:
    """The vectors, as the unchanged command judges them."""

    def __init__(self, scratch: Path, edition: str | None, areas: list[str]) -> None:
        self.scratch = scratch
        self.edition = ["--edition", edition] if edition else []
        self.floatspec = Path(shutil.copy(BUILD / "bin/floatspec", scratch))
        self.vectors = Path(shutil.copytree(TOP / "conformance/vectors", scratch / "vectors"))
        self.files = {group: path for path in self.vectors.rglob("*.vec")
                      for group in re.findall("^@group (.*)", path.read_text(), re.MULTILINE)}
        listed = output_of(self.floatspec, "list", "profiles").splitlines()
        oldest, *between, newest = (line.split()[0] for line in listed)
        # Most faults show in a small sample, which comes first.
        self.newest = [self.load(newest, "61", areas, stride=47), self.load(newest, "61", areas),
                       self.load(newest, "31", ["hash"])]
        self.older = [self.load(profile, "61", areas) for profile in (oldest, *between)]

    def load(self, profile: str, hash_bits: str, areas: list[str], stride: int = 1) -> Standard:
        listing = output_of(self.floatspec, "list", "cases", "--strict", "--profile", profile,
                            *(f"--only={area}" for area in areas), "--vectors", self.vectors,
                            *self.edition)
        cases = [(group, line.split(" => ")[0]) for section in listing.split("@group ")[1:]
                 for group, *lines in [section.splitlines()]
                 for line in lines if " => " in line and line[0] != "@"][::stride]
        standard = Standard(["--profile", profile, "--hash-bits", hash_bits],
                            self.scratch / f"requests-{profile}-{hash_bits}-{stride}",
                            [group for group, _ in cases], [])
        standard.requests.write_text("".join(f"0 {request}\n" for _, request in cases))
        standard.replies = self.serve(self.floatspec, standard)
        return standard

    def serve(self, program: Path, standard: Standard) -> list[bytes]:
        replies = self.scratch / "replies"
        with standard.requests.open() as source, replies.open("w") as sink:
            subprocess.run([*LIMITED, program, "serve", *standard.options], stdin=source,
                           stdout=sink, stderr=subprocess.DEVNULL)
        return replies.read_bytes().splitlines()

    def fails(self, program: Path, standard: Standard, group: str) -> bool:
        run: list[str | Path] = [self.floatspec, "run", "--strict", "--require-all", "--vectors",
                                 self.files.get(group, self.vectors), "--only", group]
        return subprocess.run([*run, "--", *LIMITED, program, "serve", *standard.options],
                              capture_output=True).returncode != 0

    def killer(self, program: Path, knows_versions: bool) -> str | None:
        """The first group that fails. Only those in which a reply has changed need judging."""
        for standard in self.newest + (self.older if knows_versions else []):
            replies = self.serve(program, standard)
            if len(replies) != len(standard.replies):
                return "a crash or a hang"
            compared = zip(standard.groups, replies, standard.replies)
            for group in dict.fromkeys(group for group, new, old in compared if new != old):
                if self.fails(program, standard, group):
                    return group
        return None

    def answers_what_is_open(self, program: Path) -> bool:
        """No vector asks those requests, but a sweep would hold its subject to any such answer."""
        for minor in (13, 15):
            requests = re.findall(b"(?m)^%d .*\n" % minor, LEFT_OPEN.read_bytes())
            replies = subprocess.run([*LIMITED, program, "serve", f"--profile=3.{minor}"],
                                     input=b"".join(requests), capture_output=True).stdout
            if replies != b"%d unsupported\n" % minor * len(requests):
                return True
        return False

    def witness(self, program: Path, cases: int) -> str | None:
        """A generated request that tells a mutant from the reference."""
        sweep: list[str | Path] = [self.floatspec, "sweep", "--strict", "--format=json",
                                   "--seed=1", f"--cases={cases}"]
        done = subprocess.run([*sweep, "--", program, "serve", *self.newest[0].options],
                              capture_output=True)
        findings = json.loads(done.stdout)["findings"]
        return f"{findings[0]['python'][:300]} in {findings[0]['group']}" if findings else None
