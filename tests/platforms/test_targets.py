"""On each target, a translated program prints what the host's native build prints.

A sample runs by default. `--full-matrix` runs every program here on every target, at -O0 and -O2.
`--toolchain` adds a compiler whose programs run on this machine.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytest

from .targets import HOST, PROGRAMS, TARGETS, Target, run

pytestmark = pytest.mark.usefixtures("run_cache")

SAMPLE = {
    "language": list(TARGETS),
    "library_throws": ["libcxx", "cortex-m4"],
    "threads": ["libcxx", "mingw"],
    "smart_pointers": ["emscripten"],
    "json_errors": [],
}
UNWINDER = re.compile(r"\b(_Unwind_RaiseException|_Unwind_Resume|__gnu_unwind_\w+|__cxa_demangle)\b")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    is_full = metafunc.config.getoption("--full-matrix")
    rows = [
        pytest.param(PROGRAMS / f"{program}.cpp", target, level, id=f"{program}-{name}{level}")
        for program, sampled in SAMPLE.items()
        for name, target in TARGETS.items()
        for level in (("-O0", "-O2") if is_full else ("-O2" if program == "language" else "-O0",))
        if (is_full or name in sampled) and (target.has_threads or program != "threads")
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
    assert natively(source)[-1] == "succeeded"
    if target.compiler == "arm-none-eabi-g++":
        assert UNWINDER.findall(run("arm-none-eabi-nm", program)) == []
