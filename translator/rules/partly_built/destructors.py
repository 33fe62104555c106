"""A written destructor that may throw still destroys the members and bases.

~Job() noexcept(false) { end(); }   ->   ~Job() noexcept(false) { DETHROW_BODY(destroys); end(); }
"""

from ...analysis.classes import is_polymorphic, needs_destruction, part_types, virtual_bases
from ...analysis.obligations import Destruction, PartList
from ...analysis.parts import is_templated
from ...analysis.throws import evaluated
from ...edits.model import Edit, Role, form
from ...frontend.declarations import Record
from ...frontend.functions import Definition
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...frontend.types import Specification
from ...plan.model import Covered, Outcomes, Premise, Uncovered
from ...syntax.tokens import Span, Token
from .. import codes
from ..classes.description import at_end
from ..locals.declarators import at_entry
from ..site import Site
from .markers import bindings_subject, braces_subject, mark_last_part


def cover_destruction(destruction: Destruction, site: Site) -> Outcomes:
    definition = destruction.definition
    yield Covered()
    record, body = definition.function.owner, definition.body
    if record is None:
        return
    has_handlers = body.kind == Kind.TRY
    body = body.children[0] if has_handlers else body
    may_throw = site.throws(body) and needs_destruction(record.type)
    if has_handlers:
        yield from _rewrite_function_try(site, definition, record, may_throw)
    elif may_throw and site.throws.destructor(record.type):
        yield from _destroy_parts_on_throw(site, record, body)
    if site.origin.has_scaffolding and not site.is_instance:
        # It does nothing in a translated class, so nothing is lost where macros leave no place for it.
        start = at_entry(site, body, Role.START_DESTRUCTOR, "start_destructor")
        yield Covered(start) if start else Covered()
    if virtual_bases(record) and body.children and body is definition.body:
        yield from _separate_body(site, definition, record)
        if is_polymorphic(record) and any(map(_may_dispatch, body.walk())):
            yield from _remember_vptrs(site.of(record.pattern), record.pattern)


def _may_dispatch(node: Node) -> bool:
    """libclang shows no `this` that is not written: such a member has no children."""
    if node.kind != Kind.THIS:
        callee = node.function if node.kind == Kind.MEMBER and not node.children else None
        # In converted source the destructor's body has moved there.
        moved = callee.definition if callee and callee.name == "dethrow_finish" else None
        return any(map(_may_dispatch, moved.body.walk())) if moved else callee is not None
    user = next((each for each in node.ancestors() if each.kind != Kind.IMPLICIT_CAST), None)
    return not (user and user.kind == Kind.MEMBER and user.function is None)


def _remember_vptrs(site: Site, record: Record) -> Outcomes:
    problem = f"if a derived class's constructor throws, ~{record.name} will see the object as one of that class"
    otherwise = Uncovered(codes.VIRTUAL_BASE, record, problem=problem)
    if edit := at_end(site, record, Role.REGISTER, "remember_vptrs", "vptrs", name=record.name):
        yield Covered(edit, premises=(Premise(bindings_subject(site, record)),), otherwise=otherwise)
    else:
        yield otherwise


def _destroy_parts_on_throw(site: Site, record: Record, statement: Node) -> Outcomes:
    yield PartList(record)
    yield _at_entry(site, statement, "throwing_destructor")


def _at_entry(site: Site, statement: Node, template: str) -> Covered | Uncovered:
    edit = at_entry(site, statement, Role.BODY, template)
    return Covered(edit) if edit else site.without_text(statement, "a throw from this destructor may skip its parts")


def _rewrite_function_try(site: Site, definition: Definition, record: Record, may_throw: bool) -> Outcomes:
    """A handler that does not return throws the exception on. After one that does, the compiler destroys the parts."""
    statement, parts = definition.body, list(part_types(record))
    returns = any(each.kind == Kind.RETURN for handler in statement.children[1:] for each in evaluated(handler))
    parts_throw = any(map(site.throws.destructor, parts))
    missed = Uncovered(codes.DESTRUCTOR_TRY, statement, problem="not catch what its members and bases throw")
    catching = _catch_parts(site, definition, record, missed) if parts_throw and not returns else None
    if parts_throw:
        yield catching or missed
    if catching:
        if may_throw:
            yield from _destroy_parts_on_throw(site, record, statement.children[0])
    elif returns and needs_destruction(record.type):
        yield PartList(record)
        early = _at_entry(site, statement, "throwing_destructor")
        if may_throw and any(map(needs_destruction, parts)):
            yield from _postpone_handlers(site, statement, record, early, is_possible=not parts_throw)
        else:
            yield early
    elif may_throw:
        yield from _destroy_parts_on_throw(site, record, statement.children[0])
        yield _at_entry(site, statement, "destructor_try")
    for handler in definition.body.children[1:]:
        if closer := site.places.spelled(handler.children[-1].closer):
            yield Covered(site.before(closer, Role.END_CONSTRUCTOR, "statement", expression=form("rethrow")))
        else:
            yield site.without_text(handler, "this handler will not throw the exception on")


def _postpone_handlers(
    site: Site, statement: Node, record: Record, early: Covered | Uncovered, is_possible: bool
) -> Outcomes:
    """Nothing can keep the compiler from destroying the parts after a return, so the handlers wait until it has."""
    too_early = Uncovered(codes.DESTRUCTOR_TRY, statement, problem="run before its members and bases are destroyed")
    marker = mark_last_part(site, record) if is_possible and not site.workspace.before_cxx11 else None
    if marker and site.is_from_runtime(statement):
        yield Covered(*marker)
    elif marker and (edits := _take_apart(site, statement, "")):
        premises = Premise(bindings_subject(site, record)), Premise(braces_subject(site, record))
        yield Covered(*edits, *marker, premises=premises, otherwise=too_early)
        if isinstance(early, Covered):
            # The same premises choose between the two.
            yield Covered(*marker, premises=premises, otherwise=early)
    else:
        yield from (too_early, early)


def _catch_parts(site: Site, definition: Definition, record: Record, missed: Uncovered) -> Covered | None:
    """The frame outlasts the body, so nothing else may stand around that: no barrier, and no other instance's edit."""
    is_alone = not is_templated(definition) and definition.function.specification is not Specification.LIST
    is_possible = is_alone and site.throws.destructor(record.type) and not site.workspace.before_cxx11
    marker = mark_last_part(site, record) if is_possible else None
    edits = [] if site.is_from_runtime(definition.body) else _take_apart(site, definition.body, "parts_")
    if marker is None or edits is None:
        return None
    premises = Premise(bindings_subject(site, record)), Premise(braces_subject(site, record))
    return Covered(*edits, *marker, premises=premises, otherwise=missed)


def _take_apart(site: Site, statement: Node, prefix: str) -> list[Edit] | None:
    """The handlers become a lambda."""
    whole, body_end = site.places.statement(statement), site.places.spelled(statement.children[0].closer)
    if not (whole and whole.first.text == b"try" and body_end):
        return None
    return [
        site.replace(whole.first, Role.KEYWORD, "postpone", rank=site.overriding, edge=f"{prefix}body"),
        site.after(body_end, Role.END_TRY, "postpone", edge=f"{prefix}handlers"),
        site.after(whole.last, Role.END_TRY, "postpone", rank=site.overriding, edge=f"{prefix}end"),
        # The macros have a barrier of their own, if they need one, so none is put around them.
        site.edit(whole, Role.ENCLOSE, form("text", text=whole), subject="noexcept", rank=site.overriding),
    ]


def _separate_body(site: Site, definition: Definition, record: Record) -> Outcomes:
    """C++ cannot call a destructor and leave out the virtual bases, so its body becomes a function."""
    brace, first, tilde = (
        site.places.spelled(definition.opening),
        site.places.spelled(definition.start),
        site.places.name(definition),
    )
    if not brace or not first or not tilde or first.run is not tilde.run:
        yield site.without_text(
            definition, "this destructor's body will be skipped if a derived class's constructor throws"
        )
        return
    qualifier = _qualifier(tilde)
    prefix = (
        Span(first, qualifier.first.previous).text
        if qualifier and qualifier.first is not first and qualifier.first.previous
        else ""
    )
    edits = [site.after(brace, Role.PARAMETERS, "finish", prefix=prefix, qualifier=qualifier.text if qualifier else "")]
    if qualifier and (
        declared := at_end(site.of(record.pattern), record.pattern, Role.GENERATED, "declare_finish", "finish")
    ):
        edits.append(declared)
    yield Covered(*edits)
    yield PartList(record)


def _qualifier(tilde: Token) -> Span | None:
    """The `Outer<T>::Inner::` before the name of a destructor that is defined outside its class."""
    last = tilde.preceded_by(b"::")
    first = token = last
    while token and token.text == b"::" and (token := token.previous):
        depth = 0
        while (
            token
            and (depth := depth + (token.text == b">") - (token.text == b"<")) >= 0
            and (depth or token.text == b"<")
        ):
            token = token.previous
        first = token
        token = token.previous if token else None
    return Span(first, last) if first and last else None
