"""Tells a template's instances apart by what both libclang and C++ can ask of a type without naming it.

runtime/dethrow/unnamed/shapes.hpp is the other half. There a type always has its own shape, and it has another's only
where `may_match` says that it may.
"""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from ..frontend.declarations import Declaration, Record
from ..frontend.functions import Definition
from ..frontend.kinds import VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from .classes import ancestors


class Shape(NamedTuple):
    kind: str
    """lvalue, rvalue or const, around one part; call, whose parts are its result and parameters; class, whose parts
    are its call operators; or scalar, pointer, array or unknown."""
    name: str = ""
    parts: tuple["Shape", ...] = ()
    can_be_asked: bool = True
    """If not, any type has it."""
    arguments: tuple["Shape", ...] | None = None
    """Of a template that has a pack of types, such as std::tuple."""


_DECLARATIONS = frozenset((Kind.PARAMETER, *VARIABLES))
UNKNOWN = Shape("unknown", can_be_asked=False)
Shapes = tuple[Shape, ...]


@cache
def shape_of(type_: Type, is_deep: bool = True) -> Shape:
    if type_.is_reference:
        return _reference(type_.pointee, type_.is_lvalue_reference, is_deep)
    if type_.pointee.is_function:
        return _call(type_.pointee) if is_deep else UNKNOWN
    if type_.is_array or (type_.is_pointer and not type_.is_member_pointer):
        return Shape("array" if type_.is_array else "pointer")
    if (record := type_.record) is None:
        return Shape("class", type_.class_name, (UNKNOWN,), can_be_asked=False) if type_.is_class else Shape("scalar")
    methods = (each for owner in (record, *ancestors(record)) for each in owner.methods) if is_deep else ()
    calls = tuple(_call(each.type) for each in methods if each.name == "operator()")
    if record.is_closure and len(calls) == 1 and not record.is_generic_closure:
        return calls[0]
    is_asked = record.is_named and not record.is_union
    return Shape("class", record.name * record.is_named, calls, is_asked, _arguments(record) if is_deep else None)


def _arguments(record: Record) -> Shapes | None:
    if not record.type.has_only_type_arguments or not _has_pack(record.pattern):
        return None
    return tuple(shape_of(each.unqualified, is_deep=False) for each in record.type.template_arguments)


@cache
def _has_pack(template: Record) -> bool:
    return any(each.is_pack for each in template.template_parameters)


def _reference(referent: Type, is_lvalue: bool, is_deep: bool = True) -> Shape:
    shape = shape_of(referent.unqualified, is_deep)
    is_named = shape.kind == "class" and shape.can_be_asked
    # Of other types, libclang and C++ may disagree on where the qualifier stands.
    shape = Shape("const", parts=(shape,)) if referent.is_const and is_named else shape
    return Shape("lvalue" if is_lvalue or referent.is_function else "rvalue", parts=(shape,))


def _call(function: Type) -> Shape:
    parameters = tuple(_of_parameter(each, is_deep=False) for each in function.parameters)
    result = UNKNOWN if function.result.is_unknown else shape_of(function.result.unqualified, is_deep=False)
    return Shape("call", parts=(result, *parameters), can_be_asked=function.is_plain_function)


def _of_parameter(type_: Type, is_deep: bool) -> Shape:
    """libclang gives an array or a function as it is written, before it decays."""
    return UNKNOWN if type_.is_array or type_.is_function else shape_of(type_.unqualified, is_deep)


def shape_of_operand(node: Node) -> Shape:
    """As a forwarding reference would take it."""
    return _reference(node.type, not node.is_prvalue and not node.is_xvalue)


def may_match(asked: Shape, other: Shape) -> bool:
    if not asked.can_be_asked:
        return True
    if other.kind == "unknown":
        return asked.kind not in ("lvalue", "rvalue")
    if other.kind == "const" and asked.kind not in ("const", "class"):
        return may_match(asked, other.parts[0])
    if asked.kind == "const" and not other.can_be_asked:
        return may_match(asked.parts[0], other)
    if (asked.kind, other.kind) == ("call", "class"):
        return any(may_match(asked, each) for each in other.parts)
    if asked.kind != other.kind:
        return other.kind == "call" and asked.kind in ("pointer", "scalar")
    if asked.kind != "class":
        return all_may_match(asked.parts, other.parts)
    if asked.arguments is None or other.arguments is None:
        return asked.name == other.name
    return asked.name == other.name and all_may_match(asked.arguments, other.arguments)


def all_may_match(asked: Shapes, others: Shapes) -> bool:
    return len(asked) == len(others) and all(map(may_match, asked, others))


def class_names(shape: Shape) -> Iterator[str]:
    """Those that C++ is asked about."""
    if shape.can_be_asked:
        yield from [shape.name] * (shape.kind == "class")
        inner = (shape.arguments or ()) if shape.kind == "class" else shape.parts
        yield from (name for each in inner for name in class_names(each))


def type_arguments(instance: Definition) -> list[tuple[str, Type]]:
    """The type parameters that its body can name, each with its argument. Packs, and what follows them, are not."""
    function, owner = instance.function, instance.function.owner
    written = function.pattern.definition
    if written is None:
        return []
    pairs = list(zip(_leading_names(written), function.template_arguments, strict=False))
    if owner:
        names = _names_for_owner(written, owner.pattern)
        pairs += zip(
            (names.get(each, "") for each in _leading_names(owner.pattern)), owner.type.template_arguments, strict=False
        )
    return [(name, type_) for name, type_ in pairs if name.isidentifier()]


@cache
def _names_for_owner(member: Definition, owner: Record) -> dict[str, str]:
    """A member that is defined outside its class may give the class's parameters other names."""
    names = [each.name for each in owner.template_parameters]
    if member.place == member.function.place:
        return dict(zip(names, names, strict=True))
    repeated = [each.name for each in member.template_parameters[len(member.function.template_parameters) :]]
    return dict(zip(names, repeated, strict=True)) if len(names) == len(repeated) else {}


@cache
def _leading_names(template: Declaration) -> list[str]:
    parameters = (each for each in template.template_parameters if each.cursor.kind == Kind.TYPE_PARAMETER)
    names = [each.name for each in takewhile(lambda each: not each.is_pack, parameters)]
    if isinstance(template, Record) and template.is_partial_specialization:
        return list(takewhile(names.__contains__, template.written_arguments))
    return names


@cache
def hides_parameter(instance: Definition) -> bool:
    """Does a variable within it have the name of one of its parameters?"""
    names = {each.name for each in instance.parameters if each.name}
    roots = (instance.body, *(each.value for each in instance.initializers))
    return any(node.kind in _DECLARATIONS and node.name in names for root in roots for node in root.walk())


def shapes_of_instance(instance: Definition) -> Shapes:
    """Those of its type arguments, then those of its named parameters."""
    arguments = (shape_of(type_.unqualified) for _, type_ in type_arguments(instance))
    return (*arguments, *(_of_parameter(each.type, is_deep=True) for each in instance.parameters if each.name))


def forget() -> None:
    for each in (shape_of, _has_pack, _names_for_owner, _leading_names, hides_parameter):
        each.cache_clear()
