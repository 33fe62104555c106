"""By-value arguments. The callee guards its parameters, so the caller acts only where that is not enough.

send(name, number());   ->   send(DETHROW_COPY(name), number());
"""

from ...analysis.lifetimes import by_value_arguments, destroys_temporaries
from ...analysis.obligations import Arguments
from ...analysis.parts import builder, needs_window
from ...frontend.functions import Definition
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Use
from ...targets.unnamed_values import evaluated_later, is_relocated
from ..locals.parameters import can_name_parameters
from ..partly_built.initializers import hides_parameters
from ..site import Site
from .values import cover_value, plain_default


def cover_arguments(arguments: Arguments, site: Site) -> Outcomes:
    call, throws = arguments.node, site.throws
    values = by_value_arguments(call)
    needed = {
        value
        for value in values
        if any(throws(each) for each in call.arguments if each is not value) or needs_window(builder(value), throws)
    }
    # An entry for one makes the others' order matter.
    if values and (
        throws.after(call) or (throws.itself(call) and (needed or not _callee_is_enough(site, call, values)))
    ):
        needed = set(values)
    needed -= {each for each in needed if is_relocated(each.type) and not _may_be_lost(site, call, each)}
    yield Covered()
    if call.function and call.function.pattern is not call.function:
        defaults = (each for each in call.arguments if each.kind == Kind.DEFAULT_ARGUMENT and each not in values)
        yield from (Use(plain_default(site, each)) for each in defaults)
    for value in values:
        yield cover_value(site, value, "argument", arguments.is_catchable and value in needed)


def _may_be_lost(site: Site, call: Node, value: Node) -> bool:
    """For an argument that the callee owns from the call on. A compiled one destroys it; ours guard it."""
    callee = _callee(call)
    is_unguarded = callee is not None and site.throws.itself(call) and not _guards_parameters(site, callee)
    return (
        is_unguarded or any(map(site.throws, evaluated_later(call, value))) or needs_window(builder(value), site.throws)
    )


def _callee(call: Node) -> Definition | None:
    function = call.function
    return function.definition if function and not (function.is_virtual and call.is_virtual_call) else None


def _guards_parameters(site: Site, definition: Definition) -> bool:
    if not site.workspace.origin_of(definition).is_edited:
        return False
    # A coroutine can guard nothing while its frame is being made.
    if definition.body.kind == Kind.UNEXPOSED_STATEMENT or not can_name_parameters(site, definition):
        return False
    return definition.function.kind != Kind.CONSTRUCTOR or not (
        definition.function.is_inherited or hides_parameters(site, definition)
    )


def _callee_is_enough(site: Site, call: Node, values: list[Node]) -> bool:
    """A callee that is not seen here may be untranslated, and guard nothing."""
    callee = _callee(call)
    if callee is None or not _guards_parameters(site, callee):
        return False
    # The callee destroys its parameters first, and in the order of an ordinary call.
    if len(values) == 1:
        return not any(destroys_temporaries(each) for each in call.arguments if each not in values)
    is_ordered = call.kind == Kind.OPERATOR_CALL and call.name != "operator()"
    is_ordered = is_ordered or site.workspace.program.byte_at(call.closer) == b"}"
    return not is_ordered and not any(map(destroys_temporaries, call.arguments))
