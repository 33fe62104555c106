"""Lists the obligations of one function or initializer. It reads the kinds of nodes, and knows no tokens."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.kinds import AGGREGATES, CALLS, CONSTRUCTS, VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Specification
from . import obligations as due
from .classes import ancestors, needs_destruction, part_types, virtual_bases
from .elements import can_be_partly_built, is_list_array, is_outermost
from .lifetimes import (
    by_value_arguments,
    extended_temporary,
    has_known_owner,
    is_assigned_from_braces,
    is_kept_by_bindings,
    is_temporary,
    keeps_list,
    statement_part,
    variables_of,
)
from .obligations import Obligation
from .parts import builder, hides_copy_of_parts, is_variant, needs_window
from .statements import HEADED, unbraced_declarations, unlabelled
from .throws import Throws, evaluated, evaluated_children, has_hidden_elements

Obligations = Iterator[Obligation]

_HOLDS_MORE = frozenset((Kind.THROW, Kind.TYPEID, Kind.DYNAMIC_CAST, Kind.LAMBDA, Kind.STATEMENT_EXPRESSION))
_MAKES_OBJECTS = frozenset(
    (
        *(Kind.MATERIALIZE, Kind.BIND, Kind.NEW, Kind.DELETE, Kind.LAMBDA, Kind.INITIALIZER_LIST, Kind.ARRAY_COPY),
        *AGGREGATES,
        *CALLS,
    )
)


def of_function(definition: Definition, throws: Throws, before_cxx11: bool, calls_unexpected: bool) -> Obligations:
    function, body = definition.function, definition.body
    if definition.is_defaulted or (function.kind == Kind.CONSTRUCTOR and function.is_inherited):
        if function.kind == Kind.CONSTRUCTOR:
            yield due.ImplicitConstruction(definition)
        elif function.kind != Kind.DESTRUCTOR:
            yield from _without_text(body, throws)
            if not function.is_implicit and not throws.promise_allows(function) and throws(body):
                yield due.DefaultedBarrier(definition)
        return
    parameters = tuple(definition.parameters)
    written = tuple((function.pattern.definition or definition).parameters)
    if function.kind == Kind.DESTRUCTOR and function.owner and not function.owner.is_dependent:
        is_catchable = before_cxx11 or throws.destructor(function.owner.type)
    else:
        # Before C++17 a throw from a throw() function unwinds it, and then calls std::unexpected.
        is_catchable = function.specification is not Specification.NOTHROW or calls_unexpected
    lister = _Body(throws, body, parameters, function.kind == Kind.CONSTRUCTOR)
    if body.kind == Kind.UNEXPOSED_STATEMENT:
        yield from lister.coroutine()
        return
    has_handlers = body.kind == Kind.TRY
    if function.kind == Kind.CONSTRUCTOR:
        yield due.Construction(definition, () if has_handlers else written, is_catchable or has_handlers)
        for initializer in (each for each in definition.initializers if each.is_written):
            is_part = not is_variant(initializer, function.owner)
            yield from lister.expression(initializer.value, is_catchable or has_handlers, is_member=is_part)
        if has_handlers:
            yield due.ConstructorTry(definition, written)
    elif function.kind == Kind.DESTRUCTOR:
        yield due.Destruction(definition)
    elif is_catchable:
        yield from lister.own_parameters(written)
    # A C library that declares a function not to throw knows what it calls.
    if (throws(body) or (has_handlers and function.kind == Kind.DESTRUCTOR)) and not _is_from_c_library(definition):
        yield due.Barrier(definition)
    yield from lister.whole(is_catchable)


def _without_text(root: Node, throws: Throws) -> Obligations:
    """What the compiler's own calls of operators make. A callee guards its one parameter, if nothing follows."""
    for node in evaluated(root):
        values = by_value_arguments(node)
        is_lost = is_temporary(node) and needs_destruction(node.type) and throws.after(node)
        if is_lost or (values and (throws.after(node) or (len(values) > 1 and throws(node)))):
            yield due.UnknownOwner(node)


def _is_from_c_library(definition: Definition) -> bool:
    return definition.program.is_in_system_header(definition.place) and definition.function.has_c_linkage


def of_runtime_function(definition: Definition, throws: Throws) -> Obligations:
    """The runtime sees to what it builds itself, but the parts of that must still tell it which one threw."""
    for made in (builder(each.value) for each in definition.initializers if not each.value.is_dependent):
        if can_be_partly_built(throws, made) if made.kind in AGGREGATES else needs_window(made, throws):
            yield due.PartsInWindow(made)


def of_initializer(owner: Node, throws: Throws) -> Obligations:
    """A default argument, a default member initializer, or the initializer of a variable outside any function."""
    if root := owner.initializer:
        lister = _Body(throws, root, ())
        holder = owner.program.field(owner).owner if owner.kind == Kind.FIELD else None
        is_part = owner.kind != Kind.PARAMETER and not (holder and holder.is_union)
        yield from lister.expression(root, owner.kind in (Kind.PARAMETER, Kind.FIELD), is_part)
        if owner.kind == Kind.VARIABLE:
            yield due.StaticInitialisation(owner)
        elif holder and not root.is_dependent and needs_destruction(root.type):
            yield due.MemberDefault(root)


def of_class(record: Record, throws: Throws) -> Obligations:
    """One of which objects are made."""
    if virtual_bases(record):
        yield due.VirtualBases(record)
    if any(map(throws.destructor, part_types(record))):
        yield due.PartsDestruction(record)
    if record.destructor and record.destructor.is_virtual and throws.destructor(record.type):
        owners = (each for each in (record, *ancestors(record)) if each.deallocation_functions)
        yield from [due.OwnDeallocation(record)] * any(owners)


def made_by(root: Node) -> list[Node]:
    """The nodes of one full-expression that can make an object."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        if node.kind in _MAKES_OBJECTS:
            found.append(node)
        if node.kind != Kind.STATEMENT_EXPRESSION:
            pending += evaluated_children(node)
    return found


def _owns_something(variable: Node) -> bool:
    held = variable.holding_variables if variable.kind == Kind.BINDINGS else ()
    return bool(
        needs_destruction(variable.type)
        or extended_temporary(variable)
        or keeps_list(variable)
        or variable.cleanup_function
        or any(map(extended_temporary, held))
    )


@dataclass
class _Body:
    throws: Throws
    body: Node
    parameters: tuple[Node, ...]
    is_constructor: bool = False
    try_blocks: list[Node] = field(default_factory=list)

    def own_parameters(self, written: tuple[Node, ...]) -> Obligations:
        if any(needs_destruction(each.type) for each in self.parameters) and self.throws(self.body):
            yield due.Parameters(self.body, self.parameters, written)

    def whole(self, is_catchable: bool) -> Obligations:
        yield from self._statement(self.body, is_catchable)
        if self.try_blocks:
            yield due.Volatiles(self.body, self.parameters, tuple(self.try_blocks))

    def coroutine(self) -> Obligations:
        """The cleanup stack belongs to the thread, so nothing may be on it across a suspension."""
        self.body = next(each for each in self.body.children if each.kind in (Kind.BLOCK, Kind.TRY))
        yield due.Coroutine(self.body)
        yield from self.whole(is_catchable=False)

    def _lambda(self, closure: Node) -> Obligations:
        parameters = tuple(each for each in closure.children if each.kind == Kind.PARAMETER)
        inner = _Body(self.throws, closure.children[-1], parameters)
        if inner.body.kind == Kind.UNEXPOSED_STATEMENT:
            yield from inner.coroutine()
            return
        if self.throws(inner.body):
            yield due.LambdaBarrier(closure)
        calls = [each for each in closure.type.record.methods if not each.is_implicit] if closure.type.record else []
        is_catchable = not calls or self.throws.promise_allows(calls[0]) or calls[0].has_empty_list
        if is_catchable:
            yield from inner.own_parameters(parameters)
        yield from inner.whole(is_catchable)

    def _statement(self, node: Node, is_catchable: bool) -> Obligations:
        kind = node.kind
        if node.is_expression:
            yield from self.expression(node, is_catchable)
        elif kind in VARIABLES:
            if kind == Kind.BINDINGS:
                yield due.Bindings(node)
            if initializer := node.initializer:
                yield from self.expression(initializer, is_catchable)
        elif kind == Kind.TRY:
            # A constructor's own handlers are called, not jumped to.
            if not (node is self.body and self.is_constructor):
                self.try_blocks.append(node)
            yield due.TryBlock(node)
            for child in node.children:
                yield from self._statement(child, is_catchable or child is node.children[0])
        elif kind == Kind.HANDLER:
            yield from self._statement(node.children[-1], is_catchable)
        else:
            if is_catchable and kind == Kind.BLOCK:
                yield from self._locals(node.children)
            elif is_catchable and kind in HEADED:
                yield from self._header(node)
            for declaration in unbraced_declarations(node) if is_catchable else ():
                yield from self._locals([declaration])
            if kind == Kind.RANGE_FOR:
                yield from self._range_loop(node)
            for child in filter(None, (*node.extra[:2], node.extra[-1])) if kind == Kind.RANGE_FOR else node.children:
                yield from self._statement(child, is_catchable)

    def _locals(self, scope: list[Node]) -> Obligations:
        throws_later = False
        for index in reversed(range(len(scope))):
            statement, declaration = scope[index], unlabelled(scope[index])
            for variable in reversed(variables_of(declaration)) if declaration.kind == Kind.DECLARATION else ():
                if _owns_something(variable):
                    yield due.Local(variable, throws_later)
                if variable.is_automatic and self.throws.destructor(variable.type):
                    yield from self._throwing_destructor(variable, scope[index:])
                throws_later = throws_later or self.throws(variable)
            throws_later = throws_later or self.throws(statement)

    def _throwing_destructor(self, variable: Node, scope: list[Node]) -> Obligations:
        record = variable.type.innermost.record
        if record and record.is_dependent:
            return  # Only an instance knows whether a destructor without a specification may throw.
        if variable.type.is_array:
            yield due.ArrayDestruction(variable)
        returns = (each for statement in scope for each in evaluated(statement) if each.kind == Kind.RETURN)
        values = (value for each in returns for value in each.children if not value.is_type_dependent)
        if any(value.is_prvalue and needs_destruction(value.type) for value in values):
            yield due.LeftByDestructor(variable, "the function's result")

    def _header(self, statement: Node) -> Obligations:
        parts = statement.extra[:1] if statement.kind == Kind.RANGE_FOR else statement.children
        bodies = unbraced_declarations(statement)
        declared = [
            each
            for part in parts
            if part and part not in bodies
            for each in (variables_of(part) if part.kind == Kind.DECLARATION else [part] * (part.kind in VARIABLES))
        ]
        if any(map(_owns_something, declared)):
            yield due.HeaderVariables(statement)
        for variable in filter(_owns_something, declared):
            # Its guard is the header's business, but all else is as in a block.
            yield from [due.Local(variable, throws_later=False)] * (variable.parent is not statement)
            if variable.is_automatic and self.throws.destructor(variable.type):
                yield from self._throwing_destructor(variable, [statement])

    def _range_loop(self, loop: Node) -> Obligations:
        yield due.RangeLoop(loop)
        declaration = loop.extra[-2]
        assert declaration
        variable = declaration.children[0]
        if variable.kind == Kind.BINDINGS:
            yield due.Bindings(variable)
        for node in (each for part in filter(None, loop.extra[2:-1]) for each in evaluated(part)):
            if is_temporary(node) and needs_destruction(node.type):
                is_the_variable = node is extended_temporary(variable) and (
                    node.type.unqualified is variable.type.pointee.unqualified
                )
                lasts = node.kind == Kind.MATERIALIZE and node.is_extended
                if not is_the_variable and (self.throws(loop) if lasts else self.throws.after(node)):
                    yield due.LoopTemporary(variable)
            elif len(by_value_arguments(node)) > 1 and self.throws(node):
                yield due.LoopTemporary(variable)

    def expression(self, root: Node, is_catchable: bool, is_member: bool = False) -> Obligations:
        yield due.FullExpression(root)
        for node in made_by(root):
            if node.kind == Kind.NEW:
                yield from [due.Allocation(node)] * is_catchable
            elif not root.is_dependent:
                yield from self._made(node, is_catchable, is_member)
        pending = [root]
        while pending:
            node = pending.pop()
            if node.kind not in _HOLDS_MORE:
                pending += node.children
            elif node.kind == Kind.STATEMENT_EXPRESSION:
                yield from self._statement(node.children[0], is_catchable)
            elif node.kind == Kind.LAMBDA:
                yield from self._lambda(node)
                pending += filter(None, node.extra)
            else:
                yield due.Throw(node, self._ending_at(node)) if node.kind == Kind.THROW else due.TypeQuery(node)
                pending += node.children

    def _made(self, node: Node, is_catchable: bool, is_member: bool) -> Obligations:
        kind = node.kind
        if kind in CALLS:
            yield due.Arguments(node, is_catchable)
            if is_catchable and node.is_prvalue and needs_destruction(node.type):
                throwing = (each for each in by_value_arguments(node) if self.throws.destructor(each.type))
                yield from (due.LeftByDestructor(each, "the result of the call") for each in throwing)
            if kind in CONSTRUCTS and is_catchable and (needs_window(node, self.throws) or hides_copy_of_parts(node)):
                yield due.ImplicitCall(node, is_member)
        elif kind == Kind.DELETE:
            yield from [due.Deletion(node)] * is_catchable
        elif kind == Kind.LAMBDA:
            yield due.Captures(node, is_catchable)
        elif kind in AGGREGATES:
            if is_outermost(node) and not is_list_array(node):
                yield due.Elements(node, is_catchable)
            if is_catchable and has_hidden_elements(node) and needs_destruction(node.type):
                yield due.UnknownOwner(node)
        elif kind == Kind.INITIALIZER_LIST:
            yield due.ListElements(node, is_catchable and needs_destruction(node.children[0].type))
            yield from self._unnamed_array(node.children[0]) if is_catchable else ()
        elif needs_destruction(node.type):
            yield from (
                [due.ArrayCopy(node)] * is_catchable if kind == Kind.ARRAY_COPY else self._object(node, is_catchable)
            )

    def _unnamed_array(self, array: Node) -> Obligations:
        if array.type.is_array and array.type.length != 1 and self.throws.destructor(array.type):
            yield due.ArrayDestruction(array)

    def _object(self, node: Node, is_catchable: bool) -> Obligations:
        if is_catchable and is_temporary(node):
            yield from self._unnamed_array(node)
        if not is_temporary(node):
            if node.kind == Kind.BIND and has_known_owner(node):
                yield due.DirectInitialiser(node)
            elif node.kind == Kind.BIND and is_catchable and self.throws.after(node):
                yield due.UnknownOwner(node)
        elif node.kind == Kind.MATERIALIZE and node.is_extended:
            yield from [due.ExtendedTemporary(node)] * is_catchable
        else:
            yield due.Temporary(node, (is_catchable and self.throws.after(node)) or is_assigned_from_braces(node))
            if is_catchable and is_kept_by_bindings(node):
                yield due.UnknownOwner(node)
            if is_catchable and self.throws.destructor(node.type):
                yield from self._left_by_temporary(node)

    def _left_by_temporary(self, temporary: Node) -> Obligations:
        owner = statement_part(temporary)
        *_, root = temporary, *(each for each in temporary.ancestors() if each.is_expression)
        if owner and owner.kind in VARIABLES and needs_destruction(owner.type):
            yield due.LeftByDestructor(temporary, "the variable that was just initialised")
        elif (owner is None or owner.kind == Kind.FIELD) and root.is_prvalue and needs_destruction(root.type):
            yield due.LeftByDestructor(temporary, "the member that was just initialised")

    def _ending_at(self, throw: Node) -> frozenset[int]:
        """The variables that a throw may move from: those whose scope does not outlast the nearest try block."""
        found: list[Node] = []
        child = throw
        for above in throw.ancestors():
            if (above.kind == Kind.TRY and child is above.children[0]) or child is self.body:
                break
            for each in above.children:
                found += variables_of(each) if each.kind == Kind.DECLARATION else [each] * (each.kind == Kind.VARIABLE)
            child = above
        if child is self.body and child.kind != Kind.TRY:
            found += self.parameters
        return frozenset(each.identity for each in found if each.is_automatic and not each.type.is_lvalue_reference)
