"""In the braces of an array or aggregate, an element gets an entry if a later one may throw.

Pair pair{make(), make()};   ->   Pair pair{DETHROW_VALUE(make()), make()};
"""

from itertools import takewhile

from ...analysis.classes import is_empty, may_lend_padding, needs_destruction
from ...analysis.elements import (
    can_be_partly_built,
    elements_of,
    exposed_elements,
    is_filler,
    is_omitted,
    is_transparent,
)
from ...analysis.lifetimes import owner_of, temporaries_in
from ...analysis.obligations import Elements
from ...analysis.parts import builder
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered, as_votes
from .. import codes
from ..locals.variables import has_no_written_elements
from ..site import Site
from ..unnamed.values import cover_value
from .designators import add_equals_signs
from .failing_part import hook_default, hook_omitted, tell_failing_part
from .implicit_calls import has_window
from .omitted_elements import spell_out, unwritable_fillers, watch_fillers, written_braces


def cover_elements(partly_built: Elements, site: Site) -> Outcomes:
    braces, catchable = partly_built.node, partly_built.is_catchable
    yield Covered()
    yield from add_equals_signs(site, braces)
    if site.is_instance:
        yield from as_votes(_cover_unexposed(site, braces))
    if not can_be_partly_built(site.throws, braces):
        return
    exposed, owner = exposed_elements(site.throws, braces), owner_of(braces)
    if owner and has_no_written_elements(site, braces) and has_window(site, owner):
        yield from tell_failing_part(site, braces)
        return
    if catchable and exposed and is_filler(exposed[-1]) and (fillers := unwritable_fillers(braces, owner)) is not None:
        yield from watch_fillers(site, braces, exposed, fillers)
        return
    omitted = [each for each in exposed if is_omitted(each) and not _would_be_copied(site, each)]
    for element in exposed:
        if _would_be_copied(site, element):
            reason = "the compiler would copy a base that had an entry"
            yield Uncovered(codes.PARTLY_BUILT, element, what="object", reason=reason) if catchable else Covered()
            continue
        if element not in omitted:
            yield cover_value(site, element, "element", catchable)
        if catchable and element.kind == Kind.CONSTRUCT and element.copies_into_base:
            reason = "the compiler may copy this base into place, and the copy has no entry"
            yield Uncovered(codes.PARTLY_BUILT, element, what="object", reason=reason)
    elements = list(elements_of(braces))
    throwing = [each for each in elements if site.throws(each)] if catchable else []
    for each in elements[: elements.index(throwing[-1])] if throwing else ():
        if _is_interleaved_by_gcc(site, each):
            reason = "GCC destroys it between the elements of a member's default"
            yield Uncovered(codes.UNOWNED_VALUE, braces, what="object's temporary", reason=reason)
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
    hosts = {each: written_braces(each) for each in omitted} if catchable else {}
    for host in dict.fromkeys(hosts.values()):
        yield from spell_out(site, host, [each for each in hosts if hosts[each] is host])


def _would_be_copied(site: Site, element: Node) -> bool:
    """Only GCC ever builds a function's result in place as a base."""
    is_clang = site.workspace.program.defines(b"__clang__")
    return element.initialises_base and (is_clang or may_lend_padding(element.type))


def _is_interleaved_by_gcc(site: Site, element: Node) -> bool:
    """A later member's entry destroys the finished default as one object."""
    made = builder(element)
    if (
        element.kind != Kind.DEFAULT_INITIALIZER
        or not is_transparent(made)
        or site.workspace.program.defines(b"__clang__")
    ):
        return False
    later = (each for part in made.children[1:] for each in temporaries_in(part))
    return any(needs_destruction(each.type) and not is_empty(each.type) for each in later)


def _cover_unexposed(site: Site, braces: Node) -> Outcomes:
    """In another instance a later element may throw."""
    exposed = set(exposed_elements(site.throws, braces))
    for element in elements_of(braces):
        if element in exposed or not element.is_prvalue or not needs_destruction(element.type):
            continue
        if _would_be_copied(site, element):
            continue
        if not is_omitted(element):
            yield cover_value(site, element, "element", is_needed=False)
        elif is_filler(element):
            yield from spell_out(site, written_braces(element), [element])


def _follows_default(element: Node) -> bool:
    """Braces that leave out a member with a default cannot be given any later one."""
    earlier = takewhile(lambda each: each is not element, element.parent.children if element.parent else ())
    is_empty = is_omitted(element) and element.kind != Kind.DEFAULT_INITIALIZER
    return is_empty and any(each.kind == Kind.DEFAULT_INITIALIZER for each in earlier)
