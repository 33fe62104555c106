"""The elements of braces, and which of them a throw can strand."""

from collections.abc import Iterator
from functools import cache

from ..frontend.kinds import AGGREGATES, Kind
from ..frontend.nodes import Node
from .classes import needs_destruction
from .lifetimes import destroys_temporaries, user_of
from .throws import Throws


def is_transparent(node: Node) -> bool:
    """Are these braces no more than their elements, as far as destruction goes?"""
    record = node.type.record
    destructor = record.destructor if record else None
    return node.kind in AGGREGATES and (destructor is None or destructor.is_defaulted) and not _is_placed_whole(node)


def _is_placed_whole(braces: Node) -> bool:
    around, children = _around(braces), braces.children
    if not (around and around.kind in AGGREGATES and braces.type.record and children):
        return False
    is_written = braces.start != children[0].start
    # No entry can be written for a default. An array's finished element outlives the temporaries of its braces.
    has_default = any(each.kind == Kind.DEFAULT_INITIALIZER for each in children)
    is_ordered = has_temporaries(around) if around.type.is_array else _is_destroyed_before_its_temporaries(braces)
    return is_written and (has_default or is_ordered)


def _is_destroyed_before_its_temporaries(braces: Node) -> bool:
    """Clang does that with a member that is whole. For GCC its elements stay among them."""
    return braces.program.defines(b"__clang__") and has_temporaries(braces)


def _around(braces: Node) -> Node | None:
    return next((each for each in braces.ancestors() if each.kind not in (Kind.BIND, Kind.IMPLICIT_CAST)), None)


def elements_of(braces: Node) -> Iterator[Node]:
    for child in braces.children:
        if is_transparent(child.spelled()) and not is_omitted(child):
            yield from elements_of(child.spelled())
        else:
            yield child


def is_outermost(braces: Node) -> bool:
    above = _around(braces)
    is_part = above is not None and above.kind in AGGREGATES and not is_list_array(above)
    return not (is_part and (is_transparent(braces) or is_omitted(braces)))


def exposed_elements(throws: Throws, braces: Node) -> list[Node]:
    """Those that are finished, and have something to destroy, while a later one may throw."""
    elements = list(elements_of(braces))
    last = max((index for index, each in enumerate(elements) if throws(each)), default=-1)
    exposed = [each for each in elements[:last] if each.is_prvalue and needs_destruction(each.type)] if last > 0 else []
    filler = (
        elements[last] if last >= 0 and is_filler(elements[last]) and needs_destruction(elements[last].type) else None
    )
    return [*exposed, filler] if filler else exposed


def can_be_partly_built(throws: Throws, node: Node) -> bool:
    if node.kind not in AGGREGATES:
        return False
    omitted = (each.spelled() for each in elements_of(node) if is_omitted(each))
    return bool(exposed_elements(throws, node)) or any(can_be_partly_built(throws, each) for each in omitted)


def is_filler(element: Node) -> bool:
    above = element.parent
    return bool(above and above.kind == Kind.BRACES and above.extra and above.extra[0] is element)


def is_omitted(element: Node) -> bool:
    """The compiler gives what braces leave out no place, or that of a closing bracket."""
    if is_filler(element) or element.kind == Kind.DEFAULT_INITIALIZER or not element.start:
        return True
    closers = (each.closer for each in element.ancestors() if each.kind in AGGREGATES)
    return element.start in closers and element.program.byte_at(element.start) in (b"}", b")")


def is_all_implicit(node: Node) -> bool:
    """Is it a pair of empty braces, or what stands for one?"""
    return node.kind == Kind.BRACES and all(map(is_omitted, node.children))


def completed_length(array: Node) -> int:
    """The length of an array that is a member, which Clang destroys as one object once it is whole; or else 0."""
    whole = _around(array)
    return array.type.length if whole and whole.kind in AGGREGATES and whole.type.record else 0


@cache
def has_temporaries(braces: Node) -> bool:
    """Then its finished elements must be destroyed at their own place among them. Each element asks."""
    return destroys_temporaries(braces)


def is_list_array(braces: Node) -> bool:
    """Is it the array behind an initializer list that ends with its full-expression?"""
    holder = _around(braces)
    user = user_of(holder) if holder and holder.kind == Kind.MATERIALIZE else None
    return bool(holder and user and user.kind == Kind.INITIALIZER_LIST and not holder.is_extended)
