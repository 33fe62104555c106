"""Giving an argument its parameter's type must not let another overload win.

With `f(const Name&, long)` and a template `f(T&&, int)` for classes, `f("a", 1)` and `f(Name("a"), 1)` differ.
"""

from ...analysis.lifetimes import user_of
from ...frontend.functions import Function
from ...frontend.kinds import CALLS, Kind
from ...frontend.nodes import Node
from ...frontend.types import Type

OTHER_OVERLOAD = "giving it its parameter's type could select another overload"


def has_template_rival(argument: Node) -> bool:
    """Could another overload, a template, take this argument whatever its type?"""
    return bool(_rivals(argument))


def may_lose_to_template(argument: Node) -> bool:
    """An argument with just its parameter's type loses to no template, unless that suits one of the others better."""
    call = user_of(argument)
    callee = call.function if call else None
    if call is None or callee is None:
        return False
    own = {argument, *argument.ancestors()}
    others = [(index, each) for index, each in enumerate(_explicit_arguments(call, callee)) if each not in own]
    return any(
        callee.pattern.is_template or any(_may_suit_better(rival, callee, index, each) for index, each in others)
        for rival in _rivals(argument)
    )


def _explicit_arguments(call: Node, callee: Function) -> list[Node]:
    return call.arguments[call.kind == Kind.OPERATOR_CALL and callee.owner is not None :]


def _rivals(argument: Node) -> list[Function]:
    call = user_of(argument)
    callee = call.function if call and call.kind in CALLS else None
    if call is None or callee is None:
        return []
    own = {argument, *argument.ancestors()}
    written = [each for each in _explicit_arguments(call, callee) if each.kind != Kind.DEFAULT_ARGUMENT]
    index = next((index for index, each in enumerate(written) if each in own), None)
    templates = (each for each in callee.namesakes if each.is_template and each is not callee.pattern)
    return [] if index is None else [each for each in templates if each.deduces_any_type_at(index, len(written))]


def _may_suit_better(rival: Function, callee: Function, index: int, argument: Node) -> bool:
    given = argument.spelled()
    if given.kind == Kind.DEFAULT_ARGUMENT:
        return False
    if index >= len(callee.type.parameters):
        return True
    wanted, offered = callee.type.parameters[index], rival.type.parameters[min(index, len(rival.type.parameters) - 1)]
    is_converted = given.kind == Kind.CONSTRUCT and not (
        given.function and (given.function.is_copy or given.function.is_move)
    )
    if is_converted or given.type.unqualified is not _referent(wanted).unqualified:
        return offered is not wanted
    is_lvalue = not given.is_prvalue and not given.is_xvalue
    adds_const = wanted.is_lvalue_reference and wanted.pointee.is_const and not (is_lvalue and given.type.is_const)
    return adds_const and (offered.is_pack or (offered.is_reference and not offered.pointee.is_const))


def _referent(type_: Type) -> Type:
    return type_.pointee if type_.is_reference else type_
