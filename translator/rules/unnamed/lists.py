"""A temporary std::initializer_list is made of items that count themselves.

sum({a, b});   ->   sum(DETHROW_LIST((T), DETHROW_ITEM(a), DETHROW_ITEM(b)));
"""

from itertools import takewhile
from typing import Any

from ...analysis.classes import needs_destruction
from ...analysis.elements import is_list_array
from ...analysis.lifetimes import keeps_list, owner_of, statement_part, user_of
from ...analysis.obligations import ListElements
from ...edits.model import Edit, Role, form
from ...frontend.kinds import IMPLICIT, VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.grammar import is_designator, split
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site
from .overloads import has_template_rival, may_lose_to_template
from .prvalues import may_be_constant, prvalue
from .type_names import name_of, own_name_of


def cover_list(elements: ListElements, site: Site) -> Outcomes:
    node = elements.node
    array = node.children[0].spelled()
    if not is_list_array(array):
        yield _kept(node) if elements.is_catchable else Covered()
        return
    is_exposed = site.throws.after(node) or any(map(site.throws, array.children[1:]))
    is_needed = elements.is_catchable and is_exposed and bool(array.children) and not site.is_from_runtime(array)
    # An instance with nothing to destroy agrees to what another needs, unless that would cost it a constant.
    may_agree = (
        site.is_instance and array.children and (needs_destruction(array.type) or not may_be_constant(site, node))
    )
    edits = make_items(site, node) if is_needed or may_agree else []
    if is_needed and not edits:
        yield Uncovered(
            codes.UNOWNED_VALUE, node, what="list", reason="its elements or their type cannot be written here"
        )
    else:
        otherwise: Covered | Uncovered = Uncovered(codes.INSTANCES_DIFFER, node, what="list")
        # It may be chance that a parameter of the template has the elements' type.
        own_name = own_name_of(site, array.children[0].type) if edits and site.is_instance else None
        if own_name and (named := make_items(site, node, own_name)) and named != edits:
            otherwise = Covered(*named, is_particular=True, otherwise=otherwise)
        yield Covered(*edits, is_particular=True, otherwise=otherwise, is_needed=is_needed)


def _kept(node: Node) -> Covered | Uncovered:
    """A variable's own guard sees to the list that it is."""
    variable = statement_part(node)
    if variable and variable.kind in VARIABLES and variable.is_automatic and not keeps_list(variable):
        return Uncovered(codes.UNOWNED_VALUE, node, what="list", reason="it is kept alive by part of a variable")
    return Covered()


def make_items(site: Site, node: Node, element_name: str | None = None) -> list[Edit]:
    array = node.children[0].spelled()
    span = site.places.expression(array)
    items = [each for each in split(span.first, angles=True) if each] if span and span.first.text == b"{" else []
    has_pack = any(each.last.text == b"..." for each in items)
    element_name = (element_name or name_of(site, array.children[0].type, array)) if items else None
    shape = _list_form(site, node, span.first) if span and element_name else None
    if not span or not shape or not (has_pack or len(items) == len(array.children)):
        return []
    inner = Span(items[0].first, items[-1].last)
    listed, made = form("list", type=element_name, items=inner, **shape), user_of(node)
    if made and shape["form"] == "direct" and shape["target"] and may_lose_to_template(site, holder := _holder(made)):
        # No template can deduce a type from braces, and a reference binds to what they hold.
        if holder.kind != Kind.MATERIALIZE:
            return []
        listed = form("braces", operand=listed)
    edits = [site.edit(span, Role.LIST, listed)]
    for item in items:
        pattern = Span(item.first, item.last.previous) if item.last.text == b"..." and item.last.previous else item
        edits.append(site.wrap(pattern, Role.ITEM, "item"))
    return edits


def _holder(made: Node) -> Node:
    """The argument that this object is, as a value or as a temporary."""
    wrappers = takewhile(lambda each: each.kind in IMPLICIT, made.ancestors())
    return next((each for each in wrappers if each.kind == Kind.MATERIALIZE), made.parent or made)


def _list_form(site: Site, node: Node, opener: Token) -> dict[str, Any] | None:
    """The braces go, so what they initialised must be initialised from the list in some other way."""
    user = user_of(node)
    # A designator is given an equals sign.
    before = None if opener.previous and is_designator(opener.previous) else opener.previous
    constructs = user is not None and _is_made_by_braces(site, user, node.children[0].spelled())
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


def _is_made_by_braces(site: Site, made: Node, braces: Node) -> bool:
    """An implicit conversion needs no type written, unless a template would then take the list itself."""
    if made.kind not in (Kind.CONSTRUCT, Kind.CONSTRUCT_TEMPORARY):
        return False
    return made.closer == braces.closer or (not made.closer and has_template_rival(site, _holder(made)))
