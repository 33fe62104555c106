"""Putting text after one declarator of a declaration, or at the start of a statement."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from ...edits.model import Edit, Form, Role, form
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...syntax.grammar import declarator_start, first_of
from ...syntax.tokens import Span, Token, join
from ..site import Site

_NOT_PART_OF_A_TYPE = (b"mutable", b"register", b"static", b"thread_local")
_ROLES_AT_ENTRY = {
    b"FW_START_DESTRUCTOR": Role.START_DESTRUCTOR,
    b"DETHROW_ENFORCE": Role.BARRIER,
    **dict.fromkeys((b"DETHROW_CONSTRUCTOR", b"DETHROW_BODY", b"TCU_X_RESET"), Role.BODY),
}


def end_of_declarator(name: Token, first: Token) -> Token | None:
    """The comma or semicolon after the declarator with this name, in the declaration that starts at `first`."""
    outermost = name
    while outermost.enclosing and outermost.enclosing is not first.enclosing:
        outermost = outermost.enclosing
    return first_of(outermost, b",", b";") if name.run is first.run else None


def specifiers(
    first: Token, first_name: Token, kept: Callable[[Span], list[Token]] = attrgetter("tokens")
) -> Form | str:
    """What the declarators of one declaration share, as text that can be repeated."""
    last = declarator_start(first_name, first).previous
    if last is None or last.index < first.index:
        return ""
    if any(token.text == b"{" for token in Span(first, last).tokens):
        return form("type_of_first", name=first_name.text.decode())
    return join(kept(Span(first, last))).decode(errors="surrogateescape")


def type_specifiers(site: Site, first: Token, first_name: Token) -> Form | str:
    """As a template's argument can have them."""

    def of_type(span: Span) -> list[Token]:
        return [each for each in site.macros.without_attributes(span) if each.text not in _NOT_PART_OF_A_TYPE]

    return specifiers(first, first_name, of_type)


def hides_more_than_type(site: Site, first: Token, first_name: Token) -> bool:
    """Does a macro among the specifiers stand for a type together with something that is no part of one?"""
    tokens = site.macros.without_attributes(Span(first, first_name))
    uses = (Span(each, each) for each in tokens if site.macros.invocation(each))
    return any(
        each.text in (b"alignas", *_NOT_PART_OF_A_TYPE) for use in uses for each in site.macros.reached_from(use)
    )


def split_at(site: Site, end: Token, first: Token, first_name: Token) -> list[Edit]:
    """Makes a comma end one declaration and start another, so that something can go between."""
    if end.text != b",":
        return []
    again = site.after(end, Role.RESPECIFY, "text", text=specifiers(first, first_name))
    return [site.replace(end, Role.SPLIT, "end_of_declaration"), again]


def name_in(site: Site, variable: Node, near: Token) -> str | None:
    """What to call a variable at this token, which may be in the body of the macro that declares it."""
    macro = near.run.macro
    spelled = site.places.name(variable)
    if spelled and spelled.run is near.run:
        return variable.name
    if macro is None:
        # A file that is included many times may get other names from a macro each time.
        return variable.name if site.workspace.program.times_read[near.run.source.path] == 1 else None
    written = site.places.written(variable.place)
    for invocation in site.macros.around(written) if written and written is spelled else ():
        if invocation.macro is macro and written and Span(written, written) in invocation.arguments:
            return (macro.parameters or ())[invocation.arguments.index(Span(written, written))].decode()
        if invocation.macro is macro:
            return None
    computed = _computed_name(site, variable, near)
    return computed.text if computed and not site.macros.mentions(computed, b"__COUNTER__") else None


def _computed_name(site: Site, variable: Node, near: Token) -> Span | None:
    """The pasted tokens, parameter or macro call that stands last before the initializer."""
    first = site.places.spelled(variable.start)
    is_parameter = variable.kind == Kind.PARAMETER
    if first is None or first.run is not near.run:
        if is_parameter:
            return None
        first = near
        while (before := first.previous) and before.text not in (b";", b"{", b"}"):
            first = before.partner if before.text == b")" and before.partner else before
    parameters = (near.run.macro.parameters if near.run.macro else None) or ()
    found, token = None, first
    ends = (b"=", b";", b"{", b"(", b":", *((b",", b")") if is_parameter else ()))
    while token and token.text not in ends:
        invocation = site.macros.invocation(token)
        last = invocation.span.last if invocation else token
        while (paste := last.followed_by(b"##")) and paste.next:
            last = paste.next
        if token.text in parameters or last is not token:
            found = Span(token, last)
        if last.next is None:
            break
        token = last.next
    return found


def enter(site: Site, statement: Node, role: Role, template: str, rank: int = 0, **values: Any) -> Edit | None:
    """An edit that makes something the first thing that a statement does."""
    span = site.places.statement(statement)
    if span is None:
        return None
    if span.first.text == b"{":
        return site.after(span.first, role, template, rank=rank, **values)
    block = form("block", first=form(template, **values), rest=span)
    return site.edit(span, Role.ENCLOSE, block, subject=template, rank=rank)


def _last_before(brace: Token, role: Role) -> Token:
    """In converted source, what comes earlier at the start of a body is there already."""
    last = brace
    while (macro := last.next) and _ROLES_AT_ENTRY.get(macro.text, role) < role:
        opener = macro.followed_by(b"(")
        last = (opener and opener.partner) or macro
        last = last.followed_by(b";") or last
    return last


def at_entry(site: Site, body: Node, role: Role, template: str, **values: Any) -> Edit | None:
    """The handlers of a function-try-block are within what goes here."""
    if body.kind == Kind.BLOCK:
        brace = site.places.spelled(body.start)
        return site.after(_last_before(brace, role), role, template, **values) if brace else None
    definition = site.definition
    if definition and definition.body is body and definition.function.kind == Kind.CONSTRUCTOR:
        return at_entry(site, body.children[0], role, template, **values)
    return enter(site, body, role, template, **values)


def is_under_decltype(name: Token) -> bool:
    scope = name.enclosing
    last = scope.partner.index if scope and scope.partner else len(name.run.tokens)
    uses = (
        token for token in name.run.tokens[name.index : last] if token.text == name.text and token.followed_by(b")")
    )
    return any((opener := use.preceded_by(b"(")) and opener.preceded_by(b"decltype") for use in uses)
