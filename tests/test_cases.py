"""Every program in cases/ does the same translated as it does natively."""

from pathlib import Path

import pytest
from comparison import Trial
from matrix import Configuration, parametrize, rotation, turn_of

pytestmark = pytest.mark.usefixtures("run_cache")

CASES = sorted(Path(__file__).parent.glob("cases/*/*.cpp"))


def usual(case: Path) -> list[Configuration]:
    """Each case of the language holds many, and takes as long as several."""
    return rotation(case)[: 1 if case.parent.name == "language" else 2]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if metafunc.function is test_behaviour:
        parametrize(metafunc, {case: usual(case) for case in CASES})
    else:
        parametrize(metafunc, {case: rotation(case)[:1] if turn_of(case) % 3 == 0 else [] for case in CASES})


def test_behaviour(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    Trial(case, configuration, tmp_path).assert_same_behaviour()


def test_output_can_be_maintained(case: Path, configuration: Configuration, tmp_path: Path) -> None:
    trial = Trial(case, configuration, tmp_path)
    trial.translate(trial.tree, trial.out)
    trial.assert_same_line_count()
    trial.assert_no_new_warning()
    trial.assert_translating_again_changes_nothing()
