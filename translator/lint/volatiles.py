"""Locals that a hand-written try block changes, and whose new value a throw may lose."""

from collections import defaultdict

from ..analysis.origins import Origin
from ..analysis.throws import ADDRESS_OF
from ..frontend.kinds import CALLS, Kind
from ..frontend.nodes import Node
from ..rules.site import Site
from ..syntax.tokens import Span, Token
from . import codes
from .written import is_automatic, is_sensitive

_INCREMENTS = (1, 2, 3, 4)
_LOOPS = (Kind.WHILE, Kind.DO, Kind.FOR, Kind.RANGE_FOR)
# Each of these lets the variable's address escape.
_KEEPERS = (
    *(b"FW_VOLATILE", b"DETHROW_VOLATILE", b"DETHROW_GUARD", b"DETHROW_PARAMETERS", b"DETHROW_CONSTRUCTOR_PARAMETERS"),
    b"asm",
    b"__asm__",
)


def check_volatiles(site: Site, body: Node, parameters: list[Node]) -> None:
    nodes = list(body.walk())
    statements = [each for each in nodes if each.kind == Kind.TRY and _is_a_macro(site, each)]
    if not statements:
        return
    order = {node: index for index, node in enumerate(nodes)}
    uses: dict[int, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.kind == Kind.NAME:
            uses[node.identity].append(node)
    declared = [*parameters, *(each for each in nodes if each.kind in (Kind.VARIABLE, Kind.PARAMETER))]
    for statement in statements:
        for variable in declared:
            is_outside = order.get(variable, -1) < order[statement] and _closure(variable) is _closure(statement)
            if is_outside and _can_be_lost(site, variable) and _is_lost(site, statement, variable, uses, order):
                _report(site, statement, variable)


def _is_a_macro(site: Site, statement: Node) -> bool:
    """The translator sees to a try block that is written with the keyword."""
    return site.workspace.origins(site.workspace.program.spelled_at(statement.start)[0]) is Origin.RUNTIME


def _closure(node: Node) -> Node | None:
    return next((each for each in node.ancestors() if each.kind == Kind.LAMBDA), None)


def _can_be_lost(site: Site, variable: Node) -> bool:
    """An object that registers itself has given its address away."""
    type_ = variable.type
    record = type_.innermost.record
    is_volatile = "volatile" in type_.printed.rpartition("*")[2].partition("<")[0]
    registers = record is not None and (is_automatic(site, record) or is_sensitive(site, record))
    return variable.is_automatic and not type_.is_reference and not is_volatile and not registers


def _is_lost(site: Site, statement: Node, variable: Node, uses: dict[int, list[Node]], order: dict[Node, int]) -> bool:
    start, end = order[statement], order[statement.children[1]]
    names = uses[variable.identity]
    changes = filter(None, (_change(name) for name in names if start < order[name] < end))
    if not any(_throw_follows(site, change, statement) for change in changes):
        return False
    loops = [each for each in statement.ancestors() if each.kind in _LOOPS and not _is_in_body(variable, each)]
    again = order[loops[-1]] if loops else end
    return any(order[name] >= again and not _is_assigned(name) for name in names)


def _is_in_body(node: Node, loop: Node) -> bool:
    body = loop.children[0 if loop.kind == Kind.DO else -1]
    return any(each is body for each in node.ancestors())


def _is_assigned(name: Node) -> bool:
    above = name.parent
    return above is not None and above.kind == Kind.BINARY and above.operator == "=" and above.children[0] is name


def _change(name: Node) -> Node | None:
    """The expression that changes the variable, or some part of it, through this name."""
    node, is_address = name, False
    while above := node.parent:
        if above.kind in CALLS:
            # What is given to a function that the compiler cannot see has escaped already.
            function = above.function or above.children[0].spelled().function
            is_constant = (node.type.pointee if is_address else _object_of(node).type).is_const
            return above if function and function.definition and not is_constant else None
        if above.kind == Kind.COMPOUND_ASSIGNMENT or (above.kind == Kind.BINARY and above.operator == "="):
            return above if node is above.children[0] else None
        if above.kind == Kind.UNARY and above.unary_operator in _INCREMENTS:
            return above
        decays = above.kind == Kind.IMPLICIT_CAST and node.type.is_array
        if decays or (above.kind == Kind.UNARY and above.unary_operator == ADDRESS_OF):
            is_address = True
        elif above.kind == Kind.SUBSCRIPT and is_address:
            is_address = False
        elif above.kind == Kind.IMPLICIT_CAST:
            if above.is_prvalue and not is_address:
                return None
        elif above.kind not in (Kind.PARENTHESES, Kind.MEMBER):
            return None
        node = above
    return None


def _object_of(node: Node) -> Node:
    return node.children[0] if node.kind == Kind.MEMBER and node.function and node.children else node


def _throw_follows(site: Site, change: Node, statement: Node) -> bool:
    if change.kind in CALLS and site.throws.itself(change):
        return True
    child = change
    for above in change.ancestors():
        if above is statement:
            break
        later = above.children[above.children.index(child) + 1 :]
        repeats = above.kind in _LOOPS and site.throws(above)
        if repeats or site.throws.itself(above) or any(map(site.throws, later)):
            return True
        child = above
    return False


def is_kept(name: str, declaration: Token, statement: Token) -> bool:
    """Does a macro between these two tokens keep the variable's value across a throw?"""
    if declaration.run is not statement.run:
        return False
    for token in Span(declaration, statement).tokens:
        opener = (token.followed_by(b"volatile") or token).followed_by(b"(") if token.text in _KEEPERS else None
        if (
            opener
            and opener.partner
            and any(each.text == name.encode() for each in Span(opener, opener.partner).tokens)
        ):
            return True
    return False


def _report(site: Site, statement: Node, variable: Node) -> None:
    declaration, keyword = site.places.written(variable.place), site.places.written(statement.start)
    # What a macro of the user's declares or keeps cannot be read from the code around it.
    if not declaration or not keyword or declaration.text != variable.name.encode():
        return
    if keyword.text not in (b"FW_TRY", b"TCU_X_TRY", b"DETHROW_TRY") and _mentions_keeper(site, keyword):
        return
    handlers = site.places.written(statement.children[1].start) or keyword
    if not is_kept(variable.name, declaration, handlers):
        macro = "FW_VOLATILE" if site.macros.mentions(Span(keyword, keyword), b"FW_TRY") else "DETHROW_VOLATILE"
        line = keyword.run.source.line_and_column(keyword.start)[0]
        site.report(codes.NO_VOLATILE, declaration, name=variable.name, line=line, macro=macro)


def _mentions_keeper(site: Site, macro: Token) -> bool:
    return any(site.macros.mentions(Span(macro, macro), keeper) for keeper in _KEEPERS)
