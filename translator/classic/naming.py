"""How a class is named after its definition, where a dialect's defining macros go."""

from dataclasses import dataclass

from ..frontend.declarations import Record
from ..rules.site import Site
from ..syntax.grammar import closing_angle, first_of
from ..syntax.tokens import Span, Token


@dataclass(frozen=True)
class Outside:
    semicolon: Token
    """The one that ends the outermost class around it."""
    heads: tuple[tuple[str, ...], ...]
    """The parameters of each template that it lies in, outermost first."""
    name: str
    type_parameters: tuple[str, ...]
    """Their names, if it is a primary template in no class, and has no other kind."""

    @property
    def has_comma(self) -> bool:
        return "," in self.name


def has_own_name(site: Site, record: Record) -> bool:
    """libclang gives an unnamed class the name of its typedef."""
    name = site.places.name(record)
    return name is not None and name.text == record.name.encode(errors="surrogateescape")


def outside_of(site: Site, record: Record) -> Outside | None:
    body, name = site.places.class_body(record), site.places.name(record)
    if not body or not name or not has_own_name(site, record) or body.first.run.macro or name.run is not body.first.run:
        return None
    parameters = _parameters(site, record)
    is_qualified = name.preceded_by(b"::") is not None
    if parameters is None or (is_qualified and record.is_dependent):
        return None
    arguments = [] if name.followed_by(b"<") else [argument for _, argument in parameters]
    own = site.emit(name, "template_id", name=_as_written(name).text, arguments=arguments)
    heads = (tuple(text for text, _ in parameters),) if parameters else ()
    if record.owner and not is_qualified:
        outer = outside_of(site, record.owner)
        return outer and Outside(outer.semicolon, outer.heads + heads, f"{outer.name}::{own}", ())
    semicolon = first_of(body.last.next, b";") if body.last.next else None
    are_types = all(text.split()[:-1] in (["class"], ["typename"]) for text, _ in parameters)
    return Outside(semicolon, heads, own, tuple(arguments) if are_types else ()) if semicolon else None


def _as_written(name: Token) -> Span:
    """With its qualifier, and the arguments of a specialisation."""
    first = name
    while (scope := first.preceded_by(b"::")) and scope.previous and scope.previous.is_name:
        first = scope.previous
    angle = name.followed_by(b"<")
    return Span(first, (closing_angle(angle) if angle else None) or name)


def _parameters(site: Site, record: Record) -> list[tuple[str, str]] | None:
    """Each one's declaration without its default, and the argument that passes it on."""
    start, name = site.places.spelled(record.start), site.places.name(record)
    if start and name and start.run is name.run and any(each.text == b"requires" for each in Span(start, name).tokens):
        return None
    found = []
    for parameter in record.template_parameters:
        first, last = site.places.spelled(parameter.start), site.places.name(parameter)
        if not parameter.name or not first or not last or first.run is not last.run:
            return None
        if not last.followed_by(b",", b">", b"="):
            return None
        found.append((Span(first, last).text, parameter.name + "..." * bool(last.preceded_by(b"..."))))
    return found
