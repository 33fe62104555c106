"""Runs a program, and records what can be seen of it from outside."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Behaviour:
    output: bytes
    errors: bytes
    """Standard error. It is not compared, since the two runtimes word an uncaught exception differently."""
    status: int | None
    """Negative for a signal, and None if the program did not end in time."""


@dataclass(frozen=True)
class Run:
    """How both builds are run."""

    name: str
    """Both have one name, since a program may print it."""
    arguments: tuple[str, ...]
    input: bytes
    timeout_seconds: float

    def of(self, program: str, environment: Mapping[str, str] | None = None) -> Behaviour:
        try:
            done = subprocess.run(
                [self.name, *self.arguments],
                executable=program,
                input=self.input,
                capture_output=True,
                timeout=self.timeout_seconds,
                env={**os.environ, **(environment or {})},
            )
        except subprocess.TimeoutExpired as expiry:
            return Behaviour(expiry.stdout or b"", expiry.stderr or b"", None)
        return Behaviour(done.stdout, done.stderr, done.returncode)


def ending(status: int | None) -> str:
    if status is None:
        return "timed out"
    return f"exit status {status}" if status >= 0 else f"killed by signal {-status}"
