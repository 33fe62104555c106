"""Where a compiler lets no entry follow an argument, an element or a capture.

Clang passes and returns a `trivial_abi` class as plain bytes, and the callee destroys such a parameter. libc++'s smart
pointers are such classes in its second ABI, which WebAssembly has. runtime/dethrow/port/relocation.hpp gives
them no entry.
"""

from ..analysis.classes import has_destructor, is_polymorphic, part_types, virtual_bases
from ..frontend.kinds import Attribute, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from .facts import Target


def obstacle(target: Target, value: Node, what: str) -> str | None:
    if is_relocated(value.type):
        return "Clang moves a trivial_abi object without a trace"
    if what in ("element", "capture") and not target.keeps_temporaries_of_elements:
        return "before version 12, GCC ends its entry before the next one is made"
    return None


def is_relocated(type_: Type) -> bool:
    record = type_.innermost.record
    if record is None or not record.program.defines(b"__clang__") or not has_destructor(record):
        return False
    if record.place_of(Attribute.TRIVIAL_ABI):
        return True
    special = (each for each in record.methods if each.is_copy or each.is_move or each is record.destructor)
    if (
        is_polymorphic(record)
        or virtual_bases(record)
        or not all(each.is_defaulted or each.is_deleted for each in special)
    ):
        return False
    parts = (each.innermost for each in part_types(record))
    return all(is_relocated(each) for each in parts if each.record and has_destructor(each.record))


def evaluated_later(call: Node, argument: Node) -> list[Node]:
    """The arguments that Clang may evaluate while it holds this one. Only an operator can go from right to left."""
    arguments = call.arguments
    start = 0 if call.kind == Kind.OPERATOR_CALL and call.name != "operator()" else arguments.index(argument)
    return [each for each in arguments[start:] if each is not argument]
