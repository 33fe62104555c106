"""Long arrays of constants, as generators write them. They run no code, so their elements are not read one by one."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from . import memory
from .kinds import CASTS, FUNCTIONS, Kind
from .library import Cursor, children_of, clang
from .memory import layout

_FEWEST_ELEMENTS = 64
_BATCH = 1 << 15
_LITERALS = frozenset(
    (Kind.INTEGER, Kind.FLOATING, Kind.STRING, Kind.CHARACTER, Kind.BOOLEAN, Kind.NULL_POINTER, Kind.GNU_NULL)
)
_OPERAND_COUNTS = {
    **dict.fromkeys((Kind.IMPLICIT_CAST, Kind.UNARY, *CASTS - {Kind.DYNAMIC_CAST}), 1),
    Kind.BINARY: 2,
}


def outline_of_table(braces: Cursor) -> list[int]:
    """If these braces hold a table: its first element, one name of each function that it points to, and its last."""
    elements, type_ = memory.elements_of(braces.statement), clang.getCursorType(braces)
    if len(elements) < _FEWEST_ELEMENTS or clang.getArraySize(type_) < 0 or not clang.isPODType(type_):
        return []
    pending = array("Q", [braces.statement])
    names: dict[int, int] = {}
    while pending:
        children = _below(pending[-_BATCH:], braces, names)
        if children is None:
            return []
        pending[-_BATCH:] = children
    functions = []
    for name in names.values():
        kind = clang.getCursorReferenced(layout().cursor_for(name, braces)).kind
        if kind in FUNCTIONS:
            functions.append(name)
        elif kind != Kind.ENUMERATOR:
            return []
    return [elements[0], *functions, elements[-1]]


def _below(batch: Sequence[int], near: Cursor, names: dict[int, int]) -> "array[int] | None":
    """The children of all these nodes. None if any could run code. `names` gains a name of each declaration."""
    by_class: dict[int, list[int]] = defaultdict(list)
    for node, number in zip(batch, memory.classes_of(batch), strict=True):
        by_class[number].append(node)
    children = array("Q")
    for number, nodes in by_class.items():
        sample = layout().cursor_for(nodes[0], near)
        kind = layout().hidden_kind(number, sample.kind)
        if kind == Kind.BRACES:
            for node in nodes:
                children.extend(filter(None, chain(memory.elements_of(node), [layout().array_filler(node)])))
        elif kind in _OPERAND_COUNTS:
            for index in range(_OPERAND_COUNTS[Kind(kind)]):
                children.extend(memory.members_of(nodes, index))
        elif kind == Kind.PARENTHESES:
            children.extend(layout().parenthesised_in(nodes))
        elif kind == Kind.NAME:
            names.update(zip(memory.members_of(nodes, 0), nodes, strict=True))
        elif kind not in _LITERALS and not (kind == Kind.UNEXPOSED and _is_implicit_zero(sample)):
            return None
    return children


def _is_implicit_zero(node: Cursor) -> bool:
    return not clang.getCursorExtent(node).begin and not children_of(node)
