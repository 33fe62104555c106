"""Analyses units in processes of their own, because libclang can crash or hang."""

import gc
import multiprocessing
import signal
import time
import traceback
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from ... import engine
from ...diagnostics import Code, Diagnostic
from ...units import Style, Unit, UnitResult
from ..errors import InternalError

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

_GRACE_SECONDS = 10


@dataclass(frozen=True)
class _Worker:
    unit: Unit
    process: BaseProcess
    answers: "Connection[None, UnitResult | str]"
    deadline: float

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
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                running.append(_start(waiting.popleft(), style, timeout_seconds))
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


def failure(diagnostic: Diagnostic) -> UnitResult:
    return UnitResult(files=(), includes=(), diagnostics=(diagnostic,), findings=b"")


def _start(unit: Unit, style: Style, timeout_seconds: float) -> _Worker:
    # A fork inherits the imported engine, so a process for each unit costs next to nothing.
    context = multiprocessing.get_context("fork")
    answers, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(unit, style, sender, timeout_seconds), daemon=True)
    process.start()
    sender.close()
    return _Worker(unit, process, answers, time.monotonic() + timeout_seconds)


def _work(unit: Unit, style: Style, sender: "Connection[UnitResult | str, None]", timeout_seconds: float) -> None:
    for number in (signal.SIGINT, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    # If the parent is killed, nothing else would end a worker that hangs.
    signal.setitimer(signal.ITIMER_REAL, timeout_seconds + _GRACE_SECONDS)
    # Nearly all that is allocated lives until the process ends, so looking for cycles only costs time.
    gc.disable()
    try:
        sender.send(engine.analyse(unit, style))
    except Exception:
        sender.send(traceback.format_exc())


def _receive(worker: _Worker) -> UnitResult:
    try:
        answer = worker.answers.recv()
    except (EOFError, OSError):
        worker.process.join()
        status = worker.process.exitcode or 0
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return failure(CRASHED.at(worker.unit.path, cause=cause))
    if isinstance(answer, str):
        raise InternalError(f"while analysing {worker.unit.path}:\n{answer}")
    return answer
