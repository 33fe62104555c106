"""What a hand-written class leaves to the compiler, and what TCU_RTTI_DECLARE does to its members."""

from itertools import pairwise

from ..analysis.classes import base_records, needs_destruction
from ..frontend.declarations import Record
from ..frontend.functions import Function
from ..frontend.kinds import Kind
from ..rules.site import Site
from . import codes
from .written import END_CONSTRUCTOR, RESET, default_access, has_written_body, is_automatic, is_sensitive, member_tokens

_ACCESS = (b"public", b"protected", b"private")
_DECLARES_TYPE = (b"TCU_RTTI_DECLARE", b"TCU_RTTI_DECLARE_ABSTRACT")


def check_class(site: Site, record: Record) -> None:
    destructor = record.destructor
    if is_automatic(site, record) and not (
        destructor and (destructor.is_deleted or has_written_body(site, destructor))
    ):
        site.report(codes.NO_START_DESTRUCTOR, site.places.name(record) or record, name=record.name)
    _check_access(site, record)


def _check_access(site: Site, record: Record) -> None:
    access = default_access(site, record)
    tokens = [token for token in member_tokens(site, record) if token.text != b";"]
    for token, following in pairwise(tokens):
        is_harmless = following.text in _ACCESS or following.text.startswith(b"DETHROW_")
        if token.text in _ACCESS and following.text == b":":
            access = token.text
        elif token.text in _DECLARES_TYPE and access != b"public" and not is_harmless:
            site.report(codes.MADE_PUBLIC, token, macro=token.text.decode(), access=access.decode())


def check_call(site: Site, constructor: Function) -> None:
    """A constructor that the compiler writes has no macro."""
    record = constructor.owner
    if record is None or constructor.kind != Kind.CONSTRUCTOR or has_written_body(site, constructor):
        return
    copies = constructor.is_copy or constructor.is_move
    if is_automatic(site, record):
        macro = END_CONSTRUCTOR
    elif is_sensitive(site, record) and (_has_own_work(site, record) or (copies and record.written_constructors)):
        macro = RESET
    else:
        return
    which = "copy" if constructor.is_copy else "move" if constructor.is_move else "default"
    how = "implicit" if constructor.is_implicit else "defaulted"
    kind = "inherited constructor" if constructor.is_inherited else f"{how} {which} constructor"
    place = site.places.name(record.pattern) or record.pattern
    site.report(codes.IMPLICIT_CONSTRUCTOR, place, kind=kind, name=record.name, macro=macro.decode())


def _has_own_work(site: Site, record: Record) -> bool:
    """Would the registrations of its bases and members miss anything?"""
    destructor = record.pattern.destructor
    parts = (*base_records(record), *filter(None, (field.type.innermost.record for field in record.fields)))
    unregistered = (each for each in parts if not is_sensitive(site, each) and not is_automatic(site, each))
    has_destructor = destructor is not None and has_written_body(site, destructor)
    return has_destructor or any(needs_destruction(each.type) for each in unregistered)
