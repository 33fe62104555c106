import os
from collections.abc import Iterator
from pathlib import Path

import pytest

pytest.register_assert_rewrite("comparison")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--full-matrix", action="store_true", help="run every case and library in every configuration")
    parser.addoption("--toolchain", action="append", default=[], help="a compiler and its flags, for tests/platforms")
    parser.addoption("--every-library", action="store_true", help="also run the libraries that CI has no time for")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if not config.getoption("--full-matrix"):
        config.hook.pytest_deselected(items=[each for each in items if each.get_closest_marker("full_matrix")])
        items[:] = [each for each in items if not each.get_closest_marker("full_matrix")]


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    return True if collection_path.name == "test_googletest.py" and not config.getoption("--every-library") else None


@pytest.fixture(scope="session")
def cache_of_this_run(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """All workers share it, so that the standard library is read once for each compiler and standard."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "dethrow-cache"


@pytest.fixture(scope="module")
def run_cache(cache_of_this_run: Path) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DETHROW_CACHE", str(cache_of_this_run))
        yield
