"""A variable that the header of an if, a switch or a loop declares moves into a block, where it can be guarded.

if (Lock lock = take()) work();   ->   { Lock lock = take(); DETHROW_GUARD(lock); if (lock) work(); }
"""

from ...analysis.classes import needs_destruction
from ...analysis.lifetimes import variables_of
from ...analysis.obligations import HeaderVariables
from ...analysis.statements import unbraced_declarations
from ...edits.model import Edit, Form, Role
from ...frontend.kinds import VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.grammar import first_of
from ...syntax.pragmas import follows_pragma
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site
from .declarators import enter, name_in
from .variables import SKIPPED, guard_template, guard_text, guard_variable, guarded


class Header:
    def __init__(self, keyword: Token, opener: Token, closer: Token, whole: Span) -> None:
        self.opener, self.closer, self.whole = opener, closer, whole
        self.introducer = Span(keyword, opener)
        inner = opener.next.onwards() if opener.next else ()
        self.semicolons = [token for token in inner if token.text == b";" and token.enclosing is opener][:2]


def _must_stay_a_loop(site: Site, statement: Node) -> bool:
    is_loop = statement.kind in (Kind.WHILE, Kind.FOR, Kind.RANGE_FOR)
    first = site.places.edge(statement.start, at_start=True) if is_loop else None
    return first is not None and follows_pragma(first, site.macros)


def without_header(site: Site, statement: Node, place: Node, what: str, consequence: str) -> Covered | Uncovered:
    """Why a statement's header could not be rewritten."""
    if _must_stay_a_loop(site, statement):
        return Uncovered(codes.UNOWNED_VALUE, place, what=what, reason="a pragma must stay directly before its loop")
    return site.without_text(place, consequence)


def header_of(site: Site, statement: Node) -> Header | None:
    whole = site.places.statement(statement)
    if whole is None or not site.is_translated(whole.first):
        return None
    keyword = whole.first
    opener = (keyword.followed_by(b"constexpr") or keyword).followed_by(b"(")
    is_written_out = keyword.text in (b"if", b"switch", b"while", b"for")
    if not (opener and opener.partner and is_written_out) or _must_stay_a_loop(site, statement):
        return None
    return Header(keyword, opener, opener.partner, whole)


def cover_header(variables: HeaderVariables, site: Site) -> Outcomes:
    statement = variables.node
    children = statement.children
    yield Covered()
    condition = next((child for child in children if child.kind in VARIABLES), None)
    others = [child for child in children if child is not condition]
    has_init = others[0].kind == Kind.DECLARATION and len(others) > 1
    init = statement.extra[0] if statement.kind == Kind.RANGE_FOR else others[0] if has_init else None
    if init and init.kind == Kind.DECLARATION:
        yield from _guard_init(site, statement, init)
    if condition and condition.cleanup_function and site.throws(statement):
        yield Uncovered(codes.UNOWNED_VALUE, condition, what="variable", reason="a condition has a cleanup attribute")
    if condition and (template := guard_template(site, condition)):
        rest = [child for child in others if child.start > condition.start or child is children[-1]]
        if any(map(site.throws, rest)):
            yield from _guard_condition(site, statement, condition, template, rest)


def _replace_introducer(site: Site, header: Header, template: str) -> list[Edit]:
    """The keyword is replaced on its own, since other edits may put text before it."""
    keyword = header.introducer.first
    rest = Span(keyword.next or keyword, header.opener)
    return [site.replace(keyword, Role.HEADER, template), site.replace(rest, Role.HEADER, "nothing")]


def _enclose(site: Site, header: Header) -> list[Edit]:
    """Takes the init-statement, if there is one, out of the header and into a block around the whole statement."""
    keyword = header.introducer.first
    is_for = keyword.text == b"for" and len(header.semicolons) == 2
    edits = [site.after(header.whole.last, Role.ENCLOSE, "close_block", subject=str(keyword.start))]
    edits += _replace_introducer(site, header, "open_block")
    if header.semicolons:
        reopened = site.after(
            header.semicolons[0], Role.RESPECIFY, "header", introducer=header.introducer.text, is_for=is_for
        )
        edits.append(reopened)
    return edits


def enclose_all(site: Site, header: Header) -> list[Edit]:
    """The same, where a later edit opens the header again."""
    plain = [site.after(each, Role.RESPECIFY, "nothing", rank=site.overriding) for each in header.semicolons[:1]]
    return [*_enclose(site, header)[:3], *plain]


def _guard_init(site: Site, statement: Node, init: Node) -> Outcomes:
    throws_later = any(site.throws(child) for child in statement.children if child is not init)
    variables = variables_of(init)
    exposed = [
        each
        for index, each in enumerate(variables)
        if (guard_template(site, each) or each.cleanup_function or each.holding_variables)
        and (throws_later or any(map(site.throws, variables[index + 1 :])))
    ]
    header = header_of(site, statement) if exposed else None
    for variable in exposed:
        if header:
            yield from guard_variable(site, variable, tuple(_enclose(site, header)))
        else:
            yield from guard_branches(site, statement, variable)


def _guard_condition(site: Site, statement: Node, variable: Node, template: str, rest: list[Node]) -> Outcomes:
    header = header_of(site, statement)
    guard = guard_text(site, variable, header.closer, template) if header else None
    if not header or not guard or not header.closer.previous:
        yield from guard_branches(site, statement, variable)
        return
    name = variable.name
    closer = header.closer
    if statement.kind == Kind.FOR:
        edits = _guard_for_condition(site, header, name, guard, rest)
    elif statement.kind == Kind.WHILE:
        edits = [
            *_replace_introducer(site, header, "open_loop"),
            site.replace(closer, Role.HEADER, "while_condition", guard=guard, name=name),
            _enclose(site, header)[0],
        ]
    else:
        tested = site.replace(
            closer, Role.HEADER, "condition", guard=guard, introducer=header.introducer.text, name=name
        )
        edits = [tested, *enclose_all(site, header)]
    if edits:
        yield guarded(variable, template, *edits)
    else:
        yield site.without_text(variable, SKIPPED)


def guard_branches(site: Site, statement: Node, variable: Node) -> Outcomes:
    """Where a macro holds the header but not the statement's end, each branch starts with a guard of its own."""
    keyword = site.places.spelled(statement.start)
    opener = keyword.followed_by(b"(") if keyword else None
    starts = [opener.partner if opener else None]
    bodies = unbraced_declarations(statement)
    own = [each for each in statement.children if each.kind not in (*VARIABLES, Kind.DECLARATION) or each in bodies]
    has_else = statement.kind == Kind.IF and len(own) == len(("test", "then", "else"))
    branches = own[-2:] if has_else else own[-1:]
    if has_else:
        starts.append(_else_of(site, starts[0], branches[1]))
    # A goto may enter a branch at its label, and must not pass the guard.
    starts = [
        first_of(start.next, b":") if start and start.next and branch.kind == Kind.LABEL else start
        for start, branch in zip(starts, branches, strict=True)
    ]
    wanted = [start for start, branch in zip(starts, branches, strict=True) if site.throws(branch)]
    names = [name_in(site, variable, start) if start else None for start in wanted]
    can_guard = statement.kind != Kind.SWITCH and variable.kind == Kind.VARIABLE and needs_destruction(variable.type)
    if can_guard and all(names):
        pairs = [(start, name) for start, name in zip(wanted, names, strict=True) if start]
        yield Covered(
            *(site.after(start, Role.GUARD, "guarded", subject=variable.name, name=name) for start, name in pairs)
        )
    holder = variable if variable.parent is statement else variable.parent or variable
    later = [*_after(holder, statement.children), *_after(variable, holder.children)]
    in_header = (each for each in later if each not in branches)
    if not can_guard or not all(names) or any(map(site.throws, in_header)):
        yield without_header(site, statement, variable, "variable", SKIPPED)


def _after(node: Node, siblings: list[Node]) -> list[Node]:
    return siblings[siblings.index(node) + 1 :] if node in siblings else []


def _else_of(site: Site, closer: Token | None, branch: Node) -> Token | None:
    firsts = (site.places.in_code(branch.start, at_start=True), site.places.spelled(branch.start))
    near = next((token for first in firsts if first and (token := first.preceded_by(b"else"))), None)
    later = closer.next.onwards() if closer and closer.next else ()
    following = next((token for token in later if token.text in (b"else", b"if")), None)
    return following if following and following.text == b"else" else near


def _guard_for_condition(site: Site, header: Header, name: str, guard: Form, rest: list[Node]) -> list[Edit]:
    """If more than the body can throw, an outer loop declares the variable and an inner one runs the body once."""
    *others, body = rest
    if not any(map(site.throws, others)):
        return [edit] if (edit := enter(site, body, Role.GUARD, "text", text=guard)) else []
    if len(header.semicolons) != 2:
        return []
    first, second = header.semicolons
    has_increment = second.next is not header.closer
    return [
        site.after(second, Role.HEADER, "for_condition", guard=guard, name=name, has_increment=has_increment),
        site.after(first, Role.RESPECIFY, "for_again", rank=site.overriding, name=name),
        site.after(header.whole.last, Role.ENCLOSE, "close_block", subject=str(second.start)),
        *_enclose(site, header)[:3],
    ]
