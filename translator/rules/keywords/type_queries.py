"""dynamic_cast and typeid."""

from ...edits.model import Role
from ...frontend.nodes import Node
from ...syntax.grammar import closing_angle, split, without_parentheses
from ...syntax.tokens import Span, Token, between, inside
from .. import codes
from ..site import Site
from .try_blocks import stands_for

_BINARY = (b"+", b"-", b"/", b"%", b"?", b",", b"==", b"!=", b"=", b"||", b"&&", b"|", b"^", b"<<")


def rewrite_dynamic_cast(site: Site, keyword: Token) -> None:
    if keyword.text != b"dynamic_cast":
        return
    angle = keyword.followed_by(b"<")
    closer = closing_angle(angle) if angle else None
    opener = closer.followed_by(b"(") if closer else None
    star = closer.preceded_by(b"*") if closer else None
    target = between(angle, star) if angle and star else None
    operand = inside(opener) if opener else None
    if opener and operand and len(split(opener, angles=True)) > 1:
        site.add(site.wrap(operand, Role.ITEM, "parenthesise"))
    if target and operand and opener and opener.partner and not target.has_comma:
        site.add(
            site.replace(Span(keyword, opener.partner), Role.KEYWORD, "dynamic_cast", type=target, operand=operand)
        )
    else:
        site.add(site.replace(keyword, Role.KEYWORD, "dynamic_cast_keyword"))


def rewrite_typeid(site: Site, token: Token) -> None:
    """Without a tree, what is not plainly an expression is taken for a type. If it is none, the build says so."""
    opener = token.followed_by(b"(")
    if stands_for(token, b"typeid", site.macros) and opener and (operand := inside(opener)):
        is_expression = operand.first.text in (b"*", b"this") or any(
            t.text in (b".", b"->") for t in operand.outermost()
        )
        _rewrite_typeid(site, token, operand, is_expression)


def _rewrite_typeid(site: Site, keyword: Token, operand: Span, is_expression: bool) -> None:
    assert operand.last.next
    whole = Span(keyword, operand.last.next)
    bare = without_parentheses(operand)
    is_pointee = bare.first.text == b"*" and not any(token.text in _BINARY for token in bare.outermost())
    if is_expression and is_pointee and bare.first.next:
        site.add(site.replace(whole, Role.KEYWORD, "typeid_pointee", pointer=Span(bare.first.next, bare.last)))
    else:
        site.add(
            site.replace(whole, Role.KEYWORD, "typeid_object" if is_expression else "typeid_type", operand=operand)
        )


def check_keyword(site: Site, node: Node, text: bytes) -> Token | None:
    keyword = site.places.spelled(node.start)
    if keyword is None or keyword.text != text:
        site.report(codes.HIDDEN_KEYWORD, node, construct=text.decode())
        return None
    return keyword if site.can_edit(keyword, node, text.decode()) else None


def check_typeid(site: Site, node: Node) -> None:
    keyword = check_keyword(site, node, b"typeid")
    if keyword and not stands_for(keyword, b"typeid", site.macros):
        keyword = site.places.written(node.start)
        # Where one macro uses another that stands for the keyword, its tokens have to do.
        keyword = keyword if keyword and stands_for(keyword, b"typeid", site.macros) else None
    opener = keyword.followed_by(b"(") if keyword else None
    if not keyword or not opener or not (operand := inside(opener)):
        return
    # A type may hold expressions too, but never starts with one.
    child = node.children[0] if node.children else None
    starts = child is not None and operand.first in (site.places.spelled(child.start), site.places.written(child.start))
    is_parameter = keyword.run.macro is not None and operand.first.text in (keyword.run.macro.parameters or ())
    if child and child.type.is_void and starts:
        type_ = site.emit(keyword, "type_of", operand=operand)
        site.add(site.replace(Span(keyword, operand.last.next or keyword), Role.KEYWORD, "typeid_type", operand=type_))
    else:
        _rewrite_typeid(site, keyword, operand, starts or (is_parameter and child is not None))
