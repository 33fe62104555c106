"""Runs the rules for objects with no name over one full-expression."""

from collections.abc import Iterator

from ..analysis.classes import needs_destruction
from ..analysis.origins import Origin
from ..analysis.throws import evaluated_children
from ..frontend.kinds import AGGREGATES, CALLS, CONSTRUCTS, VARIABLES, Kind
from ..frontend.nodes import Node
from ..plan.macro_uses import note_readings
from ..syntax.source import Position
from . import codes
from .keywords.new_expressions import check_delete, rewrite_new
from .locals.arrays import guard_array_copy
from .locals.variables import keeps_list
from .partly_built.aggregates import guard_elements
from .partly_built.elements import is_list_array, is_outermost, may_hold_lambda
from .partly_built.implicit_calls import guard_implicit_construction
from .site import Site
from .unnamed.arguments import guard_arguments
from .unnamed.captures import guard_captures
from .unnamed.lists import guard_list
from .unnamed.prvalues import is_temporary
from .unnamed.temporaries import extend_temporary, hold_temporary, protect_from_holding

_RELEVANT = frozenset(
    (
        Kind.MATERIALIZE,
        Kind.BIND,
        Kind.NEW,
        Kind.DELETE,
        Kind.LAMBDA,
        Kind.INITIALIZER_LIST,
        Kind.ARRAY_COPY,
        *AGGREGATES,
        *CALLS,
    )
)


def _own_nodes(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.kind in _RELEVANT:
            yield node
        if node.kind != Kind.STATEMENT_EXPRESSION:
            pending += evaluated_children(node)


def guard_expression(site: Site, root: Node, catchable: bool, in_initializer: bool = False) -> None:
    """`catchable` says that a throw from here can reach a handler."""
    nodes = list(_own_nodes(root))
    site.expression = _note_objects(site, root, nodes)
    if site.origin is not Origin.STANDARD and not root.is_dependent:
        note_readings(site, root)
    for node in nodes:
        kind = node.kind
        if kind == Kind.NEW:
            if catchable:
                rewrite_new(site, node)
        elif root.is_dependent:
            continue
        elif kind in CALLS:
            guard_arguments(site, node, catchable)
            if kind in CONSTRUCTS and catchable:
                guard_implicit_construction(site, node, in_initializer)
        elif kind in (Kind.MATERIALIZE, Kind.BIND):
            _guard_object(site, node, catchable)
        elif kind in AGGREGATES:
            if is_outermost(node) and not is_list_array(node):
                guard_elements(site, node, catchable)
        elif kind == Kind.INITIALIZER_LIST:
            if is_list_array(node.children[0].spelled()):
                guard_list(site, node, catchable)
            elif catchable:
                _check_kept_list(site, node)
        elif kind == Kind.LAMBDA:
            guard_captures(site, node, catchable)
        elif kind == Kind.DELETE and catchable:
            check_delete(site, node)
        elif kind == Kind.ARRAY_COPY and catchable and needs_destruction(node.type):
            guard_array_copy(site, node)
    site.expression = None


def _note_objects(site: Site, root: Node, nodes: list[Node]) -> Position | None:
    """Under other flags the same text may make other objects."""
    if site.is_instance or site.origin is not Origin.TREE or not root.start:
        return None
    place = site.workspace.program.written_at(root.start)
    made = " ".join(f"{each.kind}:{each.type.printed}" for each in nodes if needs_destruction(each.type))
    site.workspace.findings.objects.setdefault(place, set()).add(made)
    return place


def _guard_object(site: Site, node: Node, catchable: bool) -> None:
    if not needs_destruction(node.type):
        return
    if not is_temporary(node):
        if (
            node.kind == Kind.BIND
            and _initialises_directly(node)
            and (site.is_instance or site.places.is_in_macro(node))
        ):
            protect_from_holding(site, node)
        return
    if node.kind == Kind.MATERIALIZE and node.is_extended:
        if catchable:
            extend_temporary(site, node, may_hold_lambda(site, node))
        return
    needed = catchable and site.throws.after(node)
    if needed or site.is_instance:
        hold_temporary(site, node, needed, may_hold_lambda(site, node))
    variable = next((each for each in node.ancestors() if not each.is_expression), None)
    if (
        variable
        and catchable
        and site.throws.destructor(node.type)
        and variable.kind in VARIABLES
        and needs_destruction(variable.type)
    ):
        site.report(
            codes.THROWING_DESTRUCTOR, node, consequence="the variable that was just initialised is not destroyed"
        )


def _check_kept_list(site: Site, node: Node) -> None:
    variable = next((each for each in node.ancestors() if not each.is_expression), None)
    is_local = variable is not None and variable.kind in VARIABLES and variable.is_automatic
    if variable and is_local and needs_destruction(node.children[0].type) and not keeps_list(variable):
        site.report(codes.UNOWNED_VALUE, node, what="list", reason="it is kept alive by part of a variable")


def _initialises_directly(bound: Node) -> bool:
    passing = (Kind.IMPLICIT_CAST, Kind.FUNCTIONAL_CAST, Kind.PARENTHESES, Kind.STATIC_CAST, Kind.C_CAST)
    user = next((each for each in bound.ancestors() if each.kind not in passing), None)
    return not (user and user.kind == Kind.MATERIALIZE and is_temporary(user))
