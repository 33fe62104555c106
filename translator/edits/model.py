"""Edits: what rules produce. They address the original bytes, and are applied together, once."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from ..syntax.tokens import Span

Text = tuple[str, int, int]
"""A file's path, and a range of its bytes."""

# A splice's text refers to original bytes by markers. K keeps them, with the edits within; C copies them onto one
# line, with only the edits that they need in order to compile.
MARKER = re.compile("\0([KC])(\\d+),(\\d+)\0")


def kept(span: Span) -> str:
    return f"\0K{span.first.start},{span.last.end}\0"


def copied(span: Span) -> str:
    return f"\0C{span.first.start},{span.last.end}\0"


class Role(IntEnum):
    """The order of nesting: of two edits to the same bytes, the later role goes around the earlier."""

    EXPAND = auto()
    KEYWORD = auto()
    MOVE = auto()
    ARM = auto()
    LIST = auto()
    ADOPT = auto()
    OWN = auto()
    PROXY = auto()
    CONVERT = auto()
    RANGE = auto()
    WINDOW = auto()
    BUILT = auto()
    HOLDING = auto()
    NOTHROW = auto()
    ITEM = auto()
    SPLIT = auto()
    END_TRY = auto()
    HEADER = auto()
    START_DESTRUCTOR = auto()
    BARRIER = auto()
    EARLY_PARAMETERS = auto()
    BODY = auto()
    PARAMETERS = auto()
    BINDINGS = auto()
    GUARD = auto()
    LATER_GUARD = auto()
    MARK_DESTROYING = auto()
    MARK_AFTER = auto()
    MARK_END = auto()
    MARK_BEFORE = auto()
    MARK_START = auto()
    MARK_DESTROYED = auto()
    RESPECIFY = auto()
    ESCAPE = auto()
    # These go before a closing brace, so the last comes first.
    END_CONSTRUCTOR = auto()
    REGISTER = auto()
    HERITAGE = auto()
    MEMBERS = auto()
    ACCESS = auto()
    GENERATED = auto()
    ENCLOSE = auto()
    NAMED = auto()
    INCLUDE = auto()


@dataclass(frozen=True)
class MacroText:
    name: bytes
    head: bytes
    path: str
    start: int
    end: int


class Quote(NamedTuple):
    """Bytes of the edited file, as a value of a form."""

    start: int
    end: int


class Form(NamedTuple):
    """A macro of templates/, and its values. Text is made of it only when the plan is settled."""

    name: str
    values: tuple[tuple[str, Hashable], ...] = ()


def form(name: str, /, **values: object) -> Form:
    return Form(name, tuple((key, _frozen(value)) for key, value in values.items()))


def _frozen(value: object) -> Hashable:
    if isinstance(value, Span):
        return Quote(value.first.start, value.last.end)
    return tuple(map(_frozen, value)) if isinstance(value, list) or type(value) is tuple else value


class Side(IntEnum):
    INSTEAD = auto()
    BEFORE = auto()
    AFTER = auto()


class Edit(NamedTuple):
    path: str
    start: int
    end: int
    role: Role
    form: Form | str
    """A string stands for itself."""
    subject: str = ""
    """Tells apart, and orders, edits that have the same bytes and role."""
    rank: int = 0
    """Of edits that have the same key, only the highest-ranking are made."""
    macros: tuple[MacroText, ...] = ()
    """For Role.EXPAND: the macro that is invoked here, and those that it passes its arguments to."""
    side: Side = Side.INSTEAD
    touches: bool = False
    """The token on that side has no space before it, and would need one."""
    items: tuple[Form, ...] = ()
    """Its form is given these, with those of the other edits that have the same key."""

    @property
    def key(self) -> Hashable:
        # Two readings of a keyword may differ on where its construct ends.
        return self.path, self.start, 0 if self.role == Role.KEYWORD else self.end, self.role, self.subject


@dataclass(frozen=True)
class Splice:
    """An edit, rendered."""

    path: str
    start: int
    end: int
    role: Role
    text: str
    subject: str = ""
    macros: tuple[MacroText, ...] = ()
