"""A capture gets an entry if a later one may throw.

[a, b] {}   ->   [a = DETHROW_COPY(a), b] {}
"""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.obligations import Captures
from ...analysis.parts import builder, needs_window
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.tokens import Span
from ...targets.relocation import is_relocated
from .. import codes
from ..site import Site
from .values import cover_value


def cover_captures(partly_built: Captures, site: Site) -> Outcomes:
    closure, is_needed = partly_built.node, partly_built.is_catchable
    captures = list(filter(None, closure.extra))
    last = max((index for index, each in enumerate(captures) if site.throws(each)), default=0)
    last += bool(captures) and needs_window(builder(captures[last]), site.throws)
    yield Covered()
    for index, capture in enumerate(captures[:last]):
        if not capture.is_prvalue or not needs_destruction(capture.type):
            continue
        opener, token = site.places.spelled(closure.start), site.places.spelled(capture.start)
        name = next((each.name for each in capture.walk() if each.kind == Kind.NAME), None)
        is_implicit = token is not None and token.text == b"=" and token.previous is opener
        is_simple = token is not None and token.enclosing is opener and token.preceded_by(b"[", b",") is not None
        can_move = capture.type.record is not None and is_movable(capture.type.record)
        is_pack = token is not None and token.followed_by(b"...") is not None
        equals = token.preceded_by(b"=") if token and token.followed_by(b",", b"]") else None
        if is_relocated(capture.type):
            yield cover_value(site, capture, "capture", True) if is_needed else Covered()
        elif token and equals and equals.preceded_by(token.text) and can_move:
            # `a = a` is what a plain capture becomes, and this suits any type.
            yield Covered(site.wrap(Span(token, token), Role.CONVERT, "copy", rank=1), is_needed=is_needed)
        elif not is_implicit and not is_simple:
            yield cover_value(site, capture, "capture", is_needed)
        elif not (token and name and opener and opener.partner and can_move) or (
            is_pack and site.workspace.standard < 20
        ):
            yield Uncovered(
                codes.PARTLY_BUILT, closure, what="closure", reason="a capture cannot be given an initializer"
            )
        elif is_pack and token and token.next:
            edit = site.replace(Span(token, token.next), Role.CONVERT, "pack_capture", name=name)
            yield Covered(edit, is_needed=is_needed)
        elif not is_implicit:
            yield Covered(site.replace(token, Role.CONVERT, "capture", name=name), is_needed=is_needed)
        else:
            order = f"{len(captures) - index:04d}"
            yield Covered(
                site.before(opener.partner, Role.SPLIT, "added_capture", order, name=name), is_needed=is_needed
            )
