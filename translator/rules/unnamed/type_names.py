"""Text that names a type at some place in the source."""

from collections.abc import Iterator
from itertools import takewhile

from ...frontend.declarations import Declaration
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...frontend.types import Type
from ..site import Site


def own_name_of(site: Site, type_: Type) -> str | None:
    """In a template, a type has its own name only if it is declared before the template is."""
    own = type_.unqualified.spelling if type_.innermost.record or not type_.is_unknown else None
    own = _past_namesakes(site, type_, own) if own else None
    # Another unit may include the library's headers in another order.
    return own if not site.is_instance or (site.origin.is_read_whole and _is_declared_before(site, type_)) else None


def _past_namesakes(site: Site, type_: Type, spelling: str) -> str:
    """A variable or a function may hide a class's name, and an inner namespace that of its outermost one."""
    record, (first, is_qualified, _) = type_.record, spelling.partition("<")[0].partition("::")
    if record is None or record.is_in_function or first == "std":
        return spelling
    namespaces = site.workspace.program.namespaces
    if is_qualified:
        return "::" * (first in namespaces.nested) + spelling
    is_hidden = any(namespaces.declaring(first)) or first in _visible_names(site)
    key = "union" if record.is_union else "class" if record.pattern.cursor.kind == Kind.CLASS else "struct"
    return f"{key} ::{spelling}" if is_hidden else spelling


def _visible_names(site: Site) -> set[str]:
    if site.definition or site.reading.node is None:
        return site.definition.visible_names if site.definition else set()
    *_, root = site.reading.node, *site.reading.node.ancestors()
    return {each.name for each in root.walk() if each.kind in (Kind.VARIABLE, Kind.PARAMETER)}


def name_of(site: Site, type_: Type, near: Node) -> str | None:
    own = own_name_of(site, type_)
    if not site.is_instance:
        return own
    parameters = (each.name for each, argument in _arguments(site, near) if argument is type_.unqualified)
    words = _words_of_statement(site, near) if own else _words_of_definition(site, near)
    return next((name for name in parameters if name.encode() in words), own)


def names_of(site: Site, type_: Type, near: Node) -> list[str]:
    """It may be chance that a parameter of the template has this type. Then its own name suits all instances."""
    first = name_of(site, type_, near)
    return list(dict.fromkeys(filter(None, (first, own_name_of(site, type_) if site.is_instance else None))))


def _is_declared_before(site: Site, type_: Type) -> bool:
    record = type_.innermost.pointee.record
    if record is None or site.definition is None:
        return True
    is_known = site.workspace.program.is_before(record.pattern.place, site.definition.place)
    return is_known and all(_is_declared_before(site, each) for each in record.type.template_arguments)


def _arguments(site: Site, near: Node) -> Iterator[tuple[Declaration, Type]]:
    """The type parameters of the templates that this is an instance of, each with its argument."""
    *_, root = near, *near.ancestors()
    if site.definition:
        function = site.definition.function
        yield from _paired(site, function.pattern.definition or function.pattern, function.template_arguments)
        record = function.owner
    else:
        record = site.workspace.program.field(root).owner if root.kind == Kind.FIELD else None
    while record:
        if not record.pattern.is_partial_specialization:
            yield from _paired(site, record.pattern, record.type.template_arguments)
        record = record.owner


def _paired(site: Site, template: Declaration, arguments: list[Type]) -> Iterator[tuple[Declaration, Type]]:
    def is_single(parameter: Declaration) -> bool:
        name = site.places.name(parameter)
        return name is not None and not name.preceded_by(b"...")

    parameters = (each for each in template.template_parameters if each.cursor.kind == Kind.TYPE_PARAMETER)
    return zip(takewhile(is_single, parameters), arguments, strict=False)


def _words_of_statement(site: Site, near: Node) -> set[bytes]:
    token = next(filter(None, (site.places.spelled(each.start) for each in (near, *near.ancestors()))), None)
    if token is None:
        return set()
    tokens = token.run.tokens
    sides = (range(token.index, -1, -1), range(token.index, len(tokens)))
    return {word for side in sides for word in takewhile(b";".__ne__, (tokens[index].text for index in side))}


def _words_of_definition(site: Site, near: Node) -> set[bytes]:
    """A member that is defined outside its class may give the parameters other names."""
    written = site.definition.function.pattern.definition if site.definition else None
    span = site.places.between(written.start, written.body.closer) if written else None
    return {token.text for token in span.tokens} if span else _words_of_statement(site, near)
