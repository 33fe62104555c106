"""Makes a program's tree smaller for as long as it still shows its fault."""

import re
import time
from collections.abc import Callable, Iterator

from .tree import Node

# The names that `Scope.name` makes, and the fatal ending's two functions.
NAME = re.compile(r"\b(?:[A-Za-z]\d+|fatal)\b")
HOISTS_TRIED = 3


def first_mentions(node: Node, found: dict[str, Node]) -> dict[str, Node]:
    """The innermost node that has each name's first mention."""
    for part in node.parts:
        if isinstance(part, Node):
            first_mentions(part, found)
        else:
            for name in NAME.findall(part):
                found.setdefault(name, node)
    return found


def simplified(tree: Node, old: Node, new: str | Node) -> Node:
    """Replaces `old`, and then whatever names something that went with it."""
    lost: set[str] = set()
    while True:
        gone = {old, *old.descendants()} - ({new, *new.descendants()} if isinstance(new, Node) else set())
        lost |= {name for name, node in first_mentions(tree, {}).items() if node in gone}
        tree = tree.replacing(old, new)
        users = [node for name, node in first_mentions(tree, {}).items() if name in lost and node is not tree]
        if not users:
            return tree
        old, new = users[0], users[0].simplest if lost.isdisjoint(NAME.findall(users[0].simplest)) else ""
        if not new and old.simplest:  # An expression of a lost type takes the node around it too.
            old = next((node for node in tree.descendants() if old in node.parts), old)
            new = old.simplest


def candidates(tree: Node, node: Node) -> Iterator[Node]:
    yield simplified(tree, node, node.simplest)
    inside = [inner for inner in node.descendants() if node.sort and inner.sort == node.sort]
    for inner in sorted(inside, key=lambda inner: -len(inner.text()))[:HOISTS_TRIED]:
        yield simplified(tree, node, inner)


def shrink(tree: Node, still_fails: Callable[[Node], bool], seconds: float) -> Node:
    """Tries the largest nodes first. `still_fails` must reject a program that is no longer valid."""
    deadline, rejected = time.monotonic() + seconds, set()
    settled: set[str] = set()  # By text, as a node's identity changes with anything inside it.
    changed = False
    while time.monotonic() < deadline:
        waiting = [node for node in tree.descendants() if node.text() not in settled]
        if not waiting:
            if not changed:
                break
            settled, changed = set(), False
            continue
        text = max((node.text() for node in waiting), key=len)
        for candidate in (each for node in waiting if node.text() == text for each in candidates(tree, node)):
            smaller = candidate.text()
            if len(smaller) < len(tree.text()) and smaller not in rejected:
                if still_fails(candidate):
                    tree, changed = candidate, True
                    break
                rejected.add(smaller)
        else:
            settled.add(text)
    return tree
