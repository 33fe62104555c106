"""Makes the parser take the branches that the real compiler builds, where they could need a cleanup.

The parse has the compiler's macros. But __has_builtin and its kin answer as Clang does, and a file that does not parse
under GCC's macros is parsed under Clang's.
"""

import functools
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...diagnostics import Code, Diagnostic
from ...units import Translation, Unit
from ..compilers.commands import Command, Commands
from ..compilers.flags import environment_without_folders
from ..compilers.line_markers import AS_NATIVE, stretches
from ..errors import has_errors
from .analyser import Analyser
from .cache import Cache, key_of
from .rounds import analyse_again
from .schedule import Coverage

Lines = frozenset[tuple[str, int]]

NOT_PARSED = Code(
    "DT024",
    "warning",
    "your compiler builds this branch, but the parser cannot read it, so a throw may skip its objects",
    "move what only your compiler accepts out of the branch, or the objects",
)


@dataclass(frozen=True)
class BuiltLines:
    lines: Lines


def follow_compiler(
    coverage: Coverage, translation: Translation, commands: Commands, analyser: Analyser, cache: Cache
) -> tuple[Coverage, Translation, list[Diagnostic]]:
    missed = _missed(coverage, translation, commands, cache)
    jobs = {
        job.unit: replace(job, unit=replace(job.unit, built_lines=tuple(sorted(missed[job.unit]))))
        for job, _ in coverage.analyses
        if missed.get(job.unit)
    }
    parsing = zip(jobs.items(), analyser.analyse(list(jobs.values())), strict=True)
    if jobs := {unit: job for (unit, job), analysis in parsing if not has_errors(analysis.result.diagnostics)}:
        coverage, translation = analyse_again(coverage, jobs, analyser)
        missed = _missed(coverage, translation, commands, cache)
    firsts = dict(sorted(frozenset().union(*missed.values()), reverse=True))
    return coverage, translation, [NOT_PARSED.at(path, line) for path, line in firsts.items()]


def _missed(coverage: Coverage, translation: Translation, commands: Commands, cache: Cache) -> dict[Unit, Lines]:
    missed, unparsed = {}, translation.unparsed_lines
    for job, analysis in coverage.analyses:
        paths = unparsed.keys() & analysis.result.files
        if paths and not job.is_optional:
            doubtful = frozenset((path, line) for path in paths for line in unparsed[path])
            key, source = key_of(analysis.stamp, sorted(doubtful)), job.unit.path
            if (known := cache.load(BuiltLines, key)) is None:
                built = (each for command in commands.of(source) for each in _built(command, source, paths))
                cache.store(key, known := BuiltLines(doubtful.intersection(built)))
            missed[job.unit] = known.lines
    return missed


def _built(command: Command, source: str, paths: set[str]) -> Iterator[tuple[str, int]]:
    """The lines of those files of which the compiler's preprocessor leaves anything."""
    flags = command.flags
    words = [*command.compiler, *flags.toolchain, *(word for word in flags.preprocessor if word != "-Xclang")]
    words += (word for folder in flags.search for word in (folder.option, folder.path))
    words += [*AS_NATIVE, "-w", "-E", "-dD", "-xc++", source]
    environment = environment_without_folders()
    done = subprocess.run(words, cwd=command.directory, stdin=subprocess.DEVNULL, capture_output=True, env=environment)
    real_path = functools.cache(lambda name: os.path.realpath(os.path.join(command.directory, name)))
    for stretch in stretches(done.stdout):
        if (path := real_path(stretch.name)) in paths:
            lines = enumerate(stretch.text.split(b"\n"), stretch.line)
            yield from ((path, number) for number, line in lines if line.strip())
