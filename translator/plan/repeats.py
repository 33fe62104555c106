"""A pack expansion compiles its pattern many times in one instance. That agrees to an edit only if all of them ask.

(use(values), ...)   // With an int and a Name, only the first is converted.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property

from ..frontend.functions import Definition
from ..frontend.nodes import Node


class Repeats:
    def __init__(self, instance: Definition) -> None:
        self._instance = instance
        self._asking: dict[tuple[Hashable, int], set[Node]] = defaultdict(set)

    def all_ask(self, node: Node, vote: Hashable) -> bool:
        """Notes that this node asks. Have all the others that are made from its text done so?"""
        asking = self._asking[vote, node.start]
        asking.add(node)
        others = (each for each in self._innermost.get(node.start, ()) if node not in (each, *each.ancestors()))
        return len(asking) > sum(1 for _ in others)

    @cached_property
    def _innermost(self) -> dict[int, list[Node]]:
        """For each token, the nodes that start at it and have no part that does."""
        instance, found = self._instance, defaultdict(list)
        path, start = instance.program.written_at(instance.place)
        last_path, end = instance.program.written_at(instance.body.closer)
        if path and path == last_path and start < end and b"..." not in instance.program.text(path)[start:end]:
            return {}
        for root in (instance.body, *(each.value for each in instance.initializers if each.is_written)):
            for node in root.walk():
                if node.start and all(each.start != node.start for each in node.children):
                    found[node.start].append(node)
        return found
