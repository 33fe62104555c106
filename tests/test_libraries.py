"""Real libraries, translated unedited, report their errors as they do natively and leak nothing."""

from pathlib import Path

import pytest
from comparison import Trial
from matrix import CLANG, GCC, Configuration, parametrize

pytestmark = pytest.mark.usefixtures("run_cache")

DRIVERS = sorted(Path(__file__).parent.glob("libraries/*.cpp"))
# Optimising these takes the compiler far longer than anything else, so most of that is left to --full-matrix.
USUAL = {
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
SWEPT = Configuration("odf", GCC, "O0")
QUICK = ("csv", "protozero", "rapidxml", "yaml_cpp")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    chosen = [driver for driver in DRIVERS if driver.stem in QUICK or metafunc.config.getoption("--every-library")]
    parametrize(metafunc, {driver: [USUAL.get(driver.stem, SWEPT)] * (driver in chosen) for driver in DRIVERS})


def test_library(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    if configuration.level == "sanitized" and "// host:" in case.read_text():
        pytest.skip("a host that was built without sanitizers cannot load a module that has them")
    assert Trial(case, configuration, tmp_path).assert_same_behaviour()[-2:] == ["live allocations: 0\n", "exit 0"]
