"""Builds the tree of a statement or variable, with the children that libclang hides and without those of types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import memory
from .kinds import CASTS, CLASSES, FUNCTIONS, VARIABLES, Kind
from .library import CONTINUE, RECURSE, Cursor, clang, visit
from .memory import layout
from .nodes import Node
from .tables import outline_of_table

if TYPE_CHECKING:
    from .program import Program

# Kinds that libclang's own visit does not enter, or enters wrongly.
_OPAQUE = frozenset((Kind.NAME, Kind.UNEVALUATED, Kind.CONCEPT, Kind.REQUIRES, Kind.RANGE_FOR, *CLASSES, *FUNCTIONS))
_KEPT_DECLARATIONS = frozenset((Kind.PARAMETER, Kind.FIELD, *VARIABLES, *CLASSES))
_TIDIED = frozenset(
    (
        Kind.LAMBDA,
        Kind.OPERATOR_CALL,
        Kind.CONSTRUCT_TEMPORARY,
        Kind.RANGE_FOR,
        Kind.MEMBER,
        Kind.BRACES,
        Kind.SWITCH,
        Kind.FIELD,
        *CASTS,
    )
)


def build_tree(program: Program, cursor: Cursor, parent: Node | None = None) -> Node:
    root = Node(program, cursor, parent)
    untidy = [root] if root.kind in _TIDIED else []
    path, keys = [root], [cursor.statement if cursor.kind >= 100 else cursor.declaration]
    braces = Kind.BRACES.value

    def add(child: Cursor, above: Cursor) -> int:
        kind = child.kind
        if kind >= 300 or (kind < 100 and kind not in _KEPT_DECLARATIONS):
            return CONTINUE
        key = child.statement if kind >= 100 else child.declaration
        above_key = above.statement if above.kind >= 100 else above.declaration
        depth = len(keys)
        while depth and keys[depth - 1] != above_key:
            depth -= 1
        # Below a lambda come the children of its captures, which the walk has not been shown.
        if not depth:
            return CONTINUE
        del keys[depth:], path[depth:]
        # The top node of a constant expression comes twice.
        if key == keys[-1]:
            return RECURSE
        node = Node(program, child, path[-1])
        path[-1].children.append(node)
        if node.kind in _TIDIED:
            untidy.append(node)
        if kind in _OPAQUE:
            return CONTINUE
        if kind == braces and not _open_braces(node):
            return CONTINUE
        path.append(node)
        keys.append(key)
        return RECURSE

    if cursor.kind not in _OPAQUE and (cursor.kind != braces or _open_braces(root)):
        visit(cursor, add)
    for node in untidy:
        _tidy(node)
    return root


def _open_braces(node: Node) -> bool:
    """Says whether its children are to be walked. Of a table's, only an outline is shown."""
    layout().show_meaning(node.cursor.statement)
    # The length of a new-expression's list is checked against the array's.
    outline = [] if node.parent and node.parent.kind == Kind.NEW else outline_of_table(node.cursor)
    if outline:
        node.children = [hidden_tree(node.program, each, node.cursor, node) for each in outline]
        node.program.tables.append(node)
    return not outline


def hidden_tree(program: Program, statement: int, near: Cursor, parent: Node | None = None) -> Node:
    return build_tree(program, layout().cursor_for(statement, near), parent)


def _fills_new_array(braces: Node) -> bool:
    """Clang gives `new T[]{a, b}` a filler, although there is nothing left to fill."""
    new = braces.parent
    if new is None or new.kind != Kind.NEW or not layout().new_expression(new.cursor).has_length:
        return False
    return len(new.children) < 2 or new.children[-2].integer == len(braces.children)


def _tidy(node: Node) -> None:
    """Drops the children that belong to a type, and adds those that libclang does not visit."""
    kind, children, statement = node.kind, node.children, node.cursor.statement

    def hidden(parts: list[int]) -> list[Node | None]:
        return [hidden_tree(node.program, part, node.cursor, node) if part else None for part in parts]

    if kind == Kind.MEMBER:
        del children[:-1]
    elif kind == Kind.OPERATOR_CALL:
        node.extra = list(children[1:2])
        del children[1:2]
    elif kind == Kind.CONSTRUCT_TEMPORARY:
        del children[: len(children) - clang.Cursor_getNumArguments(node.cursor)]
    elif kind == Kind.SWITCH:
        init = layout().switch_init(statement, children[-2].cursor.statement, has_variable=len(children) > 2)
        children[-2:-2] = filter(None, hidden([init]))
    elif kind == Kind.FIELD:
        if clang.Cursor_isBitField(node.cursor):
            default = layout().bit_field_initializer(node.cursor, children[-1].cursor.statement)
            children[:] = filter(None, hidden([default]))
    elif kind == Kind.BRACES:
        node.extra = hidden([0 if _fills_new_array(node) else layout().array_filler(statement)])
        children += filter(None, node.extra)
    elif kind == Kind.RANGE_FOR:
        node.extra = hidden(layout().hidden_loop_parts(statement))
        children += filter(None, node.extra)
        # libclang passes over the variables that the compiler declares: the range and both iterators.
        for declaration in filter(None, node.extra[1:4]):
            declaration.children = [build_tree(node.program, memory.declared_by(declaration.cursor), declaration)]
    elif kind == Kind.LAMBDA:
        closure = node.type.record
        node.extra = hidden(layout().capture_initializers(statement, len(closure.fields) if closure else 0))
        own = [child for child in children[:-1] if child.kind == Kind.PARAMETER]
        children[:-1] = [*filter(None, node.extra), *own]
    else:
        del children[:-1]
