"""Giving an argument its parameter's type must not let another overload win.

With `f(const Name&, long)` and a template `f(T&&, int)` for classes, `f("a", 1)` and `f(Name("a"), 1)` differ. The type
also lets `f(Box<T>)` deduce, and leads the lookup to the functions of its namespace and to its friends.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...analysis.lifetimes import user_of
from ...frontend.functions import Function
from ...frontend.kinds import CALLS, Kind
from ...frontend.nodes import Node
from ...frontend.types import Type
from ..site import Site
from .lookup import lineage, scopes_searched

OTHER_OVERLOAD = "giving it its parameter's type could select another overload"

_REVERSIBLE = {
    "operator==": ("operator!=",),
    "operator<=>": ("operator<", "operator>", "operator<=", "operator>="),
}
"""From C++20 each of these also stands in for the others, and with its operands in either order."""


class _Parameter(NamedTuple):
    """A declared one, or the object of a member function."""

    referent: Type
    is_reference: bool
    is_const: bool
    is_lvalue_reference: bool = False

    @property
    def takes_rvalue(self) -> bool:
        return self.is_reference and not self.is_lvalue_reference


class _Call(NamedTuple):
    node: Node
    callee: Function
    operands: list[Node]
    """The written arguments, after the object if there is one."""
    position: int
    """Of the argument that is given a type."""
    name: str
    """What is looked up."""


def has_template_rival(site: Site, argument: Node) -> bool:
    """Could another overload take this argument once it has its type?"""
    call = _call_with(argument)
    return call is not None and (any(_rivals(call)) or _has_rewritten_rival(site, call))


def may_lose_to_template(site: Site, argument: Node) -> bool:
    """Of two that suit each argument as well as the other, a template loses to what is none."""
    call = _call_with(argument)
    if call is None:
        return False
    return _has_rewritten_rival(site, call) or any(
        call.callee.pattern.is_template or not rival.is_template or _may_suit_better(call, rival)
        for rival in _rivals(call)
    )


def _call_with(argument: Node) -> _Call | None:
    call = user_of(argument)
    callee = call.function if call and call.kind in CALLS else None
    if call is None or callee is None:
        return None
    operands = [each for each in call.arguments if each.kind != Kind.DEFAULT_ARGUMENT]
    if call.kind == Kind.MEMBER_CALL:
        member = call.children[0]
        while member.kind == Kind.PARENTHESES:
            member = member.children[0]
        # An unwritten `this` is no child, and there the member's name stands for it.
        operands.insert(0, next((each for each in member.children if each.is_expression), member))
    own = {argument, *argument.ancestors()}
    position = next((index for index, each in enumerate(operands) if each in own), None)
    return None if position is None else _Call(call, callee, operands, position, callee.name)


def _has_rewritten_rival(site: Site, call: _Call) -> bool:
    if site.workspace.standard < 20 or call.node.kind != Kind.OPERATOR_CALL:
        return False
    names = [stand_in for stand_in, others in _REVERSIBLE.items() if call.name in others]
    if call.name in _REVERSIBLE:
        names = [call.name, *_REVERSIBLE[call.name]]
    reverse = call._replace(operands=call.operands[::-1], position=1 - call.position)
    readings = (each._replace(name=name) for name in names for each in (call, reverse))
    return any(any(_rivals(each)) for each in readings if each != call)


def _rivals(call: _Call) -> Iterator[Function]:
    callee, argument = call.callee, call.operands[call.position]
    target, is_copy = argument.type.unqualified, _is_plain_copy(argument)
    for scope in scopes_searched(call.node, callee, call.name, call.operands, argument):
        is_beside = any(each.place == callee.pattern.place for each in scope.functions)
        for each in scope.functions:
            offered = None if each.place == callee.pattern.place else _parameters(call, each)
            if offered is None or not _may_bind(offered[call.position].referent, target, through_base=False):
                continue
            own = offered[call.position]
            if (is_copy and not own.takes_rvalue) or (not is_beside and _loses_elsewhere(call, each, offered)):
                continue
            # One that was found before, and deduces nothing from the type, has lost already.
            was_found = is_beside and (each.owner or not callee.program.is_before(call.node.start, each.place))
            is_new = scope.is_of_argument and not is_copy and not was_found
            if is_new or (each.is_template and own.referent.is_unknown):
                yield each


def _is_plain_copy(argument: Node) -> bool:
    """Then it has its type already, and only becomes an rvalue."""
    made = argument.spelled()
    if made.kind != Kind.CONSTRUCT or not made.children or _unconverted(argument) is None:
        return False
    source = made.children[0].spelled()
    return source.start == made.start and not source.is_prvalue and source.type.unqualified is made.type.unqualified


def _parameters(call: _Call, function: Function) -> list[_Parameter] | None:
    """One for each operand; None if the function cannot take that many."""
    types, owner = function.type.parameters, function.owner
    has_object = owner is not None and call.node.kind in (Kind.MEMBER_CALL, Kind.OPERATOR_CALL)
    count = len(call.operands) - has_object
    if types and types[-1].is_pack:
        types = types[:-1] + types[-1:] * count
    elif any(not each.initializer for each in function.parameters[count:]) and function is not call.callee:
        return None
    elif len(types) < count:
        # An ellipsis takes the rest, and they may be of any type.
        if not function.is_variadic:
            return None
        types = types + [each.type for each in call.operands[has_object + len(types) :]]
    first = [_Parameter(owner.type, True, function.is_const, True)] if owner and has_object else []
    return first + [_declared(each) for each in types[:count]]


def _declared(type_: Type) -> _Parameter:
    if type_.is_pack:
        return _Parameter(type_, "&" in type_.printed[-5:], type_.printed.startswith("const "))
    referent = type_.pointee if type_.is_reference else type_
    return _Parameter(referent.unqualified, type_.is_reference, referent.is_const, type_.is_lvalue_reference)


def _may_bind(offered: Type, given: Type, through_base: bool) -> bool:
    """Without a conversion of the user's."""
    types = [given, *(each.type for each in lineage(given.record) if through_base)]
    if not offered.is_unknown:
        return offered in types
    template = offered.template_name
    return template is None or any(each.is_class and each.class_name == template for each in types)


def _loses_elsewhere(call: _Call, rival: Function, offered: list[_Parameter]) -> bool:
    """Must it convert another operand of a class, which the callee takes as it is?"""
    for index, operand in enumerate(call.operands):
        given = _unconverted(operand)
        if index == call.position or given is None or not given.type.is_class or (index == 0 and rival.owner):
            continue
        if not _may_bind(offered[index].referent, given.type.unqualified, through_base=True):
            return True
        # The standard constrains its operators that take any left operand to its own classes.
        is_open = offered[index].referent.is_unknown and offered[index].referent.template_name is None
        is_standard = index == 0 and call.node.kind == Kind.OPERATOR_CALL and rival.is_in_std
        if is_open and is_standard and not any(each.is_in_std for each in lineage(given.type.record)):
            return True
    return False


def _unconverted(operand: Node) -> Node | None:
    """The operand as it is written; None if a constructor converts it."""
    given = operand.spelled()
    if given.kind == Kind.CONSTRUCT and not (given.function and (given.function.is_copy or given.function.is_move)):
        return None
    return given


def _may_suit_better(call: _Call, rival: Function) -> bool:
    wanted, offered = _parameters(call, call.callee), _parameters(call, rival)
    if wanted is None or offered is None:
        return True
    return any(
        _may_suit_operand_better(call, index, wanted[index], offered[index], rival)
        for index in range(len(call.operands))
    )


def _may_suit_operand_better(call: _Call, index: int, wanted: _Parameter, offered: _Parameter, rival: Function) -> bool:
    operand = call.operands[index]
    if index == 0 and call.callee.owner and rival.owner and call.node.kind in (Kind.MEMBER_CALL, Kind.OPERATOR_CALL):
        given = operand.spelled().type.pointee
        return rival.has_reference_qualifier or (wanted.is_const and not offered.is_const and not given.is_const)
    if index == call.position:
        # It has become an rvalue.
        return wanted.is_lvalue_reference and offered.takes_rvalue
    written = _unconverted(operand)
    if written is None or written.type.unqualified is not wanted.referent:
        return offered != wanted
    is_lvalue = not written.is_prvalue and not written.is_xvalue
    adds_const = wanted.is_lvalue_reference and wanted.is_const and not (is_lvalue and written.type.is_const)
    return adds_const and offered.is_reference and not offered.is_const
