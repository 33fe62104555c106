"""A constructor's function-try-block. Its initializers and body become a constructor of their own, to which the
original delegates while its handlers wait.

    S(int n) try : a(n) {} catch (...) { log(); }
->  S(::dethrow::Attempt dethrow_attempt, int& n)
        DETHROW_FUNCTION_TRY(attempt) : a(n) {} DETHROW_FUNCTION_TRY(attempted)
    S(int n) : S((DETHROW_HANDLING(nullptr)([&] { FW_TRY { FW_THROW_SAME(); } ... { log(); } FW_CATCH_END })), n) {}
"""

from ...analysis.classes import needs_destruction
from ...analysis.obligations import ConstructorTry
from ...edits.model import Edit, Role
from ...frontend.declarations import Declaration
from ...frontend.functions import Definition, Function
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.constructor_heads import ConstructorHead, read_head
from ...syntax.grammar import first_of
from ...syntax.tokens import Span
from .. import codes
from ..site import Site
from .spelled import editable_keyword

_CONSTRUCT = "function-try-block"


def cover_constructor_try(constructor: ConstructorTry, site: Site) -> Outcomes:
    definition = constructor.definition
    # The keyword is the runtime's if this constructor has been translated before.
    if (site.is_instance and site.origin.is_read_whole) or not (
        yield from editable_keyword(site, definition.body, b"try", _CONSTRUCT)
    ):
        return
    head, function = _head(site, definition, definition.parameters), definition.function
    edits = _split(site, definition, head) if head else None
    declared = [_declare_worker(site, function)] if function.place != definition.place else []
    if head and edits and all(declared):
        yield Covered(*edits, *filter(None, declared))
        if any(head.parameters[index].is_pack for index in _owned(definition, head)):
            yield Uncovered(codes.CONSTRUCTOR_PARAMETER, definition)
    else:
        yield Uncovered(codes.HIDDEN_KEYWORD, definition.body, construct=_CONSTRUCT)


def _head(site: Site, declaration: Declaration, parameters: list[Node]) -> ConstructorHead | None:
    first, name = site.places.spelled(declaration.start), site.places.name(declaration)
    return read_head(first, name, [each.name for each in parameters])


def _worker_parameters(site: Site, head: ConstructorHead) -> str:
    """The same by reference, since the original owns them."""
    rendered = [
        site.emit(
            head.first,
            "reference_parameter",
            type=each.type,
            is_reference=each.is_reference,
            is_pack=each.is_pack,
            name=each.name,
        )
        for each in head.parameters
    ]
    return site.emit(head.first, "worker_parameters", parameters=rendered)


def _owned(definition: Definition, head: ConstructorHead) -> list[int]:
    """The parameters that a throw must destroy. They are read from the template, so that all its instances agree."""
    declared = (definition.function.pattern.definition or definition).parameters
    return [
        index
        for index, (parameter, written) in enumerate(zip(declared, head.parameters, strict=True))
        if not written.is_reference and needs_destruction(parameter.type) and not parameter.type.is_array
    ]


def _split(site: Site, definition: Definition, head: ConstructorHead) -> list[Edit] | None:
    statement, record = definition.body, definition.function.owner
    keyword = site.places.spelled(statement.start)
    body_end = site.places.spelled(statement.children[0].closer)
    last = site.places.spelled(statement.children[-1].children[-1].closer)
    if not (keyword and keyword.previous and body_end and last and record):
        return None
    names = [each.name or f"dethrow_argument_{index + 1}" for index, each in enumerate(head.parameters)]
    arguments = [
        site.emit(
            keyword,
            "forwarded",
            name=name,
            is_reference=each.type.is_reference or written.is_reference,
            is_pack=written.is_pack,
        )
        for each, name, written in zip(definition.parameters, names, head.parameters, strict=True)
    ]
    owned = [names[index] for index in _owned(definition, head) if not head.parameters[index].is_pack]
    original = head.with_names(keyword.previous, names)
    return [
        site.edit(head.parentheses, Role.HEADER, _worker_parameters(site, head)),
        site.replace(keyword, Role.KEYWORD, "attempt", rank=1),
        site.after(body_end, Role.ENCLOSE, "constructor_handlers", head=original, name=record.name, owned=owned),
        site.after(last, Role.ENCLOSE, "end_constructor_handlers", arguments=arguments, owned=owned),
    ]


def _declare_worker(site: Site, function: Function) -> Edit | None:
    head = _head(site, function, function.parameters)
    name, suffix = (head.parentheses.first.previous, head.parentheses.last.next) if head else (None, None)
    end = first_of(suffix, b";") if suffix else None
    if not (head and name and suffix and end):
        return None
    text = Span(head.first, name).text + _worker_parameters(site, head) + " " * (suffix is not end)
    return site.after(end, Role.GENERATED, "text", text=text + Span(suffix, end).text)
