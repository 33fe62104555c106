"""A capture gets an entry if a later one may throw.

[a, b = make(), c] {}   ->   [a DETHROW_MARK(0, made, decltype(a)), b = DETHROW_VALUE(make()), c] {}
"""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.obligations import Captures
from ...analysis.parts import builder, needs_window
from ...edits.model import Role, form
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered, Use
from ...syntax.tokens import Span
from ...targets.unnamed_values import obstacle
from .. import codes
from ..partly_built.capture_lists import AHEAD, MADE, Capture, CaptureList, read_captures
from ..partly_built.failing_part import tell_failing_part
from ..site import Site
from .values import cover_value


def cover_captures(partly_built: Captures, site: Site) -> Outcomes:
    closure = partly_built.node
    values = {index: each for index, each in enumerate(closure.extra) if each}
    last = max((index for index, each in values.items() if site.throws(each)), default=0)
    last += last in values and needs_window(builder(values[last]), site.throws)
    exposed = [
        index for index, each in values.items() if index < last and each.is_prvalue and needs_destruction(each.type)
    ]
    # In another instance a later capture may throw.
    owning = (index for index, each in values.items() if each.is_prvalue and needs_destruction(each.type))
    voting = [index for index in owning if site.is_instance and index not in exposed and index < max(values)]
    record = closure.type.record
    listed = read_captures(site, record) if record and (exposed or voting or _has_default(site, closure)) else None
    if listed and listed.default:
        yield Use(listed.subject, listed.names)
    can_mark = site.workspace.target.keeps_temporaries_of_elements
    captures = {each.index: each for each in listed.captures} if listed and can_mark else {}
    yield Covered()
    for index in (*exposed, *voting):
        capture, is_needed = captures.get(index), partly_built.is_catchable and index in exposed
        if listed and capture and capture.source and not capture.has_equals:
            yield from _mark(site, listed, capture, values[index], is_needed)
        else:
            yield _wrap(site, closure, values[index], is_needed)


def _has_default(site: Site, closure: Node) -> bool:
    opener = site.places.spelled(closure.start)
    return opener is not None and opener.followed_by(b"=") is not None


def _mark(site: Site, listed: CaptureList, capture: Capture, value: Node, is_needed: bool) -> Outcomes:
    """The capture itself stays as it is, so it keeps its type, and is copied as before."""
    values = {"index": capture.index, "type": capture.source}
    edits = [listed.at(capture, MADE, form("mark_made", **values))]
    if needs_window(builder(value), site.throws):
        edits.append(listed.at(capture, AHEAD, form("mark_making", **values)))
        if is_needed and value.kind == Kind.ARRAY_COPY:
            yield from tell_failing_part(site, value)
    differs = Uncovered(codes.INSTANCES_DIFFER, value, what="capture")
    naming, premises = ([], ()) if capture.written else (listed.written_out(), listed.premises)
    yield Covered(*edits, *naming, premises=premises, otherwise=differs, is_needed=is_needed)


def _wrap(site: Site, closure: Node, value: Node, is_needed: bool) -> Covered | Uncovered:
    if is_needed and obstacle(site.workspace.target, value, "capture"):
        return cover_value(site, value, "capture", is_needed)
    token, record = site.places.spelled(value.start), value.type.record
    is_first = (
        token is not None and token.preceded_by(b"[", b",") and token.enclosing is site.places.spelled(closure.start)
    )
    can_move = record is not None and is_movable(record)
    equals = token.preceded_by(b"=") if token and token.followed_by(b",", b"]") else None
    if token and equals and equals.preceded_by(token.text) and can_move:
        # This suits any type.
        return Covered(site.wrap(Span(token, token), Role.CONVERT, "copy", rank=1), is_needed=is_needed)
    if not is_first:
        return cover_value(site, value, "capture", is_needed)
    if token and token.next and token.followed_by(b"...") and can_move and site.workspace.standard >= 20:
        edit = site.replace(Span(token, token.next), Role.CONVERT, "pack_capture", name=token.text.decode())
        return Covered(edit, is_needed=is_needed)
    if token and token.is_name and token.followed_by(b",", b"]") and can_move and not _is_const(closure, value):
        return Covered(site.replace(token, Role.CONVERT, "capture", name=token.text.decode()), is_needed=is_needed)
    reason = "no code can be put after a capture"
    return Uncovered(codes.PARTLY_BUILT, closure, what="closure", reason=reason) if is_needed else Covered()


def _is_const(closure: Node, value: Node) -> bool:
    record = closure.type.record
    return record is None or record.fields[closure.extra.index(value)].type.is_const
