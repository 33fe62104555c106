"""An edit to a template that acts only in the instances which have this one's shapes.

T value = get();   ->   T value = DETHROW_BY_INSTANCE((T, decltype(get)), (cases), get());
"""

from collections.abc import Callable
from typing import NamedTuple

from ...analysis.shapes import Shape, Shapes, class_names, hides_parameter, shape_of_operand, type_arguments
from ...edits.model import Edit, Form, Role, form
from ...frontend.functions import Definition
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Uncovered
from ...syntax.tokens import Span
from ..keywords.directives import is_fragment
from ..site import Site
from .prvalues import CannotPlace

# After a comma these would no longer be null pointers, or would not parse.
_CHANGED_BY_A_COMMA = (Kind.INTEGER, Kind.GNU_NULL, Kind.BRACES, Kind.CONSTRUCT, Kind.DEFAULT_ARGUMENT)


class Action(NamedTuple):
    name: str
    """Of a class in runtime/dethrow/unnamed/by_instance.hpp."""
    shapes: Shapes
    """The operand's comes first."""
    inner: tuple["Action", ...] = ()
    """For a callee: what is done with each of its arguments."""


class Case(NamedTuple):
    span: Span | None
    actions: list[Action]


def cover_by_instance(
    site: Site, make_case: Callable[[Definition], Case], otherwise: Uncovered, is_needed: bool
) -> Covered | Uncovered:
    if not site.is_instance or site.definition is None:
        return otherwise
    try:
        edits = _edits(site, site.definition, make_case(site.definition))
    except CannotPlace:
        return otherwise
    return Covered(*edits, is_particular=True, among=site.reading.shapes, otherwise=otherwise, is_needed=is_needed)


def operand_by_instance(
    site: Site, operand: Node, action: str, otherwise: Uncovered, is_needed: bool
) -> Covered | Uncovered:
    """For a text that makes one expression in the instance."""

    def make_case(instance: Definition) -> Case:
        if len(written_alike(site, instance, operand)) > 1 or is_changed_by_a_comma(operand):
            raise CannotPlace
        return Case(site.places.expression(operand), [Action(action, (shape_of_operand(operand),))])

    return cover_by_instance(site, make_case, otherwise, is_needed)


def written_alike(site: Site, instance: Definition, operand: Node) -> list[Node]:
    """All that the instance makes of this text, with its conversions: several, if it is in a pack expansion."""
    identity = site.places.identity(operand)
    if hides_parameter(instance):
        raise CannotPlace  # The edit asks about its type.
    found: list[Node] = []
    *_, whole = operand, *(each for each in operand.ancestors() if each.is_expression)
    # A pack of bases has an initializer for each.
    pending = [whole] if whole.parent else [each.value for each in instance.initializers]
    while pending:
        node = pending.pop()
        if node.is_expression and node.start == operand.start and site.places.identity(node) == identity:
            found.append(node)
        else:
            pending += node.children
    if not found:
        raise CannotPlace
    return found


def is_changed_by_a_comma(operand: Node) -> bool:
    names_function = operand.kind in (Kind.NAME, Kind.UNARY) and any(each.function for each in operand.walk())
    return operand.kind in _CHANGED_BY_A_COMMA or names_function or operand.is_bit_field


def _edits(site: Site, instance: Definition, case: Case) -> list[Edit]:
    span, shapes = case.span, site.reading.shapes
    # There is no action if the object is not the argument itself, but what that is converted from.
    if not case.actions or span is None or span.first.run.macro or site.macros.repeats(span.first):
        raise CannotPlace
    item = form("instance_case", shapes=list(map(_spelled, shapes)), actions=list(map(_spelled_action, case.actions)))
    edit = site.wrap(span, Role.CONVERT, "by_instance", types=_types_of(instance))
    actions = (each for outer in case.actions for each in (outer, *outer.inner))
    asked = (*shapes, *(shape for each in actions for shape in each.shapes))
    names = sorted({name for shape in asked for name in class_names(shape)})
    return [edit._replace(subject="by instance", items=(item,)), *_declarations(site, span, names)]


def _types_of(instance: Definition) -> list[Form | str]:
    """In the order of its shapes."""
    written = instance.function.pattern.definition
    assert written
    parameters = [each for each in written.parameters if each.name]
    if not {each.name for each in instance.parameters if each.name} <= {each.name for each in parameters}:
        raise CannotPlace
    return [
        *(name for name, _ in type_arguments(instance)),
        *(form("parameter_type", name=each.name, is_pack=each.type.is_pack) for each in parameters),
    ]


def _spelled_action(action: Action) -> Form:
    parts = [*map(_spelled, action.shapes), *map(_spelled_action, action.inner)]
    return form("instance_action", name=action.name, shapes=parts)


def _spelled(shape: Shape) -> Form:
    if not shape.can_be_asked:
        return form("shape", kind="any", name="", parts=())
    if shape.arguments is not None:
        template = _spelled(shape._replace(arguments=None))
        return form("shape", kind="instance", name="", parts=[template, *map(_spelled, shape.arguments)])
    parts = () if shape.kind == "class" else list(map(_spelled, shape.parts))
    return form("shape", kind=shape.kind, name=shape.name, parts=parts)


def _declarations(site: Site, near: Span, names: list[str]) -> list[Edit]:
    """They stand before the file's first token, which is in the global namespace unless the file is a fragment."""
    if is_fragment(site, near.source.path):
        raise CannotPlace
    first = near.source.code.tokens[0]
    return [site.before(first, Role.NAMED, "asked_name", subject=name, name=name) for name in names]
