"""What a compile command asks for: the language of each input, and how far it is taken."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..compilers.arguments import Argument
from ..compilers.commands import Command
from ..compilers.flags import read_flags
from ..tree import HEADER_SUFFIXES, SOURCE_SUFFIXES

CXX, CXX_HEADER = "c++", "c++-header"
_LANGUAGES = {
    **dict.fromkeys(SOURCE_SUFFIXES, CXX),
    **dict.fromkeys(HEADER_SUFFIXES, CXX_HEADER),
    **dict.fromkeys((".mm", ".M"), "objective-c++"),
    **dict.fromkeys((".cppm", ".ixx", ".cxxm", ".ccm"), "c++-module"),
    ".ii": "c++-cpp-output",
    ".cu": "cuda",
    ".c": "c",
    ".h": "c-header",
}
_AS_CXX = {"c": CXX, "c-header": CXX_HEADER}
_STOPS_BEFORE_COMPILING = ("-E", "-M", "-MM", "-###", "--version", "--help", "-dumpversion", "-dumpmachine")
_STOPS_BEFORE_LINKING = ("-c", "-S", "-fsyntax-only")


@dataclass(frozen=True)
class Input:
    argument: Argument
    language: str | None
    """None for all that is no kind of C or C++."""
    forced_language: str
    """What -x says of it."""

    @property
    def name(self) -> str:
        return self.argument.option

    @property
    def is_other_cxx(self) -> bool:
        """A relative of C++ that dethrow cannot translate."""
        is_related = self.language is not None and ("++" in self.language or self.language in ("cuda", "hip"))
        return is_related and self.language not in (CXX, CXX_HEADER)


@dataclass(frozen=True)
class Invocation:
    prefix: tuple[str, ...]
    """The compiler, after any other launcher such as ccache."""
    command: Command

    def has(self, *options: str) -> bool:
        return any(argument.option in options for argument in self.command.arguments)

    def value_of(self, option: str) -> str | None:
        return next((each.value for each in reversed(self.command.arguments) if each.option == option), None)

    def with_arguments(self, arguments: Sequence[Argument]) -> "Invocation":
        flags = read_flags(arguments, self.command.directory)
        return replace(self, command=replace(self.command, arguments=tuple(arguments), flags=flags))

    def options_but(self, *left_out: str) -> list[Argument]:
        """Without the inputs, and so without -x."""
        dropped = ("-x", "--", *left_out)
        return [each for each in self.command.arguments if not each.is_input and each.option not in dropped]

    @property
    def compiles(self) -> bool:
        asks = any(each.option.startswith(("-print-", "--print-")) for each in self.command.arguments)
        return not asks and not self.has(*_STOPS_BEFORE_COMPILING)

    @property
    def links(self) -> bool:
        return not self.has(*_STOPS_BEFORE_LINKING)

    def inputs(self) -> Iterator[Input]:
        forced, takes_c_as_cxx = "none", None
        for argument in self.command.arguments:
            if argument.option == "-x":
                forced = argument.value or "none"
            elif argument.is_input and forced != "none":
                yield Input(argument, forced, forced)
            elif argument.is_input:
                language = _LANGUAGES.get(os.path.splitext(argument.option)[1])
                if language in _AS_CXX:
                    takes_c_as_cxx = self._takes_c_as_cxx() if takes_c_as_cxx is None else takes_c_as_cxx
                    language = _AS_CXX[language] if takes_c_as_cxx else language
                yield Input(argument, language, forced)

    def _takes_c_as_cxx(self) -> bool:
        """g++ does and gcc does not, and a wrapper's name tells neither."""
        modes = [each.option for each in self.command.arguments if each.option.startswith("--driver-mode=")]
        with tempfile.TemporaryDirectory(prefix="dethrow-") as scratch:
            (empty := Path(scratch, "empty.c")).touch()
            done = subprocess.run([*self.command.compiler, *modes, "-E", "-dM", empty], capture_output=True)
        return b"__cplusplus" in done.stdout
