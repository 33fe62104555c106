"""From a tree and its commands to the layout of OUT. Writes nothing but the cache."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from ..diagnostics import Code, Diagnostic
from ..units import Style
from .analyser import Analyser, Progress
from .bypasses import find_bypasses
from .cache import Cache
from .commands import Commands
from .errors import Refusal, has_errors
from .layout import Layout, lay_out
from .paths import is_within_any
from .settings import Settings
from .setups import Setups
from .survey import Survey, survey_tree
from .tree import Tree

LIBCXX = Code(
    "DT009",
    "warning",
    "libc++ is not translated: a throw through its templates skips their cleanups",
    "build with libstdc++, or accept this with --no-overlay",
)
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


def plan_translation(
    tree: Tree, commands: Commands, settings: Settings, style: Style, progress: Progress | None
) -> Plan:
    """Raises Refusal if there is any error."""
    cache = Cache()
    analyser = Analyser(settings, style, cache, progress)
    setups = Setups(settings, tree, cache, analyser.style_key)
    survey = survey_tree(tree, commands, setups, analyser, settings)
    # A list, so that every header is adopted before the next survey.
    while any([tree.adopt(opened, real) for opened, real in _includes(survey, tree)]):
        survey = survey_tree(tree, commands, setups, analyser, settings)
    translation = analyser.merge(survey.analyses)

    used = list({id(job.setup): job.setup for job, _ in survey.analyses}.values())
    includes = _includes(survey, tree)
    layout = lay_out(
        tree,
        used or [setups.of(commands.of(tree.base)[0])],
        includes,
        setups.libraries,
        translation.texts,
        name_originals=style.name_originals,
    )
    changed = {path: translation.texts[path] for path in tree.files.values() if path in translation.texts}
    system_folders = [folder for setup in used for folder in setup.toolchain.folders]
    includers = [path for path in survey.reached if not is_within_any(path, system_folders)]
    found = {*survey.diagnostics, *translation.diagnostics, *layout.diagnostics, *_about_toolchains(survey, settings)}
    diagnostics = tuple(sorted(found.union(find_bypasses(tree, includes, includers, changed, analyser.disk))))
    if has_errors(diagnostics):
        raise Refusal(*diagnostics)
    in_libraries = len(translation.texts) - len(changed)
    return Plan(layout, changed, in_libraries, diagnostics, analyser.analysed, analyser.recalled)


def _includes(survey: Survey, tree: Tree) -> list[tuple[str, str]]:
    """Every file that was read, as a path that leads to it and its real path."""
    pairs = {pair for _, analysis in survey.analyses for pair in analysis.result.includes}
    pairs |= {(job.unit.path, job.unit.path) for job, _ in survey.analyses}
    # The parser keeps one name for each file, but links may give it more.
    names = {name for _, analysis in survey.analyses for name in analysis.inputs.candidates}
    others = ((name, os.path.realpath(name)) for name in names if not is_within_any(name, tree.mirrored))
    return sorted(pairs | {(name, real) for name, real in others if real in survey.reached})


def _about_toolchains(survey: Survey, settings: Settings) -> Iterator[Diagnostic]:
    kinds: dict[tuple[str, ...], str] = {}
    for job, _ in survey.analyses:
        kinds.setdefault(job.setup.toolchain.library_folders, job.unit.path)
    paths = list(kinds.values())
    yield from (MIXED_TOOLCHAINS.at(path, other=paths[0]) for path in paths[1:])
    for job, analysis in survey.analyses:
        toolchain = job.setup.toolchain
        if settings.overlay and not toolchain.is_bare_metal and not job.setup.standard_roots and toolchain.uses_libcxx:
            # libc++ also wraps the C headers, which have no templates to throw through.
            templates = [path for path in analysis.result.files if path.endswith("/__utility/move.h")]
            if any(is_within_any(path, toolchain.library_folders) for path in templates):
                yield LIBCXX.at(job.unit.path)
                return
