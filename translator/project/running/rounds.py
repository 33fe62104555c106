"""Merges the units' analyses, and repeats them where expanding some uses of macros removes diagnostics."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ...diagnostics import Diagnostic
from ...units import Expansion, Translation, Unit
from ..compilers.setups import Job
from ..errors import has_errors
from .analyser import Analyser
from .schedule import Coverage

Round = tuple[Coverage, Translation]
_Place = TypeVar("_Place", bound=tuple[str, int] | Expansion)


def settle(coverage: Coverage, analyser: Analyser) -> Round:
    first = analyser.merge(coverage.analyses)
    expansions = _agreed_expansions(coverage, first, analyser)
    while expansions:
        analysed, translation = _again(coverage, expansions, analyser)
        before, after = (*coverage.diagnostics, *first.diagnostics), (*analysed.diagnostics, *translation.diagnostics)
        # An expansion spoils the text, so it stays only if it helps.
        helpful = [each for each in expansions if _weight(after, each) < max(_weight(before, each), (0, 1))]
        if has_errors(tuple(analysed.diagnostics)) or (has_errors(after) and not has_errors(before)):
            break
        if helpful == expansions:
            return analysed, translation
        expansions = helpful
    return coverage, first


def _agreed_expansions(coverage: Coverage, first: Translation, analyser: Analyser) -> list[Expansion]:
    jobs = [
        replace(job, unit=replace(job.unit, macro_uses=uses)) for job, uses in _by_reader(coverage, first.macro_uses)
    ]
    proposed: dict[tuple[str, int], set[Expansion]] = defaultdict(set)
    for analysis in analyser.analyse(jobs):
        for each in analysis.result.expansions:
            proposed[each.path, each.start].add(each)
    return sorted(each for ways in proposed.values() for each in ways if len(ways) == 1 and each.text is not None)


def _again(coverage: Coverage, expansions: list[Expansion], analyser: Analyser) -> Round:
    readers = _by_reader(coverage, expansions)
    jobs = {job.unit: replace(job, unit=replace(job.unit, expansions=own)) for job, own in readers}
    return analyse_again(coverage, jobs, analyser)


def _by_reader(coverage: Coverage, places: Sequence[_Place]) -> Iterator[tuple[Job, tuple[_Place, ...]]]:
    """Each job whose unit reads the file of some of these places, with those."""
    for job, analysis in coverage.analyses:
        files = {job.unit.path, *analysis.result.files}
        if own := tuple(each for each in places if each[0] in files):
            yield job, own


def analyse_again(coverage: Coverage, jobs: dict[Unit, Job], analyser: Analyser) -> Round:
    """With those jobs in place of those units."""
    renewed = dict(zip(jobs, zip(jobs.values(), analyser.analyse(list(jobs.values())), strict=True), strict=True))
    of_units = {each for _, analysis in coverage.analyses for each in analysis.result.diagnostics}
    again = Coverage(diagnostics=[each for each in coverage.diagnostics if each not in of_units])
    for job, analysis in coverage.analyses:
        again.accept(*renewed.get(job.unit, (job, analysis)))
    return again, analyser.merge(again.analyses)


def _weight(diagnostics: Iterable[Diagnostic], expansion: Expansion) -> tuple[int, int]:
    """How many errors, and how many diagnostics, there are on its lines."""
    lines = range(expansion.first_line, expansion.last_line + 1)
    found = [each for each in diagnostics if each.path == expansion.path and each.line in lines]
    return sum(each.severity == "error" for each in found), len({(each.code, each.column) for each in found})
