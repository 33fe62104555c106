"""An argument in a template that only some instances convert or copy, to a type that the template cannot name.

new T(forward<A>(a)...)   ->   new T(DETHROW_BY_INSTANCE((T, decltype(a)...), (cases), forward<A>(a))...)
"""

from collections import defaultdict
from dataclasses import dataclass

from ...analysis.classes import ancestors, is_empty, needs_destruction
from ...analysis.lifetimes import evaluated_with_defaults, owner_of, temporaries_in, user_of
from ...analysis.origins import Origin
from ...analysis.shapes import UNKNOWN, Shape, may_match, shape_of, shape_of_operand
from ...frontend.declarations import Record
from ...frontend.functions import Definition, Function
from ...frontend.kinds import CALLS, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Uncovered
from ..site import Site
from .by_instance import Action, Case, cover_by_instance, is_changed_by_a_comma, written_alike
from .overloads import has_template_rival
from .prvalues import CannotPlace, Making, Prvalue, can_be_returned, prvalue


@dataclass(frozen=True)
class _Argument:
    node: Node
    value: Prvalue

    @property
    def operand(self) -> Node:
        return self.value.written.spelled()

    @property
    def is_converted(self) -> bool:
        """To a class."""
        return self.value.making is Making.CONVERTED and self.value.core is not self.operand

    @property
    def action(self) -> str | None:
        if not needs_destruction(self.value.type):
            return None
        return "Convert" if self.is_converted else "Copy" if self.value.making is Making.COPIED else None


def argument_by_instance(site: Site, made: Node, otherwise: Uncovered, is_needed: bool) -> Covered | Uncovered:
    """`made` is an argument, or the temporary that one is bound to."""
    call = user_of(made)
    if call is None or call.kind not in CALLS:
        return otherwise
    by_shape = cover_by_instance(site, lambda instance: _case(site, instance, made), otherwise, is_needed)
    if isinstance(by_shape, Covered):
        return by_shape
    return cover_by_instance(site, lambda instance: _case_by_position(site, instance, made), otherwise, is_needed)


def _case(site: Site, instance: Definition, made: Node) -> Case:
    own = _argument(site, made)
    if own.action is None:
        raise CannotPlace
    nodes = written_alike(site, instance, own.operand)
    if not all(each.parent and each.parent.kind in CALLS and each in each.parent.arguments for each in nodes):
        raise CannotPlace
    arguments = [_argument(site, each) for each in nodes]
    if any(is_changed_by_a_comma(each.operand) for each in arguments):
        raise CannotPlace
    return Case(own.value.span(site), [_action(site, shape, alike) for shape, alike in _by_shape(arguments).items()])


def _case_by_position(site: Site, instance: Definition, made: Node) -> Case:
    """For `return callee(pack...)`. The runtime then makes the call, which ends no object sooner than before."""
    call, own = user_of(made), _argument(site, made)
    assert call
    is_object = call.kind == Kind.OPERATOR_CALL and call.name == "operator()"
    if own.action is None or not (is_object or (call.kind == Kind.CALL and call.function is None)):
        raise CannotPlace
    callee, nodes, owner = call.children[0].spelled(), call.arguments[is_object:], owner_of(call)
    # In another instance, any other kind of callee could be a member function or a set of overloads.
    is_value = callee.kind == Kind.CALL or any(each.identity == callee.identity for each in instance.parameters)
    is_result = owner and owner.kind == Kind.RETURN and (call.is_prvalue or instance.result.is_reference)
    if not (is_value and is_result and (call.function is None or call.function.is_public)):
        raise CannotPlace
    arguments = [_argument(site, each) for each in nodes]
    is_one_pack = set(written_alike(site, instance, own.operand)) == set(nodes)
    operands = (callee, *(each.operand for each in arguments))
    if not is_one_pack or any(each.is_prvalue or each.is_bit_field or any(temporaries_in(each)) for each in operands):
        raise CannotPlace
    inner = tuple(_action(site, UNKNOWN, [each]) if each.action else Action("Pass", (UNKNOWN,)) for each in arguments)
    return Case(site.places.expression(callee), [Action("Forward", (UNKNOWN,), inner)])


def _argument(site: Site, node: Node) -> _Argument:
    inner = node
    while inner.kind in (Kind.IMPLICIT_CAST, Kind.MATERIALIZE) and not (inner.is_prvalue and inner.type.record):
        inner = inner.children[0]
    return _Argument(node, prvalue(site, inner))


def _by_shape(arguments: list[_Argument]) -> dict[Shape, list[_Argument]]:
    """Without the shapes for which there is nothing to do."""
    groups: dict[Shape, list[_Argument]] = defaultdict(list)
    for each in arguments:
        groups[shape_of_operand(each.operand)].append(each)
    wanted = {shape: alike for shape, alike in sorted(groups.items()) if any(each.action for each in alike)}
    if any(may_match(shape, other) for shape in wanted for other in groups if other != shape):
        raise CannotPlace
    return wanted


def _action(site: Site, shape: Shape, alike: list[_Argument]) -> Action:
    actions = {each.action for each in alike}
    for each in alike:
        if each.action or each.is_converted:
            _check_made(site, each)
    if actions == {"Copy"}:
        return Action("Copy", (shape,))
    is_mixed = actions != {"Convert"}
    if is_mixed and any(each.operand.type.is_class or _has_rival(each.node) for each in alike):
        raise CannotPlace
    targets = sorted({_target(each) for each in alike if each.is_converted})
    return Action("MaybeConvert" if is_mixed else "Convert", (shape, *targets))


def _target(argument: _Argument) -> Shape:
    return shape_of(argument.value.type.unqualified if argument.is_converted else argument.operand.type, False)


def _check_made(site: Site, argument: _Argument) -> None:
    """The runtime makes it in a function of its own."""
    value, record = argument.value, argument.value.type.record
    # The operand is evaluated where it stands, so only the conversion's own temporaries would end early.
    own = (each for each in temporaries_in(value.node) if not _is_of_operand(each, argument.operand))
    if not can_be_returned(value.node) or any(needs_destruction(each.type) or not is_empty(each.type) for each in own):
        raise CannotPlace
    function, callee = value.core.function, argument.node.parent and argument.node.parent.function
    if record is None or function is None or not function.is_public or site.throws.destructor(value.type):
        raise CannotPlace
    if any(each.kind == Kind.SOURCE_LOCATION for each in evaluated_with_defaults(value.node)):
        raise CannotPlace
    if argument.is_converted and (
        not _target(argument).can_be_asked
        or (callee and (callee.is_copy or callee.is_move))
        or has_template_rival(site, argument.node)
        or _takes_anything(site, record)
    ):
        raise CannotPlace


def _is_of_operand(temporary: Node, operand: Node) -> bool:
    if temporary.kind == Kind.MATERIALIZE and temporary.spelled() is operand:
        return operand.is_prvalue and temporary.type.unqualified is operand.type.unqualified
    return operand in temporary.ancestors()


def _takes_anything(site: Site, record: Record) -> bool:
    """Could a constructor take the runtime's stand-in itself? The standard constrains those of its own classes."""
    owners = (record, *(ancestors(record) if record.inherits_constructors else ()))
    templates = (
        each
        for owner in owners
        if site.workspace.origin_of(owner) is not Origin.STANDARD
        for each in owner.written_constructors
        if each.is_template and not each.is_explicit and each.type.parameters
    )
    return any(each.deduces_any_type_at(0, 1) and not each.type.parameters[0].is_lvalue_reference for each in templates)


def _has_rival(argument: Node) -> bool:
    """Could anything but the callee's declared parameter take an argument that converts in more ways than one?"""
    call = argument.parent
    assert call
    callee = call.function
    if callee is None:
        return len(call.arguments) != len(call.children[0].type.pointee.parameters)
    count = len(call.arguments) - (call.kind == Kind.OPERATOR_CALL and callee.owner is not None)
    others = (each for each in callee.namesakes if each is not callee.pattern and each.place != callee.place)
    is_plain = not callee.pattern.is_template and count == len(callee.type.parameters)
    return not is_plain or any(_may_take(each, count) for each in others)


def _may_take(function: Function, count: int) -> bool:
    types = function.type.parameters
    has_enough = len(types) >= count and all(each.initializer for each in function.parameters[count:])
    return has_enough or any(each.is_pack for each in types)
