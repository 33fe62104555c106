"""Applies edits to bytes. Nested edits compose, outermost first; any other overlap is a conflict."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from ..syntax.tokens import TOKEN
from .emitter import Emitter
from .expansion import Expander
from .model import MARKER, MacroText, Role, Splice

_ESSENTIAL = (Role.KEYWORD, Role.ARM, Role.END_TRY)
_TWO_LETTERS = re.compile(rb"[\w$\x80-\xff]{2}")


class EditConflict(Exception):
    def __init__(self, first: Splice, second: Splice) -> None:
        self.first, self.second = first, second


@dataclass
class _Nest:
    edit: Splice
    inner: list["_Nest"] = field(default_factory=list)


def _nest(edits: list[Splice]) -> list[_Nest]:
    outermost: list[_Nest] = []
    open_nests: list[_Nest] = []
    for edit in sorted(
        edits, key=lambda each: (each.start, each.start < each.end, -each.end, -each.role, _descending(each))
    ):
        while open_nests and open_nests[-1].edit.end <= edit.start:
            open_nests.pop()
        if open_nests and open_nests[-1].edit.end < edit.end:
            raise EditConflict(open_nests[-1].edit, edit)
        (open_nests[-1].inner if open_nests else outermost).append(nest := _Nest(edit))
        open_nests.append(nest)
    return outermost


def _descending(edit: Splice) -> list[int]:
    return [-ord(character) for character in edit.subject]


def _within(nests: list[_Nest], start: int, end: int) -> list[_Nest]:
    """The outermost edits that lie in this range."""
    found = []
    first = max(bisect_left(nests, start, key=lambda each: each.edit.start) - 1, 0)
    # A slice would copy the rest of the file's edits at each call.
    for nest in map(nests.__getitem__, range(first, len(nests))):
        if nest.edit.start > end:
            break
        if start <= nest.edit.start and nest.edit.end <= end:
            found.append(nest)
        elif nest.edit.start <= start and end <= nest.edit.end:
            found += _within(nest.inner, start, end)
    return found


def one_line(text: bytes) -> bytes:
    parts = [(b" " if match.start(1) > match.start() else b"") + match[1] for match in TOKEN.finditer(text)]
    return b"".join(b" " if part.strip() == b"" else part for part in parts).strip()


def layout_of(dropped: bytes) -> bytes:
    """The comments, line ends and directives in text that is replaced, which keep every line where it was."""
    if b"\n" not in dropped and b"/*" not in dropped:
        return b""
    parts, in_directive, at_line_start = [], False, False
    for match in TOKEN.finditer(dropped):
        token, space = match[1], dropped[match.start() : match.start(1)]
        in_directive = token != b"\n" and (in_directive or (at_line_start and token == b"#"))
        if in_directive or token == b"\n":
            parts.append(match[0])
        else:
            parts += [space if at_line_start or space.strip() else b"", b"\\\n" * token.count(b"\n")]
        at_line_start = token == b"\n"
    return b"".join(parts)


def _joined(parts: list[bytes]) -> bytes:
    """A macro in place of the brace of `return{` must not become one word with the keyword."""
    pairs = pairwise([b"", *filter(None, parts)])
    return b"".join(b" " + part if _TWO_LETTERS.match(before[-1:] + part[:1]) else part for before, part in pairs)


class Rewriter:
    def __init__(
        self, edits: Mapping[str, list[Splice]], emitter_for: Callable[[str], Emitter], read: Callable[[str], bytes]
    ) -> None:
        self._read = read
        self._edits = edits
        self._emitter_for = emitter_for
        self._files: dict[str, tuple[bytes, list[_Nest]]] = {}

    def _file(self, path: str) -> tuple[bytes, list[_Nest]]:
        if path not in self._files:
            self._files[path] = self._read(path), _nest(self._edits.get(path, []))
        return self._files[path]

    def rewrite(self, path: str) -> bytes:
        text, nests = self._file(path)
        return self._render(text, 0, len(text), nests, essential=False)

    def _render(self, text: bytes, start: int, end: int, nests: list[_Nest], essential: bool) -> bytes:
        parts = []
        for nest in nests:
            parts += [text[start : nest.edit.start], self._apply(text, nest, essential)]
            start = nest.edit.end
        return _joined([*parts, text[start:end]])

    def _apply(self, text: bytes, nest: _Nest, essential: bool) -> bytes:
        edit = nest.edit
        if essential and edit.role not in _ESSENTIAL:
            return self._render(text, edit.start, edit.end, nest.inner, essential)
        if edit.role == Role.EXPAND:
            return self._expand(text, nest)
        markers = list(MARKER.finditer(edit.text))
        keeps = sorted((int(marker[2]), int(marker[3])) for marker in markers if marker[1] == "K")
        gap_starts = [edit.start, *(end for _, end in keeps)]
        gaps = {start: layout_of(text[gap:start]) for gap, (start, _) in zip(gap_starts, keeps, strict=False)}
        for inner in nest.inner:
            if not any(int(m[2]) <= inner.edit.start and inner.edit.end <= int(m[3]) for m in markers):
                raise EditConflict(edit, inner.edit)
        newline = b"\r\n" if text.endswith(b"\r\n", 0, text.find(b"\n") + 1) else b"\n"
        parts, done = [], 0
        for marker in markers:
            start, end = int(marker[2]), int(marker[3])
            literal = _encode(edit.text[done : marker.start()], newline)
            if marker[1] == "K":
                kept = self._render(text, start, end, _within(nest.inner, start, end), essential)
                parts += [literal.rstrip(b" ") if gaps[start][:1].isspace() else literal, gaps[start], kept]
            else:
                nests = [each for each in _within(self._file(edit.path)[1], start, end) if each is not nest]
                parts += [
                    literal,
                    one_line(self._render(text, start, end, nests or _within(nest.inner, start, end), True)),
                ]
            done = marker.end()
        rest = b"" if edit.role == Role.INCLUDE else layout_of(text[gap_starts[-1] : edit.end])
        return b"".join([*parts, _encode(edit.text[done:], newline), rest])

    def _expand(self, text: bytes, nest: _Nest) -> bytes:
        edit = nest.edit
        written = text[edit.start : edit.end]
        within = [each for each in nest.inner if edit.start < each.edit.start and each.edit.end < edit.end]
        translated = self._render(text, edit.start, edit.end, within, essential=False)
        if translated == written:
            return self._render(text, edit.start, edit.end, nest.inner, essential=False)
        # What goes before the macro's name or after its arguments stays outside.
        before = after = b""
        for outer in (each for each in nest.inner if each not in within):
            applied, token = self._apply(text, outer, essential=False), text[outer.edit.start : outer.edit.end]
            if outer.edit.start == edit.start:
                before = applied.removesuffix(token)
            else:
                after = applied.removeprefix(token)
        expander = Expander(b"".join(map(self._definition, edit.macros)), self._emitter_for(edit.path))
        expanded = expander.expand(one_line(written), one_line(translated), bool(edit.text))
        return before + expanded + layout_of(written) + after

    def _definition(self, macro: MacroText) -> bytes:
        text, nests = self._file(macro.path)
        body = self._render(text, macro.start, macro.end, _within(nests, macro.start, macro.end), essential=False)
        return b"#define " + macro.head + b" " + one_line(body) + b"\n"


def _encode(text: str, newline: bytes) -> bytes:
    return text.encode(errors="surrogateescape").replace(b"\n", newline)
