"""Functions, and their definitions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from .declarations import Declaration, Field
from .kinds import FUNCTIONS, Attribute, Kind
from .library import Cursor, children_of, clang, is_null
from .memory import layout
from .nodes import Node
from .trees import hidden_tree
from .types import Specification, Type, specification_of

_INTERNAL_LINKAGES = (1, 2, 3)
_EMPTY_LIST = 1  # CXCursor_ExceptionSpecificationKind.
_DLL_EXPORT = 418  # CXCursorKind.


@dataclass(frozen=True)
class Initializer:
    """Of one base or member, written or not, or the call of another constructor."""

    field: Field | None
    base: Type | None
    is_delegation: bool
    is_written: bool
    place: int
    """The raw location of a member's name, or else of the opening bracket."""
    value: Node


class Function(Declaration):
    """By its first declaration."""

    @cached_property
    def is_template(self) -> bool:
        return bool(self.cursor.kind == Kind.FUNCTION_TEMPLATE)

    @cached_property
    def kind(self) -> int:
        return int(clang.getTemplateCursorKind(self.cursor) if self.is_template else self.cursor.kind)

    @cached_property
    def specification(self) -> Specification:
        return specification_of(clang.getCursorType(self.cursor))

    @cached_property
    def is_virtual(self) -> bool:
        return bool(clang.CXXMethod_isVirtual(self.cursor))

    @cached_property
    def is_defaulted(self) -> bool:
        return bool(clang.CXXMethod_isDefaulted(self.cursor))

    @property
    def is_explicit(self) -> bool:
        return bool(clang.CXXMethod_isExplicit(self.cursor))

    @property
    def is_const(self) -> bool:
        return bool(clang.CXXMethod_isConst(self.cursor))

    @property
    def has_reference_qualifier(self) -> bool:
        return bool(clang.Type_getCXXRefQualifier(clang.getCursorType(self.cursor)))

    @property
    def is_variadic(self) -> bool:
        """Does it end in C's ellipsis?"""
        return bool(clang.isFunctionTypeVariadic(clang.getCursorType(self.cursor)))

    @property
    def is_deleted(self) -> bool:
        return bool(clang.CXXMethod_isDeleted(self.cursor))

    @property
    def is_pure(self) -> bool:
        return bool(clang.CXXMethod_isPureVirtual(self.cursor))

    @cached_property
    def is_copy(self) -> bool:
        return bool(clang.CXXConstructor_isCopyConstructor(self.cursor))

    @cached_property
    def is_move(self) -> bool:
        return bool(clang.CXXConstructor_isMoveConstructor(self.cursor))

    @property
    def is_default(self) -> bool:
        return bool(clang.CXXConstructor_isDefaultConstructor(self.cursor))

    @property
    def is_copy_assignment(self) -> bool:
        return bool(clang.CXXMethod_isCopyAssignmentOperator(self.cursor))

    @property
    def is_move_assignment(self) -> bool:
        return bool(clang.CXXMethod_isMoveAssignmentOperator(self.cursor))

    @property
    def is_implicit(self) -> bool:
        return self.is_defaulted and self.owner is not None and self.place == self.owner.place

    @cached_property
    def is_inherited(self) -> bool:
        body = self.definition
        return body is not None and any(
            each.value.spelled().kind == Kind.CONSTRUCT_INHERITED for each in body.initializers
        )

    @property
    def has_c_linkage(self) -> bool:
        return self.kind == Kind.FUNCTION and "#" not in self.usr

    @property
    def is_local_to_unit(self) -> bool:
        return clang.getCursorLinkage(self.cursor) in _INTERNAL_LINKAGES

    @cached_property
    def parameters(self) -> list[Node]:
        return [self.program.tree(each) for each in children_of(self.cursor) if each.kind == Kind.PARAMETER]

    @cached_property
    def template_arguments(self) -> list[Type]:
        """Those that are types. libclang gives them only for a cursor that says it is a free function."""
        cursor = Cursor.from_buffer_copy(self.cursor)
        cursor.kind = Kind.FUNCTION
        count = 0 if self.is_template else clang.Cursor_getNumTemplateArguments(cursor)
        arguments = (clang.Cursor_getTemplateArgumentType(cursor, index) for index in range(count))
        return [self.program.type(each) for each in arguments if each.kind]

    @property
    def calls_converted_to(self) -> list[Function]:
        """Of a generic lambda's conversion to a pointer: the instances of its call operator that this may lead to."""
        owner = self.owner
        if self.kind != Kind.CONVERSION or owner is None or not owner.is_closure:
            return []
        templates = (each for each in owner.written_functions if each.is_template and each.name == "operator()")
        calls = (self.program.function(each) for one in templates for each in layout().instances_of(one.cursor))
        return [each for each in calls if each.type.parameters == self.type.result.pointee.parameters]

    @cached_property
    def namesakes(self) -> list[Function]:
        """The overloads that its class, or the block of its namespace that declares it, has written."""
        scope = self.owner.pattern.written if self.owner else children_of(clang.getCursorLexicalParent(self.cursor))
        functions = (self.program.function(each) for each in scope if each.kind in FUNCTIONS)
        is_constructor = self.kind == Kind.CONSTRUCTOR
        return [each for each in functions if each.kind == self.kind and (is_constructor or each.name == self.name)]

    def deduces_any_type_at(self, index: int, count: int) -> bool:
        """In a call with `count` arguments, is this one's type, less references, just one of the template's own?"""
        own = {each.type for each in self.template_parameters}
        parameters = self.type.parameters
        if parameters and parameters[-1].is_pack:
            if index >= len(parameters) - 1:
                return True
        elif len(parameters) < count or any(not each.initializer for each in self.parameters[count:]):
            return False
        return parameters[index].pointee.unqualified in own and not parameters[index].is_pointer

    @cached_property
    def attributes(self) -> frozenset[Attribute]:
        """Of its first declaration and its definition, with those that the compiler gives a builtin."""
        cursors = (self.cursor, *([self.definition.cursor] if self.definition else ()))
        return frozenset(
            name for each in cursors if clang.Cursor_hasAttrs(each) for name in layout().attributes_of(each)
        )

    @property
    def has_empty_list(self) -> bool:
        """Is its specification `throw()`?"""
        return bool(clang.getExceptionSpecificationType(clang.getCursorType(self.cursor)) == _EMPTY_LIST)

    @cached_property
    def pattern(self) -> Function:
        """The function as it is written: the template that this is an instance of, or else itself."""
        template = clang.getSpecializedCursorTemplate(self.cursor)
        if is_null(template) or template.kind not in FUNCTIONS:
            return self
        pattern = self.program.function(template).pattern
        is_specialised = self.definition and (
            not pattern.definition or pattern.definition.opening != self.definition.opening
        )
        return self if is_specialised and not self.is_defaulted else pattern

    @cached_property
    def definition(self) -> Definition | None:
        cursor = clang.getCursorDefinition(self.cursor)
        if is_null(cursor):
            return None
        children = children_of(cursor)
        bodies = [each for each in children if each.kind in (Kind.BLOCK, Kind.TRY, Kind.UNEXPOSED_STATEMENT)]
        return Definition(self, cursor, children, bodies[-1]) if bodies else None


class Definition(Declaration):
    def __init__(self, function: Function, cursor: Cursor, children: list[Cursor], body: Cursor) -> None:
        super().__init__(function.program, cursor)
        self.function = function
        self._children, self._body = children, body

    @cached_property
    def body(self) -> Node:
        return self.program.tree(self._body)

    @cached_property
    def parameters(self) -> list[Node]:
        listed = [self.program.tree(each) for each in self._children if each.kind == Kind.PARAMETER]
        return listed[max(len(listed) - len(self.type.parameters), 0) :]

    @cached_property
    def visible_names(self) -> set[str]:
        """Those of its variables, and of its class's members."""
        variables = (each for each in self.body.walk() if each.kind in (Kind.VARIABLE, Kind.PARAMETER))
        owner = self.function.owner
        methods = [each for each in owner.written_functions if each.kind != Kind.CONSTRUCTOR] if owner else []
        members = [*owner.fields, *methods] if owner else []
        return {each.name for each in (*self.parameters, *variables)} | {each.name for each in members}

    @property
    def result(self) -> Type:
        return self.program.type(clang.getCursorResultType(self.cursor))

    @property
    def is_defaulted(self) -> bool:
        """Here, if not where the function is first declared."""
        return bool(clang.CXXMethod_isDefaulted(self.cursor))

    @property
    def is_inline(self) -> bool:
        return bool(clang.Cursor_isFunctionInlined(self.cursor))

    @property
    def is_exported_from_dll(self) -> bool:
        return any(each.kind == _DLL_EXPORT for each in self._children)

    @cached_property
    def opening(self) -> int:
        """The raw location of the body, which a template shares with its instances."""
        return int(clang.getCursorExtent(self._body).begin)

    @cached_property
    def is_constexpr(self) -> bool:
        return re.search(r"\bconst(expr|eval)\b", self.printed) is not None

    @cached_property
    def initializers(self) -> list[Initializer]:
        """In the order of construction; in a template, only the written ones, as written."""
        if self.function.kind != Kind.CONSTRUCTOR:
            return []
        owner = self.function.owner
        fields = {field.cursor.declaration: field for field in owner.fields} if owner else {}
        return [
            Initializer(
                fields.get(each.field),
                None if each.base is None else self.program.type(each.base),
                each.is_delegation,
                each.is_written,
                each.place,
                hidden_tree(self.program, each.value, self._body),
            )
            for each in layout().member_initializers(self.cursor)
        ]
