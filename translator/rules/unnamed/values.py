"""Objects that a prvalue initialises where nothing can name them: by-value arguments, elements and captures.

Each is built by a function that returns it, which learns its address. Temporaries within it must outlive that call.
"""

import re
from contextlib import suppress

from ...analysis.classes import is_movable, is_quiet, needs_destruction
from ...analysis.origins import Origin
from ...analysis.throws import evaluated
from ...edits.model import Edit, Role
from ...frontend.kinds import AGGREGATES, Kind
from ...frontend.nodes import Node
from ...syntax.grammar import split
from ...syntax.tokens import Span, between
from .. import codes
from ..partly_built.elements import (
    by_value_arguments,
    completed_length,
    exposed_elements,
    has_loud_temporaries,
    is_list_array,
    is_omitted,
    is_outermost,
)
from ..site import Site
from .prvalues import CannotPlace, Making, Prvalue, check_lambda, is_temporary, object_of, prvalue
from .values_by_jump import land

_KEPT = 3  # Its rank is above that of a value, whether or not that is nested in another.
_TEMPLATE_ID = re.compile(r"[\w:]+<.*>")


def placements(site: Site, node: Node, nested: bool = False) -> list[list[Edit]]:
    """The ways to give this prvalue an entry, best first. `nested` says that an enclosing one keeps its temporaries."""
    if node.kind == Kind.DEFAULT_ARGUMENT:
        return [[_place_default(site, node)]]
    value = prvalue(site, node)
    span = value.span(site)
    if span is None:
        raise CannotPlace("macros hide its text")
    if (
        span.last.followed_by(b"...")
        and node.parent
        and sum(each.start == node.start for each in node.parent.children) > 1
    ):
        raise CannotPlace("it is part of a pack")
    in_array = _order_in_array(site, node, span)
    function = value.core.function if value.making is Making.COPIED else None
    # An element must take its place in the order before its own temporaries are made.
    if function and function.is_public and _can_be_returned(value) and not (in_array and has_loud_temporaries(node)):
        return [[site.wrap(span, Role.CONVERT, "copy", rank=1 + nested), *in_array]]
    type_name = value.type_name(site) if value.making is not Making.WRITTEN else ""
    if type_name is None:
        raise CannotPlace("its type cannot be named here")
    ways, obstacles = [], []
    try:
        ways.append(_in_lambda(site, value, span, type_name, nested))
    except CannotPlace as obstacle:
        obstacles.append(obstacle)
    # Another instance of a template may need the jump.
    if not nested and (not ways or site.is_instance):
        try:
            ways.append(land(site, value, span, type_name))
        except CannotPlace as obstacle:
            obstacles.append(obstacle)
    if not ways:
        raise CannotPlace(", and ".join(map(str, obstacles)))
    return [[*way, *in_array] for way in ways]


def _order_in_array(site: Site, element: Node, span: Span) -> list[Edit]:
    array = element.parent
    if array is None or array.kind not in AGGREGATES or not array.type.is_array or not has_loud_temporaries(array):
        return []
    completes = completed_length(array) if element is array.children[-1] else 0
    return [site.wrap(span, Role.RANGE, "element", completes=completes)]


def _can_be_returned(value: Prvalue) -> bool:
    return value.type.record is not None and is_movable(value.type.record)


def _in_lambda(site: Site, value: Prvalue, span: Span, type_name: str, nested: bool) -> list[Edit]:
    if not _can_be_returned(value):
        raise CannotPlace("its type can be neither moved nor copied")
    check_lambda(site, span)
    inner = [] if nested else _keep_temporaries(site, value)
    keeps = any(edit.rank - site.rank == _KEPT for edit in inner)
    role = Role.OWN if value.making is Making.WRITTEN else Role.CONVERT
    return [site.wrap(span, role, "value", rank=1 + nested, type=type_name, keeps=keeps), *inner]


def _place_default(site: Site, argument: Node) -> Edit:
    """The default is edited where it is declared, for all calls."""
    parameter = argument.default
    home = Site(site.workspace, site.workspace.origin_of(parameter))
    value = prvalue(home, parameter.initializer) if parameter.initializer else None
    span = value.span(home) if value else None
    declared = _declared_type(home, argument)
    if not value or not span or home.origin is Origin.STANDARD:
        raise CannotPlace("it is a default argument")
    with suppress(CannotPlace):
        if declared and _can_be_returned(value) and not _keep_temporaries(home, value):
            return home.wrap(span, Role.CONVERT, "default_argument", type=declared.text)
    if not declared and value.making is not Making.WRITTEN:
        raise CannotPlace("it is a default argument")
    return land(home, value, span, declared.text if declared and value.making is not Making.WRITTEN else "")[0]


def _declared_type(site: Site, argument: Node) -> Span | None:
    """The text of the type of the parameter that this default is for."""
    parameter = argument.default
    first, name = site.places.spelled(parameter.start), site.places.name(parameter)
    # In a template's instance, a parameter starts at its name.
    if name and name is first and name.enclosing and _is_always_a_class(argument):
        items = filter(None, split(name.enclosing, angles=True))
        first = next((each.first for each in items if each.first.index <= name.index <= each.last.index), None)
    return between(first.previous, name) if first and name and first.previous and first.run is name.run else None


def _is_always_a_class(argument: Node) -> bool:
    """Could no other instance of the template make a reference of this parameter?"""
    call = argument.parent
    written = call.function.pattern.type.parameters if call and call.function else []
    if call is None or len(written) != len(call.arguments):
        return False
    type_ = written[call.arguments.index(argument)]
    return not type_.is_unknown or _TEMPLATE_ID.fullmatch(type_.unqualified.printed) is not None


def _keep_temporaries(site: Site, value: Prvalue) -> list[Edit]:
    edits: list[Edit] = []
    for node in evaluated(value.node):
        if node.kind == Kind.DEFAULT_ARGUMENT and (default := node.default.initializer):
            if any(
                each.kind == Kind.BIND and not is_quiet(each.type) and needs_destruction(each.type)
                for each in default.walk()
            ):
                raise CannotPlace("a default argument within it would be destroyed too early")
        elif node.kind == Kind.INITIALIZER_LIST:
            element = node.children[0].type.innermost
            if needs_destruction(element) and not is_quiet(element):
                raise CannotPlace("an initializer list within it would be destroyed too early")
        elif node.kind in (Kind.MATERIALIZE, Kind.BIND) and is_temporary(node):
            if not is_quiet(value.type) or (needs_destruction(node.type) and not is_quiet(node.type)):
                edits.append(_keep(site, node))
        elif any(not is_quiet(each.type) for each in by_value_arguments(node)):
            raise CannotPlace("a by-value argument within it would be destroyed too early")
        elif node.kind in AGGREGATES and is_outermost(node) and not is_list_array(node):
            written = [each for each in exposed_elements(site, node) if not is_omitted(each)]
            edits += [edit for each in written for edit in placements(site, each, nested=True)[0]]
        # A value within would otherwise keep its temporaries for itself, and end them too early.
        within = filter(None, node.extra) if node.kind == Kind.LAMBDA else by_value_arguments(node)
        for each in within:
            if each.is_prvalue and needs_destruction(each.type) and has_loud_temporaries(each):
                edits += placements(site, each, nested=True)[0]
    return edits


def _keep(site: Site, temporary: Node) -> Edit:
    value = prvalue(site, object_of(temporary))
    span = value.span(site)
    type_name = value.type_name(site) if value.making is not Making.WRITTEN else ""
    if span is None or type_name is None or value.type.is_array:
        raise CannotPlace("a temporary within it would be destroyed too early")
    role = Role.OWN if value.making is Making.WRITTEN else Role.CONVERT
    is_scalar = value.type.record is None and span.first.text != b"{"
    return site.wrap(span, role, "kept", rank=_KEPT, type=type_name, is_scalar=is_scalar)


def try_to_place(site: Site, node: Node, what: str, needed: bool) -> None:
    if not needed and not site.is_instance:
        return
    try:
        ways = placements(site, node)
    except CannotPlace as reason:
        if needed:
            site.report(codes.UNOWNED_VALUE, node if node.start else node.parent or node, what=what, reason=reason)
        return
    differ = site.diagnose(codes.INSTANCES_DIFFER, node, what=what)
    for edits in ways:
        site.add(
            *edits, needed=needed and edits is ways[0], unanimous=node.kind != Kind.DEFAULT_ARGUMENT, otherwise=differ
        )
