"""Fold expressions. In an instance they are plain operators, whose text leaves out the fold's parentheses."""

from collections.abc import Iterator
from itertools import product

from .tokens import Span, Token, inside

_OPERATOR_WORDS = (b"and", b"or", b"xor", b"bitand", b"bitor", b"not_eq")
_ENDS_AN_OPERAND = (b")", b"]", b"}", b"++", b"--")


def fold_around(token: Token) -> Span | None:
    """The fold, with its parentheses, that holds this token outside any other bracket."""
    opener = token.enclosing
    content = inside(opener) if opener and opener.text == b"(" else None
    if opener and opener.partner and content and any(map(_is_of_fold, content.outermost())):
        return Span(opener, opener.partner)
    return None


def _is_of_fold(ellipsis: Token) -> bool:
    """A pack expansion's ellipsis follows an operand, and a fold's does not."""
    before = ellipsis.previous
    if ellipsis.text != b"..." or before is None:
        return False
    if before.text == b">":
        earlier = Span(ellipsis.enclosing.next or before, before).outermost() if ellipsis.enclosing else ()
        return sum((each.text == b">") - (each.text == b"<") for each in earlier) > 0
    is_operand = before.is_name or before.text[:1].isdigit() or before.text in _ENDS_AN_OPERAND
    return not is_operand or before.text in _OPERATOR_WORDS


def with_folds(first: Token, last: Token) -> Span | None:
    """The text of an expression that starts or ends within a fold."""
    spans = (Span(*edges) for edges in product(_outwards(first, True), _outwards(last, False)))
    return next((each for each in spans if each.is_balanced), None)


def _outwards(token: Token, at_start: bool) -> Iterator[Token]:
    yield token
    while fold := fold_around(token):
        yield (token := fold.first if at_start else fold.last)
