"""What a new-expression is made of."""

from functools import cached_property

from .functions import Function
from .kinds import Kind
from .library import Cursor, children_of, clang
from .memory import layout
from .nodes import Node

_TEMPLATE_REFERENCE = 45


class NewExpression:
    def __init__(self, node: Node) -> None:
        self.node = node
        self._raw = layout().new_expression(node.cursor)
        self.type = node.type.pointee
        """Of the object, or of the elements."""
        self.placement = node.children[: self._raw.placement_count]

    @cached_property
    def initializer(self) -> Node | None:
        return self.node.children[-1] if self._raw.has_initializer else None

    @cached_property
    def length(self) -> Node | None:
        return self.node.children[-1 - self._raw.has_initializer] if self._raw.has_length else None

    @property
    def is_constant(self) -> bool:
        return self.length is None or self.length.integer is not None

    @property
    def has_checked_length(self) -> bool:
        """GCC checks one that is no constant, unless it is the size in bytes and no list needs it."""
        return not self.is_constant and not self.node.is_dependent and (self.type.size != 1 or self.listed > 0)

    @property
    def listed(self) -> int:
        """How many elements the braces of an array give."""
        braces = self.initializer.spelled() if self.initializer and self.length else None
        return len(braces.children) - any(braces.extra) if braces and braces.kind == Kind.BRACES else 0

    def _function(self, cursor: Cursor | None) -> Function | None:
        return self.node.program.function(clang.getCanonicalCursor(cursor)) if cursor else None

    @property
    def operator_new(self) -> Function | None:
        return self._function(self._raw.operator_new)

    @property
    def operator_delete(self) -> Function | None:
        """The one that is called if the initializer throws."""
        return self._function(self._raw.operator_delete)

    @property
    def is_in_place(self) -> bool:
        """Is it the standard's `new (pointer) T`, which neither allocates nor frees?"""
        operator, release = self.operator_new, self.operator_delete
        parameters = operator.type.parameters if operator and operator.kind == Kind.FUNCTION else []
        takes_address = len(parameters) == 2 and parameters[1].is_pointer and parameters[1].pointee.is_void
        return takes_address and not parameters[1].pointee.is_const and not (release and release.owner)

    @property
    def template_names(self) -> list[int]:
        """The raw locations of the templates that its type names."""
        references = (each for each in children_of(self.node.cursor) if each.kind == _TEMPLATE_REFERENCE)
        return [int(clang.getCursorLocation(each).raw) for each in references]
