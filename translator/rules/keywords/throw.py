"""throw-expressions.

throw Full(3);       ->   FW_THROW(Full(3));
ok ? n : throw 1     ->   ok ? n : DETHROW_IN_PLACE_OF((n), FW_THROW(1))
"""

from ...analysis.obligations import Throw
from ...analysis.throws import without_parentheses as operand_node
from ...edits.model import Edit, Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.grammar import assignment_expression, without_parentheses
from ...syntax.tokens import Span, Token, between, inside
from .. import codes
from ..site import Site
from ..unnamed.prvalues import may_hold_lambda
from .spelled import editable_keyword
from .try_blocks import stands_for

_QUALIFIERS = (b"const", b"volatile", b"&", b"&&", b"mutable")
_ENFORCERS = (b"DETHROW_ENFORCE", b"DETHROW_ENFORCING")
_STATEMENT_HEADS = (b"if", b"while", b"for", b"switch", b"constexpr")


def may_be_specification(keyword: Token) -> bool:
    opener, before = keyword.followed_by(b"("), keyword.previous
    if not opener or not opener.partner:
        return False
    if inside(opener) is None or (before is None and opener.partner.next is None):
        return True
    if before and before.text == b"(" and before.preceded_by(*_ENFORCERS):
        return True
    if before and before.text == b")":
        return not (before.partner and before.partner.preceded_by(*_STATEMENT_HEADS))
    return keyword.preceded_by(*_QUALIFIERS) is not None


def rewrite_throw(site: Site, token: Token) -> Outcomes:
    if stands_for(token, b"throw", site.macros) and not may_be_specification(token):
        yield from _rewrite(site, token, assignment_expression(token.next))


def _rewrite(site: Site, keyword: Token, operand: Span | None) -> Outcomes:
    whole = Span(keyword, operand.last if operand else keyword)
    yield Covered(site.replace(whole, Role.KEYWORD, "throw" if operand else "rethrow", operand=operand))
    arm = whole
    while (opener := arm.first.preceded_by(b"(")) and opener.partner is arm.last.next and opener.partner:
        if opener.previous and opener.previous.text not in (b"?", b":", b"("):
            break
        arm = Span(opener, opener.partner)
    other = _other_arm(arm)
    if other and without_parentheses(other).first.text != b"throw":
        yield Covered(_in_place_of(site, arm, other))


def _other_arm(arm: Span) -> Span | None:
    if arm.first.preceded_by(b"?") and (colon := arm.last.followed_by(b":")):
        return assignment_expression(colon.next)
    colon = token = arm.first.preceded_by(b":")
    pending = 0
    while colon and token and (token := token.previous) and token.text not in (b";", b"(", b"[", b"{", b"case"):
        token = (token.partner or token) if token.text in (b")", b"]", b"}") else token
        pending += (token.text == b":") - (token.text == b"?")
        if pending < 0:
            return between(token, colon)
    return None


def _in_place_of(site: Site, arm: Span, other: Span) -> Edit:
    # Before C++20 a lambda cannot stand under decltype.
    has_lambda = any(
        t.text == b"[" and not (t.previous and (t.previous.is_name or t.previous.text in b")]")) for t in other.tokens
    )
    return site.wrap(arm, Role.ARM, "throw_in_any_arm" if has_lambda else "throw_in_arm", other=other)


def cover_throw(throw: Throw, site: Site) -> Outcomes:
    """The tree settles what tokens leave open."""
    node = throw.node
    keyword = yield from editable_keyword(site, node, b"throw", "throw")
    if keyword is None:
        return
    operand = node.children[0] if node.children else None
    if operand and keyword.next:
        yield from _check_operand(site, node, keyword, operand)
    elif keyword.run.macro and len(keyword.run.tokens) > 1 and keyword.next is None and operand:
        yield Uncovered(codes.HIDDEN_KEYWORD, node, construct="throw")
    if operand:
        yield from _move(site, operand, throw.movable)
    yield from _check_arm(site, node, keyword)


def _may_end(last: Token) -> bool:
    return last.next is None or last.next.text in (b";", b",", b":", b")", b"]", b"}")


def _check_operand(site: Site, node: Node, keyword: Token, operand: Node) -> Outcomes:
    whole = site.places.expression(node)
    by_tokens = assignment_expression(keyword.next)
    if whole and whole.first is keyword and by_tokens and operand.is_dependent and not _may_end(whole.last):
        # The parser does not say where a dependent member's name is.
        yield from _rewrite(site, keyword, by_tokens)
    elif whole and whole.first is keyword and keyword.next:
        yield from _rewrite(site, keyword, Span(keyword.next, whole.last))
    elif (
        whole and (invocation := site.macros.invocation(whole.first)) and invocation.span.last.index < whole.last.index
    ):
        # The macro holds the start of the operand, and the rest follows where it is used.
        rest = invocation.span.last.next
        if invocation.macro.parameters or keyword.index > 0 or not by_tokens or not rest:
            yield Uncovered(codes.HIDDEN_KEYWORD, node, construct="throw")
        else:
            joined = site.emit(whole.first, "adjacent", first=by_tokens.text, second=Span(rest, whole.last))
            yield Covered(site.replace(whole, Role.KEYWORD, "throw", operand=joined))
    elif by_tokens and may_be_specification(keyword):
        yield from _rewrite(site, keyword, by_tokens)


def _move(site: Site, operand: Node, movable: frozenset[int]) -> Outcomes:
    source = operand_node(operand)
    if source.kind == Kind.CONSTRUCT and source.children:
        source = operand_node(source.children[0])
    is_class = source.type.record is not None or source.type.is_unknown
    if source.kind != Kind.NAME or source.identity not in movable or not is_class or source.type.is_const:
        return
    is_reference, workspace = source.declared_type.is_reference, site.workspace
    if is_reference and (
        source.type.is_unknown or (workspace.standard < 20 and workspace.target.copies_returned_references)
    ):
        return
    span = site.places.expression(source)
    # A macro that uses its argument twice would move from it too early.
    if span and not site.macros.repeats(span.first):
        # In another instance it may be an lvalue reference.
        differs = Uncovered(codes.INSTANCES_DIFFER, source, what="variable that is thrown") if is_reference else None
        yield Covered(site.wrap(span, Role.MOVE, "move"), is_particular=is_reference, otherwise=differs)
    else:
        yield site.without_text(source, "the exception will be copied from this variable, not moved")


def _check_arm(site: Site, node: Node, keyword: Token) -> Outcomes:
    """A throw that a macro brings into an arm of ?: is given the other arm's type where the macro is used."""
    arm = node
    while arm.parent and arm.parent.kind == Kind.PARENTHESES:
        arm = arm.parent
    choice = arm.parent
    if not choice or choice.kind != Kind.CONDITIONAL or arm is choice.children[0] or choice.type.is_void:
        return
    span = site.places.expression(arm)
    other = _other_arm(span) if span else None
    # A copy of the other arm has no edits of its own, but the macros in it keep theirs.
    others = (each for child in choice.children[1:] if child is not arm for each in child.walk())
    if span and choice.is_prvalue and any(site.places.is_in_macro(e) and may_hold_lambda(site, e) for e in others):
        yield Covered(site.wrap(span, Role.ARM, "throw_in_any_arm", rank=1))
    elif span and other:
        yield Covered(_in_place_of(site, span, other))
    elif not keyword.preceded_by(b"?", b":", b"("):
        yield Uncovered(codes.HIDDEN_KEYWORD, node, construct="conditional throw")
