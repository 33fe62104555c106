"""By-value arguments. The callee guards its parameters, so the caller acts only where that is not enough."""

from ...analysis.classes import is_quiet, needs_destruction
from ...analysis.origins import Origin
from ...analysis.parts import builder, needs_window
from ...analysis.throws import evaluated
from ...frontend.kinds import CONSTRUCTS, Kind
from ...frontend.nodes import Node
from .. import codes
from ..locals.parameters import can_name_parameters
from ..partly_built.elements import by_value_arguments
from ..partly_built.initializers import hides_parameters
from ..site import Site
from .values import try_to_place


def guard_arguments(site: Site, call: Node, catchable: bool) -> None:
    values = by_value_arguments(call)
    if not values:
        return
    throws, arguments = site.throws, call.arguments
    needed = {
        value
        for value in values
        if any(throws(each) for each in arguments if each is not value) or needs_window(builder(value), throws)
    }
    # An entry for one makes the others' order matter.
    if throws.after(call) or (throws.itself(call) and (needed or not _callee_is_enough(site, call, values))):
        needed = set(values)
    callee = call.function.definition if call.function and call.kind in CONSTRUCTS else None
    if catchable and callee and site.origin is Origin.STANDARD and hides_parameters(site, callee):
        site.of(callee).report(codes.CONSTRUCTOR_PARAMETER, callee)
    for value in values:
        try_to_place(site, value, "argument", catchable and value in needed)


def _callee_is_enough(site: Site, call: Node, values: list[Node]) -> bool:
    function = call.function
    if function and not (function.is_virtual and call.is_virtual_call):
        origin, definition = site.workspace.origin_of(function), function.definition
        if origin is Origin.FOREIGN or (origin is not Origin.TREE and definition is None):
            return False
        if definition and origin is not Origin.STANDARD and not can_name_parameters(site, definition):
            return False
        if (
            definition
            and function.kind == Kind.CONSTRUCTOR
            and (function.is_inherited or hides_parameters(site, definition))
        ):
            return False
    if all(is_quiet(value.type) for value in values):
        return True
    # The callee destroys its parameters first, and in the order of an ordinary call.
    closer = site.places.spelled(call.closer) if len(values) > 1 else None
    if len(values) > 1 and (call.kind == Kind.OPERATOR_CALL or (closer and closer.text == b"}")):
        return False
    others = [each for each in call.arguments if each not in values or len(values) > 1]
    return not any(_makes_temporaries(each, each in values) for each in others)


def _makes_temporaries(argument: Node, is_value: bool) -> bool:
    root = argument.default.initializer if argument.kind == Kind.DEFAULT_ARGUMENT else argument
    if root is None:
        return False
    nodes = evaluated(root.spelled() if is_value else root)
    bound = [
        each for each in nodes if each.kind == Kind.BIND and needs_destruction(each.type) and not is_quiet(each.type)
    ]
    return any(not is_value or builder(each) is not builder(root) for each in bound)
