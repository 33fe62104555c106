"""Finds code that the real compiler builds, although the parser left it out.

The parse has the compiler's macros. But __has_builtin and its kin answer as Clang does, and a file that does not parse
under GCC's macros is parsed under Clang's.
"""

import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...diagnostics import Code, Diagnostic
from ..running.analyser import Analysis
from ..running.cache import Cache, key_of
from .commands import Command, Commands
from .flags import environment_without_folders
from .line_markers import AS_NATIVE, stretches
from .setups import Job

NOT_PARSED = Code(
    "DT024",
    "warning",
    "your compiler builds this branch, but the parser took another, so a throw may skip its objects",
    "the parser answers __has_builtin, __has_attribute and __has_feature as Clang does; "
    "test a macro instead, or move the objects out of the branch",
)


@dataclass(frozen=True)
class BuiltLines:
    lines: frozenset[tuple[str, int]]


def built_but_not_parsed(
    unparsed: Mapping[str, frozenset[int]], analyses: Sequence[tuple[Job, Analysis]], commands: Commands, cache: Cache
) -> list[Diagnostic]:
    """`unparsed` has each file's lines that no parse has seen, and that could need a cleanup."""
    built: set[tuple[str, int]] = set()
    for job, analysis in analyses:
        doubtful = {(path, line) for path in unparsed.keys() & analysis.result.files for line in unparsed[path]}
        if doubtful and not job.is_optional:
            key = key_of(analysis.stamp, sorted(doubtful))
            if (known := cache.load(BuiltLines, key)) is None:
                paths = {path for path, _ in doubtful}
                seen = (
                    each for command in commands.of(job.unit.path) for each in _built(command, job.unit.path, paths)
                )
                cache.store(key, known := BuiltLines(frozenset(doubtful.intersection(seen))))
            built |= known.lines
    firsts = dict(sorted(built, reverse=True))
    return [NOT_PARSED.at(path, line) for path, line in firsts.items()]


def _built(command: Command, source: str, paths: set[str]) -> Iterator[tuple[str, int]]:
    """The lines of those files of which the compiler's preprocessor leaves anything."""
    flags = command.flags
    words = [*command.compiler, *flags.toolchain, *(word for word in flags.preprocessor if word != "-Xclang")]
    words += (word for folder in flags.search for word in (folder.option, folder.path))
    words += [*AS_NATIVE, "-w", "-E", "-xc++", source]
    environment = environment_without_folders()
    done = subprocess.run(words, cwd=command.directory, stdin=subprocess.DEVNULL, capture_output=True, env=environment)
    for stretch in stretches(done.stdout):
        if (path := os.path.realpath(os.path.join(command.directory, stretch.name))) in paths:
            lines = enumerate(stretch.text.split(b"\n"), stretch.line)
            yield from ((path, number) for number, line in lines if line.strip())
