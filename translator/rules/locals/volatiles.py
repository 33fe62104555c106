"""What a try block stores must still be there after the jump to a handler.

int n = 0; try { n = 1; work(); } ...   ->   int n = 0; FW_VOLATILE(n); FW_TRY { n = 1; work(); } ...

A compiler may drop a store that no call can see. The block reaches all such memory through the variables that it
names, and letting one of those escape exposes whatever it points to as well.
"""

from collections import defaultdict
from enum import Enum, auto

from ...analysis.classes import needs_destruction
from ...analysis.obligations import Volatiles
from ...analysis.origins import Origin
from ...analysis.statements import LABELS, unlabelled
from ...edits.model import Edit, Role, form
from ...frontend.kinds import CALLS, VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.pragmas import follows_pragma
from ...syntax.tokens import Token
from .. import codes
from ..site import Site
from .allocas import keep_allocas
from .declarators import name_in

_INCREMENTS = (1, 2, 3, 4)
_LOSES = "this variable may lose what a try block did to it"
_REPEATS = (Kind.WHILE, Kind.DO, Kind.FOR, Kind.RANGE_FOR)


class _Use(Enum):
    READ = auto()
    WRITE = auto()
    ALIAS = auto()
    """Something may have kept its address."""


def _use(name: Node) -> _Use:
    node, above = name, name.parent
    while above and (
        above.kind == Kind.PARENTHESES
        or (above.kind == Kind.MEMBER and above.type.record is None and not above.function)
    ):
        node, above = above, above.parent
    if above is None or node.type.is_array or node.is_type_dependent:
        return _Use.ALIAS
    if above.kind == Kind.IMPLICIT_CAST and above.is_prvalue:
        return _Use.READ
    is_assignment = above.kind == Kind.COMPOUND_ASSIGNMENT or (above.kind == Kind.BINARY and above.operator == "=")
    is_changed = (is_assignment and node is above.children[0]) or (
        above.kind == Kind.UNARY and above.unary_operator in _INCREMENTS
    )
    is_dropped = above.is_prvalue or not above.parent or not above.parent.is_expression
    binds_reference = above.parent and above.parent.kind in (*VARIABLES, Kind.RETURN)
    return _Use.WRITE if is_changed and is_dropped and not binds_reference else _Use.ALIAS


def cover_volatiles(volatiles: Volatiles, site: Site) -> Outcomes:
    body, parameters, statements = volatiles.node, list(volatiles.parameters), volatiles.try_blocks
    yield Covered()
    yield from keep_allocas(site, body, statements)
    function = _Function(body)
    for statement in (each for each in statements if site.throws(each.children[0])):
        visible = _in_scope(statement, body, parameters)
        named = {each.identity: each for each in statement.children[0].walk() if each.kind == Kind.NAME}
        for variable, outermost in (each for each in visible if not _is_ours(site, each[0])):
            anchor = _anchor(site, statement, variable, outermost)
            if variable.kind == Kind.UNION:
                yield from _escape_anonymous(site, variable, list(named.values()), anchor, body)
            elif variable.identity in named and function.must_escape(variable, statement):
                yield from _escape(site, variable, anchor, body)
        for name in named.values():
            if function.resets_static(name, statement):
                yield from _escape_static(site, name, statement, body)


def _is_ours(site: Site, variable: Node) -> bool:
    """An earlier translation has declared it, with a guard."""
    record = variable.type.record
    return (
        record is not None and site.workspace.origin_of(record) is Origin.RUNTIME and needs_destruction(variable.type)
    )


class _Function:
    """How one body uses its variables."""

    def __init__(self, body: Node) -> None:
        self._order = {node: index for index, node in enumerate(body.walk())}
        self._uses: dict[int, list[tuple[int, _Use]]] = defaultdict(list)
        for node, index in self._order.items():
            if node.kind == Kind.NAME:
                self._uses[node.identity].append((index, _kind_of_use(node, body)))
        self._locals = {node.identity for node in self._order if node.kind in VARIABLES and node.is_automatic}
        self._has_labels = any(node.kind == Kind.LABEL for node in self._order)

    def must_escape(self, variable: Node, statement: Node) -> bool:
        if self._may_lead_to_own_memory(variable):
            return True
        if variable.type.is_reference or (variable.type.is_const and _is_scalar(variable)):
            return False
        start, end = self._order[statement], self._order[statement.children[1]]
        uses = self._uses[variable.identity]
        repeats = self._has_labels or any(each.kind in _REPEATS for each in statement.ancestors())
        is_changed = any(use is not _Use.READ and start < index < end for index, use in uses)
        is_read_later = any(index >= end or use is _Use.ALIAS for index, use in uses)
        return is_changed and (repeats or is_read_later or needs_destruction(variable.type) or _is_binding(variable))

    def resets_static(self, name: Node, statement: Node) -> bool:
        """Clang makes a local of a static variable that only one function uses, if that sets it first."""
        start, end = self._order[statement], self._order[statement.children[1]]
        changes = [index for index, use in self._uses[name.identity] if use is _Use.WRITE]
        is_reset = any(index < start for index in changes) and any(start < index < end for index in changes)
        return is_reset and name.named_global is not None

    def _may_lead_to_own_memory(self, variable: Node) -> bool:
        """May it hold the address of a local, or of memory that the compiler sees being allocated?"""
        type_ = variable.type.innermost
        if not (type_.is_pointer or type_.is_reference or not _is_scalar(variable)) or type_.pointee.is_function:
            return False
        if _is_binding(variable) or (not type_.is_reference and self._is_ever_changed(variable.identity)):
            return True
        initializer = variable.initializer if variable.kind != Kind.PARAMETER else None
        return initializer is not None and any(map(self._may_yield_own_memory, initializer.walk()))

    def _may_yield_own_memory(self, node: Node) -> bool:
        if node.kind == Kind.NAME:
            is_changed = not node.declared_type.is_reference and self._is_ever_changed(node.identity)
            return node.identity in self._locals or (node.function is None and is_changed)
        return node.kind in (Kind.NEW, Kind.MATERIALIZE, Kind.LAMBDA, *CALLS) or node.is_type_dependent

    def _is_ever_changed(self, identity: int) -> bool:
        return any(use is not _Use.READ for _, use in self._uses[identity])


def _is_scalar(variable: Node) -> bool:
    type_ = variable.type.innermost
    return type_.record is None and not type_.is_unknown


def _is_binding(variable: Node) -> bool:
    return variable.parent is not None and variable.parent.kind == Kind.BINDINGS


def _kind_of_use(name: Node, body: Node) -> _Use:
    use = _use(name)
    for above in name.ancestors():
        if use is not _Use.WRITE or above is body:
            break
        if above.kind == Kind.LAMBDA:
            return _Use.ALIAS
    return use


def _in_scope(statement: Node, body: Node, parameters: list[Node]) -> list[tuple[Node, Node]]:
    """Each automatic variable that the try block can see, with the statement of its own scope that holds the block."""
    found: list[tuple[Node, Node]] = []
    path = [statement]
    for above in statement.ancestors() if statement is not body else ():
        earlier = above.children[: above.children.index(path[-1])]
        holder = path[-2] if path[-1].kind == Kind.BLOCK and above.kind != Kind.BLOCK and len(path) > 1 else path[-1]
        for each in earlier:
            each = unlabelled(each)
            for declared in each.children if each.kind == Kind.DECLARATION else [each]:
                found += [(variable, holder) for variable in _variables(declared)]
        path.append(above)
        if above is body:
            break
    holder = path[-2] if body.kind == Kind.BLOCK and len(path) > 1 else body
    return found + [(parameter, holder) for parameter in parameters if parameter.name]


def _variables(declared: Node) -> list[Node]:
    """An anonymous union stands for its unnamed variable."""
    if declared.kind == Kind.UNION:
        return [declared] if (record := declared.record) and record.is_anonymous_member else []
    if declared.kind not in VARIABLES or not declared.is_automatic:
        return []
    return [each for each in declared.children if each.kind == Kind.BINDINGS] or [declared] * bool(declared.name)


def _anchor(site: Site, statement: Node, variable: Node, outermost: Node) -> Node:
    """The innermost statement around the try block that is not in a macro which knows nothing of the variable."""
    own = site.places.spelled(variable.start)
    for candidate in (statement, *statement.ancestors()):
        if candidate is outermost:
            break
        above = candidate.parent
        is_statement = candidate is statement or (above is not None and above.kind in (Kind.BLOCK, *LABELS))
        first = site.places.edge(candidate.start, at_start=True) if is_statement else None
        if first and (not first.run.macro or (own and first.run is own.run)):
            return candidate
    return outermost


def _escape_anonymous(site: Site, union: Node, named: list[Node], anchor: Node, body: Node) -> Outcomes:
    """Any member's address is the union's."""
    record = union.record
    if record is None or not any(each.type.record is record for each in named):
        return
    member = next((each for each in record.fields if not each.is_anonymous and not each.is_bit_field), None)
    if member:
        yield from _escape(site, member.tree, anchor, body, union)
    else:
        yield Uncovered(codes.LOST_STORE, union)


def _escape_static(site: Site, name: Node, statement: Node, body: Node) -> Outcomes:
    written = site.places.expression(name)
    anchor = _anchor(site, statement, name, body)
    first = site.places.edge(anchor.start, at_start=True)
    edit = (
        _before(site, anchor, body, first, written.text)
        if written and first and first.run is written.first.run
        else None
    )
    yield Covered(edit) if edit else site.without_text(name, _LOSES)


def _escape(site: Site, variable: Node, anchor: Node, body: Node, declared: Node | None = None) -> Outcomes:
    # A pasted name may hold a counter, which the translation can shift. A guard has let the address escape anyway.
    is_pasted = site.places.name(variable) is None
    if is_pasted and needs_destruction(variable.type.pointee if variable.type.is_reference else variable.type):
        return
    whole = variable.parent if _is_binding(variable) else None
    record = whole.type.pointee.record if whole else None
    if record and any(field.is_bit_field for field in record.fields):
        yield Uncovered(codes.LOST_STORE, variable)
        return
    anchor = unlabelled(anchor)
    edit = _edit(site, variable, anchor, body) or _after_declaration(site, variable, whole or declared or variable)
    yield Covered(edit) if edit else site.without_text(variable, _LOSES)


def _operand(site: Site, variable: Node, near: Token) -> str | None:
    name, declared = name_in(site, variable, near), site.places.name(variable)
    if name and declared and declared.preceded_by(b"..."):
        return site.emit(near, "expanded", name=name)
    pointee = variable.type.pointee
    # No template can take a pointer to a variable-length array.
    is_untyped = variable.type.is_pointer and pointee.is_array and pointee.length < 0
    return site.emit(near, "address_of", name=name) if name and is_untyped else name


def _edit(site: Site, variable: Node, anchor: Node, body: Node) -> Edit | None:
    declared = site.places.name(variable)
    first = site.places.edge(anchor.start, at_start=True)
    if first and first.run.macro and declared and not declared.run.macro:
        invocation = site.places.written(anchor.start)
        first = invocation if invocation and declared.start < invocation.start else first
    if first and first.run.macro and first.run is not getattr(site.places.spelled(variable.start), "run", None):
        whole = None if _is_in_block(anchor, body) else site.places.statement(anchor)
        first = whole.first if whole else None
    name = _operand(site, variable, first) if first else None
    return _before(site, anchor, body, first, name) if first and name else None


def _is_in_block(statement: Node, body: Node) -> bool:
    holder = next((each for each in statement.ancestors() if each.kind not in LABELS), None)
    return statement is not body and holder is not None and holder.kind == Kind.BLOCK


def _before(site: Site, anchor: Node, body: Node, first: Token, name: str) -> Edit | None:
    """A pragma applies to the next statement, which may be a block unless it has to be a loop."""
    has_pragma = follows_pragma(first, site.macros)
    if _is_in_block(anchor, body) and not has_pragma:
        return site.before(first, Role.ESCAPE, "escape", subject=name, name=name)
    span = None if has_pragma and anchor.kind in _REPEATS else site.places.statement(anchor)
    if span is None:
        return None
    block = form("block", first=form("escape", name=name), rest=span)
    return site.edit(span, Role.ESCAPE, block, subject=name)


def _after_declaration(site: Site, variable: Node, declared: Node) -> Edit | None:
    statement = declared.parent
    is_in_block = statement and statement.parent and statement.parent.kind in (Kind.BLOCK, *LABELS)
    end = site.places.spelled(statement.closer) if statement and is_in_block else None
    name = _operand(site, variable, end) if end else None
    return site.after(end, Role.ESCAPE, "escape", subject=name, name=name) if end and name else None
