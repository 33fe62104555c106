"""Judges many programs, translating them in batches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .bundles import Bundle, kind_of
from .program import Program
from .shrink import shrink
from .tools import COMPILERS, DIALECTS, FLAGS, Setup, translate, write_files
from .tree import Node
from .verdicts import Outcome, Verdict, judge, judge_native


@dataclass(frozen=True)
class Trial:
    program: Program
    setup: Setup
    native_only: bool = False

    def fails(self, outcome: Outcome) -> bool:
        if self.native_only and outcome.verdict is Verdict.ORACLE_WRONG:
            return True  # Without dethrow, that is the fault being looked for.
        return outcome.verdict.fails and not (self.setup.classic and outcome.verdict.was_announced)


def setup_for(seed: int, dialect: str | None = None, compiler: str | None = None, flags: str | None = None) -> Setup:
    """Any twelve seeds in a row meet every combination of what is not given."""
    return Setup(
        dialect or DIALECTS[seed // 2 % 2], compiler or COMPILERS[seed % 2], FLAGS[seed % 3] if flags is None else flags
    )


def screen(trials: Sequence[Trial], jobs: int, size: int) -> Iterator[tuple[Trial, Outcome]]:
    """The same as `judge_all`, for less."""
    kinds = defaultdict(list)
    for trial in trials:
        kinds[trial.setup, kind_of(trial.program)].append(trial)

    def judge_group(group: list[Trial]) -> list[tuple[Trial, Outcome]]:
        known = Bundle([trial.program for trial in group], group[0].setup).outcomes()
        alone = judge_all([trial for trial in group if trial.program not in known], jobs=1)
        return [*((trial, known[trial.program]) for trial in group if trial.program in known), *alone]

    groups = [kind[start : start + size] for kind in kinds.values() for start in range(0, len(kind), size)]
    with ThreadPoolExecutor(jobs) as pool:
        for results in pool.map(judge_group, groups):
            yield from results


def judge_all(trials: Sequence[Trial], jobs: int) -> Iterator[tuple[Trial, Outcome]]:
    batches = defaultdict(list)
    for trial in trials:
        batches[trial.program.standard, *trial.setup.mode, trial.native_only].append(trial)
    for batch in batches.values():
        yield from zip(batch, judge_batch(batch, jobs), strict=True)


def judge_batch(batch: Sequence[Trial], jobs: int) -> Iterator[Outcome]:
    first = batch[0]
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        if first.native_only:
            yield from pool.map(lambda trial: judge_native(trial.program, trial.setup), batch)
            return
        translated = translate([trial.program for trial in batch], first.setup, Path(scratch))
        yield from pool.map(lambda trial: judge(trial.program, trial.setup, translated[trial.program]), batch)


def shrunk(trial: Trial, outcome: Outcome, seconds: float) -> tuple[Trial, Outcome]:
    smallest = trial, outcome

    def still_fails(tree: Node) -> bool:
        nonlocal smallest
        smaller = replace(trial, program=replace(trial.program, tree=tree))
        (result,) = judge_batch([smaller], jobs=1)
        if result.symptom() != outcome.symptom():
            return False
        smallest = smaller, result
        return True

    shrink(trial.program.tree, still_fails, seconds)
    return smallest


def save(trial: Trial, outcome: Outcome, folder: Path) -> None:
    notes = (str(trial.setup), f"{outcome.verdict.value}: {outcome.detail}", *outcome.warnings)
    write_files({**trial.program.files(), "verdict.txt": "".join(f"{note}\n" for note in notes)}, folder)
