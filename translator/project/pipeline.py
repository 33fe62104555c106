"""From a tree and its commands to the layout of OUT. Writes nothing but the cache."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from ..diagnostics import Code, Diagnostic
from ..units import Style
from .compilers.commands import Commands
from .compilers.setups import Setups
from .compilers.unknown_flags import FLAG_NOT_PARSED
from .errors import Refusal, has_errors
from .output.build_flags import TERMINATE_ON_BAD_ALLOC
from .output.bypasses import find_bypasses
from .output.layout import Layout, lay_out
from .paths import is_within_any
from .running.analyser import Analyser, Progress
from .running.branches import follow_compiler
from .running.cache import open_cache
from .running.rounds import settle
from .running.schedule import Coverage, analyse_tree
from .settings import Settings
from .tree import Tree

MIXED_TOOLCHAINS = Code(
    "DT010",
    "error",
    "this file is built for another target or standard library than {other}",
    "translate the files of each toolchain into an OUT of their own",
)


@dataclass(frozen=True)
class Plan:
    layout: Layout
    changed: dict[str, bytes]
    """The new text of the user's files, by real path."""
    library_files_changed: int
    diagnostics: tuple[Diagnostic, ...]
    analysed: int
    recalled: int
    coverage: Coverage
    """Each parse, and what it read."""


def plan_translation(
    tree: Tree, commands: Commands, settings: Settings, style: Style, progress: Progress | None
) -> Plan:
    """Raises Refusal if there is any error."""
    cache = open_cache()
    analyser = Analyser(settings, style, cache, progress)
    setups = Setups(settings, tree, cache, analyser.style_key)
    coverage = analyse_tree(tree, commands, setups, analyser, settings)
    # A list, so that every header is adopted before the next round.
    while any([tree.adopt(opened, real) for opened, real in _includes(coverage, tree)]):
        coverage = analyse_tree(tree, commands, setups, analyser, settings)
    coverage, translation, not_parsed = follow_compiler(*settle(coverage, analyser), commands, analyser, cache)

    used = list({id(job.setup): job.setup for job, _ in coverage.analyses}.values())
    includes = _includes(coverage, tree)
    layout = lay_out(
        tree,
        used or [setups.of(commands.of(tree.base)[0])],
        includes,
        setups.libraries,
        translation.texts,
        name_originals=style.name_originals,
    )
    if style.terminate_on_bad_alloc:
        layout.other_flags.append(TERMINATE_ON_BAD_ALLOC)
    changed = {path: translation.texts[path] for path in tree.files.values() if path in translation.texts}
    system_folders = [folder for setup in used for folder in setup.toolchain.folders]
    includers = [path for path in coverage.reached if not is_within_any(path, system_folders)]
    if tree.redirects_includes:
        includers = [path for path in includers if tree.place_of(path) is None]
    found = {
        *coverage.diagnostics,
        *translation.diagnostics,
        *layout.diagnostics,
        *_about_toolchains(coverage),
        *not_parsed,
    }
    diagnostics = tuple(sorted(found.union(find_bypasses(tree, includes, includers, changed, analyser.disk))))
    if has_errors(diagnostics):
        raise Refusal(*diagnostics)
    in_libraries = len(translation.texts) - len(changed)
    return Plan(layout, changed, in_libraries, diagnostics, analyser.analysed, analyser.recalled, coverage)


def _includes(coverage: Coverage, tree: Tree) -> list[tuple[str, str]]:
    """Every file that was read, as a path that leads to it and its real path."""
    pairs = {pair for _, analysis in coverage.analyses for pair in analysis.result.includes}
    pairs |= {(job.unit.path, job.unit.path) for job, _ in coverage.analyses}
    # The parser keeps one name for each file, but links may give it more.
    names = {name for _, analysis in coverage.analyses for name in analysis.inputs.candidates}
    others = ((name, os.path.realpath(name)) for name in names if not is_within_any(name, tree.mirrored))
    return sorted(pairs | {(name, real) for name, real in others if real in coverage.reached})


def _about_toolchains(coverage: Coverage) -> Iterator[Diagnostic]:
    kinds: dict[tuple[str, ...], str] = {}
    for job, _ in coverage.analyses:
        kinds.setdefault(job.setup.toolchain.library_folders, job.unit.path)
    first_users = {flag: job.unit.path for job, _ in reversed(coverage.analyses) for flag in job.setup.lost_flags}
    yield from (FLAG_NOT_PARSED.at(path, flag=flag) for flag, path in first_users.items())
    paths = list(kinds.values())
    yield from (MIXED_TOOLCHAINS.at(path, other=paths[0]) for path in paths[1:])
