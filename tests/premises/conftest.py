"""Each check runs on its own share of the programs, or with --full-matrix on all."""

import zlib
from pathlib import Path

import pytest
from comparison import Trial
from matrix import CLANG, Configuration

TESTS = Path(__file__).parent.parent
CASES, DRIVERS = sorted(TESTS.glob("cases/*/*.cpp")), sorted(TESTS.glob("libraries/*.cpp"))
QUICK_DRIVERS = [each for each in DRIVERS if each.stem in ("mapbox_variant", "picojson", "protozero", "utfcpp")]
SHARES = 24


def pytest_generate_tests(metafunc):
    name = metafunc.function.__name__
    programs = [*CASES, *DRIVERS]
    if not metafunc.config.getoption("--full-matrix"):
        programs = [each for each in CASES if zlib.crc32(f"{name} {each.stem}".encode()) % SHARES == 0]
        programs.append(QUICK_DRIVERS[zlib.crc32(name.encode()) % len(QUICK_DRIVERS)])
    if "allocations" in name:  # A case has no allocator to fail: it throws from points of its own.
        programs = [each for each in programs if each in DRIVERS]
    metafunc.parametrize("case", programs, ids=[f"{each.parent.name}/{each.stem}" for each in programs])


@pytest.fixture
def trial(case, tmp_path, run_cache):
    return Trial(case, Configuration("odf", CLANG, "O0"), tmp_path)
