"""Judges many programs, translating them in batches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .program import Program
from .shrink import shrink
from .tools import COMPILERS, DIALECTS, FLAGS, Setup, translate
from .tree import Node
from .verdicts import Outcome, judge, judge_native


@dataclass(frozen=True)
class Trial:
    program: Program
    setup: Setup
    native_only: bool = False

    @property
    def file_name(self) -> str:
        return f"seed_{self.program.seed}.cpp"


def setup_for(seed: int, dialect: str | None = None, compiler: str | None = None, flags: str | None = None) -> Setup:
    """Any twelve seeds in a row meet every combination of what is not given."""
    return Setup(
        dialect or DIALECTS[seed // 2 % 2], compiler or COMPILERS[seed % 2], FLAGS[seed % 3] if flags is None else flags
    )


def judge_all(trials: Sequence[Trial], jobs: int) -> Iterator[tuple[Trial, Outcome]]:
    batches = defaultdict(list)
    for trial in trials:
        batches[trial.program.standard, trial.setup.dialect, trial.setup.compiler, trial.native_only].append(trial)
    for batch in batches.values():
        yield from zip(batch, judge_batch(batch, jobs), strict=True)


def judge_batch(batch: Sequence[Trial], jobs: int) -> Iterator[Outcome]:
    first = batch[0]
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        if first.native_only:
            yield from pool.map(lambda trial: judge_native(trial.program, trial.setup), batch)
            return
        sources = {trial.file_name: trial.program.source() for trial in batch}
        translated = translate(sources, first.program.standard, first.setup, Path(scratch))
        yield from pool.map(lambda trial: judge(trial.program, trial.setup, translated[trial.file_name]), batch)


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


def save(trial: Trial, outcome: Outcome, path: Path) -> None:
    """The notes go last, so the line numbers in them hold."""
    notes = (str(trial.setup), f"{outcome.verdict.value}: {outcome.detail}", *outcome.warnings)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(trial.program.source() + "".join(f"// {note}\n" for note in notes))
