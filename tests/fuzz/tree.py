"""A program as a tree of the pieces that shrinking may simplify.

The grammar writes ordinary strings and brackets each such piece with `mark`; `parse` recovers the tree.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

OPEN, FIELD, CLOSE = "\x01", "\x02", "\x03"


@dataclass(frozen=True, eq=False)
class Node:
    sort: str  # A node can stand in for an ancestor of the same sort.
    simplest: str  # The least text that is valid in its place.
    parts: tuple[str | Node, ...]

    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text() for part in self.parts)

    def descendants(self) -> Iterator[Node]:
        for part in self.parts:
            if isinstance(part, Node):
                yield part
                yield from part.descendants()

    def replacing(self, old: Node, new: str | Node) -> Node:
        """Untouched subtrees keep their identity."""
        parts = tuple(
            new if part is old else part if isinstance(part, str) else part.replacing(old, new) for part in self.parts
        )
        return self if parts == self.parts else replace(self, parts=parts)


def mark(sort: str, text: str, simplest: str = "") -> str:
    return f"{OPEN}{sort}{FIELD}{simplest}{FIELD}{text}{CLOSE}"


def optional(text: str) -> str:
    return mark("", text) if text else ""


def parse(marked: str) -> Node:
    open_nodes: list[tuple[str, str, list[str | Node]]] = [("", "", [])]
    for token in re.split(f"({OPEN}.*?{FIELD}.*?{FIELD}|{CLOSE})", marked, flags=re.S):
        if token.startswith(OPEN):
            sort, simplest, _ = token[1:].split(FIELD)
            open_nodes.append((sort, simplest, []))
        elif token == CLOSE:
            sort, simplest, parts = open_nodes.pop()
            open_nodes[-1][2].append(Node(sort, simplest, tuple(parts)))
        elif token:
            open_nodes[-1][2].append(token)
    return Node("", "", tuple(open_nodes[0][2]))


def indent(code: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, code.splitlines())):
        lines.append("  " * (depth - line.startswith(("}", "public:", "private:"))) + line)
        depth += line.count("{") - line.count("}")
    return "\n".join(lines) + "\n"
