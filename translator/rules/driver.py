"""Finds the code of a unit to translate: all of the user's, and what that uses of templates and libraries."""

from pathlib import Path

from ..analysis.classes import ancestors, part_types
from ..analysis.origins import TRANSLATED, Origin
from ..frontend.declarations import Definition, Function, Record
from ..frontend.kinds import AGGREGATES, CALLS, CLASSES, CONSTRUCTS, VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from ..plan.already_translated import drop_repeats
from ..plan.inactive import note_inactive
from ..plan.macro_uses import readings_to_compare
from .bodies import check_static_initialisation, translate_function, translate_initializer
from .classes.description import describe_class, describe_used_class
from .keywords.directives import include_runtime, includes_runtime
from .keywords.replaced_new import supply_nothrow_forms
from .keywords.scan import KeywordPass
from .partly_built.implicit_constructors import guard_implicit_constructor
from .partly_built.markers import mark_throwing_destructors
from .partly_built.virtual_bases import note_namesakes
from .site import BY_INSTANCE, BY_TREE, Site, Workspace
from .spelling import keep_spellings

_OWN = (Origin.TREE, Origin.LIBRARY)
_MAKES_OBJECTS = frozenset((Kind.BIND, *VARIABLES, *CONSTRUCTS, *AGGREGATES))
_REFERS = frozenset((Kind.NAME, Kind.MEMBER, Kind.OPERATOR_CALL, *CONSTRUCTS))
_NOTABLE = frozenset(
    (Kind.DEFAULT_ARGUMENT, Kind.DEFAULT_INITIALIZER, Kind.THROW, Kind.DELETE, *CLASSES, *_MAKES_OBJECTS, *_REFERS)
)


class Survey:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._program = workspace.program
        self._pending: list[Function] = []
        self._seen: set[object] = set()
        self.definitions: list[Definition] = []
        """Those of the user's own files, as they are written."""

    def read_library(self, paths: list[str]) -> None:
        """What a library header needs, whatever the program."""
        wanted = set(paths)
        self._read_tokens(paths)
        for declaration in self._program.declarations(wanted.__contains__):
            if isinstance(declaration, Record):
                self._library_class(declaration)

    def _library_class(self, record: Record) -> None:
        describe_class(Site(self._workspace, Origin.STANDARD), record)
        for member in self._program.members(record) if record.bases or not record.is_template else ():
            if isinstance(member, Record):
                self._library_class(member)

    def read_program(self, paths: list[str]) -> None:
        workspace = self._workspace
        self._read_tokens(paths)
        for declaration in self._program.declarations(lambda path: workspace.origins(path) in _OWN):
            self._declaration(declaration)
        while self._pending:
            self._function(self._pending.pop())
        supply_nothrow_forms(Site(workspace, Origin.TREE), self.definitions)

    def finish(self) -> None:
        workspace = self._workspace
        drop_repeats(workspace)
        note_inactive(workspace)
        keep_spellings(workspace)
        workspace.findings.readings = readings_to_compare(workspace)
        for path in {edit.path for change in workspace.findings.needed for edit in change.edits}:
            if path not in workspace.findings.includes and not includes_runtime(source := self._program.source(path)):
                workspace.findings.includes[path] = include_runtime(Site(workspace, workspace.origins(path)), source)

    def _read_tokens(self, paths: list[str]) -> None:
        keywords = KeywordPass(self._workspace)
        texts = {path: Path(path).read_bytes() for path in paths}
        concerned = [self._program.source(path) for path, text in texts.items() if keywords.concerns(path, text)]
        keywords.learn_macros(concerned)
        for path, text in texts.items():
            if keywords.concerns(path, text):
                keywords.run(self._program.source(path))

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self._seen
        self._seen.add(thing)
        return is_new

    def _declaration(self, declaration: Record | Function | Node) -> None:
        if isinstance(declaration, Function):
            self._use(declaration)
            for parameter in declaration.parameters:
                self._default(parameter, is_instance=False)
        elif isinstance(declaration, Record):
            if self._is_new(("written", declaration)):
                origin = self._workspace.origin_of(declaration)
                if origin in _OWN:
                    describe_class(Site(self._workspace, origin), declaration)
                    note_namesakes(Site(self._workspace, origin), declaration)
                    for member in self._program.members(declaration):
                        self._declaration(member)
        else:
            self._default(declaration, is_instance=False)

    def _use(self, function: Function) -> None:
        if self._is_new(function):
            self._pending.append(function)

    def _function(self, function: Function) -> None:
        definition = function.definition
        if definition is None:
            return
        workspace = self._workspace
        origin = workspace.origin_of(definition)
        if origin is Origin.RUNTIME and not function.is_template:
            self._follow(definition.body)
        if origin is Origin.RUNTIME:
            return
        is_instance = function.pattern is not function
        site = self._site(origin, definition, definition.opening if is_instance else None)
        if definition.is_defaulted or (function.kind == Kind.CONSTRUCTOR and function.is_inherited):
            if function.kind == Kind.CONSTRUCTOR:
                guard_implicit_constructor(site, definition)
        elif not (function.owner and function.owner.is_closure and not is_instance):
            translate_function(site, definition)
            if origin in _OWN and not is_instance:
                self.definitions.append(definition)
        self._follow(definition.body, is_instance)
        for initializer in definition.initializers:
            self._follow(initializer.value, is_instance)

    def _site(self, origin: Origin, definition: Definition | None, instance_of: int | None) -> Site:
        template = self._program.spelled_at(instance_of) if instance_of else None
        if template:
            instances = self._workspace.findings.instances
            instances[template] = instances.get(template, 0) + 1
        return Site(self._workspace, origin, BY_INSTANCE if template else BY_TREE, definition, template)

    def _default(self, owner: Node, is_instance: bool) -> None:
        """A default argument, a default member initializer, or the initializer of a variable outside any function."""
        initializer = owner.initializer
        origin = self._workspace.origin_of(owner) if initializer else Origin.RUNTIME
        if initializer is None or origin is Origin.RUNTIME or not self._is_new(owner):
            return
        site = self._site(origin, None, owner.place if is_instance else None)
        if owner.kind == Kind.PARAMETER:
            translate_initializer(site.without_lambdas(), initializer, catchable=origin in TRANSLATED, is_argument=True)
        else:
            translate_initializer(site, initializer, catchable=owner.kind == Kind.FIELD)
        if owner.kind == Kind.VARIABLE and origin is Origin.TREE:
            check_static_initialisation(site, owner, initializer)
        self._follow(initializer, is_instance)

    def _follow(self, root: Node, is_instance: bool = False) -> None:
        for node in [each for each in root.walk() if each.kind in _NOTABLE]:
            kind = node.kind
            if kind in _REFERS:
                if function := node.function:
                    self._use(function)
                # A local static is translated with its function. A second reading could guard an object twice.
                elif kind not in CALLS and (variable := node.named_global) and not variable.is_in_function:
                    self._default(variable, is_instance=True)
            if kind in _MAKES_OBJECTS:
                self._object(node.type)
            elif kind == Kind.DELETE:
                self._object(node.children[-1].type.pointee)
            elif kind == Kind.THROW and node.children:
                self._thrown(node.children[0].type.pointee.record)
            elif kind in CLASSES and not is_instance and (record := node.record):
                self._declaration(record)
            elif kind in (Kind.DEFAULT_ARGUMENT, Kind.DEFAULT_INITIALIZER):
                self._default(node.default, is_instance=True)

    def _object(self, type_: Type) -> None:
        """No expression names a destructor, a virtual function or a class's allocation functions."""
        record = type_.innermost.record
        if record is None or not self._is_new(record) or record.is_dependent:
            return
        describe_used_class(Site(self._workspace, Origin.TREE), record, is_thrown=False)
        note_namesakes(Site(self._workspace, Origin.TREE), record)
        mark_throwing_destructors(Site(self._workspace, Origin.TREE), record)
        for method in record.methods:
            if method.kind == Kind.DESTRUCTOR or method.is_virtual:
                self._use(method)
        for part in (*part_types(record), *(field.type for field in record.fields)):
            self._object(part)

    def _thrown(self, record: Record | None) -> None:
        for each in (record, *ancestors(record)) if record and not record.is_dependent else ():
            if self._is_new(("thrown", each)):
                describe_used_class(Site(self._workspace, Origin.TREE), each, is_thrown=True)
