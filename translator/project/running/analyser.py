"""Runs the engine, or recalls what it said the last time. The engine is imported only if it has to run."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...units import Style, Translation, Unit, UnitResult
from ..compilers.setups import Job
from ..errors import Refusal, has_errors
from ..paths import is_within_any
from ..settings import Settings
from .cache import Cache, key_of, key_of_folders
from .inputs import Disk, Inputs

Progress = Callable[[int, int], None]
"""Is told how many files have been analysed, and how many are known to need it."""


@dataclass(frozen=True)
class Analysis:
    result: UnitResult
    inputs: Inputs
    stamp: str
    """Tells this analysis from every other."""


@dataclass(frozen=True)
class Merged:
    stamps: tuple[str, ...]
    translation: Translation


class Analyser:
    def __init__(self, settings: Settings, style: Style, cache: Cache, progress: Progress | None) -> None:
        self.disk = Disk()
        self.analysed = 0
        self.recalled = 0
        self.style_key = key_of(style, key_of_folders(map(Path, style.template_folders)))
        self._settings, self._style, self._cache, self._progress = settings, style, cache, progress
        self._started_ns = time.time_ns()

    def analyse(self, jobs: Sequence[Job], *, later: int = 0) -> list[Analysis]:
        """`later` is how many more files may follow."""
        known: dict[Unit, Analysis] = {}
        missing: dict[Unit, Job] = {}
        for job in jobs:
            analysis = self._cache.load(Analysis, self._key(job.unit))
            if analysis is not None and self.disk.still_has(analysis.inputs):
                known[job.unit] = analysis
                self.recalled += 1
            else:
                missing[job.unit] = job
        if missing:
            known |= self._run(missing, self.analysed + len(missing) + later)
        return [known[job.unit] for job in jobs]

    def merge(self, analyses: Sequence[tuple[Job, Analysis]]) -> Translation:
        if not analyses:
            return Translation({}, ())
        key = key_of(*(self._key(job.unit) for job, _ in analyses))
        stamps = tuple(analysis.stamp for _, analysis in analyses)
        merged = self._cache.load(Merged, key)
        if merged is None or merged.stamps != stamps:
            from ... import engine
            from .workers import OUT_OF_MEMORY

            try:
                merged = Merged(stamps, engine.merge([analysis.result for _, analysis in analyses], self._style))
            except MemoryError:
                largest, _ = max(analyses, key=lambda pair: len(pair[1].result.findings))
                raise Refusal(OUT_OF_MEMORY.at(largest.unit.path, cause="")) from None
            self._cache.store(key, merged)
            self._cache.sweep()
        return merged.translation

    def _run(self, jobs: dict[Unit, Job], total: int) -> dict[Unit, Analysis]:
        from .workers import analyse_all

        analyses = {}
        self._report(total)
        settings = self._settings
        for unit, result in analyse_all(list(jobs), self._style, settings.processes, settings.timeout_seconds):
            analyses[unit] = self._remember(jobs[unit], result)
            self.analysed += 1
            self._report(total)
        return analyses

    def _remember(self, job: Job, result: UnitResult) -> Analysis:
        files = {job.unit.path, *result.files, *(opened for opened, _ in result.includes)}
        own_files = [path for path in files if is_within_any(path, job.unit.tree_roots)]
        flags = job.setup.flags
        search = (folder.path for folder in flags.search)
        inputs = self.disk.record(files, own_files, search, job.setup.toolchain.folders, flags.preprocessor)
        analysis = Analysis(result, inputs, os.urandom(8).hex())
        # A file that was saved during the run may not be the one that the parse saw.
        saved = range(self._started_ns, time.time_ns())
        is_settled = all(known and os.stat(path).st_mtime_ns not in saved for path, known in inputs.digests)
        # An error may be cured from outside, by installing a header, so it is looked for afresh.
        if is_settled and result.files and (job.is_optional or not has_errors(result.diagnostics)):
            self._cache.store(self._key(job.unit), analysis)
        return analysis

    def _key(self, unit: Unit) -> str:
        return key_of(unit, self.style_key)

    def _report(self, total: int) -> None:
        if self._progress is not None:
            self._progress(self.analysed, total)
