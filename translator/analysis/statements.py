"""Which children of a statement are its branches."""

from itertools import dropwhile

from ..frontend.kinds import Kind
from ..frontend.nodes import Node

HEADED = (Kind.IF, Kind.SWITCH, Kind.WHILE, Kind.FOR, Kind.RANGE_FOR)
"""These may declare variables in their parentheses."""
LABELS = (Kind.LABEL, Kind.CASE, Kind.DEFAULT)


def unlabelled(statement: Node) -> Node:
    return unlabelled(statement.children[-1]) if statement.kind in LABELS else statement


def unbraced_declarations(statement: Node) -> list[Node]:
    """Each is the whole of a branch or of a loop's body, perhaps with labels."""
    if statement.kind == Kind.IF:
        bodies = list(dropwhile(lambda each: not each.is_expression, statement.children))
    elif statement.kind == Kind.DO:
        bodies = statement.children[:1]
    else:
        bodies = statement.children[-1:] if statement.kind in HEADED else []
    return [each for each in bodies if unlabelled(each).kind == Kind.DECLARATION]
