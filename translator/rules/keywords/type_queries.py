"""dynamic_cast and typeid.

dynamic_cast<D*>(b)   ->   FW_DYNAMIC_CAST(D, b)
typeid(*b)            ->   FW_TYPEID_FROM_POINTER(b)
"""

from ...analysis.classes import ancestors, virtual_bases
from ...analysis.obligations import TypeQuery
from ...analysis.throws import DEREFERENCE, is_dynamic
from ...edits.model import Role, form
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Premise, Use
from ...syntax.grammar import closing_angle, split, without_parentheses
from ...syntax.tokens import Span, Token, between, inside
from ..site import BY_TREE, Site
from ..unnamed.prvalues import may_be_constant
from .spelled import editable_keyword
from .try_blocks import stands_for

_ONLY_INSPECTING = (b"decltype", b"sizeof", b"noexcept", b"static_assert", b"__typeof__")
RUN_TIME_OPERANDS = "operands whose dynamic type no constant expression can ask for"
_BINARY = (b"+", b"-", b"/", b"%", b"?", b",", b"==", b"!=", b"=", b"||", b"&&", b"|", b"^", b"<<")


def rewrite_dynamic_cast(site: Site, keyword: Token) -> Outcomes:
    if keyword.text != b"dynamic_cast":
        return
    angle = keyword.followed_by(b"<")
    closer = closing_angle(angle) if angle else None
    opener = closer.followed_by(b"(") if closer else None
    star = closer.preceded_by(b"*") if closer else None
    target = between(angle, star) if angle and star else None
    operand = inside(opener) if opener else None
    if opener and operand and len(split(opener, angles=True)) > 1:
        yield Covered(site.wrap(operand, Role.ITEM, "parenthesise"))
    if target and operand and opener and opener.partner and not target.has_comma:
        yield Covered(
            site.replace(Span(keyword, opener.partner), Role.KEYWORD, "dynamic_cast", type=target, operand=operand)
        )
    else:
        yield Covered(site.replace(keyword, Role.KEYWORD, "dynamic_cast_keyword"))


def rewrite_typeid(site: Site, token: Token) -> Outcomes:
    """Without a tree, what is not plainly an expression is taken for a type. If it is none, the build says so."""
    opener = token.followed_by(b"(")
    if stands_for(token, b"typeid", site.macros) and opener and (operand := inside(opener)):
        is_expression = operand.first.text in (b"*", b"this") or any(
            t.text in (b".", b"->") for t in operand.outermost()
        )
        # There the tree will not say whether the operand is a type, and no dynamic type can matter.
        if not is_expression and is_only_inspected(token):
            yield from _rewrite_as_type(site, token, operand, "type_of_either")
        else:
            yield from _rewrite_typeid(site, token, operand, is_expression)


def is_only_inspected(token: Token) -> bool:
    """Is it in an operand that is not evaluated?"""
    opener = token.enclosing
    while opener and opener.text == b"(" and not opener.preceded_by(*_ONLY_INSPECTING):
        opener = opener.enclosing
    return opener is not None and (opener.text == b"(" or _opens_requirements(opener))


def _opens_requirements(brace: Token) -> bool:
    parameters = brace.preceded_by(b")")
    start = (parameters.partner if parameters else None) or brace
    keyword = start.preceded_by(b"requires")
    # After a declarator, it starts a clause, and the braces are the function's body.
    is_expression = keyword is not None and keyword.preceded_by(b"=", b"requires", b"(", b"&&", b"||", b"!", b"return")
    is_compound = brace.preceded_by(b"{", b";") and brace.enclosing and _opens_requirements(brace.enclosing)
    return brace.text == b"{" and bool(is_expression or is_compound)


def _rewrite_as_type(site: Site, keyword: Token, operand: Span, form: str) -> Outcomes:
    type_ = site.emit(keyword, form, operand=operand)
    yield Covered(site.replace(Span(keyword, operand.last.next or keyword), Role.KEYWORD, "typeid_type", operand=type_))


def _is_pointee(operand: Span) -> bool:
    bare = without_parentheses(operand)
    return bare.first.text == b"*" and not any(token.text in _BINARY for token in bare.outermost())


def _rewrite_typeid(site: Site, keyword: Token, operand: Span, is_expression: bool) -> Outcomes:
    assert operand.last.next
    whole = Span(keyword, operand.last.next)
    bare = without_parentheses(operand)
    if is_expression and _is_pointee(operand) and bare.first.next:
        yield Covered(site.replace(whole, Role.KEYWORD, "typeid_pointee", pointer=Span(bare.first.next, bare.last)))
    else:
        yield Covered(
            site.replace(whole, Role.KEYWORD, "typeid_object" if is_expression else "typeid_type", operand=operand)
        )


def cover_type_query(query: TypeQuery, site: Site) -> Outcomes:
    node = query.node
    name = "typeid" if node.kind == Kind.TYPEID else "dynamic_cast"
    keyword = yield from editable_keyword(site, node, name.encode(), name)
    if keyword and node.kind == Kind.TYPEID:
        yield from _cover_typeid(site, node, keyword)
    elif keyword and not node.is_type_dependent and node.children[0].is_type_dependent:
        yield from _keep_type(site, keyword)
    elif keyword and not node.is_type_dependent and _casts_across(node):
        yield from _note_run_time(site, node.children[0])


def _casts_across(cast: Node) -> bool:
    """Or down from a virtual base: no static_cast could stand for it."""
    source, target = cast.children[0].type.pointee.record, cast.type.pointee.record
    if source is None or target is None or target is source or target in ancestors(source):
        return False
    within_virtual = {each for base in virtual_bases(target) for each in (base, *ancestors(base))}
    return source not in ancestors(target) or source in within_virtual


def _note_run_time(site: Site, operand: Node) -> Outcomes:
    is_constant = site.workspace.standard >= 20 and site.origin.is_read_whole and may_be_constant(site, operand)
    if is_constant and (span := site.places.expression(operand)):
        yield Use(RUN_TIME_OPERANDS, (span.source.path, span.first.start))


def _keep_type(site: Site, keyword: Token) -> Outcomes:
    """A call with a dependent argument has a dependent type, which the cast had not."""
    angle = keyword.followed_by(b"<")
    closer = closing_angle(angle) if angle else None
    opener = closer.followed_by(b"(") if closer else None
    if angle and closer and opener and opener.partner and (target := between(angle, closer)):
        is_pointer = target.last.text == b"*" and not target.has_comma
        yield Covered(
            site.wrap(Span(keyword, opener.partner), Role.MOVE, "as_type", type=target.text, is_pointer=is_pointer)
        )


def _cover_typeid(site: Site, node: Node, keyword: Token | None) -> Outcomes:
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
    if not starts and keyword.run.macro and operand.first.text in (keyword.run.macro.parameters or ()):
        yield from _cover_parameter(site, keyword, operand, child if child and _starts_argument(site, child) else None)
        return
    if child and starts and (child.type.is_void or _is_static(site, keyword, child)):
        yield from _rewrite_as_type(site, keyword, operand, "type_of")
        return
    yield from _rewrite_typeid(site, keyword, operand, starts)
    if child and starts and is_dynamic(child):
        yield from () if _is_pointee(operand) else _test_for_null(site, child)
        yield from () if child.is_type_dependent else _note_run_time(site, child)


def _starts_argument(site: Site, expression: Node) -> bool:
    first = site.places.spelled(expression.start)
    opener = first.enclosing if first and first.preceded_by(b"(", b",") else None
    is_argument = opener and opener.previous and site.macros.invocation(opener.previous)
    return first is None or first.previous is None or bool(is_argument)


def _cover_parameter(site: Site, keyword: Token, operand: Span, expression: Node | None) -> Outcomes:
    """A macro may be given a type here, and an expression there. One form suits both, unless that is evaluated."""
    subject, whole = ("typeid", keyword.run.source.path, keyword.start), Span(keyword, operand.last.next or keyword)
    rank = BY_TREE - site.rank
    if expression:
        yield Use(subject)
        is_evaluated = not expression.is_type_dependent and is_dynamic(expression)
        yield Covered(site.replace(whole, Role.KEYWORD, "typeid_object", rank - (not is_evaluated), operand=operand))
    else:
        plain, either = (
            site.replace(whole, Role.KEYWORD, "typeid_type", rank, operand=each)
            for each in (operand, form("type_of_either", operand=operand))
        )
        yield Covered(plain, premises=(Premise(subject),), otherwise=Covered(either))


def _is_static(site: Site, keyword: Token, operand: Node) -> bool:
    """Is the operand not evaluated, in any use of this text? Then it must not be used, and the result is a constant."""
    is_shared = site.is_instance or keyword.run.macro is not None or site.workspace.style.classic
    is_whole_object = operand.spelled().kind == Kind.NAME and operand.spelled().declared_type.record is not None
    return not is_shared and (is_whole_object or not is_dynamic(operand))


def _test_for_null(site: Site, operand: Node) -> Outcomes:
    """Both compilers throw bad_typeid for a null pointer that is dereferenced within these."""
    node = operand.spelled()
    if node.kind == Kind.PARENTHESES or (node.kind == Kind.BINARY and node.operator == ","):
        yield from _test_for_null(site, node.children[-1])
    elif node.kind == Kind.CONDITIONAL:
        for arm in node.children[1:]:
            yield from _test_for_null(site, arm)
    elif node.kind == Kind.SUBSCRIPT or (node.kind == Kind.UNARY and node.unary_operator == DEREFERENCE):
        pointer = node.children[0]
        if not pointer.spelled().type.is_pointer:
            return
        if span := site.places.expression(pointer):
            yield Covered(site.wrap(span, Role.MOVE, "non_null"))
        else:
            yield site.without_text(pointer, "typeid will not throw if this pointer is null")
