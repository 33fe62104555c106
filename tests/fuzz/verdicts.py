"""Compares one program's translation with its native build."""

import re
import shlex
import shutil
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory

from .program import Program
from .tools import COMPILERS, BuildError, Setup, Translation, build_and_run, units_in, write_files
from .traces import Trace

NO_SCOPE_CHECK = "-fno-sanitize-address-use-after-scope"
COMPILER_CRASH = "internal compiler error"


class Verdict(Enum):
    SAME = "same"
    SAME_WARNED = "same with a warning"
    COMPILERS_DISAGREE = "same as the other compiler"
    ORACLE_WRONG = "oracle wrong"
    WARNED = "warned and different"
    SILENT = "silently different"
    SANITIZER = "sanitizer report"
    REFUSED = "refused"
    NO_BUILD = "does not build"
    INVALID = "invalid program"

    @property
    def fails(self) -> bool:
        return self not in (Verdict.SAME, Verdict.SAME_WARNED, Verdict.COMPILERS_DISAGREE, Verdict.ORACLE_WRONG)

    @property
    def was_announced(self) -> bool:
        """It falls short, as dethrow said that it might."""
        return self in (Verdict.WARNED, Verdict.REFUSED)


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    detail: str = ""
    warnings: tuple[str, ...] = ()

    def symptom(self) -> tuple[Verdict, str]:
        """What shrinking keeps: the verdict and, for a message, its words without names and places."""
        if self.verdict not in (Verdict.REFUSED, Verdict.NO_BUILD, Verdict.INVALID):
            return self.verdict, ""
        return self.verdict, re.sub("['\u2018].*['\u2019]|\\d+", "", self.detail.rpartition("error:")[2])


def native_trace(program: Program, compiler: str, flags: str) -> Trace:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(program.files(), folder)
        return build_and_run(compiler, program.standard, [*shlex.split(flags), *units_in(folder, program)], folder)


def unbuilt(error: BuildError) -> Outcome:
    """The native build failed."""
    return Outcome(Verdict.ORACLE_WRONG if COMPILER_CRASH in str(error) else Verdict.INVALID, str(error))


def oracle_outcome(native: Trace) -> Outcome:
    # A crash leaves objects alive too, but is no fault of the compiler's unwinding.
    crashed = native.status and "LeakSanitizer" not in native.report
    if not crashed and (faults := native.unbalanced()):
        return Outcome(Verdict.ORACLE_WRONG, ": ".join(next(iter(faults.items()))))
    if native.report or native.status:
        return Outcome(Verdict.INVALID, native.report or f"the native build exits with {native.status}")
    return Outcome(Verdict.SAME)


def without_false_report(outcome: Outcome, setup: Setup) -> Setup | None:
    """The setup to try again with, if the native build drew the report that g++ gives some valid initializers."""
    reported = outcome.verdict is Verdict.INVALID and "stack-use-after-scope" in outcome.detail
    if reported and "clang" not in setup.compiler and NO_SCOPE_CHECK not in setup.flags:
        return replace(setup, flags=f"{setup.flags} {NO_SCOPE_CHECK}")
    return None


def judge_native(program: Program, setup: Setup) -> Outcome:
    try:
        outcome = oracle_outcome(native_trace(program, setup.compiler, setup.flags))
    except BuildError as error:
        return unbuilt(error)
    retry = without_false_report(outcome, setup)
    return judge_native(program, retry) if retry else outcome


def other_compiler_agrees(program: Program, setup: Setup, actual: Trace, runs: list[str]) -> bool:
    other = COMPILERS[0] if "clang" in setup.compiler else COMPILERS[1]
    if not shutil.which(other):
        return False
    try:
        second = native_trace(program, other, "-O0")
    except BuildError:
        return False
    return set(runs).isdisjoint({*actual.differing_runs(second), *second.unbalanced()})


def compare(program: Program, setup: Setup, actual: Trace, warned: bool) -> Outcome:
    # The unoptimized native build is much the quickest and prints the same; the user's flags settle any doubt.
    native = native_trace(program, setup.compiler, "-O0")
    if setup.flags != "-O0" and (actual.report or actual.differing_runs(native)):
        native = native_trace(program, setup.compiler, setup.flags)
    oracle, wrong_runs = oracle_outcome(native), native.unbalanced()
    if oracle.verdict is Verdict.INVALID or native.report or native.status:
        return oracle
    if actual.report:
        return Outcome(Verdict.SANITIZER, actual.report)
    runs = [run for run in actual.differing_runs(native) if run not in wrong_runs]
    if not runs:
        return oracle if wrong_runs else Outcome(Verdict.SAME_WARNED if warned else Verdict.SAME)
    detail = actual.difference(native, runs[0])
    if other_compiler_agrees(program, setup, actual, runs):
        return Outcome(Verdict.COMPILERS_DISAGREE, detail)
    return Outcome(Verdict.WARNED if warned else Verdict.SILENT, detail)


def judge(program: Program, setup: Setup, translation: Translation) -> Outcome:
    def unless_invalid(outcome: Outcome) -> Outcome:
        native = judge_native(program, setup)
        return native if native.verdict is Verdict.INVALID or COMPILER_CRASH in native.detail else outcome

    if not translation.units:
        return unless_invalid(Outcome(Verdict.REFUSED, translation.diagnostics[0]))
    warnings = translation.diagnostics
    arguments = [*shlex.split(setup.flags), *translation.flags, *translation.units, *translation.link]
    try:
        with TemporaryDirectory() as scratch:
            actual = build_and_run(setup.compiler, program.standard, arguments, Path(scratch))
    except BuildError as error:
        return unless_invalid(Outcome(Verdict.NO_BUILD, str(error), warnings))
    try:
        outcome = compare(program, setup, actual, bool(warnings))
    except BuildError as error:
        return unbuilt(error)
    retry = without_false_report(outcome, setup)
    return judge(program, retry, translation) if retry else replace(outcome, warnings=warnings)
