"""Analyses units in processes of their own, because libclang can crash or hang."""

import faulthandler
import gc
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from ...diagnostics import Code, Diagnostic
from ...units import Style, Unit, UnitResult
from ..errors import InternalError, UsageError

CRASHED = Code(
    "DT003",
    "error",
    "the parser crashed on this file ({cause})",
    "look for very deep nesting, such as thousands of parentheses or `else if` branches, and split it up",
)
TIMED_OUT = Code(
    "DT004",
    "error",
    "this file was not analysed within {seconds:g} seconds",
    "if it is merely large, allow more time with --timeout",
)

OUT_OF_MEMORY = Code(
    "DT018",
    "error",
    "dethrow ran out of memory on this file{cause}",
    "run fewer jobs at once, allow the process more memory, or split the file",
)

_CAN_FORK = hasattr(os, "fork") and "fork" in multiprocessing.get_all_start_methods()
_START_METHOD = "fork" if _CAN_FORK and sys.platform == "linux" else "spawn"
"""A fork inherits the imported engine, so a process for each unit costs next to nothing. Only Linux forks safely."""

_GRACE_SECONDS = 10
_KILLED = -9
_STANDARD_ERROR = 2
# What LLVM, the C++ runtime, the loader and Python say when they are refused memory.
_NO_MEMORY = re.compile(
    r"out of memory|Allocation failed|bad_alloc|Cannot allocate memory|failed to map segment|MemoryError"
    r"|can't start new thread|pthread_create failed"
)


@dataclass(frozen=True)
class _Worker:
    unit: Unit
    process: BaseProcess
    answers: "Connection[None, UnitResult | UsageError | str]"
    deadline: float
    log: Path
    """Its standard error, on which libclang says why it gives up."""

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.answers.close()


def analyse_all(
    units: Sequence[Unit], style: Style, jobs: int, timeout_seconds: float
) -> Iterator[tuple[Unit, UnitResult]]:
    """Yields each result as it arrives."""
    waiting = deque(units)
    running: list[_Worker] = []
    if _START_METHOD == "fork":
        # If it fails here it fails in each worker, which reports it.
        with suppress(ImportError, OSError, MemoryError):
            import_module("...engine", __package__)
    logs = tempfile.TemporaryDirectory(prefix="dethrow-")
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                log = Path(logs.name, str(len(waiting)))
                running.append(_start(waiting.popleft(), style, timeout_seconds, log))
            ready = wait([worker.answers for worker in running], max(0, running[0].deadline - time.monotonic()))
            for worker in list(running):
                if worker.answers in ready:
                    result = _receive(worker)
                elif worker.deadline <= time.monotonic():
                    result = failure(TIMED_OUT.at(worker.unit.path, seconds=timeout_seconds))
                else:
                    continue
                worker.stop()
                running.remove(worker)
                yield worker.unit, result
    finally:
        for worker in running:
            worker.stop()
        logs.cleanup()


def failure(diagnostic: Diagnostic) -> UnitResult:
    return UnitResult(files=(), includes=(), diagnostics=(diagnostic,), findings=b"")


def _start(unit: Unit, style: Style, timeout_seconds: float, log: Path) -> _Worker:
    context: Any = multiprocessing.get_context(_START_METHOD)
    answers, sender = context.Pipe(duplex=False)
    log.touch()
    process = context.Process(target=_work, args=(unit, style, sender, timeout_seconds, log), daemon=True)
    process.start()
    sender.close()
    return _Worker(unit, process, answers, time.monotonic() + timeout_seconds, log)


def _work(
    unit: Unit,
    style: Style,
    sender: "Connection[UnitResult | UsageError | str, None]",
    timeout_seconds: float,
    log: Path,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.dup2(os.open(log, os.O_WRONLY), _STANDARD_ERROR)
    # Nearly all that is allocated lives until the process ends, so looking for cycles only costs time.
    gc.disable()
    try:
        # If the parent is killed, nothing else would end a worker that hangs. This watchdog needs no GIL.
        faulthandler.dump_traceback_later(timeout_seconds + _GRACE_SECONDS, exit=True, file=_STANDARD_ERROR)
        from ... import engine

        sender.send(engine.analyse(unit, style))
    except MemoryError:
        # Even a traceback may need more memory than is left.
        os.write(_STANDARD_ERROR, b"out of memory")
        os._exit(1)
    except UsageError as error:
        sender.send(error)
    except Exception:
        sender.send(traceback.format_exc())


def _receive(worker: _Worker) -> UnitResult:
    path, answer = worker.unit.path, None
    try:
        answer = worker.answers.recv()
    except (EOFError, OSError):
        worker.process.join()
    log = worker.log.read_text(errors="replace")
    if isinstance(answer, UnitResult):
        sys.stderr.write(log)
        return answer
    if isinstance(answer, UsageError):
        raise answer
    last_words = answer.strip().rpartition("\n")[2] if answer else ""
    status = worker.process.exitcode or 0
    if _NO_MEMORY.search(log + last_words):
        return failure(OUT_OF_MEMORY.at(path, cause=""))
    if status == _KILLED:
        return failure(OUT_OF_MEMORY.at(path, cause=", it seems: the system killed the process"))
    if "TranslationUnitLoadError" in last_words:
        return failure(CRASHED.at(path, cause="libclang gave up"))
    if answer is not None:
        raise InternalError(f"while analysing {path}:\n{log}{answer}")
    return failure(CRASHED.at(path, cause=signal.strsignal(-status) if status < 0 else f"exit status {status}"))
