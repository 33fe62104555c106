"""Says where objects that register themselves do not unwind as C++ would."""

from ..analysis.classes import ancestors, needs_destruction, part_types, virtual_bases
from ..analysis.origins import Origin
from ..analysis.parts import parts_of
from ..analysis.throws import evaluated, evaluated_children, places_in_memory
from ..edits.model import Role
from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.kinds import AGGREGATES, CALLS, IMPLICIT, VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.types import Specification, Type
from ..lint.callbacks import hands_over_thrower
from . import codes
from .registry import Registry, has_destructor_body
from .unfinished import Unfinished, returned_local, throws_in_scope

_MAKERS = frozenset((Kind.LAMBDA, Kind.DEFAULT_ARGUMENT, *CALLS, *AGGREGATES))
_PASSES_ON = frozenset((Kind.FUNCTIONAL_CAST, Kind.PARENTHESES, Kind.CONDITIONAL, *IMPLICIT))
_HOLDERS = ("optional", "variant", "expected", "__aligned_membuf", "__aligned_buffer")


def check_hazards(registry: Registry) -> None:
    hazards = _Hazards(registry)
    for root, definition, origin in registry.reach.roots:
        if origin is Origin.TREE:
            hazards.visit(root, definition, _is_catchable(registry, definition))
        else:
            hazards.library(root)
        if origin.is_read_whole:
            hazards.callbacks(root)
    for definition in registry.reach.definitions:
        hazards.function(definition)


def _is_catchable(registry: Registry, definition: Definition | None) -> bool:
    """A throw that nothing can catch destroys nothing."""
    if definition is None:
        return True
    function = definition.function
    if function.kind == Kind.DESTRUCTOR and function.owner:
        return not function.owner.is_dependent and registry.site.throws.destructor(function.owner.type)
    return function.specification is not Specification.NOTHROW and (function.name != "main" or bool(function.owner))


class _Hazards:
    def __init__(self, registry: Registry) -> None:
        self._registry, self._site, self._throws = registry, registry.site, registry.site.throws
        self._unfinished = Unfinished(registry.site)
        edits = self._site.workspace.findings.edits()
        self._rewritten = {(edit.path, edit.start) for edit in edits if edit.role == Role.KEYWORD}

    def _skipped(self, place: Node | Definition, type_: Type, what: str) -> None:
        if not self._registry.unwinds(type_):
            self._site.report(codes.NOT_REGISTERED, place, what=what, type=type_.innermost.unqualified.printed)

    def visit(self, node: Node, definition: Definition | None, catchable: bool) -> None:
        # A template is judged by its instances.
        if node.is_expression and node.is_dependent:
            return
        kind = node.kind
        if kind == Kind.TRY:
            self._holders(node, definition)
        if kind == Kind.LAMBDA:
            self._parameters([each for each in node.children if each.kind == Kind.PARAMETER], node.children[-1])
            self.visit(node.children[-1], None, catchable=True)
        if kind == Kind.NEW:
            self._new(node, catchable)
        elif catchable:
            self._node(node)
        for child in evaluated_children(node):
            self.visit(child, definition, catchable or (kind == Kind.TRY and child is node.children[0]))

    def _node(self, node: Node) -> None:
        kind = node.kind
        if kind in VARIABLES:
            self._variable(node)
        elif kind == Kind.THROW and node.children and self._unfinished(node.children[0]):
            self._site.report(codes.OFF_THE_STACK, node, what="this exception, if its constructor throws")
        elif kind == Kind.RETURN:
            self._return(node)
        elif kind in _MAKERS and node.is_prvalue and not node.is_elided:
            self._value(node)
            if kind in AGGREGATES or kind == Kind.LAMBDA:
                self._order(node)

    def _variable(self, variable: Node) -> None:
        initializer = variable.initializer
        if not variable.is_automatic:
            if initializer and self._unfinished(initializer):
                self._site.report(codes.OFF_THE_STACK, variable, what="this static, if its initialisation throws")
            return
        is_caught = variable.parent is not None and variable.parent.kind == Kind.HANDLER
        if is_caught and self._registry.dialect.catches_by_value:
            return
        extended = (each for each in evaluated(initializer) if each.kind == Kind.MATERIALIZE) if initializer else ()
        for type_ in (variable.type, *(each.type for each in extended if each.is_extended)):
            if not self._registry.unwinds(type_) and throws_in_scope(self._site, variable):
                self._skipped(variable, type_, "this variable")

    def _value(self, node: Node) -> None:
        """A temporary, an argument, an element or a capture."""
        default = node.default.initializer if node.kind == Kind.DEFAULT_ARGUMENT else None
        made = [each for each in evaluated(default) if each.kind in _MAKERS and each.is_prvalue] if default else [node]
        for type_ in (each.type for each in made if not self._registry.unwinds(each.type)):
            user = next((each for each in node.ancestors() if each.kind not in _PASSES_ON and not each.is_elided), None)
            if type_.is_array and node.kind not in AGGREGATES and self._throws.itself(node):
                self._skipped(node, type_, "the finished elements of this array")
            elif not (user and user.kind == Kind.THROW) and self._throws.after(node):
                self._skipped(node if node.start else user or node, type_, "this temporary, argument or element")
        filler = node.extra[0] if node.kind == Kind.BRACES and node.extra else None
        if filler and self._throws(filler):
            self._skipped(node, node.type, "the finished elements of this array")

    def _order(self, whole: Node) -> None:
        """Compilers end the temporaries within a list before its finished elements. Registrations go by age."""
        elements = evaluated_children(whole)
        if len(elements) < 2 or not needs_destruction(whole.type) or not self._throws(whole):
            return
        if any(_is_temporary(each) for element in elements for each in evaluated(element)):
            difference = "a throw may destroy these elements and the temporaries within them in another order"
            self._site.report(codes.DIFFERS, whole, difference=difference)

    def _return(self, statement: Node) -> None:
        block = _try_block_around(statement)
        local = returned_local(statement) if block and statement.children else None
        if block and (block in local.ancestors() if local else True) and self._unfinished.result(statement):
            self._site.report(codes.OFF_THE_STACK, statement, what="this result, if the try block around it catches")

    def _new(self, node: Node, catchable: bool) -> None:
        site, initializer = self._site, node.initializer
        spelled = site.workspace.program.spelled_at(node.start)
        if spelled in self._rewritten or site.workspace.origins(spelled[0]) is Origin.RUNTIME:
            if initializer and places_in_memory(node) and self._unfinished(initializer):
                site.report(codes.OFF_THE_STACK, node, what="this object, if its constructor throws")
        elif not places_in_memory(node):
            if catchable and initializer and self._throws(initializer):
                site.report(codes.LEAKS, node)
        else:
            self._placement(node, catchable)

    def _placement(self, node: Node, catchable: bool) -> None:
        site, initializer = self._site, node.initializer
        if (
            catchable
            and initializer
            and (self._unfinished(initializer) or _has_placement_delete(node, site.throws(initializer)))
        ):
            site.report(codes.LEAKS, node)
        if self._registry.has_registrations(node.type.pointee):
            names = (each for each in node.children[0].walk() if each.kind == Kind.NAME and not each.function)
            if any(
                not each.type.is_pointer and not each.named_global and (each.type.is_array or each.type.record)
                for each in names
            ):
                site.report(codes.DESTROYED_TWICE, node, what="an object that is placed in a local")
            else:
                difference = "if this memory is on the stack, a throw will destroy the object as if it were a local"
                site.report(codes.DIFFERS, node, difference=difference)

    def callbacks(self, root: Node) -> None:
        for call in (each for each in root.walk() if hands_over_thrower(self._throws, each)):
            difference = "if C code keeps this function, and it throws in a later call, objects may be skipped"
            self._site.report(codes.DIFFERS, call, difference=difference)

    def library(self, root: Node) -> None:
        """A container builds its elements on the heap, where nothing registers."""
        for node in root.walk():
            if node.kind == Kind.NEW and not node.is_dependent and places_in_memory(node) and node.initializer:
                record = self._own_class(node.type.pointee)
                if record and self._unfinished(node.initializer):
                    what = f"a {record.name} whose constructor throws within a container"
                    self._site.report(codes.OFF_THE_STACK, self._site.places.name(record) or record, what=what)

    def _own_class(self, type_: Type) -> Record | None:
        record = type_.innermost.record
        if record is None or self._registry.is_own(record):
            return record and record.pattern
        return next(filter(None, map(self._own_class, part_types(record))), None)

    def _holders(self, statement: Node, definition: Definition | None) -> None:
        """What a try block builds within an older local is taken for a local of the block."""
        older = list(definition.parameters) if definition else []
        child = statement
        for above in statement.ancestors():
            earlier = above.children[: above.children.index(child)]
            older += [each for one in earlier for each in (one.children if one.kind == Kind.DECLARATION else [one])]
            child = above
        for variable in older:
            is_local = variable.kind in (Kind.PARAMETER, *VARIABLES) and variable.is_automatic
            block = statement.children[0]
            if (
                is_local
                and self._holds_in_place(variable.type)
                and self._throws(block)
                and _may_change(block, variable)
            ):
                self._site.report(codes.DESTROYED_TWICE, variable, what="what a try block puts in this variable")

    def _holds_in_place(self, type_: Type) -> bool:
        record = type_.innermost.record
        if record is None:
            return False
        has_registrations = self._registry.has_registrations
        if not self._registry.is_own(record) and record.name == "any":
            return any(has_registrations(each.type) for each in self._registry.reach.classes)
        if not self._registry.is_own(record) and record.name in _HOLDERS:
            return any(has_registrations(each) or self._holds_in_place(each) for each in record.type.template_arguments)
        fields = [field.type for field in record.fields]
        if record.is_union and any(map(has_registrations, fields)):
            return True
        return any(map(self._holds_in_place, (*fields, *(base.type for base in record.bases))))

    def _parameters(self, parameters: list[Node], *code: Node) -> None:
        for parameter in parameters if any(map(self._throws, code)) else ():
            if not parameter.type.is_array:
                self._skipped(parameter, parameter.type, "this parameter")

    def function(self, definition: Definition) -> None:
        function, record = definition.function, definition.function.owner
        if function.is_template or (record and record.is_dependent) or not _is_catchable(self._registry, definition):
            return
        self._parameters(definition.parameters, definition.body, *(each.value for each in definition.initializers))
        if record and function.kind == Kind.CONSTRUCTOR:
            self._constructor(definition, record)
        elif record and function.kind == Kind.DESTRUCTOR:
            self._destructor(definition, record)

    def _constructor(self, definition: Definition, record: Record) -> None:
        throws_later = self._throws(definition.body)
        if any(each.is_delegation for each in definition.initializers):
            if throws_later:
                self._skipped(
                    definition, record.type, "the object once the constructor that it delegates to has returned"
                )
            return
        for part in reversed(parts_of(definition, record)):
            base = None if part.field else part.type.record
            if throws_later:
                what = f"the member {part.field.name}" if part.field else "a base"
                self._skipped(definition, part.type, f"{what} of an unfinished {record.name}")
                if base and virtual_bases(base) and self._has_own_work(base):
                    difference = f"if this constructor throws, ~{base.name} may not run, since it has a virtual base"
                    self._site.report(codes.DIFFERS, definition, difference=difference)
            throws_later = throws_later or bool(part.initializer and self._throws(part.initializer.value))

    def _has_own_work(self, base: Record) -> bool:
        classes = [each for each in (base, *ancestors(base)) if virtual_bases(each)]
        return any(
            has_destructor_body(each) or not all(map(self._registry.unwinds, part_types(each))) for each in classes
        )

    def _destructor(self, definition: Definition, record: Record) -> None:
        """TCU has no macro for the start of a destructor, so the object is still registered."""
        if not self._throws(definition.body) and not any(map(self._throws.destructor, part_types(record))):
            return
        if self._registry.dialect.uses_bases and self._registry.gains_registration(record):
            self._site.report(codes.DESTROYED_TWICE, definition, what="an object whose destructor throws")
        else:
            difference = "if this destructor throws, the rest of the object is destroyed only if it is on the stack"
            if any(map(needs_destruction, part_types(record))):
                self._site.report(codes.DIFFERS, definition, difference=difference)


def _is_temporary(node: Node) -> bool:
    """A by-value argument counts, since its caller destroys it."""
    above = node.parent
    if above is None or above.is_elided or not needs_destruction(node.type):
        return False
    if node.kind == Kind.MATERIALIZE:
        user = next((each for each in node.ancestors() if each.kind != Kind.IMPLICIT_CAST), above)
        return not user.is_elided and not node.is_extended
    return node.is_prvalue and (above.kind in CALLS or (above.kind == Kind.BINARY and node is above.children[0]))


def _try_block_around(statement: Node) -> Node | None:
    """The outermost in its function."""
    found, child = None, statement
    for above in statement.ancestors():
        if above.kind == Kind.LAMBDA:
            break
        if above.kind == Kind.TRY and child is above.children[0]:
            found = child
        child = above
    return found


def _may_change(block: Node, variable: Node) -> bool:
    """It is named in the block, or something may have kept its address."""
    root = [block, *block.ancestors()][-1]
    names = (each for each in root.walk() if each.kind == Kind.NAME and each.identity == variable.identity)
    return not variable.type.is_const and any(not (each.parent and each.parent.type.is_const) for each in names)


def _has_placement_delete(node: Node, throws: bool) -> bool:
    record = node.type.pointee.innermost.record
    methods = (method for each in (record, *ancestors(record)) for method in each.methods) if record else ()
    return throws and any(each.name.startswith("operator delete") and len(each.type.parameters) > 1 for each in methods)
