"""A range-based for: its variable, its hidden iterators, and the list that it walks.

for (Row row : table) use(row);   ->   for (Row row : DETHROW_RANGE(table)) { DETHROW_GUARD(row); use(row); }
"""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.lifetimes import extended_temporary
from ...analysis.obligations import LoopTemporary, RangeLoop
from ...analysis.parts import builder, needs_window
from ...edits.model import Role, form
from ...frontend.kinds import VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered, as_votes
from ...syntax.grammar import first_of
from ...syntax.tokens import Span, between
from .. import codes
from ..partly_built.failing_part import tell_failing_part
from ..site import Site
from .declarators import enter
from .statement_headers import enclose_all, guard_branches, header_of, without_header
from .variables import guard_template, guard_text, guarded, hidden_name, name_bindings


def cover_loop(range_loop: RangeLoop, site: Site) -> Outcomes:
    loop = range_loop.node
    yield Covered()
    _, range_, begin, end, test, step, declaration, body = loop.extra
    assert range_ and declaration and body
    variable = declaration.children[0]
    if variable.initializer and needs_window(builder(variable.initializer), site.throws):
        yield from _copy_in_body(site, variable, builder(variable.initializer), body)
    if (template := guard_template(site, variable)) and site.throws(body):
        near = site.places.edge(body.start, at_start=True)
        guard = guard_text(site, variable, near, template) if near else None
        edit = enter(site, body, Role.GUARD, "text", text=guard) if guard else None
        if edit and (variable.kind != Kind.BINDINGS or (template == "guard" and not variable.type.is_array)):
            yield guarded(variable, template, edit, *name_bindings(site, variable, template))
        else:
            yield from guard_branches(site, loop, variable)
    if site.throws(body) and any(map(extended_temporary, variable.holding_variables)):
        yield Uncovered(codes.UNOWNED_VALUE, variable, what="binding", reason="a loop declares it, and get() makes it")
    if any(site.throws(each) for each in (begin, end, test, step, declaration, body) if each):
        yield from _cover_range(site, loop, variable, range_.children[0])
    elif site.is_instance:
        yield from as_votes(_cover_range(site, loop, variable, range_.children[0]))


def _cover_range(site: Site, loop: Node, variable: Node, hidden_range: Node) -> Outcomes:
    iterators = [each.children[0] for each in loop.extra[2:4] if each]
    has_iterators = any(needs_destruction(each.type) and not each.type.is_unknown for each in iterators)
    calls = (node.function for each in iterators for node in each.walk() if node.kind == Kind.MEMBER_CALL)
    if has_iterators and not all(each.is_public for each in calls if each):
        yield Uncovered(codes.UNOWNED_VALUE, loop, what="loop's iterator", reason="its range keeps begin() private")
        has_iterators = False
    value, guard_kind = hidden_range.initializer, guard_template(site, hidden_range)
    # DETHROW_RANGE repeats its operand under decltype.
    if guard_kind or (has_iterators and value and any(each.kind == Kind.LAMBDA for each in value.walk())):
        yield from _name_range(site, loop, variable, guard_kind, has_iterators)
    elif has_iterators:
        span = site.places.expression(value) if value else None
        if span:
            yield Covered(site.wrap(span, Role.RANGE, "range"))
        else:
            yield site.without_text(loop, "a throw will not destroy this loop's iterators")


def report_loop_temporary(temporary: LoopTemporary, site: Site) -> Outcomes:
    reason = "the loop makes it in code that has no text"
    yield Uncovered(codes.UNOWNED_VALUE, temporary.node, what="variable's temporary", reason=reason)


def _copy_in_body(site: Site, variable: Node, copy: Node, body: Node) -> Outcomes:
    """The loop's own copy of an aggregate has no text to open a window in."""
    first, name = site.places.edge(variable.start, at_start=True), site.places.name(variable)
    colon = first_of(name, b":") if name and first and name.run is first.run else None
    near, record = site.places.edge(body.start, at_start=True), variable.type.record
    guard = guard_text(site, variable, near, "guard") if near else None
    edit = None
    if first and name and name.previous and colon and colon.previous and guard and record and is_movable(record):
        specifiers, declarator = Span(first, name.previous), Span(name, colon.previous)
        own_name = hidden_name(variable) if variable.kind == Kind.BINDINGS else variable.name
        element = own_name.removeprefix("dethrow_")
        moves = copy.children[0].is_xvalue
        values = {"type": specifiers.text, "name": own_name, "element": element, "moves": moves, "guard": guard}
        text = form("element_copy", **values)
        if edit := enter(site, body, Role.GUARD, "text", rank=site.overriding, text=text):
            yield from tell_failing_part(site, copy)
            yield Covered(
                edit,
                site.replace(specifiers, Role.SPLIT, "element_type"),
                site.replace(declarator, Role.BINDINGS, "element_name", rank=site.overriding, name=element),
                is_particular=True,
                otherwise=Uncovered(codes.INSTANCES_DIFFER, variable, what="copy's members"),
            )
    if edit is None:
        yield Uncovered(
            codes.PARTLY_BUILT, variable, what="copy", reason="its declaration cannot be moved into the loop"
        )


def _name_range(site: Site, loop: Node, variable: Node, guard_kind: str | None, has_iterators: bool) -> Outcomes:
    """Declares the reference that the loop would, so that it can be guarded."""
    header, hidden = header_of(site, loop), loop.extra[1]
    assert hidden
    hidden_range = hidden.children[0]
    start = [header.opener, *header.semicolons][-1] if header else None
    colon = first_of(start.next, b":") if start and start.next else None
    declaration = between(start, colon.next) if start and colon and colon.next else None
    value = between(colon, header.closer) if colon and header else None
    if not header or not declaration or not value:
        yield without_header(site, loop, loop, "loop's range", "a throw will not destroy this loop's range")
        return
    words = (each.name for each in variable.walk() if each.kind in VARIABLES and each.name.isidentifier())
    name = "dethrow_range_" + "_".join(words)
    values = {
        "name": name,
        "value": value,
        "declaration": declaration,
        "guard": form(guard_kind, name=name) if guard_kind else "",
        "walked": form("range", operand=name) if has_iterators else name,
    }
    named = site.edit(Span(declaration.first, header.closer), Role.HEADER, form("loop_over_named", **values))
    yield guarded(hidden_range, guard_kind or "guard", named, *enclose_all(site, header))
