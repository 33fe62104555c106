"""try and catch. They are read from the tokens, so macro bodies and inactive branches are rewritten too.

try { a(); } catch (E& e) { b(); }   ->   TCU_X_TRY { a(); } TCU_X_CATCH(E, e) { b(); } TCU_X_END_TRY
"""

from itertools import pairwise

from ...analysis.obligations import TryBlock
from ...edits.model import Edit, Form, Role, form, kept
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.grammar import TYPE_WORDS, declared_name
from ...syntax.macros import Macros
from ...syntax.tokens import Span, Token, inside, join
from .. import codes
from ..site import Site
from .inlining import allow_jump
from .spelled import editable_keyword


def stands_for(token: Token, keyword: bytes, macros: Macros) -> bool:
    """Is it the keyword, or a macro that is nothing but the keyword? Such a macro is rewritten where it is used."""
    if token.text == keyword:
        own = token.run.macro
        return not (own and _is_alias(own.body.tokens, own.parameters))
    invocation = macros.invocation(token)
    body = invocation.macro.body.tokens if invocation else []
    if not invocation or not _is_alias(body, invocation.macro.parameters):
        return False
    is_own_alias = token.run.macro and _is_alias(token.run.tokens, token.run.macro.parameters)
    return not is_own_alias and (body[0].text == keyword or _is_alias_of(body[0], keyword, macros))


def _is_alias(body: list[Token], parameters: tuple[bytes, ...] | None) -> bool:
    texts = [token.text for token in body]
    return len(texts) == 1 if parameters is None else len(parameters) == 1 and texts[1:] == [b"(", parameters[0], b")"]


def _is_alias_of(token: Token, keyword: bytes, macros: Macros) -> bool:
    seen = set()
    while (
        token.text not in seen and (macro := macros.find(token.text)) and _is_alias(macro.body.tokens, macro.parameters)
    ):
        seen.add(token.text)
        token = macro.body.tokens[0]
    return token.text == keyword


def _starts_handler(token: Token | None, macros: Macros, depth: int = 0) -> bool:
    if token is None or token.text == b"catch":
        return token is not None
    invocation = macros.invocation(token) if depth < 8 else None
    body = invocation.macro.body.tokens if invocation else []
    return bool(body) and _starts_handler(body[0], macros, depth + 1)


def rewrite_try(site: Site, token: Token) -> Outcomes:
    # A constructor's initializers follow its `try`, and that needs another rule.
    if stands_for(token, b"try", site.macros) and not token.followed_by(b":"):
        yield Covered(site.replace(token, Role.KEYWORD, "try"))


def rewrite_handler(site: Site, token: Token) -> Outcomes:
    opener = token.followed_by(b"(")
    if stands_for(token, b"catch", site.macros) and opener and opener.partner and (declaration := inside(opener)):
        yield from _rewrite_head(site, token, declaration)
    last = _end_of_handler(token, site.macros)
    if last and not _starts_handler(_following(last), site.macros) and (last.next or _has_own_try(token, site.macros)):
        yield Covered(end_of_try(site, last))


def _rewrite_head(site: Site, token: Token, declaration: Span, name: Token | None = None) -> Outcomes:
    closer = token.preceded_by(b"}")
    head = closer.partner.previous if closer and closer.partner else None
    is_first = closer is not None and not (head and _ends_handler_head(head, site.macros))
    # An inactive branch may hold only some of the braces.
    rank = 0 if token.run.active else -1
    whole = Span(token, declaration.last.next or declaration.last)
    yield Covered(site.edit(whole, Role.KEYWORD, _handler(site, declaration, is_first, name), rank=rank))


def _check_name(site: Site, keyword: Token, handler: Node) -> Outcomes:
    """Tokens cannot tell the name in `int (x)` from a function's parameter, nor find one that a macro wraps."""
    opener = keyword.followed_by(b"(")
    declaration = inside(opener) if opener else None
    variable = handler.children[0]
    name = site.places.name(variable) if len(handler.children) > 1 and variable.name else None
    if not declaration or not name or name not in declaration.tokens or not stands_for(keyword, b"catch", site.macros):
        return
    if name is declared_name(declaration, site.macros.without_attributes(declaration)):
        return
    wrapper = next(site.macros.around(name), None)
    if wrapper and wrapper.span.first in declaration.tokens:
        yield Uncovered(codes.HIDDEN_KEYWORD, wrapper.span.first, construct="handler")
    else:
        yield from _rewrite_head(site, keyword, declaration, name)


def _following(token: Token) -> Token | None:
    """After an inactive branch comes the active code."""
    if token.next or token.run.active or token.run.macro:
        return token.next
    return next((each for each in token.run.source.code.tokens if each.start > token.start), None)


def end_of_try(site: Site, last: Token) -> Edit:
    return site.after(last, Role.END_TRY, "end_try")


def _ends_handler_head(token: Token, macros: Macros) -> bool:
    head = token.partner.previous if token.text == b")" and token.partner else token
    return _starts_handler(head, macros)


def _end_of_handler(token: Token, macros: Macros) -> Token | None:
    """The last token of the handler that starts here, if its block follows in the same run."""
    invocation = macros.invocation(token)
    opener = token.followed_by(b"(")
    if invocation and _starts_handler(token, macros):
        body = invocation.macro.body.tokens
        if body[-1].text == b"}" and body[-1].partner:
            return invocation.span.last
        head = invocation.span.last if len(body) > 1 or invocation.macro.parameters else opener and opener.partner
    else:
        head = opener.partner if token.text == b"catch" and opener else None
    block = head.followed_by(b"{") if head else None
    return block.partner if block else None


def _has_own_try(handler: Token, macros: Macros) -> bool:
    """A macro that ends with the handlers of someone else's try block may be followed by more."""
    before = handler.run.tokens[: handler.index]
    return not handler.run.macro or any(stands_for(token, b"try", macros) for token in before)


def _handler(site: Site, declaration: Span, is_first: bool, name: Token | None) -> Form:
    def emit(template: str, **values: object) -> Form:
        return form("catch", is_first=is_first, handler=form(template, **values))

    if [each.text for each in site.macros.flattened(declaration.first) or [declaration.first]] == [b"..."]:
        return emit("catch_all")
    # The macros mark every parameter as unused, which is all that an attribute can usefully say of one.
    declared = site.macros.without_attributes(declaration) or declaration.tokens
    name = name or declared_name(declaration, declared)
    is_grouped = name is not None and name.preceded_by(b"(") and name.followed_by(b")")
    left_out = (name.previous, name, name.next) if name and is_grouped else (name,)
    tokens = [token for token in declared if token not in left_out]
    is_reference = tokens[-1].text == b"&"
    is_simple = name in (None, declared[-1]) and Span(tokens[0], tokens[-1]).tokens == tokens
    type_ = Span(tokens[0], tokens[-1 - is_reference]) if is_simple else None
    # Copying a class into an unnamed parameter can be observed.
    is_copied = not is_reference and tokens[-1].text != b"*" and any(t.text not in TYPE_WORDS for t in tokens)
    if type_ and name is None and not is_copied:
        return emit("catch_unnamed", type=type_)
    spelled_name = kept(Span(name, name)) if name else None
    if type_ and not type_.has_comma:
        return emit("catch_reference" if is_reference else "catch_value", type=type_, name=spelled_name)
    whole = kept(Span(tokens[0], tokens[-1])) if is_simple else join(tokens).decode(errors="surrogateescape")
    return emit("catch_declaration", type=whole, name=spelled_name)


def _handlers_follow(site: Site, block: Node) -> bool:
    """In one macro's body, although other macros spell them? Then the tokens have told where they end."""
    end = site.places.spelled(block.closer)
    if end is None or end.next is None or not _has_own_try(end, site.macros):
        return False
    return _starts_handler(end.next, site.macros) and _end_of_handler(end.next, site.macros) is not None


def _shows_declaration(site: Site, keyword: Token, handler: Node) -> bool:
    """In a macro, `catch (parameter)` is taken for a type, although the argument may be more than that, or `...`."""
    macro, opener = keyword.run.macro, keyword.followed_by(b"(")
    declaration = inside(opener) if opener else None
    if not macro or not declaration or declaration.first is not declaration.last:
        return True
    if declaration.first.text not in (macro.parameters or ()) or _is_alias(macro.body.tokens, macro.parameters):
        return True
    return len(handler.children) > 1 and not handler.children[0].name


def cover_try_block(block: TryBlock, site: Site) -> Outcomes:
    """Tokens alone cannot tell where a try block ends if macros hold its braces."""
    statement = block.node
    yield allow_jump(site, statement)
    keywords = [(b"try", statement), *((b"catch", handler) for handler in statement.children[1:])]
    for keyword, node in keywords:
        token = yield from editable_keyword(site, node, keyword, "try block")
        if token is None:
            return
        if keyword == b"catch" and not _shows_declaration(site, token, node):
            yield Uncovered(codes.HIDDEN_KEYWORD, node, construct="handler")
        elif keyword == b"catch":
            yield from _check_name(site, token, node)
    closer = statement.children[-1].children[-1].closer
    brace, outer = site.places.spelled(closer), site.places.in_code(closer, at_start=False)
    opener = brace.partner if brace else None
    if brace is None:
        yield Uncovered(codes.HIDDEN_KEYWORD, statement, construct="try block")
    elif opener and (brace.next or _has_own_try(brace, site.macros)):
        yield Covered(end_of_try(site, brace))
    elif _handlers_follow(site, statement.children[0]):
        pass
    elif outer or not opener:
        yield Covered(end_of_try(site, outer or brace))
    else:
        # The handler is a macro of its own, which may be used for others that are not the last.
        yield Uncovered(codes.HIDDEN_KEYWORD, statement.children[-1], construct="try block")
    for handler, following in pairwise(statement.children[1:]):
        brace = site.places.spelled(handler.children[-1].closer)
        if brace and brace.next is None and brace.run.macro and _has_own_try(brace, site.macros):
            yield Uncovered(codes.HIDDEN_KEYWORD, handler, construct="try block")
        elif brace and brace.next and not _starts_handler(brace.next, site.macros):
            # The tokens have taken this one for the last.
            yield Uncovered(codes.HIDDEN_KEYWORD, following, construct="handler")
