"""The first seeds, whatever they hold, do what their native builds do or draw a warning."""

import shutil

import pytest
from comparison import require

from .campaign import Trial, judge_all, setup_for
from .program import generate
from .verdicts import Verdict

pytestmark = pytest.mark.usefixtures("run_cache")


@pytest.mark.parametrize("seed", range(6))
def test_translation_matches_the_native_build(seed: int) -> None:
    setup = setup_for(seed)
    require(shutil.which(setup.compiler), setup.compiler)
    ((_, outcome),) = judge_all([Trial(generate(seed), setup)], jobs=1)
    assert not outcome.verdict.fails or outcome.verdict is Verdict.WARNED, (
        f"{outcome.detail}\nreproduce with: python -m tests.fuzz --count 1 --seed {seed}"
    )
