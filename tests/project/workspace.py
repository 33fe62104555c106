"""A scratch folder in which a test acts as a user: it writes files, runs dethrow, builds and runs the result."""

import multiprocessing
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from dethrow import cli, engine  # noqa: F401
from dethrow.frontend import memory

REPOSITORY = Path(__file__).resolve().parents[2]
DETHROW = Path(sys.executable).with_name("dethrow")

# These use C headers alone, which spares the tests the overlay.
THROWING_HEADER = "#pragma once\ninline void fail() { throw 7; }\n"
CATCHING_MAIN = """\
#include <stdio.h>
#include "fail.h"
int main() {
  try { fail(); } catch (int code) { printf("caught %d\\n", code); }
}
"""
CAUGHT = "caught 7\n"


def require(*needs: str) -> None:
    """Each is a program's name or a file's path."""
    for need in needs:
        if not shutil.which(need) and not os.path.exists(need):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{need} is not installed")


def _command(folder, arguments, output, errors):
    os.chdir(folder)
    os.dup2(output.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    cli.main(list(map(str, arguments)), "dethrow")


def _checked(done, status):
    assert status is None or done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


@dataclass(frozen=True)
class Workspace:
    root: Path

    def __truediv__(self, name: str) -> Path:
        return self.root / name

    def write(self, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def write_program(self, folder: str = "src") -> None:
        self.write({f"{folder}/main.cpp": CATCHING_MAIN, f"{folder}/fail.h": THROWING_HEADER})

    def run(self, *command: str | Path, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, errors="replace", timeout=600)
        return _checked(done, status)

    def dethrow(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        """In a fork, since starting Python and loading the parser take longer than most of these commands."""
        memory.layout()
        with TemporaryFile("w+", errors="replace") as output, TemporaryFile("w+", errors="replace") as errors:
            process = multiprocessing.get_context("fork").Process(
                target=_command, args=(self.root, arguments, output, errors)
            )
            process.start()
            process.join()
            output.seek(0)
            errors.seek(0)
            return _checked(
                subprocess.CompletedProcess(arguments, process.exitcode, output.read(), errors.read()), status
            )

    def translate(self, *arguments: str, status: int = 0) -> str:
        """From src to out. Returns what dethrow said."""
        return self.dethrow("translate", "src", "-o", "out", *arguments, status=status).stderr

    def flags(self, *arguments: str) -> list[str]:
        return shlex.split(self.dethrow("flags", *arguments).stdout)

    def build_and_run(self, *sources: str, out: str = "out") -> str:
        paths = [f"{out}/{source}" for source in sources or ["main.cpp"]]
        self.run("c++", *self.flags(out), *paths, *self.flags("--link", out), "-o", "program")
        return self.run(self / "program").stdout

    def snapshot(self, folder: str) -> dict[str, tuple[bytes, int]]:
        paths = [path for path in (self / folder).rglob("*") if path.is_file()]
        return {str(path.relative_to(self / folder)): (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}
