"""What braces and calls are made of: their elements and by-value arguments, and which of those a throw can strand."""

from collections.abc import Iterator
from functools import cache

from ...analysis.classes import is_quiet, needs_destruction
from ...analysis.throws import evaluated
from ...frontend.kinds import AGGREGATES, CALLS, Kind
from ...frontend.nodes import Node
from ..site import Site
from ..unnamed.prvalues import user_of


def by_value_arguments(call: Node) -> list[Node]:
    if call.kind not in CALLS or call.is_elided:
        return []
    return [each for each in call.arguments if each.is_prvalue and each.is_expression and needs_destruction(each.type)]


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
    return is_written and (has_default or (around.type.is_array and has_loud_temporaries(around)))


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
    return not (above and above.kind in AGGREGATES and (is_transparent(braces) or is_omitted(braces)))


def exposed_elements(site: Site, braces: Node) -> list[Node]:
    """Those that are finished, and have something to destroy, while a later one may throw."""
    elements = list(elements_of(braces))
    last = max((index for index, each in enumerate(elements) if site.throws(each)), default=-1)
    exposed = [each for each in elements[:last] if each.is_prvalue and needs_destruction(each.type)] if last > 0 else []
    filler = (
        elements[last] if last >= 0 and is_filler(elements[last]) and needs_destruction(elements[last].type) else None
    )
    return [*exposed, filler] if filler else exposed


def can_be_partly_built(site: Site, node: Node) -> bool:
    if node.kind not in AGGREGATES:
        return False
    omitted = (each.spelled() for each in elements_of(node) if is_omitted(each))
    return bool(exposed_elements(site, node)) or any(can_be_partly_built(site, each) for each in omitted)


def may_hold_lambda(site: Site, node: Node) -> bool:
    """As it is written, or once it is translated where other uses of the text decide which edits it gets."""
    nodes = list(node.walk())
    if any(each.kind in (Kind.LAMBDA, Kind.STATEMENT_EXPRESSION) for each in nodes):
        return True
    is_extended = node.kind == Kind.MATERIALIZE and node.is_extended
    if not site.is_instance and not site.places.is_in_macro(node) and not is_extended:
        return False
    return any(by_value_arguments(each) or (each.kind in AGGREGATES and exposed_elements(site, each)) for each in nodes)


def is_filler(element: Node) -> bool:
    above = element.parent
    return bool(above and above.kind == Kind.BRACES and above.extra and above.extra[0] is element)


def is_omitted(element: Node) -> bool:
    """The compiler gives what braces leave out no place, or that of a closing brace."""
    closers = (each.closer for each in element.ancestors() if each.kind in AGGREGATES)
    return is_filler(element) or element.kind == Kind.DEFAULT_INITIALIZER or element.start in (0, *closers)


def completed_length(array: Node) -> int:
    """The length of an array that is a member, which Clang destroys as one object once it is whole; or else 0."""
    whole = _around(array)
    return array.type.length if whole and whole.kind in AGGREGATES and whole.type.record else 0


@cache
def has_loud_temporaries(braces: Node) -> bool:
    made = (
        each
        for node in evaluated(braces)
        for each in ([node] if node.kind == Kind.MATERIALIZE and not _is_elided(node) else by_value_arguments(node))
    )
    defaults = (each.default.initializer for each in evaluated(braces) if each.kind == Kind.DEFAULT_ARGUMENT)
    is_loud = any(needs_destruction(each.type) and not is_quiet(each.type) for each in made)
    return is_loud or any(has_loud_temporaries(each) for each in defaults if each)


def _is_elided(temporary: Node) -> bool:
    user = user_of(temporary)
    return user is not None and user.is_elided


def is_list_array(braces: Node) -> bool:
    """Is it the array behind an initializer list that ends with its full-expression?"""
    holder = _around(braces)
    user = user_of(holder) if holder and holder.kind == Kind.MATERIALIZE else None
    return bool(holder and user and user.kind == Kind.INITIALIZER_LIST and not holder.is_extended)
