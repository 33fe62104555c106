"""A coroutine's frame outlives the stack, so only a try block between two suspensions can be translated.

Task f() { try { work(); } ...   ->   Task f() { DETHROW_COROUTINE; FW_TRY { work(); } ...
"""

from ...analysis.obligations import Coroutine
from ...analysis.throws import evaluated
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..locals.declarators import at_entry
from ..site import Site

_SUSPENSIONS = (b"co_await", b"co_yield")


def _start_up(body: Node) -> list[Node]:
    """What the compiler runs between making the frame and entering the body: the parameters' copies, the promise, the
    result and the first suspension."""
    hidden = body.parent.children[1:] if body.parent else []
    first_suspension = [each for each in hidden if each.is_expression][:1]
    declared = [each.implicit_variable for each in hidden if each.kind == Kind.DECLARATION]
    return [*declared, *first_suspension, *(each for each in hidden if each.kind == Kind.RETURN)]


def check_coroutine(coroutine: Coroutine, site: Site) -> Outcomes:
    body = coroutine.node
    for statement in (each for each in evaluated(body) if each.kind == Kind.TRY):
        keywords = (site.places.spelled(each.start) for each in evaluated(statement) if each.kind == Kind.UNEXPOSED)
        if any(each and each.text in _SUSPENSIONS for each in keywords):
            yield Uncovered(codes.SUSPENDING_TRY, statement)
    if any(each.kind == Kind.TRY for each in evaluated(body)):
        edit = at_entry(site, body, Role.BODY, "coroutine")
        yield Covered(edit) if edit else Uncovered(codes.HIDDEN_KEYWORD, body, construct="coroutine")
    if any(map(site.throws, _start_up(body))):
        yield Uncovered(codes.COROUTINE_START, body)
    yield Uncovered(codes.COROUTINE, body) if site.throws(body) else Covered()
