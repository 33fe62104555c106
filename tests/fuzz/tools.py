"""Runs the compilers, dethrow, and the programs that they build."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from .traces import Trace

COMPILERS = ("g++", "clang++-19")
DIALECTS = ("odf", "tcu")
SANITIZED = "-O1 -fsanitize=address,undefined"
FLAGS = ("-O0", "-O2", SANITIZED)
RUN_SECONDS, TOOL_SECONDS = 20, 600
TIMED_OUT = 124
# A wrong translation can print in an endless loop; this is in blocks of 512 bytes or more.
LIMITS = "ulimit -c 0; ulimit -f 100000"


@dataclass(frozen=True)
class Setup:
    dialect: str
    compiler: str
    flags: str

    def __str__(self) -> str:
        return f"--dialect {self.dialect} --compiler {self.compiler} --flags={shlex.quote(self.flags)}"


@dataclass(frozen=True)
class Translation:
    source: Path | None  # None if it was refused.
    diagnostics: tuple[str, ...]
    flags: tuple[str, ...] = ()
    link: tuple[str, ...] = ()


class BuildError(Exception):
    """The compiler's first error."""


def run(command: Sequence[str | Path], seconds: int = TOOL_SECONDS) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, TIMED_OUT, "", f"error: no end in {seconds} s")


def first_error(text: str) -> str:
    lines = text.strip().splitlines() or ["no message"]
    return next((line for line in lines if "error:" in line or "undefined reference" in line), lines[-1])


def build_and_run(compiler: str, standard: int, arguments: Sequence[str | Path], folder: Path) -> Trace:
    program, output = folder / "program", folder / "output"
    built = run([compiler, f"-std=c++{standard}", "-w", "-pipe", "-pthread", *arguments, "-o", program])
    if built.returncode:
        raise BuildError(first_error(built.stderr))
    done = run(["sh", "-c", f'{LIMITS}; exec "$0" > "$1"', program, output], RUN_SECONDS)
    return Trace.of(output.read_text(errors="replace"), done.returncode, done.stderr)


def dethrow() -> list[str]:
    beside_python = Path(sys.executable).with_name("dethrow")
    return shlex.split(os.environ.get("DETHROW", "")) or [str(beside_python) if beside_python.exists() else "dethrow"]


def translate(sources: dict[str, str], standard: int, setup: Setup, scratch: Path) -> dict[str, Translation]:
    """Translates the files, by name, in one call. A refused batch is split until each refusal has its file."""
    folder = Path(mkdtemp(dir=scratch))
    tree, out = folder / "source", folder / "out"
    tree.mkdir()
    for name, text in sources.items():
        (tree / name).write_text(text)
    mode = ["--dialect", setup.dialect, "--compiler", setup.compiler]
    done = run([*dethrow(), "translate", tree, "-o", out, *mode, "--", f"-std=c++{standard}"])

    def said(name: str, severity: str) -> tuple[str, ...]:
        return tuple(re.findall(rf"\b{re.escape(name)}:\d+:\d+: {severity}: .*", done.stderr))

    if not done.returncode:
        flags, link = (tuple(shlex.split(run([*dethrow(), "flags", *mode, out]).stdout)) for mode in ([], ["--link"]))
        return {name: Translation(out / name, said(name, "warning"), flags, link) for name in sources}
    results = {name: Translation(None, said(name, "error")) for name in sources if said(name, "error")}
    rest = [name for name in sources if name not in results]
    if not results and len(rest) == 1:
        return {rest[0]: Translation(None, (first_error(done.stderr),))}
    for names in filter(None, [rest] if results else [rest[::2], rest[1::2]]):
        results |= translate({name: sources[name] for name in names}, standard, setup, scratch)
    return results
