from pathlib import Path

import pytest

pytest.register_assert_rewrite("workspace")

from workspace import Workspace  # noqa: E402


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def space(tmp_path: Path, shared_cache: Path, monkeypatch: pytest.MonkeyPatch) -> Workspace:
    monkeypatch.setenv("DETHROW_CACHE", str(shared_cache))
    # These tests start dethrow hundreds of times, and it should be compiled only once.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.chdir(tmp_path)
    return Workspace(tmp_path.resolve())
