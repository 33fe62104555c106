"""Which definition of a macro is in force at some place in a unit."""

import os
import re
from collections import defaultdict
from functools import cached_property

from ..syntax.preprocessing import CannotReplace
from ..syntax.source import Macro, Position
from .program import Program

_DIRECTIVE = re.compile(rb'^[ \t]*#[ \t]*(define|undef|pragma[ \t]+pop_macro)[ \t("]+(\w+)', re.MULTILINE)
_BUILT_IN = re.compile(rb"__(LINE|FILE|FILE_NAME|BASE_FILE|COUNTER|DATE|TIME|TIMESTAMP|INCLUDE_LEVEL)__")


class MacroHistory:
    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def _directives(self) -> dict[bytes, list[tuple[bytes, Position]]]:
        """libclang records no #undef, and nothing in a branch that was left out."""
        found = defaultdict(list)
        for path in filter(os.path.isfile, self._program.times_read):
            for match in _DIRECTIVE.finditer(self._program.text(path)):
                found[match[2]].append((match[1], (path, match.start(2))))
        return found

    def has_no_text(self, name: bytes) -> bool:
        """The compiler or its command line defines it."""
        program = self._program
        return bool(_BUILT_IN.fullmatch(name)) or (program.defines(name) and program.macros.find(name) is None)

    def depends_on_flags(self, name: bytes) -> bool:
        return any(not self._program.times_active(position) for _, position in self._directives.get(name, ()))

    def definition(self, name: bytes, use: Position) -> Macro | None:
        program = self._program
        if not program.defines(name):
            return None
        directives = [each for each in self._directives.get(name, ()) if program.times_active(each[1])]
        # A place in a file that is read twice is not one place in the unit.
        if len(directives) > 1 and any(program.times_active(position) > 1 for _, position in directives):
            raise CannotReplace
        latest: tuple[bytes, Position] | None = None
        for each in directives:
            if self._precedes(each[1], use) and (latest is None or self._precedes(latest[1], each[1])):
                latest = each
        if latest is None or latest[0] == b"undef":
            return None
        macro = program.source(latest[1][0]).macro_at(latest[1][1])
        if latest[0] != b"define" or macro is None or macro.name != name:
            raise CannotReplace
        return macro

    def _precedes(self, first: Position, second: Position) -> bool:
        return self._program.is_before(self._program.location_of(first), self._program.location_of(second))
