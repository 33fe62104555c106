"""Asks the compiler about the untranslated source: what it reads, what it says, and whether it needs translating."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..compilers.arguments import DEPENDENCY_OPTIONS, words_of
from ..compilers.line_markers import AS_NATIVE, stretches
from .invocation import CXX, Invocation

_ABOUT_OUTPUT = ("-o", "-c", "-S", "-fsyntax-only", "-dumpdir", "-dumpbase", "-dumpbase-ext", "-save-temps")
_HIDE_LINE_MARKERS = ("-P", "-dM", "-fpch-preprocess", "-fdirectives-only", "-fuse-line-directives", "-C", "-CC")
_NATIVE_SUPPORT = re.compile(rb"personality|_Unwind_|__cxa_(?!atexit|thread_atexit)|__dynamic_cast|_ZT[ISV]|__throw_")


@dataclass(frozen=True)
class Reading:
    """What the compiler's own preprocessor made of the source."""

    spellings: dict[str, str]
    """The name that the compiler gives each file that it reads, as in __FILE__, by real path."""
    with_virtual: frozenset[str]
    """The names of those in which the keyword `virtual` is left."""


def colour_flags() -> list[str]:
    """A compiler whose messages are captured cannot see that they will end on a terminal."""
    return ["-fdiagnostics-color=always"] if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else []


@dataclass(frozen=True)
class Original:
    invocation: Invocation
    source: str
    scratch: Path

    def read(self) -> Reading | None:
        """None if it cannot even be preprocessed."""
        done = self._run(["-E", "-w"], left_out=_HIDE_LINE_MARKERS)
        if done.returncode:
            return None
        spellings, with_virtual = {os.path.realpath(self.source): self.source}, set()
        for stretch in stretches(done.stdout):
            if stretch.is_entered and os.path.isfile(stretch.name):
                spellings.setdefault(os.path.realpath(stretch.name), stretch.name)
            if b"virtual" in stretch.text:
                with_virtual.add(stretch.name)
        return Reading(spellings, frozenset(with_virtual))

    def compile(self) -> subprocess.CompletedProcess[bytes]:
        """For the compiler's verdict and messages. The output is thrown away."""
        stage = next((option for option in ("-fsyntax-only", "-S") if self.invocation.has(option)), "-c")
        return self._run([stage, "-o", str(self.scratch / "original.o")])

    def uses_native_support(self) -> bool:
        """Its native code throws, catches, has a cleanup or a vtable, or asks for a type."""
        done = self._run(["-S", "-w", "-g0", "-fno-lto", "-o", str(assembly := self.scratch / "original.s")])
        return done.returncode != 0 or _NATIVE_SUPPORT.search(assembly.read_bytes()) is not None

    def _run(self, more: Sequence[str], left_out: Sequence[str] = ()) -> subprocess.CompletedProcess[bytes]:
        options = self.invocation.options_but(*DEPENDENCY_OPTIONS, *_ABOUT_OUTPUT, *left_out)
        words = words_of(each for each in options if not each.option.startswith("-save-temps"))
        compiler = (*self.invocation.command.compiler, *colour_flags())
        command = [*compiler, *words, *AS_NATIVE, *more, "-x", CXX, self.source]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
