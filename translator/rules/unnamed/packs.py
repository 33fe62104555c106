"""One instance compiles the pattern of a pack expansion many times, and an edit of it must suit each.

call(forward<A>(a)...)   ->   call(DETHROW_COPY(forward<A>(a))...)   // Only if it copies them all.
"""

from ...analysis.lifetimes import user_of
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ..site import Site
from .prvalues import Making, Prvalue, prvalue


def differs_within_pack(site: Site, made: Node) -> bool:
    """`made` is an argument or an element, or the temporary that one is bound to."""
    user = user_of(made) if site.is_instance else None
    own = _value(site, made) if user else None
    if user is None or own is None or not own.written.start:
        return False
    identity = site.places.identity(own.written)
    others = (each for each in user.children if each.start == made.start and each not in (made, *made.ancestors()))
    pairs = ((each, _value(site, each)) for each in others)
    return any(
        not _is_alike(made, own, other, value)
        for other, value in pairs
        if site.places.identity(value.written) == identity
    )


def _value(site: Site, node: Node) -> Prvalue:
    while node.kind in (Kind.IMPLICIT_CAST, Kind.MATERIALIZE) and not (node.is_prvalue and node.type.record):
        node = node.children[0]
    return prvalue(site, node)


def _is_alike(made: Node, own: Prvalue, other: Node, value: Prvalue) -> bool:
    is_same_type = other.type.unqualified is made.type.unqualified
    if other.is_prvalue != made.is_prvalue:
        return False
    if other.type.record is None:
        # A number or a pointer that is passed as it is does not mind being copied or returned.
        operand = value.written.spelled()
        is_plain = operand.type.unqualified is other.type.unqualified and not operand.is_bit_field
        return is_plain and (own.making is Making.COPIED or (own.making is Making.WRITTEN and operand.is_prvalue))
    is_made = value.node.is_prvalue and value.making is own.making
    return is_made and (own.making is not Making.CONVERTED or is_same_type)
