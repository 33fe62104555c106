"""A function that promises not to throw, or to throw only some types, enforces that on entry.

void f() noexcept { work(); }   ->   void f() noexcept { DETHROW_ENFORCE(noexcept); work(); }
void g() throw(A) { work(); }   ->   void g() throw(A) { DETHROW_ENFORCE(throw(A)); work(); }
"""

from collections.abc import Generator
from dataclasses import dataclass

from ...analysis import obligations as due
from ...analysis.origins import Origin
from ...edits.model import Edit, Role
from ...frontend.functions import Definition
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...frontend.types import Specification
from ...plan.model import Covered, Outcome, Outcomes, Uncovered
from ...syntax.specifications import WrittenSpecification, specification_before
from ...syntax.tokens import Span, between
from .. import codes
from ..locals.declarators import at_entry
from ..site import Site


@dataclass(frozen=True)
class Barrier:
    """With no field set, it stops every exception."""

    condition: str | None = None
    types: str | None = None
    """Those that it lets through."""
    macro: str | None = None
    """The use of a macro that expands to the specification."""

    def around(self, site: Site, expression: Span) -> Edit:
        if self.macro:
            return site.wrap(expression, Role.NOTHROW, "enforcing", specification=self.macro)
        if self.types is not None:
            return site.wrap(expression, Role.NOTHROW, "throwing_only", types=self.types)
        return site.wrap(expression, Role.NOTHROW, "nothrow", condition=self.condition)

    def at_entry(self, site: Site, body: Node) -> Edit | None:
        if self.macro:
            return at_entry(site, body, Role.BARRIER, "enforce", specification=self.macro)
        if self.types is not None:
            return at_entry(site, body, Role.BARRIER, "throws_only", types=self.types)
        return at_entry(site, body, Role.BARRIER, "noexcept", condition=self.condition)


def _written(site: Site, definition: Definition) -> WrittenSpecification | None:
    body = site.places.spelled(definition.opening)
    return specification_before(body, site.places.name(definition), site.macros) if body else None


def _as_written(site: Site, written: WrittenSpecification) -> Barrier | None:
    if written.operand is None:
        return Barrier(macro=written.invocation.text) if written.invocation else None
    if written.is_dynamic:
        return Barrier(types=written.operand) if written.operand or _has_unexpected(site) else Barrier()
    return Barrier(written.operand or None)


def _has_unexpected(site: Site) -> bool:
    """From C++17 on, and in what the standard library declares, `throw()` is noexcept."""
    return site.workspace.standard < 17 and site.origin is not Origin.STANDARD


def calls_unexpected(site: Site, definition: Definition) -> bool:
    """A constexpr function can hold no frame."""
    return _has_unexpected(site) and definition.function.has_empty_list and not definition.is_constexpr


def barrier_of(site: Site, definition: Definition) -> Generator[Outcome, None, Barrier | None]:
    """What a throw out of this function meets, in terms that hold for every instance of its template."""
    function = definition.function
    if function.is_defaulted:
        return None
    kind = function.pattern.specification
    if function.kind == Kind.DESTRUCTOR and site.workspace.before_cxx11 and not _written(site, definition):
        return None  # Only the parse, which is of C++11, takes it for noexcept.
    if function.kind == Kind.DESTRUCTOR and kind in (Specification.NONE, Specification.IMPLICIT):
        return (yield from _of_destructor(site, definition))
    if kind is Specification.NOTHROW:
        return Barrier(types="") if calls_unexpected(site, definition) else Barrier()
    if kind not in (Specification.DEPENDENT, Specification.LIST):
        return None
    written = _written(site, definition)
    barrier = _as_written(site, written) if written else None
    if barrier is None and function.specification in (Specification.NOTHROW, Specification.LIST):
        yield Uncovered(codes.NO_BARRIER, definition, what="this function")
    return barrier


def _of_destructor(site: Site, definition: Definition) -> Generator[Outcome, None, Barrier | None]:
    """One with no specification has that of its class's parts."""
    function, owner = definition.function, definition.function.owner
    if owner is None or not (function.pattern is not function or owner.is_dependent):
        return None if owner and site.throws.destructor(owner.type) else Barrier()
    name = site.places.name(definition)
    near = name or site.places.spelled(definition.opening)
    if near is None:
        yield Uncovered(codes.NO_BARRIER, definition, what="this function")
        return None
    # Macros may give the class another name at each use of this text.
    is_plain = name and name.followed_by(owner.name.encode()) and not name.run.macro
    return Barrier(site.emit(near, "destructor_is_noexcept", name=owner.name if is_plain else None))


def cover_specification(promise: due.Barrier, site: Site) -> Outcomes:
    definition, body = promise.definition, promise.definition.body
    is_open = site.is_instance and definition.function.specification is Specification.NONE
    barrier = None if is_open else (yield from barrier_of(site, definition))
    # One of our macros that opens a function-try-block has seen to it.
    if barrier is None or (body.kind == Kind.TRY and site.is_from_runtime(body)):
        return
    # A constexpr function of C++11 is one return statement.
    only = body.children[0] if len(body.children) == 1 and body.children[0].kind == Kind.RETURN else None
    if only and only.children and definition.is_constexpr:
        yield _barrier_in_return(site, only.children[0], barrier)
    else:
        yield _barrier_at_entry(site, body, barrier)


def _barrier_in_return(site: Site, value: Node, barrier: Barrier) -> Covered | Uncovered:
    # The parser does not say where a dependent name ends, but the semicolon does.
    statement = site.places.statement(value.parent) if value.parent else None
    if statement and statement.first.text == b"return":
        span = between(statement.first, statement.last)
    else:
        span = site.places.expression(value.spelled().children[0] if _is_implicit_construction(value) else value)
    if span and span.first.text != b"{":
        return Covered(barrier.around(site, span))
    if site.workspace.standard >= 14 and value.parent and value.parent.parent:
        return _barrier_at_entry(site, value.parent.parent, barrier)
    return Uncovered(codes.NO_BARRIER, value, what="this expression")


def _is_implicit_construction(value: Node) -> bool:
    core = value.spelled()
    return core.kind == Kind.CONSTRUCT and not core.closer and bool(core.children)


def _barrier_at_entry(site: Site, body: Node, barrier: Barrier) -> Covered | Uncovered:
    edit = barrier.at_entry(site, body)
    return Covered(edit) if edit else Uncovered(codes.NO_BARRIER, body, what="this function")


def cover_lambda(promise: due.LambdaBarrier, site: Site) -> Outcomes:
    closure = promise.node
    body = site.places.spelled(closure.children[-1].start)
    written = specification_before(body, site.places.spelled(closure.start), site.macros) if body else None
    if written is None:
        yield Covered()
    elif barrier := _as_written(site, written):
        yield _barrier_at_entry(site, closure.children[-1], barrier)
    else:
        yield Uncovered(codes.NO_BARRIER, closure, what="this lambda")


def report_defaulted(barrier: due.DefaultedBarrier, site: Site) -> Outcomes:
    yield Uncovered(codes.NO_BARRIER, barrier.definition, what="what this defaulted operator calls")
