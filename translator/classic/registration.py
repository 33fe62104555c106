"""The scaffolding by which a class's objects register themselves."""

from ..analysis.classes import ancestors, base_records, virtual_bases
from ..edits.model import Edit, Role
from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.kinds import Kind
from ..lint.functions import own_returns
from ..lint.written import block_of, braces_of, has_written_body
from ..plan.model import Uncovered
from . import codes
from .registry import Registry
from .special_members import SpecialMembers
from .uses import Uses


def register_classes(registry: Registry, uses: Uses) -> None:
    site, reach = registry.site, registry.reach
    shared = {root for record in (*reach.classes, *reach.objects) for root in _roots_that_meet(registry, record)}
    for record in filter(registry.gains_registration, reach.classes):
        obstacle = registry.obstacle("registration", record)
        if None in uses.braced.get(record, ()) or (record in uses.bound and not registry.dialect.uses_bases):
            site.workspace.findings.tally.note(obstacle, "objection")
        reason = "the program takes it for an aggregate in a way that rules out the scaffolding"
        name = site.places.name(record) or record
        refused = Uncovered(codes.CANNOT_REGISTER, name, objects=f"objects of {record.name}", reason=reason)
        site.add(*_declaration(registry, record, record in shared), obstacles=(obstacle,), otherwise=refused)
        counts = {count for count in uses.braced.get(record, ()) if count is not None}
        for edits in SpecialMembers(registry, record).edits(counts):
            site.add(*edits, obstacles=(obstacle,))
    for definition in reach.definitions:
        function, owner = definition.function, definition.function.owner
        is_special = function.kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR) and function.pattern is function
        if is_special and owner and registry.gains_registration(owner) and has_written_body(site, function):
            _mark_body(registry, definition, owner)
    for record, query in uses.queries:
        if registry.has_registrations(record.type) or registry.gains_registration(record):
            site.report(codes.CHANGED_CLASS, query, name=record.name, query=query.text.decode())


def is_root(registry: Registry, record: Record) -> bool:
    """Is it the class of its hierarchy that derives from the dialect's base?"""
    return registry.gains_registration(record) and not registry.inherits_registration(record)


def _roots_that_meet(registry: Registry, record: Record) -> list[Record]:
    """The roots of a class that would otherwise have the dialect's base twice."""

    def own_roots(each: Record) -> list[Record]:
        if is_root(registry, each.pattern):
            return [each.pattern]
        bases = (base.type.record for base in each.bases if not base.is_virtual)
        return [root for base in filter(None, bases) for root in own_roots(base)]

    if not registry.dialect.uses_bases or not any(
        len(list(base_records(each))) > 1 for each in (record, *ancestors(record))
    ):
        return []
    roots = [root for each in (record, *virtual_bases(record)) for root in own_roots(each)]
    return roots if len(roots) > 1 else []


def _declaration(registry: Registry, record: Record, is_shared: bool) -> list[Edit]:
    if registry.dialect.uses_bases:
        if not is_root(registry, record):
            return []
        is_first = not record.bases
        return [
            registry.in_bases(
                record, Role.REGISTER, "classic_auto_base", is_shared, is_virtual=is_shared, is_first=is_first
            )
        ]
    outside = registry.outside(record)
    assert outside
    return [
        registry.at_end(record, Role.MEMBERS, "classic_declare_auto", "", name=record.name),
        registry.after(outside, "classic_define_auto", "auto", name=record.name),
    ]


def _mark_body(registry: Registry, definition: Definition, record: Record) -> None:
    site, block = registry.site, block_of(definition)
    braces = braces_of(site, block)
    is_constructor = definition.function.kind == Kind.CONSTRUCTOR
    if braces is None:
        objects = f"objects of {record.name}"
        site.report(codes.CANNOT_REGISTER, definition, objects=objects, reason="macros hide this function's braces")
    elif not is_constructor:
        site.add(site.after(braces.first, Role.START_DESTRUCTOR, "start_destructor"))
    elif registry.dialect.uses_bases:
        site.add(site.after(braces.first, Role.BODY, "constructor", has_work=True))
    else:
        site.add(site.before(braces.last, Role.END_CONSTRUCTOR, "end_constructor"))
        for statement in own_returns(block):
            span = site.places.statement(statement)
            # A macro's return may serve other functions too.
            if span is None or span.first.text != b"return" or span.first.run is not braces.first.run:
                objects = "the object that this return finishes"
                site.report(codes.CANNOT_REGISTER, statement, objects=objects, reason="it comes from a macro")
            else:
                needs_block = not span.first.preceded_by(b";", b"{", b"}")
                site.add(site.wrap(span, Role.END_CONSTRUCTOR, "classic_return", needs_block=needs_block))
