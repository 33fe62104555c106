"""A value that no lambda may build is evaluated where it stands, after a jump has found its address.

send(view(name()), number());   ->   send(DETHROW_LANDED(view(name())), number());
"""

from typing import TypeVar

from ...analysis.classes import has_constexpr_destructor, is_movable
from ...analysis.lifetimes import statement_part, user_of
from ...edits.model import Edit, Role, form
from ...frontend.kinds import AGGREGATES, CALLS, VARIABLES, Attribute, Kind
from ...frontend.nodes import Node
from ...syntax.grammar import split
from ...syntax.tokens import Span
from ...targets.unnamed_values import is_relocated
from ..locals.declarators import name_in
from ..locals.variables import excuse_if_unused, guards_temporary
from ..site import Site
from .kept_lists import anchor_kept_list
from .lists import make_items
from .prvalues import CannotPlace, Making, Prvalue, check_lambda, may_be_constant, prvalue

Found = TypeVar("Found")

_BUILD_IN_PLACE = frozenset(
    (
        *(Kind.CLEANUPS, Kind.BIND, Kind.PARENTHESES, Kind.CONDITIONAL, Kind.BINARY, Kind.LAMBDA, *AGGREGATES),
        *(Kind.IMPLICIT_CAST, Kind.FUNCTIONAL_CAST, Kind.STATIC_CAST, Kind.C_CAST),
    )
)


def by_jump(site: Site, value: Prvalue, span: Span, type_name: str) -> list[Edit]:
    record, definition = value.type.record, site.definition
    if (
        record is None
        or is_relocated(value.type)
        or _is_in_coroutine(value.node)
        or (definition and Attribute.ALWAYS_INLINE in definition.function.attributes)
    ):
        raise CannotPlace("a jump cannot stand here")
    if site.workspace.standard < 17 and not is_movable(record):
        raise CannotPlace("before C++17 it would have to be moved")
    within, anchors = _anchor(site, value.node, span)
    landed = form("landed", operand=span, type=type_name, within=within)
    if has_constexpr_destructor(record) and may_be_constant(site, value.node):
        if (type_name and not is_movable(record)) or any(each.kind == Kind.LAMBDA for each in value.node.walk()):
            raise CannotPlace("a jump cannot be part of a constant expression")
        landed = form("unless_constant", operand=span, type=type_name, translated=landed)
    return [site.edit(span, Role.OWN if value.making is Making.WRITTEN else Role.CONVERT, landed, rank=1), *anchors]


def _is_in_coroutine(node: Node) -> bool:
    """GCC cannot compile the usual jump there."""
    body = next((each for each in node.ancestors() if not each.parent or each.parent.kind == Kind.LAMBDA), None)
    return body is not None and body.kind == Kind.UNEXPOSED_STATEMENT


def _whole(node: Node) -> Node:
    """The outermost expression for the object that this value is, or is part of."""
    for above in node.ancestors():
        is_elided = above.is_elided or (above.kind == Kind.MATERIALIZE and (user := user_of(above)) and user.is_elided)
        is_discarded = above.kind == Kind.BINARY and node is above.children[0]
        if not is_elided and (above.kind not in _BUILD_IN_PLACE or is_discarded or above.type.is_void):
            break
        node = above
    return node


def _anchor(site: Site, node: Node, near: Span) -> tuple[str | None, list[Edit]]:
    """Clang must see a local object used before a landing writes to it: by its name, or else by these edits."""
    whole = _whole(node)
    owner = whole.parent
    if owner is None or owner.kind in (*CALLS, Kind.NEW, Kind.RETURN, Kind.THROW, Kind.PARAMETER):
        return None, []
    if anchors := _anchor_closure(site, node, whole):
        return None, anchors
    if owner.kind == Kind.FIELD:
        return "*this", []
    if owner.kind not in VARIABLES:
        return None, _anchor_temporary(site, node, whole)
    if not owner.is_automatic:
        return None, []
    first, name = site.places.spelled(owner.start), site.places.name(owner)
    if owner.kind == Kind.VARIABLE and first and name and first.run is name.run and not is_deduced(site, owner):
        return _required(name_in(site, owner, near.first)), []
    # The function that builds it is never inlined, since it holds the jump.
    value, record = prvalue(site, whole), whole.type.record
    span = value.span(site) if value.making is Making.WRITTEN and record and is_movable(record) else None
    check_lambda(site, whole, _required(span))
    return None, [site.wrap(_required(span), Role.ADOPT, "build")]


def is_deduced(site: Site, variable: Node) -> bool:
    declared = site.places.between(variable.start, variable.place)
    record = variable.type.record
    if declared is None or site.macros.mentions(declared, b"auto"):
        return True
    is_instance = record is not None and record.pattern is not record
    names = [each for each in declared.tokens if record and is_instance and each.text == record.name.encode()]
    return bool(names) and not names[-1].followed_by(b"<")


def _anchor_closure(site: Site, node: Node, whole: Node) -> list[Edit]:
    """A closure can have one more capture, of no size."""
    closures = (each for each in node.ancestors() if each.kind == Kind.LAMBDA)
    closure = next((each for each in closures if each.type is whole.type.unqualified), None)
    if closure is None:
        return []
    opener = site.places.spelled(closure.start)
    captures = filter(None, split(opener)) if opener and opener.text == b"[" else ()
    first = next((each for each in captures if each.first is not each.last), None)
    return [site.before(first.first, Role.SPLIT, "anchor_capture")] if first else []


def _anchor_temporary(site: Site, node: Node, whole: Node) -> list[Edit]:
    holder = whole.parent
    if holder and holder.kind == Kind.MATERIALIZE:
        user = user_of(holder)
        variable = statement_part(holder)
        if user and user.kind == Kind.INITIALIZER_LIST:
            if not holder.is_extended:
                return _required(make_items(site, user) or None)
            # The entry of the first element has used the array.
            is_first = whole.spelled().children[0] in (node, *node.ancestors())
            return _required(anchor_kept_list(site, user)) if is_first else []
        if holder.is_extended and variable and not guards_temporary(site, variable, holder):
            return []
    value = prvalue(site, whole)
    span, type_name = value.span(site), value.type_name(site)
    excuse = excuse_if_unused(site, holder) if holder and holder.kind == Kind.MATERIALIZE and holder.is_extended else []
    return [site.wrap(_required(span), Role.ADOPT, "anchored", type=_required(type_name)), *excuse]


def _required(found: Found | None) -> Found:
    if found is None:
        raise CannotPlace("the object that it is part of cannot be named")
    return found
