"""An array or aggregate learns which part threw from that part's constructor, which must then have an entry."""

from ...analysis.classes import is_movable, listed_members, may_be_aggregate, needs_destruction
from ...analysis.origins import TRANSLATED, Origin
from ...analysis.parts import Part, builder, parts_of, progress_before, runs_no_code_between_parts
from ...edits.model import Role
from ...frontend.declarations import Definition, Field, Function, Initializer
from ...frontend.kinds import AGGREGATES, CONSTRUCTS, Kind
from ...frontend.nodes import Node
from ...syntax.tokens import Token
from .. import codes
from ..classes.description import list_parts
from ..locals.declarators import at_entry, end_of_declarator
from ..locals.variables import is_all_implicit
from ..site import BY_INSTANCE, Site
from .elements import can_be_partly_built
from .initializers import default_hook_sites, hook_sites, is_templated


def always_signals(site: Site, constructor: Function) -> bool:
    """An array may call one that is defined in another unit, where nobody can ask it to."""
    definition, owner = constructor.definition, constructor.owner
    is_elsewhere = definition is None or not (definition.is_inline or is_templated(definition))
    is_own = site.workspace.origin_of(constructor) is Origin.TREE
    return bool(is_elsewhere and is_own and owner and needs_destruction(owner.type))


def check_signals(site: Site, node: Node) -> None:
    if _make_signal(site, node, frozenset()):
        return
    # Nothing is said of the library's code, so the class that it builds for the program is named instead.
    record = node.type.innermost.record if site.origin is Origin.STANDARD else None
    home, place = (site.of(record), record) if record else (site, node)
    home.report(codes.PARTLY_BUILT, place, what="object", reason="a part can throw without telling which it is")


def hook_default(site: Site, use: Node) -> bool:
    """Puts an entry for the members before it into a default member initializer."""
    member = use.default
    field, value = site.workspace.program.field(member), member.initializer
    record, home = field.owner, site.of(field)
    if not value or not record or home.origin not in TRANSLATED:
        return False
    if not (listed_members(record) if may_be_aggregate(record) else needs_destruction(record.type)):
        return False
    spans = default_hook_sites(home, member, value, record.pattern is not record)
    progress = progress_before(Part(field.type, field, None, False, None), record)
    home.add(*(home.wrap(span, Role.BUILT, "built", **progress) for span in spans))
    list_parts(site, record)
    # Empty braces get theirs when their elements are written out.
    braces = builder(value)
    return bool(spans) or (may_be_aggregate(record) and is_all_implicit(braces) and can_be_partly_built(site, braces))


def hooked_text(site: Site, near: Token, field: Field, operand: str) -> str:
    """Text for an aggregate's default member initializer, with that entry."""
    record = field.owner
    if record is None or not may_be_aggregate(record):
        return operand
    list_parts(site, record)
    return site.emit(
        near, "built", operand=operand, **progress_before(Part(field.type, field, None, False, None), record)
    )


def hook_omitted(site: Site, element: Node) -> bool:
    """Gives a member that braces leave out a default, which does the same and can hold such an entry."""
    braces = element.parent
    record = braces.type.record if braces else None
    if not braces or not record or len(braces.children) != len(record.bases) + len(record.fields):
        return False
    field = record.fields[braces.children.index(element) - len(record.bases)]
    home, made = site.of(field), field.type.innermost.record
    first, name = home.places.edge(field.start, at_start=True), home.places.name(field)
    end = end_of_declarator(name, first) if name and first else None
    is_ordinary = home.origin in TRANSLATED and record.pattern is record and listed_members(record)
    if not (is_ordinary and end and end.previous and made and is_movable(made)):
        return False
    empty = home.emit(
        end, "empty_member", name=field.name, is_array=field.type.is_array, is_aggregate=may_be_aggregate(made)
    )
    value = hooked_text(home, end, field, empty)
    home.add(
        home.after(
            end.previous, Role.GUARD, "added_default", name=field.name, value=value, is_array=field.type.is_array
        )
    )
    return True


def hook_delegation(site: Site, definition: Definition, call: Initializer) -> bool:
    """The arguments for another constructor may throw before that can tell anything."""
    record = definition.function.owner
    if record is None or not any(map(site.throws, builder(call.value).children)):
        return True
    spans = hook_sites(site, call, is_templated(definition))
    site.add(*(site.wrap(span, Role.BUILT, "delegated_argument") for span in spans))
    return bool(spans)


def _make_signal(site: Site, value: Node, within: frozenset[Function], is_told: bool = False) -> bool:
    """Sees to it that, if this part's initialisation throws, an entry says where the part is. False if none can.

    `is_told` says that one does so already for the constructor's arguments.
    """
    if not site.throws(value):
        return True
    if value.kind == Kind.DEFAULT_INITIALIZER and hook_default(site, value):
        return True
    node = builder(value)
    if value.kind == Kind.DEFAULT_INITIALIZER and can_be_partly_built(site, node):
        # The entries of its elements would keep the address from the whole.
        return False
    if node.kind in (*AGGREGATES, Kind.ARRAY_COPY):
        if node.type.record:
            list_parts(site, node.type.record)
        return all([_make_signal(site, child, within) for child in node.children])
    function = node.function if node.kind in CONSTRUCTS else None
    if function is None or function.owner is None or (not is_told and any(map(site.throws, node.children))):
        return False
    definition = function.definition
    if definition is None or function in within:
        return function in within or always_signals(site, function)
    home = Site(site.workspace, site.workspace.origin_of(definition), BY_INSTANCE - 1, definition)
    can_tell = home.origin in TRANSLATED and needs_destruction(function.owner.type)
    if definition.body.kind == Kind.TRY and home.origin in TRANSLATED:
        return True
    delegate = next((each for each in definition.initializers if each.is_delegation), None)
    if delegate:
        is_hooked = can_tell and hook_delegation(home, definition, delegate)
        return is_hooked and _make_signal(site, delegate.value, within | {function}, is_told=True)
    if site.throws(definition.body):
        edit = at_entry(home, definition.body, Role.BODY, "constructor", has_work=True) if can_tell else None
        if edit is None:
            return False
        home.add(edit)
    parts = parts_of(definition, function.owner)
    return all([_part_signals(home, definition, parts, part, can_tell, within | {function}) for part in parts])


def _part_signals(
    site: Site, definition: Definition, parts: list[Part], part: Part, can_tell: bool, within: frozenset[Function]
) -> bool:
    record = definition.function.owner
    if record is None or part.initializer is None or not site.throws(part.initializer.value):
        return True
    if runs_no_code_between_parts(definition.function):
        is_listed = part.is_destroyed or part.initializer.value.kind == Kind.DEFAULT_INITIALIZER
        return is_listed and _make_signal(site, part.initializer.value, within)
    if can_tell and any(each.is_destroyed for each in parts[: parts.index(part)]):
        return True
    if can_tell and (spans := hook_sites(site, part.initializer, is_templated(definition))):
        site.add(*(site.wrap(span, Role.BUILT, "built", **progress_before(part, record)) for span in spans))
        list_parts(site, record)
        return True
    return _make_signal(site, part.initializer.value, within)
