"""The functions of each namespace, by name. An inline namespace counts as the one around it."""

from collections import defaultdict
from collections.abc import Iterator

from .kinds import FUNCTIONS, Kind
from .library import RECURSE, Cursor, children_of, clang, is_null, text_of, visit

Namespace = str
"""Its USR, which is empty for the global one."""


def _parents(cursor: Cursor) -> Iterator[Cursor]:
    while not is_null(cursor := clang.getCursorSemanticParent(cursor)):
        yield cursor


def namespaces_around(cursor: Cursor) -> list[Namespace]:
    """The innermost first."""
    own = (
        each for each in _parents(cursor) if each.kind == Kind.NAMESPACE and not clang.Cursor_isInlineNamespace(each)
    )
    return [*(text_of(clang.getCursorUSR(each)) for each in own), ""]


def _usings_in(function: Cursor) -> set[str | None]:
    """The names that they declare. None stands for a directive."""
    found: set[str | None] = set()

    def note(child: Cursor, _: Cursor) -> int:
        if child.kind in (Kind.USING, Kind.USING_DIRECTIVE):
            found.add(text_of(clang.getCursorSpelling(child)) if child.kind == Kind.USING else None)
        return RECURSE

    visit(function, note)
    return found


def _identity(namespace: Cursor) -> Namespace:
    is_inline = clang.Cursor_isInlineNamespace(namespace)
    return namespaces_around(namespace)[0] if is_inline else text_of(clang.getCursorUSR(namespace))


class Namespaces:
    def __init__(self, top_level: list[Cursor]) -> None:
        self._functions: dict[str, dict[Namespace, list[Cursor]]] = defaultdict(lambda: defaultdict(list))
        self._nominated: set[Namespace | None] = set()
        self._redeclared: set[str] = set()
        self.nested: set[str] = set()
        """The names of those that are within another."""
        self._local_usings: dict[int, set[str | None]] = {}
        self._read("", top_level)

    def _read(self, namespace: Namespace, cursors: list[Cursor]) -> None:
        for each in cursors:
            if each.kind == Kind.LINKAGE:
                self._read(namespace, children_of(each))
            elif each.kind == Kind.NAMESPACE:
                self._read(_identity(each), children_of(each))
                if namespace:
                    self.nested.add(text_of(clang.getCursorSpelling(each)))
                if clang.Cursor_isAnonymous(each):
                    self._nominated.add(_identity(each))
            elif each.kind == Kind.USING_DIRECTIVE:
                named = clang.getCursorDefinition(each)
                self._nominated.add(_identity(named) if named.kind == Kind.NAMESPACE else None)
            elif each.kind == Kind.USING:
                self._redeclared.add(text_of(clang.getCursorSpelling(each)))
            elif each.kind in (Kind.FUNCTION, Kind.FUNCTION_TEMPLATE):
                self._functions[text_of(clang.getCursorSpelling(each))][namespace].append(each)

    def declaring(self, name: str) -> Iterator[tuple[Namespace, list[Cursor]]]:
        """Without the instances of templates."""
        for namespace, cursors in self._functions.get(name, {}).items():
            yield namespace, [each for each in cursors if is_null(clang.getSpecializedCursorTemplate(each))]

    def may_export(self, namespace: Namespace, name: str) -> bool:
        """Could a `using` outside any function let another namespace see this function?"""
        return name in self._redeclared or not self._nominated.isdisjoint((namespace, None))

    def may_import(self, expression: Cursor, name: str) -> bool:
        """Could a `using` in the functions around this expression show it a function of that name?"""
        functions = [each for each in _parents(expression) if each.kind in FUNCTIONS]
        for each in functions:
            if each.declaration not in self._local_usings:
                self._local_usings[each.declaration] = _usings_in(each)
        return any(not self._local_usings[each.declaration].isdisjoint((name, None)) for each in functions)
