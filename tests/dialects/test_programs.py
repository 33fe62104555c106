"""Hand-written programs print what is expected of them, or what the compiler's own exceptions make them print."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from matrix import rarely

from .toolbox import C_COMPILER, CLANG, EMULATED, GCC, HERE, LINK, NATIVE, ROOT, SANITIZED, build, need_objective_c, run

BUILDS = {
    "gcc": (GCC, "-O2", *EMULATED),
    "clang": (CLANG, "-O2", *EMULATED),
    "gcc-sanitized": (GCC, *SANITIZED, *EMULATED),
    "clang-native": (CLANG, *NATIVE),
    "gcc-native": (GCC, *NATIVE, "-Wno-catch-value"),
}
C_BUILDS = {
    f"{compiler}-{name}": (compiler, *flags)
    for name, flags in {"O2": ["-O2"], "sanitized": SANITIZED, "O0": ["-O0"]}.items()
    for compiler in C_COMPILER.values()
}
COMPARED = {
    "gcc": (GCC, "-std=c++14", "-O2"),
    "clang": (CLANG, "-std=c++20", "-O2"),
    "clang-sanitized": (CLANG, "-std=c++17", *SANITIZED, "-O0"),
    "gcc-unoptimised-no-heap": (GCC, "-std=c++20", "-DDETHROW_NO_HEAP"),
}


def programs(pattern: str) -> list[Path]:
    folders = [*HERE.iterdir(), *(ROOT / "examples" / name for name in ("odf", "tcu", "c", "objective_c"))]
    found = [source for folder in folders for source in folder.glob(pattern)]
    sources = sorted(source for source in found if source.with_suffix(".expected").exists())
    assert sources
    return sources


def in_turn(sources: list[Path], builds: dict[str, tuple[str, ...]]) -> pytest.MarkDecorator:
    """The programs take the builds in turn. With --full-matrix each takes all."""
    rows = [
        (pytest.param if index == turn % len(builds) else rarely)(
            source, how, id=f"{name}-{source.parent.name}/{source.name}"
        )
        for turn, source in enumerate(sources)
        for index, (name, how) in enumerate(builds.items())
    ]
    return pytest.mark.parametrize(("source", "how"), rows)


@in_turn(programs("*.cpp"), BUILDS)
def test_cpp(source: Path, how: tuple[str, ...], tmp_path: Path) -> None:
    # Some of the programs name a parameter after a member.
    program = build(tmp_path / "program", *how, "-std=c++11", "-Wno-shadow", source, *LINK)
    assert run(program) == source.with_suffix(".expected").read_text()


@in_turn(programs("*.c"), C_BUILDS)
def test_c(source: Path, how: tuple[str, ...], tmp_path: Path) -> None:
    program = build(tmp_path / "program", *how, "-std=gnu11", source, *LINK)
    assert run(program) == source.with_suffix(".expected").read_text()


@pytest.mark.parametrize("source", programs("*.m"), ids=lambda source: source.name)
def test_objective_c(source: Path, tmp_path: Path) -> None:
    need_objective_c()
    program = build(tmp_path / "program", "gcc", "-std=gnu11", "-O2", "-Wno-clobbered", source, *LINK, "-lobjc")
    assert run(program) == source.with_suffix(".expected").read_text()


@cache
def native_output(source: Path) -> str:
    with TemporaryDirectory() as folder:
        return run(build(Path(folder, "native"), GCC, "-std=c++17", *NATIVE, source))


@in_turn(sorted(HERE.glob("like_native/*.cpp")), COMPARED)
def test_like_native(source: Path, how: tuple[str, ...], tmp_path: Path) -> None:
    expected = native_output(source)
    assert expected
    assert run(build(tmp_path / "emulated", *how, *EMULATED, source)) == expected
