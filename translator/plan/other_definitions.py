"""Whether other flags could give a macro another definition, which a use that is written out would no longer follow."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ..analysis.origins import Origin, Origins
from ..frontend.macro_history import MacroHistory
from ..frontend.program import Program
from ..syntax.conditionals import chains_around
from ..syntax.source import Directive, Macro, Position, Source

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include(?:_next)?[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)
_DEFINITION = re.compile(rb"^[ \t]*#[ \t]*(?:define|undef)[ \t]+(\w+)", re.MULTILINE)
_FOLDER_OPTION = re.compile(r"\0-(?:I|iquote|isystem|idirafter)\0?([^\0]+)")


class OtherDefinitions:
    def __init__(self, program: Program, history: MacroHistory, origins: Origins) -> None:
        self._program, self._history, self._origins = program, history, origins

    def may_replace(self, macro: Macro, use: Position) -> bool:
        if self._history.depends_on_flags(macro.name):
            return True
        # An overlay is made for one set of flags, so its uses do not repay the search below.
        if self._origins(use[0]) is not Origin.TREE:
            return False
        definition = macro.body.source.path, macro.body.source.start_of(macro)
        return macro.name in self._in_unread_headers or bool(self._choices(definition) - self._choices(use))

    def _choices(self, position: Position) -> set[Position]:
        """The conditionals and computed #includes by which the preprocessor came here."""
        program, found = self._program, set[Position]()
        pending, seen = [position], {position}
        while pending:
            path, offset = place = pending.pop()
            source = program.source(path)
            for chain in chains_around(source, source.line_and_column(offset)[0]):
                if not _is_guard(source, chain, offset) and (place == position or _has_alternative(source, chain)):
                    found.add((path, chain[0].start))
            computed = (each for each in source.directives if each.name == b"include" and each.operands[0].is_name)
            found.update((path, each.start) for each in computed if each.start <= offset < each.end)
            pending += (new := {each for each in program.included_at.get(path, ()) if each[0]} - seen)
            seen |= new
        return found

    @cached_property
    def _in_unread_headers(self) -> set[bytes]:
        """The macros of the headers that only the tree's inactive branches include."""
        program, names = self._program, set[bytes]()
        own = (path for path in program.times_read if self._origins(path) is Origin.TREE)
        pending = [(path, program.text(path)[start:end]) for path in own for start, end in program.skipped[path]]
        seen = set(program.times_read)
        while pending:
            for header in set(self._included_by(*pending.pop())) - seen:
                seen.add(header)
                text = Path(header).read_bytes()
                names.update(_DEFINITION.findall(text))
                if self._origins(header).is_read_whole:
                    pending.append((header, text))
        return names

    def _included_by(self, path: str, text: bytes) -> Iterator[str]:
        folders = [os.path.dirname(path), *_FOLDER_OPTION.findall("\0".join(("", *self._program.arguments)))]
        candidates = (os.path.join(folder, os.fsdecode(name)) for name in _INCLUDE.findall(text) for folder in folders)
        return map(os.path.realpath, filter(os.path.isfile, candidates))


def _is_guard(source: Source, chain: list[Directive], offset: int) -> bool:
    """`#ifndef NAME` and `#define NAME`, unless that is the definition at `offset`: then it is only a default."""
    test, following = chain[0], source.directives[source.directives.index(chain[0]) + 1]
    words = [each.text for each in test.operands if each.text not in (b"(", b")")]
    if len(chain) > 1 or following.name != b"define" or following.start <= offset < following.end:
        return False
    name = _DEFINITION.match(source.text[following.start : following.end])
    return name is not None and [test.name, *words] in ([b"ifndef", name[1]], [b"if", b"!", b"defined", name[1]])


def _has_alternative(source: Source, chain: list[Directive]) -> bool:
    later = (each for each in source.directives if each.start > chain[0].start)
    depth = 0
    for directive in later:
        if depth == 0 and directive.name.startswith((b"el", b"endif")):
            return directive.name != b"endif"
        depth += directive.name.startswith(b"if") - (directive.name == b"endif")
    return False
