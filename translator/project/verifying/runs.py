"""Runs a program, and records what can be seen of it from outside."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass

from .model import Behaviour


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
