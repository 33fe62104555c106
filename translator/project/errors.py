"""The ways in which a run ends early."""

from ..diagnostics import Diagnostic


class UsageError(Exception):
    """The request cannot be carried out as it is put, whatever the source says."""


class InternalError(Exception):
    """dethrow itself failed. The message holds the traceback."""


class Refusal(Exception):
    """The input has errors. The API returns them as diagnostics, and never raises this."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics


def has_errors(diagnostics: tuple[Diagnostic, ...]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)
