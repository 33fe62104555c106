"""Builds the programs in programs/ with some files translated and the others left as they are."""

import shutil
from pathlib import Path

from comparison import require, run
from dethrow import api

PROGRAMS = Path(__file__).parent / "programs"
GCC, CLANG = "g++", "clang++-19"
STANDARD = "-std=c++17"


def build(output: Path, compiler: str, *arguments: str | Path) -> Path:
    require(shutil.which(compiler), compiler)
    run(compiler, *arguments, "-o", output)
    return output


def untranslated(name: str, folder: Path, *flags: str) -> Path:
    compiler = ["gcc"] if name.endswith(".c") else [GCC, STANDARD]
    return build(folder / f"{name}.o", *compiler, "-fPIC", *flags, "-c", PROGRAMS / name)


def output_of(*command: str | Path) -> str:
    return run(*command).stdout


class Translated:
    """One source, with the headers beside it."""

    def __init__(
        self, name: str, folder: Path, *flags: str, libraries: tuple[str, ...] = (), compiler: str = GCC
    ) -> None:
        source, self._out, self._name = folder / "source", folder / "out", name
        source.mkdir()
        shutil.copy(PROGRAMS / name, source)
        for header in PROGRAMS.glob("*.hpp"):
            if header.name in (PROGRAMS / name).read_text():
                shutil.copy(header, source)
        report = api.translate(
            [source], self._out, api.Settings(compiler=compiler, flags=(STANDARD, *flags), libraries=libraries, jobs=1)
        )
        assert report.ok, report.diagnostics
        self.link_flags = api.link_flags(self._out)

    def compile(self, output: Path, compiler: str, *flags: str) -> Path:
        return build(output, compiler, STANDARD, *flags, *api.compile_flags(self._out), "-c", self._out / self._name)
