"""How an object with no name came from the text that was written."""

from dataclasses import dataclass
from enum import Enum, auto

from ...analysis.origins import Origin
from ...frontend.kinds import AGGREGATES, Kind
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
        closer = site.places.spelled(self.written.closer) if self.written.kind == Kind.CONSTRUCT else None
        if closer and closer.text == b"}" and closer.partner:
            return Span(closer.partner, closer)
        return site.places.expression(self.written)

    def type_name(self, site: Site) -> str | None:
        return name_of(site, self.type, self.written)


def prvalue(site: Site, node: Node) -> Prvalue:
    core = node.spelled()
    if core.kind in AGGREGATES:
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


def check_lambda(site: Site, span: Span) -> None:
    definition = site.definition
    is_constexpr = definition is not None and site.workspace.standard < 17 and definition.is_constexpr
    if not site.allows_lambdas or site.origin is Origin.STANDARD or is_constexpr:
        raise CannotPlace("a lambda cannot stand here")
    if any(site.macros.mentions(span, name) for name in _CHANGED_BY_A_LAMBDA):
        raise CannotPlace("it would mean something else within a lambda")
    for invocation in site.macros.around(span.first) if site.workspace.standard < 20 else ():
        body = invocation.macro.body.tokens
        if body and any(site.macros.mentions(Span(body[0], body[-1]), word) for word in UNEVALUATED):
            raise CannotPlace("the macro around it may not take a lambda")


def user_of(node: Node) -> Node | None:
    """The nearest node above that does more than adjust its type."""
    return next((each for each in node.ancestors() if each.kind not in (Kind.IMPLICIT_CAST, Kind.CLEANUPS)), None)


def owner_of(node: Node) -> Node | None:
    """What the object that this node makes initialises: a variable, a new-expression, or nothing that is known."""
    transparent = (Kind.CLEANUPS, Kind.BIND, Kind.IMPLICIT_CAST, Kind.FUNCTIONAL_CAST, Kind.PARENTHESES)
    for above in node.ancestors():
        is_elided = above.is_elided or (above.kind == Kind.MATERIALIZE and (user := user_of(above)) and user.is_elided)
        if above.kind not in transparent and not is_elided:
            return above
    return None


def is_temporary(node: Node) -> bool:
    """Does this node stand for an object that lives until the end of its full-expression, or of a reference's scope?"""
    user = user_of(node)
    if node.kind == Kind.MATERIALIZE:
        return not (user and (user.is_elided or user.kind == Kind.INITIALIZER_LIST))
    return node.kind == Kind.BIND and _is_discarded(node)


def _is_discarded(node: Node) -> bool:
    child = node
    for above in node.ancestors():
        if above.kind == Kind.BINARY and above.operator == ",":
            if child is above.children[0]:
                return True
        elif above.kind in (Kind.C_CAST, Kind.STATIC_CAST, Kind.FUNCTIONAL_CAST) and above.type.is_void:
            return True
        elif above.kind == Kind.CONDITIONAL:
            # Both arms make one object, and the compiler binds it in each.
            return False
        elif above.kind not in (
            Kind.IMPLICIT_CAST,
            Kind.PARENTHESES,
            Kind.FUNCTIONAL_CAST,
            Kind.STATIC_CAST,
            Kind.C_CAST,
        ):
            return False
        child = above
    return False


def object_of(temporary: Node) -> Node:
    """The expression to wrap: for a discarded one, with the casts and parentheses around it."""
    if temporary.kind == Kind.MATERIALIZE:
        return temporary.children[0]
    node = temporary
    while node.parent and node.parent.kind != Kind.BINARY and not node.parent.type.is_void:
        node = node.parent
    return node
