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

from .program import Program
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
    classic: bool = False

    @property
    def mode(self) -> list[str]:
        return ["--dialect", self.dialect, "--compiler", self.compiler, *["--classic"] * self.classic]

    def __str__(self) -> str:
        return shlex.join([*self.mode, f"--flags={self.flags}"])


@dataclass(frozen=True)
class Translation:
    units: tuple[Path, ...]  # None at all if it was refused.
    diagnostics: tuple[str, ...]
    flags: tuple[str, ...] = ()
    link: tuple[str, ...] = ()


class BuildError(Exception):
    def __init__(self, said: str) -> None:
        super().__init__(first_error(said))
        self.said = said


def run(command: Sequence[str | Path], seconds: int = TOOL_SECONDS) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, TIMED_OUT, "", f"error: no end in {seconds} s")


def first_error(text: str) -> str:
    lines = text.strip().splitlines() or ["no message"]
    return next((line for line in lines if "error:" in line or "undefined reference" in line), lines[-1])


def build(compiler: str, standard: int, arguments: Sequence[str | Path], program: Path) -> None:
    built = run([compiler, f"-std=c++{standard}", "-w", "-pipe", "-pthread", *arguments, "-o", program])
    if built.returncode:
        raise BuildError(built.stderr)


def run_built(program: Path, argument: str = "") -> Trace:
    output = program.with_name("output")
    done = run(["sh", "-c", f'{LIMITS}; exec "$0" "$2" > "$1"', program, output, argument], RUN_SECONDS)
    return Trace.of(output.read_text(errors="replace"), done.returncode, done.stderr)


def build_and_run(compiler: str, standard: int, arguments: Sequence[str | Path], folder: Path) -> Trace:
    build(compiler, standard, arguments, folder / "program")
    return run_built(folder / "program")


def dethrow() -> list[str]:
    beside_python = Path(sys.executable).with_name("dethrow")
    return shlex.split(os.environ.get("DETHROW", "")) or [str(beside_python) if beside_python.exists() else "dethrow"]


def write_files(files: dict[str, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)


def units_in(folder: Path, program: Program) -> tuple[Path, ...]:
    return tuple(folder / name for name in program.files() if name.endswith(".cpp"))


def translate_tree(
    tree: Path, out: Path, setup: Setup, standard: int
) -> tuple[subprocess.CompletedProcess[str], tuple[str, ...], tuple[str, ...]]:
    """With the flags to compile and to link the result, if there is one."""
    done = run([*dethrow(), "translate", tree, "-o", out, *setup.mode, "--", f"-std=c++{standard}"])
    flags, link = (
        "" if done.returncode else run([*dethrow(), "flags", *mode, out]).stdout for mode in ([], ["--link"])
    )
    return done, tuple(shlex.split(flags)), tuple(shlex.split(link))


def translate(programs: Sequence[Program], setup: Setup, scratch: Path) -> dict[Program, Translation]:
    """Translates programs of one standard in one call. A refused batch is split until each refusal has its program."""
    folder = Path(mkdtemp(dir=scratch))
    tree, out = folder / "source", folder / "out"
    for program in programs:
        write_files(program.files(), tree)
    done, flags, link = translate_tree(tree, out, setup, programs[0].standard)

    def said(program: Program, severity: str) -> tuple[str, ...]:
        return tuple(re.findall(rf"\b{program.name}(?:_other)?\.[ch]pp:\d+:\d+: {severity}: .*", done.stderr))

    if not done.returncode:
        return {each: Translation(units_in(out, each), said(each, "warning"), flags, link) for each in programs}
    results = {each: Translation((), said(each, "error")) for each in programs if said(each, "error")}
    rest = [each for each in programs if each not in results]
    if not results and len(rest) == 1:
        return {rest[0]: Translation((), (first_error(done.stderr),))}
    for fewer in filter(None, [rest] if results else [rest[::2], rest[1::2]]):
        results |= translate(fewer, setup, scratch)
    return results
