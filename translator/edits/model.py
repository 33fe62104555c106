"""Edits: what rules produce. They address the original bytes, and are applied together, once."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum, auto

from ..diagnostics import Diagnostic
from ..syntax.source import Position
from ..syntax.tokens import Span

Text = tuple[str, int, int]
"""A file's path, and a range of its bytes."""

# An edit's text refers to original bytes by markers. K keeps them, with the edits within; C copies them onto one
# line, with only the edits that they need in order to compile.
MARKER = re.compile("\0([KC])(\\d+),(\\d+)\0")


def kept(span: Span) -> str:
    return f"\0K{span.first.start},{span.last.end}\0"


def copied(span: Span) -> str:
    return f"\0C{span.first.start},{span.last.end}\0"


class Role(IntEnum):
    """What an edit is for. Of two edits to the same bytes, the later role goes around the earlier."""

    EXPAND = auto()
    KEYWORD = auto()
    MOVE = auto()
    ARM = auto()
    LIST = auto()
    ADOPT = auto()
    OWN = auto()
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
    INCLUDE = auto()


@dataclass(frozen=True)
class MacroText:
    name: bytes
    head: bytes
    path: str
    start: int
    end: int


@dataclass(frozen=True)
class Edit:
    path: str
    start: int
    end: int
    role: Role
    text: str
    subject: str = ""
    """Tells apart, and orders, edits that have the same bytes and role."""
    rank: int = 0
    """Of edits that have the same key, only the highest-ranking are made."""
    macros: tuple[MacroText, ...] = ()
    """For Role.EXPAND: the macro that is invoked here, and those that it passes its arguments to."""

    @property
    def key(self) -> Hashable:
        # Two readings of a keyword may differ on where its construct ends.
        return self.path, self.start, 0 if self.role == Role.KEYWORD else self.end, self.role, self.subject


@dataclass(frozen=True)
class Change:
    """Edits that are made together or not at all."""

    edits: tuple[Edit, ...]
    template: Hashable = None
    """If set, the change is right only if every instance of this template allows it."""
    obstacles: tuple[Hashable, ...] = ()
    """The change is wrong if any unit reports one of these."""
    expression: Position | None = None
    """If set, the change is right only if the full-expression here makes the same objects under every unit's flags."""
    is_particular: bool = False
    """The change is right only if every use of a macro makes the same object from each text that it edits."""


@dataclass
class Findings:
    """What one unit has to say about the files it read."""

    allowed: dict[Change, int] = field(default_factory=dict)
    """Each change, and for how many instances of its template it is right."""
    needed: dict[Change, Diagnostic | None] = field(default_factory=dict)
    """Those without which something would go wrong, and what to say if one cannot be made."""
    instances: dict[Hashable, int] = field(default_factory=dict)
    obstacles: set[Hashable] = field(default_factory=set)
    objects: dict[Position, set[str]] = field(default_factory=dict)
    """For each full-expression of the tree, the objects that it makes. A macro's use may hold several."""
    readings: dict[Text, set[str]] = field(default_factory=dict)
    """For expressions in macros, what the uses of each make of it."""
    includes: dict[str, Edit] = field(default_factory=dict)
    """For each file, the edit that it needs if it has any other."""
    tree_files: set[str] = field(default_factory=set)
    inactive_lines: dict[str, set[int]] = field(default_factory=dict)
    """For each of those, the statements that the preprocessor left out."""
