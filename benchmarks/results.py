"""What is measured, and the targets that it is held to."""

from dataclasses import dataclass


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
    least_speedup: float
    has_expected: bool = False
    most_over_expected: float | None = None
    # Iterations for the checksum and the instruction count: whole rounds of the workload's inputs.
    counted: int = 120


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
    target: str = ""
    met: bool | None = None


WORKLOADS = (
    Workload("throw_depth_1", "micro", "throw_depth_1", 50, has_expected=True),
    Workload("throw_depth_10", "micro", "throw_depth_10", 50, has_expected=True, most_over_expected=3),
    Workload("throw_depth_100", "micro", "throw_depth_100", 50, has_expected=True, most_over_expected=3),
    Workload("no_throw_depth_100", "micro", "no_throw_depth_100", 1 / 1.3, has_expected=True),
    Workload("try_entry", "micro", "try_entry", 1 / 3, counted=12000),
    Workload("cast_down", "micro", "cast_down", 3, counted=12000),
    Workload("cast_cross", "micro", "cast_cross", 3, counted=12000),
    Workload("cast_fail", "micro", "cast_fail", 3, counted=12000),
    Workload("json_valid", "json", "valid", 1 / 1.1, counted=24),
    Workload("json_invalid", "json", "invalid", 2),
)
