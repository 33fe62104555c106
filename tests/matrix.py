"""The ways in which a program can be translated and built, and which of them a run tries."""

import zlib
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pytest

GCC, CLANG = "g++", "clang++-19"
LEVELS = {
    "O0": ("-O0",),
    "O2": ("-O2",),
    "sanitized": ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
}


@dataclass(frozen=True)
class Configuration:
    dialect: str
    compiler: str
    level: str
    runtime: str = "shared"
    """Or "static", for that libstdc++; or "native", for DETHROW_NATIVE."""

    @property
    def flags(self) -> list[str]:
        return ["-pthread", *LEVELS[self.level], *["-static-libstdc++"] * (self.runtime == "static")]

    def __str__(self) -> str:
        return f"{self.dialect}-{'gcc' if self.compiler == GCC else 'clang'}-{self.level}-{self.runtime}"


def configurations(dialect: str, compiler: str) -> list[Configuration]:
    return [
        *(Configuration(dialect, compiler, level) for level in LEVELS),
        Configuration(dialect, compiler, "O2", "static"),
        Configuration(dialect, compiler, "O0", "native"),
    ]


MATRIX = [each for pair in product(("odf", "tcu"), (GCC, CLANG)) for each in configurations(*pair)]


def turn_of(case: Path) -> int:
    """It depends on the name alone, so a new case does not change what the others try."""
    return zlib.crc32(case.stem.encode())


def rotation(case: Path) -> list[Configuration]:
    """Two that share no dialect, compiler or way of building. The first is always emulated."""
    turn = turn_of(case)
    dialects = ("odf", "tcu") if turn % 2 else ("tcu", "odf")
    first, second = configurations(dialects[0], GCC), configurations(dialects[1], CLANG)
    index = turn // 2 % len(first)
    chosen = [first[index], second[(index + 2) % len(second)]]
    return sorted(chosen, key=lambda each: each.runtime == "native")


def rarely(*values: object, id: str | None = None) -> object:
    """A row of a test that runs only with --full-matrix."""
    return pytest.param(*values, id=id, marks=pytest.mark.full_matrix)


def parametrize(metafunc: pytest.Metafunc, selection: dict[Path, list[Configuration]]) -> None:
    """Gives a test its `case` and `configuration`: those selected, or with --full-matrix all."""
    is_full = metafunc.config.getoption("--full-matrix")
    rows = [
        pytest.param(case, each, id=f"{case.parent.name}/{case.stem}-{each}")
        for case, selected in selection.items()
        for each in (MATRIX if is_full else selected)
    ]
    metafunc.parametrize(("case", "configuration"), rows)
