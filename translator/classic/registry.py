"""Which classes register themselves. It depends on a class's own definition alone, so that all units agree."""

from collections.abc import Hashable

from ..analysis.classes import ancestors, may_be_aggregate, needs_destruction, part_types, virtual_bases
from ..analysis.origins import Origin
from ..edits.model import Edit, Role
from ..frontend.declarations import Record
from ..frontend.types import Type
from ..lint.reach import Reach
from ..lint.written import is_automatic, is_sensitive
from ..rules.site import Site
from .dialects import dialect_of
from .naming import Outside, has_own_name, outside_of


def has_destructor_body(record: Record) -> bool:
    destructor = record.pattern.destructor
    if destructor is None or destructor.is_deleted or destructor.is_defaulted:
        return False
    definition = destructor.definition
    return definition is None or not definition.is_inline or bool(definition.body.children)


def has_constexpr_constructor(record: Record) -> bool:
    return any(
        each.definition and each.definition.is_constexpr and not each.is_defaulted
        for each in record.written_constructors
    )


class Registry:
    def __init__(self, site: Site, reach: Reach) -> None:
        self.site, self.reach, self.dialect = site, reach, dialect_of(site)
        self._written = set(reach.classes)
        self._registers: dict[Record, bool] = {}
        self._unwinds: dict[Record, bool] = {}

    def is_own(self, record: Record) -> bool:
        return self.site.workspace.origin_of(record.pattern) is Origin.TREE and not record.is_closure

    def outside(self, record: Record) -> Outside | None:
        is_local = record in self.reach.local or record not in self._written
        return None if is_local else outside_of(self.site, record)

    def is_hand_written(self, record: Record) -> bool:
        return is_automatic(self.site, record) or is_sensitive(self.site, record)

    def gains_registration(self, record: Record) -> bool:
        pattern = record.pattern
        if pattern not in self._registers:
            self._registers[pattern] = False
            self._registers[pattern] = self._can_register(pattern) and self._should_register(pattern)
        return self._registers[pattern]

    def _can_register(self, record: Record) -> bool:
        if (
            not self.is_own(record)
            or not has_own_name(self.site, record)
            or record.is_union
            or self.is_hand_written(record)
        ):
            return False
        body = self.site.places.class_body(record)
        if body is None or body.first.run.macro or has_constexpr_constructor(record):
            return False
        return self.dialect.uses_bases or self.outside(record) is not None

    def _should_register(self, record: Record) -> bool:
        if has_destructor_body(record):
            return True
        # These are left to their parts: a constructor would change one, and the other has no body for a macro.
        if may_be_aggregate(record) or (record.inherits_constructors and not record.written_constructors):
            return False
        # A template's bare parameter may be trivial, and then the instance must stay so.
        parts = (each.innermost for each in part_types(record))
        return any(needs_destruction(each) and (not each.is_unknown or "<" in each.printed) for each in parts)

    def inherits_registration(self, record: Record) -> bool:
        return any(map(self.gains_registration, ancestors(record)))

    def unwinds(self, type_: Type) -> bool:
        """Does a throw destroy all of a whole object of this type, if it is on the stack?"""
        record = type_.innermost.record
        if record is None or record.is_dependent or not needs_destruction(type_):
            return True
        if record not in self._unwinds:
            by_parts = not has_destructor_body(record) and not virtual_bases(record)
            registers = self.gains_registration(record) or self.is_hand_written(record)
            self._unwinds[record] = registers or (by_parts and all(map(self.unwinds, part_types(record))))
        return self._unwinds[record]

    def has_registrations(self, type_: Type) -> bool:
        """Does it, or any part of it, register itself?"""
        record = type_.innermost.record
        if record is None:
            return False
        registers = self.gains_registration(record) or self.is_hand_written(record)
        return registers or any(map(self.has_registrations, part_types(record)))

    def obstacle(self, kind: str, record: Record) -> Hashable:
        return "classic", kind, self.site.workspace.program.spelled_at(record.pattern.place)

    def at_end(self, record: Record, role: Role, template: str, subject: str, rank: int = 0, **values: object) -> Edit:
        body = self.site.places.class_body(record)
        assert body
        return self.site.before(body.last, role, template, subject, rank, **values)

    def in_bases(self, record: Record, role: Role, template: str, rank: int = 0, **values: object) -> Edit:
        body = self.site.places.class_body(record)
        assert body and body.first.previous
        return self.site.after(body.first.previous, role, template, "", rank, **values)

    def after(self, outside: Outside, template: str, subject: str, rank: int = 0, **values: object) -> Edit:
        """A definition is inline if any unit reads it from a header."""
        is_inline = outside.semicolon.run.source.path != self.site.workspace.program.path
        subject, rank = f"{outside.name} {subject}", 2 * rank + is_inline
        return self.site.after(
            outside.semicolon, Role.GENERATED, template, subject, rank, outside=outside, is_inline=is_inline, **values
        )
