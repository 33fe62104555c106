"""Branches that the preprocessor left out, which a converted tree may be built with one day."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..analysis.origins import Origin
from ..diagnostics import Diagnostic
from ..rules import codes
from ..rules.site import Workspace
from ..syntax.conditionals import chains_around
from ..syntax.source import CONDITIONALS, Directive, Source
from ..syntax.tokens import Run, Span
from .model import Findings
from .unparsed import UnparsedCode, statements

_GAP = 5  # Statements this few lines apart are listed as one range.
_QUESTION = re.compile(rb"__has_(?!include)\w+")


def _conditions(source: Source, run: Run) -> list[Directive]:
    """The directives, from the #if on, that decided against this branch."""
    found: list[Directive] = []
    depth = 0
    before = bisect_left(source.directives, run.tokens[0].start, key=lambda each: each.start)
    earlier = (source.directives[index] for index in reversed(range(before)))
    for directive in (each for each in earlier if each.name in CONDITIONALS):
        opens = directive.name.startswith(b"if")
        if depth == 0 and directive.name != b"endif":
            found.append(directive)
            if opens:
                break
        else:
            depth += (directive.name == b"endif") - opens
    return found


def branches_with_code(workspace: Workspace, paths: Iterable[str]) -> Iterator[tuple[Source, Run, list[Directive]]]:
    for path in paths:
        source = workspace.program.source(path) if workspace.program.skipped[path] else None
        for run in source.inactive if source else ():
            conditions = _conditions(source, run) if source and any(statements(run)) else []
            if source and conditions and [token.text for token in conditions[0].operands] != [b"0"]:
                yield source, run, conditions


def note_inactive(workspace: Workspace) -> None:
    """A library's lines draw no DT210, but the real compiler is asked whether it builds them."""
    inactive, trees = workspace.findings.inactive_lines, workspace.findings.tree_files
    libraries = (path for path in workspace.program.times_read if workspace.origins(path) is Origin.LIBRARY)
    # The reading of the standard library alone has no tree, and no say in these.
    paths = {*trees, *libraries} if trees else trees
    inactive.update((path, set()) for path in paths)
    code = UnparsedCode(workspace)
    for source, run, _ in branches_with_code(workspace, paths):
        doubtful = (each for each in statements(run) if code.could_need_cleanup(source, each))
        inactive[source.path].update(source.line_and_column(each[-1].start)[0] for each in doubtful)
    for source in (workspace.program.source(path) for path in paths if workspace.program.skipped[path]):
        for macro in (each for each in source.macros if not each.body.active and code.could_make_object(each)):
            line = source.line_and_column(source.start_of(macro))[0]
            if any(_asks_compiler(workspace, each) for chain in chains_around(source, line) for each in chain):
                inactive[source.path].add(line)


def _asks_compiler(workspace: Workspace, condition: Directive) -> bool:
    """The parser answers such a question for itself."""
    operands = condition.operands
    reached = workspace.program.macros.reached_from(Span(operands[0], operands[-1])) if operands else ()
    return any(_QUESTION.fullmatch(each.text) for each in reached)


def unparsed_lines(units: Sequence[Findings]) -> dict[str, frozenset[int]]:
    """For each file that has any, the statements that no parse has seen, and that could need a cleanup."""
    unseen: dict[str, set[int]] = {}
    for unit in units:
        for path, lines in unit.inactive_lines.items():
            unseen[path] = unseen[path] & lines if path in unseen else lines
    return {path: frozenset(lines) for path, lines in unseen.items() if lines}


def report_inactive(units: Sequence[Findings]) -> list[Diagnostic]:
    trees = {path for unit in units for path in unit.tree_files}
    unseen = defaultdict(set, {path: set(lines) for path, lines in unparsed_lines(units).items()})
    for path, line in (each for unit in units for each in unit.varying_lines):
        unseen[path].add(line)
    reported = ((path, sorted(lines)) for path, lines in unseen.items() if path in trees)
    return [codes.INACTIVE.at(path, lines[0], lines=_ranges(lines)) for path, lines in reported]


def _ranges(lines: list[int]) -> str:
    starts = [line for before, line in pairwise([-_GAP, *lines]) if line - before > _GAP]
    ends = [line for line, after in pairwise([*lines, lines[-1] + _GAP + 1]) if after - line > _GAP]
    ranges = (str(start) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=True))
    return f"line{'s' * (len(lines) > 1)} {', '.join(ranges)}"
