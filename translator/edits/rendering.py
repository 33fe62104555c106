"""Turns edits into text. It is the last step before the bytes change."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..syntax.source import Source
from ..syntax.tokens import Span
from .emitter import Emitter, Quoted
from .model import Edit, Form, Quote, Side, Splice
from .rewriter import one_line


@dataclass(frozen=True)
class Renderer:
    emitter_for: Callable[[str], Emitter]
    read: Callable[[str], bytes]
    _texts: dict[tuple[str, Form | str], str] = field(default_factory=dict)

    def text(self, edit: Edit) -> str:
        """Without the token that it stands beside."""
        key = edit.path, edit.form
        if key not in self._texts:
            self._texts[key] = str(self._value(edit.form, edit.path))
        return self._texts[key]

    def __call__(self, edit: Edit) -> Splice | None:
        """None if the dialect has nothing to say there."""
        text, token = self.text(edit), Quoted(edit.start, edit.end).kept
        if edit.side is not Side.INSTEAD and not text:
            return None
        if edit.side is Side.AFTER:
            text = token + " " * (text[0] not in ",;") + text + " " * edit.touches
        elif edit.side is Side.BEFORE:
            is_tight = self.read(edit.path)[edit.start : edit.end] in (b",", b")", b"]")
            text = " " * edit.touches + text + " " * (not is_tight) + token
        return Splice(edit.path, edit.start, edit.end, edit.role, text, edit.subject, edit.macros)

    def _value(self, value: object, path: str) -> object:
        if isinstance(value, Form):
            return self.emitter_for(path)(value.name, **{name: self._value(each, path) for name, each in value.values})
        if isinstance(value, Quote):
            return _Read(value.start, value.end, self.read(path))
        return [self._value(each, path) for each in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class _Read(Quoted):
    """What a form may ask of the bytes that it quotes."""

    file: bytes

    @property
    def text(self) -> str:
        return one_line(self.file[self.start : self.end]).decode(errors="surrogateescape")

    @property
    def has_comma(self) -> bool:
        tokens = Source("", self.file[self.start : self.end]).code.tokens
        return Span(tokens[0], tokens[-1]).has_comma
