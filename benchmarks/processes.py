"""Running a command, and what it cost."""

import os
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass


class BenchmarkError(Exception):
    """A figure cannot be measured, or would be that of a wrong program."""


@dataclass(frozen=True)
class Finished:
    output: str
    cpu_seconds: float
    peak_bytes: int


def run(*command: object, **environment: str) -> Finished:
    """The CPU time includes the command's children; the memory is that of its largest process."""
    words = [str(word) for word in command]
    if not shutil.which(words[0]):
        raise BenchmarkError(f"{words[0]} is not installed")
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, env={**os.environ, **environment}
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            said = (errors.read() or output.read()).decode(errors="replace")[-2000:]
            raise BenchmarkError(f"{shlex.join(words)} ended with status {process.returncode}:\n{said}")
        return Finished(output.read().decode(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def cheapest(runs: list[Finished]) -> Finished:
    return min(runs, key=lambda finished: finished.cpu_seconds)
