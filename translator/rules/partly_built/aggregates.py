"""In the braces of an array or aggregate, an element gets an entry if a later one may throw.

Pair pair{make(), make()};   ->   Pair pair{DETHROW_VALUE(make()), make()};
"""

from itertools import takewhile

from ...analysis.classes import is_movable
from ...analysis.elements import (
    can_be_partly_built,
    completed_length,
    elements_of,
    exposed_elements,
    is_all_implicit,
    is_filler,
    is_omitted,
)
from ...analysis.lifetimes import owner_of
from ...analysis.obligations import Elements
from ...edits.model import Form, Role, form
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.grammar import split
from .. import codes
from ..locals.variables import has_no_written_elements
from ..site import Site
from ..unnamed.prvalues import Making, Prvalue, is_in_default_argument
from ..unnamed.values import cover_value
from .failing_part import hook_default, hook_omitted, hooked_form, tell_failing_part
from .implicit_calls import has_window

_MOST_FILLERS = 32


def cover_elements(partly_built: Elements, site: Site) -> Outcomes:
    braces, catchable = partly_built.node, partly_built.is_catchable
    yield Covered()
    if not can_be_partly_built(site.throws, braces):
        return
    exposed, owner = exposed_elements(site.throws, braces), owner_of(braces)
    if owner and has_no_written_elements(site, braces) and has_window(site, owner):
        yield from tell_failing_part(site, braces)
        return
    omitted = [each for each in exposed if is_omitted(each)]
    for element in exposed:
        if element not in omitted:
            yield cover_value(site, element, "element", catchable)
    elements = list(elements_of(braces))
    throwing = [each for each in elements if site.throws(each)] if catchable else []
    # A hook in a default member initializer covers the members before it.
    hooked = []
    for each in throwing if omitted else ():
        hook = (
            hook_default if each.kind == Kind.DEFAULT_INITIALIZER else hook_omitted if _follows_default(each) else None
        )
        if hook and (yield from hook(site, each)):
            hooked.append(each)
    omitted = [
        each
        for each in omitted
        if any(
            not (later in hooked and later.parent is each.parent)
            for later in throwing
            if elements.index(later) > elements.index(each) or (later is each and is_filler(each))
        )
    ]
    for each in throwing:
        if is_omitted(each) and can_be_partly_built(site.throws, each.spelled()):
            yield from tell_failing_part(site, each)
            omitted += [each] * (each not in omitted and each not in hooked)
    for above in {each.parent for each in omitted if each.parent} if catchable else ():
        yield from _spell_out(site, above, [each for each in omitted if each.parent is above])


def _follows_default(element: Node) -> bool:
    """Braces that leave out a member with a default cannot be given any later one."""
    earlier = takewhile(lambda each: each is not element, element.parent.children if element.parent else ())
    is_empty = is_omitted(element) and element.kind != Kind.DEFAULT_INITIALIZER
    return is_empty and any(each.kind == Kind.DEFAULT_INITIALIZER for each in earlier)


def _spell_out(site: Site, braces: Node, exposed: list[Node]) -> Outcomes:
    """Writes the elements that braces leave out, as far as the last one that needs an entry."""
    closer = site.places.spelled(braces.closer)
    omitted = [each for each in braces.children[: max(map(braces.children.index, exposed)) + 1] if is_omitted(each)]
    if is_filler(omitted[-1]):
        omitted += omitted[-1:] * (braces.type.length - len(braces.children))
    if braces.type.record and all(map(is_omitted, braces.children)):
        # Compilers warn of members that are left out, unless all are.
        omitted += takewhile(lambda each: each.kind != Kind.DEFAULT_INITIALIZER, braces.children[len(omitted) :])
    items = split(closer.partner, angles=True) if closer and closer.text == b"}" and closer.partner else None
    is_positional = items is not None and len([each for each in items if each]) == braces.children.index(omitted[0])
    elements: list[Form | str | None] = [_written(site, each, each in exposed) for each in omitted] if closer else []
    if closer and braces.type.is_array and is_filler(omitted[-1]) and omitted[-1] in exposed:
        elements[-1] = _written(site, omitted[-1], is_exposed=True, is_last=True)
    if (
        not closer
        or not is_positional
        or is_in_default_argument(braces)
        or None in elements
        or len(omitted) > _MOST_FILLERS
    ):
        yield Uncovered(
            codes.PARTLY_BUILT, braces, what="object", reason="the elements that are left out cannot be written for it"
        )
        return
    member = owner_of(braces)
    if member and member.kind == Kind.FIELD and is_all_implicit(braces):
        first = omitted.index(exposed[0])
        elements[first] = yield from hooked_form(site.workspace.program.field(member), elements[first] or "")
    if items and items[0] and items[0].first.text == b"." and braces.type.record:
        names = [field.name for field in braces.type.record.fields if field.name][len(list(filter(None, items))) :]
        elements = [form("designated", name=name, value=each) for name, each in zip(names, elements, strict=False)]
    needs_comma = not closer.preceded_by(b"{", b",")
    edit = site.before(closer, Role.SPLIT, "omitted_elements", elements=elements, needs_comma=needs_comma)
    yield Covered(
        edit, is_particular=True, otherwise=Uncovered(codes.INSTANCES_DIFFER, braces, what="object's elements")
    )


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
    value, array = form("omitted_value", type=type_name), element.parent
    if array is None or not array.type.is_array:
        return value
    return form("element", operand=value, completes=completed_length(array) if is_last else 0)
