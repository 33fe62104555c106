"""What a function does on entry: it guards its by-value parameters, and enforces its exception specification."""

from dataclasses import dataclass
from typing import Any

from ..analysis.classes import needs_destruction
from ..edits.model import Edit, Role
from ..frontend.declarations import Definition
from ..frontend.kinds import Kind
from ..frontend.nodes import Node
from ..frontend.types import Specification
from ..syntax.tokens import Span, Token, between, inside
from . import codes
from .declarators import enter, name_in
from .site import Site


def at_entry(site: Site, body: Node, role: Role, template: str, **values: Any) -> Edit | None:
    """The handlers of a function-try-block are within what goes here."""
    if body.kind == Kind.BLOCK:
        brace = site.places.spelled(body.start)
        return site.after(brace, role, template, **values) if brace else None
    definition = site.definition
    if definition and definition.body is body and definition.function.kind == Kind.CONSTRUCTOR:
        return at_entry(site, body.children[0], role, template, **values)
    return enter(site, body, role, template, **values)


@dataclass(frozen=True)
class Parameters:
    names: list[str]
    packs: list[str]
    naming: list[Edit]
    """These give names to those that have none."""


def owned_parameters(site: Site, parameters: list[Node], near: Token) -> Parameters | None:
    """Those that a throw may have to destroy. They are read from the template, so that all its instances agree."""
    found = Parameters([], [], [])
    for index, parameter in enumerate(parameters):
        token = site.places.name(parameter)
        declared = parameter.type.printed if parameter.type.is_unknown else ""
        is_pack = declared.endswith("...") or (token is not None and token.preceded_by(b"...") is not None)
        if not needs_destruction(parameter.type) or parameter.type.is_array or declared.endswith(("&...", "*...")):
            continue
        name = name_in(site, parameter, near) if parameter.name else f"dethrow_parameter_{index + 1}"
        if not parameter.name and token and token.text in (b",", b")", b"=") and token.run is near.run:
            found.naming.append(site.before(token, Role.SPLIT, "parameter_name", name=name))
        elif not parameter.name or name is None:
            return None
        assert name
        (found.packs if is_pack else found.names).append(name)
    return found


def can_name_parameters(site: Site, definition: Definition) -> bool:
    written = definition.function.pattern.definition or definition
    near = site.places.spelled(written.opening)
    return near is None or owned_parameters(site, written.parameters, near) is not None


def guard_parameters(site: Site, body: Node, parameters: list[Node], written: list[Node], role: Role) -> None:
    """`written` are the same parameters in the template, if this is an instance."""
    by_value = [each for each in parameters if needs_destruction(each.type) and not each.type.is_array]
    if not by_value or not site.throws(body):
        return
    near = site.places.spelled(body.start)
    owned = owned_parameters(site, written, near) if near else None
    if owned and not (owned.names or owned.packs):
        return
    in_constructor = role == Role.PARAMETERS
    edit = owned and at_entry(
        site, body, role, "parameters", names=owned.names, packs=owned.packs, in_constructor=in_constructor
    )
    if owned and edit:
        site.add(edit, *owned.naming, otherwise=site.diagnose(codes.INSTANCES_DIFFER, by_value[0], what="parameter"))
    else:
        site.cannot_edit(by_value[0], "a throw from this function may not destroy its parameters")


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
