"""A closure's copy constructor runs no code between its captures, so captures of no size stand between them.

[a, b] {}   ->   [a DETHROW_MARK(0, captured, decltype(a)), b DETHROW_MARK(1, captures_end, decltype(a))] {}
"""

from ...analysis.classes import needs_destruction
from ...edits.model import Role, form
from ...frontend.declarations import Record
from ...plan.model import Covered, Uncovered
from ...syntax.grammar import split
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site


def mark_captures(site: Site, closure: Record) -> Covered | Uncovered:
    """Every capture by copy is marked, so that the edits suit any instance of a template."""
    opener = site.places.name(closure)
    items = [each for each in split(opener, angles=True) if each] if opener and opener.text == b"[" else []
    written = [each for each in items if each.text not in ("=", "&")]
    copied = [each for each in written if each.first.text not in (b"&", b"this")]
    types = [_type_of(each) for each in copied[:-1]]
    ends: list[Token | None] = [each.last.next for each in copied]
    # Those that a default captures come last, and have no text.
    has_unwritten = any(needs_destruction(field.type) for field in closure.fields[len(written) :])
    has_array = any(field.type.is_array for field in closure.fields if needs_destruction(field.type))
    has_pack = any(token.text == b"..." for each in written for token in each.outermost())
    if not types or not all(types) or has_unwritten or has_array or has_pack:
        return Uncovered(codes.PARTLY_BUILT, closure, what="closure", reason="no code can be put between its captures")
    forms = [form("mark_captured", index=index, type=each) for index, each in enumerate(types)]
    forms.append(form("mark_captures_end", index=len(types), types=types))
    pairs = zip(ends, forms, strict=True)
    return Covered(*(site.before(end, Role.MARK_AFTER, "text", text=each) for end, each in pairs if end))


def _type_of(capture: Span) -> str | None:
    """An operand for decltype. Its own name is not known within the brackets."""
    if capture.first is capture.last or capture.text == "*this":
        return capture.text
    equals = capture.first.followed_by(b"=")
    value = Span(equals.next, capture.last) if equals and equals.next else None
    return value.text if value and all(token.text != b"[" for token in value.tokens) else None
