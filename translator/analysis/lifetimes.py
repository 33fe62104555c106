"""Who owns the object that an expression makes, and so how long it lives."""

from collections.abc import Iterator
from itertools import takewhile

from ..frontend.allocations import NewExpression
from ..frontend.kinds import AGGREGATES, CALLS, CASTS, IMPLICIT, VARIABLES, Kind
from ..frontend.nodes import Node
from .classes import is_trivial_assignment, needs_destruction
from .throws import evaluated, without_parentheses

_OWNERS = frozenset(
    (
        *(Kind.MATERIALIZE, Kind.NEW, Kind.THROW, Kind.LAMBDA, Kind.ARRAY_COPY, Kind.TYPEID, Kind.PARENTHESISED_LIST),
        *AGGREGATES,
        *CALLS,
    )
)
_PASSING = frozenset((Kind.IMPLICIT_CAST, Kind.PARENTHESES, *CASTS))


def user_of(node: Node) -> Node | None:
    """The nearest node above that does more than adjust its type."""
    return next((each for each in node.ancestors() if each.kind not in (Kind.IMPLICIT_CAST, Kind.CLEANUPS)), None)


def owner_of(node: Node) -> Node | None:
    """What the object that this node makes initialises: a variable, a new-expression, or nothing that is known."""
    transparent = (Kind.CLEANUPS, Kind.BIND, Kind.IMPLICIT_CAST, Kind.FUNCTIONAL_CAST, Kind.PARENTHESES)
    for above in node.ancestors():
        is_elided = above.is_elided or (above.kind == Kind.MATERIALIZE and (user := user_of(above)) and user.is_elided)
        if above.kind not in transparent and not is_elided:
            return above
    return None


def statement_part(node: Node) -> Node | None:
    """The variable or statement that this expression belongs to."""
    return next((each for each in node.ancestors() if not each.is_expression), None)


def _outermost_form(node: Node) -> Node:
    """The widest expression whose result is this very prvalue."""
    for above in takewhile(lambda each: each.is_expression and each.is_prvalue, node.ancestors()):
        is_sequence = above.kind == Kind.CONDITIONAL or (above.kind == Kind.BINARY and above.operator == ",")
        is_passed = above.kind in _PASSING or above.kind == Kind.BIND or (is_sequence and node is not above.children[0])
        if not is_passed or above.type.is_void:
            break
        node = above
    return node


def _is_discarded(whole: Node) -> bool:
    above = whole.parent
    return above is not None and (above.kind == Kind.BINARY or (above.kind in CASTS and above.type.is_void))


def is_temporary(node: Node) -> bool:
    """Does this node stand for an object that lives until the end of its full-expression, or of a reference's scope?"""
    user = user_of(node)
    if node.kind == Kind.MATERIALIZE:
        return not (user and (user.is_elided or user.kind == Kind.INITIALIZER_LIST))
    return node.kind == Kind.BIND and _is_discarded(_outermost_form(node))


def object_of(temporary: Node) -> Node:
    """The expression to wrap: for a discarded one, with the casts, parentheses and choices around it."""
    whole = temporary.children[0] if temporary.kind == Kind.MATERIALIZE else _outermost_form(temporary)
    # A macro would take a comma outside brackets for the end of its argument.
    while whole.spelled().kind == Kind.BINARY and whole.spelled().operator == "," and temporary.kind == Kind.BIND:
        whole = whole.spelled().children[-1]
    return whole


def has_known_owner(bound: Node) -> bool:
    """Is the object handed to a kind of node for which obligations are listed, or does nothing follow it?"""
    whole = _outermost_form(bound)
    above = whole.parent
    ends_here = above is None or not above.is_expression or above.kind == Kind.CLEANUPS
    if above is not None and above.kind == Kind.NEW:
        return whole not in NewExpression(above).placement
    return ends_here or _is_discarded(whole) or (above is not None and above.kind in _OWNERS)


def is_assigned_from_braces(temporary: Node) -> bool:
    """Without exceptions, g++ 12 builds such a temporary in the assignment's target, and never destroys it."""
    user = user_of(temporary)
    if user is None or user.kind not in CALLS or not is_trivial_assignment(user.function):
        return False
    return any(each.kind in AGGREGATES for each in evaluated(temporary))


def is_kept_by_bindings(temporary: Node) -> bool:
    """GCC keeps what a reference member of their object is bound to, where Clang's tree does not."""
    user, variable = user_of(temporary), statement_part(temporary)
    if not (user and user.kind == Kind.BRACES and variable and variable.kind == Kind.BINDINGS):
        return False
    around = takewhile(lambda each: each is not variable, temporary.ancestors())
    return all(each.kind in (Kind.BRACES, *IMPLICIT, *_PASSING) for each in around)


def by_value_arguments(call: Node) -> list[Node]:
    if call.kind not in CALLS or call.is_elided:
        return []
    return [each for each in call.arguments if each.is_prvalue and each.is_expression and needs_destruction(each.type)]


def evaluated_with_defaults(root: Node) -> Iterator[Node]:
    """Default arguments and default member initializers belong to the expression that uses them."""
    for node in evaluated(root):
        yield node
        is_default = node.kind in (Kind.DEFAULT_ARGUMENT, Kind.DEFAULT_INITIALIZER)
        if is_default and (default := node.default.initializer):
            yield from evaluated_with_defaults(default)


def temporaries_in(root: Node) -> Iterator[Node]:
    """All that an expression makes beside its own result, and that lasts until the full-expression ends."""
    for node in evaluated_with_defaults(root):
        if node.kind == Kind.INITIALIZER_LIST:
            yield node.children[0]
        elif is_temporary(node):
            yield node
        yield from by_value_arguments(node)


def destroys_temporaries(root: Node) -> bool:
    return any(needs_destruction(each.type) for each in temporaries_in(root))


def copied_variable(statement: Node) -> int | None:
    """The identity of the one that a return statement copies or moves."""
    copy = statement.children[0] if statement.children else None
    while copy and copy.kind in IMPLICIT and len(copy.children) == 1:
        copy = copy.children[0]
    source = without_parentheses(copy.children[0]) if copy and copy.kind == Kind.CONSTRUCT and copy.children else None
    return source.identity if source and source.kind == Kind.NAME else None


def variables_of(declaration: Node) -> list[Node]:
    return [child for child in declaration.children if child.kind in VARIABLES]


def extended_temporary(variable: Node) -> Node | None:
    """The temporary that is the whole of what a reference stands for."""
    node = variable.initializer if variable.type.is_reference else None
    while node and node.kind in (Kind.CLEANUPS, Kind.IMPLICIT_CAST):
        node = node.children[0]
    is_extended = node and node.kind == Kind.MATERIALIZE and node.is_extended and needs_destruction(node.type)
    return node if is_extended else None


def keeps_list(variable: Node) -> bool:
    """Is it an initializer list, or a reference to one, that keeps its elements alive?"""
    record, initializer = variable.type.pointee.record, variable.initializer
    if not record or not initializer or variable.type.is_pointer:
        return False
    lists = (each for each in evaluated(initializer) if each.kind == Kind.INITIALIZER_LIST)
    arrays = (each.children[0] for each in lists if each.type.record is record)
    return any(each.kind == Kind.MATERIALIZE and each.is_extended and needs_destruction(each.type) for each in arrays)
