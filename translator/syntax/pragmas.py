"""Pragmas that apply to the statement after them."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from .macros import Macros
from .tokens import Span, Token

_FOR_A_STATEMENT = re.compile(rb"\b(omp|acc|simd|loop|ivdep|(no)?(unroll\w*|vector))\b")


def follows_pragma(first: Token, macros: Macros) -> bool:
    """Does such a one stand directly before this token, as a directive or as an operator?"""
    return any(_FOR_A_STATEMENT.search(token.text) for token in _pragma_tokens(first, macros))


def _pragma_tokens(first: Token, macros: Macros) -> Iterator[Token]:
    start = first
    while (before := start.previous) and (operator := _operator_ending_at(before, macros)):
        yield from macros.reached_from(operator)
        start = operator.first
    if not first.run.macro:
        directives = first.run.source.directives
        bounds = (start.previous.end if start.previous else 0, first.start)
        low, high = (bisect_left(directives, offset, key=lambda each: each.start) for offset in bounds)
        yield from (token for each in directives[low:high] if each.name == b"pragma" for token in each.operands)


def _operator_ending_at(last: Token, macros: Macros) -> Span | None:
    name = last.partner.previous if last.text == b")" and last.partner else None
    if name and name.text == b"_Pragma":
        return Span(name, last)
    invocation = macros.ending_at(last)
    if invocation is None or any(token.text in (b";", b"{") for token in invocation.macro.body.tokens):
        return None
    return invocation.span if macros.mentions(invocation.span, b"_Pragma") else None
