"""libclang's C interface, called without the per-call overhead of its Python classes."""

import ctypes
import os
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_longlong, c_size_t, c_uint, c_void_p
from functools import cache
from typing import Any

from clang import cindex

# The bindings would take another library from the environment, whose nodes mean other things.
_BUNDLED = os.path.join(os.path.dirname(os.path.realpath(cindex.__file__)), "native")
cindex.Config.library_file, cindex.Config.library_path = None, _BUNDLED
cindex.Config.resource_dir, cindex.Config.libcxx_dir = os.path.join(_BUNDLED, "resource"), None


class Cursor(Structure):
    _fields_ = (
        ("kind", c_int),
        ("extra", c_int),
        ("declaration", c_size_t),
        ("statement", c_size_t),
        ("unit", c_size_t),
    )


class RawType(Structure):
    _fields_ = (("kind", c_int), ("pointer", c_size_t), ("unit", c_size_t))


class Location(Structure):
    _fields_ = (("sources", c_size_t), ("language", c_size_t), ("raw", c_uint))


class Range(Structure):
    _fields_ = (("sources", c_size_t), ("language", c_size_t), ("begin", c_uint), ("end", c_uint))


class Ranges(Structure):
    _fields_ = (("count", c_uint), ("ranges", POINTER(Range)))


class String(Structure):
    _fields_ = (("data", c_void_p), ("flags", c_uint))


Visitor = CFUNCTYPE(c_int, Cursor, Cursor, c_void_p)
MemberVisitor = CFUNCTYPE(c_int, Cursor, c_void_p)
InclusionVisitor = CFUNCTYPE(None, c_void_p, c_void_p, c_uint, c_void_p)
STOP, CONTINUE, RECURSE = 0, 1, 2

_POSITION = (Location, POINTER(c_void_p), POINTER(c_uint), POINTER(c_uint), POINTER(c_uint))
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "visitChildren": (c_uint, Cursor, Visitor, c_void_p),
    "Type_visitFields": (c_uint, RawType, MemberVisitor, c_void_p),
    "visitCXXMethods": (c_uint, RawType, MemberVisitor, c_void_p),
    "visitCXXBaseClasses": (c_uint, RawType, MemberVisitor, c_void_p),
    "getInclusions": (None, c_void_p, InclusionVisitor, c_void_p),
    "getTranslationUnitCursor": (Cursor, c_void_p),
    "getAllSkippedRanges": (POINTER(Ranges), c_void_p),
    "getClangVersion": (String,),
    "getFileName": (String, c_void_p),
    "getDiagnosticSpelling": (String, c_void_p),
    "Location_isInSystemHeader": (c_int, Location),
    "isBeforeInTranslationUnit": (c_uint, Location, Location),
    "getCString": (c_char_p, String),
    "disposeString": (None, String),
    "getFileLocation": (None, *_POSITION),
    "getSpellingLocation": (None, *_POSITION),
    "getExpansionLocation": (None, *_POSITION),
    "getLocationForOffset": (Location, c_void_p, c_void_p, c_uint),
    "getCursorLocation": (Location, Cursor),
    "getCursorExtent": (Range, Cursor),
    "getCursorPrintingPolicy": (c_void_p, Cursor),
    "PrintingPolicy_setProperty": (None, c_void_p, c_int, c_uint),
    "PrintingPolicy_dispose": (None, c_void_p),
    "getCursorPrettyPrinted": (String, Cursor, c_void_p),
    "getTypeSpelling": (String, RawType),
    "getTypeDeclaration": (Cursor, RawType),
    "Cursor_Evaluate": (c_void_p, Cursor),
    "EvalResult_getKind": (c_int, c_void_p),
    "EvalResult_getAsLongLong": (c_longlong, c_void_p),
    "EvalResult_dispose": (None, c_void_p),
    "getArraySize": (c_longlong, RawType),
    "isPODType": (c_uint, RawType),
    "Cursor_getOffsetOfField": (c_longlong, Cursor),
    "Type_getAlignOf": (c_longlong, RawType),
    "Type_getSizeOf": (c_longlong, RawType),
    "getArgType": (RawType, RawType, c_uint),
    "Type_getTemplateArgumentAsType": (RawType, RawType, c_uint),
    "Cursor_getTemplateArgumentType": (RawType, Cursor, c_uint),
    "Cursor_getArgument": (Cursor, Cursor, c_uint),
    **dict.fromkeys(("getCursorSpelling", "getCursorDisplayName", "getCursorUSR"), (String, Cursor)),
    **dict.fromkeys(("getCursorType", "getCursorResultType"), (RawType, Cursor)),
    **dict.fromkeys(
        ("getCanonicalType", "getPointeeType", "getArrayElementType", "getUnqualifiedType", "getResultType"),
        (RawType, RawType),
    ),
    **dict.fromkeys(
        ("isFunctionTypeVariadic", "Type_getCXXRefQualifier", "getFunctionTypeCallingConv"), (c_int, RawType)
    ),
    **dict.fromkeys(
        ("getExceptionSpecificationType", "isConstQualifiedType", "getNumArgTypes", "Type_getNumTemplateArguments"),
        (c_int, RawType),
    ),
    **dict.fromkeys(
        (
            "getCursorReferenced",
            "getCursorDefinition",
            "getCanonicalCursor",
            "getCursorSemanticParent",
            "getCursorLexicalParent",
            "getSpecializedCursorTemplate",
            "Cursor_getVarDeclInitializer",
        ),
        (Cursor, Cursor),
    ),
}


class _Library:
    """`clang.name` is the C function clang_name. One that is not listed takes a cursor and returns an int."""

    def __getattr__(self, name: str) -> Any:
        result, *arguments = _SIGNATURES.get(name, (c_int, Cursor))
        function = _shared_object()[f"clang_{name}"]
        function.restype, function.argtypes = result, arguments
        setattr(self, name, function)
        return function


@cache
def _shared_object() -> ctypes.PyDLL:
    # PyDLL keeps the interpreter's lock, which is cheaper than passing it on for each of these short calls.
    return ctypes.PyDLL(cindex.conf.get_filename())


clang = _Library()


def text_of(string: String) -> str:
    text: bytes | None = clang.getCString(string)
    clang.disposeString(string)
    return (text or b"").decode(errors="surrogateescape")


def is_null(cursor: Cursor) -> bool:
    return bool(70 <= cursor.kind <= 73)


def visit(cursor: Cursor, callback: Callable[[Cursor, Cursor], int]) -> None:
    """ctypes would print and swallow an exception from the callback, and leave the walk unfinished."""
    failures: list[BaseException] = []

    def guarded(child: Cursor, parent: Cursor, _: object) -> int:
        try:
            return callback(child, parent)
        except BaseException as failure:
            failures.append(failure)
            return STOP

    clang.visitChildren(cursor, Visitor(guarded), None)
    if failures:
        raise failures[0]


def children_of(cursor: Cursor) -> list[Cursor]:
    found: list[Cursor] = []
    clang.visitChildren(cursor, Visitor(lambda child, _parent, _data: found.append(child) or CONTINUE), None)  # type: ignore[func-returns-value]
    return found


def members_of(visitor: Any, record: RawType) -> list[Cursor]:
    found: list[Cursor] = []
    visitor(record, MemberVisitor(lambda member, _data: found.append(member) or CONTINUE), None)  # type: ignore[func-returns-value]
    return found
