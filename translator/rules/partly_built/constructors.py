"""A written constructor records which parts are built, in each initializer that may throw and in its body.

Job() : a(1), b(f()) { g(); }   ->   Job() : a(1), b(DETHROW_AFTER(a, f())) { DETHROW_CONSTRUCTOR; g(); }
"""

from ...analysis.classes import has_destructor, needs_destruction
from ...analysis.obligations import Construction, PartList
from ...analysis.parts import (
    Part,
    is_templated,
    is_variant,
    parts_at_risk,
    parts_of,
    progress_before,
)
from ...edits.model import Role
from ...frontend.declarations import Record
from ...frontend.functions import Definition, Initializer
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...frontend.types import Specification
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..keywords.specifications import barrier_of
from ..locals.declarators import at_entry
from ..locals.parameters import guard_parameters, owned_parameters
from ..site import BY_TREE, Site
from .failing_part import always_tells, hook_delegation, try_to_tell
from .initializers import hook_sites
from .markers import mark_parts
from .virtual_bases import reachable_parts


def delegation(site: Site, definition: Definition, record: Record) -> Initializer | None:
    """In a template Clang does not say which initializer delegates, but it is the only one and names no base."""
    initializers = definition.initializers
    only = initializers[0] if len(initializers) == 1 else None
    if only is None or only.is_delegation or only.base is None:
        return only if only and only.is_delegation else None
    return (
        only
        if only.base.unqualified.printed.partition("<")[0].rpartition("::")[2] == record.name
        and not _is_base(only, record)
        else None
    )


def _is_base(initializer: Initializer, record: Record) -> bool:
    return any(initializer.base and base.type.unqualified is initializer.base.unqualified for base in record.bases)


def cover_construction(construction: Construction, site: Site) -> Outcomes:
    definition, catchable = construction.definition, construction.is_catchable
    written_parameters = construction.written_parameters
    yield Covered()
    record = definition.function.owner
    if record is None:
        return
    body = definition.body.children[0] if definition.body.kind == Kind.TRY else definition.body
    call = delegation(site, definition, record)
    delegates = call is not None
    is_pattern = not site.is_instance and is_templated(definition)
    if (
        is_pattern
        and not delegates
        and any(each.base and not _is_base(each, record) for each in definition.initializers)
    ):
        return
    parts = [] if delegates else parts_of(definition, record)
    yield from _guard_body(site, definition, record, body, parts, delegates, catchable)
    if catchable:
        yield guard_parameters(
            site,
            body,
            definition.parameters,
            written_parameters,
            Role.EARLY_PARAMETERS if delegates else Role.PARAMETERS,
        )
        if call and always_tells(site, definition.function):
            yield from hook_delegation(site, definition, call)
        yield from _check_variant_members(site, definition, record)
        yield from _hold_parameters(site, definition, written_parameters)
        yield from _guard_initializers(site, definition, record, parts, is_pattern)
    yield from _enforce_noexcept(site, definition)


def _guard_body(
    site: Site, definition: Definition, record: Record, body: Node, parts: list[Part], delegates: bool, catchable: bool
) -> Outcomes:
    tells = always_tells(site, definition.function)
    has_parts = any(part.is_destroyed for part in parts) or (delegates and needs_destruction(record.type))
    has_work = catchable and (has_parts or tells) and site.throws(body)
    if has_work and has_parts:
        yield PartList(record)
    is_scaffolded = site.origin.has_scaffolding and not site.is_instance and has_destructor(record)
    if not has_work and (not is_scaffolded or definition.is_constexpr):
        return
    start = at_entry(
        site,
        body,
        Role.BODY,
        "delegating_constructor" if delegates else "constructor",
        has_work=has_work,
        rank=0 if has_work else -BY_TREE,
    )
    closer = site.places.spelled(body.closer)
    if start is None or closer is None:
        if has_work:
            yield site.without_text(definition, "a throw from this constructor will not destroy the object's parts")
        return
    yield Covered(start)
    if is_scaffolded:
        yield Covered(site.before(closer, Role.END_CONSTRUCTOR, "end_constructor"))


def _check_variant_members(site: Site, definition: Definition, record: Record) -> Outcomes:
    later_throws = site.throws(definition.body)
    for each in reversed(definition.initializers):
        is_at_risk = later_throws and each.is_written and is_variant(each, record)
        if is_at_risk and not each.value.is_dependent and needs_destruction(each.value.type):
            yield Uncovered(codes.VARIANT_MEMBER, definition)
        later_throws = later_throws or site.throws(each.value)


def _guard_initializers(
    site: Site, definition: Definition, record: Record, parts: list[Part], is_pattern: bool
) -> Outcomes:
    at_risk = parts_at_risk(parts, site.throws)
    if not is_pattern:
        at_risk = yield from reachable_parts(site, definition, parts, at_risk)
    tells = always_tells(site, definition.function)
    has_pack = len(record.bases) != len(record.pattern.bases) or any(
        "..." in base.name for base in record.pattern.bases
    )
    unhooked = []
    for part in parts:
        if part.initializer is None or not site.throws(part.initializer.value) or not (tells or part in at_risk):
            continue
        spans = [] if has_pack and not part.field else hook_sites(site, part.initializer, is_templated(definition))
        progress = progress_before(part, record)
        yield Covered(*(site.wrap(span, Role.BUILT, "built", **progress) for span in spans))
        if spans:
            yield PartList(record)
        elif part in at_risk:
            unhooked.append(part)
        elif not any(each.is_destroyed for each in parts[: parts.index(part)]):
            # No entry of this constructor is there yet to tell an array in another unit.
            is_told = yield from try_to_tell(site, part.initializer.value)
            unhooked += [part] * (not is_told)
    if unhooked and not is_pattern:
        yield from mark_parts(site, record, parts, unhooked, only_copies=False)


def _hold_parameters(site: Site, definition: Definition, written: tuple[Node, ...]) -> Outcomes:
    """Where there is no place for this, the callers guard the arguments. Those that see no definition always do."""
    throwing = [each for each in definition.initializers if site.throws(each.value)]
    if not throwing or not any(
        needs_destruction(each.type) and not each.type.is_array for each in definition.parameters
    ):
        return
    for initializer in throwing:
        spans = hook_sites(site, initializer, is_templated(definition))
        owned = owned_parameters(site, written, spans[0].first) if spans else None
        if owned and owned.names:
            yield Covered(
                *(site.wrap(span, Role.HOLDING, "holding", names=owned.names) for span in spans), *owned.naming
            )


def _enforce_noexcept(site: Site, definition: Definition) -> Outcomes:
    throwing = [each for each in definition.initializers if site.throws(each.value)]
    if not throwing or (site.is_instance and definition.function.specification is Specification.NONE):
        return
    barrier = yield from barrier_of(site, definition)
    for initializer in throwing if barrier else ():
        spans = hook_sites(site, initializer, is_templated(definition))
        if barrier and spans and definition.body.kind != Kind.TRY:
            yield Covered(*(barrier.around(site, span) for span in spans))
        elif not initializer.value.is_dependent and initializer.value.kind != Kind.PARENTHESISED_LIST:
            yield Uncovered(
                codes.NO_BARRIER,
                definition,
                what=f"the initialisation of {initializer.field.name if initializer.field else 'a base'}",
            )
