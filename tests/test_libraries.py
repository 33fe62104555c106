"""Real libraries, translated unedited, report their errors as they do natively and leak nothing."""

from pathlib import Path

import pytest
from comparison import Trial
from matrix import CLANG, GCC, Configuration, parametrize

pytestmark = pytest.mark.usefixtures("run_cache")

DRIVERS = sorted(Path(__file__).parent.glob("libraries/*.cpp"))
# Optimising these takes the compiler far longer than anything else, so most of that is left to --full-matrix.
CONFIGURATIONS = {
    "boost": Configuration("odf", GCC, "O0"),
    "catch2": Configuration("tcu", GCC, "O0"),
    "cli11": Configuration("odf", CLANG, "O0"),
    "cxxopts": Configuration("odf", GCC, "O0"),
    "doctest": Configuration("tcu", CLANG, "O0"),
    "fmt": Configuration("tcu", CLANG, "O0"),
    "nlohmann_json": Configuration("tcu", GCC, "O0"),
    "rapidxml": Configuration("odf", GCC, "sanitized"),
    "tclap": Configuration("tcu", GCC, "O2"),
    "toml11": Configuration("odf", CLANG, "O0"),
    "yaml_cpp": Configuration("odf", GCC, "O2"),
}


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    parametrize(metafunc, {driver: [CONFIGURATIONS[driver.stem]] for driver in DRIVERS})


def test_library(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    assert Trial(case, configuration, tmp_path).assert_same_behaviour()[-2:] == ["live allocations: 0\n", "exit 0"]
