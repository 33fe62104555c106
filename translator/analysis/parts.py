"""The bases and members of an object under construction."""

from dataclasses import dataclass
from typing import Any

from ..frontend.declarations import Field, Record
from ..frontend.functions import Definition, Function, Initializer
from ..frontend.kinds import CONSTRUCTS, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from .classes import listed_members, may_be_aggregate, needs_destruction, part_types
from .throws import Throws, may_be_copied_instead


@dataclass(frozen=True)
class Part:
    type: Type
    field: Field | None
    base_index: int | None
    """Among the direct bases; None for a member, and for an indirect virtual base."""
    is_virtual: bool
    initializer: Initializer | None

    @property
    def is_destroyed(self) -> bool:
        return needs_destruction(self.type)


def parts_of(definition: Definition, record: Record) -> list[Part]:
    """In the order of construction. In a template, only written initializers are known."""
    initializers = definition.initializers
    of_bases = {each.base.unqualified: each for each in initializers if each.base}
    of_fields = {each.field: each for each in initializers if each.field}
    direct = [
        Part(base.type, None, index, base.is_virtual, of_bases.pop(base.type.unqualified, None))
        for index, base in enumerate(record.bases)
    ]
    virtual = [Part(type_, None, None, True, each) for type_, each in of_bases.items()]
    virtual += [part for part in direct if part.is_virtual]
    virtual.sort(key=lambda part: initializers.index(part.initializer) if part.initializer else 0)
    fields = [] if record.is_union else [field for field in record.fields if not field.is_anonymous]
    members = [Part(field.type, field, None, False, of_fields.get(field)) for field in fields]
    # A variant member is never destroyed, but its initializer may throw.
    known = {id(part.initializer) for part in members}
    variants = [each for each in initializers if not each.base and id(each) not in known]
    for each in variants:
        position = sum(part.initializer in initializers[: initializers.index(each)] for part in members)
        members.insert(position, Part(definition.result, None, None, False, each))
    return [*virtual, *(part for part in direct if not part.is_virtual), *members]


def builder(value: Node) -> Node:
    """The node that constructs what this expression initialises."""
    node = value.spelled()
    while node.kind in (
        Kind.FUNCTIONAL_CAST,
        Kind.STATIC_CAST,
        Kind.C_CAST,
        Kind.PARENTHESES,
        Kind.DEFAULT_INITIALIZER,
    ):
        inner = node.default.initializer if node.kind == Kind.DEFAULT_INITIALIZER else node.children[0]
        if inner is None or not inner.is_prvalue:
            break
        node = inner.spelled()
    return node


def runs_no_code_between_parts(constructor: Function) -> bool:
    return constructor.is_defaulted and constructor.owner is not None and may_be_aggregate(constructor.owner)


def needs_window(node: Node, throws: Throws) -> bool:
    """Can a throw leave the array or aggregate that this node constructs partly built, with no code to notice?"""
    if node.kind not in (*CONSTRUCTS, Kind.ARRAY_COPY) or not needs_destruction(node.type) or node.is_dependent:
        return False
    if node.type.is_array:
        return throws(node)
    function = node.function
    if not function or not runs_no_code_between_parts(function) or not function.definition or not function.owner:
        return False
    return bool(parts_at_risk(parts_of(function.definition, function.owner), throws))


def hides_copy_of_parts(node: Node) -> bool:
    """GCC may call the implicit copy constructor here, of which Clang's tree shows nothing."""
    function, record = node.function if may_be_copied_instead(node) else None, node.type.record
    if function is None or record is None or not function.is_move or not function.is_defaulted:
        return False
    parts = [each for each in part_types(record) if needs_destruction(each)]
    return len(parts) > 1 or any(each.is_array for each in parts)


def is_variant(initializer: Initializer, record: Record | None) -> bool:
    """Is it that of a union's member? The entry of the class knows nothing of those."""
    return not initializer.base and (not initializer.field or (record is not None and record.is_union))


def is_partial(part: Part, throws: Throws) -> bool:
    """Does the class's entry have to serve as this part's window?"""
    is_listed = part.field or part.base_index is not None or part.is_virtual
    return bool(is_listed and part.initializer and needs_window(builder(part.initializer.value), throws))


def parts_at_risk(parts: list[Part], throws: Throws) -> list[Part]:
    """Those whose initialisation may throw when there is already something to destroy."""
    found, anything_built = [], False
    for part in parts:
        if part.initializer and throws(part.initializer.value) and (anything_built or is_partial(part, throws)):
            found.append(part)
        anything_built = anything_built or part.is_destroyed
    return found


def progress_before(part: Part, record: Record) -> dict[str, Any]:
    """What is built when this part starts, in terms that every instance of a template shares."""
    if part.base_index is not None or part.is_virtual:
        return {"member": None, "bases": 0 if part.is_virtual else part.base_index}
    place = part.field.place if part.field else part.initializer.value.start if part.initializer else 0
    fields = [field.name for field in record.fields]
    position = fields.index(part.field.name) if part.field else sum(field.place < place for field in record.fields)
    earlier = [field.name for field in listed_members(record) if field.name in fields[:position]]
    return {"member": earlier[-1] if earlier else None, "bases": len(record.pattern.bases)}


def is_templated(definition: Definition) -> bool:
    function = definition.function
    return (
        function.is_template or function.pattern is not function or bool(function.owner and function.owner.is_dependent)
    )
