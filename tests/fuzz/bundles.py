"""Screens many programs at the price of few, by building them into one executable.

Most of a program's time goes on the headers and templates that all share. A bundle can only pass a program: one that
draws a warning or differs there is judged alone.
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

UNITS = {"main": "bundle.cpp", "other": "bundle_other.cpp"}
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

    def passed(self) -> list[Program]:
        """Those that draw no diagnostic, and do what they do natively."""
        if len(self.programs) < 2:
            return []
        with TemporaryDirectory() as scratch:
            try:
                return self._compare(Path(scratch))
            except BuildError as error:
                blamed = set(re.findall(r"\bseed_\d+", error.said))
        rest = [each for each in self.programs if each.name not in blamed]
        # A warning about a shared instance names only its first user, so the rest are translated again.
        smaller = [rest] if len(rest) < len(self.programs) else [rest[::2], rest[1::2]]
        return [program for each in smaller for program in Bundle(each, self.setup).passed()]

    def _compare(self, folder: Path) -> list[Program]:
        tree, out, files = folder / "source", folder / "out", self.files()
        standard, units = self.programs[0].standard, [name for name in UNITS.values() if name in files]
        write_files(files, tree)
        done, flags, link = translate_tree(tree, out, self.setup, standard)
        if done.returncode or ": warning: " in done.stderr:
            raise BuildError(done.stderr)
        translated = [*shlex.split(self.setup.flags), *flags, *(out / name for name in units), *link]
        build(self.setup.compiler, standard, translated, folder / "translated")
        build(self.setup.compiler, standard, [tree / name for name in units], folder / "native")

        def is_same(index: int) -> bool:
            native, actual = (run_built(folder / each, chr(ord("A") + index)) for each in ("native", "translated"))
            return actual == native and not (native.status or native.unbalanced())

        return [program for index, program in enumerate(self.programs) if is_same(index)]
