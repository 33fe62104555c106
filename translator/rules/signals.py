"""An array or aggregate learns which part threw from that part's constructor, which must then have an entry."""

from ..analysis.classes import listed_members, may_be_aggregate, needs_destruction
from ..analysis.origins import TRANSLATED, Origin
from ..analysis.parts import Part, builder, parts_of, progress_before, runs_no_code_between_parts
from ..edits.model import Role
from ..frontend.declarations import Definition, Function
from ..frontend.kinds import AGGREGATES, CONSTRUCTS, Kind
from ..frontend.nodes import Node
from . import codes
from .classes import list_parts
from .functions import at_entry
from .initializers import default_hook_sites, hook_sites, is_templated
from .site import BY_INSTANCE, Site


def always_signals(site: Site, constructor: Function) -> bool:
    """An array may call one that is defined in another unit, where nobody can ask it to."""
    definition, owner = constructor.definition, constructor.owner
    is_elsewhere = definition is None or not (definition.is_inline or is_templated(definition))
    is_own = site.workspace.origin_of(constructor) is Origin.TREE
    return bool(is_elsewhere and is_own and owner and needs_destruction(owner.type))


def check_signals(site: Site, node: Node) -> None:
    if not _make_signal(site, node, frozenset()):
        site.report(codes.PARTLY_BUILT, node, what="object", reason="a part can throw without telling which it is")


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
    return bool(spans)


def _make_signal(site: Site, value: Node, within: frozenset[Function]) -> bool:
    """Sees to it that, if this part's initialisation throws, an entry says where the part is. False if none can."""
    if not site.throws(value):
        return True
    if value.kind == Kind.DEFAULT_INITIALIZER and hook_default(site, value):
        return True
    node = builder(value)
    if node.kind in (*AGGREGATES, Kind.ARRAY_COPY):
        if node.type.record:
            list_parts(site, node.type.record)
        return all([_make_signal(site, child, within) for child in node.children])
    function = node.function if node.kind in CONSTRUCTS else None
    if function is None or function.owner is None or any(map(site.throws, node.children)):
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
        return can_tell and _make_signal(site, delegate.value, within | {function})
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
