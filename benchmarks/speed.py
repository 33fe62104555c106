"""Timing the builds of a workload side by side, and counting their instructions."""

import re
from dataclasses import dataclass
from pathlib import Path

from .builds import Builds
from .processes import BenchmarkError, run
from .results import Comparison, Cost, Figure, Workload

RUN_NS = 5e6
# Both cores must be free for the whole of a run, so there are more of these.
THREADED_RUN_NS, THREADED_RUNS_FACTOR = 10e6, 2


@dataclass(frozen=True)
class Invocation:
    program: Path
    argument: str

    def run(self, iterations: int) -> tuple[float, str]:
        _, ns, checksum = run(self.program, self.argument, iterations).output.split()
        return float(ns), checksum

    def iterations_for(self, duration_ns: float, unit: int) -> int:
        iterations = unit
        while (ns := self.run(iterations)[0]) * iterations < duration_ns / 10:
            iterations *= 4
        return max(1, round(duration_ns / ns / unit)) * unit

    def instructions(self, iterations: int) -> float:
        """The difference between two runs leaves out the start and whatever happens only once."""
        return (self._total_instructions(2 * iterations) - self._total_instructions(iterations)) / iterations

    def _total_instructions(self, iterations: int) -> int:
        profile = self.program.with_suffix(".callgrind")
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", self.program, self.argument, iterations)
        return int(re.findall(r"^summary: (\d+)", profile.read_text(), re.M)[0])


def check_checksums(invocations: list[Invocation], iterations: int) -> None:
    checksums = {invocation.program.name: invocation.run(iterations)[1] for invocation in invocations}
    if len(set(checksums.values())) != 1:
        raise BenchmarkError(f"the checksums of {invocations[0].argument} differ: {checksums}")


def best_times(invocations: list[Invocation], duration_ns: float, unit: int, runs: int) -> list[float]:
    """They take turns, so that a busy moment does not fall on one of them alone."""
    counts = [invocation.iterations_for(duration_ns, unit) for invocation in invocations]
    rounds = [[each.run(count)[0] for each, count in zip(invocations, counts, strict=True)] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def compare(workload: Workload, builds: Builds, runs: int, count_instructions: bool) -> Comparison:
    programs = [builds.native(workload.program), builds.translated(workload.program, workload.recipe)]
    programs += [builds.expected(workload.program)] if workload.has_expected else []
    invocations = [Invocation(program.path, workload.argument) for program in programs]
    check_checksums(invocations, workload.counted)
    native, translated, *expected = (
        Cost(ns, invocation.instructions(workload.counted) if count_instructions else None)
        for invocation, ns in zip(invocations, best_times(invocations, RUN_NS, workload.counted, runs), strict=True)
    )
    return Comparison(workload, native, translated, expected[0] if expected else None)


def two_threads(builds: Builds, runs: int) -> list[Figure]:
    programs = (builds.translated("threads").path, builds.native("threads").path)
    check_checksums([Invocation(program, "2") for program in programs], 1000)
    invocations = [Invocation(program, count) for program in programs for count in "12"]
    one, two, native_one, native_two = best_times(invocations, THREADED_RUN_NS, 100, runs * THREADED_RUNS_FACTOR)
    gain = 2 * one / two
    measured = f"{gain:.2f} times one thread's throughput (native: {2 * native_one / native_two:.2f})"
    return [Figure("Two threads throwing", measured)]


def stack(builds: Builds, runs: int) -> list[Figure]:
    ours, native = (Invocation(each("everyday").path, "stack").run(1)[0] for each in (builds.translated, builds.native))
    return [Figure("Stack for a frame with a try block", f"{ours:.0f} bytes (native: {native:.0f})")]
