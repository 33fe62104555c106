"""Giving an argument its parameter's type must not let another overload win."""

from ...analysis.lifetimes import user_of
from ...frontend.kinds import CALLS, Kind
from ...frontend.nodes import Node


def has_template_rival(converted: Node, among: int = 2) -> bool:
    """Could a template, which cannot deduce this argument as it is written, take it once it has a type?

    An argument with just its parameter's type loses to no template, unless that suits one of the others better.
    """
    call = user_of(converted)
    callee = call.function if call and call.kind in CALLS else None
    if call is None or callee is None or len(call.arguments) < among:
        return False
    path = {converted, *converted.ancestors()}
    index = next((index for index, each in enumerate(call.arguments) if each in path), None)
    if index is None:
        return False
    index -= call.kind == Kind.OPERATOR_CALL and callee.owner is not None
    rivals = (each for each in callee.namesakes if each.is_template and each is not callee.pattern)
    return any(each.deduces_any_type_at(index, len(callee.type.parameters)) for each in rivals)
