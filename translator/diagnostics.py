"""What dethrow says about a place in the user's source."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    help: str


@dataclass(frozen=True)
class Code:
    """A kind of diagnostic. Its name keeps its meaning for good, and docs/diagnostics.md explains it."""

    name: str
    severity: Severity
    message: str
    help: str

    def at(self, path: str, line: int = 1, column: int = 1, /, **details: object) -> Diagnostic:
        return Diagnostic(path, line, column, self.severity, self.name, self.message.format(**details), self.help)
