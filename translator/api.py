"""What the command line does, as functions.

Errors in the source come back as diagnostics. A request that makes no sense raises `UsageError`.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import resources
from .diagnostics import Diagnostic
from .project.comparison import Behaviour, Comparison, compare_builds
from .project.compilers.commands import Commands
from .project.config import load_settings
from .project.errors import InternalError, Refusal, UsageError, has_errors
from .project.output.build_flags import handwritten_flags, link_arguments
from .project.output.manifest import Manifest, read_manifest
from .project.output.writing import write_out
from .project.pipeline import Plan, plan_translation
from .project.running.analyser import Progress
from .project.settings import Settings, StrPath
from .project.tree import read_tree

__all__ = [
    "Behaviour",
    "Comparison",
    "Diagnostic",
    "InternalError",
    "Report",
    "Settings",
    "UsageError",
    "check",
    "cmake_dir",
    "compile_flags",
    "link_flags",
    "load_settings",
    "translate",
    "verify",
]

_DEFAULTS = Settings()
_SCAFFOLDING_CODES = "DT3"


@dataclass(frozen=True)
class Report:
    diagnostics: tuple[Diagnostic, ...]
    changed: dict[str, bytes] = field(default_factory=dict)
    """The new text of each file of SOURCE that needs one, by its real path."""
    library_files_changed: int = 0
    analysed: int = 0
    """How many parses were made."""
    recalled: int = 0
    """How many the cache spared."""
    written: int = 0
    removed: int = 0

    @property
    def ok(self) -> bool:
        """There is no error, and no finding of forgotten scaffolding."""
        return not has_errors(self.diagnostics) and not any(
            diagnostic.code.startswith(_SCAFFOLDING_CODES) for diagnostic in self.diagnostics
        )


def translate(
    sources: Sequence[StrPath], out: StrPath, settings: Settings = _DEFAULTS, progress: Progress | None = None
) -> Report:
    """Mirrors `sources` into `out`, translated. If the report is not ok, `out` is as it was."""
    real_out = os.path.realpath(out)
    try:
        plan = plan_translation(read_tree(sources, real_out), Commands(settings), settings, settings.style(), progress)
        changes = write_out(plan.layout, Path(real_out))
    except Refusal as refusal:
        return _refused(refusal)
    return replace(_planned(plan), written=changes.written, removed=changes.removed)


def check(sources: Sequence[StrPath], settings: Settings = _DEFAULTS, progress: Progress | None = None) -> Report:
    """Reports what `translate` would, and the scaffolding that hand-written dialect code forgot."""
    style = replace(settings.style(), check_scaffolding=True)
    try:
        return _planned(plan_translation(read_tree(sources, None), Commands(settings), settings, style, progress))
    except Refusal as refusal:
        return _refused(refusal)


def verify(
    sources: Sequence[StrPath], settings: Settings = _DEFAULTS, progress: Progress | None = None
) -> tuple[Report, Comparison | None]:
    """Builds the program natively and translated, and runs both. There is no comparison if it does not translate."""
    try:
        tree, commands = read_tree(sources, None), Commands(settings)
        settings = replace(settings, name_originals=True)
        plan = plan_translation(tree, commands, settings, settings.style(), progress)
        return _planned(plan), compare_builds(tree, commands, plan.layout, settings)
    except Refusal as refusal:
        return _refused(refusal), None


def compile_flags(out: StrPath | None = None) -> list[str]:
    """For the files in `out`, or without it for hand-written dialect code."""
    if out is None:
        return handwritten_flags()
    return [flag.spelled(os.fspath(out)) for flag in _finished_manifest(out).compile_flags]


def link_flags(out: StrPath | None = None) -> list[str]:
    """What follows the objects on the link line."""
    return link_arguments("handwritten") if out is None else _finished_manifest(out).link_flags


def cmake_dir() -> Path:
    return resources.CMAKE


def _planned(plan: Plan) -> Report:
    return Report(plan.diagnostics, plan.changed, plan.library_files_changed, plan.analysed, plan.recalled)


def _refused(refusal: Refusal) -> Report:
    return Report(tuple(dict.fromkeys(refusal.diagnostics)))


def _finished_manifest(out: StrPath) -> Manifest:
    manifest = read_manifest(Path(out))
    if manifest is None or not manifest.is_complete:
        raise UsageError(f"{os.fspath(out)} does not hold a finished translation; run `dethrow translate` first")
    return manifest
