"""Every program in cases/ does the same translated as it does natively."""

import re
from pathlib import Path

import pytest
from comparison import Trial
from matrix import Configuration, parametrize, rotation, turn_of

pytestmark = pytest.mark.usefixtures("run_cache")

CASES = sorted(Path(__file__).parent.glob("cases/*/*.cpp"))


def usual(case: Path) -> list[Configuration]:
    """One configuration. A case that names a compiler is about that one's optimizer."""
    first, second = rotation(case)
    if compiler := re.search(rb"^// compiler: (\S+)", case.read_bytes(), re.M):
        return [Configuration(first.dialect, compiler[1].decode(), "O2")]
    return [second if turn_of(case) // 10 % 2 and second.runtime != "native" else first]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if metafunc.function is test_behaviour:
        parametrize(metafunc, {case: usual(case) for case in CASES})
    else:
        parametrize(metafunc, {case: rotation(case)[:1] if turn_of(case) % 6 == 0 else [] for case in CASES})


def test_behaviour(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    Trial(case, configuration, tmp_path).assert_same_behaviour()


def test_output_can_be_maintained(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    trial = Trial(case, configuration, tmp_path)
    trial.translate(trial.tree, trial.out)
    trial.assert_same_line_count()
    trial.assert_no_new_warning()
    trial.assert_translating_again_changes_nothing()
