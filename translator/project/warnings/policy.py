"""Drops the warnings that the user has silenced or accepted, and may make the rest errors. Errors always stay."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch

from ...diagnostics import Diagnostic
from ..errors import UsageError, has_errors
from ..settings import Settings
from .baseline import Baseline
from .catalogue import known_code
from .lines import SourceLines

_COMMENT_OR_LITERAL = re.compile(rb"""(//.*|/\*.*?(?:\*/|$))|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])\'""")
_REQUEST = re.compile(rb"dethrow: *ignore((?:[\s,\[(]+DT\d+\b)+)", re.IGNORECASE)


@dataclass(frozen=True)
class Verdict:
    diagnostics: tuple[Diagnostic, ...]
    silenced: int


class Policy:
    def __init__(self, settings: Settings, *, is_one_of_many: bool = False) -> None:
        """A run that is one of many in a build only adds to the baseline."""
        if settings.update_baseline and settings.baseline is None and not is_one_of_many:
            raise UsageError("--update-baseline needs a file: name it with --baseline, or `baseline` in dethrow.toml")
        self._settings, self._is_one_of_many, self._lines = settings, is_one_of_many, SourceLines()
        self._rules: list[tuple[str | None, str]] = [(None, _anchored(pattern)) for pattern in settings.ignore_paths]
        self._baseline = None if settings.baseline is None else Baseline(settings.baseline, self._lines)
        self._accepted = self._baseline.read() if self._baseline and not settings.update_baseline else Counter()
        for entry in settings.ignore:
            codes, _, pattern = entry.partition(":")
            self._rules += [(known_code(code), _anchored(pattern or "*")) for code in codes.split(",")]

    def judge(self, found: Sequence[Diagnostic]) -> Verdict:
        errors = [each for each in found if each.severity == "error"]
        warnings = [each for each in found if each.severity == "warning" and not self._is_silenced(each)]
        if baseline := self._baseline:
            if not self._settings.update_baseline:
                warnings = baseline.new_among(warnings, self._accepted)
            elif not has_errors(tuple(found)):
                (baseline.add if self._is_one_of_many else baseline.replace_with)(warnings)
                warnings = []
        kept = {*errors, *warnings}
        shown = [each for each in found if each in kept]
        if self._settings.warnings_as_errors:
            shown = [replace(each, severity="error") for each in shown]
        return Verdict(tuple(shown), len(found) - len(shown))

    def _is_silenced(self, warning: Diagnostic) -> bool:
        if any(code in (None, warning.code) and _matches(warning.path, pattern) for code, pattern in self._rules):
            return True
        comments = b" ".join(_COMMENT_OR_LITERAL.findall(self._lines.at(warning.path, warning.line)))
        return warning.code.encode() in re.findall(rb"DT\d+", b" ".join(_REQUEST.findall(comments)).upper())


def _anchored(pattern: str) -> str:
    """Only `*` and `?` are wildcards. A pattern that starts with `*` fits in any folder."""
    return (pattern if pattern.startswith("*") else os.path.realpath(pattern)).replace("[", "[[]")


def _matches(path: str, pattern: str) -> bool:
    return fnmatch(path, pattern) or fnmatch(path, os.path.join(pattern, "*"))
