"""A seeded handful of generated programs do what their native builds do."""

import shutil

import pytest

from .campaign import Trial, judge_all, setup_for
from .program import generate
from .verdicts import Verdict


@pytest.mark.parametrize("seed", range(12))
def test_translation_matches_the_native_build(seed: int) -> None:
    setup = setup_for(seed)
    if not shutil.which(setup.compiler):
        pytest.skip(f"{setup.compiler} is not installed")
    ((_, outcome),) = judge_all([Trial(generate(seed), setup)], jobs=1)
    assert outcome.verdict in (Verdict.SAME, Verdict.SAME_WARNED), (
        f"{outcome.detail}\nreproduce with: python -m tests.fuzz --count 1 --seed {seed}"
    )
