"""What the command line does, as functions.

Errors in the source come back as diagnostics. A request that makes no sense raises `UsageError`.
What only one command needs is imported there, since a build starts dethrow for each of its files.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import resources
from .diagnostics import Diagnostic
from .project.compilers.commands import Commands
from .project.config import load_settings
from .project.errors import InternalError, Refusal, UsageError, has_errors
from .project.output.build_flags import handwritten_flags, link_arguments
from .project.output.layout import OTHER_TARGETS_FLAG
from .project.output.manifest import Manifest, read_manifest
from .project.output.writing import Changes, write_out
from .project.pipeline import Plan, plan_translation
from .project.running.analyser import Progress
from .project.settings import Settings, StrPath
from .project.tree import read_tree
from .project.verifying.model import Behaviour, Comparison, Sweep, Trial
from .project.warnings.catalogue import known_code, pages
from .project.warnings.policy import Policy, Verdict

__all__ = [
    "Behaviour",
    "Comparison",
    "Diagnostic",
    "InternalError",
    "Report",
    "Settings",
    "Sweep",
    "Trial",
    "UsageError",
    "check",
    "cmake_dir",
    "compile_flags",
    "explain",
    "link_flags",
    "load_settings",
    "translate",
    "translate_in_place",
    "verify",
]

_DEFAULTS = Settings()
_PLAIN_RUN = Trial()
_FAILING_CODES = ("DT3", "DT021", "DT022")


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
    silenced: int = 0
    """How many warnings were silenced, or accepted by the baseline."""

    @property
    def ok(self) -> bool:
        """There is no error, and no finding of forgotten scaffolding or guards."""
        return not has_errors(self.diagnostics) and not any(
            diagnostic.code.startswith(_FAILING_CODES) for diagnostic in self.diagnostics
        )


def translate(
    sources: Sequence[StrPath], out: StrPath, settings: Settings = _DEFAULTS, progress: Progress | None = None
) -> Report:
    """Mirrors `sources` into `out`, translated. If the report is not ok, `out` is as it was."""
    policy, real_out = Policy(settings), os.path.realpath(out)
    try:
        plan = plan_translation(read_tree(sources, real_out), Commands(settings), settings, settings.style(), progress)
        report = _planned(plan, policy.judge(plan.diagnostics))
        return _written(report, write_out(plan.layout, Path(real_out))) if report.ok else report
    except Refusal as refusal:
        return _refused(refusal, policy)


def translate_in_place(
    sources: Sequence[StrPath], settings: Settings = _DEFAULTS, progress: Progress | None = None, *, force: bool = False
) -> Report:
    """Rewrites `sources` themselves. Without `force`, git must hold the present text of each file that changes."""
    from .project.output.in_place import write_in_place, write_private_part

    policy, settings = Policy(settings), replace(settings, name_originals=False)
    try:
        tree = read_tree(sources, None)
        plan = plan_translation(tree, Commands(settings), settings, settings.style(), progress)
        report = _planned(plan, policy.judge(plan.diagnostics))
        if not report.ok:
            return report
        report = _written(report, write_in_place(tree, plan, force=force))
    except Refusal as refusal:
        return _refused(refusal, policy)
    # The converted code reads the runtime, and through that more of the standard library, which joins the overlay.
    with suppress(Refusal):
        if plan.changed:
            write_private_part(tree, plan_translation(tree, Commands(settings), settings, settings.style(), None))
    return report


def check(sources: Sequence[StrPath], settings: Settings = _DEFAULTS, progress: Progress | None = None) -> Report:
    """Reports what `translate` would, and what code that already uses the runtime lacks."""
    from .project.maintenance import with_what_is_lacking

    policy, style = Policy(settings), replace(settings.style(), check_scaffolding=True)
    try:
        tree = read_tree(sources, None)
        plan = plan_translation(tree, Commands(settings), settings, style, progress)
        return _planned(plan, policy.judge(sorted(with_what_is_lacking(tree, plan))))
    except Refusal as refusal:
        return _refused(refusal, policy)


def verify(
    sources: Sequence[StrPath],
    settings: Settings = _DEFAULTS,
    progress: Progress | None = None,
    trial: Trial = _PLAIN_RUN,
) -> tuple[Report, Comparison | None]:
    """Builds the program natively and translated, and runs both. There is no comparison if it does not translate."""
    from .project.verifying.comparison import compare_builds

    policy = Policy(settings)
    try:
        tree, commands = read_tree(sources, None), Commands(settings)
        settings = replace(settings, name_originals=True)
        plan = plan_translation(tree, commands, settings, settings.style(), progress)
    except Refusal as refusal:
        return _refused(refusal, policy), None
    report = _planned(plan, policy.judge(plan.diagnostics))
    try:
        return report, compare_builds(tree, commands, plan.layout, settings, trial) if report.ok else None
    except Refusal as refusal:
        return replace(report, diagnostics=(*report.diagnostics, *refusal.diagnostics)), None


def explain(code: str | None = None) -> str:
    """What the docs say of a diagnostic's code. Without one, a line for each."""
    if code is None:
        return "\n".join(page.partition("\n")[0] for page in pages().values())
    return pages()[known_code(code)]


def compile_flags(out: StrPath | None = None) -> list[str]:
    """For the files in `out`, or without it for hand-written dialect code."""
    if out is None:
        return handwritten_flags()
    return [flag.spelled(os.fspath(out)) for flag in _finished_manifest(out).compile_flags]


def link_flags(out: StrPath | None = None) -> list[str]:
    """What follows the objects on the link line."""
    if out is None:
        return link_arguments("handwritten")
    manifest = _finished_manifest(out)
    check = [flag.spelled(os.fspath(out)) for flag in manifest.compile_flags if flag == OTHER_TARGETS_FLAG]
    return [*check, *manifest.link_flags]


def cmake_dir() -> Path:
    return resources.CMAKE


def _planned(plan: Plan, verdict: Verdict) -> Report:
    report = Report(verdict.diagnostics, plan.changed, plan.library_files_changed, plan.analysed, plan.recalled)
    return replace(report, silenced=verdict.silenced)


def _written(report: Report, changes: Changes) -> Report:
    return replace(report, written=changes.written, removed=changes.removed)


def _refused(refusal: Refusal, policy: Policy) -> Report:
    verdict = policy.judge(tuple(dict.fromkeys(refusal.diagnostics)))
    return Report(verdict.diagnostics, silenced=verdict.silenced)


def _finished_manifest(out: StrPath) -> Manifest:
    manifest = read_manifest(Path(out))
    if manifest is None or not manifest.is_complete:
        raise UsageError(f"{os.fspath(out)} does not hold a finished translation; run `dethrow translate` first")
    return manifest
