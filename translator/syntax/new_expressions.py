"""The parts of a new-expression: `[::] new [(placement)] type [bounds] [initializer]`."""

from dataclasses import dataclass

from .grammar import closing_angle
from .macros import Macros
from .tokens import Span, Token, inside

_TYPE_OPERATORS = (b"decltype", b"__typeof__", b"typeof", b"__attribute__")


@dataclass(frozen=True)
class WrittenNew:
    whole: Span
    placement: Span | None
    """With its parentheses."""
    type: Span
    bounds: Span | None
    initializer: Span | None

    @property
    def is_global(self) -> bool:
        return self.whole.first.text == b"::"

    @property
    def has_declarator(self) -> bool:
        """As `int (*)()` has, which can follow `new` only in parentheses."""
        groups = (token for token in self.type.outermost() if token.text == b"(")
        return self.type.first.preceded_by(b"(") is not None and any(
            not token.preceded_by(*_TYPE_OPERATORS) for token in groups
        )


def read_new(keyword: Token, has_placement: bool, macros: Macros) -> WrittenNew | None:
    """Tokens cannot tell `new (place) (Type)` from `new (Type) (value)`, so the caller must."""
    opener = keyword.followed_by(b"(") if has_placement else None
    placement = Span(opener, opener.partner) if opener and opener.partner else None
    first = (placement.last if placement else keyword).next
    if first is None or (has_placement and placement is None):
        return None
    if first.text == b"(":
        declared, end = inside(first), first.partner
        if declared is None or end is None:
            return None
        last = _end_of_type(declared.first, macros)
        bounds = _bounds_after(last)
        type_ = Span(declared.first, last) if bounds and bounds.last is declared.last else declared
        bounds = bounds if type_ != declared else None
    else:
        type_ = Span(first, _end_of_type(first, macros))
        bounds = _bounds_after(type_.last)
        end = (bounds or type_).last
    opener = end.followed_by(b"(", b"{")
    initializer = Span(opener, opener.partner) if opener and opener.partner else None
    whole = Span(keyword.preceded_by(b"::") or keyword, initializer.last if initializer else end)
    return WrittenNew(whole, placement, type_, bounds, initializer)


def _end_of_type(first: Token, macros: Macros) -> Token:
    invocation = macros.invocation(first)
    last = invocation.span.last if invocation else first
    while token := last.next:
        if token.text == b"(" and last.text in _TYPE_OPERATORS and token.partner:
            last = token.partner
        elif token.text == b"<" and (closer := closing_angle(token)):
            last = closer
        elif invocation := macros.invocation(token):
            last = invocation.span.last
        elif token.is_name or token.text in (b"::", b"*", b"##"):
            last = token
        else:
            break
    return last


def _bounds_after(type_end: Token) -> Span | None:
    last = type_end
    while (opener := last.followed_by(b"[")) and opener.partner:
        last = opener.partner
    return Span(type_end.next, last) if last is not type_end and type_end.next else None
