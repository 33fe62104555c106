"""What the constructors of a class with virtual bases need while its bases are built."""

from collections import Counter

from ..analysis.classes import may_be_nearly_empty, virtual_bases
from ..analysis.parts import Part, builder, is_partial, runs_no_code_between_parts
from ..frontend.declarations import Definition
from ..frontend.kinds import CONSTRUCTS, Kind
from ..frontend.nodes import Node
from . import codes
from .markers import mark_parts
from .signals import check_signals
from .site import Site
from .values import has_loud_temporaries


def reachable_parts(site: Site, definition: Definition, parts: list[Part], at_risk: list[Part]) -> list[Part]:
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
        through = [*bases, part] if made.kind in CONSTRUCTS and not any(map(site.throws, made.children)) else bases
        reachable = {base for each in through if each.type.record for base in virtual_bases(each.type.record)}
        lost = [each for each in earlier if each.is_virtual and each.is_destroyed and each.type.record not in reachable]
        if lost:
            problem = f"if {part.type.printed} cannot be initialised, the virtual base {lost[0].type.printed} is lost"
            site.report(codes.VIRTUAL_BASE, definition, problem=problem)
        if (
            any(each.is_destroyed for each in bases)
            or (not part.is_virtual and (_has_handlers(made) or has_loud_temporaries(made)))
            or (not earlier and not part.is_virtual)
            or not any(e.is_destroyed for e in earlier)
        ):
            kept.append(part)
    _save_vptrs(site, definition, parts, kept)
    for part in kept:
        if part.initializer and is_partial(part, site.throws) and not runs_no_code_between_parts(definition.function):
            check_signals(site, part.initializer.value)
    return kept


def _save_vptrs(site: Site, definition: Definition, parts: list[Part], at_risk: list[Part]) -> None:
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
        mark_parts(site, record, parts, following, only_copies=False)


def _has_handlers(construction: Node) -> bool:
    """A base's handlers run before the virtual bases are destroyed, if an entry says that it is only a base."""
    function = construction.function if construction.kind in CONSTRUCTS else None
    definition = function.definition if function and function.owner and virtual_bases(function.owner) else None
    if definition is None:
        return False
    bases = (builder(each.value) for each in definition.initializers if each.base)
    return definition.body.kind == Kind.TRY or any(map(_has_handlers, bases))
