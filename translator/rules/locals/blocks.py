"""The variables of a block: each gets a guard, and an array or aggregate is watched while it is built.

Port ports[4];   ->   Port (&&ports)[4] = DETHROW_IN_PLACE(default, Port[4]);
"""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.elements import is_all_implicit
from ...analysis.lifetimes import copied_variable, extended_temporary, keeps_list, temporaries_in, variables_of
from ...analysis.obligations import Local, StaticInitialisation
from ...analysis.parts import builder, needs_window
from ...analysis.statements import LABELS
from ...analysis.throws import evaluated
from ...edits.model import Edit, Role, form
from ...frontend.kinds import CONSTRUCTS, Kind
from ...frontend.nodes import Node
from ...plan.model import Attempt, Covered, Outcomes, Uncovered, as_votes
from ...syntax.grammar import first_of
from ...syntax.tokens import Span, between
from .. import codes
from ..site import Site
from .declarators import end_of_declarator, hides_more_than_type, is_under_decltype, type_specifiers
from .variables import guard_variable, is_used


def cover_local(local: Local, site: Site) -> Outcomes:
    variable = local.node
    if variable.type.is_array and variable.type.element.has_variable_length:
        yield Uncovered(codes.UNOWNED_VALUE, variable, what="array", reason="the length of its rows is not a constant")
        return
    if variable.type.has_variable_length and variable.initializer and opens_window(site, variable):
        yield Uncovered(codes.PARTLY_BUILT, variable, what="array", reason="its length is not a constant")
    guards_itself = (
        not variable.type.has_variable_length
        and opens_window(site, variable)
        and (yield from open_window(site, variable))
    )
    held = variable.holding_variables if variable.kind == Kind.BINDINGS else []
    # The calls of get<I>() follow the object that they take apart.
    if (local.throws_later or any(map(site.throws, held))) and not guards_itself:
        yield from guard_variable(site, variable, _braces_for(site, variable))
    elif site.is_instance and (variable.type.is_reference or keeps_list(variable)):
        yield from as_votes(guard_variable(site, variable))
    first = next((index for index, each in enumerate(held) if extended_temporary(each)), len(held))
    if any(map(site.throws, held[first + 1 :])):
        yield Uncovered(codes.PARTLY_BUILT, variable, what="binding", reason="no code can be put between its names")
    yield Covered()


def _braces_for(site: Site, variable: Node) -> tuple[Edit, ...]:
    """A declaration that is the whole of a branch becomes more than one statement."""
    holder = next(each for each in variable.ancestors() if each.kind not in (Kind.DECLARATION, *LABELS))
    span = site.places.statement(variable.parent) if variable.parent and holder.kind != Kind.BLOCK else None
    return (site.wrap(span, Role.ENCLOSE, "braces"),) if span else ()


def check_constant(initialisation: StaticInitialisation, site: Site) -> Outcomes:
    """g++ gives up constant initialisation of an object with a destructor when it meets an entry."""
    variable, initializer = initialisation.node, initialisation.node.initializer
    assert initializer
    made = builder(initializer)
    constructor = made.function if made.kind in CONSTRUCTS and not made.is_dependent else None
    definition = constructor.definition if constructor and needs_destruction(variable.type) else None
    may_be_constant = site.origin.has_scaffolding and definition is not None and definition.is_constexpr
    is_constant = may_be_constant and all(each.kind not in (Kind.CALL, Kind.NEW) for each in initializer.walk())
    is_lost = definition is not None and is_constant and site.throws.definition(definition)
    yield Uncovered(codes.CONSTANT_INITIALISATION, variable) if is_lost else Covered()


def opens_window(site: Site, variable: Node) -> bool:
    """Is it an array or aggregate that can be left partly built, with no expression in its declaration to wrap?"""
    initializer = variable.initializer
    if initializer is None or variable.kind != Kind.VARIABLE or variable.type.is_reference:
        return False
    is_local = variable.parent is not None and variable.parent.kind == Kind.DECLARATION
    if not is_local or not (variable.is_automatic or _keeps_its_type(site, variable)):
        return False
    node = initializer.spelled()
    if is_all_implicit(node):
        parts = len(node.children) > 1 or node.type.is_array
        return parts and needs_destruction(node.type) and site.throws(node) and not node.is_dependent
    has_arguments = any(child.kind != Kind.DEFAULT_ARGUMENT for child in node.children)
    return node.kind == Kind.CONSTRUCT and not has_arguments and needs_window(builder(node), site.throws)


def _keeps_its_type(site: Site, variable: Node) -> bool:
    """It is then built by its constructor. That ends a default's temporaries at once, which braces do not."""
    record, initializer = variable.type.record, variable.initializer
    has_temporaries = initializer and is_all_implicit(initializer.spelled()) and any(temporaries_in(initializer))
    # A reference suits every instance of a template, but would be copied where the compiler builds a result in place.
    is_wanted = not site.is_instance or _is_returned(variable)
    return record is not None and is_movable(record) and is_wanted and not has_temporaries


def _is_returned(variable: Node) -> bool:
    scope = variable.parent.parent if variable.parent else None
    returns = (each for each in evaluated(scope) if each.kind == Kind.RETURN) if scope else ()
    return any(copied_variable(each) == variable.identity for each in returns)


def open_window(site: Site, variable: Node) -> Attempt:
    """Has it become a reference to an object that guards itself? One that can be moved keeps its type instead."""
    declaration = variable.parent
    assert declaration
    first, name = site.places.edge(declaration.start, True), site.places.name(variable)
    first_name = site.places.name(variables_of(declaration)[0])
    end = end_of_declarator(name, first) if name and first and first_name and first_name.run is first.run else None
    if (
        not (first and name and first_name and end and end.previous)
        or is_under_decltype(name)
        or name.preceded_by(b"(")
        or hides_more_than_type(site, first, first_name)
    ):
        yield Uncovered(codes.PARTLY_BUILT, variable, what="variable", reason="its declaration cannot be rewritten")
        return False
    initializer = first_of(name, b"=", b"{", end.text) or end
    if _keeps_its_type(site, variable):
        built = site.replace(Span(name, end.previous), Role.WINDOW, "build_default", name=Span(name, name))
        differs = Uncovered(codes.INSTANCES_DIFFER, variable, what="variable's members") if site.is_instance else None
        yield Covered(built, is_particular=site.is_instance, otherwise=differs)
        return False
    if _is_returned(variable):
        yield Uncovered(codes.PARTLY_BUILT, variable, what="result", reason="watching it would add a copy")
        return False
    bounds = between(name, initializer)
    text = form(
        "windowed",
        name=Span(name, name),
        bounds=bounds,
        is_unused=not is_used(variable, declaration),
        # GCC takes `} &&` for a missing semicolon.
        defines_class=name.preceded_by(b"}") is not None,
        type=form("joined", parts=[type_specifiers(site, first, first_name), bounds.text if bounds else ""]),
        braced=initializer is not end,
    )
    yield Covered(site.edit(Span(name, end.previous), Role.WINDOW, text))
    return True
