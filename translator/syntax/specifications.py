"""Exception specifications as they are written, directly or through macros."""

from collections.abc import Iterator
from dataclasses import dataclass

from .macros import Macros
from .tokens import Span, Token, inside

_KEYWORDS = (b"noexcept", b"throw")
_DEEPEST_MACRO = 16


@dataclass(frozen=True)
class WrittenSpecification:
    is_dynamic: bool
    """It is `throw(...)`."""
    operand: str | None
    """What its parentheses hold, or empty. None if that means nothing outside the macro that it is in."""
    invocation: Span | None
    """The use of a macro that expands to it, and to nothing else."""


def specification_before(body: Token, first: Token | None, macros: Macros) -> WrittenSpecification | None:
    """That of the function or lambda whose body starts here. `first` is its name, or its opening bracket."""
    start = first if first and first.run is body.run else _start_of_declaration(body)
    return _among(_until_initializers(start, body), macros, 0)


def _start_of_declaration(body: Token) -> Token:
    start = body
    while (before := start.previous) and before.text not in (b";", b"{", b"}"):
        start = (before.partner if before.text == b")" else None) or before
    return start


def _until_initializers(start: Token, body: Token) -> Iterator[Token]:
    for token in start.onwards():
        if token.index >= body.index or token.text in (b":", b"requires"):
            return
        yield token


def _among(tokens: Iterator[Token], macros: Macros, depth: int) -> WrittenSpecification | None:
    for token in tokens:
        if token.text in _KEYWORDS:
            opener = token.followed_by(b"(")
            is_dynamic = token.text == b"throw"
            return WrittenSpecification(
                is_dynamic, _text(inside(opener)) if opener else None if is_dynamic else "", None
            )
        invocation = macros.invocation(token) if depth < _DEEPEST_MACRO else None
        body = invocation.macro.body.tokens if invocation else []
        if invocation and body and (found := _among(body[0].onwards(), macros, depth + 1)):
            is_cut_short = body[-1].text in _KEYWORDS and invocation.span.last.followed_by(b"(")
            if is_cut_short and (opener := invocation.span.last.next) and opener.partner:
                return WrittenSpecification(found.is_dynamic, _text(inside(opener)), None)
            operand = None if invocation.macro.parameters and found.operand else found.operand
            return WrittenSpecification(found.is_dynamic, operand, invocation.span if _is_only(body, macros) else None)
    return None


def _text(span: Span | None) -> str:
    return span.text if span else ""


def _is_only(body: list[Token], macros: Macros, depth: int = 0) -> bool:
    """Is a macro's body one specification?"""
    if body[0].text in _KEYWORDS:
        return len(body) == 1 or (body[1].text == b"(" and body[1].partner is body[-1])
    inner = macros.invocation(body[0]) if depth < _DEEPEST_MACRO else None
    tokens = inner.macro.body.tokens if inner and inner.span.last is body[-1] else []
    return bool(tokens) and _is_only(tokens, macros, depth + 1)
