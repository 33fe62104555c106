"""Finds the code of a unit, lists its obligations, and has each answered by its rule."""

from collections import deque
from collections.abc import Iterable

from ..analysis import listing
from ..analysis import obligations as due
from ..analysis.classes import ancestors, part_types, virtual_bases
from ..analysis.elements import is_all_implicit
from ..analysis.obligations import Obligation
from ..analysis.origins import Origin
from ..analysis.shapes import shapes_of_instance
from ..frontend.declarations import Record
from ..frontend.functions import Definition, Function
from ..frontend.kinds import AGGREGATES, CALLS, CLASSES, CONSTRUCTS, VARIABLES, Kind
from ..frontend.memory import is_in_macro
from ..frontend.nodes import Node
from ..frontend.types import Type
from ..plan.already_translated import drop_repeats
from ..plan.inactive import note_inactive
from ..plan.ledger import Reading
from ..plan.model import Covered, Uncovered, Use
from ..plan.repeats import Repeats
from . import codes
from .keywords.directives import hosts_of_fragments, include_runtime, includes_runtime
from .keywords.scan import KeywordPass
from .keywords.specifications import calls_unexpected
from .partly_built.markers import braces_subject
from .site import BY_INSTANCE, BY_TREE, Site, Workspace
from .spelling import keep_spellings
from .table import RULES

_MAKES_OBJECTS = frozenset((Kind.BIND, *VARIABLES, *CONSTRUCTS, *AGGREGATES))
_REFERS = frozenset((Kind.NAME, Kind.MEMBER, Kind.OPERATOR_CALL, *CONSTRUCTS))
_DEFAULTS = (Kind.DEFAULT_ARGUMENT, Kind.DEFAULT_INITIALIZER)
_NOTABLE = frozenset((Kind.THROW, Kind.DELETE, Kind.IF, Kind.LAMBDA, *_DEFAULTS, *CLASSES, *_MAKES_OBJECTS, *_REFERS))


def _may_postpone(record: Record, braces: Node) -> bool:
    """Do these braces give values to a class whose destructor could have a function-try-block?"""
    return record.destructor is not None and not record.destructor.is_defaulted and not is_all_implicit(braces)


def _leaves_barrier_to_instances(definition: Definition) -> bool:
    """In a template nearly any expression may throw. Each instance knows better, and asks for the barrier itself."""
    function = definition.function
    is_templated = function.is_template or (function.owner is not None and function.owner.is_dependent)
    return is_templated and definition.body.kind == Kind.BLOCK


class Driver:
    """All of the user's code is read, every instance of any template, and what those use of the libraries.

    `use` is the raw location of the user's code that led to the code at hand, or 0.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._program = workspace.program
        self._pending: deque[tuple[Function, int]] = deque()
        self._seen: set[object] = set()
        self._lambdas: list[tuple[Definition, int]] = []
        self.definitions: list[Definition] = []
        """Those of the user's own files, as they are written."""
        self.analysed: list[Definition] = []

    def read_library(self, paths: list[str]) -> None:
        """What a library header needs, whatever the program."""
        wanted = set(paths)
        self._read_tokens(paths)
        for declaration in self._program.declarations(wanted.__contains__):
            if isinstance(declaration, Record):
                self._library_class(declaration)

    def _library_class(self, record: Record) -> None:
        self._answer([due.WrittenClass(record)], Site(self._workspace, Origin.STANDARD))
        for member in self._program.members(record) if record.bases or not record.is_template else ():
            if isinstance(member, Record):
                self._library_class(member)

    def read_program(self, paths: list[str]) -> None:
        workspace = self._workspace
        self._read_tokens(paths)
        for declaration in self._program.declarations(lambda path: workspace.origins(path).is_read_whole):
            self._declaration(declaration)
        # The uses come first, since they tell which of the user's lines an instance is for.
        self._read_pending()
        for instance in self._program.instances():
            self._use(instance, 0)
        self._read_pending()
        while stray := [each for each in self._lambdas if self._is_new(("closure", each[0].function.owner))]:
            for definition, use in stray:
                self._function(definition, use, is_in_tree=False)
            self._read_pending()
        self._answer([due.OwnFunctions(tuple(self.definitions))], Site(workspace, Origin.TREE))

    def finish(self) -> None:
        workspace = self._workspace
        drop_repeats(workspace)
        note_inactive(workspace)
        keep_spellings(workspace)
        site = Site(workspace, Origin.TREE)
        for path in hosts_of_fragments(site, {edit.path for edit in workspace.findings.edits()}):
            if not includes_runtime(source := self._program.source(path)):
                site.add(include_runtime(site, source))
        for path in {edit.path for edit in workspace.findings.edits()}:
            if path not in workspace.findings.includes and not includes_runtime(source := self._program.source(path)):
                workspace.findings.includes[path] = include_runtime(Site(workspace, workspace.origins(path)), source)

    def _answer(self, obligations: Iterable[Obligation], site: Site) -> None:
        for obligation in obligations:
            node = obligation.node if isinstance(obligation, due.InTree) else None
            site.reading.node = node
            outcomes = list(RULES[type(obligation)](obligation, site))
            if node and not any(isinstance(each, Covered | Uncovered) for each in outcomes):
                outcomes.append(Uncovered(codes.NO_RULE, node, what="object"))
            for outcome in outcomes:
                site.reading.node = node
                if isinstance(outcome, Covered | Uncovered | Use):
                    self._workspace.ledger.record(outcome, site.reading)
                elif self._is_new(outcome):
                    self._answer([outcome], site)

    def _read_tokens(self, paths: list[str]) -> None:
        keywords = KeywordPass(self._workspace)
        texts = {path: self._program.text(path) for path in paths}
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
            self._use(declaration, declaration.place)
            for parameter in declaration.parameters if declaration.pattern is declaration else ():
                self._default(parameter, parameter.place, is_instance=False)
        elif isinstance(declaration, Node):
            self._other_declaration(declaration)
            self._default(declaration, declaration.place, is_instance=False)
        elif declaration.pattern is not declaration:
            self._object(declaration.type, declaration.place)
        elif (
            self._is_new(("written", declaration)) and (origin := self._workspace.origin_of(declaration)).is_read_whole
        ):
            site = Site(self._workspace, origin)
            self._answer([due.WrittenClass(declaration)], site)
            self._answer([due.VirtualBases(declaration)] if virtual_bases(declaration) else [], site)
            for member in self._program.members(declaration):
                self._declaration(member)

    def _other_declaration(self, declaration: Node) -> None:
        if is_in_macro(declaration.start) or is_in_macro(declaration.place):
            self._answer([due.OtherDeclaration(declaration)], Site(self._workspace, Origin.TREE))

    def _use(self, function: Function, use: int) -> None:
        if self._is_new(function):
            self._pending.append((function, use))
            # No expression names these, and Clang does not list one that it made in order to deduce a result.
            for call in function.calls_converted_to:
                self._use(call, use)

    def _read_pending(self) -> None:
        while self._pending:
            function, use = self._pending.popleft()
            if function.definition:
                self._function(function.definition, use)

    def _function(self, definition: Definition, use: int, is_in_tree: bool = True) -> None:
        workspace, function = self._workspace, definition.function
        origin, is_instance = workspace.origin_of(definition), function.pattern is not function
        site = self._site(origin, definition, definition.opening if is_instance else None, use)
        # A lambda's body is part of the function around it, unless it is written within a type.
        is_lambda = function.owner is not None and function.owner.is_closure and not definition.is_defaulted
        if origin is Origin.RUNTIME:
            self._answer(listing.of_runtime_function(definition, workspace.throws), site)
        elif is_lambda and is_in_tree and not is_instance:
            self._lambdas.append((definition, use))
        else:
            unexpected = calls_unexpected(site, definition)
            obligations = listing.of_function(definition, workspace.throws, workspace.before_cxx11, unexpected)
            if not workspace.style.other_instances and not is_instance and _leaves_barrier_to_instances(definition):
                obligations = (each for each in obligations if not isinstance(each, due.Barrier))
            self._answer(obligations, site)
            if origin.is_read_whole and not is_instance and not definition.is_defaulted:
                self.definitions.append(definition)
        self.analysed.append(definition)
        for root in (definition.body, *(each.value for each in definition.initializers)):
            self._follow(root, site)

    def _site(self, origin: Origin, definition: Definition | None, instance_of: int | None, use: int) -> Site:
        shapes = shapes_of_instance(definition) if definition and instance_of else ()
        reading = Reading(self._program.spelled_at(instance_of) if instance_of else None, use, shapes)
        if reading.template:
            reading.repeats = Repeats(definition) if definition else None
            self._workspace.ledger.take_part(reading.template, reading)
        return Site(self._workspace, origin, BY_INSTANCE if reading.template else BY_TREE, definition, reading)

    def _default(self, owner: Node, use: int, is_instance: bool) -> None:
        """A default argument, a default member initializer, or the initializer of a variable outside any function."""
        initializer = owner.initializer
        origin = self._workspace.origin_of(owner) if initializer else Origin.RUNTIME
        if initializer is None or origin is Origin.RUNTIME or not self._is_new(owner):
            return
        site = self._site(origin, None, owner.place if is_instance else None, use)
        self._answer(listing.of_initializer(owner, self._workspace.throws), site)
        self._follow(initializer, site)

    def _follow(self, root: Node, site: Site) -> None:
        is_users = site.origin.is_read_whole
        for node in [each for each in root.walk() if each.kind in _NOTABLE]:
            kind, use = node.kind, (is_users and node.start) or site.reading.use
            if kind in _REFERS:
                if function := node.function:
                    self._use(function, use)
                # A local static is translated with its function. A second reading could guard an object twice.
                elif kind not in CALLS and (variable := node.named_global) and not variable.is_in_function:
                    self._default(variable, use, is_instance=True)
            if kind in _MAKES_OBJECTS:
                self._object(node.type, use)
                if kind in VARIABLES:
                    self._follow_hidden_calls(node, site, use)
                    if not node.is_automatic:
                        self._other_declaration(node)
                elif kind in AGGREGATES and (record := node.type.record) and _may_postpone(record, node):
                    self._workspace.ledger.record(Use(braces_subject(site, record)), site.reading)
            elif kind == Kind.LAMBDA:
                self._seen.add(("closure", node.type.record))
            elif kind == Kind.DELETE:
                self._object(node.children[-1].type.pointee, use)
            elif kind == Kind.THROW and node.children:
                self._thrown(node.children[0].type.pointee.record, use)
            elif kind in CLASSES and not site.is_instance and (record := node.record):
                self._declaration(record)
            elif kind in _DEFAULTS:
                self._default(node.default, use, is_instance=True)
            elif kind == Kind.IF and site.is_instance:
                self._workspace.ledger.take_part_in_branches(node, site.reading)

    def _follow_hidden_calls(self, variable: Node, site: Site, use: int) -> None:
        if function := variable.cleanup_function:
            self._use(function, use)
        for holder in variable.holding_variables if variable.kind == Kind.BINDINGS else ():
            self._follow(holder, site)

    def _object(self, type_: Type, use: int) -> None:
        """No expression names a destructor, a virtual function or a class's allocation functions."""
        record = type_.innermost.record
        if record is None or not self._is_new(record) or record.is_dependent:
            return
        site = Site(self._workspace, Origin.TREE, reading=Reading(use=use))
        self._answer([due.UsedClass(record, is_thrown=False)], site)
        self._answer(listing.of_class(record, self._workspace.throws), site)
        for method in record.methods:
            if method.kind == Kind.DESTRUCTOR or method.is_virtual or method.name.startswith("operator new"):
                self._use(method, use)
        for part in (*part_types(record), *(field.type for field in record.fields)):
            self._object(part, use)

    def _thrown(self, record: Record | None, use: int) -> None:
        for each in (record, *ancestors(record)) if record and not record.is_dependent else ():
            if self._is_new(("thrown", each)):
                site = Site(self._workspace, Origin.TREE, reading=Reading(use=use))
                self._answer([due.UsedClass(each, is_thrown=True)], site)
