"""GCC cannot inline a function that a jump may come back to, and refuses one that must be inlined.

[[gnu::always_inline]] int f() { try { ... } }   ->   [[/* was always_inline */]] int f() { FW_TRY { ... } }
"""

from ...edits.model import Form, Role, form
from ...frontend.declarations import Declaration
from ...frontend.kinds import Attribute, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Uncovered
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site

_SPELLINGS = (b"always_inline", b"__always_inline__")


def allow_jump(site: Site, statement: Node) -> Covered | Uncovered:
    """For the function or lambda that holds this statement."""
    closure = next((each for each in statement.ancestors() if each.kind == Kind.LAMBDA), None)
    edits = []
    for place in {each.place_of(Attribute.ALWAYS_INLINE) for each in _declarations(site, closure)} - {0}:
        written, spelled = site.places.written(place), site.places.spelled(place)
        attribute = _attribute_at(spelled) if spelled else None
        # A macro may be another header's, or differ between compilers. So this use of it is what changes.
        if written and written is not spelled and spelled in (tokens := site.macros.flattened(written) or []):
            edits.append(site.edit(written, Role.KEYWORD, _without_attribute(tokens)))
        elif attribute:
            edits.append(site.replace(attribute, Role.KEYWORD, "not_inlined"))
        else:
            return Uncovered(codes.HIDDEN_KEYWORD, statement, construct="function's always_inline")
    return Covered(*edits)


def _declarations(site: Site, closure: Node | None) -> list[Declaration]:
    if closure:
        return [*closure.type.record.written_functions] if closure.type.record else []
    return [site.definition, site.definition.function] if site.definition else []


def _attribute_at(first: Token) -> Span | None:
    scope = first.followed_by(b"::")
    name = scope.next if scope else first
    return Span(first, name) if name and name.text in _SPELLINGS else None


def _without_attribute(tokens: list[Token]) -> Form:
    parts: list[object] = []
    skipped: set[Token] = set()
    for token in tokens:
        if token not in skipped and (attribute := _attribute_at(token)):
            skipped.update(attribute.tokens)
            parts.append(form("not_inlined"))
        elif token not in skipped:
            parts.append(token.text.decode(errors="surrogateescape") + " " * token.is_name)
    return form("joined", parts=parts)
