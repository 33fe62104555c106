"""With each allocation failing in turn, real code leaks, or terminates, only where its native build does."""

from pathlib import Path

import pytest
from comparison import Trial
from matrix import GCC, Configuration, rarely

pytestmark = pytest.mark.usefixtures("run_cache")


@pytest.mark.parametrize("name", ["standard_library", rarely("nlohmann_json")])
def test_sweep(name: str, tmp_path: Path) -> None:
    # An optimizer may remove an allocation from one build and not from the other.
    trial = Trial(Path(__file__).parent / f"sweeps/{name}.cpp", Configuration("odf", GCC, "O0"), tmp_path)
    assert " clean" in trial.assert_same_behaviour()[0]
