"""The scaffolding that the source already has. It is parsed as nothing, so only the tokens show it."""

from ..analysis.classes import ancestors
from ..analysis.origins import Origin
from ..frontend.declarations import Record
from ..frontend.functions import Definition, Function
from ..frontend.kinds import Kind
from ..frontend.nodes import Node
from ..rules.site import Site
from ..syntax.grammar import first_of
from ..syntax.tokens import Span, Token, inside

END_CONSTRUCTOR, START_DESTRUCTOR, RESET = b"FW_END_CONSTRUCTOR", b"FW_START_DESTRUCTOR", b"TCU_X_RESET"
SENSITIVE_BASE = "tcu__Xsc"
# With one of these a class is registered by whoever owns it, even if it derives from tcu__Xsc.
_TRANSLATED = tuple(b"DETHROW_" + each for each in b"CLASS BASES HERITAGE POLYMORPHIC MEMBERS AGGREGATE".split())
_CLASS_KEYS = (b"class", b"struct", b"union")


def yields(site: Site, token: Token, macro: bytes) -> bool:
    """Is it that macro, or one of the user's that uses it?"""
    if token.text == macro:
        return True
    found = site.macros.find(token.text) if token.is_name else None
    if found is None or site.workspace.origins(found.body.source.path) is Origin.RUNTIME:
        return False
    return site.macros.mentions(Span(token, token), macro)


def member_tokens(site: Site, record: Record) -> list[Token]:
    """Those directly within the class's braces."""
    body = site.places.class_body(record.pattern)
    members = inside(body.first) if body else None
    return list(members.outermost()) if members else []


def declares(site: Site, record: Record, *macros: bytes) -> bool:
    if site.workspace.origin_of(record.pattern) not in (Origin.TREE, Origin.LIBRARY):
        return False
    return any(yields(site, token, macro) for token in member_tokens(site, record) for macro in macros)


def is_automatic(site: Site, record: Record) -> bool:
    return declares(site, record, b"FW_DECLARE_AUTO")


def is_sensitive(site: Site, record: Record) -> bool:
    derives = any(each.name == SENSITIVE_BASE for each in ancestors(record))
    return derives and not declares(site, record, *_TRANSLATED)


def block_of(definition: Definition) -> Node:
    body = definition.body
    return body.children[0] if body.kind == Kind.TRY else body


def braces_of(site: Site, block: Node) -> Span | None:
    opener = site.places.spelled(block.start)
    return Span(opener, opener.partner) if opener and opener.text == b"{" and opener.partner else None


def defaulting(site: Site, function: Function) -> Token | None:
    """The `=` of a written `= default`, which may be outside the class."""
    name = None if function.is_implicit else site.places.name(function.definition or function)
    sign = first_of(name, b"=", b"{", b":", b";") if name else None
    return sign if sign and sign.text == b"=" and sign.followed_by(b"default") else None


def has_written_body(site: Site, function: Function) -> bool:
    """It may be in another unit."""
    return not (function.is_defaulted or function.is_deleted or function.is_inherited or defaulting(site, function))


def default_access(site: Site, record: Record) -> bytes:
    start = site.places.spelled(record.start)
    key = first_of(start, *_CLASS_KEYS) if start else None
    return b"private" if key and key.text == b"class" else b"public"
