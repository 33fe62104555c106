"""The user's classes, and every function that the user's code reaches, through templates and libraries too."""

from ..analysis.classes import part_types
from ..analysis.origins import Origin
from ..frontend.declarations import Record
from ..frontend.functions import Definition, Function
from ..frontend.kinds import AGGREGATES, CALLS, CLASSES, CONSTRUCTS, VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from ..rules.site import Workspace

_REFERS = frozenset((Kind.NAME, Kind.MEMBER, Kind.OPERATOR_CALL, *CONSTRUCTS))
_MAKES_OBJECTS = frozenset((Kind.BIND, *VARIABLES, *CONSTRUCTS, *AGGREGATES))


class Reach:
    def __init__(self, workspace: Workspace) -> None:
        self.classes: list[Record] = []
        """The user's, as they are written."""
        self.local: set[Record] = set()
        """Those of them that lie within a function."""
        self.definitions: list[Definition] = []
        """The user's: as they are written, and the instances of their templates."""
        self.called: dict[Function, None] = {}
        """What some expression names, in the order in which it was found."""
        self.objects: set[Record] = set()
        """The classes of which objects are made."""
        self.roots: list[tuple[Node, Definition | None, Origin]] = []
        """Every body and initializer, with its function if it has one."""
        self._workspace = workspace
        self._seen: set[object] = set()
        self._pending: list[Function] = []
        for declaration in workspace.program.declarations(lambda path: workspace.origins(path) is Origin.TREE):
            self._declaration(declaration, is_local=False)
        while self._pending:
            self._function(self._pending.pop())

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self._seen
        self._seen.add(thing)
        return is_new

    def _use(self, function: Function) -> None:
        if self._is_new(function):
            self._pending.append(function)

    def _declaration(self, declaration: Record | Function | Node, is_local: bool) -> None:
        if isinstance(declaration, Function):
            self._use(declaration)
        elif isinstance(declaration, Node):
            self._initializer(declaration)
        elif declaration.pattern is declaration and self._is_new(declaration):
            self.classes.append(declaration)
            if is_local:
                self.local.add(declaration)
            for member in self._workspace.program.members(declaration):
                self._declaration(member, is_local)

    def _function(self, function: Function) -> None:
        definition, is_written = function.definition, function.pattern is function
        # A lambda's body is part of the function around it.
        if definition is None or (is_written and function.kind == Kind.METHOD and _is_closure(function.owner)):
            return
        origin = self._workspace.origin_of(definition)
        if origin is Origin.TREE:
            self.definitions.append(definition)
        for root in (*(each.value for each in definition.initializers), definition.body):
            self._follow(root, definition, origin)

    def _initializer(self, owner: Node) -> None:
        if (initializer := owner.initializer) and self._is_new(owner):
            self._follow(initializer, None, self._workspace.origin_of(owner))

    def _follow(self, root: Node, definition: Definition | None, origin: Origin) -> None:
        self.roots.append((root, definition, origin))
        is_written = definition is None or definition.function.pattern is definition.function
        for node in root.walk():
            kind = node.kind
            if kind in _REFERS and (function := node.function):
                self.called[function] = None
                self._use(function)
            elif kind in _REFERS and kind not in CALLS and (variable := node.named_global):
                self._initializer(variable)
            if kind in _MAKES_OBJECTS:
                self._object(node.type)
            elif kind in CLASSES and origin is Origin.TREE and is_written and (record := node.record):
                self._declaration(record, is_local=True)
            elif kind in (Kind.DEFAULT_ARGUMENT, Kind.DEFAULT_INITIALIZER):
                self._initializer(node.default)

    def _object(self, type_: Type) -> None:
        """No expression names a destructor or a virtual function."""
        record = type_.innermost.record
        if record is None or record.is_dependent or record in self.objects:
            return
        self.objects.add(record)
        for method in record.methods:
            if method.kind == Kind.DESTRUCTOR or method.is_virtual:
                self._use(method)
        for part in part_types(record):
            self._object(part)


def _is_closure(record: Record | None) -> bool:
    return record is not None and record.is_closure
