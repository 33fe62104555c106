"""Runs the rules over the body of one function or lambda."""

from dataclasses import dataclass, field, replace

from ..analysis.classes import needs_destruction
from ..analysis.origins import Origin
from ..analysis.parts import builder
from ..analysis.throws import evaluated
from ..edits.model import Role
from ..frontend.declarations import Definition
from ..frontend.kinds import CONSTRUCTS, VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Specification
from . import codes
from .expressions import guard_expression
from .keywords.constructor_try import rewrite_constructor_try
from .keywords.specifications import add_barrier, barrier_of_lambda, enforce_specification
from .keywords.throw import check_throw
from .keywords.try_blocks import check_try
from .keywords.type_queries import check_keyword, check_typeid
from .locals.arrays import watch_remains
from .locals.parameters import guard_parameters
from .locals.range_loops import guard_range
from .locals.statement_headers import HEADED, guard_header
from .locals.variables import guard_declaration, variables_of
from .locals.volatiles import escape_locals
from .partly_built.constructors import guard_constructor
from .partly_built.destructors import guard_destructor
from .partly_built.markers import bindings_obstacle
from .site import Site

_LABELS = (Kind.LABEL, Kind.CASE, Kind.DEFAULT)
_INSPECTED = frozenset((Kind.THROW, Kind.TYPEID, Kind.DYNAMIC_CAST, Kind.LAMBDA, Kind.STATEMENT_EXPRESSION))
_SUSPENSIONS = (b"co_await", b"co_yield")


def translate_function(site: Site, definition: Definition) -> None:
    function, body = definition.function, definition.body
    template = function.pattern.definition if site.is_instance else None
    written = template.parameters if template else definition.parameters
    is_legacy_destructor = site.workspace.before_cxx11 and function.kind == Kind.DESTRUCTOR
    if function.kind == Kind.DESTRUCTOR and function.owner and not function.owner.is_dependent:
        catchable = is_legacy_destructor or site.throws.destructor(function.owner.type)
    else:
        catchable = function.specification is not Specification.NOTHROW
    if body.kind == Kind.UNEXPOSED_STATEMENT:
        _translate_coroutine(site, body, definition.parameters)
        return
    walk = _Walk(site, body, definition.parameters, function.kind == Kind.CONSTRUCTOR)
    if function.kind == Kind.CONSTRUCTOR:
        has_handlers = body.kind == Kind.TRY
        guard_constructor(site, definition, [] if has_handlers else written, catchable or has_handlers)
        for initializer in definition.initializers:
            if initializer.is_written:
                walk.expression(initializer.value, catchable or has_handlers, in_initializer=True)
        if has_handlers and (not site.is_instance or site.origin is Origin.STANDARD):
            owned = [each.name for each in written if each.name and needs_destruction(each.type)]
            rewrite_constructor_try(site, definition, owned)
    elif function.kind == Kind.DESTRUCTOR:
        guard_destructor(site, definition)
    elif catchable:
        guard_parameters(site, body, definition.parameters, written, Role.EARLY_PARAMETERS)
    if site.throws(body) or (body.kind == Kind.TRY and function.kind == Kind.DESTRUCTOR):
        enforce_specification(site, definition)
    walk.run(catchable)


def translate_initializer(site: Site, root: Node, catchable: bool, is_argument: bool = False) -> None:
    """An expression that belongs to no function's body."""
    _Walk(site, root, []).expression(root, catchable, in_initializer=not is_argument)


def check_static_initialisation(site: Site, variable: Node, initializer: Node) -> None:
    """g++ gives up constant initialisation of an object with a destructor when it meets an entry."""
    made = builder(initializer)
    constructor = made.function if made.kind in CONSTRUCTS and not made.is_dependent else None
    definition = constructor.definition if constructor and needs_destruction(variable.type) else None
    is_constant = all(each.kind not in (Kind.CALL, Kind.NEW) for each in initializer.walk())
    if definition and is_constant and site.throws.definition(definition) and definition.is_constexpr:
        site.report(codes.CONSTANT_INITIALISATION, variable)


def _translate_lambda(site: Site, closure: Node) -> None:
    body = closure.children[-1]
    parameters = [each for each in closure.children if each.kind == Kind.PARAMETER]
    site = replace(site, allows_lambdas=True)
    if body.kind == Kind.UNEXPOSED_STATEMENT:
        _translate_coroutine(site, body, parameters)
        return
    barrier = barrier_of_lambda(site, closure) if site.throws(body) else None
    if barrier:
        add_barrier(site, body, barrier)
    catchable = barrier is None or barrier.condition is not None
    if catchable and not (site.is_instance and site.origin is not Origin.STANDARD):
        guard_parameters(site, body, parameters, parameters, Role.EARLY_PARAMETERS)
    _Walk(site, body, parameters).run(catchable)


def _translate_coroutine(site: Site, coroutine: Node, parameters: list[Node]) -> None:
    """The cleanup stack belongs to the thread, so nothing may be on it across a suspension."""
    body = next(each for each in coroutine.children if each.kind in (Kind.BLOCK, Kind.TRY))
    for statement in (each for each in body.walk() if each.kind == Kind.TRY):
        span = site.places.statement(statement)
        if span is None or any(site.macros.mentions(span, each) for each in _SUSPENSIONS):
            site.report(codes.SUSPENDING_TRY, statement)
    if site.throws(body):
        site.report(codes.COROUTINE, body)
    _Walk(site, body, parameters).run(catchable=False)


def _statements_from(statement: Node, block: Node) -> list[Node]:
    outermost = next(each for each in (statement, *statement.ancestors()) if each.parent is block)
    return block.children[block.children.index(outermost) :]


@dataclass
class _Walk:
    site: Site
    body: Node
    parameters: list[Node]
    is_constructor: bool = False
    try_blocks: list[Node] = field(default_factory=list)

    def run(self, catchable: bool) -> None:
        self.statement(self.body, catchable)
        if self.try_blocks:
            escape_locals(self.site, self.body, self.parameters, self.try_blocks)

    def statement(self, node: Node, catchable: bool) -> None:
        """`catchable` is false where a throw can only terminate the program, which destroys nothing."""
        kind = node.kind
        if node.is_expression:
            self.expression(node, catchable)
        elif kind in VARIABLES:
            self._variable(node, catchable)
        elif kind == Kind.TRY:
            # A constructor's own handlers are called, not jumped to.
            if not (node is self.body and self.is_constructor):
                self.try_blocks.append(node)
            check_try(self.site, node)
            for child in node.children:
                self.statement(child, catchable or child is node.children[0])
        elif kind == Kind.HANDLER:
            self.statement(node.children[-1], catchable)
        elif kind == Kind.RANGE_FOR:
            if catchable:
                guard_header(self.site, node)
                guard_range(self.site, node)
            for child in filter(None, (node.extra[0], node.extra[1], node.extra[-1])):
                self.statement(child, catchable)
            self._loop_variable(node)
        else:
            if catchable and kind == Kind.BLOCK:
                self._guard_block(node)
            elif catchable and kind in HEADED:
                guard_header(self.site, node)
            for child in node.children:
                self.statement(child, catchable)

    def _guard_block(self, block: Node) -> None:
        throws_later = False
        for statement in reversed(block.children):
            declaration = statement
            while declaration.kind in _LABELS:
                declaration = declaration.children[-1]
            if declaration.kind == Kind.DECLARATION:
                guard_declaration(self.site, declaration, throws_later)
                self._check_destructors(declaration, block)
            throws_later = throws_later or self.site.throws(statement)

    def _check_destructors(self, declaration: Node, block: Node) -> None:
        for variable in variables_of(declaration):
            if not variable.is_automatic or not self.site.throws.destructor(variable.type):
                continue
            later = [each for statement in _statements_from(declaration, block) for each in evaluated(statement)]
            returned = (each.children[0] for each in later if each.kind == Kind.RETURN and each.children)
            if variable.type.is_array:
                watch_remains(self.site, declaration, variable)
            if any(each.is_prvalue and needs_destruction(each.type) for each in returned):
                self.site.report(
                    codes.THROWING_DESTRUCTOR, variable, consequence="the function's result is not destroyed"
                )

    def _variable(self, variable: Node, catchable: bool) -> None:
        self._note_bindings(variable)
        if initializer := variable.initializer:
            self.expression(initializer, catchable)

    def _note_bindings(self, variable: Node) -> None:
        record = variable.type.pointee.record if variable.kind == Kind.BINDINGS else None
        if record and self.site.workspace.origin_of(record) is not Origin.STANDARD:
            self.site.workspace.findings.obstacles.add(bindings_obstacle(self.site, record))

    def _loop_variable(self, loop: Node) -> None:
        """The loop's own expressions have no text, so their temporaries cannot be held."""
        declaration = loop.extra[-2]
        assert declaration
        variable = declaration.children[0]
        self._note_bindings(variable)
        temporaries = (
            each for each in declaration.walk() if each.kind == Kind.MATERIALIZE and needs_destruction(each.type)
        )
        for each in temporaries:
            is_guarded = each.is_extended and each.type.unqualified is variable.type.pointee.unqualified
            is_elided = any(above.is_elided for above in each.ancestors())
            if not is_guarded and not is_elided and self.site.throws(loop):
                self.site.cannot_edit(
                    variable, "a throw will not destroy the temporary that this variable is made from"
                )

    def expression(self, root: Node, catchable: bool, in_initializer: bool = False) -> None:
        site = self.site
        guard_expression(site, root, catchable, in_initializer)
        pending = [root]
        while pending:
            node = pending.pop()
            if node.kind not in _INSPECTED:
                pending += node.children
                continue
            if node.kind == Kind.STATEMENT_EXPRESSION:
                self.statement(node.children[0], catchable)
                continue
            if node.kind == Kind.LAMBDA:
                _translate_lambda(site, node)
            elif node.kind == Kind.THROW:
                check_throw(site, node, self._ending_at(node))
            elif node.kind == Kind.TYPEID:
                check_typeid(site, node)
            else:
                check_keyword(site, node, b"dynamic_cast")
            pending += filter(None, node.extra) if node.kind == Kind.LAMBDA else node.children

    def _ending_at(self, throw: Node) -> set[int]:
        """The variables that a throw may move from: those whose scope does not outlast the nearest try block."""
        found: list[Node] = []
        child = throw
        for above in throw.ancestors():
            if (above.kind == Kind.TRY and child is above.children[0]) or child is self.body:
                break
            for each in above.children:
                found += (
                    variables_of(each)
                    if each.kind == Kind.DECLARATION
                    else [each]
                    if each.kind == Kind.VARIABLE
                    else []
                )
            child = above
        if child is self.body and child.kind != Kind.TRY:
            found += self.parameters
        return {each.identity for each in found if each.is_automatic and not each.type.is_reference}
