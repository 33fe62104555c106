"""Finds the keyword of a construct, where it can be edited."""

from collections.abc import Generator

from ...analysis.origins import Origin
from ...edits.model import Role
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcome, Uncovered
from ...syntax.tokens import Token
from .. import codes
from ..site import Site


def editable_keyword(site: Site, node: Node, text: bytes, construct: str) -> Generator[Outcome, None, Token | None]:
    """A keyword in an untranslated header stays, and then the program does not build."""
    keyword = site.places.spelled(node.start)
    if keyword is None or keyword.text != text:
        yield Uncovered(codes.HIDDEN_KEYWORD, node, construct=construct)
        return None
    path = keyword.run.source.path
    origin = site.workspace.origins(path)
    if origin is Origin.FOREIGN and site.origin is not Origin.FOREIGN:
        yield Uncovered(codes.UNTRANSLATED_KEYWORD, node, construct=construct, header=path)
    elif origin is Origin.FOREIGN:
        yield Covered(site.edit(keyword, Role.KEYWORD, ""))  # The ledger reports the header.
    else:
        yield Covered()
    return keyword if origin.is_edited else None
