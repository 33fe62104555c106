"""Locals that a try block may change, which must keep their values across the jump to a handler."""

from collections import defaultdict
from enum import Enum, auto
from itertools import pairwise

from ...analysis.classes import needs_destruction
from ...edits.model import Edit, Role
from ...frontend.kinds import VARIABLES, Kind
from ...frontend.nodes import Node
from ..site import Site
from .declarators import name_in

_INCREMENTS = (1, 2, 3, 4)
_LABELS = (Kind.LABEL, Kind.CASE, Kind.DEFAULT)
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


def escape_locals(site: Site, body: Node, parameters: list[Node], statements: list[Node]) -> None:
    """`statements` are the try blocks of this function, and not of a lambda within it."""
    nodes = list(body.walk())
    order = {node: index for index, node in enumerate(nodes)}
    uses: dict[int, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.kind == Kind.NAME:
            uses[node.identity].append(node)
    has_labels = any(node.kind == Kind.LABEL for node in nodes)
    for statement in filter(lambda each: site.throws(each.children[0]), statements):
        start, end = order[statement], order[statement.children[1]]
        repeats = has_labels or any(each.kind in _REPEATS for each in statement.ancestors())
        for variable, anchor in _in_scope(statement, body, parameters):
            found = [(order[name], _kind_of_use(name, body)) for name in uses[variable.identity]]
            is_aliased = any(use is _Use.ALIAS and (index < end or repeats) for index, use in found)
            is_changed = is_aliased or any(use is _Use.WRITE and start < index < end for index, use in found)
            is_read_later = repeats or is_aliased or needs_destruction(variable.type) or any(i >= end for i, _ in found)
            if is_changed and is_read_later and _can_change(variable):
                _escape(site, variable, anchor, body)


def _kind_of_use(name: Node, body: Node) -> _Use:
    use = _use(name)
    for above in name.ancestors():
        if use is not _Use.WRITE or above is body:
            break
        if above.kind == Kind.LAMBDA:
            return _Use.ALIAS
    return use


def _can_change(variable: Node) -> bool:
    type_ = variable.type
    if type_.is_reference:
        initializer = variable.initializer if variable.kind != Kind.PARAMETER else None
        return bool(
            initializer and any(each.kind == Kind.MATERIALIZE or each.is_type_dependent for each in initializer.walk())
        )
    return not type_.is_const or type_.innermost.record is not None or type_.is_unknown


def _in_scope(statement: Node, body: Node, parameters: list[Node]) -> list[tuple[Node, Node]]:
    """Each automatic variable that the try block can see, with the statement of its own scope that holds the block."""
    found: list[tuple[Node, Node]] = []
    path = [statement]
    for above in statement.ancestors() if statement is not body else ():
        earlier = above.children[: above.children.index(path[-1])]
        holder = path[-2] if path[-1].kind == Kind.BLOCK and above.kind != Kind.BLOCK and len(path) > 1 else path[-1]
        for each in earlier:
            while each.kind in _LABELS:
                each = each.children[-1]
            declared = each.children if each.kind == Kind.DECLARATION else [each]
            found += [
                (variable, holder) for variable in declared if variable.kind in VARIABLES and variable.is_automatic
            ]
        path.append(above)
        if above is body:
            break
    holder = next((inner for outer, inner in pairwise(reversed(path)) if outer.kind == Kind.BLOCK), body)
    found += [(parameter, holder) for parameter in parameters]
    named = [(each, anchor) for variable, anchor in found for each in _names(variable)]
    return [
        (variable, anchor)
        for variable, anchor in named
        if variable.name and not variable.name.startswith(("__range", "__begin", "__end"))
    ]


def _names(variable: Node) -> list[Node]:
    return (
        [each for each in variable.children if each.kind == Kind.BINDINGS]
        if variable.kind == Kind.BINDINGS
        else [variable]
    )


def _escape(site: Site, variable: Node, anchor: Node, body: Node) -> None:
    # A pasted name may hold a counter, which the translation can shift. A guard has let the address escape anyway.
    is_pasted = site.places.name(variable) is None
    if is_pasted and needs_destruction(variable.type.pointee if variable.type.is_reference else variable.type):
        return
    while anchor.kind in _LABELS:
        anchor = anchor.children[-1]
    edit = _edit(site, variable, anchor, body)
    if edit:
        site.add(edit)
    else:
        site.cannot_edit(variable, "this variable may lose what a try block did to it")


def _edit(site: Site, variable: Node, anchor: Node, body: Node) -> Edit | None:
    declared = site.places.name(variable)
    template = "escape_pack" if declared and declared.preceded_by(b"...") else "escape"
    holder = next((each for each in anchor.ancestors() if each.kind not in _LABELS), None)
    if anchor is body or holder is None or holder.kind != Kind.BLOCK:
        span = site.places.statement(anchor)
        name = name_in(site, variable, span.first) if span else None
        if not span or not name:
            return None
        block = site.emit(span.first, "block", first=site.emit(span.first, template, name=name), rest=span)
        return site.edit(span, Role.ESCAPE, block, subject=name)
    first = site.places.edge(anchor.start, at_start=True)
    if first and first.run.macro and declared and not declared.run.macro:
        invocation = site.places.written(anchor.start)
        first = invocation if invocation and declared.start < invocation.start else first
    if first and (not first.run.macro or first.run is getattr(site.places.spelled(variable.start), "run", None)):
        name = name_in(site, variable, first)
        return site.before(first, Role.ESCAPE, template, subject=name, name=name) if name else None
    # The try block is in a macro that knows nothing of this variable.
    end = site.places.spelled(variable.parent.closer) if variable.parent else None
    name = name_in(site, variable, end) if end else None
    return site.after(end, Role.ESCAPE, template, subject=name, name=name) if end and name else None
