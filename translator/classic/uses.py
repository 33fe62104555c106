"""The uses of the user's classes that scaffolding could break: by braces, by their layout, or as plain types."""

from collections import defaultdict
from collections.abc import Iterator

from ..analysis.classes import ancestors, may_be_aggregate, part_types
from ..analysis.origins import Origin
from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.kinds import AGGREGATES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from ..lint.reach import Reach
from ..rules.site import Site
from ..syntax.grammar import closing_angle, split
from ..syntax.tokens import Span, Token

_LAYOUT_QUERIES = (b"sizeof", b"alignof", b"offsetof", b"__builtin_offsetof")
_TRAITS = (
    *(b"is_trivial", b"is_standard_layout", b"is_pod", b"is_aggregate", b"is_empty", b"is_literal", b"is_polymorphic"),
    *(b"has_virtual_destructor", b"has_unique_object", b"is_nothrow"),
)
_BYTEWISE = ("memset", "memcpy", "memmove", "memcmp", "fread", "fwrite")


class Uses:
    def __init__(self, site: Site, reach: Reach) -> None:
        self.braced: dict[Record, set[int | None]] = defaultdict(set)
        """How many elements each aggregate is given; None where no constructor could take them."""
        self.bound: set[Record] = set()
        """Those that structured bindings take apart."""
        self.plain: set[Record] = set()
        """Those that must not gain a virtual function."""
        self.thrown: set[Record] = set()
        self.queries: list[tuple[Record, Token]] = []
        """Where the program asks about a class's layout."""
        self._site = site
        self._allocated: set[Record] = set()
        for root, _, origin in reach.roots:
            for node in root.walk():
                self._note(node, origin)
        for record in reach.classes:
            if record.is_union or not record.is_named:
                self._keep_plain(*(field.type for field in record.fields))
        self._read_queries(reach.classes)
        allocators = [each for each in reach.definitions if each.name.startswith("operator new")]
        for name in filter(None, map(self._observed_size, allocators)):
            self.queries += [(record, name) for record in self._allocated]

    def _note(self, node: Node, origin: Origin) -> None:
        kind = node.kind
        if kind in AGGREGATES and (record := node.type.record) and may_be_aggregate(record) and not _copies(node):
            count = self._elements(node, record)
            self.braced[record.pattern].add(count)
            if count != 0:
                self.plain.update(each.pattern for each in (record, *ancestors(record)))
        elif kind == Kind.BINDINGS and (record := node.type.pointee.record):
            self.bound.update(each.pattern for each in (record, *ancestors(record)))
        elif kind == Kind.THROW and node.children and (record := node.children[0].type.pointee.record):
            self.thrown.update(each.pattern for each in (record, *ancestors(record)))
        elif kind == Kind.TYPEID and node.children and (record := node.children[0].type.record):
            self.plain.update(each.pattern for each in (record, *ancestors(record)))
        elif kind == Kind.NEW and (record := node.type.pointee.innermost.record):
            self._allocated.add(record.pattern)
        elif kind == Kind.CALL and origin is Origin.TREE and node.name in _BYTEWISE:
            self._keep_plain(*(each.spelled().type.pointee for each in node.arguments))

    def _observed_size(self, allocator: Definition) -> Token | None:
        """Where an operator new does more with the size that it is given than allocate it."""
        size = allocator.parameters[0].identity if allocator.parameters else None
        for name in (each for each in allocator.body.walk() if each.kind == Kind.NAME and each.identity == size):
            calls = [each.name for each in name.ancestors() if each.kind == Kind.CALL]
            if not any("alloc" in each or each.startswith("operator new") for each in calls):
                return self._site.places.written(name.start)
        return None

    def _keep_plain(self, *types: Type) -> None:
        for record in filter(None, (each.innermost.record for each in types)):
            if record.pattern not in self.plain:
                self.plain.add(record.pattern)
                self._keep_plain(*part_types(record))

    def _elements(self, braces: Node, record: Record) -> int | None:
        opener = self._site.places.spelled(braces.start)
        # The compiler gives what braces leave out the place of the closing one.
        if opener is None or opener.text == b"}":
            return 0
        items = [each for each in split(opener, angles=True) if each] if opener.text == b"{" else None
        if items is None or braces.kind != Kind.BRACES or not items:
            return 0 if items == [] else None
        is_positional = all(
            each.first.text != b"." and each.last.text not in (b"...", b"__VA_ARGS__") for each in items
        )
        given = [field.type for field in record.fields[: len(items)]]
        are_simple = len(given) == len(items) and not any(each.record or each.is_array for each in given)
        binds_temporary = any(each.kind == Kind.MATERIALIZE and each.is_extended for each in braces.walk())
        return len(items) if is_positional and are_simple and not binds_temporary and not record.bases else None

    def _read_queries(self, classes: list[Record]) -> None:
        """Unevaluated operands have no tree, so a class is known by its name."""
        named: dict[bytes, list[Record]] = defaultdict(list)
        for record in classes:
            named[record.name.encode(errors="surrogateescape")].append(record)
        workspace = self._site.workspace
        for path in workspace.findings.tree_files:
            for token in workspace.program.source(path).code.tokens:
                if token.text == b"constexpr" and token.next:
                    self._keep_plain(*(record.type for record in named.get(token.next.text, ())))
                for record in (record for name in _queried(token) for record in named.get(name.text, ())):
                    self.queries.append((record, token))
                    self._keep_plain(record.type)


def _copies(braces: Node) -> bool:
    return len(braces.children) == 1 and braces.children[0].type.unqualified is braces.type.unqualified


def _queried(token: Token) -> Iterator[Token]:
    is_query = token.text in _LAYOUT_QUERIES or token.text.lstrip(b"_").startswith(_TRAITS)
    opener = token.followed_by(b"(", b"<") if is_query else None
    closer = opener and (opener.partner or closing_angle(opener))
    if opener and closer:
        yield from (each for each in Span(opener, closer).tokens if not each.followed_by(b"*", b"::"))
