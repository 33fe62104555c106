"""Screens many programs at the price of few, by building them into one executable.

Most of a program's time goes on the headers and templates that all share. A program that is refused, does not build or
differs without a warning is left to be judged alone.
"""

import re
import shlex
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .files import dealt
from .program import Program
from .support import support_for
from .tools import BuildError, Setup, build, run_built, translate_tree, write_files
from .traces import Trace
from .verdicts import Outcome, Verdict, oracle_outcome

UNITS = {"main": "bundle.cpp", "other": "bundle_other.cpp"}
_NO_ERROR = re.compile(r".*: warning: .*(\n +\d* \|.*)*")
_MACRO = re.compile(r"\bM\d+\b")  # It is in no namespace.


def kind_of(program: Program) -> Hashable:
    """Programs of one kind do not disturb each other."""
    text = program.tree.text()
    return program.standard, "traced_heap" in text, "expect_terminate" in text


@dataclass(frozen=True)
class Bundle:
    programs: Sequence[Program]
    setup: Setup

    def files(self) -> dict[str, str]:
        """Each program keeps files of its own, so that a diagnostic says whose it is."""
        shared = dealt(support_for("main " + "".join(each.tree.text() for each in self.programs)))
        files, includes = {}, dict.fromkeys(shared, "")
        for program in self.programs:
            for part, text in program.parts().items():
                files[f"{program.name}_{part}.hpp"] = _MACRO.sub(rf"\g<0>_{program.seed}", text)
                includes[part] += f'#include "{program.name}_{part}.hpp"\n'
        starts = "".join(
            f"  if (*words[1] == {ord('A') + n}) {each.name}::start();\n" for n, each in enumerate(self.programs)
        )
        files["bundle.hpp"] = f"#pragma once\n{shared['header']}{includes['header']}"
        start = f"int main(int, char** words) {{\n{starts}}}\n"
        files[UNITS["main"]] = f'#include "bundle.hpp"\n{shared["main"]}{includes["main"]}{start}'
        if includes["other"]:
            files[UNITS["other"]] = f'#include "bundle.hpp"\n{includes["other"]}'
        return files

    def outcomes(self) -> dict[Program, Outcome]:
        if len(self.programs) < 2:
            return {}
        with TemporaryDirectory() as scratch:
            try:
                return self._compare(Path(scratch))
            except BuildError as error:
                blamed = set(re.findall(r"\bseed_\d+", _NO_ERROR.sub("", error.said)))
        rest = [each for each in self.programs if each.name not in blamed]
        smaller = [rest] if len(rest) < len(self.programs) else [rest[::2], rest[1::2]]
        return {
            program: outcome for each in smaller for program, outcome in Bundle(each, self.setup).outcomes().items()
        }

    def _compare(self, folder: Path) -> dict[Program, Outcome]:
        tree, out, files = folder / "source", folder / "out", self.files()
        standard, units = self.programs[0].standard, [name for name in UNITS.values() if name in files]
        write_files(files, tree)
        build(self.setup.compiler, standard, [tree / name for name in units], folder / "native")
        done, flags, link = translate_tree(tree, out, self.setup, standard)
        if done.returncode:
            raise BuildError(done.stderr)
        translated = [*shlex.split(self.setup.flags), *flags, *(out / name for name in units), *link]
        build(self.setup.compiler, standard, translated, folder / "translated")
        found = {}
        for index, program in enumerate(self.programs):
            native, actual = (run_built(folder / each, chr(ord("A") + index)) for each in ("native", "translated"))
            warnings = tuple(re.findall(rf"\b{program.name}_\w+\.hpp:\d+:\d+: warning: .*", done.stderr))
            if outcome := _outcome(native, actual, warnings):
                found[program] = outcome
        return found


def _outcome(native: Trace, actual: Trace, warnings: tuple[str, ...]) -> Outcome | None:
    if native.status or actual.report:
        return None
    oracle = oracle_outcome(native)
    runs = [run for run in actual.differing_runs(native) if run not in native.unbalanced()]
    if runs:
        return Outcome(Verdict.WARNED, actual.difference(native, runs[0]), warnings) if warnings else None
    is_warned = warnings and oracle.verdict is Verdict.SAME
    return Outcome(Verdict.SAME_WARNED if is_warned else oracle.verdict, oracle.detail, warnings)
