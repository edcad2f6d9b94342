"""Puts the single-file program into a wheel, which installs it as a script.

    floatspec_wheel.py PLATFORM PROGRAM LICENCES_DIRECTORY OUTPUT_DIRECTORY

It is also the build backend in pyproject.toml, with which pip and uv build floatspec from source.
"""
from __future__ import annotations

import base64
import hashlib
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[2]
# The programs are static, so they run with either C library.
TAGS = {
    "linux-x86_64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux-aarch64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "windows-x86_64": "win_amd64",
}
OWN_LICENCE = "MIT"
ALL_LICENCES = "MIT AND BSD-3-Clause AND LGPL-2.1-or-later AND LGPL-3.0-or-later"


def version() -> str:
    text = (SOURCE / "CMakeLists.txt").read_text(encoding="utf-8")
    return str(re.findall(r"project\(floatspec VERSION (\S+)", text)[0])


def metadata(licence: str, licence_files: list[str]) -> bytes:
    fields = ["Metadata-Version: 2.4", "Name: floatspec", f"Version: {version()}",
              "Summary: Checks that an implementation of Python's float behaves as CPython's does",
              f"License-Expression: {licence}",
              *(f"License-File: {name}" for name in licence_files),
              "Description-Content-Type: text/markdown"]
    return "\n".join([*fields, "", ""]).encode() + (HERE / "README.md").read_bytes()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def write_wheel(tags: str, program: Path, licence: str, texts: list[Path], output: Path) -> str:
    stem = f"floatspec-{version()}"
    script, info = f"{stem}.data/scripts/{program.name}", f"{stem}.dist-info"
    description = ["Wheel-Version: 1.0", "Generator: floatspec", "Root-Is-Purelib: false",
                   *(f"Tag: py3-none-{tag}" for tag in tags.split("."))]
    files = {script: program.read_bytes(),
             **{f"{info}/licenses/{text.name}": text.read_bytes() for text in texts},
             f"{info}/METADATA": metadata(licence, [text.name for text in texts]),
             f"{info}/WHEEL": "\n".join([*description, ""]).encode()}
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    path = output / f"{stem}-py3-none-{tags}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name == script else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path.name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    """Builds for this machine, with its shared libraries."""
    with tempfile.TemporaryDirectory() as build:
        try:
            subprocess.run(["cmake", "-S", str(SOURCE), "-B", build, "-G", "Ninja",
                            "-DFLOATSPEC_SINGLE_FILE=ON"], check=True)
            subprocess.run(["cmake", "--build", build, "--target", "floatspec_single"], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\nBuilding floatspec needs a C compiler, CMake, Ninja, pkg-config, "
                     "GLib, GMP, MPFR, Jansson and Zstandard. See docs/guides/install.md.")
        return write_wheel(re.sub(r"\W", "_", sysconfig.get_platform()),
                           Path(build, "single", "floatspec"), OWN_LICENCE, [SOURCE / "LICENSE"],
                           Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Takes the files of the last commit."""
    stem = f"floatspec-{version()}"
    path = Path(sdist_directory, f"{stem}.tar.gz").resolve()
    with tempfile.TemporaryDirectory() as scratch:
        description = Path(scratch, "PKG-INFO")
        description.write_bytes(metadata(OWN_LICENCE, ["LICENSE"]))
        subprocess.run(["git", "archive", f"--prefix={stem}/", f"--add-file={description}",
                        f"--output={path}", "HEAD"], cwd=SOURCE, check=True)
    return path.name


if __name__ == "__main__":
    platform, program, licences, output = sys.argv[1:]
    write_wheel(TAGS[platform], Path(program), ALL_LICENCES, sorted(Path(licences).iterdir()),
                Path(output))
