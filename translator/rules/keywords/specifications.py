"""A function that promises not to throw, or to throw only some types, enforces that on entry.

void f() noexcept { work(); }   ->   void f() noexcept { DETHROW_NOEXCEPT; work(); }
"""

from dataclasses import dataclass

from ...edits.model import Role
from ...frontend.declarations import Definition
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...frontend.types import Specification
from ...syntax.tokens import Span, Token, between, inside
from .. import codes
from ..locals.declarators import at_entry
from ..site import Site


def written_specification(site: Site, first: Token, body: Token) -> Token | None:
    """The `noexcept` or `throw` between a function's name and its body, or a macro that stands for one."""
    for token in first.onwards():
        if token.index >= body.index or token.text == b":":
            break
        invocation = site.macros.invocation(token)
        keyword = invocation.macro.body.tokens[0] if invocation and invocation.macro.body.tokens else token
        if keyword.text in (b"noexcept", b"throw"):
            return token
    return None


def _operand(site: Site, keyword: Token | None) -> Span | None:
    opener = keyword.followed_by(b"(") if keyword else None
    invocation = site.macros.invocation(keyword) if keyword else None
    if invocation and len(invocation.macro.body.tokens) != len(("noexcept", "(", "condition", ")")):
        return None
    return inside(opener) if opener else None


@dataclass(frozen=True)
class Barrier:
    condition: str | None
    """None if it always applies."""


def barrier_of(site: Site, definition: Definition) -> Barrier | None:
    """What makes a throw out of this function terminate, in terms that hold for every instance of its template."""
    function = definition.function
    if function.is_defaulted or (site.workspace.before_cxx11 and function.kind == Kind.DESTRUCTOR):
        return None
    written = function.pattern.specification
    is_templated = function.pattern is not function or (function.owner is not None and function.owner.is_dependent)
    if function.kind == Kind.DESTRUCTOR and written in (Specification.NONE, Specification.IMPLICIT):
        if is_templated and function.owner:
            name = site.places.name(definition)
            # Macros may give the class another name at each use of this text.
            is_plain = name and name.followed_by(function.owner.name.encode()) and not name.run.macro
            spelt = function.owner.name if is_plain else None
            return Barrier(site.emit(name, "destructor_is_noexcept", name=spelt)) if name else None
        return None if function.owner and site.throws.destructor(function.owner.type) else Barrier(None)
    if written is Specification.DEPENDENT:
        condition = _operand(site, _specification(site, definition))
        if condition is None and function.specification is Specification.NOTHROW:
            site.report(codes.NO_BARRIER, definition, what="this function")
        return Barrier(condition.text) if condition else None
    return Barrier(None) if written is Specification.NOTHROW else None


def _specification(site: Site, definition: Definition) -> Token | None:
    name, body = site.places.name(definition), site.places.spelled(definition.opening)
    return written_specification(site, name, body) if name and body and name.run is body.run else None


def enforce_specification(site: Site, definition: Definition) -> None:
    body, specification = definition.body, definition.function.specification
    if specification is Specification.LIST and (types := _operand(site, _specification(site, definition))):
        edit = at_entry(site, body, Role.BARRIER, "throws_only", types=types.text)
        site.add(*filter(None, [edit]))
    elif not (site.is_instance and specification is Specification.NONE) and (barrier := barrier_of(site, definition)):
        # A constexpr function of C++11 is one return statement.
        only = body.children[0] if len(body.children) == 1 and body.children[0].kind == Kind.RETURN else None
        if only and only.children and definition.is_constexpr:
            _barrier_in_return(site, only.children[0], barrier)
        else:
            add_barrier(site, body, barrier)


def _barrier_in_return(site: Site, value: Node, barrier: Barrier) -> None:
    # The parser does not say where a dependent name ends, but the semicolon does.
    statement = site.places.statement(value.parent) if value.parent else None
    if statement and statement.first.text == b"return":
        span = between(statement.first, statement.last)
    else:
        span = site.places.expression(value.spelled().children[0] if _is_implicit_construction(value) else value)
    if span and span.first.text != b"{":
        site.add(site.wrap(span, Role.NOTHROW, "nothrow", condition=barrier.condition))
    elif site.workspace.standard >= 14 and value.parent and value.parent.parent:
        add_barrier(site, value.parent.parent, barrier)
    else:
        site.report(codes.NO_BARRIER, value, what="this expression")


def _is_implicit_construction(value: Node) -> bool:
    core = value.spelled()
    return core.kind == Kind.CONSTRUCT and not core.closer and bool(core.children)


def add_barrier(site: Site, body: Node, barrier: Barrier) -> None:
    edit = at_entry(site, body, Role.BARRIER, "noexcept", condition=barrier.condition)
    if edit:
        site.add(edit)
    else:
        site.report(codes.NO_BARRIER, body, what="this function")


def barrier_of_lambda(site: Site, closure: Node) -> Barrier | None:
    opener, body = site.places.spelled(closure.start), site.places.spelled(closure.children[-1].start)
    keyword = written_specification(site, opener, body) if opener and body and opener.run is body.run else None
    if keyword is None:
        return None
    condition = _operand(site, keyword)
    return Barrier(condition.text if condition and keyword.text != b"throw" else None)
