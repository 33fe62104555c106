"""The declarations of polymorphic classes and of those that are thrown."""

from ..analysis.classes import ancestors, has_unknown_base, is_polymorphic
from ..analysis.origins import Origin
from ..analysis.throws import is_dynamic
from ..edits.model import Edit, Role
from ..frontend.declarations import Record
from ..frontend.kinds import Kind
from ..frontend.nodes import Node
from ..lint.written import declares
from ..plan.model import Uncovered
from ..rules.classes.bases import base_names
from . import codes
from .naming import Outside
from .registration import is_root
from .registry import Registry, has_constexpr_constructor
from .uses import Uses

_DECLARATIONS = (b"FW_DECLARE_CLASS", b"FW_DECLARE_EXCEPTION", b"TCU_RTTI_DECLARE", b"TCU_RTTI_DECLARE_ABSTRACT")
_CLANG = "if Clang builds it, handlers and casts will not find the bases of {name}"


def declare_types(registry: Registry, uses: Uses) -> None:
    site = registry.site
    dynamic = {each.pattern for each in (*registry.reach.classes, *registry.reach.objects) if is_polymorphic(each)}
    for record in registry.reach.classes:
        if record in uses.plain or None in uses.braced.get(record, ()):
            site.workspace.findings.tally.note(registry.obstacle("virtual", record), "objection")
        is_wanted = record in dynamic or record in uses.thrown
        if is_wanted and not record.is_union and not declares(site, record, *_DECLARATIONS):
            _declare(registry, record, record in dynamic, record in uses.thrown)
    for root, _, origin in registry.reach.roots:
        for node in root.walk() if origin is Origin.TREE else ():
            if node.kind in (Kind.DYNAMIC_CAST, Kind.TYPEID) and node.children:
                _check_source(registry, node, root)


def _declare(registry: Registry, record: Record, is_dynamic: bool, is_thrown: bool) -> None:
    site = registry.site
    place = site.places.name(record) or record
    lost = (
        f"dynamic_cast and typeid will not know an object of {record.name}"
        if is_dynamic
        else _CLANG.format(name=record.name)
    )
    outside, bases = registry.outside(record), base_names(site, record)
    edits = _edits(registry, record, outside, bases, is_thrown) if outside and bases is not None else None
    if edits is None:
        if is_dynamic or record.bases:
            site.report(codes.NO_TYPE, place, consequence=lost, reason="the dialect's macros cannot declare this class")
    elif is_dynamic:
        site.add(*edits)
    else:
        reason = "the dialect's declaration would make it polymorphic, which the program could tell"
        refused = Uncovered(codes.NO_TYPE, place, consequence=lost, reason=reason) if record.bases else None
        site.add(*edits, obstacles=(registry.obstacle("virtual", record),), otherwise=refused)


def _edits(
    registry: Registry, record: Record, outside: Outside, bases: list[str], is_thrown: bool
) -> list[Edit] | None:
    """What a unit that throws the class writes outranks what the others do."""
    site, dialect = registry.site, registry.dialect
    edits = []
    if dialect.uses_bases and not _inherits_type(registry, record):
        if not _can_gain_virtual_destructor(registry, record):
            return None
        is_first = not bases and not is_root(registry, record)
        edits.append(
            registry.in_bases(
                record, Role.HERITAGE, "classic_type_base", is_thrown, is_first=is_first, is_thrown=is_thrown
            )
        )
        bases = [*bases, site.emit(outside.semicolon, "classic_type_root", is_thrown=is_thrown)]
    are_listed = not outside.has_comma and len(bases) <= dialect.most_bases
    are_listed = are_listed and not any("," in name or name.endswith("...") for name in bases)
    if not are_listed and dialect.uses_bases and (bases[0].endswith("...") or _has_name_base(registry)):
        return None
    if not are_listed and len(record.bases) > dialect.uses_bases:
        place, reason = site.places.name(record) or record, "the dialect's macro cannot list them"
        site.report(codes.NO_TYPE, place, consequence=_CLANG.format(name=record.name), reason=reason)
    is_abstract = any(method.is_pure for method in record.methods if method.is_virtual)
    values = {
        "name": record.name,
        "bases": bases,
        "are_listed": are_listed,
        "is_thrown": is_thrown,
        "is_abstract": is_abstract,
    }
    return [
        registry.at_end(record, Role.HERITAGE, "classic_declare_type", "", is_thrown, **values),
        registry.after(outside, "classic_define_type", "type", is_thrown, **values),
        *edits,
    ]


def _inherits_type(registry: Registry, record: Record) -> bool:
    return has_unknown_base(record) or any(
        registry.is_own(each) or each.name == "tcu_Rtti" for each in ancestors(record)
    )


def _can_gain_virtual_destructor(registry: Registry, record: Record) -> bool:
    throws = not record.is_dependent and registry.site.throws.destructor(record.type)
    return not throws and not has_constexpr_constructor(record)


def _has_name_base(registry: Registry) -> bool:
    """Would a typedef called Base hide anything?"""
    workspace = registry.site.workspace
    sources = map(workspace.program.source, workspace.findings.tree_files)
    tokens = (token for source in sources for token in source.code.tokens)
    return any(token.text == b"Base" for token in tokens)


def _check_source(registry: Registry, node: Node, root: Node) -> None:
    """A library's class has no function that yields the type. Only a throw records what derives from one."""
    operand = node.children[-1]
    source, target = operand.type.pointee.record, node.type.pointee.record
    if source is None or not is_polymorphic(source) or (node.kind == Kind.TYPEID and not is_dynamic(operand)):
        return
    if any(registry.is_own(each) or each.name == "tcu_Rtti" for each in (source, *ancestors(source))):
        return
    caught = {each.children[0].identity for each in root.walk() if each.kind == Kind.HANDLER and len(each.children) > 1}
    if any(each.kind == Kind.NAME and each.identity in caught for each in operand.walk()):
        return
    has_heirs = any(source in ancestors(each) for each in registry.reach.classes)
    if has_heirs if node.kind == Kind.TYPEID else target and registry.is_own(target):
        consequence = "this may not know an object of one of your classes, unless it has been thrown"
        registry.site.report(codes.NO_TYPE, node, consequence=consequence, reason=f"{source.name} is a library's class")
