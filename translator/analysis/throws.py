"""What may throw. Whatever cannot be seen may: virtual calls, function pointers, and functions defined elsewhere."""

import os
from collections.abc import Iterator
from itertools import repeat

from ..frontend.allocations import NewExpression
from ..frontend.functions import Definition, Function
from ..frontend.kinds import AGGREGATES, CALLS, VARIABLES, Attribute, Kind
from ..frontend.nodes import Node
from ..frontend.types import Specification, Type
from ..stdlibs.compiled import FAILS_TO_ALLOCATE, NEVER_THROWS
from .classes import ancestors, is_polymorphic, may_be_aggregate, part_types

ADDRESS_OF, DEREFERENCE = 5, 6
# Beyond this many nested calls, a function is taken to throw.
_DEEPEST_CALL = 200
_DEFAULTS = (Kind.DEFAULT_ARGUMENT, Kind.DEFAULT_INITIALIZER)
_SUSPECTS = frozenset(
    (Kind.THROW, Kind.NEW, Kind.DELETE, Kind.BIND, Kind.DYNAMIC_CAST, Kind.TYPEID, *_DEFAULTS, *CALLS, *VARIABLES)
)
_PARTLY_EVALUATED = frozenset((Kind.LAMBDA, Kind.TYPEID, Kind.PARAMETER, *VARIABLES))


def without_parentheses(node: Node) -> Node:
    node = node.spelled()
    return without_parentheses(node.children[0]) if node.kind == Kind.PARENTHESES and node.children else node


def evaluated_children(node: Node) -> list[Node]:
    """Not a lambda's body, an operand that is only inspected, or an expression within a type."""
    if node.kind not in _PARTLY_EVALUATED:
        return node.children
    if node.kind == Kind.LAMBDA:
        return list(filter(None, node.extra))
    if node.kind == Kind.TYPEID:
        return [child for child in node.children if is_dynamic(child)]
    initializer = node.initializer if node.kind != Kind.PARAMETER else None
    return [initializer] if initializer else []


def evaluated(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(evaluated_children(node))


def is_dynamic(operand: Node) -> bool:
    record = operand.type.record
    return operand.is_type_dependent or bool(not operand.is_prvalue and record and is_polymorphic(record))


def places_in_memory(new: Node) -> bool:
    """Is it `new (pointer) T`, which allocates nothing?"""
    return NewExpression(new).is_in_place


def may_be_copied_instead(call: Node) -> bool:
    """Before C++20, GCC copies in some returns where Clang moves: from an rvalue reference, or to another type."""
    source = call.children[0] if call.kind == Kind.CONSTRUCT and call.children else None
    if source is None or source.kind != Kind.IMPLICIT_CAST or not source.is_xvalue:
        return False
    name = without_parentheses(source)
    return name.kind == Kind.NAME and name.declared_type.unqualified is not call.type.unqualified


def has_hidden_elements(node: Node) -> bool:
    """libclang does not show the elements that an array's parentheses leave out."""
    if node.kind != Kind.PARENTHESISED_AGGREGATE or not node.type.is_array or not node.type.innermost.record:
        return False
    return node.type.length != len(node.children) or (node.parent is not None and node.parent.kind == Kind.NEW)


def _hides_conversions(aggregate: Node) -> bool:
    """In an instance, libclang shows the arguments of parentheses that depend on nothing as they are written."""
    record = aggregate.type.record
    types = [each.type for each in (*record.bases, *record.fields)] if record else repeat(aggregate.type.element)
    pairs = zip(types, aggregate.children, strict=False)
    return any(
        part.innermost.record and not (each.is_prvalue and each.type.unqualified is part.unqualified)
        for part, each in pairs
    )


def catches_everything(statement: Node) -> bool:
    return len(statement.children[-1].children) == 1


class Throws:
    def __init__(self, before_cxx11: bool, allocation_throws: bool = True) -> None:
        self._allocation_throws = allocation_throws
        self._before_cxx11 = before_cxx11
        self._trusts_bodies = not os.environ.get("DETHROW_GUARD_EVERYTHING")
        self._functions: dict[Function, bool] = {}
        self._destructors: dict[Type, bool] = {}
        self._depth = 0

    def __call__(self, node: Node) -> bool:
        """May an exception leave this statement or expression?"""
        if node.throws is None:
            children = evaluated_children(node)
            # The handlers of a function-try-block are also reached from its class's parts.
            if node.kind == Kind.TRY and node.parent is not None and not self(children[0]):
                children = []
            elif node.kind == Kind.TRY and catches_everything(node):
                children = children[1:]
            node.throws = self.itself(node) or any(map(self, children))
        return node.throws

    def itself(self, node: Node) -> bool:
        """Apart from its children."""
        kind = node.kind
        if node.is_type_dependent and (kind in CALLS or self._may_convert(node)):
            return True
        if kind not in _SUSPECTS:
            return kind == Kind.PARENTHESISED_AGGREGATE and (has_hidden_elements(node) or _hides_conversions(node))
        if kind in CALLS:
            return self._call(node)
        if kind in VARIABLES:
            type_ = node.type
            if type_.innermost.is_unknown or (node.is_automatic and self.destructor(type_)):
                return True
            cleanup = node.cleanup_function
            return (
                self.function(cleanup) if cleanup else kind == Kind.BINDINGS and any(map(self, node.holding_variables))
            )
        if kind in _DEFAULTS:
            initializer = node.default.initializer
            return initializer is None or self(initializer)
        if kind == Kind.BIND:
            return self.destructor(node.type)
        if kind == Kind.NEW:
            return node.is_dependent or not (
                places_in_memory(node) or self._only_allocates(NewExpression(node).operator_new)
            )
        if kind == Kind.DELETE:
            return node.is_dependent or self.destructor(node.children[-1].type.pointee)
        if kind == Kind.DYNAMIC_CAST:
            source, target = node.children[0].type.record, node.type.record
            return bool(source and target and target is not source and target not in ancestors(source))
        if kind == Kind.TYPEID:
            operands = map(without_parentheses, evaluated_children(node))
            return any(each.kind in (Kind.UNARY, Kind.SUBSCRIPT) for each in operands)
        return True

    @staticmethod
    def _may_convert(node: Node) -> bool:
        """In a template, any use of a value of unknown type could run a constructor, a conversion or an operator."""
        above = node.parent
        if above and (above.kind == Kind.MEMBER or (above.kind == Kind.UNARY and above.unary_operator == ADDRESS_OF)):
            return False
        return node.type.is_unknown or node.kind in (*AGGREGATES, Kind.PARENTHESISED_LIST, Kind.LAMBDA)

    def _call(self, call: Node) -> bool:
        if call.is_elided and not call.copies_into_base:
            return False
        function = call.function
        if call.kind in (Kind.CALL, Kind.MEMBER_CALL):
            callee = without_parentheses(call.children[0]) if call.children else None
            # libclang names no function for `(std::max)(a, b)`.
            function = function or (callee.function if callee and callee.kind == Kind.NAME else None)
            if callee is None or callee.kind not in (Kind.NAME, Kind.MEMBER) or function is None:
                destroys_scalar = callee is not None and callee.kind == Kind.MEMBER and not callee.identity
                return not destroys_scalar and not (callee and call.children[0].type.pointee.is_nothrow_function)
        if function is None or may_be_copied_instead(call):
            return True
        return (
            self.promise_allows(function) if function.is_virtual and call.is_virtual_call else self.function(function)
        )

    def _only_allocates(self, function: Function | None) -> bool:
        """And so ends the program if it fails."""
        return not self._allocation_throws and function is not None and bool(FAILS_TO_ALLOCATE.match(function.usr))

    def promise_allows(self, function: Function) -> bool:
        return function.specification is not Specification.NOTHROW

    def function(self, function: Function) -> bool:
        if function.kind == Kind.DESTRUCTOR and function.owner:
            return self.destructor(function.owner.type)
        if not self.promise_allows(function):
            return False
        if function not in self._functions:
            # While it is being worked out, a recursive call gets the safe answer.
            self._functions[function] = True
            if self._depth < _DEEPEST_CALL:
                self._depth += 1
                self._functions[function] = self._function(function)
                self._depth -= 1
        return self._functions[function]

    def _function(self, function: Function) -> bool:
        # A C function may call back what it was given at any time, unless it is declared or known not to throw.
        definition, attributes = function.definition, function.attributes
        if Attribute.NOTHROW in attributes or self._only_allocates(function):
            return False
        if definition is None:
            return not NEVER_THROWS.search(function.usr)
        return not self._trusts_bodies or Attribute.WEAK in attributes or self.definition(definition)

    def definition(self, definition: Definition) -> bool:
        """May an exception reach the end of this function, whatever its specification then does with it?"""
        body = definition.body
        if definition.function.kind == Kind.CONSTRUCTOR and body.kind == Kind.TRY and self(body.children[0]):
            return True
        return self(body) or any(self(each.value) for each in definition.initializers)

    def destructor(self, type_: Type) -> bool:
        type_ = type_.innermost
        if type_ not in self._destructors:
            self._destructors[type_] = False
            self._destructors[type_] = self._destructor(type_)
        return self._destructors[type_]

    def _destructor(self, type_: Type) -> bool:
        record = type_.record
        if record is None:
            return False
        destructor = record.destructor
        if destructor is None or destructor.specification is Specification.IMPLICIT or destructor.is_implicit:
            return any(map(self.destructor, part_types(record)))
        if self._before_cxx11 and not destructor.program.is_in_system_header(destructor.place):
            body = destructor.definition
            return bool(body and self(body.body)) or any(map(self.destructor, part_types(record)))
        return destructor.specification in (Specification.NONE, Specification.LIST)

    def after(self, node: Node) -> bool:
        """May the rest of its full-expression throw once this node has been evaluated?"""
        child = node
        for above in node.ancestors():
            if not above.is_expression:
                return _is_part_of_another_expression(above)
            siblings = evaluated_children(above)
            position = next((index for index, each in enumerate(siblings) if each is child), 0)
            later = siblings[position + 1 :] if _is_ordered(above) else siblings
            if above.kind == Kind.CONDITIONAL and position > 0:
                later = []
            # A new-expression allocates before it evaluates its initializer.
            own = self.itself(above) and not (above.kind == Kind.NEW and position == len(siblings) - 1)
            if own or any(self(each) for each in later if each is not child):
                return True
            child = above
        return False


def _is_part_of_another_expression(owner: Node) -> bool:
    """A default argument is part of the call, and an aggregate's default member initializer of the braces."""
    record = owner.program.field(owner).owner if owner.kind == Kind.FIELD else None
    return owner.kind == Kind.PARAMETER or bool(record and may_be_aggregate(record))


def _is_ordered(node: Node) -> bool:
    if node.kind == Kind.BINARY:
        return node.operator in (",", "&&", "||")
    return node.kind in (Kind.CONDITIONAL, Kind.BRACES, Kind.LAMBDA)
