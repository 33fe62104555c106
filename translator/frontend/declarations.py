"""Declarations, and classes."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from .kinds import CLASSES, FUNCTIONS, Attribute, Kind
from .library import Cursor, children_of, clang, is_null, members_of, text_of
from .memory import layout
from .nodes import Node
from .types import Type

if TYPE_CHECKING:
    from .functions import Function
    from .program import Program

_PUBLIC, _NOT_A_MEMBER, _TERSE_OUTPUT = 1, 0, 17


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

    @cached_property
    def usr(self) -> str:
        return text_of(clang.getCursorUSR(self.cursor))

    @property
    def is_in_std(self) -> bool:
        return self.usr.startswith("c:@N@std@")

    @property
    def is_public(self) -> bool:
        return clang.getCXXAccessSpecifier(self.cursor) in (_PUBLIC, _NOT_A_MEMBER)

    @cached_property
    def template_parameters(self) -> list[Declaration]:
        kinds = (Kind.TYPE_PARAMETER, Kind.VALUE_PARAMETER, Kind.TEMPLATE_PARAMETER)
        return [Declaration(self.program, each) for each in children_of(self.cursor) if each.kind in kinds]

    @cached_property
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
    def offset(self) -> int:
        """In bytes, from the start of its class."""
        return int(clang.Cursor_getOffsetOfField(self.cursor)) // 8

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

    @property
    def is_in_function(self) -> bool:
        cursor = self.cursor
        while (cursor := clang.getCursorSemanticParent(cursor)).kind in CLASSES:
            pass
        return cursor.kind in FUNCTIONS

    @property
    def is_in_template(self) -> bool:
        """Is it declared within a template, or within an instance of one?"""
        cursor = self.cursor
        while (cursor := clang.getCursorSemanticParent(cursor)).kind in (*FUNCTIONS, *CLASSES):
            around = self.program.function(cursor) if cursor.kind in FUNCTIONS else self.program.record(cursor)
            if around.is_template or around.pattern is not around:
                return True
        return False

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

    @cached_property
    def friends(self) -> list[Function]:
        """As they are written."""
        declared = (
            each for friend in self.pattern.written if friend.kind == Kind.FRIEND for each in children_of(friend)
        )
        return [self.program.function(each) for each in declared if each.kind in FUNCTIONS]

    @cached_property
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
