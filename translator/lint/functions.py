"""The macros that belong in constructors and destructors."""

from collections.abc import Iterator

from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.kinds import Kind
from ..frontend.nodes import Node
from ..rules.site import Site
from ..syntax.tokens import Span, Token
from . import codes
from .written import END_CONSTRUCTOR, RESET, START_DESTRUCTOR, block_of, braces_of, is_automatic, is_sensitive, yields


def check_constructor(site: Site, definition: Definition, record: Record) -> None:
    braces = braces_of(site, block_of(definition))
    if braces is None:
        return
    if is_automatic(site, record):
        _check_end(site, definition, record, braces)
    if not _check_first(site, braces, RESET, "constructor") and is_sensitive(site, record):
        site.report(codes.NO_RESET, site.places.name(definition) or definition, name=record.name)


def check_destructor(site: Site, definition: Definition, record: Record) -> None:
    braces = braces_of(site, block_of(definition))
    if braces and is_automatic(site, record) and not _check_first(site, braces, START_DESTRUCTOR, "destructor"):
        site.report(codes.NO_START_DESTRUCTOR, site.places.name(definition) or definition, name=record.name)


def _check_first(site: Site, braces: Span, macro: bytes, function: str) -> bool:
    """Says whether the macro is there at all."""
    found = next((token for token in braces.tokens if yields(site, token, macro)), None)
    before = _before(site, found) if found else None
    if found and before is not braces.first:
        site.report(codes.NOT_FIRST, found, macro=macro.decode(), function=function)
    return found is not None


def _before(site: Site, token: Token) -> Token | None:
    """The previous token, apart from semicolons and the runtime's own declarations."""
    before = token.previous
    while before:
        invocation = site.macros.ending_at(before)
        if invocation and invocation.macro.name.startswith((b"DETHROW_", b"FW_VOLATILE")):
            before = invocation.span.first
        elif before.text != b";":
            break
        before = before.previous
    return before


def _check_end(site: Site, definition: Definition, record: Record, braces: Span) -> None:
    marks = [token for token in braces.tokens if yields(site, token, END_CONSTRUCTOR)]
    misplaced = [mark for mark in marks if not _is_last(site, mark, braces)]
    for mark in misplaced:
        site.report(codes.END_CONSTRUCTOR_NOT_LAST, mark)
    block = block_of(definition)
    if not misplaced and not _ends(site, block):
        site.report(codes.NO_END_CONSTRUCTOR, site.places.name(definition) or definition, name=record.name)
    for statement in own_returns(block):
        places = filter(None, (site.places.spelled(statement.start), site.places.written(statement.start)))
        if not any(follows_end(site, token) for token in places):
            site.report(codes.EARLY_RETURN, statement)


def own_returns(node: Node) -> Iterator[Node]:
    if node.kind == Kind.RETURN:
        yield node
    elif node.kind != Kind.LAMBDA:
        for child in node.children:
            yield from own_returns(child)


def follows_end(site: Site, token: Token) -> bool:
    """Does FW_END_CONSTRUCTOR come earlier in a block around this token?"""
    scope = token
    while scope.enclosing:
        earlier = Span(scope.enclosing, scope).tokens[1:-1]
        if any(each.enclosing is scope.enclosing and yields(site, each, END_CONSTRUCTOR) for each in earlier):
            return True
        scope = scope.enclosing
    return False


def _is_last(site: Site, mark: Token, braces: Span) -> bool:
    """Only a return may follow it, or the end of its block and of each statement around that."""
    invocation = site.macros.invocation(mark)
    token = (invocation.span.last if invocation else mark).next
    while token and token is not braces.last and token.text != b"return":
        if token.text == b"else" or token.text.startswith((b"FW_CATCH", b"TCU_X_CATCH", b"TCU_X_END_TRY")):
            token = next((each for each in token.onwards() if each.text in (b"{", b";")), None)
            token = token.partner if token and token.partner else token
        elif token.text not in (b";", b"}"):
            return False
        token = token.next if token else None
    return True


def _ends(site: Site, statement: Node) -> bool:
    """Can control not flow off the end of this statement without FW_END_CONSTRUCTOR?"""
    while statement.children and statement.spelled().kind == Kind.PARENTHESES:
        statement = statement.spelled().children[0]
    kind, children = statement.spelled().kind, statement.children
    if kind == Kind.BLOCK:
        braces = braces_of(site, statement)
        if braces and braces.last.previous and _closes_with_end(site, braces):
            return True
        statements = [each for each in children if each.kind != Kind.EMPTY]
        return bool(statements) and _ends(site, statements[-1])
    if kind == Kind.IF:
        has_else = len(children) > 2 and not children[-2].is_expression
        return has_else and all(_ends(site, each) for each in children[-2:])
    if kind == Kind.TRY:
        return all(_ends(site, each) for each in children)
    if kind in (Kind.HANDLER, Kind.LABEL):
        return _ends(site, children[-1])
    return kind in (Kind.RETURN, Kind.THROW)


def _closes_with_end(site: Site, braces: Span) -> bool:
    return any(each.enclosing is braces.first and yields(site, each, END_CONSTRUCTOR) for each in braces.tokens)
