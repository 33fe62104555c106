"""A coroutine's frame outlives the stack, so only a try block between two suspensions can be translated."""

from ..analysis.obligations import Coroutine
from ..frontend.kinds import Kind
from ..plan.model import Covered, Outcomes, Uncovered
from . import codes
from .site import Site

_SUSPENSIONS = (b"co_await", b"co_yield")


def check_coroutine(coroutine: Coroutine, site: Site) -> Outcomes:
    body = coroutine.node
    for statement in (each for each in body.walk() if each.kind == Kind.TRY):
        span = site.places.statement(statement)
        if span is None or any(site.macros.mentions(span, each) for each in _SUSPENSIONS):
            yield Uncovered(codes.SUSPENDING_TRY, statement)
    yield Uncovered(codes.COROUTINE, body) if site.throws(body) else Covered()
