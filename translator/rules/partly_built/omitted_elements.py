"""The elements that braces leave out are written, where they need entries. Too many of them are watched instead.

Trio trio{1};            ->   Trio trio{DETHROW_VALUE_AS((Port), 1), DETHROW_VALUE_AS((Port), {})};
Trio trio{.third = 3};   ->   Trio trio{.first = DETHROW_VALUE_AS((Port), {}), .second = ..., .third = 3};
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from itertools import takewhile

from ...analysis.classes import is_empty, is_movable, needs_destruction
from ...analysis.elements import completed_length, has_temporaries, is_all_implicit, is_filler, is_omitted
from ...analysis.lifetimes import owner_of, temporaries_in
from ...edits.model import Edit, Form, Role, form
from ...frontend.allocations import NewExpression
from ...frontend.declarations import Field
from ...frontend.kinds import CONSTRUCTS, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcome, Outcomes, Uncovered
from ...syntax.grammar import split
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site
from ..unnamed.prvalues import Making, Prvalue, is_in_default_argument
from ..unnamed.values import cover_value
from .failing_part import hooked_form, tell_failing_part

_MOST_FILLERS = 32


def _is_elided(node: Node) -> bool:
    """Is it an inner array or aggregate whose elements stand in the braces around it?"""
    has_elements = node.kind == Kind.BRACES and bool(node.children) and not is_omitted(node.children[0])
    return has_elements and node.start == node.children[0].start


def written_braces(element: Node) -> Node:
    """Those that this element would be written in."""
    around = (each for each in element.ancestors() if each.is_expression and each.spelled() is each)
    return next((each for each in around if not _is_elided(each)), element.parent or element)


def _places(braces: Node) -> Iterator[Node]:
    """What each item in the braces would initialise, if all were written. Fillers past the limit are left off."""
    for child in braces.children:
        if is_filler(child):
            yield from [child] * min(braces.type.length - len(braces.children) + 1, _MOST_FILLERS + 1)
        elif _is_elided(child.spelled()):
            yield from _places(child.spelled())
        else:
            yield child


def spell_out(site: Site, braces: Node, exposed: list[Node]) -> Outcomes:
    closer = site.places.spelled(braces.closer)
    is_editable = closer and closer.text == b"}"
    items = [each for each in split(closer.partner, angles=True) if each] if closer and closer.partner else []
    edits = None
    if closer and is_editable and items and items[0].first.text == b".":
        edits = _designated(site, braces, exposed, items, closer)
    elif closer and is_editable and (elements := _positional(site, braces, exposed, len(items))):
        member = owner_of(braces)
        if member and member.kind == Kind.FIELD and is_all_implicit(braces):
            first = list(_places(braces)).index(exposed[0])
            elements[first] = yield from _hooked(site.workspace.program.field(member), elements[first])
        edits = [_at_end(site, closer, elements)]
    if edits:
        differs = Uncovered(codes.INSTANCES_DIFFER, braces, what="object's elements")
        yield Covered(*edits, is_particular=True, otherwise=differs)
    else:
        reason = "the elements that are left out cannot be written for it"
        yield Uncovered(codes.PARTLY_BUILT, braces, what="object", reason=reason)


def _hooked(field: Field, element: Form | str) -> Generator[Outcome, None, Form | str]:
    """An array's braces are no expression, so its first element takes the entry."""
    inner = dict(element.values).get("elements") if isinstance(element, Form) else None
    if not isinstance(inner, tuple) or not inner:
        return (yield from hooked_form(field, element))
    return form("omitted_array", elements=[(yield from _hooked(field, inner[0])), *inner[1:]])


def _at_end(site: Site, closer: Token, elements: list[Form | str]) -> Edit:
    needs_comma = not closer.preceded_by(b"{", b",")
    return site.before(closer, Role.SPLIT, "omitted_elements", elements=elements, needs_comma=needs_comma)


def _positional(site: Site, braces: Node, exposed: list[Node], written: int) -> list[Form | str] | None:
    """As far as the last one that needs an entry."""
    places = list(_places(braces))
    if not set(exposed).issubset(places):
        return None
    end = max(index for index, each in enumerate(places) if each in exposed) + 1
    if braces.type.record and all(map(is_omitted, places)):
        # Compilers warn of members that are left out, unless all are.
        end += len(list(takewhile(lambda each: each.kind != Kind.DEFAULT_INITIALIZER, places[end:])))
    omitted = places[written:end]
    if sum(not is_omitted(each) for each in places) != written or len(omitted) > _MOST_FILLERS:
        return None
    following = [*places[written + 1 : end + 1], None]
    elements = [
        _written(site, each, each in exposed, is_last=is_filler(each) and each is not after)
        for each, after in zip(omitted, following, strict=False)
    ]
    return [each for each in elements if each] if all(elements) and all(map(is_omitted, omitted)) else None


def _designated(site: Site, braces: Node, exposed: list[Node], items: list[Span], closer: Token) -> list[Edit] | None:
    """Each goes before the next member that is written."""
    record = braces.type.record
    fields = [field for field in record.fields if field.name or not field.is_bit_field] if record else []
    given = [each for each in braces.children if not is_omitted(each)]
    if len(fields) != len(braces.children) or len(given) != len(items) or any(e.parent is not braces for e in exposed):
        return None
    added: dict[int, list[Form | str]] = defaultdict(list)
    for index, (field, element) in enumerate(zip(fields, braces.children, strict=True)):
        value = _written(site, element, is_exposed=True) if element in exposed else None
        if element in exposed and (value is None or field.is_anonymous):
            return None
        if value:
            earlier = sum(each in given for each in braces.children[:index])
            added[earlier].append(form("designated", name=field.name, value=value))
    return [
        site.before(items[index].first, Role.SPLIT, "earlier_elements", elements=elements)
        if index < len(items)
        else _at_end(site, closer, elements)
        for index, elements in added.items()
    ]


def _written(site: Site, element: Node, is_exposed: bool, is_last: bool = False) -> Form | None:
    """Text that initialises an element as leaving it out does."""
    if element.kind == Kind.DEFAULT_INITIALIZER:
        return None
    if not is_exposed:
        return form("omitted_array", elements=[])
    if element.type.is_array:
        filler, length = element.spelled().children[0], min(element.type.length, _MOST_FILLERS + 1)
        elements = [_written(site, filler, is_exposed, index == length - 1) for index in range(length)]
        return form("omitted_array", elements=elements) if all(elements) and length <= _MOST_FILLERS else None
    type_name = Prvalue(element, element, element, Making.CONVERTED).type_name(site)
    if not (type_name and element.type.record and is_movable(element.type.record)):
        return None
    # In a default argument, a lambda can have no capture-default.
    is_default, array = is_in_default_argument(element), element.parent
    value = (
        form("default_argument", type=type_name, operand="{}") if is_default else form("omitted_value", type=type_name)
    )
    if array is None or not array.type.is_array or not has_temporaries(array):
        return value
    return form("element", operand=value, completes=completed_length(array) if is_last else 0)


def unwritable_fillers(braces: Node, owner: Node | None) -> int | None:
    """How many elements an array's braces leave out, if those are too many to write; 0 if only the program knows."""
    if owner and owner.kind == Kind.NEW and not NewExpression(owner).is_constant:
        return 0
    count = braces.type.length - len(braces.children) + 1
    return count if braces.type.is_array and count > _MOST_FILLERS else None


def watch_fillers(site: Site, braces: Node, exposed: list[Node], count: int) -> Outcomes:
    """After the last written element comes an entry that waits for one of the others to report its failure."""
    *written, filler = exposed
    owner, last = owner_of(braces), written[-1] if written else None
    is_unbounded = count == 0 and owner is not None and NewExpression(owner).is_in_place
    is_whole = last is not None and last.parent is braces and filler.spelled().kind in CONSTRUCTS
    span = site.places.expression(last) if last and is_whole and not is_unbounded else None
    for element in written:
        yield cover_value(site, element, "element", is_needed=True)
    if span is None:
        yield Uncovered(codes.PARTLY_BUILT, braces, what="array", reason="the elements that are left out are not known")
        return
    if any(needs_destruction(each.type) and not is_empty(each.type) for each in temporaries_in(braces)):
        reason = "the array's elements would be destroyed before it"
        yield Uncovered(codes.UNOWNED_VALUE, braces, what="array's temporary", reason=reason)
    yield from tell_failing_part(site, filler.spelled())
    edit = site.wrap(span, Role.RANGE, "element", rank=1, completes=form("fillers", count=count))
    yield Covered(
        edit, is_particular=True, otherwise=Uncovered(codes.INSTANCES_DIFFER, braces, what="array's elements")
    )
