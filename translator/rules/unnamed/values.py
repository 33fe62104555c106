"""An object that a prvalue initialises where nothing can name it: a by-value argument, an element or a capture.

    send(make(), number());   ->   send(DETHROW_VALUE(make()), number());

It is built by a function that returns it, and so learns its address. Where that would end its own temporaries early, a
jump finds the address instead.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import product

from ...analysis.elements import completed_length, has_temporaries
from ...analysis.lifetimes import evaluated_with_defaults
from ...edits.model import Edit, Form, Role, form
from ...frontend.kinds import AGGREGATES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Premise, Uncovered
from ...syntax.grammar import split
from ...syntax.source import Position
from ...syntax.tokens import Span, between
from ...targets.unnamed_values import obstacle
from .. import codes
from ..site import Site
from .forwarded_arguments import argument_by_instance
from .overloads import OTHER_OVERLOAD, may_lose_to_template
from .packs import differs_within_pack
from .prvalues import CannotPlace, Making, Prvalue, can_be_returned, check_lambda, check_returned, prvalue
from .type_names import names_of
from .values_by_jump import by_jump

_TEMPLATE_ID = re.compile(r"[\w:]+<.*>")


def cover_value(site: Site, node: Node, what: str, is_needed: bool) -> Covered | Uncovered:
    if is_needed and (why := obstacle(site.workspace.target, node, what)):
        return Uncovered(codes.UNOWNED_VALUE, node, what=what, reason=why)
    if not is_needed and not site.is_instance:
        return Covered()
    place = node if node.start else node.parent or node
    try:
        ways = [] if differs_within_pack(site, node) else _ways(site, node)
    except CannotPlace as reason:
        outcome = argument_by_instance(
            site, node, Uncovered(codes.UNOWNED_VALUE, place, what=what, reason=reason), is_needed
        )
        return outcome if is_needed or isinstance(outcome, Covered) else Covered()
    outcome = argument_by_instance(site, node, Uncovered(codes.INSTANCES_DIFFER, place, what=what), is_needed)
    if not ways and not is_needed and isinstance(outcome, Uncovered):
        return Covered()
    is_default = node.kind == Kind.DEFAULT_ARGUMENT
    for edits in reversed(ways):
        is_landed = is_default and isinstance(way := edits[0].form, Form) and way.name != "default_argument"
        premises = (Premise(plain_default(site, node)),) if is_landed else ()
        outcome = Covered(
            *edits, is_particular=not is_default, premises=premises, otherwise=outcome, is_needed=is_needed
        )
    return outcome


def plain_default(site: Site, argument: Node) -> tuple[str, Position]:
    """In some instance this default has no destructor, and so cannot be landed."""
    return "plain default", site.workspace.program.spelled_at(argument.default.place)


def _ways(site: Site, node: Node) -> list[list[Edit]]:
    if node.kind == Kind.DEFAULT_ARGUMENT:
        return [[_place_default(site, node)]]
    value, record = prvalue(site, node), node.type.record
    if record and record.destructor and not record.destructor.is_public:
        raise CannotPlace("its destructor is not public")
    span = value.span(site)
    if span is None:
        raise CannotPlace("macros hide its text" if site.places.has_macro(node) else "it has no text of its own")
    if value.making is not Making.WRITTEN and may_lose_to_template(site, node):
        raise CannotPlace(OTHER_OVERLOAD)
    in_array = _order_in_array(site, node, span)
    function = value.core.function if value.making is Making.COPIED else None
    # An element must take its place in the order before its own temporaries are made.
    if function and function.is_public and can_be_returned(node) and not (in_array and has_temporaries(node)):
        return [[site.wrap(span, Role.CONVERT, "copy", rank=1), *in_array]]
    type_names = names_of(site, value.type, value.written) if value.making is not Making.WRITTEN else [""]
    if not type_names:
        raise CannotPlace("its type cannot be named here")
    ways: list[list[Edit]] = []
    obstacles = []
    builders: list[Callable[[Site, Prvalue, Span, str], list[Edit]]] = [_in_lambda, by_jump]
    for build, type_name in product(builders, type_names):
        # Another instance of a template may need the jump.
        if not ways or site.is_instance:
            try:
                ways.append([*build(site, value, span, type_name), *in_array])
            except CannotPlace as refusal:
                obstacles.append(str(refusal))
    if not ways:
        raise CannotPlace(", and ".join(dict.fromkeys(obstacles)))
    return ways


def _order_in_array(site: Site, element: Node, span: Span) -> list[Edit]:
    array = element.parent
    if array is None or array.kind not in AGGREGATES or not array.type.is_array or not has_temporaries(array):
        return []
    length = completed_length(array)
    starts_member = length and element is array.children[0]
    completes = length if element is array.children[-1] else form("first_of_member") if starts_member else 0
    return [site.wrap(span, Role.RANGE, "element", completes=completes)]


def _in_lambda(site: Site, value: Prvalue, span: Span, type_name: str) -> list[Edit]:
    check_returned(site, value.node)
    check_lambda(site, value.node, span)
    role = Role.OWN if value.making is Making.WRITTEN else Role.CONVERT
    return [site.wrap(span, role, "value", rank=1, type=type_name, keeps=False)]


def _place_default(site: Site, argument: Node) -> Edit:
    """The default is edited where it is declared, for all calls."""
    parameter = argument.default
    home = site.of(parameter)
    value = prvalue(home, parameter.initializer) if parameter.initializer else None
    span = value.span(home) if value else None
    declared = _declared_type(home, argument)
    if not value or not span or not (declared or value.making is Making.WRITTEN):
        raise CannotPlace("it is a default argument")
    asks_where = any(each.kind == Kind.SOURCE_LOCATION for each in evaluated_with_defaults(value.node))
    with suppress(CannotPlace):
        if declared and not asks_where:
            check_returned(home, value.node)
            return home.wrap(span, Role.CONVERT, "default_argument", type=declared.text)
    return by_jump(home, value, span, declared.text if declared and value.making is not Making.WRITTEN else "")[0]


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
