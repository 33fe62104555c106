"""Hand-written programs print what is expected of them, or what the compiler's own exceptions make them print."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from .toolbox import C_COMPILER, CLANG, EMULATED, GCC, HERE, LINK, NATIVE, ROOT, SANITIZED, build, need_objective_c, run

BUILDS = {
    "gcc": (GCC, "-O2", *EMULATED),
    "clang": (CLANG, "-O2", *EMULATED),
    "gcc-sanitized": (GCC, *SANITIZED, *EMULATED),
    "clang-native": (CLANG, *NATIVE),
    "gcc-native": (GCC, *NATIVE, "-Wno-catch-value"),
}
COMPARED = {
    "gcc": (GCC, "-std=c++14", "-O2"),
    "gcc-unoptimised-no-heap": (GCC, "-std=c++20", "-DDETHROW_NO_HEAP"),
    "clang": (CLANG, "-std=c++20", "-O2"),
    "clang-sanitized": (CLANG, "-std=c++17", *SANITIZED, "-O0"),
}


def programs(pattern: str) -> pytest.MarkDecorator:
    folders = [*HERE.iterdir(), *(ROOT / "examples" / name for name in ("odf", "tcu", "c", "objective_c"))]
    found = [source for folder in folders for source in folder.glob(pattern)]
    sources = sorted(source for source in found if source.with_suffix(".expected").exists())
    assert sources
    return pytest.mark.parametrize("source", sources, ids=lambda source: f"{source.parent.name}/{source.name}")


@programs("*.cpp")
@pytest.mark.parametrize("how", BUILDS.values(), ids=list(BUILDS))
def test_cpp(source: Path, how: tuple[str, ...], tmp_path: Path) -> None:
    # Some of the programs name a parameter after a member.
    program = build(tmp_path / "program", *how, "-std=c++11", "-Wno-shadow", source, *LINK)
    assert run(program) == source.with_suffix(".expected").read_text()


@programs("*.c")
@pytest.mark.parametrize("compiler", C_COMPILER.values())
@pytest.mark.parametrize("flags", [["-O0"], ["-O2"], SANITIZED], ids=["O0", "O2", "sanitized"])
def test_c(source: Path, compiler: str, flags: list[str], tmp_path: Path) -> None:
    program = build(tmp_path / "program", compiler, "-std=gnu11", *flags, source, *LINK)
    assert run(program) == source.with_suffix(".expected").read_text()


@programs("*.m")
def test_objective_c(source: Path, tmp_path: Path) -> None:
    need_objective_c()
    program = build(tmp_path / "program", "gcc", "-std=gnu11", "-O2", "-Wno-clobbered", source, *LINK, "-lobjc")
    assert run(program) == source.with_suffix(".expected").read_text()


@cache
def native_output(source: Path) -> str:
    with TemporaryDirectory() as folder:
        return run(build(Path(folder, "native"), GCC, "-std=c++17", *NATIVE, source))


@pytest.mark.parametrize("source", sorted(HERE.glob("like_native/*.cpp")), ids=lambda source: source.stem)
@pytest.mark.parametrize("how", COMPARED.values(), ids=list(COMPARED))
def test_like_native(source: Path, how: tuple[str, ...], tmp_path: Path) -> None:
    expected = native_output(source)
    assert expected
    assert run(build(tmp_path / "emulated", *how, *EMULATED, source)) == expected
