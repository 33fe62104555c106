"""A file as tokens: its code, its inactive branches, its directives and its macros."""

from __future__ import annotations

import re
from bisect import bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..diagnostics import Code, Diagnostic
from .tokens import TOKEN, Run, Span, Token

CONDITIONALS = (b"if", b"ifdef", b"ifndef", b"elif", b"elifdef", b"elifndef", b"else", b"endif")
# A directive, or a feature test such as __cpp_exceptions.
_MAY_NEED_EDITS = re.compile(rb"[\n/][ \t]*#|__")
_EVERYTHING = re.compile(rb"(.+)", re.DOTALL)

Position = tuple[str, int]
"""A file's path, and an offset in it."""


@dataclass(frozen=True)
class Macro:
    name: bytes
    parameters: tuple[bytes, ...] | None
    variadic: bool
    body: Run

    @property
    def yields_its_argument(self) -> bool:
        return len(self.body.tokens) == 1 and self.parameters == (self.body.tokens[0].text,)


@dataclass(frozen=True)
class Directive:
    start: int
    end: int
    name: bytes
    operands: list[Token]


class Source:
    def __init__(
        self, path: str, text: bytes, skipped: Sequence[tuple[int, int]] = (), tables: Sequence[tuple[int, int]] = ()
    ) -> None:
        """`skipped` holds the byte ranges that the preprocessor left out, in order.

        Each of `tables` is a range of constants that can be read as one token.
        """
        self.path = path
        self.text = text
        self.code = Run(self, active=True)
        self.inactive: list[Run] = []
        self.directives: list[Directive] = []
        self.macros: list[Macro] = []
        self._macro_starts: list[int] = []
        self._skipped = skipped
        self._tables = {start: end for start, end in tables if not _MAY_NEED_EDITS.search(text, start, end)}
        self._read()

    def is_active(self, offset: int) -> bool:
        index = bisect_right(self._skipped, (offset, len(self.text))) - 1
        return index < 0 or offset >= self._skipped[index][1]

    def _read(self) -> None:
        run = self.code
        line: list[tuple[bytes, int]] | None = None
        at_line_start = True
        for match in self._matches():
            text = match[1]
            if text == b"\n" or not text:
                if line is not None:
                    run = self._add_directive(line, match.end(), run)
                line, at_line_start = None, True
            elif line is not None:
                line.append((text, match.start(1)))
            elif at_line_start and text == b"#":
                line = [(text, match.start(1))]
            else:
                at_line_start = False
                Token(text, match.start(1), run)

    def _matches(self) -> Iterator[re.Match[bytes]]:
        offset = len(BOM_UTF8) if self.text.startswith(BOM_UTF8) else 0
        for start, end in self._tables.items():
            if start >= offset:
                yield from (each for each in TOKEN.finditer(self.text, offset, start) if each[1])
                yield from _EVERYTHING.finditer(self.text, start, end)
                offset = end
        yield from TOKEN.finditer(self.text, offset)

    def _add_directive(self, line: list[tuple[bytes, int]], end: int, run: Run) -> Run:
        """Returns the run that the code after the directive belongs to."""
        start = line[0][1]
        name = line[1][0] if len(line) > 1 else b""
        operands = Run(self, self.is_active(start))
        rest = line[2:]
        if name == b"define" and rest:
            rest = self._add_macro(rest, operands)
            self._macro_starts.append(start)
        for text, offset in rest:
            Token(text, offset, operands)
        self.directives.append(Directive(start, end, name, operands.tokens))
        if name not in CONDITIONALS:
            return run
        if self.is_active(end):
            return self.code
        if run is self.code or name not in (b"if", b"ifdef", b"ifndef", b"endif"):
            self.inactive.append(Run(self, active=False))
        return self.inactive[-1]

    def _add_macro(self, line: list[tuple[bytes, int]], body: Run) -> list[tuple[bytes, int]]:
        (name, offset), *rest = line
        parameters, variadic = None, False
        texts = [text for text, _ in rest]
        if rest and rest[0] == (b"(", offset + len(name)) and b")" in texts:
            listed, rest = texts[1 : texts.index(b")")], rest[texts.index(b")") + 1 :]
            variadic = listed[-1:] == [b"..."]
            if variadic and listed[-2:-1] in ([], [b","]):
                listed.append(b"__VA_ARGS__")
            parameters = tuple(text for text in listed if text not in (b",", b"..."))
        body.macro = Macro(name, parameters, variadic, body)
        self.macros.append(body.macro)
        return rest

    @property
    def runs(self) -> list[Run]:
        return [self.code, *self.inactive, *(macro.body for macro in self.macros)]

    @cached_property
    def _by_offset(self) -> dict[int, Token]:
        return {token.start: token for run in self.runs for token in run.tokens}

    def token_at(self, offset: int) -> Token | None:
        # Clang starts a token at the line splice before it.
        if self.text[offset : offset + 1] == b"\\" and (match := TOKEN.match(self.text, offset)):
            offset = match.start(1)
        return self._by_offset.get(offset)

    def start_of(self, macro: Macro) -> int:
        return self._macro_starts[self.macros.index(macro)]

    def macro_at(self, offset: int) -> Macro | None:
        """The macro whose definition holds this byte."""
        before = bisect_right(self._macro_starts, offset)
        return self.macros[before - 1] if before else None

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split(b"\n"):
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1


def report(code: Code, place: Token | Span, **details: object) -> Diagnostic:
    token = place.first if isinstance(place, Span) else place
    source = token.run.source
    return code.at(source.path, *source.line_and_column(token.start), **details)
