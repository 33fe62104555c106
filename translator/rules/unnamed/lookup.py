"""Where a call may find other functions of a name. It errs towards finding too many."""

from collections.abc import Iterator
from typing import NamedTuple

from ...analysis.classes import ancestors
from ...frontend.declarations import Record
from ...frontend.functions import Function
from ...frontend.kinds import Kind
from ...frontend.namespaces import namespaces_around
from ...frontend.nodes import Node
from ...frontend.types import Type

_MEMBER_OPERATORS = ("operator()", "operator[]", "operator=")


class Scope(NamedTuple):
    functions: list[Function]
    """A lookup finds all of these or none."""
    is_of_argument: bool
    """The type of the argument in question leads to it."""


def lineage(record: Record | None) -> list[Record]:
    return [record, *ancestors(record)] if record else []


def scopes_searched(call: Node, callee: Function, name: str, operands: list[Node], argument: Node) -> Iterator[Scope]:
    if callee.kind == Kind.CONSTRUCTOR and callee.owner:
        owners = lineage(callee.owner) if callee.owner.inherits_constructors else [callee.owner]
        yield Scope([each for owner in owners for each in owner.written_constructors], False)
        return
    is_operator, is_first = call.kind == Kind.OPERATOR_CALL, operands[0] is argument
    has_object = is_operator or call.kind == Kind.MEMBER_CALL
    receiver = (argument if is_first else operands[0].spelled()).type.pointee.record if has_object else None
    owners = list(dict.fromkeys((*lineage(receiver), *lineage(callee.owner))))
    members = [each for owner in owners for each in owner.written_functions if each.name == name]
    yield Scope(members, is_operator and is_first)
    if callee.owner is None or (is_operator and name not in _MEMBER_OPERATORS):
        yield from _outside_classes(call, callee, name, operands, argument)


def _outside_classes(call: Node, callee: Function, name: str, operands: list[Node], argument: Node) -> Iterator[Scope]:
    program = callee.program
    own, classes = (
        _associated([argument.type]),
        _associated([argument.type, *(each.spelled().type for each in operands)]),
    )
    for record in classes:
        yield Scope([each for each in record.friends if each.name == name], record in own)
    namespaces = program.namespaces
    # Only the root of a tree knows which declaration it is in.
    *_, root = call, *call.ancestors()
    around = {namespace for each in (callee, root) for namespace in namespaces_around(each.cursor)}
    has_enumeration = any(each.spelled().type.pointee.is_enumeration for each in operands)
    for namespace, cursors in namespaces.declaring(name):
        homes = {each for each in classes if namespaces_around(each.cursor)[0] == namespace}
        is_found = bool(homes) or has_enumeration or namespace in around
        if is_found or namespaces.may_export(namespace, name) or namespaces.may_import(root.cursor, name):
            functions = [each for each in dict.fromkeys(map(program.function, cursors)) if each.owner is None]
            yield Scope(functions, not homes.isdisjoint(own))


def _associated(types: list[Type]) -> set[Record]:
    found: set[Record] = set()
    seen: set[Type] = set()
    while types:
        type_ = types.pop().pointee.innermost
        if type_ not in seen and (record := type_.record):
            seen.add(type_)
            found.update(lineage(record), filter(None, [record.owner]))
            types += type_.template_arguments
    return found
