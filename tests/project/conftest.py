from pathlib import Path

import pytest

pytest.register_assert_rewrite("workspace")

from workspace import Workspace  # noqa: E402


@pytest.fixture
def space(tmp_path: Path, cache_of_this_run: Path, monkeypatch: pytest.MonkeyPatch) -> Workspace:
    monkeypatch.setenv("DETHROW_CACHE", str(cache_of_this_run))
    # These tests start dethrow hundreds of times, and it should be compiled only once.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.chdir(tmp_path)
    return Workspace(tmp_path.resolve())
