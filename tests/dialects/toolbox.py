"""Building and running hand-written code on the runtime."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
RUNTIME = ROOT / "runtime"

GCC, CLANG = "g++", "clang++-19"
C_COMPILER = {GCC: "gcc", CLANG: "clang-19"}
# With -I, not -isystem, so that a warning from a header's own pragma or macro shows.
STRICT = [f"-I{RUNTIME}", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]
EMULATED = ["-fno-exceptions", "-fno-rtti"]
NATIVE = ["-DDETHROW_NATIVE"]
SANITIZED = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
LINK = [line for line in (RUNTIME / "link/handwritten.txt").read_text().splitlines() if not line.startswith("#")]


def missing(tool: str) -> None:
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{tool} is not installed")


def attempt(*command: object) -> subprocess.CompletedProcess[str]:
    if not shutil.which(str(command[0])):
        missing(str(command[0]))
    environment = {**os.environ, "ASAN_OPTIONS": "detect_stack_use_after_return=1"}
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, env=environment)


def run(*command: object) -> str:
    done = attempt(*command)
    assert done.returncode == 0, done.stderr
    assert "lacks FW_START_DESTRUCTOR" not in done.stderr
    return done.stdout


def build(output: Path, compiler: str, *arguments: object) -> Path:
    run(compiler, *STRICT, *arguments, "-o", output)
    return output


def need_objective_c() -> None:
    if not Path(run("gcc", "-print-prog-name=cc1obj").strip()).is_file():
        missing("gobjc")


def write(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(text)
    return folder / name
