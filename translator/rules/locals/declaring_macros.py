"""A macro's body gets a guard only if each of its uses declares an automatic variable.

#define DECLARE(name) Lock name;   // Within a class, or after `static`, it declares none.
"""

from collections.abc import Iterator

from ...analysis.obligations import OtherDeclaration
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Premise, Use
from ...syntax.grammar import first_of
from ...syntax.tokens import Token
from ..site import Site


def _subject(semicolon: Token) -> tuple[str, str, int]:
    return "not automatic", semicolon.run.source.path, semicolon.start


def always_automatic(site: Site, declaration: Node) -> tuple[Premise, ...]:
    semicolon = site.places.spelled(declaration.closer)
    return (Premise(_subject(semicolon)),) if semicolon and semicolon.run.macro else ()


def note_other_declaration(other: OtherDeclaration, site: Site) -> Outcomes:
    yield Covered()
    tokens = filter(None, map(site.places.spelled, (other.node.start, other.node.place)))
    semicolons = (first_of(each, b";") for token in tokens for each in _in_macros(site, token))
    yield from (Use(_subject(each)) for each in semicolons if each)


def _in_macros(site: Site, token: Token) -> Iterator[Token]:
    """The token if it is in a macro's body, and the parameters that stand for it."""
    if token.run.macro:
        yield token
    for invocation in site.macros.around(token):
        parameter = invocation.parameter_holding(token)
        yield from (each for each in invocation.macro.body.tokens if each.text == parameter)
