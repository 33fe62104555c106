"""Translating, checking and running small programs."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import pytest
from dethrow import api

DIALECTS = ("odf", "tcu")
STANDARD = "-std=c++17"


def write(folder: Path, files: Mapping[str, str]) -> Path:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def settings(dialect: str = "odf", classic: bool = True, compiler: str = "g++") -> api.Settings:
    if not shutil.which(compiler):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{compiler} is not installed")
    return api.Settings(dialect=dialect, classic=classic, compiler=compiler, flags=(STANDARD,), jobs=1)


def output_of(compiler: str, program: Path, *arguments: object) -> tuple[str, str, int]:
    command = [compiler, STANDARD, "-w", *map(str, arguments), "-o", str(program)]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    done = subprocess.run([program], capture_output=True, text=True, timeout=30)
    return done.stdout, done.stderr, done.returncode


def translated_output(compiler: str, out: Path, *names: str) -> tuple[str, str, int]:
    sources = [out / name for name in names]
    return output_of(
        compiler, out.parent / "translated", "-O1", *api.compile_flags(out), *sources, *api.link_flags(out)
    )


def marked_lines(text: str) -> set[tuple[int, str]]:
    """A line that ends in `// DT301` must draw that code."""
    lines = enumerate(text.splitlines(), 1)
    return {(number, code) for number, line in lines for code in line.partition("// ")[2].split() if code[:2] == "DT"}


def said_of(report: api.Report, name: str, prefix: str) -> set[tuple[int, str]]:
    about = (each for each in report.diagnostics if Path(each.path).name == name)
    return {(each.line, each.code) for each in about if each.code.startswith((prefix, "DT0"))}
