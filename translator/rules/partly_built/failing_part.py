"""An array or aggregate learns which part threw from that part's constructor, which must then have an entry.

Port() { open(); }   ->   Port() { DETHROW_CONSTRUCTOR; open(); }
"""

from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import dropwhile

from ...analysis.classes import is_empty, is_movable, listed_members, may_be_aggregate, needs_destruction
from ...analysis.elements import (
    can_be_partly_built,
    is_all_implicit,
)
from ...analysis.obligations import (
    PartList,
)
from ...analysis.parts import Part, builder, is_templated, parts_of, progress_before, runs_no_code_between_parts
from ...edits.model import Form, Role, form
from ...frontend.declarations import Field, Record
from ...frontend.functions import Definition, Function, Initializer
from ...frontend.kinds import AGGREGATES, CONSTRUCTS, Kind
from ...frontend.nodes import Node
from ...plan.model import Attempt, Covered, Outcome, Outcomes, Uncovered
from .. import codes
from ..locals.declarators import at_entry, end_of_declarator
from ..site import BY_INSTANCE, Site
from .initializers import default_hook_sites, hook_sites


def always_tells(site: Site, constructor: Function) -> bool:
    """Whether this constructor reports its address when it throws.

    One that is defined in another unit always does, since an array here may call it.
    """
    definition, owner = constructor.definition, constructor.owner
    is_elsewhere = definition is None or not (definition.is_inline or is_templated(definition))
    is_own = site.workspace.origin_of(constructor).has_scaffolding
    return bool(is_elsewhere and is_own and owner and needs_destruction(owner.type))


def try_to_tell(site: Site, initializer: Node, within: frozenset[Function] = frozenset()) -> Attempt:
    """For a constructor's first part. The entries of written elements would keep the address from the whole."""
    if initializer.kind != Kind.DEFAULT_INITIALIZER and can_be_partly_built(site.throws, builder(initializer)):
        return False
    return (yield from _make_tell(site, initializer, within))


def tell_failing_part(site: Site, node: Node, is_told: bool = False) -> Outcomes:
    if not (yield from _make_tell(site, node, frozenset(), is_told)):
        yield Uncovered(codes.PARTLY_BUILT, node, what="object", reason="a part can throw without telling which it is")


def _each(attempts: Iterable[Attempt]) -> Attempt:
    """All are made, even after one has failed."""
    results = []
    for attempt in attempts:
        results.append((yield from attempt))
    return all(results)


def hook_default(site: Site, use: Node) -> Attempt:
    """Puts an entry for the members before it into a default member initializer."""
    member = use.default
    field, value = site.workspace.program.field(member), member.initializer
    record, home = field.owner, site.of(field)
    if not value or not record or not home.origin.is_edited:
        return False
    if not (listed_members(record) if may_be_aggregate(record) else needs_destruction(record.type)):
        return False
    spans = default_hook_sites(home, member, value, record.pattern is not record)
    progress = progress_before(Part(field.type, field, None, False, None), record)
    yield Covered(*(home.wrap(span, Role.BUILT, "built", **progress) for span in spans))
    yield PartList(record)
    # Empty braces get theirs when their elements are written out.
    braces = builder(value)
    return bool(spans) or (
        may_be_aggregate(record) and is_all_implicit(braces) and can_be_partly_built(site.throws, braces)
    )


def hooked_form(field: Field, operand: Form | str) -> Generator[Outcome, None, Form | str]:
    """Text for an aggregate's default member initializer, with that entry."""
    record = field.owner
    if record is None or not may_be_aggregate(record):
        return operand
    yield PartList(record)
    return form("built", operand=operand, **progress_before(Part(field.type, field, None, False, None), record))


def hook_omitted(site: Site, element: Node) -> Attempt:
    """Gives a member that braces leave out a default, which does the same and can hold such an entry."""
    braces = element.parent
    record = braces.type.record if braces else None
    if not braces or not record or len(braces.children) != len(record.bases) + len(record.fields):
        return False
    field = record.fields[braces.children.index(element) - len(record.bases)]
    home, made = site.of(field), field.type.innermost.record
    first, name = home.places.edge(field.start, at_start=True), home.places.name(field)
    end = end_of_declarator(name, first) if name and first else None
    is_ordinary = home.origin.is_edited and record.pattern is record and listed_members(record)
    if not (is_ordinary and end and end.previous and made and is_movable(made)):
        return False
    empty = form("empty_member", name=field.name, is_array=field.type.is_array, is_aggregate=may_be_aggregate(made))
    value = yield from hooked_form(field, empty)
    yield Covered(
        home.after(
            end.previous, Role.GUARD, "added_default", name=field.name, value=value, is_array=field.type.is_array
        )
    )
    return True


def hook_delegation(site: Site, definition: Definition, call: Initializer) -> Attempt:
    """The arguments for another constructor may throw before that can tell anything."""
    record = definition.function.owner
    if record is None or not any(map(site.throws, builder(call.value).children)):
        return True
    spans = hook_sites(site, call, is_templated(definition))
    yield Covered(*(site.wrap(span, Role.BUILT, "delegated_argument") for span in spans))
    return bool(spans)


def _make_tell(site: Site, value: Node, within: frozenset[Function], is_told: bool = False) -> Attempt:
    """Sees to it that, if this part's initialisation throws, an entry says where the part is. False if none can.

    `is_told` says that one does so already for the constructor's arguments.
    """
    if not site.throws(value):
        return True
    if value.kind == Kind.DEFAULT_INITIALIZER and (yield from hook_default(site, value)):
        return True
    node = builder(value)
    if (value.initialises_base and is_empty(value.type)) or _has_overlapping_member(node.type.innermost.record):
        return False
    if value.kind == Kind.DEFAULT_INITIALIZER and can_be_partly_built(site.throws, node):
        # The entries of its elements would keep the address from the whole.
        return False
    if node.kind in (*AGGREGATES, Kind.ARRAY_COPY):
        if node.type.record:
            yield PartList(node.type.record)
        is_told = yield from _each(_make_tell(site, child, within) for child in node.children)
        return is_told and not _follows_entries_of_default(site, node)
    function = node.function if node.kind in CONSTRUCTS else None
    if function is None or function.owner is None or (not is_told and any(map(site.throws, node.children))):
        return False
    definition = function.definition
    if definition is None or function in within:
        return function in within or always_tells(site, function)
    home = replace(site.of(definition), rank=BY_INSTANCE - 1, definition=definition)
    can_tell = home.origin.is_edited and needs_destruction(function.owner.type)
    if definition.body.kind == Kind.TRY and home.origin.is_edited:
        return True
    delegate = next((each for each in definition.initializers if each.is_delegation), None)
    if delegate:
        is_hooked = can_tell and (yield from hook_delegation(home, definition, delegate))
        return is_hooked and (yield from _make_tell(site, delegate.value, within | {function}, is_told=True))
    if site.throws(definition.body):
        edit = at_entry(home, definition.body, Role.BODY, "constructor", has_work=True) if can_tell else None
        if edit is None:
            return False
        yield Covered(edit)
    parts = parts_of(definition, function.owner)
    return (
        yield from _each(_part_tells(home, definition, parts, each, can_tell, within | {function}) for each in parts)
    )


def _follows_entries_of_default(site: Site, braces: Node) -> bool:
    """With GCC those last as long as the braces, and would keep a later member's address from the whole."""
    later = dropwhile(
        lambda each: each.kind != Kind.DEFAULT_INITIALIZER or not can_be_partly_built(site.throws, builder(each)),
        braces.children,
    )
    return any(each.kind != Kind.DEFAULT_INITIALIZER and site.throws(each) for each in later)


def _part_tells(
    site: Site, definition: Definition, parts: list[Part], part: Part, can_tell: bool, within: frozenset[Function]
) -> Attempt:
    record = definition.function.owner
    if record is None or part.initializer is None or not site.throws(part.initializer.value):
        return True
    if runs_no_code_between_parts(definition.function):
        is_listed = part.is_destroyed or part.initializer.value.kind == Kind.DEFAULT_INITIALIZER
        is_found = part.field is not None or not is_empty(part.type)
        return is_listed and is_found and (yield from _make_tell(site, part.initializer.value, within))
    if can_tell and any(each.is_destroyed for each in parts[: parts.index(part)]):
        return True
    if can_tell and (spans := hook_sites(site, part.initializer, is_templated(definition))):
        yield Covered(*(site.wrap(span, Role.BUILT, "built", **progress_before(part, record)) for span in spans))
        yield PartList(record)
        return True
    return (yield from try_to_tell(site, part.initializer.value, within))


def _has_overlapping_member(record: Record | None) -> bool:
    """An aggregate's parts are told apart by address, and [[no_unique_address]] takes that from an empty one."""
    members = record.fields if record and may_be_aggregate(record) and not record.is_dependent else []
    empties = [each for each in members if is_empty(each.type) and needs_destruction(each.type)]
    in_bases = sum(each.type.size for each in record.bases if not is_empty(each.type)) if record and empties else 0
    return any(
        empty.offset < in_bases
        or any(each is not empty and 0 <= empty.offset - each.offset < each.type.size for each in members)
        for empty in empties
    )
