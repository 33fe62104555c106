"""The text that names a class's bases from within its body.

struct Pair : public First, Maker<T>::type {};   ->   First, typename Maker<T>::type
"""

import re
from functools import partial

from ...analysis.classes import ancestors
from ...frontend.declarations import Base, Record
from ...syntax.grammar import closing_angle
from ...syntax.tokens import Span, Token
from ..site import Site
from .scope import declared_names

_ACCESS = (b"public", b"protected", b"private", b"virtual")
_DEEPEST_MACRO = 8
_FIRST_WORD = re.compile(r"(?<![:\w])\w+")


def base_specifiers(site: Site, record: Record) -> list[Span] | None:
    """Each as it is written, with its access; None if macros hide them."""
    brace = site.places.class_opener(record)
    if brace is None or not record.bases:
        return None if brace is None else []
    starts = (site.places.name(record), site.places.spelled(record.start))
    token = next((each for each in starts if each and each.run is brace.run), None)
    while token and token.text != b":" and token.index < brace.index:
        token = ((_closing_angle(token) if token.text == b"<" else token.partner) or token).next
    found, first = [], token.next if token and token.text == b":" else None
    token = first
    while first and token and token.previous and token.index <= brace.index:
        if token.text == b"," or token is brace:
            found.append(Span(first, token.previous))
            first = token.next
        elif token.text in (b"<", b"("):
            token = (_closing_angle(token) if token.text == b"<" else token.partner) or token
        token = token.next
    if len(found) != len(record.bases):
        return None
    return None if any(map(partial(_has_access_in_argument, site), found, record.bases)) else found


def _has_access_in_argument(site: Site, specifier: Span, base: Base) -> bool:
    macro, first = specifier.first.run.macro, site.places.spelled(base.start)
    is_parameter = macro is not None and specifier.first.text in (macro.parameters or ())
    return is_parameter and first is not None and first.text in _ACCESS


def base_names(site: Site, record: Record) -> list[str] | None:
    """Text that names each base at the end of the class."""
    specifiers = base_specifiers(site, record)
    if specifiers is None:
        spellings = [None if base.type.is_unknown else base.type.spelling for base in record.bases]
        return [each for each in spellings if each] if all(spellings) else None
    names = []
    for specifier, base in zip(specifiers, record.bases, strict=True):
        tokens = [
            token
            for token in specifier.tokens
            if not _is_access(site, token) or token.enclosing is not specifier.first.enclosing
        ]
        span = Span(tokens[0], tokens[-1])
        hiding = set() if base.type.is_unknown else _hiding_names(record, base)
        spelling = base.type.spelling if hiding & _first_words(span) else None
        names.append(
            site.emit(
                span.first,
                "base",
                name=_from_global_scope(spelling, hiding) if spelling else span.text,
                needs_typename=base.type.is_unknown and _is_qualified(site, span),
            )
        )
    return names


def _closing_angle(opener: Token) -> Token | None:
    return closing_angle(opener, is_in_type=True)


def _hiding_names(record: Record, base: Base) -> set[str]:
    """What a word of a base's name could mean within the class: a member, or another base."""
    others = {each.name for each in ancestors(record) if each is not base.type.record}
    return others.union(*(declared_names(each.pattern) for each in (record, *ancestors(record))))


def _first_words(name: Span) -> set[str]:
    parameters = (name.first.run.macro.parameters if name.first.run.macro else None) or ()
    unqualified = (each.text for each in name.tokens if each.is_name and not each.preceded_by(b"::"))
    return {each.decode(errors="replace") for each in unqualified if each not in parameters}


def _from_global_scope(spelling: str, words: set[str]) -> str:
    return _FIRST_WORD.sub(lambda word: "::" * (word[0] in words) + word[0], spelling)


def _is_access(site: Site, token: Token, depth: int = 0) -> bool:
    invocation = site.macros.invocation(token) if depth < _DEEPEST_MACRO else None
    if invocation and invocation.macro.parameters is None:
        return all(_is_access(site, each, depth + 1) for each in invocation.macro.body.tokens)
    return token.text in _ACCESS


def _is_qualified(site: Site, name: Span, depth: int = 0) -> bool:
    token: Token | None = name.first
    while token and token.index <= name.last.index:
        invocation = site.macros.invocation(token) if depth < _DEEPEST_MACRO else None
        body = invocation.macro.body.tokens if invocation else []
        if token.text == b"::" or (body and _is_qualified(site, Span(body[0], body[-1]), depth + 1)):
            return True
        token = ((_closing_angle(token) if token.text == b"<" else token.partner) or token).next
    return False


def has_settled_names(site: Site, record: Record) -> bool:
    """Would these names mean the bases to every compiler, and at the end of the class?

    Not if a directive chooses them, nor if the class goes on to declare a name that a dependent base uses.
    """
    name, body = site.places.name(record), site.places.class_body(record)
    if name is None or body is None or name.run is not body.first.run:
        return True
    if any(name.start < each.start < body.first.start for each in body.source.directives):
        return False
    specifiers = zip(base_specifiers(site, record) or (), record.bases, strict=False)
    used = {
        token.text
        for specifier, base in specifiers
        if base.type.is_unknown
        for token in specifier.tokens
        if not token.preceded_by(b"::")
    }
    return used.isdisjoint(
        each.encode() for scope in (record, *ancestors(record)) for each in declared_names(scope.pattern)
    )
