"""Tokens, and the runs of them that can be read together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .source import Macro, Source

TRIVIA = rb"[ \t\f\v\r]+|//(?:[^\n\\]+|\\(?:\r?\n)?)*|/\*(?>[^*]*\*+(?:[^/*][^*]*\*+)*)/|\\[ \t]*\r?\n"
# A '>' is always a token of its own, so that it can close a template's arguments.
# Groups are atomic rather than possessive, since Python before 3.11.5 mismatches `(?:...)*+`.
TOKEN = re.compile(
    rb"(?>(?:" + TRIVIA + rb")*)("
    rb"[\n(),;{}>]"
    rb'|(?:u8|[uUL])?R"([^ ()\\\n]{0,16})\(.*?\)\2"\w*'
    rb'|(?:u8|[uUL])?(?:"(?>(?:\\\r?\n|\\.|[^"\\\n])*)"|\'(?>(?:\\.|[^\'\\\n])+)\')\w*'
    rb"|[A-Za-z_$\x80-\xff][\w$\x80-\xff]*"
    rb"|\.?\d(?:[eEpP][+-]|'\w|[\w.])*"
    rb"|::|->|\.\.\.|\#\#|&&|\|\||<=>|<<=?|\+\+|--|[-+*/%^&|<=!]="
    rb"|.|\Z)",
    re.DOTALL,
)
CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}"}
_NAME = re.compile(rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*")


class Token:
    __slots__ = ("index", "run", "start", "text")

    def __init__(self, text: bytes, start: int, run: Run) -> None:
        self.text = text
        self.start = start
        self.run = run
        self.index = len(run.tokens)
        run.tokens.append(self)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        return _NAME.fullmatch(self.text) is not None

    @property
    def next(self) -> Token | None:
        tokens = self.run.tokens
        return tokens[self.index + 1] if self.index + 1 < len(tokens) else None

    @property
    def previous(self) -> Token | None:
        return self.run.tokens[self.index - 1] if self.index else None

    @property
    def partner(self) -> Token | None:
        """The bracket that matches this one."""
        return self.run.brackets[0].get(self.index)

    @property
    def enclosing(self) -> Token | None:
        """The innermost opening bracket around this token."""
        return self.run.brackets[1][self.index]

    def followed_by(self, *texts: bytes) -> Token | None:
        following = self.next
        return following if following and following.text in texts else None

    def preceded_by(self, *texts: bytes) -> Token | None:
        before = self.previous
        return before if before and before.text in texts else None

    def onwards(self) -> Iterator[Token]:
        """This token and those after it, with each bracketed group reduced to its opening bracket."""
        token: Token | None = self
        while token:
            yield token
            token = (token.partner or token).next if token.text in CLOSERS else token.next


class Run:
    """Tokens that follow each other for the compiler: a file's active code, an inactive branch or a directive."""

    def __init__(self, source: Source, active: bool) -> None:
        self.source = source
        self.active = active
        self.tokens: list[Token] = []
        self.macro: Macro | None = None

    @cached_property
    def brackets(self) -> tuple[dict[int, Token], list[Token | None]]:
        partners: dict[int, Token] = {}
        enclosing: list[Token | None] = []
        opened: list[Token] = []
        for token in self.tokens:
            if opened and token.text == CLOSERS[opened[-1].text]:
                opener = opened.pop()
                partners[opener.index], partners[token.index] = token, opener
            enclosing.append(opened[-1] if opened else None)
            if token.text in CLOSERS:
                opened.append(token)
        return partners, enclosing


@dataclass(frozen=True)
class Span:
    """From one token to another of the same run, both included."""

    first: Token
    last: Token

    @property
    def source(self) -> Source:
        return self.first.run.source

    @property
    def tokens(self) -> list[Token]:
        return self.first.run.tokens[self.first.index : self.last.index + 1]

    @property
    def text(self) -> str:
        """On one line, without comments."""
        return join(self.tokens).decode(errors="surrogateescape")

    @property
    def is_balanced(self) -> bool:
        first, last = self.first, self.last
        return first.run is last.run and first.index <= last.index and first.enclosing is last.enclosing and (
            first.text not in CLOSERS.values() and last.text not in CLOSERS
        )  # fmt: skip

    def outermost(self) -> Iterator[Token]:
        for token in self.first.onwards():
            if token.index > self.last.index:
                return
            yield token

    @property
    def has_comma(self) -> bool:
        """Would a macro take this for more than one argument?"""
        commas = (b",", b"__VA_ARGS__")
        depth = 0
        for token in self.tokens:
            depth += (token.text == b"(") - (token.text == b")")
            if depth == 0 and token.text in commas:
                return True
        return False


def between(before: Token, after: Token) -> Span | None:
    """What lies strictly between two tokens of a run."""
    tokens = before.run.tokens
    return Span(tokens[before.index + 1], tokens[after.index - 1]) if after.index - before.index > 1 else None


def inside(opener: Token) -> Span | None:
    return between(opener, opener.partner) if opener.partner else None


def join(tokens: list[Token]) -> bytes:
    spaced = (b" " + b.text if a.end < b.start else b.text for a, b in pairwise(tokens))
    return tokens[0].text + b"".join(spaced) if tokens else b""
