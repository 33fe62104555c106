"""The little of C++'s grammar that must be read without a compiler: in macro bodies and inactive branches."""

from .tokens import CLOSERS, Span, Token, between

TYPE_WORDS = frozenset(
    b"const volatile void bool char char8_t char16_t char32_t wchar_t short int long signed unsigned float double "
    b"__int128 auto struct class union enum typename".split()
)
_ELABORATING = (b"const", b"volatile", b"struct", b"class", b"union", b"enum", b"typename")
_ENDS = (b";", b")", b"]", b"}")


def closing_angle(opener: Token, is_in_type: bool = False) -> Token | None:
    """The '>' that ends these template arguments; None if the '<' is more likely an operator, as it is in no type."""
    depth = 0
    for token in opener.onwards():
        if token.text in _ENDS or (token.text in (b"{", b"?", b"||", b"=") and not is_in_type):
            return None
        if token.text == b"<" and token.previous and token.previous.is_name:
            depth += 1
        elif token.text == b">":
            depth -= 1
            if depth <= 0:
                return token if depth == 0 else None
    return None


def _group_end(token: Token) -> Token:
    if token.text == b"<":
        closer = closing_angle(token)
        # In `a < b, c > d` the '>' is followed by an operand, which template arguments never are in an expression.
        following = closer.next if closer else None
        is_operand = following and (following.text[:1].isdigit() or following.is_name)
        return closer if closer and not is_operand else token
    return (token.partner if token.text in CLOSERS else None) or token


def assignment_expression(first: Token | None) -> Span | None:
    """The longest expression from here that has no comma operator."""
    last, questions = None, 0
    token = first
    while token and token.text not in _ENDS:
        if token.text in (b",", b":") and questions == 0:
            break
        questions += (token.text == b"?") - (token.text == b":")
        last = _group_end(token)
        token = last.next
    return Span(first, last) if first and last else None


def argument_start(last: Token) -> Token:
    """The first token of the call argument or initializer that ends here."""
    token = last
    while True:
        if token.text in CLOSERS.values():
            token = token.partner or token
        before = token.previous
        if not before or before.text in (*CLOSERS, b",", b";", b"=", b"return"):
            return token
        token = before


def split(opener: Token, angles: bool = False) -> list[Span | None]:
    """The comma-separated items within brackets. With `angles`, template arguments count as brackets."""
    closer = opener.partner
    if not closer or opener.next is closer:
        return []
    items, before, token = [], opener, opener.next
    while token and token is not closer:
        if token.text == b",":
            items.append(between(before, token))
            before = token
        elif angles and token.text == b"<":
            token = closing_angle(token) or token
        elif token.text == b"(" or (angles and token.text in CLOSERS):
            token = token.partner or token
        token = token.next
    return [*items, between(before, closer)]


def declared_name(declaration: Span, tokens: list[Token] | None = None) -> Token | None:
    """The name in a declaration such as a handler's, if it has one. Only `tokens` are read, if they are given."""
    has_type = False
    skip_to = -1
    for token in tokens or declaration.tokens:
        if token.index <= skip_to:
            continue
        is_grouping = token.text == b"(" and has_type and not token.preceded_by(b")") and not _is_call(token)
        if token.text == b"<" or (token.text in CLOSERS and not is_grouping):
            skip_to = (closing_angle(token) or token.partner or token).index
        elif not token.is_name or token.text in _ELABORATING or token.text == b"template":
            continue
        elif token.text in TYPE_WORDS or not has_type or token.preceded_by(b"::", b"template", b"##"):
            has_type = True
        elif not token.followed_by(b"::") and not token.text.startswith(b"__attribute"):
            return token
    return None


def _is_call(opener: Token) -> bool:
    """Is this `decltype(` or a macro's, rather than the grouping of `int (*name)`?"""
    following = opener.next
    if opener.preceded_by(b"decltype", b"__typeof__", b"__attribute__"):
        return True
    return not (following and (following.text in (b"*", b"&") or following.followed_by(b"::")))


def declarator_start(name: Token, floor: Token) -> Token:
    """The first token of the declarator around this name, in a declaration that starts at `floor`."""
    start = token = name
    while (before := token.previous) and before.index > floor.index:
        if before.text in (b"*", b"&", b"&&", b"("):
            start = before
        elif before.text not in (b"const", b"volatile", b"__restrict"):
            break
        token = before
    return start


def first_of(start: Token, *texts: bytes) -> Token | None:
    """The first such token from here that is in no brackets or template arguments of its own."""
    token: Token | None = start
    while token:
        if token.text in texts:
            return token
        if token.text in _ENDS:
            return None
        token = ((closing_angle(token) or token) if token.text == b"<" else _group_end(token)).next
    return None


def without_parentheses(span: Span) -> Span:
    while span.first.text == b"(" and span.first.partner is span.last and (inner := between(span.first, span.last)):
        span = inner
    return span


def is_designator(name: Token) -> bool:
    dot = name.preceded_by(b".")
    return dot is not None and dot.preceded_by(b"{", b",") is not None
