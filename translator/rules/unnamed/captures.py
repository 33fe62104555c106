"""Closures that a throw can leave partly built."""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.parts import builder, needs_window
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from .. import codes
from ..site import Site
from .values import try_to_place


def guard_captures(site: Site, closure: Node, catchable: bool) -> None:
    captures = list(filter(None, closure.extra))
    last = max((index for index, each in enumerate(captures) if site.throws(each)), default=0)
    opener = site.places.spelled(closure.start)
    last += bool(captures) and needs_window(builder(captures[last]), site.throws)
    for capture in captures[:last]:
        if not capture.is_prvalue or not needs_destruction(capture.type):
            continue
        token = site.places.spelled(capture.start)
        name = next((each.name for each in capture.walk() if each.kind == Kind.NAME), None)
        is_implicit = token is not None and token.text == b"=" and token.previous is opener
        is_simple = token is not None and token.enclosing is opener and token.preceded_by(b"[", b",") is not None
        if not is_implicit and not is_simple:
            try_to_place(site, capture, "capture", catchable)
        elif not (
            token and name and opener and opener.partner and capture.type.record and is_movable(capture.type.record)
        ) or token.followed_by(b"..."):
            site.report(codes.PARTLY_BUILT, closure, what="closure", reason="a capture cannot be given an initializer")
        elif not is_implicit:
            site.add(site.replace(token, Role.CONVERT, "capture", name=token.text.decode()), needed=catchable)
        else:
            site.add(
                site.before(
                    opener.partner,
                    Role.SPLIT,
                    "added_capture",
                    subject=f"{len(captures) - captures.index(capture):04d}",
                    name=name,
                ),
                needed=catchable,
            )
