"""A seeded handful of generated programs do what their native builds do."""

import shutil

import pytest
from comparison import require

from .campaign import Trial, judge_all, setup_for
from .program import generate
from .verdicts import Verdict

# About half of all seeds hold a form that draws a warning. These do not, and cover both compilers and dialects.
SEEDS = [5003, 5019, 5025, 5030, 5047, 5048, 5065, 5090, 5100, 5108, 5129, 5144]


@pytest.mark.parametrize("seed", SEEDS)
def test_translation_matches_the_native_build(seed: int) -> None:
    setup = setup_for(seed)
    require(shutil.which(setup.compiler), setup.compiler)
    ((_, outcome),) = judge_all([Trial(generate(seed), setup)], jobs=1)
    assert outcome.verdict is Verdict.SAME, (
        f"{outcome.detail}\nreproduce with: python -m tests.fuzz --count 1 --seed {seed}"
    )
