"""What the tree adds to the keywords' edits, where a dialect has fewer forms than C++."""

from ..analysis.classes import ancestors
from ..analysis.origins import Origin
from ..analysis.throws import DEREFERENCE, is_dynamic, without_parentheses
from ..edits.model import Role
from ..frontend.kinds import Kind
from ..frontend.nodes import Node
from ..lint.reach import Reach
from ..rules.keywords.try_blocks import stands_for
from ..rules.site import Site
from ..syntax.grammar import declared_name
from ..syntax.tokens import Span, Token, inside
from . import codes
from .dialects import dialect_of

_FREE_OF_EFFECTS = (
    Kind.NAME,
    Kind.MEMBER,
    Kind.THIS,
    Kind.IMPLICIT_CAST,
    Kind.PARENTHESES,
    Kind.SUBSCRIPT,
    Kind.INTEGER,
)
_UNNAMED = "unnamed"


def refine_keywords(site: Site, reach: Reach) -> None:
    for definition in reach.definitions:
        kind = definition.function.kind
        if definition.body.kind == Kind.TRY and kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR):
            name = "constructor" if kind == Kind.CONSTRUCTOR else "destructor"
            site.report(codes.UNSAYABLE, definition.body, construct=f"a {name}'s function-try-block")
    for node in (node for root, _, origin in reach.roots if origin is Origin.TREE for node in root.walk()):
        if node.kind == Kind.HANDLER and len(node.children) > 1:
            _handler(site, node)
        elif node.kind == Kind.TYPEID and node.children:
            _typeid(site, node)


def _parentheses(site: Site, node: Node, keyword: bytes) -> tuple[Token, Span] | None:
    """The keyword, if it is in the user's text, and what the parentheses after it hold."""
    token = site.places.spelled(node.start)
    if token is None or token.text != keyword or site.workspace.origins(token.run.source.path) is not Origin.TREE:
        return None
    # A macro that is nothing but the keyword is rewritten where it is used.
    if not stands_for(token, keyword, site.macros):
        token = site.places.written(node.start) or token
    within = inside(opener) if (opener := token.followed_by(b"(")) else None
    return (token, within) if within else None


def _handler(site: Site, handler: Node) -> None:
    """A dialect that catches only by reference copies in the handler, unless nothing could tell."""
    variable, block = handler.children[0], handler.children[-1]
    found = _parentheses(site, handler, b"catch")
    if dialect_of(site).catches_by_value or variable.type.is_reference or found is None:
        return
    uses = [each for each in block.walk() if each.kind == Kind.NAME and each.identity == variable.identity]
    is_read = all(each.parent and each.parent.kind == Kind.IMPLICIT_CAST and each.parent.is_prvalue for each in uses)
    if is_read and variable.type.record is None and not variable.type.is_unknown:
        return
    name, brace = declared_name(found[1]), site.places.spelled(block.start)
    if not variable.name and variable.type.record is None:
        return
    if brace is None or brace.run is not found[0].run or (name.text if name else b"") != variable.name.encode():
        site.report(codes.DIFFERS, handler, difference="this handler will use the exception itself, not a copy")
        return
    edits = [site.after(brace, Role.BODY, "classic_caught_copy", name=variable.name or _UNNAMED)]
    if name:
        edits.append(site.replace(name, Role.CONVERT, "classic_caught_name", name=variable.name))
    site.add(*edits)
    if variable.initializer and not variable.type.is_unknown and site.throws(variable.initializer):
        site.report(codes.NO_BARRIER, variable)


def _typeid(site: Site, node: Node) -> None:
    found, operand = _parentheses(site, node, b"typeid"), node.children[0]
    if found is None or operand.is_type_dependent or operand.type.is_void:
        return
    keyword, text = found
    is_parameter = keyword.run.macro is not None and text.first.text in (keyword.run.macro.parameters or ())
    # A type may hold expressions too, but never starts with one.
    if not is_parameter and text.first not in (site.places.spelled(operand.start), site.places.written(operand.start)):
        return
    whole, core = Span(keyword, text.last.next or keyword), without_parentheses(operand)
    pointer = core.children[0] if core.kind == Kind.UNARY and core.unary_operator == DEREFERENCE else None
    takes_pointer = dialect_of(site).typeid_takes_pointer
    may_be_null = pointer is not None and is_dynamic(operand) and pointer.spelled().kind != Kind.THIS
    if pointer is None and takes_pointer:
        _typeid_of_object(site, whole, text, operand)
    elif pointer and may_be_null and (is_parameter or not takes_pointer):
        _typeid_of_pointee(site, whole, text, pointer)


def _typeid_of_object(site: Site, whole: Span, text: Span, operand: Node) -> None:
    record = operand.type.record
    if record and not operand.is_prvalue and not operand.is_xvalue:
        methods = (method for each in (record, *ancestors(record)) for method in each.methods)
        if any(method.name == "operator&" for method in methods):
            site.add(site.replace(whole, Role.KEYWORD, "classic_typeid_overloaded", rank=1, operand=text))
    elif is_dynamic(operand):
        site.report(codes.UNSAYABLE, whole, construct="the typeid of a polymorphic rvalue")
    elif operand.is_prvalue or operand.is_xvalue or without_parentheses(operand).kind == Kind.MEMBER:
        site.add(site.replace(whole, Role.KEYWORD, "classic_typeid_static", rank=1, operand=text))


def _typeid_of_pointee(site: Site, whole: Span, text: Span, pointer: Node) -> None:
    """The dialect's macro takes an object, so the test for null is written out, which evaluates the pointer twice."""
    if text.first.text == b"*" and text.first.next and all(each.kind in _FREE_OF_EFFECTS for each in pointer.walk()):
        pointer_text = Span(text.first.next, text.last)
        site.add(site.replace(whole, Role.KEYWORD, "classic_typeid_checked", rank=1, pointer=pointer_text))
    else:
        site.report(codes.DIFFERS, whole, difference="this typeid will not throw std::bad_typeid for a null pointer")
