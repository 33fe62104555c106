"""The questions about braces that new-expressions ask."""

from ...analysis import elements
from ...frontend.nodes import Node
from ..site import Site


def exposed_elements(site: Site, braces: Node) -> list[Node]:
    return elements.exposed_elements(site.throws, braces)
