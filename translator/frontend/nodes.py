"""Statements and expressions, as read-only trees that ask libclang only for what is read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import memory
from .kinds import AGGREGATES, CONSTRUCTS, FUNCTIONS, IMPLICIT, Attribute, Kind
from .library import Cursor, clang, is_null, text_of
from .memory import layout

if TYPE_CHECKING:
    from .declarations import Record
    from .functions import Function
    from .program import Program
    from .types import Type

_STATIC, _EXTERN = 3, 2
_CALLS_OF_EXPRESSIONS = frozenset((Kind.CALL, Kind.MEMBER_CALL))
_OPERATORS = {20: "&&", 21: "||", 22: "=", 33: ","}
_INTEGER = 1  # CXEvalResultKind.
_OVERLOADS = 49
_NOT_ASKED = object()


class Node:
    __slots__ = (
        "_bits",
        "_referenced",
        "_start",
        "_type",
        "children",
        "cursor",
        "extra",
        "kind",
        "parent",
        "program",
        "throws",
    )

    def __init__(self, program: Program, cursor: Cursor, parent: Node | None) -> None:
        kind: int = cursor.kind
        self._bits = 0
        if 100 <= kind < 200:
            self._bits = memory.expression_bits(cursor.statement)
            kind = program.layout.hidden_kind(self._bits, kind)
        self.kind = kind
        self.program = program
        self.cursor = cursor
        self.parent = parent
        self.children: list[Node] = []
        self.extra: list[Node | None] = []
        """The children that libclang hides: an array's filler, a lambda's captures, or all of a range-based for.

        Of an operator's call, the operator.
        """
        self.throws: bool | None = None
        """The may-throw analysis keeps its answer here."""
        self._type: Type | None = None
        self._start: int | None = None
        self._referenced: object = _NOT_ASKED

    def __repr__(self) -> str:
        return f"<{Kind(self.kind).name if self.kind in Kind._value2member_map_ else self.kind} {self.name}>"

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @property
    def name(self) -> str:
        return text_of(clang.getCursorSpelling(self.cursor))

    @property
    def type(self) -> Type:
        if self._type is None:
            self._type = self.program.type(clang.getCursorType(self.cursor))
        return self._type

    @property
    def is_expression(self) -> bool:
        return self._bits != 0

    @property
    def is_prvalue(self) -> bool:
        return memory.is_prvalue(self._bits)

    @property
    def is_xvalue(self) -> bool:
        return memory.is_xvalue(self._bits)

    @property
    def is_type_dependent(self) -> bool:
        return memory.is_type_dependent(self._bits)

    @property
    def is_dependent(self) -> bool:
        return memory.is_dependent(self._bits)

    @property
    def operator(self) -> str:
        """A binary operator that affects the order of evaluation or assigns; empty for any other."""
        return _OPERATORS.get(clang.getCursorBinaryOperatorKind(self.cursor), "")

    @property
    def unary_operator(self) -> int:
        """CXUnaryOperatorKind."""
        return int(clang.getCursorUnaryOperatorKind(self.cursor))

    @property
    def integer(self) -> int | None:
        """The value of an integer constant."""
        result = None if self.is_dependent else clang.Cursor_Evaluate(self.cursor)
        if not result:
            return None
        value = int(clang.EvalResult_getAsLongLong(result)) if clang.EvalResult_getKind(result) == _INTEGER else None
        clang.EvalResult_dispose(result)
        return value

    def _target(self) -> Cursor | None:
        if self._referenced is _NOT_ASKED:
            target = clang.getCursorReferenced(self.cursor)
            self._referenced = None if is_null(target) else target
        return self._referenced  # type: ignore[return-value]

    @property
    def function(self) -> Function | None:
        """The function that a call calls, or a name names."""
        # For `get()(x)`, libclang would answer `get`.
        if self.kind in _CALLS_OF_EXPRESSIONS and self.children and not self.children[0]._is_a_name:
            return None
        target = self._target()
        return self.program.function(target) if target is not None and target.kind in FUNCTIONS else None

    @property
    def _is_a_name(self) -> bool:
        node = self.spelled()
        return node.children[0]._is_a_name if node.kind == Kind.PARENTHESES else node.kind in (Kind.NAME, Kind.MEMBER)

    @property
    def identity(self) -> int:
        """The same for a variable's declaration and for each name of it."""
        target = self._target() if self.is_expression else self.cursor
        return int(target.declaration) if target is not None else 0

    @property
    def is_unresolved(self) -> bool:
        """A name in a template that only an instance looks up. It may turn out to be a set of overloads."""
        return self.kind == Kind.NAME and ((target := self._target()) is None or target.kind == _OVERLOADS)

    @property
    def declared_type(self) -> Type:
        """Of the variable that this names. A name's own type is never a reference."""
        target = self._target()
        return self.type if target is None else self.program.type(clang.getCursorType(target))

    @property
    def named_global(self) -> Node | None:
        """The definition of the variable that this names, unless that is automatic."""
        target = self._target()
        if target is None or target.kind != Kind.VARIABLE or clang.Cursor_hasVarDeclGlobalStorage(target) != 1:
            return None
        definition = clang.getCursorDefinition(target)
        return None if is_null(definition) else self.program.tree(definition)

    @property
    def is_bit_field(self) -> bool:
        """Does it name one?"""
        target = self._target() if self.kind == Kind.MEMBER else None
        return target is not None and bool(clang.Cursor_isBitField(target))

    @property
    def is_in_function(self) -> bool:
        return clang.getCursorSemanticParent(self.cursor).kind in FUNCTIONS

    @property
    def is_virtual_call(self) -> bool:
        """libclang does not say so of an operator, which no qualified name can call."""
        if self.kind == Kind.OPERATOR_CALL:
            return self.function is not None and self.function.is_virtual
        return bool(clang.Cursor_isDynamicCall(self.cursor))

    @property
    def cleanup_function(self) -> Function | None:
        """What a variable's cleanup attribute names."""
        attributes = layout().attributes_of(self.cursor) if clang.Cursor_hasAttrs(self.cursor) else {}
        found = attributes.get(Attribute.CLEANUP)
        return None if found is None else self.program.function(memory.cleanup_function(found))

    @property
    def bindings(self) -> list[Node]:
        """The names that a structured binding declares."""
        return [child for child in self.children if child.kind == Kind.BINDINGS]

    @property
    def holding_variables(self) -> list[Node]:
        """For the structured binding of a tuple-like class, the hidden reference that each get<I>() initialises."""
        if self.kind != Kind.BINDINGS:
            return []
        if not self.extra:
            bound = filter(None, (layout().bound_expression(each.cursor) for each in self.bindings))
            names = (self.program.new_tree(layout().cursor_for(each, self.cursor)) for each in bound)
            targets = (name._target() for name in names if name.kind == Kind.NAME)
            self.extra = [self.program.new_tree(each, self) for each in targets if each is not None] or [None]
        return list(filter(None, self.extra))

    @property
    def is_elided(self) -> bool:
        """A copy from a temporary that compilers leave out before C++17. libclang names no constructor for it."""
        return self.kind == Kind.CONSTRUCT and (self._target() is None or self.copies_into_base)

    @property
    def initialises_base(self) -> bool:
        """Of the aggregate whose element it is."""
        above = self.parent
        record = above.type.record if above and above.kind in AGGREGATES else None
        return above is not None and record is not None and above.children.index(self) < len(record.bases)

    @property
    def copies_into_base(self) -> bool:
        """Does it initialise an aggregate's base from a prvalue of that class? GCC often leaves the copy out."""
        if len(self.children) != 1 or not self.initialises_base:
            return False
        source = self.children[0]
        source = source.children[0] if source.kind == Kind.IMPLICIT_CAST else source
        return source.kind == Kind.MATERIALIZE and source.type.unqualified is self.type.unqualified

    @property
    def implicit_variable(self) -> Node:
        """That of a declaration which the compiler made."""
        return self.program.new_tree(memory.declared_by(self.cursor), self)

    @property
    def is_extended(self) -> bool:
        """A materialised temporary that lives as long as some variable."""
        return memory.is_extended(self.cursor)

    @property
    def default(self) -> Node:
        """The parameter or member whose default this stands for."""
        kind = Kind.PARAMETER if self.kind == Kind.DEFAULT_ARGUMENT else Kind.FIELD
        return self.program.tree(memory.owner_of_default(self.cursor, kind))

    @property
    def arguments(self) -> list[Node]:
        return self.children if self.kind in CONSTRUCTS or self.kind == Kind.OPERATOR_CALL else self.children[1:]

    @property
    def is_automatic(self) -> bool:
        if self.kind == Kind.BINDINGS:
            return clang.Cursor_getStorageClass(self.cursor) not in (_STATIC, _EXTERN)
        return self.kind == Kind.PARAMETER or clang.Cursor_hasVarDeclGlobalStorage(self.cursor) == 0

    @property
    def initializer(self) -> Node | None:
        """Of a variable, a member, a parameter or a new-expression. Other expressions below it belong to its type."""
        last = self.children[-1] if self.children else None
        if last is None or not last.is_expression:
            return None
        if self.kind in (Kind.VARIABLE, Kind.PARAMETER):
            wanted = clang.Cursor_getVarDeclInitializer(self.cursor)
            return last if not is_null(wanted) else None
        return last

    @property
    def record(self) -> Record | None:
        """The class that a local definition defines."""
        return self.program.record(self.cursor) if clang.isCursorDefinition(self.cursor) else None

    def spelled(self) -> Node:
        """This node without what the compiler wrapped around it."""
        node = self
        while node.children and (node.kind in IMPLICIT or node.is_elided):
            node = node.children[0]
        return node

    @property
    def start(self) -> int:
        """The raw location of the first token; 0 if there is none."""
        if self._start is None:
            self._start = int(clang.getCursorExtent(self.cursor).begin)
        return self._start

    @property
    def place(self) -> int:
        """The raw location of a declaration's or a member's name, and otherwise of the first token."""
        return int(clang.getCursorLocation(self.cursor).raw)

    @property
    def closer(self) -> int:
        """The raw location of the bracket or semicolon that ends the node; 0 if something else does.

        An extent will not do: its end is moved out of any macro body.
        """
        if not self.is_expression and self.kind not in (Kind.BLOCK, Kind.DECLARATION):
            return 0
        is_call = self.kind == Kind.OPERATOR_CALL and self.name in ("operator()", "operator[]")
        return self.program.layout.closer(self.cursor.statement, is_call)
