"""How an object with no name came from the text that was written."""

from dataclasses import dataclass
from enum import Enum, auto

from ...analysis.classes import is_empty, is_movable, needs_destruction
from ...analysis.elements import exposed_elements, is_omitted
from ...analysis.lifetimes import (
    by_value_arguments,
    destroys_temporaries,
    evaluated_with_defaults,
    statement_part,
    temporaries_in,
)
from ...analysis.parts import needs_window
from ...analysis.throws import evaluated
from ...frontend.kinds import AGGREGATES, VARIABLES, Kind
from ...frontend.nodes import Node
from ...frontend.types import Type
from ...syntax.macros import UNEVALUATED
from ...syntax.tokens import Span
from ..site import Site
from .type_names import name_of

_CHANGED_BY_A_LAMBDA = (b"__func__", b"__FUNCTION__", b"__PRETTY_FUNCTION__", b"alloca", b"co_await", b"co_yield")


class CannotPlace(Exception):
    """Its text is the reason."""


class Making(Enum):
    WRITTEN = auto()
    """The text is a prvalue of the object's type."""
    COPIED = auto()
    """It is an object of that type, which is copied or moved."""
    CONVERTED = auto()
    """It is anything else, braces included."""


@dataclass(frozen=True)
class Prvalue:
    node: Node
    core: Node
    """What makes the object."""
    written: Node
    making: Making

    @property
    def type(self) -> Type:
        return self.node.type

    def span(self, site: Site) -> Span | None:
        # Clang starts a construction from braces at whatever precedes them.
        is_braced = self.written.kind == Kind.CONSTRUCT or _starts_at_designator(site, self.written)
        closer = site.places.spelled(self.written.closer) if is_braced else None
        if closer and closer.text == b"}" and closer.partner:
            return Span(closer.partner, closer)
        return site.places.expression(self.written)

    def type_name(self, site: Site) -> str | None:
        return name_of(site, self.type, self.written)


def _starts_at_designator(site: Site, node: Node) -> bool:
    return node.kind == Kind.CONSTRUCT_TEMPORARY and site.workspace.program.byte_at(node.start) == b"."


def prvalue(site: Site, node: Node) -> Prvalue:
    core = node.spelled()
    if core.kind in AGGREGATES or _starts_at_designator(site, core):
        return Prvalue(node, core, core, Making.CONVERTED)
    if core.kind == Kind.CONSTRUCT:
        if core.closer or not core.children:
            return Prvalue(node, core, core, Making.CONVERTED)
        source, function = core.children[0], core.function
        is_copy = function is not None and (function.is_copy or function.is_move)
        is_same = source.spelled().type.unqualified is core.type.unqualified and not source.spelled().is_prvalue
        return Prvalue(node, core, source, Making.COPIED if is_copy and is_same else Making.CONVERTED)
    if core.kind == Kind.MEMBER_CALL and (function := core.function) and function.kind == Kind.CONVERSION:
        callee = core.children[0]
        name = site.places.spelled(callee.place)
        if callee.children and not (name and name.text == b"operator"):
            return Prvalue(node, core, callee.children[0], Making.CONVERTED)
    is_same = core.type.unqualified is node.type.unqualified and core.is_prvalue
    return Prvalue(node, core, core, Making.WRITTEN if is_same else Making.CONVERTED)


def can_be_returned(node: Node) -> bool:
    return node.type.record is not None and is_movable(node.type.record)


def check_returned(site: Site, node: Node) -> None:
    braces = (each for each in evaluated(node) if each.kind in AGGREGATES)
    elements = (each for whole in braces for each in exposed_elements(site.throws, whole) if not is_omitted(each))
    if not all(map(can_be_returned, (node, *elements))):
        raise CannotPlace("its type can be neither moved nor copied")
    if any(needs_destruction(each.type) or not is_empty(each.type) for each in temporaries_in(node)):
        raise CannotPlace("a temporary within it would be destroyed too early")


def check_lambda(site: Site, node: Node, span: Span) -> None:
    definition = site.definition
    is_constexpr = definition is not None and site.workspace.standard < 17 and definition.is_constexpr
    if is_constexpr or is_in_default_argument(node):
        raise CannotPlace("a lambda cannot stand here")
    asks_where = any(each.kind == Kind.SOURCE_LOCATION for each in evaluated_with_defaults(node))
    if asks_where or any(site.macros.mentions(span, name) for name in _CHANGED_BY_A_LAMBDA):
        raise CannotPlace("it would mean something else within a lambda")
    for invocation in site.macros.around(span.first) if site.workspace.standard < 20 else ():
        body = invocation.macro.body.tokens
        if body and any(site.macros.mentions(Span(body[0], body[-1]), word) for word in UNEVALUATED):
            raise CannotPlace("the macro around it may not take a lambda")


def may_be_constant(site: Site, node: Node) -> bool:
    """Could the compiler have to evaluate this itself?"""
    owner = statement_part(node)
    is_variable = owner is not None and owner.kind in VARIABLES and (owner.type.is_const or not owner.is_automatic)
    is_in_lambda = any(each.kind == Kind.LAMBDA for each in node.ancestors())
    return site.definition is None or site.definition.is_constexpr or is_variable or is_in_lambda


def is_in_default_argument(node: Node) -> bool:
    owners = (each.kind for each in node.ancestors() if each.kind in (Kind.PARAMETER, Kind.BLOCK))
    return next(owners, None) == Kind.PARAMETER


def may_hold_lambda(site: Site, node: Node) -> bool:
    """As it is written, or once it is translated where other uses of the text decide which edits it gets."""
    nodes = list(node.walk())
    if any(each.kind in (Kind.LAMBDA, Kind.STATEMENT_EXPRESSION) for each in nodes):
        return True
    is_extended = node.kind == Kind.MATERIALIZE and node.is_extended
    if not site.is_instance and not site.places.is_in_macro(node) and not is_extended:
        return False
    made = (each for each in nodes if each.kind == Kind.CONSTRUCT_TEMPORARY)
    if any(needs_window(each, site.throws) or _instantiates_defaults(each) for each in made):
        return True
    braces = (each for each in nodes if each.kind in AGGREGATES)
    return any(map(by_value_arguments, nodes)) or any(exposed_elements(site.throws, each) for each in braces)


def _instantiates_defaults(construction: Node) -> bool:
    """If g++ 12 first meets a template's default member initializer under decltype, it leaves out what that calls."""
    function = construction.function
    definition = function.definition if function and function.is_defaulted else None
    if definition is None or not (function and function.owner) or function.owner.pattern is function.owner:
        return False
    return any(
        destroys_temporaries(each.value)
        for each in definition.initializers
        if each.value.kind == Kind.DEFAULT_INITIALIZER
    )
