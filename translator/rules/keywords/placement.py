"""The placement arguments of a new-expression, as the operator new that it calls receives them.

new (slot) Parcel(9)   ->   DETHROW_NEW_FROM(usual, (static_cast<short>(slot), static_cast<Zone>(1)), (Parcel), (9))

The runtime chooses both operators by the types of the arguments, and knows nothing of default ones.
"""

from typing import NamedTuple

from ...edits.model import Edit, Form, Role, form
from ...frontend.allocations import NewExpression
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...syntax.new_expressions import WrittenNew
from ...syntax.tokens import Span, inside
from ..site import Site


class Placement(NamedTuple):
    arguments: Span | Form | None
    """With their parentheses."""
    conversions: list[Edit]
    obstacle: str = ""


def exact_placement(site: Site, new: NewExpression, written: WrittenNew) -> Placement:
    given = [each for each in new.placement if each.kind != Kind.DEFAULT_ARGUMENT]
    defaults = [_default(each) for each in new.placement[len(given) :]]
    is_shared = site.is_instance or written.whole.first.run.macro is not None
    if defaults and (is_shared or not all(defaults)):
        return Placement(None, [], "its operator new has a default argument that cannot be written here")
    conversions = []
    for argument in given:
        span = site.places.expression(argument)
        is_untyped = (span is not None and span.first.text == b"{") or _is_null_constant(argument)
        type_name = argument.type.unqualified.spelling
        if is_untyped or (_is_converted(argument) and not is_shared):
            if span and type_name:
                template = "braced_type" if span.first.text == b"{" else "as_type"
                conversions.append(site.wrap(span, Role.MOVE, template, type=type_name, is_pointer=False))
            elif is_untyped:
                return Placement(None, [], "the type of a placement argument cannot be named here")
    if not defaults:
        return Placement(written.placement, conversions)
    first = inside(written.placement.first) if written.placement else None
    return Placement(form("arguments", arguments=[first, *defaults] if first else defaults), conversions)


def _is_converted(argument: Node) -> bool:
    """From one scalar type to another. A class that is made for the call is a temporary, and has its own rule."""
    source, target = argument.spelled().type.unqualified, argument.type.unqualified
    return source is not target and target.record is None and not source.is_array and not source.is_function


def _is_null_constant(argument: Node) -> bool:
    return argument.type.is_pointer and argument.spelled().kind in (Kind.INTEGER, Kind.GNU_NULL)


def _default(argument: Node) -> Form | None:
    """Text that means the same anywhere, so only for a constant."""
    value, type_name = argument.default.initializer, argument.type.unqualified.spelling
    if value is None or type_name is None or any(each.kind == Kind.SOURCE_LOCATION for each in value.walk()):
        return None
    core = value.spelled()
    if core.kind in (Kind.NULL_POINTER, Kind.GNU_NULL) or _is_null_constant(value):
        text = "nullptr"
    elif core.kind == Kind.STRING:
        text = core.name
    elif (number := value.integer) is not None:
        text = str(number)
    else:
        return None
    return form("as_type", type=type_name, is_pointer=False, operand=text)
