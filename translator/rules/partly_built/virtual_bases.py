"""While its bases are built, a class with virtual bases is given markers by which a throw can find those.

struct S : virtual V, A {};   ->   struct S : virtual V, A, DETHROW_MARK((S), virtual_bases, 2, V, A) { ... };
"""

from collections import Counter
from collections.abc import Generator

from ...analysis.classes import ancestors, may_be_nearly_empty, virtual_bases
from ...analysis.elements import has_temporaries
from ...analysis.obligations import (
    VirtualBases,
)
from ...analysis.parts import Part, builder, is_partial, runs_no_code_between_parts
from ...frontend.declarations import Base, Record
from ...frontend.functions import Definition
from ...frontend.kinds import CONSTRUCTS, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcome, Outcomes, Uncovered, Use
from .. import codes
from ..site import Site
from .failing_part import tell_failing_part
from .markers import inherited_names, mark_parts, mark_virtual_bases, namesake_subject


def reachable_parts(
    site: Site, definition: Definition, parts: list[Part], at_risk: list[Part]
) -> Generator[Outcome, None, list[Part]]:
    """Until all its bases are built, an object finds a virtual base only through one that is built, or has thrown."""
    kept = []
    for part in at_risk:
        assert part.initializer
        earlier = parts[: parts.index(part)]
        if part.base_index is None and not part.is_virtual:
            kept.append(part)
            continue
        made = builder(part.initializer.value)
        bases = [each for each in earlier if not each.is_virtual]
        yield from _find_lost_bases(site, definition, part, earlier)
        if (
            any(each.is_destroyed for each in bases)
            or (not part.is_virtual and (_has_handlers(made) or has_temporaries(made)))
            or (not earlier and not part.is_virtual)
            or not any(e.is_destroyed for e in earlier)
        ):
            kept.append(part)
        if is_partial(part, site.throws) and (part.is_virtual or part not in kept):
            reason = "an aggregate that is a virtual base, or follows one, has nothing to watch it"
            yield Uncovered(codes.PARTLY_BUILT, definition, what="object's base", reason=reason)
    yield from _save_vptrs(site, definition, parts, kept)
    for part in kept:
        if part.initializer and is_partial(part, site.throws) and not runs_no_code_between_parts(definition.function):
            yield from tell_failing_part(site, part.initializer.value)
    return kept


def _find_lost_bases(site: Site, definition: Definition, part: Part, earlier: list[Part]) -> Outcomes:
    """Sees to the virtual bases that no base leads to, if this one cannot be initialised."""
    assert part.initializer
    record, thrower, made = definition.function.owner, part.type.record, builder(part.initializer.value)
    built = [each.type.record for each in earlier if each.is_virtual and each.is_destroyed and each.type.record]
    leading = [each.type.record for each in earlier if not each.is_virtual and each.type.record]
    lost = [each for each in built if not any(each in virtual_bases(base) for base in leading)]
    if not (record and thrower and lost):
        return
    is_in_tree = site.workspace.origin_of(record).has_scaffolding
    has_started = _throws_only_once_started(site, made)
    # A base that has bases of its own to build may not have a vptr yet either.
    if has_started and (not is_in_tree or all(base.is_virtual for base in thrower.bases)):
        lost = [each for each in lost if each not in virtual_bases(thrower)]
    if not lost:
        return
    problem = f"if {part.type.printed} cannot be initialised, the virtual base {lost[0].type.printed} is lost"
    warning = Uncovered(codes.VIRTUAL_BASE, definition, problem=problem)
    holdings = [_virtual_parts(base) for base in record.bases]
    count = next(index for index, each in enumerate(holdings) if thrower in each) if part.is_virtual else len(holdings)
    found = {base for each in holdings[:count] for base in each}
    can_mark = is_in_tree and found.issuperset(lost) and _can_find(record)
    if not (can_mark and (yield from mark_virtual_bases(site, record, count, warning))):
        yield warning


def _throws_only_once_started(site: Site, made: Node) -> bool:
    """Until its arguments are made, and those that it delegates with, an object has no vptr."""
    function = made.function if made.kind in CONSTRUCTS else None
    if made.kind not in CONSTRUCTS or any(map(site.throws, made.children)):
        return False
    if function is None or function.owner is None:
        return True
    if function.definition is None:
        others = (each for each in function.owner.written_constructors if each is not function)
        return not site.workspace.origin_of(function).has_scaffolding or all(each.is_defaulted for each in others)
    delegations = (builder(each.value) for each in function.definition.initializers if each.is_delegation)
    return all(_throws_only_once_started(site, each) for each in delegations)


def _virtual_parts(base: Base) -> frozenset[Record]:
    record = base.type.record
    return virtual_bases(record) | ({record} if base.is_virtual else set()) if record else frozenset()


def _can_find(record: Record) -> bool:
    """Each virtual base must be the only one of its class, and keep the vptr that its constructor gave it."""
    plain = {base.type.record for each in (record, *ancestors(record)) for base in each.bases if not base.is_virtual}
    inner = (base for each in virtual_bases(record) for base in virtual_bases(each))
    return plain.isdisjoint(virtual_bases(record)) and not any(map(may_be_nearly_empty, inner))


def note_namesakes(derived: VirtualBases, site: Site) -> Outcomes:
    """A marker knows its own class's constructors by their name, which Clang also gives to those that are inherited."""
    record = derived.record
    yield Covered()
    for base in ancestors(record):
        if record.name in (base.name, *inherited_names(base)) or record.inherits_constructors:
            yield Use(namesake_subject(site, base))
            if any(each.type.printed.startswith("dethrow::EmptyVirtualBase") for each in base.bases):
                problem = f"a throw may destroy the virtual bases of {base.name} at the wrong place in this class"
                yield Uncovered(codes.VIRTUAL_BASE, record, problem=problem)


def _save_vptrs(site: Site, definition: Definition, parts: list[Part], at_risk: list[Part]) -> Outcomes:
    """A marker after each base keeps its vptr. A later base overwrites that if they share a dataless virtual base."""
    record = definition.function.owner
    last = max((each.base_index or 0 for each in at_risk if not each.is_virtual), default=0)
    heirs = {
        each.base_index: virtual_bases(each.type.record)
        for each in parts
        if each.base_index is not None and each.base_index <= last and not each.is_virtual and each.type.record
    }
    uses = Counter(base for bases in heirs.values() for base in bases)
    if record and any(count > 1 and may_be_nearly_empty(base) for base, count in uses.items()):
        following = [
            each for each in parts if each.base_index and each.base_index <= last and heirs.get(each.base_index - 1)
        ]
        yield from mark_parts(site, record, parts, following, only_copies=False)


def _has_handlers(construction: Node) -> bool:
    """A base's handlers run before the virtual bases are destroyed, if an entry says that it is only a base."""
    function = construction.function if construction.kind in CONSTRUCTS else None
    definition = function.definition if function and function.owner and virtual_bases(function.owner) else None
    if definition is None:
        return False
    bases = (builder(each.value) for each in definition.initializers if each.base)
    return definition.body.kind == Kind.TRY or any(map(_has_handlers, bases))
