"""On each target, a translated program prints what the host's native build prints.

A sample runs by default. `--full-matrix` runs every program here on every target, at -O0 and -O2, and
the cases of the three tiers at -O2. `--toolchain` adds a compiler whose programs run on this machine.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytest

from .targets import HERE, HOST, PROGRAMS, TARGETS, Target, run

pytestmark = pytest.mark.usefixtures("run_cache")

SAMPLE = {
    "language": list(TARGETS),
    "library_throws": ["cortex-m4-nano"],
    "threads": ["mingw"],
    "smart_pointers": ["emscripten"],
    "json_errors": [],
}
TIERS = [case for tier in ("core", "exact", "stdlib") for case in sorted((HERE.parent / "cases" / tier).glob("*.cpp"))]
THREADS = re.compile(rb"#include <(thread|future|mutex|pthread\.h)>")
# What newlib's printf lacks.
UNPRINTABLE = {"cortex-m4": rb"%zu", "cortex-m4-nano": rb"%zu|%[\d.]*[fg]"}
UNWINDER = re.compile(r"\b(_Unwind_RaiseException|_Unwind_Resume|__gnu_unwind_\w+|__cxa_demangle)\b")


def can_run(target: Target, source: Path) -> bool:
    """Natively, that is."""
    text = source.read_bytes()
    unprintable = UNPRINTABLE.get(target.name)
    return (target.has_threads or not THREADS.search(text)) and not (unprintable and re.search(unprintable, text))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    is_full = metafunc.config.getoption("--full-matrix")
    rows = [
        pytest.param(PROGRAMS / f"{program}.cpp", target, level, id=f"{program}-{name}{level}")
        for program, sampled in SAMPLE.items()
        for name, target in TARGETS.items()
        for level in (("-O0", "-O2") if is_full else ("-O2" if program == "language" else "-O0",))
        if (is_full or name in sampled) and can_run(target, PROGRAMS / f"{program}.cpp")
    ]
    rows += [
        pytest.param(case, target, "-O2", id=f"{case.stem}-{name}")
        for name, target in TARGETS.items()
        for case in TIERS * is_full
        if can_run(target, case)
    ]
    for command in metafunc.config.getoption("--toolchain"):
        compiler, _, flags = command.partition(" ")
        other = Target(command, compiler, f"-pthread {flags}")
        rows += [pytest.param(PROGRAMS / f"{each}.cpp", other, "-O2", id=f"{each}-toolchain") for each in SAMPLE]
    metafunc.parametrize(("source", "target", "level"), rows)


@pytest.fixture(scope="module")
def natively(tmp_path_factory: pytest.TempPathFactory) -> Callable[[Path], list[str]]:
    return cache(lambda source: HOST.behaviour(HOST.build_natively(source, tmp_path_factory.mktemp("native"))))


def test_like_native(
    source: Path, target: Target, level: str, natively: Callable[[Path], list[str]], tmp_path: Path
) -> None:
    program = target.build(source, tmp_path, level)
    assert target.behaviour(program) == natively(source)
    assert natively(source)[-1] == "succeeded" or source in TIERS
    if target.is_firmware:
        assert UNWINDER.findall(run("arm-none-eabi-nm", program)) == []
