"""What `verify` is asked to do, and what it finds."""

from dataclasses import dataclass

from ...diagnostics import Diagnostic
from ..running.analyser import Progress


@dataclass(frozen=True)
class Trial:
    """What to do with the two builds."""

    arguments: tuple[str, ...] = ()
    input: bytes = b""
    """The program's standard input."""
    fail_allocations: bool = False
    """Also run both with each allocation failing in turn."""
    sample: int | None = None
    """The most allocations to fail."""
    progress: Progress | None = None
    """Is told how many of those have been tried."""


@dataclass(frozen=True)
class Behaviour:
    output: bytes
    errors: bytes
    """Standard error. It is not compared, since the two runtimes word an uncaught exception differently."""
    status: int | None
    """Negative for a signal, and None if the program did not end in time."""


@dataclass(frozen=True)
class Sweep:
    allocations: int
    """How many the native build makes when none fails."""
    tried: int
    differing: tuple[int, ...]
    """The numbers, from 1, of those whose failure makes the builds differ."""
    ended_by_signal: int
    """How many failures kill both builds, so that no leak can be seen."""
    unpaired: int
    """How many allocations only one of the builds makes. They are not tried."""
    unsteady: int
    """How many failures made the builds differ only once in two tries. They are not counted as differing."""
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class Comparison:
    native: Behaviour
    translated: Behaviour
    sweep: Sweep | None = None

    @property
    def is_same(self) -> bool:
        one, other = self.native, self.translated
        return one.status is not None and (one.output, one.status) == (other.output, other.status)

    @property
    def ok(self) -> bool:
        return self.is_same and not (self.sweep and self.sweep.differing)


def ending(status: int | None) -> str:
    if status is None:
        return "timed out"
    return f"exit status {status}" if status >= 0 else f"killed by signal {-status}"
