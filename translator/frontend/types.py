"""Types, and the exception specifications of function types."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from .kinds import CLASSES
from .library import RawType, clang, is_null, text_of
from .memory import layout

if TYPE_CHECKING:
    from .declarations import Record
    from .program import Program

# CXTypeKind.
_VOID, _POINTER, _RECORD, _FUNCTION, _MEMBER_POINTER = 2, 101, 105, 111, 117
_REFERENCES, _ARRAYS, _DEPENDENT = (103, 104), (112, 114, 115, 116), (1, 26, 118)
_END_OF_FUNCTION = re.compile(r"\)( const| volatile| &&?)*::")
_ENUMERATION, _VARIABLE_ARRAY = 106, 115
_C_CONVENTION = 1  # CXCallingConv.
_STANDARD_STRING = re.compile(r"std::(__cxx11::)?basic_string<char>")


class Specification(Enum):
    NONE = auto()
    NOTHROW = auto()
    LIST = auto()
    DEPENDENT = auto()
    IMPLICIT = auto()
    """The compiler has not needed to work it out."""


_SPECIFICATIONS = {
    **dict.fromkeys((1, 4, 5, 8), Specification.NOTHROW),
    2: Specification.LIST,
    6: Specification.DEPENDENT,
    9: Specification.IMPLICIT,
}


class Type:
    """Canonical: one object stands for each type of a unit."""

    def __init__(self, program: Program, raw: RawType) -> None:
        self._program, self._raw = program, raw
        kind = raw.kind
        self.is_void = kind == _VOID
        self.is_pointer = kind in (_POINTER, _MEMBER_POINTER)
        self.is_member_pointer = kind == _MEMBER_POINTER
        self.is_reference = kind in _REFERENCES
        self.is_lvalue_reference = kind == _REFERENCES[0]
        self.is_class = kind == _RECORD
        """Or a union, complete or not."""
        self.is_enumeration = kind == _ENUMERATION
        self.is_array = kind in _ARRAYS
        self.is_function = kind == _FUNCTION
        self.is_unknown = kind in _DEPENDENT
        """It depends on a template's arguments, and could be a class."""

    @cached_property
    def record(self) -> Record | None:
        if self._raw.kind != _RECORD:
            return None
        definition = clang.getCursorDefinition(clang.getTypeDeclaration(self._raw))
        return None if is_null(definition) else self._program.record(definition)

    @property
    def class_name(self) -> str:
        """Even of one that is incomplete."""
        return text_of(clang.getCursorSpelling(clang.getTypeDeclaration(self._raw)))

    @cached_property
    def template_name(self) -> str | None:
        """Of a dependent type such as `Box<T>`. None for one such as `T`, which could be any class."""
        declaration = clang.getTypeDeclaration(self._raw)
        return text_of(clang.getCursorSpelling(declaration)) if declaration.kind in CLASSES else None

    @cached_property
    def pointee(self) -> Type:
        """What a pointer or reference leads to; any other type itself."""
        return self._program.type(clang.getPointeeType(self._raw)) if self.is_pointer or self.is_reference else self

    @cached_property
    def element(self) -> Type:
        return self._program.type(clang.getArrayElementType(self._raw))

    @cached_property
    def innermost(self) -> Type:
        return self.element.innermost if self.is_array else self

    @property
    def has_variable_length(self) -> bool:
        """Is it an array of which some bound is known only to the program?"""
        return self.is_array and (self._raw.kind == _VARIABLE_ARRAY or self.element.has_variable_length)

    @property
    def length(self) -> int:
        """Of an array; negative if it is not a constant."""
        return int(clang.getArraySize(self._raw))

    @cached_property
    def unqualified(self) -> Type:
        # libclang crashes if it is asked this of no type at all.
        return self._program.type(clang.getUnqualifiedType(self._raw)) if self._raw.pointer else self

    @property
    def is_pack(self) -> bool:
        """libclang has no kind for a pack expansion, but no other type is printed with a final ellipsis."""
        return self.is_unknown and self.printed.endswith("...")

    @property
    def size(self) -> int:
        """In bytes; negative if that is not known."""
        return int(clang.Type_getSizeOf(self._raw))

    @property
    def alignment(self) -> int:
        return int(clang.Type_getAlignOf(self._raw))

    @property
    def is_const(self) -> bool:
        return bool(clang.isConstQualifiedType(self._raw))

    @property
    def template_arguments(self) -> list[Type]:
        """Those that are types."""
        count = clang.Type_getNumTemplateArguments(self._raw)
        arguments = (clang.Type_getTemplateArgumentAsType(self._raw, index) for index in range(count))
        return [self._program.type(each) for each in arguments if each.kind]

    @property
    def has_only_type_arguments(self) -> bool:
        """Is it an instance of a template, with no other kind of argument?"""
        return bool(clang.Type_getNumTemplateArguments(self._raw) == len(self.template_arguments))

    @property
    def result(self) -> Type:
        return self._program.type(clang.getResultType(self._raw))

    @cached_property
    def parameters(self) -> list[Type]:
        return [self._program.type(clang.getArgType(self._raw, i)) for i in range(clang.getNumArgTypes(self._raw))]

    @property
    def is_plain_function(self) -> bool:
        """It has no ellipsis, no reference qualifier, no volatile, and the usual calling convention."""
        is_odd = clang.isFunctionTypeVariadic(self._raw) or clang.Type_getCXXRefQualifier(self._raw)
        return (
            not is_odd
            and clang.getFunctionTypeCallingConv(self._raw) == _C_CONVENTION
            and "volatile" not in self.printed
        )

    @property
    def is_nothrow_function(self) -> bool:
        return self.is_function and specification_of(self._raw) is Specification.NOTHROW

    @cached_property
    def printed(self) -> str:
        text = text_of(clang.getTypeSpelling(self._raw)).replace("(anonymous namespace)::", "")
        return _STANDARD_STRING.sub("std::string", text)

    @property
    def spelling(self) -> str | None:
        """Text that names the type, if there is any."""
        record = self.innermost.record
        hidden = record is not None and not record.is_nameable
        if hidden or re.search(r"\((lambda|unnamed|anonymous)|type-parameter", self.printed):
            return None
        return _without_functions(self.printed)


def _without_functions(printed: str) -> str:
    """Clang qualifies a class within a local class by its function, as in `fill(int)::Table::Row`."""
    while scope := _END_OF_FUNCTION.search(printed):
        start, depth = scope.start() + 1, 0
        while start and (depth or printed[start - 1] not in " ,<("):
            start -= 1
            depth += (printed[start] in ")>") - (printed[start] in "(<")
        printed = printed[:start] + printed[scope.end() :]
    return printed


def specification_of(function_type: RawType) -> Specification:
    if function_type.kind != _FUNCTION:
        function_type = clang.getCanonicalType(function_type)
    if function_type.kind != _FUNCTION:
        return Specification.NONE
    return _SPECIFICATIONS.get(layout().exception_specification(function_type.pointer), Specification.NONE)
