"""A closure's copy constructor runs no code between its captures, so captures of no size stand between them.

[a, b] {}   ->   [a DETHROW_MARK(0, captured, decltype(a)), b DETHROW_MARK(1, captures_end, decltype(a))] {}
"""

from ...analysis.classes import needs_destruction
from ...edits.model import form
from ...frontend.declarations import Record
from ...plan.model import Covered, Uncovered
from .. import codes
from ..site import Site
from .capture_lists import COPIED, read_captures


def mark_captures(site: Site, closure: Record) -> Covered | Uncovered:
    """Every capture by copy is marked, so that the edits suit any instance of a template."""
    listed = read_captures(site, closure)
    *earlier, last = listed.captures if listed and listed.captures else [None]
    types = [each.source for each in earlier if each]
    has_array = any(field.type.is_array for field in closure.fields if needs_destruction(field.type))
    lost = Uncovered(codes.PARTLY_BUILT, closure, what="closure", reason="no code can be put between its captures")
    if not (listed and last and types and all(types)) or has_array:
        return lost
    edits = [
        listed.at(each, COPIED, form("mark_captured", index=each.index, type=each.source)) for each in earlier if each
    ]
    edits.append(listed.at(last, COPIED, form("mark_captures_end", index=last.index, types=types)))
    return Covered(*edits, *listed.written_out(), premises=listed.premises, otherwise=lost)
