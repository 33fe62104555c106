"""Real libraries, translated unedited, report their errors as they do natively and leak nothing."""

from itertools import cycle
from pathlib import Path

import pytest
from comparison import Trial
from matrix import CLANG, GCC, Configuration, parametrize

pytestmark = pytest.mark.usefixtures("run_cache")

DRIVERS = sorted(Path(__file__).parent.glob("libraries/*.cpp"))
# Optimising these takes the compiler far longer than anything else, so most of that is left to --full-matrix.
ROTATION = [
    Configuration("odf", GCC, "O0"),
    Configuration("tcu", CLANG, "O0"),
    Configuration("tcu", GCC, "O0"),
    Configuration("odf", GCC, "sanitized"),
    Configuration("tcu", GCC, "O2"),
    Configuration("odf", CLANG, "O0"),
]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    parametrize(metafunc, {driver: [each] for driver, each in zip(DRIVERS, cycle(ROTATION))})


def test_library(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    assert Trial(case, configuration, tmp_path).assert_same_behaviour()[-2:] == ["live allocations: 0\n", "exit 0"]
