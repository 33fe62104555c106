"""A constructor that the compiler writes, and that can throw after a part is built, is written out or given markers.

class Job { R a, b; };   ->   ... Job(const Job& dethrow_other) : a(dethrow_other.a), b(DETHROW_AFTER(a, ...)) {}
"""

from typing import Any

from ...analysis.classes import has_unreachable_base, listed_members, virtual_bases
from ...analysis.obligations import (
    ImplicitConstruction,
    PartList,
)
from ...analysis.parts import (
    Part,
    is_partial,
    parts_at_risk,
    parts_of,
    progress_before,
    runs_no_code_between_parts,
)
from ...edits.model import Role, form
from ...frontend.declarations import Record
from ...frontend.functions import Function
from ...frontend.kinds import Kind
from ...plan.model import Attempt, Covered, Outcomes, Uncovered
from ...syntax.tokens import Span
from .. import codes
from ..classes.bases import base_names
from ..site import Site
from .markers import mark_parts
from .virtual_bases import reachable_parts

_GENERATED_FORMS = ("generated_constructor", "copied_part")


def cover_implicit_construction(construction: ImplicitConstruction, site: Site) -> Outcomes:
    definition = construction.definition
    yield Covered()
    function = definition.function
    record = function.owner
    if record is None:
        return
    if not site.throws.promise_allows(function):
        if not function.is_implicit and not function.is_inherited and site.throws.definition(definition):
            yield Uncovered(codes.NO_BARRIER, definition, what="this defaulted constructor's members")
        return
    parts = parts_of(definition, record)
    at_risk = yield from reachable_parts(site, definition, parts, parts_at_risk(parts, site.throws))
    if not at_risk:
        return
    copies = function.is_copy or function.is_move
    if runs_no_code_between_parts(function) and not record.is_anonymous_member and listed_members(record):
        yield PartList(record)
    elif not (
        copies
        and _can_generate(site, function, record, parts)
        and (yield from _generate(site, function, record, parts, at_risk))
    ):
        yield from mark_parts(site, record, parts, at_risk, only_copies=copies)


def _can_generate(site: Site, function: Function, record: Record, parts: list[Part]) -> bool:
    """A written constructor would change a template, whose members may not all be copyable."""
    is_ordinary = site.workspace.origin_of(record).has_scaffolding and record.pattern is record and record.is_named
    simple_members = all(not field.is_anonymous and not field.type.is_array for field in record.fields)
    takes_const = function.is_move or function.type.parameters[0].pointee.is_const
    is_whole = not any(is_partial(part, site.throws) or part.type.is_reference for part in parts)
    return (
        is_ordinary
        and function.is_implicit
        and simple_members
        and takes_const
        and is_whole
        and not virtual_bases(record)
        and not has_unreachable_base(record)
        and not runs_no_code_between_parts(function)
    )


def _generate(site: Site, function: Function, record: Record, parts: list[Part], at_risk: list[Part]) -> Attempt:
    home = site.of(record)
    bases, body = base_names(home, record), site.places.class_body(record)
    if bases is None or body is None or _has_inactive_members(body):
        return False
    # A user's template for one of the two forms still calls the parameter what version 0.1 did.
    is_overridden = any(map(home.workspace.emitter_for(body.source.path).is_overridden, _GENERATED_FORMS))
    other = "other" if is_overridden else "dethrow_other"
    initializers = []
    for part in parts:
        name = part.field.name if part.field else bases[part.base_index or 0]
        source = form("copied_part", name=name, is_base=not part.field, moves=function.is_move, other=other)
        if part in at_risk:
            source = form("built", operand=source, **progress_before(part, record))
        initializers.append((name, source))
    kind = "move" if function.is_move else "copy"
    values: dict[str, Any] = {
        "name": record.name,
        "moves": function.is_move,
        "initializers": initializers,
        "other": other,
    }
    generated = home.before(body.last, Role.GENERATED, "generated_constructor", kind, 1, **values)
    others = (each for each in _suppressed(record) if each != kind)
    yield PartList(record)
    yield Covered(
        generated,
        *(home.before(body.last, Role.GENERATED, "defaulted", each, name=record.name, member=each) for each in others),
    )
    return True


def _has_inactive_members(body: Span) -> bool:
    """Other flags may give the class members that a written constructor would not copy."""
    branches = (each for each in body.source.inactive if each.tokens)
    return any(body.first.start < each.tokens[0].start < body.last.start for each in branches)


def _suppressed(record: Record) -> list[str]:
    """The implicit members that a written copy or move constructor would take away."""
    written = [each for each in record.methods if not each.is_implicit and not each.is_inherited]
    copy = any(each.kind == Kind.CONSTRUCTOR and each.is_copy for each in written)
    move = any(each.kind == Kind.CONSTRUCTOR and each.is_move for each in written)
    copy_assignment = any(each.is_copy_assignment for each in written)
    move_assignment = any(each.is_move_assignment for each in written)
    moves = not (
        copy or move or copy_assignment or move_assignment or any(each.kind == Kind.DESTRUCTOR for each in written)
    )
    implicit = {
        "default": not record.written_constructors,
        "copy": not copy,
        "move": moves,
        "copy_assignment": not copy_assignment and not move and not move_assignment,
        "move_assignment": moves,
    }
    return [name for name, is_implicit in implicit.items() if is_implicit]
