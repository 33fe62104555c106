"""Classes and functions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from .kinds import CLASSES, FUNCTIONS, Attribute, Kind
from .library import Cursor, children_of, clang, is_null, members_of, text_of
from .memory import layout
from .nodes import Node, hidden_tree
from .types import Specification, Type, specification_of

if TYPE_CHECKING:
    from .program import Program

_EMPTY_LIST = 1  # CXCursor_ExceptionSpecificationKind.
_DLL_EXPORT = 418  # CXCursorKind.
_PUBLIC, _NOT_A_MEMBER, _INTERNAL_LINKAGES, _TERSE_OUTPUT = 1, 0, (1, 2, 3), 17


class Declaration:
    def __init__(self, program: Program, cursor: Cursor) -> None:
        self.program, self.cursor = program, cursor

    @cached_property
    def name(self) -> str:
        return text_of(clang.getCursorSpelling(self.cursor))

    @cached_property
    def type(self) -> Type:
        return self.program.type(clang.getCursorType(self.cursor))

    @cached_property
    def place(self) -> int:
        """The raw location of its name."""
        return int(clang.getCursorLocation(self.cursor).raw)

    @property
    def start(self) -> int:
        return int(clang.getCursorExtent(self.cursor).begin)

    def place_of(self, attribute: Attribute) -> int:
        """The raw location of one that it has, or has from an earlier declaration; 0 if there is none."""
        found = layout().attributes_of(self.cursor).get(attribute) if clang.Cursor_hasAttrs(self.cursor) else None
        return int(clang.getCursorLocation(found).raw) if found else 0

    @property
    def is_public(self) -> bool:
        return clang.getCXXAccessSpecifier(self.cursor) in (_PUBLIC, _NOT_A_MEMBER)

    @property
    def template_parameters(self) -> list[Declaration]:
        kinds = (Kind.TYPE_PARAMETER, Kind.VALUE_PARAMETER, Kind.TEMPLATE_PARAMETER)
        return [Declaration(self.program, each) for each in children_of(self.cursor) if each.kind in kinds]

    @property
    def is_pack(self) -> bool:
        """Of a template's parameter. libclang tells only by printing it."""
        return "..." in self.printed.partition("=")[0]

    @property
    def printed(self) -> str:
        """Without a body."""
        policy = clang.getCursorPrintingPolicy(self.cursor)
        clang.PrintingPolicy_setProperty(policy, _TERSE_OUTPUT, 1)
        text = text_of(clang.getCursorPrettyPrinted(self.cursor, policy))
        clang.PrintingPolicy_dispose(policy)
        return text

    @cached_property
    def owner(self) -> Record | None:
        parent = clang.getCursorSemanticParent(self.cursor)
        definition = clang.getCursorDefinition(parent) if parent.kind in CLASSES else None
        return None if definition is None or is_null(definition) else self.program.record(definition)


class Field(Declaration):
    @cached_property
    def is_anonymous(self) -> bool:
        """Is it an anonymous union or struct? A closure's members have no names either, but are ordinary."""
        return not self.name.isidentifier() and not (self.owner and self.owner.is_closure)

    @property
    def is_bit_field(self) -> bool:
        return bool(clang.Cursor_isBitField(self.cursor))

    @property
    def tree(self) -> Node:
        return self.program.tree(self.cursor)


class Base(Declaration):
    @cached_property
    def is_virtual(self) -> bool:
        return bool(clang.isVirtualBase(self.cursor))


class Record(Declaration):
    """A class, union or class template, by its definition."""

    @cached_property
    def is_template(self) -> bool:
        return self.cursor.kind in (Kind.CLASS_TEMPLATE, Kind.PARTIAL_SPECIALIZATION)

    @cached_property
    def is_union(self) -> bool:
        return bool((clang.getTemplateCursorKind(self.cursor) if self.is_template else self.cursor.kind) == Kind.UNION)

    @cached_property
    def is_dependent(self) -> bool:
        """Is it a template, or declared within one?"""
        parent = clang.getCursorSemanticParent(self.cursor)
        if parent.kind in FUNCTIONS:
            function = self.program.function(parent)
            return self.is_template or function.is_template or bool(function.owner and function.owner.is_dependent)
        return self.is_template or bool(self.owner and self.owner.is_dependent)

    @cached_property
    def is_closure(self) -> bool:
        return self.name.startswith("(lambda")

    @cached_property
    def lambda_expression(self) -> Node | None:
        """Of a closure that a function makes."""
        parent = clang.getCursorSemanticParent(self.cursor)
        definition = self.program.function(parent).definition if parent.kind in FUNCTIONS else None
        roots = (definition.body, *(each.value for each in definition.initializers)) if definition else ()
        nodes = (each for root in roots for each in root.walk() if each.kind == Kind.LAMBDA)
        return next((each for each in nodes if each.type.record is self), None)

    @property
    def is_generic_closure(self) -> bool:
        return self.is_closure and any(each.kind == Kind.FUNCTION_TEMPLATE for each in self.written)

    @property
    def is_named(self) -> bool:
        return self.name.isidentifier() and not clang.Cursor_isAnonymous(self.cursor)

    @property
    def is_anonymous_member(self) -> bool:
        return bool(clang.Cursor_isAnonymousRecordDecl(self.cursor))

    @property
    def is_nameable(self) -> bool:
        return self.is_public and (self.owner is None or self.owner.is_nameable)

    @cached_property
    def written(self) -> list[Cursor]:
        return children_of(self.cursor)

    def _members(self, visitor: object, kinds: frozenset[Kind] | tuple[Kind, ...]) -> list[Cursor]:
        if self.is_template:
            return [child for child in self.written if child.kind in kinds]
        return members_of(visitor, clang.getCursorType(self.cursor))

    @cached_property
    def fields(self) -> list[Field]:
        return [Field(self.program, each) for each in self._members(clang.Type_visitFields, (Kind.FIELD,))]

    @cached_property
    def bases(self) -> list[Base]:
        return [Base(self.program, each) for each in self._members(clang.visitCXXBaseClasses, (Kind.BASE,))]

    @cached_property
    def methods(self) -> list[Function]:
        """Those that the compiler has declared too. Of a class that is no template, not its member templates."""
        return [self.program.function(each) for each in self._members(clang.visitCXXMethods, FUNCTIONS)]

    @cached_property
    def constructors(self) -> list[Function]:
        return [method for method in self.methods if method.kind == Kind.CONSTRUCTOR]

    @property
    def written_functions(self) -> list[Function]:
        """Member templates too."""
        return [self.program.function(each) for each in self.pattern.written if each.kind in FUNCTIONS]

    @property
    def deallocation_functions(self) -> list[Function]:
        return [each for each in self.methods if each.name == "operator delete"]

    @cached_property
    def written_constructors(self) -> list[Function]:
        functions = (self.program.function(each) for each in self.pattern.written if each.kind in FUNCTIONS)
        return [function for function in functions if function.kind == Kind.CONSTRUCTOR]

    @cached_property
    def destructor(self) -> Function | None:
        return next((method for method in self.methods if method.kind == Kind.DESTRUCTOR), None)

    @property
    def inherits_constructors(self) -> bool:
        usings = (text_of(clang.getCursorSpelling(each)) for each in self.pattern.written if each.kind == Kind.USING)
        # For a dependent base, it bears the name of that type.
        bases = {base.type.printed for base in self.pattern.bases}
        return any(name.partition("<")[0] == self.name or name in bases for name in usings)

    @property
    def is_partial_specialization(self) -> bool:
        return bool(self.cursor.kind == Kind.PARTIAL_SPECIALIZATION)

    @property
    def written_arguments(self) -> list[str]:
        """The text of a partial specialization's arguments, cut at every comma."""
        return text_of(clang.getCursorDisplayName(self.cursor)).partition("<")[2].removesuffix(">").split(", ")

    @cached_property
    def pattern(self) -> Record:
        """The class as it is written: the template that this is an instance of, or else itself."""
        if self.is_template:
            return self
        end = clang.getCursorExtent(self.cursor).end
        candidates: list[Cursor] = []
        template = clang.getSpecializedCursorTemplate(self.cursor)
        while not is_null(template):
            if not is_null(definition := clang.getCursorDefinition(template)):
                candidates.append(definition)
            template = clang.getSpecializedCursorTemplate(template)
        same = [each for each in candidates if clang.getCursorExtent(each).end == end]
        # An explicit instantiation has an extent of its own, but its members lie in the template's.
        parts = (*self.fields, *self.bases, *self.methods)
        explicit = [each for each in candidates if parts and _holds(each, parts[0].start)]
        return self.program.record(same[-1] if same else explicit[0]) if same or explicit else self


def _holds(cursor: Cursor, raw: int) -> bool:
    extent = clang.getCursorExtent(cursor)
    return bool(extent.begin <= raw < extent.end)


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

    @cached_property
    def usr(self) -> str:
        return text_of(clang.getCursorUSR(self.cursor))

    @property
    def is_local_to_unit(self) -> bool:
        return clang.getCursorLinkage(self.cursor) in _INTERNAL_LINKAGES

    @cached_property
    def parameters(self) -> list[Node]:
        return [self.program.tree(each) for each in children_of(self.cursor) if each.kind == Kind.PARAMETER]

    @property
    def template_arguments(self) -> list[Type]:
        """Those that are types. libclang gives them only for a cursor that says it is a free function."""
        cursor = Cursor.from_buffer_copy(self.cursor)
        cursor.kind = Kind.FUNCTION
        count = 0 if self.is_template else clang.Cursor_getNumTemplateArguments(cursor)
        arguments = (clang.Cursor_getTemplateArgumentType(cursor, index) for index in range(count))
        return [self.program.type(each) for each in arguments if each.kind]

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
