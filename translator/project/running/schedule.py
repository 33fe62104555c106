"""Analyses a tree: its sources first, then the headers that those did not reach."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...diagnostics import Code, Diagnostic
from ...targets import sketches
from ..compilers.commands import Commands
from ..compilers.setups import Job, Setups
from ..errors import Refusal, has_errors
from ..limits import is_too_large, refuse_large_sources
from ..paths import unique
from ..settings import Settings
from ..tree import HEADER_SUFFIXES, SOURCE_SUFFIXES, Tree
from .analyser import Analyser, Analysis

NOT_TEXT = Code(
    "DT005",
    "error",
    "this is not C++ source: it is binary, or saved as UTF-16",
    "save it as UTF-8, or have it copied as it is with --exclude",
)
COPIED = Code(
    "DT006",
    "warning",
    "this `{keyword}` is not translated: no source file includes this file, and {reason}",
    "if the program uses the file, translate a source that includes it, with the flags that it needs",
)

_COMMENT_OR_LITERAL = rb"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_KEYWORD = re.compile(_COMMENT_OR_LITERAL + rb"|\b(throw|try|catch|dynamic_cast|typeid)\b", re.DOTALL)
# Code that needs scaffolding has a body; the rest can only need a keyword or a feature test rewritten.
_MAY_CHANGE = re.compile(rb"[{]|throw|catch|dynamic_cast|typeid|new|(?i:exceptions|rtti)")


@dataclass
class Coverage:
    analyses: list[tuple[Job, Analysis]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    reached: set[str] = field(default_factory=set)

    def accept(self, job: Job, analysis: Analysis) -> None:
        self.analyses.append((job, analysis))
        self.diagnostics += analysis.result.diagnostics
        self.reached.update([job.unit.path, *analysis.result.files])


def analyse_tree(tree: Tree, commands: Commands, setups: Setups, analyser: Analyser, settings: Settings) -> Coverage:
    sources, spare = _classify(tree, commands, settings)
    refuse_large_sources(unique(_surely_read(tree, sources, spare, analyser)))
    if binaries := [NOT_TEXT.at(tree.files[place]) for place in sources if _is_binary(tree.files[place])]:
        raise Refusal(*binaries)
    jobs = [
        setups.job(place, command, is_optional=False) for place in sources for command in commands.of(tree.files[place])
    ]
    coverage = Coverage()
    for job, analysis in zip(jobs, analyser.analyse(jobs), strict=True):
        coverage.accept(job, analysis)
    if has_errors(tuple(coverage.diagnostics)):
        raise Refusal(*coverage.diagnostics)

    pending = {tree.files[place]: place for place in spare if _may_change(tree.files[place], coverage)}
    reasons = {} if settings.unreached_headers else dict.fromkeys(pending, "unreached headers are only copied")
    while pending := {path: at for path, at in pending.items() if path not in coverage.reached and path not in reasons}:
        wave = _outermost(pending, analyser)
        jobs = [setups.job(pending[path], commands.of(path)[0], is_optional=True) for path in wave]
        for job, analysis in zip(jobs, analyser.analyse(jobs, later=len(pending) - len(wave)), strict=True):
            error = next((found for found in analysis.result.diagnostics if found.severity == "error"), None)
            if error is None:
                coverage.accept(job, analysis)
            else:
                where = f"{os.path.basename(error.path)}:{error.line}"
                reasons[job.unit.path] = f"alone it has an error ({where}: {error.message})"
    for path in reasons.keys() - coverage.reached:
        coverage.diagnostics += _first_keyword(path, reasons[path])
    return coverage


def _classify(tree: Tree, commands: Commands, settings: Settings) -> tuple[list[str], list[str]]:
    """The places of the files that must parse, and of those that are parsed if nothing reaches them."""
    sources: list[str] = []
    spare: list[str] = []
    for place, path in tree.files.items():
        if settings.excludes(place):
            continue
        is_source = place.endswith(SOURCE_SUFFIXES) or sketches.ends_sketch(path)
        is_header = place.endswith(HEADER_SUFFIXES)
        is_compiled = path in tree.compiled or (is_source and (commands.lists(path) or not commands.has_database))
        if is_compiled or (path in tree.named and (is_source or is_header)):
            sources.append(place)
        elif is_source or is_header or place.endswith(sketches.SUFFIX):
            spare.append(place)
    return sources, spare


def _surely_read(tree: Tree, sources: list[str], spare: list[str], analyser: Analyser) -> Iterator[str]:
    """The sources, and any file past the limit that an #include seems to name."""
    yield from (tree.files[place] for place in sources)
    if large := [path for path in tree.files.values() if is_too_large(path)]:
        includers = (tree.files[place] for place in (*sources, *spare))
        names = {os.path.basename(name) for path in includers for name in analyser.disk.names_included_by(path)}
        yield from (path for path in large if os.path.basename(path) in names)


def _is_binary(path: str) -> bool:
    with open(path, "rb") as file:
        return b"\0" in file.read(8000)


def _may_change(path: str, coverage: Coverage) -> bool:
    if path in coverage.reached or _is_binary(path) or is_too_large(path):
        return False
    text = Path(path).read_bytes()
    # A header of nothing but #include lines is the context in which its parts parse.
    return b"include" in text or _MAY_CHANGE.search(text) is not None


def _outermost(paths: Iterable[str], analyser: Analyser) -> list[str]:
    """Those that none of the others seems to include. Parsing them first spares parsing the rest."""
    paths = list(paths)
    included = {
        name
        for path in paths
        for name in map(os.path.basename, analyser.disk.names_included_by(path))
        if name != os.path.basename(path)
    }
    return [path for path in paths if os.path.basename(path) not in included] or paths[:1]


def _first_keyword(path: str, reason: str) -> Iterator[Diagnostic]:
    text = Path(path).read_bytes()
    found = next((match for match in _KEYWORD.finditer(text) if match.group(1)), None)
    if found is not None:
        line, column = text.count(b"\n", 0, found.start()) + 1, found.start() - text.rfind(b"\n", 0, found.start())
        yield COPIED.at(path, line, column, keyword=found.group(1).decode(), reason=reason)
