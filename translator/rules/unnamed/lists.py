"""A temporary std::initializer_list is made of items that count themselves."""

from typing import Any

from ...analysis.classes import needs_destruction
from ...edits.model import Edit, Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...syntax.grammar import split
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site
from .prvalues import Making, Prvalue, owner_of, prvalue, user_of


def guard_list(site: Site, node: Node, catchable: bool) -> None:
    array = node.children[0].spelled()
    if not needs_destruction(array.type) or not array.children or site.is_from_runtime(array):
        return
    needed = catchable and (site.throws.after(node) or any(map(site.throws, array.children[1:])))
    edits = make_items(site, node) if needed or site.is_instance else []
    if needed and not edits:
        site.report(codes.UNOWNED_VALUE, node, what="list", reason="its elements or their type cannot be written here")
    site.add(*edits, needed=needed, unanimous=True, otherwise=site.diagnose(codes.INSTANCES_DIFFER, node, what="list"))


def make_items(site: Site, node: Node) -> list[Edit]:
    array = node.children[0].spelled()
    span = site.places.expression(array)
    items = [each for each in split(span.first, angles=True) if each] if span and span.first.text == b"{" else []
    has_pack = any(each.last.text == b"..." for each in items)
    element_name = Prvalue(array.children[0], array, array, Making.CONVERTED).type_name(site) if items else None
    form = _list_form(site, node, span.first) if span and element_name else None
    if not span or not form or not (has_pack or len(items) == len(array.children)):
        return []
    inner = Span(items[0].first, items[-1].last)
    edits = [site.replace(span, Role.LIST, "list", type=element_name, items=inner, **form)]
    for item in items:
        pattern = Span(item.first, item.last.previous) if item.last.text == b"..." and item.last.previous else item
        edits.append(site.wrap(pattern, Role.ITEM, "item"))
    return edits


def _list_form(site: Site, node: Node, opener: Token) -> dict[str, Any] | None:
    """The braces go, so what they initialised must be initialised from the list in some other way."""
    user = user_of(node)
    before = opener.previous
    constructs = (
        user is not None
        and user.kind in (Kind.CONSTRUCT, Kind.CONSTRUCT_TEMPORARY)
        and user.closer == node.children[0].spelled().closer
    )
    if before and before.text not in (b"return", b"co_return") and (before.is_name or before.text in (b">", b")")):
        owner = owner_of(user if user and constructs else node)
        is_member = owner is not None and owner.kind == Kind.FIELD and site.places.name(owner) is before
        if user and owner and owner.kind == Kind.VARIABLE and owner.parent and owner.parent.kind != Kind.DECLARATION:
            # A condition's variable cannot be initialised with parentheses.
            target = prvalue(site, user).type_name(site)
            return {"form": "converted", "target": target} if target and constructs else None
        return {"form": "assigned" if is_member else "direct", "target": None}
    if user is None or not constructs or (before and before.text == b"return"):
        return {"form": "bare", "target": None}
    target = prvalue(site, user).type_name(site)
    return {"form": "direct", "target": target} if target else None
