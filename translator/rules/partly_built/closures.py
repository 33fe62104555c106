"""A closure's copy constructor runs no code between its captures, so captures of no size stand between them.

[a, b] {}   ->   [a DETHROW_MARK(0, captured, decltype(a)), b DETHROW_MARK(1, captures_end, decltype(a))] {}
"""

from ...analysis.classes import needs_destruction
from ...edits.model import form
from ...frontend.declarations import Field, Record
from ...plan.model import Covered, Uncovered
from .. import codes
from ..site import Site
from .capture_lists import COPIED, COPYING, WHOLE, read_captures


def mark_captures(site: Site, closure: Record, aggregates: list[Field]) -> Covered | Uncovered:
    """Every capture by copy is marked, so that the edits suit any instance of a template.

    `aggregates` are those that a copy may leave partly built.
    """
    listed = read_captures(site, closure)
    lost = Uncovered(codes.PARTLY_BUILT, closure, what="closure", reason="no code can be put between its captures")
    has_array = any(field.type.is_array for field in closure.fields if needs_destruction(field.type))
    if listed is None or not listed.captures or has_array:
        return lost
    *earlier, last = listed.captures
    windowed = [each for each in listed.captures if each.field in aggregates]
    if not all(each.source for each in (*earlier, *windowed)) or len(windowed) != len(aggregates):
        return lost
    marks = [(each, COPIED, "mark_captured") for each in earlier]
    marks += [(each, *mark) for each in windowed for mark in ((COPYING, "mark_copying"), (WHOLE, "mark_copied_whole"))]
    edits = [listed.at(each, step, form(name, index=each.index, type=each.source)) for each, step, name in marks]
    if types := [each.source for each in earlier]:
        edits.append(listed.at(last, COPIED, form("mark_captures_end", index=last.index, types=types)))
    return Covered(*edits, *listed.written_out(), premises=listed.premises, otherwise=lost) if edits else lost
