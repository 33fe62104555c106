"""What a type needs when a throw passes it, and what else is asked of classes."""

from collections.abc import Iterator
from functools import cache

from ..frontend.declarations import Field, Record
from ..frontend.functions import Function
from ..frontend.kinds import Kind
from ..frontend.types import Type


def part_types(record: Record) -> Iterator[Type]:
    yield from (base.type for base in record.bases)
    if not record.is_union:
        yield from (field.type for field in record.fields if not field.is_anonymous)


@cache
def needs_destruction(type_: Type) -> bool:
    """Could its destructor do anything?"""
    inner = type_.innermost
    record = inner.record
    if record is None:
        return inner.is_unknown
    return _has_destructor_body(record) or any(map(needs_destruction, part_types(record)))


def _has_destructor_body(record: Record) -> bool:
    destructor = record.pattern.destructor
    if destructor is None or destructor.is_deleted:
        return False
    definition = destructor.definition
    # Only what every unit sees may count, so that all units list the same members.
    if definition is None or not definition.is_inline:
        return not destructor.is_defaulted
    return bool(definition.body.children)


@cache
def has_destructor(record: Record) -> bool:
    """Is there one that is not trivial, even if it does nothing?"""
    destructor = record.destructor
    if destructor and (destructor.is_virtual or not destructor.is_defaulted):
        return True
    parts = (each.innermost for each in part_types(record))
    return any(each.is_unknown or (each.record and has_destructor(each.record)) for each in parts)


def has_constexpr_destructor(record: Record) -> bool:
    destructor = record.pattern.destructor
    if destructor and not destructor.is_defaulted:
        return destructor.definition is not None and destructor.definition.is_constexpr
    parts = (each.innermost.record for each in part_types(record))
    return all(has_constexpr_destructor(each) for each in parts if each)


def listed_members(record: Record) -> list[Field]:
    """The members that the class declares to the runtime: the same for every instance of a template."""
    fields = [] if record.is_union or record.is_closure else record.pattern.fields
    return [each for each in fields if needs_destruction(each.type) and not each.is_anonymous and not each.is_bit_field]


def base_records(record: Record) -> Iterator[Record]:
    return filter(None, (base.type.record for base in record.bases))


@cache
def ancestors(record: Record) -> frozenset[Record]:
    return frozenset(each for base in base_records(record) for each in (base, *ancestors(base)))


@cache
def is_polymorphic(record: Record) -> bool:
    return any(method.is_virtual for method in record.methods) or any(map(is_polymorphic, base_records(record)))


@cache
def has_unknown_base(record: Record) -> bool:
    return any(base.type.is_unknown for base in record.bases) or any(map(has_unknown_base, base_records(record)))


@cache
def virtual_bases(record: Record) -> frozenset[Record]:
    direct = (base.type.record for base in record.bases if base.is_virtual)
    return frozenset((*filter(None, direct), *(each for base in base_records(record) for each in virtual_bases(base))))


def may_be_nearly_empty(record: Record) -> bool:
    """Could it hold a vptr and nothing else, apart from its virtual bases?"""
    inner = (base.type.record for base in record.bases if not base.is_virtual)
    has_data = not all(field.type.record and may_be_nearly_empty(field.type.record) for field in record.fields)
    return not has_data and all(may_be_nearly_empty(each) for each in inner if each)


@cache
def may_be_aggregate(record: Record) -> bool:
    """In any standard from C++11 on, so that the answer does not depend on flags."""
    if record.inherits_constructors or is_polymorphic(record) or record.is_closure:
        return False
    if any(not each.is_implicit and not (each.is_defaulted or each.is_deleted) for each in record.written_constructors):
        return False
    public_bases = all(base.is_public and not base.is_virtual for base in record.bases)
    return public_bases and all(field.is_public for field in record.fields)


@cache
def is_movable(record: Record) -> bool:
    """Can a function return a named object of this class?"""
    moves = [each for each in record.constructors if each.is_move and not (each.is_deleted and each.is_defaulted)]
    declared = moves or [each for each in record.constructors if each.is_copy]
    if declared:
        return any(each.is_public and not each.is_deleted and not each.is_explicit for each in declared)
    if any(
        method.kind == Kind.METHOD and method.is_move_assignment and not method.is_implicit for method in record.methods
    ):
        return False
    return all(is_movable(each.innermost.record) for each in part_types(record) if each.innermost.record)


def is_empty(type_: Type) -> bool:
    """Does it hold nothing that a pointer could lead to?"""
    record = type_.record
    return bool(record and not record.fields and not is_polymorphic(record)) and all(
        is_empty(base.type) for base in (record.bases if record else ())
    )


def forget() -> None:
    """The answers hold on to the unit that they are about."""
    for each in (
        *(needs_destruction, has_destructor, ancestors, is_polymorphic, has_unknown_base, virtual_bases),
        *(may_be_aggregate, is_movable),
    ):
        each.cache_clear()


def may_lend_padding(type_: Type) -> bool:
    """As a base, could it share its last bytes with another part? GCC then builds no function's result there."""
    record = type_.record
    if record is None or is_empty(type_):
        return False
    if record.fields:
        last = record.fields[-1]
        return last.is_bit_field or last.type.alignment != type_.alignment or bool(virtual_bases(record))
    bases = [each.type for each in record.bases if not each.is_virtual and each.type.size == type_.size]
    return len(record.bases) != 1 or not bases or may_lend_padding(bases[0])


def is_trivial_assignment(function: Function | None) -> bool:
    if function is None or function.name != "operator=" or not function.is_defaulted:
        return False
    nodes = function.definition.body.walk() if function.definition else ()
    return all(is_trivial_assignment(each.function) for each in nodes if each.kind == Kind.MEMBER_CALL)


def has_unreachable_base(record: Record) -> bool:
    """A direct base that another base has too is ambiguous."""
    direct = [each.type.record for each in record.bases if not each.is_virtual]
    return any(each in ancestors(base) for base in base_records(record) for each in direct)
