"""One parsed unit: its files, its macros and its declarations."""

from __future__ import annotations

import ctypes
import os
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from ctypes import byref, c_uint, c_void_p
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from clang import cindex

from ..diagnostics import Code, Diagnostic
from ..syntax.macros import Macros
from ..syntax.source import Macro, Position, Source
from .declarations import Field, Record
from .functions import Function
from .kinds import CLASSES, FUNCTIONS, Kind
from .library import Cursor, InclusionVisitor, Location, RawType, children_of, clang, is_null, text_of
from .memory import SHOW_IMPLICIT_ATTRIBUTES, is_in_macro, layout
from .namespaces import Namespaces
from .nodes import Node
from .trees import build_tree
from .types import Type

DOES_NOT_PARSE = Code("DT001", "error", "{text}", "the file must compile with the flags that dethrow is given")

_KEEP_MACROS = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
_ERROR, _MOST_ERRORS = 3, 10
_LARGE_FILE_BYTES = 1 << 18
_UNKNOWN_NAME = ("use of undeclared", "unknown type name", "no template named")
_OUTSIDE_ENUMERATION = "is outside the valid range of values"


class Program:
    def __init__(
        self, path: str, arguments: Sequence[str], texts: Mapping[str, bytes], parsed_as: Mapping[str, bytes]
    ) -> None:
        """`texts` stand for their files. So do `parsed_as`, for the parse alone: they keep every offset."""
        self._unsaved = {**texts, **parsed_as}
        self.path, self.arguments, self.texts = path, arguments, texts
        self.excused: list[Diagnostic] = []
        self.tables: list[Node] = []
        """The long arrays of constants in the trees that have been built."""
        self.layout = layout()
        # This makes the unit's children what the compiler was handed to generate, every instance included.
        self._unit = cindex.Index.create(excludeDecls=True).parse(
            os.fsencode(path),
            [os.fsencode(argument) for argument in arguments],
            [(os.fsencode(name), text) for name, text in self._unsaved.items()],
            _KEEP_MACROS | SHOW_IMPLICIT_ATTRIBUTES,
        )
        self._handle = ctypes.cast(self._unit.obj, c_void_p)
        self._root = clang.getTranslationUnitCursor(self._handle)
        extent = clang.getCursorExtent(self._root)
        self._location = Location(extent.sources, extent.language, 0)
        self._paths: dict[int | None, str] = {None: ""}
        self._positions: dict[tuple[int, int], Position] = {}
        self._texts = dict(texts)
        self._sources: dict[str, Source] = {}
        self._types: dict[int, Type] = {}
        self._records: dict[int, Record] = {}
        self._functions: dict[int, Function] = {}
        self._trees: dict[int, Node] = {}
        self._found_macros: dict[bytes, Macro | None] = {}
        self.macros = Macros(self._find_macro)

    @cached_property
    def errors(self) -> list[Diagnostic]:
        found = []
        for problem in self._unit.diagnostics:
            if problem.severity >= _ERROR:
                place = problem.location
                path = os.path.realpath(self._opened_as(place.file.obj)) if place.file else self.path
                found.append(DOES_NOT_PARSE.at(path, place.line or 1, place.column or 1, text=self._text(problem)))
        return found[:_MOST_ERRORS]

    def errors_with(self, insertions: Iterable[tuple[Position, bytes]], *flags: str) -> list[Diagnostic]:
        """Those that it would gain by these changes."""
        texts = dict(self._unsaved)
        for (path, offset), added in sorted(insertions, reverse=True):
            text = texts.get(path) or self.text(path)
            texts[path] = text[:offset] + added + text[offset:]
        known = {(each.path, each.line) for each in self.excused}
        changed = Program(self.path, (*self.arguments, *flags), texts, {})
        return [each for each in changed.errors if (each.path, each.line) not in known]

    def excuse_what_gcc_accepts(self, without_unused_templates: Callable[[], Program]) -> None:
        """GCC checks little in a template that nothing uses, and lets a constant leave the range of its enumeration."""
        doubtful = self._doubtful()
        is_semantic = all(each.category_name == "Semantic Issue" for each in doubtful)
        if not is_semantic or any(self._text(each).startswith(_UNKNOWN_NAME) for each in doubtful):
            return
        if not doubtful or not without_unused_templates()._doubtful():
            self.excused, self.errors = self.errors, []

    def _doubtful(self) -> list[cindex.Diagnostic]:
        errors = (each for each in self._unit.diagnostics if each.severity >= _ERROR)
        return [each for each in errors if not any(_OUTSIDE_ENUMERATION in self._text(note) for note in each.children)]

    @staticmethod
    def _text(problem: cindex.Diagnostic) -> str:
        return text_of(clang.getDiagnosticSpelling(problem.ptr))

    @staticmethod
    def _opened_as(file: object) -> str:
        return text_of(clang.getFileName(ctypes.cast(file, c_void_p)))  # type: ignore[arg-type]

    @cached_property
    def inclusions(self) -> list[tuple[str, str]]:
        """Each time a file was read: the path that it was opened by, and its real path."""
        files: list[int] = []
        clang.getInclusions(self._handle, InclusionVisitor(lambda file, *_: files.append(file)), None)
        return [(self._opened_as(file), self._path_of(file)) for file in files]

    @cached_property
    def included_at(self) -> dict[str, set[Position]]:
        """For each file, a place in each directive that had it read."""
        pairs: list[tuple[int, int]] = []

        def note(file: int, stack: int, depth: int, _: object) -> None:
            if depth:
                pairs.append((file, Location.from_address(stack).raw))

        clang.getInclusions(self._handle, InclusionVisitor(note), None)
        found: dict[str, set[Position]] = {}
        for file, raw in pairs:
            found.setdefault(self._path_of(file), set()).add(self._position(clang.getExpansionLocation, raw))
        return found

    @cached_property
    def times_read(self) -> Counter[str]:
        return Counter(path for _, path in self.inclusions)

    def _path_of(self, file: int | None) -> str:
        if file not in self._paths:
            self._paths[file] = os.path.realpath(self._opened_as(file))
        return self._paths[file]

    def _position(self, function: Callable[..., None], raw: int) -> Position:
        key = (id(function), raw)
        if key not in self._positions:
            file, offset = c_void_p(), c_uint()
            self._location.raw = raw
            function(self._location, byref(file), None, None, byref(offset))
            self._positions[key] = self._path_of(file.value), offset.value
        return self._positions[key]

    def spelled_at(self, raw: int) -> Position:
        """Where a token's characters are. The path is empty for one that the preprocessor made."""
        return self._position(clang.getSpellingLocation, raw)

    def written_at(self, raw: int) -> Position:
        """The same, unless it comes from a macro's body: then where that macro is invoked, outside any other's body."""
        return self._position(clang.getFileLocation, raw)

    def path_at(self, raw: int) -> str:
        return self._position(clang.getExpansionLocation, raw)[0]

    def macro_use_at(self, raw: int) -> Position | None:
        """The outermost use of a macro that a token comes from or through."""
        return self._position(clang.getExpansionLocation, raw) if is_in_macro(raw) else None

    def is_before(self, first: int, second: int) -> bool:
        one, other = (Location(self._location.sources, self._location.language, raw) for raw in (first, second))
        return bool(clang.isBeforeInTranslationUnit(one, other))

    def is_in_system_header(self, raw: int) -> bool:
        self._location.raw = raw
        return bool(clang.Location_isInSystemHeader(self._location))

    def location_of(self, position: Position) -> int:
        """The raw location, in the first reading of the file."""
        file = next(file for file, path in self._paths.items() if path == position[0])
        return int(clang.getLocationForOffset(self._handle, file, position[1]).raw)

    @cached_property
    def _changes_of_skipping(self) -> dict[str, Counter[int]]:
        steps: dict[str, Counter[int]] = defaultdict(Counter)
        ranges = clang.getAllSkippedRanges(self._handle).contents
        for each in ranges.ranges[: ranges.count]:
            path, start = self.written_at(each.begin)
            steps[path][start] += 1
            steps[path][start + each.end - each.begin] -= 1
        return steps

    def times_active(self, position: Position) -> int:
        changes = self._changes_of_skipping.get(position[0], {}).items()
        return self.times_read[position[0]] - sum(change for offset, change in changes if offset <= position[1])

    @cached_property
    def skipped(self) -> dict[str, list[tuple[int, int]]]:
        """For each file, the byte ranges that were left out every time that it was read."""
        skipped: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for path, changes in self._changes_of_skipping.items():
            depth, offsets = 0, sorted(changes)
            for start, end in pairwise(offsets):
                depth += changes[start]
                if depth >= self.times_read[path]:
                    skipped[path].append((start, end))
        return skipped

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = Source(path, self.text(path), self.skipped[path], self._tables_in(path))
        return self._sources[path]

    def _tables_in(self, path: str) -> list[tuple[int, int]]:
        """In a large file, the bytes from each table's first element to its last, which nothing needs as tokens."""
        if len(self.text(path)) < _LARGE_FILE_BYTES:
            return []
        declarations = list(self.declarations(path.__eq__))
        for each in declarations:
            if isinstance(each, Record):
                declarations += self.members(each)
            elif isinstance(each, Function) and each.definition:
                declarations.append(each.definition.body)
        ends = (
            [self._position(clang.getExpansionLocation, end.start) for end in (table.children[0], table.children[-1])]
            for table in self.tables
        )
        return sorted({(start, end) for (one, start), (other, end) in ends if one == other == path and start < end})

    def text(self, path: str) -> bytes:
        if path not in self._texts:
            self._texts[path] = Path(path).read_bytes()
        return self._texts[path]

    def byte_at(self, raw: int) -> bytes:
        """The first of a token; none if the preprocessor made it."""
        path, offset = self.spelled_at(raw)
        return self.text(path)[offset : offset + 1] if path else b""

    @cached_property
    def _top_level(self) -> list[Cursor]:
        return children_of(self._root)

    @cached_property
    def _expansion_places(self) -> list[int]:
        """The raw location of each use of a macro in a file's own text, and of each #include."""
        kinds = (Kind.MACRO_EXPANSION, Kind.INCLUSION)
        return sorted(clang.getCursorLocation(each).raw for each in self._top_level if each.kind in kinds)

    def may_come_from_macro(self, node: Node) -> bool:
        """Could any token of this expression?"""
        extent, places = clang.getCursorExtent(node.cursor), self._expansion_places
        if not 0 < extent.begin <= extent.end or is_in_macro(extent.begin) or is_in_macro(extent.end):
            return True
        return bisect_left(places, extent.begin) != bisect_right(places, extent.end)

    @cached_property
    def _macro_definitions(self) -> dict[bytes, Cursor]:
        definitions = (each for each in self._top_level if each.kind == Kind.MACRO_DEFINITION)
        return {os.fsencode(text_of(clang.getCursorSpelling(each))): each for each in definitions}

    def defines(self, name: bytes) -> bool:
        return name in self._macro_definitions

    def _find_macro(self, name: bytes) -> Macro | None:
        """The last definition of that name."""
        if name not in self._macro_definitions:
            return None
        if name not in self._found_macros:
            path, offset = self.written_at(clang.getCursorLocation(self._macro_definitions[name]).raw)
            self._found_macros[name] = self.source(path).macro_at(offset) if path else None
        return self._found_macros[name]

    def type(self, raw: RawType) -> Type:
        if raw.pointer not in self._types:
            canonical = clang.getCanonicalType(raw)
            self._types[raw.pointer] = self._types.get(canonical.pointer) or Type(self, canonical)
            self._types[canonical.pointer] = self._types[raw.pointer]
        return self._types[raw.pointer]

    def record(self, definition: Cursor) -> Record:
        if definition.declaration not in self._records:
            self._records[definition.declaration] = Record(self, definition)
        return self._records[definition.declaration]

    def field(self, member: Node) -> Field:
        return Field(self, member.cursor)

    def function(self, cursor: Cursor) -> Function:
        if cursor.declaration not in self._functions:
            first = clang.getCanonicalCursor(cursor)
            self._functions[cursor.declaration] = self._functions.get(first.declaration) or Function(self, first)
            self._functions[first.declaration] = self._functions[cursor.declaration]
        return self._functions[cursor.declaration]

    def tree(self, cursor: Cursor) -> Node:
        key = cursor.statement if cursor.kind >= Kind.UNEXPOSED else cursor.declaration
        if key not in self._trees:
            self._trees[key] = build_tree(self, cursor)
        return self._trees[key]

    def new_tree(self, cursor: Cursor, parent: Node | None = None) -> Node:
        return build_tree(self, cursor, parent)

    def declarations(self, wanted: Callable[[str], bool]) -> Iterator[Record | Function | Node]:
        """The classes, functions and variables at namespace scope in the wanted files."""
        pending = [each for each in reversed(self._top_level) if each.kind < 500]
        while pending:
            cursor = pending.pop()
            is_wanted = wanted(self.path_at(clang.getCursorLocation(cursor).raw))
            # A namespace of one file can hold the whole of another.
            if cursor.kind in (Kind.NAMESPACE, Kind.LINKAGE):
                if is_wanted or cursor.kind == Kind.LINKAGE:
                    pending += reversed(children_of(cursor))
            elif is_wanted:
                yield from self._declared_by(cursor)

    @cached_property
    def namespaces(self) -> Namespaces:
        return Namespaces(self._top_level)

    def instances(self) -> Iterator[Function]:
        """Each function that the compiler has instantiated, except a lambda's that an unevaluated operand needed."""
        templated = (each for each in self._top_level if each.kind in FUNCTIONS)
        return (self.function(each) for each in templated if not is_null(clang.getSpecializedCursorTemplate(each)))

    def members(self, record: Record) -> Iterator[Record | Function | Node]:
        for cursor in record.written:
            for each in children_of(cursor) if cursor.kind == Kind.FRIEND else (cursor,):
                yield from self._declared_by(each)

    def _declared_by(self, cursor: Cursor) -> Iterator[Record | Function | Node]:
        if cursor.kind in CLASSES and clang.isCursorDefinition(cursor):
            yield self.record(cursor)
        elif cursor.kind in FUNCTIONS:
            yield self.function(cursor)
        elif cursor.kind in (Kind.VARIABLE, Kind.FIELD, Kind.BINDINGS):
            yield self.tree(cursor)
