"""What is measured."""

from dataclasses import dataclass

from .builds import FAST, TERMINATING, Recipe


@dataclass(frozen=True)
class Cost:
    """Of one iteration."""

    ns: float
    instructions: float | None


@dataclass(frozen=True)
class Workload:
    name: str
    program: str
    argument: str
    has_expected: bool = False
    # Iterations for the checksum and the instruction count: whole rounds of the workload's inputs.
    counted: int = 120
    recipe: Recipe = FAST


@dataclass(frozen=True)
class Comparison:
    workload: Workload
    native: Cost
    translated: Cost
    expected: Cost | None

    @property
    def speedup(self) -> float:
        return self.native.ns / self.translated.ns

    @property
    def over_expected(self) -> float | None:
        return self.translated.ns / self.expected.ns if self.expected else None


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str


_TERMINATING = Recipe(translation=TERMINATING)
WORKLOADS = (
    Workload("throw_mixed_10", "everyday", "throw_mixed_10"),
    Workload("throw_mixed_100", "everyday", "throw_mixed_100"),
    Workload("throw_at", "everyday", "throw_at"),
    Workload("throw_stoi", "everyday", "throw_stoi"),
    Workload("throw_depth_1", "micro", "throw_depth_1", has_expected=True),
    Workload("throw_depth_10", "micro", "throw_depth_10", has_expected=True),
    Workload("throw_depth_100", "micro", "throw_depth_100", has_expected=True),
    Workload("no_throw_depth_100", "micro", "no_throw_depth_100", has_expected=True),
    Workload("no_throw_records", "everyday", "no_throw_records"),
    Workload("try_entry", "micro", "try_entry", counted=12000),
    Workload("cast_down", "micro", "cast_down", counted=12000),
    Workload("cast_cross", "micro", "cast_cross", counted=12000),
    Workload("cast_fail", "micro", "cast_fail", counted=12000),
    Workload("json_valid", "json", "valid", counted=24),
    Workload("json_invalid", "json", "invalid"),
    Workload("terminating_records", "everyday", "no_throw_records", recipe=_TERMINATING),
    Workload("terminating_json_valid", "json", "valid", counted=24, recipe=_TERMINATING),
)
