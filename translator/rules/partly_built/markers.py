"""Markers: empty members and bases that run code between the parts of a class, in any of its constructors.

struct Job { R a; R b; Job() {} };   ->   struct Job { R a; DETHROW_MARK(Job, a) R b; DETHROW_MARK(Job, end, ...) ...
"""

from typing import Any

from ...analysis.classes import (
    ancestors,
    listed_members,
    may_be_aggregate,
    needs_destruction,
    part_types,
    virtual_bases,
)
from ...analysis.obligations import Bindings, PartList, PartsDestruction
from ...analysis.origins import Origin
from ...analysis.parts import Part, is_partial
from ...edits.model import Edit, Form, Role, form
from ...frontend.declarations import Field, Record
from ...frontend.types import Type
from ...plan.model import Attempt, Covered, Outcomes, Premise, Uncovered, Use
from ...syntax.grammar import closing_angle
from ...syntax.tokens import Span, Token
from .. import codes
from ..classes.bases import base_names, base_specifiers
from ..classes.description import at_end
from ..locals.declarators import end_of_declarator, hides_more_than_type, split_at, type_specifiers
from ..site import Site
from .closures import mark_captures


class _CannotMark(Exception):
    pass


def bindings_subject(site: Site, record: Record) -> tuple[str, tuple[str, int]]:
    """Structured bindings count a class's members, and would count its markers."""
    return "bindings", site.workspace.program.spelled_at(record.pattern.place)


def braces_subject(site: Site, record: Record) -> tuple[str, tuple[str, int]]:
    """Braces give values to an aggregate's members in order, and would give one to a marker."""
    return "braces", site.workspace.program.spelled_at(record.pattern.place)


def mark_last_part(site: Site, record: Record) -> list[Edit] | None:
    """A marker that is destroyed after all the other parts."""
    pattern = record.pattern
    if virtual_bases(record):
        return None
    try:
        return _Marking(site.of(pattern), pattern, allows_aggregate=True).first(record)
    except _CannotMark:
        return None


def note_bindings(bindings: Bindings, site: Site) -> Outcomes:
    record = bindings.node.type.pointee.record
    # A tuple-like class is taken apart by get<I>(), whatever its members.
    if record and not bindings.node.holding_variables:
        yield from (Use(bindings_subject(site, each)) for each in (record, *ancestors(record)))
    yield Covered()


def mark_parts(site: Site, record: Record, parts: list[Part], at_risk: list[Part], only_copies: bool) -> Outcomes:
    pattern = record.pattern
    home = site.of(pattern)
    if record.is_closure:
        aggregates = [each.field for each in at_risk if each.field and is_partial(each, site.throws)]
        yield mark_captures(home, record, aggregates)
        return
    try:
        marking = _Marking(home, pattern)
        edits = [edit for part in at_risk for edit in marking.before(part, parts[: parts.index(part)], only_copies)]
        edits += [*marking.end(), *marking.density()]
    except _CannotMark:
        yield Uncovered(codes.PARTLY_BUILT, pattern, what="class", reason="no code can be put between its members")
        return
    yield PartList(record)
    bound = Uncovered(codes.PARTLY_BUILT, pattern, what="class", reason="structured bindings forbid more members")
    yield Covered(*edits, premises=(Premise(bindings_subject(site, record)),), otherwise=bound)


def namesake_subject(site: Site, record: Record) -> tuple[str, tuple[str, int]]:
    """A derived class's constructor may go by the name of this one."""
    return "namesake", site.workspace.program.spelled_at(record.pattern.place)


def inherited_names(record: Record) -> list[str]:
    """Clang gives an inherited constructor the name of the class that declares it."""
    return sorted({each.name for each in ancestors(record) if each.is_named}) if record.inherits_constructors else []


def mark_virtual_bases(site: Site, record: Record, count: int, otherwise: Uncovered) -> Attempt:
    """Puts a marker after the first `count` bases, by which the virtual ones among and within them can be found."""
    home = site.of(record.pattern)
    try:
        marking = _Marking(home, record.pattern)
        edits = [*marking.after_virtual_bases(count, inherited_names(record)), *marking.end()]
    except _CannotMark:
        return False
    yield PartList(record)
    yield Covered(*edits, premises=(Premise(namesake_subject(site, record)),), otherwise=otherwise)
    return True


def cover_parts_destruction(destruction: PartsDestruction, site: Site) -> Outcomes:
    """When a part's destructor throws, the parts before it must still be destroyed."""
    record = destruction.record
    yield Covered()
    parts = [each for each in part_types(record) if needs_destruction(each)]
    throwing = [(index, each) for index, each in enumerate(parts) if site.throws.destructor(each)]
    pattern = record.pattern
    # In converted source the runtime's own wrappers hold arrays, which have guards of their own.
    if not throwing or site.workspace.origin_of(pattern) is Origin.RUNTIME:
        return
    home = site.of(pattern)
    if not site.throws.destructor(record.type):
        yield Uncovered(codes.NO_BARRIER, pattern, what="the destructor of a member or base")
        return
    members = [field for field in record.fields if needs_destruction(field.type) and not field.is_anonymous]
    first_member = len(parts) - len(members)
    at_risk = [
        (index, each) for index, each in throwing if index > 0 or each.is_array or _precedes_virtual_base(record, each)
    ]
    lost = Uncovered(codes.THROWING_DESTRUCTOR, pattern, consequence="the class's other parts are not destroyed")
    bases = [index for index, base in enumerate(record.bases) if needs_destruction(base.type)]
    has_plain_bases = not virtual_bases(record) and len(record.bases) == len(pattern.bases)
    edits = []
    try:
        for index, part in at_risk:
            if part.is_array or (index < first_member and not has_plain_bases):
                raise _CannotMark
            marking = _Marking(home, pattern)
            is_base = index < first_member
            edits += (
                marking.around_base(bases[index]) if is_base else marking.around(members[index - first_member].name)
            )
    except _CannotMark:
        yield lost
        return
    if edits:
        yield PartList(record)
        yield Covered(*edits, premises=(Premise(bindings_subject(site, record)),), otherwise=lost)


def _precedes_virtual_base(record: Record, base: Type) -> bool:
    """A virtual base is destroyed after the first base too, wherever it is declared."""
    own = (base.record, *virtual_bases(base.record)) if base.record else ()
    is_virtual = base.record in virtual_bases(record)
    return not is_virtual and any(each not in own and needs_destruction(each.type) for each in virtual_bases(record))


class _Marking:
    def __init__(self, site: Site, pattern: Record, allows_aggregate: bool = False) -> None:
        self._site, self._pattern = site, pattern
        self._fields = {field.name: field for field in pattern.fields}
        bases = base_names(site, pattern)
        if bases is None or not pattern.is_named or (may_be_aggregate(pattern) and not allows_aggregate):
            raise _CannotMark
        self._bases = bases

    def before(self, part: Part, earlier: list[Part], only_copies: bool) -> list[Edit]:
        """The markers that say how far construction has come when this part starts."""
        if part.base_index is not None or part.is_virtual:
            return [self._between_bases(part)]
        edits = []
        built = [
            each.field.name for each in earlier if each.field and each.is_destroyed and each.field.name in self._fields
        ]
        if built:
            end, splitting = self._end_of(self._fields[built[-1]])
            rank = int(not only_copies)
            edits += [
                self._marker(end, Role.MARK_AFTER, "mark", rank, member=built[-1], only_copies=only_copies),
                *splitting,
            ]
        elif any(each.is_destroyed for each in earlier):
            edits += self._ahead_of(self._pattern.fields[0], Role.MARK_START, "mark_start", bases=self._bases)
        elif not part.is_destroyed:
            raise _CannotMark  # Its marker would do nothing.
        if part.field and (not edits or is_partial(part, self._site.throws)):
            field = self._fields[part.field.name]
            type_ = self._type_of(field)
            edits += self._ahead_of(field, Role.MARK_BEFORE, "mark_before", member=field.name, type=type_)
        return edits

    def around(self, member: str) -> list[Edit]:
        """The markers that keep the earlier parts registered while this member is destroyed."""
        field = self._fields[member]
        end, splitting = self._end_of(field)
        type_ = self._type_of(field)
        ahead = self._ahead_of(field, Role.MARK_DESTROYED, "mark_destroyed", member=member, type=type_)
        return [self._marker(end, Role.MARK_DESTROYING, "mark_destroying", member=member), *splitting, *ahead]

    def around_base(self, index: int) -> list[Edit]:
        specifiers = base_specifiers(self._site, self._pattern)
        if not specifiers or any(each.last.text == b"..." for each in specifiers):
            raise _CannotMark
        values: dict[str, Any] = {"name": self._own_name(), "index": index, "base": self._bases[index]}
        before, own = specifiers[index - 1].last, specifiers[index].last
        return [
            self._site.after(before, Role.MARK_DESTROYED, "mark_around_base", kind="destroyed", **values),
            self._site.after(own, Role.MARK_DESTROYING, "mark_around_base", kind="destroying", **values),
        ]

    def after_virtual_bases(self, count: int, inherited: list[str]) -> list[Edit]:
        site, specifiers = self._site, base_specifiers(self._site, self._pattern)
        pattern = self._pattern
        named = at_end(site, pattern, Role.REGISTER, "class_name", "name", name=pattern.name, inherited=inherited)
        if not named or not specifiers or any(each.last.text == b"..." for each in specifiers):
            raise _CannotMark
        values: dict[str, Any] = {"name": self._own_name(), "count": count, "bases": self._bases[:count]}
        return [site.after(specifiers[count - 1].last, Role.MARK_END, "mark_virtual_bases", **values), named]

    def end(self) -> list[Edit]:
        """It follows the last member, whose access it must share if the class is to keep a standard layout."""
        members = [field.name for field in listed_members(self._pattern)]
        fields = self._pattern.fields
        if fields and not fields[-1].is_anonymous:
            return [
                self._marker(self._end_of(fields[-1])[0], Role.MARK_END, "mark_end", bases=self._bases, members=members)
            ]
        edit = at_end(
            self._site,
            self._pattern,
            Role.MARK_END,
            "mark_end",
            name=self._pattern.name,
            bases=self._bases,
            members=members,
        )
        if edit is None:
            raise _CannotMark
        return [edit]

    def first(self, instance: Record) -> list[Edit]:
        pattern = self._pattern
        if not any(needs_destruction(base.type) for base in (*instance.bases, *pattern.bases)) and pattern.fields:
            return self._ahead_of(pattern.fields[0], Role.MARK_DESTROYED, "mark_last", subject="last")
        specifiers = base_specifiers(self._site, pattern)
        if not specifiers or may_be_aggregate(pattern):
            raise _CannotMark
        name = self._own_name()
        return [self._site.before(specifiers[0].first, Role.MARK_DESTROYED, "mark_last_base", "last", name=name)]

    def density(self) -> list[Edit]:
        """An instance that needs no markers keeps a unique representation if they have no size, rather than no address.

        A constexpr constructor would have to initialise such a member.
        """
        site, pattern = self._site, self._pattern
        body = site.places.class_body(pattern) if pattern.is_template else None
        if (
            body is None
            or site.macros.mentions(body, b"constexpr")
            or any(each.tree.initializer for each in pattern.fields)
        ):
            return []
        is_padded = not pattern.fields or pattern.fields[-1] not in listed_members(pattern)
        return [] if is_padded else [site.after(body.first, Role.MARK_START, "mark_dense", "dense", name=pattern.name)]

    def _marker(self, end: Token, role: Role, template: str, rank: int = 0, **values: Any) -> Edit:
        return self._site.after(end, role, template, rank=rank, name=self._pattern.name, **values)

    def _declaration_of(self, field: Field) -> tuple[Token, Token]:
        """Its first token, and the name of its first declarator."""
        sibling = next(each for each in self._pattern.fields if each.start == field.start)
        first, name = self._site.places.edge(field.start, at_start=True), self._site.places.name(sibling)
        if not first or not name or first.run is not name.run:
            raise _CannotMark
        return first, name

    def _type_of(self, field: Field) -> Form | str:
        first, name = self._declaration_of(field)
        if hides_more_than_type(self._site, first, name):
            raise _CannotMark
        return type_specifiers(self._site, first, name)

    def _end_of(self, field: Field) -> tuple[Token, list[Edit]]:
        first, first_name = self._declaration_of(field)
        name = self._site.places.name(field)
        end = end_of_declarator(name, first) if name else None
        if end is None:
            raise _CannotMark
        return end, split_at(self._site, end, first, first_name)

    def _ahead_of(self, field: Field, role: Role, template: str, **values: Any) -> list[Edit]:
        index = self._pattern.fields.index(field)
        if index > 0 and self._pattern.fields[index - 1].start == field.start:
            end, splitting = self._end_of(self._pattern.fields[index - 1])
            return [self._marker(end, role, template, **values), *splitting]
        first = self._site.places.edge(field.start, at_start=True)
        while first and (before := first.previous) and before.text not in (b";", b"{", b"}", b":"):
            first = before.partner if before.text in (b")", b"]") else before
        if first is None:
            raise _CannotMark
        return [self._site.before(first, role, template, name=self._pattern.name, **values)]

    def _between_bases(self, part: Part) -> Edit:
        specifiers, index = base_specifiers(self._site, self._pattern), part.base_index
        if not specifiers or index is None or any(each.last.text == b"..." for each in specifiers):
            raise _CannotMark
        values: dict[str, Any] = {"name": self._own_name(), "count": index, "bases": self._bases[: index + 1]}
        if index > 0:
            return self._site.after(specifiers[index - 1].last, Role.MARK_AFTER, "mark_bases", **values)
        if part.is_virtual:
            raise _CannotMark
        return self._site.before(specifiers[0].first, Role.MARK_AFTER, "mark_bases", "first", **values)

    def _own_name(self) -> Form | str:
        """In its list of bases, a template must be named with its arguments."""
        pattern, places = self._pattern, self._site.places
        name = places.name(pattern)
        if name and (angle := name.followed_by(b"<")) and (closer := closing_angle(angle)):
            return Span(name, closer).text
        parameters = pattern.template_parameters
        tokens = [places.name(each) for each in parameters]
        if not all(each.name for each in parameters) or name is None:
            raise _CannotMark
        arguments = [
            each.name + "..." * bool(token and token.preceded_by(b"..."))
            for each, token in zip(parameters, tokens, strict=True)
        ]
        return form("template_id", name=pattern.name, arguments=arguments)
